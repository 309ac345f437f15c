import errno
import pickle

import pytest

from secha.analysis.design.balance import balance
from secha.analysis.design.targets import read_chance
from secha.analysis.odds import odds
from secha.core.errors import SechaError
from secha.core.messages import say
from secha.formats.encounters import check_encounter, load_encounter
from tests.analysis.design.encounters import MINIONS, facing, scuffle
from tests.analysis.fights import assert_near, swordsman, with_brawl  # noqa: F401
from tests.support import EXPECTED

QUICK = {"seed": 1, "fights": 8000, "workers": 1}


def exact(count):
    return odds(scuffle(count=count).start(), method="exact").sides


def test_the_command_finds_the_count_whose_exact_chance_is_nearest(secha):
    asked = ("--side", "Wanderers", "--win", 0.7, "--vary", "Rat.count", "--json")
    found = secha("balance", MINIONS, *asked).json
    assert (found["value"], found["method"]) == (4, "exact")
    assert found["win"] == pytest.approx(EXPECTED["w-minions.toml"]["win"]["Wanderers"], abs=1e-6)
    assert [row["value"] for row in found["neighbours"]] == [2, 3, 4, 5, 6]
    assert found["tactics"] == {"Wanderers": "plain", "Foes": "plain"}


def test_the_chances_are_those_of_the_side_named():
    found = balance(scuffle(), "Rat.count", side="them", win=exact(3)[1].win, **QUICK)
    assert (found.value, found.reached, found.caveats()) == (3, True, [])


def test_a_limit_on_risk_gives_the_hardest_fight_within_it():
    limit = exact(4)[0].loses_anyone - 0.001
    found = balance(scuffle(), risk=limit, **QUICK)
    assert (found.value, found.risk) == (3, pytest.approx(exact(3)[0].loses_anyone))


def test_a_limit_on_risk_comes_before_the_chance_to_win():
    found = balance(scuffle(), win=exact(4)[0].win, risk=exact(2)[0].loses_anyone + 0.001, **QUICK)
    assert (found.value, found.reached) == (2, False)
    assert "Within the limit on risk" in say(found.caveats()[0])


@pytest.mark.parametrize(("win", "value", "why"), [(1, 2, "too hard"), (0, 3, "too easy")])
def test_a_target_out_of_reach_is_said_to_be(win, value, why):
    found = balance(scuffle(), "Rat.count=2..3", win=win, **QUICK)
    assert (found.value, found.reached) == (value, False)
    assert why in say(found.caveats()[0])


def test_values_that_sampling_cannot_tell_apart_are_named():
    found = balance(scuffle(), "chase_turns=2,3", method="sample", seed=1, fights=400)
    assert (found.value, found.rivals) == (3, (2,))
    assert "cannot tell this value from: 2" in say(found.caveats()[-1])


def test_one_pool_serves_the_whole_search_and_changes_nothing(hired):
    asked = {"method": "sample", "fights": 800, "seed": 1}
    found = balance(scuffle(), workers=2, **asked)
    assert found == balance(scuffle(), workers=1, **asked)
    assert found.tried[found.value].fights == 800
    assert [worker._process.poll() is not None for worker in hired] == [True]


def test_the_fights_of_every_stage_add_up_to_one_sample():
    found = balance(scuffle(), "Rat.count=3", method="sample", **QUICK).tried[3]
    assert found.fights == 8000
    assert_near(found.win, exact(3)[0].win, 8000)


def test_the_balanced_encounter_is_saved_even_if_nobody_reads_on(secha, tmp_path, monkeypatch):
    def hang_up(data):
        raise BrokenPipeError(errno.EPIPE, "")

    monkeypatch.setattr("secha.cli.output.show_json", hang_up)
    file = tmp_path / "fair.toml"
    assert secha("balance", MINIONS, "--vary", "Rat.count=2", "--json", "-o", file).code == 141
    assert file.exists()


def test_a_third_rule_set_is_balanced_through_the_protocol(with_brawl):  # noqa: F811
    sides = [{"name": n, "fighters": [{"name": f"{n}man", "hp": 2}]} for n in ("Sea", "Land")]
    found = balance(
        check_encounter({"rules": "brawl", "sides": sides}), "Seaman.hp", win=0.9, **QUICK
    )
    assert found.value == 3


