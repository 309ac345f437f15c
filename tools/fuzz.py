"""Fuzzes one of our parsers with atheris (`pip install atheris`); not part of CI.

    python tools/fuzz.py TARGET [SECONDS]

Any exception but `SechaError` is a finding, and so is an input that takes twenty seconds. libFuzzer
saves it in the current folder; keep it in tests/formats/test_fuzz_findings.py.
"""

import json
import os
import re
import sys
import tempfile
from pathlib import Path

import atheris

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

with atheris.instrument_imports(include=["secha"]):
    import secha.hyperborea.importing.attacks.reading  # noqa: F401 (to be instrumented)
    from secha.core.errors import SechaError
    from secha.core.expressions import read_dice
    from secha.core.messages import say
    from secha.core.registry import rule_sets
    from secha.formats.encounters import check_encounter, parse_encounter
    from secha.formats.exporting import export_fighters
    from secha.formats.importing import import_fighters

    RULE_SETS = rule_sets()

LINES = (ROOT / "tests/formats/samples/wastelands-lines.txt").read_text("utf-8")
BLOCKS = (ROOT / "tests/hyperborea/importing/samples/stat-blocks.txt").read_text("utf-8")
PASTED_LINES = "Foes:\n> [b]Scout[/b] 3:2:1<br>Weapons: *Bone*\nknife 2/6/9, Lea-\nther&nbsp;|1"
PASTED_BLOCK = "<h3>Orc</h3>\nAC:\nHD:\nMV:\n6\n1\n120' (40')\n[*]#A .... 1/1 (hal-\nberd [+1 x])"
ATTACKS = [
    "2 claws, 1 bite + hug or breath/1 tail\n1d4 claw, 2-8 bite or breath, 2d6 hug, 1d8/round cold",
    "[2 × claw (1d4 + poison), 1 × bite (1d6 × 10)] or 1 to 3 spikes (180' range)\n",
    "3/2 (long sword +1 [+2], WC 2 or bow, 30/60/90)\n1d6 (×4) (or per weapon +1)",
]
ABILITIES = [
    "Special: Undead Type 3. Immune to fire, cold and poison; regenerates 2 hp, flies 60",
    "Breath: 2-in-6 chance per round, cone of fire 20 ft, 4d6, avoidance save for half, 3/day",
    "Hug: If both claws hit, 2d6. It may continue to hug for 1d4 rounds.\nSurprise: On a 1-4",
    "Those bitten must save vs. Poison at +2 or die in 1d4 rounds. Only hit by +2 weapons.",
    "Особое: нежить; иммунитет к холоду; удар парализует на 1к6 раундов, спас от смерти",
    "Spells: sleep ×2, web\nGear: ring of protection +1, wand of fireballs (3 charges), potion",
]
NOTE = """name: Toad
ac: 4 [15]
hit_dice: 3
jds: [9, 10, 12, 13, 14]
attack: "1 bite"
traits:
  - {name: Poison, desc: Save or die}
actions:
  - name: Bite
    desc: D20 to hit, 1d4"""
ODD_VALUES = [
    None,
    True,
    0,
    -1,
    2.5,
    10**30,
    "",
    "x",
    "0",
    "1d6",
    "9/9",
    "-",
    [],
    [0],
    {},
    {"value": []},
]


def fighters(content, rules=None):
    """What is imported must be able to fight, and to be written."""
    imported = import_fighters(content, rules)
    for warning in imported.warnings:
        say(warning, "ru")
    sides = [{"name": name, "fighters": imported.fighters[:1]} for name in "AB"]
    check_encounter({"rules": imported.rules.name, "sides": sides}).start()
    export_fighters(imported.rules, imported.fighters[:1], "notation", "en", [])


def actors(data):
    """Random bytes are seldom JSON, so they pick values to replace in a sound record."""
    if not data:
        return
    record = json.loads(RECORDS[data[0] % len(RECORDS)])
    for high, low, odd in zip(data[1:13:3], data[2::3], data[3::3], strict=False):
        slots = list(slots_of(record))
        holder, key = slots[(256 * high + low) % len(slots)]
        values = [*ODD_VALUES, data[13:].decode(errors="ignore")]
        holder[key] = json.loads(json.dumps(values[odd % len(values)]))
    fighters(json.dumps(record))


