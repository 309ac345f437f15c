"""H9."""

import pytest

from secha.core.actions import DECLINE, NOBODY, Action
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    FAIL,
    HIT,
    MISS,
    PLAIN,
    WATCHFUL,
    attack,
    attackers,
    battle,
    blows,
    bow,
    charge,
    given,
    man,
    move,
    play,
    side,
    weapon,
)


def assault(fight, *faces):
    return play(fight, (*A_FIRST, *faces), attack(0, 1), otherwise=WATCHFUL)


@pytest.mark.parametrize(
    ("attacker", "defender", "order"),
    [(2, 4, [1, 0]), (2, 3, [0]), (1, 2, [0]), (0, 1, [1, 0]), (0, 0, [0])],
)
def test_a_wc_two_higher_strikes_first_and_against_the_unarmed_any(attacker, defender, order):
    fight = battle(man(weapon(attacker)), man(weapon(defender)))
    assert attackers(assault(fight, *[MISS] * len(order))) == order


def test_he_makes_all_his_attacks_as_his_action_for_the_round():
    fight = battle(man(), man(weapon(4, rate="2/1")))
    assert attackers(play(fight, (*A_FIRST, MISS, MISS, MISS), otherwise=PLAIN)) == [1, 1, 0]


def test_one_who_has_acted_cannot_but_one_who_waited_can():
    fight = battle(man(), man(weapon(4)))
    assert attackers(play(fight, (*B_FIRST, MISS, MISS), otherwise=PLAIN)) == [1, 0]
    assert attackers(
        play(fight, (*B_FIRST, MISS), attack(0, 1), Action(t.DODGE, 1), otherwise=PLAIN)
    ) == [0]
    assert attackers(play(fight, (*B_FIRST, MISS, MISS), attack(0, 1), otherwise=WATCHFUL)) == [
        1,
        0,
    ]


def test_declining_keeps_his_action():
    played = play(
        battle(man(), man(weapon(4))), (*A_FIRST, MISS, MISS), Action(DECLINE, 1), otherwise=PLAIN
    )
    assert attackers(played) == [0, 1]


def test_an_attacker_killed_first_never_attacks_and_attacks_left_go_to_another():
    fight = battle([man(hp=1), man()], man(weapon(4, rate="2/1")))
    played = play(fight, (*A_FIRST, HIT, 1, MISS), attack(0, 2), otherwise=WATCHFUL)
    assert blows(played) == [(2, 0), (2, 1)]


def test_allies_strike_first_from_any_rank_that_they_reach_from():
    allies = [
        man(),
        man(weapon(4), rank=2),
        man(weapon(4), rank=3),
        man(weapon(6), rank=3),
        man(weapon(6), at=20),
    ]
    assert attackers(assault(battle(man(), allies), MISS, MISS, MISS)) == [2, 4, 0]


def test_only_the_weapon_in_hand_counts():
    fight = battle(man(), man(bow(), weapon(4)))
    assert attackers(assault(fight, MISS)) == [0]
    drawn = play(
        fight,
        (*B_FIRST, MISS, MISS),
        Action(t.DRAW_WEAPON, 1, NOBODY, 1),
        attack(0, 1),
        otherwise=WATCHFUL,
    )
    assert attackers(drawn) == [1, 0]


def test_the_attacker_is_judged_by_the_weapon_that_he_attacks_with():
    fight = battle(man(weapon(1), weapon(3)), man(weapon(4)))
    assert attackers(play(fight, (*A_FIRST, MISS), attack(0, 1, item=1), otherwise=WATCHFUL)) == [0]


def test_a_first_strike_draws_no_first_strike():
    fight = battle([man(), man(weapon(6))], man(weapon(4)))
    assert attackers(play(fight, (*A_FIRST, MISS, MISS), attack(0, 2), otherwise=WATCHFUL)) == [
        2,
        0,
    ]


@pytest.mark.parametrize("condition", ["stunned", "pinned", "routed"])
def test_one_who_cannot_attack_cannot_strike_first(condition):
    fight = given(battle(man(), side(man(weapon(4)))), 1, condition)
    after = {"stunned": (), "pinned": (FAIL,), "routed": (MISS,)}[condition]
    assert 1 not in attackers(assault(fight, MISS, *after))


@pytest.mark.parametrize(
    ("option", "second_round"), [("always", [1, 0]), ("first_contact", [0, 1])]
)
def test_at_first_contact_only_the_first_round_has_a_first_strike(option, second_round):
    fight = battle(man(), man(weapon(4)), first_strike=option)
    played = play(fight, (*A_FIRST, MISS, MISS) * 2, rounds=2, otherwise=PLAIN)
    assert attackers(played) == [1, 0, *second_round]


def test_contact_is_new_again_after_a_round_ended_apart():
    fight = battle(man(), man(weapon(4)), first_strike="first_contact")
    met = play(fight, (*A_FIRST, MISS, MISS), otherwise=PLAIN)
    parted = play(met, A_FIRST, move(0, -20, t.WITHDRAW))
    again = play(parted, (*A_FIRST, MISS, MISS), otherwise=PLAIN)
    assert attackers(again) == [1, 0]


def test_first_strikes_keep_within_six_on_a_target():
    fight = battle(man(), man(weapon(4), count=8))
    assert attackers(assault(fight, *[MISS] * 7)) == [1, 2, 3, 4, 5, 6, 0]


def test_with_three_sides_each_target_has_its_own_first_strikers():
    fight = battle(man(weapon(4)), man(weapon(4), hp=1), man(weapon(rate="2/1")))
    faces = 2, 1, 6, MISS, HIT, 1, MISS, MISS
    played = play(fight, faces, attack(2, 1), attack(2, 0), otherwise=WATCHFUL)
    assert blows(played) == [(1, 2), (2, 1), (0, 2), (2, 0)]


def test_at_first_contact_a_charge_is_a_first_meeting_though_both_have_fought():
    ours, theirs = [man(), man(weapon(3), at=50)], [man(), man(at=50)]
    fight = battle(ours, theirs, first_strike="first_contact")
    fought = play(fight, (*A_FIRST, MISS, MISS), attack(0, 2), attack(1, 3))
    played = play(given(fought, 0, "dead"), (*B_FIRST, MISS, MISS), charge(2, 1), attack(1, 2))
    assert attackers(played) == [1, 2]
