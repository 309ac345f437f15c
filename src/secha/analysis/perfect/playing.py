"""Playing by a solved game: `perfect`, and `best` against it."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from secha.analysis.exact.budget import TooLargeError
from secha.analysis.exact.solving import Problem
from secha.analysis.perfect.arrays import SIGNS, Strategy
from secha.analysis.perfect.contest import Dilemma
from secha.analysis.perfect.game import Game, game_for
from secha.core.actions import Action, Ask
from secha.core.fight import Fight, Tactic

Luck: TypeAlias = Callable[[Fight, int], float]
"""A side's secret draw for the choice in hand, from 0 up to 1."""


def reply_to_perfect(game: Game, side: int, goal: Callable[[Fight], float]) -> Strategy:
    """The play that makes the most of a side's own `goal`."""
    payoffs = SIGNS[side] * game.arrays.payoffs(goal)
    return game.backward.best_reply(payoffs, side, game.strategies[1 - side])[1]


class Solved(Tactic):
    """It solves the fight when first asked, and again wherever that was not foreseen."""

    def __init__(
        self,
        problem: Problem,
        side: int,
        strategy_in: Callable[[Game], Strategy],
        luck: Luck,
        instead: Callable[[], Tactic],
    ) -> None:
        """`instead` is called once, if the fight is too large."""
        self._problem = problem
        self._side = side
        self._strategy_in = strategy_in
        self._luck = luck
        self._instead = instead
        self._usual = problem.tactics[side]
        self._solved: tuple[Game, Strategy] | None = None
        self._too_large = False

    def choose(self, fight: Fight, ask: Ask, who: int, other: int) -> Action:
        return self._orders(fight, []).get(who) or self._usual.choose(fight, ask, who, other)

    def declare(self, fight: Fight, team: list[int], plans: list[Action]) -> None:
        if orders := self._orders(fight, plans):
            plans.extend(orders[who] for who in team)
        else:
            self._usual.declare(fight, team, plans)

    def _orders(self, fight: Fight, given: list[Action]) -> dict[int, Action]:
        """None where there is no real choice. Allies' `given` orders are fitted, if they can be."""
        state = None if fight.between_rounds else self._state_of(fight)
        if state is None or self._solved is None:
            return {}
        game, strategy = self._solved
        dilemma = game.arrays.nodes[state].choosing
        if not isinstance(dilemma, Dilemma):
            return {}
        options = dilemma.menus[self._side].options
        chances = strategy.at(fight.round_limit - fight.round)
        chances = chances[game.arrays.options_of(state, self._side)]
        if given:
            fitting = chances * [all(order in option for order in given) for option in options]
            chances = fitting if fitting.any() else chances
        played = np.flatnonzero(chances)
        drawn = played[0]
        if len(played) > 1:
            sums = np.cumsum(chances[played])
            drawn = played[np.searchsorted(sums, self._luck(fight, self._side) * sums[-1])]
        return {action.actor: action for action in options[drawn]}

    def _state_of(self, fight: Fight) -> int | None:
        if self._solved is None:
            self._solve(self._problem)
        state = self._solved[0].solved.state_of(fight) if self._solved else None
        if state is None and self._solved:
            self._solve(self._problem._replace(fight=fight.copy(), first_step=None))
            return self._solved[0].solved.state_of(fight) if self._solved else None
        return state

    def _solve(self, problem: Problem) -> None:
        self._solved = None
        if self._too_large:
            return
        try:
            game = game_for(problem)
        except TooLargeError:
            self._too_large, self._usual = True, self._instead()
        else:
            self._solved = game, self._strategy_in(game)
