"""Folding a horde's lines."""

import pytest

from secha.core.messages import joined, say
from secha.core.names import Name
from secha.core.views import Line
from secha.text.hordes import folded

RATS = range(1, 6)


def rat(number, deed, *others):
    return Line(joined([Name(f"Rat {number}"), deed], " "), about=(number, *others))


def told(lines):
    forwards = list(folded(enumerate(lines)))
    assert list(folded(reversed(list(enumerate(lines))), backwards=True)) == forwards[::-1]
    return [say(line.text, "en") for _, line in forwards]


def test_two_lines_for_each_become_two_for_all():
    lines = [rat(number, deed) for number in RATS for deed in ("charges", "finds no room")]
    assert told(lines) == ["Rat 1–5 (each of 5) charges", "Rat 1–5 (each of 5) finds no room"]


def test_a_line_never_moves_ahead_of_its_cause():
    lines = [rat(n, deed) for n in RATS for deed in ("charges", f"takes {n}", "dies")]
    rest = [f"Rat {n} {deed}" for n in RATS for deed in (f"takes {n}", "dies")]
    assert told(lines) == ["Rat 1–5 (each of 5) charges", *rest]


@pytest.mark.parametrize("between", [Line("Round 2", "heading"), Line("Ash falls", about=(0,))])
def test_nothing_is_folded_across_a_round_or_a_line_on_its_target(between):
    lines = [rat(number, "bites Ash", 0) for number in RATS]
    assert len(told([*lines[:3], between, *lines[3:]])) == 6
