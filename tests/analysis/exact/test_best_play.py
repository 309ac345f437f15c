from itertools import islice, product

import pytest

from secha.analysis.advice.advising import advise
from secha.analysis.odds import odds
from secha.analysis.tactics import tactics_for
from secha.core.actions import DECLARATION, NOBODY
from tests.analysis.fights import (
    assert_near,
    brawl,
    d20_duel,
    knifeman,
    melee,
    reference,
    small_made_up,
    swordsman,
    with_brawl,  # noqa: F401
)

pytestmark = pytest.mark.usefixtures("with_brawl")


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    """Too small to try everything in Hyperborea, so that unfinished plans are tested too."""
    monkeypatch.setattr("secha.analysis.exact.solving.QUICK_PLAN", 100_000)


PUNCHES = [(2 / 3, 1), (1 / 3, 2), (0, 0)]
"""The chance and harm of a jab, a swing and waiting."""


def brawl_won(policy, ours, theirs, rounds):
    """Our brawler punches first, and theirs always jabs."""
    if theirs <= 0 or ours <= 0 or rounds == 0:
        return float(theirs <= 0)
    chance, harm = policy[ours, theirs, rounds]

    def after(left):
        if left <= 0:
            return 1.0
        jabbed = brawl_won(policy, ours - 1, left, rounds - 1)
        return 2 / 3 * jabbed + 1 / 3 * brawl_won(policy, ours, left, rounds - 1)

    return chance * after(theirs - harm) + (1 - chance) * after(theirs)


@pytest.mark.engine
def test_best_equals_a_search_of_every_policy():
    situations = [(2, 3, 2), *product((1, 2), (1, 2, 3), [1])]
    policies = (
        dict(zip(situations, punches, strict=True)) for punches in product(PUNCHES, repeat=7)
    )
    most = max(brawl_won(policy, 2, 3, 2) for policy in policies)
    fight = brawl([2], [3], round_limit=2)
    assert odds(fight).win["Us"] == 0 < most
    assert odds(fight, tactics={"Us": "best"}).win["Us"] == pytest.approx(most)
    assert advise(fight, "Us").win == pytest.approx(most)


@pytest.mark.engine
def test_best_swings_only_when_the_round_limit_leaves_no_time_for_two_jabs():
    def first_punch(round_limit):
        return advise(brawl([9], [2], round_limit), "Us").actions[0].action.verb.name

    assert (first_punch(1), first_punch(200)) == ("swing", "jab")


SMALL = {
    "brawl": lambda: brawl([3], [1, 2], round_limit=4),
    "knives": lambda: melee(knifeman("A", "2:1:1"), knifeman("B", "2:1:1", armour=1)),
    "mirror": lambda: reference("w-mirror"),
    "swords": lambda: d20_duel(swordsman("A", 4), swordsman("B", 5)),
}


@pytest.mark.parametrize("name", SMALL)
def test_best_is_never_worse_than_a_tactic_and_wins_as_often_as_it_claims(name):
    fight = SMALL[name]()
    side = fight.lineup.side_name(0).text
    claimed = odds(fight, tactics={side: "best"})
    assert claimed.to_json()["tactics"][side] == "best"
    for tactic in ["seasoned"] if name == "brawl" else ["plain", "seasoned"]:
        assert claimed.win[side] >= odds(fight, tactics={side: tactic}).win[side] - 1e-9
    played = odds(fight, tactics={side: "best"}, method="sample", fights=3000, seed=1)
    assert_near(played.win[side], claimed.win[side], 3000)
    assert_near(played.undecided, claimed.undecided, 3000)


@pytest.mark.parametrize("rules", ["wastelands", "hyperborea"])
def test_best_keeps_its_promises_in_generated_encounters(rules):
    duels = small_made_up(rules, 2)
    planned = ((fight, odds(fight, tactics=["best", "seasoned"], fights=1)) for fight in duels)
    solved = list(islice((pair for pair in planned if pair[1].sides[0].tactic == "best"), 4))
    assert len(solved) == 4
    for fight, claimed in solved:
        for tactic in ("plain", "seasoned"):
            usual = odds(fight, tactics=[tactic, "seasoned"], method="exact")
            assert claimed.sides[0].win >= usual.sides[0].win - 1e-8
        played = odds(fight, tactics=["best", "seasoned"], method="sample", fights=500, seed=1)
        assert_near(played.sides[0].win, claimed.sides[0].win, 500)


def test_best_does_not_put_off_a_win_that_is_certain_anyway():
    fight = d20_duel(swordsman("A", 5, dr=9), swordsman("B", 1), options={"round_limit": 10_000})
    found = odds(fight, tactics={"Us": "best"})
    assert found.win["Us"] == pytest.approx(1)
    assert found.rounds <= odds(fight).rounds + 1e-9


@pytest.mark.engine
def test_two_best_sides_each_expect_a_seasoned_enemy_and_say_so():
    fight = brawl([3], [1, 2], round_limit=5)
    solved = odds(fight, tactics="best")
    played = odds(fight, tactics="best", method="sample", fights=1000, seed=1)
    assert_near(played.win["Us"], solved.win["Us"], 1000)
    assert "expects the others to be seasoned" in solved.to_json()["remarks"][0]


def test_in_too_large_a_fight_best_plays_seasoned_and_says_so():
    asked = {"fights": 20, "seed": 1}
    found = odds(reference("bench-4v8"), tactics=["best", "plain"], **asked)
    assert found.sides == odds(reference("bench-4v8"), tactics=["seasoned", "plain"], **asked).sides
    assert "too large" in found.to_json()["remarks"][0]


@pytest.mark.engine
def test_best_plans_again_when_the_fight_leaves_its_plan():
    fight = brawl([9], [1], round_limit=1)
    best, _ = tactics_for(fight, {"Us": "best"})
    fight.begin_round()
    assert best.choose(fight, DECLARATION, 0, NOBODY).verb.name == "jab"
    fight.hp[1] = 2
    assert best.choose(fight, DECLARATION, 0, NOBODY).verb.name == "swing"
