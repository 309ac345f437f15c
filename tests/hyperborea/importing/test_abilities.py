"""Powers from text."""

import re

import pytest

from secha.hyperborea.importing.abilities import phrases
from tests.hyperborea.importing.support import one, powers, riders

BLOCK = "Brute: AC 6 | HD 4 | #A 3/1 (claw/claw/bite) | D 1d4/1d4/1d6"
PLAIN = one(BLOCK)[0]


def brute(special):
    return one(f"{BLOCK} | Special: {special}")[0]


def gained(fighter):
    keys = {key: value for key, value in fighter.items() if PLAIN.get(key) != value}
    return {key: value for key, value in keys.items() if key not in ("notes", "lore")}


def wards(*against, **keys):
    return {"wards": [{"against": list(against)} | keys]}


@pytest.mark.parametrize(
    ("texts", "keys"),
    [
        (
            [
                "Immune to fire, cold and poison",
                "иммунитет к огню, холоду и яду",
                "Immunities: fire, cold, poison",
            ],
            wards("fire", "cold", "poison"),
        ),
        (
            ["unaffected by sleep or charm spells", "невосприимчив к сну и очарованию"],
            wards("sleep", "charm"),
        ),
        (
            [
                "+2 or better weapon to hit",
                "Only hit by +2 weapons",
                "ранить можно только оружием +2",
            ],
            wards("weapons", unless=["+2"]),
        ),
        (
            [
                "hit only by silver or magic weapons",
                "уязвим только для серебряного или магического оружия",
            ],
            wards("weapons", unless=["silver", "magic"]),
        ),
        (
            [
                "immune to normal weapons",
                "cannot be harmed by non-magical weapons",
                "ранит только магическое оружие",
            ],
            wards("weapons", unless=["magic"]),
        ),
        (
            ["takes half damage from fire", "получает половину урона от огня", "fire resistance"],
            wards("fire", takes="half"),
        ),
        (["double damage from cold", "двойной урон от холода"], wards("cold", takes="double")),
        (["Lightning heals it", "лечится молнией"], wards("lightning", takes="healing")),
        (["+2 to saves vs. poison", "+2 к спасброскам против яда"], wards("poison", saves=2)),
        (
            ["25% magic resistance", "Magic resistance: 25%", "сопротивление магии 25%"],
            wards("sorcery", chance=25),
        ),
        (["Undead Type 4", "нежить (тип 4)"], {"undead": True, "undead_type": 4}),
        (
            [
                "regenerates 2 hp/round (except fire or acid)",
                "регенерирует 2 хп в раунд, кроме огня и кислоты",
            ],
            {"regenerates": 2, "not_regenerated": ["fire", "acid"]},
        ),
        (["flies at 80", "летает со скоростью 80"], {"fly": 80}),
        (["surprises on 1-4", "Surprise: 4-in-6", "застаёт врасплох на 1-4"], {"ambush": 2}),
    ],
)
def test_a_trait_is_read_in_any_wording(texts, keys):
    for text in texts:
        fighter = brute(text)
        assert (gained(fighter), fighter.get("notes")) == (keys, None), text


@pytest.mark.parametrize(
    ("texts", "rider"),
    [
        (
            [
                "Venom: bite victim must make death save at -2 or suffer 2d6 hp damage",
                "ядовитый укус: спас от яда со штрафом -2 или 2к6 урона",
            ],
            {
                "kind": "poison",
                "damage": "2d6",
                "save": "death",
                "save_modifier": -2,
                "attacks": [3],
            },
        ),
        (
            [
                "Claws paralyze for 1d6 rounds (save vs. paralysis)",
                "когти парализуют на 1к6 раундов, спас от паралича",
            ],
            {
                "kind": "paralysis",
                "condition": "held",
                "duration": "1d6",
                "save": "transformation",
                "attacks": [1, 2],
            },
        ),
        (
            [
                "Hug: if both claws hit, 2d8 extra damage",
                "Объятия: если оба когтя попали, 2к8 урона",
                "hug (2-16)",
            ],
            {"when": "all_hit", "damage": "2d8", "attacks": [1, 2]},
        ),
        (
            [
                "Swallows whole on a natural 19 or 20, 1d8 damage per round",
                "проглатывает при натуральной 19, 1к8 урона в раунд",
            ],
            {"holds": True, "natural": 19, "ongoing": "1d8", "spares": ["large"], "attacks": [3]},
        ),
        (
            ["Poison: causes death in 1d4 turns (save vs poison)"],
            {"kind": "poison", "condition": "dead", "delay": "60", "save": "death", "attacks": [3]},
        ),
        (
            ["Energy drain (2 levels)", "Иссушение: удар отнимает 2 уровня"],
            {"kind": "drain", "drain": {"levels": 2}},
        ),
    ],
)
def test_a_rider_goes_on_its_own_attacks(texts, rider):
    for text in texts:
        assert riders(brute(text)) == [rider], text


