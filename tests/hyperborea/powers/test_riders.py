"""H34, H35: what a hit carries, and holds."""

import pytest

from secha.core.actions import DECLARATION
from secha.core.asking import OpenStep, advance
from secha.core.generator import Generator
from secha.core.messages import say
from secha.core.questions import Cup
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    HIT,
    MISS,
    PLAIN,
    RULES,
    attack,
    battle,
    bow,
    charge,
    each,
    gifted,
    lost,
    man,
    override,
    play,
    shoot,
    terms_of,
    weapon,
    why_not,
)

HUG = {"name": "Hug", "when": "all_hit", "attacks": [1, 2], "holds": True, "ongoing": "1d6"}


def beast(*riders, damage="1/1/1", **keys):
    return man(weapon(damage=damage, natural=True, riders=list(riders), **keys))


def mauled(rider, *faces):
    return play(battle(beast(rider), man()), (*A_FIRST, *faces), attack(0, 1))


def hugged(**victim):
    fight = battle(beast(HUG, damage="1/1"), man(**victim))
    return play(fight, (*B_FIRST, HIT, HIT), attack(0, 1))


def test_h34_the_tail_has_the_venom_and_not_the_claws():
    assert each(mauled({"attacks": 3, "damage": "5"}, HIT, HIT, MISS), "hp")[1] == 18
    assert each(mauled({"attacks": 3, "damage": "5"}, MISS, MISS, HIT), "hp")[1] == 14


def test_h34_a_rider_may_need_a_natural_roll():
    assert each(mauled({"natural": 19, "damage": "5"}, 18, 19, MISS), "hp")[1] == 13


@pytest.mark.parametrize(
    ("faces", "hp"), [((HIT, HIT, HIT), 12), ((HIT, MISS, HIT), 18), ((MISS, HIT, HIT), 18)]
)
def test_h34_a_rend_needs_all_its_attacks_and_comes_once(faces, hp):
    rend = {"when": "all_hit", "attacks": [1, 2], "damage": "5"}
    assert each(mauled(rend, *faces), "hp")[1] == hp


def test_h34_hits_on_two_victims_or_in_two_rounds_make_no_rend():
    rend = {"when": "all_hit", "damage": "5"}
    fight = battle(beast(rend, damage="1/1"), [man(hp=1), man()])
    played = play(fight, (*A_FIRST, HIT, HIT), attack(0, -1))
    played = play(played, (*A_FIRST, HIT, MISS), attack(0, 2))
    assert each(played, "hp")[2] == 18


def test_h34_a_horn_is_for_a_charge_alone():
    bull = beast({"when": "charge", "condition": "prone"}, damage="1", charge_only=True)
    played = play(battle(bull, man(), distance=30), (*A_FIRST, HIT), charge(0, 1))
    assert played.fight.fighters[1].has(t.PRONE)
    assert why_not(played, attack(0, 1)) == "only_in_a_charge"
    assert each(mauled({"when": "charge", "damage": "5"}, HIT, MISS, MISS), "hp")[1] == 19


def test_h34_plain_charges_with_the_horn_and_then_kicks():
    bull = man(weapon(charge_only=True), weapon(damage="1"))
    assert PLAIN.choose(battle(bull, man(), distance=30), DECLARATION, 0, -1) == charge(0, 1)
    assert PLAIN.choose(battle(bull, man()), DECLARATION, 0, -1) == attack(0, 1, 1)


def test_h34_real_dice_are_told_what_the_hit_and_the_rider_need():
    class Seats:
        def tactic_for(self, fight, choice):
            return PLAIN

        def rolls_by_hand(self, roll):
            return roll.why == "attack"

    fight = battle(beast({"natural": 18, "damage": "5"}), man())
    (roll,) = advance(fight, OpenStep(), Seats(), Cup(Generator(0), A_FIRST), rounds=1).questions
    named = dict(zip(map(say, RULES.need_names(roll)), roll.needs, strict=True))
    assert named == {"hit": 11, "effect": 18}


def test_h34_spines_answer_a_blow_even_as_their_owner_falls_and_never_a_shot():
    urchin = gifted(hp=1, when="struck", damage="4")
    assert each(play(battle(man(), urchin), (*A_FIRST, HIT, 1), attack(0, 1)), "hp") == [16, 0]
    shot = play(battle(man(bow()), urchin, distance=30), (*A_FIRST, HIT, 1), shoot(0, 1))
    assert each(shot, "hp") == [20, 0]


def test_h35_a_hold_crushes_as_the_holders_turn_starts_and_leaves_him_his_action():
    squeeze, struggle = 4, 3
    played = play(hugged(), (*A_FIRST, squeeze, 7, MISS, struggle), attack(0, 1))
    assert (each(played, "hp")[1], terms_of(played)[0]) == (13, {"prone": 4})
    assert lost(played) == [(1, "pinned")]


def test_h35_a_strength_test_breaks_it():
    played = play(hugged(st=18), (*B_FIRST, 5))
    assert played.one(events.StrengthTested).kept
    assert (each(played, "holding")[0], each(played, "lastings")[1]) == (-1, [])


def test_h35_it_ends_when_the_holder_falls():
    override(played := hugged(), "damage", who=0, amount=20)
    assert each(played, "conditions")[1] == 0


def test_h35_nobody_holds_one_two_sizes_larger():
    fight = battle(beast(HUG, damage="1/1") | {"size": "S"}, man(size="L"))
    assert each(play(fight, (*B_FIRST, HIT, HIT), attack(0, 1)), "holding")[0] == -1
