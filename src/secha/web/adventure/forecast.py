"""An adventure's odds, kept up to date as it is built or run."""

import asyncio
from collections.abc import Awaitable, Callable

from nicegui import background_tasks, ui

from secha.analysis.adventure.prospects import Prospects
from secha.core.errors import SechaError
from secha.core.messages import Message, Sense, Text, joined
from secha.reporting.adventure import ROOM_BY_ROOM, strength_chart
from secha.web.widgets.nodes import Node, folded, remark, set_attribute, words
from secha.web.widgets.regions import Region

_BRIEF_COLUMNS = 3


class Forecast(Region[Prospects | Text]):
    """In `brief`, it has no chart and fewer figures."""

    def __init__(self, find: Callable[[], Awaitable[Prospects]], brief: bool = False) -> None:
        super().__init__(self._draw_found, "stack forecast", aria_live="polite")
        self._find, self._brief = find, brief
        self._reckoning: asyncio.Task[None] | None = None
        self._due = False
        self.show(Message("Working out the odds…"))

    def renew(self) -> None:
        """Changes that come faster than the odds are skipped, never queued."""
        self._due = True
        set_attribute(self, "aria-busy", "true")
        if self._reckoning is None or self._reckoning.done():
            self._reckoning = background_tasks.create(self._reckon(), name="an adventure's odds")

    async def _reckon(self) -> None:
        while self._due and not self.is_deleted:
            self._due = False
            try:
                self.show(await self._find())
            except SechaError as error:
                self.show(error.message)
        if not self.is_deleted:
            set_attribute(self, "aria-busy", "false")

    def _draw_found(self, found: Prospects | Text) -> None:
        if not isinstance(found, Prospects):
            remark(found)
            return
        headline, *sentences = found.verdict()
        words(headline, "name" if self._brief else "verdict")
        words(joined(sentences, " "))
        if not self._brief:
            with Node("div", role="img", aria_label=ROOM_BY_ROOM):
                ui.plotly(strength_chart(found))
            _draw_table(found.scene_table())
            _draw_table(found.hero_table())
        rest = Message("All the figures") if self._brief else Sense("report", "What was assumed")
        with folded(rest, "hint"):
            if self._brief:
                _draw_table([row[:_BRIEF_COLUMNS] for row in found.scene_table()])
                _draw_table(found.hero_table())
            for note in found.notes():
                Node("p", "hint", note)


def _draw_table(rows: list[list[Text]]) -> None:
    with Node("div", "scrolling"), Node("table", "figures"):
        for number, row in enumerate(rows):
            with Node("tr"):
                for text in row:
                    Node("td" if number else "th", "", text)
