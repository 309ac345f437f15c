"""Solving a fight under given tactics, within a budget."""

import gc
import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from secha.analysis.exact.budget import Budget, TooLargeError, cost_of_a_run
from secha.analysis.exact.graph import Graph
from secha.analysis.exact.sizing import has_more_states
from secha.analysis.exact.solver import solve
from secha.analysis.progress import OnProgress, Progress
from secha.analysis.resuming import FirstStep
from secha.core.errors import SechaError
from secha.core.exact import Branch, Explorer, TooManyBranchesError, position
from secha.core.fight import Fight, Tactic
from secha.core.messages import Message
from secha.core.tally import Tally

MOST_MEGABYTES = 1_000

# Amounts of work: see `cost_of_a_run`.
QUICK_ODDS = 600_000
QUICK_PLAN = 1_000_000
THOROUGH = 60_000_000
_WORK_BEFORE_LOOKING = 20_000
_WORK_BEFORE_LOOKING_AT_A_DUEL = 60_000

_RUNS_PER_STATE = 10
"""For each state that a look suspects, where it suspects many."""


class Problem(NamedTuple):
    """A fight to solve, with a tactic for each side."""

    fight: Fight
    tactics: Sequence[Tactic]
    first_step: FirstStep | None = None
    progress: OnProgress | None = None
    deadline: float = math.inf
    """By `time.monotonic`. A fight that is unsolved by then counts as too large."""

    def budget(self, work: int, ways: int = 1, megabytes: int = 0) -> Budget:
        """One that gives up early on a fight that a look shows to be beyond it.

        `ways` is the number of tactics that one side is to be tried with.
        """
        is_duel = len(self.fight.lineup.members) == 2
        look_after = _WORK_BEFORE_LOOKING_AT_A_DUEL if is_duel else _WORK_BEFORE_LOOKING
        affordable = work / (ways * _RUNS_PER_STATE * cost_of_a_run(self.fight))
        most = min(affordable, _most_states(self.fight))
        looked = False

        def report(done: int) -> None:
            nonlocal looked
            if time.monotonic() >= self.deadline:  # on Windows the clock may not have ticked
                raise TooLargeError
            if done > look_after and not looked:
                looked = True
                if has_more_states(self.fight, self.tactics, most, work):
                    raise TooLargeError
            if self.progress:
                self.progress(Progress(True, done, work))

        return Budget(self.fight, work, (megabytes or MOST_MEGABYTES) * 10**6, report)

    def beginnings(self) -> list[Branch]:
        if self.first_step is None:
            return [Branch(self.fight, position(self.fight), 1.0)]
        try:
            return Explorer(self.fight, list(self.tactics)).branches_of(self.fight, self.first_step)
        except TooManyBranchesError:
            raise TooLargeError from None


def solved(problem: Problem, work: int) -> tuple[Tally, int]:
    """How the fight ends, and how many states it has. Raises `TooLargeError`."""
    graph = Graph(problem.fight, list(problem.tactics), problem.budget(work))
    with collector_paused():
        try:
            graph.grow(problem.beginnings())
            return solve(graph), len(graph.nodes)
        finally:
            graph.dismantle()


def too_large(fight: Fight) -> SechaError:
    return SechaError(
        Message(
            "this fight is too large to solve exactly within {states} states and about "
            "{megabytes} MB; use --method sample",
            states=int(float(f"{_most_states(fight):.2g}")),
            megabytes=MOST_MEGABYTES,
        )
    )


def _most_states(fight: Fight) -> int:
    return Budget(fight, 0, MOST_MEGABYTES * 10**6, lambda done: None).most_states()


@contextmanager
def collector_paused() -> Iterator[None]:
    """A growing graph holds no garbage, and searching it for some would double the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
