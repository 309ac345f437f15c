"""The `plain` tactic, clause by clause, and the original's worked example."""

import pytest

from secha.core.actions import DECLARATION, NOBODY
from secha.core.asking import play_out
from secha.core.generator import Generator
from secha.core.messages import say
from secha.core.questions import Cup
from secha.formats.encounters import load_encounter
from secha.text.narration import narration
from tests.wastelands.arena import (
    BEAST,
    GUNMAN,
    MAN,
    PLAIN,
    RULES,
    SLINGER,
    SPEARMAN,
    act,
    arena,
    attacks,
    bleeds,
    declared,
    down,
    melee,
    opening,
    status,
    turn,
    wounds,
)


def check(fight, order):
    fight = getattr(fight, "fight", fight)
    assert declared(PLAIN, fight, int(order.split()[0])) == act(fight, order)


def test_engaged_it_attacks_the_first_such_enemy_with_its_first_melee_weapon():
    fight = arena("Man 3:2:1, Sling 4/10/14, Stick 3/9/13, Spear 3/7/10", [MAN, MAN, MAN])
    check(turn(fight, "2 approach 0", "3 approach 0"), "0 attack 2 Stick")


def test_else_it_shoots_the_first_enemy_that_it_may_with_the_first_ready_weapon():
    fight = arena(["Man 3:2:1, Sling 4/10/14, Stone 4/11/16, Pistol 3/5/8", MAN], [MAN, MAN])
    check(fight, "0 attack 2 Sling")
    check(turn(fight, "0 attack 2 Sling", "1 approach 2", dice=[1]), "0 throw 3 Stone")


def test_with_none_ready_it_reloads_the_first():
    fight = arena("Man 3:2:1, Knife 2/6/9, Sling 4/10/14, Pistol 3/5/8", MAN)
    check(turn(fight, "1 wait", "1 wait", dice=[1, 1], tactic=PLAIN, turns=2), "0 reload Sling")


def test_with_nobody_to_shoot_at_it_approaches_the_first_enemy_though_empty():
    check(
        turn(arena([SLINGER, MAN], MAN), "0 attack 2 Sling", "1 approach 2", dice=[1]),
        "0 approach 2",
    )


def test_it_keeps_a_throwable_melee_weapon():
    check(arena(SPEARMAN, [MAN, MAN]), "0 approach 1")


@pytest.mark.parametrize(
    ("start", "fighter", "order"),
    [(melee, MAN, "attack {}"), (arena, MAN, "approach {}"), (arena, SLINGER, "attack {} Sling")],
)
def test_those_down_with_a_firearm_are_targets_only_when_none_stands(start, fighter, order):
    check(start(fighter, [down(BEAST), down(GUNMAN), MAN]), "0 " + order.format(3))
    check(start(fighter, [down(BEAST), down(GUNMAN)]), "0 " + order.format(2))


def test_it_opens_on_a_standing_enemy_before_one_who_is_down():
    fight = melee("Pikeman 3:2:1, Pike 4/8/11 +1", [down(GUNMAN), MAN])
    assert attacks(opening(fight, dice=[1], tactic=PLAIN)) == [(0, 2)]


def test_down_it_aims_fires_and_reloads_a_firearm_or_else_waits():
    fight = arena([down(GUNMAN), down(BEAST)], MAN)
    played = turn(fight, *["2 wait"] * 5, dice=[1, 1], tactic=PLAIN, turns=5)
    deeds = [event.kind for event in played.events if getattr(event, "who", None) == 0]
    assert deeds == ["aim", "attack", "reload", "aim", "attack"]
    check(fight, "1 wait")


@pytest.fixture
def worked_example():
    demo = RULES.demo
    cup = Cup(Generator(0), demo.faces)
    halt = play_out(load_encounter(demo.example).start(), [demo.tactic] * 2, cup)
    assert cup.drawn == len(demo.faces)
    return halt


def test_the_worked_example_ends_with_the_beast_down_bleeding_and_alive(worked_example):
    fight = worked_example.fight
    assert (fight.result, fight.round) == (0, 6)
    assert (status(fight, 1), wounds(fight, 1), bleeds(fight, 1)) == ("down", "0:0:1", True)
    assert wounds(fight, 0) == "1:0:0"


def test_the_worked_example_is_told_in_the_originals_manner(worked_example):
    lines = narration(RULES, worked_example.events, worked_example.fight)
    assert [say(line.text, "ru") for line in lines if line.tone != "heading"] == [
        "Странник: Праща 4/10/14 д6: 6+4=10, Тяжёлая рана (бросок в начале боя)",
        "Могучий зверь: пропуск хода",
        "Странник: Перезарядка (Праща)",
        "Странник: Праща 4/10/14 д6: 5, Лёгкая рана",
        "Могучий зверь: Сближение",
        "Могучий зверь: Огромные лапы 2/8/12 д6: 1, промах",
        "Странник: Нож 2/6/9 д6: 5, Лёгкая рана",
        "Могучий зверь: Огромные лапы 2/8/12 д6: 3, Лёгкая рана",
        "Странник: Нож 2/6/9 д6: 6+1=7, Тяжёлая рана",
        "Могучий зверь: пропуск хода",
        "Странник: Нож 2/6/9 д6: 5, Лёгкая рана",
        "Могучий зверь: Ужасающие клыки 5/9/10 д6: 4, промах",
        "Странник: Нож 2/6/9 д6: 2, Лёгкая рана",
        "Могучий зверь: 4 Лёгкие раны превращаются в Тяжёлую",
        "Могучий зверь: 3 Тяжёлые раны превращаются в Смертельную",
        "Могучий зверь: падает и не может подняться",
        "Могучий зверь: истекает кровью",
        "Победа: Странники",
    ]


def test_with_no_enemy_left_it_waits():
    fight = arena(MAN, down(MAN))
    assert PLAIN.choose(fight, DECLARATION, 0, NOBODY) == act(fight, "0 wait")


def test_one_who_is_down_declares_once():
    fight = melee(down(GUNMAN), MAN)
    PLAIN.declare(fight, [0], plans := [])
    assert plans == [act(fight, "0 aim")]
