"""Other games' numbers, and the layouts that they come in."""

import pytest

from secha.formats.importing import import_fighters
from tests.formats.support import read, refusal
from tests.hyperborea.importing.support import blows, one, powers, riders

OSE = (
    "Grub: AC 6 [13], HD 3* (13hp), Att 2 × claw (1d4), THAC0 17 [+2], MV 120’ (40’), "
    "SV D12 W13 P14 B15 S16 (3), ML 8"
)
LORD = (
    "Grub\nNo. Enc.: 1d4\nMovement: 120' (40')\nArmor Class: 6\nHit Dice: 3\nAttacks: "
    "2 (claws)\nDamage: 1d4/1d4\nSave: F3\nMorale: 8\nHoard Class: XX"
)
ADND = (
    'GRUB\nFREQUENCY: Rare\nARMOR CLASS: 6\nMOVE: 12"\nHIT DICE: 3\nNO. OF ATTACKS: 2\n'
    "DAMAGE/ATTACK: 1-4/1-4\nMAGIC RESISTANCE: Standard\nINTELLIGENCE: Low\nMORALE: Elite (13-14)"
)
WIZARDRY = "Grub: HD 3; AC 6[13]; Atk 2 claws (1d4); Move 12; Save 14; AL C; CL/XP 3/60"
BASIC = (
    "Grub\nArmor Class: 14\nHit Dice: 3\nNo. of Attacks: 2 claws\nDamage: 1d4 claw\nMovement: "
    "40' (10')\nSave As: Fighter: 3\nMorale: 8"
)
OSE_RU = (
    "Личинка: КБ 6 [13], КХ 3, Атаки 2 × коготь (1к4), Движение 120’ (40’), "
    "Спасброски С12 Ж13 П14 Д15 З16, Мораль 8"
)
ADND_RU = (
    'Личинка\nЧастота: редко\nКласс защиты: 6\nДвижение: 12"\nКости хитов: 3\nЧисло атак: 2\n'
    "Урон: 1-4/1-4\nМораль: 70%"
)
NOTE = (
    "---\nstatblock: inline\n---\n```statblock\nname: Grub\nac: 6 [13]\nhit_dice: 3\nspeed: "
    '"40\'"\nattack: 2 claws\ndamage: 1d4/1d4\n```\nIt burrows.'
)


@pytest.mark.parametrize(
    ("text", "dialect", "sv", "ml"),
    [
        (OSE, "bx", 16, 8),
        (LORD, "labyrinth-lord", 15, 8),
        (ADND, "adnd", 15, 8),
        (WIZARDRY, "swords-wizardry", 14, None),
        (BASIC, "basic-fantasy", 15, 8),
        (OSE_RU, "bx", 16, 8),
        (ADND_RU, "adnd", 15, 8),
        (NOTE, "obsidian", 15, None),
    ],
    ids=range(8),
)
def test_one_creature_is_the_same_in_every_dialect(text, dialect, sv, ml):
    imported = import_fighters(text)
    (grub,) = imported.fighters
    assert imported.dialect == dialect
    assert [grub.get(key) for key in ("ac", "hd", "mv", "sv", "ml", "notes")] == [
        6,
        "3",
        40,
        sv,
        ml,
        None,
    ]
    assert blows(grub) in (["2/1 1d4"], ["2/1 1d4/1d4"])


def test_five_saves_are_ours_in_another_order():
    assert one(OSE)[0]["saves"] == {"death": 4, "device": 3, "transformation": 2, "avoidance": 1}


def test_the_dialect_is_said_once_for_a_file():
    assert (
        read(f"{WIZARDRY}\n\n{WIZARDRY}".replace("Grub", "Worm", 1))[1].count("Swords & Wizardry")
        == 1
    )


@pytest.mark.parametrize(
    ("dialect", "ac", "mv"),
    [(None, 5, 40), ("Basic-Fantasy", 6, 40), ("hyperborea", 5, 12)],
)
def test_a_dialect_that_is_named_overrules_the_guess(dialect, ac, mv):
    (grub,) = import_fighters("Grub: AC 14, HD 3, MV 12", dialect=dialect).fighters
    assert (grub["ac"], grub["mv"]) == (ac, mv)


def test_an_unknown_dialect_is_refused():
    assert "“adnd”" in refusal(import_fighters, OSE, dialect="add")


def test_a_sheet_has_one_way_of_counting_too():
    fighters, _ = read("Monster,HD,AC,#A,D\nTern,1,10,1,1d4\nHeron,2,14,1,1d6")
    assert [fighter["ac"] for fighter in fighters] == [9, 5]


@pytest.mark.parametrize(
    ("movement", "mv", "fly"),
    [
        ('9"/24"', 30, 80),
        ("30' (10') / 180' (60') flying", 10, 60),
        ("6 (Fly 18)", 20, 60),
        ("20 (полёт 70)", 20, 70),
    ],
)
def test_a_flying_rate_is_flight(movement, mv, fly):
    bat, _ = one(f"Bat: AC 6; HD 1; MV {movement}")
    assert (bat["mv"], bat["fly"], bat.get("notes")) == (mv, fly, None)


def test_what_a_page_says_of_a_family_holds_for_its_members_and_no_others():
    page = """\
# Wyrm

- **Breath weapon:** Three times per day. All suffer 4d6 damage (**save versus breath** for half).

## Rime Wyrm

| Armour Class | 2 [17] |
| --- | --- |
| Hit Dice | 7** (31hp) |
| Attacks | 1 × bite (2d10) or breath |

- **Breath weapon:** 60’ long line of [cold](/wiki/Cold "Cold").

# Mole

- **Immunity:** Unharmed by fire.

## Ash Mole

| Armour Class | 7 [12] |
| --- | --- |
| Hit Dice | 1 (4hp) |
"""
    wyrm, mole = read(page)[0]
    assert [(p["line"], p["damage"], p["kind"], p["uses"]) for p in powers(wyrm)] == [
        (60, "4d6", "cold", 3)
    ]
    assert ("wards" in wyrm, "powers" in mole, mole["wards"]) == (
        False,
        False,
        [{"against": ["fire"]}],
    )


def test_a_notes_traits_are_powers_and_its_actions_stand_for_missing_attacks():
    note = """```statblock
name: Asp
hit_dice: 2
traits:
  - name: Poison
    desc: Those bitten must save vs. Poison or die.
actions:
  - {name: Bite, desc: "D20 to hit, 1d4"}
```"""
    asp, _ = one(note)
    assert (blows(asp), riders(asp)[0]["condition"]) == (["1/1 1d4"], "dead")


@pytest.mark.parametrize("line", ['attack: "1 bite', "a: &a [x]\nb: [*a, *a]", "a: " + "[" * 2000])
def test_a_broken_note_is_named_and_refuses_no_other(line):
    fighters, warnings = read(f"{NOTE}\n```statblock\nname: Bad\n{line}\n```\n.")
    assert len(fighters) == 1
    assert "is not plain YAML" in warnings
