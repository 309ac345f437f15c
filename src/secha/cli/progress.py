"""The progress of a long analysis, on stderr: how far it is, and how to get an answer sooner."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import Any, TypeAlias

from secha.analysis.progress import OnProgress, Progress
from secha.cli.output import console, notice
from secha.core.languages import current_language
from secha.core.messages import Message, Percent, Text, joined, say
from secha.core.release import is_compiled

Wording: TypeAlias = Callable[[Progress], Text]

_SECONDS_BEFORE_PROGRESS = 0.7
_SECONDS_BETWEEN_LIVE_LINES = 0.1
_SECONDS_BETWEEN_LOG_LINES = 5.0
_LONG_WAIT_SECONDS = 10
_MOST_SIDES = 3


def fights_played(progress: Progress) -> Text:
    share = Percent(progress.share, 0)
    if progress.solving:
        return Message("Solving: {share} of the budget used", share=share)
    return Message("Fights played: {done} ({share})", done=progress.done, share=share)


def counting(what: Text) -> Wording:
    return lambda now: Message(
        "{what}: {done} of {total}", what=what, done=now.done, total=now.total
    )


def share_done(progress: Progress) -> Text:
    return Message("Working: {share}", share=Percent(progress.share, 0))


@contextmanager
def progress_shown(
    wording: Wording = fights_played, forecast: bool = False
) -> Iterator[OnProgress]:
    """Once a run proves long: a live line, or in a log a line now and then.

    `forecast` adds the time left, and before a long wait the flags that would shorten it.
    """
    meter = _Meter(wording, forecast)
    with meter.ending:
        yield meter.report


class _Meter:
    """Rich draws the live line and measures the pace."""

    def __init__(self, wording: Wording, forecast: bool) -> None:
        self.ending = ExitStack()
        self._wording, self._forecast = wording, forecast
        self._began = time.monotonic()
        self._due = self._began + _SECONDS_BEFORE_PROGRESS
        self._told: set[Text] = set()

    @cached_property
    def _bar(self) -> Any:
        from rich.progress import BarColumn, Progress, TextColumn

        screen = console(stderr=True)
        bar = Progress(
            BarColumn(10),
            TextColumn("{task.description}", markup=False),
            console=screen,
            disable=not screen.is_interactive,
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            get_time=time.monotonic,
            speed_estimate_period=math.inf,
        )
        return self.ending.enter_context(bar)

    def report(self, progress: Progress) -> None:
        now = time.monotonic()
        if now < self._began + _SECONDS_BEFORE_PROGRESS / 2:  # a quick run never loads the bar
            return
        bar, stage = self._bar, {"solving": progress.solving}
        if bar.tasks and bar.tasks[0].fields != stage:  # each stage has a pace of its own
            bar.remove_task(bar.task_ids[0])
        if not bar.tasks:
            bar.add_task("", completed=progress.done, visible=False, **stage)
        (task,) = bar.tasks
        task.total = progress.total  # `update` would forget the pace
        bar.advance(task.id, progress.done - task.completed)
        if now < self._due:
            return
        seconds = task.remaining / task.speed if self._forecast and task.speed else None
        line = _line(self._wording(progress), progress, seconds)
        pause = _SECONDS_BETWEEN_LOG_LINES if bar.disable else _SECONDS_BETWEEN_LIVE_LINES
        self._due = now + pause
        bar.update(task.id, description=say(line), visible=True, refresh=True)
        if bar.disable:
            notice(line)
        is_long = not is_compiled() if seconds is None else seconds > _LONG_WAIT_SECONDS
        news = [one for one in (_why_so_slow(), _shortcut(progress)) if one not in self._told]
        if self._forecast and is_long and any(news):
            self._told.update(news)
            notice(joined(news, "\n"))


def _line(how_far: Text, progress: Progress, seconds: float | None) -> Text:
    if seconds is not None and not progress.solving:
        how_far = joined([how_far, _time_left(seconds)])
    likeliest = sorted(progress.wins, key=lambda win: -win[1])[:_MOST_SIDES]
    wins = (joined([s, Percent(p, 0)], " ") for s, p in progress.wins if (s, p) in likeliest)
    return joined([how_far, joined(wins)], ". ")


def _time_left(seconds: float) -> Text:
    from babel.dates import format_timedelta

    left = format_timedelta(
        max(round(seconds), 1), threshold=1.5, format="short", locale=current_language()
    )
    return Message("about {time} left", time=left)


def _why_so_slow() -> Text:
    if is_compiled():
        return ""
    return Message(
        "Secha is many times slower without its compiled engine; secha --version tells why."
    )


def _shortcut(progress: Progress) -> Text:
    if progress.solving:
        return Message("For a rougher answer sooner, add --method sample.")
    if progress.wins:
        return Message("For a rougher answer sooner, press Ctrl-C or ask for fewer --fights.")
    return Message("For a rougher answer sooner, ask for fewer --fights.")
