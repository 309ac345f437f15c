"""Where lines come from: a terminal, with completion and history, or a pipe."""

import sys
from collections.abc import Callable, Iterable

from secha.cli.output import warn
from secha.core.messages import Text, say
from secha.formats.files import text_of

Offers = Callable[[str], Iterable[str]]
"""What may be typed after the words so far."""


class Keyboard:
    """Of a pipe. Each line is echoed after its prompt, so that the output reads as a sitting."""

    live = False

    def read(
        self, prompt: Text, hint: Text, offers: Offers, outdated: Callable[[], bool] = bool
    ) -> str | None:
        """A line; or None if the prompt became `outdated` first. Raises `EOFError` at the end."""
        sys.stdout.flush()
        typed = getattr(sys.stdin, "buffer", sys.stdin).readline() if sys.stdin else ""
        if not typed:
            raise EOFError
        doubts: list[Text] = []
        line = text_of(typed, doubts).strip() if typed.strip() else ""
        warn(doubts)
        print(f"{say(prompt)}> {say(line)}".rstrip())
        return line
