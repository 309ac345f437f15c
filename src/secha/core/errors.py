"""Faults that are the input's or the machine's, and that a person can act on."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from secha.core.messages import Message, Text, joined, say
from secha.core.names import nearest


class SechaError(ValueError):
    """One clear message: the place, if there is one, and the cause."""

    def __init__(self, cause: Text, place: Text = "") -> None:
        super().__init__(cause, place)
        self.cause = cause
        self.place = place

    @property
    def message(self) -> Text:
        return joined([self.place, self.cause], ": ")

    def at(self, place: Text) -> "SechaError":
        """The same fault, inside a wider place."""
        return type(self)(self.cause, joined([place, self.place]))

    def __str__(self) -> str:
        return say(self.message)


@contextmanager
def within(place: Text) -> Iterator[None]:
    """Faults raised here lie inside this place."""
    try:
        yield
    except SechaError as error:
        raise error.at(place) from None


_SYSTEM_FAULTS = {
    **dict.fromkeys(
        (errno.EACCES, errno.EPERM), Message("no permission, or another program holds it")
    ),
    **dict.fromkeys((errno.ENOENT, errno.ENOTDIR), Message("there is no such file or folder")),
    errno.ENOSPC: Message("the disk is full"),
    errno.EROFS: Message("the disk is read-only"),
    errno.ENAMETOOLONG: Message("the name is too long"),
}


def system_reason(error: OSError) -> Text:
    """The system's own words are seldom in the user's language, so the usual ones are ours."""
    return _SYSTEM_FAULTS.get(error.errno or 0) or error.strerror or str(error)


def system_fault(error: OSError) -> SechaError:
    return SechaError(system_reason(error), str(error.filename or ""))


def with_suggestion(cause: Text, typed: str, known: list[str]) -> Text:
    """Follow a complaint about an unknown word with the nearest known one."""
    word = nearest(typed, known)
    if word is None:
        return cause
    return Message("{cause}; did you mean “{word}”?", cause=cause, word=word)


def clipped(typed: object, width: int = 60) -> str:
    """Typed text, short enough to quote in a message."""
    text = str(typed)
    return text if len(text) <= width else text[: width - 1] + "…"
