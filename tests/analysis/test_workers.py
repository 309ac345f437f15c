import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import wait
from contextlib import closing

import pytest

from secha.analysis.odds import odds
from secha.analysis.pool import Pool
from tests.analysis.fights import reference
from tests.support import REFERENCE, SECHA

ASKED = {"method": "sample", "seed": 5}


def answered(worker):
    return sum(future.done() and not future.exception() for future in worker.futures)


def awaiting(hired):
    """A progress report that lets the workers answer, however slow they are to start."""
    return lambda progress: wait([future for worker in hired for future in worker.futures])


@pytest.mark.parametrize("fights", [None, 7_777])
def test_a_seed_gives_the_same_odds_on_any_number_of_workers(hired, fights):
    fight = reference("w-mirror")
    shared = odds(fight, workers=3, fights=fights, progress=awaiting(hired), **ASKED)
    assert shared == odds(fight, workers=1, fights=fights, **ASKED)
    assert len(hired) == 2
    assert all(answered(worker) >= 3 for worker in hired)
    assert all(worker._process.poll() is not None for worker in hired)


def test_the_batches_of_a_dead_worker_are_played_all_the_same(hired):
    def kill_one(progress):
        if progress.done > 2000:
            hired[0].kill()
        awaiting(hired)(progress)

    fight = reference("w-mirror")
    survived = odds(fight, workers=2, fights=30_000, progress=kill_one, **ASKED)
    assert survived == odds(fight, workers=1, fights=30_000, **ASKED)
    assert 3 <= len(hired[0].futures) < 20  # it is given no more once it has died


@pytest.mark.parametrize("work", [os._exit, time.sleep, len], ids=["dies", "hangs", "raises"])
def test_the_caller_does_the_jobs_that_a_worker_does_not(hired, work):
    def work_here(job, attend):
        if work is not time.sleep:
            wait(hired[0].futures)
        return -job

    with closing(Pool(2)) as pool:
        found = list(pool.results(range(3600, 3700), work, work_here))
    assert found == [-job for job in range(3600, 3700)]
    assert hired[0].futures


def test_the_caller_drops_a_job_when_a_worker_overtakes_it():
    def work_here(job, attend):
        while job == "endless here":
            attend()
            time.sleep(0.01)
        return job

    with closing(Pool(2)) as pool:
        found = pool.results(["quick", "endless here"], str.upper, work_here)
        assert list(found) == ["quick", "ENDLESS HERE"]


def test_work_that_is_over_in_a_moment_starts_no_worker(hired):
    with closing(Pool(2, seconds_alone=3600)) as pool:
        assert list(pool.results("abc", str.upper, lambda job, attend: job)) == [*"abc"]
    assert not hired


def test_where_no_process_can_start_the_caller_plays_every_fight(monkeypatch):
    monkeypatch.setattr(sys, "executable", "no-such-python")
    assert odds(reference("w-mirror"), workers=2, fights=3000, **ASKED).fights == 3000


def test_a_script_without_a_main_guard_runs_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from secha.analysis.odds import odds\n"
        "from secha.formats.encounters import load_encounter\n"
        "print('started')\n"
        f"fight = load_encounter({str(REFERENCE / 'w-mirror.toml')!a}).start()\n"
        "print(odds(fight, method='sample', fights=20_000, workers=2).fights)\n"
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (ran.stdout.split(), ran.stderr) == (["started", "20000"], "")


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
def test_ctrl_c_prints_the_odds_so_far_and_leaves_no_process():
    command = [*SECHA, "odds", REFERENCE / "w-mirror.toml", "--json", "--method", "sample"]
    with subprocess.Popen(
        [*command, "--fights", "1000000000", "--workers", "2"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        try:
            assert process.stderr.readline().startswith(b"Fights played")
            os.killpg(process.pid, signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130
    assert b"Traceback" not in err
    assert json.loads(out)["interrupted"]
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)
