"""The log on a terminal: wrapped, and with a horde's like lines told once."""

from collections.abc import Iterable

from secha.cli.output import show_styled
from secha.cli.play.wrapping import wrapper
from secha.core.views import Line, Tone
from secha.text.hordes import folded
from secha.text.translation import say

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
    fill = wrapper(6).fill
    said = ((line.tone, say(line.text)) for _, line in folded(enumerate(lines)))
    show_styled(
        (f"\n{text}" if tone in ("heading", "verdict") else fill(f"  {text}"), STYLES[tone])
        for tone, text in said
    )
