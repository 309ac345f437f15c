"""What a game master meets before he knows the commands."""

import zipfile

import pytest

from tests.support import REFERENCE

DUEL = REFERENCE / "h-duel.toml"


def test_quit_leaves_the_setting_up(typed):
    ran = typed("play", "quit", "beast")
    assert (ran.code, "no fight was set up" in ran.err) == (2, True)


def test_being_surprised_is_not_called_a_success(typed):
    assert "surprised on 2 or less" in typed(["play", DUEL, "--real-dice", "all"]).out


def test_the_log_says_once_that_best_gave_way(typed, secha, monkeypatch):
    monkeypatch.setattr("secha.analysis.exact.solving.QUICK_PLAN", 1)
    typed(["play", DUEL, "--seed", 1], "player foes best", "auto 2", "heal raider 9", "auto")
    assert secha("log").out.count("Foes — seasoned instead") == 1
    assert "seasoned instead" not in secha("log", "--players").out


def test_a_roster_names_its_side(secha):
    secha("rosters", "add", "Old hands", "Wanderer + Spearman")
    fighters = secha("fight", "old hands", "--vs", "Boar", "--json").json["fighters"]
    assert [fighter["side"] for fighter in fighters] == ["Old hands", "Old hands", "Boar"]


def test_fighters_without_foes_are_told_from_a_missing_file(secha):
    assert "--vs" in secha("odds", "Hunter 3:2:1, Spear").err
    assert "ambush" in secha("odds", "ambsh").err


def test_odds_of_a_flight_say_how_to_get_those_of_the_fight(secha):
    asked = ("odds", "Wanderer 3:2:1, Knife 2/6/9", "--vs", "3x Vagrant", "--fights", 100)
    assert "Wanderer: flees by choice" in secha(*asked).out
    assert "flees" not in secha(*asked, "--tactic", "plain", "--method", "sample").out


@pytest.mark.parametrize(
    ("command", "file"),
    [(["log"], "log.docx"), (["sweep", DUEL, "--vary", "distance=0"], "grid.xlsx")],
)
def test_text_is_not_saved_under_the_name_of_a_document(typed, secha, tmp_path, command, file):
    typed(["play", DUEL])
    assert "another ending" in secha(*command, "-o", tmp_path / file).err
    assert not (tmp_path / file).exists()


@pytest.mark.parametrize(("part", "kind"), [("content.xml", "odt"), ("word/document.xml", "docx")])
def test_a_document_of_another_kind_is_not_called_damaged(secha, tmp_path, part, kind):
    with zipfile.ZipFile(tmp_path / "party", "w") as archive:
        archive.writestr(part, "")
    assert f"{kind} files are not read" in secha("import", tmp_path / "party").err
