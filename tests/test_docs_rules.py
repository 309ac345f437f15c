"""The lines of log that the manual shows under a rule are those of a real fight."""

import re

import pytest

from secha.core.actions import Action
from secha.core.messages import say
from secha.hyperborea.model import terms as t
from secha.text.manuals import rule_texts
from secha.text.narration import narration
from tests.hyperborea.arena import A_FIRST, B_FIRST, PLAIN, RULES, attack, battle, play, side
from tests.wastelands import arena as wastelands


def foe(name, hp, **keys):
    return {"like": name, "hp": hp} | keys


def a_flight_from_a_knife_and_a_sling():
    fight = wastelands.melee("Raider", ["Vagrant", "Wanderer"])
    return wastelands.turn(fight, "0 flee", dice=[3, 2], tactic=wastelands.PLAIN)


def one_knife_fells_two_rats():
    fight = wastelands.melee("Wanderer", "3x Rat")
    return wastelands.turn(fight, "0 attack 1", dice=[6, 1])


def a_third_bandit_comes_from_the_flank():
    fight = battle([foe("Fighter", 22, conditions=["prone"])], [foe("Bandit", 3, count=3)])
    return play(fight, [*B_FIRST, 2, 3, 9], *(attack(who, 0) for who in (1, 2, 3)))


def a_halberd_meets_a_short_sword():
    fight = battle([foe("Fighter", 22, weapons=["Halberd"])], [foe("Bandit", 6)])
    return play(fight, [*B_FIRST, 15, 8], otherwise=PLAIN)


def a_pike_meets_a_charge():
    fight = battle([foe("Fighter", 22, weapons=["Pike"])], [foe("Ogre", 10)], distance=30)
    return play(fight, [*B_FIRST, 15, 4], otherwise=PLAIN)


def one_bandit_of_two_loses_his_nerve():
    band = [foe("Bandit", 3, count=2), foe("Bandit chief", 20)]
    fight = battle(["Fighter"], side(*band, name="Bandits", name_ru="Разбойники"))
    return play(fight, [*A_FIRST, 15, 4, 4, 4], attack(0, 1))


def a_sword_against_bone():
    return play(battle(["Fighter"], [foe("Skeleton", 6)]), [*A_FIRST, 12, 6], attack(0, 1))


def a_constrictors_coils():
    fight = battle([foe("Constrictor", 22)], ["Fighter"])
    bitten = play(fight, [*A_FIRST, 15, 2, 5], attack(0, 1))
    return play(bitten, [*A_FIRST, 3, 2, 2])


def one_looks_away_and_one_does_not():
    fight = battle(["Fighter", "Thief"], [foe("Basilisk", 28)], distance=20)
    return play(fight, [*A_FIRST, 7], Action(t.AVERT, 0))


def a_scorpions_slow_venom():
    fight = battle([foe("Giant scorpion", 19)], ["Fighter", "Thief"])
    return play(fight, [*A_FIRST, 2, 2, 18, 3, 6, 1, *A_FIRST], attack(0, 1), rounds=2)


def a_cleric_turns_two_types():
    dead = [foe("Skeleton", 4), foe("Zombie", 11), foe("Ghoul", 9)]
    fight = battle(["Cleric"], dead, distance=20)
    return play(fight, [*B_FIRST, 9], Action(t.USE, 0, 0, 0))


def a_thief_stabs_the_surprised():
    fight = battle(["Thief"], side(foe("Ogre", 20), surprise=6))
    return play(fight, [9, 5, 3], attack(0, 1, 1))


FIGHTS = {
    "W13": a_flight_from_a_knife_and_a_sling,
    "W21": one_knife_fells_two_rats,
    "H9": a_halberd_meets_a_short_sword,
    "H11": a_third_bandit_comes_from_the_flank,
    "H20": a_pike_meets_a_charge,
    "H28": one_bandit_of_two_loses_his_nerve,
    "H32": a_sword_against_bone,
    "H35": a_constrictors_coils,
    "H37": one_looks_away_and_one_does_not,
    "H38": a_scorpions_slow_venom,
    "H40": a_cleric_turns_two_types,
    "H41": a_thief_stabs_the_surprised,
}


def rules_of(rule):
    return wastelands.RULES if rule.startswith("W") else RULES


def log_of(rule, language):
    played = FIGHTS[rule]()
    lines = narration(rules_of(rule), played.events, played.fight)
    return [say(line.text, language) for line in lines]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("rule", FIGHTS)
def test_the_example_under_a_rule_is_from_its_log(rule, language):
    _, text = rule_texts(rules_of(rule), language)[rule]
    (example,) = re.findall(r"```text\n(.+?)\n```", text, re.S)
    shown = example.splitlines()
    assert [line for line in log_of(rule, language) if line in shown] == shown
