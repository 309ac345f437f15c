"""A crowd costs in proportion to its size. Work is counted, in steps and in lines of code run."""

import sys

import pytest

from secha.core.fight import TacticalReferee
from secha.hyperborea import fight as engine
from tests.hyperborea.arena import PLAIN, battle, each, man, side, weapon

FEW, MANY = 20, 80


class Unlucky(TacticalReferee):
    """The first side wins initiative, every blow misses and every check of morale fails."""

    def __init__(self, fight):
        super().__init__(fight, [PLAIN, PLAIN])

    def roll(self, why, who, dice):
        return {"initiative": 6 - who, "attack": 1, "morale": 12}[why.name]


def corridor(count):
    """Ranks of two, who break before as many pikes."""
    pikes = side(man(weapon(6), count=count), fortified=True)
    return battle(pikes, man(count=count, ml=7), distance=5, frontage=2)


def steps_to_flee(fight):
    referee, steps = Unlucky(fight), 0
    while not fight.is_over():
        fight.step(referee)
        steps += 1
    assert fight.result == 0
    assert set(each(fight, "hp")) == {20}
    return steps


def lines_to_flee(fight):
    lines, tracer = 0, sys.gettrace()

    def count(frame, event, argument):
        nonlocal lines
        lines += 1
        return count

    sys.settrace(count)
    try:
        steps_to_flee(fight)
    finally:
        sys.settrace(tracer)
    return lines


def test_a_rout_in_a_corridor_takes_no_more_steps_for_each_fighter_in_a_crowd():
    few, many = (steps_to_flee(corridor(count)) / count for count in (FEW, MANY))
    assert many < 1.1 * few


@pytest.mark.skipif(not engine.__file__.endswith(".py"), reason="compiled lines cannot be counted")
def test_nor_does_it_run_more_code_for_each():
    few, many = (lines_to_flee(corridor(count)) / count for count in (FEW, MANY))
    assert many < 1.1 * few
