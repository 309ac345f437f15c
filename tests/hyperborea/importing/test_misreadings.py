"""Wordings that are easy to read as something else."""

import pytest

from tests.formats.support import read
from tests.hyperborea.importing.support import blows, one, powers, riders
from tests.hyperborea.importing.test_abilities import BLOCK, brute, gained, wards


def armed(attacks, damage=""):
    return one(f"Brute\nAC: 6\nHD: 4\nAttacks: {attacks}" + f"\nDamage: {damage}" * bool(damage))[0]


def described(prose):
    return one(f"{BLOCK}\n\n{prose}")[0]


@pytest.mark.parametrize(
    ("attacks", "damage", "expected"),
    [
        ("1 mace or 1 fist, 1 bite", "1d6 mace or 1d2 fist, 1d3 bite", ["1d6/1d3", "1d2/1d3"]),
        ("1 mace or 1 gore, 1 bite", "1d6 mace or 1d2 gore, 1d3 bite", ["1d6", "1d2/1d3"]),
        (
            "1 beak, 1 tail or 1 kick, 1 tail",
            "1d8 beak, 1d4 tail, 1d6 kick",
            ["1d8/1d4", "1d6/1d4"],
        ),
        (
            "1 wolf bite, 1 snake bite or breath",
            "1d8 bite (wolf or snake), 3d6 snake breath",
            ["1d8/1d8"],
        ),
        ("1 × kick, butt, or special", "1d8", ["1d8"]),
        ("wolf: 1 × bite (1d8), ram: 1 × butt (1d4)", "", ["1d8/1d4"]),
        ("Ink cloud (2/day)", "", []),
    ],
)
def test_each_attack_has_its_own_damage(attacks, damage, expected):
    assert [weapon["damage"] for weapon in armed(attacks, damage).get("weapons", [])] == expected


@pytest.mark.parametrize(
    ("attacks", "damage", "expected", "noted"),
    [
        ("1 × bite (2d4) or 1 × butt (5d6 hull damage)", "", "1/1 2d4", "5d6"),
        ("3", "1d3/1d3/1d8 + 2d4", "3/1 1d3/1d3/1d8", "2d4"),
    ],
)
def test_a_roll_that_is_no_blow_stays_a_note(attacks, damage, expected, noted):
    fighter = armed(attacks, damage)
    assert blows(fighter) == [expected]
    assert noted in " ".join(fighter["notes"])


def test_what_follows_a_whole_routine_is_a_rider():
    (venom,) = riders(armed("3 (2 claws, 1 bite)", "1d3/1d3/1d6, poison"))
    assert (venom["kind"], venom["attacks"]) == ("poison", [3])
    fighter = armed("1", "2-12 (+1-6 acid)")
    assert "to_hit" not in fighter["weapons"][0]
    assert riders(fighter) == [{"damage": "1d6", "kind": "acid"}]


def test_an_attack_that_constricts_squeezes_once_when_it_hits():
    text = "Boa: AC 6, HD 3, Att 1 bite (1d3), 1 constrict (1d8)\nConstriction: 1d8 damage "
    (coils,) = riders(one(text + "immediately and on each subsequent round.")[0])
    assert (coils.get("damage"), coils["ongoing"]) == (None, "1d8")


def test_a_treasure_type_is_no_key_for_damage():
    text = "Husk\nAC 6\nHD 3\nAtt 1 × touch (1d8)\nTT D\nParalysing look: only by moonlight."
    assert riders(one(text)[0]) == []


def test_hit_points_per_round_are_no_key():
    assert gained(described("It regenerates 2 hit points per round.")) == {"regenerates": 2}


def test_a_markdown_heading_outranks_a_description_with_no_full_stop():
    fighter, _ = one("## Dust Wisp\n\nLittle clouds of grey grit\n\nAC 6, HD 2, Att 1 × bite (1d4)")
    assert fighter["name"] == "Dust Wisp"


