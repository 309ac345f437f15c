"""How long conditions and bonuses last, and what goes with gaining or losing one."""

import pytest

from secha.core.actions import (
    NOBODY,
    Action,
)
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    FAIL,
    HIT,
    MISS,
    acs,
    attack,
    battle,
    cast,
    charge,
    each,
    finish,
    given,
    lost,
    man,
    override,
    paused,
    play,
    side,
    statuses,
    terms_of,
    weapon,
    why_not,
)
from tests.hyperborea.improvising.test_overrides import reinforce
from tests.hyperborea.powers.test_magic import caster, zap


def rounds_left(fight, who, condition):
    return getattr(fight, "fight", fight).fighters[who].rounds_left(condition)


def timed(fight, who, condition, rounds):
    override(fight, "set", who=who, condition=condition, rounds=rounds)
    return fight


def ready(*sides, **options):
    return play(battle(*sides, **options), (), rounds=0).fight


@pytest.mark.parametrize(
    ("had", "duration", "left", "told"),
    [(5, "3", 4, 0), (3, "3", 2, 0), (3, "5", 4, 1), (0, "3", 0, 0), (3, None, 0, 1)],
)
def test_h30_of_two_times_for_one_condition_the_longer_holds(had, duration, left, told):
    played = zap(timed(ready(caster(condition="blind", duration=duration), man()), 1, "blind", had))
    assert (rounds_left(played, 1, t.BLIND), len(played.all(events.ConditionChanged))) == (
        left,
        told,
    )


def test_a_time_belongs_to_one_condition_and_goes_with_it():
    fight = timed(timed(ready(man(), man()), 1, "blind", 2), 1, "prone", 3)
    override(fight, "bonus", who=1, amount=t.DEAD, rounds=1)
    assert [rounds_left(fight, 1, one) for one in (t.BLIND, t.PRONE, t.DEAD)] == [2, 3, 0]
    for condition in ("blind", "prone"):
        override(fight, "clear", who=1, condition=condition)
    assert len(fight.fighters[1].lastings) == 1


def test_h30_a_condition_with_no_time_has_none_though_his_turn_is_over():
    fight = battle(caster(condition="blind"), man())
    played = play(fight, B_FIRST, cast(0, 1))
    assert play(played, A_FIRST).fight.fighters[1].has(t.BLIND)


def test_h30_bonuses_from_different_spells_add_up():
    spells = [{"name": name, "range": 0, "bonus": {"to_hit": 1}} for name in ("Fury", "Zeal")]
    blessed = play(
        play(battle(man(spells=spells), man()), A_FIRST, cast(0, 0)), A_FIRST, cast(0, 0, 1)
    )
    assert terms_of(play(blessed, (*A_FIRST, MISS), attack(0, 1))) == [{"magic": 2}]


def test_a_modifier_for_one_attack_waits_for_it_while_other_times_run_out():
    fight = timed(ready(man(), man()), 0, "encumbered", 3)
    override(fight, "modifier", who=0, modifier="flank")
    swung = play(play(fight, A_FIRST), (*A_FIRST, MISS), attack(0, 1))
    assert terms_of(swung) == [{"flank": 1}]
    assert terms_of(play(swung, (*A_FIRST, MISS), attack(0, 1))) == [{}]


def pinned(**keys):
    fight = battle(man(), man(count=2, **keys))
    return play(fight, (*B_FIRST, HIT, FAIL), attack(0, 1, verb=t.PIN))


def test_h16_a_pin_outlasts_blindness_but_not_the_pinners_being_pinned():
    assert each(given(pinned(), 0, "blind"), "holding")[0] == 1
    assert each(given(pinned(), 0, "pinned"), "holding")[0] == NOBODY


@pytest.mark.parametrize("who", [0, 1])
def test_h16_a_pin_ends_if_either_is_moved(who):
    played = pinned()
    override(played, "place", who=who, at=3)
    assert (each(played, "conditions"), each(played, "pinned_by")) == ([0] * 3, [NOBODY] * 3)