def slots_of(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from slots_of(holder[key])


def records():
    from hyperborea3.player_character import PlayerCharacter

    from tests.hyperborea.importing.test_foundry import actor, item, monster

    sheet = PlayerCharacter(class_id=3, xp=9000).to_dict()
    del sheet["favoured_weapons"], sheet["turn_undead_matrix"], sheet["combat_matrix"]
    ranges = {"short": 1, "medium": 2, "long": 3}
    items = [
        item("weapon", "Claw x2", damage="1d4", rof="", bonus=1, counter={"max": 2}),
        item("weapon", "Bite", type="melee", damage="1d6", rof="1/1", wc=1, dmgMod=1),
        item("weapon", "Bow", type="missile", damage="1d6", range=ranges),
        item("armor", "Mail", type="medium", ac=5, dr=1, mv=30, equipped=True),
        item("spell", "Sleep", quantity={"value": 1}),
    ]
    hero = actor("character", *items, hd="2d8", atkRate="3/2", attributes={"dex": {"value": 9}})
    own = (sheet, hero, monster(*items), actor("npc", *items, atkRate="3/1"))
    return [*map(json.dumps, own), *pastes("json")]


def sheets():
    for text in (LINES, BLOCKS):
        imported = import_fighters(text)
        yield export_fighters(imported.rules, imported.fighters, "csv", "en", [])
    yield "Имя;Раны;Оружие;Урон\nЁж;03:02:01;Нож;02.06.2009\n"
    yield "Name\tHD\tAC\t#A\tD\tXP\nApe\t2+1\t5\t2-Mar\t1d6\t20\n"
    yield from pastes("csv")


def pastes(kind):
    folder = ROOT / "tests/hyperborea/importing/samples/pastes"
    return [file.read_text("utf-8") for file in sorted(folder.glob(f"*.{kind}"))]


def attacks(data):
    rate, _, damage = text(data).partition("\n")
    fighters(json.dumps([{"name": "A", "HD": "2", "#A": rate, "D": damage}]))


def abilities(data):
    fighters(f"A: AC 5 | HD 2 | #A 2 claws, 1 bite or 1 rock | D 1d4/1d6 or 2d6\n{text(data)}")


def text(data):
    return data.decode(errors="ignore")


RECORDS = records()
ENCOUNTERS = [file.read_text("utf-8") for rules in RULE_SETS for file in rules.examples.values()]
TARGETS = {
    "dice": (lambda data: read_dice(text(data)), ["2d6+1", "1Д6 − 4", "4+1к6", "d6!"]),
    "notation": (
        lambda data: fighters(text(data), "wastelands"),
        [*LINES.splitlines(), PASTED_LINES],
    ),
    "blocks": (
        lambda data: fighters(text(data), "hyperborea"),
        [*BLOCKS.split("\n\n"), BLOCKS, PASTED_BLOCK, *pastes("txt")],
    ),
    "attacks": (attacks, ATTACKS),
    "abilities": (abilities, ABILITIES),
    "notes": (lambda data: fighters(f"```statblock\n{text(data)}\n```\n."), [NOTE]),
    "sheets": (fighters, list(sheets())),
    "actors": (actors, ["\0abc", "\1abc", "\2abc", "\3abc"]),
    "encounters": (lambda data: parse_encounter(data).start(), ENCOUNTERS),
}


def main(name, seconds="120"):
    parse, seeds = TARGETS[name]

    def attempt(data):
        try:
            parse(data)
        except SechaError as error:
            say(error.message, "ru")

    folder = Path(tempfile.mkdtemp(prefix="secha-fuzz-"))
    os.environ["SECHA_HOME"] = str(folder / "home")
    (folder / "corpus").mkdir()
    for number, seed in enumerate(seeds):
        (folder / "corpus" / str(number)).write_text(seed, "utf-8")
    words = set(re.findall(r"\w+|\W", " ".join(seeds))) | {" or ", "hp ", "99999999999", "²", "٣"}
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in sorted(words))
    (folder / "words").write_text("".join(f'"{word}"\n' for word in escaped))
    options = [
        f"-max_total_time={seconds}",
        "-timeout=20",
        "-max_len=1500",
        "-len_control=0",
        f"-dict={folder / 'words'}",
    ]
    atheris.Setup([sys.argv[0], str(folder / "corpus"), *options], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
