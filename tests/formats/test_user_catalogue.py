from pathlib import Path

import pytest

from secha.core.registry import rule_set
from secha.formats.catalogues import add_to_catalogue, catalogue_folder, catalogue_of
from secha.formats.encounters import check_fighter, load_encounter, parse_encounter
from secha.formats.importing import import_fighters
from tests.formats.support import refusal

CATALOGUE = (Path(__file__).parent / "fixtures" / "catalogue-1.toml").read_text("utf-8")
ENCOUNTER = """rules = "hyperborea"
catalogue = ["own\\\\bog.toml"]
sides = [{ name = "A", fighters = ["warden"] }, { name = "B", fighters = ["2 Болотный страж"] }]
"""


@pytest.fixture
def rules():
    return rule_set("hyperborea")


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def test_a_file_in_the_home_folder_extends_the_catalogue(rules):
    put(catalogue_folder(rules) / "bog.toml", CATALOGUE)
    warden = check_fighter(rules, "Warden")
    assert (warden["name"], warden["hd"]) == ("Bog warden", "3+1")
    assert (warden["weapons"][0]["damage"], warden["weapons"][0]["wc"]) == ("1d8", 4)
    assert rules.catalogue.find("fighters", "Warden") is None


def test_an_edit_is_seen_at_once_and_a_fault_names_the_file(rules):
    file = put(catalogue_folder(rules) / "bog.toml", CATALOGUE)
    catalogue_of(rules)
    put(file, CATALOGUE.replace("ac = 5", "acc = 5"))
    assert refusal(catalogue_of, rules).startswith(f"{file}, line 9, fighter “Bog warden”, acc: ")
    put(file, CATALOGUE.replace("[[weapons]]", "[[weapon]]"))
    assert "did you mean “weapons”?" in refusal(catalogue_of, rules)


def test_an_encounter_names_catalogue_files_from_its_own_folder(tmp_path):
    put(tmp_path / "game" / "own" / "bog.toml", CATALOGUE)
    data = load_encounter(put(tmp_path / "game" / "fight.toml", ENCOUNTER)).data
    assert data["sides"][1]["fighters"][0]["count"] == 2
    assert "catalogue" not in data


@pytest.mark.parametrize("read", [parse_encounter, import_fighters])
def test_an_upload_cannot_name_a_file(read, tmp_path, monkeypatch):
    put(tmp_path / "own" / "bog.toml", CATALOGUE)
    monkeypatch.chdir(tmp_path)
    assert "only an encounter opened from its own file" in refusal(read, ENCOUNTER)


def test_adding_replaces_a_namesake_and_keeps_one_of_a_group(rules):
    warnings = []
    add_to_catalogue(rules, [{"name": "Ёрш", "hp": 3}, {"name": "Eel", "hp": 2}], warnings)
    assert not warnings
    group = {"name": "ерш", "hd": "2", "count": 3, "hp": [7, 4, 9]}
    add_to_catalogue(rules, [group], warnings)
    assert len(warnings) == 1
    assert check_fighter(rules, "2x Ёрш") == {"name": "ерш", "hd": "2", "count": 2}
    assert check_fighter(rules, "Eel")["hp"] == 2


def test_a_damaged_catalogue_is_not_written_over(rules):
    file = put(catalogue_folder(rules) / "imported.toml", "[[fighters]\n")
    assert "line 1" in refusal(add_to_catalogue, rules, [{"name": "Eel", "hp": 2}], [])
    assert file.read_text() == "[[fighters]\n"


OWN = ("Rattler", "Ember Hound", "Bog harpy", "Frogman", "Топляк", "Серая тень", "Мора", "Моро")


@pytest.fixture
def own(rules):
    add_to_catalogue(rules, [check_fighter(rules, {"like": "Orc", "name": n}) for n in OWN], [])


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("8 Rattlers", "Rattler"),
        ("8 ember hounds", "Ember Hound"),
        ("8 Bog harpies", "Bog harpy"),
        ("8 frogmen", "Frogman"),
        ("8 топляков", "Топляк"),
        ("8 серых теней", "Серая тень"),
    ],
)
def test_a_users_fighter_is_found_in_the_plural(rules, own, typed, name):
    found = check_fighter(rules, typed)
    assert (found["name"], found["count"]) == (name, 8)


@pytest.mark.parametrize("typed", ["8 Hounds", "8 Rattles", "2 моры"])
def test_a_part_a_slip_or_a_form_of_two_names_is_not_guessed(rules, own, typed):
    assert "not in the catalogue" in refusal(check_fighter, rules, typed)
