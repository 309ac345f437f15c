"""Working out many cells on this machine: in this process, or in workers of its own."""

import time
from collections.abc import Callable, Generator, Iterator
from functools import partial
from itertools import chain
from typing import TypeAlias

from secha.analysis.design.cells import work_out
from secha.analysis.progress import Progress
from secha.analysis.workers import Worker, Workforce, answer_each, usable_cores
from secha.core.lineup import Json

Jobs: TypeAlias = Iterator[tuple[int, Json]]
"""Each with a number, which its reply bears too."""
Replies: TypeAlias = Generator[tuple[int, Json], None, None]

_SECONDS_BEFORE_SHARING = 0.3


def serve() -> None:
    answer_each(work_out)


class _TimeToShareError(Exception):
    pass


class Crew:
    """This machine's cores. A worker starts when it is first needed, and stays until `close`.

    Unlike a `ProcessPoolExecutor`, it outlives a worker, stops at once, and never runs the
    caller's script again. `tick` is called often, however long a cell takes.
    """

    def __init__(self, workers: int | None, tick: Callable[[], None]) -> None:
        self._cores = workers or usable_cores()
        self._alone_until = time.monotonic() + (0 if workers else _SECONDS_BEFORE_SHARING)
        self._tick = tick
        self._workforce = Workforce(__name__)
        self._idle: set[Worker] = set()

    def replies(self, jobs: Jobs, count: int) -> Replies:
        """Unless workers were asked for, work that is over in a moment starts none."""
        for left in range(count, 0, -1):
            number, job = next(jobs)
            watch = partial(self._watch, min(self._cores, left) > 1)
            try:
                watch()
                reply = work_out(job, watch)
            except _TimeToShareError:
                break
            yield number, reply
        else:
            return
        yield from self._shared_out(chain([(number, job)], jobs))

    def _watch(self, may_share: bool, step: Progress | None = None) -> None:
        self._tick()
        if may_share and time.monotonic() >= self._alone_until:
            raise _TimeToShareError

    def _shared_out(self, jobs: Jobs) -> Replies:
        """Replies as they come. What no worker can take, or a dead one leaves, is done here."""
        given_out: dict[Worker, tuple[int, Json]] = {}
        while True:
            while len(given_out) < self._cores and (numbered := next(jobs, None)):
                if worker := self._idle.pop() if self._idle else self._workforce.hire():
                    given_out[worker] = numbered
                    worker.tell(numbered[1])
                else:
                    yield numbered[0], self._work_out_here(numbered[1])
            if not given_out:
                return
            if heard := self._workforce.hear(wait=True):
                worker, reply = heard
                (self._idle.discard if reply is None else self._idle.add)(worker)
                if worker in given_out:
                    number, job = given_out.pop(worker)
                    yield number, reply or self._work_out_here(job)
            self._tick()

    def _work_out_here(self, job: Json) -> Json:
        return work_out(job, lambda step: self._tick())

    def close(self) -> None:
        self._workforce.close()
