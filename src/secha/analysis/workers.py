"""Other processes that work for this one.

They are fresh interpreters that speak JSON over pipes. Unlike those of `multiprocessing`
they never import the caller's main module, so a script needs no guard, and they start sooner.
"""

import json
import os
import sys
from contextlib import suppress

from secha.core.lineup import Json

_BOOT = "import json, sys; sys.path[:] = json.loads(input()); from {} import serve; serve()"


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Worker:
    """A process that reads its `sys.path`, and then runs the `serve` of a module."""

    def __init__(self, module: str) -> None:
        import subprocess

        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT.format(module)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def tell(self, *messages: object) -> None:
        requests = self._process.stdin
        assert requests
        with suppress(OSError, ValueError):  # `hear` will say that it has died
            requests.write("".join(json.dumps(message) + "\n" for message in messages).encode())
            requests.flush()

    def hear(self) -> Json | None:
        """Its next reply, or None if it has died."""
        replies = self._process.stdout
        assert replies
        try:
            return dict(json.loads(replies.readline()))
        except (OSError, ValueError):
            return None

    def ask(self, *messages: object) -> Json | None:
        self.tell(*messages)
        return self.hear()

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        with suppress(OSError), self._process:  # leaving it closes the pipes and waits
            self.kill()
