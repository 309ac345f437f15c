"""H21, H22, H24-H26: dodging, stances, the off hand, readied arrows and the shield wall."""

import pytest

from secha.core.actions import DECLINE, Action
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    HIT,
    MISS,
    PLAIN,
    acs,
    attack,
    battle,
    blows,
    bow,
    by_steps,
    charge,
    each,
    finish,
    given,
    man,
    move,
    paused,
    play,
    shoot,
    side,
    terms_of,
    weapon,
    why_not,
)

DODGE, STRIKE_BACK = Action(t.DODGE, 0), attack(1, 0)


def test_a_dodge_betters_ac_by_two_for_one_enemy_turn_whoever_wins_initiative():
    fight = battle(man(), man())
    early = play(fight, (*A_FIRST, MISS, *B_FIRST, MISS), DODGE, STRIKE_BACK, STRIKE_BACK, rounds=2)
    late = play(
        fight, (*B_FIRST, MISS, *A_FIRST, MISS, *B_FIRST, MISS), DODGE, *[STRIKE_BACK] * 3, rounds=3
    )
    assert (acs(early), acs(late)) == ([7, 9], [9, 7, 9])


def test_by_steps_too_a_dodge_meets_one_enemy_attack_whoever_wins_initiative():
    fight = battle(man(), man(), turn_order="steps")
    rest = (*B_FIRST, MISS, *A_FIRST, MISS)
    early = play(fight, (*A_FIRST, MISS, *rest), DODGE, *[STRIKE_BACK] * 3, rounds=3)
    late = play(fight, (*B_FIRST, MISS, *rest), DODGE, *[STRIKE_BACK] * 3, rounds=3)
    assert (acs(early), acs(late)) == ([7, 9, 9], [9, 7, 9])


@pytest.mark.parametrize("initiative", [A_FIRST, B_FIRST])
def test_by_steps_a_charger_is_exposed_in_the_next_round_whoever_won_initiative(initiative):
    fight = battle(man(), man(), distance=30, turn_order="steps")
    charged = play(fight, (*initiative, MISS), charge(0, 1))
    played = play(charged, (*A_FIRST, MISS, *A_FIRST, MISS), *[STRIKE_BACK] * 2, rounds=2)
    assert acs(played) == [10, 9]


def test_a_change_does_not_wait_for_the_turn_of_a_side_that_is_wiped_out():
    fight = battle(man(), man(), man(hp=1))
    played = play(fight, (4, 1, 6, HIT, 8), DODGE, attack(1, 2))
    assert acs(play(played, (*B_FIRST, MISS), STRIKE_BACK)) == [9]


def test_a_change_does_not_add_to_itself():
    played = play(battle(man(), man()), B_FIRST, DODGE)
    assert acs(play(played, (*A_FIRST, MISS), DODGE, STRIKE_BACK)) == [7]


def test_a_turn_lost_to_surprise_does_not_count():
    played = play(battle(man(), side(man(), surprise=6)), (), DODGE)
    assert acs(play(played, (*B_FIRST, MISS), STRIKE_BACK)) == [7]


def test_it_lasts_until_each_enemy_side_has_had_its_turn():
    played = play(
        battle(man(), man(), man()), (3, 2, 1, MISS, MISS), DODGE, STRIKE_BACK, attack(2, 0)
    )
    assert acs(played) == [7, 7]


def test_a_turn_ends_only_after_its_delayed_actions():
    played = play(battle(man(), man()), (*A_FIRST, MISS), DODGE, Action(t.DELAY, 1), STRIKE_BACK)
    assert acs(played) == [7]
    assert acs(play(played, (*B_FIRST, MISS), STRIKE_BACK)) == [9]


@pytest.mark.parametrize(("style", "to_hit", "ac"), [(t.RECKLESS, 1, 11), (t.CAREFUL, -2, 8)])
def test_reckless_and_careful_trade_aim_for_ac_from_the_first_strike_on(style, to_hit, ac):
    fight = battle(man(), [man(weapon(4)), man()])
    played = play(fight, (*A_FIRST, MISS, MISS, MISS), attack(0, 1, style=style), otherwise=PLAIN)
    assert (terms_of(played)[1], acs(played)) == ({style.name: to_hit}, [ac, 9, ac])
    assert acs(play(played, (*B_FIRST, MISS), STRIKE_BACK)) == [9]


