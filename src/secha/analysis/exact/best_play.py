"""Finding one side's best play, within a budget."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from secha.analysis.assumptions import rules_of
from secha.analysis.exact.budget import TooLargeError
from secha.analysis.exact.graph import Graph, Move
from secha.analysis.exact.planner import Planner, Stakes
from secha.analysis.exact.solver import Arrival, first_choices, solve, visited_choices
from secha.analysis.exact.solving import Problem, collector_paused
from secha.core.actions import Action
from secha.core.exact import Crossroads, position
from secha.core.fight import Fight
from secha.core.tally import Tally

_ENOUGH_FOR_A_PLAN = 4_000_000
"""Past this much work, trying further ways to play gains hundredths of a point."""
_SELDOM = 1e-3
"""Visits to a choice in a fight."""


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
    budget = problem.budget(work, len(guides))
    graph = Graph(fight, list(problem.tactics), budget, stakes.side, guides)
    plan = Plan(graph, Planner(graph, stakes), [])
    with collector_paused():
        if partly_declared:
            graph.grow_from_choice(*partly_declared)
        else:
            graph.grow(problem.beginnings())
        plan.first_choices.extend(first_choices(graph))
        for arrival in plan.first_choices:
            graph.open(arrival.node)
        enough = min(work // 2, _ENOUGH_FOR_A_PLAN)
        with suppress(TooLargeError):
            while not plan.is_complete and budget.spent < enough:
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
