"""H34, H35: what a hit carries, and holds."""

import pytest

from secha.core.actions import DECLARATION
from secha.core.asking import OpenStep, advance
from secha.core.exact import Explorer
from secha.core.generator import Generator
from secha.core.messages import say
from secha.core.questions import Cup
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    HIT,
    IDLE,
    MISS,
    PLAIN,
    RULES,
    attack,
    battle,
    bow,
    charge,
    each,
    gifted,
    given,
    has,
    lay,
    lost,
    man,
    override,
    paused,
    play,
    shoot,
    statuses,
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


def test_h34_the_hits_of_a_hasted_beasts_two_routines_do_not_count_together():
    rend = {"when": "all_hit", "damage": "5"}
    fight = given(
        battle(beast(rend, {"natural": 20, "damage": "9"}, damage="1/1"), man()), 0, "hasted"
    )
    for faces, hp in (((HIT, MISS, MISS, HIT), 18), ((MISS, MISS, HIT, HIT), 13)):
        played = play(fight, (*A_FIRST, *faces), attack(0, 1))
        assert (each(played, "hp")[1], each(played, "lastings")[0]) == (hp, [])


def test_h34_a_routine_ends_nothing_that_its_owner_is_under():
    fight = lay(battle(beast({"damage": "1"}, damage="1"), man()), 0, bonus={"to_hit": 1}).fight
    assert terms_of(play(fight, (*A_FIRST, MISS), attack(0, 1))) == [{"game_master": 1}]


@pytest.mark.parametrize("naturals", [(11, 19), (12, 19), (12, 15, 19)])
def test_h34_the_solver_tells_every_riders_natural_roll_apart(naturals):
    riders = [{"natural": natural, "damage": "1"} for natural in naturals]
    fight = paused(battle(beast(*riders, damage="1"), man()), A_FIRST, attack(0, 1))
    branches = Explorer(fight, [IDLE] * 2).branches(fight, one_step=True)
    mean = sum(one.chance * (20 - one.fight.fighters[1].hp) for one in branches)
    assert mean == pytest.approx(sum(21 - least for least in (11, *naturals)) / 20)


def test_h34_only_a_named_rider_is_announced():
    told = [
        mauled({"damage": "1"} | name, HIT, MISS, MISS).all(events.PowerUsed)
        for name in ({}, {"name": "Venom"})
    ]
    assert [[event.occasion for event in one] for one in told] == [[], ["rider"]]


def test_h34_spines_answer_neither_a_throw_from_beside_them_nor_one_who_is_proof():
    urchin = gifted(when="struck", damage="4", kind="acid")
    behind = battle([man(), man(bow(), rank=2)], urchin)
    assert not play(behind, (*A_FIRST, HIT, 1), shoot(1, 2)).all(events.PowerUsed)
    proof = battle(man(wards=["acid"]), urchin)
    assert not play(proof, (*A_FIRST, HIT, 1), attack(0, 1)).all(events.PowerUsed)


def test_h34_spines_do_not_strike_one_whom_others_have_killed():
    urchin = man(powers=[{"name": name, "when": "struck", "damage": "20"} for name in "AB"])
    played = play(battle(man(), urchin), (*A_FIRST, HIT, 1), attack(0, 1))
    assert played.one(events.PowerUsed).name[0] == "A"


def grip(fight, who, by, **keys):
    return each(lay(fight, who, by=by, holds=True, **keys), "holding")


def test_h35_he_holds_one_at_a_time_and_nobody_who_is_pinned_already():
    fight = battle([man(), man()], [man(), man()])
    assert grip(fight, 2, 0) == grip(fight, 3, 0) == grip(fight, 2, 1) == [2, -1, -1, -1]


def test_h35_a_hold_needs_another_who_can_fight_and_a_victim_who_is_able():
    fight = given(given(battle([man(), man()], [man(), man()]), 1, "stunned"), 2, "asleep")
    for who, by in ((0, 0), (0, -1), (3, 1), (2, 0)):
        assert grip(fight, who, by) == [-1] * 4


def test_h35_one_who_is_routed_surrenders_in_a_hold():
    fight = given(battle(man(), [man(), man()]), 1, "routed")
    assert statuses(lay(fight, 1, by=0, holds=True))[1] == "surrendered"


def test_h35_a_hold_ends_with_its_time_or_with_its_effect_and_with_no_other():
    fight = lay(battle(man(), man()), 1, by=0, holds=True, duration="1").fight
    assert not has(play(fight, (*A_FIRST, 6)), 1, "pinned")
    fight = lay(battle(man(), man()), 1, by=0, holds=True, kind="sorcery").fight
    lay(fight, 1, name="Venom", kind="poison", condition="blind")
    assert has(lay(fight, 1, cures=["poison"]), 1, "pinned")
    assert not has(lay(fight, 1, dispels=True), 1, "pinned")
