"""Reading and checking encounter files.

To write one, see `writing`; for fighters in any other format, `importing`; for `--vs`, `quick`.
"""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from secha.core.adventure import of_checked
from secha.core.encounter import Encounter
from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.lineup import Json, check_room_for
from secha.core.messages import Message, Text
from secha.core.names import fold
from secha.core.protocol import SOLVED, RuleSet
from secha.core.registry import rule_sets
from secha.core.schema import Reading, SideEntry
from secha.formats.adventures import AdventureReader, is_adventure
from secha.formats.catalogues import catalogue_of, check_fighter, other_rules
from secha.formats.checking import inside, one_of, placed, rules_of, validate, value_of
from secha.formats.encodings import doubting
from secha.formats.files import read_file, text_of
from secha.formats.rosters import load_roster
from secha.formats.syntax import parse_toml

__all__ = ["catalogue_of", "check_encounter", "check_fighter", "load_encounter", "parse_encounter"]

_PACKAGE = Path(__file__).parent.parent
_ONLY_FROM_A_FILE = Message("only an encounter opened from its own file can name other files")


def load_encounter(source: str | os.PathLike[str]) -> Encounter:
    """An encounter or an adventure from a file, or a bundled one by its name."""
    name = os.fspath(source)
    with placed(clipped(name, 300)):
        path = _find(name)
        content = _content(path)
    return parse_encounter(content, name, path.parent)


def _content(path: Path) -> str | bytes:
    return path.read_text("utf-8") if _PACKAGE in path.parents else read_file(path)


def _find(name: str) -> Path:
    """A file comes before an example, and an example before a folder of the same name."""
    typed = os.path.expanduser(name)
    for path in (typed, f"{typed}.toml"):
        if os.path.exists(path) and not os.path.isdir(path):  # noqa: PTH110, PTH112 (never raise)
            return Path(path)
    known = []
    for file in _examples():
        if fold(file.stem) == fold(name):
            return file
        known.append(file.stem)
    if os.path.isdir(typed):  # noqa: PTH112
        return Path(typed)
    known += map(str, Path().glob("*.toml"))
    raise SechaError(with_suggestion(Message("there is no such file or example"), name, known))


def _examples() -> Iterator[Path]:
    """Our own come first, straight from their folders, so that no rule set is loaded in vain."""
    yield from sorted(_PACKAGE.glob("*/examples/*.toml"))
    yield from sorted(_PACKAGE.glob("*/adventures/*.toml"))
    for rules in rule_sets():
        yield from (*rules.examples.values(), *rules.adventures.values())


def parse_encounter(
    content: str | bytes, source: str = "", folder: Path | None = None
) -> Encounter:
    """An encounter from a file's text, or its bytes in any encoding.

    The `catalogue` files that it names are sought in `folder`. Without a folder, as for an upload,
    naming one is an error: such content cannot make us read a file of its choice.
    """
    doubts: list[Text] = []
    warnings: list[Text] = []
    with doubting(doubts):
        with placed(source):
            text = text_of(content, doubts)
            data = parse_toml(text)
        with placed(source, data, text):
            checked = _checked_either(data, folder, warnings)
    return of_checked(checked, source, (*doubts, *warnings))


def check_encounter(data: Json, source: str = "") -> Encounter:
    """An encounter from the tables of a file."""
    warnings: list[Text] = []
    with placed(source, data):
        return of_checked(_checked_either(data, None, warnings), source, tuple(warnings))


def _checked_either(data: Json, folder: Path | None, warnings: list[Text]) -> Json:
    check = partial(checked_tables, folder=folder, warnings=warnings)
    if not is_adventure(data):
        return check(data)
    load = partial(_scene_tables, adventure=data, folder=folder, warnings=warnings)
    return AdventureReader(rules_of(data), check, load).read(data)


def _scene_tables(name: str, adventure: Json, folder: Path | None, warnings: list[Text]) -> Json:
    """Of the encounter that a scene names: a file beside the adventure, or else an example."""
    with placed(clipped(name, 300)):
        beside = [] if folder is None else _catalogue_files([name, f"{name}.toml"], folder)
        examples = (file for file in _examples() if fold(file.stem) == fold(name))
        path = next(filter(os.path.isfile, beside), None) or next(examples, None)
        if path is None and folder is None:
            raise SechaError(_ONLY_FROM_A_FILE)
        if path is None:
            known = [file.name for file in Path(folder or "").glob("*.toml")]
            known += (file.stem for file in _examples())
            cause = Message("there is no such file or example")
            raise SechaError(with_suggestion(cause, name, known))
        text = text_of(_content(path), warnings)
        data = parse_toml(text)
        if data == adventure:
            raise SechaError(Message("an adventure cannot be a scene of itself"))
        if is_adventure(data):
            raise SechaError(Message("this is an adventure, and a scene must be one encounter"))
    with placed(clipped(name, 300), data, text):
        return checked_tables(data, path.parent, warnings)


def checked_tables(data: Json, folder: Path | None, warnings: list[Text]) -> Json:
    """An encounter's tables with all that they name written out. Call it under `placed`."""
    if not data:
        raise SechaError(Message("it is empty"))
    rules = rules_of(data)
    data = rules.schema.respelt(data) | {"rules": rules.name}
    data.pop("format", None)
    with inside("catalogue"):
        files = _catalogue_files(data.pop("catalogue", []), folder)
    bundled = (*rules.examples.values(), *rules.adventures.values())
    is_example = any(folder == file.parent for file in bundled)
    reading = Reading(catalogue_of(rules, files, warnings, own=not is_example), warnings)
    if isinstance(sides := data.get("sides"), list):
        data["sides"] = _mustered(sides, rules)
    checked = validate(rules.schema, data, reading).dumped()
    for index, side in enumerate(checked["sides"]):
        if "tactic" in side:
            with inside("sides", index, "tactic"):
                side["tactic"] = one_of(side["tactic"], [*rules.tactics, *SOLVED])
    warnings[:] = dict.fromkeys(warnings)
    return checked


def _catalogue_files(named: object, folder: Path | None) -> list[Path]:
    names: list[Any] = named if isinstance(named, list) else [named]
    if not all(isinstance(name, str) and name.isprintable() for name in names):
        raise SechaError(Message("must be a list of file names"))
    if folder is None and names:
        raise SechaError(_ONLY_FROM_A_FILE)
    # The file may have been written on Windows.
    return list(dict.fromkeys(Path(folder or "", name.replace("\\", "/")) for name in names))


def _mustered(sides: list[Any], rules: RuleSet) -> list[Any]:
    """The sides with their rosters written out. Too long a list is refused unread."""
    mustered, entries = [], 0
    for index, side in enumerate(sides):
        if value_of(side, "roster") is not None:
            with inside("sides", index, "roster"):
                side = _with_roster(SideEntry.respelt(side), rules)
        fighters = value_of(side, "fighters")
        entries += len(fighters) if isinstance(fighters, list) and fighters else 1
        with inside("sides"):
            check_room_for(entries)
        mustered.append(side)
    return mustered


def _with_roster(side: Json, rules: RuleSet) -> Json:
    """A roster's fighters follow the side's own, and lend it their name if it has none."""
    roster = load_roster(str(side.pop("roster")))
    if roster.rules != rules.name:
        raise other_rules(rules_of({"rules": roster.rules}), rules)
    own = side.get("fighters", [])
    fighters = [*(own if isinstance(own, list) else [own]), *roster.fighters]
    return {"name": roster.name} | side | {"fighters": fighters}
