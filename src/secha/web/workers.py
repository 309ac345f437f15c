"""Processes that do the analysis, so that no page waits for it."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from importlib import import_module
from typing import Any, TypeVar

from secha.core.errors import SechaError
from secha.core.messages import Message
from secha.text.translation import current_language, say, use_language

Result = TypeVar("Result")


class Worker:
    """One process, started when it is first needed, that does one job after another."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._turn = asyncio.Lock()

    async def do(self, job: Callable[..., Result], *arguments: Any) -> Result:
        """A function of `jobs`, in the caller's language. Cancelling the caller ends the job."""
        async with self._turn:
            self._pool = self._pool or ProcessPoolExecutor(
                1, multiprocessing.get_context("spawn"), initializer=_settle_in
            )
            try:
                started = self._pool.submit(_work, current_language(), job, arguments)
                return await asyncio.wrap_future(started)
            except BrokenProcessPool:
                self.stop()
                raise SechaError(Message("the analysis was cut short; try again")) from None
            except asyncio.CancelledError:
                self.stop()
                raise

    def stop(self) -> None:
        if self._pool:
            # The pool has no way of its own to end a job in progress before Python 3.14.
            for process in list(self._pool._processes.values()):
                process.kill()
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_the_server, daemon=True).start()
    import_module("secha.web.jobs")
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(5)  # a click at the table comes before the odds


def _follow_the_server() -> None:
    """End with the server, even if it is killed."""
    server = multiprocessing.parent_process()
    assert server is not None
    server.join()
    os._exit(0)


def _work(language: str, job: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
    use_language(language)
    try:
        return job(*arguments)
    except SechaError as error:
        raise SechaError(say(error.message)) from None  # its values may not pickle
