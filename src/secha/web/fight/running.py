"""A fight that pages have open: its table, and what the server keeps beside it."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple, TypeVar

from secha.analysis.results import Odds
from secha.analysis.resuming import public_answers
from secha.core.errors import SechaError
from secha.core.messages import Text
from secha.core.views import Board
from secha.table.history import Piece
from secha.table.seating import PERSON
from secha.table.table import Table
from secha.web import jobs
from secha.web.workers import Worker

Made = TypeVar("Made")
_MOST_POINTS = 400


@dataclass(frozen=True)
class Shown:
    """What the game master has chosen to show. It is stored with the fight."""

    sides: tuple[int, ...] = ()
    """Those whose exact numbers everybody sees."""
    notes: bool = False
    odds: bool = False


class Point(NamedTuple):
    """The sides' chances after one input. It is stored with the fight."""

    position: int
    round: int
    wins: list[float]


class Running:
    def __init__(self, table: Table, on_change: Callable[[], None]) -> None:
        self.table = table
        self.seats: dict[int, str] = dict(table.setting("web.seats", []))
        """The player of each fighter who has one."""
        shown = table.setting("web.shown", {})
        self.shown = Shown(**shown | {"sides": tuple(shown.get("sides", ()))})
        self.points = [Point(*point) for point in table.setting("web.odds", [])]
        self.odds: Odds | None = None
        """The latest known, which may be an input behind."""
        self.odds_fault: Text = ""
        self._on_change = on_change
        self._revision = -1
        self._reckoned: tuple[int, object] = (-1, None)
        self._made: dict[object, Any] = {}
        self._settle()

    def once(self, key: object, make: Callable[[], Made]) -> Made:
        """What every page would otherwise work out for itself after a change."""
        if key not in self._made:
            self._made[key] = make()
        made: Made = self._made[key]
        return made

    @property
    def board(self) -> Board:
        return self.once("board", lambda: self.table.rules.board(self.table.fight))

    def pieces(self, lines: int) -> list[Piece]:
        return self.once(lines, lambda: self.table.pieces(lines=lines))

    # Changes.

    def play(self, change: Callable[[Table], object]) -> None:
        """Make an input, and bring every page up to date, with whatever else came before it."""
        try:
            change(self.table)
        finally:
            self._settle()
            self._on_change()

    def catch_up(self) -> None:
        """Take in what a terminal has done."""
        if self.table.refresh():
            self.play(lambda table: None)

    def show(self, **changes: Any) -> None:
        self.shown = replace(self.shown, **changes)
        self.play(lambda table: table.set_setting("web.shown", asdict(self.shown)))

    def fighters_of(self, player: str | None) -> list[int]:
        return sorted(who for who, seated in self.seats.items() if seated == player)

    def give(self, player: str, fighters: Collection[int]) -> None:
        """Make these all the fighters of a player, taking them from any other."""

        def change(table: Table) -> None:
            if unplayed := [who for who in fighters if not table.seat(who).by_person]:
                table.set_player(PERSON, fighters=unplayed)
            kept = {who: other for who, other in self.seats.items() if other != player}
            self._seat(kept | dict.fromkeys(fighters, player))

        self.play(change)

    def _seat(self, seats: dict[int, str]) -> None:
        self.table.set_setting("web.seats", list(seats.items()))
        self.seats = seats

    def _settle(self) -> None:
        self._made.clear()
        table = self.table
        if self._revision != table.revision:
            self._revision = table.revision
            self.points = [point for point in self.points if point.position < table.position]
            # Undoing reinforcements frees their ids, and the next to come must not inherit a seat.
            known = len(table.fight.lineup.members)
            if any(who >= known for who in self.seats):
                self._seat({who: player for who, player in self.seats.items() if who < known})

    # The odds.

    @property
    def odds_are_fresh(self) -> bool:
        return self._reckoned[0] == self.table.revision

    async def reckon(self, worker: Worker) -> None:
        """Find the odds as things stand, and add them to the chart."""
        table, moment = self.table, self.table.moment
        revision, position, round_ = table.revision, table.position, table.fight.round
        tactics = [seat.tactic for seat in moment.seating.sides]
        question = (moment.rules.dump(moment.fight), public_answers(moment.step.answers), tactics)
        if question != self._reckoned[1]:
            try:
                self.odds, self.odds_fault = await worker.do(jobs.quick_odds, *question), ""
            except SechaError as error:
                self.odds, self.odds_fault = None, error.message
        self._reckoned = (revision, question)
        # Inputs made meanwhile leave the point good; an undo may not.
        if self.odds and table.revision - revision == table.position - position:
            wins = [round(side.win, 4) for side in self.odds.sides]
            if not self.points or self.points[-1][1:] != (round_, wins):
                self.points = [*self.points, Point(position, round_, wins)][-_MOST_POINTS:]
                with suppress(SechaError):  # the next input tells of a full disk
                    table.set_setting("web.odds", self.points)
        self._on_change()
