"""H10-H12: the roll to hit."""

import pytest

from secha.core.actions import NOBODY
from secha.hyperborea.model import events
from tests.hyperborea.arena import (
    A_FIRST,
    HIT,
    MISS,
    RULES,
    attack,
    battle,
    bow,
    by_steps,
    each,
    given,
    lost,
    man,
    override,
    play,
    shoot,
    side,
    terms_of,
    weapon,
    why_not,
)


def swing(fight, *faces):
    return play(fight, (*A_FIRST, *faces), attack(0, 1)).one(events.Attacked)


def shot(fight, *faces):
    return play(fight, (*A_FIRST, *faces), shoot(0, 1)).one(events.Attacked)


def test_strength_fa_the_weapon_and_the_targets_ac_must_reach_twenty():
    fight = battle(man(weapon(to_hit=1), fa=3, st=18, dx=3), man(ac=4))
    hit = swing(fight, 10, 1)
    assert (dict(hit.terms), hit.ac, hit.total, hit.hit) == (
        {"fa": 3, "st": 2, "weapon": 1},
        4,
        20,
        True,
    )
    assert not swing(fight, 9).hit


def test_a_missile_uses_dx_in_place_of_st():
    fight = battle(man(bow(), st=18, dx=17), man(), distance=30)
    assert shot(fight, 9, 1).terms == (("dx", 2),)
    assert not shot(fight, 8).hit


def test_ready_totals_are_not_added_twice():
    played = play(
        battle(man(weapon(to_hit=2, totals=True), st=18), man()), (*A_FIRST, 9, 4), attack(0, 1)
    )
    assert (terms_of(played), each(played, "hp")) == ([{"weapon": 2}], [20, 16])


def test_only_with_naturals_does_a_twenty_always_hit_and_a_one_always_miss():
    assert not swing(battle(man(), man(ac=-5)), 20).hit
    assert swing(battle(man(fa=12), man()), 1, 1).hit
    lucky = swing(battle(man(), man(ac=-5), naturals=True), 20, 1)
    unlucky = swing(battle(man(fa=12), man(), naturals=True), 1)
    assert (lucky.hit, lucky.natural, unlucky.hit, unlucky.natural) == (True, True, False, True)
    assert not swing(battle(man(), man(ac=-5), naturals=True), 19).hit
    assert swing(battle(man(fa=12), man(), naturals=True), 2, 1).hit


@pytest.mark.parametrize(
    ("who", "condition", "name", "value"),
    [
        (1, "encumbered", "encumbered", 1),
        (1, "off_balance", "off_balance", 2),
        (1, "fleeing", "fleeing", 2),
        (1, "prone", "prone", 4),
        (1, "stunned", "stunned", 4),
        (1, "asleep", "stunned", 4),
        (1, "held", "stunned", 4),
        (1, "unconscious", "stunned", 4),
        (1, "blind", "attacker_unseen", 4),
        (0, "invisible", "attacker_unseen", 4),
        (0, "blind", "target_unseen", -4),
        (1, "invisible", "target_unseen", -4),
    ],
)
def test_each_condition_gives_its_modifier(who, condition, name, value):
    fight = given(battle(man(), man(count=2, character=True)), who, condition)
    assert swing(fight, 11 - value, 1).terms == ((name, value),)
    assert not swing(fight, 10 - value).hit


@pytest.mark.parametrize(
    ("own", "other", "terms"),
    [
        (True, False, (("higher", 1),)),
        (False, True, (("lower", -1),)),
        (True, True, ()),
        (False, False, ()),
    ],
)
def test_higher_ground_counts_but_a_mount_does_not(own, other, terms):
    fight = battle(side(man(mounted=True), higher=own), side(man(), higher=other))
    assert swing(fight, MISS).terms == terms


