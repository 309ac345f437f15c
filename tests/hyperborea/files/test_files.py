"""Keys as people would write them: each is read as meant, or is answered with the right form."""

import pytest
from pydantic import ValidationError

from secha.core.messages import say
from secha.core.schema import Reading
from tests.hyperborea.arena import RULES, battle, bow, checked, man, weapon


def sheet(*weapons, **keys):
    return battle(man(*weapons, **keys), man()).fighters[0].sheet


def warnings(table):
    reading = Reading(RULES.catalogue)
    RULES.sections["weapons"].model_validate(table, context=reading)
    return " ".join(say(warning) for warning in reading.warnings)


def test_a_catalogue_weapon_given_another_damage_is_still_that_weapon():
    given = [{"name": name, "damage": "1d6+1"} for name in ("Long bow", "Pike")]
    long_bow, pike, _ = sheet(*given).weapons
    assert (long_bow.melee, long_bow.long, long_bow.missile_rate) == (False, 210, 3)
    assert (pike.wc, pike.spear, str(pike.melee_routine[0])) == (6, True, "1d6+1")


def test_a_weapon_with_its_own_damage_and_class_owes_nothing_to_its_name():
    pike = sheet(weapon(3, name="Pike")).weapons[0]
    assert (pike.wc, pike.spear, pike.two_handed) == (3, False, False)


@pytest.mark.parametrize(
    ("keys", "adds"),
    [({"name": "Sling"}, True), ({"name": "Sling", "strength": False}, False), ({}, False)],
)
def test_a_sling_adds_strength_though_written_out_in_full(keys, adds):
    assert sheet(bow(**keys)).weapons[0].adds_strength is adds


def test_a_catalogue_spell_given_another_damage_keeps_the_rest():
    (fireball,) = sheet(ca=3, spells=[{"name": "Fireball", "damage": "5d6"}]).spells
    assert (str(fireball.effect.damage), fireball.area, fireball.effect.halves) == ("5d6", 40, True)


def test_a_spell_with_its_own_effect_and_range_owes_nothing_to_its_name():
    (fireball,) = sheet(spells=[{"name": "Fireball", "damage": "5d6", "range": 30}]).spells
    assert (fireball.area, fireball.effect.save) == (0, "")


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ({"name": "Elven bow", "damage": "1d6"}, "so it is a melee weapon"),
        ({"name": "Long sword", "damage": "d8/d10"}, "at a rate of 2/1"),
        (weapon(damage="1d3/1d3/1d6", rate="1/1"), "at a rate of 3/1"),
    ],
)
def test_a_weapon_that_is_probably_miswritten_is_warned_of(table, said):
    assert said in warnings(table)


def test_a_weapon_that_says_what_it_means_draws_no_warning():
    routines = [weapon(damage="1d3/1d6", rate=rate) for rate in (2, "2/1")]
    assert not any(map(warnings, [bow(), weapon(name="Elbow"), *routines]))


@pytest.mark.parametrize("ranges", ["50/100/150", "50-100-150", "50, 100, 150", [50, 100, 150]])
def test_ranges_are_a_list_or_three_numbers(ranges):
    assert checked(man(bow(ranges=ranges)))["weapons"][0]["ranges"] == [50, 100, 150]


def test_a_routine_may_be_a_list_and_ammunition_ammo():
    (read,) = checked(man(weapon(damage=["1d3", "1d6"], ammo=3)))["weapons"]
    assert (read["damage"], read["ammunition"]) == ("1d3/1d6", 3)


@pytest.mark.parametrize(
    ("table", "said"),
    [(bow(ranges=60), "50, 100, 150"), (weapon(on_hit={"save": "death"}), "give it a damage")],
)
def test_a_weapon_that_cannot_work_is_refused_with_the_right_form(table, said):
    with pytest.raises(ValidationError, match=said):
        checked(man(table))


@pytest.mark.parametrize("size", ["L", "l", "Large"])
def test_a_size_is_a_letter_or_a_word(size):
    assert checked(man(size=size))["size"] == "L"


@pytest.mark.parametrize(
    "immune",
    ["plain_weapons", "fire, non-magical weapons", ["Mundane weapon"], ["простое оружие"]],
)
def test_plain_weapons_go_by_their_usual_names(immune):
    assert {"plain weapons"} <= sheet(immune=immune).wards[0].against


def test_immunity_to_a_kind_of_weapon_is_not_to_all():
    assert sheet(immune=["piercing weapons"]).wards[0].against == {"piercing"}


def test_a_kind_of_harm_is_the_same_in_either_language():
    mummy = sheet(weapon(kind="Холод"), immune=["яд", "fire"])
    assert mummy.wards[0].against == {"poison", "fire"}
    assert "cold" in mummy.weapons[0].kinds
