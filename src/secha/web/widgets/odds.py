"""Odds as the builder and the fight's screens show them."""

from collections.abc import Sequence

from secha.analysis.assumptions import Assumptions
from secha.analysis.reasons import reasons
from secha.analysis.results import Odds
from secha.core.messages import Message, Number, Percent, Plural, Text
from secha.core.names import Name
from secha.web.widgets.nodes import Node, remark, words
from secha.web.widgets.sides import side_look


def draw_shares(chances: Sequence[tuple[int, Name, float]]) -> None:
    """Each side's chance to win, as one bar and in figures. The gap is nobody's win."""
    if not chances:
        return
    with Node("div", "shares", aria_hidden="true"):
        for side, _, chance in chances:
            Node("span", side_look(side)).style(f"width: {chance:.1%}")
    with Node("div", "legend"):
        for side, name, chance in chances:
            with Node("span", f"marked {side_look(side)}"):
                words(name, "name")
                Node("b", "", Percent(chance, 0))


def how_found(odds: Odds) -> Text:
    if odds.fights is None:
        return Message("Exact odds")
    margin = max(abs(end - side.win) for side in odds.sides for end in odds.interval_of(side.win))
    return Plural(
        "From {n} fight, to within {margin} points",
        "From {n} fights, to within {margin} points",
        odds.fights,
        margin=Number(max(100 * margin, 0.1)),
    )


def draw_reasons(odds: Odds) -> None:
    for warning in odds.hangs_on:
        remark(warning, "warning_amber", "warning")
    for reason in reasons(odds):
        Node("p", "hint", reason)


def draw_assumptions(assumptions: Assumptions) -> None:
    for line in assumptions.lines():
        Node("p", "hint", line)
