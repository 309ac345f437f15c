"""Names that may exist in both languages, and how typed words are matched with them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

LANGUAGES = ("en", "ru")
NAME_KEYS = ("name", "name_en", "name_ru")


@dataclass(frozen=True)
class Name:
    """`text` is the name as given, which JSON keeps in any language; the rest are for display."""

    text: str
    en: str | None = None
    ru: str | None = None

    @classmethod
    def of(cls, entry: Mapping[str, Any]) -> "Name":
        """The name of an entry in an encounter or a catalogue."""
        return cls(entry["name"], entry.get("name_en"), entry.get("name_ru"))

    def to_json(self) -> dict[str, str]:
        given = {"name": self.text, "name_en": self.en, "name_ru": self.ru}
        return {key: text for key, text in given.items() if text is not None}

    def __str__(self) -> str:
        return self.text

    def shown(self, language: str) -> str:
        return (self.ru if language == "ru" else self.en) or self.text

    def spellings(self) -> list[str]:
        return list(dict.fromkeys(text for text in (self.text, self.en, self.ru) if text))

    def answers_to(self, typed: str) -> bool:
        return fold(typed) in map(fold, self.spellings())

    def numbered(self, number: int) -> "Name":
        en, ru = (text and f"{text} {number}" for text in (self.en, self.ru))
        return Name(f"{self.text} {number}", en, ru)


def fold(text: str) -> str:
    """The form in which words are looked up: no case, ё as е, single spaces."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")
    return re.sub(r"[\s_-]+", " ", plain).strip()


def nearest(typed: str, known: Iterable[str]) -> str | None:
    """What a misspelt word most likely meant."""
    by_fold = {fold(word): word for word in known}
    close = difflib.get_close_matches(fold(typed[:100]), by_fold, n=1)
    return by_fold[close[0]] if close else None
