"""A league's results: who is best, who is never worth taking, and which rulings decide it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import hypot, sqrt
from statistics import fmean
from typing import NamedTuple

from secha.analysis.assumptions import Assumptions
from secha.analysis.design.rulings import in_words, on_harmless, on_untried
from secha.analysis.design.summaries import Summary
from secha.analysis.design.variants import Change
from secha.analysis.sampling.intervals import Z
from secha.core.lineup import Json
from secha.core.messages import Message, Number, Percent, Sense, Text, joined, signed
from secha.core.names import Name

_ROUNDING = 1e-5
_SLIGHT = 0.02
_MOST_TOLD = 4


class Record(NamedTuple):
    """How an entry fares. A draw is any fight without a winner."""

    win: float
    draw: float
    loss: float
    doubt: float
    """The 95% margin of `value`; 0 if it is exact."""

    @classmethod
    def of(cls, summary: Summary) -> "Record":
        draw = summary.draw + summary.undecided
        loss = max(1 - summary.win - draw, 0.0)
        variance = max(1 - draw - (summary.win - loss) ** 2, 0.0)
        doubt = Z * sqrt((variance + 1 / n) / n) if (n := summary.fights) else 0.0
        return cls(summary.win, draw, loss, doubt)

    @classmethod
    def mean(cls, records: Sequence["Record"]) -> "Record":
        win, draw, loss, doubts = zip(*records, strict=True)
        return cls(fmean(win), fmean(draw), fmean(loss), hypot(*doubts) / len(records))

    @property
    def value(self) -> float:
        """Wins less losses."""
        return self.win - self.loss

    def mirrored(self) -> "Record":
        return self._replace(win=self.loss, loss=self.win)

    def is_above(self, other: "Record", by: float = _ROUNDING) -> bool:
        return self.value - other.value > by + hypot(self.doubt, other.doubt)

    def to_json(self) -> Json:
        return {"value": self.value} | self._asdict()


_MIRROR = Record(0.0, 1.0, 0.0, 0.0)


@dataclass(frozen=True)
class Standing:
    name: Name
    against: dict[str, Record]
    """Every other entry, by its name."""

    @cached_property
    def record(self) -> Record:
        return Record.mean(list(self.against.values()))

    def versus(self, other: "Standing") -> Record:
        return self.against.get(other.name.text, _MIRROR)


class Rerun(NamedTuple):
    ruling: Change
    standings: tuple[Standing, ...]


@dataclass(frozen=True)
class League:
    """Frozen and picklable."""

    title: Text
    standings: tuple[Standing, ...]
    """The best first."""
    terms: tuple[Text, ...]
    """Who bore the gear, and what was changed."""
    seed: int
    assumptions: Assumptions
    reruns: tuple[Rerun, ...]
    untried: tuple[str, ...]
    """The rulings that were not varied."""

    def outclassing(self, entry: Standing) -> list[Standing]:
        """Those that it is better than against no enemy, themselves included; the best first."""

        def is_ever_better(one: Standing, other: Standing) -> bool:
            return any(one.versus(foe).is_above(other.versus(foe)) for foe in self.standings)

        ahead = self.standings[: self.standings.index(entry)]
        return [
            other
            for other in ahead
            if not is_ever_better(entry, other)
            and (is_ever_better(other, entry) or not entry.record.doubt)
        ]

    def table(self) -> list[tuple[Text, ...]]:
        """The ranking, under a row of headings. Of those that outclass an entry, the least."""
        rows: list[tuple[Text, ...]] = [
            (
                "",
                Sense("league", "Entry"),
                Sense("league", "Never better than"),
                Sense("league", "Value"),
                Sense("league", "Wins"),
                Sense("league", "Draws"),
                Sense("league", "Losses"),
            )
        ]
        for rank, entry in enumerate(self.standings, 1):
            record, better = entry.record, self.outclassing(entry)
            doubt = Number(max(record.doubt, 0.01), 2) if record.doubt >= 0.005 else ""
            value = joined([signed(record.value, 2), doubt], " ±")
            shares = (Percent(round(share, 9), 0) for share in record[:3])
            rows.append((rank, entry.name, better[-1].name if better else "", value, *shares))
        return rows

    def verdicts(self) -> list[Text]:
        first, *rest = self.standings
        beaten_by = [other.name for other in rest if _MIRROR.is_above(first.versus(other))]
        lead: Text = Message("{entry} leads, and no other beats it.", entry=first.name)
        if beaten_by:
            lead = Message(
                "{entry} leads, but loses to: {others}.", entry=first.name, others=joined(beaten_by)
            )
        elif not first.record.is_above(rest[-1].record):
            lead = Message("No entry is ahead of the others.")
        elif all(first in self.outclassing(other) for other in rest):
            lead = Message("{entry} leads, and is the best choice against any.", entry=first.name)
        more = Sense("league", "others move too")
        decisive = (
            Message(
                "A ruling of ours decides this. With {ruling}: {moves}.",
                ruling=in_words(rerun.ruling),
                moves=joined([*moves[:_MOST_TOLD], more if len(moves) > _MOST_TOLD else ""], "; "),
            )
            for rerun in self.reruns
            if (moves := self._moves(rerun))
        )
        return [lead, *decisive]

    def notes(self) -> list[Text]:
        legend = Message(
            "Value is wins less losses, over a match with every other entry from either side. "
            "Draws include undecided fights."
        )
        method: Text = Message("Every figure is exact.")
        if any(entry.record.doubt for entry in self.standings):
            method = Message("Some matches were sampled, with seed {seed}.", seed=self.seed)
        harmless = (rerun.ruling for rerun in self.reruns if not self._moves(rerun))
        rulings = [*on_harmless(harmless), *on_untried(self.untried)]
        return [legend, *self.terms, method, *self.assumptions.lines(), *rulings]

    def to_json(self) -> Json:
        entries = [
            {"name": entry.name.text, "rank": rank}
            | entry.record.to_json()
            | {"never_better_than": [other.name.text for other in self.outclassing(entry)]}
            | {"against": {name: record.to_json() for name, record in entry.against.items()}}
            for rank, entry in enumerate(self.standings, 1)
        ]
        rulings = [
            {
                "changes": {rerun.ruling.setting.name: rerun.ruling.value},
                "values": {entry.name.text: entry.record.value for entry in rerun.standings},
                "decides": bool(self._moves(rerun)),
            }
            for rerun in self.reruns
        ]
        found = {"entries": entries, "rulings": rulings, "seed": self.seed}
        return found | self.assumptions.to_json()

    def _moves(self, rerun: Rerun) -> list[Text]:
        """Of those whose own value moves enough to change their place; the most moved first."""
        ruled = {entry.name: (rank, entry.record) for rank, entry in enumerate(rerun.standings, 1)}
        moves: list[tuple[float, Text]] = []
        for was, entry in enumerate(self.standings, 1):
            (now, after), before = ruled[entry.name], entry.record
            if after.is_above(before, _SLIGHT) if now < was else before.is_above(after, _SLIGHT):
                move = Message(
                    "{entry} goes from place {was} to {now} ({change})",
                    entry=entry.name,
                    was=was,
                    now=now,
                    change=signed(after.value - before.value, 2),
                )
                moves += [(abs(after.value - before.value), move)] * (now != was)
        return [move for _, move in sorted(moves, key=lambda one: -one[0])]
