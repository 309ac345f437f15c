"""Reading and checking encounter files."""

import os
import tomllib
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from secha.core.catalogue import Catalogue
from secha.core.encounter import Encounter
from secha.core.errors import SechaError, with_suggestion
from secha.core.lineup import Json
from secha.core.messages import Message
from secha.core.protocol import RuleSet
from secha.core.registry import rule_set, rule_set_names
from secha.core.schema import Model, Reading

_Checked = TypeVar("_Checked", bound=Model)


def load_encounter(source: str | os.PathLike[str]) -> Encounter:
    """An encounter from a file, or a bundled example by its name."""
    path = Path(source)
    if not path.is_file():
        path = _example(str(source))
    return parse_encounter(path.read_text("utf-8"), str(source))


def _example(name: str) -> Path:
    known: list[str] = []
    for rules in map(rule_set, rule_set_names()):
        if name in rules.examples:
            return rules.examples[name]
        known += rules.examples
    raise SechaError(with_suggestion(Message("no such file or example"), name, known), name)


def parse_encounter(text: str, source: str = "") -> Encounter:
    return check_encounter(tomllib.loads(text), source)


def check_encounter(data: Json, source: str = "") -> Encounter:
    """An encounter from the tables of a file."""
    rules = rule_set(data["rules"])
    reading = Reading(catalogue_of(rules))
    checked = _validate(rules.schema, data | {"rules": rules.name}, reading)
    return Encounter(checked.dumped(), source, tuple(reading.warnings))


def check_fighter(rules: RuleSet, given: Json | str, reading: Reading | None = None) -> Json:
    """One fighter entry, from a table, a catalogue name or a line of notation."""
    reading = reading or Reading(catalogue_of(rules))
    return _validate(rules.sections["fighters"], given, reading).dumped()


def catalogue_of(rules: RuleSet) -> Catalogue:
    """The rule set's catalogue, with the user's own entries."""
    return rules.catalogue


def _validate(model: type[_Checked], given: object, reading: Reading) -> _Checked:
    try:
        return model.model_validate(given, context=reading)
    except ValidationError as error:
        first = error.errors()[0]
        raise SechaError(first["msg"], ".".join(map(str, first["loc"]))) from None
