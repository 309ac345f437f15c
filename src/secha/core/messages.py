"""Things to say, in no language yet, and `say`, which puts them into one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from secha.core.dice import Dice
from secha.core.languages import current_language, decimal, translations
from secha.core.names import Name

# Control and direction codes in users' text would command a terminal or reorder a line.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Message:
    """An English template with `{placeholders}`, looked up in the catalogues when it is said.

    Give the template as a literal, so that it can be extracted. Users' text goes only in values.
    """

    __slots__ = ("template", "values")

    def __init__(self, template: str, /, **values: "Text") -> None:
        self.template = template
        self.values = values

    def lookup(self) -> tuple[object, ...]:
        return (type(self), self.template)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Message):
            return False
        return self.lookup() == other.lookup() and self.values == other.values

    def __hash__(self) -> int:
        return hash((self.lookup(), frozenset(self.values.items())))

    def __str__(self) -> str:
        return say(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.template!r}, {self.values})"


class Plural(Message):
    """A message whose form depends on the number `{n}`."""

    __slots__ = ("n", "plural")

    def __init__(self, singular: str, plural: str, n: int, /, **values: "Text") -> None:
        super().__init__(singular, n=n, **values)
        self.plural = plural
        self.n = n


class Sense(Message):
    """A message whose English has several translations: `Sense("hyperborea", "charge")`."""

    __slots__ = ("context",)

    def __init__(self, context: str, template: str, /, **values: "Text") -> None:
        super().__init__(template, **values)
        self.context = context

    def lookup(self) -> tuple[object, ...]:
        return (*super().lookup(), self.context)


@dataclass(frozen=True)
class Joined:
    """Parts said one after another. Those that come out empty are left out."""

    parts: tuple["Text", ...]
    separator: str = ", "

    def __str__(self) -> str:
        return say(self)


def joined(parts: Iterable["Text"], separator: str = ", ") -> Joined:
    return Joined(tuple(parts), separator)


@dataclass(frozen=True)
class Number:
    """A fraction, with the language's decimal mark."""

    value: float
    digits: int = 1


def signed(value: float, digits: int) -> Joined:
    """With its plus or minus, unless it rounds to 0."""
    sign = "" if round(value, digits) == 0 else "+" if value > 0 else "−"
    return joined([sign, Number(abs(value), digits)], "")


@dataclass(frozen=True)
class Percent:
    """A chance from 0 to 1. Only the impossible shows as 0%, and only the certain as 100%."""

    chance: float
    digits: int = 1


Text: TypeAlias = str | int | Name | Dice | Message | Joined | Number | Percent
"""Anything that can be said. A plain `str` is said as it is, in every language."""


def say(text: Text, language: str | None = None) -> str:
    """Plain text, free of control codes. A page or a markup must still escape it."""
    return _CONTROLS.sub("\ufffd", _say(text, language or current_language()))


def _say(text: Text, language: str) -> str:
    match text:
        case str():
            return text
        case Message():
            values = {name: _say(value, language) for name, value in text.values.items()}
            return _template(text, language).format_map(values)
        case Name():
            return text.shown(language)
        case Joined():
            return text.separator.join(filter(None, (_say(part, language) for part in text.parts)))
        case Dice():
            return _dice(text, language)
        case Number():
            return decimal(text.value, text.digits, language)
        case Percent():
            return _percent(text, language)
        case _:
            return str(text)


def _dice(dice: Dice, language: str) -> str:
    """A lone die drops its count, as the originals write it: `d20`, but `1d6+1`."""
    text = re.sub(r"^1(d\d+)$", r"\1", str(dice).replace("!", ""))
    return text.replace("d", "д") if language == "ru" else text


def _percent(percent: Percent, language: str) -> str:
    points, least = 100 * percent.chance, 10.0**-percent.digits
    noise = 1e-9
    if noise < points < least / 2:
        return f"<{decimal(least, percent.digits, language)}%"
    if noise < 100 - points <= least / 2:
        return f">{decimal(100 - least, percent.digits, language)}%"
    return f"{decimal(points, percent.digits, language)}%"


def _template(message: Message, language: str) -> str:
    catalogues = translations(language)
    if isinstance(message, Plural):
        return catalogues.ngettext(message.template, message.plural, abs(message.n))
    if isinstance(message, Sense):
        return catalogues.pgettext(message.context, message.template)
    return catalogues.gettext(message.template) if message.template else ""


def in_both_languages(text: Text) -> Name:
    """Said at once, to be stored or sent: a message may hold values that do not pickle."""
    return text if isinstance(text, Name) else Name(say(text, "en"), ru=say(text, "ru"))
