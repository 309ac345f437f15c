"""The saved fights of the home folder: finding, listing, naming, deleting and moving them.

Each is the file `fights/NUMBER.secha`. Open one with `Table.open`.
"""

import secrets
import time
from dataclasses import dataclass, replace
from pathlib import Path

from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.home import home_folder
from secha.core.lineup import Json
from secha.core.messages import Message, Text, joined
from secha.core.names import Name, fold
from secha.formats.atomic import AlreadyThereError, why_not_written, write_whole
from secha.table.checks import checked_name
from secha.table.moment import Moment
from secha.table.store import transaction, understanding

SUFFIX = ".secha"


@dataclass(frozen=True)
class SavedFight:
    """A fight as a list shows it."""

    number: int
    played: float
    """When it last had an input, in seconds since 1970."""
    title: Name
    """The name that it was given, or else its encounter's."""
    rules: str = ""
    round: int = 0
    over: bool = False
    winner: Name | None = None
    fault: Text = ""
    """Why it cannot be opened, if so."""

    @property
    def path(self) -> Path:
        return _path(self.number)

    def to_json(self) -> Json:
        return {
            "number": self.number,
            "name": self.title.text,
            "rules": self.rules,
            "rounds": self.round,
            "over": self.over,
            "winner": self.winner and self.winner.text,
            "played": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(self.played)),
            "readable": not self.fault,
        }


def list_fights() -> list[SavedFight]:
    """Every saved fight, the latest played first."""
    return sorted(map(_listed, _numbers()), key=lambda f: (f.played, f.number), reverse=True)


def find_fight(which: str | int | None = None, only: bool = False) -> Path:
    """The file of a fight, by its number or name; of the latest, if none is given.

    Of several with one name it is the latest, unless it must be the `only` one.
    """
    typed = "" if which is None else str(which).strip()
    if typed.isdecimal() and len(typed) < 10 and _path(int(typed)).exists():
        return _path(int(typed))
    fights = list_fights()
    found = [fight for fight in fights if which is None or fight.title.answers_to(typed)]
    if only and len(found) > 1:
        numbers = joined(fight.number for fight in found)
        cause = Message(
            "several fights are called “{name}”; give a number: {numbers}",
            name=typed,
            numbers=numbers,
        )
        raise SechaError(cause)
    if found:
        return found[0].path
    if which is None:
        raise SechaError(Message("there is no saved fight yet; start one with “secha play”"))
    cause = Message("there is no saved fight “{name}”", name=clipped(typed))
    raise SechaError(
        with_suggestion(cause, typed, [s for f in fights for s in f.title.spellings()])
    )


def name_fight(path: Path, name: str) -> None:
    name = free_name(name, path)
    with transaction(path, write=True) as store, understanding(path):
        head = store.head()
        store.set_head(replace(head, name=name, revision=head.revision + 1))


def free_name(typed: str, own: Path | None = None) -> str:
    """A name for a fight, checked to be no other's and no number."""
    name = checked_name(typed)
    if name.isdecimal():
        raise SechaError(Message("a fight's name cannot be a number"))
    if any(fold(f.title.text) == fold(name) and f.path != own for f in list_fights()):
        raise SechaError(Message("another fight is called “{name}”", name=name))
    return name


def delete_fight(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
    except OSError as error:
        raise SechaError(why_not_written(error), str(path)) from None


def export_fight(path: Path) -> bytes:
    """The whole fight with its history, as the content of one `.secha` file."""
    with transaction(path) as store:
        store.check()
        return store.portable()


def import_fight(file: Path) -> Path:
    """Copy an exported fight among the saved ones, as the latest. `file` is left alone."""
    if not file.is_file():
        raise SechaError(Message("there is no such file"), str(file))
    with transaction(file) as store, understanding(file):
        store.check()
        head = store.head()
        Moment.from_json(store.snapshot(head.position))
        content = store.portable()
    path = add_fight(content)
    with transaction(path, write=True) as store:
        store.set_head(replace(head, identity=secrets.token_hex(8), played=time.time()))
    return path


def add_fight(content: bytes) -> Path:
    """Save a new fight's file under the next number."""
    number = max(_numbers(), default=0)
    while True:
        number += 1
        try:
            write_whole(_path(number), content)
        except AlreadyThereError:
            continue  # another process took it
        return _path(number)


def _path(number: int) -> Path:
    return home_folder() / "fights" / f"{number}{SUFFIX}"


def _numbers() -> list[int]:
    stems = (path.stem for path in _path(0).parent.glob(f"*{SUFFIX}"))
    return [int(stem) for stem in stems if stem.isdecimal() and stem == str(int(stem))]


def _listed(number: int) -> SavedFight:
    path = _path(number)
    try:
        with transaction(path) as store, understanding(path):
            head = store.head()
            summary = head.summary
            return SavedFight(
                number,
                float(head.played),
                Name(head.name) if head.name else Name.of(summary["title"]),
                summary["rules"],
                summary["round"],
                summary["over"],
                summary["winner"] and Name.of(summary["winner"]),
            )
    except SechaError as error:
        changed = path.stat().st_mtime if path.exists() else 0.0
        return SavedFight(number, changed, Name(path.name), fault=error.cause)
