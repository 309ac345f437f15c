import pytest

from secha.formats.quick import quick_encounter
from secha.text.translation import say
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
