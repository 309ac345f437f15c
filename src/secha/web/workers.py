"""The page's way to a worker, so that no page waits for an analysis."""

import asyncio
import os
import sys
from collections.abc import Awaitable, Callable, Generator
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Generic, TypeVar

from secha.analysis import workers
from secha.analysis.progress import OnProgress, Progress
from secha.core.errors import SechaError
from secha.core.languages import current_language, use_language
from secha.core.messages import Message, say

Result = TypeVar("Result")


class Errand(Generic[Result]):
    """A long job. Its worker has no way to speak meanwhile, so it tells its progress to a file."""

    def __init__(self, do: Callable[[OnProgress], Awaitable[Result]]) -> None:
        self._do = do
        self._file: Path | None = None

    def __await__(self) -> Generator[Any, None, Result]:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            self._file = Path(folder, "progress")
            return (yield from self._do(partial(_tell, self._file)).__await__())

    @property
    def share(self) -> float:
        """How much of it is done."""
        with suppress(OSError):
            return self._file.stat().st_size / 100 if self._file else 0.0
        return 0.0


def _tell(file: Path, progress: Progress) -> None:
    """A byte for each hundredth, so that it is never read half written, and never goes back."""
    with suppress(OSError), file.open("ab") as told:
        told.write(b"." * (0 if progress.solving else int(100 * progress.share) - told.tell()))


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

    def errand(self, job: Callable[..., Result], *arguments: Any) -> Errand[Result]:
        """For a job whose last argument is told of its progress."""
        return Errand(partial(self.do, job, *arguments))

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
