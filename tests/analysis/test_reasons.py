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
    assert "Scavenger: flees by choice" in warnings(found)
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


def test_weapons_that_cannot_bite_are_named_though_spells_can():
    def warned(*ours):
        return warnings(odds(list(ours), ["Wraith"], method="sample", fights=5))

    assert "Us: no weapon can harm Wraith, only spells" in warned("Thief", "2x Magician")
    blessed = man("Hero", {"name": "Blade", "wc": 2, "damage": "1d8", "magic": True})
    assert "Only Hero has a weapon that can harm Wraith." in warned(blessed, "Magician")
    assert "can harm" not in warned(blessed | {"count": 2}, "Magician")


def test_undead_who_are_turned_are_not_said_to_fail_a_morale_roll():
    dead = [man("Bones", hp=8, undead_type=2, ml=12, count=6)]
    found = odds([man("Priest", hp=99, ta=4, fa=-20)], dead, method="sample", fights=40)
    assert found.sides[0].by_rout > 0.5 * found.sides[0].win > 0.05
    assert "morale" not in warnings(found)


def test_what_is_not_modelled_is_brief_and_could_change_a_fight():
    names = ("Detect Magic", "Обнаружение зла", "Wall of Fire", "Detect Invisibility")
    spells = [{"name": name, "by_hand": True} for name in names]
    notes = ["Hates the sun.", "Coffins: " + "must rest in one by day, " * 9]
    found = odds([man("Mage", spells=spells)], [man(notes=notes)], method="sample", fights=2)
    mage, foe = map(say, found.assumptions.lines()[1:])
    assert mage == "Not modelled for Mage: Wall of Fire; Detect Invisibility"
    assert ": Hates the sun; Coffins: must rest" in foe
    assert len(foe) < 110


@pytest.mark.parametrize(
    ("armour", "exploding", "warning"),
    [
        (5, False, "Us cannot harm Robot."),
        (11, True, "Us can hardly harm Robot: the best attack wounds 3% of the time."),
        (4, False, ""),
    ],
)
def test_armour_that_no_weapon_of_the_wastelands_pierces_is_named(armour, exploding, warning):
    fight = ["Hero 3:2:1, Stick 3/7/10, Knife 2/6/9"], [f"Robot 3:2:1 |{armour}, Claw 2/6/9"]
    asked = {"method": "sample", "fights": 2, "tactics": "plain"}
    assert warnings(odds(*fight, "wastelands", {"exploding": exploding}, **asked)) == warning


def test_a_venom_that_may_outlast_the_fight_is_named_as_left_out():
    venom = {"name": "Venom", "damage": "4d6", "save": "death", "delay": 60}
    snake = man("Snake", {"name": "Bite", "wc": 0, "damage": "1", "riders": [venom]})
    found = odds([man()], [snake], method="sample", fights=2)
    assert say(found.assumptions.lines()[-1]).endswith(
        "Snake: Venom, if the fight ends before it takes effect"
    )
