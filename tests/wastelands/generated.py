"""Small random encounters, with every option and every kind of gear."""

import random

from secha.wastelands.model.sheets import REACHES

OPTIONS = {
    "light_overflow": ["reach", "exceed"],
    "death": ["reach", "down_first", "exceed"],
    "bleeding": ["mortal", "heavy", "off"],
    "point_blank": ["all", "firearms", "none"],
    "chase_turns": [0, 1, 3],
    "turns": ["together", "alternating"],
    "defence_bonus": [0, 1, 3],
    "exploding": [True, True, False],
    "heavy_stuns": [True, False],
    "heavy_fells": [1, 2, 4],
    "mortal_fells": [1, 3, 5],
}
CONDUCTS = [
    *[{}] * 5,
    {"temperament": "mindless"},
    {"temperament": "beast", "retreat": "half_strength"},
    {"retreat": "first_loss", "sparing": True},
]


def weapon(rng):
    light = rng.randint(1, 4)
    heavy = light + rng.randint(0, 4)
    reach = rng.choice(REACHES)
    return {
        "name": reach.title(),
        "damage": f"{light}/{heavy}/{heavy + rng.randint(0, 4)}",
        "reach": reach,
        "opening": rng.choice([0, 0, 1, 2]),
        "guard": rng.choice([0, 0, 2]),
        "count": rng.choice([1, 1, 2]),
        "bone": rng.random() < 0.3,
        "bleeds": rng.random() < 0.3,
        "throwable": reach in REACHES[3:] and rng.random() < 0.3,
    }


def fighter(rng):
    entry = {
        "name": "Fighter",
        "wounds": rng.choice(["1:0:0", "1:1:1", "2:1:1", "2:2:1", "3:2:1", "2:1:2"]),
        "armour": rng.choice([0, 0, 1]),
        "hide": rng.choice([0, 0, 0, 1]),
        "weapons": [weapon(rng) for _ in range(rng.randint(0, 3))],
    }
    if entry["wounds"].startswith("1"):
        entry["count"] = rng.randint(1, 3)
    elif rng.random() < 0.3:
        entry["remedies"] = [rng.choice(["Healing herbs", "Bloodwort", "Stimulant"])]
    return entry


def encounter(rng):
    options = {key: rng.choice(values) for key, values in OPTIONS.items() if rng.random() < 0.5}
    sides = [
        {"name": f"Side {side}", "fighters": [fighter(rng) for _ in range(rng.choice([1, 1, 2]))]}
        for side in range(rng.choice([2, 2, 2, 3]))
    ]
    for side in sides:  # by dice of its own, which leaves the caller's as they would be
        side |= random.Random(str(side)).choice(CONDUCTS)
    return {
        "rules": "wastelands",
        "engaged": rng.random() < 0.4,
        "options": options | {"round_limit": rng.randint(4, 10)},
        "sides": sides,
    }
