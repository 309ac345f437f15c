"""W1, W2, W17-W20, W23: what a roll does to a fighter."""

import pytest

from secha.wastelands.model.events import Attacked, Bled, Skipped, Summed
from tests.wastelands.arena import (
    BEAST,
    GUNMAN,
    MAN,
    PLAIN,
    SPEARMAN,
    arena,
    attacks,
    bleeds,
    down,
    marked,
    melee,
    status,
    turn,
    why_not,
    wounds,
)

TOUGH = "Tough 9:9:9, Knife 2/6/9"
SAW = "Sawyer 3:2:1, Saw 2/6/9 (knife, bleeds)"


def struck(victim, *dice, by=MAN, **options):
    return turn(melee(by, victim, **options), "0 attack 1", dice=dice)


@pytest.mark.parametrize(
    ("dice", "wound"),
    [((1,), "miss"), ((2,), "light"), ((5,), "light"), ((6, 2), "heavy"), ((6, 3), "mortal")],
)
def test_w17_the_worst_wound_whose_threshold_is_reached_is_dealt(dice, wound):
    assert struck(TOUGH, *dice).one(Attacked).wound == wound


@pytest.mark.parametrize(
    ("dice", "taken"),
    [
        ((3,), "0:0:0"),
        ((4,), "1:0:0"),
        ((6, 1), "1:0:0"),
        ((6, 2), "0:1:0"),
        ((6, 4), "0:1:0"),
        ((6, 5), "0:0:1"),
    ],
)
@pytest.mark.parametrize("protection", ["|2", "Hide |2", "|1, Hide |1"])
def test_w17_w2_a_knife_against_two_of_armour_and_hide_needs_4_8_11(protection, dice, taken):
    assert wounds(struck(f"{TOUGH}, {protection}", *dice), 1) == taken


def test_w17_sixes_add_up_without_limit():
    attack = struck(f"{TOUGH}, |20", 6, 6, 6, 6, 2).one(Attacked)
    assert (attack.total, attack.wound) == (26, "heavy")


def test_w1_a_zero_counts_as_one():
    assert status(struck("Odd 2:0:0 (hurt 1:0:0), unarmed", 2), 1) == "dead"
    assert wounds(struck("Odd 0:2:1, unarmed", 2), 1) == "0:1:0"


@pytest.mark.parametrize(
    ("dice", "wound"),
    [((4,), "miss"), ((5,), "light"), ((6, 4), "light"), ((6, 5), "heavy"), ((6, 6, 4), "mortal")],
)
def test_w2_one_with_no_melee_weapon_has_fists(dice, wound):
    assert struck(TOUGH, *dice, by="Slinger 3:2:1, Sling 4/10/14").one(Attacked).wound == wound


def test_w2_one_with_a_melee_weapon_has_no_fists():
    assert why_not(melee(MAN, MAN), "0 attack 1 Fists") == "W11 not_carried"


def test_w18_light_wounds_sum_to_a_heavy_one_and_are_used_up():
    assert wounds(struck(marked(MAN, "hurt 1:0:0"), 2), 1) == "2:0:0"
    played = struck(marked(MAN, "hurt 2:0:0"), 2)
    assert wounds(played, 1) == "0:1:0"
    assert played.one(Summed) == Summed(1, 3, "heavy")


def test_w18_with_exceed_it_takes_one_light_wound_more():
    assert wounds(struck(marked(MAN, "hurt 2:0:0"), 2, light_overflow="exceed"), 1) == "3:0:0"
    assert wounds(struck(marked(MAN, "hurt 3:0:0"), 2, light_overflow="exceed"), 1) == "0:1:0"


def test_w18_heavy_wounds_sum_to_a_mortal_one_and_leave_the_light():
    assert wounds(struck(marked(BEAST, "hurt 1:1:0"), 6, 1), 1) == "1:2:0"
    assert wounds(struck(marked(BEAST, "hurt 1:2:0"), 6, 1), 1) == "1:0:1"


def test_w18_one_light_wound_can_sum_all_the_way_to_death():
    assert status(struck(marked(MAN, "hurt 2:1:0"), 2), 1) == "dead"


@pytest.mark.parametrize(
    ("death", "track", "mortals", "result"),
    [
        ("reach", "3:2:1", 1, "dead"),
        ("reach", "4:3:2", 1, "down"),
        ("reach", "4:3:2", 2, "dead"),
        ("down_first", "3:2:1", 1, "down"),
        ("down_first", "3:2:1", 2, "dead"),
        ("down_first", "4:3:2", 2, "dead"),
        ("down_first", "4:3:3", 2, "down"),
        ("exceed", "3:2:1", 1, "down"),
        ("exceed", "4:3:2", 2, "down"),
        ("exceed", "4:3:2", 3, "dead"),
    ],
)
def test_w18_the_death_option_says_how_many_mortal_wounds_kill(death, track, mortals, result):
    victim = f"Victim {track} (hurt 0:0:{mortals - 1}), unarmed"
    assert status(struck([victim, MAN], 6, 3, death=death), 1) == result


