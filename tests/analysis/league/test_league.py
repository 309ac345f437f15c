import pickle

import pytest

import secha

QUICK = {"bearer": "Man 2:1:1, Knife", "change": "engaged=yes", "tactics": "plain", "workers": 1}
BLADES = ("Keen 2/6/9 (knife)", "Dull 4/8/11 (knife)", "Long 3/7/10 (spear)")


def entries(league):
    return {entry["name"]: entry for entry in league.to_json()["entries"]}


def test_each_match_is_the_odds_of_that_duel():
    found = entries(secha.league(BLADES, **QUICK))
    duel = secha.load(f"A 2:1:1, {BLADES[0]}", vs=f"B 2:1:1, {BLADES[2]}").data | {"engaged": True}
    odds, match = secha.odds(duel, tactics="plain"), found[BLADES[0]]["against"][BLADES[2]]
    assert (match["win"], match["loss"]) == pytest.approx(tuple(odds.win.values()))
    assert sum(entry["value"] for entry in found.values()) == pytest.approx(0)
    assert found[BLADES[0]]["against"][BLADES[1]]["draw"] > 0.01  # equal reach: both can fall


def test_it_ranks_and_marks_what_is_never_better():
    found = entries(secha.league(BLADES, **QUICK))
    values = [entry["value"] for entry in found.values()]
    assert values == sorted(values, reverse=True)
    assert BLADES[0] in found[BLADES[1]]["never_better_than"]
    assert BLADES[1] not in found[BLADES[0]]["never_better_than"]


def test_twins_are_told_apart_and_moving_first_favours_neither():
    league = secha.league(
        "Knife", "Knife", **QUICK | {"change": ["engaged=yes", "turns=alternating"]}
    )
    assert {name: e["value"] for name, e in entries(league).items()} == pytest.approx(
        {"Knife": 0, "Knife #2": 0}
    )
    assert str(league.verdicts()[0]) == "No entry is ahead of the others."


def test_luck_alone_marks_nothing_and_the_seed_repeats():
    asked = QUICK | {"method": "sample", "fights": 60, "seed": 1, "rulings": False}
    league = secha.league("Knife", "Knife", "Knife", **asked)
    assert not any(entry["never_better_than"] for entry in entries(league).values())
    assert pickle.loads(pickle.dumps(league)) == secha.league("Knife", "Knife", "Knife", **asked)


def test_it_says_when_our_bleeding_decides():
    weapons = ("Saw 3/7/10 (knife, bleeds)", "Blade 2/7/10 (knife)")
    league = secha.league(weapons, **QUICK | {"bearer": "Man 3:2:1"})
    decisive = [one["changes"] for one in league.to_json()["rulings"] if one["decides"]]
    assert {"bleeding": "off"} in decisive
    assert f"= off (Bleeding: never): {weapons[0]} goes from place 1 to 2" in " ".join(
        map(str, league.verdicts())
    )


def test_so_does_compare():
    duel = secha.load("A 3:2:1, Blade 3/7/10 (knife)", vs="B 3:2:1, Knife").data | {"engaged": True}
    found = secha.compare(duel, vary="Blade.bleeds=yes", tactics="plain")
    assert "With bleeding = off" in str(found.verdicts()[-1])
    assert "death" in str(found.notes()[-1])
    assert secha.compare(duel, vary="bleeding", tactics="plain").to_json()["rulings"] == []


@pytest.mark.parametrize(
    ("words", "first"),
    [
        (["броня", "none, Tyres |2"], "Tyres |2"),
        (["Rat", "2x Rat"], "Rat #2"),
        (["fighters", "Rat + Wild dog"], "Wild dog"),
        (["Нож,Палка"], "Палка"),
    ],
)
def test_any_kind_of_list_is_read(words, first):
    assert next(iter(entries(secha.league(words, rulings=False, **QUICK)))) == first


def test_hyperborea_has_leagues_too():
    asked = {"method": "sample", "fights": 40, "seed": 1, "workers": 1, "tactics": "plain"}
    league = secha.league("weapons", "Dagger", "Battle axe", rules="hyperborea", **asked)
    assert set(entries(league)) == {"Dagger", "Battle axe"}
    assert "Each is given to" in league.html()


def test_perfect_play_has_too():
    asked = QUICK | {"bearer": "Man 1:1:1", "tactics": "perfect"}
    value = secha.solve(
        secha.load("A 1:1:1, Knife", vs="B 1:1:1, Staff"), change="engaged=yes"
    ).value
    assert entries(secha.league("Knife", "Staff", **asked))["Knife"]["value"] == pytest.approx(
        value, abs=1e-6
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["Knife"], "at least two"),
        (["weapons", "Knife", "Spaer"], "Spear"),
        (["weapons", *["Knife"] * 101], "at most 100"),
        (["Knife", "Stick", "--set", "First.Wanderer.armour=2"], "--bearer"),
        (["Knife", "Stick", "--tactic", "wise"], "no tactic"),
    ],
)
def test_bad_input_gets_one_message(secha, words, cause):
    ran = secha("league", *words)
    assert (ran.code, cause in ran.err) == (2, True), ran.err


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_terminal_and_the_report_show_the_map_and_names_stay_text(secha, tmp_path, language):
    words = ["fighters", "Rat", "Wild dog", "Imp<b 1:1:1, Knife", "--no-rulings"]
    ran = secha("league", *words, "--lang", language, "-o", tmp_path / "league.html")
    assert max(map(len, ran.out.splitlines())) <= 80
    assert ran.out.count("Imp<b") >= 2
    page = (tmp_path / "league.html").read_text("utf-8").partition("<script")[0]
    assert "heatmap" in page
    assert "Imp<b" not in page


def test_a_sweep_varies_the_originals_numbers():
    duel = secha.load("A 1:1:1, Knife", vs="B 1:1:1, Knife").data | {"engaged": True}
    cells = secha.sweep(duel, ["turns", "heavy_stuns"], tactics="plain", workers=1).cells
    assert cells["together", True].win == pytest.approx(1 / 7)
    assert cells["alternating", False].win == pytest.approx(6 / 7)
