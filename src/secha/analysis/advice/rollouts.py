"""Advice for fights too large to solve: each action is tried in many fights played to the end."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt

from secha.analysis.advice.ranking import Prospect, Ranked, Ranking, advised
from secha.analysis.advice.rehearsal import Rehearsal
from secha.analysis.exact.planner import Stakes
from secha.analysis.exact.solving import Problem
from secha.analysis.progress import Progress
from secha.analysis.sampling.intervals import Z
from secha.core.actions import Action
from secha.core.exact import Crossroads, position
from secha.core.fight import Fight

Echoes = Callable[[Fight, Action], list[Action]]

_SCOUTS = 30
_FIGHTS_WORTH_PLAYING = 40
"""Rather than try an action in fewer, leave it out."""
_FEWEST_ACTIONS = 3
_MOST_ACTIONS = 500
_MOST_FIGHTS = 40_000
_LONGEST_BATCH = 500
_BEATEN = 4.0
"""Standard errors behind the best at which an action gets no more time."""
_FRESH_LUCK = 1 << 31
"""The plan is judged on other fights than those that it was chosen for doing well in."""


@dataclass
class _Trial:
    """Some orders, and how they have fared: a 0 or a 1 for each fight."""

    orders: list[Action]
    won: str = ""
    survived: str = ""

    def prospect(self) -> Prospect:
        fights = len(self.won)
        return Prospect(self.won.count("1") / fights, self.survived.count("1") / fights, fights)

    def lag(self, best: "_Trial", cautious: bool) -> float:
        """How many standard errors it is behind, in the fights where only one of them did well."""
        own, other = (t.survived if cautious else t.won for t in (self, best))
        shared = min(len(own), len(other))
        mine, theirs = int(own[:shared], 2), int(other[:shared], 2)
        behind, ahead = (theirs & ~mine).bit_count(), (mine & ~theirs).bit_count()
        return (behind - ahead) / sqrt(behind + ahead) if behind else 0.0


class Rollouts:
    """Fighters are taken in turn: those before keep their best action, and the rest their tactic.

    `fights` for each action gives a result that the seed repeats; otherwise time sets the number.
    """

    def __init__(
        self,
        problem: Problem,
        stakes: Stakes,
        seed: int,
        seconds: float,
        fights: int | None,
        echoes: Echoes | None = None,
    ) -> None:
        self._echoes = echoes
        self._problem = problem
        self._stakes = stakes
        self._cautious = stakes.cautious
        self._fights = fights
        self._seconds = seconds
        self._began = time.perf_counter()
        self._played = 0
        self._expected = 0
        self._rehearsal = Rehearsal(
            problem.fight, list(problem.tactics), stakes, seed, problem.first_step
        )

    def open_choice(self) -> Crossroads | None:
        """The side's next choice, if no die comes before it."""
        crossroads = self._rehearsal.scout(0)
        return None if self._rehearsal.rolled else crossroads

    def rank(self, given: list[Action], who: int) -> Ranking:
        self._began = time.perf_counter()
        certain = self.open_choice()
        crossroads = certain or self._likeliest_choice()
        menus, partial = self._menus(crossroads, given, who) if crossroads else ([], False)
        to_try = sum(map(len, menus)) + 1
        self._expected = to_try * (self._fights or 0)
        chosen: list[Action] = []
        actions: list[Ranked] = []
        for menu in menus:
            trials = [
                _Trial([*chosen, *self._echoed(crossroads, action), action]) for action in menu
            ]
            ranked = self._race(trials, given, (len(actions) + len(menu)) / (to_try + 1))
            best, usual = ranked[0], trials[0]
            if usual.lag(best, self._cautious) < Z and usual.lag(best, False) < Z:
                ranked.sort(key=lambda trial: trial is not usual)  # a lead within luck is none
            chosen = ranked[0].orders
            actions += (
                Ranked(t.orders[-1], t.prospect(), t.lag(best, self._cautious) < Z) for t in ranked
            )
        # However late it is, the headline rests on as many fights as an action does.
        least = min((action.prospect.fights or 1 for action in actions), default=1)
        (whole,) = self._race([_Trial(chosen)], given, 1.0, _FRESH_LUCK, least)
        return Ranking(whole.prospect(), crossroads, certain is not None, actions, partial)

    def _echoed(self, crossroads: Crossroads | None, action: Action) -> list[Action]:
        return self._echoes(crossroads.fight, action) if self._echoes and crossroads else []

    def _likeliest_choice(self) -> Crossroads | None:
        met: list[Crossroads] = []
        for number in range(_SCOUTS):
            if crossroads := self._rehearsal.scout(number):
                met.append(crossroads)
            if self._out_of_time(0.1):
                break
        # The kind of choice comes first: no two fights may be alike in every detail.
        kinds = Counter((c.ask, *c.team) for c in met)
        states = Counter(position(c.fight) for c in met)
        return max(
            met, key=lambda c: (kinds[c.ask, *c.team], states[position(c.fight)]), default=None
        )

    def _menus(
        self, crossroads: Crossroads, given: list[Action], who: int
    ) -> tuple[list[list[Action]], bool]:
        """Each fighter's actions, his tactic's first, and whether there was no time for some."""
        room = _MOST_ACTIONS if self._fights else self._affordable_actions(given)
        usual = crossroads.answer(self._problem.tactics[self._stakes.side], given)
        menus: list[list[Action]] = []
        for fighter in advised(crossroads, given, who):
            own = usual[crossroads.team.index(fighter)]
            menu = list(dict.fromkeys([own, *crossroads.legal(fighter)]))
            if len(menu) > room:
                return menus or [_varied(menu)[:room]], True
            menus.append(menu)
            room -= len(menu)
        return menus, False

    def _affordable_actions(self, given: list[Action]) -> int:
        began, fights = time.perf_counter(), 0
        while fights < 10 and not (fights and self._out_of_time(0.1)):
            self._rehearsal.tried(given, [], fights, 1)
            fights += 1
        each = max(time.perf_counter() - began, 1e-6) / fights
        affordable = self._seconds / each / _FIGHTS_WORTH_PLAYING
        return int(min(max(affordable, _FEWEST_ACTIONS), _MOST_ACTIONS))

    def _race(
        self, trials: list[_Trial], given: list[Action], until: float, luck: int = 0, least: int = 1
    ) -> list[_Trial]:
        """Try them side by side until that share of the time is gone. Returns the best first."""
        most = self._fights or _MOST_FIGHTS
        running, beaten, played = trials, [], 0
        while played < most and not (played >= least and self._out_of_time(until)):
            batch = min(played // 8 + 1, _LONGEST_BATCH, most - played)
            for trial in running:
                won, survived = self._rehearsal.tried(given, trial.orders, luck + played, batch)
                trial.won += won
                trial.survived += survived
                self._report(batch)
            played += batch
            running = self._best_first(running)
            if not self._fights and played >= _MOST_FIGHTS // 40:
                keeps_up = [trial.lag(running[0], self._cautious) < _BEATEN for trial in running]
                beaten += [t for t, kept in zip(running, keeps_up, strict=True) if not kept]
                running = [t for t, kept in zip(running, keeps_up, strict=True) if kept]
        return running[:1] + self._best_first(running[1:] + beaten)

    def _best_first(self, trials: Sequence[_Trial]) -> list[_Trial]:
        return sorted(trials, key=lambda trial: trial.prospect().merit(self._stakes), reverse=True)

    def _share_of_time(self) -> float:
        return (time.perf_counter() - self._began) / self._seconds

    def _out_of_time(self, share: float) -> bool:
        return not self._fights and self._share_of_time() >= share

    def _report(self, batch: int) -> None:
        self._played += batch
        if self._problem.progress:
            expected = self._expected or int(self._played / max(self._share_of_time(), 1e-3))
            self._problem.progress(Progress(False, self._played, max(expected, self._played)))


def _varied(menu: list[Action]) -> list[Action]:
    """One action of each kind, then a second of each, and so on."""
    seen: Counter[object] = Counter()
    turn: dict[Action, int] = {}
    for action in menu:
        kind = (action.verb, action.style, action.item)
        turn[action] = seen[kind]
        seen[kind] += 1
    return sorted(menu, key=turn.__getitem__)
