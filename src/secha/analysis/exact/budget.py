"""What solving a fight may take. It is counted, not measured, so that every machine agrees."""

from collections.abc import Callable
from typing import Final, final

from secha.core.fight import Fight
from secha.core.native import i64

_WORK_BETWEEN_REPORTS: Final = 20_000


class TooLargeError(Exception):
    """The fight cannot be solved within the budget."""


def cost_of_a_run(fight: Fight) -> i64:
    """The work of running one step down one branch: most of it is in copying each fighter."""
    return len(fight.lineup.members) + 2


@final
class Budget:
    """The sizes of things are those of the larger of Secha's own rule sets."""

    def __init__(self, fight: Fight, work: i64, memory: i64, report: Callable[[int], None]) -> None:
        fighters: i64 = len(fight.lineup.members)
        self.spent: i64 = 0
        self._work: i64 = work
        self._run_cost: i64 = cost_of_a_run(fight)
        self._memory: i64 = memory
        self._held: i64 = 0
        self._state_bytes: i64 = 500 + 180 * fighters
        self._fight_bytes: i64 = 700 + 380 * fighters + 520 * len(fight.lineup.sides)
        self._report = report
        self._reported: i64 = 0

    def most_runs(self) -> i64:
        return self._work // self._run_cost

    def most_states(self) -> i64:
        return self._memory // self._state_bytes

    def pay_for_a_run(self) -> None:
        self.spend(self._run_cost)

    def spend(self, work: i64) -> None:
        self.spent += work
        if self.spent > self._work or self._held > self._memory:
            raise TooLargeError
        if self.spent - self._reported > _WORK_BETWEEN_REPORTS:
            self.report()

    def hold_a_state(self) -> None:
        """With its fight, until that is let go."""
        self._held += self._state_bytes + self._fight_bytes

    def let_a_fight_go(self) -> None:
        self._held -= self._fight_bytes

    def hold_a_move(self, edges: i64) -> None:
        self._held += 200 + 100 * edges

    def hold_options(self, count: i64) -> None:
        self._held += 180 * count

    def share_of_memory(self) -> float:
        return float(self._held) / float(self._memory)

    def report(self) -> None:
        """The work done, or as much of it as of the memory. It also lets Ctrl-C through."""
        self._reported = self.spent
        self._report(max(self.spent, self._work * self._held // self._memory))
