"""What either method of advice finds: the worth of each action at a side's next choice."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from secha.analysis.exact.best_play import Plan
from secha.analysis.exact.graph import Node
from secha.analysis.exact.planner import Stakes
from secha.analysis.exact.solver import Arrival
from secha.core.actions import NOBODY, Action
from secha.core.exact import Crossroads
from secha.core.fight import Tactic

_DIGITS = 9
"""Exact chances that agree to this many places are a tie."""


class Prospect(NamedTuple):
    win: float
    survive: float
    fights: int | None = None
    """How many were sampled."""
    rounds: float = 0.0

    def merit(self, stakes: Stakes) -> tuple[float, float, float]:
        """Greater is better. Of two ways that are as good, the sooner is better."""
        first = self.survive if stakes.cautious else self.win
        return (round(first, _DIGITS), round(self.win, _DIGITS), -self.rounds)


class Ranked(NamedTuple):
    action: Action
    prospect: Prospect
    tied: bool
    """Whether it cannot be told from its fighter's best, or is that."""
    chance: float | None = None
    """How often to take it, where the advice is a mixture."""


@dataclass(frozen=True)
class Ranking:
    overall: Prospect
    crossroads: Crossroads | None = None
    """The choice, as it most likely arises. None if the side has none left."""
    certain: bool = True
    """Whether it arises just so, and not only after dice that may fall otherwise."""
    actions: Sequence[Ranked] = ()
    """Each fighter's are in order, the best first."""
    partial: bool = False
    """Whether some fighters or actions were left out."""


def advised(crossroads: Crossroads, given: Sequence[Action], who: int) -> list[int]:
    """The fighters to rank actions for."""
    declared = {action.actor for action in given}
    return [f for f in crossroads.team if f not in declared and who in (NOBODY, f)]


def rank_solved(plan: Plan, stakes: Stakes, who: int, tactic: Tactic) -> Ranking:
    """An action's worth is the whole fight's, if it is taken at the first choice whenever legal.

    Of actions that are as good, the `tactic`'s own comes first.
    """
    worth = plan.planner.worth
    overall = Prospect(clamped(worth.win), clamped(worth.survive), None, worth.rounds)
    chances: defaultdict[Node, float] = defaultdict(float)
    for arrival in plan.first_choices:
        chances[arrival.node] += arrival.chance
    likeliest = max(chances, key=chances.__getitem__, default=plan.graph.root).choosing
    if likeliest is None:
        return Ranking(overall)
    regrets = [_regrets(plan, arrival, stakes) for arrival in plan.first_choices]
    usual = likeliest.crossroads.answer(tactic, list(likeliest.given))
    actions: list[Ranked] = []
    for fighter in advised(likeliest.crossroads, likeliest.given, who):
        prospects = {
            action: _less(overall, [regret[action] for regret in regrets if action in regret])
            for action in likeliest.crossroads.legal(fighter)
        }
        merits = {action: prospect.merit(stakes) for action, prospect in prospects.items()}
        order = sorted(merits, key=lambda a: (merits[a][:2], a in usual, merits[a]), reverse=True)
        top = merits[order[0]][0]
        actions += (Ranked(a, prospects[a], merits[a][0] == top) for a in order)
    certain = max(chances.values()) > 1 - 10**-_DIGITS
    return Ranking(overall, likeliest.crossroads, certain, actions)


def _regrets(plan: Plan, arrival: Arrival, stakes: Stakes) -> dict[Action, Prospect]:
    """What each action gives up here, its fighter's allies doing their best, times the chance."""
    worths = [Prospect(w.win, w.survive, None, w.rounds) for w in plan.planner.worths[arrival]]
    moves = sorted(
        zip(arrival.node.moves, worths, strict=True),
        key=lambda pair: pair[1].merit(stakes),
        reverse=True,
    )
    best, chance = moves[0][1], arrival.chance
    regrets: dict[Action, Prospect] = {}
    for move, worth in moves:
        regret = Prospect(
            chance * (best.win - worth.win),
            chance * (best.survive - worth.survive),
            None,
            chance * (best.rounds - worth.rounds),
        )
        for action in move.orders or ():
            regrets.setdefault(action, regret)
    return regrets


def _less(overall: Prospect, regrets: Sequence[Prospect]) -> Prospect:
    return Prospect(
        clamped(overall.win - sum(regret.win for regret in regrets)),
        clamped(overall.survive - sum(regret.survive for regret in regrets)),
        None,
        overall.rounds - sum(regret.rounds for regret in regrets),
    )


def clamped(chance: float) -> float:
    return min(max(chance, 0.0), 1.0)
