"""Working out many cells: in this process, in workers of its own, or on any `Executor`."""

import json
import signal
import sys
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ThreadPoolExecutor,
    wait,
)
from functools import partial
from itertools import chain, islice
from queue import SimpleQueue
from threading import Lock
from typing import TypeAlias

from secha.analysis.cells import work_out
from secha.analysis.progress import Progress
from secha.analysis.workers import Worker, usable_cores
from secha.core.lineup import Json

Jobs: TypeAlias = Iterator[tuple[int, Json]]
"""Each with a number, which its reply bears too."""
Replies: TypeAlias = Generator[tuple[int, Json], None, None]

_MOST_GIVEN_OUT = 512
_SECONDS_BEFORE_SHARING = 0.3
_SECONDS_BETWEEN_TICKS = 0.2


def serve() -> None:
    """A worker's life: work out each cell asked for, until the pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies, sys.stdout = sys.stdout, sys.stderr
    for job in map(json.loads, sys.stdin):
        print(json.dumps(work_out(job)), file=replies, flush=True)


class _TimeToShareError(Exception):
    pass


class Crew:
    """This machine's cores. A worker starts when it is first needed, and stays until `close`.

    Unlike a `ProcessPoolExecutor`, it outlives a worker, stops at once, and never runs the
    caller's script again. `tick` is called often, however long a cell takes.
    """

    def __init__(self, workers: int | None, tick: Callable[[], None]) -> None:
        self._cores = 1 if getattr(sys, "frozen", False) else workers or usable_cores()
        self._alone_until = time.monotonic() + (0 if workers else _SECONDS_BEFORE_SHARING)
        self._tick = tick
        self._threads = ThreadPoolExecutor(self._cores)
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        self._started: list[Worker] = []
        self._starting = Lock()
        self._closed = False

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
        rest = chain([(number, job)], jobs)
        yield from shared_out(rest, self._threads, self._ask_a_worker, self._tick)

    def _watch(self, may_share: bool, step: Progress | None = None) -> None:
        self._tick()
        if may_share and time.monotonic() >= self._alone_until:
            raise _TimeToShareError

    def _ask_a_worker(self, job: Json) -> Json:
        with self._starting:
            if self._closed:
                raise BrokenExecutor
            if self._idle.empty():
                worker, greeting = self._start(), [[str(folder) for folder in sys.path]]
            else:
                worker, greeting = self._idle.get(), []
        reply = worker.ask(*greeting, job)
        if reply is None:
            raise BrokenExecutor
        self._idle.put(worker)
        return reply

    def _start(self) -> Worker:
        try:
            self._started.append(Worker(__name__))
        except OSError as error:  # the system may allow no more processes
            raise BrokenExecutor from error
        return self._started[-1]

    def close(self) -> None:
        """End the workers at once, whatever they are doing."""
        with self._starting:
            self._closed = True
        for worker in self._started:
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._started:
            worker.close()


def shared_out(
    jobs: Jobs, executor: Executor, work: Callable[[Json], Json], tick: Callable[[], None]
) -> Replies:
    """Replies as they come. What a dead local worker leaves is worked out here."""
    given_out: dict[Future[Json], tuple[int, Json]] = {}
    while True:
        for number, job in islice(jobs, _MOST_GIVEN_OUT - len(given_out)):
            given_out[executor.submit(work, job)] = number, job
        if not given_out:
            return
        # The timeout also lets Ctrl-C through on Windows.
        for future in wait(given_out, _SECONDS_BETWEEN_TICKS, FIRST_COMPLETED).done:
            number, job = given_out.pop(future)
            try:
                reply = future.result()
            except BrokenExecutor:
                reply = work_out(job, lambda step: tick())
            yield number, reply
        tick()
