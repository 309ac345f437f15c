"""What each state is worth, found backward from the round limit, a round at a time."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from secha.analysis.perfect.arrays import SIDES, SIGNS, Arrays, Flags, Floats, Layer, Strategy
from secha.analysis.perfect.tables import CLOSE_ENOUGH, Tables

_SETTLED = 1e-6
"""The most that all further rounds together could still change a worth."""
_ROUGHLY = 2e-3
_ROUNDS_KEPT = 8


class Worths:
    """Every state's, in the first few rounds. Later ones are given as the last of those."""

    def __init__(self, kept: Sequence[Floats], horizon: int) -> None:
        self._kept = kept
        self._horizon = horizon

    def at(self, rounds_left: int) -> Floats:
        fewer = min(max(self._horizon - rounds_left, 0), len(self._kept) - 1)
        return self._kept[-1 - fewer]


@dataclass(frozen=True)
class Backward:
    arrays: Arrays
    rounds_left: int
    tick: Callable[[], None]
    """Called for each round."""

    def equilibrium(self, payoffs: Floats, roughly: bool = False) -> tuple[Worths, list[Strategy]]:
        mixtures = [self._first_options(side) for side in SIDES]
        tables = {
            layer: Tables(layer, [mixtures[side][layer.options[side].span] for side in SIDES])
            for layer in self.arrays.layers
            if layer.options
        }
        return self._sweep(
            payoffs, lambda layer, cells, _: tables[layer].values(cells), mixtures, [], roughly
        )

    def best_reply(
        self, payoffs: Floats, side: int, enemy: Strategy, won: Flags | None = None
    ) -> tuple[Worths, Strategy]:
        """`payoffs` are the first side's, here too. At a choice that is `won`, the side wins."""
        own = self._first_options(side)

        def reply(layer: Layer, cells: Floats, rounds_left: int) -> Floats:
            (runs, _, span), theirs = layer.options[side], layer.options[1 - side].span
            worths = layer.against(side, cells, enemy.at(rounds_left)[theirs])
            most = runs.most(worths)
            good = worths >= most[runs.owner] - CLOSE_ENOUGH
            kept = good & (own[span] > 0)
            if np.count_nonzero(kept) < len(most):
                replaced = np.ones(len(most), bool)
                replaced[runs.owner[kept]] = False
                own[span] = kept
                own[span][runs.first(good)[replaced]] = 1.0
            return SIGNS[side] * (most if won is None else np.where(won[layer.states], 1.0, most))

        worths, (strategy,) = self._sweep(payoffs, reply, [own], [enemy])
        return worths, strategy

    def expected(self, payoffs: Floats, strategies: Sequence[Strategy]) -> Worths:
        def mean(layer: Layer, cells: Floats, rounds_left: int) -> Floats:
            mixtures = [strategies[s].at(rounds_left)[layer.options[s].span] for s in SIDES]
            return np.add.reduceat(cells * layer.shares(mixtures), layer.tables.starts)

        return self._sweep(payoffs, mean, [], strategies)[0]

    def _first_options(self, side: int) -> Floats:
        chances = np.zeros(self.arrays.option_counts[side])
        for layer in self.arrays.layers:
            if layer.options:
                runs, _, span = layer.options[side]
                chances[span][runs.starts] = 1.0
        return chances

    def _sweep(
        self,
        payoffs: Floats,
        settle: Callable[[Layer, Floats, int], Floats],
        sought: Sequence[Floats],
        given: Sequence[Strategy],
        roughly: bool = False,
    ) -> tuple[Worths, list[Strategy]]:
        """`settle` gives the worths of a layer's choices, and keeps the `sought` mixtures up."""
        arrays, worths = self.arrays, payoffs.copy()
        kept: deque[Floats] = deque(maxlen=_ROUNDS_KEPT)
        strategies: list[Strategy] = []
        least = max((strategy.horizon for strategy in given), default=0)
        for rounds_left in range(self.rounds_left + 1):
            self.tick()
            for layer in reversed(arrays.layers):
                cells = layer.cells(worths)
                worths[layer.states] = settle(layer, cells, rounds_left) if layer.options else cells
            kept.append(worths.copy())
            for strategy, mixtures in zip(strategies, sought, strict=False):
                strategy.extend(mixtures)
            strategies = strategies or [Strategy(mixtures) for mixtures in sought]
            begun = worths[arrays.next_rounds]
            change = np.abs(begun - worths[arrays.rests]).max(initial=0.0)
            worths[arrays.rests] = begun
            allowed = _ROUGHLY if roughly else _SETTLED / max(self.rounds_left - rounds_left, 1)
            if change < allowed and rounds_left >= least:
                break
        return Worths(kept, rounds_left), strategies
