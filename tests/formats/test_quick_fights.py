import pytest

from secha.core.messages import say
from secha.core.names import Name
from secha.formats.quick import quick_encounter
from tests.formats.support import refusal


def muster(*sides, rules=None):
    data = quick_encounter(sides, rules).data
    return data["rules"], [
        [(fighter["name"], fighter.get("count", 1)) for fighter in side["fighters"]]
        for side in data["sides"]
    ]


def test_notation_tells_the_rules():
    assert muster("Странник 3:2:1, Нож 2/6/9", "3x Бродяга") == (
        "wastelands",
        [[("Странник", 1)], [("Бродяга", 3)]],
    )


def test_a_stat_block_tells_them_too():
    assert muster("Orc: HD 2 + 1 SV 16; D 1d6 + 1", "2 Skeleton")[0] == "hyperborea"


@pytest.mark.parametrize(
    "side",
    [
        "Wanderer + 2x Vagrant",
        "Wanderer 3:2:1, Sling 4/10/14 + 1 + 2 Vagrant",
        "Wanderer, 2 Vagrant",
    ],
)
def test_a_side_may_have_several_kinds_of_fighter(side):
    assert muster(side, "Vagrant")[1][0] == [("Wanderer", 1), ("Vagrant", 2)]


def test_names_that_both_rule_sets_know_get_a_warning(secha, tmp_path):
    for line in ("Eel 1:1:1", "Eel: HD 1"):
        (tmp_path / "eel.txt").write_text(line)
        secha("import", tmp_path / "eel.txt", "--catalogue")
    assert "fits Hyperborea too" in say(quick_encounter(["Eel", "Eel"]).warnings[0])
    assert not quick_encounter(["Eel", "Eel"], "hyperborea").warnings


@pytest.mark.parametrize(
    ("sides", "word"),
    [(["Wanderer", "Vagrent"], "Vagrant"), (["Orc: HD 1", "Skeletn"], "Skeleton")],
)
def test_a_misspelt_name_is_sought_under_the_rules_of_the_other_side(sides, word):
    message = refusal(quick_encounter, sides)
    assert message.startswith("side 2: ")
    assert f"did you mean “{word}”?" in message


def test_a_side_is_a_file_only_where_files_are_allowed(tmp_path):
    file = tmp_path / "party.txt"
    file.write_text("Eel 1:1:1")
    assert quick_encounter([str(file), "Vagrant"], files=True).data["sides"][0]["name"] == "Eel"
    assert refusal(quick_encounter, [str(file), "Vagrant"]).startswith("side 1")


@pytest.mark.parametrize(
    ("side", "names"),
    [
        ("Маг + ORSA: HD 2 + 1 SV 16; D 1d8 + STR", [("Маг", 1), ("ORSA", 1)]),
        ("Маг + 2 WOLF + 3x ВОЛК", [("Маг", 1), ("Wolf", 2), ("Волк", 3)]),
        ("Орса: HD 2 + 1 КД 5", [("Орса", 1)]),
    ],
)
def test_capitals_after_a_plus_are_a_name_unless_they_are_a_key(side, names):
    assert muster(side, "Wolf")[1][0] == names


def test_a_mixed_side_is_not_shown_as_its_first_fighter_alone():
    mixed, alike = map(Name.of, quick_encounter(["Воин + Маг", "2 Wolf + Wolf"]).data["sides"])
    assert (mixed.text, say(mixed), say(mixed, "ru")) == (
        "Воин",
        "Fighter and others",
        "Воин и другие",
    )
    assert say(alike) == "Wolf"


def test_an_unknown_name_is_blamed_and_not_the_known_one_before_it():
    assert "“ORSA”" in refusal(quick_encounter, ["Маг + ORSA", "Wolf"])


def test_its_title_is_its_sides_in_the_readers_language():
    assert quick_encounter(["Fighter + Cleric", "Dragon"]).title.ru == "Воин и другие – Дракон"
