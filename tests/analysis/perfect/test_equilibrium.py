import pickle
from itertools import islice

import numpy as np
import pytest

import secha
from secha.analysis.perfect.arrays import Strategy
from secha.analysis.perfect.programme import mixtures
from secha.analysis.perfect.solution import solve
from tests.analysis.fights import brawl, d20_duel, small_made_up, swordsman, with_brawl  # noqa: F401
from tests.analysis.perfect.by_hand import best_reply
from tests.analysis.perfect.duels import SLING, TINY, duel, solved


def test_a_tiny_duel_has_the_value_that_openspiel_finds():
    solution = secha.solve(TINY)
    assert solution.value == pytest.approx(-0.0757576, abs=2e-5)  # tools/against_openspiel.py
    assert solution.strategy["A"] == pytest.approx({"throw: Stone → B": 6 / 11, "defend": 5 / 11})


def test_the_programme_solves_tables_of_any_shape_together():
    rock_paper_scissors = np.array([[0.0, -1, 1], [1, 0, -1], [-1, 1, 0]])
    lopsided = np.array([[3.0, -1, 9], [-2, 1, 9]])
    (rows, columns), (ours, theirs) = mixtures([rock_paper_scissors, lopsided])
    assert [*rows.chances, *columns.chances] == pytest.approx([1 / 3] * 6)
    assert [*ours.chances, *theirs.chances] == pytest.approx([3 / 7, 4 / 7, 2 / 7, 5 / 7, 0])


def test_a_mirror_duel_is_worth_nothing():
    fighter = "1:1:1, Sling, Knife"
    solution = secha.solve(duel(fighter, fighter, round_limit=30))
    assert solution.value == pytest.approx(0, abs=1e-7)
    assert solution.win["A"] == pytest.approx(solution.win["B"], abs=1e-6)


@pytest.mark.parametrize("turns", ["together", "alternating"])
def test_no_reply_worked_out_apart_gains_on_perfect_play(turns):
    game = solved(secha.load(duel(*SLING, round_limit=30, turns=turns)).start())
    value = game.worth(game.solved.worths)
    assert [best_reply(game, 0), best_reply(game, 1)] == pytest.approx([value, -value], abs=1e-6)
    assert game.exploitability() < 1e-6


def test_nor_in_made_up_duels_under_any_options():
    for fight in islice(small_made_up("wastelands", 2), 12):
        fight.round_limit = 1
        game = solved(fight)
        value = game.worth(game.solved.worths)
        assert [best_reply(game, 0), -best_reply(game, 1)] == pytest.approx([value] * 2, abs=1e-6)


def test_both_checks_catch_a_strategy_that_can_be_outguessed():
    game = solved(secha.load(duel(*SLING, round_limit=10)).start())
    game.strategies[0] = game.guided(0, "plain")
    gain = best_reply(game, 1) + game.worth(game.solved.worths)
    assert gain > 0.01
    assert game.exploitability() == pytest.approx(gain, abs=1e-6)


def test_hyperborea_is_solved_too():
    fight = d20_duel(swordsman("A", 2), swordsman("B", 3), options={"round_limit": 1})
    game = solved(fight)
    value = game.worth(game.solved.worths)
    assert game.solved.complete
    assert [best_reply(game, 0), -best_reply(game, 1)] == pytest.approx([value] * 2, abs=1e-6)


@pytest.mark.usefixtures("with_brawl")
def test_so_is_a_third_rule_set_with_a_team():
    game = solved(brawl([3], [1, 2], round_limit=6))
    value = game.worth(game.solved.worths)
    assert [best_reply(game, 0), -best_reply(game, 1)] == pytest.approx([value] * 2, abs=1e-6)
    assert all(" — " in action for action in solve(game.fight).strategy["Them"])


def test_with_too_little_work_it_opens_what_perfect_play_meets_and_says_so():
    game = solved(secha.load(duel(*SLING, round_limit=8)).start(), enough=0)
    visits = game.course(game.strategies).visits
    assert not game.solved.complete
    assert game.remarks()
    assert game.exploitability() > 0.1  # it vouches for nothing that it has not tried
    assert all(game.arrays.nodes[state].is_open() for state in np.flatnonzero(visits > 1e-3))


def test_where_whoever_approaches_is_struck_first_nobody_does():
    solution = secha.solve(duel("1:1:1, Knife", "1:1:1, Knife", turns="alternating"))
    assert (solution.value, solution.stalemate, solution.odds.undecided) == pytest.approx((0, 1, 1))
    assert "stalemate" in str(solution.stalemate_text())


def test_a_side_that_can_win_does_not_dawdle():
    solution = secha.solve(duel("1:1:1, Sling, Knife, Plate |60", "1:1:1, Knife"))
    assert solution.value == pytest.approx(1, abs=1e-6)
    assert solution.odds.rounds < 10
    assert not solution.stalemate_text()


def test_fighters_who_cannot_harm_each_other_are_a_stalemate_at_any_limit():
    tough = "1:1:1, Knife, Plate |9"
    solution = secha.solve(duel(tough, tough, exploding=False, round_limit=10_000))
    assert (solution.value, solution.stalemate) == pytest.approx((0, 1))


def test_the_table_and_the_mixtures_give_the_value():
    solution = secha.solve(TINY)
    (decision,) = solution.decisions
    ours, theirs = ([option.chance for option in options] for options in decision.options)
    table = np.array(decision.table)
    assert [(table @ theirs).max(), (ours @ table).min()] == pytest.approx([solution.value] * 2)
    assert solution.win["A"] - solution.win["B"] == pytest.approx(solution.value)
    assert pickle.loads(pickle.dumps(solution)) == solution


def test_it_tells_how_often_each_action_is_right_and_where():
    uses = {str(use.action): use for use in secha.solve(TINY).uses[0]}
    first = max(uses["defend"].places, key=lambda place: place.times)
    assert (first.times, first.chance) == pytest.approx((5 / 11, 5 / 11))
    assert first.gain > 0
    assert str(first.position) == "A 1 wound left; B 1 wound left"
    assert (uses["wait"].times, uses["wait"].places) == (0, ())


@pytest.mark.parametrize(
    ("source", "cause"), [("waterhole", "two sides"), ("raiders", "too many"), ("rats", "too many")]
)
def test_what_cannot_be_solved_is_refused_early(source, cause):
    reports = []  # one for every 20,000 of work
    with pytest.raises(secha.SechaError, match=cause):
        solve(secha.load(source).start(), progress=reports.append)
    assert len(reports) < 5


def test_a_strategy_is_the_same_whichever_way_time_is_read():
    by_time = [np.array(row) for row in ([1.0, 0], [0.5, 0.5], [0.5, 0.5], [0, 1.0])]
    strategy = Strategy(by_time[0])
    for chances in by_time[1:]:
        strategy.extend(chances)
    for left in (9, 0, 2, 3, 1):
        assert list(strategy.at(left)) == list(by_time[min(left, 3)])
