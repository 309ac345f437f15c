"""H43: a flier is aloft, neither in reach nor in the way, unless he has chosen a melee."""

from typing import Final

from secha.core.actions import NOBODY
from secha.hyperborea.ground.reach import in_melee
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.state import Battle

GROUNDING: Final = t.UNABLE | t.STUNNED | t.PRONE | t.PINNED | t.ENTANGLED


def can_fly(fighter: Fighter) -> bool:
    return fighter.has(t.FLYING) and not fighter.has(GROUNDING)


def set_aloft(fight: Battle, fighter: Fighter, aloft: bool) -> None:
    if fighter.has(t.ALOFT) != aloft:
        fight.count_out(fighter)
        fighter.conditions ^= t.ALOFT
        fight.count_in(fighter)


def take_wing(fight: Battle, fighter: Fighter) -> None:
    """As any turn starts, if he is in no melee."""
    if can_fly(fighter) and fighter.holding == NOBODY and not in_melee(fight, fighter):
        set_aloft(fight, fighter, True)
