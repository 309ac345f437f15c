"""A fight as odds and advice take it: at its start, or as it stands at a table."""

from typing import NamedTuple

from secha.core.actions import Action
from secha.core.asking import OpenStep
from secha.core.fight import Fight


class Outlook(NamedTuple):
    fight: Fight
    tactics: list[str] | None = None
    """Each side's, where the table may have changed them."""
    step: OpenStep | None = None
    declared: tuple[Action, ...] = ()
    choosing: int = 0
    """The side that the table is waiting for; or else the first that a person plays."""