def test_only_a_melee_attack_has_a_style():
    fight = battle(man(bow()), man(), distance=30)
    assert why_not(fight, attack(0, 1, verb=t.SHOOT, style=t.RECKLESS)) == "not_now"


@pytest.mark.parametrize(("held", "ac"), [(weapon(), 8), (weapon(two_handed=True), 9), (bow(), 9)])
def test_an_off_hand_weapon_betters_ac_by_one_but_not_with_a_two_handed_one(held, ac):
    assert acs(play(battle(man(held, off_hand=True), man()), (*A_FIRST, MISS), STRIKE_BACK)) == [ac]


def test_nor_with_a_shield():
    fight = given(battle(man(shield=1), man()), 0, "off_hand")
    assert acs(play(fight, (*A_FIRST, MISS), STRIKE_BACK)) == [8]


def volleys(played, *counts):
    for count in counts:
        played = play(played, (*A_FIRST, *[MISS] * count), shoot(0, 1))
    return played


@pytest.mark.parametrize(
    ("rate", "counts"),
    [
        ("1/2", (1, 1)),
        ("1/1", (1, 2)),
        ("3/2", (2, 2)),
        ("2/1", (2, 3)),
        ("5/2", (3, 3)),
        ("3/1", (3, 3)),
    ],
)
def test_readied_arrows_raise_the_rate_one_step(rate, counts):
    played = volleys(battle(man(bow(rate=rate), arrows_ready=9), man(), distance=30), *counts)
    assert each(played, "arrows_ready")[0] == 9 - sum(counts)


def test_each_arrow_takes_a_round_and_the_rate_falls_when_they_are_gone():
    fight, ready = battle(man(bow(rate="3/2")), man(), distance=30), Action(t.READY_ARROW, 0)
    readied = play(fight, A_FIRST * 2, ready, ready, rounds=2)
    assert each(readied, "arrows_ready")[0] == 2
    assert len(blows(volleys(readied, 2, 2, 1))) == 1


def test_he_loses_them_by_moving_and_cannot_ready_more_than_he_has():
    fight = battle(man(bow(ammunition=2), arrows_ready=2), man(), distance=60)
    assert (
        why_not(fight, Action(t.READY_ARROW, 0))
        == why_not(fight, Action(t.READY_ARROW, 1))
        == "no_arrow_to_ready"
    )
    assert each(play(fight, A_FIRST, move(0, 40)), "arrows_ready")[0] == 0


def form(*fighters):
    return [Action(t.SHIELD_WALL, who) for who in fighters]


def shieldmen(count=3, **keys):
    return man(ac=5, shield=2, count=count, **keys)


def test_three_who_choose_to_form_a_wall_double_their_shields():
    fight = battle(shieldmen(4), man())
    assert acs(play(fight, (*A_FIRST, MISS), *form(0, 1, 2), attack(4, 0))) == [3]
    assert acs(play(fight, (*A_FIRST, MISS), *form(0, 1, 2), attack(4, 3))) == [5]
    assert acs(play(fight, (*A_FIRST, MISS), *form(0, 1), attack(4, 0))) == [5]


@pytest.mark.parametrize("third", [man(), shieldmen(1, at=-5), shieldmen(1, rank=2)])
def test_they_need_shields_one_place_and_the_first_rank(third):
    assert why_not(battle([shieldmen(2), third], man()), *form(0)) == "too_few_shields"


def test_the_wall_ends_with_fewer_than_three():
    fight = battle(shieldmen(hp=1, conditions=["shield_wall"]), man(count=2))
    played = play(fight, (*B_FIRST, HIT, 1, MISS), attack(3, 0), attack(4, 1))
    assert acs(played) == [3, 5]
    assert each(played, "conditions")[1:3] == [0, 0]


def test_a_wall_may_march_together():
    fight = battle(shieldmen(conditions=["shield_wall"]), man(bow()), distance=100)
    played = play(fight, (*A_FIRST, MISS), *[move(who, 40) for who in range(3)], shoot(3, 0))
    assert acs(played) == [3]


