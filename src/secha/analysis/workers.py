"""Other processes that work for this one.

They are fresh interpreters that speak JSON over pipes. Unlike those of `multiprocessing`
they never import the caller's main module, so a script needs no guard, and they start sooner.

The caller and the threads at the pipes share only `SimpleQueue`s. A `Future` would not do:
Ctrl-C can leave its lock held, and then whoever waits for its thread waits for ever.
"""

import json
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any, TypeAlias

from secha.core.lineup import Json

Heard: TypeAlias = tuple["Worker", Json | None]
"""A worker and its reply to the oldest message unanswered, or None once it has died."""

SECONDS_BETWEEN_TICKS = 0.2
"""No wait is longer, since Windows lets no Ctrl-C into one."""
_BOOT = "import json, sys; sys.path[:] = json.loads(sys.argv[1]); from {} import serve; serve()"


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def answer_each(answer: Callable[[Any], Json]) -> None:
    """A worker's life: reply to each message, until the pipe closes. Ctrl-C is the caller's."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), file=replies, flush=True)


class Worker:
    """A process that runs the `serve` of a module, with this one's `sys.path`."""

    def __init__(self, module: str, inbox: SimpleQueue[Heard]) -> None:
        import subprocess

        path = json.dumps([str(folder) for folder in sys.path])
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT.format(module), path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._outbox: SimpleQueue[str] = SimpleQueue()
        Thread(target=self._speak, args=[self._process.stdin], daemon=True).start()
        Thread(target=self._listen, args=[self._process.stdout, inbox], daemon=True).start()

    def tell(self, message: object) -> None:
        """This never waits."""
        self._outbox.put(json.dumps(message) + "\n")

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        self._outbox.put("")

    def _speak(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while line := self._outbox.get():
                pipe.write(line.encode())
                pipe.flush()

    def _listen(self, pipe: IO[bytes], inbox: SimpleQueue[Heard]) -> None:
        with suppress(OSError, ValueError), pipe:  # its last line may be torn
            for line in pipe:
                inbox.put((self, json.loads(line)))
        inbox.put((self, None))


class Workforce:
    """Workers of one kind, and all that they have said. `close` ends them, whatever they do."""

    def __init__(self, module: str) -> None:
        self._module = module
        self._inbox: SimpleQueue[Heard] = SimpleQueue()
        self._hired: list[Worker] = []

    def hire(self) -> Worker | None:
        """None if the system allows no more processes, or there is no interpreter to start."""
        if getattr(sys, "frozen", False):
            return None
        try:
            self._hired.append(Worker(self._module, self._inbox))
        except OSError:
            return None
        return self._hired[-1]

    def hear(self, wait: bool) -> Heard | None:
        """None if all are silent. It waits only a moment."""
        try:
            return self._inbox.get(wait, SECONDS_BETWEEN_TICKS)
        except Empty:
            return None

    def close(self) -> None:
        for worker in self._hired:
            worker.kill()
