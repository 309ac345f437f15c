"""The log on a terminal: wrapped, and with a horde's like lines told once."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from secha.cli.output import show_styled
from secha.cli.play.people import HORDE, in_spans
from secha.cli.play.wrapping import wrapper
from secha.core.views import Line, Tone
from secha.text.translation import say

_STYLES: dict[Tone, str] = {
    "heading": "bold cyan",
    "plain": "",
    "quiet": "dim",
    "harm": "yellow",
    "grave": "bold red",
    "help": "green",
    "verdict": "bold",
}
_NUMBERED = re.compile(r"(.+?) ([1-9][0-9]*)([ :].*)", re.S)


def show_log(lines: Iterable[Line]) -> None:
    """Headings stand out to the left, with a blank line above."""
    fill = wrapper(6).fill
    show_styled(
        (f"\n{text}" if tone in ("heading", "verdict") else fill(f"  {text}"), _STYLES[tone])
        for tone, text in _folded(lines)
    )


def _folded(lines: Iterable[Line]) -> Iterator[tuple[Tone, str]]:
    """`Rat 1 flees` to `Rat 9 flees` as `Rat 1–9 (×9) flees`."""
    said = [(line, say(line.text)) for line in lines]
    for _, kin in groupby(said, lambda pair: _without_number(*pair)):
        run = list(kin)
        parts = [found for _, text in run if (found := _NUMBERED.fullmatch(text))]
        if len({line.about for line, _ in run}) == len(parts) == len(run) >= HORDE:
            names = in_spans(f"{found[1]} {found[2]}" for found in parts)
            yield run[0][0].tone, f"{names} (×{len(run)}){parts[0][3]}"
        else:
            yield from ((line.tone, text) for line, text in run)


def _without_number(line: Line, text: str) -> object:
    found = _NUMBERED.fullmatch(text)
    return (found[1], found[3]) if found else line
