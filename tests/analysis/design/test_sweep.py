import csv
import json
import os
import pickle
import re
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from secha.analysis.design.sweep import sweep
from secha.analysis.odds import odds
from secha.core.errors import SechaError
from secha.core.messages import say
from tests.analysis.design.encounters import MINIONS, scuffle
from tests.support import SECHA

GRID = ["Rat.count=1..4", "Hero.armour=0,1"]
SAMPLED = {"method": "sample", "fights": 200, "seed": 3, "workers": 1}


def interrupted(after, encounter, grid, **asked):
    def stop(progress):
        if progress.done == after:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sweep(encounter, grid, progress=stop, **asked)


@pytest.mark.parametrize("method", ["exact", "sample"])
def test_a_cell_has_the_odds_of_its_variant(method):
    asked = SAMPLED | {"method": method}
    found = sweep(scuffle(), GRID, side="Them", **asked)
    assert list(found.cells) == [(count, armour) for count in (1, 2, 3, 4) for armour in (0, 1)]
    assert found.cells[3, 1].win == odds(scuffle(count=3).start(), **asked).win["Them"]
    assert pickle.loads(pickle.dumps(found)) == found


def test_workers_change_nothing_even_if_one_is_killed(hired):
    def kill_one(progress):
        if progress.done == 2:
            hired[0].kill()

    shared = sweep(scuffle(), GRID, progress=kill_one, **SAMPLED | {"workers": 3})
    assert shared == sweep(scuffle(), GRID, **SAMPLED)
    assert len(hired) == 2
    assert all(worker._process.poll() is not None for worker in hired)


def test_where_no_process_can_start_the_caller_works_out_every_cell(monkeypatch):
    monkeypatch.setattr(sys, "executable", "no-such-python")
    assert len(sweep(scuffle(), GRID, **SAMPLED | {"workers": 2}).cells) == 8


def test_an_interrupted_sweep_resumes_with_the_seed_that_it_drew(home):
    unseeded = SAMPLED | {"seed": None}
    interrupted(5, scuffle(), GRID, **unseeded)
    resumed = sweep(scuffle(), GRID, **unseeded)
    whole = sweep(scuffle(), GRID, **SAMPLED | {"seed": resumed.seed})
    assert resumed == replace(whole, resumed=5)
    assert not list((home / "sweeps").iterdir())


@pytest.mark.parametrize(
    ("encounter", "grid", "asked"),
    [
        (scuffle(armour=1), GRID, {}),
        (scuffle(), GRID[::-1], {}),
        (scuffle(), GRID, {"seed": 4}),
        (scuffle(), GRID, {"seed": None}),
        (scuffle(), GRID, {"fights": 100}),
        (scuffle(), GRID, {"side": "Them"}),
    ],
)
def test_the_cells_of_another_sweep_are_never_mixed_in(encounter, grid, asked):
    interrupted(3, scuffle(), GRID, **SAMPLED)
    assert sweep(encounter, grid, **SAMPLED | asked).resumed == 0


def test_a_line_torn_by_a_crash_costs_only_its_own_cell(home):
    interrupted(3, scuffle(), GRID, **SAMPLED)
    (journal,) = (home / "sweeps").iterdir()
    journal.write_bytes(journal.read_bytes()[:-20])
    interrupted(4, scuffle(), GRID, **SAMPLED)
    assert sweep(scuffle(), GRID, **SAMPLED).resumed == 4


def test_a_sweep_needs_no_data_folder(home):
    home.write_text("a file where the folder should be")
    assert len(sweep(scuffle(), GRID, **SAMPLED).cells) == 8


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
def test_ctrl_c_ends_the_command_and_its_workers_cleanly(home):
    grid = ["--vary", "Rat.count=1..200", "--method", "sample", "--workers", "2"]
    piped = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [*SECHA, "sweep", MINIONS, *grid], start_new_session=True, **piped
    ) as ran:
        try:
            assert any(re.match("Cells done: [1-9]", line) for line in ran.stderr)
            os.killpg(ran.pid, signal.SIGINT)
            out, err = ran.communicate(timeout=60)
        finally:
            ran.kill()
    assert (ran.returncode, out) == (130, "")
    assert err.endswith("The same command will go on from here.\n")
    assert list((home / "sweeps").iterdir())
    with pytest.raises(ProcessLookupError):
        os.killpg(ran.pid, 0)


def test_no_cell_of_the_csv_is_a_formula():
    found = sweep(scuffle(rat="+Rat"), ["+Rat.wounds=3:2:1", "engaged=yes"], **SAMPLED)
    headings, row = csv.reader(found.to_csv().splitlines())
    assert (headings[:3], row[:2]) == (["'+Rat.wounds", "engaged", "win"], ["3:2:1", "true"])
    assert float(row[2]) == found.cells["3:2:1", True].win


def test_a_saved_csv_keeps_a_track_from_becoming_a_time():
    found = sweep(scuffle(), ["Rat.wounds=3:2:1"], **SAMPLED)
    assert found.to_csv(for_spreadsheet=True).splitlines()[1].startswith('"\'3:2:1",')


def test_the_command_prints_and_saves_the_same_figures(secha, tmp_path):
    asked = ("sweep", MINIONS, "--vary", "Rat.count=1,2", "--seed", 1)
    printed = secha(*asked, "--json", "-o", tmp_path / "grid.csv").json
    as_csv = secha(*asked, "--csv", "-o", tmp_path / "grid.json")
    assert json.loads((tmp_path / "grid.json").read_text("utf-8")) == printed
    assert (tmp_path / "grid.csv").read_text("utf-8-sig") == as_csv.out
    assert [cell["values"] for cell in printed["cells"]] == [{"Rat.count": 1}, {"Rat.count": 2}]
    assert "Tactics assumed" in as_csv.err


def test_what_was_not_modelled_is_named_once():
    notes = sweep(scuffle(notes=["gnaws ropes"]), GRID, **SAMPLED).notes()
    assert [say(note, "en") for note in notes[2:]] == ["Not modelled for Rat: gnaws ropes"]


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ([], "name something to vary"),
        (["Rat.count=1..101", "Hero.armour=1..100"], "10100 cells"),
        (["Rat.count=1,2", "rat.count=3"], "cannot be changed together"),
        (["Rat.count=1,1500", "Hero.count=1,1500"], "Rat.count = 1500, Hero.count = 1500"),
    ],
)
def test_a_wrong_grid_is_refused_before_any_cell_is_played(grid, cause):
    with pytest.raises(SechaError, match=cause):
        sweep(scuffle(), grid, progress=pytest.fail)
