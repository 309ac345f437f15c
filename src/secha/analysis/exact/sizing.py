"""Telling from played fights that solving one would be hopeless."""

from collections import Counter
from collections.abc import Iterator, Sequence

from secha.analysis.exact.budget import cost_of_a_run
from secha.core.exact import position
from secha.core.fight import Fight, Tactic
from secha.core.sampling import Sampler

_FIRST_LOOK = 24_000
"""What it costs, in the units of a budget."""
_FEWEST_STEPS = 300
_FEWEST_FIGHTS = 4
"""A look breaks long fights off: a single one seldom repeats itself, however few its states."""
_LONGER = 4
"""Each look is so many times as long as the last."""
_SHARE_FOR_LOOKING = 1 / 25
_FAR_WITHIN = 1 / 64
_LOOKS_FORESEEN = 3
_FASTEST_GROWTH = 2.0


def has_more_states(start: Fight, tactics: Sequence[Tactic], most: float, work: int) -> bool:
    """Whether a fight seems to have more than `most` states, for a small share of `work`.

    Most states of a large fight are rare, so an estimate keeps growing as more fights are played.
    Where there is work to spare, it is carried on at the rate that it was last seen to grow.
    """
    estimates = _estimates(start, tactics)
    spent = _FIRST_LOOK
    states = forecast = next(estimates)
    while forecast <= most:
        spent *= _LONGER
        if spent > work * _SHARE_FOR_LOOKING or forecast < most * _FAR_WITHIN:
            return False
        earlier, states = states, next(estimates)
        forecast = states * min(states / earlier, _FASTEST_GROWTH) ** _LOOKS_FORESEEN
    return True


def _estimates(start: Fight, tactics: Sequence[Tactic]) -> Iterator[float]:
    """Low estimates of a fight's states, by how seldom played fights meet the same one twice.

    Each is Chao's estimate of the number of species, and always uses the same dice.
    """
    sampler = Sampler(start, list(tactics), 0)
    met: Counter[object] = Counter()
    fight, fights, begun_at = start.copy(), 0, 0
    played, steps = 0, max(_FIRST_LOOK // cost_of_a_run(start), _FEWEST_STEPS)
    while True:
        for step in range(played, steps):
            if fight.is_over() or step - begun_at >= steps // _FEWEST_FIGHTS:
                fight, fights, begun_at = start.copy(), fights + 1, step
                sampler.generator.start_stream(fights)
            if not fight.is_over():
                fight.step(sampler)
                met[position(fight)] += 1
        played, steps = steps, steps * _LONGER
        times = Counter(met.values())
        unmet = times[1] * (times[1] - 1) / (2 * (times[2] + 1))
        yield len(met) + unmet
