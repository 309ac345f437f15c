"""A contest as arrays, so that a whole layer of its states is worked out at once."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from secha.analysis.perfect.contest import Contest, Dilemma, Flattened, Tier
from secha.core.fight import Fight

Floats: TypeAlias = NDArray[np.float64]
Places: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]

SIDES = (0, 1)
SIGNS = (1.0, -1.0)
"""Payoffs are the first side's. Times its sign, one is a side's own."""


class Runs:
    """An array cut into runs of given lengths, none empty: such as each state's options."""

    def __init__(self, lengths: "list[int] | Places") -> None:
        self.lengths: Places = np.asarray(lengths, np.intp)
        self.starts: Places = np.cumsum(self.lengths) - self.lengths
        self.owner: Places = np.repeat(np.arange(len(self.lengths)), self.lengths)
        """The run that each item is in."""

    def most(self, items: Floats) -> Floats:
        return np.maximum.reduceat(items, self.starts)

    def first(self, flags: Flags) -> Places:
        """Where each run's first flag is. Every run must have one."""
        flagged = np.flatnonzero(flags)
        return flagged[np.searchsorted(flagged, self.starts)]

    def span(self, run: int) -> slice:
        return slice(self.starts[run], self.starts[run] + self.lengths[run])


class Options(NamedTuple):
    """One side's, at every choice of a layer."""

    runs: Runs
    of_cell: Places
    span: slice
    """Where they are among all that side's."""

    def totals(self, by_cell: Floats) -> Floats:
        return np.asarray(np.bincount(self.of_cell, by_cell), np.float64)


class Layer:
    """States that do not lead to one another. Where nobody chooses, each has a single cell."""

    def __init__(self, tier: Tier, options_before: list[int]) -> None:
        first = tier.nodes[0].number
        self.states = slice(first, first + len(tier.nodes))
        self.edges = Runs(tier.edges)
        self.targets: Places = np.array(tier.targets, np.intp)
        self.chances: Floats = np.array(tier.chances)
        self.options: list[Options] = []
        """Each side's; none if these states are not choices."""
        if tier.rows:
            menus = Runs(tier.rows), Runs(tier.columns)
            self.tables = Runs(menus[0].lengths * menus[1].lengths)
            state = self.tables.owner
            places = np.divmod(
                np.arange(len(state)) - self.tables.starts[state], menus[1].lengths[state]
            )
            for runs, place, before in zip(menus, places, options_before, strict=True):
                span = slice(before, before + len(runs.owner))
                self.options.append(Options(runs, runs.starts[state] + place, span))

    def cells(self, worths: Floats) -> Floats:
        """What each is worth, given the worths of the states that it may lead to."""
        return np.add.reduceat(worths[self.targets] * self.chances, self.edges.starts)

    def against(self, side: int, cells: Floats, theirs: Floats) -> Floats:
        """What each of a side's options is worth to it, against the other's mixtures."""
        return SIGNS[side] * self.options[side].totals(
            cells * theirs[self.options[1 - side].of_cell]
        )

    def shares(self, mixtures: list[Floats]) -> Floats:
        """Each cell's chance, at its own choice."""
        return mixtures[0][self.options[0].of_cell] * mixtures[1][self.options[1].of_cell]


class Arrays:
    """States go by their nodes' numbers."""

    def __init__(self, contest: Contest) -> None:
        flat = Flattened(contest)
        self.nodes = flat.nodes
        self.endings = slice(0, flat.endings)
        self.rests = slice(flat.endings, flat.endings + len(flat.next_rounds))
        self.next_rounds: Places = np.array(flat.next_rounds, np.intp)
        self.layers: list[Layer] = []
        """As a round goes."""
        self.option_counts = [0, 0]
        for tier in flat.tiers:
            self.layers.append(layer := Layer(tier, self.option_counts))
            if layer.options:
                self.option_counts = [options.span.stop for options in layer.options]

    def layer_of(self, state: int) -> tuple[Layer, int]:
        """With its place there."""
        layer = next(layer for layer in self.layers if state < layer.states.stop)
        return layer, state - layer.states.start

    def options_of(self, state: int, side: int) -> slice:
        """Where a side's options at a choice are, among all its own."""
        layer, place = self.layer_of(state)
        options = layer.options[side]
        first = options.span.start + options.runs.starts[place]
        return slice(first, first + options.runs.lengths[place])

    def table(self, state: int, worths: Floats) -> Floats:
        """The cells of one choice: a row for each option of the first side."""
        moves = self.nodes[state].moves
        cells = [sum(edge.chance * worths[edge.node.number] for edge in m.edges) for m in moves]
        return np.reshape(cells, (len(self.dilemma(state).menus[0].options), -1))

    def dilemma(self, state: int) -> Dilemma:
        dilemma = self.nodes[state].choosing
        assert isinstance(dilemma, Dilemma)
        return dilemma

    def payoffs(self, payoff: Callable[[Fight], float]) -> Floats:
        """Each state's worth if the fight stops there; 0 for those where it cannot."""
        worths = np.zeros(len(self.nodes))
        stops = self.nodes[: self.rests.stop]
        worths[: len(stops)] = [payoff(node.fight) for node in stops if node.fight]
        return worths


class Strategy:
    """A side's mixture at every choice, for any number of rounds that may be left.

    It is kept as one array and the changes from each number to the next, which are few.
    """

    def __init__(
        self,
        chances: Floats,
        rounds_left: int = 0,
        changes: list[tuple[Places, Floats, Floats]] | None = None,
    ) -> None:
        self._chances = chances.copy()
        self._rounds_left = rounds_left
        self._changes = [] if changes is None else changes

    @property
    def horizon(self) -> int:
        """With more rounds left than this, their number makes no difference."""
        return len(self._changes)

    def copy(self) -> "Strategy":
        return Strategy(self._chances, self._rounds_left, self._changes)

    def extend(self, chances: Floats) -> None:
        """Add the mixtures for one round more."""
        changed = np.flatnonzero(self.at(self.horizon) != chances)
        self._changes.append((changed, self._chances[changed], chances[changed]))

    def at(self, rounds_left: int) -> Floats:
        """The chance of every option. The array is only lent, until the next call."""
        while self._rounds_left < min(rounds_left, self.horizon):
            changed, _, after = self._changes[self._rounds_left]
            self._chances[changed] = after
            self._rounds_left += 1
        while self._rounds_left > max(rounds_left, 0):
            self._rounds_left -= 1
            changed, before, _ = self._changes[self._rounds_left]
            self._chances[changed] = before
        return self._chances
