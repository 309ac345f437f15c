"""Fighters as they come out of PDFs and forums."""

import pytest

from tests.formats.support import read, refusal

BLOCK = (
    "Bog Lurker: AC 5 | HD 4+2 | MV 40 | #A 2/1 (claw/claw) or 1/1 (halberd) | D 1d4/1d4 or 1d10"
)
KEYS, VALUES = zip(*(part.split(" ", 1) for part in BLOCK[12:].split(" | ")), strict=True)
PAIRS = list(zip(KEYS, VALUES, strict=True))
LINES = "Странник 3:2:1, Праща 4/10/14 +1, Усиленная кожаная броня |2\nКрыса 1:0:0, Зубы 4/11/16"


def lines(form):
    return "".join(form.format(*pair) for pair in PAIRS)


@pytest.mark.parametrize(
    "pasted",
    [
        BLOCK.replace("halberd", "hal-\nberd").replace("claw/", "claw/\n"),
        f"\x1b[1;32m{BLOCK}\x1b[0m",
        BLOCK.replace("Lurker", "Lur\xad\r\nker"),
        "\n".join(["Bog Lurker", *(f"{key}:" for key in KEYS), *VALUES]),
        "Bog Lurker" + lines("\n{} ........ {}"),
        f'[quote="gm"][b][color=red]Bog Lurker[/color][/b]:[size=85]{BLOCK[11:]}[/size][/quote]',
        "[spoiler][b]Bog Lurker[/b]\n[list]" + lines("[*]{}: {}\n") + "[/list][/spoiler]",
        "<h3>Bog Lurker</h3><ul>" + lines('<li><span class="key">{}</span>&nbsp;{}</li>') + "</ul>",
        BLOCK.replace("HD", "Кости здоровья").replace("MV", "Скор.").replace("#A", "Атк"),
        BLOCK.replace("HD", "НD").replace("MV", "МV"),  # begun on a Russian keyboard
    ],
    ids=range(10),
)
def test_a_pasted_stat_block_is_the_same_fighter(pasted):
    assert read(pasted) == read(BLOCK)


@pytest.mark.parametrize(
    "pasted",
    [
        LINES.replace("кожаная ", "кожаная\n").replace("Зубы ", "Зубы\n"),
        LINES.replace("кожаная", "кожа-\nная"),
        LINES.replace(" +1", "\n+1"),
        LINES.replace("Странник", "[b]Странник[/b]").replace("\n", "<br>"),
        "> " + LINES.replace("\nКрыса", "\n> *Крыса*"),
        LINES.replace(", Праща", "\nОружие: Праща").replace(", Усил", "\nБроня: Усил"),
    ],
    ids=range(6),
)
def test_pasted_notation_is_the_same_fighters(pasted):
    assert read(pasted) == read(LINES)


def test_a_heading_over_notation_is_named_and_left_out():
    assert read(f"Противники:\n{LINES}") == (read(LINES)[0], "Противники was left out")


def test_markup_in_quotes_is_part_of_a_name():
    (fighter,), _ = read('"<b>x</b> *y*" 3:2:1, Knife, note: "slow, weapons: none"')
    assert (fighter["name"], fighter["notes"]) == ("<b>x</b> *y*", ["slow, weapons: none"])


def test_a_two_handed_sword_keeps_its_hyphen():
    (knight,), _ = read("Knight: AC 3; HD 4; #A 1/1 (two-\nhanded sword); D 3d4")
    assert knight["weapons"][0]["wc"] == 4


@pytest.mark.parametrize("speed", ["120' (40')", '12"'])
def test_an_older_games_speed_is_turned_into_feet_a_round(speed):
    (orc,), warnings = read(f"Orc: AC 6; HD 1; MV {speed}; D 1d6")
    assert orc["mv"] == 40
    assert "MV 40" in warnings


def test_two_bonuses_to_hit_are_no_enchantment():
    (scout,), _ = read("Scout: AC 6; HD 2; #A 1/1 (hand axe [+1 melee, +2 missile]); D 1d6")
    (axe,) = scout["weapons"]
    assert (axe["name"], axe["wc"], axe["to_hit"], "magic" in axe) == ("hand axe", 1, 1, False)
    assert "+2 missile" in scout["notes"][0]


def test_a_list_of_foes_may_be_in_the_plural():
    fighters, _ = read("3 wolves\n2 разбойника\n5 скелетов")
    assert [(f["name"], f["count"]) for f in fighters] == [
        ("Wolf", 3),
        ("Разбойник", 2),
        ("Скелет", 5),
    ]


def test_a_misspelt_name_gets_its_suggestion_from_either_rule_set():
    assert "did you mean “Skeleton”" in refusal(read, "4 Skelleton")
