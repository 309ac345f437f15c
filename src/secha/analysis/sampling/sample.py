"""Some sampled fights: what they come to, and how many more are needed."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, reduce

from secha.analysis.sampling.batches import Ending, added
from secha.analysis.sampling.estimate import Estimate, Guide, guide_to
from secha.analysis.sampling.intervals import trials_for
from secha.core.lineup import Json, Lineup
from secha.core.names import Name
from secha.core.tally import Tally

OUTCOME_MARGIN = 0.005
FATE_MARGIN = 0.01
"""Unless told how many fights to play, sampling stops when the chances are known this closely."""

_BATCH_STEPS = 30_000
_BATCH_FIGHTS = 1_000
_PATIENCE = 200
"""After this many batches, only who wins must reach its margin, and not each fighter's fate."""


def _ends_in(result: int) -> Callable[[Ending], bool]:
    return lambda ending: ending[0] == result


@dataclass(frozen=True)
class Sample:
    """The fights played so far, and what they come to once the luck is taken out."""

    lineup: Lineup
    sums: Json
    """Of `play_batch`."""

    @cached_property
    def fights(self) -> int:
        return round(sum(tally["weight"] for tally in self.sums["tallies"].values()))

    @cached_property
    def estimate(self) -> Estimate:
        return Estimate(self.sums["halves"].values())

    @cached_property
    def tally(self) -> Tally:
        """Each ending's fights weigh as much as that ending is due, so all figures agree."""
        whole = Tally(self.lineup)
        for ending, tally in self.sums["tallies"].items():
            whole.add(tally, self.estimate.due[ending] / self.estimate.seen[ending])
        return whole

    @cached_property
    def outcomes(self) -> list[tuple[float, float]]:
        """The chance of each result that has come, and the plain fights that it is worth."""
        tests = map(_ends_in, self._results)
        return [(self.estimate.chance(test), self.estimate.worth(test)) for test in tests]

    @property
    def _results(self) -> list[int]:
        return sorted({ending[0] for ending in self.sums["tallies"]})

    def worth_of_outcome(self, result: int) -> float:
        return self.estimate.worth(_ends_in(result))

    def worth_of_risk(self, side: int) -> float:
        """Endings tell it for the first two sides only."""
        return self.estimate.worth(lambda end: end[1 + side]) if side < 2 else self.fights

    def wins_seen(self) -> tuple[tuple[Name, float], ...]:
        """Each side's share of the fights as they fell, which is quickly told."""
        wins = [0.0] * len(self.lineup.sides)
        for (result, _, _), tally in self.sums["tallies"].items():
            if result >= 0:
                wins[result] += tally["weight"] / self.fights
        return tuple((self.lineup.side_name(side), share) for side, share in enumerate(wins))

    def guide(self) -> Guide:
        """To the result that is most in doubt."""
        tests = map(_ends_in, self._results)
        most_even = min(tests, key=lambda test: abs(self.estimate.chance(test) - 0.5))
        return guide_to(most_even, reduce(added, self.sums["halves"].values()))

    def batch_size(self) -> int:
        """As many fights as make a short spell of work."""
        fitting: int = _BATCH_STEPS * self.fights // max(self.sums["steps"], 1)
        return max(1, min(fitting, _BATCH_FIGHTS))

    def fights_needed(self) -> int:
        """For the usual margins, if the fights to come are like these."""
        tally = self.tally
        fates = [count for f in tally.fighters for count in (f.dead, f.lost, f.fled)]
        fates += [side.bereaved for side in tally.sides]
        most_even = min((count / tally.weight for count in fates), key=lambda p: abs(p - 0.5))
        return max(
            min(trials_for(most_even, FATE_MARGIN), _PATIENCE * self.batch_size()),
            *(
                math.ceil(trials_for(chance, OUTCOME_MARGIN) * self.fights / worth)
                for chance, worth in self.outcomes
            ),
        )
