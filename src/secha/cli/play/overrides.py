"""Reading the values of a rule set's override from a line, in any order: `damage orc 2 5`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from secha.cli.play.people import Named, People
from secha.cli.play.words import (
    FILLERS,
    WHOLE,
    MalformedError,
    Words,
    ambiguous,
    best_fits,
    in_language,
    not_understood,
    number_of,
    words_of,
)
from secha.core.messages import Message, Text, joined
from secha.core.views import Override, Parameter
from secha.text.translation import current_language, say

_LONGEST = 24
"""Words in a line."""


@dataclass(frozen=True)
class _Value:
    fit: int
    typed: str
    value: Any
    """For a fighter, all who are `Named`; for an option, all that fit."""


def usage(override: Override) -> str:
    parts = [in_language(override.word.typed, current_language())[0]]
    for parameter in override.parameters:
        label = say(parameter.label).upper()
        parts.append(label if parameter.default is None else f"[{label}]")
    return " ".join(parts)


def option_words(parameter: Parameter) -> list[str]:
    words = (parameter.options or {}).values()
    return [in_language(word.typed, current_language())[0] for word in words]


def option_lists(override: Override) -> list[Text]:
    listed = (p for p in override.parameters if p.options)
    return [joined([say(p.label).upper(), joined(option_words(p))], ": ") for p in listed]


def read_uses(override: Override, line: str, people: People) -> list[dict[str, Any]]:
    """A set of values for each fighter whom the first fighter's place names."""
    typed = words_of(line)
    reader = _Reader(typed, people)
    readings = list(reader.readings(0, override.parameters)) if len(typed) <= _LONGEST else []
    how = joined([Message("Type: {usage}", usage=usage(override)), *option_lists(override)], "\n  ")
    if not readings:
        known = people.spellings() + [w for p in override.parameters for w in option_words(p)]
        stray = (w for n, w in enumerate(typed) if not reader.known(n, override.parameters))
        raise MalformedError(joined([not_understood(next(stray, line), known).cause, how], "\n  "))

    def missing(values: dict[str, _Value]) -> list[Parameter]:
        return [p for p in override.parameters if p.default is None and p.name not in values]

    def doubt(values: dict[str, _Value]) -> tuple[int, ...]:
        unsure = sum(isinstance(v.value, Named) and v.value.unsure for v in values.values())
        return unsure, sum(value.fit for value in values.values()), len(missing(values))

    values = min(readings, key=doubt)
    if lacking := missing(values):
        cause = Message("something is missing: {what}", what=joined(p.label for p in lacking))
        raise MalformedError(joined([cause, how], "\n  "))
    return _uses(override, values, people)


def _uses(override: Override, values: dict[str, _Value], people: People) -> list[dict[str, Any]]:
    uses: list[dict[str, Any]] = [{}]
    first_fighter = next((p for p in override.parameters if p.kind == "fighter"), None)
    for parameter in (p for p in override.parameters if p.name in values):
        given = values[parameter.name]
        each = [given.value]
        if parameter.kind == "fighter":
            if parameter is not first_fighter and len(given.value.fighters) > 1:
                raise people.which(given.typed, given.value)
            each = list(people.surely(given.typed, given.value).fighters)
        elif parameter.options:
            each = given.value
            if len(each) > 1:
                raise ambiguous(given.typed, (parameter.options[key].label for key in each))
        uses = [use | {parameter.name: value} for use in uses for value in each]
    return uses


class _Reader:
    def __init__(self, typed: Words, people: People) -> None:
        self._typed = typed
        self._people = people
        self._read: dict[tuple[int, int, str], _Value | None] = {}

    def readings(self, start: int, left: tuple[Parameter, ...]) -> Iterator[dict[str, _Value]]:
        """Each way to share the words from `start` out; those in the declared order come first."""
        if start == len(self._typed):
            yield {}
            return
        for parameter in left:
            others = tuple(other for other in left if other is not parameter)
            for stop in range(len(self._typed), start, -1):
                if value := self._value(start, stop, parameter):
                    yield from ({parameter.name: value} | r for r in self.readings(stop, others))
        if self._typed[start] in FILLERS:
            yield from self.readings(start + 1, left)

    def known(self, at: int, parameters: tuple[Parameter, ...]) -> bool:
        return any(self._value(at, at + 1, parameter) for parameter in parameters)

    def _value(self, start: int, stop: int, parameter: Parameter) -> _Value | None:
        key = (start, stop, parameter.name)
        if key not in self._read:
            typed = self._typed[start:stop]
            found = self._meaning(typed, parameter)
            self._read[key] = found and _Value(found[0], " ".join(typed), found[1])
        return self._read[key]

    def _meaning(self, typed: Words, parameter: Parameter) -> tuple[int, Any] | None:
        number = number_of(typed[0])
        if parameter.kind == "number":
            return (WHOLE, number) if len(typed) == 1 and number is not None else None
        if parameter.options:
            fit, keys = best_fits(typed, {key: w.typed for key, w in parameter.options.items()})
            return (fit, keys) if keys else None
        if parameter.kind == "side":
            return self._people.side(typed)
        named = self._people.find(typed) if len(typed) > 1 or number is None else None
        return (named.fit, self._people.still_there(named)) if named else None
