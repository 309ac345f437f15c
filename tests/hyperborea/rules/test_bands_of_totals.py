"""The exact odds try one total from each band that a rule tells apart; no band may be too wide."""

from collections import Counter

import pytest

from secha.core import fight as core
from secha.core.actions import (
    Action,
)
from secha.core.exact import Explorer
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    IDLE,
    attack,
    battle,
    cast,
    charge,
    man,
    side,
    weapon,
)
from tests.hyperborea.powers.test_magic import caster


class Always(core.Tactic):
    def __init__(self, order):
        self.order = order

    def choose(self, fight, ask, who, other):
        return self.order if who == self.order.actor else IDLE.choose(fight, ask, who, other)


def chances(fight, order, read):
    """Of what `read` finds after one round."""
    found, waiting = Counter(), [(fight, 1.0)]
    explorer = Explorer(fight, [Always(order)] * 2)
    while waiting:
        state, chance = waiting.pop()
        if state.is_over() or (state.between_rounds and state.round == 1):
            found[read(state)] += chance
        else:
            waiting += [(one.fight, chance * one.chance) for one in explorer.branches(state)]
    return dict(found)


def alone(*fighters):
    return side(*fighters, surprise=6)


def hp_of(who):
    return lambda fight: fight.fighters[who].hp


def test_h13_damage_counts_up_to_what_kills_through_dr_and_with_a_penalty():
    fight = battle(man(weapon(damage="1d6"), fa=12, st=3), alone(man(hp=2, dr=1, ac=12)))
    assert chances(fight, attack(0, 1), hp_of(1)) == pytest.approx({2: 3 / 6, 1: 1 / 6, 0: 2 / 6})


def test_h19_doubled_damage_counts_up_to_what_kills():
    rider = man(weapon(damage="1d4"), fa=12, mounted=True)
    fight = battle(rider, alone(man(hp=9)), distance=30)
    assert chances(fight, charge(0, 1), hp_of(1)) == pytest.approx({3: 0.25, 1: 0.25, 0: 0.5})


def test_h15_a_save_counts_its_bonus():
    fight = battle(caster(damage="1", save="sorcery", save_modifier=3), alone(man(sv=14)))
    assert chances(fight, cast(0, 1), hp_of(1)) == pytest.approx({20: 0.5, 19: 0.5})


def test_h28_one_roll_is_held_against_each_ml():
    fight = battle([man(ml=6), man(ml=7), man(ml=6)], side(man(), fortified=True, surprise=6))
    routed = chances(
        fight, Action(t.WAIT, 3), lambda end: sum(f.has(t.ROUTED) for f in end.fighters)
    )
    assert routed == pytest.approx({0: 15 / 36, 2: 6 / 36, 3: 15 / 36})


def test_h30_healing_counts_up_to_full_hp_even_from_below_zero():
    fight = battle([caster(healing="1d4"), man(hp=2, hp_left=-1, character=True)], alone(man()))
    assert chances(fight, cast(0, 1), hp_of(1)) == pytest.approx({0: 0.25, 1: 0.25, 2: 0.5})
