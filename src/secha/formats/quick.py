"""A fight that needs no file: each side is a line of text."""

import os
import re
from collections.abc import Sequence
from functools import partial

from secha.core.encounter import Encounter
from secha.core.errors import SechaError
from secha.core.lineup import Json
from secha.core.messages import Message, Text
from secha.core.names import Name, fold
from secha.core.protocol import RuleSet
from secha.core.registry import rule_set, rule_sets
from secha.formats.encounters import check_encounter
from secha.formats.importing import (
    Imported,
    import_fighters,
    import_file,
    stopped_after,
    under_which_rules,
)
from secha.formats.rosters import load_roster, roster_path

# A plus before a name, with or without a count; not the one of `Sling +1` or `HD 2 + 1 SV 16`.
_PLUS = re.compile(r" \+ (?=(?:[0-9]{1,12} ?[x×хXХ*]? ?)?[^\W\d_][^\W\d_A-Z])")


def quick_encounter(
    sides: Sequence[str], rules: str | None = None, *, files: bool = False
) -> Encounter:
    """An encounter of sides given as text, under the rules given or detected.

    A side is anything that `import_fighters` reads, with ` + ` between its fighters; with `files`,
    it may also name a file of fighters, or a roster. It is named after that roster, or else after
    its first fighter.
    """
    warnings: list[Text] = []
    candidates = [rule_set(rules)] if rules else rule_sets()
    chosen, read = under_which_rules(candidates, partial(_sides, sides, files), warnings)
    tables: list[Json] = []
    taken: set[str] = set()
    for text, parts in zip(sides, read, strict=True):
        fighters = [fighter for part in parts for fighter in part.fighters]
        warnings += (warning for part in parts for warning in part.warnings)
        lead = _PLUS.split(text)[0]
        named = {"name": load_roster(lead).name} if files and _is_roster(lead) else fighters[0]
        tables.append(_side_name(named, taken).to_json() | {"fighters": fighters})
    checked = check_encounter({"rules": chosen.name, "sides": tables})
    title = " vs ".join(table["name"] for table in tables)
    return Encounter(checked.data, title, tuple(dict.fromkeys([*warnings, *checked.warnings])))


def _sides(texts: Sequence[str], files: bool, rules: RuleSet) -> list[list[Imported]]:
    sides = []
    for number, text in enumerate(texts, 1):
        try:
            sides.append(read_side(text, files, rules.name))
        except SechaError as error:
            # A side that is plainly for other rules says the least about what went wrong.
            progress = 2 * number - ("wanted" in getattr(error.cause, "values", ()))
            raise stopped_after(progress, error.at(Message("side {which}", which=number))) from None
    return sides


def read_side(text: str, files: bool, rules: str) -> list[Imported]:
    """The fighters of one side, as `quick_encounter` takes it."""
    parts = []
    for part in [text] if "\n" in text else _PLUS.split(text):
        if files and _is_roster(part):
            parts.append(import_file(roster_path(part), rules))
        elif files and _is_file(part):
            parts.append(import_file(part, rules))
        else:
            parts += _typed(part, rules)
    return parts


def _is_file(text: str) -> bool:
    return os.path.isfile(os.path.expanduser(text))  # noqa: PTH113 (never raises)


def _is_roster(text: str) -> bool:
    return not _is_file(text) and roster_path(text).exists()


def _typed(text: str, rules: str) -> list[Imported]:
    try:
        return [import_fighters(text, rules)]
    except SechaError as error:
        try:  # perhaps a list of names: `Orc, 2 Wolf`
            return [import_fighters(name, rules) for name in re.split("[,;]", text)]
        except SechaError:
            raise error from None


def _side_name(first: Json, taken: set[str]) -> Name:
    name, number = Name.of(first), 1
    while not taken.isdisjoint(map(fold, name.spellings())):
        number += 1
        name = Name.of(first).numbered(number)
    taken.update(map(fold, name.spellings()))
    return name
