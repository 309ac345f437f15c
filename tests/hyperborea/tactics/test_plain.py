"""The plain tactic."""

import pytest

from secha.core.actions import DECLARATION, NOBODY
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    HIT,
    MISS,
    PLAIN,
    attack,
    battle,
    blows,
    bow,
    each,
    given,
    man,
    override,
    play,
    shoot,
    side,
    weapon,
)


def choice(fight, who=0):
    action = PLAIN.choose(fight, DECLARATION, who, NOBODY)
    return action.verb.name if action.item < 0 else f"{action.verb.name} {action.item}"


def test_it_attacks_with_the_first_melee_weapon_or_its_fists():
    assert choice(battle(man(bow(), weapon(1), weapon(4)), man())) == "attack 1"
    fists = play(battle(man(bow()), man(weapon(0))), (*A_FIRST, HIT, 2, MISS), otherwise=PLAIN)
    assert fists.one(events.Damaged).dice == "1d2"


def test_it_picks_the_first_able_enemy_anew_for_each_attack_and_the_routed_last():
    enemies = [man(conditions=["asleep"]), man(), man(hp=1, at=5), man(hp=1)]
    fight = given(battle(man(weapon(rate="3/1")), side(*enemies, surprise=6)), 2, "routed")
    played = play(fight, (HIT, 1, HIT, 1, MISS), otherwise=PLAIN)
    assert blows(played) == [(0, 3), (0, 4), (0, 2)]


def test_it_shoots_the_first_enemy_in_range_not_the_nearest():
    enemies = side(man(at=151), man(at=150, hp=1), man(at=20), surprise=6)
    played = play(battle(man(weapon(), bow(rate="2/1")), enemies), (HIT, 1, MISS), otherwise=PLAIN)
    assert blows(played) == [(0, 2), (0, 3)]


def test_it_never_throws_a_melee_weapon_or_casts():
    thrower = man(weapon(ranges=[15, 30, 45]), spells=[{"name": "Zap", "range": 99, "damage": "9"}])
    assert choice(battle(thrower, man(), distance=30)) == "charge 0"


def test_out_of_arrows_it_closes():
    assert choice(battle(man(bow(ammunition=0), weapon()), man(), distance=30)) == "charge 1"


def test_in_a_rear_rank_it_attacks_shoots_or_waits():
    rear = [man(weapon(4), rank=2), man(bow(), rank=2), man(rank=2), man()]
    assert [choice(battle(rear, man()), who) for who in range(3)] == ["attack 0", "shoot 0", "wait"]
    assert choice(battle(rear, man(), distance=30)) == "wait"


@pytest.mark.parametrize(
    ("feet", "action"),
    [
        (6, "move_and_attack 0"),
        (24, "move_and_attack 0"),
        (25, "charge 0"),
        (85, "charge 0"),
        (86, "close"),
    ],
)
def test_it_charges_if_it_may_else_moves_and_attacks_else_closes(feet, action):
    assert choice(battle(man(), man(), distance=feet)) == action


def test_it_makes_for_the_nearest_enemy_and_on_a_tie_the_first():
    enemies = side(man(at=60), man(at=-40), man(at=40), surprise=6)
    assert blows(play(battle(man(), enemies), (MISS,), otherwise=PLAIN)) == [(0, 2)]


def test_a_seventh_charger_takes_the_next_enemy():
    played = play(
        battle(man(count=7), side(man(count=2), surprise=6), distance=30),
        [MISS] * 7,
        otherwise=PLAIN,
    )
    assert [target for _, target in blows(played)] == [7] * 6 + [8]


def test_it_never_follows_a_routed_enemy():
    assert choice(given(battle(man(), man(), distance=30), 1, "routed")) == "wait"
    fight = given(battle(man(), [man(at=30), man(at=-200)]), 1, "routed")
    assert choice(fight) == "close"


def test_lying_prone_it_attacks_or_stands_up():
    lying = man(conditions=["prone"])
    assert [choice(battle(lying, man(), distance=feet)) for feet in (0, 30)] == [
        "attack 0",
        "stand_up",
    ]


def test_once_disarmed_it_goes_on_with_its_next_weapon():
    fight = battle(man(weapon(), weapon()), man())
    faces = *A_FIRST, MISS, HIT, 6, *A_FIRST, MISS, MISS
    played = play(fight, faces, attack(1, 0, verb=t.DISARM), rounds=2, otherwise=PLAIN)
    assert [one.weapon for one in played.all(events.Attacked) if one.who == 0] == [0, 1]


def test_it_names_whoever_is_now_the_last_enemy():
    fight = given(battle(man(), man(count=2)), 2, "asleep")
    assert PLAIN.choose(fight, DECLARATION, 0, NOBODY) == attack(0, 1)
    override(fight, "clear", who=2, condition="asleep")
    assert PLAIN.choose(given(fight, 1, "asleep"), DECLARATION, 0, NOBODY) == attack(0, 2)


def test_it_does_not_shoot_a_bow_that_it_has_lost():
    disarmed = play(battle(man(bow()), man()), (*B_FIRST, HIT, 6), attack(1, 0, verb=t.DISARM))
    override(disarmed, "place", who=1, at=30)
    assert choice(disarmed.fight) == "charge 1"


def test_it_turns_a_shot_that_was_ordered_on_the_next_enemy():
    fight = battle(man(bow(rate="2/1")), [man(hp=1), man(mv=0)], distance=30)
    played = play(fight, (*A_FIRST, HIT, 1, MISS), shoot(0, 1), otherwise=PLAIN)
    assert blows(played) == [(0, 1), (0, 2)]


def test_with_no_room_to_attack_it_waits_though_nobody_holds_it():
    fight = given(battle(man(count=7), [man(mv=0), man(mv=0, at=200)]), 7, "routed")
    played = play(fight, (*B_FIRST, *[MISS] * 12), otherwise=PLAIN)
    assert each(played, "at")[6] == 0


def test_it_declares_for_a_whole_side_as_it_would_for_each():
    fight = battle([man(), man(bow(), at=-30)], man())
    PLAIN.declare(fight, [0, 1], plans := [])
    assert plans == [attack(0, 2), shoot(1, 2)]


def test_the_action_that_a_fighter_keeps_is_reused_only_if_it_is_the_same():
    fighter = battle(man(), man()).fighters[0]
    wanted = attack(0, 1), attack(0, 1, style=t.CAREFUL), attack(0, 1), shoot(0, 1)
    made = [fighter.action(one.verb, one.target, one.item, one.style) for one in wanted]
    assert made == [*wanted]
