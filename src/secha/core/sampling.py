"""The sampling driver: answers at once, in place, and builds no events."""

from typing import final

from mypy_extensions import i64

from secha.core.actions import Purpose
from secha.core.dice import Dice
from secha.core.fight import Fight, Tactic, TacticalReferee
from secha.core.generator import Generator
from secha.core.tally import Tally


@final
class Sampler(TacticalReferee):
    """Plays copies of one fight to their end. Fight `n` of a seed is always the same fight."""

    def __init__(self, start: Fight, tactics: list[Tactic], seed: int) -> None:
        super().__init__(start, tactics)
        self.generator = Generator(seed)
        self._start = start
        self._spent = start.copy()

    def roll(self, why: Purpose, who: i64, dice: Dice) -> i64:
        total: i64 = dice.bonus
        count: i64 = dice.count
        while count > 0:
            face = self.generator.face(dice.sides)
            total += face
            if not (dice.explodes and face == dice.sides):
                count -= 1
        while count < 0:
            total -= self.generator.face(dice.sides)
            count += 1
        more = dice.more
        return total if more is None else total + self.roll(why, who, more)

    def play(self, number: i64) -> Fight:
        """Fight `number`, finished. The next call may reuse the object."""
        self.generator.start_stream(number)
        fight = self._spent = self._spent.restarted(self._start)
        while not fight.is_over():
            fight.step(self)
        return fight

    def tally(self, first: i64, count: i64) -> Tally:
        """Play `count` fights from number `first`. Compiled, this defers Ctrl-C: keep it short."""
        tally = Tally(self._start.lineup)
        for number in range(first, first + count):
            tally.count(self.play(number), 1.0)
        return tally
