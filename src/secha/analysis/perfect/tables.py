"""The best mixtures at one layer's choices, kept up as the cells' worths change."""

from collections.abc import Callable
from functools import partial

import numpy as np

from secha.analysis.perfect.arrays import SIDES, SIGNS, Flags, Floats, Layer, Places

CLOSE_ENOUGH = 1e-9
"""What the two sides together may still gain at one choice."""
_LARGEST_KERNEL = 6
_KERNELS_KEPT = 3
"""Where sides go round in circles, what is right depends on who will be where at the limit."""


class Tables:
    """A mixture is kept while it is as good as any, and else the cheapest means finds another.

    So a side that can win now or later does it now: with few rounds left only that would do.
    """

    def __init__(self, layer: Layer, mixtures: list[Floats]) -> None:
        self._layer = layer
        self._mixtures = mixtures
        """Each side's, changed in place."""
        shape = (_KERNELS_KEPT, 2, len(layer.tables.starts), _LARGEST_KERNEL)
        self._kernels = np.full(shape, -1, np.intp)
        """The options that each side has lately mixed at each choice, padded with -1."""

    def values(self, cells: Floats) -> Floats:
        held = self._held_to(cells)
        reweighings = (partial(self._reweigh, kernels) for kernels in self._kernels)
        means: list[Callable[..., bool]] = [self._find_saddles, *reweighings, self._solve]
        for mend in means:
            unsettled = held[0] + held[1] > CLOSE_ENOUGH
            if not unsettled.any():
                break
            if mend(cells, unsettled, held):
                held = self._held_to(cells)
        return (held[0] - held[1]) / 2

    def _held_to(self, cells: Floats) -> list[Floats]:
        """The most that each side can get against the other's present mixtures."""
        layer, mixtures = self._layer, self._mixtures
        return [layer.options[s].runs.most(layer.against(s, cells, mixtures[1 - s])) for s in SIDES]

    def _find_saddles(self, cells: Floats, unsettled: Flags, held: list[Floats]) -> bool:
        """Where one option secures all that can be had, take the first such."""
        secured = [np.full(len(mixture), np.inf) for mixture in self._mixtures]
        most = []
        for side, options in enumerate(self._layer.options):
            np.minimum.at(secured[side], options.of_cell, SIGNS[side] * cells)
            most.append(options.runs.most(secured[side]))
        saddles = unsettled & (most[0] + most[1] > -CLOSE_ENOUGH / 4)
        if not saddles.any():
            return False
        for side, (runs, _, _) in enumerate(self._layer.options):
            falls_short = saddles & (most[side] + held[1 - side] > CLOSE_ENOUGH / 4)
            best = runs.first(secured[side] >= most[side][runs.owner] - CLOSE_ENOUGH / 8)
            self._mixtures[side][falls_short[runs.owner]] = 0.0
            self._mixtures[side][best[falls_short]] = 1.0
        return True

    def _reweigh(self, known: Places, cells: Floats, unsettled: Flags, held: list[Floats]) -> bool:
        """Mix the same options as before, so that each leaves the enemy nothing to choose between.

        From one round to the next that is nearly always right, and far quicker than a programme.
        """
        choices = np.flatnonzero(unsettled & (known[0, :, 0] >= 0))
        if not len(choices):
            return False
        size = int((known[0, choices] >= 0).sum(axis=1).max())
        rows, columns = kernels = known[:, choices, :size]
        used = rows >= 0
        width = self._layer.options[1].runs.lengths[choices]
        row_starts = self._layer.tables.starts[choices, None] + rows * width[:, None]
        inner = cells.take(row_starts[:, :, None] + columns[:, None, :], mode="clip")
        bordered = np.zeros((len(choices), size + 1, size + 1))
        bordered[:, :size, :size] = np.where(used[:, :, None] & used[:, None], inner, np.eye(size))
        bordered[:, :size, size] = bordered[:, size, :size] = used
        regular = np.abs(np.linalg.det(bordered)) > 1e-100
        inverse = np.linalg.inv(bordered[regular])
        for side, chances in enumerate((inverse[:, size, :size], inverse[:, :size, size])):
            self._mix(side, choices[regular], kernels[side, regular], np.maximum(chances, 0.0))
        return True

    def _mix(self, side: int, choices: Places, kernels: Places, weights: Floats) -> None:
        runs, mixture = self._layer.options[side].runs, self._mixtures[side]
        mixed = np.zeros(len(runs.starts), bool)
        mixed[choices] = True
        mixture[mixed[runs.owner]] = 0.0
        used = kernels >= 0
        chances = weights / weights.sum(axis=1, keepdims=True)
        mixture[(runs.starts[choices, None] + kernels)[used]] = chances[used]

    def _solve(self, cells: Floats, unsettled: Flags, held: list[Floats]) -> bool:
        from secha.analysis.perfect.programme import mixtures

        layer, choices = self._layer, np.flatnonzero(unsettled).tolist()
        rows = layer.options[0].runs.lengths
        tables = [cells[layer.tables.span(one)].reshape(rows[one], -1) for one in choices]
        self._kernels[1:, :, choices] = self._kernels[:-1, :, choices]
        newest = self._kernels[0]
        newest[:, choices] = -1
        for choice, found in zip(choices, mixtures(tables), strict=True):
            for side, (chances, kernel) in enumerate(found):
                self._mixtures[side][layer.options[side].runs.span(choice)] = chances
                if len(found[0].kernel) == len(found[1].kernel) <= _LARGEST_KERNEL:
                    newest[side, choice, : len(kernel)] = kernel
        return True
