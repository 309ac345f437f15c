"""What a balanced fight should be like, and how far a variant is from that."""

from dataclasses import dataclass
from typing import TypeAlias

from secha.analysis.design.summaries import Summary
from secha.core.errors import within
from secha.core.messages import Message, Percent, Text, joined
from secha.core.shapes import chance_in, not_a_chance

NEAR_ENOUGH = 0.05
"""A chance to win this close to the target has reached it."""

Miss: TypeAlias = tuple[float, float]
"""How far the risk is over its limit, and then how far the target is. Less is better."""


@dataclass(frozen=True)
class Target:
    """A chance to win, a limit on the risk, or both. A limit alone seeks the hardest safe fight."""

    win: float | None
    risk: float | None

    @property
    def text(self) -> Text:
        win = self.win is not None and Message("wins {chance}", chance=Percent(self.win))
        risk = self.risk is not None and Message(
            "loses someone in at most {chance}", chance=Percent(self.risk)
        )
        return joined([win or "", risk or ""])

    def miss(self, summary: Summary) -> Miss:
        return self.misses(summary, doubt=0)[0]

    def misses(self, summary: Summary, doubt: float) -> tuple[Miss, Miss]:
        """The least and the most that it may truly miss by, within `doubt` times its intervals."""
        risks = _stretched(summary, summary.risk, doubt)
        limit = 1.0 if self.risk is None else self.risk
        low, high = risks if self.win is None else _stretched(summary, summary.win, doubt)
        aim = limit if self.win is None else self.win
        return (
            (_tidy(risks[0] - limit), _tidy(max(low - aim, aim - high))),
            (_tidy(risks[1] - limit), _tidy(max(high - aim, aim - low))),
        )

    def is_met(self, summary: Summary) -> bool:
        over, off = self.miss(summary)
        return over == 0 and (self.win is None or off <= NEAR_ENOUGH)

    def is_too_hard(self, summary: Summary) -> bool:
        return self.miss(summary)[0] > 0 or summary.win < (self.win or 0)


def _stretched(summary: Summary, chance: float, doubt: float) -> tuple[float, float]:
    low, high = summary.interval_of(chance)
    return chance - doubt * (chance - low), chance + doubt * (high - chance)


def _tidy(distance: float) -> float:
    """Equal chances stay equal, whatever rounding the solver met."""
    return round(max(distance, 0.0), 9)


def read_chance(given: float | str | None, name: str) -> float | None:
    if given is None:
        return None
    text = str(given).strip()
    with within(name):
        if (chance := chance_in(text)) > 1 and text.isdigit():  # `80` can only be per cent
            chance /= 100
        if chance > 1:
            raise not_a_chance(text)
    return chance
