"""Jobs shared between this process and its workers."""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Generic, TypeVar

from secha.analysis.workers import Worker

Job = TypeVar("Job")
Result = TypeVar("Result")

_AHEAD = 16
"""Jobs begun for each process before the oldest must be in."""
_SECONDS_ALONE = 0.3


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass
class _Task(Generic[Job, Result]):
    job: Job
    future: Future[Result] | None = None
    """None until somebody takes it."""

    @property
    def is_done(self) -> bool:
        return self.future is not None and self.future.done() and not self.future.exception()


class _OvertakenError(Exception):
    """A worker has finished the job that this process was doing too."""


class Pool:
    """So many processes, this one included. Workers start when there are jobs for them, though
    not in the first `seconds_alone`, and stay until `close`."""

    def __init__(self, processes: int, seconds_alone: float = 0.0) -> None:
        self._processes = 1
        self.allow(processes)
        self._alone_until = time.monotonic() + seconds_alone
        self._workers: list[Worker] = []

    def allow(self, processes: int) -> None:
        """At least so many from now on."""
        if not getattr(sys, "frozen", False):  # a bundled program has no interpreter to start
            self._processes = max(self._processes, processes)

    def results(
        self,
        jobs: Iterable[Job],
        work: Callable[[Job], Result],
        work_here: Callable[[Job, Callable[[], None]], Result],
        in_hand: int = 1,
    ) -> Iterator[Result]:
        """Each job's result, in order. Workers do `work`, and each holds `in_hand` jobs.

        This process never waits. With nothing else to do, it takes a job that a worker is slow
        with, died on or failed at. During a long job, `work_here` must often call its second
        argument, which keeps the workers busy.
        """
        coming = iter(jobs)
        begun: deque[_Task[Job, Result]] = deque()

        def attend(own: _Task[Job, Result]) -> None:
            if own.is_done:
                raise _OvertakenError
            untaken = [task for task in begun if task.future is None and task is not own]
            for task, worker in zip(untaken, self._free(len(untaken), in_hand), strict=False):
                task.future = worker.submit(work, task.job)

        while True:
            begun += map(_Task, islice(coming, _AHEAD * self._processes - len(begun)))
            if not begun:
                return
            if (oldest := begun[0].future) and begun[0].is_done:
                begun.popleft()
                yield oldest.result()
                continue
            undone = [task for task in begun if not task.is_done] or [begun[0]]
            own = next((t for t in undone if t.future is None or t.future.done()), undone[-1])
            with suppress(_OvertakenError):
                attend(own)
                result = work_here(own.job, partial(attend, own))
                own.future = Future()
                own.future.set_result(result)

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()

    def _free(self, jobs: int, in_hand: int) -> list[Worker]:
        """A worker for each job that can be given out now, the least busy first."""
        if time.monotonic() >= self._alone_until:
            try:
                while len(self._workers) < min(self._processes - 1, jobs):
                    self._workers.append(Worker())
            except OSError:  # the system allows no more
                self._processes = len(self._workers) + 1
        living = [worker for worker in self._workers if worker.is_alive]
        return [w for held in range(in_hand) for w in living if len(w.unanswered) <= held]


def pool_for(workers: int | None) -> Pool:
    """Unless workers were asked for, work that is over in a moment starts none."""
    return Pool(workers) if workers else Pool(usable_cores(), _SECONDS_ALONE)
