import json
import re
import textwrap
from pathlib import Path

import pytest

from secha.core.registry import rule_set
from secha.formats.encounters import check_fighter
from tests.formats.support import read, refusal

SAMPLES = (Path(__file__).parent / "samples" / "stat-blocks.txt").read_text("utf-8")
NUMBERS = ("name", "hd", "ac", "fa", "mv", "sv", "ml")


def arms(fighter):
    return [(w["name"], w["rate"], w["damage"]) for w in fighter.get("weapons", [])]


def test_the_samples_are_read_to_their_numbers():
    fighters, _ = read(SAMPLES)
    assert [tuple(map(fighter.get, NUMBERS)) for fighter in fighters] == [
        ("Marsh Stalker", "2+1", 6, 2, 30, 16, 8),
        ("Tomb Guard", "2", 3, 2, 20, 16, 12),
        ("ORSA", "4", 4, 4, 30, 15, 10),
        ("Ice Mite", "1/2", -1, 0, 20, 17, None),
        ("Glacier Ape", "6+2", 5, 6, 40, 14, 9),
    ]
    assert list(map(arms, fighters)) == [
        [("claw/claw/bite", "3/1", "1d3/1d3/1d6")],
        [("halberd", "1/1", "1d10")],
        [("long sword", "3/2", "1d8+2"), ("short bow", "3/2", "1d6")],
        [("bite", "1/1", "1d2")],
        [("fist", "3/2", "1d10")],
    ]
    stalker, guards, orsa, mite, ape = fighters
    assert (stalker["notes"], stalker["lore"]) == (["hides in reeds"], ["MV 30 (swim 50)"])
    assert stalker["dx"] == 12
    assert (guards["count"], guards["hp"], guards["dr"]) == (3, [7, 4, 9], 1)
    assert (guards["weapons"][0]["wc"], guards["weapons"][0]["brace"]) == (4, True)
    assert (orsa["hp"], orsa["dr"], orsa["st"], orsa["dx"]) == (26, 1, 15, 11)
    assert orsa["saves"] == {"death": 2, "transformation": 2}
    sword, bow = orsa["weapons"]
    assert (sword["to_hit"], sword["totals"], bow["ranges"]) == (2, True, [50, 100, 150])
    assert mite["dx"] == 14
    assert (ape["size"], ape["dx"], ape["saves"]) == ("L", 9, {"avoidance": 2})


def test_all_that_is_assumed_noted_or_left_out_is_named():
    _, warnings = read(SAMPLES)
    for part in ("assumed FA 2", "hides in reeds", "4th-level fighter", "AL, XP, TC"):
        assert part in warnings


def wrapped(width):
    return "\n".join(textwrap.fill(line, width) for line in SAMPLES.split("\n"))


def folded(text):
    return json.loads(json.dumps(read(text)[0], ensure_ascii=False).lower())


