"""Sampled odds: fixed batches of fights, summed in order, so that workers change nothing."""

import json
import math
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from secha.analysis.assumptions import rules_of
from secha.analysis.progress import OnProgress, Progress
from secha.analysis.resuming import resumed
from secha.analysis.sampling.intervals import trials_for
from secha.core.fight import Fight, Tactic
from secha.core.lineup import Json
from secha.core.registry import rule_set
from secha.core.sampling import Sampler
from secha.core.tally import Tally

if TYPE_CHECKING:
    from secha.analysis.pool import Pool

MARGIN = 0.005
"""Unless told how many fights to play, sampling stops when the chances are known this closely."""
MOST_FIGHTS = 10**12
MOST_WORKERS = 256

_BATCH_STEPS = 30_000
_BATCH_FIGHTS = 1_000
_MOST_JOINED = 8
"""A long run joins up to so many batches into one, since each costs a message between processes."""
_IN_HAND = 3
"""Batches that a worker holds, so that it never waits while this process plays one of its own."""
_PATIENCE = 200
"""After this many batches, only who wins must reach the margin, and not each fighter's fate."""
_SECONDS_WORTH_SHARING = 1.0
_SECONDS_UNTOLD = 0.3


@dataclass
class Sampling:
    """One run. `tally` is whole at every moment, so an interrupted run can still be read."""

    fight: Fight
    tactics: Sequence[Tactic]
    seed: int
    answers: Json
    """Those of the open step."""
    fights: int | None = None
    workers: int | None = None
    deadline: float = math.inf
    """By `time.monotonic`."""
    tally: Tally | None = None

    def run(self, progress: OnProgress | None) -> Tally:
        from secha.analysis.pool import Pool  # odds that are solved never load it

        self._sampler = Sampler(self.fight, list(self.tactics), self.seed, resumed(self.answers))
        began = time.perf_counter()
        tally = self.tally = self._first_batch(progress)
        size = round(tally.weight)
        wanted = self._wanted(tally, size)
        seconds_left = (time.perf_counter() - began) * (wanted - size) / size
        workers = max(self._workers_for(seconds_left, wanted // size), 1)
        with closing(Pool(workers)) as pool:
            batches = self._tallies(size, pool)
            while tally.weight < wanted and time.monotonic() < self.deadline:
                if progress:
                    progress(Progress(False, round(tally.weight), wanted))
                tally = self.tally = self._sum(tally.to_json(), next(batches))
                wanted = self._wanted(tally, size)
        return tally

    def _first_batch(self, progress: OnProgress | None) -> Tally:
        """As many fights as make a short spell of work. It sets the size of later batches."""
        tally = Tally(self.fight.lineup)
        told = time.perf_counter()
        for number in range(min(self.fights or _BATCH_FIGHTS, _BATCH_FIGHTS)):
            tally.count(self._sampler.play(number), 1.0)
            if self._sampler.steps >= _BATCH_STEPS:
                break
            if time.perf_counter() - told > _SECONDS_UNTOLD:  # uncompiled, it is long
                if time.monotonic() > self.deadline:
                    break
                self.tally, told = self._sum(tally.to_json()), time.perf_counter()
                if progress:
                    progress(Progress(False, number + 1, self._wanted(tally, _BATCH_FIGHTS)))
        return tally

    def _sum(self, *parts: Json) -> Tally:
        total = Tally(self.fight.lineup)
        for part in parts:
            total.add(part)
        return total

    def _wanted(self, tally: Tally, batch_size: int) -> int:
        if self.fights is not None:
            return self.fights

        def enough_for(counts: list[float]) -> int:
            most_even = min(counts, key=lambda count: abs(count / tally.weight - 0.5))
            return trials_for(most_even / tally.weight, MARGIN)

        outcomes = [tally.draws, tally.undecided, *(side.wins for side in tally.sides)]
        fates = [count for f in tally.fighters for count in (f.dead, f.lost, f.fled)]
        fates += [side.bereaved for side in tally.sides]
        return max(enough_for(outcomes), min(enough_for(fates), _PATIENCE * batch_size))

    def _workers_for(self, seconds: float, batches: int) -> int:
        from secha.analysis.pool import usable_cores

        if not self._tactic_names():
            return 1
        if self.workers is not None:
            return min(self.workers, batches)
        return min(usable_cores(), int(2 * seconds / _SECONDS_WORTH_SHARING))

    def _tactic_names(self) -> list[str]:
        """Empty if a worker could not find the tactics by name, as it could not a solved plan."""
        names = {id(tactic): name for name, tactic in rules_of(self.fight).tactics.items()}
        found = [names[id(tactic)] for tactic in self.tactics if id(tactic) in names]
        return found if len(found) == len(self.tactics) else []

    def _tallies(self, played: int, pool: "Pool") -> Iterator[Json]:
        """Those of the later batches. A batch is the number of its first fight, and its size."""
        last = self.fights or MOST_FIGHTS
        size = max(played, min((self.fights or 0) // 100, _MOST_JOINED * played))
        dump = rules_of(self.fight).dump(self.fight)
        run = json.dumps([dump, self._tactic_names(), self.seed, self.answers])
        return pool.results(
            ((first, min(size, last - first)) for first in range(played, last, size)),
            partial(_play_in_a_worker, run),
            lambda batch, attend: self._sampler.tally(*batch).to_json(),
            _IN_HAND,
        )


def _play_in_a_worker(run: str, batch: tuple[int, int]) -> Json:
    return _sampler_for(run).tally(*batch).to_json()


@lru_cache(1)
def _sampler_for(run: str) -> Sampler:
    dump, tactics, seed, answers = json.loads(run)
    rules = rule_set(dump["rules"])
    return Sampler(rules.load(dump), [rules.tactics[t] for t in tactics], seed, resumed(answers))
