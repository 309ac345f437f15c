"""Lines that fit the terminal, broken between words."""

import textwrap
from collections.abc import Iterable

from secha.cli.output import TONES, console, show
from secha.core.messages import Text
from secha.core.views import Line
from secha.text.translation import say

_GLUE = "\0"
"""A space that does not break. `say` lets none through."""


def wrapped(text: str, indent: int) -> str:
    """What does not fit a line goes on under it, indented."""
    wrapper = textwrap.TextWrapper(console().width, "", " " * indent, break_on_hyphens=False)
    return "\n".join(map(wrapper.fill, text.split("\n")))


def show_wrapped(text: str, indent: int, style: str = "") -> None:
    show(wrapped(text, indent), style)


def show_parts(head: str, parts: Iterable[Text], indent: int, style: str = "") -> None:
    """A row of short facts, broken between them rather than inside one."""
    room = console().width - indent - 2
    said = (text for text in map(say, parts) if text)
    glued = " · ".join(text.replace(" ", _GLUE) if len(text) <= room else text for text in said)
    lines = wrapped(head + glued.replace(" · ", f"{_GLUE}· "), indent)
    show(lines.replace(_GLUE, " "), style)


def show_log(lines: Iterable[Line]) -> None:
    for line in lines:
        if line.tone in ("heading", "verdict"):
            show(f"\n{say(line.text)}", TONES[line.tone])
        else:
            show_wrapped(f"  {say(line.text)}", 6, TONES[line.tone])
