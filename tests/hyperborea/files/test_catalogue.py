import re

import pytest
from hyperborea3.spells import get_all_spells

from secha.core.catalogue import CatalogueFolder, spellings
from secha.core.names import fold
from secha.core.schema import Reading
from tests.hyperborea.muster import RULES, mustered

SECTIONS = RULES.catalogue.sections


@pytest.mark.parametrize("section", RULES.sections)
def test_every_entry_is_valid_and_found_by_each_of_its_names(section):
    model, reading = RULES.sections[section], Reading(RULES.catalogue)
    for entry in SECTIONS[section]:
        for typed in (entry["name"], entry["name_ru"], *entry.get("aliases", ())):
            found = model.model_validate(typed, context=reading)
            assert entry["name"] in (found.name, found.name_en)


def test_fighters_and_potions_are_marked_as_ours():
    assert {entry["origin"] for entry in SECTIONS["fighters"] + SECTIONS["potions"]} == {"ours"}


def test_every_fighter_carries_only_what_has_a_russian_name():
    fight = mustered([entry["name"] for entry in SECTIONS["fighters"]], ["Wolf"])
    for sheet in (fighter.sheet for fighter in fight.fighters):
        assert all(item.name.ru for item in [*sheet.weapons, *sheet.spells, *sheet.potions])


def test_a_characters_numbers_follow_from_his_gear():
    sheet = mustered(["Fighter"], ["Wolf"]).fighters[0].sheet
    assert (sheet.ac, sheet.dr, sheet.mv, str(sheet.weapons[0].melee_routine[0])) == (
        3,
        1,
        30,
        "1d8",
    )


@pytest.mark.parametrize(
    ("spell", "damage"),
    [
        ("Magic missile", "3d4+3"),
        ("Burning hands", "10"),
        ("Shocking grasp", "1d8+5"),
        ("Fireball", "5d6"),
        ("Lightning bolt", "5d6"),
        ("Flame strike", "6d8"),
    ],
)
def test_spells_grow_with_casting_ability(spell, damage):
    fight = mustered([{"name": "Sorcerer", "ca": 5, "spells": [spell]}], ["Wolf"])
    assert str(fight.fighters[0].sheet.spells[0].effect.damage) == damage


def test_spells_have_the_generators_level_and_range_or_a_note():
    theirs = {fold(spell["spell_name"]): spell for spell in get_all_spells()}
    compared = 0
    for entry in SECTIONS["spells"]:
        for spell in filter(None, (theirs.get(fold(name)) for name in spellings(entry))):
            assert entry["level"] == min(map(int, re.findall(r"\d", spell["level"]))), entry["name"]
            feet = re.fullmatch(r"(\d+) feet", spell["rng"])
            if feet and "note" not in entry:
                assert (entry["range"] or entry["cone"]) == int(feet[1]), entry["name"]
            compared += 1
    assert compared > 180


def test_every_note_is_in_both_languages():
    for entry in SECTIONS["spells"] + SECTIONS["powers"]:
        assert ("note" in entry) == ("note_ru" in entry), entry["name"]


def test_an_entry_of_another_kind_of_creature_can_still_be_made_undead():
    fight = mustered([{"like": "Troll", "undead": True}], ["Wolf"])
    assert "undead" in fight.fighters[0].sheet.tags


def test_a_section_is_read_only_when_it_is_needed(tmp_path):
    (tmp_path / "spells.toml").write_text("not TOML")
    (tmp_path / "fighters").mkdir()
    for number in (2, 1):
        table = f'[[fighters]]\nname = "Rat"\nhp = {number}'
        (tmp_path / "fighters" / f"{number}.toml").write_text(table)
    catalogue = CatalogueFolder(tmp_path, ["fighters", "spells", "potions"])
    assert catalogue.find("fighters", "rat") == {"name": "Rat", "hp": 2}
    assert catalogue.find("potions", "rat") is None
