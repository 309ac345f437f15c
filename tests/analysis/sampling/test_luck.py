from itertools import combinations
from math import fsum, sqrt

import pytest

from benchmarks.coverage import study
from secha.analysis.design.compare import compare
from secha.analysis.design.summaries import Summary
from secha.analysis.design.sweep import sweep
from secha.analysis.odds import odds
from secha.analysis.sampling.batches import added, play_batch
from secha.analysis.sampling.estimate import NO_GUIDE
from secha.analysis.sampling.intervals import wilson
from secha.analysis.sampling.luck import Luck, LuckSampler
from secha.analysis.sampling.sample import Sample
from secha.analysis.tactics import tactics_for
from secha.core.actions import NOBODY, Purpose
from secha.core.expressions import read_dice
from secha.core.sampling import Sampler
from secha.formats.encounters import load_encounter
from tests.analysis.fights import assert_near, brawl, knifeman, melee, reference
from tests.analysis.fights import with_brawl as with_brawl
from tests.support import REFERENCE

ONE = {"method": "sample", "seed": 1, "workers": 1}


@pytest.mark.engine
@pytest.mark.parametrize(
    ("ask", "dice", "numbers"),
    [
        ("roll", "2d6+1", ()),
        ("roll", "d6!", ()),
        ("roll_for", "d20", (15,)),
        ("roll_for", "3d1000", (1600,)),
        ("roll_under", "2d6", (7,)),
        ("roll_up_to", "d8+1", (6,)),
        ("roll_up_to", "2d6-1d4", (7,)),
        ("roll_up_to", "d4", (9,)),
        ("roll_up_to", "d6!", (9,)),
        ("roll_tiers", "d6!", (2, 6, 9)),
        ("roll_tiers", "d6!", (4, 4, 8)),
        ("roll_tiers", "d10", (6, 3, 8)),
        ("roll_off", "d6", ()),
    ],
)
def test_luck_has_no_mean_and_no_two_accounts_are_correlated(ask, dice, numbers):
    fight, luck = reference("w-mirror"), Luck(*NO_GUIDE)
    sampler = LuckSampler(fight, tactics_for(fight), 1, None, luck)
    for number in range(4000):
        who = [0, 1] if ask == "roll_off" else NOBODY
        getattr(sampler, ask)(Purpose("made anew"), who, read_dice(dice), *numbers)
        luck.close_fight(number)
    data = luck.to_data()
    columns = [[row.get(name, 0) for row in data["luck"].values()] for name in data["squares"]]
    products = [[a * b for a, b in zip(*pair, strict=True)] for pair in combinations(columns, 2)]
    assert 1 <= len(columns) <= 4
    assert any(map(any, columns))
    for column in columns + products:
        assert abs(fsum(column)) <= 4 * sqrt(fsum(one * one for one in column))


@pytest.mark.engine
@pytest.mark.parametrize("name", ["h-morale", "w-pair"])
def test_noting_luck_changes_no_fight(name):
    fight = reference(name)
    batches = (
        play_batch(fight, tactics_for(fight), 1, None, NO_GUIDE, n)
        for n in (range(7), range(7, 60))
    )
    noted = Sample(fight.lineup, added(*batches)).tally.to_json()
    plain = Sampler(fight, tactics_for(fight), 1).tally(0, 60).to_json()
    assert noted["sides"] == plain["sides"]
    assert noted["lengths"] == plain["lengths"]


def test_sharpened_intervals_cover_without_bias_and_one_fight_is_worth_more():
    truth, covered, bias, worth = study(reference("h-first-strike"), 600, runs=200)["win"]
    assert truth == pytest.approx(0.4758, abs=1e-4)
    assert 0.9 <= covered <= 0.995  # three standard errors of so few runs
    assert abs(bias) < 3.5
    assert worth > 1.8


def test_among_three_sides_a_lucky_blow_counts_by_whom_it_strikes():
    found = odds(load_encounter("waterhole").start(), fights=6000, **ONE)
    assert found.worth_of(found.win["Wanderers"]) > 1.6 * 6000  # 1.1 with targets all alike


@pytest.mark.parametrize("name", ["waterhole", "ambush"])
def test_luck_has_no_mean_however_it_is_parted_and_guided(name):
    fight = load_encounter(name).start()
    first = play_batch(fight, tactics_for(fight), 1, None, NO_GUIDE, range(1000))
    guide = Sample(fight.lineup, first).guide()
    later = play_batch(fight, tactics_for(fight), 1, None, guide, range(1000, 4000))
    whole = added(*later["halves"].values())
    common = [account for account, variance in whole["variances"].items() if variance > 30]
    assert len(common) > 20
    for account in common:
        total = fsum(ended.get(account, 0) for ended in whole["luck"].values())
        assert abs(total) < 4.5 * sqrt(whole["variances"][account])


@pytest.mark.usefixtures("with_brawl")
def test_a_third_rule_set_gains_too():
    fight = brawl([3, 2], [2, 3])
    found = odds(fight, fights=3000, **ONE)
    assert found.worth_of(found.win["Us"]) > 2 * 3000
    assert_near(found.win["Us"], odds(fight).win["Us"], found.worth_of(found.win["Us"]))


def test_adjusted_figures_agree_with_each_other():
    found = odds(reference("w-mirror"), fights=4000, **ONE)
    assert found.fights == 4000
    assert found.worth_of(found.win["Foes"]) > 6000
    assert sum(found.win.values()) + found.draw + found.undecided == pytest.approx(1, abs=1e-12)
    assert sum(found.lengths) == pytest.approx(1, abs=1e-12)
    assert found.fighters[0].lost == pytest.approx(found.win["Foes"] + found.draw, abs=1e-12)


@pytest.mark.parametrize(("armour", "fights"), [(1, 400), (12, 3000)], ids=["small", "rare"])
def test_a_small_sample_and_a_rare_outcome_keep_their_count_and_wilsons_interval(armour, fights):
    found = odds(melee(knifeman("A"), knifeman("B", armour=armour)), fights=fights, **ONE)
    wins = found.win["Us"] * fights
    assert 0 < wins == pytest.approx(round(wins))
    assert found.interval["Us"] == pytest.approx(wilson(found.win["Us"], fights))


def test_designing_shows_the_narrower_intervals():
    duel = load_encounter(REFERENCE / "h-first-strike.toml")
    cell = sweep(duel, "Pikeman.hp=11", fights=2000, **ONE).cells[11,]
    compared = compare(duel, "Pikeman.hp=11", fights=2000, **ONE).variants[1].summary
    for summary in (cell, compared, cell.pooled(compared)):
        low, high = summary.interval_of(summary.win)
        plain_low, plain_high = wilson(summary.win, summary.fights)
        assert high - low < 0.75 * (plain_high - plain_low)


def test_pooled_samples_are_worth_what_their_variances_say():
    plain, sharp = Summary(0.5, 0, 0, 0, 0, 1000), Summary(0.5, 0, 0, 0, 0, 3000, 9000)
    assert plain.pooled(sharp).win_worth == pytest.approx(8000)
    assert plain.pooled(sharp).risk_worth == pytest.approx(4000)
