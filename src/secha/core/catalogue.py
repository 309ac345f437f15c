"""Ready fighters and items, found by name in either language."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

import tomli

from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.lineup import Json, without
from secha.core.messages import Message
from secha.core.names import Name, fold

LISTING_KEYS = ("aliases", "origin")
"""What an entry may have in a catalogue, but not in an encounter."""


class Catalogue:
    """Sections (`fighters`, `weapons`, …) of entries written as in an encounter file.

    An entry may also have `aliases`, and an `origin`: "original" if its numbers come from the
    rules, "ours" if they are Secha's. A later entry hides an earlier one of the same name.
    """

    def __init__(self, sections: Mapping[str, Iterable[Json]] | None = None) -> None:
        self.sections: dict[str, list[Json]] = {}
        self._index: dict[str, dict[str, Json]] = {}
        for section, entries in (sections or {}).items():
            self.sections[section] = []
            for entry in entries:
                self.add(section, entry)

    def add(self, section: str, entry: Json) -> None:
        self.sections.setdefault(section, []).append(entry)
        self._index.setdefault(section, {}).update(
            dict.fromkeys(map(fold, spellings(entry)), entry)
        )

    def extended(self, sections: Mapping[str, Iterable[Json]]) -> "Catalogue":
        names = dict.fromkeys([*self.sections, *sections])
        return Catalogue({n: [*self.sections.get(n, ()), *sections.get(n, ())] for n in names})

    def find(self, section: str, typed: str) -> Json | None:
        """The entry of this name, fit for an encounter, and named in the language typed."""
        entry = self._index.get(section, {}).get(fold(typed))
        if entry is None:
            return None
        found = without(entry, *LISTING_KEYS)
        if "name_ru" in entry and any("а" <= letter <= "я" for letter in fold(typed)):
            found.setdefault("name_en", entry["name"])
            found["name"] = found.pop("name_ru")
        return found

    def require(self, section: str, typed: str) -> Json:
        entry = self.find(section, typed)
        if entry is None:
            known = [text for e in self.sections.get(section, ()) for text in spellings(e)]
            cause = Message("“{name}” is not in the catalogue", name=clipped(typed))
            raise SechaError(with_suggestion(cause, typed, known))
        return entry


class CatalogueFolder(Catalogue):
    """Each section is in `section.toml` or `section/*.toml`, and is parsed when first needed."""

    def __init__(self, folder: Path, sections: Iterable[str]) -> None:
        self._folder = folder
        self._parts: dict[str, Catalogue | None] = dict.fromkeys(sections)

    @cached_property
    def sections(self) -> dict[str, list[Json]]:  # type: ignore[override]
        return {section: self._part(section).sections[section] for section in self._parts}

    def find(self, section: str, typed: str) -> Json | None:
        return self._part(section).find(section, typed) if section in self._parts else None

    def _part(self, section: str) -> Catalogue:
        if (part := self._parts[section]) is None:
            files = [*self._folder.glob(f"{section}.toml"), *self._folder.glob(f"{section}/*.toml")]
            tables = (tomli.loads(file.read_text("utf-8")) for file in sorted(files))
            part = Catalogue({section: (entry for table in tables for entry in table[section])})
            self._parts[section] = part
        return part


def spellings(entry: Json) -> list[str]:
    return [*Name.of(entry).spellings(), *entry.get("aliases", ())]
