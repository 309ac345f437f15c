"""Small random encounters, with random options and every kind of gear, magic and power."""

import random

from tests.hyperborea.menagerie import gifted

SPEAR = {"name": "Spear", "wc": 3, "damage": "1d6", "spear": True}
WEAPONS = [
    {"name": "Dagger", "wc": 1, "damage": "1d4", "ranges": [10, 20, 30], "thrown_rate": "3/2"},
    {"name": "Axe", "wc": 1, "damage": "1d6", "ranges": [15, 30, 45], "ammunition": 1},
    {"name": "Sword", "wc": 2, "damage": "1d8", "damage_two_handed": "1d10", "rate": "3/2"},
    {"name": "Rune blade", "wc": 2, "damage": "1d6-2", "to_hit": 2, "magic": True, "kind": "fire"},
    SPEAR,
    {"name": "Halberd", "wc": 4, "damage": "1d10", "brace": True, "two_handed": True},
    {"name": "Maul", "wc": 4, "damage": "2d4", "rate": "1/2"},
    {"name": "Pike", "wc": 6, "damage": "1d8", "spear": True, "two_handed": True},
    {"name": "Claws", "damage": "1d2/1d2/1d4", "rate": "3/1", "natural": True},
    {
        "name": "Chill touch",
        "damage": "1d2",
        "natural": True,
        "on_hit": {"save": "transformation", "condition": "held", "duration": "1d2"},
    },
    {
        "name": "Sting",
        "damage": "1",
        "natural": True,
        "on_hit": {"save": "death", "condition": "dead", "kind": "poison", "save_modifier": 6},
    },
    {"name": "Bow", "damage": "1d6", "rate": "3/2", "ranges": [20, 50, 150], "ammunition": 3},
    {"name": "Crossbow", "damage": "1d6+2", "rate": "1/2", "ranges": [30, 60, 90]},
    {"name": "Sling", "damage": "1d4", "ranges": [20, 40, 60], "strength": True},
]
BOLT = {"name": "Bolt", "range": 180, "line": 60, "damage": "1d3", "uses": 4}
SPELLS = [
    {"name": "Darts", "range": 150, "damage": "1d4+1", "ca_per_dart": 2, "uses": 2},
    {"name": "Slumber", "range": 120, "hit_dice": "1d4", "max_hd": 4, "condition": "asleep"},
    {"name": "Grasp", "damage": "1d4", "damage_per_ca": "1", "attack_roll": True},
    {
        "name": "Blessing",
        "range": 25,
        "targets": "all",
        "bonus": {"to_hit": 1, "ac": 1, "damage": 1, "saves": 1, "morale": 1},
        "duration": "1",
    },
    {"name": "Cure", "healing": "1d8", "cures": ["held", "blind"], "uses": 3},
    {
        "name": "Stench",
        "range": 30,
        "area": 20,
        "save": "death",
        "condition": "stunned",
        "duration": "1d2",
    },
    {
        "name": "Hold",
        "range": 120,
        "targets": 2,
        "save": "sorcery",
        "lone_modifier": -2,
        "condition": "held",
        "spares": ["undead", "large"],
    },
    {
        "name": "Blaze",
        "range": 240,
        "area": 40,
        "damage_per_ca": "1d4",
        "save": "avoidance",
        "on_save": "halves",
        "kind": "fire",
        "terrible": True,
    },
    BOLT,
    {"name": "Dread", "range": 60, "condition": "routed", "duration": "1d2", "save": "sorcery"},
    {"name": "Trip", "range": 60, "condition": "prone", "uses": 3},
    {"name": "Dazzle", "range": 60, "condition": "blind", "duration": "2"},
]
POTIONS = [
    {"name": "Salve", "healing": "2d4"},
    {"name": "Mist", "condition": "invisible", "duration": "2"},
]
OPTIONS = {
    "preset": ["third_edition"],
    "turn_order": ["sides", "steps"],
    "first_strike": ["always", "first_contact"],
    "naturals": [False, True],
    "modifiers": ["best_and_worst", "largest", "sum"],
    "half_hp": ["each", "lone_or_leader", "side"],
    "concentration": [False, True],
    "charge_ac": [0, 3],
    "disarm_penalty": [0, 4],
}
FIGHTER = {
    "ac": [2, 6, 9, 12],
    "dr": [1, 2],
    "fa": [2, 5, 9],
    "mv": [0, 10, 20, 60],
    "ml": [3, 6, 9],
    "sv": [8, 18],
    "ca": [2, 3],
    "size": ["S", "L"],
    "st": [4, 15, 18],
    "dx": [5, 14, 17],
    "character": [True],
    "leader": [True],
    "mounted": [True],
    "undead": [True],
    "regenerates": [1],
    "rank": [1, 2, 3],
    "arrows_ready": [1, 2],
    "immune": [["plain weapons"], ["fire", "poison"], ["asleep", "held"]],
    "conditions": [["prone"], ["encumbered"], ["shield_wall"]],
}
SIDE = {
    "surprise": [0, 0, 4, 6],
    "at": [-20, 3, 25],
    "fortified": [True],
    "cornered": [True],
    "cover": [2, 5],
    "higher": [True],
}
CONDUCT = {
    "temperament": ["mindless", "beast"],
    "retreat": ["first_loss", "half_strength", "never"],
    "sparing": [True],
}


