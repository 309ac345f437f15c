"""What a field of a file takes, so that a value written another way can be read as it was meant."""

import re
import unicodedata
from dataclasses import dataclass, field
from enum import Enum
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from secha.core.names import fold

_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,30}|[1-9][0-9]?[, ][0-9]{3})(?:[.,]0{1,2})?")
_MINUSES = str.maketrans(dict.fromkeys("−–—‒‑‐", "-"))
_TRUTHS = dict.fromkeys(("true", "yes", "y", "on", "да", "истина", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "нет", "ложь", "0"), False
)


def whole_number(text: str) -> int | None:
    """`12`, `+2`, `−1`, `1,200` or `3.0` as a number."""
    found = _WHOLE.fullmatch(
        " ".join(unicodedata.normalize("NFKC", text).translate(_MINUSES).split())
    )
    return int(found[1] + re.sub("[, ]", "", found[2])) if found else None


def truth(text: str) -> bool | None:
    """`yes`, `нет` or `TRUE` as a flag."""
    return _TRUTHS.get(text.strip().lower())


@dataclass
class Shape:
    """The types of an annotation, with its unions and constraints seen through."""

    kinds: set[Any] = field(default_factory=set)
    words: dict[str, str] = field(default_factory=dict)
    """The only words allowed, by their folded form."""
    item: "Shape | None" = None
    """Of a list."""

    @classmethod
    def of(cls, annotation: Any) -> "Shape":
        shape = cls()
        shape._add(annotation)
        return shape

    def _add(self, annotation: Any) -> None:
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            self._add(arguments[0])
        elif origin in (Union, UnionType):
            for argument in arguments:
                self._add(argument)
        elif origin is Literal:
            self.words |= {fold(word): word for word in arguments if isinstance(word, str)}
            self.kinds |= {type(word) for word in arguments if not isinstance(word, str)}
        elif isinstance(annotation, type) and issubclass(annotation, Enum):
            self._add(Literal[tuple(member.value for member in annotation)])
        elif annotation is not type(None):
            self.kinds.add(origin or annotation)
            if origin is list:
                self.item = Shape.of(arguments[0])

    def fit(self, value: Any) -> Any:
        """The value in the type and spelling wanted, where there is no doubt; else as it is."""
        if isinstance(value, list):
            return list(map(self.item.fit, value)) if self.item else value
        if self.item and self.kinds == {list} and int not in self.item.kinds:
            return value if value is None else [self.item.fit(value)]
        if isinstance(value, str):
            return self._fit_text(value)
        if isinstance(value, float) and value.is_integer() and float not in self.kinds:
            value = int(value)
        if type(value) is int and int not in self.kinds and abs(value) < 10**30:
            return self._fit_text(str(value)) if self.kinds & {str, bool} else value
        return value

    def _fit_text(self, text: str) -> Any:
        if self.words and fold(text) in self.words:
            return self.words[fold(text)]
        if int in self.kinds and (number := whole_number(text)) is not None:
            return number
        if bool in self.kinds and (flag := truth(text)) is not None:
            return flag
        return text
