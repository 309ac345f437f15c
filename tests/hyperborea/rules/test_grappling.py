"""H16, H17, H23: pin, shove and disarm."""

import pytest

from secha.core.actions import NOBODY, Action
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    FAIL,
    HIT,
    MISS,
    PLAIN,
    SAVE,
    WATCHFUL,
    attack,
    attackers,
    battle,
    blows,
    each,
    finish,
    given,
    man,
    override,
    paused,
    play,
    reinforce,
    side,
    terms_of,
    weapon,
    why_not,
)

PIN, SHOVE, DISARM = (attack(0, 1, verb=verb) for verb in (t.PIN, t.SHOVE, t.DISARM))


def pinned(fight=None):
    return play(fight or battle(man(), man()), (*B_FIRST, HIT, FAIL), PIN)


def is_pinned(played):
    return played.fight.fighters[1].has(t.PINNED)


def test_a_pin_is_an_attack_and_an_avoidance_save_and_deals_no_damage():
    fight = battle(man(), man(sv=14, saves={"avoidance": 2, "death": 9}))
    outcomes = [play(fight, (*B_FIRST, *faces), PIN) for faces in ((10,), (11, 12), (11, 11))]
    assert list(map(is_pinned, outcomes)) == [False, False, True]
    assert each(outcomes[2], "hp") == [20, 20]


def test_a_manoeuvre_replaces_one_attack():
    played = play(battle(man(weapon(rate="2/1")), man()), (*B_FIRST, HIT, FAIL, HIT, 3), PIN)
    assert (terms_of(played), each(played, "hp")) == ([{}, {"prone": 4}], [20, 17])


def test_the_pinned_saves_as_his_turn_starts_and_acts_only_if_free():
    hold = Action(t.HOLD, 0, 1)
    still = play(pinned(), (*A_FIRST, FAIL), hold, otherwise=PLAIN)
    assert (is_pinned(still), still.one(events.ActionLost).why) == (True, "pinned")
    assert attackers(play(still, (*A_FIRST, SAVE, MISS), hold, otherwise=PLAIN)) == [1]


@pytest.mark.parametrize("verb", [t.WAIT, t.DODGE, t.FLEE])
def test_any_other_action_ends_the_pin(verb):
    assert not is_pinned(play(pinned(), A_FIRST, Action(verb, 0)))


@pytest.mark.parametrize("condition", ["dead", "stunned", "prone", "routed"])
def test_the_pin_ends_when_the_pinner_is_undone(condition):
    played = pinned()
    given(played, 0, condition)
    assert (is_pinned(played), each(played, "holding")) == (False, [NOBODY, NOBODY])


def test_only_one_holds_a_pin():
    played = pinned(battle(man(), man()))
    assert why_not(played, PIN) == "already_pinned"
    assert why_not(battle(man(), man()), Action(t.HOLD, 0, 1)) == "not_holding"


@pytest.mark.parametrize("order", [PIN, SHOVE])
def test_nothing_two_sizes_larger_is_pinned_or_shoved(order):
    reasons = [why_not(battle(man(size=size), man(size="L")), order) for size in "SM"]
    assert reasons == ["too_large", None]


def test_a_shove_moves_him_d6_plus_four_and_he_saves_or_is_off_balance():
    fight = battle(man(), man(), distance=5)
    steady = play(fight, (*B_FIRST, HIT, 3, SAVE), SHOVE)
    assert (each(steady, "at"), each(steady, "hp"), each(steady, "conditions")) == (
        [0, 12],
        [20, 20],
        [0, 0],
    )


def test_he_stays_off_balance_through_the_next_round():
    shoved = play(battle(man(), man()), (*B_FIRST, HIT, 6, FAIL), SHOVE)
    followed = play(shoved, (*B_FIRST, MISS), attack(0, 1, verb=t.MOVE_AND_ATTACK))
    assert terms_of(followed) == [{"off_balance": 2}]
    assert terms_of(play(followed, (*A_FIRST, MISS), attack(0, 1))) == [{}]


