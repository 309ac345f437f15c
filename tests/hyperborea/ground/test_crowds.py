"""H3, H4, H7: whom an attack goes to and from where, as a melee changes within a round."""

import pytest

from secha.core.actions import NOBODY, Action
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    HIT,
    MISS,
    RULES,
    attack,
    battle,
    blows,
    bow,
    charge,
    finish,
    given,
    lost,
    man,
    override,
    paused,
    play,
    shoot,
    terms_of,
    weapon,
)

TWO_BLOWS = man(weapon(rate="2/1"))


def at_anyone(*fighters):
    return [attack(who, NOBODY) for who in fighters]


def targets(played):
    return [target for _, target in blows(played)]


def test_when_the_first_falls_the_second_is_next():
    fight = battle(man(count=2), [man(hp=1), man(count=2)])
    assert targets(play(fight, (*A_FIRST, HIT, 1, MISS), *at_anyone(0, 1))) == [2, 3]


def test_a_second_blow_is_not_spent_on_one_whom_the_first_knocked_out():
    fight = battle(TWO_BLOWS, [man(hp=1, character=True), man()])
    assert targets(play(fight, (*A_FIRST, HIT, 1, MISS), *at_anyone(0))) == [1, 2]


def test_a_second_blow_goes_to_one_earlier_in_the_file_who_has_just_woken():
    fight = given(battle(TWO_BLOWS, man(count=3)), 1, "asleep")
    fight = paused(fight, (*A_FIRST, MISS), *at_anyone(0))
    override(fight, "clear", who=1, condition="asleep")
    assert targets(finish(fight, [MISS])) == [1]


def test_the_fall_of_one_in_a_rear_rank_changes_nobodys_place_in_the_order():
    fight = battle([man(), man(bow(), at=-30), man()], [man(hp=1, rank=2), man(count=3)])
    orders = *at_anyone(0), shoot(1, 3), Action(t.DELAY, 2), *at_anyone(2)
    assert targets(play(fight, (*A_FIRST, MISS, HIT, 1, MISS), *orders)) == [4, 3, 4]


def test_one_who_steps_up_is_attacked_at_once():
    fight = battle(man(count=2), [man(rank=2, count=2), man(hp=1)])
    assert targets(play(fight, (*A_FIRST, HIT, 1, MISS), *at_anyone(0, 1))) == [4, 2]


def test_one_who_comes_up_in_mid_round_takes_his_place_in_the_order():
    fight = battle(man(count=2), [man(at=30), man(at=5, rank=2), man(at=5)])
    orders = *at_anyone(0), Action(t.DELAY, 1), *at_anyone(1), Action(t.CLOSE, 2, 0)
    assert targets(play(fight, (*A_FIRST, MISS, MISS), *orders)) == [4, 2]


def test_each_round_six_attack_the_first_and_the_seventh_the_next():
    fight = battle(man(count=2), man(count=7))
    faces, orders = (*A_FIRST, *[MISS] * 7), at_anyone(*range(2, 9))
    played = play(fight, faces * 2, *orders * 2, rounds=2)
    assert targets(played) == ([0] * 6 + [1]) * 2
    assert terms_of(played) == ([{}] * 2 + [{"flank": 1}] * 2 + [{"rear": 2}] * 2 + [{}]) * 2


def test_a_melee_falls_in_two_when_the_one_who_linked_it_falls():
    fight = battle([man(count=3), man(hp=1, at=10)], [man(at=5), man(count=3, at=15)])
    assault = [attack(who, 4) for who in range(3)]
    faces = *A_FIRST, *[MISS] * 3, HIT, 1, *A_FIRST, *[MISS] * 3
    terms = terms_of(play(fight, faces, *assault * 2, attack(5, 3), rounds=2))
    assert (terms[2], terms[-1]) == ({}, {"flank": 1})


@pytest.mark.parametrize(("defenders", "chance"), [(2, 0.55), (3, 0.5)])
def test_a_chargers_chance_counts_him_among_those_whom_he_will_join(defenders, chance):
    fight = battle([man(count=2), man(at=-30)], man(count=defenders))
    fight = paused(fight, (*A_FIRST, MISS, MISS), attack(0, 3), attack(1, 3), attack(3, 0))
    assert RULES.chances(charge(2, 3), fight)[0].chance == pytest.approx(chance)


def test_a_sleeper_woken_in_mid_round_takes_his_place_in_the_order():
    fight = given(battle([man(count=2), man(bow(), at=-30)], man(count=3)), 3, "asleep")
    orders = *at_anyone(0), shoot(2, 3), Action(t.DELAY, 1), *at_anyone(1)
    assert targets(play(fight, (*A_FIRST, MISS, HIT, 1, MISS), *orders)) == [4, 3, 3]


def test_neither_allies_elsewhere_nor_a_third_side_help_to_outnumber_him():
    fight = battle([man(count=3), man(at=-50)], man(count=3), man())
    played = play(fight, (6, 2, 1, *[MISS] * 3), *[attack(who, 4) for who in range(3)])
    assert terms_of(played) == [{}, {}, {}]


def test_when_one_who_had_six_attackers_falls_the_next_is_still_the_next():
    fight = battle([man(count=8), man(bow(), at=-30)], [man(hp=1), man(count=2)])
    orders = Action(t.DELAY, 7), *at_anyone(*range(8)), shoot(8, 9)
    played = play(fight, (*A_FIRST, *[MISS] * 7, HIT, 1, MISS), *orders)
    assert targets(played) == [9] * 6 + [10, 9, 10]


def test_in_the_open_rank_after_rank_steps_up_within_a_round():
    fight = battle(man(count=3), [man(hp=1), man(hp=1, rank=2), man(rank=3)])
    played = play(fight, (*A_FIRST, HIT, 1, HIT, 1, MISS), *at_anyone(0, 1, 2))
    assert targets(played) == [3, 4, 5]


def test_a_seventh_who_finds_no_room_is_told_so():
    fight = battle(man(count=7), [man(), man(at=60)])
    played = play(fight, (*A_FIRST, *[MISS] * 6), *at_anyone(*range(7)))
    assert lost(played) == [(6, "no_room")]


@pytest.mark.parametrize(("rest", "frontage"), [(man(at=50), None), (man(), 1)])
def test_one_who_finds_nobody_in_reach_is_not_told_that_he_lacks_room(rest, frontage):
    fight = battle(man(weapon(4), count=2), [man(hp=1), rest], frontage=frontage)
    assert lost(play(fight, (*A_FIRST, HIT, 1), *at_anyone(0, 1))) == [(1, "no_target")]


def test_one_who_has_six_attackers_does_not_hide_an_enemy_on_another_spot():
    fight = battle(man(count=8), [man(hp=1), man(), man(at=5)])
    orders = *(attack(who, 10) for who in range(6)), *at_anyone(6, 7)
    played = play(fight, (*A_FIRST, *[MISS] * 6, HIT, 1, MISS), *orders)
    assert targets(played) == [10] * 6 + [8, 9]
