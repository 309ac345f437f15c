import pickle
from math import comb

import pytest

from secha.analysis.design.compare import Difference, compare
from secha.analysis.design.summaries import Summary
from secha.core.errors import SechaError
from secha.core.messages import say
from tests.analysis.design.encounters import BEAST, MINIONS, facing, scuffle
from tests.analysis.fights import knifeman, swordsman
from tests.support import EXPECTED


def test_the_difference_of_two_exact_chances_is_exact(secha):
    first, second = secha("compare", BEAST, MINIONS, "--json").json["variants"]
    beast, minions = (EXPECTED[file.name]["win"]["Wanderers"] for file in (BEAST, MINIONS))
    assert (first["difference"], second["source"]) == (0, str(MINIONS))
    assert second["difference_interval"] == pytest.approx([minions - beast] * 2, abs=2e-6)


def test_a_house_rule_is_set_against_the_one_in_force(secha):
    shown = secha("compare", BEAST, "--vary", "light_overflow").out
    assert "as it is: light_overflow = reach" in shown
    assert "light_overflow = exceed: better." in shown
    assert "Tactics assumed" in shown


def test_the_value_in_force_is_the_presets():
    options = {"preset": "third_edition"}
    duel = facing(swordsman("A", 2), swordsman("B", 2), "hyperborea", options=options, distance=0)
    found = compare(duel, "naturals", method="sample", fights=10)
    assert [say(one.name) for one in found.variants] == [
        "as it is: naturals = true",
        "naturals = false",
    ]


@pytest.mark.parametrize(
    ("vary", "method", "verdict"),
    [
        ("Hero.armour=3", "exact", "better. The chance to win rises"),
        ("Hero.weapons=none", "exact", "worse. The chance to win falls"),
        ("chase_turns=1", "exact", "no difference in the chance to win."),
        ("round_limit=5", "exact", "it hardly matters"),
        ("Hero.armour=6", "sample", "better."),
    ],
)
def test_the_verdict_is_plain(vary, method, verdict):
    found = compare(scuffle(), vary, method=method, fights=2000, seed=1)
    assert verdict in say(found.verdicts()[0])


def test_too_few_fights_give_no_verdict_either_way():
    found = compare(scuffle(), "Hero.armour=2", method="sample", fights=1, seed=1)
    assert "can be seen; any is within" in say(found.verdicts()[0])


@pytest.mark.parametrize(("was", "now"), [(0.5, 0.5), (0.3, 0.6), (0.9, 0.97), (0.02, 0.2)])
def test_the_interval_of_a_difference_holds_the_truth_95_times_in_100(was, now):
    fights = 80

    def samples(chance):
        for wins in range(fights + 1):
            weight = comb(fights, wins) * chance**wins * (1 - chance) ** (fights - wins)
            yield weight, Summary(wins / fights, 0, 0, 0, 0, fights)

    covered = 0
    for weight, base in samples(was):
        for other_weight, other in samples(now):
            found = Difference.between(base, base.win, other, other.win)
            covered += weight * other_weight * (found.low <= now - was <= found.high)
    assert 0.94 < covered < 0.97


def test_changes_joined_by_a_semicolon_are_made_together():
    found = compare(scuffle(), ["Hero.armour=2; Rat.count=1,3", "Them.tactic=seasoned"])
    assert [one["changes"] for one in found.to_json()["variants"]] == [
        {},
        {"Hero.armour": 2, "Rat.count": 1},
        {"Hero.armour": 2, "Rat.count": 3},
        {"Them.tactic": "seasoned"},
    ]
    assert found.to_json()["tactics"] == {"Us": "plain", "Them": "plain/seasoned"}
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_side_is_followed_by_its_name_from_file_to_file():
    strong, weak = knifeman("Strong", armour=4), knifeman("Weak")
    found = compare([facing(strong, weak), facing(weak, strong, names=("Them", "Us"))])
    assert found.variants[1].win_difference.size == pytest.approx(0)


@pytest.mark.parametrize(
    ("vary", "cause"),
    [
        ((), "nothing to compare"),
        ("Rat.count=2", "nothing to compare"),
        ("Rat.count=1..60", "at most 50 variants"),
        ("Hero.weapons=Spear; Hero.Knife.guard=1", "cannot be changed together"),
    ],
)
def test_a_pointless_comparison_is_refused(vary, cause):
    with pytest.raises(SechaError, match=cause):
        compare(scuffle(), vary)
