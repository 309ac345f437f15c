"""Batches of fights shared between this process and workers."""

import json
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import TypeAlias

from secha.analysis.resuming import resumed
from secha.analysis.workers import Worker
from secha.core.lineup import Json
from secha.core.registry import rule_set
from secha.core.sampling import Sampler

Batch: TypeAlias = tuple[int, int]
"""The number of its first fight, and how many it has."""
Reply: TypeAlias = Future[Json | None]

_IN_HAND = 3
"""Batches that a worker holds, so that it never waits while this process plays one of its own."""
_AHEAD = 8
"""Batches given out for each process before the oldest is waited for."""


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


class Player:
    """A worker that takes batches before it has finished the last. A thread hears its replies."""

    def __init__(self, job: Json) -> None:
        self.worker = Worker(__name__)
        self._listener = ThreadPoolExecutor(1)
        path = [str(folder) for folder in sys.path]
        self._greeting = self._listener.submit(self.worker.ask, path, job, (0, 0))
        self._latest = deque([self._greeting], maxlen=_IN_HAND)

    def has_room(self) -> bool:
        """Never while it is starting, nor once it is seen to be dead."""
        oldest = self._latest[0]
        return oldest.done() and oldest.result() is not None

    def play(self, batch: Batch) -> Reply:
        self.worker.tell(batch)
        self._latest.append(self._listener.submit(self.worker.hear))
        return self._latest[-1]

    def dismiss(self) -> None:
        self.worker.kill()  # first, so that the thread is not left waiting for it
        self._listener.shutdown(cancel_futures=True)
        self.worker.close()


def shared(
    job: Json, batches: Iterator[Batch], processes: int, play_here: Callable[[Batch], Json]
) -> Generator[Json, None, None]:
    """Each batch's tally, in order. Close the iterator to end the workers.

    This process is one of the `processes`, and also plays whatever a dead worker leaves.
    """
    with ExitStack() as cleanup:
        players: list[Player] = []
        with suppress(OSError):  # the system may allow fewer processes, or none
            while len(players) < processes - 1:
                players.append(Player(job))
                cleanup.callback(players[-1].dismiss)
        given_out: deque[tuple[Batch, Reply]] = deque()

        def next_batch() -> Batch | None:
            return next(batches, None) if len(given_out) < _AHEAD * processes else None

        while True:
            for player in players:
                while player.has_room() and (batch := next_batch()):
                    given_out.append((batch, player.play(batch)))
            is_oldest_in = bool(given_out) and given_out[0][1].done()
            if not is_oldest_in and (batch := next_batch()):
                given_out.append((batch, Future()))
                given_out[-1][1].set_result(play_here(batch))
            elif given_out:
                batch, reply = given_out.popleft()
                yield reply.result() or play_here(batch)
            else:
                return
