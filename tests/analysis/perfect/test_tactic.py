import subprocess
import sys
from itertools import pairwise

import pytest

import secha
from secha.analysis.perfect import game as games
from secha.table.table import Table
from tests.analysis.fights import assert_near
from tests.analysis.perfect.duels import SLING, TINY, duel
from tests.table.tables import reply, said, seated

SHORT = duel(*SLING, round_limit=8)


def margin(odds):
    return odds.win["A"] - odds.win["B"]


def practice(seed, fight=TINY):
    table = seated(secha.load(fight), seed=seed)
    table.set_player("perfect", sides=[1])
    return table


def throws(table):
    """Whether the enemy throws his stone at one who waits."""
    return any("Stone" in line for line in reply(table, "wait"))


def test_perfect_holds_the_value_against_any_tactic_and_best_wins_most():
    value = secha.solve(SHORT).value
    odds = {
        name: secha.odds(SHORT, tactics=[name, "perfect"])
        for name in ("plain", "seasoned", "best", "perfect")
    }
    assert margin(odds["perfect"]) == pytest.approx(value, abs=1e-6)
    assert all(margin(found) < value + 1e-6 for found in odds.values())
    assert margin(odds["plain"]) < value - 0.01
    assert odds["best"].win["A"] >= max(found.win["A"] for found in odds.values())


@pytest.mark.parametrize("enemy", ["perfect", "plain", "best"])
def test_fights_played_by_it_come_out_as_solved_and_repeat_from_the_seed(enemy):
    asked = {"tactics": ["perfect", enemy], "method": "sample", "fights": 600, "seed": 3}
    exact, sampled = secha.odds(TINY, tactics=asked["tactics"]), secha.odds(TINY, **asked)
    for side in "AB":
        assert_near(sampled.win[side], exact.win[side], 600)
    assert secha.odds(TINY, **asked) == sampled


def test_a_told_fight_repeats_from_the_seed():
    told = [str(secha.fight(TINY, tactics="perfect", seed=seed % 8)) for seed in range(16)]
    assert told[:8] == told[8:]
    assert len({"defends" in text.split("Turn 2")[0] for text in told}) == 2


def test_at_the_table_the_seed_fixes_its_mixing_even_after_a_restart():
    first = [throws(practice(seed)) for seed in range(12)]
    assert first == [throws(Table.open(practice(seed).number)) for seed in range(12)]
    assert set(first) == {True, False}


def test_what_it_chose_before_an_undo_says_nothing_of_what_it_chooses_after():
    table, choices = practice(seed=1), []
    for _ in range(60):
        choices.append(throws(table))
        table.undo()
    assert_near(sum(choices) / 60, 5 / 11, 60)
    repeats = sum(one == other for one, other in pairwise(choices))
    assert 15 < repeats < 45


def test_it_solves_once_for_a_fight_and_again_after_an_override(monkeypatch):
    solves, solve = [], games.solved_game
    monkeypatch.setattr(games, "solved_game", lambda asked: solves.append(1) or solve(asked))
    table = practice(1, duel("1:1:1, Sling, Staff", "1:1:1, Stick", True, round_limit=7))
    reply(table, "decline", "defend")
    table.undo()
    reply(table, "defend")
    assert len(solves) == 1
    table.override("modifier", {"who": 1, "amount": 2})
    table.finish()
    assert (len(solves), table.fight.is_over()) == (2, True)


@pytest.mark.parametrize(("source", "why"), [("raiders", "too large"), ("waterhole", "two sides")])
def test_where_it_cannot_solve_it_plays_seasoned_and_says_so(source, why):
    asked = {"method": "sample", "fights": 5, "seed": 1}
    odds = secha.odds(source, tactics={"Wanderers": "perfect"}, **asked)
    assert odds.win == secha.odds(source, **asked).win
    assert why in str(odds.assumptions.remarks[0])
    table = seated(secha.load(source))
    table.set_player("perfect", sides=[1])
    assert sum(why in line for line in said(table.auto() + table.auto())) == 1


def test_a_saved_fight_is_solved_as_it_stands_and_a_finished_one_has_no_choice():
    table = seated(secha.load(duel("1:1:1, Knife", "1:1:1, Knife", True)), (0, 1), (0, 1))
    reply(table, "attack", "attack", 3)  # B is as good as dead, and still strikes
    assert secha.solve(table).value == pytest.approx(1 / 6)
    reply(table, 1)
    solution = secha.solve(table)
    assert (solution.value, solution.strategy) == (1, {"A": {}, "B": {}})


def test_a_hint_for_perfect_play_is_its_mixture():
    advice = secha.advise(TINY, "B", tactics="perfect")
    shares = {str(action.label): action.chance for action in advice.actions if action.chance}
    assert shares == pytest.approx(secha.solve(TINY).strategy["B"])
    assert advice.win == pytest.approx(secha.solve(TINY).win["B"])
    assert sum(a.chance * a.win for a in advice.actions) == pytest.approx(advice.win)
    assert [action.tied for action in advice.actions[:2]] == [True, True]


@pytest.mark.parametrize("goal", ["win", "survive"])
def test_advice_against_a_perfect_enemy_is_the_best_reply(goal):
    advice = secha.advise(SHORT, "A", goal=goal, tactics={"B": "perfect"})
    perfect = secha.advise(SHORT, "A", tactics="perfect")
    assert getattr(advice, goal) >= getattr(perfect, goal) - 1e-9
    assert getattr(advice.actions[0], goal) == pytest.approx(getattr(advice, goal))
    assert not advice.is_mixture


def test_the_command_keeps_its_contract_and_fits_the_terminal(secha):
    asked = ["solve", "A 1:1:1, Stone", "--vs", "B 1:1:1, Stone, Staff", "--set", "round_limit=2"]
    found = secha(*asked, "--json").json
    assert found["value"] == pytest.approx(found["win"]["A"] - found["win"]["B"])
    assert 0 <= found["exploitability"] < 1e-6
    assert found["strategy"]["B"][0] == {"action": "defend", "chance": pytest.approx(6 / 11)}
    for language in ("en", "ru"):
        shown = secha(*asked, "--lang", language).out
        assert max(map(len, shown.splitlines())) <= 80
    assert "−0,076" in shown
    assert "45%" in secha(*asked, "--where", "оборона").out
    assert "no action" in secha(*asked, "--where", "dance").err
    assert "one value" in secha(*asked, "--set", "bleeding").err


def test_nothing_else_loads_the_numerical_libraries():
    code = "import sys, secha; secha.load('knives'); secha.league; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
