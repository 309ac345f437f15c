"""W12, and W22's breakage."""

import pytest

from secha.wastelands.model.events import Attacked, BreakageChecked
from tests.wastelands.arena import (
    MAN,
    PLAIN,
    SLINGER,
    SPEARMAN,
    THROWER,
    arena,
    attacks,
    melee,
    opening,
    turn,
    wounds,
)

BONY = "Savage 3:2:1, Bone knife 2/6/9"


@pytest.mark.parametrize(
    ("defender", "protection"),
    [
        (MAN, 1),
        (f"{MAN}, |2", 3),
        (SPEARMAN, 3),
        ("Man 3:2:1, Staff 3/9/13 |2, Pike 4/8/11 |4, Knife 2/6/9", 4),
    ],
)
def test_w12_defence_adds_one_or_the_best_guard_instead(defender, protection):
    played = turn(melee(MAN, defender), "0 attack 1", "1 defend", dice=[2])
    assert (played.one(Attacked).protection, wounds(played, 1)) == (protection, "0:0:0")


@pytest.mark.parametrize(
    ("order", "protection"), [("throw 1 Stone", 3), ("attack 1 Sling", 0), ("attack 1 Pistol", 0)]
)
def test_w12_it_counts_against_throws_but_not_against_shots(order, protection):
    fight = arena("Man 3:2:1, Pistol 3/5/8, Sling 4/10/14, Stone 4/11/16", SPEARMAN)
    assert turn(fight, f"0 {order}", "1 defend", dice=[2]).one(Attacked).protection == protection


def test_w12_a_guard_counts_only_in_the_turn_of_the_defence():
    defended = turn(melee(MAN, SPEARMAN), "1 defend")
    assert turn(defended, "0 attack 1", dice=[2]).one(Attacked).protection == 0


def test_w12_each_roll_of_1_gives_a_riposte_at_once():
    played = turn(melee([MAN, MAN], MAN), "2 defend", dice=[1, 2, 1, 3], tactic=PLAIN)
    assert attacks(played) == [(0, 2), (2, 0), (1, 2), (2, 1)]
    assert wounds(played, 0) == wounds(played, 1) == "1:0:0"


def test_w12_only_the_first_die_counts_and_only_against_a_defender():
    assert len(attacks(turn(melee(MAN, SPEARMAN), "1 defend", dice=[6, 1], tactic=PLAIN))) == 1
    assert len(attacks(turn(melee(MAN, MAN), "1 wait", dice=[1], tactic=PLAIN))) == 1


def test_w12_a_shot_draws_no_riposte_and_a_throw_does_if_he_can_answer():
    def made(attacker, defender, *dice):
        return attacks(turn(arena(attacker, defender), "1 defend", dice=dice, tactic=PLAIN))

    assert made(SLINGER, SLINGER, 1) == made(THROWER, MAN, 1) == [(0, 1)]
    assert made(THROWER, SLINGER, 1, 2) == [(0, 1), (1, 0)]


def test_w12_the_defender_must_still_stand():
    fight = melee([SPEARMAN, MAN], "Gunman 3:2:2, Pistol 3/5/8")
    played = turn(fight, "2 defend", dice=[6, 5, 1], tactic=PLAIN)
    assert attacks(played) == [(0, 2), (1, 2)]


def test_w12_there_is_no_riposte_on_an_attacker_who_is_already_dead():
    played = turn(melee([MAN, MAN], MAN), "1 defend", "2 attack 1", dice=[6, 3, 1], tactic=PLAIN)
    assert attacks(played) == [(0, 2), (2, 1)]


def test_w12_a_riposte_draws_no_riposte():
    fight = arena("Pikeman 3:2:1, Pike 4/8/11 +1", [MAN, MAN])
    orders = "0 defend", "1 defend", "2 approach 0"
    fight = opening(fight).fight
    fight.engage(fight.fighters[0], fight.fighters[1])
    assert attacks(turn(fight, *orders, dice=[1, 1], tactic=PLAIN)) == [(0, 1), (1, 0)]


def test_w12_a_riposte_may_be_let_pass():
    assert attacks(turn(melee(MAN, MAN), "0 attack 1", "1 defend", dice=[1])) == [(0, 1)]


@pytest.mark.parametrize(("check", "left"), [(2, "Fists"), (3, "Bone knife")])
def test_w22_bone_that_rolls_a_1_breaks_on_a_check_of_at_most_the_armour(check, left):
    played = turn(melee(BONY, f"{MAN}, |1, Hide |1"), "0 attack 1", dice=[1, check])
    assert played.fight.fighters[0].kit.first_melee.name.text == left


@pytest.mark.parametrize(
    ("attacker", "armour", "dice"),
    [(MAN, 2, [1]), (BONY, 0, [1]), (BONY, 2, [2]), (BONY, 2, [6, 1])],
)
def test_w22_no_check_without_bone_armour_and_a_first_die_of_1(attacker, armour, dice):
    played = turn(melee(attacker, f"{MAN}, |{armour}"), "0 attack 1", "1 defend", dice=dice)
    assert not played.all(BreakageChecked)


def test_w22_the_defence_bonus_does_not_count_and_the_check_comes_before_the_riposte():
    played = turn(melee(BONY, f"{SPEARMAN}, |1"), "1 defend", dice=[1, 2, 3], tactic=PLAIN)
    assert played.one(BreakageChecked) == BreakageChecked(0, 1, 2, 1, False)
    assert wounds(played, 0) == "1:0:0"


def test_w22_one_piece_breaks_and_a_thrown_one_leaves_nothing_to_pick_up():
    fight = melee("Savage 3:2:1, Bone spear 3/8/11 ×2", f"{MAN}, |2")
    played = turn(fight, "0 throw 1 Bone spear", dice=[1, 1])
    assert played.fight.fighters[0].kit.held[0].pieces == 1
    assert not played.fight.ground
