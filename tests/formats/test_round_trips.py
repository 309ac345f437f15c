import random
from importlib import import_module

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from secha.core.messages import say
from secha.core.registry import rule_set
from secha.core.schema import one_line
from secha.formats.encounters import check_encounter, check_fighter, parse_encounter
from secha.formats.exporting import export_fighters
from secha.formats.importing import import_fighters
from secha.formats.writing import encounter_toml
from tests.formats.support import read

RULES = ["wastelands", "hyperborea"]
TABLES = ["toml", "csv", "tsv", "xlsx"]
AWKWARD = [
    "=1",
    "'",
    "-",
    "[x]",
    '"q"',
    "Total",
    "# 1",
    "3x Rat",
    "a,b;c",
    "2-Mar",
    "yes",
    "07",
    "Name",
]
WORDS = (st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=8)).filter(one_line)


def generated(rules, seed):
    return import_module(f"tests.{rules}.generated").encounter(random.Random(seed))


@pytest.mark.parametrize("rules", RULES)
@settings(max_examples=25)
@given(seed=st.integers())
def test_an_encounter_reads_back_the_same(rules, seed):
    data = check_encounter(generated(rules, seed)).data
    assert parse_encounter(encounter_toml(data)).data == data


@pytest.mark.parametrize("kind", TABLES)
@pytest.mark.parametrize("rules", RULES)
@settings(max_examples=20)
@given(
    seed=st.integers(), name=WORDS, notes=st.lists(WORDS), language=st.sampled_from(["en", "ru"])
)
def test_fighters_read_back_the_same(rules, kind, seed, name, notes, language):
    assume("\0" not in name + "".join(notes))
    first, *rest = (f for side in generated(rules, seed)["sides"] for f in side["fighters"])
    if isinstance(first, dict):
        weapons = [
            w | {"name": name} for w in check_fighter(rule_set(rules), first).get("weapons", [])
        ]
        first = check_fighter(rule_set(rules), first) | {
            "name": name,
            "notes": notes,
            "weapons": weapons,
        }
    fighters = [check_fighter(rule_set(rules), fighter) for fighter in (first, *rest)]
    assert read(export_fighters(rule_set(rules), fighters, kind, language, []))[0] == fighters


@pytest.mark.parametrize("kind", TABLES)
@pytest.mark.parametrize("rules", RULES)
def test_the_whole_catalogue_reads_back_the_same(rules, kind):
    rules = rule_set(rules)
    fighters = [
        check_fighter(rules, entry["name"]) for entry in rules.catalogue.sections["fighters"]
    ]
    assert read(export_fighters(rules, fighters, kind, "ru", []))[0] == fighters


@settings(max_examples=40)
@given(seed=st.integers(), language=st.sampled_from(["en", "ru"]))
def test_the_wastelands_notation_loses_nothing(seed, language):
    sides = check_encounter(generated("wastelands", seed)).data["sides"]
    fighters, warnings = [fighter for side in sides for fighter in side["fighters"]], []
    lines = export_fighters(rule_set("wastelands"), fighters, "notation", language, warnings)
    assert not warnings
    lines = export_fighters(rule_set("wastelands"), read(lines)[0], "notation", language, [])
    assert (
        export_fighters(rule_set("wastelands"), read(lines)[0], "notation", language, []) == lines
    )


@pytest.mark.parametrize(("tag", "word"), [("evil", "злой"), ("good", "добрый")])
def test_an_alignment_is_written_in_russian_and_read_back(tag, word):
    rules = rule_set("hyperborea")
    line = rules.notation(check_fighter(rules, {"like": "Orc", "tags": [tag]}), "ru")
    assert f"AL {word} |" in line
    imported = import_fighters(line, "hyperborea")
    assert imported.fighters[0]["tags"] == [tag]
    assert not any("AL" in say(warning) for warning in imported.warnings)
