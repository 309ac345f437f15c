"""Kinds of wording that published modules, bestiaries and translations use. All are invented."""

import pytest

from tests.formats.support import read
from tests.hyperborea.importing.support import blows, one, powers, riders
from tests.hyperborea.importing.test_abilities import BLOCK, brute, gained, wards

RUSSIAN = (
    "Болотник\nКБ: 6, КЗ: 3* (14 оз), Атака: 1 × укус (к8 или исходя из оружия), ДПКБ0: 17, "
    "Скорость: 60’ (20’) / 150’ (50’) летающий, Боевой дух: 9, МВ: любое, Кол-во: 0 (к4)"
)
TOADS = """\
Toad

\tMarsh\tGiant
Armour Class:\t7\t6
Hit Dice:\t2\t4
Attacks:\t1\t1
Damage:\t1d4\t2d4

They are immune to poison. The marsh toad regenerates 1 hp per round, the giant one 2.

Marsh Toad: It surprises on a 1-4.

Giant Toad: It is immune to cold.
"""


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("‘ Sorcery Resistance: 5-in-20 sorcery resistance", wards("sorcery", chance=25)),
        ("immune to normal weapons, including most magical ones", wards("weapons")),
        (
            "immune to cold, polymorph, and fire, as well as sleep, charm and hold",
            wards("cold", "fire", "sleep", "charm", "paralysis"),
        ),
        ("immune to fire and elemental spells", wards("fire")),
        ("immune to fire and cold, paralysis", wards("fire", "cold")),
        ("splits when cut, immune to cold", wards("cold")),
        ("невосприимчив к заклинаниям сон и очарование", wards("sleep", "charm")),
        ("невосприимчив к заклинаниям, влияющим на разум", wards("mind")),
        ("Застать врасплох: на 1--4, за счёт окраски", {"ambush": 2}),
        ("Attack rate 2/1 vs. opponents of 1 HD or less", {"heroic_fighting": True}),
        ("turn undead, backstab (x2)", {"ta": 4, "backstab": True}),
    ],
)
def test_a_trait_is_read(text, keys):
    assert gained(brute(text)) == keys


@pytest.mark.parametrize(
    "text",
    [
        "hardens when wet, making it immune to fire",
        "the beast is not, as some say, immune to fire",
        "splits when cut, immune to cold, but only at night",
        "невосприимчив к заклинаниям, создающим свет",
        "Venom: save vs poison or take 1d4 damage. It takes 2d4 more on round 2.",
        "Ужас: кто увидит его, делает спасбросок против паралича или будет парализован на месте, "
        "если один",
        "Cloud: every 3 rounds if it is angry, as the cloudkill spell",
    ],
)
def test_what_is_unsure_stays_a_note(text):
    fighter = brute(text)
    assert (gained(fighter), bool(fighter["notes"])) == ({}, True)


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Breath: a cloud 80' long, 30' wide, for 3d6 damage", {"cone": 80, "area": None}),
        ("Breath: a bolt 80-ft long and 5-ft wide, for 3d6 damage", {"line": 80, "cone": None}),
        ("Breath: 2d6 damage to all within 10 feet", {"cone": 10, "on_save": "halves"}),
        ("Breath: 2d6 damage, save vs breath negates", {"on_save": "negates"}),
        (
            "Fumes: every 4 rounds, a 10-foot cloud, as the cloudkill spell",
            {"area": 10, "pause": 3, "condition": "dead", "max_hd": 4},
        ),
        (
            "Hum: can mesmerize one within 60 feet. On a failed sorcery save he enters a trance",
            {"range": 60, "condition": "held", "save": "sorcery"},
        ),
    ],
)
def test_a_power_has_its_own_reach_and_limits(text, keys):
    (power,) = powers(brute(text))
    assert {key: power.get(key) for key in keys} == keys


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Bite delivers poison; death (poison) save or die", {"attacks": [3], "condition": "dead"}),
        ("If both claws strike one man, rend for 1d8 hp damage", {"when": "all_hit"}),
        (
            "poison\nXP 20\n\nAnyone bitten must save vs poison or be paralysed.",
            {"kind": "poison", "condition": "held"},
        ),
        (
            "Иссушение: попадание отнимает один уровень (например, заклинания и спасброски)",
            {"drain": {"levels": 1}, "save": None},
        ),
    ],
)
def test_a_rider_is_told_in_several_clauses(text, keys):
    (rider,) = riders(brute(text))
    assert {key: rider.get(key) for key in keys} == keys


