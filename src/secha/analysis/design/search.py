"""The search behind `balance`.

It tries every value with a few fights, then plays more at each stage, but only for the values that
may still be the best. Nothing is inferred from a value's neighbours, so a curve may rise and fall
as it likes.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from secha.analysis.design.summaries import Summary
from secha.analysis.design.targets import Miss, Target
from secha.analysis.design.variants import Axis
from secha.core.shapes import Value

SHARE_OF_FIGHTS = (0.01, 0.04, 0.1, 0.25, 1)
"""How many a value has had by the end of each stage, of the most that any gets."""
_PLACES = (24, 12, 5, 3)
"""How many values may go on to each stage after the first."""
LAST_STAGE = len(_PLACES)
SHOWN_STAGE = LAST_STAGE - 1
"""Whatever is shown has come this far, where it is solved exactly if it can be."""

_NEIGHBOURS = 2
_CAUTION = 1.6
"""A value drops out only when it is this many 95% intervals behind, since there are many."""
_WIDENINGS = 3
_VALUES_PER_WIDENING = 8


@dataclass
class Search:
    axis: Axis
    target: Target
    measure: Callable[[list[Value], int], Mapping[Value, Summary]]
    """Values' figures at a stage, without any that the schema refuses."""
    is_the_enemys: bool = False
    """More of an enemy's number seldom makes a fight easier, unless it is seen to."""
    found: dict[Value, Summary] = field(default_factory=dict)
    _stages: dict[Value, int] = field(default_factory=dict)

    def run(self) -> Value:
        self._advance(self.axis.values, 0)
        if self._is_open:
            self._widen()
        for stage, places in enumerate(_PLACES, 1):
            while self._is_open and self._advance(self._midpoints(), min(stage - 1, SHOWN_STAGE)):
                pass
            self._advance(self.contenders(_CAUTION)[:places], stage)
        while True:  # a neighbour, better measured, may prove the best
            best = next(value for value in self._ranked() if self._stages[value] >= SHOWN_STAGE)
            if self._advance(self.around(best), SHOWN_STAGE):
                continue
            if not self._advance([best], LAST_STAGE):
                return best

    def in_order(self) -> list[Value]:
        return sorted(self.found) if self._is_open else list(self.found)

    def around(self, value: Value) -> list[Value]:
        values = self.in_order()
        place = values.index(value)
        return values[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS + 1]

    def contenders(self, doubt: float) -> list[Value]:
        """The values that may truly be the best, the likeliest first."""
        misses = {value: self.target.misses(one, doubt) for value, one in self.found.items()}
        assured = min(most for _, most in misses.values())
        return [value for value in self._ranked() if misses[value][0] <= assured]

    def rivals(self, best: Value) -> list[Value]:
        """Other values that may truly be the best. Of two exact ones, nothing is in doubt."""
        return [
            value
            for value in self.contenders(doubt=1)
            if value != best and (self.found[value].fights or self.found[best].fights)
        ]

    @property
    def _is_open(self) -> bool:
        """Whether the search may add values of its own."""
        return not self.axis.chosen and self.axis.setting.shape.is_number

    def _advance(self, values: Iterable[Value], stage: int) -> int:
        """Bring values to a stage, and count those that had not reached it."""
        behind = [value for value in dict.fromkeys(values) if self._stages.get(value, -1) < stage]
        inexact = [value for value in behind if value not in self.found or self.found[value].fights]
        self.found |= self.measure(inexact, stage)
        advanced = [value for value in behind if value in self.found]
        self._stages |= dict.fromkeys(advanced, stage)
        return len(advanced)

    def _ranked(self) -> list[Value]:
        """Of equals, one beside a crossing of the target comes first, then the least change."""
        brinks = {value for pair in self._crossings() for value in pair}
        now = self.axis.setting.current

        def rank(value: Value) -> tuple[Miss, bool, float]:
            if isinstance(value, int) and isinstance(now, int):
                change = abs(value - now)
            else:
                change = value != now
            return self.target.miss(self.found[value]), value not in brinks, change

        return sorted(self.in_order(), key=rank)

    def _crossings(self) -> list[tuple[Value, Value]]:
        hard = {value: self.target.is_too_hard(one) for value, one in self.found.items()}
        return [(a, b) for a, b in pairwise(self.in_order()) if hard[a] != hard[b]]

    def _midpoints(self) -> list[Value]:
        """Untried numbers where the target is crossed, and on either side of the best so far."""
        best = self._ranked()[0]
        gaps = [*self._crossings(), *(pair for pair in pairwise(self.in_order()) if best in pair)]
        return [(int(a) + int(b)) // 2 for a, b in gaps if int(b) - int(a) > 1]

    def _widen(self) -> None:
        """While the target is not crossed, go on past any end that is as good as the best."""
        shape = self.axis.setting.shape
        for _ in range(_WIDENINGS):
            if self._crossings():
                return
            values, hopeful = self.in_order(), self.contenders(doubt=1)
            first, last = int(values[0]), int(values[-1])
            is_too_hard = self.target.is_too_hard(self.found[first])
            if self.is_the_enemys and is_too_hard and first in hopeful:
                hopeful = [first]
            step = max(2 * (last - first) // _VALUES_PER_WIDENING, 1)
            for end, direction in ((first, -1), (last, 1)):
                beyond = (end + direction * step * (n + 1) for n in range(_VALUES_PER_WIDENING))
                if end in hopeful:
                    self._advance((max(shape.low, min(n, shape.high)) for n in beyond), 0)