@pytest.mark.parametrize(
    "text",
    [
        SAMPLES.upper(),
        SAMPLES.lower(),
        SAMPLES.replace("\n\n", "\n"),
        SAMPLES.replace("\n", "\n\n"),
        SAMPLES.replace(" | ", ", "),
        SAMPLES.replace(" | ", "; "),
        SAMPLES.replace(" | ", "\t"),
        SAMPLES.replace(" | ", "\n"),
        SAMPLES.replace(" | ", " • "),
        SAMPLES.replace(" | ", "|"),
        SAMPLES.replace(" ", "\u00a0"),
        SAMPLES.replace("−", "–").replace("½", "1⁄2").replace("×", "x"),
        SAMPLES.replace("1d", "1д"),
        SAMPLES.replace("AC ", "**AC:** ").replace("HD ", "__HD__ ").replace("ORSA", "## ORSA"),
        SAMPLES.replace("AC ", "Armor Class = ").replace("SV ", "Save ").replace("MV ", "MV"),
        SAMPLES.replace("AC ", "КД ").replace("ML ", "Мораль ").replace(" or ", " или "),
        "\n".join(f"> {line}" for line in SAMPLES.split("\n")),
        *map(wrapped, range(16, 82, 5)),
    ],
    ids=range(31),
)
def test_another_layout_gives_the_same_fighters(text):
    assert folded(text) == folded(SAMPLES)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Pot: MV 10; AC 5; HD 3; D 1d8 Chair, Oak: MV 20; AC 1; HD 6", ["Pot", "Chair, Oak"]),
        ("Rat: HD 1, AC 7\nBat: HD 1, AC 8", ["Rat", "Bat"]),
        ("Rat: HD 1, AC 7\n\nWisp: MV 30, hp 5", ["Rat", "Wisp"]),
        ("Rat: AC 7, HD 1, Special: AC 2 in the dark\n\nBat: HD 1, AC 8", ["Rat", "Bat"]),
        ("Rat (AC 7; HD 1; hp 4; D 1d3)\nBat (AC 8; HD 1 (hp 2); D 1)", ["Rat", "Bat"]),
        ("Rat\n\nIt lives in drains, and it eats what it finds.\n\nAC 7 | HD 1", ["Rat"]),
        ("It lives in drains. Sewer Rat: AC 7 | HD 1", ["Sewer Rat"]),
        ("Name: Rat\nHD: 1\nAC: 7\nName: Bat\nHD: 1\nAC: 8", ["Rat", "Bat"]),
        ("### Rat\n\n| AC | 7 |\n|---|---|\n| HD | 1 |", ["Rat"]),
        ("AL N | AC 7 | HD 1", ["Creature"]),
    ],
)
def test_blocks_are_told_apart(text, names):
    assert [fighter["name"] for fighter in read(text)[0]] == names


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("3 orcs: HD 1", {"name": "orcs", "count": 3}),
        ("Orcs (4): HD 1 (hp 5 each)", {"name": "Orcs", "count": 4, "hp": 5}),
        ("Orc: HD 1; hp 5 ×2, 3", {"count": 3, "hp": [5, 5, 3]}),
        ("Orc: HD 4 (26 hp)", {"hd": "4", "hp": 26}),
        ("Orc: HD 1–1", {"hd": "1-1"}),
        ("Orc: HD 3**; THAC0 15", {"hd": "3", "fa": 5}),
        ("Orc: HD 1; AC 7 [12]", {"ac": 7}),
        ("Orc: HD 1; AC 14", {"ac": 5}),
        ("Orc: HD 1; AC 5 (AC 7 from behind)", {"ac": 5, "notes": ["AC 5 (AC 7 from behind)"]}),
        ("Orc: HD 1; Special: DR 2 against arrows | ML 8", {"dr": None, "ml": 8}),
        (
            "Orc: HD 1\n\nThey save +2 against fire.",
            {"sv": 16, "notes": ["They save +2 against fire"]},
        ),
        ("Orc: HD 1; SV 1O", {"sv": 16, "notes": ["SV 1O"]}),
        ("Big Al: HD 1", {"name": "Big Al"}),
        ("Orc: HD 1; ML —", {"ml": None, "notes": None}),
        ("Wisp: HD 1; MV 0 (fly 80)", {"mv": 80}),
        ("Ghoul (Undead Type 3): HD 2", {"name": "Ghoul", "undead": True}),
        ("Orc: AC 7; MV 30", {"hd": "1"}),
        ("Imp: HD 1; SV as caster", {"notes": ["SV as caster"]}),
    ],
)
def test_a_value_is_read_as_it_was_meant(text, keys):
    (fighter,), _ = read(text)
    assert {key: fighter.get(key) for key in keys} == keys


