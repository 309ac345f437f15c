"""Telling from a few played fights that solving one would be hopeless."""

from collections import Counter
from collections.abc import Sequence

from secha.analysis.budget import cost_of_a_run
from secha.core.exact import position
from secha.core.fight import Fight, Tactic
from secha.core.sampling import Sampler

_WORK = 24_000
"""What the look costs, in the units of a budget."""
_FEWEST_STEPS = 300


def states_at_least(start: Fight, tactics: Sequence[Tactic]) -> float:
    """A low estimate of a fight's states, by how seldom played fights meet the same one twice.

    It is Chao's estimate of the number of species, and always uses the same dice.
    """
    sampler = Sampler(start, list(tactics), 0)
    met: Counter[object] = Counter()
    fight, fights = start.copy(), 0
    for _ in range(max(_WORK // cost_of_a_run(start), _FEWEST_STEPS)):
        if fight.is_over():
            fight, fights = start.copy(), fights + 1
            sampler.generator.start_stream(fights)
        if not fight.is_over():
            fight.step(sampler)
            met[position(fight)] += 1
    if fights < 2:  # a single fight seldom repeats itself, however few its states
        return len(met)
    times = Counter(met.values())
    return len(met) + times[1] * (times[1] - 1) / (2 * (times[2] + 1))
