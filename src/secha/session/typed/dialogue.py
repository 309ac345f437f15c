"""One person who types, and what a command of his is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

from secha.analysis.progress import OnProgress
from secha.core.errors import clipped
from secha.core.messages import Message, Text, say
from secha.core.views import Line, Override
from secha.session.chair import Chair
from secha.session.menu import Row
from secha.session.typed.people import People
from secha.session.typed.replies import Reply
from secha.session.typed.words import MalformedError, Words, number_of, usual
from secha.table.asked import AskedChoice
from secha.table.table import Table
from secha.text.hordes import in_spans

Work: TypeAlias = Callable[[OnProgress | None], Reply]
"""An analysis that takes seconds. It needs no table, so play may go on meanwhile."""
SECONDS_FOR_ODDS = 4.0
"""Players are waiting, so a sample ends then, with whatever interval it has."""


@dataclass
class Dialogue:
    chair: Chair
    tell: Callable[[Reply], object]
    working: Callable[[Work], object] | None = None
    """Takes over what is slow, and tells its reply: to show its progress, or to do it later."""
    check_free: Callable[[Table], object] = lambda _: None
    """Refuses another fight, if he may not take it up."""
    at_a_keyboard: bool = False
    """Where there is an Enter, and the menus have numbers."""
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

    def take_time(self, work: Work) -> None:
        if self.working:
            self.working(work)
        else:
            self.tell(work(None))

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
    override: Override | None = None

    @property
    def word(self) -> str:
        return usual(self.typed)


def count_in(typed: str, default: int = 1) -> int:
    count = number_of(typed) if typed else default
    if count is None or count < 1:
        raise MalformedError(Message("“{text}” is not a count", text=clipped(typed)))
    return count
