"""The rule sets' overrides as they are typed: dice for numbers, and weapons by name."""

import pytest

from secha.session.sight import Sight
from tests.table.tables import battle, encounter, said, seated, soldier, standing


@pytest.fixture
def orcs():
    return battle([soldier("Ann")], [soldier("Orc", count=3, hp=100)])


@pytest.fixture
def hunters():
    return seated(encounter(["Wanderer", "Spearman"], ["Rat"]))


def after(table, typed, *lines):
    ran = typed("resume", *lines)
    table.refresh()
    return ran


def lost(table):
    return [100 - standing(table, who)["hp"] for who in (1, 2, 3)]


@pytest.mark.parametrize(
    ("dice", "total"),
    [("3d1", 3), ("3Д1+4", 7), ("5к1 - 2", 3), ("5d1−2", 3), ("4+2d1", 6), ("2d1+d1", 3)],
)
def test_damage_takes_dice_as_people_write_them(orcs, typed, dice, total):
    after(orcs, typed, f"damage orc 2 {dice}")
    assert lost(orcs) == [0, total, 0]


def test_a_group_suffers_one_roll_that_players_do_not_see(orcs, typed):
    after(orcs, typed, "damage 4d20 all orcs")
    rolls = [event["total"] for event in orcs.events() if event["type"] == "table_roll"]
    assert lost(orcs) == rolls * 3
    assert "4d20" in said(orcs.log())[0]
    assert "4d20" not in " ".join(said(Sight.of_all(orcs, players=True).lines()))


def test_undo_keeps_an_override_s_dice_and_reroll_changes_them(orcs, typed):
    after(orcs, typed, "damage orc 1 d90")
    first = lost(orcs)
    after(orcs, typed, "undo", "damage orc 1 d90")
    assert lost(orcs) == first
    after(orcs, typed, "reroll")
    assert lost(orcs) == [orcs.events()[1]["total"], 0, 0] != first


@pytest.mark.parametrize("line", ["damage orc 1 d2-5", "heal orc 1 d2-5", "set orc 1 asleep d1-1"])
def test_an_amount_rolled_under_1_does_nothing(orcs, typed, line):
    after(orcs, typed, "damage orc 1 10", line)
    assert standing(orcs, 1) == {"status": "able", "hp": 90}
    assert said(orcs.log())[-1].startswith("The game master rolls")


def test_a_penalty_may_be_rolled(orcs, typed):
    after(orcs, typed, "bonus ann -2d1")
    assert said(orcs.log())[-1] == "Ann: to hit −2"


@pytest.mark.parametrize("line", ["damage orc 1 0d0", "damage orc 1 9999d6", "bonus ann 500d1"])
def test_impossible_dice_change_nothing(orcs, typed, line):
    assert after(orcs, typed, line).err
    assert orcs.position == 0


@pytest.mark.parametrize("line", ["drop wanderer knife", "выронить нож странника", "drop wand 2"])
def test_a_weapon_goes_by_its_name_or_its_place(hunters, typed, line):
    after(hunters, typed, line)
    assert said(hunters.log()) == ["Game master — Wanderer: drops a weapon (Knife)"]


def test_a_weapon_s_name_is_looked_up_for_each_fighter_as_he_is_now(hunters, typed):
    after(hunters, typed, "drop wanderer sling", "drop party knife", "rearm wanderer knife")
    assert [line.partition("— ")[2] for line in said(hunters.log())[1:]] == [
        "Wanderer: drops a weapon (Knife)",
        "Spearman: drops a weapon (Knife)",
        "Wanderer: gets a weapon (Knife)",
    ]


def test_another_s_weapon_is_refused_with_a_list_of_his_own(hunters, typed):
    ran = after(hunters, typed, "drop spearman sling")
    assert ran.err == "Spearman: there is no “sling” to choose; choose one of: Spear, Knife\n"


def test_a_count_of_wounds_to_heal_needs_their_kind(hunters, typed):
    ran = after(hunters, typed, "wound spearman 2", "heal spearman 2")
    assert "say which wounds" in ran.err
    assert standing(hunters, 1)["wounds"] == [2, 0, 0]
