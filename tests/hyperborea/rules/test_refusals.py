"""The reason given for an order that cannot be obeyed."""

import pytest

from secha.core.actions import (
    NOBODY,
    PLAINLY,
    SOMETHING_ELSE,
    Action,
)
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.state import STRIKING
from tests.hyperborea.arena import (
    A_FIRST,
    HIT,
    attack,
    battle,
    bow,
    cast,
    charge,
    given,
    man,
    move,
    override,
    play,
    shoot,
    side,
    weapon,
    why_not,
)
from tests.hyperborea.powers.test_magic import caster


def apart(*sides, **options):
    return battle(*sides, distance=30, **options)


def run_and_shoot(target, feet):
    return Action(t.MOVE_AND_SHOOT, 0, target, 0, PLAINLY, feet)


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        (attack(0, 2), "bad_target"),
        (attack(0, 1, item=2), "no_such_item"),
        (attack(0, 1, verb=t.PIN), "out_of_reach"),
        (attack(0, 1, verb=t.CHARGE, style=t.RECKLESS), None),
        (attack(0, 1, verb=t.CHARGE, style=t.DODGE), "not_now"),
        (charge(0, NOBODY), None),
        (Action(t.CLOSE, 0), None),
        (Action(t.HOLD, 0), "not_holding"),
        (Action(t.BIND, 0), "bad_target"),
        (Action(SOMETHING_ELSE, 0, 1), None),
        (Action(t.PICK_UP, 0, NOBODY, 0), "nothing_to_pick_up"),
        (Action(t.DRAW_WEAPON, 0, NOBODY, 1), None),
        (cast(0, NOBODY), "bad_target"),
    ],
)
def test_an_order_needs_its_target_its_item_and_a_style_that_suits_it(order, reason):
    assert why_not(apart(caster(damage="1"), man()), order) == reason


@pytest.mark.parametrize(
    ("target", "feet", "reason"),
    [(1, 5, None), (1, -5, "out_of_range"), (1, 41, "too_far"), (NOBODY, 5, "bad_target")],
)
def test_h14_a_shot_on_the_move_is_judged_from_where_he_stops(target, feet, reason):
    assert why_not(battle(man(bow()), man(), distance=155), run_and_shoot(target, feet)) == reason


def test_h12_nobody_shoots_from_a_melee_even_at_no_one_in_particular():
    assert why_not(battle(man(bow()), man()), shoot(0, NOBODY)) == "shooting_from_melee"


@pytest.mark.parametrize(
    ("condition", "struck", "shot", "charged", "approached"),
    [
        ("dead", "target_gone", "target_gone", "target_gone", "target_gone"),
        ("surrendered", "target_gone", "target_gone", "target_gone", None),
        ("asleep", None, None, "bad_target", None),
    ],
)
def test_h29_the_helpless_may_be_attacked_but_not_the_surrendered(
    condition, struck, shot, charged, approached
):
    assert why_not(given(battle(man(), man(count=2)), 1, condition), attack(0, 1)) == struck
    fight = given(apart(man(weapon(), bow()), man(count=2)), 1, condition)
    orders = shoot(0, 1, item=1), charge(0, 1), Action(t.CLOSE, 0, 1)
    assert [why_not(fight, order) for order in orders] == [shot, charged, approached]


def test_the_helpless_are_not_grappled_but_the_pinned_may_be_shoved():
    fight = given(given(battle(man(), man(count=2)), 1, "asleep"), 2, "pinned")
    assert why_not(fight, attack(0, 1, verb=t.PIN)) == "bad_target"
    assert why_not(fight, attack(0, 2, verb=t.SHOVE)) is None


@pytest.mark.parametrize("verb", [t.CHARGE, t.CLOSE])
def test_a_run_at_no_one_in_particular_needs_an_enemy_who_is_not_routed(verb):
    fight = given(apart(man(), man()), 1, "routed")
    assert why_not(fight, attack(0, NOBODY, verb=verb)) == "no_target"


def test_he_does_not_close_from_a_melee_nor_with_one_whom_he_is_already_beside():
    assert why_not(battle(man(), [man(), man(at=30)]), Action(t.CLOSE, 0, 2)) == "in_melee"
    routed = given(battle([man(), man(at=1), man()], man(), distance=5), 3, "routed")
    reasons = [why_not(routed, Action(t.CLOSE, 0, goal)) for goal in (1, 2, 3)]
    assert reasons == [None, "already_there", "already_there"]
    assert why_not(routed, attack(0, 3, verb=t.MOVE_AND_ATTACK)) == "already_there"


