import pytest

from secha.analysis.odds import Interrupted, odds
from secha.analysis.sampling.intervals import trials_for, wilson
from secha.core.errors import SechaError
from tests.analysis.fights import assert_near, knifeman, melee, reference
from tests.support import EXPECTED


@pytest.mark.parametrize("file", EXPECTED)
def test_sampling_agrees_with_every_reference_figure(file):
    fight, expected = reference(file.removesuffix(".toml")), EXPECTED[file]
    found = odds(fight, method="sample", fights=10_000, seed=1, workers=1)
    for side, chance in expected["win"].items():
        assert_near(found.win[side], chance, 10_000)
    assert_near(found.draw, expected["draw"], 10_000)
    assert found.undecided == expected["undecided"]
    if "rounds" in expected:
        variance = sum(p * (n - found.rounds) ** 2 for n, p in enumerate(found.lengths))
        assert abs(found.rounds - expected["rounds"]) < 5 * (variance / 10_000) ** 0.5


@pytest.mark.parametrize("name", ["w-mirror", "h-morale", "bench-4v8"])
def test_by_default_outcomes_are_within_half_a_point_and_fates_within_one(name):
    found = odds(reference(name), method="sample", seed=1, workers=1)
    fates = [chance for one in found.fighters for chance in (one.dead, one.lost, one.fled)]
    for margin, chances in ((0.005, [*found.win.values(), found.draw]), (0.01, fates)):
        for chance in chances:
            low, high = found.interval_of(chance)
            assert chance - margin <= low < high <= chance + margin
    assert found.fights < 25_000


def test_intervals_cover_the_exact_chance_19_times_in_20():
    fight = melee(knifeman("A"), knifeman("B", armour=1))
    truth = odds(fight).win["Them"]
    runs = (odds(fight, method="sample", fights=150, seed=seed) for seed in range(1000))
    covered = sum(low <= truth <= high for low, high in (run.interval["Them"] for run in runs))
    assert 920 <= covered <= 980


def test_no_win_in_ten_thousand_fights_is_not_called_impossible():
    fight = melee(knifeman("A"), knifeman("B", armour=60))
    found = odds(fight, method="sample", fights=10_000, seed=1, workers=1)
    assert found.win == {"Us": 0, "Them": 1}
    assert found.interval["Us"] == (0, pytest.approx(0.000384, abs=1e-6))
    assert found.interval["Them"] == (pytest.approx(0.999616, abs=1e-6), 1)
    assert found.sides[0].health_in_victory is None


@pytest.mark.parametrize("chance", [0, 0.001, 0.2, 0.5, 0.97, 1])
def test_the_fights_asked_for_a_margin_are_just_enough(chance):
    def margin(trials):
        return max(abs(end - chance) for end in wilson(chance, trials))

    enough = trials_for(chance, 0.005)
    assert margin(enough) <= 0.005 < margin(enough - 2)


@pytest.mark.engine
def test_a_fresh_seed_is_told_and_repeats_the_result():
    first = odds(reference("w-beast"), method="sample", fights=50)
    assert odds(reference("w-beast"), method="sample", fights=50, seed=first.seed) == first


def test_an_interrupt_carries_the_odds_so_far():
    def interrupt(progress):
        if progress.done >= 2000:
            raise KeyboardInterrupt

    asked = {"method": "sample", "seed": 3, "workers": 1}
    with pytest.raises(Interrupted) as stopped:
        odds(reference("w-mirror"), fights=10**9, progress=interrupt, **asked)
    so_far = stopped.value.odds
    assert so_far.interrupted
    as_many = odds(reference("w-mirror"), fights=so_far.fights, **asked)
    assert so_far.win == pytest.approx(as_many.win)


@pytest.mark.parametrize(
    ("asked", "complaint"),
    [
        ({"fights": 0}, "fights: must be a whole number from 1"),
        ({"fights": 1e3}, "fights: must be a whole number"),
        ({"workers": 100_000}, "workers: must be a whole number from 1 to 256"),
        ({"method": "guess"}, "auto, exact or sample"),
        ({"tactics": "seasond"}, "did you mean “seasoned”"),
        ({"tactics": {"Nobody": "plain"}}, "no side “Nobody”"),
        ({"tactics": ["plain"]}, "one tactic for each side"),
    ],
)
def test_a_senseless_request_is_refused(asked, complaint):
    with pytest.raises(SechaError, match=complaint):
        odds(reference("w-mirror"), **asked)


@pytest.mark.parametrize("method", ["auto", "sample"])
def test_odds_that_run_out_of_time_are_a_short_sample_and_no_interruption(method):
    found = odds(reference("w-beast"), method=method, fights=10**9, seconds=0, seed=1)
    assert (found.method, found.interrupted) == ("sampled", False)
    assert 1 <= found.fights <= 1000


def test_time_to_spare_changes_nothing_and_exact_odds_never_run_out_of_it():
    fight = reference("w-beast")
    assert odds(fight, seconds=3600) == odds(fight, method="exact", seconds=0) == odds(fight)
