"""The lines of log that the manual shows under a rule are those of a real fight."""

import re

import pytest

from secha.core.actions import Action
from secha.core.messages import say
from secha.hyperborea.model import terms as t
from secha.text.manuals import rule_texts
from secha.text.narration import narration
from tests.hyperborea.arena import A_FIRST, B_FIRST, RULES, attack, battle, play, side


def foe(name, hp, **keys):
    return {"like": name, "hp": hp} | keys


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
    "H32": a_sword_against_bone,
    "H35": a_constrictors_coils,
    "H37": one_looks_away_and_one_does_not,
    "H38": a_scorpions_slow_venom,
    "H40": a_cleric_turns_two_types,
    "H41": a_thief_stabs_the_surprised,
}


def log_of(rule, language):
    played = FIGHTS[rule]()
    return [say(line.text, language) for line in narration(RULES, played.events, played.fight)]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("rule", FIGHTS)
def test_the_example_under_a_rule_is_from_its_log(rule, language):
    (example,) = re.findall(r"```text\n(.+?)\n```", rule_texts(RULES, language)[rule][1], re.S)
    shown = example.splitlines()
    assert [line for line in log_of(rule, language) if line in shown] == shown
