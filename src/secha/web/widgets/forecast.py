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


class Forecast(Node):
    """In `brief`, it has no chart and fewer figures."""

    def __init__(self, find: Callable[[], Awaitable[Prospects]], brief: bool = False) -> None:
        super().__init__("div", "stack forecast")
        with self:
            self._verdict: Region[Prospects | Text] = Region(self._draw_verdict, aria_live="polite")
            self._place = Node("div", "contents")
            self._figures: Region[Prospects | Text] = Region(self._draw_figures)
        self._chart: ui.plotly | None = None
        self._find, self._brief = find, brief
        self._reckoning: asyncio.Task[None] | None = None
        self._due = False
        self.show(Message("Working out the odds…"))

    def show(self, found: Prospects | Text) -> None:
        """The chart is made once: Plotly fails if it is taken away while it is being drawn."""
        self._verdict.show(found)
        self._figures.show(found)
        if self._brief or self.is_deleted:
            return
        drawn = strength_chart(found) if isinstance(found, Prospects) else None
        if self._chart:
            self._chart.update_figure(drawn or {**self._chart.props["options"], "data": []})
        elif drawn:
            with self._place, Node("div", role="img", aria_label=ROOM_BY_ROOM):
                self._chart = ui.plotly(drawn)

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

    def _draw_verdict(self, found: Prospects | Text) -> None:
        if not isinstance(found, Prospects):
            remark(found)
            return
        headline, *sentences = found.verdict()
        words(headline, "name" if self._brief else "verdict")
        words(joined(sentences, " "))

    def _draw_figures(self, found: Prospects | Text) -> None:
        if not isinstance(found, Prospects):
            return
        if not self._brief:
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
