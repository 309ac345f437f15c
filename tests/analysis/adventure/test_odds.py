"""An adventure's odds, against figures found in other ways."""

from dataclasses import replace
from functools import cache

import pytest

import secha
from secha.analysis.adventure.reckoning import adventure_odds
from secha.core.camp import NIGHT, RESTS, SHORT_REST
from secha.core.entry_camp import EntryCamp
from secha.core.fight import REMOVED
from secha.core.messages import say
from secha.core.sampling import Sampler
from secha.formats.encounters import check_encounter, load_encounter
from secha.formats.resting import living_of, members_of, survivor_of

HERO = "Hero 3:1:1, Pin 4/99/99 knife"
RAT = "Rat 1:1:1, Teeth 5/99/99 knife"


def rats(*scenes, **keys):
    """The hero kills on 4 or more; the rat wounds on 5 or more, and three wounds kill."""
    usual = {"engaged": True, "foes": [RAT], "rest": "none"}
    return {
        "rules": "wastelands",
        "options": {"exploding": False, "bleeding": "off"},
        "party": {"name": "Party", "tactic": "plain", "fighters": [HERO]},
        "scenes": [
            usual | {"foes": {"fighters": [RAT], "tactic": "plain"}} | scene for scene in scenes
        ],
    } | keys


@cache
def finishing(wounds, chances, mended=0):
    """By hand: both strike at once, until one of them hits."""
    if wounds == 3:
        return 0.0
    if not chances:
        return 1.0
    return chances[0] * fighting(wounds, chances[1:], mended) + (1 - chances[0]) * finishing(
        wounds, chances[1:], mended
    )


def fighting(wounds, later, mended):
    def after(taken):
        return 0.0 if taken == 3 else finishing(max(0, taken - mended), later, mended)

    if wounds == 3:
        return 0.0
    kills, bitten = 1 / 2, 1 / 3
    ends = kills * (1 - bitten) * after(wounds) + kills * bitten * after(wounds + 1)
    goes_on = (1 - kills) * bitten * fighting(wounds + 1, later, mended)
    return (ends + goes_on) / (1 - (1 - kills) * (1 - bitten))


@pytest.mark.parametrize(("rest", "mended"), [("none", 0), ("short", 1)])
def test_a_chain_of_small_fights_agrees_with_a_figure_worked_out_by_hand(rest, mended):
    scenes = ({"rest": rest}, {"rest": rest, "chance": "1 in 2"}, {"rest": rest}, {})
    found = secha.adventure(rats(*scenes), fights=3000, seed=1, workers=1)
    assert found.completed == pytest.approx(finishing(0, (1, 0.5, 1, 1), mended), abs=0.025)
    first, wandering, third, last = found.scenes
    assert first.reached == 1
    assert wandering.reached == pytest.approx(finishing(0, (1,)) / 2, abs=0.025)
    assert third.reached == pytest.approx(finishing(0, (1, 0.5), mended), abs=0.025)
    assert last.won == found.completed == pytest.approx(1 - found.fighters[0].dead)


@pytest.mark.parametrize("example", ["raiders", "ghouls"])
def test_an_adventure_of_one_scene_plays_the_very_fights_of_odds(example):
    encounter = load_encounter(example)
    party = encounter.sides[0]
    tables = {"rules": encounter.rules.name, "party": party, "scenes": [{"encounter": example}]}
    found = secha.adventure(tables, fights=30, seed=5, workers=1)
    start = encounter.start()
    tactics = [encounter.rules.tactics[side.get("tactic", "seasoned")] for side in encounter.sides]
    tally = Sampler(start, tactics, 5).tally(0, 30)
    assert found.completed == tally.sides[0].wins / 30
    assert found.unscathed == tally.sides[0].clean_wins / 30
    assert [(f.dead, f.lost) for f in found.fighters] == [
        (f.dead / 30, f.lost / 30) for f in tally.fighters if f.side == 0
    ]


