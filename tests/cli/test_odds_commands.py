import subprocess
import sys

import pytest

from secha.formats.encounters import load_encounter
from secha.table.table import Table
from tests.support import EXPECTED, REFERENCE

MIRROR, CROWD = REFERENCE / "w-mirror.toml", REFERENCE / "bench-4v8.toml"


def test_odds_say_how_they_were_found_and_what_they_assumed(secha):
    exact = secha("odds", MIRROR).out
    assert all(part in exact for part in ("Exact odds", "44.6%", "10.7%", "Foes — plain"))
    sampled = secha("odds", MIRROR, "--method", "sample", "--fights", 200, "--seed", 4).out
    assert all(part in sampled for part in ("200 fights (seed 4)", "95%", "0.0–1.9"))


def test_json_has_the_same_keys_and_names_in_russian(secha):
    found = secha("odds", MIRROR, "--json", "--lang", "ru").json
    assert found == secha("odds", MIRROR, "--json").json
    assert found["win"] == pytest.approx(EXPECTED[MIRROR.name]["win"])
    assert found["interval"]["Foes"] == [found["win"]["Foes"]] * 2
    assert (found["method"], found["fights"]) == ("exact", None)


def test_a_tactic_can_be_assumed_for_one_side_or_for_all(secha):
    def assumed(*options):
        return secha("odds", MIRROR, "--json", *options).json["tactics"]

    assert assumed("--tactic", "foes=seasoned") == {"Wanderers": "plain", "Foes": "seasoned"}
    assert set(assumed("--tactic", "seasoned").values()) == {"seasoned"}


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("command", ["odds", "advise"])
def test_output_fits_80_columns(secha, command, language):
    ran = secha(command, CROWD, "--method", "sample", "--fights", 3, "--lang", language)
    assert ran.code == 0
    assert max(map(len, ran.out.splitlines())) <= 80


def test_advise_prints_the_best_action_first(secha):
    advice = secha("advise", MIRROR, "--side", "Foes", "--json").json
    chances = [action["win"] for action in advice["actions"]]
    assert chances[0] == pytest.approx(advice["win"])
    assert chances[0] > chances[-1]
    assert advice["win"] >= EXPECTED[MIRROR.name]["win"]["Foes"]
    assert {"fighter", "action", "win"} <= set(advice["actions"][0])


def test_a_saved_fight_is_taken_as_it_stands(secha):
    table = Table.create(load_encounter(MIRROR), seed=1, name="Tuesday")
    while table.fight.round < 2 and not table.fight.is_over():
        table.auto()
    found = secha("odds", "tuesday", "--json").json
    assert sum(found["lengths"][: table.fight.round]) == 0
    assert found == secha("odds", "--latest", "--json").json != secha("odds", MIRROR, "--json").json
    assert secha("advise", table.number, "--json").json["win"] >= found["win"]["Wanderers"] - 1e-9


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["odds"], "ENCOUNTER or --latest"),
        (["odds", "--latest"], "no saved fight"),
        (["odds", "nowhere.toml"], "nowhere.toml"),
        (["odds", MIRROR, "--fights", "0"], "--fights"),
        (["odds", MIRROR, "--method", "guess"], "auto, exact, sample"),
        (["advise", MIRROR, "--side", "Fos"], "did you mean “Foes”"),
    ],
)
def test_bad_input_gets_one_message(secha, arguments, complaint):
    ran = secha(*arguments)
    assert (ran.code, ran.out) == (2, "")
    assert complaint in ran.err


def test_a_duels_odds_import_nothing_heavy():
    script = (
        "import sys; from secha.cli.main import run; run(['odds', sys.argv[1]]); "
        "print({'numpy', 'scipy', 'multiprocessing', 'concurrent', 'sqlite3', "
        "'secha.analysis.exact.best_play', 'secha.table'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-X", "utf8", "-c", script, MIRROR])
    assert printed.splitlines()[-1] == b"set()"


def test_odds_take_a_changed_value(secha):
    changed = secha("odds", "knives", "--set", "turns=alternating", "--json").json
    assert changed["win"]["Wanderers"] > secha("odds", "knives", "--json").json["win"]["Wanderers"]
