import pickle

import pytest

from secha.analysis.advice.advising import advise
from secha.analysis.advice.rollouts import Rollouts
from secha.analysis.odds import odds
from secha.core.actions import SOMETHING_ELSE, Action, verb
from secha.core.errors import SechaError
from secha.core.messages import say
from tests.analysis.fights import (
    assert_near,
    between,
    brawl,
    d20_duel,
    knifeman,
    melee,
    reference,
    swordsman,
    with_brawl,  # noqa: F401
)

pytestmark = pytest.mark.usefixtures("with_brawl")

JAB, SWING = verb("jab"), verb("swing")
EXACT, SAMPLED = {"method": "exact"}, {"method": "sample", "fights": 600, "seed": 1}


def wins(advice, who=0):
    return {a.action.verb.name: a.win for a in advice.actions if a.who == who}


@pytest.mark.engine
def test_actions_are_ranked_by_their_chance_to_win():
    advice = advise(brawl([1], [1], round_limit=1), "Us")
    assert list(wins(advice)) == ["jab", "swing", "wait"]
    assert wins(advice) == pytest.approx({"jab": 2 / 3, "swing": 1 / 3, "wait": 0})
    assert (advice.method, advice.optimal, advice.certain) == ("exact", True, True)
    assert pickle.loads(pickle.dumps(advice)) == advice


@pytest.mark.engine
def test_each_fighter_is_ranked_with_his_allies_at_their_best():
    advice = advise(brawl([9, 9], [1, 1], round_limit=1), "Us")
    jabs = [action for action in advice.actions if action.action.verb is JAB]
    assert [(a.win, a.tied) for a in jabs] == [(pytest.approx(4 / 9), True)] * 4


@pytest.mark.engine
@pytest.mark.parametrize("how", [EXACT, SAMPLED])
def test_an_ally_who_has_declared_is_taken_at_his_word(how):
    fight = brawl([9, 9], [1, 1], round_limit=1)
    advice = advise(fight, "Us", declared=[Action(SWING, 0, 2)], **how)
    assert {action.who for action in advice.actions} == {1}
    assert advice.actions[0].action == Action(JAB, 1, 3)
    assert_near(advice.win, 2 / 9, advice.fights or 1e18)


@pytest.mark.engine
def test_an_ally_busy_with_something_else_is_free_again_next_round():
    fight = brawl([9, 9], [1], round_limit=2)
    advice = advise(fight, "Us", declared=[Action(SOMETHING_ELSE, 0)])
    assert advice.win == pytest.approx(1 - 3**-3)


@pytest.mark.engine
@pytest.mark.parametrize("how", [EXACT, SAMPLED])
def test_what_the_enemy_has_declared_changes_nothing(how):
    fight = brawl([1], [1, 1], round_limit=3)
    idle = [Action(verb("wait"), 1)]
    assert advise(fight, "Us", declared=idle, **how) == advise(fight, "Us", **how)


def test_one_fighter_can_be_asked_about():
    advice = advise(brawl([1, 1], [1]), "Us", who=1)
    assert {action.who for action in advice.actions} == {1}


@pytest.mark.parametrize("how", [EXACT, SAMPLED])
def test_the_way_to_survive_is_not_the_way_to_win(how):
    fight = melee(knifeman("A", "3:2:1"), knifeman("B", "3:2:1", armour=3))
    bold, cautious = (advise(fight, "Us", goal=goal, **how) for goal in ("win", "survive"))
    assert bold.actions[0].action != cautious.actions[0].action
    assert cautious.survive > bold.survive
    assert cautious.win < bold.win


def test_a_first_choice_after_initiative_is_ranked_by_the_whole_fights_chance():
    fight = d20_duel(swordsman("A", 3), swordsman("B", 3), options={"round_limit": 2})
    advice = advise(fight, "Us")
    assert not advice.certain
    assert advice.win == pytest.approx(odds(fight, tactics={"Us": "best"}).win["Us"])
    assert advice.win + 1e-9 >= advice.actions[0].win > advice.actions[-1].win
    assert advice.actions[0].win >= odds(fight).win["Us"] - 1e-9