def test_one_scene_agrees_with_its_exact_odds():
    adventure = check_encounter(rats({}))
    low, high = adventure_odds(adventure, fights=2000, seed=2, workers=1).interval
    assert low < secha.odds(adventure.encounter(0), method="exact").win["Party"] < high


HARD_ROADS = {
    "wastelands": {
        "party": ["Hunter", "2x Spearman", "Healer", "Gunman", "Savage"],
        "scenes": [{"foes": ["2x Hunter", "Savage"]}, {"foes": ["2x Raider"], "engaged": True}],
    },
    "hyperborea": {
        "party": [
            {"like": "Fighter", "potions": ["Healing potion"], "arrows_ready": 2, "at": 5},
            {"like": "Barbarian", "conditions": ["prone"]},
            *("2x Archer", "Cleric", "Magician"),
        ],
        "scenes": [
            {"foes": ["Shadow", "Basilisk", "2x Ghoul"]},
            {"foes": ["4x Orc", "Blood bat"], "frontage": 2},
        ],
    },
}


@pytest.mark.parametrize("rules", HARD_ROADS)
def test_a_party_carried_straight_on_fights_as_its_survivors_entries_do(rules):
    adventure = check_encounter({"rules": rules} | HARD_ROADS[rules])
    rules, first = adventure.rules, adventure.encounter(0).start()
    party, tactics = members_of(first, 0), [adventure.rules.tactics["seasoned"]] * 2
    second, camp = rules.start(adventure.lineup(1, first.lineup, party)), rules.camp()
    camp.plan([first, second], party)
    sampler, compared = Sampler(first, tactics, 3), 0
    for number in range(14):
        fight = sampler.play(number)
        if not living_of(fight, 0):
            continue
        entries = [survivor_of(rules, fight, who) for who in living_of(fight, 0)]
        carried = camp.march(camp.pitch(fight, party), party, 1, second.copy())
        ends = []
        for start in (carried, adventure.encounter(1, entries).start()):
            end = Sampler(start, tactics, 4).play(number)
            there = (who for who in range(len(end.lineup.members)) if end.fate(who) != REMOVED)
            left = [rules.survivor(end, who) for who in living_of(end, 0)]
            spent = [[item.get("spent") for item in one.get("weapons", ())] for one in left]
            ends.append((end.result, end.round, [rules.standing(end, w) for w in there], spent))
        assert ends[0] == ends[1]
        compared += 1
    assert compared > 9


def test_the_default_camp_gives_the_same_odds_through_entries(monkeypatch):
    adventure = check_encounter(rats({}, {"chance": 0.5}, {}))
    rules = adventure.rules
    own = adventure_odds(adventure, fights=80, seed=1, workers=1)
    monkeypatch.setattr(rules, "camp", lambda: EntryCamp(rules.start, rules.survivor, rules.healed))
    assert adventure_odds(adventure, fights=80, seed=1, workers=1) == own


def test_workers_change_nothing_and_no_fight_is_saved(home):
    one, two = (secha.adventure("salt-road", fights=120, seed=3, workers=n) for n in (1, 2))
    assert one == two
    assert one.costliest.name.text == "The toll"
    assert not list(home.rglob("*.secha"))


def test_a_party_that_turns_back_finishes_less_often_and_dies_less():
    bold, wary = (
        secha.adventure(rats({}, {}, {}, **keys), fights=400, seed=1, workers=1)
        for keys in ({}, {"turn_back": "50%"})
    )
    assert bold.turned_back == 0 == wary.scenes[0].turned_back
    assert wary.completed < bold.completed
    assert wary.fighters[0].dead < bold.fighters[0].dead
    assert wary.completed + wary.turned_back + wary.fighters[0].dead == pytest.approx(1)


