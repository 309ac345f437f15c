"""Lines that fit the terminal, broken between words."""

import textwrap
from collections.abc import Iterable

from rich.cells import cell_len

from secha.cli.output import console, show
from secha.core.messages import Text, say

_GLUE = "\0"
"""A space that does not break. `say` lets none through."""


def padded(text: str, column: int) -> str:
    return text + " " * (column - cell_len(text))


def wrapper(indent: int) -> textwrap.TextWrapper:
    """What does not fit a line goes on under it, indented."""
    return textwrap.TextWrapper(console().width, "", " " * indent, break_on_hyphens=False)


def wrapped(text: str, indent: int) -> str:
    return "\n".join(map(wrapper(indent).fill, text.split("\n")))


def show_wrapped(text: str, indent: int, style: str = "") -> None:
    show(wrapped(text, indent), style)


def show_parts(head: str, parts: Iterable[Text], indent: int, style: str = "") -> None:
    """A row of short facts, broken between them rather than inside one."""
    room = console().width - indent - 2
    said = (text for text in map(say, parts) if text)
    glued = " · ".join(text.replace(" ", _GLUE) if len(text) <= room else text for text in said)
    lines = wrapped(head + glued.replace(" · ", f"{_GLUE}· "), indent)
    show(lines.replace(_GLUE, " "), style)
