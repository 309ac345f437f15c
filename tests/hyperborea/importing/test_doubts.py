"""What is not surely his, or not surely understood, takes no effect."""

import pytest

from tests.formats.support import read
from tests.hyperborea.importing.support import blows, one, powers, riders
from tests.hyperborea.importing.test_abilities import BLOCK, brute, gained, wards

FIELDS = "Mire Cat\nSize: Large\nType: {}\nHabitat: Fens,\n\nMoors\nMove: 40\nAC: 6\nHD: 4\n"


@pytest.mark.parametrize(
    "special",
    [
        "Immune to fire (mundane)",
        "Surprises on 1-4 (marsh)",
        "Cold resistance (+2 to saves)",
        "Resistance to turning",
        "Hug (2d8) on 17+",
        "Poison gas",
        "Poison: whoever is bitten must save vs. poison or die in 2d6 minutes",
        "Poison: anyone who eats its liver must save vs. poison or die",
        "Paralysis: a foe hit by two claws must save vs. paralysis or be paralysed",
        "Breath: every 1d4 rounds, a 40-foot cone for 6d6 damage",
        "Breath: a 40-foot cone or a 90-foot line, for 6d6 damage",
        "Aura: it wilts grass within 90 feet. All within 20 feet must save vs. spells or flee",
        "Blood drain: those bitten must save vs. paralysis or be paralysed",
    ],
)
def test_a_limit_that_is_not_understood_leaves_a_note(special):
    fighter = brute(special)
    assert (gained(fighter), bool(fighter["notes"])) == ({}, True)


@pytest.mark.parametrize(
    "prose",
    [
        "Boots made of its hide are immune to fire.",
        "They hunt newts, which regenerate 3 hp per round.",
        "Elves are immune to paralysis.",
        "Starting at level 5, brutes take half damage from cold.",
        "It is shy.\n\nWisp\nWisps are lights of the fen.\n\nGlow: It is immune to cold.",
        "It is shy.\n\nWisp\nGlow: A wisp is immune to cold.",
        "It is shy.\n\nAs a Class\nA player may be one of them.\n\nSpecial Abilities: flight",
    ],
)
def test_what_is_said_of_others_is_not_his(prose):
    assert gained(one(f"{BLOCK}\n\n{prose}")[0]) == {}


def test_a_heading_of_his_own_ends_nothing():
    text = f"{BLOCK}\n\nIt is shy.\n\nBrutes\nBrutes are immune to cold and fire."
    assert gained(one(text)[0]) == wards("cold", "fire")


@pytest.mark.parametrize(
    ("special", "prose"),
    [
        ("Rock throwing", "Rock throwing: Its stones carry 40/80/120 and do 4d6 damage."),
        ("Fear", "If a thrown pot hits, some victims must save vs. spells or flee."),
    ],
)
def test_the_usual_numbers_do_not_replace_unread_ones(special, prose):
    assert gained(one(f"{BLOCK} | Special: {special}\nXP: 50\n\n{prose}")[0]) == {}


@pytest.mark.parametrize(
    "line",
    [
        "Magic Resistance: saves vs poison as if 3 levels higher",
        "It is harmed by two spells: haste",
    ],
)
def test_a_defence_is_no_weapon(line):
    assert gained(one(f"{BLOCK}\n{line}")[0]) == {}


def test_a_touch_is_not_in_his_dagger():
    text = "Crone\nAC: 6\nHD: 4\nAttacks: dagger (1d4)\n\nCold touch: Her touch drains 1 level."
    assert riders(one(text)[0]) == []


def test_a_later_save_does_not_ward_the_power_off():
    (rider,) = riders(brute("Swallow: 1d8 damage per round, and save vs. death to act inside"))
    assert (rider["ongoing"], rider.get("save")) == ("1d8", None)


def test_details_that_change_a_power():
    assert riders(brute("Poison: save vs. poison or die in 1d6x10 minutes"))[0]["delay"] == "60"
    assert riders(brute("Rake: 1d4 damage per claw"))[0]["damage"] == "1d4+1d4"
    assert powers(brute("Breath: 2d6 fire damage to a single victim"))[0]["targets"] == 1


def test_an_unknown_immunity_does_not_hide_the_next():
    fighter = brute("Immunity (Fire, Curses, Cold, Spells < 3 level, Weapons < +2)")
    assert [ward["against"] for ward in fighter["wards"]] == [["fire"], ["cold"], ["weapons"]]
    assert fighter["notes"]


def test_a_weapon_is_an_attack_of_its_own():
    text = "Brute\nAC: 6\nHD: 4\nAttacks: 2x Weapon (By weapon) Tail (2d8)"
    assert blows(one(text)[0]) == ["3/1 1d6/1d6/2d8"]


@pytest.mark.parametrize(
    ("given", "hd"), [("8 + 1d2", "8+2"), ("9+1d6+1", "9+5"), ("7+1-4", "7+3")]
)
def test_rolled_extra_hit_points_count_at_their_mean(given, hd):
    fighter, warnings = one(f"Brute\nAC: 6\nHD: {given}")
    assert fighter["hd"] == hd
    assert f"HD {hd} for {given}" in str(warnings)


@pytest.mark.parametrize("gap", [" ", " & "])
def test_a_table_of_levels_is_no_fighter(gap):
    rows = ["Level,XP,Hit Dice", "1,0,1d8", "2,2000,2d8", "10,90000,+2 hp", "11,99000,+4 hp"]
    fighters, _ = read("Brute\nAC: 6\nHD: 4\n\nAdvancement\n" + "\n".join(rows).replace(",", gap))
    assert [fighter["name"] for fighter in fighters] == ["Brute"]


def test_an_unknown_field_is_no_name():
    fighters, _ = read(FIELDS.format("Ooze") + "\n" + FIELDS.format("Construct"))
    assert [(f["name"], f["size"], f["creature"]) for f in fighters] == [
        ("Mire Cat", "L", "other"),
        ("Mire Cat", "L", "construct"),
    ]


@pytest.mark.parametrize(
    ("name", "kind"),
    [("Salt Elemental", "other"), ("Pale Ooze", "other"), ("Giant Dragonfly", None)],
)
def test_a_name_tells_what_is_neither_person_nor_animal(name, kind):
    assert one(BLOCK.replace("Brute", name))[0].get("creature") == kind