def test_the_immune_are_neither_pinned_nor_put_off_balance():
    fight = battle(man(), man(immune=["pinned", "off balance"]))
    assert why_not(fight, PIN) == "immune_to_pins"
    shoved = play(fight, (*B_FIRST, HIT, 3), SHOVE)
    assert (each(shoved, "at"), each(shoved, "conditions")) == ([0, 7], [0, 0])


def test_he_ends_out_of_the_shovers_melee():
    assert each(play(battle(man(), man()), (*B_FIRST, HIT, 1, SAVE), SHOVE), "at") == [0, 6]
    fight = battle(man(), man(), side(man(), at=5))
    assert each(play(fight, (1, 2, 3, HIT, 1, SAVE), SHOVE), "at") == [0, 11, 5]


@pytest.mark.parametrize(("options", "need"), [({}, 13), ({"disarm_penalty": 4}, 15)])
def test_a_disarm_is_an_attack_at_a_penalty_and_a_test_of_strength(options, need):
    fight = battle(man(), man(st=13), **options)
    outcomes = [
        play(fight, (*B_FIRST, *faces), DISARM) for faces in ((need - 1,), (need, 3), (need, 4))
    ]
    assert [why_not(played, attack(1, 0)) for played in outcomes] == [None, None, "weapon_lost"]
    assert each(outcomes[2], "hp") == [20, 20]


def disarmed(*weapons):
    return play(battle(man(), man(*weapons)), (*B_FIRST, HIT, 6), DISARM)


def test_the_disarmed_is_unarmed_until_he_draws_another_for_free():
    played = disarmed(weapon(), weapon(4))
    assert why_not(played, DISARM) == "nothing_to_disarm"
    assert attackers(play(played, (*A_FIRST, MISS), attack(0, 1), otherwise=WATCHFUL)) == [0]
    assert play(played, (*B_FIRST, MISS), attack(1, 0, item=1)).one(events.Attacked).weapon == 1


def test_picking_it_up_is_his_movement_and_he_must_be_by_it():
    played, pick_up = disarmed(), Action(t.PICK_UP, 1, NOBODY, 0)
    armed = play(played, A_FIRST, pick_up)
    assert (why_not(armed, attack(1, 0)), each(armed, "in_hand")) == (None, [0, 0])
    override(played, "place", who=1, at=6)
    assert why_not(played, pick_up) == "nothing_to_pick_up"


def test_natural_weapons_cannot_be_lost():
    assert why_not(battle(man(), man(weapon(natural=True))), DISARM) == "nothing_to_disarm"


def test_a_pin_outlasts_the_fall_of_a_bystander():
    held = play(battle(man(count=2), man()), (*A_FIRST, HIT, FAIL), attack(2, 0, verb=t.PIN))
    assert why_not(given(held, 1, "dead"), Action(t.HOLD, 2, 0)) is None


@pytest.mark.parametrize(("change", "condition"), [("set", "dead"), ("clear", "pinned")])
def test_nobody_saves_against_a_pin_that_has_just_ended(change, condition):
    fight = paused(given(pinned(battle(man(), man(count=2))), 2, "pinned"), B_FIRST)
    override(fight, change, who=1, condition=condition)
    assert finish(fight, [FAIL]).one(events.SaveRolled).who == 2


def test_nor_does_a_newcomer_to_the_side_of_one_who_is_pinned():
    fight = reinforce(paused(pinned(), B_FIRST), 1, man())
    assert finish(fight, [FAIL]).one(events.SaveRolled).who == 1


def test_after_a_shove_his_next_blow_goes_to_one_who_is_still_in_reach():
    fight = battle(man(weapon(rate="2/1")), man(count=2))
    played = play(fight, (*A_FIRST, HIT, 1, SAVE, MISS), SHOVE, attack(0, NOBODY))
    assert blows(played) == [(0, 1), (0, 2)]
