"""`import secha` gives what the commands do."""

import pickle
import subprocess
import sys

import pytest

import secha as library

EEL = "Barrow Eel (×2): MV 20 | AC 6 | HD 2+1 | #A 1/1 (bite) | D 1d6 | ML 8"
ROUGH = {"method": "sample", "fights": 40, "seed": 1}


@pytest.mark.parametrize("job", ["odds", "advise", "balance", "compare", "sweep"])
def test_a_function_gives_what_its_command_prints(secha, job):
    vary = {} if job in ("odds", "advise") else {"vary": "Rat.count=2,3"}
    flags = [part for key, value in (ROUGH | vary).items() for part in (f"--{key}", value)]
    printed = secha(job, "rats", "--tactic", "Swarm=plain", "--json", *flags).json
    found = getattr(library, job)("rats", tactics={"Swarm": "plain"}, **ROUGH | vary)
    assert found.to_json() == printed
    assert printed["tactics"]["Swarm"] == "plain"


def test_a_side_may_be_a_file_of_fighters(tmp_path):
    (file := tmp_path / "eels.txt").write_text(EEL, "utf-8")
    assert library.load("Fighter", vs=file).data == library.load("Fighter", vs=EEL).data


def test_an_encounter_of_other_rules_is_refused(secha):
    with pytest.raises(library.SechaError) as refusal:
        library.load("beast", rules="hyperborea")
    assert str(refusal.value) in secha("odds", "beast", "--rules", "hyperborea").err


def test_a_report_is_not_passed_off_as_another_language():
    with pytest.raises(library.SechaError, match="“de” is not en or ru"):
        library.report("knives", (), **ROUGH).html("de")


@pytest.mark.parametrize("name", library.__all__)
def test_every_public_name_pickles(name):
    assert pickle.loads(pickle.dumps(getattr(library, name))) is getattr(library, name)


SPAWNED = """
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
import secha

def balanced(workers):
    return secha.balance("rats", "Rat.count=2,3", fights=80, seed=1, workers=workers)

if __name__ == "__main__":
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        print(pool.submit(balanced, 2).result() == balanced(1))
        print(pool.submit(secha.balance, "no-such-fight").exception())
"""


def test_jobs_and_their_errors_cross_to_a_spawned_process_and_back(tmp_path):
    (script := tmp_path / "script.py").write_text(SPAWNED)
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert ran.stderr == ""
    assert ran.stdout.startswith("True\nno-such-fight: ")
