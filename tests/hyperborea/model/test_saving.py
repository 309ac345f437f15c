"""A stored fight opens in every later release."""

import json
from pathlib import Path

from tests.hyperborea.arena import HIT, PLAIN, RULES, each, play, statuses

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
