"""The fight at a glance: places, melees, ranks, conditions, and what each fighter has left."""

from collections.abc import Iterator
from functools import cache
from itertools import chain, islice

from secha.core.actions import NOBODY
from secha.core.messages import Message, Sense, Text, joined
from secha.core.names import Name
from secha.core.views import Ability, Board, Card, Condition, Gauge
from secha.hyperborea.fight import HyperboreaFight
from secha.hyperborea.files.peaceful import is_peaceful
from secha.hyperborea.ground.places import place_of
from secha.hyperborea.model import state
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter, Lasting
from secha.hyperborea.model.sheets import NO_MORALE, UNLIMITED, SpellSheet, WeaponSheet
from secha.hyperborea.powers.aiming import is_resting
from secha.hyperborea.powers.doom import is_doomed
from secha.hyperborea.rules.conditions import turns_in
from secha.hyperborea.rules.hit_points import is_bleeding
from secha.hyperborea.rules.sums import SLOW, armour_class, damage_reduction, morale_of, rate_of
from secha.hyperborea.wording.abilities import abilities
from secha.hyperborea.wording.arithmetic import bonuses, bracketed, number, pace, spaced
from secha.hyperborea.wording.wards import named
from secha.hyperborea.wording.words import CONDITION_WORDS, MODIFIER_WORDS, WAY_WORDS, WORDS

_MOST_ENGAGED = 8
_MODIFIERS = {bit: MODIFIER_WORDS[name].label for name, (bit, _) in t.MODIFIERS.items()}
_SEEN: dict[int, Text] = {
    t.ONGOING: Sense("h", "harm each round"),
    t.GRIPPED: Sense("h", "in a hold"),
    t.SUMMONED: Sense("h", "summoned"),
}
_STEPS = (
    Sense("h", "morale"),
    Sense("h", "melee"),
    Sense("h", "missiles"),
    Sense("h", "magic"),
    Sense("h", "movement"),
    Sense("h", "move and attack"),
)


def board(fight: HyperboreaFight) -> Board:
    in_turn = not fight.between_rounds and fight.stage > state.INITIATIVE and not fight.is_over()
    melees: dict[int, list[int]] = {}
    for band in fight.line.bands:
        if melee := fight.line.melee_of(band):
            melees.setdefault(melee, []).extend(member.id for member in band.members)
    known = cache(lambda entry, lost: abilities(fight.lineup.entries[entry], lost))
    cards = (
        _card(fight, one, known(fight.lineup.members[one.id].entry, one.sheet.drained[0]))
        for one in fight.fighters
        if not one.has(t.REMOVED)
    )
    return Board(
        step=_step(fight),
        cards=tuple(cards),
        melees=tuple(sorted(tuple(sorted(melee)) for melee in melees.values())),
        acting_side=fight.order[fight.turn + fight.mover] if in_turn else None,
        acting=fight.current_deed().who if in_turn else NOBODY,
        remarks=tuple(_remarks(fight, in_turn)),
    )


def _step(fight: HyperboreaFight) -> Text:
    if fight.between_rounds or fight.is_over():
        return ""
    if fight.stage <= state.SURPRISE:
        return Sense("h", "surprise")
    if fight.stage == state.INITIATIVE:
        return Sense("h", "initiative")
    step = Sense("h", "declarations") if fight.stage == state.DECLARING else _STEPS[fight.turn_step]
    return joined([Sense("h", "delayed actions") if fight.late else "", step], ": ")


def _remarks(fight: HyperboreaFight, in_turn: bool) -> Iterator[Text]:
    side_name, viewer = fight.lineup.side_name, fight.lineup.viewer
    rolled = [side for side in fight.order if in_turn and fight.sides[side].initiative]
    if rolled:
        rolls = (spaced(side_name(side), fight.sides[side].initiative) for side in rolled)
        yield Sense("h", "Initiative: {rolls}", rolls=joined(rolls))
    if fight.rules.frontage:
        yield Message("A narrow place: {count} abreast", count=fight.rules.frontage)
    for side in fight.sides:
        if side.index in viewer.unseen_sides:
            continue
        sheet = side.sheet
        seen = (one.id for one in fight.fighters if one.side == side.index and viewer.sees(one.id))
        cover = Sense("h", "cover −{penalty}", penalty=sheet.cover)
        marks = (
            (side.surprised, Sense("h", "surprised")),
            (sheet.higher, Sense("h", "on higher ground")),
            (sheet.cover, cover if viewer.knows(*seen) else Sense("h", "cover")),
            (sheet.fortified, Sense("h", "fortified")),
            (sheet.cornered, Sense("h", "cornered")),
            (sheet.way_out, WAY_WORDS["open"].label),
            (side.seizes, Sense("h", "has the next initiative")),
        )
        if applying := [mark for applies, mark in marks if applies]:
            yield joined([side_name(side.index), joined(applying)], ": ")


