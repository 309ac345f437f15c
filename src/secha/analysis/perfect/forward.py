"""Where two strategies take a fight: probability is pushed on, a round at a time."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from secha.analysis.exact.solver import REMAINDER
from secha.analysis.perfect.arrays import SIDES, Arrays, Flags, Floats, Strategy
from secha.core.fight import Fight
from secha.core.tally import Tally, tally_from


class Start(NamedTuple):
    """The states that a fight may be in now, each with its chance."""

    chances: dict[int, float]
    round: int
    rounds_left: int

    def worth(self, worths: Floats) -> float:
        return float(sum(chance * worths[state] for state, chance in self.chances.items()))


class Arrival(NamedTuple):
    state: int
    rounds_left: int
    chance: float


class Course:
    """How the fight goes. What comes to one of the `stops` goes no further."""

    def __init__(
        self,
        arrays: Arrays,
        start: Start,
        strategies: Sequence[Strategy],
        tick: Callable[[], None],
        remainder: float = REMAINDER,
        stops: Flags | None = None,
    ) -> None:
        self.visits = np.zeros(len(arrays.nodes))
        """How often each choice is met in a fight."""
        self.taken = [np.zeros(count) for count in arrays.option_counts]
        """How often each side takes each of its options."""
        self.going_on: list[float] = []
        """The chance that the fight is not over, after each round from the start's."""
        self.arrivals: list[Arrival] = []
        """Each round's likeliest among the `stops`."""
        self._arrays, self._start, self._stops = arrays, start, stops
        self._ended: list[float] = []
        self._mass = mass = np.zeros(len(arrays.nodes))
        mass[list(start.chances)] = list(start.chances.values())
        for rounds_left in range(start.rounds_left, -1, -1):
            tick()
            self._play_round([strategy.at(rounds_left) for strategy in strategies], rounds_left)
            self._ended.append(float(mass[arrays.endings].sum()))
            self.going_on.append(float(mass[arrays.rests].sum()))
            if self.going_on[-1] < remainder or not rounds_left:
                break
            resting, mass[arrays.rests] = mass[arrays.rests].copy(), 0.0
            mass[arrays.next_rounds] += resting

    def _play_round(self, chances: list[Floats], rounds_left: int) -> None:
        for layer in self._arrays.layers:
            here = self._mass[layer.states].copy()
            if not here.any():
                continue
            self._mass[layer.states] = 0.0
            if self._stops is not None:
                stopped = here * self._stops[layer.states]
                here -= stopped
                if stopped.any():
                    state = layer.states.start + int(stopped.argmax())
                    self.arrivals.append(Arrival(state, rounds_left, float(stopped.max())))
            if layer.options:
                self.visits[layer.states] += here
                mixtures = [chances[side][layer.options[side].span] for side in SIDES]
                for side, (runs, _, span) in enumerate(layer.options):
                    self.taken[side][span] += here[runs.owner] * mixtures[side]
                here = here[layer.tables.owner] * layer.shares(mixtures)
            np.add.at(self._mass, layer.targets, here[layer.edges.owner] * layer.chances)

    def tally(self, start: Fight) -> Tally:
        tally, arrays = tally_from(start), self._arrays
        out_of_time = len(self.going_on) > self._start.rounds_left
        lengths = np.diff([0.0, *self._ended])
        lengths[-1] += self.going_on[-1] * out_of_time
        for played in np.flatnonzero(lengths > 0).tolist():
            tally.count_length(self._start.round + played, float(lengths[played]))
        stops = arrays.rests.stop if out_of_time else arrays.endings.stop
        for state in np.flatnonzero(self._mass[:stops]).tolist():
            fight = arrays.nodes[state].fight
            assert fight is not None
            tally.count_end(fight, float(self._mass[state]))
        return tally