def some_of(rng, choices, chance):
    return {key: rng.choice(values) for key, values in choices.items() if rng.random() < chance}


def fighter(rng):
    entry = {"name": "Fighter", "count": rng.choice([1, 1, 1, 2, 3])} | some_of(rng, FIGHTER, 0.25)
    entry |= rng.choice([{"hp": 3}, {"hp": 8}, {"hp": 14}, {"hd": "1/2"}, {"hd": "2+1"}])
    entry |= rng.choice([{}, {"shield": 1}, {"shield": 2}, {"off_hand": True}])
    entry["weapons"] = rng.sample(WEAPONS, rng.choice([0, 1, 1, 2, 2]))
    if rng.random() < 0.3:
        entry["spells"] = rng.sample(SPELLS, 2)
    if rng.random() < 0.15:
        entry["potions"] = [rng.choice(POTIONS)]
    return entry


def side(rng, number):
    fighters = [fighter(rng) for _ in range(rng.randint(1, 2))]
    if rng.random() < 0.1:
        fighters.append({"name": "Wounded", "hp": 8, "hp_left": -4, "character": True})
    return {"name": f"Side {number}", "fighters": fighters} | some_of(rng, SIDE, 0.2)


def spearmen(number):
    """Random play seldom charges a spear unless everyone has one and room to run."""
    spearman = {"name": "Spearman", "count": 3, "hp": 6, "shield": 1, "weapons": [SPEAR]}
    return {"name": f"Side {number}", "fighters": [spearman]}


def sorcerers(number):
    """Nor does it often hurt a caster before his spell."""
    sorcerer = {"name": "Sorcerer", "count": 2, "hp": 12, "spells": [BOLT], "potions": POTIONS}
    return {"name": f"Side {number}", "surprise": 0, "fighters": [sorcerer]}


def marvels(number):
    """Nor bring a power to one who has its answer."""
    powers = [
        {"name": "Blur", "when": "aura", "range": 0, "images": 1},
        {"name": "Spit", "range": 90, "attack_roll": True, "to_hit": 9, "damage": 1, "ready_on": 5},
        {"name": "Stare", "when": "gaze", "range": 90, "damage": 1},
    ]
    marvel = {"name": "Marvel", "hp": 9, "ta": 1, "undead": True, "powers": powers}
    wards = [{"against": "gaze", "chance": 50}]
    return {"name": f"Side {number}", "at": 20 * number, "fighters": [marvel | {"wards": wards}]}


def in_character(given):
    """By dice of its own, which leaves the caller's as they would be without it."""
    rng = random.Random(str(given))
    given["options"] |= some_of(rng, {"morale_roll": ["kind", "band", "fighter"]}, 0.3)
    for one in given["sides"]:
        one |= some_of(rng, CONDUCT, 0.2)
    return given


def encounter(rng):
    given = {"rules": "hyperborea", "options": {"round_limit": 4} | some_of(rng, OPTIONS, 0.35)}
    if rng.random() < 0.25:
        alike = rng.choice([spearmen, sorcerers, marvels])
        return given | {"distance": 70, "sides": [alike(0), alike(1)]}
    given["distance"] = rng.choice([0, 0, 5, 15, 30, 30, 100])
    given["sides"] = [side(rng, number) for number in range(rng.choice([2, 2, 2, 3]))]
    given |= some_of(rng, {"frontage": [1, 2]}, 0.25)
    if rng.random() < 0.5:
        for one in given["sides"]:
            one["fighters"] = [gifted(rng, entry) for entry in one["fighters"]]
    return in_character(given)