def _card(fight: HyperboreaFight, fighter: Fighter, powers: tuple[Ability, ...]) -> Card:
    hp: Text = Sense("h", "{hp}/{full} hp", hp=number(fighter.hp), full=fighter.full_hp)
    if fighter.unrolled:
        hp = Sense("h", "{dice} hp", dice=fighter.sheet.hit_dice or "")
    status = fighter.status()
    present, able = not fighter.has(t.GONE), fighter.is_able()
    foes = [band.members for band in fight.line.bands if able and band.faces(fighter)]
    return Card(
        who=fighter.id,
        status="" if status == "able" else CONDITION_WORDS[status].label,
        vitals=hp,
        gauges=(Gauge(Sense("h", "hp"), max(fighter.hp, 0), fighter.full_hp),),
        numbers=_numbers(fight, fighter),
        conditions=tuple(_conditions(fight, fighter, status)) if present else (),
        gear=tuple(_gear(fighter)),
        engaged=tuple(sorted(foe.id for foe in islice(chain(*foes), _MOST_ENGAGED))),
        engaged_count=sum(map(len, foes)),
        place=place_of(fighter) if present else None,
        rank=fighter.rank
        if fighter.is_steady() and (fighter.rank > 1 or fight.rules.frontage)
        else None,
        abilities=powers,
        peaceful=tuple(s.name for s in fighter.sheet.spells if s.by_hand and is_peaceful(s.name)),
    )


def _numbers(fight: HyperboreaFight, fighter: Fighter) -> Text:
    sheet = fighter.sheet
    numbers = {
        "AC": armour_class(fight, fighter),
        "DR": damage_reduction(fighter) or None,
        "FA": sheet.fa,
        "MV": fighter.mv(),
        "SV": sheet.sv,
        "ML": None if sheet.ml == NO_MORALE else morale_of(fighter),
    }
    return ", ".join(f"{name} {number(n)}" for name, n in numbers.items() if n is not None)


def _conditions(fight: HyperboreaFight, fighter: Fighter, status: str) -> Iterator[Condition]:
    """His status is repeated here only to show the time that it has left."""
    for name, bit in t.CONDITIONS.items():
        shown_elsewhere = name in (status, "off_hand") and not fighter.rounds_left(bit)
        shown_elsewhere = shown_elsewhere or (name == "flying" and fighter.has(t.ALOFT))
        if fighter.has(bit) and not shown_elsewhere:
            left = turns_in(fight, fighter, fighter.rounds_left(bit))
            yield Condition(CONDITION_WORDS[name].label, left or None)
    passing = (
        (is_bleeding(fighter), Sense("h", "bleeding")),
        (fight.is_over() and is_doomed(fight, fighter), Sense("h", "will die unless cured")),
        (fighter.has(t.ALOFT), Sense("h", "aloft")),
        (any(fighter.sheet.drained), Sense("h", "drained")),
        (fighter.charging, WORDS["charge"].label),
        (fighter.dodging, WORDS["dodge"].label),
        (fighter.reckless, WORDS["reckless"].label),
        (fighter.careful, WORDS["careful"].label),
        (fighter.delaying, Sense("h", "delays")),
        (fighter.owes, Sense("h", "owes an action")),
        (fighter.holding != NOBODY, Sense("h", "keeps the pin")),
        (fighter.set_against != NOBODY, Sense("h", "set spear")),
    )
    yield from (Condition(label) for applies, label in passing if applies)
    for lasting in fighter.lastings:
        if label := _lasting(lasting, fight.lineup.viewer.knows(fighter.id)):
            turns = turns_in(fight, fighter, max(0, lasting.rounds))
            left = lasting.value if lasting.kind == t.ONGOING else turns
            yield Condition(label, left or None)


