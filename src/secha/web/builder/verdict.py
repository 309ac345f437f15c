"""Beside the builder: its odds, kept up to date, and all that can be done with the draft."""

from collections.abc import Awaitable
from functools import partial
from typing import Any

from secha.analysis.adventure.prospects import Prospects
from secha.analysis.results import Odds
from secha.core.adventure import Adventure
from secha.core.messages import Message, Number, Sense, Text, joined, say
from secha.reporting.adventure import ROOM_BY_ROOM, strength_chart
from secha.reporting.verdict import verdict
from secha.session.bench import Bench
from secha.session.chair import shown_win
from secha.web import jobs
from secha.web.builder.balancing import BALANCE, HOW_TO_BALANCE, Balancer
from secha.web.builder.opening import WORDS
from secha.web.site import Site
from secha.web.widgets.buttons import button, link
from secha.web.widgets.dialogs import working
from secha.web.widgets.figures import Plot
from secha.web.widgets.files import download
from secha.web.widgets.handlers import Handler
from secha.web.widgets.nodes import Node, draw_hints, folded, panel, remark, words
from secha.web.widgets.odds import (
    Reckoning,
    draw_prospects,
    draw_reasons,
    draw_scene_odds,
    draw_shares,
    how_found,
)
from secha.web.widgets.regions import Region

_Found = Odds | Prospects | Text


class Verdict(Node):
    def __init__(self, site: Site, bench: Bench[Any], balancer: Balancer, start: Handler) -> None:
        super().__init__("aside", "stack")
        self._site, self._bench = site, bench
        own = WORDS[type(bench.draft)]
        with self:
            with panel(own.odds, "odds") as odds:
                self._odds: Region[_Found] = Region(_draw_odds, "stack", aria_live="polite")
                with Node("div", "buttons"):
                    button(BALANCE, balancer.balance, symbol="balance", once=True)
                    button(HOW_TO_BALANCE, balancer.ask, "bare quiet", symbol="tune")
                    button(Sense("page", "Report"), self._report, symbol="description", once=True)
            button(own.start, start, "primary large", symbol="play_arrow", once=True)
            with panel(ROOM_BY_ROOM, "rooms") as self._rooms:
                self._chart = Plot(ROOM_BY_ROOM)
                self._figures: Region[Prospects] = Region(draw_prospects)
        self._rooms.visible = False
        self.renew = Reckoning(odds, self._find, self._show).renew

    def _find(self) -> Awaitable[Odds | Prospects]:
        encounter, do = self._bench.draft.encounter(), self._site.odds_worker.do
        if isinstance(encounter, Adventure):
            return do(jobs.quick_prospects, encounter.data, None)
        return do(jobs.quick_odds, encounter.rules.dump(encounter.start()), {}, None)

    def _show(self, found: _Found) -> None:
        self._odds.show(found)
        self._rooms.visible = isinstance(found, Prospects)
        if isinstance(found, Prospects):
            self._chart.show(strength_chart(found))
            self._figures.show(found)

    async def _report(self) -> None:
        encounter = self._bench.draft.encounter()
        job = self._site.errand_worker.errand(jobs.reported, encounter)
        async with working(Sense("page", "Report"), job) as (_, page):
            self._site.report = page
            words(Message("The report is one file, which needs no network."))
            with Node("div", "buttons end"):
                save = partial(download, page, say(encounter.title), ".html")
                button(Sense("page", "Download"), save, symbol="download")
                link(Sense("page", "Open"), "/report", "primary", "open_in_new", target="_blank")


def _draw_odds(found: _Found) -> None:
    if isinstance(found, Prospects):
        words(found.verdict()[0], "verdict")
        draw_scene_odds(found)
    elif isinstance(found, Odds):
        headline, *sentences = verdict(found, 0)
        words(headline, "verdict")
        draw_shares([(n, side.name, shown_win(found, n)) for n, side in enumerate(found.sides)])
        mean = Number(found.rounds)
        rounds = Message("{rounds}, on average: {mean}.", rounds=found.rounds_word, mean=mean)
        words(joined([*sentences, rounds], " "))
        draw_reasons(found)
        with folded(how_found(found), "hint"):
            draw_hints(found.assumptions.lines())
    else:
        remark(found)