def test_one_who_is_put_out_of_action_is_no_longer_pinned_fleeing_or_in_a_wall():
    played = given(pinned(shield=1), 1, "fleeing", "shield_wall", "asleep")
    assert (each(played, "conditions")[1], each(played, "holding")[0]) == (t.ASLEEP, NOBODY)


def test_h28_the_routed_surrender_when_pinned():
    fight = given(battle(man(), man(count=2)), 1, "routed")
    played = play(fight, (*A_FIRST, HIT, FAIL), attack(0, 1, verb=t.PIN))
    assert statuses(played)[1] == "surrendered"


def test_h30_a_spell_that_routs_the_cornered_makes_them_surrender():
    played = zap(battle(caster(condition="routed"), side(man(), cornered=True)))
    assert (statuses(played)[1], len(played.all(events.TurnBegan))) == ("surrendered", 1)


@pytest.mark.parametrize("condition", ["routed", "asleep"])
def test_h3_one_who_holds_no_rank_gives_way_and_comes_back_last(condition):
    fight = given(battle(man(), [man(), man(rank=2), man(rank=3)]), 1, condition)
    assert each(fight, "rank")[1:] == [1, 1, 3]
    narrow = given(battle(man(), man(count=3), frontage=1), 3, condition)
    assert each(narrow, "rank")[1:] == [1, 2, 1]
    override(narrow, "clear", who=3, condition=condition)
    assert each(narrow, "rank")[1:] == [1, 2, 3]


def test_h3_one_who_starts_helpless_holds_no_rank_and_those_behind_step_up():
    sleeper = man(conditions=["asleep"], rank=2)
    fight = battle(man(), [sleeper, man(rank=3)])
    reinforce(fight, 1, sleeper)
    assert each(fight, "rank") == [1] * 4


def test_one_who_is_stunned_before_his_moment_loses_the_action():
    fight = battle(caster(condition="stunned"), man(), distance=30, turn_order="steps")
    played = play(fight, A_FIRST, cast(0, 1), charge(1, 0))
    assert (played.one(events.ActionLost).why, each(played, "at")) == ("stunned", [0, 30])


def test_h15_healing_that_leaves_him_at_0_does_not_wake_him():
    fight = battle([man(), man(character=True, hp_left=-2)], man())
    override(fight, "heal", who=1, amount=2)
    assert fight.fighters[1].has(t.UNCONSCIOUS)


def test_h15_one_brought_back_from_the_dead_is_awake():
    fight = given(battle([man(), man(character=True, hp_left=-2)], man()), 1, "dead")
    override(fight, "clear", who=1, condition="dead")
    assert fight.fighters[1].is_able()


def test_h13_a_hit_that_dr_stops_wakes_no_sleeper():
    fight = given(battle(man(), man(count=2, dr=2)), 1, "asleep")
    assert statuses(play(fight, (*A_FIRST, HIT, 1), attack(0, 1)))[1] == "asleep"


def test_h25_h18_a_careful_attack_and_a_charge_change_ac_for_one_enemy_turn():
    careful = attack(0, 1, style=t.CAREFUL)
    for fight, order, ac in (
        (battle(man(), man()), careful, 8),
        (battle(man(), man(), distance=30), charge(0, 1), 10),
    ):
        met = play(play(fight, (*B_FIRST, MISS), order), (*B_FIRST, MISS), attack(1, 0))
        assert acs(met) + acs(play(met, (*B_FIRST, MISS), attack(1, 0))) == [ac, 9]


@pytest.mark.parametrize(("initiative", "rounds"), [(A_FIRST, 1), (B_FIRST, 2)])
def test_h30_a_duration_takes_a_round_more_if_his_turn_is_over(initiative, rounds):
    played = play(battle(caster(condition="blind", duration="1"), man()), initiative, cast(0, 1))
    assert played.fight.fighters[1].rounds_left(t.BLIND) == rounds - 1  # the round is over
    assert played.all(events.ConditionChanged)[0].rounds == 1  # as it is told


