"""Invented inputs, in the manner of real files, that were once misread."""

import pytest

import secha
from secha.hyperborea.files.preparing import sheet_of
from secha.hyperborea.files.schema import Fighter
from tests.formats.support import read
from tests.hyperborea.importing.support import PASTES, blows, one, powers, riders

VENOM = {"kind": "poison", "condition": "dead", "save": "death"}
MAGIC_ONLY = {"against": ["weapons"], "unless": ["magic"]}


def paste(number):
    (file,) = PASTES.glob(f"{number:02}-*")
    return read(file.read_bytes())


def first(number):
    return paste(number)[0][0]


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (2, [["3/1 1d4/1d4/1d6"]]),
        (3, [["1/1 2d8"], ["2/1 1/1d4"], ["3/1 1d4/1d4/1d6"]]),
        (4, [["1/1 1d4"], ["1/1 2d4"]]),
        (6, [["1/1 1d3"]]),
        (7, [["1/1 1d6", "1/1 2d6"]]),
        (9, [["1/1 2d8", "1/1 3d6"], ["1/1 1d2"], ["1/1 4d6"]]),
        (10, [["4/1 1d8/1d8/3d8/1d8"]]),
        (13, [["1/1 1d8"], ["1/1 2d4"]]),
        (14, [["1/1 1d10"], ["3/1 1d4/1d4/2d4", "6/1 1d6"]]),
        (15, [["1/1 1d8"]]),
        (16, [["3/1 1d4/1d4/2d4"]]),
        (17, [["3/1 1d4/1d4/2d4"]]),
        (20, [["3/1 1d4/1d4/1d10"], ["2/1 1d6+1"]]),
        (24, [["1/1 1d8"]]),
    ],
)
def test_attacks(number, expected):
    assert list(map(blows, paste(number)[0])) == expected


@pytest.mark.parametrize(
    ("number", "expected", "said"),
    [
        (1, [{"mv": 40}], "MV 40"),
        (5, [{"ac": 9}, {"ac": 7}], "AC 11 ascends"),
        (11, [{"ac": 4, "dr": 1, "hp": 20}], "tempAtkMod +2"),
        (12, [{"ac": 7, "hd": None, "hp": 11}], "КЗ"),
        (15, [{"name": "Cinder Toad", "ac": 4, "hd": "3", "mv": 30}], "Obsidian"),
        (16, [{"name": "BOG LURKER", "mv": 30}], "AD&D"),
        (17, [{"ac": 5, "ml": 7, "mv": 30}], "ML 7 for a morale of 65"),
        (18, [{"hd": "1/4", "mv": 50}, {"hd": "2", "mv": 60}], "HD 1/4 for 1/3"),
        (21, [{"hd": "7"}], ""),
        (23, [{"ac": 7, "shield": None}], ""),
        (24, [{}], "@str.dmgMod"),
        (26, [{"character": True, "hp": 31}, {"character": True, "ac": 7}], "FA 4; SV 15"),
        (27, [{"name": "Ulm", "hp": 9, "character": True, "fa": 1, "ca": 3}], ""),
    ],
)
def test_numbers_and_what_is_said_of_them(number, expected, said):
    fighters, warnings = paste(number)
    assert [
        {k: f.get(k) for k in keys} for f, keys in zip(fighters, expected, strict=True)
    ] == expected
    assert said in warnings


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (2, [[{"when": "all_hit", "attacks": [1, 2], "damage": "2d6"}]]),
        (4, [[{"drain": {"st": 1}}], [{"holds": True, "ongoing": "2d4"}]]),
        (6, [[{"kind": "poison", "damage": "2d8", "save": "death"}]]),
        (8, [[VENOM]]),
        (16, [[VENOM]]),
        (19, [[VENOM]]),
        (25, [[VENOM]]),
    ],
)
def test_riders(number, expected):
    assert list(map(riders, paste(number)[0])) == expected


def test_a_second_gore_is_for_a_charge():
    assert [weapon.get("charge_only") for weapon in first(7)["weapons"]] == [None, True]


def test_what_follows_xp_is_kept():
    assert first(8)["wards"] == [{"against": ["fire"]}]


def test_a_rock_and_a_blowgun_are_missiles_and_a_bolt_is_a_special_attack():
    lout, pygmy, titan = paste(9)[0]
    for weapon in (lout["weapons"][1], pygmy["weapons"][0]):
        assert ("ranges" in weapon, "wc" in weapon) == (True, False)
    assert [(p["when"], p["kind"], p["damage"]) for p in powers(titan)] == [
        ("action", "lightning", "15d6")
    ]