@pytest.mark.parametrize(
    ("attacks", "expected"),
    [
        ("#A 4/1 (lash ×4); D 1d6 (×4)", [("4/1", "1d6/1d6/1d6/1d6")]),
        (
            "#A 2/1 (claws) or 1/1 (weapon); D 1d4/1d4 (or per weapon +1)",
            [("2/1", "1d4/1d4"), ("1/1", "1d6+1")],
        ),
        ("#A 1/1 (weapon); D (per weapon +1)", [("1/1", "1d6+1")]),
        ("#A 1/1 (halberd); D per weapon", [("1/1", "1d10")]),
        ("#A 1 (mace) or 2 (dart); D 1d3 (dart) or 1d8 (mace)", [("1/1", "1d8"), ("2/1", "1d3")]),
        ("#A 1/1 (mace or sling); D 1d8 or 1d4", [("1/1", "1d8"), ("1/1", "1d4")]),
        ("#A 1/1 (spear or short bow); D 1d6", [("1/1", "1d6"), ("1/1", "1d6")]),
        ("#A 1/1 (mace or sling); D per weapon", [("1/1", "1d8"), ("1/1", "1d4")]),
        ("#A 1/1 (claw or bite); D 1d6", [("1/1", "1d6")]),
        ("Attacks: 2 claws (1d4), 1 bite (1d6)", [("3/1", "1d4/1d4/1d6")]),
        ("#A 2; D 1-6/2-8", [("2/1", "1d6/2d4")]),
        ("#A 1/1 (sting); D 1Д6 + 4 plus poison", [("1/1", "1d6+4")]),
        ("#A 1/1 (gaze); D special", []),
    ],
)
def test_attacks_and_damages_are_paired(attacks, expected):
    (fighter,), _ = read(f"Beast: HD 1; {attacks}")
    assert [(rate, damage) for _, rate, damage in arms(fighter)] == expected


@pytest.mark.parametrize("words", ["1d6 plus rust", "1d6 (double against elves)"])
def test_what_is_no_number_is_a_note_and_a_warning(words):
    (fighter,), warnings = read(f"Beast: HD 1; #A 1/1 (spear); D {words}")
    assert fighter["notes"][0] in words
    assert fighter["notes"][0] in warnings


def test_known_spells_can_be_cast_and_others_by_hand():
    (witch,), _ = read("Witch: HD 3; CA 3; Spells: sleep ×2, mending")
    spells = [(spell["name"], spell["uses"], "by_hand" in spell) for spell in witch["spells"]]
    assert spells == [("Sleep", 2, False), ("mending", 1, True)]


def test_a_fault_names_the_block():
    (rat,), warnings = read("Rat: HD 1; AC 7\nBat: HD 1; AC 7; #A 7/3; D 1")
    assert rat["name"] == "Rat"
    assert re.search("not imported: .*Bat.*7/3", warnings)
    assert "Orcs" in refusal(read, "Orcs (×3): HD 1 (hp 4, 5)")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_written_line_never_gives_back_a_power_that_he_lacks(language):
    rules = rule_set("hyperborea")
    for listed in rules.catalogue.sections["fighters"][::3]:
        fighter = check_fighter(rules, listed["name"])
        (again,), _ = read(rules.notation_in_full(fighter, language))
        assert not any("riders" in weapon for weapon in again.get("weapons", ())), listed["name"]
        assert all(power["when"] == "always" for power in again.get("powers", ())), listed["name"]
        assert again.get("regenerates") == fighter.get("regenerates")


def test_a_block_can_stand_for_a_fighter_in_an_encounter():
    assert check_fighter(rule_set("hyperborea"), "2x Eel: AC 6 | HD 2")["count"] == 2


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_samples_are_written_and_read_back_the_same(language):
    fighters, _ = read(SAMPLES)
    lines = [rule_set("hyperborea").notation_in_full(fighter, language) for fighter in fighters]
    if language == "ru":
        for weapon in (weapon for fighter in fighters for weapon in fighter.get("weapons", ())):
            weapon["name"] = weapon.pop("name_ru", weapon["name"])
    assert read("\n".join(lines))[0] == fighters


@pytest.mark.parametrize(
    ("attack", "russian"),
    [
        ("bite", "укус"),
        ("Claws/bite", "Когти/укус"),
        ("dagger +1", "кинжал +1"),
        ("War Hammer", "Боевой молот"),
        ("rusty dagger", None),
        ("bite/proboscis", None),
    ],
)
def test_an_attack_that_is_known_in_full_has_a_russian_name(attack, russian):
    damage = "/".join(["1d4"] * len(attack.split("/")))
    (fighter,), _ = read(f"Imp: AC 7 | HD 1 | #A {damage.count('d')}/1 ({attack}) | D {damage}")
    assert fighter["weapons"][0].get("name_ru") == russian


def test_a_bonus_in_a_weapons_name_is_written_once():
    (fighter,), _ = read("Imp: AC 7 | HD 1 | #A 1/1 (dagger +1) | D 1d4+1")
    line = rule_set("hyperborea").notation_in_full(fighter, "en")
    assert "(dagger +1)" in line
    assert read(line)[0] == [fighter]
