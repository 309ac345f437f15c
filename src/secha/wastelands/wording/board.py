"""A fight at a glance."""

from collections import Counter
from collections.abc import Iterator
from heapq import merge
from itertools import islice

from secha.core.actions import NOBODY
from secha.core.messages import Message, Plural, Sense, Text, joined
from secha.core.viewer import SOMETHING
from secha.core.views import Board, Card, Condition, Gauge
from secha.wastelands.fight import Skirmish
from secha.wastelands.model.kit import Held
from secha.wastelands.model.sheets import Sheet
from secha.wastelands.model.state import (
    DECLARATIONS,
    DRY,
    PARTING_BLOW,
    PARTING_SHOT,
    STANDING,
    TAKEN_OUT,
    Fighter,
)
from secha.wastelands.rules.actions import DEFEND, is_retreat
from secha.wastelands.wording.words import CONDITIONS, protection_modifier, thresholds, weapon_name

_MOST_ENGAGED = 8

_STATUSES = (
    Sense("wastelands", "standing"),
    Sense("wastelands", "down"),
    Sense("wastelands", "dead"),
    Sense("wastelands", "fled"),
)
_STAGES = (
    Sense("wastelands", "declarations"),
    Sense("wastelands", "attacks"),
    Sense("wastelands", "retreats"),
    Sense("wastelands", "retreats"),
    Sense("wastelands", "opening attacks"),
)
_GAUGES = (
    Sense("wastelands", "light"),
    Sense("wastelands", "heavy"),
    Sense("wastelands", "mortal"),
)


class _Crowd:
    """Those who still share the melee that `engaged = true` began."""

    def __init__(self, fight: Skirmish) -> None:
        self.members = [one for one in fight.fighters if one.in_crowd and one.is_present()]
        self._sizes = Counter(one.side for one in self.members)
        self._enemies: dict[int, list[int]] = {}

    def count_against(self, side: int) -> int:
        return len(self.members) - self._sizes[side]

    def first_against(self, side: int) -> list[int]:
        if side not in self._enemies:
            enemies = (one.id for one in self.members if one.side != side)
            self._enemies[side] = list(islice(enemies, _MOST_ENGAGED))
        return self._enemies[side]


def board(fight: Skirmish) -> Board:
    crowd = _Crowd(fight)
    acting = _acting(fight)
    return Board(
        _STAGES[fight.stage],
        tuple(_card(fight, one, crowd) for one in fight.fighters if one.status != TAKEN_OUT),
        tuple(_melees(fight, crowd)),
        _acting_side(fight, acting),
        acting,
        _on_the_ground(fight),
    )


def _acting_side(fight: Skirmish, acting: int) -> int | None:
    if acting != NOBODY:
        return fight.fighters[acting].side
    return None if fight.mover == NOBODY or fight.is_over() else fight.mover


def _acting(fight: Skirmish) -> int:
    if fight.riposter != NOBODY:
        return fight.riposter
    if fight.stage == DECLARATIONS or fight.reach < 0 or fight.actor >= len(fight.fighters):
        return NOBODY
    return fight.asked if fight.stage in (PARTING_BLOW, PARTING_SHOT) else fight.actor


def _card(fight: Skirmish, fighter: Fighter, crowd: _Crowd) -> Card:
    sheet, taken = fighter.sheet, (fighter.light, fighter.heavy, fighter.mortal)
    limits = (1, 1, 1) if sheet.is_minion else (sheet.lights, sheet.heavies, sheet.mortals)
    foes = _foes(fight, fighter)
    count = len(foes)
    if fighter.in_crowd and fighter.is_present():
        foes = list(merge(foes, crowd.first_against(fighter.side)))
        count += crowd.count_against(fighter.side)
    remedies = zip(sheet.remedies, fighter.kit.doses, strict=True)
    return Card(
        fighter.id,
        _STATUSES[fighter.status],
        _vitals(sheet, taken),
        tuple(
            Gauge(*gauge, counts_harm=True) for gauge in zip(_GAUGES, taken, limits, strict=True)
        ),
        Sense("wastelands", "armour |{armour}", armour=sheet.armour) if sheet.armour else "",
        tuple(_conditions(fight, fighter)) if fighter.is_present() else (),
        (
            *map(_weapon, fighter.kit.held),
            *(joined([remedy.name, _times(doses)], " ") for remedy, doses in remedies if doses),
        ),
        tuple(foes[:_MOST_ENGAGED]),
        count,
    )