def test_what_was_not_modelled_is_named():
    found = balance(scuffle(notes=["gnaws ropes"]), "Rat.count=1,2", **QUICK)
    assert "Not modelled for Rat: gnaws ropes" in map(say, found.notes())
    assert pickle.loads(pickle.dumps(found)) == found


@pytest.mark.parametrize("typed", [70, "7 in 10", 0.7, "0.7", "0,7", ".7", "70%", " 70 % "])
def test_a_chance_is_read_as_people_write_it(typed):
    assert read_chance(typed, "win") == 0.7


@pytest.mark.parametrize("typed", [101, 1.5, "101%", -0.1, "nan", "", "most"])
def test_what_is_no_chance_is_refused(typed):
    with pytest.raises(SechaError, match=r"write it like 0\.7 or 70%"):
        read_chance(typed, "win")


def test_the_balanced_encounter_is_saved_but_never_over_a_file_unasked(secha, tmp_path):
    file = tmp_path / "fair.toml"
    asked = ("balance", MINIONS, "--vary", "Rat.count=1,2", "--fights", 500, "-o", file)
    assert "2 ←" in secha(*asked).out
    assert load_encounter(file).data["sides"][1]["fighters"][0]["count"] == 2
    again = secha(*asked)
    assert (again.code, again.out) == (2, "")
    assert "--replace" in again.err


def test_a_further_enemy_may_make_the_fight_easier():
    """A second goblin is one more death to shake the ogre's morale."""
    goblin = swordsman("Goblin", 1, "1d2", ac=9, fa=0, ml=12)
    ogre = swordsman("Ogre", 30, "1d4", ml=5)
    lair = facing(swordsman("Hero", 8, "1d4"), [goblin, ogre], "hyperborea", distance=0)
    found = balance(lair, "Goblin.count=0..4", win=0.72, **QUICK)
    wins = [found.tried[count].win for count in range(5)]
    assert wins[0] < wins[1] < wins[2] > wins[3] > wins[4]
    assert found.value == 2


def test_more_enemies_are_not_sought_for_a_fight_that_is_lost_against_the_fewest():
    hopeless = facing("Hero 1:1:1, Pin 99/99/99 (knife)", "Rat 3:2:1, Knife", engaged=True)
    found = balance(hopeless, method="sample", fights=20, seed=1, workers=1)
    assert (found.reached, max(found.tried)) == (False, 10)


HERO, MICE = "Hero 3:2:1, Spear", "3x Mouse 1:0:0, Paw 99/99/99 (knife)"
DRAGON = "Dragon 9:9:9, Jaws 1/1/2 (spear)"
ROUGH = {"method": "sample", "fights": 500, "seed": 1, "workers": 1}


def test_a_lone_monster_is_dropped_if_it_is_he_who_makes_the_fight_too_hard():
    found = balance(facing(HERO, [MICE, DRAGON]), win=0.99, **ROUGH)
    assert (found.setting.name, found.value, found.reached) == ("Dragon.count", 0, True)
    assert [one["name"] for one in found.encounter.sides[1]["fighters"]] == ["Mouse"]


def test_an_adventure_is_eased_where_it_is_lost_unless_a_scene_is_named():
    scenes = [{"foes": ["5x Rat"], "name": "Pit"}, {"foes": [MICE, DRAGON], "name": "Lair"}]
    evening = check_encounter({"rules": "wastelands", "party": [HERO], "scenes": scenes})
    assert balance(evening, win=0.4, **ROUGH).setting.name == "Dragon.count"
    assert balance(evening, scene=0, win=0.4, **ROUGH).setting.name == "Rat.count"


def test_a_saved_encounter_still_follows_its_roster_unless_that_was_varied(secha, tmp_path):
    (party := tmp_path / "party.txt").write_text(HERO)
    secha("import", party, "--roster", "Heroes")
    for name, vary in (("kept", "Rat.count=2"), ("own", "Hero.armour=2")):
        asked = ("--vs", "Rat", "--vary", vary, "--fights", 50, "-o", tmp_path / f"{name}.toml")
        secha("balance", "Heroes", *asked)
    secha("rosters", "add", "Heroes", "Healer")
    kept, own = (load_encounter(tmp_path / name).sides[0]["fighters"] for name in ("kept", "own"))
    assert [one["name"] for one in kept] == ["Hero", "Healer"]
    assert [one["armour"] for one in own] == [2]
