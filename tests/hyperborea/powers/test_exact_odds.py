"""Small fights with powers, whose odds are worked out here by hand."""

from math import sqrt

import pytest

from secha.analysis.exact.solving import Problem, solved
from secha.core.sampling import Sampler
from tests.hyperborea.arena import PLAIN, battle, side


def duellist(damage="1", hp=1, **keys):
    """He hits on a half, and saves on a half."""
    arms = {"name": "Weapon", "wc": 2, "damage": damage} | keys.pop("arms", {})
    return {"name": "Man", "hp": hp, "fa": 0, "sv": 11, "weapons": [arms]} | keys


def race(mine, theirs):
    """Each ends it on so many of his turns, and either is as likely to go first in a round."""
    return mine * (1 - theirs / 2) / (1 - (1 - mine) * (1 - theirs))


def power(**keys):
    return [{"name": "Power"} | keys]


VENOM = {"condition": "dead", "save": "death"}
FIGHTS = {
    "venom": (
        duellist(arms={"on_hit": VENOM}),
        duellist(hp=999, regenerates=9),
        race(1 / 4, 1 / 2),
    ),
    "a natural 19": (
        duellist(arms={"riders": [{"natural": 19, "condition": "dead"}]}),
        duellist(hp=999, regenerates=9),
        race(1 / 10, 1 / 2),
    ),
    "a rend": (
        duellist("1/1", arms={"riders": [{"when": "all_hit", "damage": "9"}]}),
        duellist(hp=9, regenerates=9),
        race(1 / 4, 1 / 2),
    ),
    "half damage": (
        duellist("1d4", arms={"kind": "edged"}),
        duellist(wards=[{"against": "edged", "takes": "half"}]),
        race(1 / 2 * 3 / 4, 1 / 2),
    ),
    "a breath that may be ready": (
        duellist(powers=power(cone=10, damage="1", ready_on=2)),
        duellist(),
        race(1 / 3 + 2 / 3 * 1 / 2, 1 / 2),
    ),
    "resistance and a save": (
        duellist(powers=power(kind="sorcery", **VENOM)),
        duellist(wards=[{"against": "sorcery", "chance": 30, "saves": 2}]),
        race(7 / 10 * 8 / 20, 1 / 2),
    ),
    # On the victim's turn he is stone on a half, and else hits on a half of the rest.
    "a gaze": (
        duellist(powers=power(when="gaze", condition="petrified", save="transformation")),
        duellist(),
        ((1 / 2 + 1 / 2 * 1 / 2) + (1 / 2 + 1 / 4 * 1 / 2)) / 2 / (1 - 1 / 2 * 1 / 4),
    ),
    # Type 9 is destroyed at once, if the cleric lives to see his first turn.
    "turning": (duellist(ta=13), duellist(undead_type=9), 1 / 2 + 1 / 2 * 1 / 2),
    "heroic fighting": (duellist(heroic_fighting=True), duellist(hd=1), race(3 / 4, 1 / 2)),
    "haste": (duellist(), duellist(conditions="hasted"), race(1 / 2, 3 / 4)),
    "a drain": (
        duellist("1d2", arms={"on_hit": {"drain": {"levels": 1}, "save": "death"}}),
        duellist(hp=50, hd=1, regenerates=9),
        race(1 / 4, 1 / 2),
    ),
    # In round 1 he hits on 7, and 2d2 make 3 three times in four. A lesser wound closes again.
    "a backstab": (
        duellist("1d2", backstab=True),
        duellist(hp=3, regenerates=9, surprise=6),
        14 / 20 * 3 / 4,
    ),
}


@pytest.mark.parametrize("name", FIGHTS)
def test_exact_odds_are_those_worked_out_and_sampling_agrees(name):
    ours, theirs, expected = FIGHTS[name]
    theirs = dict(theirs)
    fight = battle(ours, side(theirs, surprise=theirs.pop("surprise", 0)))
    tally, _ = solved(Problem(fight, [PLAIN] * 2), 10**8)
    assert tally.sides[0].wins == pytest.approx(expected, abs=1e-6)
    fights = 400
    sampled = Sampler(fight, [PLAIN] * 2, 1).tally(0, fights).sides[0].wins / fights
    assert abs(sampled - expected) < 3.5 * sqrt(expected * (1 - expected) / fights)
