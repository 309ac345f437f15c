import io
import json
import tomllib
from pathlib import Path

import pytest

from secha.formats.importing import import_file
from secha.formats.rosters import load_roster, roster_path

LINES = Path(__file__).parent / "samples" / "wastelands-lines.txt"


def arms(fighter):
    return [(w["name"].lower(), w["damage"], w["reach"]) for w in fighter["weapons"]]


def test_the_sample_lines_are_read_to_their_numbers(secha):
    answer = secha("import", LINES, "--json").json
    wanderer, beast, vagrants, huntress, rats = answer["fighters"]
    assert answer["rules"] == "wastelands"
    assert (wanderer["wounds"], wanderer["armour"]) == ("3:2:1", 2)
    assert arms(wanderer) == [("праща", "4/10/14", "sling"), ("нож", "2/6/9", "knife")]
    assert wanderer["weapons"][0]["opening"] == 1
    assert beast["wounds"] == "4:3:2"
    assert [damage for _, damage, _ in arms(beast)] == ["2/8/12", "5/9/10"]
    assert (vagrants["count"], vagrants["wounds"]) == (3, "3:2:1")
    assert (vagrants["weapons"][0]["damage"], vagrants["weapons"][0]["bone"]) == ("2/6/9", True)
    assert [reach for _, _, reach in arms(huntress)] == ["spear", "sling"]
    assert huntress["weapons"][0]["guard"] == 3
    assert (rats["count"], rats["wounds"], arms(rats)[0][1]) == (5, "1:0:0", "4/11/16")


def test_standard_input_gives_toml_and_the_warnings_go_apart(secha, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("Упырь: HD 1".encode("cp1251"))))
    ran = secha("import")
    assert tomllib.loads(ran.out)["fighters"][0]["name"] == "Упырь"
    assert ran.err.splitlines()[1].startswith("Warning: Упырь: assumed")


@pytest.mark.parametrize("suffix", ["toml", "csv", "tsv", "xlsx"])
def test_a_written_file_reads_back_and_is_not_written_over(secha, tmp_path, suffix):
    file = tmp_path / f"party.{suffix}"
    assert secha("import", LINES, "-o", file, "--lang", "ru").code == 0
    assert import_file(file).fighters == import_file(LINES).fighters
    assert "--replace" in secha("import", LINES, "-o", file).err
    assert secha("import", LINES, "-o", file, "--replace").code == 0


def test_a_text_file_is_notation(secha, tmp_path):
    secha("import", LINES, "-o", tmp_path / "party.txt")
    assert (
        (tmp_path / "party.txt").read_text("utf-8").startswith("Wanderer 3:2:1, Sling 4/10/14 +1")
    )


def test_its_own_json_reads_back(secha, tmp_path):
    answer = secha("import", LINES, "--json").json
    (tmp_path / "x.json").write_text(json.dumps(answer))
    assert secha("import", tmp_path / "x.json", "--json").json["fighters"] == answer["fighters"]


def test_fighters_join_a_roster_and_the_catalogue(secha, tmp_path):
    file = tmp_path / "eel.txt"
    file.write_text("2x Eel 2:1:1, Teeth 3/7/11")
    secha("import", file, "--roster", "Pond")
    assert "2 fighters join" in secha("import", file, "--roster", "pond", "--catalogue").err
    assert len(load_roster("Pond").fighters) == 2
    odds = secha("odds", "Pond", "--vs", "3x eel", "--fights", 10, "--method", "sample", "--json")
    assert list(odds.json["win"]) == ["Pond", "Eel"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--rules", "hyperborea"], "this is for Wastelands, not Hyperborea"),
        (["--to", "cvs"], "did you mean “csv”?"),
        (["--to", "xlsx"], "--output"),
    ],
)
def test_a_wrong_option_exits_2(secha, options, cause):
    ran = secha("import", LINES, *options)
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err


def test_notation_says_what_it_cannot_hold(secha, tmp_path):
    file = tmp_path / "troll.toml"
    file.write_text('rules = "hyperborea"\nfighters = [{ name = "T", hd = 6, backstab = true }]')
    assert "cannot hold all of backstab" in secha("import", file, "--to", "notation").err


def test_a_roster_whose_count_was_put_in_quotes_still_takes_fighters(secha):
    secha("import", LINES, "--roster", "Band")
    file = roster_path("Band")
    file.write_text(file.read_text("utf-8").replace("count = 5", 'count = "5"'), "utf-8")
    assert secha("import", LINES, "--roster", "Band").code == 0
    assert [entry.get("count") for entry in load_roster("Band").checked()][4::5] == [5, 5]
