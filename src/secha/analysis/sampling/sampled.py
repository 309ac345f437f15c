"""Sampled odds: fixed batches of fights, summed in order, so that workers change nothing."""

import math
import time
from collections.abc import Generator, Sequence
from dataclasses import dataclass

from secha.analysis.assumptions import rules_of
from secha.analysis.progress import OnProgress, Progress
from secha.analysis.resuming import resumed
from secha.analysis.sampling.intervals import trials_for
from secha.analysis.sampling.sharing import Batch, shared
from secha.analysis.workers import usable_cores
from secha.core.fight import Fight, Tactic
from secha.core.lineup import Json
from secha.core.sampling import Sampler
from secha.core.tally import Tally

MARGIN = 0.005
"""Unless told how many fights to play, sampling stops when the chances are known this closely."""
MOST_FIGHTS = 10**12
MOST_WORKERS = 256

_BATCH_STEPS = 30_000
_BATCH_FIGHTS = 1_000
_MOST_JOINED = 8
"""A long run joins up to so many batches into one, since each costs a message between processes."""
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
        self._sampler = Sampler(self.fight, list(self.tactics), self.seed, resumed(self.answers))
        began = time.perf_counter()
        tally = self.tally = self._first_batch(progress)
        size = round(tally.weight)
        wanted = self._wanted(tally, size)
        seconds_left = (time.perf_counter() - began) * (wanted - size) / size
        batches = self._batches(size, self._workers_for(seconds_left, wanted // size))
        try:
            while tally.weight < wanted and time.monotonic() < self.deadline:
                if progress:
                    progress(Progress(False, round(tally.weight), wanted))
                tally = self.tally = self._sum(tally.to_json(), next(batches))
                wanted = self._wanted(tally, size)
        finally:
            batches.close()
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

    def _batches(self, played: int, workers: int) -> Generator[Json, None, None]:
        last = self.fights or MOST_FIGHTS
        size = max(played, min((self.fights or 0) // 100, _MOST_JOINED * played))
        batches = ((first, min(size, last - first)) for first in range(played, last, size))
        if workers <= 1:
            return (self._play(batch) for batch in batches)
        job = {
            "fight": rules_of(self.fight).dump(self.fight),
            "tactics": self._tactic_names(),
            "seed": self.seed,
            "answers": self.answers,
        }
        return shared(job, batches, workers, self._play)

    def _play(self, batch: Batch) -> Json:
        return self._sampler.tally(*batch).to_json()