def _lasting(lasting: Lasting, known: bool) -> Text:
    """No effect is named, since its owner may be hidden. What is innate is on his sheet."""
    kind, effect = lasting.kind, lasting.effect
    if kind == t.OWN_CONDITION:
        return Name(lasting.source)
    if kind == t.IMAGES:
        return Sense("h", "images: {number}", number=lasting.value)
    if kind in _SEEN or not known or lasting.is_innate():
        return _SEEN.get(kind, "")
    if kind in t.BONUSES:
        against = sorted(effect.against) if effect else []
        only = Sense("h", "(against: {kinds})", kinds=named(against)) if against else ""
        return spaced(bonuses(((t.BONUSES[kind], lasting.value),)), only)
    if kind in (t.MODIFIER_ON, t.MODIFIER_OFF):
        return _modifier(lasting)
    if kind == t.TEMPORARY_HP:
        return Sense("h", "temporary hp: {number}", number=lasting.value)
    if kind == t.SCARS:
        return Sense("h", "{hp} hp will not regenerate", hp=lasting.value)
    if kind == t.UNDER and effect and effect.wards:
        words = sorted({word for ward in effect.wards for word in ward.against})
        return Sense("h", "ward: {kinds}", kinds=named(words))
    return Sense("h", "something is at work") if kind == t.DELAYED else ""


def _modifier(lasting: Lasting) -> Text:
    label, on = _MODIFIERS[lasting.value], lasting.kind == t.MODIFIER_ON
    if lasting.rounds == t.ONE_ATTACK:
        told = label if on else Sense("h", "no “{modifier}”", modifier=label)
        return spaced(told, Sense("h", "(next attack only)"))
    if on:
        return Sense("h", "always: {modifier}", modifier=label)
    return Sense("h", "never: {modifier}", modifier=label)


def _gear(fighter: Fighter) -> Iterator[Text]:
    """The weapon in hand comes first. Fists are shown only when they are that."""
    sheet, held = fighter.sheet, fighter.held_weapon()
    for weapon in [held, *(other for other in sheet.weapons[:-1] if other is not held)]:
        yield _weapon(fighter, weapon)
    if fighter.has(t.CONDITIONS["off_hand"]):
        yield CONDITION_WORDS["off_hand"].label
    by_slot: dict[int, list[SpellSheet]] = {}
    for item in [*sheet.powers, *sheet.spells, *sheet.potions]:
        if item.when in ("action", "free") and fighter.uses_left(item):
            by_slot.setdefault(item.slot, []).append(item)
    for items in by_slot.values():
        yield _uses(fighter, items)


def _uses(fighter: Fighter, items: list[SpellSheet]) -> Text:
    """`Sleep / Shield ×2`, of those that draw on the same uses (H42).

    Those that are wholly the game master's trail off, since his abilities name them all.
    """
    first, left = items[0], fighter.uses_left(items[0])
    shown = [item.name for item in items if not item.is_bare()] or [first.name]
    names = joined([*shown, "…" * (len(shown) < len(items))], " / ")
    rest = Sense("h", "used") if first.once else Sense("h", "not ready")
    count = f"×{left}" if left > 1 or len(items) > 1 else ""
    return spaced(names, count, bracketed(rest) if is_resting(fighter, first) else "")


def _weapon(fighter: Fighter, weapon: WeaponSheet) -> Text:
    """`Long bow d6 3/2 (18 left, 2 ready)`."""
    verb = t.ATTACK if weapon.melee else t.SHOOT
    routine = weapon.melee_routine if weapon.melee else weapon.routine
    rate = rate_of(fighter, weapon, verb)
    notes: list[Text] = []
    if weapon.ammunition != UNLIMITED:
        notes.append(Sense("h", "{count} left", count=fighter.ammunition_left(weapon)))
    if fighter.arrows_ready and not weapon.melee:
        notes.append(Sense("h", "{count} ready", count=fighter.arrows_ready))
    if fighter.resting and rate == SLOW:
        notes.append(Sense("h", "resting"))
    if weapon.index in fighter.dropped:
        notes.append(
            Sense("h", "dropped at {place} ft", place=number(fighter.dropped[weapon.index]))
        )
    return spaced(
        weapon.name,
        joined(routine, "/"),
        "" if rate == 2 * len(routine) else pace(rate),
        f"WC {weapon.wc}" if weapon.melee else "",
        bracketed(joined(notes)) if notes else "",
    )
