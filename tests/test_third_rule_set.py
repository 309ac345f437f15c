"""The guide's rule set, found through its entry point and played with no change to Secha."""

import json
import os
import subprocess

import pytest

from tests.support import SECHA, install_brawl


@pytest.fixture(autouse=True)
def _installed(tmp_path, monkeypatch):
    install_brawl(tmp_path / "packages")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "packages"), prepend=os.pathsep)


def run(*arguments, typed=""):
    done = subprocess.run([*SECHA, *arguments], input=typed, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_it_is_fought():
    fight = json.loads(run("fight", "tavern", "--dice", "3,1,1,3,1,3,1,3", "--json"))
    assert (fight["winner"], fight["rounds"]) == ("Sailors", 4)


def test_its_odds_are_solved_and_sampled():
    exact = json.loads(run("odds", "tavern", "--json"))
    sampled = run(
        "odds", "tavern", "--method", "sample", "--fights", "2000", "--seed", "1", "--json"
    )
    assert exact["method"] == "exact"
    assert json.loads(sampled)["win"] == pytest.approx(exact["win"], abs=0.05)


def test_it_is_played_at_the_prompt():
    run("play", "tavern", "--seed", "1", typed="swing farmhand 2\nauto\nundo\nquit\n")
    log = json.loads(run("log", "--json"))
    first_punch = next(event for event in log["events"] if event["type"] == "punch")
    assert (log["rounds"], first_punch["target"]) == (1, 2)


def test_it_has_adventures_though_it_knows_nothing_of_them(tmp_path):
    file = tmp_path / "crawl.toml"
    scenes = '[[scenes]]\nencounter = "tavern"\nrest = "night"\n' * 2
    file.write_text(f'rules = "brawl"\nparty = [{{ name = "Bosun", hp = 5 }}]\n{scenes}')
    found = json.loads(run("adventure", str(file), "--fights", "400", "--seed", "1", "--json"))
    assert found["completed"] == pytest.approx(found["scenes"][0]["won"] ** 2, abs=0.06)
    assert "no wounds" in found["remarks"][0]
    assert "Scene 2 of 2" in run("play", str(file), typed="end party\nrest\nscene\nquit\n")