def test_wounds_brought_from_another_fight_are_summed_under_this_fights_rules():
    assert wounds(arena(MAN, marked(BEAST, "hurt 4:2:0")), 1) == "0:0:1"
    assert status(arena(MAN, marked(BEAST, "hurt 4:2:0")), 1) == "down"


def test_w19_a_direct_heavy_wound_costs_the_next_turn_and_no_more():
    hurt = struck(BEAST, 6, 1)
    skipping = turn(hurt, dice=[1], tactic=PLAIN)
    assert (skipping.one(Skipped).who, attacks(skipping)) == (1, [(0, 1)])
    assert attacks(turn(skipping, "1 attack 0", dice=[1])) == [(1, 0)]


def test_w19_a_summed_heavy_wound_costs_no_turn():
    assert not turn(struck(marked(BEAST, "hurt 3:0:0"), 2)).all(Skipped)


def test_w19_a_mortal_wound_costs_no_turn():
    assert not turn(struck(GUNMAN, 6, 3)).all(Skipped)


def test_w19_it_does_not_cancel_this_turns_attack():
    played = turn(melee(SPEARMAN, MAN), dice=[6, 1, 2], tactic=PLAIN)
    assert (wounds(played, 1), wounds(played, 0)) == ("0:1:0", "1:0:0")


def test_w19_two_heavy_wounds_in_one_turn_cost_one_turn():
    hurt = turn(melee([MAN, MAN], BEAST), "0 attack 2", "1 attack 2", dice=[6, 1, 6, 1])
    assert len(turn(hurt, turns=3).all(Skipped)) == 1


def test_w19_a_heavy_wound_in_a_skipped_turn_costs_the_next_too():
    assert turn(turn(struck(BEAST, 6, 1), "0 attack 1", dice=[6, 1])).one(Skipped).who == 1


@pytest.mark.parametrize(
    "order",
    ["attack 0", "throw 0 Stone", "attack 0 Sling", "approach 0", "defend", "flee", "fall_back"],
)
def test_w20_one_who_is_down_cannot_strike_throw_sling_move_or_defend(order):
    gear = "Victim 3:2:2, Knife 2/6/9, Stone 4/11/16, Sling 4/10/14"
    assert why_not(melee(MAN, gear), f"1 {order}") is None
    assert why_not(melee(MAN, down(gear)), f"1 {order}") == "W20 down"


def test_w23_one_who_goes_down_bleeds_from_the_end_of_the_next_turn():
    fallen = struck([BEAST, MAN], 6, 3)
    assert (wounds(fallen, 1), bleeds(fallen, 1)) == ("0:0:1", True)
    assert wounds(turn(fallen), 1) == "1:0:1"
    assert wounds(turn(fallen, turns=4), 1) == "0:1:1"
    assert status(turn(fallen, turns=11), 1) == "down"
    assert status(turn(fallen, turns=12), 1) == "dead"


def test_w23_any_wound_from_a_weapon_that_bleeds_starts_it():
    assert bleeds(struck(MAN, 2, by=SAW), 1)
    assert not bleeds(struck(MAN, 1, by=SAW), 1)
    assert not bleeds(struck(MAN, 2), 1)


def test_w23_a_fresh_cause_neither_doubles_nor_delays_a_bleeding():
    assert wounds(struck(marked(TOUGH, "bleeding"), 2, by=SAW), 1) == "2:0:0"


def test_w23_they_bleed_in_a_turn_of_nothing_but_attacks():
    bleeding = "Man 3:2:1 (bleeding), Knife 2/6/9"
    played = turn(melee(bleeding, bleeding), "0 attack 1", "1 attack 0", dice=[1, 1])
    assert wounds(played, 0) == wounds(played, 1) == "1:0:0"


def test_w23_the_heavy_option_adds_direct_heavy_wounds():
    assert not bleeds(struck(BEAST, 6, 1), 1)
    assert bleeds(struck(BEAST, 6, 1, bleeding="heavy"), 1)
    assert not bleeds(struck(marked(BEAST, "hurt 3:0:0"), 2, bleeding="heavy"), 1)


def test_w23_off_means_no_bleeding_from_any_cause():
    assert not bleeds(struck(BEAST, 6, 3, by=SAW, bleeding="off"), 1)
    assert not bleeds(arena(MAN, marked(MAN, "bleeding"), bleeding="off"), 1)


def test_w23_the_dead_do_not_bleed():
    assert not struck([marked(MAN, "bleeding"), MAN], 6, 3).all(Bled)