def test_h30_and_if_he_is_surprised_but_not_if_his_declared_action_is_still_to_come():
    blinder = caster(condition="blind", duration="1")
    surprised = play(battle(blinder, side(man(), surprise=6)), (), cast(0, 1))
    fight = battle(blinder, man(), distance=30, turn_order="steps")
    waiting = play(fight, B_FIRST, cast(0, 1), Action(t.CLOSE, 1, 0))
    assert [one.fight.fighters[1].has(t.BLIND) for one in (surprised, waiting)] == [True, False]


def test_a_time_given_between_rounds_starts_with_the_next():
    fight = timed(play(battle(man(), man()), A_FIRST).fight, 1, "blind", 1)
    assert rounds_left(fight, 1, t.BLIND) == 1


def test_h29_losing_another_condition_does_not_end_a_flight():
    fight = given(battle(man(), man()), 1, "fleeing", "blind")
    override(fight, "clear", who=1, condition="blind")
    assert fight.fighters[1].has(t.FLEEING)


def test_h28_the_routed_and_the_helpless_check_no_morale():
    fight = given(battle(man(), man(ml=7, count=3)), 1, "asleep")
    override(fight, "morale", side=1, trigger="first_death")
    assert play(fight, (*A_FIRST, 1, 1)).one(events.MoraleChecked).held == ((2, 7), (3, 7))


def test_h27_the_unconscious_count_as_dead_and_the_removed_not_at_all():
    fight = battle(man(), man(ml=7, count=5, character=True))
    fight.remove(1)
    for who in (2, 3):
        given(fight, who, "unconscious")
    assert "half_dead" in play(fight, (*A_FIRST, 1, 1)).one(events.MoraleChecked).triggers


def test_h27_a_sides_hit_points_are_those_that_it_rolled():
    fight = battle(man(), man(hp=None, hd=1, ml=7), half_hp="side")
    hurt = play(fight, (8, *A_FIRST, HIT, 4, 1, 1), attack(0, 1))
    assert hurt.one(events.MoraleChecked).triggers == ("half_hp",)


def test_a_condition_with_no_time_given_after_his_turn_stays():
    fight = paused(battle(man(), man()), A_FIRST, attack(1, 0))
    assert each(finish(given(fight, 0, "blind"), [MISS]), "conditions") == [t.BLIND, 0]


def test_one_who_has_struck_first_has_had_his_turn_as_far_as_durations_go():
    fight = paused(battle(man(), man(weapon(4))), (*A_FIRST, MISS), attack(0, 1), attack(1, 0))
    override(fight, "set", who=1, condition="stunned", rounds=1)
    assert lost(play(fight, (MISS, *A_FIRST))) == [(1, "stunned")]


@pytest.mark.parametrize("amount", range(1, 9))
def test_a_bonus_and_a_condition_come_and_go_apart(amount):
    fight = battle([man(), man()], man())
    override(fight, "bonus", who=0, amount=amount, rounds=1)
    played = play(given(fight, 0, "unconscious"), A_FIRST)
    assert played.one(events.BonusChanged).bonuses == (("to_hit", amount),)
    assert statuses(played)[0] == "unconscious"


def test_h15_one_who_comes_to_is_no_longer_bound():
    fight = given(battle([man(hp_left=-4, character=True), man()], man()), 0, "bound")
    override(fight, "heal", who=0, amount=5)
    assert each(fight, "conditions")[0] == t.PRONE


def test_h3_the_end_of_a_lesser_condition_closes_no_gap():
    fight = given(given(battle(man(count=2), man(), frontage=1), 1, "blind"), 0, "dead")
    override(fight, "clear", who=1, condition="blind")
    assert why_not(fight, attack(2, 1)) == "target_in_rear_rank"


def test_h3_the_helpless_take_no_place_in_a_corridor_when_moved_or_half_woken():
    fight = given(battle(man(count=3), man(), frontage=1), 1, "asleep", "held")
    override(fight, "clear", who=1, condition="asleep")
    override(fight, "place", who=1, at=1)
    assert why_not(fight, attack(3, 1)) is None


def test_h28_the_helpless_do_not_surrender_when_routed():
    fight = given(battle(side(man(count=2), cornered=True), man()), 0, "held", "routed")
    assert statuses(play(fight, A_FIRST))[0] == "held"
