"""Trying orders out: fights played on from one choice, with the same luck for every order."""

from collections.abc import Callable
from typing import Final, final

from secha.analysis.exact.planner import Stakes
from secha.core.actions import DECLARATION, NOBODY, Action, Ask, Purpose
from secha.core.dice import Dice
from secha.core.exact import Crossroads
from secha.core.fight import Fight, Referee, Tactic, TacticalReferee
from secha.core.generator import Generator
from secha.core.interrupts import allow_interrupt
from secha.core.native import i64
from secha.core.sampling import STEPS_BETWEEN_INTERRUPTS, throw

_ROLLERS: Final = 1 << 13
"""More than a fight's fighters and sides together."""


@final
class _Briefed(Tactic):
    """Follows its orders at the first real choice, as far as they are legal, and then a tactic."""

    def __init__(self, usual: Tactic) -> None:
        self.usual = usual
        self.given: list[Action] = []
        self.orders: list[Action] = []
        self.waiting = True
        self.scouting = False
        self.met: Crossroads | None = None

    def stand_down(self) -> None:
        self.met = None
        self.waiting = False

    def choose(self, fight: Fight, ask: Ask, who: i64, other: i64) -> Action:
        if self.waiting:
            return self._answer(Crossroads(fight, ask, [who], other))[0]
        return self.usual.choose(fight, ask, who, other)

    def declare(self, fight: Fight, team: list[int], plans: list[Action]) -> None:
        if self.waiting:
            plans.extend(self._answer(Crossroads(fight, DECLARATION, team, NOBODY)))
        else:
            self.usual.declare(fight, team, plans)

    def _answer(self, asked: Crossroads) -> list[Action]:
        if asked.is_forced():
            return asked.answer(self.usual, [])
        self.waiting = False
        if self.scouting:
            self.met = Crossroads(asked.fight.copy(), asked.ask, list(asked.team), asked.other)
        legal = [a for a in self.orders if a.actor in asked.team and a in asked.legal(a.actor)]
        return asked.answer(self.usual, self.given + legal)


@final
class _Luck:
    """One roller's dice, and the round that they were last started for."""

    def __init__(self, seed: int) -> None:
        self.generator = Generator(seed)
        self.round: i64 = -1
        self.run: i64 = -1


@final
class Rehearsal(TacticalReferee):
    """Fight `n` gives each roller the same dice in each round, whatever was ordered before.

    These common random numbers let few fights tell two orders apart.
    """

    def __init__(
        self,
        start: Fight,
        tactics: list[Tactic],
        stakes: Stakes,
        seed: int,
        first_step: Callable[[Fight, Referee], None] | None = None,
    ) -> None:
        briefed = _Briefed(tactics[stakes.side])
        seated = list(tactics)
        seated[stakes.side] = briefed
        super().__init__(start, seated)
        self.rolled = False
        """Whether any die was rolled before the side's first choice, in the last fight."""
        self._briefed = briefed
        self._start = start
        self._fight = start
        self._stakes = stakes
        self._first_step = first_step
        self._fighters: i64 = len(start.lineup.members)
        self._luck = [_Luck(seed) for _ in range(self._fighters + len(start.lineup.sides))]
        self._number: i64 = 0
        self._run: i64 = 0

    def roll(self, why: Purpose, who: i64, dice: Dice) -> i64:
        roller: i64 = self._fighters + who if why.by_side else max(who, 0)
        luck = self._luck[roller]
        now = self._fight.round
        if luck.run != self._run or luck.round != now:
            luck.run, luck.round = self._run, now
            luck.generator.start_stream(self._number + ((now * _ROLLERS + roller + 1) << 32))
        if self._briefed.waiting:
            self.rolled = True
        return throw(luck.generator, dice)

    def scout(self, number: i64) -> Crossroads | None:
        """The side's first real choice in one fight, if it has any."""
        self._briefed.given, self._briefed.orders = [], []
        self._play(number, True)
        return self._briefed.met

    def tried(
        self, given: list[Action], orders: list[Action], first: i64, count: i64
    ) -> tuple[str, str]:
        """Whether the side won, and whether it survived, in each fight: a string of 0s and 1s."""
        self._briefed.given, self._briefed.orders = given, orders
        won: list[str] = []
        survived: list[str] = []
        for number in range(first, first + count):
            fight = self._play(number, False)
            won.append("1" if self._stakes.won(fight) else "0")
            survived.append("1" if self._stakes.survived(fight) else "0")
        return "".join(won), "".join(survived)

    def _play(self, number: i64, scouting: bool) -> Fight:
        briefed = self._briefed
        fight = self._fight = self._start.copy()
        self._number = number
        self._run += 1
        briefed.stand_down()
        if self._first_step is not None:
            self._first_step(fight, self)
        briefed.waiting, briefed.scouting = True, scouting
        self.rolled = self._first_step is not None
        steps: i64 = 0
        while briefed.met is None and not fight.is_over():
            fight.step(self)
            steps += 1
            if steps % STEPS_BETWEEN_INTERRUPTS == 0:
                allow_interrupt()
        return fight
