"""The saved fights of the home folder: finding, listing, naming, deleting and moving them.

Each is the file `fights/NUMBER.secha`. Open one with `Table.open`. A number is never given twice,
so a stale tab, link or command cannot reach another fight than the one that it meant.
"""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.home import home_folder
from secha.core.lineup import Json
from secha.core.messages import Message, Text, joined
from secha.core.names import Name, fold
from secha.formats.atomic import AlreadyThereError, delete, write_whole
from secha.table.inputs.checks import checked_name
from secha.table.itinerary import CAMP, ITINERARY
from secha.table.moment import Moment
from secha.table.store import Head, transaction, understanding

SUFFIX = ".secha"
_SUMMARY = ("rules", "round", "over", "winner")
_LAST_NUMBER = "last-fight-number"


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


def find_fight(
    which: str | int | None = None,
    only: bool = False,
    warn: Callable[[Text], None] = lambda fault: None,
) -> Path:
    """The file of a fight, by its number or name; of the latest, if none is given.

    Of several with one name it is the latest, unless it must be the `only` one. Later ones
    that cannot be opened are passed over, and `warn` is told.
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
        return _latest_sound(found, warn)
    if which is None:
        raise SechaError(Message("there is no saved fight yet; start one with “secha play”"))
    cause = Message("there is no saved fight “{name}”", name=clipped(typed))
    raise SechaError(
        with_suggestion(cause, typed, [s for f in fights for s in f.title.spellings()])
    )


def _latest_sound(fights: list[SavedFight], warn: Callable[[Text], None]) -> Path:
    """If none is sound it is the latest, so that opening it says what is wrong."""
    faults: list[Text] = []
    for fight in fights:
        try:
            _checked_head(fight.path)
        except SechaError as error:
            passed = Message("fight {number} is passed over", number=fight.number)
            faults.append(joined([passed, error.cause], ": "))
            continue
        for fault in faults:
            warn(fault)
        return fight.path
    return fights[0].path


def _checked_head(path: Path) -> Head:
    with transaction(path) as store, understanding(path):
        store.check()
        Moment.from_json(store.snapshot(store.head().position))
        return store.head()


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
    _note_last_number()  # the first release kept no such note
    delete(path)
    delete(path.with_name(f"{path.name}-journal"))


def export_fight(path: Path) -> bytes:
    """The whole fight, with its history and its adventure, as the content of one `.secha` file."""
    with transaction(path) as store, understanding(path):
        store.check()
        kept = {key: value for key in (ITINERARY, CAMP) if (value := store.setting(key, None))}
        kept.get(CAMP, {}).pop("next", None)  # a number among this machine's fights
        return store.portable(kept)


def import_fight(file: Path) -> Path:
    """Copy an exported fight among the saved ones, as the latest. `file` is left alone."""
    if not file.is_file():
        raise SechaError(Message("there is no such file"), str(file))
    head = _checked_head(file)
    path = add_fight(export_fight(file))
    with transaction(path, write=True) as store:
        store.set_head(replace(head, identity=secrets.token_hex(8), played=time.time()))
    return path


def add_fight(content: bytes) -> Path:
    """Save a new fight's file under the next number."""
    number = _last_number()
    while True:
        number += 1
        try:
            write_whole(_path(number), content)
        except AlreadyThereError:
            continue  # another process took it
        _note_last_number()
        return _path(number)


def _last_number() -> int:
    """The highest ever given, though its fight be gone."""
    numbers = _numbers()
    with suppress(OSError, ValueError):
        numbers.append(int((home_folder() / _LAST_NUMBER).read_bytes()[:9]))
    return max([0, *numbers])


def _note_last_number() -> None:
    with suppress(SechaError):  # a full disk must still let a fight be deleted
        write_whole(home_folder() / _LAST_NUMBER, b"%d" % _last_number(), replace=True)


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
            rules, round_, over, winner = (head.summary[key] for key in _SUMMARY)
            played, winner = float(head.played), winner and Name.of(winner)
            return SavedFight(number, played, head.title, rules, round_, over, winner)
    except SechaError as error:
        changed = path.stat().st_mtime if path.exists() else 0.0
        return SavedFight(number, changed, Name(path.name), fault=error.cause)
