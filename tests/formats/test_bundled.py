"""The examples and catalogues that come with Secha."""

import pytest

from secha.core.names import Name, fold
from secha.core.registry import rule_set
from secha.formats.encounters import check_fighter, load_encounter

pytestmark = pytest.mark.parametrize("rules", ["wastelands", "hyperborea"])


def names_in(data):
    if isinstance(data, dict) and "name" in data:
        yield Name.of(data)
    for part in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from names_in(part)


def is_russian(text):
    return not any(letter.isascii() and letter.isalpha() for letter in text)


def test_every_name_is_in_both_languages(rules):
    rules = rule_set(rules)
    tables = [load_encounter(file).data for file in rules.examples.values()]
    assert all(is_russian(table["about_ru"]) for table in tables)
    for entry in rules.catalogue.sections["fighters"]:
        tables += (check_fighter(rules, entry[key]) for key in ("name", "name_ru"))
    listed = (entry for entries in rules.catalogue.sections.values() for entry in entries)
    names = {*names_in(tables), *map(Name.of, listed)}
    assert len(names) > 50
    assert [name for name in names if not is_russian(name.shown("ru"))] == []
    assert [name for name in names if not name.shown("en").isascii()] == []


def test_no_alias_hides_another_entry(rules):
    for entries in rule_set(rules).catalogue.sections.values():
        words = [fold(w) for e in entries for w in (e["name"], e["name_ru"], *e.get("aliases", ()))]
        assert [word for word in words if words.count(word) > 1] == []
