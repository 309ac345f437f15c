"""The exact driver: reruns a step down every branch of its dice, and merges equal states."""

from itertools import product
from typing import Final, final

from mypy_extensions import i64

from secha.core.actions import Purpose
from secha.core.dice import Dice
from secha.core.fight import Fight, Tactic, TacticalReferee

MOST_BRANCHES: Final = 100_000


class TooManyBranchesError(Exception):
    """One step forks in more ways than can be followed."""


@final
class Branch:
    """A state that a fight may come to, and its chance."""

    def __init__(self, fight: Fight, key: object, chance: float) -> None:
        self.fight = fight
        self.key = key
        self.chance = chance


@final
class _Fork:
    """A roll's outcomes that the rule tells apart: a sample of each, and its chance."""

    def __init__(self) -> None:
        self.totals: list[list[int]] = []
        self.chances: list[float] = []


def position(fight: Fight) -> object:
    """A fight's key, with what the core itself tracks."""
    return (fight.key(), fight.between_rounds, fight.result)


@final
class Explorer(TacticalReferee):
    """Finds all that may come next in fights of one lineup."""

    def __init__(self, fight: Fight, tactics: list[Tactic]) -> None:
        super().__init__(fight, tactics)
        self._path: list[int] = []  # the outcome taken at each fork of this run
        self._forks: list[_Fork] = []
        self._depth: i64 = 0
        self._known: dict[object, _Fork] = {}

    def branches(self, fight: Fight, one_step: bool = False) -> list[Branch]:
        """Every state after the next step that chance has a say in; `fight` is left alone.

        Steps without chance are run through, unless `one_step` is set, but never past the end of
        a round or of the fight. The chances sum to 1.
        """
        merged: dict[object, Branch] = {}
        self._path = []
        self._forks = []
        for _ in range(MOST_BRANCHES):
            after = self._run(fight, one_step)
            chance = 1.0
            for depth in range(self._depth):
                chance *= self._forks[depth].chances[self._path[depth]]
            key = position(after)
            branch = merged.get(key)
            if branch is None:
                merged[key] = Branch(after, key, chance)
            else:
                branch.chance += chance
            if not self._take_next_path():
                return list(merged.values())
        raise TooManyBranchesError

    def _run(self, start: Fight, one_step: bool) -> Fight:
        self._depth = 0
        fight = start.copy()
        fight.step(self)
        while not (one_step or self._depth > 0 or fight.between_rounds or fight.is_over()):
            fight.step(self)
        return fight

    def _take_next_path(self) -> bool:
        while self._path:
            if self._path[-1] + 1 < len(self._forks[-1].chances):
                self._path[-1] += 1
                return True
            self._path.pop()
            self._forks.pop()
        return False

    def _retracing(self) -> bool:
        return self._depth < len(self._path)

    def _follow(self) -> list[int]:
        self._depth += 1
        return self._forks[self._depth - 1].totals[self._path[self._depth - 1]]

    def _enter(self, fork: _Fork) -> list[int]:
        self._forks.append(fork)
        self._path.append(0)
        return self._follow()

    def _banded(self, dice: Dice, cuts: list[int]) -> i64:
        """Fork over the bands that start at the lowest total and at each of the rising `cuts`."""
        fork = _Fork()
        floor: int = dice.lowest()
        above = 1.0
        for cut in cuts:
            if cut > floor:
                beyond = dice.chance_at_least(cut)
                if above > beyond:
                    fork.totals.append([floor])
                    fork.chances.append(above - beyond)
                floor, above = cut, beyond
        if above > 0.0:
            fork.totals.append([floor])
            fork.chances.append(above)
        return self._enter(fork)[0]

    def roll(self, why: Purpose, who: i64, dice: Dice) -> i64:
        if dice.explodes:
            raise TooManyBranchesError
        return self.roll_up_to(why, who, dice, dice.highest())

    def roll_for(self, why: Purpose, who: i64, dice: Dice, need: i64) -> i64:
        return self._follow()[0] if self._retracing() else self._banded(dice, [need])

    def roll_under(self, why: Purpose, who: i64, dice: Dice, limit: i64) -> i64:
        return self.roll_for(why, who, dice, limit + 1)

    def roll_up_to(self, why: Purpose, who: i64, dice: Dice, enough: i64) -> i64:
        if self._retracing():
            return self._follow()[0]
        top = enough if dice.explodes else min(enough, dice.highest())
        if top - dice.lowest() > 2_000:
            raise TooManyBranchesError
        return self._banded(dice, list(range(int(dice.lowest()) + 1, int(top) + 1)))

    def roll_tiers(self, why: Purpose, who: i64, dice: Dice, low: i64, mid: i64, top: i64) -> i64:
        if self._retracing():
            return self._follow()[0]
        cuts: list[int] = [dice.lowest() + 1, low, mid, top]
        cuts.sort()
        return self._banded(dice, cuts)

    def roll_off(self, why: Purpose, rollers: list[int], dice: Dice) -> list[int]:
        if self._retracing():
            return list(self._follow())
        question = (len(rollers), str(dice))
        if question not in self._known:
            self._known[question] = _orders(len(rollers), dice)
        return list(self._enter(self._known[question]))


def _orders(rollers: int, dice: Dice) -> _Fork:
    """The ways that a roll each can rank the rollers, ties included."""
    chances = dice.chances()
    if len(chances) ** rollers > MOST_BRANCHES:
        raise TooManyBranchesError
    fork = _Fork()
    seen: dict[object, int] = {}
    lowest: int = dice.lowest()
    for rolled in product(range(len(chances)), repeat=rollers):
        ladder = sorted(set(rolled))
        order = tuple([ladder.index(total) for total in rolled])
        if order not in seen:
            seen[order] = len(fork.totals)
            fork.totals.append([lowest + total for total in rolled])
            fork.chances.append(0.0)
        chance = 1.0
        for total in rolled:
            chance *= chances[total]
        fork.chances[seen[order]] += chance
    return fork
