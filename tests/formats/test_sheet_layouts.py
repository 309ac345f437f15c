"""Sheets laid out for the eye, and in a Russian locale."""

import io

import openpyxl

from tests.formats.support import read, refusal, workbook


def merged(rows, *ranges):
    book = openpyxl.load_workbook(io.BytesIO(workbook(rows)))
    for cells in ranges:
        book.active.merge_cells(cells)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def weapons(fighters):
    return {fighter["name"]: [w["name"] for w in fighter["weapons"]] for fighter in fighters}


def test_a_merged_cell_counts_in_each_of_its_rows():
    rows = [["The gate"], ["Name", "AC", "hp"], ["Ann", 3, 5], ["Bob", None, 6], ["Cid", 7, 4]]
    fighters, _ = read(merged(rows, "A1:C1", "B3:B4"))
    assert [fighter["ac"] for fighter in fighters] == [3, 3, 7]


def test_a_name_merged_over_two_weapons_is_one_fighter():
    rows = [["Name", "Wounds", "Weapon"], ["Ann", "3:2:1", "Knife"], [None, None, "Sling"]]
    assert weapons(read(merged(rows, "A2:A3", "B2:B3"))[0]) == {"Ann": ["Knife", "Sling"]}


def test_a_row_of_a_weapon_alone_arms_the_fighter_above():
    fighters, _ = read("Имя;Раны;Оружие;Урон\nАня;3:2:1;Нож;2/6/9\n;;Праща;4/10/14")
    assert weapons(fighters) == {"Аня": ["Нож", "Праща"]}


def test_the_usual_russian_headers_are_known():
    (orc,), warnings = read("Имя;КД;КХ;Мораль;Скорость;Оружие\nОрк;6;1+1;8;30;Булава")
    assert ([orc[key] for key in ("ac", "hd", "ml", "mv")], warnings) == ([6, "1+1", 8, 30], "")


def test_a_decimal_comma_does_not_make_two_fighters():
    assert "cell B2" in refusal(read, "Имя;Хиты;КД\nОрк;4,5;7")
    assert read("Имя;Хиты;КД\nОрк;4, 5;7")[0][0]["hp"] == [4, 5]
