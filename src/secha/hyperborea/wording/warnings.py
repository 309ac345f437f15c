"""What the odds of a fight hang on, where that is one thing."""

from collections.abc import Iterator, Sequence

from secha.core.messages import Message, Text, joined
from secha.core.names import Name
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import BY_SIDE
from secha.hyperborea.model.state import Battle, Side
from secha.hyperborea.rules.morale import checks_morale
from secha.hyperborea.tactics.retreat import first_to_harm

_A_CROWD = 5
_MOST_LOOKED_AT = 50
"""Kinds of foe, for each side."""


def hangs_on(fight: Battle, routing: Sequence[int]) -> Iterator[Text]:
    for side in fight.sides:
        if side.steady:
            yield from _beyond_harm(fight, side)
        crowd = sum(map(checks_morale, side.members)) >= _A_CROWD
        if crowd and fight.rules.morale_roll == BY_SIDE and set(routing) - {side.index}:
            yield Message(
                "{side}: most defeats are routs, and one morale roll can rout them all. "
                "The option morale_roll lets each kind, band or fighter roll alone (H28).",
                side=fight.lineup.side_name(side.index),
            )


def _beyond_harm(fight: Battle, side: Side) -> Iterator[Text]:
    def kind(fighter: Fighter) -> Name:
        return Name.of(fight.lineup.entry(fighter.id))

    foes = {foe.sheet: foe for foe in fight.fighters if foe.side != side.index and foe.is_steady()}
    by_means: dict[int | None, list[Name]] = {}
    for foe in list(foes.values())[:_MOST_LOOKED_AT]:
        first = first_to_harm(fight, side, foe)
        if first is None:
            by_means.setdefault(None, []).append(kind(foe))
        elif side.steady > 1 and first_to_harm(fight, side, foe, first.id) is None:
            by_means.setdefault(first.id, []).append(kind(foe))
    name = fight.lineup.side_name(side.index)
    for who, kinds in by_means.items():
        named = joined(dict.fromkeys(kinds))
        if who is None:
            yield Message("{side} cannot harm {foes}.", side=name, foes=named)
        else:
            yield Message("Only {name} can harm {foes}.", name=fight.lineup.name(who), foes=named)