def test_a_night_is_slept_even_if_its_scene_is_not_met():
    night = {"chance": 0, "rest": RESTS[NIGHT]}
    found = secha.adventure(rats({}, night, {}), fights=100, seed=1, workers=1)
    assert found.scenes[0].strength < found.scenes[2].arriving == 1
    short = night | {"rest": RESTS[SHORT_REST]}
    found = secha.adventure(rats({}, short, {}), fights=100, seed=1, workers=1)
    assert found.scenes[0].strength == found.scenes[2].arriving


def test_the_command_prints_the_promised_keys(secha):
    found = secha("adventure", "barrow", "--fights", "5", "--seed", "1", "--json").json
    assert found["interval"][0] <= found["completed"] <= found["interval"][1]
    assert {"name", "reached", "won"} <= found["scenes"][0].keys()
    assert [hero["name"] for hero in found["fighters"]] == [
        "Fighter",
        "Thief",
        "Cleric",
        "Magician",
    ]
    assert "secha adventure" in secha("odds", "barrow").err
    assert "secha odds" in secha("adventure", "beast").err


# Design.


def test_design_varies_any_scenes_values():
    tables = rats({"name": "Hall"}, {"name": "Pit"})
    effort = {"fights": 150, "seed": 1, "workers": 1}
    swept = secha.sweep(tables, ["Pit.Rat.count=1,4", "Hall.rest=none,night"], **effort)
    wins = {values: cell.win for values, cell in swept.cells.items()}
    assert wins[1, "night"] > wins[1, "none"] > wins[4, "none"]
    assert wins[1, "none"] == secha.adventure(tables, **effort).completed
    compared = secha.compare(tables, vary=["Pit.chance=0", "Hero.armour=2"], **effort)
    assert all(one.win_difference.size > 0 for one in compared.variants[1:])
    balanced = secha.balance(tables, "Pit.Rat.count=1,2,9", win=0.4, **effort)
    assert balanced.value == 2 == balanced.encounter.scenes[1]["foes"][0]["fighters"][0]["count"]
    with pytest.raises(secha.SechaError, match=r"Hall\.Foes\.Rat\.count, Pit\.Foes\.Rat\.count"):
        secha.sweep(tables, "Rat.count=1,2")


def test_the_report_draws_the_strength_room_by_room():
    tables = rats({"name": "<b>Hall</b>"}, {"name": "Pit"})
    page = secha.report(tables, fights=20, seed=1, workers=1).html("en")
    assert 'aria-label="Room by room"' in page
    assert "<b>Hall</b>" not in page


def test_balance_varies_the_scene_that_costs_most_and_not_the_most_crowded():
    toothless = {"foes": {"fighters": ["3x Mouse 1:1:1, Paw 99/99/99 knife"], "tactic": "plain"}}
    tables = rats({"name": "Hall"} | toothless, {"name": "Pit"})
    assert secha.balance(tables, fights=40, seed=1, workers=1).setting.name == "Rat.count"


def test_a_hero_who_is_dead_already_is_no_further_loss():
    tables = rats({}, party={"name": "Party", "fighters": [HERO, "Late 1:1:1 (hurt 0:0:1)"]})
    found = secha.adventure(tables, fights=50, seed=1, workers=1)
    assert [hero.name.text for hero in found.fighters] == ["Hero"]
    assert found.unscathed == found.completed > 0


def test_the_scene_that_ends_most_evenings_is_named_though_another_costs_more():
    found = secha.adventure(rats({"name": "Hall"}, {"name": "Crypt"}), fights=10, seed=1, workers=1)
    hall, crypt = found.scenes

    def last_line(won):
        scenes = (
            hall._replace(reached=1, won=0.9, cost=0.5),
            crypt._replace(reached=0.9, won=won, cost=0.3),
        )
        return say(replace(found, scenes=scenes).verdict()[-1])

    assert last_line(0.4) == "But “Crypt” is lost most often: it ends 50% of evenings."
    assert last_line(0.85).startswith("“Hall” costs most")
