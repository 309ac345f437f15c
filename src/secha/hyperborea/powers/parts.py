"""What every kind of effect is: one class, with its rule, its worth and its words.

A new kind is a key in `files/effects.py`, and a subclass in `harms.py` or `boons.py`.
"""

from typing import TYPE_CHECKING, ClassVar, final

from secha.core.actions import NOBODY, Purpose
from secha.core.dice import Dice
from secha.core.fight import Referee
from secha.core.messages import Text
from secha.core.native import i64
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.effects import NO_WORDS, EffectSheet
from secha.hyperborea.model.events import Affected, Terms
from secha.hyperborea.model.fighter import Fighter, Lasting
from secha.hyperborea.model.state import Battle
from secha.hyperborea.rules.conditions import rounds_for

if TYPE_CHECKING:
    from secha.hyperborea.files.effects import Outcome
    from secha.hyperborea.files.formulas import Scale


@final
class Landing:
    """An effect that has come home to one fighter. `by` is its owner, or NOBODY."""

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


class Part:
    """One thing that an effect does to whoever fails his save."""

    key: ClassVar[str] = ""
    """In files, and in the events that it tells."""
    gained: ClassVar[Text] = ""
    """What follows his name in the log when it tells, and when what it left is gone."""
    lost: ClassVar[Text] = ""

    def __init__(self, table: "Outcome", scale: "Scale") -> None:
        self.harms = False
        self.lasts = False  # for the effect's duration
        self.words = NO_WORDS  # one who is proof against any is spared this part

    def apply(self, landing: Landing) -> None:
        raise NotImplementedError

    def worth(self, target: Fighter) -> float:
        """The share of him that it adds to the fight, or below 0 takes out, if it lasts."""
        raise NotImplementedError

    @staticmethod
    def describe(table: "Outcome", scale: "Scale | None") -> Text:
        """Without a scale, what grows is given by its formula."""
        raise NotImplementedError
