"""A session that many use at once: inputs take turns, and nobody waits while one is worked out."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from contextvars import copy_context
from copy import copy
from threading import Thread
from typing import NamedTuple, TypeVar

from secha.analysis.results import Odds
from secha.analysis.resuming import public_answers
from secha.core.actions import Action
from secha.core.errors import SechaError
from secha.core.lineup import Json
from secha.core.messages import Text
from secha.core.protocol import SOLVED
from secha.session.chair import Chair
from secha.session.session import Session
from secha.table.asked import AskedChoice
from secha.table.table import Table

Made = TypeVar("Made")
_MOST_POINTS = 400
_SLOW_SECONDS = 0.5


class Point(NamedTuple):
    """The sides' chances after one input. It is stored with the fight."""

    position: int
    round: int
    wins: list[float]


class Running(Session):
    """Each change replaces its `table`, which is therefore never to be kept."""

    def __init__(self, table: Table, on_change: Callable[[], None]) -> None:
        super().__init__(table)
        self.is_working = False
        """Whether an input is taking long enough for people to be told so."""
        self.points = [Point(*point) for point in table.setting("web.odds", [])]
        self.odds_fault: Text = ""
        self._on_change = on_change
        self._turn = asyncio.Lock()
        self._solved: dict[str, Action] = {}
        self._settled = -1
        self._reckoned: tuple[int, object] = (-1, None)
        self._settle()

    def suggestion(self, asked: AskedChoice) -> Action | None:
        """None for a guest; and while `best` has yet to solve the fight, which nobody waits for."""
        if asked.advise is None:
            return None
        if _needs_solving(self.table, asked):
            return self._solved.get(asked.ticket)
        return asked.suggestion

    # Changes.

    async def do(self, change: Callable[[Session], Made]) -> Made:
        """Changes are made one at a time, in the order in which they came.

        Each is made in a thread and on a copy, so that the old table can be shown meanwhile. A
        process would lose what `best` has solved, and the table's loop is not compiled, so a
        thread lets go of the interpreter often enough.
        """
        async with self._turn:
            twin = Session(copy(self.table))
            twin.open_to_guests = self.open_to_guests

            def work() -> tuple[Made, dict[str, Action]]:
                made = change(twin)
                return made, {asked.ticket: asked.suggestion for asked in _to_solve(twin.table)}

            notice = asyncio.get_running_loop().call_later(_SLOW_SECONDS, self._tell_of_work)
            try:
                made, self._solved = await in_a_thread(work)
                return made
            finally:
                notice.cancel()
                self.table, self.is_working = twin.table, False
                self._settle()
                self._on_change()

    async def play(self, change: Callable[[Table], object]) -> None:
        """An input of the game master's."""
        await self.do(lambda session: change(session.table))

    async def act(self, chair: Chair, deed: Callable[..., Made], *values: object) -> Made:
        """What one person does, as in `act(chair, Chair.stand_by, ticket, True)`."""
        return await self.do(lambda twin: deed(Chair(twin, chair.master, chair.player), *values))

    async def catch_up(self) -> None:
        """Take in what other clients have done, and find the suggestions that are still lacking."""
        if self._turn.locked():
            return
        revision = self.table.revision
        if self.refresh():
            self._solved = self._solved if revision == self.table.revision else {}
            self._settle()
            self._on_change()
        if any(asked.ticket not in self._solved for asked in _to_solve(self.table)):
            await self.play(lambda table: None)

    def _tell_of_work(self) -> None:
        self.is_working = True
        self._on_change()

    def _settle(self) -> None:
        self.forget()
        if self._settled != self.table.revision:
            self._settled = self.table.revision
            self.points = [point for point in self.points if point.position < self.table.position]
            self.unseat_the_undone()

    # The odds.

    @property
    def odds_are_fresh(self) -> bool:
        return self._reckoned[0] == self.table.revision

    async def reckon(self, find: Callable[[Json, Json, list[str]], Awaitable[Odds]]) -> None:
        """Find the odds as things stand, and add them to the chart."""
        table, moment = self.table, self.table.moment
        revision, position, round_ = table.revision, table.position, table.fight.round
        tactics = [seat.tactic for seat in moment.seating.sides]
        question = (moment.rules.dump(moment.fight), public_answers(moment.step.answers), tactics)
        if question != self._reckoned[1]:
            try:
                self.odds, self.odds_fault = await find(*question), ""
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


async def in_a_thread(work: Callable[[], Made]) -> Made:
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
    return table.seat(asked.who).tactic in SOLVED


def _to_solve(table: Table) -> list[AskedChoice]:
    choices = (asked for asked in table.questions if isinstance(asked, AskedChoice))
    return [asked for asked in choices if _needs_solving(table, asked)]
