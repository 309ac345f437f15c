"""Why the odds are as they are."""

import pytest

import secha
from secha.analysis.reasons import reasons
from secha.core.messages import say
from tests.hyperborea.muster import man


def odds(ours, theirs, rules="hyperborea", options=None, **asked):
    sides = [{"name": "Us", "fighters": ours}, {"name": "Them", "fighters": theirs}]
    given = {"rules": rules, "engaged": True, "options": options or {}, "sides": sides}
    return secha.odds(given, seed=1, workers=1, **asked)


def warnings(found):
    return " ".join(found.to_json()["hangs_on"])


def test_exact_and_sampled_odds_agree_on_how_wins_come():
    duel = [man(hp=3, mv=20)], [man("Coward", "Dagger", hp=6, ml=4)]
    exact = odds(*duel, method="exact", tactics="plain").sides[0]
    sampled = odds(*duel, method="sample", fights=400, tactics="plain").sides[0]
    assert min(exact.by_rout, exact.by_slaughter) > 0.05
    assert exact.by_flight == 0
    assert exact.by_rout + exact.by_slaughter == pytest.approx(exact.win)
    assert sampled.by_rout == pytest.approx(exact.by_rout, abs=0.05)


def test_a_flight_is_told_from_a_defeat():
    sides = [{"name": name, "fighters": [name]} for name in ("Scavenger", "Mutant brute")]
    found = secha.odds({"rules": "wastelands", "sides": sides})
    assert found.sides[1].by_flight > 0.9
    assert "Scavenger: the tactic runs, and has fled" in warnings(found)
    assert "flight" in say(reasons(found)[-1])


def test_wins_by_one_morale_roll_are_warned_of_unless_each_rolls_alone():
    fight = [man(weapon="Long bow", fa=12, at=-200)], [man("Coward", "Dagger", hp=1, ml=3, count=6)]
    assert "one morale roll" in warnings(odds(*fight, method="sample", fights=10))
    alone = odds(*fight, options={"morale_roll": "fighter"}, method="sample", fights=10)
    assert alone.sides[0].by_rout > 0.5
    assert not alone.hangs_on


def test_a_foe_whom_nobody_can_harm_or_only_one_is_named():
    assert "Us cannot harm Wraith." in warnings(
        odds(["Thief"], ["Wraith"], method="sample", fights=5)
    )
    found = odds(["Thief", "Magician"], ["Wraith"], method="sample", fights=5)
    assert "Only Magician can harm Wraith." in warnings(found)


def test_harm_goes_to_whoever_does_it_even_without_a_roll_of_his_own():
    gaze = {"name": "Gaze", "when": "gaze", "condition": "petrified", "save": "death"}
    idle = man("Idler", hp=100, conditions=["held"], count=2)
    found = odds(
        [man("Gazer", fa=-20, hp=50, powers=[gaze]), idle],
        [man("Foe")],
        method="sample",
        fights=100,
        tactics="plain",
    )
    shares = [(one["kind"], one["dealt"], one["taken"]) for one in found.to_json()["harm"]]
    assert shares[0][:2] == ("Gazer", 1)
    assert shares[1] == ("Idler", 0, 0)
    assert "hangs on one fighter, Gazer" in warnings(found)


def test_solved_odds_tell_who_deals_the_harm_too():
    ours = ["Killer 1:1:1, Pike 1/2/3", "Child 1:1:1, unarmed"]
    found = odds(ours, ["Rat"], "wastelands", method="exact", tactics="plain")
    assert [(share.kind.text, share.dealt) for share in found.harm] == [("Killer", 1), ("Child", 0)]
    assert say(reasons(found)[0]) == "Us, who deals the harm: Killer 100%."
