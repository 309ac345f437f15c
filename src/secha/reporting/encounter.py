"""An encounter's report, section by section."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from operator import sub

from markupsafe import Markup

from secha.analysis.assumptions import merged
from secha.analysis.design.settings import settings_of
from secha.analysis.design.summaries import CHANCE_COLUMNS, method_note
from secha.analysis.design.sweep import Sweep
from secha.analysis.reasons import ways_to_win
from secha.analysis.results import Odds
from secha.core.encounter import Encounter
from secha.core.languages import current_language
from secha.core.lineup import Json
from secha.core.messages import Message, Number, Percent, Plural, Sense, Text, joined, say
from secha.core.names import Name
from secha.core.shapes import Value
from secha.core.views import Figures
from secha.reporting import charts
from secha.reporting.parts import (
    MOST_BARS,
    assumed_section,
    chart,
    quiet,
    section,
    table,
    verdict_section,
    whole_page,
    written_in,
)
from secha.reporting.verdict import verdict
from secha.text.markup import tag

RISK = Sense("report", "Each fighter's risk")
_MOST_ROWS_UNFOLDED = 16


@dataclass(frozen=True)
class Report:
    encounter: Encounter
    side: int
    """Whose chances the verdict and the sweep are about."""
    odds: Odds
    sweep: Sweep | None
    figures: tuple[Figures, ...]
    """The rule set's own tables."""

    @property
    def verdict(self) -> list[Text]:
        """A headline, and a few sentences."""
        return verdict(self.odds, self.side)

    def html(self, language: str | None = None) -> str:
        """A whole page that needs no network. It holds Plotly, and so takes about 5 MB."""
        return written_in(language, self._page)

    def to_json(self) -> Json:
        return {
            "side": self.odds.sides[self.side].name.text,
            "verdict": list(map(say, self.verdict)),
            "odds": self.odds.to_json(),
            "sweep": self.sweep.to_json() if self.sweep else None,
        }

    def _page(self) -> str:
        encounter, odds = self.encounter, self.odds
        sides = (fighters(encounter, Name.of(side), "", [side]) for side in encounter.sides)
        return whole_page(
            joined([Message("Encounter report"), encounter.rules.title], " · "),
            _title(encounter),
            encounter.about,
            _verdict(self),
            _outcomes(odds),
            _why(odds),
            _risks(odds),
            _length(odds),
            _cost(odds, self.side),
            what_if(self.sweep) if self.sweep else "",
            *(_figures(figures) for figures in self.figures if figures.rows),
            who_fights(sides, _settings(encounter)),
            _assumed(self),
        )


def _title(encounter: Encounter) -> Text:
    if "name" in encounter.data:
        return encounter.title
    return joined(map(Name.of, encounter.data["sides"]), " — ")


def _verdict(report: Report) -> Markup:
    ours = report.odds.sides[report.side]
    tiles = (
        (Percent(ours.win, 0), Sense("report", "wins")),
        (Percent(ours.loses_anyone, 0), Sense("report", "loses someone")),
        (Percent(ours.wiped_out, 0), Sense("report", "loses everyone")),
        (
            Number(report.odds.rounds),
            Message("{rounds} on average", rounds=report.odds.rounds_word),
        ),
    )
    return verdict_section(
        report.verdict,
        *(tag("p", tag("strong", warning)) for warning in report.odds.hangs_on),
        tag("dl", *(tag("div", tag("dt", name), tag("dd", figure)) for figure, name in tiles)),
    )


def fighters(encounter: Encounter, title: Text, about: Text, sides: list[Json]) -> Markup:
    def line(entry: Json) -> Markup:
        powers = [tag("li", ability.text) for ability in encounter.rules.abilities(entry)]
        listed = tag("ul", *powers, class_="quiet") if powers else ""
        return tag("li", encounter.rules.notation(entry, current_language()), listed)

    lines = (line(entry) for side in sides for entry in side["fighters"])
    return tag("div", tag("h3", title), quiet(about), tag("ul", *lines))


def who_fights(groups: Iterable[Markup], *parts: Text) -> Markup:
    return section(Sense("report", "Who fights"), tag("div", *groups, class_="sides"), *parts)


def _settings(encounter: Encounter) -> Text:
    """Whatever the file sets for the ground, the sides and the house rules."""
    given = [
        joined([setting.label, _in_words(setting.current)], ": ")
        for setting in settings_of(encounter)
        if len(setting.owners) <= 1
        and setting.key != "tactic"
        and setting.current is not None
        and setting.current != setting.shape.default
    ]
    return quiet(joined(given, "; "))


def _in_words(value: Value) -> Text:
    if isinstance(value, bool):
        return Sense("report", "yes") if value else Sense("report", "no")
    return str(value)


def _outcomes(odds: Odds) -> Markup:
    title = Sense("report", "How it ends")
    ends: list[tuple[Text, float]] = [
        (Message("Victory: {side}", side=side.name), side.win) for side in odds.sides
    ]
    ends += [(name, chance) for name, chance in odds.without_victory() if chance > 1e-9]
    names, chances = zip(*ends, strict=True)
    headings: list[Text] = [Sense("report", "Outcome"), Sense("odds", "Chance")]
    rows = [[name, Percent(chance)] for name, chance in ends]
    if odds.fights:
        headings.append(Sense("odds", "95% interval"))
        for row, chance in zip(rows, chances, strict=True):
            row.append(joined(map(Percent, odds.interval_of(chance)), " – "))
    bars = chart(charts.share_bars(names, {title: chances}), title)
    return section(title, bars, table(headings, rows))