@pytest.mark.parametrize(
    ("option", "kept"),
    [
        ("best_and_worst", {"prone", "target_unseen"}),
        ("largest", {"target_unseen"}),
        ("sum", {"lower", "encumbered", "prone", "target_unseen"}),
    ],
)
def test_modifiers_do_not_stack_and_the_log_says_which_were_dropped(option, kept):
    fight = battle(man(), side(man(), higher=True), modifiers=option)
    blow = swing(given(fight, 1, "encumbered", "prone", "invisible"), MISS)
    assert set(dict(blow.terms)) == kept
    assert set(dict(blow.dropped)) == {"lower", "encumbered", "prone", "target_unseen"} - kept
    assert blow.total == MISS + sum(dict(blow.terms).values()) + 9


def test_the_largest_may_be_a_bonus():
    fight = battle(man(), side(man(), higher=True), modifiers="largest")
    assert swing(given(fight, 1, "off_balance"), MISS).terms == (("off_balance", 2),)


@pytest.mark.parametrize(("feet", "penalty"), [(50, 0), (51, -2), (100, -2), (101, -5), (150, -5)])
def test_range_costs_nothing_two_or_five(feet, penalty):
    assert (
        dict(shot(battle(man(bow()), man(), distance=feet), MISS).terms).get("range", 0) == penalty
    )


def test_nothing_is_shot_beyond_long_range():
    assert why_not(battle(man(bow()), man(), distance=151), shoot(0, 1)) == "out_of_range"


def test_range_melee_and_cover_add_up_beside_the_modifiers():
    fight = battle(man(bow()), side(man(), cover=5, higher=True), side(man(), at=65), distance=60)
    terms = play(fight, (6, 2, 1, MISS), shoot(0, 1)).one(events.Attacked).terms
    assert dict(terms) == {"lower": -1, "range": -2, "into_melee": -2, "cover": -5}


def test_cover_is_nothing_in_melee():
    assert swing(battle(man(), side(man(), cover=2)), MISS).terms == ()


def test_nobody_shoots_from_the_first_rank_of_a_melee():
    fight = battle([man(bow()), man(bow(), rank=2)], man())
    assert [why_not(fight, shoot(who, 2)) for who in (0, 1)] == ["shooting_from_melee", None]


def test_ammunition_runs_out_where_it_is_counted():
    fight = battle(man(bow(rate="3/1", ammunition=2)), man(), distance=30)
    played = play(fight, (*A_FIRST, MISS, MISS), shoot(0, 1))
    assert why_not(played, shoot(0, 1)) == "no_ammunition"


def test_a_last_axe_thrown_is_gone_from_his_hand():
    axe = weapon(ranges=[15, 30, 45], ammunition=1, thrown_rate="2/1")
    played = play(battle(man(axe), man(), distance=10), (*A_FIRST, MISS), shoot(0, 1))
    assert played.one(events.Attacked).manner == "throw"
    assert why_not(played, attack(0, 1)) == "weapon_lost"
    assert played.fight.fighters[0].held_weapon().wc == 0


@pytest.mark.parametrize(
    ("modifiers", "kept"),
    [
        (["higher", "flank"], [1]),
        (["lower", "target_unseen"], [-4]),
        (["higher", "lower", "rear"], [-1, 2]),
    ],
)
def test_of_like_bonuses_one_counts_and_of_penalties_the_worst(modifiers, kept):
    fight = battle(man(), man())
    for modifier in modifiers:
        override(fight, "modifier", who=0, modifier=modifier)
    (terms,) = terms_of(play(fight, (*A_FIRST, MISS), attack(0, 1)))
    assert sorted(terms.values()) == kept


def test_uncounted_ammunition_is_never_spent():
    played = play(battle(man(bow()), man(), distance=30), (*A_FIRST, MISS), shoot(0, 1))
    assert "spent" not in RULES.survivor(played.fight, 0)["weapons"][0]


def test_an_archer_who_steps_up_to_the_first_rank_loses_his_shot():
    fight = by_steps([man(hp=1), man(bow(), rank=2)], man(count=2))
    played = play(fight, (*A_FIRST, HIT, 1), attack(2, 0), shoot(1, NOBODY))
    assert lost(played) == [(1, "no_target")]
