"""Sampled odds: fixed batches of fights, summed in order, so that workers change nothing."""

import json
import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING

from secha.analysis.assumptions import rules_of
from secha.analysis.progress import OnProgress, Progress
from secha.analysis.resuming import resumed
from secha.analysis.sampling.batches import added, play_batch
from secha.analysis.sampling.estimate import NO_GUIDE, Guide
from secha.analysis.sampling.sample import Sample
from secha.core.fight import Fight, Tactic
from secha.core.lineup import Json
from secha.core.registry import rule_set

if TYPE_CHECKING:
    from secha.analysis.pool import Pool

MOST_FIGHTS = 10**12
MOST_WORKERS = 256

_GROWTH = 4
"""A stage ends when the sample is at most so many times what it was."""
_HOPE = 0.75
"""A larger sample takes more luck out, so one that is far from enough may need only this share of
what it seems to, and looks again there."""
_MOST_JOINED = 8
"""A long run joins up to so many batches into one, since each costs a message between processes."""
_IN_HAND = 3
"""Batches that a worker holds, so that it never waits while this process plays one of its own."""
_SECONDS_WORTH_A_WORKER = 0.5


@dataclass
class Sampling:
    """One run. It goes in stages, each guided by all the fights before it.

    `sample` is whole at every moment, so an interrupted run can still be read.
    """

    fight: Fight
    tactics: Sequence[Tactic]
    seed: int
    answers: Json
    """Those of the open step."""
    fights: int | None = None
    workers: int | None = None
    deadline: float = math.inf
    """By `time.monotonic`."""
    sample: Sample | None = None

    def run(self, progress: OnProgress | None) -> Sample:
        from secha.analysis.pool import Pool, usable_cores  # solved odds never load it

        began = time.perf_counter()
        sample = self.sample = Sample(self.fight.lineup, self._play(NO_GUIDE, range(1)))
        with closing(Pool(1)) as pool:
            while sample.fights < (wanted := self.fights or sample.fights_needed()):
                if self._tactic_names and _GROWTH * sample.fights > sample.batch_size():
                    seconds_left = (time.perf_counter() - began) * (wanted / sample.fights - 1)
                    paying = min(usable_cores(), int(seconds_left / _SECONDS_WORTH_A_WORKER))
                    pool.allow(self.workers or paying)
                if time.monotonic() >= self.deadline:
                    break
                for batch in self._stage(sample, wanted, pool):
                    sample = self.sample = Sample(sample.lineup, added(sample.sums, batch))
                    if time.monotonic() >= self.deadline:
                        break
                    if progress and sample.fights < wanted:
                        progress(Progress(False, sample.fights, wanted, sample.wins_seen()))
        return sample

    @cached_property
    def _tactic_names(self) -> list[str]:
        """Empty if a worker could not find the tactics by name, as it could not a solved plan."""
        names = {id(tactic): name for name, tactic in rules_of(self.fight).tactics.items()}
        found = [names[id(tactic)] for tactic in self.tactics if id(tactic) in names]
        return found if len(found) == len(self.tactics) else []

    @cached_property
    def _for_workers(self) -> str:
        dump = rules_of(self.fight).dump(self.fight)
        return json.dumps([dump, self._tactic_names, self.seed, self.answers])

    def _stage(self, sample: Sample, wanted: int, pool: "Pool") -> Iterator[Json]:
        played, guide, size = sample.fights, sample.guide(), sample.batch_size()
        if self.fights is None and played < _HOPE * _HOPE * wanted:
            wanted = round(_HOPE * wanted)
        end = min(self.fights or max(wanted, played + played // 100), _GROWTH * played)
        size = min(max(size, end // 100), _MOST_JOINED * size, played)
        return pool.results(
            (range(first, min(first + size, end)) for first in range(played, end, size)),
            partial(_play_in_a_worker, self._for_workers, guide),
            lambda batch, attend: self._play(guide, batch),
            _IN_HAND,
        )

    def _play(self, guide: Guide, batch: range) -> Json:
        first_step = resumed(self.answers)
        return play_batch(self.fight, list(self.tactics), self.seed, first_step, guide, batch)


def _play_in_a_worker(run: str, guide: Guide, batch: range) -> Json:
    return _player_of(run)(guide, batch)


@lru_cache(1)
def _player_of(run: str) -> Callable[[Guide, range], Json]:
    dump, names, seed, answers = json.loads(run)
    rules = rule_set(dump["rules"])
    tactics = [rules.tactics[name] for name in names]
    return partial(play_batch, rules.load(dump), tactics, seed, resumed(answers))
