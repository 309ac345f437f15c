"""The page's way to a worker, so that no page waits for an analysis."""

import asyncio
import os
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from typing import Any, TypeVar

from secha.analysis import workers
from secha.core.errors import SechaError
from secha.core.languages import current_language, use_language
from secha.core.messages import Message, say

Result = TypeVar("Result")


class Worker:
    """One process, started when it is first needed, that does one job after another."""

    def __init__(self) -> None:
        self._process: workers.Worker | None = None
        self._turn = asyncio.Lock()

    async def do(self, job: Callable[..., Result], *arguments: Any) -> Result:
        """A function of `jobs`, in the caller's language. Cancelling the caller ends the job."""
        async with self._turn:
            if self._process is None or not self._process.is_alive:
                self.stop()
                self._process = workers.Worker()
                self._process.submit(_give_way_to_the_table)
            try:
                started: Future[Result] = self._process.submit(
                    _work, current_language(), job, arguments
                )
                return await asyncio.wrap_future(started)
            except BrokenExecutor:
                raise SechaError(Message("the analysis was cut short; try again")) from None
            except asyncio.CancelledError:
                self.stop()
                raise

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process = None


def _give_way_to_the_table() -> None:
    if sys.platform != "win32":
        os.nice(5)


def _work(language: str, job: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
    use_language(language)
    try:
        return job(*arguments)
    except SechaError as error:
        raise SechaError(say(error.message)) from None  # its values may not pickle
