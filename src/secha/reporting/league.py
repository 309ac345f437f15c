"""A league as a page to keep."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import ParamSpec

from secha.analysis.league import playing
from secha.analysis.league.standings import League
from secha.core.messages import Message, Sense
from secha.reporting import charts
from secha.reporting.parts import (
    assumed_section,
    chart,
    section,
    table,
    verdict_section,
    whole_page,
    written_in,
)
from secha.text.markup import tag

MAP_EXPLAINED = Message(
    "Each row against each column: wins less losses in 100 fights. Blue wins, and orange loses."
)

_Asked = ParamSpec("_Asked")


@dataclass(frozen=True)
class LeagueReport(League):
    def html(self, language: str | None = None) -> str:
        return written_in(language, self._page)

    def _page(self) -> str:
        headings, *rows = self.table()
        matches = Sense("league", "Match by match")
        return whole_page(
            Message("League report"),
            self.title,
            "",
            verdict_section(self.verdicts()),
            section(Sense("league", "Ranking"), table(headings, rows, left=3)),
            section(matches, tag("p", MAP_EXPLAINED), chart(charts.league_map(self), matches)),
            assumed_section(self.notes()),
        )


def _with_report(play: Callable[_Asked, League]) -> Callable[_Asked, LeagueReport]:
    @wraps(play)
    def played(*given: _Asked.args, **named: _Asked.kwargs) -> LeagueReport:
        return LeagueReport(**vars(play(*given, **named)))

    played.__module__ = __name__  # where pickle looks for it
    return played


league = _with_report(playing.league)