def _why(odds: Odds) -> Text:
    ways = {side.name: ways_to_win(odds, n) for n, side in enumerate(odds.sides) if side.win > 1e-9}
    parts: list[Text] = []
    if ways:
        headings = [Message("How the wins come"), *(way.name for way in next(iter(ways.values())))]
        rows: list[list[Text]] = [
            [name, *(Percent(way.share, 0) for way in own)] for name, own in ways.items()
        ]
        parts.append(table(headings, rows))
    if odds.harm:
        shares: list[list[Text]] = [
            [odds.sides[one.side].name, one.kind, Percent(one.dealt, 0), Percent(one.taken, 0)]
            for one in odds.harm
        ]
        deals, takes = Sense("why", "Deals"), Sense("why", "Takes")
        parts.append(table([Message("Share of the side's harm"), "", deals, takes], shares, 2))
    return section(Sense("report", "Why"), *parts) if parts else ""


def _risks(odds: Odds) -> Markup:
    meaning = Message(
        "A fighter is lost if he ends dead, or helpless on a side that did not win. "
        "The figure beside a bar is his chance to be lost."
    )
    rows = [row for side in range(len(odds.sides)) for row in odds.fate_rows(side)]
    dead, lost, fled = Sense("odds", "Dead"), Sense("odds", "Lost"), Sense("odds", "Fled")
    return section(
        RISK,
        quiet(meaning),
        risk_bars([(row.name, row.dead, row.lost) for row in rows]),
        table(
            [Sense("odds", "Fighter"), dead, lost, fled],
            ([row.name, *map(Percent, (row.dead, row.lost, row.fled))] for row in rows),
        ),
    )


def risk_bars(fighters: Sequence[tuple[Text, float, float]]) -> Markup:
    """Each is a name, his chance to die, and his chance to be lost."""
    names, dead, lost = zip(*fighters[:MOST_BARS], strict=True)
    parts: dict[Text, Sequence[float]] = {Sense("odds", "Dead"): dead}
    if any(helpless := list(map(sub, lost, dead))):
        parts[Message("Left helpless")] = helpless
    return chart(charts.share_bars(names, parts), RISK)


def _length(odds: Odds) -> Markup:
    title = Sense("report", "How long it lasts")
    words = Message(
        "{rounds}: at most {half} in half of the fights, and at most {most} in 9 of 10.",
        rounds=odds.rounds_word,
        half=odds.over_by(0.5),
        most=odds.over_by(0.9),
    )
    return section(title, tag("p", words), chart(charts.lengths(odds), title))


def _cost(odds: Odds, side: int) -> Markup:
    title = Sense("report", "What victory costs")
    ours = odds.sides[side]
    if ours.health_in_victory is None:
        return section(title, tag("p", Message("{side}: no victory to count.", side=ours.name)))
    words = Message(
        "{side}: {clean} of victories come with nobody lost. A victory takes {cost} of the side's "
        "health on average; the bars show what each fighter has left.",
        side=ours.name,
        clean=Percent(ours.clean_win / ours.win, 0),
        cost=Percent(1 - ours.health_in_victory, 0),
    )
    rows = odds.fate_rows(side)[:MOST_BARS]
    left = charts.share_bars(
        [row.name for row in rows], {title: [row.health_in_victory for row in rows]}
    )
    return section(title, tag("p", words), chart(left, title))


def what_if(sweep: Sweep) -> Markup:
    title = Sense("report", "What if")
    if len(sweep.axes) == 1:
        lead = Message(
            "{side}: the chance to win, and the risk of losing someone.", side=sweep.side
        )
        drawn = charts.curve(sweep)
    else:
        lead = Message("{side}: the chance to win. The darker, the likelier.", side=sweep.side)
        drawn = charts.heat_map(sweep)
    headings = [*(axis.setting.label for axis in sweep.axes), *CHANCE_COLUMNS, sweep.rounds_word]
    rows = sweep.table()[1:]
    figures = tag(
        "div",
        table(headings, rows, len(sweep.axes)),
        quiet(method_note(sweep.cells.values(), sweep.seed)),
    )
    if len(rows) > _MOST_ROWS_UNFOLDED:
        figures = tag("details", tag("summary", Message("All the figures")), figures)
    return section(title, tag("p", lead), chart(drawn, title), figures)


def _figures(figures: Figures) -> Markup:
    def shaded(chance: float) -> Markup:
        return tag("span", Percent(chance), class_="share", style=f"--share: {chance:.1%}")

    rows = [[name, *map(shaded, chances)] for name, chances in figures.rows]
    return section(figures.title, table(["", *figures.columns], rows))


def _assumed(report: Report) -> Markup:
    odds = report.odds
    found: Text = Message("The odds are exact: every way that the dice can fall was counted.")
    if odds.fights:
        found = Plural(
            "The odds were sampled from {n} fight (seed {seed}).",
            "The odds were sampled from {n} fights (seed {seed}).",
            odds.fights,
            seed=odds.seed or 0,
        )
    own = odds.assumptions.with_remarks(report.encounter.warnings)
    assumed = merged([own, report.sweep.assumptions if report.sweep else own])
    return assumed_section([found, *replace(assumed, tactics=own.tactics).lines()])
