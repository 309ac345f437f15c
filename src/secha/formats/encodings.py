"""Which encoding a text is in: the one that the user states, or else chardet's answer."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache

from secha.core.errors import SechaError, clipped
from secha.core.limits import MOST_FILE_BYTES
from secha.core.messages import Message, Text, joined

_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_RUSSIAN_WORD = re.compile(rb"[\xc0-\xff]{3,}|\d[\xe4\xea]\d")
"""Three letters that are not ASCII, or dice: `1д6`, `1к6`."""
_STATED: ContextVar[str | None] = ContextVar("encoding", default=None)


@contextmanager
def read_as(encoding: str | None) -> Iterator[None]:
    """Within this, text is in the encoding stated; with None, it is detected."""
    try:
        b"text".decode("utf-8" if encoding is None else encoding, "replace")
    except (LookupError, ValueError):
        cause = Message("there is no encoding “{name}”; try cp1251", name=clipped(encoding))
        raise SechaError(cause) from None
    before = _STATED.set(encoding)
    try:
        yield
    finally:
        _STATED.reset(before)


def encoding_of(content: bytes, warnings: list[Text]) -> str:
    if stated := _STATED.get():
        return stated
    if (name := _detected(content)) not in _UNICODE:
        warnings.append(
            Message(
                "read as {name}; if letters look wrong, save it as UTF-8 or give --encoding",
                name=name,
            )
        )
    return name


@contextmanager
def doubting(doubts: list[Text]) -> Iterator[None]:
    """A fault found here may come of a wrong guess, and so tells of the guess."""
    try:
        yield
    except SechaError as error:
        if doubts:
            raise SechaError(joined([error.cause, *doubts], "\n"), error.place) from None
        raise


@lru_cache(maxsize=8)  # a catalogue is read for every fighter
def _detected(content: bytes) -> str:
    with suppress(UnicodeDecodeError):  # chardet would slow the start of most commands by a third
        if "\0" not in content.decode():
            return "utf-8"
    import chardet

    # Offered every page, chardet takes one short name in seven for cp1252, `Rat ×5` for KOI8-R,
    # and whole files in cp1251 for the old Macintosh's.
    words = len(_RUSSIAN_WORD.findall(content))
    pages = ["cp1251", "cp866", *(["cp1252"] if not words else ["koi8-r"] if words > 3 else [])]
    found = chardet.detect(
        content,
        include_encodings=_UNICODE + pages,
        max_bytes=MOST_FILE_BYTES,
        compat_names=False,
    )
    return found["encoding"] or "utf-8"  # it names none for a text with control codes
