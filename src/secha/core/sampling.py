"""The sampling driver: answers at once, in place, and builds no events."""

from collections.abc import Callable
from typing import Final

from secha.core.actions import Purpose
from secha.core.dice import Dice
from secha.core.fight import Fight, Referee, Tactic, TacticalReferee
from secha.core.generator import Generator
from secha.core.interrupts import allow_interrupt
from secha.core.lists import cut, put
from secha.core.native import i64
from secha.core.tally import Tally, tally_from

STEPS_BETWEEN_INTERRUPTS: Final = 1024


def throw(generator: Generator, dice: Dice) -> i64:
    if dice.count == 1 and not dice.explodes and dice.more is None:  # as most rolls are
        return generator.face(dice.sides) + dice.bonus
    return _throw_many(generator, dice)


def _throw_many(generator: Generator, dice: Dice) -> i64:
    total: i64 = dice.bonus
    count: i64 = dice.count
    while count > 0:
        face = generator.face(dice.sides)
        total += face
        if not (dice.explodes and face == dice.sides):
            count -= 1
    while count < 0:
        total -= generator.face(dice.sides)
        count += 1
    return total if dice.more is None else total + _throw_many(generator, dice.more)


class Sampler(TacticalReferee):
    """Plays copies of one fight to their end. Fight `n` of a seed is always the same fight.

    `first_step`, if given, plays each fight's first step, of which something is already known.
    """

    def __init__(
        self,
        start: Fight,
        tactics: list[Tactic],
        seed: int,
        first_step: Callable[[Fight, Referee], None] | None = None,
    ) -> None:
        super().__init__(start, tactics)
        self.generator: Final = Generator(seed)
        self.steps: i64 = 0
        """Played so far: a measure of work that is the same on every machine."""
        self._start = start
        self._spent = start.copy()
        self._first_step = first_step
        self._totals: Final[list[int]] = []

    def roll(self, why: Purpose, who: i64, dice: Dice) -> i64:
        return throw(self.generator, dice)

    def roll_off(self, why: Purpose, rollers: list[int], dice: Dice) -> list[int]:
        for place in range(i64(len(rollers))):
            put(self._totals, place, throw(self.generator, dice))
        cut(self._totals, len(rollers))
        return self._totals

    def play(self, number: i64) -> Fight:
        """Fight `number`, finished. The next call may reuse the object."""
        self.generator.start_stream(number)
        fight = self._spent = self._spent.restarted(self._start)
        if self._first_step is not None:
            self._first_step(fight, self)
        self.play_out(fight)
        return fight

    def play_out(self, fight: Fight) -> None:
        while not fight.is_over():
            fight.step(self)
            self.steps += 1
            if self.steps % STEPS_BETWEEN_INTERRUPTS == 0:
                allow_interrupt()

    def tally(self, first: i64, count: i64) -> Tally:
        """Play `count` fights from number `first`."""
        tally = tally_from(self._start)
        for number in range(first, first + count):
            tally.count(self.play(number), 1.0)
        return tally
