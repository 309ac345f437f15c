"""Characters are generated afresh, since their sheets quote the rulebook."""

import json
import random
import re

import pytest
from hyperborea3.player_character import PlayerCharacter
from hyperborea3.valid_data import VALID_CLASS_IDS

from secha.core.expressions import read_dice
from secha.core.registry import rule_set
from secha.core.sampling import Sampler
from secha.formats.encounters import check_encounter
from secha.hyperborea.model import terms
from secha.hyperborea.rules import sums
from tests.formats.support import read

TARGET_AC = 5


def generate(seed, class_id, xp, ac_type):
    random.seed(seed)
    return json.loads(PlayerCharacter(class_id=class_id, xp=xp, ac_type=ac_type).to_json())


def fight_of(entry):
    target = {"name": "Target", "hp": 9, "ac": TARGET_AC}
    sides = [{"name": "A", "fighters": [entry]}, {"name": "B", "fighters": [target]}]
    return check_encounter({"rules": "hyperborea", "distance": 10, "sides": sides}).start()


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
        hero, target = fight.fighters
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


def test_castings_go_to_the_spells_that_we_know_and_the_rest_are_notes():
    sheet = generate(1, 2, 0, "descending")
    known = [{"spell_name": name, "spell_level": 1} for name in ("Sleep", "Mending")]
    sheet["spells"] = {"mag": {"spells_per_day": {"lvl1": 2}, "spells_known": known}}
    (entry,), warnings = read(json.dumps(sheet))
    assert [(spell["name"], spell["uses"]) for spell in entry["spells"]] == [("Sleep", 2)]
    assert "Mending" in entry["notes"]
    assert "Mending" in warnings
