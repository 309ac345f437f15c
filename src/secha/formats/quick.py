"""A fight that needs no file: each side is a line of text."""

import os
import re
from collections.abc import Sequence
from functools import partial

from secha.core.encounter import Encounter
from secha.core.errors import SechaError
from secha.core.limits import LONGEST_NAME
from secha.core.lineup import Json
from secha.core.messages import Message, Text, say
from secha.core.names import LANGUAGES, Name, fold
from secha.core.protocol import RuleSet
from secha.core.registry import rule_sets
from secha.formats.encodings import read_as
from secha.formats.encounters import check_encounter
from secha.formats.importing import (
    Imported,
    import_fighters,
    import_file,
    stopped_after,
    under_which_rules,
)
from secha.formats.rosters import load_roster, roster_path

Side = tuple[list[Json], list[Text]]
"""Its fighters, and what was assumed in reading them."""

_COUNT = "(?:[0-9]{1,12} ?[x×хXХ*]? ?)?"
_CAPITAL = "[A-ZА-ЯЁ]"
_KEY = rf"{_CAPITAL}{{2}}\b|{_CAPITAL}++0?:? ?-?[0-9]++(?! ?:)"
_AFTER_NO_DICE = "(?<![dд][0-9])(?<![dд][0-9]{2})"
# A plus before a name; not the one of `Sling +1`, `HD 2 + 1 SV 16` or `1d8 + STR`.
_PLUS = re.compile(
    rf" \+ (?={_COUNT}[^\W\d_](?!{_CAPITAL})[^\W\d_])"
    rf"|{_AFTER_NO_DICE} \+ (?={_COUNT}(?!{_KEY}){_CAPITAL}{{2}})"
)


def quick_encounter(
    sides: Sequence[str], rules: str | None = None, *, files: bool = False
) -> Encounter:
    """An encounter of sides given as text, under the rules given or detected.

    A side is anything that `import_fighters` reads, with ` + ` between its fighters; with `files`,
    it may also name a file of fighters, or a roster. It is named after that roster, or else after
    its first fighter: `Fighter`, shown as `Fighter and others` if he is not its only kind.
    """
    warnings: list[Text] = []
    chosen, read = under_which_rules(rule_sets(rules), partial(_sides, sides, files), warnings)
    tables: list[Json] = []
    taken: set[str] = set()
    for text, (fighters, assumed) in zip(sides, read, strict=True):
        warnings += assumed
        lead = _PLUS.split(text)[0]
        name = Name(load_roster(lead).name) if files and _is_roster(lead) else _led_by(fighters)
        tables.append(_unlike(name, taken).to_json() | {"fighters": fighters})
    checked = check_encounter({"rules": chosen.name, "sides": tables})
    title = " vs ".join(table["name"] for table in tables)
    return Encounter(checked.data, title, tuple(dict.fromkeys([*warnings, *checked.warnings])))


def _sides(texts: Sequence[str], files: bool, rules: RuleSet) -> list[Side]:
    sides: list[Side] = []
    for number, text in enumerate(texts, 1):
        try:
            sides.append(read_side(text, files, rules.name))
        except SechaError as error:
            # A side that is plainly for other rules says the least about what went wrong.
            read = sum(len(fighters) for fighters, _ in sides) + getattr(error, "progress", 0)
            progress = 2 * (read + 1) - ("wanted" in getattr(error.cause, "values", ()))
            raise stopped_after(progress, error.at(Message("side {which}", which=number))) from None
    return sides


def read_side(text: str, files: bool, rules: str) -> Side:
    """The fighters of one side, as `quick_encounter` takes it."""
    parts: list[Imported] = []
    for part in [text] if "\n" in text else _PLUS.split(text):
        if files and _is_roster(part):
            with read_as(None):
                parts.append(import_file(roster_path(part), rules))
        elif files and _is_file(part):
            parts.append(import_file(part, rules))
        else:
            try:
                parts += _typed(part, rules)
            except SechaError as error:
                raise stopped_after(len(parts), error) from None
    return [f for part in parts for f in part.fighters], [w for p in parts for w in p.warnings]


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


def _led_by(fighters: list[Json]) -> Name:
    first = Name.of(fighters[0])
    if all(fighter["name"] == first.text for fighter in fighters):
        return first
    en, ru = (say(Message("{name} and others", name=first), language) for language in LANGUAGES)
    return Name(first.text, en, ru) if max(len(en), len(ru)) < LONGEST_NAME else first


def _unlike(wanted: Name, taken: set[str]) -> Name:
    name, number = wanted, 1
    while not taken.isdisjoint(map(fold, name.spellings())):
        number += 1
        name = wanted.numbered(number)
    taken.update(map(fold, name.spellings()))
    return name