def wall_ac(fight, *joining, target=0):
    return acs(play(fight, (*A_FIRST, MISS), *form(*joining), attack(4, target)))[0]


def test_a_wall_is_three_who_have_joined_it_and_shelters_only_them():
    fight = battle(shieldmen(4), man())
    assert [wall_ac(fight, 0, 1), wall_ac(fight, 1, 2, 3), wall_ac(fight, 0, 1, 2)] == [5, 5, 3]


@pytest.mark.parametrize("third", [man(), shieldmen(1, rank=2)])
def test_one_with_no_shield_or_in_a_rear_rank_does_not_make_the_third(third):
    assert why_not(battle([shieldmen(2), third], man()), *form(0)) == "too_few_shields"


def test_the_helpless_stand_in_no_wall():
    fight = given(battle(shieldmen(4), man()), 0, "held", "shield_wall")
    assert wall_ac(fight, 1, 2, 3) == 5


def test_a_disarmed_archer_readies_no_arrows():
    fight = battle(man(bow()), man())
    disarmed = play(fight, (*B_FIRST, HIT, 6), attack(1, 0, verb=t.DISARM))
    assert why_not(disarmed, Action(t.READY_ARROW, 0)) == "no_arrow_to_ready"


@pytest.mark.parametrize(("dodger", "order"), [(0, A_FIRST), (1, B_FIRST)])
def test_a_dodge_of_either_side_ends(dodger, order):
    blow = attack(1 - dodger, dodger)
    played = play(
        battle(man(), man()), (*order, MISS) * 2, Action(t.DODGE, dodger), blow, blow, rounds=2
    )
    assert acs(played) == [7, 9]


def test_a_dodge_of_the_second_side_outlasts_the_round_and_then_ends():
    orders = Action(t.DODGE, 1), Action(t.WAIT, 0), attack(0, 1), attack(0, 1)
    faces = *A_FIRST, *A_FIRST, MISS, *A_FIRST, MISS
    for start in (battle, by_steps):
        assert acs(play(start(man(), man()), faces, *orders, rounds=3)) == [7, 9]


def test_changes_to_ac_end_on_time_after_a_pause_in_which_everyone_has_one():
    fight = paused(battle(man(), man(), distance=30), A_FIRST, Action(t.DODGE, 0), charge(1, 0))
    assert acs(play(fight, (MISS, *B_FIRST, MISS), attack(1, 0))) == [7, 9]


def test_by_steps_a_delayed_dodge_lasts_through_the_enemys_next_turn():
    orders = Action(t.DELAY, 0), Action(t.DODGE, 0), Action(t.DELAY, 1), Action(t.WAIT, 1)
    played = play(by_steps(man(), man()), (*A_FIRST * 2, MISS), *orders, attack(1, 0), rounds=2)
    assert acs(played) == [7]


def test_a_turn_ends_though_its_delayer_is_stunned_before_he_acts():
    fight = battle(man(count=2), man())
    fight = paused(fight, B_FIRST, Action(t.DODGE, 2), Action(t.DELAY, 0), attack(1, 2))
    played = play(given(fight, 0, "stunned"), (MISS, *A_FIRST, MISS), attack(1, 2))
    assert acs(played) == [7, 9]


def test_a_turn_does_not_wait_for_a_delayer_who_has_struck_first():
    dodged = play(by_steps(man(weapon(4), count=2), man(count=2)), A_FIRST, Action(t.DODGE, 2))
    forestalled = Action(t.DELAY, 0), attack(3, 0), attack(0, 3)
    late = Action(t.DELAY, 2), attack(2, 1), Action(t.WAIT, 1), Action(DECLINE, 1), attack(1, 2)
    played = play(dodged, (*B_FIRST, *[MISS] * 4), *forestalled, *late)
    assert (blows(played)[2], acs(played)[2]) == ((1, 2), 9)


def test_a_delayed_dodge_is_not_wasted_on_a_side_that_has_only_struck_first():
    orders = Action(t.DELAY, 0), attack(1, 2), attack(2, 1)
    fight = paused(battle(man(count=2), man(weapon(4))), A_FIRST, *orders)
    dodged = finish(fight, (MISS, MISS), Action(t.DODGE, 0))
    assert acs(play(dodged, (*B_FIRST, MISS), attack(2, 0))) == [7]
