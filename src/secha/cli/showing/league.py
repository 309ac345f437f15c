"""A league in the terminal: its ranking and its heat map."""

from rich.text import Text as Styled

from secha.analysis.league.standings import League
from secha.cli.output import console, show, show_paragraph, show_table
from secha.core.messages import Message, say, signed

_LONGEST_NAME = 18
_FIGURE_WIDTH = 5
_SHADES = "·░▒▓█"
"""From a sure loss to a sure win."""


def show_league(league: League) -> None:
    headings, *rows = league.table()
    show_paragraph(league.title, "bold")
    show()
    show_table(headings, rows, left=3)
    show()
    _show_heat_map(league)
    show()
    for verdict in league.verdicts():
        show_paragraph(verdict)
    for note in league.notes():
        show_paragraph(note, "dim")


def _show_heat_map(league: League) -> None:
    """In figures if the terminal has room for them, and else in shades."""
    screen, entries = console(), league.standings
    names = [Styled(f"{rank:>2} {say(entry.name)}") for rank, entry in enumerate(entries, 1)]
    margin = min(max(name.cell_len for name in names), _LONGEST_NAME) + 1
    room = (screen.width - margin) // len(entries)
    width = _FIGURE_WIDTH if room >= _FIGURE_WIDTH else min(max(room, 1), 2)
    if width == _FIGURE_WIDTH:
        show_paragraph(Message("Each row against each column: wins less losses in 100 fights."))
        show(" " * margin + "".join(f"{rank:>{width - 1}} " for rank in range(1, len(entries) + 1)))
    else:
        legend = Message(
            "Each row against each, in the same order: {shades} from sure loss to sure win.",
            shades=_SHADES,
        )
        show_paragraph(legend)
    for line, entry in zip(names, entries, strict=True):
        line.truncate(margin - 1, overflow="ellipsis", pad=True)
        line.append(" ")
        for other in entries:
            value = entry.versus(other).value
            line.append(*((" " * width, "") if other is entry else _cell(value, width)))
        screen.print(line, soft_wrap=True)


def _cell(value: float, width: int) -> tuple[str, str]:
    """Its text and its style: blue for a win and orange for a loss, which most eyes tell apart."""
    full = (61, 134, 194) if value > 0 else (217, 115, 13)
    colour = "rgb({},{},{})".format(*(round(240 + (end - 240) * abs(value)) for end in full))
    if width == _FIGURE_WIDTH:
        return f"{say(signed(100 * value, 0)):>{width - 1}} ", f"black on {colour}"
    return _SHADES[min(int((value + 1) / 2 * len(_SHADES)), len(_SHADES) - 1)] * width, colour
