"""Where lines come from: a terminal, with completion and history, or a pipe."""

import re
import sys
from collections.abc import Callable, Iterable
from typing import Protocol

from secha.core.messages import Text
from secha.formats.files import text_of
from secha.text.translation import say

Offers = Callable[[str], Iterable[str]]
"""What may be typed after the words so far."""
_RUSSIAN = re.compile(r"(?:[\x01-\x7f]|(?<![a-z])[а-яё](?![a-z]))+", re.I)


class Keyboard(Protocol):
    live: bool

    def read(
        self, prompt: Text, hint: Text, offers: Offers, outdated: Callable[[], bool] = bool
    ) -> str | None:
        """A line; or None if the prompt became `outdated` first. Raises `EOFError` at the end."""


class Pipe:
    """Each line is echoed after its prompt, so that the output reads as the sitting would."""

    live = False

    def read(
        self, prompt: Text, hint: Text, offers: Offers, outdated: Callable[[], bool] = bool
    ) -> str:
        sys.stdout.flush()
        typed = getattr(sys.stdin, "buffer", sys.stdin).readline() if sys.stdin else ""
        if not typed:
            raise EOFError
        line = text_of(_if_russian(typed), []).strip() if typed.strip() else ""
        print(f"{say(prompt)}> {say(line)}".rstrip())
        return line


def _if_russian(typed: bytes | str) -> bytes | str:
    """A word or two is too little to detect a code page by, so Windows's Russian ones go first."""
    if isinstance(typed, bytes) and typed.decode(errors="ignore").encode() != typed:
        for code_page in ("cp1251", "cp866"):
            if _RUSSIAN.fullmatch(line := typed.decode(code_page, "replace")):
                return line
    return typed
