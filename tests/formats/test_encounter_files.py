import subprocess
import sys

import pytest

from secha.core.languages import use_language
from secha.core.registry import rule_set
from secha.formats.encounters import check_encounter, load_encounter, parse_encounter
from secha.formats.rosters import Roster, save_roster
from tests.formats.support import DUEL, refusal
from tests.support import REFERENCE


def fault(old, new):
    assert old in DUEL
    return refusal(parse_encounter, DUEL.replace(old, new), "duel.toml")


def test_a_misspelt_key_names_its_line_its_place_and_the_nearest_key():
    assert fault("opening", "openning") == (
        "duel.toml, line 11, side “Странники”, fighter “Странник”, weapon “Праща”, openning: "
        "unknown key “openning”; did you mean “opening”?"
    )


def test_the_message_is_in_russian_too():
    use_language("ru")
    assert fault("count = 2", "count = 0") == (
        "duel.toml, строка 20, сторона «Foes», боец «Hulk», count: должно быть не меньше 1, а не 0"
    )


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ("2/6/9", "6/2/9", "line 12", "out of order"),
        ("count = 2", "count = 900000000", "line 20", "must be at most 2000, not 900000000"),
        ("count = 2", "count = 2.5", "line 20", "must be a whole number, not 2.5"),
        ("count = 2", "count = true", "line 20", "must be a whole number, not true"),
        ("count = 2", "count = 2000", "sides", "at most 2000 fighters"),
        ("count = 2", "count = 2\nCount = 3", "fighter “Hulk”", "“count” is given twice"),
        ("hidden = true", 'hidden = "maybe"', "hidden", "must be true or false, not “maybe”"),
        ('"knife"', '"knif"', "line 12", "did you mean “knife”?"),
        ('"plain"', '"plian"', "line 5", "best, perfect; did you mean “plain”?"),
        ('"wastelands"', '"wasteland"', "line 1", "did you mean “wastelands”?"),
        ('rules = "wastelands"', "", "duel.toml", 'rules = "wastelands"'),
        ('wounds = "4:3:2"', "", "line 18", "the key “wounds” is missing"),
        ('name = "Foes"', "", "side 2", "the key “name” is missing"),
        ('name = "Foes"', 'name = "странники"', "sides", "two sides are named"),
        ('"Hulk"', f'"{"x" * 300}"', "line 19", "at most 200 letters"),
        ("\n\n[[sides]]", "\nformat = 2\n[[sides]]", "line 2", "a newer Secha"),
    ],
)
def test_a_fault_names_its_place_and_its_cause(old, new, place, cause):
    where, _, why = fault(old, new).partition(": ")
    assert place in where
    assert cause in why


@pytest.mark.parametrize(
    ("key", "place"),
    [("death", "under [options]"), ("tactic", "on a side"), ("hide", "on a fighter")],
)
def test_a_good_key_in_the_wrong_table_is_told_where_it_goes(key, place):
    assert fault("rules =", f"{key} = 1\nrules =").endswith(f"“{key}” here; it goes {place}")


def test_one_side_is_not_a_fight():
    assert "two sides" in refusal(parse_encounter, DUEL[: DUEL.rindex("[[sides]]")])


def test_a_fault_in_a_line_of_notation_names_that_line():
    text = 'rules = "wastelands"\n[[sides]]\nname = "A"\nfighters = [\n"Vagrant",\n"Vagrent",\n]'
    assert refusal(parse_encounter, text).startswith("line 6, side “A”, fighter “Vagrent”: ")


def test_a_value_that_may_have_two_types_gets_one_complaint():
    text = (REFERENCE / "h-charge.toml").read_text("utf-8")
    assert "hp: must be at least 1" in refusal(parse_encounter, text.replace("hp = 11", "hp = 0"))
    assert "hp 2: must be" in refusal(parse_encounter, text.replace("hp = 11", "hp = [1, 0]"))


@pytest.mark.parametrize("content", [b"", b" \r\n", b"\xef\xbb\xbf", b"# nothing yet\n"])
def test_an_empty_file_is_called_so(content):
    assert refusal(parse_encounter, content, "x.toml") == "x.toml: it is empty"


def test_a_folder_and_a_missing_file_are_told_apart(tmp_path):
    assert "a folder" in refusal(load_encounter, tmp_path)
    assert "no such file" in refusal(load_encounter, tmp_path / "none.toml")
    assert "no such file" in refusal(load_encounter, "x" * 5000)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("rules", "RULES"),
        ("wastelands", "Wastelands"),
        ("wastelands", "Пустоши"),
        ("sides", "Sides"),
        ("name", "Name"),
        ("plain", "Plain"),
        ("sling", "SLING"),
        ("true", "True"),
        ("true", '"yes"'),
        ("count = 2", 'count = "2"'),
        ("count = 2", "count = 2.0"),
        ('"Foes"', "“Foes”"),
        (" = ", "\u00a0=\u00a0"),
        ("rules", "format = 1\nrules"),
    ],
)
def test_another_way_of_typing_gives_the_same_encounter(old, new):
    assert parse_encounter(DUEL.replace(old, new)).data == parse_encounter(DUEL).data


def test_an_example_is_found_in_either_letter_case_or_suggested():
    name = next(iter(rule_set("wastelands").examples))
    assert load_encounter(name.upper()).data == load_encounter(name).data
    assert f"did you mean “{name}”?" in refusal(load_encounter, f"{name}x")


@pytest.mark.parametrize(
    ("own", "other"), [("wastelands", "hyperborea"), ("hyperborea", "wastelands")]
)
def test_loading_imports_neither_the_other_rules_nor_a_heavy_library(own, other):
    code = (
        "import sys; from secha.formats.encounters import load_encounter;"
        f"load_encounter({next(iter(rule_set(own).examples))!r}); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    unwanted = {f"secha.{other}", "charset_normalizer", "openpyxl", "secha.hyperborea.importing"}
    assert f"secha.{own}" in loaded
    assert unwanted.isdisjoint(loaded)


def test_a_roster_follows_a_sides_own_fighters_and_can_name_it():
    save_roster(Roster("Артель", "wastelands", ({"name": "Ёж", "wounds": "2:1:1"},)))
    sides = [{"roster": "артель"}, {"name": "B", "fighters": ["Vagrant"], "roster": "Артель"}]
    first, second = check_encounter({"rules": "wastelands", "sides": sides}).data["sides"]
    assert first == {"name": "Артель", "fighters": [{"name": "Ёж", "wounds": "2:1:1"}]}
    assert [fighter["name"] for fighter in second["fighters"]] == ["Vagrant", "Ёж"]
    wrong = refusal(check_encounter, {"rules": "hyperborea", "sides": sides})
    assert wrong == "side 1, roster: this is for Wastelands, not Hyperborea"
