"""H18-H20: charges and set spears."""

import pytest

from secha.core.actions import DECLINE, NOBODY, Action
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    HIT,
    MISS,
    PLAIN,
    WATCHFUL,
    Unlogged,
    acs,
    attack,
    attackers,
    battle,
    blows,
    charge,
    each,
    finish,
    given,
    lost,
    man,
    override,
    paused,
    play,
    shoot,
    weapon,
    why_not,
)
from tests.scripted import Ordered

SPEAR = weapon(3, spear=True)


def lists(charger, defender, **options):
    return battle(charger, defender, distance=30, **options)


def damages(played):
    return [(event.who, event.amount) for event in played.all(events.Damaged)]


@pytest.mark.parametrize(
    ("feet", "reason"), [(24, "run_too_short"), (25, None), (85, None), (86, "too_far")]
)
def test_a_charge_is_a_run_of_twenty_feet_to_twice_mv(feet, reason):
    assert why_not(battle(man(), man(), distance=feet), charge(0, 1)) == reason


@pytest.mark.parametrize(("options", "ac"), [({}, 10), ({"charge_ac": 2}, 11)])
def test_a_charge_is_one_attack_at_two_more_damage_and_a_worse_ac(options, ac):
    played = play(
        lists(man(weapon(rate="2/1")), man(), **options), (*A_FIRST, HIT, 3, MISS), otherwise=PLAIN
    )
    assert (damages(played), acs(played), each(played, "at")) == ([(0, 5)], [9, ac], [25, 30])


def test_a_mounted_charge_doubles_dice_and_bonuses_before_dr():
    played = play(lists(man(mounted=True, st=13), man(dr=1)), (*A_FIRST, HIT, 3), charge(0, 1))
    assert damages(played) == [(0, 11)]
    assert damages(play(played, (*A_FIRST, HIT, 3), attack(0, 1))) == [(0, 3)]


def test_any_higher_wc_strikes_first_at_the_worse_ac():
    played = play(
        lists(man(), [man(weapon(3, rate="2/1")), man(weapon(3)), man()]),
        (*A_FIRST, *[MISS] * 4),
        charge(0, 1),
        otherwise=WATCHFUL,
    )
    assert (attackers(played), acs(played)) == ([1, 1, 2, 0], [10, 10, 10, 9])


def after_dodging(defender, *faces, chargers=1):
    fight = lists(man(count=chargers), defender)
    return play(fight, (*B_FIRST, *faces), Action(t.DODGE, chargers), otherwise=PLAIN)


def test_a_target_who_has_acted_strikes_once_first_at_the_price_of_his_next_action():
    answered = after_dodging(man(weapon(4, rate="2/1")), MISS, MISS)
    assert attackers(answered) == [1, 0]
    for initiative in (A_FIRST, B_FIRST):  # he neither attacks nor strikes first
        paid = play(answered, (*initiative, MISS), otherwise=PLAIN)
        assert (attackers(paid), paid.one(events.ActionLost).why) == ([0], "owed")
    assert attackers(play(paid, (*B_FIRST, MISS, MISS, MISS), otherwise=PLAIN)) == [1, 1, 0]


def test_he_cannot_owe_two_actions():
    assert attackers(after_dodging(man(weapon(3)), MISS, MISS, MISS, chargers=2)) == [2, 0, 1]


def test_one_who_struck_first_and_then_answered_pays_in_the_next_round():
    fight = lists(man(count=2), man(weapon(3)))
    played = play(fight, (*A_FIRST, *[MISS] * 4), otherwise=PLAIN)
    assert attackers(played) == [2, 0, 2, 1]
    assert attackers(play(played, (*B_FIRST, MISS, MISS), otherwise=PLAIN)) == [0, 1]


def test_only_the_target_may_answer_after_acting():
    fight = lists(man(), [man(), man(weapon(3))])
    assert attackers(
        play(fight, (*B_FIRST, MISS), charge(0, 1), Action(t.DODGE, 2), otherwise=WATCHFUL)
    ) == [0]


def test_a_set_spear_doubles_his_first_attack_on_the_charger():
    fight = lists(man(), man(SPEAR | {"rate": "2/1"}))
    assert damages(play(fight, (*A_FIRST, HIT, 3, HIT, 3, MISS), otherwise=PLAIN)) == [
        (1, 6),
        (1, 3),
    ]


@pytest.mark.parametrize(
    ("charger", "defender", "damage"),
    [({"spear": True}, {"spear": True}, 3), ({"brace": True}, {"brace": True}, 6), ({}, {}, 3)],
)
def test_spears_and_braces_can_be_set_but_only_a_spear_protects(charger, defender, damage):
    fight = lists(man(weapon(2, **charger)), man(weapon(3, **defender)))
    assert damages(play(fight, (*A_FIRST, HIT, 3, MISS), otherwise=PLAIN)) == [(1, damage)]


def test_with_no_higher_wc_he_strikes_in_his_own_turn():
    played = play(lists(man(weapon(3)), man(SPEAR)), (*A_FIRST, MISS, HIT, 3), otherwise=PLAIN)
    assert [event.manner for event in played.all(events.Attacked)] == ["charge", "attack"]
    assert (damages(played), each(played, "owes")) == ([(1, 6)], [False, False])


def test_the_doubling_does_not_outlast_the_round():
    played = play(
        lists(man(weapon(3)), man(SPEAR)), (*A_FIRST, MISS), charge(0, 1), otherwise=WATCHFUL
    )
    assert damages(play(played, (*A_FIRST, HIT, 3), attack(1, 0))) == [(1, 3)]