@pytest.mark.parametrize(
    ("bite", "joint", "other"),
    [
        ("Those bitten save vs poison or die", ", and ", "its gaze petrifies (save vs stone)"),
        ("Its bite is poisonous (save or die)", " and ", "its breath does 3d6 fire damage"),
        ("Its bite is poisonous (save or die)", ", ", "its aura does 1d6 cold damage"),
        ("poisonous bite", " as well as ", "petrifying gaze"),
    ],
)
def test_a_bite_and_another_power_in_one_sentence_are_read_as_if_apart(bite, joint, other):
    apart = riders(brute(bite)), powers(brute(other))
    assert all(apart)
    for text in (bite + joint + other, other + joint + bite):
        assert (riders(brute(text)), powers(brute(text))) == apart


@pytest.mark.parametrize(
    "text",
    [
        "Its gaze and its touch petrify (save vs stone)",
        "Its breath does 3d6 damage and paralyses on touch",
    ],
)
def test_a_sentence_about_one_power_stays_whole(text):
    assert (len(powers(brute(text))), riders(brute(text))) == (1, [])


def test_a_gaze_that_petrifies_does_not_take_the_outcome_of_the_next_sentence():
    text = "Its gaze petrifies (save vs stone). Those bitten save vs poison or die."
    assert powers(one(f"{BLOCK}\n\n{text}")[0]) == []


@pytest.mark.parametrize(
    ("heading", "name"),
    [("3 орка", "Орк"), ("5 скелетов", "Скелет"), ("2 медведя", "медведя")],
)
def test_a_name_declined_after_its_count_is_mended_if_the_catalogue_has_it(heading, name):
    fighter, _ = one(f"{heading}: AC 6 | HD 1 | D 1d6")
    assert (fighter["name"], fighter["count"]) == (name, int(heading[0]))


def test_the_usual_regeneration_yields_to_a_number_that_was_not_understood():
    text = f"{BLOCK} | Special: regeneration | XP 9\n\nAfter a rest it regenerates 5 hp per round."
    assert "regenerates" not in one(text)[0]


def test_spells_at_will_need_no_colon():
    imp, _ = one(f"{BLOCK}\nSpells: At will (one at a time), can cast darkness, light.")
    assert [(s["name"], s["uses"]) for s in imp["spells"]] == [("Darkness", 99), ("Light", 99)]


def test_a_russian_translation_of_bx_is_read_whole():
    fighter, _ = one(RUSSIAN)
    numbers = [fighter.get(key) for key in ("hp", "fa", "mv", "fly", "ml", "count", "notes")]
    assert (numbers, blows(fighter)) == ([14, 3, 20, 50, 9, None, None], ["1/1 1d8"])


def test_osric_gives_feet_for_a_turn_and_a_type_of_undead():
    shade, _ = one(
        "Shade (turned as type 4)\nFrequency: Rare\nMove: 30-ft; 240-ft flying (AA:IV)\n"
        "Armour Class: 7\nHit Dice: 3\nLevel/XP: 3 HD: 2/50+2/hp 4 HD: 3/90+3/hp"
    )
    keys = ("name", "mv", "fly", "undead_type", "notes")
    assert [shade.get(key) for key in keys] == ["Shade", 10, 80, 4, None]


def test_one_of_animal_intelligence_is_an_animal():
    text = "Wolf\nArmour Class: 7\nHit Dice: 2\nAttacks: 1\nDamage: 1d6\nIntelligence: Animal"
    assert one(text)[0]["creature"] == "animal"


def test_a_description_under_a_table_goes_to_those_whom_it_names():
    marsh, giant = read(TOADS)[0]
    assert (marsh["name"], giant["name"]) == ("Toad, Marsh", "Toad, Giant")
    assert gained_of(marsh) == (["poison"], 2, None)
    assert gained_of(giant) == (["poison", "cold"], None, None)
    assert "regenerates" in giant["notes"][0]


def gained_of(toad):
    harms = [harm for ward in toad["wards"] for harm in ward["against"]]
    return harms, toad.get("ambush"), toad.get("regenerates")


def test_a_class_and_level_stand_for_hit_dice_and_gear_is_not_counted_twice():
    mage, _ = one(
        "Ilse (MU5): HP 14; AC 7[12]; Atk +1 dagger (1d4+1); Move 12; Save 11\n"
        "Equipment: +1 leather armor, +1 dagger"
    )
    assert [mage.get(key) for key in ("hd", "fa", "hp", "notes")] == ["5", 2, 14, None]


