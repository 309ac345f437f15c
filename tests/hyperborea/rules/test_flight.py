"""H29."""

import pytest

from secha.core.actions import Action
from secha.hyperborea.model import events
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
    each,
    given,
    man,
    move,
    override,
    play,
    side,
    statuses,
    terms_of,
    weapon,
    why_not,
)

FLEE = Action(t.FLEE, 0)


def test_running_from_a_melee_draws_one_free_attack_from_each_who_can_reach():
    enemies = [
        man(weapon(rate="2/1")),
        man(weapon(4), rank=2),
        man(rank=2),
        man(at=20),
        man(bow(), weapon()),
    ]
    played = play(battle(man(), enemies), (*A_FIRST, MISS, MISS, MISS), FLEE, otherwise=WATCHFUL)
    assert (attackers(played), terms_of(played)[0]) == ([1, 2, 5], {"fleeing": 2})
    assert each(played, "at")[0] == -80


def test_a_free_attack_is_not_his_action():
    played = play(battle(man(), man()), (*A_FIRST, MISS), FLEE, attack(1, 0), Action(t.DODGE, 1))
    assert played.one(events.Acted).what == "dodge"


def test_free_attacks_keep_within_six_on_a_target():
    played = play(battle(man(), man(count=8)), (*A_FIRST, *[MISS] * 6), FLEE, otherwise=WATCHFUL)
    assert attackers(played) == [1, 2, 3, 4, 5, 6]


def test_a_runner_cut_down_goes_nowhere():
    played = play(
        battle([man(hp=1), man()], man(count=2)), (*A_FIRST, HIT, 1), FLEE, otherwise=WATCHFUL
    )
    assert (statuses(played)[0], each(played, "at")[0]) == ("dead", 0)


def test_withdrawing_at_half_mv_draws_none():
    fight = battle(man(), man(), distance=5)
    assert each(play(fight, A_FIRST, move(0, -20, t.WITHDRAW), otherwise=WATCHFUL), "at") == [
        -20,
        5,
    ]
    assert why_not(fight, move(0, -21, t.WITHDRAW)) == "too_far"
    assert why_not(fight, move(0, 20, t.WITHDRAW)) == "way_blocked"
    assert why_not(fight, move(0, -20)) == "in_melee"
    assert why_not(battle(man(), man(), distance=6), move(0, -20, t.WITHDRAW)) == "not_in_melee"


def test_starting_his_next_turn_out_of_melee_he_has_escaped():
    fled = play(battle(man(), man()), A_FIRST, FLEE)
    assert statuses(fled)[0] == "able"
    gone = play(fled, A_FIRST)
    assert (statuses(gone)[0], gone.fight.result) == ("escaped", 1)


@pytest.mark.parametrize(("mv", "status"), [(40, "escaped"), (41, "able")])
def test_unless_a_faster_enemy_followed_him(mv, status):
    followed = play(battle(man(), man(mv=mv), distance=50), A_FIRST, FLEE, Action(t.CLOSE, 1, 0))
    assert statuses(play(followed, A_FIRST))[0] == status


def test_a_flight_draws_its_free_attacks_once():
    fight = given(battle(man(), man(mv=50)), 0, "routed")
    caught = play(fight, (*A_FIRST, MISS), attack(1, 0), Action(t.CLOSE, 1, 0))
    again = play(caught, A_FIRST, otherwise=WATCHFUL)
    assert (each(caught, "at"), each(again, "at")) == ([-80, -75], [-160, -75])
    assert statuses(play(again, A_FIRST))[0] == "escaped"


def test_one_who_fled_by_choice_may_turn_and_fight():
    caught = play(battle(man(), man(mv=50)), A_FIRST, FLEE, Action(t.CLOSE, 1, 0))
    assert terms_of(play(caught, (*A_FIRST, MISS, MISS), otherwise=PLAIN)) == [{}, {}]


def test_the_cornered_cannot_flee():
    assert why_not(battle(side(man(), cornered=True), man()), FLEE) == "nowhere_to_run"


