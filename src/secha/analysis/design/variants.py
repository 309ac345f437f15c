"""Variants of an encounter: reading `Rat.count=1..8` or `Wanderer.weapons=Spear`; applying it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import combinations, cycle, islice
from typing import Any

from secha.analysis.design.settings import Setting, find_setting
from secha.analysis.tactics import TacticNames, find_tactic, names_by_side, tactic_names
from secha.core.adventure import Adventure
from secha.core.encounter import Encounter
from secha.core.errors import SechaError, clipped, within
from secha.core.limits import MOST_FIGHTERS
from secha.core.lineup import Json, Lineup
from secha.core.messages import Message, Text, joined
from secha.core.names import Name, fold
from secha.core.schema import Entry, shapes_of
from secha.core.shapes import MINUSES, Shape, Value
from secha.formats.encounters import check_encounter

MOST_VALUES = 1_000
"""Of one setting."""
_USUAL_VALUES = 24
_MOST_EQUALS = 8

_WHOLE = r"[+-]?[0-9]{1,12}"
_RANGE = re.compile(rf"({_WHOLE}) ?(?:\.\.\.?|…|-) ?({_WHOLE})(?: ?: ?({_WHOLE}))?")
_NOTHING = ("none", "нет")
_ITEM_BREAK = re.compile(r"\+(?! ?[0-9])")  # `Sling+Knife`, but not `1d6+1`


@dataclass(frozen=True)
class Change:
    setting: Setting
    value: Value

    @property
    def text(self) -> Text:
        return joined([self.setting.title, written(self.value)], " = ")


@dataclass(frozen=True)
class Axis:
    """A setting, and the values that it is to take."""

    setting: Setting
    values: tuple[Value, ...]
    chosen: bool = True
    """False where no values were given, and these are the usual ones."""

    def changes(self) -> list[Change]:
        return [Change(self.setting, value) for value in self.values]


def written(value: Value) -> str:
    """A value as a file has it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def read_axis(encounter: Encounter, typed: str) -> Axis:
    """`NAME=VALUES`, with values such as `1..8`, `10..100:10` or `a,b,c`; or `NAME` alone."""
    setting, listed = _split(encounter, typed)
    if listed is None:
        return usual_axis(encounter, setting)
    with within(clipped(typed)):
        return Axis(setting, _read_values(setting, listed))


def _split(encounter: Encounter, typed: str) -> tuple[Setting, str | None]:
    """The setting, and the text of its values if there is any. A name may hold `=` itself."""
    parts = typed.split("=", _MOST_EQUALS)
    refusals = []
    for cut in range(1, len(parts) + 1):
        try:
            setting = find_setting(encounter, "=".join(parts[:cut]).strip())
        except SechaError as refusal:
            refusals.append(refusal)
        else:
            return setting, "=".join(parts[cut:]) if parts[cut:] else None
    raise refusals[0]


def usual_axis(encounter: Encounter, setting: Setting) -> Axis:
    """Every choice that there is, or round numbers up to thrice the present one: those that fit."""
    values = []
    choices = tactic_names(encounter.rules) if setting.key == "tactic" else setting.shape.choices
    for value in _usual_numbers(setting) if setting.shape.is_number else choices:
        with suppress(SechaError):
            variant(encounter, [Change(setting, value)])
            values.append(value)
    if not values:
        raise _unlisted(setting)
    return Axis(setting, tuple(values), chosen=False)


def _unlisted(setting: Setting) -> SechaError:
    return SechaError(Message("list the values to try: {name}=A,B", name=setting.title))


