"""All of a fighter's powers in words, whichever of his keys give them."""

import json
from collections.abc import Iterator
from functools import lru_cache

from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text, joined
from secha.core.names import Name
from secha.core.views import Ability
from secha.hyperborea.files.fighters import FighterTable
from secha.hyperborea.files.formulas import Scale
from secha.hyperborea.files.numbers import creature_of, scale_of, sheet_of, wards_of
from secha.hyperborea.files.powers import Item, Power
from secha.hyperborea.files.vocabulary import label
from secha.hyperborea.model.sheets import NO_TYPE, Sheet, backstab_multiple
from secha.hyperborea.wording.arithmetic import bracketed, spaced
from secha.hyperborea.wording.powers import describe, gist
from secha.hyperborea.wording.wards import describe_wards, named


def abilities(entry: Json, levels_lost: int | None = None) -> tuple[Ability, ...]:
    """Of a checked entry, with his numbers worked in."""
    return _abilities(json.dumps(entry), levels_lost)


@lru_cache(maxsize=512)
def _abilities(written: str, levels_lost: int | None) -> tuple[Ability, ...]:
    entry = FighterTable.model_validate(json.loads(written))
    sheet, scale = sheet_of(entry), scale_of(entry, levels_lost)
    items: list[Item] = [*entry.powers, *entry.spells, *entry.potions]
    idle = [spell for spell in entry.spells if spell.by_hand and not spell.does_something()]
    if len(idle) < 2:
        idle = []
    names = joined(spell.full_name() for spell in idle)
    return (
        *_nature(entry, sheet),
        *_riders(entry, scale),
        *_of_his_class(entry, sheet, scale),
        *(_item(item, scale) for item in items if item not in idle),
        *([Ability(Message("Spells left to the game master"), names)] if idle else ()),
    )


def _item(item: Item, scale: Scale) -> Ability:
    name = item.full_name()
    unchosen = isinstance(item, Power) and item.when not in ("action", "free")
    return Ability(name, describe(item, scale), name if unchosen else "")


def _riders(entry: FighterTable, scale: Scale) -> Iterator[Ability]:
    for weapon in entry.weapons:
        name = weapon.full_name()
        for rider in weapon.all_riders():
            own = Name(rider.name, rider.name_en, rider.name_ru) if rider.name else ""
            brief = own or joined([name, gist(rider, scale)], ": ")
            yield Ability(
                spaced(name, bracketed(own) if own else ""), describe(rider, scale), brief
            )


def _nature(entry: FighterTable, sheet: Sheet) -> Iterator[Ability]:
    """That he is a person or an animal goes without saying on a card."""
    creature, has_type = creature_of(entry), sheet.undead_type != NO_TYPE
    if entry.creature or entry.tags or has_type:
        grade = Sense("h-power", "Type {type}", type=sheet.undead_type) if has_type else ""
        kind = joined([label(creature), grade, named(entry.tags)])
        notable = has_type or creature in ("construct", "daemon")
        yield Ability(Sense("h-form", "Kind of creature"), kind, kind if notable else "")
    if wards := wards_of(entry):
        told = describe_wards(wards)
        yield Ability(Sense("h-form", "Wards"), told, told)
    if entry.fly:
        yield Ability(Sense("h-form", "Flying MV"), entry.fly, Sense("h-power", "flies"))
    if entry.regenerates:
        delay = Sense("h-power", "delay: {dice}", dice=entry.regenerates_after)
        scars = Sense("h-ward", "except {kinds}", kinds=named(entry.not_regenerated))
        parts = [
            Sense("h-power", "{hp} hp a round", hp=entry.regenerates),
            delay if entry.regenerates_after else "",
            scars if entry.not_regenerated else "",
        ]
        brief = spaced(Sense("h", "regeneration"), entry.regenerates)
        yield Ability(Sense("h-power", "Regeneration"), joined(parts), brief)


def _of_his_class(entry: FighterTable, sheet: Sheet, scale: Scale) -> Iterator[Ability]:
    if entry.ta:
        yield Ability(sheet.powers[-1].name, Message("TA {ta}; 30 ft, once a fight", ta=entry.ta))
    knacks: list[tuple[int, Text, Text]] = [
        (
            entry.backstab,
            Sense("h-form", "Backstab"),
            Message("+4 to hit, dice ×{times}", times=backstab_multiple(scale.level)),
        ),
        (
            entry.heroic_fighting,
            Sense("h-form", "Heroic fighting"),
            Message("double attacks against {hd} HD or less", hd=sheet.heroic_hd),
        ),
        (
            entry.alertness,
            Sense("h-form", "Alertness"),
            Message("surprised {n} in 6 less", n=entry.alertness),
        ),
        (
            entry.ambush,
            Sense("h-form", "Ambush"),
            Message("surprises {n} in 6 more", n=entry.ambush),
        ),
    ]
    yield from (Ability(name, does, name) for has_it, name, does in knacks if has_it)
    if entry.slots:
        yield Ability(Sense("h-form", "Spell slots"), joined(entry.slots, "/"))