def test_standing_up_is_his_movement():
    fight = battle(man(conditions=["prone"]), man(), distance=30)
    assert why_not(fight, charge(0, 1)) == why_not(fight, FLEE) == "lying_prone"
    stood = play(fight, A_FIRST, Action(t.STAND_UP, 0))
    assert (why_not(stood, charge(0, 1)), why_not(stood, Action(t.STAND_UP, 0))) == (
        None,
        "not_prone",
    )


def test_the_routed_stand_up_before_they_run():
    stood = play(given(battle(man(), man()), 0, "prone", "routed"), A_FIRST)
    assert (each(stood, "at")[0], each(play(stood, A_FIRST), "at")[0]) == (0, -80)


def test_the_stunned_take_no_action():
    played = play(given(battle(man(), man()), 0, "stunned"), (*A_FIRST, MISS), otherwise=PLAIN)
    assert (attackers(played), played.one(events.ActionLost).why) == ([1], "stunned")


def test_a_wound_wakes_a_sleeper():
    fight = battle(man(), [man(conditions=["asleep"]), man()])
    assert statuses(play(fight, (*A_FIRST, HIT, 1), attack(0, 1)))[1] == "able"


def test_the_six_who_have_attacked_him_keep_their_places_for_the_free_attacks():
    orders = [attack(who, 0) for who in range(2, 8)]
    fight = battle(man(), man(count=7))
    played = play(fight, (*B_FIRST, *[MISS] * 12), *orders, FLEE, otherwise=WATCHFUL)
    assert attackers(played) == [2, 3, 4, 5, 6, 7] * 2
    assert terms_of(played)[-1] == {"rear": 2}


def flight(fight, faces, *orders, rounds=1):
    return play(fight, faces, *orders, rounds=rounds, otherwise=WATCHFUL)


def test_free_attacks_come_in_file_order_from_whichever_spots():
    fight = battle(man(), [man(at=5), man(at=4), man(at=5)])
    assert attackers(flight(fight, (*A_FIRST, *[MISS] * 3), FLEE)) == [1, 2, 3]


def test_one_who_has_just_come_up_gets_a_free_attack_on_the_next_to_run():
    fight = battle(man(count=2), [man(at=5), man(at=30)])
    orders = FLEE, Action(t.DELAY, 1), Action(t.FLEE, 1), Action(t.CLOSE, 3, 1)
    assert blows(flight(fight, (*A_FIRST, *[MISS] * 3), *orders)) == [(2, 0), (2, 1), (3, 1)]


def test_so_does_one_who_has_just_stepped_up():
    fight = given(battle(man(count=2), man(count=4), frontage=2), 2, "dead")
    orders = FLEE, Action(t.DELAY, 1), Action(t.FLEE, 1)
    assert blows(flight(fight, (*A_FIRST, *[MISS] * 3), *orders)) == [(3, 0), (3, 1), (4, 1)]


def test_a_pinner_lets_go_before_he_runs_and_so_draws_a_free_attack():
    pinning = play(battle(man(), man()), (*B_FIRST, HIT, FAIL), attack(0, 1, verb=t.PIN))
    assert blows(flight(pinning, (*A_FIRST, MISS), FLEE)) == [(1, 0)]


def test_only_the_one_who_ran_escapes():
    fight = battle(man(count=2), man(), distance=30)
    assert statuses(flight(fight, A_FIRST * 2, FLEE, rounds=2)) == ["escaped", "able", "able"]


@pytest.mark.parametrize(("mv", "order"), [(40, A_FIRST), (41, B_FIRST)])
def test_he_escapes_from_one_who_is_no_faster_or_who_set_out_before_he_ran(mv, order):
    fight = battle(man(), man(mv=mv), distance=200)
    played = flight(fight, (*order, *A_FIRST), FLEE, Action(t.CLOSE, 1, 0), rounds=2)
    assert statuses(played)[0] == "escaped"


def test_a_flight_ends_when_he_is_put_out_of_action_and_the_next_draws_free_attacks_anew():
    fled = flight(battle(man(count=2), man()), (*A_FIRST, MISS), FLEE)
    override(given(fled, 0, "asleep"), "place", who=0, at=0)
    override(fled, "clear", who=0, condition="asleep")
    assert blows(flight(fled, (*A_FIRST, MISS), FLEE)) == [(2, 0)]
