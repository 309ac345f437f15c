"""H29."""

import pytest

from secha.core.actions import Action
from secha.hyperborea import events
from secha.hyperborea import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    HIT,
    MISS,
    PLAIN,
    WATCHFUL,
    attack,
    attackers,
    battle,
    bow,
    charge,
    each,
    given,
    man,
    move,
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
