"""Checked fighters as a file of any format that we write."""

from collections.abc import Sequence
from typing import Any

from secha.core.errors import SechaError
from secha.core.lineup import Json
from secha.core.messages import Message, Text, joined
from secha.core.protocol import RuleSet
from secha.core.schema import Reading
from secha.formats.catalogues import catalogue_of
from secha.formats.checking import one_of, validate
from secha.formats.sheets.delimited import write_delimited
from secha.formats.sheets.writing import rows_of
from secha.formats.writing import encounter_toml

FORMATS = ["toml", "notation", "csv", "tsv", "xlsx"]


def export_fighters(
    rules: RuleSet, fighters: Sequence[Json], kind: str, language: str, warnings: list[Text]
) -> str | bytes:
    """Text, or a workbook's bytes. Only notation can lose anything; a warning says what."""
    kind = one_of(kind, FORMATS)
    if kind == "toml":  # which is a catalogue file too
        return encounter_toml({"rules": rules.name, "fighters": list(fighters)})
    if kind == "notation":
        catalogue = catalogue_of(rules)
        return "".join(
            f"{_line(rules, f, language, Reading(catalogue), warnings)}\n" for f in fighters
        )
    rows = rows_of(rules, fighters, language)
    if kind == "xlsx":
        from secha.formats.sheets.workbooks import write_workbook

        return write_workbook(rows)
    return write_delimited(rows, "\t" if kind == "tsv" else ",")


def _line(
    rules: RuleSet, fighter: Json, language: str, reading: Reading, warnings: list[Text]
) -> str:
    line = rules.notation_in_full(fighter, language)
    model = rules.sections["fighters"]
    meant = _meaning(model.model_validate(fighter).model_dump())
    try:
        kept = _meaning(validate(model, line, reading).model_dump())
    except SechaError:
        kept = {}
    if lost := [key for key in meant if key in fighter and meant[key] != kept.get(key)]:
        warnings.append(
            Message(
                "{name}: one line cannot hold all of {keys}; TOML and spreadsheets can",
                name=fighter["name"],
                keys=joined(lost),
            )
        )
    return line


def _meaning(value: Any) -> Any:
    """Without names, which are written in one language."""
    if isinstance(value, dict):
        return {key: _meaning(part) for key, part in value.items() if "name" not in key}
    return list(map(_meaning, value)) if isinstance(value, list) else value
