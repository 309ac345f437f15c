"""Actions that make no sense are refused, each for its own reason."""

import pytest

from secha.core.actions import DECLARATION, DECLINE, NOBODY, Action
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    attack,
    battle,
    bow,
    cast,
    charge,
    given,
    man,
    move,
    shoot,
    weapon,
    why_not,
)


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        (attack(0, 2, item=9), "no_such_item"),
        (attack(0, 2, item=-1), "no_such_item"),
        (cast(0, 2), "no_such_item"),
        (attack(0, 9), "bad_target"),
        (attack(0, 1), "bad_target"),
        (attack(0, NOBODY, verb=t.PIN), "bad_target"),
        (Action(t.DODGE, 0, 2), "bad_target"),
        (attack(0, NOBODY), "no_target"),
        (attack(0, 3), "target_gone"),
        (shoot(0, 4, item=1), "target_gone"),
        (charge(0, 3), "target_gone"),
        (attack(0, 2, item=1), "not_a_melee_weapon"),
        (shoot(0, 2), "not_a_missile"),
        (Action(t.DRAW_WEAPON, 0, NOBODY, 0), "already_in_hand"),
        (Action(t.CLOSE, 0, 1), "already_there"),
        (move(0, 0), "already_there"),
        (Action(t.SET_SPEAR, 0), "not_now"),
        (Action(DECLINE, 0), "not_now"),
        (shoot(0, NOBODY, item=1), None),
        (move(0, -17), None),
    ],
)
def test_a_declaration_is_judged(action, reason):
    fight = battle([man(weapon(), bow(wc=0)), man()], man(count=3), distance=30)
    assert why_not(given(given(fight, 3, "dead"), 4, "surrendered"), action) == reason


def test_an_interrupt_is_a_plain_blow_at_whoever_occasions_it():
    fight = battle(man(weapon(4), weapon()), man(count=2))
    assert fight.legal(t.FIRST_STRIKE, 0, 1) == [attack(0, 1), Action(DECLINE, 0)]
    for action in (attack(0, 2), attack(0, 1, verb=t.PIN), attack(0, 1, style=t.RECKLESS)):
        assert fight.objection(t.FREE_ATTACK, action, 1).reason == "not_now"
    assert fight.objection(t.FIRST_STRIKE, attack(0, 1, item=1), 1).reason == "not_now"
    assert fight.objection(t.FREE_ATTACK, attack(0, 1, item=1), 1) is None


def test_an_attack_without_a_target_is_offered_only_among_several_enemies():
    offered = [
        attack(0, NOBODY) in battle(man(), man(count=n)).legal(DECLARATION, 0) for n in (1, 2)
    ]
    assert offered == [False, True]
