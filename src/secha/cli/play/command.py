"""What a command of the prompt is."""

from collections.abc import Callable
from dataclasses import dataclass

from secha.cli.play.session import Session
from secha.cli.play.words import MalformedError, Words, number_of
from secha.core.errors import clipped
from secha.core.messages import Message, Text
from secha.core.views import Line


@dataclass(frozen=True)
class Command:
    typed: Words
    """In both languages, the usual one of each first."""
    arguments: Text
    """Empty if it takes none."""
    help: Text
    run: Callable[[Session, str], list[Line] | None]
    """Given the rest of the line; returns what it added to the log."""


def count_in(typed: str, default: int = 1) -> int:
    count = number_of(typed) if typed else default
    if count is None or count < 1:
        raise MalformedError(Message("“{text}” is not a count", text=clipped(typed)))
    return count
