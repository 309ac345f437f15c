"""One person who types, and what a command of his is."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field

from secha.analysis.progress import OnProgress
from secha.core.errors import clipped
from secha.core.messages import Message, Text, say
from secha.core.views import Line
from secha.session.chair import Chair
from secha.session.menu import Row
from secha.session.typed.people import People
from secha.session.typed.replies import Reply
from secha.session.typed.words import MalformedError, Words, number_of
from secha.table.asked import AskedChoice
from secha.table.table import Table
from secha.text.hordes import in_spans


@dataclass
class Dialogue:
    chair: Chair
    tell: Callable[[Reply], object]
    watching: Callable[[], AbstractContextManager[OnProgress | None]] = nullcontext
    """Shows how a long analysis is getting on."""
    menu: list[Row] = field(default_factory=list)
    """The one that he was last shown for the first open question. A number picks from it."""
    finished: bool = False

    @property
    def table(self) -> Table:
        """Refused to a player, and so is every command that needs it."""
        return self.chair.table

    @property
    def people(self) -> People:
        return People(self.chair.sight.fight)

    @property
    def choices(self) -> list[AskedChoice]:
        """Whom he can give an order now, the one being asked first."""
        chair = self.chair
        choices = [asked for asked in chair.questions if isinstance(asked, AskedChoice)]
        return [*choices, *chair.declarations] or (self.table.ahead() if chair.master else [])

    def names(self, fighters: Iterable[int]) -> str:
        return in_spans(say(self.chair.sight.fight.lineup.name(who)) for who in fighters)


@dataclass(frozen=True)
class Command:
    typed: Words
    """In both languages, the usual one of each first."""
    arguments: Text
    """Empty if it takes none."""
    help: Text
    run: Callable[[Dialogue, str], list[Line] | None]
    """Given the rest of the line; returns what it added to the log."""
    for_players: bool = False
    """Whether they are told of it."""


def count_in(typed: str, default: int = 1) -> int:
    count = number_of(typed) if typed else default
    if count is None or count < 1:
        raise MalformedError(Message("“{text}” is not a count", text=clipped(typed)))
    return count
