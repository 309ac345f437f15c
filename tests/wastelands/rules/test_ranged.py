"""W10, W11, W16: shots, throws, reloading, picking up and aiming."""

import pytest

from secha.wastelands.model.events import Foiled
from tests.wastelands.arena import (
    BEAST,
    GUNMAN,
    MAN,
    SLINGER,
    SPEARMAN,
    THROWER,
    arena,
    down,
    melee,
    turn,
    why_not,
    wounds,
)


def test_w10_no_shot_at_an_enemy_in_melee_with_an_ally():
    met = turn(arena([SLINGER, MAN], [MAN, MAN]), "1 approach 2")
    assert why_not(met, "0 attack 2 Sling") == "W10 screened"
    assert why_not(met, "0 attack 3 Sling") is None


def test_w10_an_ally_blocks_the_shot_even_from_within_the_same_melee():
    assert why_not(melee([SLINGER, MAN], MAN), "0 attack 2 Sling") == "W10 screened"


def test_w10_an_ally_who_is_down_does_not_block_the_shot():
    assert why_not(melee([SLINGER, down(BEAST)], MAN), "0 attack 2 Sling") is None
    met = turn(arena([SLINGER, down(BEAST)], MAN), "2 approach 1")
    assert why_not(met, "0 attack 2 Sling") is None


def test_w10_a_third_side_does_not_block_the_shot():
    assert why_not(turn(arena(SLINGER, MAN, MAN), "1 approach 2"), "0 attack 2 Sling") is None


def test_w10_in_melee_he_shoots_only_at_those_engaged_with_him():
    met = turn(arena(SLINGER, [MAN, MAN]), "1 approach 0")
    assert why_not(met, "0 attack 1 Sling") is None
    assert why_not(met, "0 attack 2 Sling") == "W10 busy"


def test_w4_w10_one_engaged_only_with_the_fallen_is_not_in_melee():
    met = turn(arena(SLINGER, [down(BEAST), MAN]), "0 approach 1")
    assert why_not(met, "0 attack 2 Sling") is None


@pytest.mark.parametrize(
    ("option", "allowed"),
    [("all", [True] * 3), ("firearms", [True, False, False]), ("none", [False] * 3)],
)
def test_w10_point_blank_says_what_serves_in_melee(option, allowed):
    armed = "Man 3:2:1, Pistol 3/5/8, Sling 4/10/14, Stone 4/11/16"
    orders = ["0 attack 1 Pistol", "0 attack 1 Sling", "0 throw 1 Stone"]
    assert [why_not(melee(armed, MAN, point_blank=option), o) is None for o in orders] == allowed
    assert not any(why_not(arena(armed, MAN, point_blank=option), o) for o in orders)


def test_w10_a_thrown_weapon_leaves_the_hand_and_lies_by_its_target():
    thrown = turn(arena(SPEARMAN, MAN), "0 throw 1 Spear", dice=[1])
    assert why_not(thrown, "0 throw 1 Spear") == "W11 not_carried"
    assert thrown.fight.fighters[0].kit.first_melee.name.text == "Fists"
    assert why_not(thrown, "1 pick_up 1 Spear") is None
    assert why_not(thrown, "0 pick_up 0 Spear") == "W11 not_there"


def test_w3_a_weapon_with_a_count_is_thrown_piece_by_piece():
    once = turn(arena(THROWER, MAN), "0 throw 1 Javelin", dice=[1])
    twice = turn(once, "0 throw 1 Javelin", dice=[1])
    assert why_not(twice, "0 throw 1 Javelin") == "W11 not_carried"
    assert why_not(turn(twice, "1 pick_up 1 Javelin"), "1 pick_up 1 Javelin") is None


@pytest.mark.parametrize(("shooter", "weapon"), [(SLINGER, "Sling"), (GUNMAN, "Pistol")])
def test_w11_a_sling_or_a_firearm_is_empty_until_reloaded_even_in_melee(shooter, weapon):
    fight = melee(shooter, MAN)
    assert why_not(fight, f"0 reload {weapon}") == "W11 not_empty"
    shot = turn(fight, f"0 attack 1 {weapon}", dice=[1])
    assert why_not(shot, f"0 attack 1 {weapon}") == "W11 empty"
    assert why_not(turn(shot, f"0 reload {weapon}"), f"0 attack 1 {weapon}") is None


