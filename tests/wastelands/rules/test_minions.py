"""W21."""

import pytest

from tests.wastelands.arena import (
    GUNMAN,
    MAN,
    PLAIN,
    RAT,
    SPEARMAN,
    arena,
    attacks,
    marked,
    melee,
    opening,
    statuses,
    turn,
)

HEAVY, MORTAL = [6, 1], [6, 3]


def dead(played):
    return [who for who, word in enumerate(statuses(played)) if word == "dead"]


@pytest.mark.parametrize(("dice", "felled"), [([2], [3]), (HEAVY, [1, 3]), (MORTAL, [1, 2, 3])])
def test_a_heavy_wound_fells_two_and_a_mortal_three_in_file_order(dice, felled):
    assert dead(turn(melee(MAN, f"5x {RAT}"), "0 attack 3", dice=dice)) == felled


@pytest.mark.parametrize("death", ["reach", "down_first", "exceed"])
@pytest.mark.parametrize("track", ["1:0:0", "1:1:1"])
def test_any_wound_kills_a_minion_under_any_option(death, track):
    fight = melee(MAN, f"Rat {track}, unarmed", death=death, light_overflow="exceed")
    assert dead(turn(fight, "0 attack 1", dice=[2])) == [1]


def test_the_target_must_be_one():
    assert dead(turn(melee(MAN, ["Dog 1:1:2, unarmed", RAT]), "0 attack 1", dice=MORTAL)) == []


def test_the_others_are_minions_of_his_side_whatever_their_armour():
    fight = melee(MAN, RAT, [RAT, MAN, f"{RAT}, |9"])
    assert dead(turn(fight, "0 attack 2", dice=MORTAL)) == [2, 4]


def test_a_blow_reaches_only_those_engaged_with_him():
    met = turn(arena(MAN, f"3x {RAT}"), "1 approach 0", "3 approach 0")
    assert dead(turn(met, "0 attack 1", dice=MORTAL)) == [1, 3]


def test_a_shot_reaches_only_those_who_could_have_been_shot_at():
    met = turn(arena([GUNMAN, MAN], f"3x {RAT}"), "3 approach 1")
    assert dead(turn(met, "0 attack 2 Pistol", dice=[6, 2])) == [2, 4]
    pressed = turn(arena(GUNMAN, f"3x {RAT}"), "2 approach 0")
    assert dead(turn(pressed, "0 attack 2 Pistol", dice=[6, 2])) == [2]


def test_an_opening_attack_reaches_only_those_that_it_out_reaches():
    fight = arena("Man 3:2:1, Sling 4/10/14 +1", [RAT, "Boy 1:1:1, Sling 4/10/14", RAT])
    assert dead(opening(fight, "0 attack 1 Sling", dice=[6, 4])) == [1, 3]


def test_one_who_retreats_is_not_swept_up():
    assert dead(turn(melee(MAN, f"3x {RAT}"), "0 attack 1", "2 flee", dice=HEAVY)) == [1, 3]


def test_a_parting_blow_fells_others_who_retreat_and_not_those_who_stay():
    orders = "0 wait", "1 flee", "2 wait", "3 flee"
    assert dead(turn(melee(MAN, f"3x {RAT}"), *orders, dice=HEAVY, tactic=PLAIN)) == [1, 3]


def test_those_felled_at_equal_reach_still_bite_and_at_a_longer_one_do_not():
    assert len(attacks(turn(melee(MAN, f"2x {RAT}"), dice=[*HEAVY, 1, 1], tactic=PLAIN))) == 3
    assert len(attacks(turn(melee(SPEARMAN, f"2x {RAT}"), dice=HEAVY, tactic=PLAIN))) == 1


def test_one_who_falls_as_he_strikes_still_fells_two():
    met = turn(arena(f"2x {RAT}", [marked(MAN, "hurt 2:1:0")]), tactic=PLAIN)
    assert dead(turn(met, dice=[4, *HEAVY], tactic=PLAIN)) == [0, 1, 2]