def test_with_no_higher_wc_and_having_acted_he_strikes_after_the_charger_and_owes():
    played = after_dodging(man(weapon(2, spear=True)), MISS, HIT, 3)
    assert (attackers(played), damages(played), each(played, "owes")) == (
        [0, 1],
        [(1, 6)],
        [False, True],
    )


def test_having_only_waited_he_strikes_after_the_charger_and_owes_nothing():
    fight = lists(man(weapon(3)), man(SPEAR))
    played = play(fight, (*B_FIRST, MISS, MISS), charge(0, 1), otherwise=WATCHFUL)
    assert (attackers(played), each(played, "owes")) == ([0, 1], [False, False])


def test_without_a_spear_or_a_higher_wc_there_is_no_answer():
    assert attackers(after_dodging(man(), MISS)) == [0]


def test_one_already_in_a_melee_cannot_set_a_spear():
    fight = lists([man(), man(at=25)], man(SPEAR))
    assert damages(play(fight, (*A_FIRST, HIT, 3, MISS), charge(0, 2), otherwise=WATCHFUL)) == [
        (2, 3)
    ]


def test_a_spear_not_set_deals_no_more():
    played = play(
        lists(man(), man(SPEAR)), (*A_FIRST, HIT, 3, MISS), Action(DECLINE, 1), otherwise=PLAIN
    )
    assert damages(played) == [(1, 3)]


def test_a_blow_at_another_does_not_use_up_the_doubling():
    fight = battle(man(count=2), man(SPEAR | {"rate": "2/1"}), distance=30)
    override(fight, "damage", who=1, amount=19)
    charges = charge(0, 2), charge(1, 2)
    answers = Action(t.SET_SPEAR, 2, 0, 0), Action(DECLINE, 2), Action(DECLINE, 2)
    faces = *A_FIRST, MISS, MISS, HIT, 1, HIT, 3
    played = play(fight, faces, *charges, *answers, attack(2, 1), attack(2, 0))
    assert damages(played) == [(2, 1), (2, 6)]


def test_a_set_spear_that_is_thrown_after_all_deals_no_more():
    fight = lists(man(weapon(3)), man(SPEAR | {"ranges": [15, 30, 45]}))
    fight = paused(fight, A_FIRST, charge(0, 1), Action(t.SET_SPEAR, 1, 0, 0))
    override(fight, "place", who=0, at=20)
    assert damages(finish(fight, (HIT, 3), shoot(1, 0))) == [(1, 3)]


def test_a_charge_at_no_one_in_particular_is_answered_by_the_one_whom_it_meets():
    fight = lists(man(weapon(3)), man(SPEAR, count=2))
    played = play(fight, (*B_FIRST, MISS, MISS), charge(0, NOBODY), otherwise=WATCHFUL)
    assert blows(played) == [(0, 1), (1, 0)]


def test_a_spearman_who_owes_an_action_cannot_answer_a_second_charger():
    fight = battle([man(weapon(3), hp=1), man(weapon(3))], man(SPEAR), distance=30)
    orders = Action(t.DODGE, 2), charge(0, 2), charge(1, 2)
    played = play(fight, (*B_FIRST, MISS, HIT, 1, MISS), *orders, otherwise=WATCHFUL)
    assert attackers(played) == [0, 2, 1]


def test_in_a_later_round_too_a_spearman_waits_for_his_own_turn():
    quiet = play(lists(man(weapon(3)), man(SPEAR)), A_FIRST)
    assert attackers(play(quiet, (*A_FIRST, MISS), charge(0, 1), otherwise=WATCHFUL)) == [0]


def test_one_who_has_acted_answers_a_charge_though_he_could_not_forestall_an_earlier_blow():
    fight = lists([man(at=25), man()], man(weapon(4)))
    orders = Action(t.DODGE, 2), attack(0, 2), charge(1, 2)
    played = play(fight, (*B_FIRST, *[MISS] * 3), *orders, otherwise=WATCHFUL)
    assert attackers(played) == [0, 2, 1]


def test_a_long_weapon_that_is_too_short_for_one_charger_strikes_first_at_the_next():
    fight = lists([man(weapon(4)), man()], [man(weapon(1)), man(weapon(4))])
    orders = charge(0, 2), charge(1, 2)
    played = play(fight, (*A_FIRST, *[MISS] * 3), *orders, otherwise=WATCHFUL)
    assert blows(played) == [(0, 2), (3, 1), (1, 2)]


def test_nothing_is_said_of_the_debt_of_one_who_has_died():
    fight = lists(man(), [man(weapon(4)), man()])
    orders = Action(t.DODGE, 1), charge(0, 1), attack(1, 0)
    owing = play(fight, (*B_FIRST, MISS, MISS), *orders)
    assert lost(play(given(owing, 1, "dead"), A_FIRST)) == []


def test_the_debt_is_paid_in_a_fight_that_keeps_no_log_and_in_its_copies():
    fight = lists(man(), [man(weapon(4)), man(mv=0)], round_limit=3)
    referee = Unlogged(fight, Ordered([Action(t.DODGE, 1)], PLAIN))
    while not fight.is_over():
        fight = fight.copy()
        fight.step(referee)
    assert referee.attackers.count(1) == 2  # his answer in round 1, and his blow in round 3
