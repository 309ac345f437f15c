"""Lines that fit the terminal, broken between words."""

import textwrap
from collections.abc import Iterable

from secha.cli.output import TONES, console, show
from secha.core.views import Line
from secha.text.translation import say


def wrapped(text: str, indent: int) -> str:
    """What does not fit a line goes on under it, indented."""
    wrapper = textwrap.TextWrapper(console().width, "", " " * indent, break_on_hyphens=False)
    return "\n".join(map(wrapper.fill, text.split("\n")))


def show_wrapped(text: str, indent: int, style: str = "") -> None:
    show(wrapped(text, indent), style)


def show_log(lines: Iterable[Line]) -> None:
    for line in lines:
        if line.tone in ("heading", "verdict"):
            show(f"\n{say(line.text)}", TONES[line.tone])
        else:
            show_wrapped(f"  {say(line.text)}", 6, TONES[line.tone])
