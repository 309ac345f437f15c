"""Odds as the builder and the fight's screens show them."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from nicegui import background_tasks

from secha.analysis.adventure.prospects import Prospects
from secha.analysis.reasons import reasons
from secha.analysis.results import Odds
from secha.core.errors import SechaError
from secha.core.messages import Message, Number, Percent, Plural, Text, joined
from secha.core.names import Name
from secha.web.widgets.figures import draw_table
from secha.web.widgets.nodes import Node, draw_hints, folded, set_attribute, warn, words
from secha.web.widgets.sides import side_look

Found = TypeVar("Found")
RECKONING = Message("Working out the odds…")
_BRIEF_COLUMNS = 3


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
    warn(*odds.hangs_on)
    draw_hints(reasons(odds))


def draw_scene_odds(found: Prospects) -> None:
    """An adventure's odds in brief, under their headline."""
    words(joined(found.verdict()[1:], " "))
    draw_table(row[:_BRIEF_COLUMNS] for row in found.scene_table())


def draw_prospects(found: Prospects) -> None:
    """The rest of them."""
    draw_table([row[0], *row[_BRIEF_COLUMNS:]] for row in found.scene_table())
    draw_table(found.hero_table())
    with folded(Message("What was assumed"), "hint"):
        draw_hints(found.notes())


class Reckoning(Generic[Found]):
    """Odds that follow changes. Those that come faster are skipped, never queued.

    `show` gets them, or else why there are none. Meanwhile their `place` is marked as busy.
    """

    def __init__(
        self,
        place: Node,
        find: Callable[[], Awaitable[Found]],
        show: Callable[[Found | Text], object],
    ) -> None:
        self._place, self._find, self._show = place, find, show
        self._task: asyncio.Task[None] | None = None
        self._is_due = self._has_odds = False

    def renew(self) -> None:
        self._is_due = True
        set_attribute(self._place, "aria-busy", "true")
        if self._task is None or self._task.done():
            self._task = background_tasks.create(self._reckon(), name="odds")

    async def _reckon(self) -> None:
        found: Found | Text
        while self._is_due:
            self._is_due = False
            try:
                job = self._find()
                if not self._has_odds:
                    self._show(RECKONING)
                found, self._has_odds = await job, True
            except SechaError as error:
                found, self._has_odds = error.message, False
            if self._place.is_deleted:
                return
            self._show(found)
        set_attribute(self._place, "aria-busy", "false")
