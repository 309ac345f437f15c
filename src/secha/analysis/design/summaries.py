"""The headline figures of many variants, and what was assumed across them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from secha.analysis.results import Odds
from secha.analysis.sampling.intervals import interval, with_margin
from secha.core.adventure import Adventure
from secha.core.encounter import Encounter
from secha.core.lineup import Json, Lineup
from secha.core.messages import Message, Number, Percent, Sense, Text, joined
from secha.core.names import Name

CHANCE_COLUMNS: tuple[Text, ...] = (Sense("design", "Wins"), Sense("design", "Loses someone"))


@dataclass(frozen=True)
class Summary:
    """One variant's odds, as one side sees them."""

    win: float
    risk: float
    """The chance that the side loses anyone."""
    draw: float
    undecided: float
    rounds: float
    fights: int | None
    """How many were sampled; None if the figures are exact."""
    win_worth: float | None = None
    risk_worth: float | None = None
    """How many plain fights would give each as closely."""

    @classmethod
    def of(cls, odds: Odds, side: int) -> Self:
        ours = odds.sides[side]
        win, risk = ours.win, ours.loses_anyone
        worths = (odds.worth_of(win), odds.worth_of(risk))
        return cls(win, risk, odds.draw, odds.undecided, odds.rounds, odds.fights, *worths)

    @property
    def value(self) -> float:
        """Wins less losses."""
        return 2 * self.win + self.draw + self.undecided - 1

    def pooled(self, more: Self) -> Self:
        """With a further sample of other fights. An exact summary needs no other."""
        if self.fights is None or more.fights is None:
            return more if more.fights is None else self
        total = self.fights + more.fights
        means = {
            name: (getattr(self, name) * self.fights + getattr(more, name) * more.fights) / total
            for name in ("win", "risk", "draw", "undecided", "rounds")
        }
        parts = ((self, self.fights), (more, more.fights))
        worths = {  # variances add, each by the square of its share
            name: total**2 / sum(n * n / (getattr(part, name) or n) for part, n in parts)
            for name in ("win_worth", "risk_worth")
        }
        return type(self)(**means, **worths, fights=total)

    def interval_of(self, chance: float) -> tuple[float, float]:
        worth = {self.risk: self.risk_worth, self.win: self.win_worth}.get(chance)
        return interval(chance, worth or self.fights)

    def shown(self, chance: float) -> Text:
        """A chance, with its 95% margin in points if it was sampled."""
        if self.fights is None:
            return Percent(chance)
        return with_margin(chance, self.interval_of(chance))

    def cells(self) -> tuple[Text, ...]:
        """Under `CHANCE_COLUMNS`, and the rule set's word for rounds."""
        return self.shown(self.win), self.shown(self.risk), Number(self.rounds)

    def to_json(self) -> Json:
        return {
            "win": self.win,
            "interval": list(self.interval_of(self.win)),
            "risk": self.risk,
            "risk_interval": list(self.interval_of(self.risk)),
            "draw": self.draw,
            "undecided": self.undecided,
            "rounds": self.rounds,
            "method": "exact" if self.fights is None else "sampled",
            "fights": self.fights,
        }


def find_side(encounter: Encounter, typed: str | None) -> int:
    """The side of this name; the first if none is named. An adventure's odds are its party's."""
    sides = encounter.sides[:1] if isinstance(encounter, Adventure) else encounter.sides
    return 0 if typed is None else Lineup({}, tuple(sides)).find_side(str(typed))


def side_name(encounter: Encounter, side: int) -> Name:
    return Name.of(encounter.sides[side])


def method_note(summaries: Iterable[Summary], seed: int) -> Text:
    sampled = [summary.fights is not None for summary in summaries]
    if not any(sampled):
        return Message("Every figure is exact.")
    note = Message("Sampled with seed {seed}; ± is the 95% margin.", seed=seed)
    return note if all(sampled) else joined([note, Message("Rows without ± are exact.")], " ")
