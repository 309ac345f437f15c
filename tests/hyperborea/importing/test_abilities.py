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
        (
            [
                "Three rounds after being wounded, it begins to heal 2 hit points a round",
                "regenerates 2 hp per round, starting 3 rounds after being damaged",
            ],
            {"regenerates": 2, "regenerates_after": 3},
        ),
        (
            [
                "Sleep, charm, and hold spells have no effect on it",
                "Не подвержен действию сна, очарования и удержания",
                "Сон, очарование и паралич на него не действуют",
            ],
            wards("sleep", "charm", "paralysis"),
        ),
        (
            ["Обычное оружие не причиняет ему вреда", "Только магическое оружие может его ранить"],
            wards("weapons", unless=["magic"]),
        ),
        (
            [
                "Fire inflicts ×2 damage",
                "Fire does double damage to brutes",
                "Огонь наносит ему двойной урон",
            ],
            wards("fire", takes="double"),
        ),
        (
            ["immune to cold- or fire-based spells", "immune to ill effects from cold and fire"],
            wards("cold", "fire"),
        ),
        (["Cannot be turned", "Его нельзя изгнать"], wards("turning")),
        (["flies at 80", "летает со скоростью 80 футов"], {"fly": 80}),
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
        "The female's bite is venomous (save or die)",
        "Даёт всаднику иммунитет к страху",
        "Fire does double damage to its victims",
        "Poison does not work on the undead",
        "Saves for half from fire",
        "Normal fire does no damage",
        "At night its bite is poisonous (save or die) and its gaze petrifies (save vs stone)",
        "Gaze: its bite is poisonous (save or die) and its gaze petrifies (save vs stone)",
        "Spears set against its charge do double damage",
        "Can knock down doors",
        "Its touch drains one level from clerics",
        "Anyone who sees it feeding must save vs. spells or flee",
        "Gaseous form: can cast sleep once a day",
        "Its master can cast sleep once a day",
        "If the victim makes a save vs. poison, the bite does 1d6 extra damage",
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


@pytest.mark.parametrize(
    ("english", "russian", "keys"),
    [
        (
            "Bite does an extra 1d6 fire damage",
            "Укус наносит дополнительно 1к6 урона огнём",
            {"damage": "1d6", "kind": "fire", "attacks": [3]},
        ),
        (
            "Each hit drains two experience levels",
            "Каждое попадание отнимает два уровня",
            {"drain": {"levels": 2}, "kind": "drain"},
        ),
        (
            "Its bite knocks the victim prone unless he saves vs. paralysis",
            "Укус сбивает с ног, если провален спасбросок от паралича",
            {"condition": "prone", "save": "transformation", "attacks": [3]},
        ),
        (
            "Anyone bitten must save vs. poison or die in 1d4 rounds",
            "Укушенный делает спасбросок от яда, иначе умрёт через 1к4 раунда",
            {"condition": "dead", "save": "death", "delay": "1d4", "attacks": [3]},
        ),
        (
            "Anyone striking it in melee takes 1d4 fire damage",
            "Ударивший его получает 1к4 урона огнём",
            {"when": "struck", "damage": "1d4", "kind": "fire"},
        ),
        (
            "Howl: all within twenty feet must save vs. spells or flee for 1d4 rounds",
            "Вой: все в радиусе 20 футов делают спасбросок от заклинаний или бегут 1к4 раунда",
            {"when": "action", "targets": "all", "affects": "enemies", "range": 20, "uses": 1}
            | {"condition": "afraid", "kind": "fear", "save": "sorcery", "duration": "1d4"},
        ),
    ],
)
def test_a_whole_sentence_is_read_in_either_language(english, russian, keys):
    for fighter in map(brute, (english, russian)):
        assert riders(fighter) + powers(fighter) == [keys]


def test_a_hug_on_a_high_roll_needs_only_one_paw():
    assert riders(brute("hug on a natural 18 for 2d6")) == [
        {"natural": 18, "damage": "2d6", "attacks": [1, 2]}
    ]


def test_a_trigger_and_an_outcome_are_taken_from_sentences_of_their_own():
    (rider,) = riders(
        brute("Swallow: on a natural 19. If it is full, it rests. Prey takes 3d6 damage per round.")
    )
    assert (rider["natural"], rider["ongoing"]) == (19, "3d6")


def test_a_length_is_that_of_the_cone():
    assert powers(brute("Дыхание: конус огня, длина 50'"))[0]["cone"] == 50


def test_a_bare_name_yields_to_a_description_that_limits_it():
    text = "\n\nOn beating its roll to hit by 4 or more, it can rake with its rear claws for 2d4."
    assert riders(brute("rear claws"))
    assert not riders(brute("rear claws" + text))


def test_a_charge_doubles_only_dice_that_are_all_alike():
    boar, _ = one("Boar: AC 7 | HD 3 | #A 1/1 (tusks) | D 2d4 | Special: double damage on a charge")
    assert riders(boar) == [{"when": "charge", "damage": "2d4"}]
    assert gained(brute("double damage on a charge")) == {}


@pytest.mark.parametrize(
    ("text", "ca", "uses"),
    [
        ("Casts spells as a 5th-level magic-user: sleep, web (x2)", 5, [1, 2]),
        ("Колдует как маг 5 уровня: сон, паутина ×2", 5, [1, 2]),
        ("Can cast hold person twice a day", None, [2]),
        ("Раз в день может сотворить огненный шар", None, [1]),
        ("Carries a potion of healing and a wand of fireballs with 7 charges", None, [7]),
        ("Жезл молний (5 зарядов)", None, [5]),
    ],
)
def test_spells_are_read_from_a_sentence(text, ca, uses):
    fighter = brute(text)
    assert (fighter.get("ca"), [spell["uses"] for spell in fighter["spells"]]) == (ca, uses)
    assert not any(spell.get("by_hand") for spell in fighter["spells"])


def test_a_ring_that_always_works_is_no_wand():
    assert gained(brute("Wears a ring of fire resistance")) == {}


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
