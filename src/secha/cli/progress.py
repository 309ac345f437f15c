"""The progress of a long analysis, on stderr: how far it is, and how to get an answer sooner."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from secha.analysis.progress import OnProgress, Progress
from secha.cli.output import notice
from secha.core.messages import Message, Percent, Text, joined
from secha.core.release import is_compiled
from secha.text.translation import say

Wording: TypeAlias = Callable[[Progress], Text]

_SECONDS_BEFORE_PROGRESS = 0.7
_SECONDS_BETWEEN_LIVE_LINES = 0.1
_SECONDS_BETWEEN_LOG_LINES = 5.0
_LONG_WAIT_SECONDS = 10


def fights_played(progress: Progress) -> Text:
    share = Percent(progress.share, 0)
    if progress.solving:
        return Message("Solving: {share} of the budget used", share=share)
    return Message("Fights played: {done} ({share})", done=progress.done, share=share)


def share_done(progress: Progress) -> Text:
    return Message("Working: {share}", share=Percent(progress.share, 0))


def cells_done(progress: Progress) -> Text:
    return Message("Cells done: {done} of {total}", done=progress.done, total=progress.total)


@contextmanager
def progress_shown(
    wording: Wording = fights_played, forecast: bool = False
) -> Iterator[OnProgress]:
    """Once a run proves long: a live line, or in a log a line now and then.

    `forecast` adds the time left, and before a long wait the flags that would shorten it.
    """
    meter = _Meter(wording, forecast)
    try:
        yield meter.report
    finally:
        meter.erase()


class _Meter:
    def __init__(self, wording: Wording, forecast: bool) -> None:
        self._wording = wording
        self._forecast = forecast
        self._live = sys.stderr.isatty()
        self._width = 0
        self._began = self._heard = time.monotonic()
        self._due = self._began + _SECONDS_BEFORE_PROGRESS
        self._solving: bool | None = None
        self._inherited = 0
        self._told: set[Text] = set()

    def report(self, progress: Progress) -> None:
        now = time.monotonic()
        if self._solving is None and now < self._due:
            # A resumed sweep begins with cells that took no time.
            self._began, self._inherited = now, progress.done
        elif progress.solving != self._solving:
            self._began, self._inherited = self._heard, 0
            self._due = min(self._due, now) if self._told else self._due
        self._solving, self._heard = progress.solving, now
        if now < self._due:
            return
        pause = _SECONDS_BETWEEN_LIVE_LINES if self._live else _SECONDS_BETWEEN_LOG_LINES
        self._due = now + pause
        done, seconds = progress.done - self._inherited, None
        if self._forecast and done > 0:
            seconds = (now - self._began) * (progress.total - progress.done) / done
        self._draw(_line(self._wording(progress), progress, seconds))
        if self._forecast:
            self._warn_of_a_wait(progress, seconds)

    def _warn_of_a_wait(self, progress: Progress, seconds: float | None) -> None:
        is_long = not is_compiled() if seconds is None else seconds > _LONG_WAIT_SECONDS
        news = [one for one in (_why_so_slow(), _shortcut(progress)) if one not in self._told]
        if is_long and any(news):
            self.erase()
            self._told.update(news)
            notice(joined(news, "\n"))

    def _draw(self, line: Text) -> None:
        if not self._live:
            notice(line)
            return
        room = shutil.get_terminal_size().columns - 3  # a line that wraps cannot be redrawn
        said = say(line)[:room]
        self._width = max(self._width, len(said))
        print(f"\r{said:{self._width}}", end="", file=sys.stderr, flush=True)

    def erase(self) -> None:
        if self._width:
            print(f"\r{'':{self._width + 2}}\r", end="", file=sys.stderr, flush=True)  # "^C" too
            self._width = 0


def _line(how_far: Text, progress: Progress, seconds: float | None) -> Text:
    if seconds is not None and not progress.solving:
        how_far = joined([how_far, _time_left(seconds)])
    wins = (joined([side, Percent(chance, 0)], " ") for side, chance in progress.wins)
    return joined([how_far, joined(wins)], ". ")


def _time_left(seconds: float) -> Text:
    if seconds < 100:
        return Message("about {n} s left", n=max(round(seconds), 1))
    if seconds < 100 * 60:
        return Message("about {n} min left", n=round(seconds / 60))
    return Message("about {n} h left", n=round(seconds / 3600))


def _why_so_slow() -> Text:
    if is_compiled():
        return ""
    return Message(
        "Secha is many times slower without its compiled engine, which needs a C compiler."
    )


def _shortcut(progress: Progress) -> Text:
    if progress.solving:
        return Message("For a rougher answer sooner, add --method sample.")
    if progress.wins:
        return Message("For a rougher answer sooner, press Ctrl-C or ask for fewer --fights.")
    return Message("For a rougher answer sooner, ask for fewer --fights.")
