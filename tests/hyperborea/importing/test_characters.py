"""Characters are generated afresh, since their sheets quote the rulebook."""

import json
import random
import re

import pytest
from hyperborea3.chargen import class_id_to_name
from hyperborea3.db import execute_query_one
from hyperborea3.player_character import PlayerCharacter
from hyperborea3.valid_data import VALID_CLASS_IDS

from secha.core.actions import DECLARATION
from secha.core.expressions import read_dice
from secha.core.registry import rule_set
from secha.core.sampling import Sampler
from secha.formats.encounters import check_encounter
from secha.hyperborea.model import terms
from secha.hyperborea.rules import sums
from tests.formats.support import read

TARGET_AC = 5
SCHOOLED = [
    "Magician",
    "Cryomancer",
    "Illusionist",
    "Necromancer",
    "Pyromancer",
    "Witch",
    "Cleric",
    "Druid",
]
CLASS_IDS = {class_id_to_name(class_id): class_id for class_id in VALID_CLASS_IDS}


def generate(seed, class_id, xp, ac_type):
    random.seed(seed)
    return json.loads(PlayerCharacter(class_id=class_id, xp=xp, ac_type=ac_type).to_json())


def fight_of(entry, distance=10):
    target = {"name": "Target", "hp": 9, "ac": TARGET_AC}
    sides = [{"name": "A", "fighters": [entry]}, {"name": "B", "fighters": [target]}]
    return check_encounter({"rules": "hyperborea", "distance": distance, "sides": sides}).start()


def need_by_the_sheet(sheet, bonus):
    if "combat_matrix" in sheet:
        return sheet["combat_matrix"][str(TARGET_AC)] - bonus
    return 20 - TARGET_AC - bonus


def attacks_of(sheet):
    """Each as its name, whether it is shot, its bonus to hit, its damage and its rate."""
    for item in sheet["weapons_melee"]:
        name, one_hand = item["weapon_type"], re.sub(r"^\+", "1d2+", item["damage"])
        held = one_hand if sheet["shield"] else item["damage_2h"] or one_hand
        yield name, False, item["melee_atk"], f"{held}{item['dmg_adj']:+}", item["atk_rate"]
        if item["hurlable"]:
            damage = f"{one_hand}{item['dmg_adj']:+}"
            yield name, True, item["hurled_atk"], damage, item["hurled_rof"]
    for item in sheet["weapons_missile"]:
        if item["damage"]:
            damage = f"{item['damage']}{item['dmg_adj']:+}"
            yield item["weapon_type"], True, item["missile_atk"], damage, item["rof"]


