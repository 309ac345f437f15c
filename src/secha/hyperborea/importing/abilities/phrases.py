"""The table of phrases: `terms.toml`, `traits.toml` and `effects.toml`, compiled."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from secha.core.lineup import Json
from secha.hyperborea.files.vocabulary import ours
from secha.hyperborea.importing.weapons import dice_of

_NAMED = re.compile(r"\{([a-z][a-z_\d]*)\}")
_SLOT = re.compile(r"\{([a-z|]+)(?:(-\d)|\*(\d))?\}")
_JOINT = r",? (?:and|or|nor|as well as|и|или) |,(?! влияющ) ?| ?/ ?"
_ELEMENTS = 6
_NUMBERS = {
    word: number
    for number, words in enumerate(
        (
            "one once один одно",
            "two twice два двух дважды",
            "three thrice три трех трижды",
            "four четыре",
            "five пять",
            "six шесть",
            "seven семь",
        ),
        1,
    )
    for word in words.split()
}
_FEET = {"five": 5, "ten": 10, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60}
_TAKEN = "\x1f"
"""Stands in a sentence for the words that a row has taken."""


@cache
def _table() -> Json:
    texts = (files(__package__).joinpath(f"{name}.toml") for name in ("terms", "traits", "effects"))
    return {
        key: part for text in texts for key, part in tomllib.loads(text.read_text("utf-8")).items()
    }


@cache
def _terms() -> dict[str, str]:
    table = _table()
    harm, around = "|".join(table["harms"].values()), table["around"]
    one = rf"(?:(?:{around['before']}) )*(?:{harm})(?:{around['after']})*(?!\w)"
    harms = rf"{one}(?:(?:{_JOINT})(?:{one}|(?:{around['idle']})(?!\w))){{0,20}}"
    caught = table["terms"] | {
        "harm": harm,
        "harms": harms,
        "unless": harms,
        "element": "|".join(list(table["harms"].values())[:_ELEMENTS]),
        "save": "|".join(table["saves"].values()),
    }
    return {name: f"(?P<{name}>{pattern})" for name, pattern in caught.items()} | dict(
        table["short"]
    )


def _expanded(pattern: str) -> str:
    return _NAMED.sub(lambda name: _expanded(_terms()[name[1]]), pattern)


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """It neither begins nor ends within a word or a number."""
    edge = r"(?:(?<!\w)|(?!\w))"
    return re.compile(f"{edge}(?:{_expanded(pattern)}){edge}")


@cache
def guard(name: str) -> re.Pattern[str]:
    return compiled("|".join(_table()["guards"][name]))


def folded(text: str) -> str:
    return " ".join(text.lower().replace("ё", "е").split())


def without(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(_TAKEN, text)


def says_more(text: str) -> bool:
    """Whether it holds any word but those that add nothing."""
    return re.search(r"\w", without(guard("filler"), text)) is not None


def overlaps(found: re.Match[str], spans: Iterable[tuple[int, int]]) -> bool:
    return any(start < found.end() and found.start() < end for start, end in spans)


def taken(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """A text of the same length, with these parts of it blanked."""
    for start, end in spans:
        text = text[:start] + _TAKEN * (end - start) + text[end:]
    return text


def _word_for(kinds: str, text: str) -> str:
    return str(next(key for key, pattern in _table()[kinds].items() if re.fullmatch(pattern, text)))


def _harms(text: str) -> list[str]:
    """In `sleep, charm and hold spells`, the last word is not a fourth harm."""
    found = []
    for part in re.split(_JOINT, text):
        if re.fullmatch(_table()["around"]["idle"], part):
            continue
        hits = ((compiled(pattern).search(part), key) for key, pattern in _table()["harms"].items())
        ranked = sorted((key == "sorcery", hit.start(), key) for hit, key in hits if hit)
        found += [key for *_, key in ranked[:1]]
    return list(dict.fromkeys(found))


_VALUES: dict[str, Callable[[str], Any]] = {
    "n": lambda text: _NUMBERS.get(text) or int(text),
    "plus": lambda text: int(text.replace(" ", "")),
    "feet": lambda text: _FEET.get(text) or int(text),
    "speed": str,
    "creature": ours,
    "dice": dice_of,
    "amount": dice_of,
    "harm": lambda text: _word_for("harms", text),
    "element": lambda text: _word_for("harms", text),
    "save": lambda text: _word_for("saves", text),
    "harms": _harms,
    "unless": _harms,
}


def filled(gives: Any, caught: dict[str, str]) -> Any:
    """A row's `gives`, with `{n}`, `{n-2}`, `{n*5}` and `{harms|harm}` filled from the match."""

    def value(slot: re.Match[str]) -> Any:
        name = next(name for name in slot[1].split("|") if name in caught)
        found = _VALUES[name](caught[name])
        if slot[2] or slot[3]:
            return max(0, found * int(slot[3] or 1) + int(slot[2] or 0))
        return found

    if isinstance(gives, dict):
        return {key: filled(part, caught) for key, part in gives.items()}
    if isinstance(gives, list):
        return [filled(part, caught) for part in gives]
    if not isinstance(gives, str):
        return gives
    slot = _SLOT.fullmatch(gives)
    return value(slot) if slot else _SLOT.sub(lambda slot: str(value(slot)), gives)


@dataclass(frozen=True, eq=False)
class Row:
    keys: Json

    def get(self, key: str) -> Any:
        return self.keys.get(key)

    @cached_property
    def patterns(self) -> list[re.Pattern[str]]:
        return [compiled(pattern) for pattern in self.keys["says"]]

    def matches(self, text: str) -> Iterator[re.Match[str]]:
        if self.get("never") and compiled(self.get("never")).search(text):
            return iter(())
        return (found for pattern in self.patterns for found in pattern.finditer(text))


@cache
def rows(section: str) -> list[Row]:
    return list(map(Row, _table()[section]))


def kind_named(section: str, name: str) -> str | None:
    """Which of the `creatures`, or of the `temperaments`, a name tells of."""
    kinds = _table()[section].items()
    return next((kind for kind, pattern in kinds if compiled(pattern).search(folded(name))), None)


def caught_by(found: re.Match[str]) -> dict[str, str]:
    return {name: text for name, text in found.groupdict().items() if text is not None}