@pytest.mark.parametrize(
    "prose",
    [
        "Its eggs are immune to fire.",
        "Its pelt makes a cloak that is immune to cold.",
        "Его хозяин невосприимчив к страху.",
        "They keep lizards that can breathe fire for 2d6 damage (save vs. breath for half).",
        "Their darts are smeared with poison, and anyone hit must save vs. poison or die.",
        "Anyone touching it must save vs. poison or die.",
        "Those bitten by queens must save vs. poison or die.",
        "Immune to most spells.",
        "Swallow: on an attack roll of 5 or more than it needs, 2d6 damage per round.",
    ],
)
def test_a_power_that_is_not_surely_his_stays_a_note(prose):
    fighter = described(prose)
    assert gained(fighter) == {}
    assert fighter["notes"]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("half damage from sharp weapons", wards("edged", takes="half")),
        ("hit only by silver or +1 weapons", wards("weapons", unless=["silver", "magic"])),
        ("On the other hand it takes double damage from cold", wards("cold", takes="double")),
        ("surprise (1-4)", {"ambush": 2}),
        ("regeneration (2), summons bats, fly (40')", {"regenerates": 2, "fly": 40}),
    ],
)
def test_a_trait_is_read(text, keys):
    assert gained(brute(text)) == keys


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("stench", {"when": "aura", "bonus": {"to_hit": -2}, "once_a_fight": True}),
        ("Зловоние: спас от яда или -1 к попаданию", {"bonus": {"to_hit": -1}, "save": "death"}),
        (
            "Terror: the sight of it causes fear unless a sorcery save is made",
            {"when": "aura", "condition": "afraid", "save": "sorcery"},
        ),
        ("Slowing: every other round, range 20'", {"condition": "slowed", "range": 20, "pause": 1}),
        ("Mind control: twice per day, all within 20 ft", {"targets": "all", "uses": 2}),
        ("Petrifying breath: 40' long, 10' wide", {"line": 40, "save": "transformation"}),
        ("Spray: a hit gives -1 to attack rolls", {"attack_roll": True, "save": None}),
        (
            "Glow: creatures within 10 feet of it take 1d4 fire damage each round",
            {"when": "aura", "range": 10, "damage": "1d4"},
        ),
    ],
)
def test_a_power_is_read(text, keys):
    (power,) = powers(brute(text))
    assert {key: power.get(key) for key in keys} == keys


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("rear claws (1-4/1-4)", {"when": "all_hit", "damage": "1d4+1d4", "attacks": [1, 2]}),
        ("hug if hit with both paws (2d4)", {"when": "all_hit", "damage": "2d4"}),
        ("swallows whole on 19-20", {"natural": 19, "holds": True}),
        ("touch turns to stone", {"condition": "petrified", "save": "transformation"}),
        ("drain 1 level with hit", {"drain": {"levels": 1}}),
        ("Chill: a hit drains a single level", {"drain": {"levels": 1}}),
        ("Charging bite: double damage", {"when": "charge", "damage": "1d6"}),
        ("Venom: death save or paralysis, followed by death in 3 rounds", {"delay": None}),
        (
            "Venom: death save or -1 on attack rolls and saves for 4 rounds",
            {"bonus": {"to_hit": -1, "saves": -1}, "duration": "4"},
        ),
    ],
)
def test_a_rider_is_read(text, keys):
    (rider,) = riders(brute(text))
    assert {key: rider.get(key) for key in keys} == keys


def test_fear_beside_an_attack_is_the_dread_that_the_description_tells_of():
    text = "Shade: AC 6, HD 3, Att 1 touch (1d6) + fear\n\nSeeing it, all must save vs. spells or "
    fighter, _ = one(text + "flee for 1d4 rounds.")
    assert (riders(fighter), [power["duration"] for power in powers(fighter)]) == ([], ["1d4"])


