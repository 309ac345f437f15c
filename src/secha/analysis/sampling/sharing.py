"""Batches of fights shared between this process and workers."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import Any, TypeAlias

from secha.analysis.resuming import resumed
from secha.analysis.workers import Worker, Workforce, answer_each
from secha.core.lineup import Json
from secha.core.registry import rule_set
from secha.core.sampling import Sampler

Batch: TypeAlias = tuple[int, int]
"""The number of its first fight, and how many it has."""

_IN_HAND = 3
"""Batches that a worker holds, so that it never waits while this process plays one of its own."""
_AHEAD = 8
"""Batches begun for each process before the oldest must be in."""


def serve() -> None:
    """A worker is told the job, and then each batch to play."""
    sampler: Sampler | None = None

    def answer(message: Any) -> Json:
        nonlocal sampler
        if sampler is not None:
            return sampler.tally(*message).to_json()
        rules = rule_set(message["fight"]["rules"])
        tactics = [rules.tactics[name] for name in message["tactics"]]
        first_step = resumed(message["answers"])
        sampler = Sampler(rules.load(message["fight"]), tactics, message["seed"], first_step)
        return {}

    answer_each(answer)


def shared(
    job: Json, batches: Iterator[Batch], processes: int, play_here: Callable[[Batch], Json]
) -> Generator[Json, None, None]:
    """Each batch's tally, in order. Close the iterator to end the workers.

    This process is one of the `processes`. Rather than wait for a worker, slow or dead, it plays
    the batches still unanswered, the last first.
    """
    begun: deque[Batch] = deque()
    tallies: dict[Batch, Json] = {}
    held: dict[Worker, deque[Batch]] = {}  # by those that have started and not died

    def begin_another() -> Batch | None:
        if len(begun) < _AHEAD * processes and (batch := next(batches, None)):
            begun.append(batch)
            return batch
        return None

    def last_unanswered() -> Batch | None:
        return next((batch for batch in reversed(begun) if batch not in tallies), None)

    def take_in(worker: Worker, reply: Json | None) -> None:
        if reply is None:
            held.pop(worker, None)
        elif worker not in held:
            held[worker] = deque()
        elif (batch := held[worker].popleft()) in begun:
            tallies[batch] = reply

    with closing(Workforce(__name__)) as workforce:
        for _ in range(processes - 1):
            if hired := workforce.hire():
                hired.tell(job)
        while True:
            while heard := workforce.hear(wait=False):
                take_in(*heard)
            for worker, in_hand in held.items():
                while len(in_hand) < _IN_HAND and (batch := begin_another()):
                    in_hand.append(batch)
                    worker.tell(batch)
            if begun and begun[0] in tallies:
                yield tallies.pop(begun.popleft())
            elif batch := begin_another() or last_unanswered():
                tallies[batch] = play_here(batch)
            else:
                return
