"""What a rule set's schema says of one key: its types, bounds, choices and label."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeAlias, get_args, get_origin

from pydantic.fields import FieldInfo

from secha.core.limits import LARGEST_NUMBER
from secha.core.messages import Text
from secha.core.schema import Explained, Model

Value: TypeAlias = int | float | bool | str
"""A value as it is typed. That of a list is its items with `+` between them."""


@dataclass(frozen=True)
class Traits:
    label: Text
    default: Any
    types: frozenset[type]
    choices: tuple[Value, ...]
    low: int
    high: int

    @property
    def is_number(self) -> bool:
        return bool(self.types & {int, float})


@cache
def traits_of(model: type[Model], key: str) -> Traits:
    field = model.model_fields[key]
    parts = [*_parts(field.annotation), *field.metadata]
    types = frozenset(part for part in parts if isinstance(part, type))
    choices = tuple(part for part in parts if isinstance(part, int | str))
    return Traits(
        next((part.label for part in parts if isinstance(part, Explained)), key),
        field.default if isinstance(field.default, int | float | str) else None,
        types,
        (False, True) if bool in types else choices,
        max((part.ge for part in parts if hasattr(part, "ge")), default=-LARGEST_NUMBER),
        min((part.le for part in parts if hasattr(part, "le")), default=LARGEST_NUMBER),
    )


def _parts(annotation: Any) -> Iterator[Any]:
    """The types, literal values and constraints that an annotation is made of."""
    if get_origin(annotation) is Literal:
        yield from get_args(annotation)
    elif get_origin(annotation) is list:
        yield list
    elif isinstance(annotation, FieldInfo):
        yield from annotation.metadata
    elif get_args(annotation):
        for argument in get_args(annotation):
            yield from _parts(argument)
    else:
        yield annotation
