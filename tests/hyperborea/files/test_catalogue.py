import pytest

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
