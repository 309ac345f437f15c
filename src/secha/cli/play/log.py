"""The log on a terminal: wrapped, and with a horde's like lines told once."""

from collections.abc import Iterable

from secha.cli.output import console
from secha.cli.play.wrapping import wrapper
from secha.core.messages import say
from secha.core.views import Line, Tone
from secha.text.hordes import folded

STYLES: dict[Tone, str] = {
    "heading": "bold cyan",
    "plain": "",
    "quiet": "dim",
    "harm": "yellow",
    "grave": "bold red",
    "help": "green",
    "verdict": "bold",
}


def show_log(lines: Iterable[Line]) -> None:
    """Headings stand out to the left, with a blank line above."""
    screen, fill = console(), wrapper(6).fill
    for _, line in folded(enumerate(lines)):
        said = say(line.text)
        text = f"\n{said}" if line.tone in ("heading", "verdict") else fill(f"  {said}")
        if screen.color_system is None:
            print(text)  # many times quicker than Rich
        else:
            screen.print(text, style=STYLES[line.tone], soft_wrap=True)