def test_temporary_modifiers_and_hands_reach_the_weapon():
    (mace,) = first(11)["weapons"]
    assert (mace["to_hit"], mace["two_handed"]) == (2, True)


def test_a_gaze_beside_a_bite():
    assert powers(first(14)) == [
        {"when": "gaze", "condition": "petrified", "save": "transformation"}
    ]


def test_arrows_javelins_and_potions_are_counted():
    hero = first(22)
    assert [weapon["ammunition"] for weapon in hero["weapons"]] == [2, 3]
    assert [(potion["name"], potion["uses"]) for potion in hero["potions"]] == [
        ("Healing potion", 2)
    ]


def test_written_totals_are_final():
    kara, zed = (sheet_of(Fighter.model_validate(hero)).weapons[0] for hero in paste(26)[0])
    assert [(w.to_hit, str(w.melee_routine[0]), w.totals) for w in (kara, zed)] == [
        (2, "1d8+2", True),
        (2, "1d6", True),
    ]


def test_a_magician_of_a_party_sheet_has_his_three_spells():
    assert [spell["name"] for spell in first(27)["spells"]] == ["Sleep", "Light", "Charm person"]


def test_every_ability_of_a_gaunt_is_a_power():
    gaunt = first(19)
    assert (gaunt["undead"], gaunt["regenerates"], gaunt.get("notes")) == (True, 3, None)
    assert gaunt["wards"] == [{"against": ["sleep", "poison"]}, MAGIC_ONLY]


def test_every_ability_of_a_dungeon_is_a_power():
    rattler, hound, eye, king, adept, drowned = fighters = paste(28)[0]
    assert not any("notes" in fighter for fighter in fighters)
    assert (rattler["undead_type"], king["undead_type"], drowned["regenerates"]) == (1, 6, 1)
    assert rattler["wards"][1] == {"against": ["edged", "piercing"], "takes": "half"}
    assert king["wards"] == [{"against": ["weapons"], "unless": ["silver", "magic"]}]
    assert (hound["wards"], drowned["wards"]) == ([{"against": ["fire"]}], [{"against": ["cold"]}])
    breath = {
        "when": "action",
        "kind": "fire",
        "damage": "4d6",
        "cone": 20,
        "uses": 3,
        "ready_on": 2,
    }
    assert powers(hound) == [breath | {"save": "avoidance", "on_save": "halves"}]
    assert powers(eye) == [{"when": "gaze", "condition": "petrified", "save": "transformation"}]
    assert riders(king) == [{"kind": "drain", "drain": {"levels": 1}, "save": "death"}]
    assert riders(drowned) == [{"kind": "paralysis", "condition": "held", "save": "death"}]
    assert (len(adept["spells"]), len(adept["potions"])) == (9, 1)
    assert not any(spell.get("by_hand") for spell in adept["spells"])
    assert (adept["spells"][-1]["device"], adept["spells"][-1]["uses"]) == ("wand", 12)
    assert powers(adept) == [{"when": "always", "bonus": {"saves": 1}}]


def chance(foe, hero="Fighter"):
    sides = [{"name": "A", "fighters": [hero]}, {"name": "B", "fighters": [foe]}]
    odds = secha.odds(
        {"rules": "hyperborea", "sides": sides}, method="sample", fights=60, seed=1, workers=1
    )
    return odds.to_json()["win"]["A"]


def test_the_powers_work_in_the_fight():
    assert chance(first(19)) == 0  # whose plain sword cannot hurt it
    eye = paste(28)[0][2]
    assert chance(eye) < chance(eye | {"powers": []}) - 0.1


@pytest.mark.parametrize("header", ["Powers", "Abilities", "Способности"])
def test_a_column_of_powers_is_read_as_special(header):
    ghast, _ = one(f"Name,HD,AC,Damage,{header}\nGhast,4,4,1d8,Paralysis on a hit\n")
    assert [rider["condition"] for rider in riders(ghast)] == ["held"]


def test_an_unread_power_under_an_unknown_header_is_no_lore():
    ghast, _ = one("Name,HD,AC,#A,D,Tricks\nGhast,4,4,1,1d8,Paralysis on a hit; immune to sleep\n")
    assert ghast["notes"] == ["Tricks: Paralysis on a hit"]


def test_russian_damage_may_be_one_letter():
    ghoul, _ = one("Упырь: КБ 6 | КЗ 2 | #А 3/1 (когти/когти/укус) | У 1д3/1д3/1д4")
    assert blows(ghoul) == ["3/1 1d3/1d3/1d4"]
