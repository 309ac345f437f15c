"""Where initiative comes before the choices, as in Hyperborea."""

import pytest

from secha.table.table import Table
from tests.table.tables import battle, said, soldier, standing


def blows(name):
    return [line for line in said(Table.open().log()) if line.startswith(f"{name} → ")]


@pytest.mark.parametrize("seed", range(4))
def test_an_attack_typed_between_rounds_is_one_input_whoever_wins_initiative(seed, typed):
    battle([soldier("Ann")], [soldier("Orc")], seed=seed)
    typed("resume", "attack orc")
    table = Table.open()
    assert (table.position, table.paused, len(blows("Ann"))) == (1, True, 1)


def test_an_order_given_ahead_waits_for_typed_initiative(typed):
    battle([soldier("Ann")], [soldier("Orc")], real_dice=(1,))
    typed("resume", "dice party real", "dodge", "6 1")
    assert any(line.startswith("Ann dodges") for line in said(Table.open().log()))


def test_an_order_given_ahead_that_became_illegal_is_asked_again(typed):
    battle([soldier("Ann")], [soldier("Orc")], distance=40, real_dice=(0, 1))
    ran = typed("resume", "charge orc", "1 6", 1)
    assert "Ann: the order given ahead cannot be carried out" in ran.out
    assert Table.open().questions[0].question.is_declaration


def test_typed_initiative_survives_a_restart_and_an_override_and_is_never_rerolled(typed):
    battle([soldier("Ann")], [soldier("Orc", count=2)], real_dice=(0, 1))
    typed("resume", 6, "hide orc 2")
    typed("resume", "damage orc 1 5", 1)
    typed("resume", "add Orc", "auto")
    table = Table.open()
    assert [line for line in said(table.log()) if "Initiative" in line] == [
        "Initiative: Party 6, Foes 1"
    ]
    assert table.fight.lineup.members[2].hidden


def test_a_needed_number_is_not_taken_from_a_fighter_s_name(typed):
    battle([soldier("Ann")], [soldier("Orc", count=3)])
    assert "missing" in typed("resume", "damage orc 2").err
    typed("resume", "damage orc 2 3", "урон 4 orc 3")
    assert [standing(Table.open(), who)["hp"] for who in (1, 2, 3)] == [20, 17, 16]


def test_any_distance_can_be_typed_and_too_long_a_one_names_its_rule(typed):
    battle([soldier("Ann")], [soldier("Orc", mv=0)], distance=200)
    assert "(rule H" in typed("resume", "move 500 forward").err
    assert "15 ft forward; move 15 ft back" in typed("resume", "move 15").err
    typed("resume", "move 25 forward", "идти назад 5", "move -5")
    table = Table.open()
    assert table.rules.board(table.fight).cards[0].place == 15


def test_a_stat_block_is_brought_in_as_reinforcements(typed):
    battle([soldier("Ann")], [soldier("Orc")])
    typed("resume", "add foes: Cave ape: AC 6; HD 2; hp 9; MV 30; #A 1/1; D 1d6; ML 8")
    assert standing(Table.open(), 2)["hp"] == 9


def test_the_game_master_forces_a_morale_check(typed):
    battle([soldier("Ann")], [soldier("Orc", ml=7)], real_dice=(1,))
    typed("resume", "dice party real", "6 1", "morale foes", "6 6")
    assert standing(Table.open(), 1)["status"] == "routed"


def test_never_for_all_ends_the_asking_about_first_strikes(typed):
    pike = {"name": "Pike", "wc": 6, "damage": "1d2"}
    battle([soldier("Ann", weapons=[pike], count=2)], [soldier("Orc")], real_dice=(0, 1))
    ran = typed("resume", "1 6", "never all", 1)
    assert ran.out.count("strike first?") == 1
    assert Table.open().questions[0].question.is_declaration
