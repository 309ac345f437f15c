"""A fight as odds and advice take it: at its start, or as it stands at a table."""

from typing import TYPE_CHECKING, Any, NamedTuple

from secha.analysis.odds import Odds, odds
from secha.core.actions import Action
from secha.core.asking import OpenStep
from secha.core.fight import Fight
from secha.core.lineup import Json

if TYPE_CHECKING:
    from secha.analysis.advice.advising import Advice


class Outlook(NamedTuple):
    fight: Fight
    tactics: list[str] | None = None
    """Each side's, where the table may have changed them."""
    step: OpenStep | None = None
    declared: tuple[Action, ...] = ()
    choosing: int = 0
    """The side that the table is waiting for; or else the first that a person plays."""

    def odds(self, **effort: Any) -> Odds:
        return odds(self.fight, tactics=self.tactics, step=self.step, **effort)

    def advise(self, side: str | None = None, **asked: Any) -> "Advice":
        from secha.analysis.advice.advising import advise

        known: Json = {"declared": self.declared, "step": self.step, "tactics": self.tactics}
        return advise(self.fight, self.choosing if side is None else side, **known, **asked)
