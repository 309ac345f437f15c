"""A stored fight opens in every later release."""

import json
from pathlib import Path

import pytest

from secha.core.errors import SechaError
from tests.hyperborea.arena import FAIL, HIT, PLAIN, RULES, SAVE, each, play, statuses

STORED = Path(__file__).parents[1] / "fixtures" / "charge-in-progress.json"


def test_a_fight_stored_as_a_set_spear_meets_a_rider_plays_on():
    fight = RULES.load(json.loads(STORED.read_text("utf-8")))
    spear, lance, morale = (HIT, 3), (HIT, 1), (6, 6)
    played = play(fight, (*spear, *lance, *morale), rounds=0, otherwise=PLAIN)
    assert each(played, "hp") == [14, 20, 6]
    assert (statuses(played)[2], each(played, "spent")[1][0]) == ("routed", 1)


def test_a_copy_leaves_out_no_field_that_is_stored():
    stored = json.loads(STORED.read_text("utf-8"))
    state = stored["state"] = RULES.dump(RULES.load(stored))["state"]
    for holder in (state["fighters"][0], state["deed"]):
        for name, value in holder.items():
            if isinstance(value, int) and name not in ("conditions", "in_hand"):
                holder[name] = (not value) if isinstance(value, bool) else value + 1
    assert RULES.dump(RULES.load(stored).copy())["state"] == state


def test_a_fight_of_format_2_stored_with_powers_at_work_plays_on():
    """A drained witch in a hold is about to meet a gaze, as is the imp that she has summoned."""
    fight = RULES.load(json.loads(STORED.with_name("powers-at-work.json").read_text("utf-8")))
    gazes, struggle, squeeze = (FAIL, SAVE), 6, 3
    played = play(fight, (*gazes, struggle, squeeze), rounds=0)
    assert (each(played, "hp"), played.fight.fighters[1].sheet.hd) == ([20, 8, 3], 3)


def test_a_state_of_a_newer_format_is_refused():
    stored = json.loads(STORED.read_text("utf-8"))
    stored["state"]["format"] = 99
    with pytest.raises(SechaError, match="newer Secha"):
        RULES.load(stored)
