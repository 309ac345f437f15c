import asyncio
import subprocess
import threading
from contextlib import suppress

import pytest

from secha.chat.bot import run
from secha.chat.line import Line
from secha.core.messages import say
from secha.table.table import Table
from tests.chat.stand_in import PATIENCE, TOKEN, Telegram, User, until
from tests.support import SECHA


class Evening:
    """A group, its people, and the real bot, which talks only to the stand-in."""

    def __init__(self):
        self.telegram = Telegram()
        self.group = self.telegram.group(-1)
        names = ("Greta", "Anna", "Boris", "Stranger")
        people = (User(self.telegram, id, name) for id, name in enumerate(names, 11))
        self.master, self.anna, self.boris, self.stranger = people
        self.console = []
        self.stop = lambda: None

    def start(self):
        """In a thread, which spares the test aiogram's long import."""
        line, loop = (
            Line(self.telegram.url, lambda text: self.console.append(say(text))),
            asyncio.new_event_loop(),
        )
        ready = threading.Event()
        task = loop.create_task(run(line, self.master.id, lambda _: ready.set()))

        def work():
            with suppress(asyncio.CancelledError):
                loop.run_until_complete(task)

        def stop():
            loop.call_soon_threadsafe(task.cancel)
            thread.join(PATIENCE)
            loop.close()
            self.stop = lambda: None

        (thread := threading.Thread(target=work, daemon=True)).start()
        self.stop = stop
        assert ready.wait(PATIENCE)

    def start_process(self, *command):
        """Stopping it is a kill."""
        flags = ["--master", str(self.master.id), "--api-url", self.telegram.url]
        process = subprocess.Popen(
            [*SECHA, *(command or ["bot"]), *flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

        def stop():
            process.kill()
            self.console.append(process.communicate()[0])
            self.stop = lambda: None

        self.stop, said = stop, ""
        while "is listening" not in said:
            said += (line := process.stdout.readline())
            assert line, said
        self.console.append(said)
        return said

    def sit(self, encounter, group=None, seed=1, **fighters):
        """Bring a fight to the group, and seat players by the buttons."""
        table, group = (
            encounter if isinstance(encounter, Table) else Table.create(encounter, seed),
            group or self.group,
        )
        self.master.writes(f"/resume {table.number}", group)
        for player, fighter in fighters.items():
            getattr(self, player).presses(fighter, group)
            self.master.presses("Allow", group)
        until(lambda: group.shown)
        table.refresh()
        return table


@pytest.fixture
def evening(monkeypatch, home):
    monkeypatch.setenv("SECHA_TELEGRAM_TOKEN", TOKEN)
    evening = Evening()
    yield evening
    evening.stop()
    evening.telegram.shutdown()
    evening.telegram.server_close()
    secret = TOKEN.partition(":")[2]
    assert secret not in "".join(evening.console)
    assert "Traceback" not in "".join(evening.console)
    assert not [f for f in home.rglob("*") if f.is_file() and secret.encode() in f.read_bytes()]
    assert not [one for one in evening.telegram.refused if "parse" in one or "LONG" in one.upper()]


@pytest.fixture
def bot(evening):
    evening.start()
    evening.master.writes("/start")
    return evening