@pytest.mark.parametrize(
    ("text", "weapons"),
    [
        ("Orcs (AC 7, HD 1, #AT 1, D 1-6) wait here, 2 of them asleep", ["1/1 1d6"]),
        ("Ulf: AC 4; HD 3; Atk +1 sword, +3 vs. trolls (1d8+1)", ["1/1 1d8+1"]),
        ("Trog: AC 5; HD 2; #AT 2 or 1; D 1-3/1-3 or by weapon", ["2/1 1d3/1d3", "1/1 1d6"]),
    ],
)
def test_a_modules_line_gives_its_attacks_and_no_others(text, weapons):
    assert blows(one(text)[0]) == weapons


def test_a_blogs_page_with_a_table_in_it_gives_its_stat_blocks():
    prose = "The road goes on through the marsh for a day and a night, and then ends.\n\n" * 4
    page = (
        "---\nlayout: post\ntitle: The marsh\n---\n\n"
        f"| Name | AC | HD |\n|---|---|---|\n| Toad | 7 | 2 |\n\n{prose}## Heron\n\n"
        "AC 6, HD 3, Att 1 × beak (1d6), MV 120' (40'), ML 7, AL N, XP 35\n\n"
        "- Old ones: the marsh also holds one with HD 5.\n"
    )
    assert [(f["name"], f["hd"]) for f in read(page)[0]] == [("Heron", "3")]


def test_prose_under_a_table_is_no_fighter():
    prose = "All of them keep to the marsh by day, and 2 of them watch the road at night."
    fighters, warnings = read(f"| Name | AC | HD | D |\n| Toad | 7 | 2 | 1d4 |\n\n{prose}")
    assert ([f["name"] for f in fighters], "row 4 was left out" in warnings) == (["Toad"], True)


@pytest.mark.parametrize(
    ("text", "ac"), [("as chain and shield", 4), ("как у кожаного доспеха", 7)]
)
def test_an_armour_class_may_be_given_as_an_armour(text, ac):
    assert one(f"Guard: HD 1; AC {text}; ML 7")[0]["ac"] == ac


def test_rear_claws_do_as_much_again_as_the_fore():
    assert riders(brute("rear claws")) == [
        {"when": "all_hit", "attacks": [1, 2], "damage": "1d4+1d4"}
    ]


def test_a_breath_at_will_has_no_limit():
    (breath,) = powers(brute("Breath: at will, a 20' cone for 2d6 damage"))
    assert "uses" not in breath


def test_a_later_save_with_an_unknown_outcome_does_not_ward_off_a_swallow():
    text = "Swallow whole: on a natural 20, 1d6 damage per round. Save vs death or be digested."
    assert "save" not in riders(brute(text))[0]


def test_one_of_two_classes_has_the_higher_level():
    assert one("Elf (Chaotic MU2/Thf4): HP 9; AC 7[12]; Move 12")[0]["hd"] == "4"


def test_a_breath_takes_its_shape_from_the_next_sentence():
    text = (
        "Bull: AC 2, HD 8, Att 1 × gore (2d6) or 1 × breath (petrification)\n\n"
        "Its breath turns men to stone. It covers ground 50' long by 10' wide."
    )
    (breath,) = powers(one(text)[0])
    assert (breath["line"], breath["condition"]) == (50, "petrified")


def test_a_breath_does_not_take_the_damage_of_the_claws_beside_it():
    text = "Breath: it strikes with claws for 1d2 damage, and breathes every other round for 2d6."
    (breath,) = powers(brute(text))
    assert (breath["damage"], breath["pause"]) == ("2d6", 1)


def test_a_rock_flies_as_far_as_its_longer_range():
    giant, _ = one(
        "Giant: AC 4 | HD 8 | #A 1/1 (hurled rock) | D 2d8 | Special: "
        "Hurl Boulder: Can hurl a boulder to a range of 90 (or to 180 at -2 to hit)"
    )
    assert giant["weapons"][0]["ranges"] == [60, 120, 180]


def test_a_stat_block_of_a_fighter_is_no_sheet_headed_fighter():
    assert one("Fighter (Ftr5): HP 20; AC 4[15]; Move 12\nSpecial: alertness, swims")[0]["hp"] == 20
