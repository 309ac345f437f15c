"""Batches of fights played by other processes.

The workers are fresh interpreters that speak JSON over pipes. Unlike those of `multiprocessing`
they never import the caller's main module, so a script needs no guard, and they start sooner.
"""

import json
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, suppress
from typing import TypeAlias

from secha.analysis.resuming import resumed
from secha.core.lineup import Json
from secha.core.registry import rule_set
from secha.core.sampling import Sampler

Batch: TypeAlias = tuple[int, int]
"""The number of its first fight, and how many it has."""

_BOOT = "import json, sys; sys.path[:] = json.loads(input()); from {} import serve; serve()"
_AHEAD = 8
"""Batches given out to each worker before the oldest is waited for."""


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def serve() -> None:
    """A worker's life: read the job, then play each batch asked for until the pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies, sys.stdout = sys.stdout, sys.stderr
    job = json.loads(input())
    rules = rule_set(job["fight"]["rules"])
    tactics = [rules.tactics[name] for name in job["tactics"]]
    sampler = Sampler(rules.load(job["fight"]), tactics, job["seed"], resumed(job["answers"]))
    for line in sys.stdin:
        print(json.dumps(sampler.tally(*json.loads(line)).to_json()), file=replies, flush=True)


class Worker:
    """A process that reads its `sys.path`, and then runs the `serve` of a module."""

    def __init__(self, module: str = __name__) -> None:
        import subprocess

        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT.format(module)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def ask(self, *messages: object) -> Json | None:
        """Its reply, or None if it has died."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests
        assert replies
        try:
            requests.write("".join(json.dumps(message) + "\n" for message in messages).encode())
            requests.flush()
            return dict(json.loads(replies.readline()))
        except (OSError, ValueError):
            return None

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        with suppress(OSError), self._process:  # leaving it closes the pipes and waits
            self.kill()


def played_by_workers(
    job: Json, batches: Iterator[Batch], count: int, play_here: Callable[[Batch], Json]
) -> Generator[Json, None, None]:
    """Each batch's tally, in order. Close the iterator to end the workers.

    This process plays while they start, and takes over whatever a dead one leaves.
    """
    from concurrent.futures import Future, ThreadPoolExecutor
    from queue import SimpleQueue

    idle: SimpleQueue[Worker] = SimpleQueue()

    def enlist(worker: Worker) -> None:
        worker.ask([str(folder) for folder in sys.path], job, (0, 0))
        idle.put(worker)

    def play(batch: Batch) -> Json | None:
        worker = idle.get()
        try:
            return worker.ask(batch)
        finally:
            idle.put(worker)

    with ExitStack() as cleanup:
        workers: list[Worker] = []
        with suppress(OSError):  # the system may allow fewer processes, or none
            while len(workers) < count:
                workers.append(Worker())
                cleanup.callback(workers[-1].close)
        threads = ThreadPoolExecutor(max(len(workers), 1))
        cleanup.callback(threads.shutdown, cancel_futures=True)
        for worker in workers:
            cleanup.callback(worker.kill)  # first, so that no thread is left waiting for it
            threads.submit(enlist, worker)
        while idle.empty() and (batch := next(batches, None)):
            yield play_here(batch)
        given_out: deque[tuple[Batch, Future[Json | None]]] = deque()
        while True:
            while len(given_out) < _AHEAD * count and (batch := next(batches, None)):
                given_out.append((batch, threads.submit(play, batch)))
            if not given_out:
                return
            batch, reply = given_out.popleft()
            yield reply.result() or play_here(batch)
