"""Playing a batch of fights into sums that add up, whichever process played it."""

from collections.abc import Callable
from typing import Any, TypeAlias

from secha.analysis.sampling.estimate import Guide
from secha.analysis.sampling.luck import Luck, LuckSampler
from secha.core.actions import NOBODY
from secha.core.fight import Fight, Referee, Tactic
from secha.core.native import i64
from secha.core.tally import Tally, is_lost, tally_from

Ending: TypeAlias = tuple[int, bool, bool]
"""The result, and whether the first side and the second lost anyone."""


def play_batch(
    start: Fight,
    tactics: list[Tactic],
    seed: int,
    first_step: Callable[[Fight, Referee], None] | None,
    guide: Guide,
    batch: range,
) -> dict[str, Any]:
    """The `steps` played, a tally for each ending, and the luck of the even fights and the odd."""
    sides = [
        NOBODY if one.summoned or one.mourned else one.side for one in tally_from(start).fighters
    ]
    tallies: dict[object, Tally] = {}
    halves = {}
    steps = 0
    for numbers in (batch[::2], batch[1::2]):
        luck = Luck(*guide)
        sampler = LuckSampler(start, tactics, seed, first_step, luck)
        for number in numbers:
            fight = sampler.play(number)
            ending: object = _ending_of(fight, sides)
            luck.close_fight(ending)
            if ending not in tallies:
                tallies[ending] = tally_from(start)
            tallies[ending].count(fight, 1.0)
        if numbers:
            halves[numbers[0] % 2] = luck.to_data()
        steps += sampler.steps
    counted = {ending: tally.to_json() for ending, tally in tallies.items()}
    return {"steps": steps, "tallies": counted, "halves": halves}


def added(one: Any, other: Any) -> Any:
    """Two batches' numbers, however nested, as one. Neither is changed."""
    if isinstance(one, dict):
        both = one.copy()
        for key, value in other.items():
            both[key] = added(both[key], value) if key in both else value
        return both
    if isinstance(one, list):
        return [*map(added, one, other), *one[len(other) :], *other[len(one) :]]
    return one + other


def _ending_of(fight: Fight, sides: list[int]) -> Ending:
    """`sides` has each fighter's, or NOBODY for the summoned and the dead, who are no loss."""
    result = fight.outcome()
    first = second = False
    for who in range(i64(len(sides))):
        side: i64 = sides[who]
        if side == 0 and not first:
            first = is_lost(fight, who, fight.final_fate(who), result == 0)
        elif side == 1 and not second:
            second = is_lost(fight, who, fight.final_fate(who), result == 1)
    return (result, first, second)