@pytest.mark.parametrize("class_id", VALID_CLASS_IDS)
def test_characters_of_each_class_hit_and_harm_as_their_sheets_say(class_id):
    """Over all the classes, 200 characters."""
    for number in range(VALID_CLASS_IDS.index(class_id), 200, len(VALID_CLASS_IDS)):
        ascending = number % 2
        xp = [0, 2_500, 9_000, 0, 20_000, 0, 900_000][number // 2 % 7]
        sheet = generate(number, class_id, xp, "ascending" if ascending else "descending")
        (entry,), _ = read(json.dumps(sheet))
        fight = fight_of(entry)
        hero, target = fight.fighters[:2]  # whom he may summon come after
        assert hero.sheet.ac == (19 - sheet["ac"] if ascending else sheet["ac"])
        assert (hero.hp, hero.sheet.mv, hero.sheet.sv) == (sheet["hp"], sheet["mv"], sheet["sv"])
        assert hero.sheet.dr == sheet["armour"]["dr"]
        for name, shot, bonus, damage, rate in attacks_of(sheet):
            verb = terms.SHOOT if shot else terms.ATTACK
            weapon = next(
                weapon
                for weapon in hero.sheet.weapons
                if weapon.name.text.removesuffix(" (thrown)") == name
                and (weapon.missile if shot else weapon.melee)
            )
            need = sums.need_to_hit(fight, hero, target, weapon, verb)
            assert need == need_by_the_sheet(sheet, bonus)
            dice = sums.damage_dice(weapon, verb).plus(sums.damage_bonus(hero, weapon, verb))
            assert str(dice) == str(read_dice(damage))
            attacks, rounds = map(int, rate.split("/"))
            assert sums.rate_of(hero, weapon, verb) * rounds == 2 * attacks
        assert Sampler(fight, [rule_set("hyperborea").tactics["seasoned"]] * 2, 1).play(0).is_over()


def test_ascending_ac_is_told_by_the_armour_and_named_in_a_warning():
    down, up = (generate(1, 1, 9000, kind) for kind in ("descending", "ascending"))
    del down["combat_matrix"]
    (descending, quiet), (ascending, told) = read(json.dumps(down)), read(json.dumps(up))
    assert descending == ascending
    assert "AC ascends" in told
    assert "AC ascends" not in quiet


def imported(class_name, xp=0, **changes):
    sheet = generate(1, CLASS_IDS[class_name], xp, "descending") | changes
    (entry,), warnings = read(json.dumps(sheet))
    return entry, warnings


def knowing(school, slots, *spells):
    return {
        school: {
            "spells_per_day": {f"lvl{level}": count for level, count in enumerate(slots, 1)},
            "spells_known": [{"spell_name": name, "spell_level": level} for name, level in spells],
        }
    }


def names(entries):
    return [entry["name"] for entry in entries]


def test_spells_take_slots_at_their_schools_level_and_the_unknown_are_cast_by_hand():
    spells = knowing("mag", [2, 0, 1], ("Mending", 1), ("Hold Person", 3))
    entry, _ = imported("Magician", spells=spells)
    assert entry["slots"] == [2, 0, 1]
    assert [(s["name"], s["level"], s.get("by_hand"), s.get("uses")) for s in entry["spells"]] == [
        ("Mending", 1, True, None),
        ("Hold person", 3, None, None),
    ]


def test_two_schools_share_their_slots_and_a_warning_says_so():
    spells = knowing("drd", [1, 1], ("Light", 1)) | knowing("ill", [1], ("Light", 1))
    entry, warnings = imported("Bard", spells=spells)
    assert (entry["slots"], names(entry["spells"])) == ([2, 1], ["Light"])
    assert "share their slots" in warnings


def test_a_spell_comes_with_its_reverse_and_a_rune_is_its_spell():
    spells = knowing("clr", [1], ("Bless", 1), ("Remove Curse", 1), ("Man [Command]", 1))
    entry, _ = imported("Cleric", spells=spells)
    assert names(entry["spells"]) == ["Bless", "Blight", "Remove Curse", "Bestow curse", "Command"]


def test_a_paladin_gains_his_abilities_by_level_and_his_saves_only_once():
    novice, _ = imported("Paladin")
    veteran, _ = imported("Paladin", xp=200_000)
    assert names(novice["powers"]) == ["Divine protection", "Healing hands"]
    assert (novice["tags"], set(novice["saves"].values())) == (["good"], {2})
    assert not {"ta", "slots"} & novice.keys()
    assert not any("riders" in weapon for weapon in novice["weapons"])
    assert veteran["ta"] == int(veteran["hd"]) - 4
    assert names(veteran["weapons"][0]["riders"]) == ["Righteous wrath"]


def test_an_agile_thief_is_harder_to_hit_only_without_armour():
    armoured, _ = imported("Thief", ac=7)
    bare, warnings = imported("Thief", ac=9, armour={"armour_type": "None", "ac": 9})
    assert (armoured["ac"], bare["ac"], bare["backstab"]) == (7, 8, True)
    assert "agile" in warnings


def test_what_is_left_to_the_game_master_is_a_note_and_the_peaceful_is_not():
    entry, warnings = imported("Cataphract")
    assert entry["notes"] == ["Mounted Charge", "Shield Sacrifice"]
    assert "Shield Sacrifice" in warnings


def test_a_priests_daily_spell_takes_no_slot():
    gift = {"ability_title": "Specialized Faith (Ythaqqa)", "brief_desc": "1/day cast chill touch"}
    entry, _ = imported("Priest", spells=None, class_abilities=[gift])
    assert [(spell["name"], spell["uses"]) for spell in entry["spells"]] == [("Chill touch", 1)]


def test_the_abilities_of_an_unknown_class_are_notes():
    sheet = generate(1, 4, 0, "descending") | {"class_name": "Tinker"}
    (entry,), _ = read(json.dumps(sheet))
    assert "Backstab" in entry["notes"]


def caster(seed, class_name, level=4):
    """His sheet, and what is imported from it."""
    class_id = CLASS_IDS[class_name]
    query = "SELECT xp FROM class_level WHERE class_id = ? AND level = ?"
    xp = execute_query_one(query, (class_id, level))["xp"]
    sheet = generate(seed, class_id, xp, "descending")
    (entry,), _ = read(json.dumps(sheet))
    return sheet, entry


def castable(entry):
    """The names of the spells that he may cast on himself or on an enemy beside him."""
    fight = fight_of(entry, distance=5)
    casts = (action for action in fight.legal(DECLARATION, 0) if action.verb is terms.CAST)
    return {entry["spells"][action.item]["name"] for action in casts}


@pytest.mark.parametrize("class_name", SCHOOLED)
def test_a_caster_can_cast_all_that_he_knows_and_some_of_it_works_in_a_fight(class_name):
    for seed in range(3):
        sheet, entry = caster(seed, class_name)
        (school,) = sheet["spells"].values()
        assert len(entry["spells"]) >= len(school["spells_known"])
        assert castable(entry) == set(names(entry["spells"]))
        assert not all(spell.get("by_hand") for spell in entry["spells"])
