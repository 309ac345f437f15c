"""What the odds of a fight hang on, where that is one thing."""

from collections.abc import Iterator, Sequence
from itertools import islice

from secha.core.messages import Message, Text, joined
from secha.core.names import Name
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import BY_SIDE, Sheet
from secha.hyperborea.model.state import Battle, Side
from secha.hyperborea.powers.doom import slays
from secha.hyperborea.rules.morale import checks_morale
from secha.hyperborea.rules.sums import morale_of
from secha.hyperborea.tactics.retreat import first_to_harm
from secha.hyperborea.tactics.worth import can_wound

_A_CROWD = 5
_UNBREAKABLE = 12
"""The ML that 2d6 cannot exceed."""
_MOST_LOOKED_AT = 50
"""Kinds of foe, for each side."""


def hangs_on(fight: Battle, routing: Sequence[int]) -> Iterator[Text]:
    for side in fight.sides:
        if side.steady:
            yield from _beyond_harm(fight, side)
        if fight.rules.morale_roll == BY_SIDE and set(routing) - {side.index} and _can_break(side):
            yield Message(
                "{side}: most defeats are routs, and one morale roll can rout them all. "
                "The house rule “Morale rolls” (morale_roll, H28) lets them roll apart.",
                side=fight.lineup.side_name(side.index),
            )


def too_slow(sheet: Sheet) -> Iterator[Text]:
    """H38: but for a death, what is delayed past the end of a fight is in nobody's risk."""
    effects = [rider.effect for weapon in sheet.weapons for rider in weapon.riders]
    effects += (one.effect for one in sheet.powers if one.harms)
    for effect in effects:
        if effect.delay is not None and not slays(effect):
            yield Message("{effect}, if the fight ends before it takes effect", effect=effect.name)


def _can_break(side: Side) -> bool:
    """It is a crowd, and most of it can fail a morale roll. The turned are routed without one."""
    frail = sum(checks_morale(one) and morale_of(one) < _UNBREAKABLE for one in side.members)
    return frail >= _A_CROWD and 2 * frail > side.steady


def _beyond_harm(fight: Battle, side: Side) -> Iterator[Text]:
    foes = {foe.sheet: foe for foe in fight.fighters if foe.side != side.index and foe.is_steady()}
    by_means: dict[tuple[bool, int | None], dict[Name, None]] = {}
    for foe in list(foes.values())[:_MOST_LOOKED_AT]:
        if means := _scant_means(fight, side, foe):
            by_means.setdefault(means, {})[Name.of(fight.lineup.entry(foe.id))] = None
    name = fight.lineup.side_name(side.index)
    for (weapons, who), kinds in by_means.items():
        named = joined(kinds)
        if who is None and weapons:
            yield Message(
                "{side}: no weapon can harm {foes}, only spells and powers.", side=name, foes=named
            )
        elif who is None:
            yield Message("{side} cannot harm {foes}.", side=name, foes=named)
        elif weapons:
            yield Message(
                "Only {name} has a weapon that can harm {foes}.",
                name=fight.lineup.name(who),
                foes=named,
            )
        else:
            yield Message("Only {name} can harm {foes}.", name=fight.lineup.name(who), foes=named)


def _scant_means(fight: Battle, side: Side, foe: Fighter) -> tuple[bool, int | None] | None:
    """Whether only weapons are scant, and the one who has the means. None if there are enough."""
    first = first_to_harm(fight, side, foe)
    if first is None:
        return False, None
    if side.steady > 1 and first_to_harm(fight, side, foe, first.id) is None:
        return False, first.id
    armed = [one for one in side.members if one.is_steady() and one.sheet.weapons]
    wounders = list(islice((one.id for one in armed if can_wound(fight, one, foe)), 2))
    if len(wounders) < min(2, len(armed)):
        return True, wounders[0] if wounders else None
    return None
