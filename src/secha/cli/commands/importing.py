"""`secha import` and `secha schema`."""

import dataclasses
import os
import sys
from glob import glob
from pathlib import Path
from typing import Annotated

from secha.cli.options import JsonOption, OutputOption, ReplaceOption, RulesOption, argument, option
from secha.cli.output import notice, show_json, warn
from secha.cli.showing.review import show_review
from secha.core.errors import SechaError
from secha.core.languages import current_language
from secha.core.messages import Message, Plural, Text, say
from secha.core.registry import rule_sets
from secha.core.review import is_summary
from secha.formats.atomic import write_whole
from secha.formats.catalogues import add_to_catalogue, other_rules
from secha.formats.exporting import export_fighters
from secha.formats.files import read_stream
from secha.formats.importing import Imported, import_fighters, import_file
from secha.formats.json_schema import encounter_schema
from secha.formats.rosters import Roster, load_roster, roster_path, save_roster

_BY_SUFFIX = {".csv": "csv", ".tsv": "tsv", ".xlsx": "xlsx", ".txt": "notation"}


def import_command(
    files: Annotated[
        list[str] | None, argument("FILE...", "Without it, or with -, standard input is read.")
    ] = None,
    rules: RulesOption = None,
    kind: Annotated[
        str | None, option("--to FORMAT", "toml (the default), notation, csv, tsv or xlsx.")
    ] = None,
    dialect: Annotated[
        str | None,
        option(
            "--dialect GAME",
            "Whose numbers these are: hyperborea, bx, labyrinth-lord, adnd, swords-wizardry, "
            "basic-fantasy, obsidian or ascending.",
        ),
    ] = None,
    review: Annotated[bool, option("--review", "Show each phrase beside what it became.")] = False,
    output: OutputOption = None,
    replace: ReplaceOption = False,
    catalogue: Annotated[
        bool, option("--catalogue", "Add the fighters to your catalogue.")
    ] = False,
    roster: Annotated[
        str | None, option("--roster NAME", "Add the fighters to this roster.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    imported = _read_all(files or ["-"], rules, dialect)
    warnings = list(imported.warnings)
    asked = kind or _BY_SUFFIX.get(Path(output or "").suffix.lower(), "toml")
    content = export_fighters(
        imported.rules, imported.fighters, asked, current_language(), warnings
    )
    done: list[Text] = []
    if output:
        done.append(_write(Path(os.path.expanduser(output)), content, asked, replace))
    elif isinstance(content, bytes):
        raise SechaError(Message("a workbook needs a file: add --output NAME.xlsx"))
    if roster is not None:
        done.append(_enrol(imported, roster))
    if catalogue:
        done.append(_list(imported, warnings))
    if as_json:
        show_json(dataclasses.replace(imported, warnings=tuple(warnings)).to_json())
    elif review:
        show_review(imported)
        warn(warning for warning in warnings if not is_summary(warning))
    else:
        if not output and (kind or not done):
            # A terminal gets no control codes; a redirected file loses nothing.
            sys.stdout.write(say(str(content)) if sys.stdout.isatty() else str(content))
        warn(warnings)
        if any(imported.reviews) and sys.stderr.isatty():
            notice(Message("Add --review to see each phrase beside what it became."))
    for message in done:
        notice(message)


def _read_all(typed: list[str], rules: str | None, dialect: str | None) -> Imported:
    """The first file settles the rules. A Windows shell leaves `*.json` to the program."""
    found = ([] if os.path.lexists(one) else sorted(glob(one)) for one in typed)  # noqa: PTH207
    first, *others = (f for one, some in zip(typed, found, strict=True) for f in some or [one])
    whole = _read(first, rules, dialect)
    for more in (_read(file, whole.rules.name, dialect) for file in others):
        whole = dataclasses.replace(
            whole,
            fighters=whole.fighters + more.fighters,
            warnings=whole.warnings + more.warnings,
            reviews=whole.reviews + more.reviews,
        )
    return whole


def _read(file: str, rules: str | None, dialect: str | None) -> Imported:
    if file != "-":
        return import_file(file, rules, dialect)
    if sys.stdin.isatty():
        keys = "Ctrl+Z, Enter" if os.name == "nt" else "Ctrl+D"
        notice(Message("Paste the text, then press {keys} on a new line.", keys=keys))
    content = read_stream(sys.stdin.buffer)
    return import_fighters(content, rules, say(Message("standard input")), dialect=dialect)


def _write(path: Path, content: str | bytes, kind: str, replace: bool) -> Text:
    if isinstance(content, str):  # without the mark, Excel takes UTF-8 for the local code page
        content = content.encode("utf-8-sig" if kind.lower() in ("csv", "tsv") else "utf-8")
    write_whole(path, content, replace)
    return Message("The fighters are in {file}.", file=str(path))


def _enrol(imported: Imported, name: str) -> Text:
    known = roster_path(name).exists()
    roster = load_roster(name) if known else Roster(name, imported.rules.name, ())
    if roster.rule_set is not imported.rules:
        raise other_rules(roster.rule_set, imported.rules).at(roster.name)
    save_roster(roster.joined_by(imported.fighters), replace=known)
    return Plural(
        "{n} fighter joins the roster “{name}”.",
        "{n} fighters join the roster “{name}”.",
        sum(fighter.get("count", 1) for fighter in imported.fighters),
        name=roster.name,
    )


def _list(imported: Imported, warnings: list[Text]) -> Text:
    return Plural(
        "{n} entry was added to your catalogue, {file}.",
        "{n} entries were added to your catalogue, {file}.",
        len(imported.fighters),
        file=str(add_to_catalogue(imported.rules, imported.fighters, warnings)),
    )


def schema_command(rules: RulesOption = None, as_json: JsonOption = False) -> None:
    show_json(encounter_schema(rule_sets(rules)))
