"""How far a sampled chance may be from the true one."""

from math import sqrt

from secha.core.messages import Number, Percent, Text, joined

Z = 1.959964
"""Standard deviations that hold 95% of a normal distribution."""
USUAL_FIGHTS = 10_000
"""For a variant or an adventure: they give each chance to within a point."""


def interval(chance: float, fights: float | None) -> tuple[float, float]:
    """The 95% interval of a chance seen in so many fights. An exact one is its own interval."""
    return (chance, chance) if fights is None else wilson(chance, fights)


def with_margin(chance: float, ends: tuple[float, float]) -> Text:
    """`61.2% ±0.9`, in points to the farther end of its interval."""
    margin = max(abs(end - chance) for end in ends)
    return joined([Percent(chance), Number(max(100 * margin, 0.1))], " ±")


def wilson(chance: float, trials: float) -> tuple[float, float]:
    """Wilson's 95% interval. It stays within 0 to 1, and is never of no width."""
    pull = Z * Z / trials
    middle = (chance + pull / 2) / (1 + pull)
    reach = Z * sqrt(chance * (1 - chance) / trials + pull / (4 * trials)) / (1 + pull)
    return (0.0 if chance == 0 else middle - reach, 1.0 if chance == 1 else middle + reach)


def trials_for(chance: float, margin: float) -> int:
    """How many trials bring both ends of the interval within `margin` of this chance."""
    ends = (chance - margin, chance + margin)
    return int(max(Z * Z * end * (1 - end) for end in ends) / margin**2) + 1
