"""A party in a spreadsheet."""

import pytest

from tests.formats.support import read, workbook
from tests.hyperborea.importing.support import PASTES, blows, one


def test_class_and_level_give_fa_saves_and_abilities():
    cleric, thief = read(
        "Player,Character,Class,Level,Max HP,AC\nA,Ola,Cleric,5,28,4\nB,Fen,Thief,3,11,7"
    )[0]
    assert [cleric[key] for key in ("name", "fa", "sv", "ta", "slots")] == [
        "Ola",
        3,
        14,
        5,
        [3, 2, 1],
    ]
    assert (thief["backstab"], thief["saves"]) == (True, {"device": 2, "avoidance": 2})


def test_a_russian_sheet_is_the_same_as_an_english_one():
    rows = [["Игрок", "Персонаж", "Класс", "Уровень", "Макс. ХП", "КБ", "Оружие", "Урон"]]
    hero, _ = one(workbook([*rows, ["Ася", "Ярл", "Воин", 4, 30, 3, "Меч", "1к8+2"]]))
    assert [hero[key] for key in ("name", "fa", "hp", "ac", "character")] == ["Ярл", 4, 30, 3, True]
    assert blows(hero) == ["1/1 1d8+2"]


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Class,HP,Weapon,Damage,Weapon,Damage\nKara,Fighter 2,9,Mace,1d8+1,Sling,1d4+1",
        "Name,Class,HP,Weapon,Weapon 2,Damage,Damage 2\nKara,Fighter 2,9,Mace,Sling,1d8+1,1d4+1",
        "Name,Class,HP,Weapon,Damage\nKara,Fighter 2,9,Mace,1d8+1\n,,,Sling,1d4+1",
        'Name,Class,HP,Weapons,Damage\nKara,Fighter 2,9,"Mace, Sling",1d8+1 / 1d4+1',
        'Name,Class,HP,Weapons\nKara,Fighter 2,9,"Mace (1d8+1), Sling (1d4+1)"',
    ],
    ids=range(5),
)
def test_several_weapons_in_any_layout(sheet):
    kara, _ = one(sheet)
    assert (kara["fa"], blows(kara)) == (2, ["1/1 1d8+1", "1/1 1d4+1"])


def test_what_is_not_written_still_gets_its_modifier():
    kara, _ = one("Name,Level,HP,ST,Weapon,Damage\nKara,1,9,17,Mace,1d8+2")
    assert (kara["weapons"][0]["to_hit"], blows(kara)) == (1, ["1/1 1d8+2"])


@pytest.mark.parametrize(
    "columns", ["HP\nKara,2,5/14", "HP,Max HP\nKara,2,5,14", "Current HP,HP\nKara,2,5,14"]
)
def test_wounds_are_told_from_full_hp(columns):
    kara, _ = one(f"Name,Level,{columns}")
    assert (kara["hp"], kara["hp_left"]) == (14, 5)


def test_armour_gives_ac_unless_one_is_written():
    sheet = "Name,Level,HP,AC,Armour,Shield\nKara,1,9,,Chain,yes\nZed,1,9,2,Chain mail,no"
    kara, zed = read(sheet)[0]
    assert (kara["armour"]["ac"], kara["shield"], "ac" in kara) == (5, 1, False)
    assert (zed["ac"], zed.get("shield")) == (2, None)


def test_a_bad_row_an_unknown_class_and_an_unknown_spell_refuse_nothing_else():
    sheet = "Character,Class,Level,HP,Spells\nUlm,Magician,high,9,\nOla,Tinker,2,9,Mend kettle"
    (ola,), warnings = read(sheet)
    assert (ola["notes"], ola["spells"][0]["by_hand"]) == (["Tinker"], True)
    assert "not imported: row 2: “high” is not a whole number" in warnings
    assert "FA 2" in warnings


def test_an_xls_workbook_is_read_with_the_rate_that_it_made_a_date_of():
    heroes, warnings = read((PASTES.parent / "party.xls").read_bytes())
    assert [(hero["name"], hero["hp"]) for hero in heroes[:2]] == [("Kara", 31), ("Ульм", 9)]
    assert (blows(heroes[3]), "cell J7" in warnings) == (["3/2 1d6"], True)
