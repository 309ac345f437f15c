"""Fights and rosters saved in format 1 must always open. The files are never made anew."""

from pathlib import Path

import pytest

from secha.formats.encounters import check_encounter
from secha.formats.rosters import roster_path
from secha.table.saved import import_fight
from secha.table.table import Table
from tests.table.tables import reply, said, standing

FIXTURES = Path(__file__).parent / "fixtures"


def opened(rules):
    table = Table(import_fight(FIXTURES / f"{rules}-1.secha"))
    assert not table.drifted
    return table


def test_a_wastelands_fight_opens_in_the_middle_of_an_exploding_roll():
    table = opened("wastelands")
    assert [member.hidden for member in table.fight.lineup.members] == [False, False, True, True]
    assert (table.fight.lineup.name(3).text, table.notes(0)) == ("Серая", ["thirsty"])
    assert "6+4=10, heavy wound" in reply(table, 4)[0]
    assert standing(table, 1)["wounds"] == [0, 2, 0]


def test_a_hyperborea_fight_opens_between_a_hit_and_its_damage():
    table = opened("hyperborea")
    assert [standing(table, who)["hp"] for who in range(5)] == [11, 6, 4, 0, 4]
    assert table.questions[0].question.why == "damage"
    reply(table, 1)
    assert standing(table, 2)["hp"] == 1


@pytest.mark.parametrize("rules", ["wastelands", "hyperborea"])
def test_every_stored_input_can_be_told_undone_and_redone(rules):
    table = opened(rules)
    assert said(table.redo()) == ["thunder"]
    log = said(table.log(), "ru")
    while table.position:
        table.undo()
        assert not table.drifted
    table.redo(99)
    assert said(table.log(), "ru") == log
    table.finish()
    assert table.fight.is_over()


@pytest.mark.parametrize(
    ("rules", "foe", "hurt"),
    [("wastelands", "Rat", {"wounds": [1, 0, 0]}), ("hyperborea", "Wolf", {"hp": 11})],
)
def test_a_roster_takes_the_field_as_hurt_as_it_was(rules, foe, hurt):
    roster_path("Heroes").parent.mkdir(parents=True)
    roster_path("Heroes").write_bytes((FIXTURES / f"{rules}-roster-1.toml").read_bytes())
    sides = [{"roster": "Heroes"}, {"name": "Foes", "fighters": [foe]}]
    table = Table.create(check_encounter({"rules": rules, "sides": sides}))
    assert hurt.items() <= standing(table, 0).items()
