"""Stat blocks as bestiaries, older games and translations lay them out."""

import pytest

from tests.formats.support import read
from tests.hyperborea.importing.support import one, riders
from tests.hyperborea.importing.test_stat_blocks import arms

BEARS = [
    ("Bear", "Black", "Brown"),
    ("Armour Class:", "7", "6"),
    ("Hit Dice:", "3+3", "5+5"),
    ("Attack Rate:", "1/1 (bite)", "2/1 (claws)"),
    ("Damage:", "1d6", "1d8/1d8"),
]


@pytest.mark.parametrize("mark", ["\t", " | "])
def test_a_table_with_a_creature_a_column_gives_each_of_them(mark):
    fighters, _ = read("\n".join(map(mark.join, BEARS)))
    assert [(f["name"], f["ac"], f["hd"], arms(f)) for f in fighters] == [
        ("Bear, Black", 7, "3+3", [("bite", "1/1", "1d6")]),
        ("Bear, Brown", 6, "5+5", [("claws", "2/1", "1d8/1d8")]),
    ]


@pytest.mark.parametrize(
    ("attacks", "weapon"),
    [
        ("Atk 2 claws (1d3), bite (1d4)", ("claws/bite", "3/1", "1d3/1d3/1d4")),
        ("#A 2 claws/1 bite; D 1d4/1d10", ("claws/bite", "3/1", "1d4/1d4/1d10")),
        ("#A 1 bite, 2 claws; D 1d10/1d4", ("bite/claws", "3/1", "1d10/1d4/1d4")),
        ("#A 3/1 (bite/claw ×2); D 1d10/1d4", ("bite/claw ×2", "3/1", "1d10/1d4/1d4")),
        ("#A 1 bite, 1 constrict; D 1 point/2d4", ("bite/constrict", "2/1", "1/2d4")),
        ("#A 2 claws + 1 bite; D 1d3 claw, 1d4 bite", ("claws/bite", "3/1", "1d3/1d3/1d4")),
        ("#A 1/1 [halberd]; D 1d10", ("halberd", "1/1", "1d10")),
        ("#A 3 (claws); D 5-8/2-4/2-12", ("claws", "3/1", "1d4+4/1d3+1/2d6")),
        ("#A 5-12 (bites); D 1d8", ("bites", "5/1", "1d8")),
        ("#A 1/1 (mace); D 1d8+2; ML Steady (11-12)", ("mace", "1/1", "1d8+2")),
        ("#A 1/1 (mace); D 1d8; MR 25%", ("mace", "1/1", "1d8")),
    ],
)
def test_attacks_are_neither_lost_nor_invented(attacks, weapon):
    assert arms(one(f"Brute: AC 6; HD 2; {attacks}")[0]) == [weapon]


def test_an_enchanted_weapon_hits_better_unless_its_bonus_is_stated():
    block = "Captain: AC 4; HD 5; #A 1/1 (long sword +1{}); D 1d8+2"
    captain, warnings = one(block.format(""))
    assert captain["weapons"][0]["to_hit"] == 1
    assert "+1 to hit" in warnings
    assert one(block.format(" [+3]"))[0]["weapons"][0]["to_hit"] == 3


@pytest.mark.parametrize(
    "spells",
    ["(2/1) magic missile ×2, sleep", "Level 1: magic missile (×2). Level 2: sleep."],
)
def test_spells_are_found_among_their_levels(spells):
    mage, _ = one(f"Mage: AC 9 | HD 3 | CA 3\nSpells: {spells}")
    assert [(s["name"], s["uses"]) for s in mage["spells"]] == [("Magic missile", 2), ("Sleep", 1)]
    assert "notes" not in mage


@pytest.mark.parametrize("hp", ["1,200", "1 200"])
def test_a_colossus_is_one_creature_whose_save_can_fail(hp):
    colossus, warnings = one(f"Colossus: AC 2; hp {hp}; #A 1/1 (fist); D 4d10")
    assert (colossus["hp"], colossus.get("count")) == (1200, None)
    assert "SV 2;" in warnings


def test_russian_keys_are_read():
    wolf, _ = one("Волк: КБ 6; ОЗ 11; Скорость 50 футов; Урон 1к6; СБ 16; Боевой дух 8")
    assert [wolf.get(key) for key in ("hp", "mv", "sv", "ml", "notes")] == [11, 50, 16, 8, None]


def test_breath_and_poison_are_powers_and_not_blows():
    drake, _ = one("Drake: AC 3; HD 6; #A 1/1 (bite) or 1/1 (breath); D 1d8 (poison) or 6d6")
    assert arms(drake) == [("bite", "1/1", "1d8")]
    assert (drake["powers"][0]["damage"], riders(drake)[0]["kind"]) == ("6d6", "poison")


def test_a_man_of_no_level_has_half_a_die_and_a_heading_may_give_ca():
    adept, _ = one("Adept (CA 2) — AC 9 — HD 0 — #A 1/1 (club) — D 1d6")
    assert [adept.get(key) for key in ("name", "hd", "ca", "notes")] == ["Adept", "1/2", 2, None]
