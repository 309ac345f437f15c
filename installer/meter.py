"""The line that shows what an installation is doing, and how long is left."""

import re
import sys
import time

from installer.words import word

_FORECAST = "secha: seconds left:"
_OVERDUE = 0.5
"""A step that has outrun its forecast is taken to need this share of the overrun again."""


def forecast(seconds: float) -> None:
    """From the build, which is another process, to whoever reads its log."""
    print(f"{_FORECAST} {max(seconds, 0):.0f}", flush=True)


def forecasts(log: str) -> list[int]:
    return [int(seconds) for seconds in re.findall(rf"{_FORECAST} (\d+)\s", log)]


class Meter:
    """In a terminal it keeps a line up to date. Elsewhere it prints one for each step."""

    def __init__(self, plan: dict[str, float]) -> None:
        """The plan has the usual seconds of each step, in order. A step may be skipped."""
        self._plan = plan
        self._step = ""
        self._due = 0.0
        self._width = 0

    def begin(self, step: str) -> None:
        self.end()
        self._step = step
        self.expect(self._plan[step])
        if not sys.stderr.isatty():
            print(self.line(), file=sys.stderr, flush=True)

    def expect(self, seconds: float) -> None:
        """So much is left of this step."""
        self._due = time.monotonic() + seconds

    def line(self) -> str:
        now, steps = time.monotonic(), list(self._plan)
        later = sum(self._plan[step] for step in steps[steps.index(self._step) + 1 :])
        left = later + max(self._due - now, _OVERDUE * (now - self._due))
        if left < 100:
            return f"  {word(self._step)}… {word('seconds', 5 * max(round(left / 5), 1))}"
        return f"  {word(self._step)}… {word('minutes', round(left / 60))}"

    def draw(self) -> None:
        if sys.stderr.isatty():
            self._rewrite(self.line(), "")

    def end(self) -> None:
        """Leave the step's name, without its time."""
        if self._width:
            self._rewrite(f"  {word(self._step)}", "\n")
            self._width = 0

    def _rewrite(self, line: str, end: str) -> None:
        self._width = max(self._width, len(line) + len("^C"))
        print(f"\r{line:{self._width}}", end=end, file=sys.stderr, flush=True)
