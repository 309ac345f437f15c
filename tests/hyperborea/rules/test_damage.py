"""H13-H15: damage, rates and dying."""

import pytest

from secha.core.actions import Action
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    HIT,
    MISS,
    PLAIN,
    RULES,
    acs,
    attack,
    battle,
    blows,
    bow,
    cast,
    each,
    given,
    man,
    override,
    play,
    shoot,
    terms_of,
    weapon,
    why_not,
)


def dealt(attacker, target, *faces, order=None, distance=0):
    fight = battle(attacker, target, distance=distance)
    played = play(fight, (*A_FIRST, HIT, *faces), order or attack(0, 1))
    assert played.one(events.Damaged).hp == each(played, "hp")[1]
    return 20 - each(played, "hp")[1]


def test_damage_adds_strength_and_loses_dr():
    assert dealt(man(st=17), man(dr=1), 5) == 6


def test_damage_is_at_least_one_before_dr_and_never_heals():
    feeble = man(weapon(damage="1d4-3"))
    assert dealt(feeble, man(), 1) == 1
    assert dealt(feeble, man(dr=2), 1) == 0


@pytest.mark.parametrize(
    ("missile", "damage"), [(bow(), 3), (bow(strength=True), 6), (bow(wc=1), 6)]
)
def test_strength_adds_to_thrown_weapons_and_slings_but_not_bows(missile, damage):
    assert dealt(man(missile, st=18), man(), 3, order=shoot(0, 1), distance=30) == damage


def test_a_spell_ignores_dr():
    caster = man(spells=[{"name": "Zap", "damage": "1d4", "attack_roll": True}])
    assert dealt(caster, man(dr=5), 3, order=cast(0, 1)) == 3


def test_a_shield_is_no_use_from_the_rear():
    fight = battle(man(count=5), man(ac=5, shield=2))
    assert acs(play(fight, (*A_FIRST, *[MISS] * 5), *[attack(who, 5) for who in range(5)])) == [
        5,
        5,
        5,
        5,
        7,
    ]


@pytest.mark.parametrize(
    ("rate", "counts"),
    [
        ("1/2", [1, 0, 1, 0]),
        ("1/1", [1, 1, 1, 1]),
        ("3/2", [1, 2, 1, 2]),
        ("2/1", [2, 2, 2, 2]),
        ("5/2", [2, 3, 2, 3]),
        ("3/1", [3, 3, 3, 3]),
    ],
)
def test_each_rate_makes_its_attacks_round_by_round(rate, counts):
    for arms, distance in ((weapon(rate=rate), 0), (bow(rate=rate), 30)):
        played = given(battle(man(arms), man(), distance=distance), 1, "stunned")
        for count in counts:
            played = play(played, (*A_FIRST, *[MISS] * count), otherwise=PLAIN)
            assert len(blows(played)) == count


def test_a_slow_weapon_rests_only_after_an_attack():
    waited = play(battle(man(weapon(rate="1/2"), weapon()), man()), A_FIRST)
    struck = play(waited, (*A_FIRST, MISS), attack(0, 1))
    assert [why_not(struck, attack(0, 1, item)) for item in (0, 1)] == ["resting", None]


def test_a_routine_is_one_attack_for_each_listed_damage():
    fight = battle(man(weapon(damage="1d3/1d4/1d6")), man())
    played = play(fight, (*A_FIRST, HIT, 1, MISS, HIT, 6), attack(0, 1))
    assert [event.dice for event in played.all(events.Damaged)] == ["1d3", "1d6"]


def test_move_and_attack_is_up_to_mv_and_one_attack_with_the_first_damage():
    beast, order = man(weapon(damage="1d3/1d6")), attack(0, 1, verb=t.MOVE_AND_ATTACK)
    played = play(battle(beast, man(), distance=45), (*A_FIRST, HIT, 3), order)
    assert (played.one(events.Damaged).dice, each(played, "at"), each(played, "hp")) == (
        "1d3",
        [40, 45],
        [20, 17],
    )
    assert why_not(battle(beast, man(), distance=46), order) == "too_far"


def test_an_archer_may_move_and_shoot_once():
    fight = battle(man(bow(rate="2/1")), man(), distance=30)
    played = play(fight, (*A_FIRST, MISS), Action(t.MOVE_AND_SHOOT, 0, 1, 0, amount=-40))
    assert (each(played, "at"), terms_of(played)) == ([-40, 30], [{"range": -2}])


def felled(damage, **keys):
    fight = battle(man(weapon(damage=str(damage))), [man(hp=5, **keys), man()])
    return play(fight, (*A_FIRST, HIT), attack(0, 1))


@pytest.mark.parametrize(
    ("damage", "status", "hp"), [(4, "able", 1), (5, "dead", 0), (9, "dead", 0)]
)
def test_a_monster_falls_dead_at_zero(damage, status, hp):
    assert RULES.standing(felled(damage).fight, 1) == {"status": status, "hp": hp}


@pytest.mark.parametrize(
    ("damage", "status", "hp"),
    [
        (5, "unconscious", 0),
        (8, "unconscious", -3),
        (9, "unconscious", -5),
        (13, "unconscious", -9),
        (14, "dead", -10),
        (30, "dead", -10),
    ],
)
def test_a_character_is_unconscious_from_zero_bleeds_from_minus_four_and_dies_at_minus_ten(
    damage, status, hp
):
    assert RULES.standing(felled(damage, character=True).fight, 1) == {"status": status, "hp": hp}


def test_he_bleeds_each_round_until_an_ally_binds_him():
    bleeding = play(felled(9, character=True), A_FIRST)
    bound = play(bleeding, A_FIRST * 2, Action(t.BIND, 2, 1), rounds=2)
    assert each(bleeding, "hp")[1] == each(bound, "hp")[1] == -6
    assert why_not(bound, Action(t.BIND, 2, 1)) == "not_bleeding"
    assert why_not(bleeding, Action(t.BIND, 0, 1)) == "bad_target"
    override(bleeding, "place", who=2, at=6)
    assert why_not(bleeding, Action(t.BIND, 2, 1)) == "out_of_reach"


def test_a_new_wound_undoes_the_binding():
    bound = play(felled(9, character=True), A_FIRST, Action(t.BIND, 2, 1))
    override(bound, "damage", who=1, amount=1)
    assert each(play(bound, A_FIRST), "hp")[1] == -7
