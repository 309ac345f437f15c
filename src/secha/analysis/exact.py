"""Solving a fight within a budget: its odds under given tactics, or one side's best play."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain

from secha.analysis.assumptions import rules_of
from secha.analysis.budget import Budget, TooLargeError, cost_of_a_run
from secha.analysis.graph import Graph, Move
from secha.analysis.planner import Planner, Stakes
from secha.analysis.progress import OnProgress, Progress
from secha.analysis.resuming import FirstStep
from secha.analysis.sizing import states_at_least
from secha.analysis.solver import Arrival, first_choices, solve, visited_choices
from secha.core.actions import Action
from secha.core.errors import SechaError
from secha.core.exact import Branch, Crossroads, Explorer, TooManyBranchesError, position
from secha.core.fight import Fight, Tactic
from secha.core.messages import Message
from secha.core.tally import Tally

MOST_MEGABYTES = 1_000

# Amounts of work: see `cost_of_a_run`.
QUICK_ODDS = 600_000
QUICK_PLAN = 1_000_000
THOROUGH = 60_000_000
_ENOUGH_FOR_A_PLAN = 4_000_000
"""Past this, trying further ways to play gains hundredths of a point."""
_WORK_BEFORE_LOOKING = 60_000

_RUNS_PER_STATE = 10
"""For each state that `states_at_least` suspects, where it suspects many."""
_SELDOM = 1e-3
"""Visits to a choice in a fight."""


@dataclass(frozen=True)
class Problem:
    """A fight to solve, with a tactic for each side."""

    fight: Fight
    tactics: Sequence[Tactic]
    first_step: FirstStep | None = None
    progress: OnProgress | None = None

    def budget(self, work: int) -> Budget:
        """One that gives up early on a fight that a quick look shows to be far beyond it."""
        looked = False

        def report(done: int) -> None:
            nonlocal looked
            if done > _WORK_BEFORE_LOOKING and not looked:
                looked = True
                states = states_at_least(self.fight, self.tactics)
                if states * _RUNS_PER_STATE * int(cost_of_a_run(self.fight)) > work:
                    raise TooLargeError
            if self.progress:
                self.progress(Progress(True, done, work))

        return Budget(self.fight, work, MOST_MEGABYTES * 10**6, report)

    def beginnings(self) -> list[Branch]:
        if self.first_step is None:
            return [Branch(self.fight, position(self.fight), 1.0)]
        try:
            return Explorer(self.fight, list(self.tactics)).branches_of(self.fight, self.first_step)
        except TooManyBranchesError:
            raise TooLargeError from None


@dataclass(frozen=True)
class Plan:
    """One side's best play against the others' tactics, and what it is worth."""

    graph: Graph
    planner: Planner
    first_choices: list[Arrival]

    def __del__(self) -> None:
        self.graph.dismantle()

    @property
    def is_complete(self) -> bool:
        """Whether every way to play was tried, so that none is better."""
        return all(node.is_open() for node in self.graph.choices)

    def foresees(self, fight: Fight) -> bool:
        return self._move(fight, 0) is not None

    def orders(self, fight: Fight, rounds_left: int) -> list[Action]:
        """For a fight at one of the side's choices; none if the plan did not foresee it."""
        move = self._move(fight, rounds_left)
        return move.orders or [] if move else []

    def _move(self, fight: Fight, rounds_left: int) -> Move | None:
        if len(fight.lineup.members) != len(self.graph.start.lineup.members):
            return None
        node = self.graph.nodes.get(position(fight))
        if node is None or node.choosing is None:
            return node.moves[0] if node and node.moves else None
        return node.choosing.move(rounds_left) if node.choosing.moves_by_time else None

    def tally(self) -> Tally:
        return solve(self.graph, self.planner.horizon)


def too_large(fight: Fight) -> SechaError:
    states = Problem(fight, ()).budget(THOROUGH).most_states()
    return SechaError(
        Message(
            "this fight is too large to solve exactly within {states} states and about "
            "{megabytes} MB; use --method sample",
            states=int(float(f"{states:.2g}")),
            megabytes=MOST_MEGABYTES,
        )
    )


def solved(problem: Problem, work: int) -> tuple[Tally, int]:
    """How the fight ends, and how many states it has. Raises `TooLargeError`."""
    graph = Graph(problem.fight, list(problem.tactics), problem.budget(work))
    with _collector_paused():
        try:
            graph.grow(problem.beginnings())
            return solve(graph), len(graph.nodes)
        finally:
            graph.dismantle()


def planned(
    problem: Problem,
    stakes: Stakes,
    work: int,
    partly_declared: tuple[Crossroads, list[Action]] | None = None,
) -> Plan:
    """The best play that can be found. Raises `TooLargeError` if not even its first choice fits.

    It starts from the moves of the rule set's own tactics, so it is never worse than any of them,
    and opens choice after choice to every legal move until half of `work` is done.
    """
    fight = problem.fight
    guides = list(rules_of(fight).tactics.values())
    graph = Graph(fight, list(problem.tactics), problem.budget(work), stakes.side, guides)
    plan = Plan(graph, Planner(graph, stakes), [])
    with _collector_paused():
        if partly_declared:
            graph.grow_from_choice(*partly_declared)
        else:
            graph.grow(problem.beginnings())
        plan.first_choices.extend(first_choices(graph))
        for arrival in plan.first_choices:
            graph.open(arrival.node)
        enough = min(work // 2, _ENOUGH_FOR_A_PLAN)
        with suppress(TooLargeError):
            while not plan.is_complete and graph.budget.spent < enough:
                _improve(plan, enough)
        plan.planner.plan(plan.first_choices)
    return plan


def _improve(plan: Plan, enough: int) -> None:
    """Open the choices that the play so far often comes to, or, if there are none, any others."""
    graph, budget = plan.graph, plan.graph.budget
    budget.spend(len(graph.nodes))
    plan.planner.plan([], roughly=True)
    visited = [(node, visits) for node, visits in visited_choices(graph) if not node.is_open()]
    often = [node for node, visits in visited if visits > _SELDOM]
    until = min(2 * budget.spent, enough)
    # `graph.choices` grows as it is read.
    for node in often or chain((node for node, _ in visited), graph.choices):
        graph.open(node)
        if budget.spent > until:
            return


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A growing graph holds no garbage, and searching it for some would double the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
