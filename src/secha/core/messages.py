"""Things to say, in no language yet. `secha.text.translation.say` puts them into one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from secha.core.dice import Dice
from secha.core.names import Name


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
        return said(self)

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
        return said(self)


def joined(parts: Iterable["Text"], separator: str = ", ") -> Joined:
    return Joined(tuple(parts), separator)


@dataclass(frozen=True)
class Number:
    """A fraction, with the language's decimal mark."""

    value: float
    digits: int = 1


@dataclass(frozen=True)
class Percent:
    """A chance from 0 to 1. Only the impossible shows as 0%, and only the certain as 100%."""

    chance: float
    digits: int = 1


Text: TypeAlias = str | int | Name | Dice | Message | Joined | Number | Percent
"""Anything that can be said. A plain `str` is said as it is, in every language."""


def said(text: Text) -> str:
    """In the user's language, for a program that prints what the library gave it."""
    from secha.text.translation import say

    return say(text)
