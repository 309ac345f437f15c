"""A fighter on his way in, with a record of all that had to be assumed or left out."""

from collections.abc import Iterable

from secha.core.errors import clipped
from secha.core.lineup import Json
from secha.core.messages import Message, Text, joined
from secha.core.schema import Reading


class Draft:
    def __init__(self, name: str, reading: Reading) -> None:
        self.entry: Json = {"name": name}
        self.reading = reading
        self._assumed: list[Text] = []
        self._notes: dict[str, None] = {}
        self._left_out: list[str] = []

    def put(self, **keys: object) -> None:
        """Set those of the keys that have a value."""
        self.entry |= {key: value for key, value in keys.items() if value not in (None, [], {})}

    def assume(self, what: Text) -> None:
        self._assumed.append(what)

    def note(self, text: str) -> None:
        """Keep what the rules cannot express, for the game master to see."""
        if any(map(str.isalnum, text)):
            self._notes[" ".join(text.split())] = None

    def leave_out(self, text: str) -> None:
        if any(map(str.isalnum, text)):
            self._left_out.append(text)

    def add_spell(self, name: str, uses: int) -> None:
        """A spell that the catalogue lacks becomes a note."""
        if spell := self.reading.catalogue.find("spells", name):
            self.entry.setdefault("spells", []).append(spell | {"uses": uses})
        else:
            self.note(name)

    def finished(self) -> Json:
        """The entry. Its warnings go to the reading."""
        name = clipped(self.entry["name"])
        warn = self.reading.warnings.append
        if self._assumed:
            what: Text = joined(dict.fromkeys(self._assumed), "; ")
            warn(Message("{name}: assumed {what}", name=name, what=what))
        if self._notes:
            what = _quoted(self._notes)
            warn(Message("{name}: kept only as notes: {what}", name=name, what=what))
        if self._left_out:
            warn(Message("{name}: left out: {what}", name=name, what=_quoted(self._left_out)))
        self.put(notes=list(self._notes))
        return self.entry


def _quoted(texts: Iterable[str]) -> Text:
    return joined(Message("“{name}”", name=clipped(text)) for text in texts)
