"""What a field of a file takes: for reading a value as it was meant, for forms and for sweeps."""

import re
import unicodedata
from dataclasses import dataclass, field
from enum import Enum
from types import UnionType
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from secha.core.errors import SechaError, clipped
from secha.core.limits import LARGEST_NUMBER
from secha.core.messages import Message, Text
from secha.core.names import fold

Value: TypeAlias = int | float | bool | str
"""A value as it is typed. That of a list is its items with `+` between them."""

_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,30}|[1-9][0-9]?[, ][0-9]{3})(?:[.,]0{1,2})?")
MINUSES = str.maketrans(dict.fromkeys("−–—‒‑‐", "-"))
_TRUTHS = dict.fromkeys(("true", "yes", "y", "on", "да", "вкл", "истина", "1"), True)
_TRUTHS |= dict.fromkeys(("false", "no", "n", "off", "нет", "выкл", "ложь", "0"), False)


def whole_number(text: str) -> int | None:
    """`12`, `+2`, `−1`, `1,200` or `3.0` as a number."""
    found = _WHOLE.fullmatch(
        " ".join(unicodedata.normalize("NFKC", text).translate(MINUSES).split())
    )
    return int(found[1] + re.sub("[, ]", "", found[2])) if found else None


def chance_in(text: str) -> float:
    """`0.25`, `0,25`, `25%`, `1/4` or `1 in 4`. It may be over 1."""
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().replace(",", ".").split())
    if found := re.fullmatch(r"([0-9]{0,9}\.?[0-9]{1,30}(?:e-[0-9]{1,3})?) ?(%?)", plain):
        return float(found[1]) / (100 if found[2] else 1)
    if found := re.fullmatch(r"([0-9]{1,9}) ?(?:/|in|из) ?([1-9][0-9]{0,8})", plain):
        return int(found[1]) / int(found[2])
    raise not_a_chance(text)


def not_a_chance(text: str) -> SechaError:
    cause = Message("“{typed}” is not a chance; write it like 0.7 or 70%", typed=clipped(text))
    return SechaError(cause)


def truth(text: str) -> bool | None:
    """`yes`, `нет` or `TRUE` as a flag."""
    return _TRUTHS.get(text.strip().lower())


@dataclass(frozen=True)
class Explained:
    """A field's label and one-line explanation, for forms and references."""

    label: Text
    help: Text = ""
    choices: tuple[Text, ...] = ()
    """For a `Literal`, what a form calls each value, in order."""


@dataclass
class Shape:
    """The types, bounds and choices of a field, with its unions seen through."""

    label: Text = ""
    default: Value | None = None
    about: Explained | None = None
    kinds: set[Any] = field(default_factory=set)
    optional: bool = False
    choices: tuple[Value, ...] = ()
    words: dict[str, str] = field(default_factory=dict)
    """Those of the choices that are words, by their folded form."""
    item: "Shape | None" = None
    """Of a list."""
    low: int = -LARGEST_NUMBER
    high: int = LARGEST_NUMBER

    @classmethod
    def of(cls, key: str, described: FieldInfo) -> "Shape":
        shape = cls(key, described.default if isinstance(described.default, Value) else None)
        shape._add(described.annotation, described)
        return shape

    @property
    def is_number(self) -> bool:
        """Any between its bounds, and not just one of a few."""
        return bool(self.kinds & {int, float}) and int not in map(type, self.choices)

    @property
    def is_switch(self) -> bool:
        return self.kinds == {bool} and not self.optional

    def _add(self, *parts: Any) -> None:
        for part in parts:
            origin, arguments = get_origin(part), get_args(part)
            if origin in (Annotated, Union, UnionType):
                self._add(*arguments)
            elif isinstance(part, FieldInfo):
                self._add(*part.metadata)
            elif isinstance(part, Explained):
                self.about, self.label = part, part.label
            elif origin is Literal:
                self.choices += arguments
                self.words |= {fold(word): word for word in arguments if isinstance(word, str)}
                self.kinds |= {type(word) for word in arguments if not isinstance(word, str)}
            elif part is type(None):
                self.optional = True
            elif isinstance(part, type) and issubclass(part, Enum):
                self._add(Literal[tuple(member.value for member in part)])
            elif origin or isinstance(part, type):
                self.kinds.add(origin or part)
                self.choices += (False, True) if part is bool else ()
                if origin is list:
                    self.item = Shape()
                    self.item._add(*arguments)
            else:  # a constraint
                self.low, self.high = getattr(part, "ge", self.low), getattr(part, "le", self.high)

    def fit(self, value: Any) -> Any:
        """The value in the type and spelling wanted, where there is no doubt; else as it is."""
        if isinstance(value, list):
            return list(map(self.item.fit, value)) if self.item else value
        if self.item and self.kinds == {list} and int not in self.item.kinds:
            return value if value is None else [self.item.fit(value)]
        if isinstance(value, str):
            return self.read(value)
        if isinstance(value, float) and value.is_integer() and float not in self.kinds:
            value = int(value)
        if type(value) is int and int not in self.kinds and abs(value) < 10**30:
            return self.read(str(value)) if self.kinds & {str, bool} else value
        return value

    def read(self, text: str) -> Value:
        if self.words and fold(text) in self.words:
            return self.words[fold(text)]
        if int in self.kinds and (number := whole_number(text)) is not None:
            return number
        if bool in self.kinds and (flag := truth(text)) is not None:
            return flag
        return text