@pytest.mark.parametrize(("die", "result"), [(1, None), (2, "W11 empty")])
def test_w11_a_wound_spoils_a_reload_and_a_miss_does_not(die, result):
    shot = turn(melee(SLINGER, MAN), "0 attack 1 Sling", dice=[1])
    assert (
        why_not(turn(shot, "0 reload Sling", "1 attack 0", dice=[die]), "0 attack 1 Sling")
        == result
    )


def test_w11_neither_bleeding_nor_last_turns_wound_spoils_a_reload():
    fight = melee("Tough 9:9:9 (bleeding), Sling 4/10/14", MAN)
    shot = turn(fight, "0 attack 1 Sling", "1 attack 0", dice=[1, 2])
    assert not turn(shot, "0 reload Sling").all(Foiled)


def test_w11_what_lies_by_a_standing_enemy_is_only_for_one_engaged_with_him():
    thrown = turn(arena(SPEARMAN, MAN), "0 throw 1 Spear", dice=[1])
    assert why_not(thrown, "0 pick_up 1 Spear") == "W11 watched"
    armed = turn(turn(thrown, "0 approach 1"), "0 pick_up 1 Spear")
    assert why_not(armed, "0 attack 1 Spear") is None
    assert why_not(armed, "1 pick_up 1 Spear") == "W11 not_there"


def test_w11_what_lies_by_the_fallen_or_by_an_ally_is_free_to_take():
    assert not why_not(
        turn(arena(SPEARMAN, [BEAST, MAN]), "0 throw 1 Spear", dice=[6, 4]), "0 pick_up 1 Spear"
    )
    thrown = turn(arena(SPEARMAN, [MAN, MAN]), "0 throw 1 Spear", dice=[1])
    assert why_not(turn(thrown, "2 pick_up 1 Spear"), "2 throw 0 Spear") is None


def test_w11_a_wound_spoils_a_picking_up():
    thrown = turn(melee(SPEARMAN, MAN), "0 throw 1 Spear", dice=[1])
    played = turn(thrown, "0 pick_up 1 Spear", "1 attack 0", dice=[2])
    assert played.one(Foiled) == Foiled(0, "pick_up", "wounded")
    assert why_not(played, "0 attack 1 Spear") == "W11 not_carried"


def test_w11_of_two_who_reach_for_one_piece_the_first_gets_it():
    thrown = turn(melee(SPEARMAN, MAN), "0 throw 1 Spear", dice=[1])
    assert turn(thrown, "0 pick_up 1 Spear", "1 pick_up 1 Spear").one(Foiled).who == 1


def test_w20_one_who_is_down_picks_up_only_what_lies_by_him():
    thrown = turn(arena(THROWER, [down(BEAST), MAN]), "0 throw 2 Javelin", dice=[1])
    assert why_not(thrown, "1 pick_up 2 Javelin") == "W20 down"
    assert turn(turn(thrown, "0 throw 1 Javelin", dice=[1]), "1 pick_up 1 Javelin")


def test_w20_one_who_is_down_reloads_a_firearm_but_no_sling():
    fight = arena("Man 3:2:2, Pistol 3/5/8, Sling 4/10/14", GUNMAN)
    shot = turn(fight, "0 attack 1 Sling", dice=[1])
    fallen = turn(shot, "0 attack 1 Pistol", "1 attack 0 Pistol", dice=[1, 6, 2])
    assert why_not(fallen, "0 reload Pistol") is None
    assert why_not(fallen, "0 reload Sling") == "W20 down"


def test_w16_one_who_is_down_must_aim_and_it_serves_the_very_next_turn_only():
    fight = arena(down(GUNMAN), MAN)
    assert why_not(fight, "0 attack 1 Pistol") == "W16 not_aimed"
    aimed = turn(fight, "0 aim")
    assert wounds(turn(aimed, "0 attack 1 Pistol", dice=[3]), 1) == "1:0:0"
    assert why_not(turn(aimed, "0 wait"), "0 attack 1 Pistol") == "W16 not_aimed"


def test_w16_only_a_firearm_is_aimed():
    assert why_not(arena(SLINGER, MAN), "0 aim") == "W16 no_firearm"
