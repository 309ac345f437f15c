"""Programs written for the release keep working."""

import inspect
import io
import json
import os
import re
import shlex
import subprocess
import sys
from operator import attrgetter

import pytest

import secha as library
from tests.promises.release import RELEASE, keys_of, less_what_is_new, recorded
from tests.support import ROOT
from tests.test_docs import run_examples

SURFACE = recorded("surface")

# Run apart, since this process may have imported today's brawl, which has the same name.
WITH_ITS_BRAWL = """
import json
import secha, secha_brawl
from tests.core import test_conformance as conformance

conformance.test_random_legal_play_keeps_the_contract_and_reaches_every_action_and_event("brawl")
conformance.test_the_sampling_and_table_drivers_play_the_same_fight("brawl")

table = secha.play("tavern", seed=1)
table.answer({asked.ticket: asked.suggestion for asked in table.questions})
table.undo()
table.finish()
stored = secha.resume(2)
asked = [asked.question.key for asked in stored.questions]
log = stored.to_json()
stored.finish()
print(json.dumps({
    "from": secha_brawl.__file__,
    "stored": {"asked": asked, "log": log},
    "over": [table.fight.is_over(), stored.fight.is_over()],
    "told": table.document("ru", players=True).written("text"),
    "fight": secha.fight("tavern", dice=[3, 1, 1, 3, 1, 3, 1, 3]).to_json(),
    "exact": secha.odds("tavern", method="exact").win,
    "sampled": secha.odds("tavern", method="sample", fights=3000, seed=1, workers=2).win,
    "advised": len(secha.advise("tavern").actions),
}))
"""


@pytest.mark.usefixtures("upgraded")
def test_its_third_rule_set_conforms_is_played_and_gives_its_odds(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", f"{os.environ['PYTHONPATH']}{os.pathsep}{ROOT}")
    ran = subprocess.run([sys.executable, "-c", WITH_ITS_BRAWL], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    found, then = json.loads(ran.stdout), recorded("stored")["fights"]["Tavern"]
    assert found["from"].startswith(str(tmp_path))
    assert found["stored"]["asked"] == then["asked"]
    assert less_what_is_new(found["stored"]["log"], then["log"]) == then["log"]
    assert found["over"] == [True, True]
    assert "Farmhand" in found["told"]
    assert (found["fight"]["winner"], found["fight"]["rounds"]) == ("Sailors", 4)
    assert found["exact"]["Sailors"] == pytest.approx(0.53840933)
    assert found["sampled"] == pytest.approx(found["exact"], abs=0.05)
    assert found["advised"] > 1


@pytest.mark.parametrize("page", ["README.md", "library.md"])
def test_its_examples_run(page, secha, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(RELEASE / page, secha)


@pytest.mark.parametrize(("name", "arguments"), SURFACE["functions"].items())
def test_a_function_takes_the_arguments_that_it_took(name, arguments):
    """`*` marks those that were taken by keyword only, and so have no place to keep."""
    now = list(inspect.signature(attrgetter(name)(library)).parameters)
    now = [argument for argument in now if argument != "self"]
    placed = [argument for argument in arguments if not argument.startswith("*")]
    assert now[: len(placed)] == placed
    assert {argument.lstrip("*") for argument in arguments} <= set(now)


@pytest.mark.parametrize(("command", "flags"), SURFACE["flags"].items())
def test_a_command_has_the_flags_that_it_had(command, flags, secha):
    ran = secha(*command.split(), "--help")
    assert ran.code == 0, ran.err
    assert set(flags) <= set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", ran.out))


@pytest.mark.usefixtures("upgraded")
def test_command_lines_print_the_json_keys_that_they_printed(secha, monkeypatch):
    missing = {}
    for line, keys in SURFACE["keys"].items():  # each builds on those before
        monkeypatch.setattr(sys, "stdin", io.StringIO("auto\nquit\n"))
        if lost := set(keys) - keys_of(secha(*shlex.split(line), "--json").json):
            missing[line] = lost
    assert not missing
