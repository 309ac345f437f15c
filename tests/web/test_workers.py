"""The page's analysis, in processes of its own."""

import asyncio
import os
import socket
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from secha.analysis.progress import Progress
from secha.core.errors import SechaError
from secha.formats.encounters import load_encounter
from secha.web import jobs
from secha.web.workers import Errand, Worker
from tests.support import EXPECTED, REFERENCE
from tests.web.driving import PATIENCE

ABANDONING = """
import os, sys
from secha.analysis.workers import Worker

Worker().submit(exec, f'''
import socket, time
held = socket.create_connection(("127.0.0.1", {sys.argv[1]}))
time.sleep(3600)
''')
sys.stdin.read()
os._exit(0)
"""


def test_a_worker_is_replaced_when_it_dies_or_its_job_is_given_up():
    async def scenario(worker):
        first = await worker.do(os.getpid)
        assert first != os.getpid()
        with pytest.raises(SechaError, match="cut short"):
            await worker.do(os._exit, 1)
        endless = asyncio.create_task(worker.do(time.sleep, 3600))
        await asyncio.sleep(0)
        endless.cancel()
        with pytest.raises(SechaError, match="no such file or example"):
            await worker.do(load_encounter, "nothing-of-the-kind")
        assert await worker.do(os.getpid) != first

    worker = Worker()
    try:
        asyncio.run(asyncio.wait_for(scenario(worker), PATIENCE))
    finally:
        worker.stop()


def test_an_errand_tells_how_far_it_has_come_and_never_goes_back():
    async def job(told):
        for done in (10, 40, 30):
            told(Progress(False, done, 100))
            shares.append(errand.share)

    async def wait():
        await errand

    shares, errand = [], Errand(job)
    asyncio.run(wait())
    assert shares == [0.1, 0.4, 0.4]


def test_a_busy_worker_ends_with_a_server_that_never_stopped_it():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        command = [sys.executable, "-c", ABANDONING, str(listener.getsockname()[1])]
        with subprocess.Popen(command, stdin=subprocess.PIPE):
            worker, _ = listener.accept()
    with worker, suppress(ConnectionResetError):
        worker.settimeout(PATIENCE)
        assert worker.recv(1) == b""


@pytest.mark.parametrize(("seconds", "method"), [(3600, "exact"), (-1, "sampled")])
def test_quick_odds_are_exact_if_time_allows_and_honestly_sampled_if_not(
    monkeypatch, seconds, method
):
    monkeypatch.setattr(jobs, "_SECONDS", seconds)
    encounter = load_encounter(REFERENCE / "w-beast.toml")
    found = jobs.quick_odds(encounter.rules.dump(encounter.start()), {}, None)
    side, chance = next(iter(EXPECTED["w-beast.toml"]["win"].items()))
    assert found.method == method
    low, high = found.interval[side]
    assert low - 1e-6 <= chance <= high + 1e-6
