import csv
import io

import openpyxl
import pytest

from secha.core.registry import rule_set
from secha.formats.exporting import export_fighters
from tests.formats.support import read, refusal, workbook

ROWS = [
    ["Name", "Count", "Wounds", "Armour", "Weapon", "Damage", "Weapon 2", "Damage 2"],
    ["Странник", "", "3:2:1", "2", "Праща", "4/10/14", "Нож", "2/6/9"],
    ["Rat, giant", "5", "1:0:0", "", "Teeth", "4/11/16", "", ""],
]


def table(rows=ROWS, separator=","):
    written = io.StringIO()
    csv.writer(written, delimiter=separator).writerows(rows)
    return written.getvalue()


def test_a_row_is_a_fighter():
    (wanderer, rat), warnings = read(table())
    assert (wanderer["wounds"], wanderer["armour"]) == ("3:2:1", 2)
    assert [(w["damage"], w["reach"]) for w in wanderer["weapons"]] == [
        ("4/10/14", "sling"),
        ("2/6/9", "knife"),
    ]
    assert (rat["name"], rat["count"], len(rat["weapons"])) == ("Rat, giant", 5, 1)
    assert not warnings


RUSSIAN = ["Имя", "Кол-во", "Раны", "Броня", "Оружие", "Урон", "Оружие", "Урон"]
MARKDOWN = [ROWS[0], ["---"] * 8, *ROWS[1:]]


@pytest.mark.parametrize(
    "content",
    [
        table(separator=";"),
        table(separator="\t").encode("utf-16"),
        table([RUSSIAN, *ROWS[1:]], ";").encode("cp1251"),
        "sep=;\n" + table(separator=";"),
        table([["Bestiary, part one"], [], *ROWS]),
        table([["Raiders"], *ROWS]),  # a title that is a catalogue name too
        table([ROWS[0], [], ROWS[1], [""] * 8, ROWS[0], ROWS[2], []]),
        table([["", *row, ""] for row in ROWS]),
        table([[f" {title.upper()} " for title in ROWS[0]], *ROWS[1:]]),
        table([["", *ROWS[0][1:]], *ROWS[1:]]),
        table().replace("2/6/9", "'2/6/9").replace("3:2:1", '="3:2:1"').replace(",5,", ",5.0,"),
        "\n".join(f"| {' | '.join(row)} |" for row in MARKDOWN),
        f"```csv\n{table()}```\n",
        table().replace(",5,", ",５,"),
        workbook(ROWS),
        workbook([["Bestiary"], [], *ROWS[:2]], [], [ROWS[0], ROWS[2]]),
    ],
    ids=range(16),
)
def test_another_way_of_saving_gives_the_same_fighters(content):
    fighters, warnings = read(content)
    assert fighters == read(table())[0]
    assert not warnings or warnings.startswith("read as cp1251; ")


def test_cells_may_hold_catalogue_names_and_notation():
    text = 'Name;Wounds;Weapons\n3x Vagrant\nScout;3:2:1;"Sling 4/10/14 +1, Knife"\n'
    (vagrants, scout), _ = read(text)
    assert (vagrants["name"], vagrants["count"]) == ("Vagrant", 3)
    assert [weapon["damage"] for weapon in scout["weapons"]] == ["4/10/14", "2/6/9"]


def test_the_columns_of_a_stat_block_are_read_as_one():
    text = "Monster,HD,AC,MV,#A,D,XP,Lair\nCat,2+1,6,30 (swim 50),3/1 (claws),1d3/1d3/1d6,41,cave"
    (cat,), warnings = read(text)
    assert (cat["hd"], cat["mv"], cat["weapons"][0]["rate"]) == ("2+1", 30, "3/1")
    assert cat["lore"] == ["MV 30 (swim 50)", "Lair: cave"]
    assert "XP" in warnings


@pytest.mark.parametrize("header", ["Name;hp;Leader", "Name;hp;#A"])
def test_thousands_are_not_a_groups_hit_points(header):
    assert read(f"{header}\nKraken;1,200")[0][0]["hp"] == 1200


def test_what_is_left_out_is_named():
    _, warnings = read(table([*ROWS, ["Total", "6"]]).replace("Armour", "Armoor"))
    assert "“Armoor” is unknown, and was left out; did you mean “armour”?" in warnings
    assert "row 4 was left out" in warnings
    assert "sheet “Sheet1” was left out" in read(workbook(ROWS, [["Loot", 20]]))[1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (table().replace("2/6/9", "6/2/9"), "cell H2, damage: the thresholds 6/2/9 are out"),
        (table().replace(",5,", ",many,"), "cell B3, count: must be a whole number"),
        (table().replace(",5,", ",#REF!,"), "cell B3: it holds the spreadsheet's error"),
        (table().replace("1:0:0", ""), "row 3: the key “wounds” is missing"),
        (table().replace("2/6/9", "2/6/9,x"), "cell I2: “x” stands under no header"),
        (table().replace(",5,", ",1-,"), "cell B3, count: must be a whole number, not “1-”"),
    ],
    ids=range(6),
)
def test_a_bad_row_is_named_and_refuses_no_other(content, message):
    fighters, warnings = read(content)
    assert len(fighters) == 1
    assert f"not imported: {message}" in warnings


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (table().replace('giant"', "giant"), "line 3: a quote is not closed"),
        (table().replace("Armour", "Wounds"), "the column “Wounds” is given twice"),
        (table([row[1:] for row in ROWS]), "no column holds the names"),
        (table(ROWS[:1]), "no fighters"),
        (workbook([ROWS[0], ["Rat", "=2+3", "1:0:0"]]), "cell B2: its formula has no value"),
        (workbook(ROWS[1:]), "no header"),
        (workbook(ROWS)[:-40], "this is no workbook, or it is damaged"),
    ],
    ids=range(7),
)
def test_a_fault_names_its_cell_or_row(content, message):
    assert refusal(read, content).startswith(message)


FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "'=1", "#REF!"]


def exported(kind):
    fighters = [{"name": name, "hp": 1, "ac": -1, "notes": [name]} for name in FORMULAS]
    content = export_fighters(rule_set("hyperborea"), fighters, kind, "en", [])
    assert read(content)[0] == fighters
    return content


def test_no_csv_cell_begins_as_a_formula():
    cells = {cell for row in csv.reader(io.StringIO(exported("csv"))) for cell in row}
    assert {cell for cell in cells if cell.startswith(tuple("=+-@"))} == {"-1"}


def test_no_workbook_cell_is_a_formula():
    page = openpyxl.load_workbook(io.BytesIO(exported("xlsx"))).active
    assert {cell.data_type for row in page.iter_rows() for cell in row} == {"s", "n"}


@pytest.mark.parametrize("order", [(0, 1, 2, 3, 4, 6, 5, 7), (7, 6, 5, 4, 3, 2, 1, 0)])
def test_the_columns_of_numbered_weapons_may_stand_in_any_order(order):
    assert read(table([[row[at] for at in order] for row in ROWS])) == read(table())
