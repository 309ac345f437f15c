"""W13: who makes the parting attacks, turn after turn, and what holds a flight."""

from secha.core.exact import position
from tests.wastelands.arena import (
    GUNMAN,
    MAN,
    PLAIN,
    SEASONED,
    SLINGER,
    arena,
    attacks,
    down,
    in_place,
    melee,
    status,
    turn,
    why_not,
)
from tests.wastelands.rules.test_interrupts import offers


def test_the_first_in_file_order_makes_the_parting_shot_too():
    assert attacks(turn(arena(SLINGER, MAN), "0 wait", "1 flee", dice=[1], tactic=PLAIN)) == [
        (0, 1)
    ]


def test_allies_make_none():
    assert not attacks(turn(arena([MAN, SLINGER], MAN), "0 flee", "1 wait", "2 wait", tactic=PLAIN))


def test_one_who_made_it_may_make_it_again_in_a_later_turn():
    fight = melee(MAN, [MAN, MAN, MAN])
    first = turn(fight, "0 wait", "1 fall_back", "2 fall_back", "3 wait", dice=[1], tactic=PLAIN)
    assert attacks(turn(first, "0 wait", "3 flee", dice=[1], tactic=PLAIN)) == [(0, 3)]


def test_one_who_was_passed_over_for_defending_makes_it_in_a_later_turn():
    fight = melee([MAN, SLINGER], [MAN, MAN, MAN])
    in_place(fight, "0 defend", "1 defend", "2 fall_back")
    assert attacks(
        in_place(fight, "1 defend", "3 fall_back", "0 wait", "0 attack 3", dice=[1])
    ) == [(0, 3)]
    fight = arena(SLINGER, [MAN, MAN])
    in_place(fight, "0 defend", "1 flee")
    assert attacks(in_place(fight, "0 wait", "2 flee", "0 attack 2 Sling", dice=[1])) == [(0, 2)]


def test_one_who_cannot_shoot_at_this_runner_may_shoot_at_the_next():
    fight = turn(arena([GUNMAN, MAN], [MAN, MAN, MAN]), "0 approach 4", "1 wait")
    orders = "0 wait", "1 wait", "2 flee", "3 wait", "4 flee"
    guarded = turn(fight, "4 defend")
    assert attacks(turn(guarded, *orders, dice=[1], tactic=PLAIN)) == [(0, 4)]


def test_only_an_approach_holds_a_flight():
    assert status(turn(melee(MAN, MAN), "0 flee", "1 attack 0"), 0) == "fled"
    fight = arena([MAN, "Man 3:2:1 (bleeding), Knife 2/6/9"], MAN)
    assert status(turn(fight, "0 bandage 1", "1 flee"), 1) == "fled"


def test_a_chase_without_a_limit_comes_round_to_the_same_position():
    once = turn(arena(MAN, MAN, chase_turns=0), "0 flee", "1 approach 0")
    twice = turn(once, "0 flee", "1 approach 0")
    assert position(twice.fight) == position(once.fight)


def test_a_blow_from_one_who_is_already_dead_still_forbids_a_retreat():
    spearman = "Man 3:2:1, Spear 3/7/10"
    fight = turn(arena(spearman, [spearman, MAN]), "0 approach 1")
    hurt = turn(fight, "0 attack 1", "1 attack 0", dice=[6, 4, 3])
    assert why_not(hurt, "0 flee") == "W13 pressed"


def test_seasoned_can_weigh_a_parting_throw_when_nobody_of_its_side_stands():
    fight = turn(arena(MAN, down(f"{GUNMAN}, Spear 3/7/10")), "1 aim")
    assert attacks(turn(fight, "0 flee", "1 wait", dice=[1], tactic=SEASONED)) == [(1, 0)]


def test_no_parting_shot_is_offered_to_an_ally_or_at_the_dead():
    assert offers(arena([MAN, SLINGER], MAN), "0 flee") == []
    killed = offers(melee(MAN, [MAN, SLINGER]), "0 flee", "1 wait", "1 attack 0", dice=[6, 3])
    assert not [offer for offer in killed if "parting_ranged" in offer]
