"""Fights played in a real pseudo-terminal."""

import os
import re
from pathlib import Path

import pytest

from secha.table.table import Table
from tests.support import SECHA
from tests.table.tables import melee, said, standing

pexpect = pytest.importorskip("pexpect")

FORD = Path(__file__).parent / "encounters" / "ford.toml"


class Screen:
    def __init__(self, *arguments):
        terminal = {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "PYTHONUTF8": "1"}
        self.child = pexpect.spawn(
            SECHA[0],
            [*SECHA[1:], *map(str, arguments)],
            env=os.environ | terminal,
            encoding="utf-8",
            dimensions=(24, 80),
            timeout=60,
        )

    def see(self, text):
        self.child.expect(r"(?:\s|\x1b\[[0-9;]*m)+".join(map(re.escape, text.split())))

    def wait_for_prompt(self):
        self.child.expect_exact("\x1b[?2004h")  # bracketed paste is on while a line is read

    def answer(self, *exchanges):
        """For each: see some text, and then type a line."""
        for text, line in exchanges:
            self.see(text)
            self.wait_for_prompt()
            self.child.send(f"{line}\r")

    def leave(self):
        self.wait_for_prompt()
        self.child.sendeof()
        self.see("secha log 1" if Table.open().fight.is_over() else "secha resume 1")
        self.child.expect(pexpect.EOF)
        assert self.child.wait() == 0


def test_the_worked_example_in_russian_with_typed_dice_takes_22_inputs():
    screen = Screen("play", "beast", "--lang", "ru", "--person", "все", "--real-dice", "все")
    screen.answer(
        ("Странник: бросок в начале боя?", "праща"),
        ("Лёгкая рана 4+", 6),
        ("уже 6", 4),
        ("Праща 4/10/14 д6: 6+4=10, Тяжёлая рана", "перезарядка"),
        ("Могучий зверь: пропуск хода", "атака зверь"),
        ("Могучий зверь: действие", "сближение"),
        ("Странник, урон", 5),
        ("Праща 4/10/14 д6: 5, Лёгкая рана", "нож"),
        ("Могучий зверь: действие", "лапы"),
        ("Могучий зверь, урон", 1),
        ("д6: 1, промах", 5),
        ("Нож 2/6/9 д6: 5, Лёгкая рана", "атака ножом"),
        ("Могучий зверь: действие", "лапы"),
        ("Могучий зверь, урон", 3),
        ("д6: 3, Лёгкая рана", 6),
        ("уже 6", 1),
        ("д6: 6+1=7, Тяжёлая рана", "нож"),
        ("Могучий зверь: пропуск хода", 5),
        ("д6: 5, Лёгкая рана", "нож"),
        ("Могучий зверь: действие", "клыки"),
        ("Лёгкая рана 5+", 4),
        ("д6: 4, промах", 2),
    )
    screen.see("Победа: Странники")
    screen.leave()
    table = Table.open()
    assert (table.position, table.fight.round) == (22, 6)
    assert [standing(table, who)["wounds"] for who in (0, 1)] == [[1, 0, 0], [0, 0, 1]]
    assert standing(table, 1)["status"] == "down"


def test_a_charge_a_spell_and_a_rout_in_russian_with_typed_dice_take_10_inputs():
    screen = Screen("play", FORD, "--lang", "ru", "--real-dice", "все")
    screen.answer(
        ("Отряд, инициатива", "6 1"),
        ("Воин: действие", "чардж орк 1"),
        ("Маг: действие", "волшебная стрела орк 2"),
        ("Маг, урон: бросьте д4", 3),
        ("успех при 11 и больше", 14),
        ("Воин, урон", 5),
        ("Орки, мораль: бросьте 2д6", "5 6"),
        ("свободная атака?", "да"),
        ("успех при 9 и больше", 3),
        ("Отряд, инициатива", "1 4"),
    )
    screen.see("Победа: Отряд")
    screen.leave()
    table = Table.open()
    assert table.position == 10
    assert [standing(table, who)["status"] for who in (2, 3, 4)] == ["dead", "dead", "escaped"]


def test_tab_completes_the_arrow_recalls_and_another_window_is_noticed():
    other = melee()
    screen = Screen("resume")
    screen.wait_for_prompt()
    screen.child.send("defe\t")
    screen.see("nd")
    screen.child.send("\r")
    screen.answer(("Turn 2", "say hail"))
    screen.see("hail\r\n")
    screen.wait_for_prompt()
    other.note("from afar")
    screen.answer(("Note: from afar", "\x1b[A"))
    screen.leave()
    told = said(Table.open().log())
    assert told[1].startswith("Ann: defends")
    assert told[-3:] == ["hail", "Note: from afar", "hail"]