def test_a_spell_may_be_the_title_of_a_power():
    assert [s["uses"] for s in brute("Haste: twice per day, as the spell")["spells"]] == [2]
    assert "spells" not in brute("Haste: twice per day, as the spell, if it has fed")


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,HD,AC,Powers\nNewt,2,7,Immune to fire",
        "Name,HD,AC,Weapon,Damage,Powers\nNewt,2,7,Bite,1d6,Immune to fire",
    ],
)
def test_a_sheet_of_our_own_columns_may_have_prose_under_powers(sheet):
    (newt,), _ = read(sheet)
    assert newt["wards"] == [{"against": ["fire"]}]
    assert [weapon["name"] for weapon in newt.get("weapons", [])] == ["Bite"] * ("Bite" in sheet)


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Immunity (Mind Effects,\n\nPoison)", wards("mind", "poison")),
        ("Immunity (Cold, Spells < 3 level)", wards("cold")),
        ("Immunity (Stings, Poison)", wards("poison")),
        ("vulnerable to silver", {}),
        ("immune to fire, geas, charm, and poison", wards("fire")),
        ("invulnerable to acid, death magic", wards("acid", "death")),
        ("silver/magic weapons to hit", wards("weapons", unless=["silver", "magic"])),
        ("camouflage. Hide: in reedy surroundings it surprises on 1-4", {}),
        ("Poison darts: anyone hit must save vs. poison or die", {}),
        ("Immunity to Non-Silver Weapons", wards("weapons", unless=["silver", "magic"])),
        ("silver or magic weapon needed to hit", wards("weapons", unless=["silver", "magic"])),
        ("iron or magic weapon needed to hit", {}),
        ("immune to normal weapons, fire, sleep", wards("plain weapons", "fire", "sleep")),
        ("40% resistant to sleep and charm", wards("sleep", "charm", chance=40)),
        ("Stripes: in reedy surroundings it surprises on 1-4", {}),
    ],
)
def test_a_list_of_defences_is_read_as_far_as_it_is_known(text, keys):
    assert gained(brute(text)) == keys


def test_one_line_of_movement_has_one_scale():
    fighter, _ = one("Kite\nMove: 30 ft., 120 ft. (Fly)\nArmor Class: 5\nHit Dice: 3\nSave: F2")
    assert (fighter["mv"], fighter["fly"]) == (30, 120)


def test_attacks_may_go_on_after_a_blank_line():
    assert blows(armed("2x Claw (1d4)\n\nBite (1d8) Tail (1d2)\n\nML: 8")) == [
        "4/1 1d4/1d4/1d8/1d2"
    ]


def test_a_weapon_that_is_left_to_the_game_master_is_kept_beside_a_bite():
    assert blows(armed("Bite (1d4) or Weapon (by weapon)")) == ["1/1 1d4", "1/1 1d6"]


def test_a_touch_with_no_dice_carries_its_drain():
    fighter = armed("Touch (special)\nSpecial: energy drain")
    assert (blows(fighter), riders(fighter)[0]["drain"]) == (["1/1 0"], {"levels": 1})


def test_a_hug_needs_only_the_claws_of_a_bare_routine():
    assert riders(armed("3", "1d3/1d3/1d8\nSpecial: hug"))[0]["attacks"] == [1, 2]


def test_hurled_rocks_have_their_stated_damage():
    assert blows(brute("hurls boulders for 2-20 damage"))[-1] == "1/1 2d10"


def test_a_flight_that_was_converted_is_named():
    _, warnings = one("Kite\nFrequency: rare\nMove: 90 ft, 210 ft flying\nAC: 5\nHD: 3")
    assert "flies at 70" in warnings


def test_a_short_move_in_feet_is_no_mark_of_a_game_that_counts_by_the_turn():
    assert one("Newt\nMove: 40 ft.\nArmor Class: 5\nHit Dice: 3\nMorale: 8")[0]["mv"] == 40


def test_a_drain_is_read_from_the_sentence_that_calls_him_undead():
    text = f"{BLOCK} | Special: level drain | ML 9\n\nBrutes are undead that drain two levels."
    fighter, _ = one(text)
    assert (fighter["undead"], riders(fighter)[0]["drain"]) == (True, {"levels": 2})
