"""One saved fight: a SQLite file with a row for each input, and the snapshot that it led to."""

import hashlib
import json
import re
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from secha.core.errors import SechaError
from secha.core.lineup import Json
from secha.core.messages import Message, Text
from secha.core.names import Name
from secha.formats.atomic import DISK_FULL, READ_ONLY

FORMAT = 1
_APPLICATION = int.from_bytes(b"Scha", "big")
_PATIENCE = 15.0
"""Seconds to wait for another process's input."""
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE head (head TEXT NOT NULL);
CREATE TABLE lineups (digest TEXT PRIMARY KEY, lineup BLOB NOT NULL);
CREATE TABLE inputs (
    number INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL,
    input TEXT NOT NULL,
    events BLOB NOT NULL,
    lineup TEXT NOT NULL,
    snapshot BLOB NOT NULL
);
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
"""
DAMAGED = Message("this is not a saved fight, or it is damaged; it was left as it is")


class StoreError(SechaError):
    """The file is at fault, not the input."""


@dataclass(frozen=True)
class Head:
    """What stands outside undo."""

    identity: str
    """Tells this fight from a later one in a file of the same name."""
    name: str
    revision: int
    position: int
    """The number of the last input in force; 0 is the start."""
    last: int
    """The number of the last input stored. Those after `position` can be redone."""
    tickets: dict[str, int]
    played: float
    summary: Json
    """Enough to list the fight without loading its rules."""

    @property
    def title(self) -> Name:
        return Name(self.name) if self.name else Name.of(self.summary["title"])


class Store:
    """The rows of a fight, inside one transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def head(self) -> Head:
        return Head(**json.loads(self._one("SELECT head FROM head")[0]))

    def set_head(self, head: Head) -> None:
        self._db.execute("REPLACE INTO head (rowid, head) VALUES (1, ?)", (json.dumps(vars(head)),))

    def snapshot(self, number: int) -> Json:
        packed, lineup = self._one(
            "SELECT snapshot, lineups.lineup FROM inputs JOIN lineups ON digest = inputs.lineup"
            " WHERE number = ?",
            number,
        )
        snapshot: Json = _unpacked(packed)
        snapshot["fight"]["lineup"] = _unpacked(lineup)
        return snapshot

    def input(self, number: int) -> Json:
        given: Json = json.loads(self._one("SELECT input FROM inputs WHERE number = ?", number)[0])
        return given

    def events(self, first: int, last: int) -> Iterator[tuple[int, int, list[Json]]]:
        """Each input's number, revision and events, the latest first."""
        rows = self._db.execute(
            "SELECT number, revision, events FROM inputs WHERE number BETWEEN ? AND ?"
            " ORDER BY number DESC",
            (first, last),
        )
        return ((number, revision, _unpacked(events)) for number, revision, events in rows)

    def append(self, head: Head, given: Json, events: list[Json], snapshot: Json) -> None:
        """Store the input at `head.position`, in place of any that were undone."""
        fight = dict(snapshot["fight"])
        lineup = json.dumps(fight.pop("lineup")).encode()
        digest = hashlib.sha256(lineup).hexdigest()[:32]
        if not self._db.execute("SELECT 1 FROM lineups WHERE digest = ?", (digest,)).fetchone():
            self._db.execute("INSERT INTO lineups VALUES (?, ?)", (digest, zlib.compress(lineup)))
        self._db.execute("DELETE FROM inputs WHERE number >= ?", (head.position,))
        packed = _packed(snapshot | {"fight": fight})
        row = (head.position, head.revision, json.dumps(given), _packed(events), digest, packed)
        self._db.execute("INSERT INTO inputs VALUES (?, ?, ?, ?, ?, ?)", row)

    def setting(self, key: str, default: Any) -> Any:
        row = self._db.execute("SELECT value FROM settings WHERE key = ?", (key,)).fetchone()
        return default if row is None else json.loads(row[0])

    def set_setting(self, key: str, value: Any) -> None:
        self._db.execute("REPLACE INTO settings VALUES (?, ?)", (key, json.dumps(value)))

    def check(self) -> None:
        """Read the whole file, so that nothing is ever written into a damaged one."""
        if self._one("PRAGMA quick_check(1)")[0] != "ok":
            raise sqlite3.DatabaseError

    def portable(self, settings: Json) -> bytes:
        """The fight as one file, with only these settings: the rest belong to this machine."""
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
            self._db.backup(copy)
            copy.execute("DELETE FROM settings")
            for key, value in settings.items():
                Store(copy).set_setting(key, value)
            copy.execute("VACUUM")
            return copy.serialize()

    def _one(self, query: str, *values: object) -> Any:
        row = self._db.execute(query, values).fetchone()
        if row is None:
            raise sqlite3.DatabaseError
        return row


def new_file(head: Head, snapshot: Json) -> bytes:
    """The content of the file of a fight at its start."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        connection.executescript(_SCHEMA)
        store = Store(connection)
        store.append(head, {"do": "start"}, [], snapshot)
        store.set_head(head)
        return connection.serialize()


@contextmanager
def transaction(path: Path, write: bool = False) -> Iterator[Store]:
    """All that is done inside is on the disk when it ends, or none of it is.

    Each has a connection of its own, so that a table holds no file open and suits any thread.
    """
    try:
        with closing(_connect(path)) as connection:
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            _check_format(connection, path)
            yield Store(connection)
            connection.execute("COMMIT")
    except (sqlite3.Error, zlib.error, json.JSONDecodeError, UnicodeDecodeError) as error:
        raise StoreError(_cause(error, path), str(path)) from None


@contextmanager
def understanding(path: Path) -> Iterator[None]:
    """Around the reading of stored data, which may be well formed and yet make no sense."""
    try:
        yield
    except SechaError as error:
        raise error if error.place == str(path) else error.at(str(path)) from None
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
        raise StoreError(DAMAGED, str(path)) from None


def sqlite_address(uri: str) -> str:
    """SQLite refuses a host in a URI, so a Windows network share goes into the path."""
    return re.sub("^file://(?!/)", "file:////", uri) + "?mode=rw"


def _connect(path: Path) -> sqlite3.Connection:
    address = sqlite_address(path.absolute().as_uri())
    connection = sqlite3.connect(address, timeout=_PATIENCE, isolation_level=None, uri=True)
    connection.execute("PRAGMA trusted_schema = OFF")
    return connection


def _check_format(connection: sqlite3.Connection, path: Path) -> None:
    if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
        raise StoreError(DAMAGED, str(path))
    if connection.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
        cause = Message("this fight was saved by a newer Secha; update to open it")
        raise StoreError(cause, str(path))


def _cause(error: Exception, path: Path) -> Text:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL:
            return DISK_FULL
        case sqlite3.SQLITE_IOERR:
            return Message("the disk failed or is full; nothing was changed")
        case sqlite3.SQLITE_CANTOPEN if not path.exists():
            return Message("this fight is no longer there")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return READ_ONLY
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return Message("another program is busy with this fight; try again")
        case _:
            return DAMAGED


def _packed(data: object) -> bytes:
    return zlib.compress(json.dumps(data, separators=(",", ":")).encode())


def _unpacked(packed: bytes) -> Any:
    return json.loads(zlib.decompress(packed))
