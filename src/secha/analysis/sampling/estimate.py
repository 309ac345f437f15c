"""Taking the luck out of a sample: a regression of how fights end on the luck that they had.

The sample is in two halves, and each is adjusted by what the other shows, so nothing is biased.
It knows endings only as keys, and so suits anything that is played with a `Luck`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from math import fsum, log, sqrt
from typing import Any, TypeAlias

Guide: TypeAlias = tuple[float, dict[str, float]]
"""The arguments of a `Luck`."""
NO_GUIDE: Guide = (0.0, {})

_FEWEST_FIGHTS = 250
"""A half with fewer shows nothing."""
_RARE = 40
"""An ending that a half has seen less often is left as it was counted."""
_CAUTION = 3.5
"""A fight is held to be worth at most the root of their number over this: the estimate of a
small variance is itself uncertain."""
_DOUBT = 15.0
"""A few fights tell what luck explains of a rare outcome, and noisily. So it is discounted by this
times the squared skewness of the outcome's count."""


class _Half:
    def __init__(self, data: Mapping[str, Any]) -> None:
        self.fights: dict[Any, int] = data["fights"]
        self.squares: dict[str, float] = data["squares"]
        self._luck: dict[Any, dict[str, float]] = data["luck"]
        self._variances: dict[str, float] = data["variances"]
        self.total = self.luck_of(self.fights)

    def luck_of(self, endings: Iterable[Any]) -> defaultdict[str, float]:
        return _sum(self._luck.get(ending, {}) for ending in endings)

    def slopes(self, groups: list[list[Any]]) -> list[dict[str, float]]:
        """How much each account's luck adds to the chance of each group of endings.

        Accounts are uncorrelated, so each is fitted alone. Its slopes add up to 0, and are shrunk
        by as much as chance could explain them.
        """
        counts = [sum(self.fights.get(ending, 0) for ending in group) for group in groups]
        shares = [count / sum(counts) for count in counts]
        lucks = [self.luck_of(group) for group in groups]
        slopes: list[dict[str, float]] = [{} for _ in groups]
        for name, whole in _sum(lucks).items():
            spread = max(self.squares[name], self._variances[name])
            excess = [luck[name] - share * whole for luck, share in zip(lucks, shares, strict=True)]
            evidence = sum(one * one / share for one, share in zip(excess, shares, strict=True))
            if evidence > (by_chance := spread * (len(groups) - 1)) > 0:
                for slope, one in zip(slopes, excess, strict=True):
                    slope[name] = one / spread * (1 - by_chance / evidence)
        return slopes

    def slopes_by_ending(self) -> dict[Any, dict[str, float]]:
        if sum(self.fights.values()) < _FEWEST_FIGHTS:
            return {}
        common = [ending for ending, count in self.fights.items() if count >= _RARE]
        return dict(zip(common, self.slopes([[ending] for ending in common]), strict=True))


class Estimate:
    """From the sum of each half's `Luck.to_data`."""

    def __init__(self, halves: Collection[Mapping[str, Any]]) -> None:
        own = [_Half(half) for half in halves]
        self._crossed = list(zip(own, (h.slopes_by_ending() for h in reversed(own)), strict=True))
        self.seen: Counter[Any] = sum((Counter(half.fights) for half in own), Counter())
        self.fights = self.seen.total()
        self.due: dict[Any, float] = dict(self.seen)
        """How often each ending would have come with no more luck than is due. The sum stays."""
        for half, slopes in self._crossed:
            for ending, slope in slopes.items():
                self.due[ending] -= _dot(slope, half.total)
        if len(own) < 2 or min(self.due.values()) <= 0:
            self._crossed, self.due = [], dict(self.seen)

    def chance(self, of: Callable[[Any], bool]) -> float:
        return fsum(due for ending, due in self.due.items() if of(ending)) / fsum(self.due.values())

    def worth(self, of: Callable[[Any], bool]) -> float:
        """How many plain fights would give the chance of these endings as closely."""
        endings = list(filter(of, self.seen))
        seen = sum(self.seen[ending] for ending in endings)
        if min(seen, self.fights - seen) < _RARE:
            return self.fights
        chance = seen / self.fights
        plain, explained = seen * (1 - chance), 0.0
        for half, slopes in self._crossed:
            slope = _sum(slopes.get(ending, {}) for ending in endings)
            explained += 2 * _dot(slope, half.luck_of(endings))
            explained -= 2 * chance * _dot(slope, half.total)
            explained -= sum(one * one * half.squares.get(name, 0.0) for name, one in slope.items())
        doubt = min(_DOUBT * (1 - 2 * chance) ** 2 / plain, 1)
        left = plain - explained + doubt * max(explained, 0)
        return self.fights * plain / max(left, plain * min(_CAUTION / sqrt(self.fights), 1))


def guide_to(of: Callable[[Any], bool], whole: Mapping[str, Any]) -> Guide:
    """For weighting later fights by how much these endings hang in the balance."""
    sample = _Half(whole)
    endings = [list(filter(of, sample.fights)), [one for one in sample.fights if not of(one)]]
    did, did_not = (sum(sample.fights[ending] for ending in group) for group in endings)
    if min(did, did_not) < _RARE:
        return NO_GUIDE
    variance = did * did_not / (did + did_not) ** 2
    slope = sample.slopes(endings)[0]
    return log(did / did_not), {name: one / variance for name, one in slope.items()}


def _sum(parts: Iterable[Mapping[str, float]]) -> defaultdict[str, float]:
    total: defaultdict[str, float] = defaultdict(float)
    for part in parts:
        for name, value in part.items():
            total[name] += value
    return total


def _dot(slope: Mapping[str, float], luck: defaultdict[str, float]) -> float:
    return sum(one * luck[name] for name, one in slope.items())