def _usual_numbers(setting: Setting) -> Sequence[Value]:
    shape = setting.shape
    now, default = (
        int(n) if isinstance(n, int | float) else 0 for n in (setting.current, shape.default)
    )
    low = shape.low if shape.low >= 0 else max(shape.low, min(now, 0) - 5)
    high = min(shape.high, max(3 * now, 3 * default, now + 8, 10))
    step = next(n for n in _round_numbers() if (high - low) // n <= _USUAL_VALUES)
    return sorted({low, max(low, now), *range(high - high % step, low, -step)})


def _round_numbers() -> Iterator[int]:
    return (digit * 10**power for power in range(7) for digit in (1, 2, 5))


def _read_values(setting: Setting, listed: str) -> tuple[Value, ...]:
    values: list[Value] = []
    for part in filter(None, (" ".join(part.split()) for part in listed.split(","))):
        span = _RANGE.fullmatch(part.translate(MINUSES))
        if span and not (setting.shape.is_number or ".." in part):
            span = None  # `2-1` may be hit dice
        found = _span(*span.groups()) if span else [part]
        if len(values) + len(found) > MOST_VALUES:
            raise SechaError(
                Message(
                    "at most {limit} values can be tried; give a step, as in 10..100:10",
                    limit=MOST_VALUES,
                )
            )
        values += (_read_value(setting.shape, str(one)) for one in found)
    if not values:
        raise _unlisted(setting)
    return tuple(dict.fromkeys(values))


def _span(first: str, last: str, step: str | None) -> range:
    stride = int(step or 1)
    if stride < 1:
        raise SechaError(Message("a step must be 1 or more"))
    direction = 1 if int(first) <= int(last) else -1
    return range(int(first), int(last) + direction, stride * direction)


def _read_value(shape: Shape, text: str) -> Value:
    """The type that the schema wants, where the text is of it; the schema refuses the rest."""
    number = text.translate(MINUSES)
    if re.fullmatch(_WHOLE, number) and not shape.kinds & {str, list, bool}:
        return int(number)  # a table's short form too, as in `armour=3`
    if float in shape.kinds and re.fullmatch(rf"{_WHOLE}\.[0-9]+", number):
        return float(number)
    if shape.is_number and ".." in text:
        raise SechaError(Message("write a range of whole numbers like 1..8 or 10..100:10"))
    return shape.read(text)


def check_apart(settings: Sequence[Setting]) -> None:
    """Refuse to change one value twice, or a list together with something in it."""
    for one, other in combinations(settings, 2):
        if all(a == b for a, b in zip(one.path, other.path, strict=False)):
            raise SechaError(
                Message(
                    "{one} and {other} cannot be changed together", one=one.title, other=other.title
                )
            )


def with_tactics(encounter: Encounter, tactics: TacticNames) -> Encounter:
    """The encounter with these in place of its sides' own."""
    if not tactics:
        return encounter
    if isinstance(encounter, Adventure):
        return _with_tactics_throughout(encounter, tactics)
    named = zip(encounter.data["sides"], names_by_side(encounter.start(), tactics), strict=True)
    sides = [side | {"tactic": name} for side, name in named]
    return replace(encounter, data=encounter.data | {"sides": sides})


def _with_tactics_throughout(
    adventure: Adventure, tactics: Mapping[str, str] | Sequence[str]
) -> Adventure:
    """A name serves the sides of that name in every scene."""
    changed = replace(adventure, data=deepcopy(adventure.data))
    sides = changed.sides
    if isinstance(tactics, str):
        tactics = {side["name"]: tactics for side in sides}
    if not isinstance(tactics, Mapping):
        raise SechaError(Message("in an adventure, give tactics by the sides' names"))
    for typed, name in tactics.items():
        Lineup({}, tuple(sides)).find_side(typed)
        for side in (side for side in sides if Name.of(side).answers_to(typed)):
            side["tactic"] = find_tactic(adventure.rules, name)
    return changed


def with_values(encounter: Encounter, typed: str | Sequence[str]) -> Encounter:
    """The encounter after changes such as `bleeding=off`, each of one value."""
    for one in [typed] if isinstance(typed, str) else typed:
        axis = read_axis(encounter, one)
        if not axis.chosen or len(axis.values) > 1:
            raise SechaError(Message("give one value: {name}=A", name=axis.setting.title))
        encounter = variant(encounter, axis.changes())
    return encounter


def variant(encounter: Encounter, changes: Sequence[Change]) -> Encounter:
    """The encounter with these changes, checked as a file is. A count of 0 leaves a fighter out."""
    data = deepcopy(encounter.data)
    by_table: dict[tuple[str | int, ...], list[Change]] = {}
    for change in changes:
        by_table.setdefault(change.setting.path[:-1], []).append(change)
    for path in sorted(by_table, key=len, reverse=True):
        table: Any = data
        for step in path:
            table = table.setdefault(step, {}) if isinstance(step, str) else table[step]
        _change_table(table, by_table[path], encounter.data)
    for side in replace(encounter, data=data).sides:
        side["fighters"] = [f for f in side["fighters"] if isinstance(f, str) or f.get("count", 1)]
    try:
        checked = check_encounter(data)
    except SechaError as error:
        raise SechaError(error.cause, joined(change.text for change in changes)) from None
    return replace(checked, source=encounter.source)


def _change_table(table: Json, changes: list[Change], whole: Json) -> None:
    model = changes[0].setting.model
    own = {change.setting.key: _stored(change, table, whole) for change in changes}
    if isinstance(count := own.get("count"), int) and 0 < count <= MOST_FIGHTERS:
        for key, numbers in table.items():  # one each, such as hp, go round again
            if isinstance(numbers, list) and shapes_of(model)[key].is_number:
                own.setdefault(key, list(islice(cycle(numbers), count)))
    # New armour, say, displaces the numbers that came with the old.
    changed = model.built_on(table, own) if issubclass(model, Entry) else table | own
    table.clear()
    table.update((key, value) for key, value in changed.items() if value is not None)


def _stored(change: Change, owner: Json, whole: Json) -> Any:
    """A list's items are the owner's own of that name, or another's, or the schema's to read."""
    shape, text = change.setting.shape, change.value
    if not isinstance(text, str) or text in shape.choices:
        return text
    is_list = list in shape.kinds and not shape.is_number
    if fold(text) in _NOTHING:
        return [] if is_list else None
    if not is_list:
        return text
    known = [item for table in (owner, whole) for item in _named_under(change.setting.key, table)]
    return [
        next((deepcopy(item) for item in known if Name.of(item).answers_to(part)), part)
        for part in map(str.strip, _ITEM_BREAK.split(text))
    ]


def _named_under(key: str, table: Json) -> Iterator[Json]:
    for name, items in table.items():
        for item in items if isinstance(items, list) else [items] * (name == "party"):
            if isinstance(item, dict):
                if name == key and "name" in item:
                    yield item
                yield from _named_under(key, item)
