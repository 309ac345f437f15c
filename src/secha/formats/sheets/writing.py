"""Fighters as rows."""

import re
from collections.abc import Iterator, Sequence

from secha.core.lineup import Json
from secha.core.messages import Sense, say
from secha.core.protocol import RuleSet
from secha.core.schema import Entry, shapes_of
from secha.formats.sheets.columns import Column, groups_of, header_of
from secha.formats.sheets.values import value_from
from secha.formats.writing import inline_toml

_MOST_SPREAD = 20


def rows_of(rules: RuleSet, fighters: Sequence[Json], language: str) -> list[list[str | int]]:
    """A header, and a row for each checked fighter."""
    model = rules.sections["fighters"]
    tables = [dict(_cells(model, fighter, language)) for fighter in fighters]
    groups = {"": model, **groups_of(model)}
    columns = sorted(
        {column for table in tables for column in table},
        key=lambda c: (
            c.key == "notes" and not c.group,
            list(groups).index(c.group),
            c.number,
            list(groups[c.group].model_fields).index(c.key),
        ),
    )
    header: list[str | int] = [header_of(model, column, language) for column in columns]
    return [header, *([table.get(column, "") for column in columns] for table in tables)]


def _cells(model: type[Entry], fighter: Json, language: str) -> Iterator[tuple[Column, str | int]]:
    for key, value in fighter.items():
        if key not in groups_of(model):
            yield Column(key), _cell(model, key, value, language)
        elif 0 < len(value) <= _MOST_SPREAD and all(len(item) > 1 for item in value):
            for number, item in enumerate(value, 1):
                for part, given in item.items():
                    cell = _cell(groups_of(model)[key], part, given, language)
                    yield Column(part, key, number), cell
        else:
            yield Column("name", key, 1), inline_toml(value)


def _cell(model: type[Entry], key: str, value: object, language: str) -> str | int:
    """The value as a person would type it, if that reads back the same; otherwise as TOML."""
    if isinstance(value, bool):
        return say(Sense("cell", "yes") if value else Sense("cell", "no"), language)
    if isinstance(value, int):
        return value
    separator = "\n" if key == "notes" else ", "
    text = separator.join(map(str, value)) if isinstance(value, list) else str(value)
    shape = shapes_of(model)[key]
    if text and not re.match(r"[\[{#]", text) and shape.fit(value_from(text, key, shape)) == value:
        return text
    return inline_toml(value)
