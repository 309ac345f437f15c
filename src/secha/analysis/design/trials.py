"""The figures that the search behind `balance` asks for."""

import math
from contextlib import suppress
from dataclasses import dataclass

from secha.analysis.assumptions import Assumptions
from secha.analysis.design.cells import cell_job, read_cell, worked_out
from secha.analysis.design.search import SHARE_OF_FIGHTS, SHOWN_STAGE
from secha.analysis.design.summaries import Summary
from secha.analysis.design.variants import Axis, Change, variant
from secha.analysis.odds import Method
from secha.analysis.pool import pool_for
from secha.analysis.progress import OnProgress, Progress
from secha.core.encounter import Encounter
from secha.core.errors import SechaError, within
from secha.core.lineup import Json
from secha.core.protocol import SOLVED
from secha.core.shapes import Value

_SLICES = 4
"""A value's fights are cut into about so many jobs: more keep cores busy, but lose more to luck."""
_USUAL_EFFORT = 2.5
"""The fights of a whole search after its first stage, over the most that one value gets."""


@dataclass
class Trials:
    """Works out values' odds side by side, as closely as their stage deserves.

    A later stage adds to the fights of the earlier ones.
    """

    encounter: Encounter
    axis: Axis
    side: int
    method: Method
    most_fights: int
    seed: int
    workers: int | None
    progress: OnProgress | None

    def __post_init__(self) -> None:
        self.assumed: dict[Value, Assumptions] = {}
        self._found: dict[Value, Summary] = {}
        self._too_large: set[Value] = set()
        self._played = 0
        self._pool = pool_for(self.workers)

    def measure(self, values: list[Value], stage: int) -> dict[Value, Summary]:
        variants: dict[Value, Encounter] = {}
        for value in values:
            with suppress(SechaError):  # a value that the search itself thought of may not fit
                variants[value] = variant(self.encounter, [Change(self.axis.setting, value)])
        jobs = [
            (v, job) for v, changed in variants.items() for job in self._jobs(v, changed, stage)
        ]
        replies = worked_out((job for _, job in jobs), self._pool, self._report)
        for (value, job), reply in zip(jobs, replies, strict=True):
            with within(Change(self.axis.setting, value).text):
                summary, assumed = read_cell(reply)
            self._played += job["fights"]
            if summary.fights and job["method"] == "auto":
                self._too_large.add(value)
            earlier = self._found.get(value)
            self._found[value] = earlier.pooled(summary) if earlier else summary
            self.assumed[value] = assumed.with_remarks(variants[value].warnings)
        return {value: self._found[value] for value in variants}

    def close(self) -> None:
        self._pool.close()

    def _jobs(self, value: Value, changed: Encounter, stage: int) -> list[Json]:
        """The fights that a value lacks. Each job's seed is new to it, but not to its rivals."""
        had = (self._found[value].fights or 0) if value in self._found else 0
        wanted = max(round(self.most_fights * SHARE_OF_FIGHTS[stage]), had + 1)
        method = self._method(value, changed, stage)
        size = math.ceil(self.most_fights / _SLICES) if method == "sample" else wanted
        return [
            cell_job(changed, self.side, method, min(size, wanted - first), self.seed + first)
            for first in range(had, wanted, size)
        ]

    def _method(self, value: Value, changed: Encounter, stage: int) -> Method:
        if self.method == "sample" or (self.method == "auto" and value in self._too_large):
            return "sample"
        if stage >= SHOWN_STAGE:
            return self.method
        # Even to be sampled, such a tactic must be solved.
        plans = any(side.get("tactic") in SOLVED for side in changed.sides)
        return "auto" if plans else "sample"

    def _report(self) -> None:
        """How many fights it will take is only a guess."""
        if self.progress:
            effort = len(self.axis.values) * SHARE_OF_FIGHTS[0] + _USUAL_EFFORT
            expected = max(self.most_fights * effort, self._played + self.most_fights / 4)
            self.progress(Progress(False, self._played, round(expected)))
