"""Another process that works for this one.

It is a fresh interpreter that speaks pickle over pipes. The pools of `multiprocessing` run the
caller's script again in each worker. Theirs and `loky`'s workers also write to the caller's
terminal, so Ctrl-C while one is starting prints a traceback.
"""

import json
import os
import pickle
import signal
import sys
import traceback
from collections import deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread
from typing import IO, Any, TypeVar

Result = TypeVar("Result")

_BOOT = (
    f"import json, sys; sys.path[:] = json.loads(sys.argv[1]); import {__name__} as w; w.serve()"
)


class Worker:
    """It makes one call after another, with this process's `sys.path`, and ends with this process.

    Nobody waits for its threads, since Ctrl-C can leave a `Future`'s lock held.
    """

    def __init__(self) -> None:
        import subprocess

        path = json.dumps([str(folder) for folder in sys.path])
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT, path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.is_alive = True
        self.unanswered: deque[Future[Any]] = deque()
        self._dying = Lock()
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=self._speak, args=[self._process.stdin], daemon=True).start()
        Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()

    def submit(self, function: Callable[..., Result], *arguments: object) -> Future[Result]:
        """This never waits. If the process dies first, the future has a `BrokenExecutor`."""
        call = pickle.dumps((function, arguments))
        future: Future[Result] = Future()
        future.set_running_or_notify_cancel()
        with self._dying:
            if self.is_alive:
                self.unanswered.append(future)
                self._outbox.put(call)
            else:
                future.set_exception(BrokenExecutor())
        return future

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        self._outbox.put(b"")

    def _speak(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while call := self._outbox.get():
                pipe.write(call)
                pipe.flush()

    def _listen(self, pipe: IO[bytes]) -> None:
        with suppress(Exception), pipe:  # a torn reply can make pickle raise anything
            while True:
                has_failed, outcome = pickle.load(pipe)
                future = self.unanswered.popleft()
                (future.set_exception if has_failed else future.set_result)(outcome)
        with self._dying:
            self.is_alive = False
        for future in self.unanswered:
            future.set_exception(BrokenExecutor())


def serve() -> None:
    """A worker's life. Ctrl-C is the caller's business."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Windows can load no library while a thread waits on standard input, so the pipe moves.
    pipe = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    calls: SimpleQueue[Any] = SimpleQueue()

    def follow_the_caller() -> None:
        try:
            while True:
                calls.put(pickle.load(pipe))
        finally:
            os._exit(0)

    Thread(target=follow_the_caller, daemon=True).start()
    while True:
        function, arguments = calls.get()
        try:
            reply = (False, function(*arguments))
        except Exception as error:
            error.add_note(traceback.format_exc())
            reply = (True, error)
        replies.write(pickle.dumps(reply))
        replies.flush()
