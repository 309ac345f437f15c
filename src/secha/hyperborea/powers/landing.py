"""An effect as it comes home to one fighter: all that its parts need to do their work."""

from typing import final

from mypy_extensions import mypyc_attr

from secha.core.actions import NOBODY, Purpose
from secha.core.dice import Dice
from secha.core.fight import Referee
from secha.core.native import i64
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.effects import EffectSheet
from secha.hyperborea.model.events import Affected, Terms
from secha.hyperborea.model.fighter import Fighter, Lasting
from secha.hyperborea.model.state import Battle
from secha.hyperborea.rules.conditions import rounds_for


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Landing:
    """`by` is the effect's owner, or NOBODY."""

    def __init__(
        self, fight: Battle, referee: Referee, effect: EffectSheet, by: i64, target: Fighter
    ) -> None:
        self.fight = fight
        self.referee = referee
        self.effect = effect
        self.by: i64 = by
        self.target = target
        self.turns: i64 = t.FOR_GOOD  # its duration, in the target's turns
        self.gave: i64 = 0  # the conditions that go when it does

    def rounds(self) -> i64:
        return rounds_for(self.fight, self.target, self.turns)

    def roller(self) -> i64:
        return self.target.id if self.by == NOBODY else self.by

    def roll(self, dice: Dice, why: Purpose = t.NUMBER_ROLL) -> i64:
        return self.referee.roll(why, self.roller(), dice)

    def leave(self, kind: i64, value: i64, rounds: i64, by: i64 = NOBODY) -> None:
        """Name `by` only where a rule will ask, so that like fighters leave like states."""
        self.target.mark(Lasting(kind, value, rounds, self.effect.label, self.effect, by))

    def tell(self, what: str, amount: i64 = 0, rounds: i64 = 0, terms: Terms = ()) -> None:
        if self.referee.logging:
            self.referee.emit(Affected(self.target.id, what, True, amount, rounds, terms))
