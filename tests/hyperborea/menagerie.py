"""Keys of a fighter that between them use every kind of power, for random encounters."""

DAGGER = {"name": "Dagger", "wc": 1, "damage": "1d4"}
IMP = {"name": "Imp", "hd": "1/2", "ml": 5, "weapons": [DAGGER]}


def armed(*riders, damage="1d2", **keys):
    claws = {"name": "Claws", "damage": damage, "natural": True, "riders": list(riders)}
    return {"fa": 9, "weapons": [claws | keys, DAGGER]}


def power(name, **keys):
    return {"powers": [{"name": name} | keys]}


def spell(name, **keys):
    return {"spells": [{"name": name, "range": 60, "uses": 3} | keys]}


WARDS = [
    {"against": "weapons", "unless": "silver, +2", "takes": "half"},
    {"against": "piercing", "takes": "double", "per_die": -1},
    {"against": "fire", "takes": "healing"},
    {"against": "sorcery, gaze, missiles", "chance": 50, "saves": 2},
]
GIFTS = [
    armed({"name": "Hug", "when": "all_hit", "holds": True, "ongoing": "1d2"}, damage="1/1"),
    armed({"natural": 15, "holds": True, "duration": 2}, {"natural": 18, "condition": "prone"}),
    armed({"when": "charge", "condition": "stunned", "duration": 1}, charge_only=True),
    armed(
        {"kind": "poison", "delay": "1d2", "damage": "1d3", "save": "death", "on_save": "halves"},
        {"natural": 12, "kind": "poison", "delay": 9, "condition": "dead"},
    ),
    armed({"kind": "acid", "ongoing": "1d2", "duration": 2, "own_condition": "smoking"}),
    armed({"drain": {"levels": 1, "st": 3, "dx": 2}}, {"damage": "1d2", "steals_hp": True}),
    armed({"condition": "held", "save": "death", "save_again": True}, kind="fire", silver=True),
    power("Breath", cone=20, damage="hp", kind="fire", ready_on=4, save="avoidance"),
    power("Spit", line=40, pause=1, condition="entangled", duration=2),
    power("Spikes", range=90, volley="1d2", attack_roll=True, damage="1d2", uses=2),
    power("Wail", range=0, area=60, targets="1d2", condition="afraid", duration=1, pause=2),
    power("Gaze", when="gaze", range=90, condition="petrified", save="transformation"),
    power("Dread", when="aura", range=30, condition="afraid", duration=1, save="sorcery"),
    power("Heat", when="aura", range=10, damage="1", kind="fire"),
    power("Spines", when="struck", damage="1d2"),
    power("Rage", when="free", uses=2, temporary_hp="1d3", wards=["fear"], duration=2),
    power("Roar", when="free", range=30, damage="1d2", once_a_fight=True),
    power("Hate", when="always", bonus={"damage": "1 per level", "dr": 1, "against": "person"}),
    power("Trick", by_hand=True),
    spell("Charm", condition="charmed", only="person", duration="1d2"),
    spell("Sloth", condition="slowed", also=[{"condition": "silenced", "max_hd": 2}]),
    spell("Speed", condition="hasted", bonus={"mv": 10, "as_armour": 5, "enchantment": 2}),
    spell("Wings", condition="flying", duration=2, images="1d2"),
    spell("Veil", condition="invisible", until_attack=True, wards=WARDS),
    spell("Unweave", dispels=True, area=30, device="wand"),
    spell("Mend", cures=["petrified", "poison", "acid", "drain", "afraid"], healing="1d2", uses=9),
    spell("Call", range=0, summons=IMP, summoned="1d2", duration="1d2"),
    {"slots": [2], "spells": [{"name": "Knock", "level": 1, "by_hand": True}]},
    {"wards": WARDS},
    {"ta": 2, "ch": 15},
    {"ta": 9},
    {"undead": True, "undead_type": 1},
    {"undead": True},
    {"fly": 60},
    {"fly": 20},
    {"backstab": True, "ambush": 3, "weapons": [DAGGER]},
    {"heroic_fighting": True, "alertness": 1},
    {"regenerates": 1, "regenerates_after": 1, "not_regenerated": "fire, acid, piercing"},
]


def gifted(rng, entry):
    """A fighter with a few of them besides."""
    for gift in rng.sample(GIFTS, rng.randint(1, 4)):
        lists = {key: gift[key] + entry.get(key, []) for key in ("powers", "spells") if key in gift}
        entry = entry | gift | lists
    return entry
