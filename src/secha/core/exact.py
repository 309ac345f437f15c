"""The exact driver: reruns a step down every branch of its dice, and merges equal states."""

from collections.abc import Callable
from itertools import product
from typing import Final, final

from secha.core.actions import DECLARATION, NOBODY, Action, Ask, Purpose
from secha.core.dice import Dice
from secha.core.fight import Fight, Referee, Tactic, TacticalReferee
from secha.core.native import i64

MOST_BRANCHES: Final = 100_000
MOST_TOTALS: Final = 2_000
EVERY_SIDE: Final = -2
"""In place of the one side that is steered."""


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
class Crossroads:
    """A choice that is being asked of one side, and the fight at that moment."""

    def __init__(self, fight: Fight, ask: Ask, team: list[int], other: i64) -> None:
        self.fight = fight
        self.ask = ask
        self.team = team
        self.other: i64 = other
        self.rival: Crossroads | None = None
        """Where every side is steered, the next side's declaration at the same moment."""

    def legal(self, who: i64) -> list[Action]:
        return self.fight.legal(self.ask, who, self.other)

    def is_forced(self) -> bool:
        return all(len(self.legal(who)) == 1 for who in self.team)

    def answer(self, tactic: Tactic, given: list[Action]) -> list[Action]:
        """An action for each of the team, in order: those `given`, and else the tactic's."""
        plans = list(given)
        settled = {int(action.actor) for action in given}
        rest = [who for who in self.team if who not in settled]
        if rest and self.ask is DECLARATION:
            tactic.declare(self.fight, rest, plans)
        elif rest:
            plans.append(tactic.choose(self.fight, self.ask, rest[0], self.other))
        by_actor = {int(action.actor): action for action in plans}
        return [by_actor[who] for who in self.team]


class _UnorderedError(Exception):
    """Unwinds a step that asks the steered side for a choice."""


@final
class _Steering(Tactic):
    """Gives the orders that it holds, or notes what is asked and stops the step."""

    def __init__(self) -> None:
        self.orders: list[Action] | None = None
        self.asked: Crossroads | None = None

    def choose(self, fight: Fight, ask: Ask, who: i64, other: i64) -> Action:
        if self.orders is None:
            self.asked = Crossroads(fight, ask, [who], other)
            raise _UnorderedError
        return self.orders[0]

    def declare(self, fight: Fight, team: list[int], plans: list[Action]) -> None:
        if self.orders is None:
            self.asked = Crossroads(fight, DECLARATION, list(team), NOBODY)
            raise _UnorderedError
        plans.extend(self.orders)


@final
class Explorer(TacticalReferee):
    """Finds all that may come next in fights of one lineup.

    Steps without chance are run through, but never past the end of a round or of the fight, nor
    past a choice of the `steered` side: those are the caller's to make.
    """

    def __init__(self, fight: Fight, tactics: list[Tactic], steered: i64 = NOBODY) -> None:
        steering = _Steering()
        seated = list(tactics)
        if steered == EVERY_SIDE:
            seated = [steering] * len(seated)
        elif steered != NOBODY:
            seated[steered] = steering
        super().__init__(fight, seated)
        self.chance = 1.0
        """Of the branch last run."""
        self._steering = steering
        self._steers_all = steered == EVERY_SIDE
        self._path: list[int] = []  # the outcome taken at each fork of this run
        self._forks: list[_Fork] = []
        self._depth: i64 = 0
        self._known: dict[object, _Fork] = {}

    def branches(self, fight: Fight, one_step: bool = False) -> list[Branch]:
        """Every state after the next step that chance has a say in, or after just `one_step`.

        `fight` is left alone. The chances sum to 1.
        """
        return self.branches_of(fight, _play_one_step if one_step else self._play_on)

    def branches_of(self, fight: Fight, play: Callable[[Fight, Referee], None]) -> list[Branch]:
        """Every state that `play` may bring a copy of the fight to."""
        merged: dict[object, Branch] = {}
        self.rewind()
        for _ in range(MOST_BRANCHES):
            after = self._begin_run(fight, None)
            play(after, self)
            key = position(after)
            branch = merged.get(key)
            if branch is None:
                merged[key] = Branch(after, key, self.chance)
            else:
                branch.chance += self.chance
            if not self.take_next_path():
                return list(merged.values())
        raise TooManyBranchesError

    def rewind(self) -> None:
        """Go to the first branch. Then `run` and `take_next_path`, in turn, give every one."""
        self._path.clear()
        self._forks.clear()

    def run(self, start: Fight, orders: list[Action] | None, spare: Fight | None = None) -> Fight:
        """Where the present branch leads. `orders` answer the steered side's choice at `start`.

        `spare` is what an earlier run from `start` gave, if nobody has kept it.
        """
        fight = self._begin_run(start, spare)
        self._steering.orders = orders
        try:
            self._play_on(fight, self)
        except _UnorderedError:
            return fight  # a step asks before it does anything, so it can be taken up from here
        return fight

    def crossroads(self) -> Crossroads | None:
        """The steered side's choice, if the last run stopped at one."""
        return self._steering.asked

    def declare(self, fight: Fight, teams: list[list[int]]) -> list[Action]:
        if not self._steers_all or not teams:
            return super().declare(fight, teams)
        steering = self._steering
        if steering.orders is not None:
            return list(steering.orders)
        for team in teams[::-1]:
            asked = Crossroads(fight, DECLARATION, list(team), NOBODY)
            asked.rival, steering.asked = steering.asked, asked
        raise _UnorderedError

    def _begin_run(self, start: Fight, spare: Fight | None) -> Fight:
        self._depth = 0
        self.chance = 1.0
        self._steering.asked = None
        return start.copy() if spare is None else spare.restarted(start)

    def _play_on(self, fight: Fight, referee: Referee) -> None:
        fight.step(referee)
        self._steering.orders = None
        while not (self._depth > 0 or fight.between_rounds or fight.is_over()):
            fight.step(referee)

    def take_next_path(self) -> bool:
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
        fork, taken = self._forks[self._depth], self._path[self._depth]
        self._depth += 1
        self.chance *= fork.chances[taken]
        return fork.totals[taken]

    def _enter(self, fork: _Fork) -> list[int]:
        self._forks.append(fork)
        self._path.append(0)
        return self._follow()

    def _banded(self, dice: Dice, cuts: list[int]) -> i64:
        """Fork over the bands that start at the lowest total and at each of the rising `cuts`."""
        if dice.highest() - dice.lowest() > MOST_TOTALS:
            raise TooManyBranchesError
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
        if top - dice.lowest() > MOST_TOTALS:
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
            self._known[question] = _rankings(len(rollers), dice)
        return list(self._enter(self._known[question]))


def _play_one_step(fight: Fight, referee: Referee) -> None:
    fight.step(referee)


def _rankings(rollers: int, dice: Dice) -> _Fork:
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