@pytest.mark.engine
def test_rollouts_give_intervals_and_say_what_they_cannot_tell_apart():
    advice = advise(brawl([3], [1, 1]), "Us", **SAMPLED).to_json()
    tied = {action["action"] for action in advice["actions"] if action["tied"]}
    assert {"jab → Local 1", "jab → Local 2"} <= tied
    assert "wait" not in tied
    low, high = advice["interval"]
    assert low < advice["win"] < high


@pytest.mark.engine
def test_rollouts_try_every_action_with_the_same_luck():
    advice = advise(brawl([2], [99], round_limit=3), "Us", **SAMPLED)
    (survive,) = {action.survive for action in advice.actions}  # whether or not he rolls first
    assert_near(survive, 7 / 27, 600)


@pytest.mark.parametrize("how", [EXACT, SAMPLED | {"fights": 30}])
def test_of_actions_that_cannot_be_told_apart_the_tactics_own_comes_first(how):
    hopeless = melee(knifeman("A"), knifeman("B", "3:2:9", armour=99), options={"round_limit": 2})
    own = advise(hopeless, "Us", method="sample", fights=1, seed=1).actions[0].action
    first, second, *_ = advise(hopeless, "Us", **how).actions
    assert (first.action, second.tied) == (own, True)


def test_a_lead_within_luck_does_not_unseat_the_tactics_action():
    fight = brawl([2], [2, 2])
    advices = [advise(fight, "Us", method="sample", fights=8, seed=seed) for seed in range(12)]
    assert len({advice.actions[0].action for advice in advices}) == 1
    assert any(advice.actions[1].win > advice.actions[0].win for advice in advices)


def test_a_large_fight_is_advised_by_rollouts():
    advice = advise(reference("bench-4v8"), 0, fights=5, seed=1)
    assert (advice.method, advice.optimal) == ("sampled", False)
    assert len(advice.by_fighter()) >= 1


def test_the_headline_has_its_fights_even_if_the_actions_took_all_the_time(monkeypatch):
    monkeypatch.setattr(Rollouts, "_out_of_time", lambda self, share: self._played > 100)
    advice = advise(reference("w-mirror"), 0, method="sample", seed=1)
    assert advice.fights >= min(action.fights for action in advice.actions) > 5


def test_with_little_time_some_actions_are_left_out_and_that_is_said():
    crowd = melee(knifeman("A", "3:2:1", count=30), knifeman("B", "3:2:1", count=30))
    advice = advise(crowd, "Us", method="sample", seconds=0.001)
    assert len({action.action.verb for action in advice.actions}) == 3
    assert "no time" in advice.to_json()["remarks"][0]


@pytest.mark.parametrize("how", [EXACT, SAMPLED])
def test_a_finished_fight_leaves_nothing_to_choose(how):
    fight = brawl([1], [1])
    fight.remove(1)
    fight.review()
    advice = advise(fight, "Us", **how)
    assert (advice.win, advice.actions, advice.question) == (1, (), None)


@pytest.mark.parametrize("asked", [{"goal": "glory"}, {"seconds": 0}, {"seconds": float("nan")}])
def test_a_senseless_request_is_refused(asked):
    with pytest.raises(SechaError, match="must be"):
        advise(brawl([1], [1]), "Us", **asked)


def test_in_russian_a_tactic_is_named_in_both_languages():
    advice = advise(brawl([1], [1]), "Us", method="sample", fights=1, seed=1)
    assert "Us — опытная (seasoned)" in say(advice.assumptions.lines()[0], "ru")


def test_a_flight_that_the_enemy_would_stop_is_no_way_to_win():
    advice = advise(between("wastelands", "A 2:1:1, Spear", "B 2:1:1, Knife", "seasoned"), 0)
    verbs = [(action.action.verb.name, action.tied) for action in advice.actions]
    assert (verbs[0], verbs[-1]) == (("approach", True), ("flee", False))
    assert "gives chase" in str(advice.assumptions.remarks[0])
