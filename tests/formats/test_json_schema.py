import tomllib

import pytest
from jsonschema import Draft7Validator

from secha.core.registry import rule_sets
from secha.formats.encounters import load_encounter, parse_encounter
from secha.formats.json_schema import encounter_schema
from tests.formats.support import DUEL
from tests.support import REFERENCE

BUNDLED = [files for rules in rule_sets() for files in (rules.examples, rules.adventures)]
FILES = [*REFERENCE.glob("*.toml"), *(file for files in BUNDLED for file in files.values())]
ADVENTURE = """
rules = "hyperborea"
turn_back = "first_loss"
party = ["Fighter", "Cleric"]
options = { naturals = true }

[[scenes]]
foes = ["2x Orc"]
chance = 0.5
rest = "night"
distance = 10

[[scenes]]
encounter = "ghouls"
party = { surprise = 3 }

[[scenes]]
foes = [{ name = "Left", fighters = ["Orc"] }, { name = "Right", fighters = ["Ogre"] }]
"""


@pytest.fixture(scope="module")
def validator():
    return Draft7Validator(encounter_schema(rule_sets()))


def test_the_command_prints_a_valid_schema(secha):
    Draft7Validator.check_schema(secha("schema").json)


@pytest.mark.parametrize("file", sorted(FILES), ids=lambda file: file.stem)
def test_every_example_is_valid_as_written_and_as_written_out(validator, file):
    validator.validate(tomllib.loads(file.read_text("utf-8")))
    validator.validate(load_encounter(file).data)


def test_the_short_forms_are_valid(validator):
    short = {"like": "Orc", "hd": 2, "armour": 5, "shield": "large", "weapons": ["Dagger"]}
    sides = [{"roster": "Party"}, {"name": "B", "cover": True, "fighters": ["3x Orc", short]}]
    validator.validate({"format": 1, "rules": "hyperborea", "catalogue": ["a"], "sides": sides})
    sides = [{"name": "A", "fighters": [{"like": "Vagrant", "armour": "Leather |2"}]}]
    validator.validate({"rules": "wastelands", "sides": sides})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("opening", "openning"),
        ('"knife"', '"knif"'),
        ("plain", "plian"),
        ("count = 2", "count = 0"),
    ],
)
def test_a_fault_is_not_valid(validator, old, new):
    assert not validator.is_valid(tomllib.loads(DUEL.replace(old, new)))


def test_the_short_forms_of_an_adventure_are_valid(validator):
    validator.validate(tomllib.loads(ADVENTURE))
    validator.validate(parse_encounter(ADVENTURE).data)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("turn_back", "turn_bak"),
        ('"night"', '"nihgt"'),
        ("0.5", "1.5"),
        ("distance", "distanse"),
        ("surprise = 3", "surprise = 7"),
        ('foes = ["2x Orc"]', ""),
        ('party = ["Fighter", "Cleric"]', ""),
    ],
)
def test_a_fault_in_an_adventure_is_not_valid(validator, old, new):
    assert not validator.is_valid(tomllib.loads(ADVENTURE.replace(old, new)))