def test_he_closes_if_he_can_go_a_single_foot():
    fights = [battle(man(mv=mv), man(), distance=6) for mv in (0, 1)]
    assert [why_not(fight, Action(t.CLOSE, 0, 1)) for fight in fights] == ["too_far", None]
    behind = battle([man(), man(rank=2)], [man(), man(at=30)], distance=5)
    assert why_not(behind, Action(t.CLOSE, 1, 3)) == "way_blocked"


def test_h2_the_way_is_blocked_in_either_direction():
    fight = battle(side(man(), at=10), [man(at=0), man(at=20)])
    reasons = [why_not(fight, move(0, feet)) for feet in (-6, -5, 5, 6)]
    assert reasons == ["way_blocked", None, None, "way_blocked"]
    hemmed = battle([man(at=10), man(at=10, rank=2)], man(at=15))
    assert [why_not(hemmed, move(1, feet)) for feet in (-1, 1)] == [None, "way_blocked"]


def test_h23_a_weapon_is_picked_up_from_five_feet_and_cannot_be_drawn_while_lost():
    played = play(battle(man(), man()), (*A_FIRST, HIT, 6), attack(0, 1, verb=t.DISARM))
    override(played, "place", who=1, at=5)
    reasons = [why_not(played, Action(verb, 1, NOBODY, 0)) for verb in (t.PICK_UP, t.DRAW_WEAPON)]
    assert reasons == [None, "weapon_lost"]
    assert played.fight.fighters[1].first_melee_weapon().natural


def test_h15_wounds_are_bound_from_five_feet_and_never_those_of_the_dead():
    dying = man(character=True, hp_left=-4, at=5)
    fight = battle([man(), dying, dying], man(), distance=30)
    fight.remove(2)
    assert [why_not(fight, Action(t.BIND, 0, who)) for who in (1, 2)] == [None, "not_bleeding"]


@pytest.mark.parametrize(("ready", "reason"), [(1, None), (2, "no_arrow_to_ready")])
def test_h24_he_readies_no_more_arrows_than_he_has(ready, reason):
    fight = apart(man(bow(ammunition=2), arrows_ready=ready), man())
    assert why_not(fight, Action(t.READY_ARROW, 0)) == reason


def test_h26_he_joins_a_wall_once_and_needs_a_shield_of_his_own():
    fight = apart([man(shield=1, count=3), man()], man())
    formed = play(fight, A_FIRST, *[Action(t.SHIELD_WALL, who) for who in range(3)])
    reasons = [why_not(formed, Action(t.SHIELD_WALL, who)) for who in (0, 3)]
    assert reasons == ["already_in_wall", "too_few_shields"]


@pytest.mark.parametrize(
    ("spell", "target", "amount", "reason"),
    [
        ({"range": 0, "healing": "1"}, 0, 0, None),
        ({"range": 0, "healing": "1"}, 1, 0, "out_of_spell_range"),
        ({"range": 0, "damage": "1", "affects": "enemies"}, 0, 0, "bad_target"),
        ({"range": 0, "damage": "1", "affects": "enemies", "area": 10}, 0, 0, None),
        ({"range": 1, "damage": "1", "affects": "enemies", "area": 10}, 0, 0, "bad_target"),
        ({"range": 34, "damage": "1", "area": 10}, 2, 4, None),
        ({"range": 34, "damage": "1", "area": 10}, 2, 5, "out_of_spell_range"),
        ({"range": 30, "damage": "1", "targets": 2}, 2, 1, None),
        ({"damage": "1"}, 2, 1, "bad_target"),
        ({"damage": "1", "targets": 2, "line": 10}, 2, 1, "bad_target"),
        ({"condition": "asleep", "targets": 2, "hit_dice": "1d4"}, 2, 1, "bad_target"),
    ],
)
def test_h30_a_spell_is_cast_only_where_it_can_go(spell, target, amount, reason):
    fight = apart([caster(**spell), man()], man())
    assert why_not(fight, cast(0, target, amount=amount)) == reason


def test_h7_a_new_target_changes_nothing_else_of_the_attack():
    fight = battle(man(weapon(), weapon()), man())
    fight.deed.begin(attack(0, 1, verb=t.CHARGE), STRIKING, 1)
    answers = attack(0, 1), attack(0, 1, 1), attack(0, 1, style=t.CAREFUL), attack(0, 1, verb=t.PIN)
    assert [fight.objection(t.NEW_TARGET, one, 1) is None for one in answers] == [
        True,
        *[False] * 3,
    ]


def test_h29_a_free_attack_takes_a_melee_weapon():
    fight = battle(man(bow(), weapon()), man())
    assert fight.objection(t.FREE_ATTACK, attack(0, 1), 1).reason == "not_a_melee_weapon"
