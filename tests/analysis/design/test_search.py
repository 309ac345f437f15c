"""The search, on made-up curves whose answer is known."""

import random

import pytest

from secha.analysis.design.search import SHARE_OF_FIGHTS, Search
from secha.analysis.design.summaries import Summary
from secha.analysis.design.targets import Target
from secha.analysis.design.variants import read_axis
from tests.analysis.design.encounters import scuffle


def searched(curve, typed, target, seed=None):
    """Exact without a seed; with one, as noisy as sampling would be."""
    rng, spent = random.Random(seed), []

    def measure(values, stage):
        return {value: measured(value, stage) for value in values}

    def measured(value, stage):
        fights, win = None, curve(value)
        if seed is not None:
            fights = round(40_000 * SHARE_OF_FIGHTS[stage])
            win = min(max(rng.gauss(win, (win * (1 - win) / fights) ** 0.5), 0), 1)
            spent.append(fights)
        return Summary(win, 1 - win, 0, 0, 1, fights)

    search = Search(read_axis(scuffle(), typed), target, measure)
    return search.run(), search, sum(spent)


@pytest.mark.parametrize("seed", range(20))
def test_the_one_good_value_is_found_wherever_it_hides_on_a_jagged_curve(seed):
    rng = random.Random(seed)
    wins = [rng.choice([rng.uniform(0, 0.66), rng.uniform(0.74, 1)]) for _ in range(61)]
    hidden = rng.randint(1, 60)
    wins[hidden] = 0.7
    assert searched(wins.__getitem__, "Rat.count=1..60", Target(0.7, None), seed)[0] == hidden


def test_fights_are_spent_near_the_target():
    best, _, spent = searched(lambda n: 0.9**n, "Rat.count=1..100", Target(0.59, None), seed=1)
    assert best == 5
    assert spent < 100 * 40_000 / 20


def test_a_range_of_its_own_grows_until_it_holds_the_target_and_is_filled_in():
    best, search, _ = searched(lambda n: 1 - n / 400, "Rat.count", Target(0.7075, None))
    assert search.around(best) == [115, 116, 117, 118, 119]


def test_a_range_that_was_given_never_grows():
    best, search, _ = searched(lambda n: 1 - n / 400, "Rat.count=1..9", Target(0.7, None))
    assert (best, len(search.found)) == (9, 9)


def test_of_equally_safe_values_the_last_before_the_danger_is_taken():
    assert searched(lambda n: 1.0 if n <= 7 else 0.2, "Rat.count", Target(None, 0.1))[0] == 7


def test_where_nothing_matters_nothing_is_changed():
    assert searched(lambda n: 0.4, "Rat.count", Target(0.7, None))[0] == 2


def test_values_that_sampling_cannot_tell_apart_are_rivals():
    wins = {1: 0.9, 2: 0.7, 3: 0.7, 4: 0.3}
    best, search, _ = searched(wins.get, "Rat.count=1..4", Target(0.7, None), seed=1)
    assert {best, *search.rivals(best)} == {2, 3}
