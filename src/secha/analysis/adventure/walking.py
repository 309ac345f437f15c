"""Playing an adventure through, over and over. All sums are whole, so their order is nothing."""

from collections.abc import Callable
from typing import Final, final

from secha.core.camp import NIGHT, NO_REST, Camp, strength
from secha.core.fight import DEAD, REMOVED, Fight, Referee
from secha.core.native import i64
from secha.core.sampling import Sampler
from secha.core.tally import is_lost

WHOLE: Final = 1_000_000
"""Chances and strengths are counted in these parts."""


@final
class Stage:
    """One scene, and the sums of all that has happened in it."""

    def __init__(
        self, start: Fight, sampler: Sampler, party: list[int], chance: float, rest: i64
    ) -> None:
        self.start: Final = start
        self.sampler: Final = sampler
        self.party: Final = party
        self.chance: Final[i64] = round(chance * WHOLE)
        self.rest: Final = rest
        self.spent = start.copy()
        self.reached: i64 = 0
        self.won: i64 = 0
        self.turned_back: i64 = 0
        """Runs that came to it, and did not dare."""
        self.arriving: i64 = 0
        """Strength, over the runs that reached it. The next three are over those that won."""
        self.leaving: i64 = 0
        self.supplies: i64 = 0
        self.living: i64 = 0

    def sums(self) -> list[int]:
        """Since the last call."""
        sums: list[int] = [self.reached, self.won, self.turned_back]
        sums += [self.arriving, self.leaving, self.supplies, self.living]
        self.reached = self.won = self.turned_back = 0
        self.arriving = self.leaving = self.supplies = self.living = 0
        return sums


@final
class Walk:
    """Run `n` takes stream `n` of each scene's dice, so a change to one leaves the others' alone.

    The party turns back from a scene if its strength is under `least`, or if it is `fearful` and
    has lost anyone. `first_step` is as a `Sampler`'s, for the first scene.
    """

    def __init__(
        self,
        camp: Camp,
        stages: list[Stage],
        least: float,
        fearful: bool,
        first_step: Callable[[Fight, Referee], None] | None = None,
    ) -> None:
        self._camp: Final = camp
        self._stages: Final = stages
        self._least: Final = least
        self._fearful: Final = fearful
        self._first_step = first_step
        self._at_risk: Final = [stages[0].start.fate(who) != DEAD for who in stages[0].party]
        self._completed: i64 = 0
        self._unscathed: i64 = 0
        self._bereaved: i64 = 0
        self._rounds: i64 = 0
        self._dead: list[int] = []
        self._lost: list[int] = []

    def sums(self, first: i64, count: i64) -> list[list[int]]:
        """Of `count` runs from number `first`: the totals, the dead, the lost, and each stage's."""
        self._completed = self._unscathed = self._bereaved = self._rounds = 0
        self._dead = [0] * len(self._stages[0].party)
        self._lost = self._dead.copy()
        for number in range(first, first + count):
            self._run(number)
        totals: list[int] = [count, self._completed, self._unscathed, self._bereaved, self._rounds]
        return [totals, self._dead, self._lost] + [stage.sums() for stage in self._stages]

    def _run(self, number: i64) -> None:
        camp, last = self._camp, self._stages[0]
        before: Fight | None = None
        rest: i64 = NO_REST
        for index in range(i64(len(self._stages))):
            stage = self._stages[index]
            stage.sampler.generator.start_stream(number)
            is_met = stage.chance == WHOLE or stage.sampler.generator.face(WHOLE) <= stage.chance
            if not (is_met or stage.rest == NIGHT):  # a night is slept, whoever comes or does not
                continue
            if before is not None:
                before = camp.rest(before, last.party, rest, last.sampler)
            rest = stage.rest
            if not is_met:
                continue
            if before is None:
                fight = stage.spent = stage.spent.restarted(stage.start)
            elif self._turns_back(before, last.party):
                stage.turned_back += 1
                self._count_end(before, last.party, True, False)
                return
            else:
                stage.spent = stage.spent.restarted(stage.start)
                fight = camp.march(before, last.party, index, stage.spent)
            if not self._wins(stage, fight, index == 0):
                self._count_end(fight, stage.party, False, False)
                return
            before, last = camp.pitch(fight, stage.party), stage
            self._count_victory(stage, before)
        self._count_end(last.start if before is None else before, last.party, True, True)

    def _turns_back(self, camp: Fight, party: list[int]) -> bool:
        if self._fearful:
            for who in party:
                if _is_gone(camp, who, True):
                    return True
        left = strength(camp, party)
        return left == 0.0 or left < self._least

    def _wins(self, stage: Stage, fight: Fight, is_first: bool) -> bool:
        stage.reached += 1
        stage.arriving += _in_parts(strength(fight, stage.party))
        if is_first and self._first_step is not None:
            self._first_step(fight, stage.sampler)
        stage.sampler.play_out(fight)
        self._rounds += fight.round
        return fight.result == 0

    def _count_victory(self, stage: Stage, camp: Fight) -> None:
        stage.won += 1
        stage.leaving += _in_parts(strength(camp, stage.party))
        stage.supplies += self._camp.supplies(camp, stage.party)
        for who in stage.party:
            if not _is_gone(camp, who, True):
                stage.living += 1

    def _count_end(self, fight: Fight, party: list[int], won: bool, completed: bool) -> None:
        any_lost = False
        for place in range(i64(len(party))):
            if _is_gone(fight, party[place], won):
                any_lost = any_lost or self._at_risk[place]
                self._lost[place] += 1
                if fight.final_fate(party[place]) >= DEAD:
                    self._dead[place] += 1
        self._completed += i64(completed)
        self._bereaved += i64(any_lost)
        self._unscathed += i64(completed and not any_lost)


def _is_gone(fight: Fight, who: i64, won: bool) -> bool:
    """One who is REMOVED died in an earlier scene."""
    fate = fight.final_fate(who)
    return fate == REMOVED or is_lost(fight, who, fate, won)


def _in_parts(share: float) -> i64:
    return i64(share * WHOLE + 0.5)
