"""A fight as odds and advice take it: at its start, or as it stands at a table."""

from typing import TYPE_CHECKING, NamedTuple

from secha.core.actions import Action
from secha.core.asking import OpenStep
from secha.core.fight import Fight
from secha.table.asked import AskedChoice

if TYPE_CHECKING:
    from secha.table.table import Table


class Outlook(NamedTuple):
    fight: Fight
    tactics: list[str] | None = None
    """Each side's, where the table may have changed them."""
    step: OpenStep | None = None
    declared: tuple[Action, ...] = ()
    choosing: int = 0
    """The side that the table is waiting for; or else the first that a person plays."""

    @classmethod
    def of(cls, table: "Table") -> "Outlook":
        moment = table.moment
        members = moment.fight.lineup.members
        asked = (members[q.who].side for q in table.questions if isinstance(q, AskedChoice))
        people = (side for side, seat in enumerate(moment.seating.sides) if seat.by_person)
        return cls(
            moment.fight,
            [seat.tactic for seat in moment.seating.sides],
            moment.step,
            tuple(given.declared for given in table.declarations if given.declared),
            next(asked, next(people, 0)),
        )
