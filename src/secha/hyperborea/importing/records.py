"""Taking values out of another program's JSON, which may lack any key or hold any type in it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from secha.core.errors import SechaError, clipped, within
from secha.core.lineup import Json
from secha.core.messages import Message, Text
from secha.core.protocol import Importer
from secha.core.review import each_that_reads
from secha.core.schema import Reading
from secha.core.shapes import whole_number


class Record:
    """A JSON object, read by dotted paths. A `value` at the end of a path may be left out."""

    def __init__(self, data: object) -> None:
        self.data = data if isinstance(data, dict) else {}

    def get(self, path: str) -> object:
        found: object = self.data
        for key in path.split("."):
            found = found.get(key) if isinstance(found, dict) else None
        return found

    def part(self, path: str) -> "Record":
        return Record(self.get(path))

    def parts(self, path: str) -> list["Record"]:
        found = self.get(path)
        items = list(found.values()) if isinstance(found, dict) else found
        return list(map(Record, items)) if isinstance(items, list) else []

    def text(self, path: str) -> str:
        found = self.get(path)
        found = found.get("value") if isinstance(found, dict) else found
        return " ".join(str(found).split()) if isinstance(found, str | int | float) else ""

    def number(self, path: str) -> int | None:
        """Numbers may be strings; other text is an error, not a zero."""
        text = self.text(path)
        number = whole_number(re.sub(r" ?(?:'|ft\.?|feet)$", "", text))
        if number is None and text.lower() not in ("", "-", "—", "–", "n/a"):
            raise SechaError(Message("“{text}” is not a whole number", text=clipped(text)), path)
        return number

    def flag(self, path: str) -> bool:
        return self.text(path).lower() in ("true", "1")


@dataclass(frozen=True)
class RecordImporter(Importer):
    """Reads one JSON object, or a list of them among which some are of its kind."""

    fits: Callable[[Record], bool]
    convert: Callable[[Record, Reading], Json]

    def recognises(self, content: object) -> bool:
        return any(map(self.fits, _records(content)))

    def read(self, content: object, reading: Reading) -> list[Json]:
        parts = []
        for number, record in enumerate(_records(content), 1):
            name = clipped(record.text("name")) or number
            if self.fits(record):
                parts.append(partial(self._entry, record, name, reading))
            else:
                reading.warnings.append(Message("{part} was left out", part=name))
        return each_that_reads(parts, reading.warnings)

    def _entry(self, record: Record, name: Text, reading: Reading) -> Json:
        with within(name):
            return self.convert(record, reading)


def _records(content: object) -> Iterable[Record]:
    return map(Record, content if isinstance(content, list) else [content])
