from datetime import datetime, time, timedelta

import pytest

from tests.formats.support import read, refusal, workbook


def wastelands(wounds="3:2:1", damage="2/6/9"):
    return workbook([["Name", "Wounds", "Weapon", "Damage"], ["Scout", wounds, "Knife", damage]])


def hyperborea(rate, header="Rate"):
    return workbook([["Name", "HD", header, "Damage"], ["Ape", 2, rate, "1d6"]])


@pytest.mark.parametrize("cell", [time(3, 2, 1), "03:02:01", "3:02:01", "3:02:01 AM"])
def test_a_time_is_a_wound_track(cell):
    fighters, warnings = read(wastelands(wounds=cell))
    assert fighters == read(wastelands())[0]
    assert "cell B2" in warnings


def test_a_long_time_is_one_too():
    assert read(wastelands(timedelta(hours=30, minutes=2, seconds=1)))[0][0]["wounds"] == "30:2:1"


@pytest.mark.parametrize(
    "cell",
    [
        datetime(2009, 2, 6),
        datetime(2009, 6, 2),
        "02.06.2009",
        "2/6/2009",
        "06/02/09",
        "2009-06-02",
        "2-Jun-09",
    ],
)
def test_a_date_is_thresholds_since_they_rise(cell):
    assert read(wastelands(damage=cell))[0] == read(wastelands())[0]


@pytest.mark.parametrize("header", ["Rate", "#A"])
@pytest.mark.parametrize(
    "cell", [(datetime(2025, 3, 2), "d-mmm"), datetime(2025, 2, 3), "03.фев", "2-Mar"]
)
def test_a_date_is_a_rate_if_only_one_order_is(cell, header):
    assert read(hyperborea(cell, header))[0][0]["weapons"][0]["rate"] == "3/2"


@pytest.mark.parametrize("header", ["Rate", "#A"])
def test_a_date_that_may_be_either_rate_is_refused(header):
    message = refusal(read, hyperborea((datetime(2025, 2, 1), "d-mmm"), header))
    assert "cell C2: the spreadsheet made the date" in message
    assert "1/2 | 2/1" in message


def test_a_date_that_can_be_nothing_is_refused():
    assert "cell D2: the spreadsheet made" in refusal(read, wastelands(damage=datetime(2001, 6, 9)))


def test_a_cell_marked_as_text_is_taken_at_its_word():
    fighters, _ = read(wastelands(damage=("2/6/2009", "@")))
    assert fighters[0]["weapons"][0]["damage"] == "2/6/2009"


def test_a_name_is_never_a_date():
    assert read("Name,Wounds\nMay 3,3:2:1")[0][0]["name"] == "May 3"


@pytest.mark.parametrize("cell", ["03/02/26", (datetime(2026, 3, 2), "mm/dd/yy")])
def test_the_year_that_libreoffice_adds_to_a_rate_is_dropped(cell):
    assert read(hyperborea(cell, "#A"))[0] == read(hyperborea("3/2", "#A"))[0]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("Name,Wounds,Armour\nScout,03:02:01,thick", "cell C2, armour: “thick” is not in"),
        ("Name,HD,#A,D\nApe,2/77,2-Mar,1d6", "“2/77” is not HD"),
    ],
)
def test_a_date_is_not_blamed_for_another_cells_fault(table, message):
    assert message in refusal(read, table)
