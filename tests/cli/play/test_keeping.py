"""The commands for saved fights, rosters and what comes with the rule sets."""

import pytest

from secha.formats.rosters import roster_path
from secha.table.table import Table
from tests.table.tables import battle, encounter, melee, seated, soldier, standing


def test_fights_are_named_exported_deleted_and_opened(secha, tmp_path):
    melee().auto()
    log, file = secha("log", "--json").json, tmp_path / "ford.secha"
    secha("fights", "name", 1, "The ford")
    secha("fights", "export", "the ford", "-o", file)
    assert secha("fights", "export", "-o", file).code == 2
    secha("fights", "delete", "the ford")
    assert secha("log").code == 2
    secha("fights", "open", file)
    assert [fight["name"] for fight in secha("fights", "--json").json["fights"]] == ["The ford"]
    assert secha("log", "--json").json == log


def test_a_name_that_fits_several_fights_deletes_none(secha, typed):
    typed("play rats")
    typed("play rats")
    assert "2, 1" in secha("fights", "delete", "Rats in the cellar").err


def next_fight(rules, foe):
    from secha.formats.encounters import check_encounter

    sides = [{"roster": "heroes"}, {"name": "Foes", "fighters": [foe]}]
    return seated(check_encounter({"rules": rules, "sides": sides}))


def gear(table, who):
    return table.rules.board(table.fight).cards[who].gear


def test_wastelands_survivors_go_on_hurt_and_can_be_healed_and_restocked(typed, secha):
    first = seated(encounter(["2x Spearman"], ["Rat"]))
    typed(
        "resume",
        "wound spearman 1 mortal",
        "wound spearman 2 light 2",
        "drop spearman 2",
        "roster Heroes",
    )
    second = next_fight("wastelands", "Rat")
    assert (second.fight.lineup.name(0).ru, len(second.fighters(0))) == ("Копейщик 2", 1)
    assert (standing(second, 0)["wounds"], len(gear(second, 0))) == ([2, 0, 0], 1)
    secha("rosters", "heal", "heroes")
    secha("rosters", "restock", "heroes", "spearman 2")
    third = next_fight("wastelands", "Rat")
    assert (standing(third, 0)["wounds"], gear(third, 0)) == ([0, 0, 0], gear(first, 1))


def test_hyperborea_survivors_go_on_with_their_hit_points_and_arrows(typed, secha):
    bow = {"like": "Short bow", "ammunition": 5}
    first = battle([soldier("Ann", weapons=[bow])], [soldier("Orc", hp=99)], distance=150)
    typed("resume", "damage ann 7", "shoot")
    assert secha("rosters", "save", "Heroes").code == 0
    second = next_fight("hyperborea", soldier("Orc"))
    assert (standing(second, 0)["hp"], gear(second, 0)) == (13, gear(Table(first.path), 0))
    assert gear(second, 0) != gear(first, 0)
    secha("rosters", "heal", "heroes")
    secha("rosters", "restock", "heroes")
    third = next_fight("hyperborea", soldier("Orc"))
    assert (standing(third, 0)["hp"], gear(third, 0)) == (20, gear(first, 0))


def test_a_roster_is_never_written_over_silently(typed, secha):
    melee()
    typed("resume", "roster Heroes", "rename ann Anna")
    assert "--replace" in secha("rosters", "save", "HEROES").err
    assert "“replace”" in typed("resume", "roster heroes").err
    assert "Anna" not in secha("rosters", "show", "heroes").out
    typed("resume", "roster heroes replace")
    assert "Anna" in secha("rosters", "show", "heroes").out


@pytest.mark.parametrize("name", ["../../up", "CON", "a:b*?", "Отряд «Ёж»", "я" * 200, "..."])
def test_any_name_makes_a_safe_file(name, secha, home):
    assert secha("rosters", "add", name, "Wanderer").code == 0
    (file,) = (path for path in home.parent.rglob("*") if path.is_file())
    assert (file.parent, file.stem.replace("-", "").isalnum()) == (home / "rosters", True)
    assert [roster["name"] for roster in secha("rosters", "--json").json["rosters"]] == [name]
    secha("rosters", "delete", name)
    assert not file.exists()


@pytest.mark.parametrize(
    ("text", "message"), [("format = 2", "newer Secha"), ("format = 1", "damaged")]
)
def test_a_newer_or_damaged_roster_is_refused_untouched(text, message, secha):
    melee()
    secha("rosters", "save", "Heroes")
    roster_path("Heroes").write_text(text)
    for command in (["heal"], ["show"], ["save", "--replace"]):
        assert message in secha("rosters", *command, "Heroes").err
    assert roster_path("Heroes").read_text() == text


def test_fighters_join_and_leave_a_roster(secha):
    secha("rosters", "add", "Heroes", "Wanderer")
    secha("rosters", "add", "Heroes", "Old Tom 3:2:1, Knife 2/6/9")
    left = secha("rosters", "remove", "Heroes", "странник", "--json").json["fighters"]
    assert [fighter["name"] for fighter in left] == ["Old Tom"]


def test_the_catalogue_the_examples_and_the_rules_are_listed_and_shown(secha, tmp_path):
    assert "Wanderer" in secha("catalogue").out
    assert "Sling 4/10/14" in secha("catalogue", "странник").out
    assert "did you mean" in secha("catalogue", "wanderor").err
    assert "beast" in [example["name"] for example in secha("examples", "--json").json["examples"]]
    (tmp_path / "own.toml").write_text(secha("examples", "beast").out, "utf-8")
    assert secha("fight", tmp_path / "own.toml").code == 0
    assert [rule["id"] for rule in secha("rule", "h18", "--json").json["rules"]] == ["H18"]
    assert "W13" in secha("rule", "retreat").out
