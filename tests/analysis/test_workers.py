import json
import os
import signal
import subprocess
import sys
import time

import pytest

from secha.analysis.odds import odds
from secha.analysis.workers import Workforce
from tests.analysis.fights import reference
from tests.support import REFERENCE, SECHA

ASKED = {"method": "sample", "seed": 5}


@pytest.fixture
def awaited(hired, monkeypatch):
    """Every worker is ready before any batch is given out, so that it gets some."""
    hear = Workforce.hear

    def hear_once_ready(workforce, wait):
        while workforce._inbox.qsize() < len(hired):
            time.sleep(0.01)
        monkeypatch.setattr(Workforce, "hear", hear)
        return hear(workforce, wait)

    monkeypatch.setattr(Workforce, "hear", hear_once_ready)


@pytest.mark.parametrize("fights", [None, 7_777])
@pytest.mark.usefixtures("awaited")
def test_a_seed_gives_the_same_odds_on_any_number_of_workers(hired, fights):
    fight = reference("w-mirror")
    shared = odds(fight, workers=3, fights=fights, **ASKED)
    assert shared == odds(fight, workers=1, fights=fights, **ASKED)
    assert len(hired) == 2
    assert all(worker.told >= 4 for worker in hired)
    assert all(worker._process.poll() is not None for worker in hired)


@pytest.mark.usefixtures("awaited")
def test_the_batches_of_a_dead_worker_are_played_all_the_same(hired):
    def kill_one(progress):
        if progress.done > 2000:
            hired[0].kill()

    fight = reference("w-mirror")
    survived = odds(fight, workers=2, fights=30_000, progress=kill_one, **ASKED)
    assert survived == odds(fight, workers=1, fights=30_000, **ASKED)
    assert 4 <= hired[0].told < 20  # it is given no more once it has died


def test_where_no_process_can_start_the_caller_plays_every_fight(monkeypatch):
    monkeypatch.setattr(sys, "executable", "no-such-python")
    assert odds(reference("w-mirror"), workers=2, fights=3000, **ASKED).fights == 3000


def test_a_script_without_a_main_guard_runs_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from secha.analysis.odds import odds\n"
        "from secha.formats.encounters import load_encounter\n"
        "print('started')\n"
        f"fight = load_encounter({str(REFERENCE / 'w-mirror.toml')!r}).start()\n"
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
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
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