def _vitals(sheet: Sheet, taken: tuple[int, int, int]) -> Text:
    if sheet.is_minion and not any(taken):
        return Message("1 wound left")
    wounds, track = (":".join(map(str, numbers)) for numbers in (taken, sheet.track))
    return Message("{taken} of {track}", taken=wounds, track=track)


def _foes(fight: Skirmish, fighter: Fighter) -> list[int]:
    if not fighter.is_present():
        return []
    return [foe for foe in fighter.foes if fight.fighters[foe].is_present()]


def _conditions(fight: Skirmish, fighter: Fighter) -> Iterator[Condition]:
    if fighter.bleeding != DRY:
        yield Condition(CONDITIONS["bleeding"].label)
    if fighter.stunned and fighter.is_threat():
        yield Condition(CONDITIONS["skip"].label)
    elif fighter.pressed and fighter.status == STANDING:
        yield _for_a_turn(CONDITIONS["pressed"].label)
    if fighter.aimed:
        yield _for_a_turn(CONDITIONS["aimed"].label)
    if fighter.plan.verb is DEFEND:
        yield Condition(Sense("wastelands", "defends"))
    elif is_retreat(fighter.plan):
        yield Condition(Sense("wastelands", "is retreating"))
    elif fighter.guarded:
        yield _for_a_turn(Message("clean defence"))
    for who, name, last in fight.marks:
        left = last - fight.round + (not fight.between_rounds and fight.round > 0)
        if who == fighter.id:
            timed = last and fight.lineup.viewer.knows(who)
            yield Condition(
                joined([name, Plural("({n} turn)", "({n} turns)", left) if timed else ""], " ")
            )
    if fighter.modifier and fight.lineup.viewer.knows(fighter.id):
        yield Condition(protection_modifier(fighter.modifier))


def _weapon(held: Held) -> Text:
    weapon = held.weapon
    load = Sense("wastelands", "(loaded)") if held.ready else Sense("wastelands", "(empty)")
    guard = f"|{weapon.guard}" if weapon.guard else ""
    numbers = [thresholds(weapon), guard, _times(held.pieces)]
    return joined([weapon.name, *numbers, load if weapon.needs_loading else ""], " ")


def _times(count: int) -> str:
    return f"×{count}" if count > 1 else ""


def _melees(fight: Skirmish, crowd: _Crowd) -> Iterator[tuple[int, ...]]:
    contested = len({one.side for one in crowd.members}) > 1
    groups = [[one.id for one in crowd.members]] if contested else []
    seen: set[int] = set()
    for group in groups + [[one.id] for one in fight.fighters]:
        if group[0] in seen:
            continue
        seen.update(group)
        for who in group:  # it grows as it is walked
            joining = [foe for foe in _foes(fight, fight.fighters[who]) if foe not in seen]
            seen.update(joining)
            group += joining
        if len(group) > 1:
            yield tuple(sorted(group))


def _on_the_ground(fight: Skirmish) -> tuple[Text, ...]:
    weapons = sorted(weapon for pieces in fight.ground.values() for weapon in pieces)
    lying = Counter(weapon_name(fight, weapon) for weapon in weapons)
    del lying[SOMETHING]
    items = joined(joined([name, _times(pieces)], " ") for name, pieces in lying.items())
    return (Message("On the ground: {items}", items=items),) if lying else ()


def _for_a_turn(label: Text) -> Condition:
    """Its time is in its label, since clients count `rounds_left` in rounds."""
    return Condition(Message("{condition} (1 turn)", condition=label))
