"""The schema, the catalogue, the examples and the manuals."""

import pytest

from secha.core.errors import SechaError
from secha.core.schema import Explained, Reading
from secha.formats.encounters import check_fighter, load_encounter
from secha.text.manuals import rule_texts
from secha.wastelands.schema import RemedyEntry, WastelandsFighter, WastelandsOptions, WeaponEntry
from tests.wastelands.arena import RULES, entry

MAN_TABLE = {"name": "Man", "wounds": "3:2:1"}


def armed(**keys):
    return {"weapons": [{"name": "Tool", "damage": "2/6/9", "reach": "knife"} | keys]}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"wounds": "3/2/1"}, "wounds.*three numbers"),
        ({"wounds": 321}, "wounds.*three numbers"),
        ({"wounds": "9999999:2:1"}, "wounds.*three numbers"),
        ({"hurt": "4:0:0"}, "hurt.*more than the track"),
        ({"armour": "Mithril"}, "armour.*not in the catalogue"),
        ({"armour": -1}, "armour"),
        (armed(damage="6/2/9"), "damage.*out of order"),
        (armed(damage="2/9/6"), "damage.*out of order"),
        (armed(damage="0/6/9"), "damage.*out of order"),
        (armed(reach="sword"), "reach"),
        (armed(reach="sling", throwable=True), "only a melee weapon"),
        (armed(spent=2), "more is spent"),
        ({"remedies": [{"name": "Water"}]}, "a remedy needs"),
    ],
)
def test_a_fault_is_named_with_its_place(keys, cause):
    with pytest.raises(SechaError, match=cause):
        check_fighter(RULES, MAN_TABLE | keys)


def test_armour_is_a_number_a_catalogue_name_or_notation():
    given = (2, "усиленная кожаная броня", "Tyres |2")
    assert [entry(MAN_TABLE | {"armour": armour})["armour"] for armour in given] == [2, 2, 2]


def test_a_table_builds_on_the_catalogue_and_its_own_armour_loses_the_old_name():
    chief = entry({"like": "Raider chief", "name": "Boss", "armour": 3})
    assert (chief["wounds"], chief["armour"], "armour_name" in chief) == ("4:2:2", 3, False)


def test_a_weapons_table_takes_a_missing_reach_from_its_name():
    given = MAN_TABLE | {"weapons": [{"name": "Long pike", "damage": "4/8/11"}]}
    assert entry(given)["weapons"][0]["reach"] == "spear"


@pytest.mark.parametrize("section", RULES.sections)
def test_every_catalogue_entry_is_valid_in_both_languages_and_says_whose_it_is(section):
    for known in RULES.catalogue.sections[section]:
        assert known["origin"] in ("original", "ours")
        for name in (known["name"], known["name_ru"]):
            reading = Reading(RULES.catalogue)
            assert RULES.sections[section].model_validate(name, context=reading).name == name
            assert not reading.warnings


@pytest.mark.parametrize("name", RULES.examples)
def test_every_example_is_told_in_both_languages_and_assumes_nothing(name):
    encounter = load_encounter(name)
    assert {"name", "name_ru", "about", "about_ru"} <= encounter.data.keys()
    assert not encounter.warnings


@pytest.mark.parametrize("model", [WastelandsFighter, WeaponEntry, RemedyEntry, WastelandsOptions])
def test_every_field_is_explained_for_forms(model):
    fields = {key: field for key, field in model.model_fields.items() if not key.startswith("name")}
    assert all(any(isinstance(m, Explained) for m in field.metadata) for field in fields.values())


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_manual_has_every_rule_and_names_every_option(language):
    texts = rule_texts(RULES, language)
    assert list(texts) == [f"W{number}" for number in range(1, 26)]
    whole = " ".join(body for _, body in texts.values())
    assert all(f"`{option}" in whole for option in WastelandsOptions.model_fields)