@pytest.mark.parametrize(
    ("texts", "power"),
    [
        (
            [
                "Breathes fire 2/day: 40' cone, 5d6 damage, save vs. breath for half",
                "Огненное дыхание: конус 40 футов, 5к6 урона, "
                "спас от дыхания на половину, 2 раза в день",
            ],
            {
                "when": "action",
                "kind": "fire",
                "cone": 40,
                "damage": "5d6",
                "uses": 2,
                "save": "avoidance",
                "on_save": "halves",
            },
        ),
        (
            ["gaze turns to stone", "взгляд обращает в камень"],
            {"when": "gaze", "condition": "petrified", "save": "transformation"},
        ),
        (
            ["Cold aura: all within 20 ft suffer 1d8 damage per round"],
            {"when": "aura", "kind": "cold", "range": 20, "damage": "1d8"},
        ),
    ],
)
def test_a_special_attack_is_read(texts, power):
    for text in texts:
        assert powers(brute(text)) == [power], text


@pytest.mark.parametrize(
    "text",
    [
        "not immune to fire",
        "No longer immune to fire",
        "immune to fire only in darkness",
        "Immune to fire. Only in darkness",
        "immune to fire; only at night",
        "immune to fire while raging",
        "immune to fire in its own temple",
        "At full moon, immune to normal weapons",
        "Gaseous form: immune to normal weapons",
        "its rider is immune to fear",
        "believed to be immune to fire",
        "immune to fire giants' curses",
        "regenerates 3 hp per round if it touches the ground",
        "regeneration, only in darkness",
        "cannot fly",
        "immune to fire, in its own temple",
        "Venom: its bite does 1d6 damage, and the victim must save vs. poison or dance",
        "Recovery: a victim gets over the energy drain in a week",
        "Sleep gas: a breath weapon, a cloud that makes its foes drowsy and careless",
        "Smother: its prey is unable to breathe",
        "not undead",
        "commands undead",
        "no poison",
        "poison (males only)",
        "poison, if the victim is asleep",
        "detects poison",
        "cures paralysis",
        "Poison: save vs. poison or dance for a day",
        "Paralysis: only against elves",
        "1-in-4 have a petrifying gaze",
        "its gaze does not petrify",
        "afraid of dragon breath",
        "Terror: anyone seeing it must save vs. paralysis or be paralysed",
        "не имеет иммунитета к огню",
        "нет иммунитета к яду",
        "иммунитет к огню только ночью",
        "регенерирует 2 хп в раунд, пока стоит на земле",
        "укус не ядовит",
        "в темноте невидим",
        "лечит паралич",
    ],
)
def test_a_negation_or_a_condition_gives_no_power_and_is_kept_whole(text):
    fighter = brute(text)
    assert gained(fighter) == {}
    assert all(word.strip(".;,") in " ".join(fighter["notes"]) for word in text.split())


def test_a_power_with_no_numbers_takes_the_usual_ones_and_says_so():
    fighter, warnings = one(f"{BLOCK} | Special: poison, regeneration")
    assert (riders(fighter)[0]["condition"], fighter["regenerates"]) == ("dead", 2)
    assert warnings.count("usual") == 2


def test_words_that_were_not_understood_displace_the_usual_numbers():
    fighter, _ = one(
        "Spider: AC 6, HD 2, Att 1 × bite (1d8 + poison)\nPoison: Save vs poison or dance."
    )
    assert riders(fighter) == []
    assert "dance" in " ".join(fighter["notes"])


def test_one_power_is_put_together_from_the_attack_line_and_the_description():
    text = (
        "Asp: AC 6, HD 2, Att 1 × bite (1d4 + poison)\n\nIt basks. Those bitten must save vs. "
        "Poison at +2 or die."
    )
    fighter, _ = one(text)
    assert [rider["save_modifier"] for rider in riders(fighter)] == [2]
    assert (fighter.get("notes"), fighter["lore"]) == (None, ["It basks"])


def test_a_mention_in_a_description_is_no_power():
    assert gained(one(f"{BLOCK}\n\nIt eats poisonous toads, and hates the gaze of men.")[0]) == {}


def test_what_cannot_change_a_fight_is_lore():
    fighter = brute("Horsemanship; infravision; splits in two when struck")
    assert (fighter["lore"], fighter["notes"]) == (
        ["Horsemanship", "infravision"],
        ["splits in two when struck"],
    )


def test_gear_in_russian():
    fighter, _ = one(
        f"{BLOCK}\nСнаряжение: зелье лечения ×2, кольцо защиты +1, "
        f"жезл огненных шаров (3 заряда), верёвка"
    )
    assert [potion["uses"] for potion in fighter["potions"] if "healing" in potion] == [2]
    assert [(spell["device"], spell["uses"]) for spell in fighter["spells"]] == [("wand", 3)]
    assert (powers(fighter)[0]["bonus"], fighter["lore"]) == ({"saves": 1}, ["верёвка"])


@pytest.mark.parametrize("section", ["traits", "topics", "details"])
def test_every_row_of_the_table_names_only_what_its_patterns_catch(section):
    for row in phrases.rows(section):
        slots = [
            set(slot.split("|")) for slot in re.findall(r"\{([a-z|]+)[-*}]", str(row.get("gives")))
        ]
        titled = phrases.compiled(row.get("title") or "").groupindex
        for pattern in row.patterns:
            assert all(names & {*pattern.groupindex, *titled} for names in slots), pattern
