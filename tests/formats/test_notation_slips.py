"""Wastelands fighters as they are pasted from notes and chats."""

import pytest

from tests.formats.support import read, refusal

CLEAN = "Странник ×2 3:2:1, Праща 4/10/14 +1, Нож 2/6/9, Куртка |2"


@pytest.mark.parametrize(
    "typed",
    [
        "Странник ×2 3:2:1 Праща 4/10/14 +1 Нож 2/6/9 Куртка |2",
        "2x Странник: 3:2:1 — Праща 4/10/14 +1 — Нож 2/6/9 и Куртка |2",
        "1. **Странник** (2 шт.) (3:2:1), Праща (4/10/14) +1, Нож (2/6/9), Куртка |2",
        "Странник ×2 3:2:1\n- Праща 4/10/14 +1\n- Нож 2/6/9\n- Куртка |2",
    ],
)
def test_a_slip_gives_the_same_fighter(typed):
    assert read(typed) == read(CLEAN)


@pytest.mark.parametrize("typed", ["Зверь 4-3-2, Лапы 2/8/12", "Зверь 4:3:2, Нож 3\\7\\9"])
def test_numbers_with_other_marks_do_not_become_a_name(typed):
    assert "cannot read" in refusal(read, typed)


def test_a_fighter_without_a_track_is_no_weapon_of_the_one_above():
    assert "line 2" in refusal(read, "Странник 3:2:1, Нож 2/6/9\nВолколак 2/8/12")
