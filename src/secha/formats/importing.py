"""Fighters from whatever a game master brings, with the format and the rules detected."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeAlias, TypeVar

from secha.core.errors import SechaError
from secha.core.lineup import Json
from secha.core.messages import Message, Text, joined, say
from secha.core.protocol import Importer, RuleSet
from secha.core.registry import rule_set, rule_sets
from secha.core.review import Finding, Reviewed, each_that_reads, findings_of
from secha.core.schema import Reading
from secha.formats.catalogues import catalogue_of, other_rules, read_sections
from secha.formats.checking import inside, one_of, placed, rules_of, validate, value_of
from secha.formats.encodings import doubting
from secha.formats.encounters import check_fighter, checked_tables
from secha.formats.files import WORKBOOK_MARKS, check_size, line_named, read_file, text_of
from secha.formats.sheets.cells import Sheet
from secha.formats.sheets.delimited import SEPARATORS, read_delimited
from secha.formats.sheets.reading import find_header, read_sheets
from secha.formats.syntax import parse_json, parse_toml

_Read = TypeVar("_Read")
_Among: TypeAlias = Sequence[RuleSet]
_TOP = 10_000
_TOML = re.compile(
    r"""^[^\S\n]*(?:["']?rules["']?[^\S\n]*=|\[\[ *(?:sides|fighters))""", re.I | re.M
)
_REMARKS = r"(?:\s|(?://|# )[^\n]*|/\*(?s:.*?)\*/)*+"
_JSON = re.compile(rf"""{_REMARKS}(?:\{{|\[{_REMARKS}[]["{{])""")


@dataclass(frozen=True)
class Imported:
    """Checked fighter entries, as in an encounter file, and what was assumed in reading them."""

    rules: RuleSet
    fighters: list[Json]
    warnings: tuple[Text, ...]
    format: Text
    """What the content was taken for, in words."""
    reviews: tuple[tuple[Finding, ...], ...] = ()
    """For each fighter, what became of each phrase. Empty where the format is our own."""
    dialect: str = ""
    """The game that the numbers were read as, if they could be another's."""

    @property
    def title(self) -> Text:
        """The format, and the dialect that it was read in."""
        return joined([self.format, self.rules.dialects()[self.dialect] if self.dialect else ""])

    def to_json(self) -> Json:
        warnings = [say(warning) for warning in self.warnings]
        told = {"rules": self.rules.name, "fighters": self.fighters, "warnings": warnings}
        review = [[found.to_json() for found in findings] for findings in self.reviews]
        return told | {"dialect": self.dialect or None, "review": review}


@dataclass(frozen=True)
class _Format:
    """A way to read the content at hand, and the rule sets that it may be for."""

    title: Text
    candidates: Sequence[RuleSet]
    read: Callable[[RuleSet, Reading], list[Json]]


def import_file(
    path: str | os.PathLike[str], rules: str | None = None, dialect: str | None = None
) -> Imported:
    """The fighters of a file in any format that we read."""
    file = Path(os.path.expanduser(path))
    with placed(os.fspath(path)):
        content = read_file(file)
    return import_fighters(content, rules, os.fspath(path), file.parent, dialect)


def import_fighters(
    content: bytes | str,
    rules: str | None = None,
    source: str = "",
    folder: Path | None = None,
    dialect: str | None = None,
) -> Imported:
    """The fighters of a paste or an upload: notation, catalogue names, stat blocks, characters,
    spreadsheets, or our own TOML and JSON. `source` names it in errors.

    Nothing in the content can make us read another file, unless a `folder` is given.
    """
    wanted = rule_set(rules) if rules else None
    warnings: list[Text] = []
    if dialect:
        dialect = one_of(dialect, [name for one in rule_sets() for name in one.dialects()])
    with doubting(warnings), placed(source):
        found = _detect(content, [wanted] if wanted else rule_sets(), folder, warnings)
        if wanted and wanted not in found.candidates:
            raise other_rules(found.candidates[0], wanted)
        chosen, (fighters, reading) = under_which_rules(
            found.candidates, partial(_read, found, dialect or ""), warnings
        )
    return Imported(
        chosen,
        list(map(dict, fighters)),
        tuple(dict.fromkeys(warnings + reading.warnings)),
        found.title,
        tuple(map(findings_of, fighters)),
        reading.dialect if any(map(findings_of, fighters)) else "",
    )


def _read(found: _Format, dialect: str, rules: RuleSet) -> tuple[list[Json], Reading]:
    reading = Reading(catalogue_of(rules), dialect=dialect)
    if not (fighters := found.read(rules, reading)):
        raise SechaError(Message("no fighters were found in it"))
    return fighters, reading


class PartlyReadError(SechaError):
    """Of the rule sets that fail to read something, the one that read most is quoted."""

    progress = 0


def stopped_after(progress: int, error: SechaError) -> PartlyReadError:
    stopped = PartlyReadError(error.cause, error.place)
    stopped.progress = progress
    return stopped


def under_which_rules(
    candidates: Sequence[RuleSet], read: Callable[[RuleSet], _Read], warnings: list[Text]
) -> tuple[RuleSet, _Read]:
    """The first rule set that can read something, and what it read. A tie gets a warning."""
    results, errors = [], []
    for rules in candidates:
        try:
            results.append((rules, read(rules)))
        except SechaError as error:
            errors.append(error)
    if not results:
        raise max(errors, key=_promise)
    if len(results) > 1:
        warnings.append(
            Message(
                "this was read as {rules}, but fits {others} too; name the rules to choose",
                rules=results[0][0].title,
                others=joined(rules.title for rules, _ in results[1:]),
            )
        )
    return results[0]


def _promise(error: SechaError) -> tuple[int, bool]:
    suggests = isinstance(error.cause, Message) and "word" in error.cause.values
    return getattr(error, "progress", 0), suggests


def _detect(
    content: bytes | str, among: _Among, folder: Path | None, warnings: list[Text]
) -> _Format:
    check_size(content)
    if isinstance(content, bytes) and content.startswith(WORKBOOK_MARKS):
        from secha.formats.sheets.workbooks import read_workbook

        if found := _spreadsheet(Message("a workbook"), read_workbook(content), among):
            return found
        raise SechaError(Message("no header was found: a row with “Name” and other columns"))
    text = text_of(content, warnings)
    if _TOML.search(text):
        return _own_tables("TOML", parse_toml(text), among, folder, text)
    if not _JSON.match(text):
        names = _Format(Message("catalogue names"), among, partial(_lines, text))
        return _delimited(text, among) or _foreign(text, among) or names
    data = parse_json(text)
    if isinstance(data, dict) and ("sides" in data or "fighters" in data):
        for key in ("warnings", "dialect", "review"):  # as `secha import --json` prints them
            data.pop(key, None)
        return _own_tables("JSON", data, among, folder)
    if found := _foreign(data, among):
        return found
    raise SechaError(Message("this JSON is not a character or a creature of a kind that we know"))


def _own_tables(
    title: str, data: Json, among: _Among, folder: Path | None, toml: str = ""
) -> _Format:
    """An encounter file, whose fighters are taken, or a catalogue file."""

    def read(rules: RuleSet, reading: Reading) -> list[Json]:
        with placed("", data, toml):
            if value_of(data, "sides") is None:
                return read_sections(
                    rules, data, Reading(reading.catalogue.extended({}), reading.warnings)
                )
            sides = checked_tables(data, folder, reading.warnings)["sides"]
            return [fighter for side in sides for fighter in side["fighters"]]

    with placed("", data, toml):
        named = value_of(data, "rules") is not None
        return _Format(title, [rules_of(data)] if named else among, read)


def _delimited(text: str, among: _Among) -> _Format | None:
    """A table, if some separator makes a header of one of the first lines."""
    top, known = text[:_TOP], {}
    for mark in SEPARATORS:
        if mark in top or mark == ",":  # a table of one column has no separator
            sheets = [read_delimited(top, mark, strict=False)]
            known[mark] = max(_known_columns(sheets, among).values())
    separator = max(known, key=known.__getitem__)
    if not known[separator]:
        return None
    first = top.lstrip().partition("\n")[0]
    if known[separator] == 1 and any(rules.catalogue.find("fighters", first) for rules in among):
        return None  # the catalogue's `Fighter` heads a list of names, not a column
    return _spreadsheet(
        "TSV" if separator == "\t" else "CSV", [read_delimited(text, separator)], among
    )


def _known_columns(sheets: list[Sheet], among: _Among) -> dict[RuleSet, int]:
    headers = {rules: [find_header(sheet, rules) for sheet in sheets] for rules in among}
    return {rules: sum(len(h.columns) for h in found if h) for rules, found in headers.items()}


def _spreadsheet(title: Text, sheets: list[Sheet], among: _Among) -> _Format | None:
    """It is for the rules that know the most of its columns."""
    known = _known_columns(sheets, among)
    best = [rules for rules, count in known.items() if 0 < count == max(known.values())]
    return _Format(title, best, partial(read_sheets, sheets)) if best else None


def _foreign(content: object, among: _Among) -> _Format | None:
    """A format that some rule set knows as its own, preferably one of those wanted."""
    importers: dict[RuleSet, Importer] = {}
    for rules in dict.fromkeys([*among, *rule_sets()]):
        if importers and rules not in among:
            break
        if importer := next((i for i in rules.importers() if i.recognises(content)), None):
            importers[rules] = importer

    def read(rules: RuleSet, reading: Reading) -> list[Json]:
        entries = importers[rules].read(content, reading)

        def checked(index: int, entry: Json) -> Json:
            with placed("", {"fighters": entries}), inside("fighters", index):
                fighter = validate(rules.sections["fighters"], dict(entry), reading)
            return Reviewed(fighter.dumped(), findings_of(entry))

        return each_that_reads(
            (partial(checked, *one) for one in enumerate(entries)), reading.warnings
        )

    titles = joined(importer.title for importer in importers.values())
    return _Format(titles, list(importers), read) if importers else None


def _lines(text: str, rules: RuleSet, reading: Reading) -> list[Json]:
    """A catalogue name, or anything else that stands for a fighter, on each line."""
    fighters = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("# "):
            try:
                fighters.append(check_fighter(rules, line.strip(), reading))
            except SechaError as error:
                where = line_named(number) if "\n" in text.strip() else ""
                raise stopped_after(len(fighters), error.at(where)) from None
    return fighters
