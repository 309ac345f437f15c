import pickle

import pytest

from secha.analysis.exact import solving as exact
from secha.analysis.exact.budget import TooLargeError
from secha.analysis.exact.sizing import has_more_states
from secha.analysis.odds import odds
from secha.analysis.tactics import tactics_for
from secha.core.errors import SechaError
from secha.core.fight import Tactic
from tests.analysis.fights import (
    assert_near,
    between,
    brawl,
    d20_duel,
    knifeman,
    melee,
    reference,
    small_made_up,
    swordsman,
    with_brawl,  # noqa: F401
)
from tests.support import EXPECTED

CHEAP = {"w-mirror.toml", "w-minions.toml", "h-duel.toml"}


@pytest.mark.parametrize(
    "file", [pytest.param(f, marks=[pytest.mark.engine] * (f in CHEAP)) for f in EXPECTED]
)
def test_auto_solves_every_reference_fight_to_its_figures(file):
    found = odds(reference(file.removesuffix(".toml"))).to_json()
    assert (found["method"], found["fights"]) == ("exact", None)
    for key, expected in EXPECTED[file].items():
        assert found[key] == pytest.approx(expected, abs=1e-6), key


@pytest.mark.parametrize("tactic", ["plain", "seasoned"])
@pytest.mark.parametrize("rules", ["wastelands", "hyperborea"])
def test_exact_and_sampled_odds_agree_on_generated_encounters(rules, tactic, monkeypatch):
    monkeypatch.setattr("secha.analysis.odds.QUICK_ODDS", 50_000)
    compared = 0
    for seed, fight in enumerate(small_made_up(rules, 3)):
        solved = odds(fight, tactics=tactic, fights=1, seed=seed)
        if solved.method != "exact":
            continue
        sampled = odds(fight, tactics=tactic, method="sample", fights=1500, seed=seed, workers=1)
        for found, expected in zip(every_chance(sampled), every_chance(solved), strict=True):
            assert_near(found, expected, 1500)
        if (compared := compared + 1) == 8:
            return
    pytest.fail(f"only {compared} encounters were small enough")


def every_chance(found):
    return [
        found.draw,
        found.undecided,
        *(sum(found.lengths[:rounds]) for rounds in (2, 4, 8)),
        *(c for s in found.sides for c in (s.win, s.loses_anyone, s.wiped_out, s.clean_win)),
        *(c for f in found.fighters for c in (f.dead, f.lost, f.fled)),
    ]


@pytest.mark.engine
def test_two_who_are_one_wound_from_death_may_both_fall():
    found = odds(melee(knifeman("A"), knifeman("B")))
    hit = 5 / 6
    assert found.draw == pytest.approx(hit * hit / (1 - (1 - hit) ** 2))
    assert sum(found.win.values()) + found.draw == pytest.approx(1)
    assert found.rounds == pytest.approx(36 / 35)
    assert found.fighters[0].dead == pytest.approx(1 - found.win["Us"])


@pytest.mark.engine
def test_the_round_limit_leaves_the_rest_undecided():
    found = odds(melee(knifeman("A"), knifeman("B"), options={"round_limit": 2}))
    assert found.undecided == pytest.approx(36**-2)
    assert found.lengths == pytest.approx((0, 35 / 36, 1 / 36))


@pytest.mark.engine
def test_a_stalemate_is_undecided_without_playing_out_its_rounds():
    unhurtable = [swordsman(name, 9, "1d4", dr=4) for name in "AB"]
    reports = []
    found = odds(d20_duel(*unhurtable, options={"round_limit": 10_000}), progress=reports.append)
    assert (found.method, found.undecided, found.rounds) == ("exact", 1, pytest.approx(10_000))
    assert len(reports) < 20


class AlwaysDefend(Tactic):
    def choose(self, fight, ask, who, other):
        return next(action for action in fight.legal(ask, who) if action.verb.name == "defend")


@pytest.mark.engine
def test_two_who_always_defend_are_undecided():
    fight = melee(knifeman("A"), knifeman("B"), options={"round_limit": 10_000})
    tally, states = exact.solved(exact.Problem(fight, [AlwaysDefend()] * 2), exact.QUICK_ODDS)
    assert tally.undecided == 1
    assert states < 10


@pytest.mark.engine
def test_armour_60_leaves_only_the_chance_of_ten_explosions():
    found = odds(melee(knifeman("A", armour=60), knifeman("B", armour=60)))
    hit = 6**-10 * 5 / 6
    assert found.undecided == pytest.approx((1 - hit) ** 400, abs=1e-12)
    assert found.win["Us"] == pytest.approx(200 * hit, rel=1e-4)


@pytest.mark.engine
@pytest.mark.usefixtures("with_brawl")
def test_any_rule_set_is_solved_with_the_cost_of_victory():
    found = odds(brawl([2], [1]))
    unhurt = (2 / 3) / (1 - 1 / 9)
    hurt = (1 - unhurt) * unhurt
    assert found.win["Us"] == pytest.approx(unhurt + hurt)
    assert found.sides[0].health_in_victory == pytest.approx((unhurt + hurt / 2) / (unhurt + hurt))
    assert (found.fighters[0].dead, found.fighters[0].lost) == (0, found.win["Them"])


def test_auto_samples_what_is_not_quick_to_solve():
    assert odds(reference("bench-4v8"), fights=10).method == "sampled"


@pytest.mark.engine
def test_an_exact_answer_beyond_the_budget_is_refused_with_the_budget_named(monkeypatch):
    monkeypatch.setattr(exact, "MOST_MEGABYTES", 1)
    with pytest.raises(SechaError, match=r"too large .* \d+ states and about 1 MB"):
        odds(reference("bench-4v8"), method="exact")


@pytest.mark.parametrize("work", [exact.QUICK_ODDS, exact.THOROUGH])
def test_a_hopeless_solution_is_given_up_before_it_has_cost_anything(work):
    fight, reports = reference("bench-4v8"), []
    with pytest.raises(TooLargeError):
        exact.solved(exact.Problem(fight, tactics_for(fight), None, reports.append), work)
    assert not reports


@pytest.mark.parametrize("name", ["w-pair", "h-morale"])
def test_a_longer_look_does_not_take_a_fight_for_many_times_its_size(name):
    fight = reference(name)
    assert not has_more_states(fight, tactics_for(fight), 5 * odds(fight).states, 3_000_000)


def test_a_thousand_dice_are_sampled_and_not_summed():
    fight = d20_duel(swordsman("A", 900_000, "1000d1000"), swordsman("B", 900_000, "1000d1000"))
    assert odds(fight, fights=5).method == "sampled"


def test_odds_name_their_tactics_and_what_they_left_out():
    troll = knifeman("Troll", count=2, notes=["fears fire"])
    found = odds(between("wastelands", knifeman("A"), troll), tactics={"them": "seasoned"})
    assert found.to_json()["tactics"] == {"Us": "plain", "Them": "seasoned"}
    assert found.to_json()["not_modelled"] == [{"fighter": "Troll", "what": "fears fire"}]
    assert pickle.loads(pickle.dumps(found)) == found
