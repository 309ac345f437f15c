"""A fight that pages have open: its table, and what the server keeps beside it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection
from concurrent.futures import Future
from contextlib import asynccontextmanager, suppress
from contextvars import copy_context
from copy import copy
from dataclasses import asdict, dataclass, replace
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from secha.analysis.results import Odds
from secha.analysis.resuming import public_answers
from secha.analysis.tactics import BEST
from secha.core.actions import Action
from secha.core.errors import SechaError
from secha.core.messages import Text
from secha.core.views import Board
from secha.table.asked import AskedChoice, AskedRoll
from secha.table.history import Piece
from secha.table.seating import PERSON
from secha.table.table import Table
from secha.web import jobs
from secha.web.workers import Worker

Made = TypeVar("Made")
_MOST_POINTS = 400
_SLOW_SECONDS = 0.5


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
        """As of the last input. The next one replaces it, so it is never to be kept."""
        self.is_working = False
        """Whether an input is taking long enough for the pages to say so."""
        self.seats: dict[int, str] = dict(table.setting("web.seats", []))
        """The player of each fighter who has one."""
        shown = table.setting("web.shown", {})
        self.shown = Shown(**shown | {"sides": tuple(shown.get("sides", ()))})
        self.points = [Point(*point) for point in table.setting("web.odds", [])]
        self.odds: Odds | None = None
        """The latest known, which may be an input behind."""
        self.odds_fault: Text = ""
        self._on_change = on_change
        self._turn = asyncio.Lock()
        self._solved: dict[str, Action] = {}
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

    def suggestion(self, asked: AskedChoice) -> Action | None:
        """None while `best` has yet to solve the fight, which no page may wait for."""
        if _needs_solving(self.table, asked):
            return self._solved.get(asked.ticket)
        return asked.suggestion

    def fighters_of(self, player: str | None) -> list[int]:
        return sorted(who for who, seated in self.seats.items() if seated == player)

    def players_asked(self, asked: AskedChoice | AskedRoll) -> set[str]:
        """The fighter's player; or, for a side's own roll, every player on that side."""
        if isinstance(asked, AskedRoll) and asked.question.by_side:
            members, side = self.table.fight.lineup.members, asked.question.who
            return {player for who, player in self.seats.items() if members[who].side == side}
        return {self.seats[asked.who]} if asked.who in self.seats else set()

    # Changes.

    async def play(self, change: Callable[[Table], object]) -> None:
        """Make an input, and bring every page up to date, with whatever else came before it."""
        async with self._changing():
            await self._work_out(change)

    async def catch_up(self) -> None:
        """Take in what a terminal has done, and find the suggestions that are still lacking."""
        if self._turn.locked():
            return
        if self.table.refresh():
            self._solved = {}
            self._settle()
            self._on_change()
        if any(asked.ticket not in self._solved for asked in _to_solve(self.table)):
            await self.play(lambda table: None)

    async def show(self, **changes: Any) -> None:
        async with self._changing():
            self.shown = replace(self.shown, **changes)
            self.table.set_setting("web.shown", asdict(self.shown))

    async def give(self, player: str, fighters: Collection[int]) -> None:
        """Make these all the fighters of a player, taking them from any other."""
        async with self._changing():
            if unplayed := [who for who in fighters if not self.table.seat(who).by_person]:
                await self._work_out(lambda table: table.set_player(PERSON, fighters=unplayed))
            kept = {who: other for who, other in self.seats.items() if other != player}
            self._seat(kept | dict.fromkeys(fighters, player))

    @asynccontextmanager
    async def _changing(self) -> AsyncIterator[None]:
        """Changes are made one at a time, in the order in which they came."""
        async with self._turn:
            try:
                yield
            finally:
                self._settle()
                self._on_change()

    async def _work_out(self, change: Callable[[Table], object]) -> None:
        """In a thread and on a copy, so that the pages are served from the old table meanwhile.

        A process would lose what `best` has solved, and the table's loop is not compiled, so a
        thread lets go of the interpreter often enough.
        """
        table = copy(self.table)

        def work() -> dict[str, Action]:
            change(table)
            return {asked.ticket: asked.suggestion for asked in _to_solve(table)}

        notice = asyncio.get_running_loop().call_later(_SLOW_SECONDS, self._tell_of_work)
        try:
            self._solved = await _in_a_thread(work)
        finally:
            notice.cancel()
            self.table, self.is_working = table, False

    def _tell_of_work(self) -> None:
        self.is_working = True
        self._on_change()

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
        async with self._turn:
            # Inputs made meanwhile leave the point good; an undo may not.
            if self.odds and self.table.revision - revision == self.table.position - position:
                self._plot(Point(position, round_, [round(s.win, 4) for s in self.odds.sides]))
        self._on_change()

    def _plot(self, point: Point) -> None:
        if not self.points or self.points[-1][1:] != point[1:]:
            self.points = [*self.points, point][-_MOST_POINTS:]
            with suppress(SechaError):  # the next input tells of a full disk
                self.table.set_setting("web.odds", self.points)


async def _in_a_thread(work: Callable[[], Made]) -> Made:
    """Unlike `asyncio.to_thread`'s, it is not waited for on Ctrl-C. An input is all or nothing."""
    done: Future[Made] = Future()
    done.set_running_or_notify_cancel()

    def run() -> None:
        try:
            done.set_result(work())
        except Exception as error:
            done.set_exception(error)

    Thread(target=copy_context().run, args=[run], daemon=True).start()
    return await asyncio.wrap_future(done)


def _needs_solving(table: Table, asked: AskedChoice) -> bool:
    return table.seat(asked.who).tactic == BEST


def _to_solve(table: Table) -> list[AskedChoice]:
    choices = (asked for asked in table.questions if isinstance(asked, AskedChoice))
    return [asked for asked in choices if _needs_solving(table, asked)]
