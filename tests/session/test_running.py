"""Inputs are worked out apart from the loop that serves the pages."""

import asyncio
import threading

from secha.analysis.tactics import BEST
from secha.session import running as running_module
from secha.session.chair import Chair
from secha.session.running import Running
from secha.table.seating import PERSON
from secha.table.table import Table
from tests.session.sitting import session_of

PATIENCE = 120


def duel():
    return session_of("wastelands", ["Vagrant"], ["Rat"], engaged=True).table


def test_pages_are_served_during_a_long_input_and_the_next_waits_its_turn(monkeypatch):
    monkeypatch.setattr(running_module, "_SLOW_SECONDS", 0)
    played, may_end = threading.Event(), threading.Event()

    def long_input(table):
        table.finish()
        played.set()
        assert may_end.wait(PATIENCE)

    async def scenario():
        told = asyncio.Event()
        running = Running(duel(), told.set)
        screen = Chair(running)
        first = asyncio.create_task(running.play(long_input))
        second = asyncio.create_task(running.play(lambda table: table.note("afterwards")))
        await told.wait()
        await asyncio.to_thread(played.wait, PATIENCE)
        await running.catch_up()
        assert running.is_working
        assert (screen.sight.verdict, running.table.revision) == ("", 0)
        may_end.set()
        await asyncio.gather(first, second)
        assert screen.sight.verdict
        assert not running.is_working

    asyncio.run(asyncio.wait_for(scenario(), PATIENCE))
    assert Table.open().events()[-1]["text"] == "afterwards"


def test_the_server_can_stop_in_the_middle_of_a_long_input():
    begun, may_end, ended = threading.Event(), threading.Event(), threading.Event()

    def long_input(table):
        begun.set()
        may_end.wait(PATIENCE)
        ended.set()

    async def serve_briefly():
        playing = asyncio.create_task(Running(duel(), lambda: None).play(long_input))
        assert await asyncio.to_thread(begun.wait, PATIENCE)
        playing.cancel()

    asyncio.run(serve_briefly())
    assert not ended.is_set()
    may_end.set()


def test_drawing_a_page_never_solves_for_best_and_the_suggestion_follows():
    table = duel()
    table.set_player(BEST, sides=[0])
    table.set_player(PERSON, sides=[0])
    running = Running(table, lambda: None)
    (asked,) = table.questions
    assert running.suggestion(asked) is None
    asyncio.run(running.catch_up())
    assert running.suggestion(asked) == asked.suggestion
