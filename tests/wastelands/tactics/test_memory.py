"""`seasoned` remembers its plans, and that changes none of them."""

import pytest

from secha.core.fight import Tactic
from secha.core.sampling import Sampler
from secha.formats.encounters import load_encounter
from secha.wastelands.model.state import FLOWING, KILLED
from secha.wastelands.tactics.memory import (
    MOST_IN_ALL,
    MOST_POSITIONS,
    UNMARKED,
    mark_of,
    memory_of,
)
from secha.wastelands.tactics.seasoned import Seasoned, plan_afresh
from tests.wastelands.arena import MAN, SLINGER, melee, opening


class Compared(Tactic):
    """Plays as one who remembers, and holds each plan against that of one who does not."""

    def __init__(self):
        self.veteran, self.marks = Seasoned(), []

    def choose(self, fight, ask, who, other):
        return self.veteran.choose(fight, ask, who, other)

    def declare(self, fight, team, plans):
        self.marks.append(mark_of(fight, team))
        self.veteran.declare(fight, team, plans)
        plan_afresh(fight, team, afresh := [])
        assert plans == afresh


def test_remembered_plans_are_those_that_it_would_make_afresh():
    tactic = Compared()
    for name in ("bones", "last-shot", "waterhole"):
        start = load_encounter(name).start()
        Sampler(start, [tactic] * len(start.sides), 1).tally(0, 12)
    assert len(set(tactic.marks)) < 0.9 * len(tactic.marks)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *{"light": 1, "heavy": 1, "bleeding": FLOWING, "modifier": -1, "chased": 1}.items(),
        *{"status": KILLED, "foes": [0]}.items(),
        *((flag, None) for flag in ("in_crowd", "may_open", "stunned", "pressed", "guarded")),
        ("aimed", None),
    ],
)
def test_whatever_changes_the_key_changes_the_mark(name, value):
    fight = opening(melee(SLINGER, MAN)).fight
    key, mark, enemy = fight.key(), mark_of(fight, [0]), fight.fighters[1]
    setattr(enemy, name, not getattr(enemy, name) if value is None else value)
    assert fight.key() != key
    assert mark_of(fight, [0]) != mark


def test_one_fight_is_not_taken_for_another_that_stands_alike():
    tactic = Seasoned()
    for enemies, target in (([MAN, "Weakling 1:1:1, Axe 2/4/6"], 2), ([MAN, MAN], 1)):
        tactic.declare(opening(melee(MAN, enemies)).fight, [0], plans := [])
        assert plans[0].target == target


def test_a_crowd_is_not_remembered():
    assert mark_of(melee(MAN, f"16x {MAN}"), [0]) == UNMARKED


def test_fights_that_take_turns_keep_each_its_own_memory_and_share_it_with_copies():
    tactic, fights = Seasoned(), [opening(melee(MAN, MAN)).fight for _ in range(2)]
    plans = [[] for _ in range(4)]
    for fight, made in zip([*fights, *(one.copy() for one in fights)], plans, strict=True):
        tactic.declare(fight, [0], made)
    assert plans[2][0] is plans[0][0]
    assert plans[3][0] is plans[1][0] is not plans[0][0]


def test_many_living_fights_remember_only_so_much_in_all_and_the_latest_is_spared():
    memories = []
    for _ in range(MOST_IN_ALL // MOST_POSITIONS + 2):
        fight = melee(MAN, MAN)
        memories.append(memory := memory_of(fight, fight.fighters[0]))
        for mark in range(MOST_POSITIONS + 1):
            memory.keep(fight, mark, [])
    assert len(memories[-1].plans) == MOST_POSITIONS
    assert sum(len(memory.plans) for memory in memories) <= MOST_IN_ALL
