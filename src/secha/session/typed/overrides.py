"""Reading the values of a rule set's override from a line, in any order: `damage orc 2 5`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from secha.core.errors import SechaError
from secha.core.messages import Message, Sense, Text, joined, say
from secha.core.views import ItemParameter, Override, Parameter, TextParameter
from secha.session.typed.people import Named, People
from secha.session.typed.words import (
    BEGUN,
    FILLERS,
    WHOLE,
    AmbiguousError,
    MalformedError,
    Words,
    ambiguous,
    best_fits,
    fit,
    not_understood,
    number_of,
    usual,
    words_of,
)
from secha.table.inputs.amending import NumberOrName
from secha.table.inputs.overriding import replaced
from secha.table.inputs.rolls import DICE_IN_A_LINE, RANGE_IN_A_LINE

_LONGEST = 24
"""Words in a line."""
_QUOTED = re.compile(r'["“«]([^"”»]*)["”»]')
_QUOTE = re.compile('["“«]')
_MOST_BESIDE_A_TEXT = 8
_FILLERS = FILLERS.union(
    ("=", "for", "from", "vs", "against", "round", "rounds", "turn", "turns", "hp"),
    ("у", "от", "против", "раунд", "раунда", "раундов", "ход", "хода", "ходов", "хп"),
)
_BEFORE_A_TEXT = {"=", "with", "the"}
_ARTICLE = re.compile(r"^(?:=|an? )", re.I)


@dataclass(frozen=True)
class _Value:
    fit: int
    typed: str
    value: Any
    """For a fighter, all who are `Named`; for an option, all that fit; for an item, its `Words`."""


_Parting = tuple[Words, dict[str, _Value]]
"""A line's words, and its text."""


def usage(override: Override) -> str:
    """What follows its word."""
    instead = {p.instead_of: [p] for p in override.parameters if isinstance(p, TextParameter)}
    parts = []
    for parameter in (p for p in override.parameters if not _is_quoted(p)):
        label = "|".join(map(_short_label, [parameter, *instead.get(parameter.name, ())]))
        parts.append(label if parameter.default is None else f"[{label}]")
    return " ".join(parts)


def _is_quoted(parameter: Parameter) -> bool:
    return isinstance(parameter, TextParameter) and bool(parameter.instead_of)


def _short_label(parameter: Parameter) -> str:
    """One word, without the explanation that a form has room for."""
    if _is_quoted(parameter):
        return f'"{say(Sense("prompt", "NAME"))}"'
    return re.split(r",| \(", say(parameter.label))[0].upper().replace(" ", "_")


def _option_words(parameter: Parameter) -> list[str]:
    return [usual(word.typed) for word in (parameter.options or {}).values()]


def value_hints(override: Override) -> list[Text]:
    """What may be typed for each value, where its label does not tell."""
    told = ((_short_label(p), _accepted(p)) for p in override.parameters)
    return [joined([label, accepted], ": ") for label, accepted in told if say(accepted)]


def _accepted(parameter: Parameter) -> Text:
    if isinstance(parameter, ItemParameter):
        return Message("its name")
    if parameter.kind == "number" or isinstance(parameter, NumberOrName):
        return Message("a number, or dice such as 1d6")
    if _is_quoted(parameter):
        return Message("one of your own, in quotes")
    if isinstance(parameter, TextParameter):
        return joined(parameter.examples, "; ")
    return joined(_option_words(parameter))


def read_uses(override: Override, line: str, people: People) -> list[dict[str, Any]]:
    """A set of values for each fighter whom the first fighter's place names."""
    parameters = tuple(p for p in override.parameters if not isinstance(p, TextParameter))
    hints = value_hints(override)
    hints += (
        joined([_short_label(p), people.sides()], ": ") for p in parameters if p.kind == "side"
    )
    whole = f"{usual(override.word.typed)} {usage(override)}"
    how = joined([Message("Type: {usage}", usage=whole), *hints], "\n  ")

    def missing(values: dict[str, _Value]) -> list[Parameter]:
        spared = {*values, *replaced(override, values)}
        return [p for p in override.parameters if p.default is None and p.name not in spared]

    def doubt(values: dict[str, _Value]) -> tuple[int, ...]:
        unsure = sum(map(_is_unsure, values.values()))
        # A text would gladly swallow the words of the other values.
        swallowed = sum(p in parameters for p in missing(values)) * (len(partings) > 1)
        text = sum(
            len(values[p.name].typed)
            for p in override.parameters
            if p.kind == "text" and p.name in values
        )
        return (
            swallowed,
            unsure,
            "text" in (p.kind for p in missing(values)),
            text,
            sum(value.fit for value in values.values()),
            len(missing(values)),
        )

    def read(partings: Iterable[_Parting], any_item: bool = False) -> list[dict[str, _Value]]:
        return [
            reading | text
            for typed, text in partings
            if len(typed) <= _LONGEST
            for reading in _Reader(typed, people, any_item).readings(0, parameters)
            if not replaced(override, text) & reading.keys()
        ]

    partings = list(_partings(override, line))
    readings = read(partings)
    if not any(not missing(one) for one in readings):
        turned = (one for one in read(_text_first(override, line)) if not missing(one))
        lacked = (one for one in read(partings, any_item=True) if not missing(one))
        readings = [*islice(turned, 1)] or [*lacked] or readings
    if not readings:
        known = people.spellings() + [w for p in parameters for w in _option_words(p)]
        stray = _Reader(partings[0][0][:_LONGEST], people).stray(parameters)
        raise MalformedError(joined([not_understood(stray or line, known).cause, how], "\n  "))
    values = min(readings, key=doubt)
    if lacking := missing(values):
        cause = Message("something is missing: {what}", what=joined(p.label for p in lacking))
        raise MalformedError(joined([cause, how], "\n  "))
    return _uses(override, values, people)


def _is_unsure(value: _Value) -> bool:
    """In `give bandit a dagger`, no archer is meant."""
    named = value.value
    by_an_article = value.fit != WHOLE and value.typed.endswith((" a", " an"))
    return isinstance(named, Named) and (named.unsure or by_an_article)


def _partings(override: Override, line: str) -> Iterator[_Parting]:
    """Each way to part a line into words and a text; the shorter the text, the earlier."""
    text = next((p for p in override.parameters if isinstance(p, TextParameter)), None)
    if text and not text.instead_of:
        unquoted = (g for g in re.finditer(r"\s+|$", line) if not _QUOTE.search(line, 0, g.start()))
        gaps = list(islice(unquoted, _MOST_BESIDE_A_TEXT))
        for gap in sorted(gaps, key=lambda gap: (gap.end() == len(line), -gap.end())):
            rest = _ARTICLE.sub("", line[gap.end() :]).strip()
            words = _words_and_dice(line[: gap.start()])
            # In `effect rat for 2 prone`, the small word is the text's.
            if not (text.offered and rest and _FILLERS.intersection(words[-1:]) - _BEFORE_A_TEXT):
                yield words, {text.name: _Value(WHOLE, rest, rest)} if rest else {}
    elif text and (own := _QUOTED.search(line)):
        apart = line.replace(own[0], " = ")  # a number after it is no part of a name before it
        yield _words_and_dice(apart), {text.name: _Value(WHOLE, own[1], own[1])}
    else:
        yield _words_and_dice(line), {}


def _text_first(override: Override, line: str) -> Iterator[_Parting]:
    """As in `give a dagger to the thief`; the shorter the text, the earlier."""
    for text in (p for p in override.parameters if isinstance(p, TextParameter) and p.offered):
        for gap in list(re.finditer(r"\s+", line))[-_MOST_BESIDE_A_TEXT:]:
            given = _ARTICLE.sub("", line[: gap.start()]).strip()
            yield _words_and_dice(line[gap.end() :]), {text.name: _Value(WHOLE, given, given)}


def _words_and_dice(line: str) -> Words:
    """`1d6 - 1` stays one word."""
    pieces = enumerate(DICE_IN_A_LINE.split(line))
    return tuple(w for n, piece in pieces for w in ((piece.lower(),) if n % 2 else words_of(piece)))


def _uses(override: Override, values: dict[str, _Value], people: People) -> list[dict[str, Any]]:
    uses: list[dict[str, Any]] = [{}]
    first_fighter = next((p for p in override.parameters if p.kind == "fighter"), None)
    for parameter in (p for p in override.parameters if p.name in values):
        given = values[parameter.name]
        each = [given.value]
        if isinstance(parameter, ItemParameter) and isinstance(given.value, tuple):
            assert first_fighter
            owners = [use[first_fighter.name] for use in uses]
            places = _places(given, parameter, people, owners)
            pairs = zip(uses, owners, strict=True)
            uses = [use | {parameter.name: places[who]} for use, who in pairs if who in places]
            continue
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


def _places(
    given: _Value, parameter: ItemParameter, people: People, owners: list[int]
) -> dict[int, int]:
    """Those of a group who have no such item are passed over."""
    places, faults = {}, []
    for who in owners:
        try:
            places[who] = _place(given, parameter, people, who)
        except AmbiguousError:
            raise
        except SechaError as error:
            faults.append(error)
    if not places:
        raise faults[0]
    return places


def _place(given: _Value, parameter: ItemParameter, people: People, who: int) -> int:
    """Of the item that the words name, among this fighter's."""
    items = dict(enumerate(parameter.items(people.fight, who), 1))
    _, places = best_fits(given.value, {place: name.spellings() for place, name in items.items()})
    if not places:
        cause = Message("there is no “{name}” to choose", name=given.typed)
        choice = Message("choose one of: {known}", known=joined(items.values())) if items else ""
        raise SechaError(joined([cause, choice], "; "), people.lineup.name(who))
    if len({say(items[place]) for place in places}) > 1:
        raise ambiguous(given.typed, (items[place] for place in places))
    return places[0]


class _Reader:
    """With `any_item`, any words may name an item, so that its owner is said to lack it."""

    def __init__(self, typed: Words, people: People, any_item: bool = False) -> None:
        self._typed = typed
        self._people = people
        self._any_item = any_item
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
        if self._typed[start] in _FILLERS:
            yield from self.readings(start + 1, left)

    def stray(self, parameters: tuple[Parameter, ...]) -> str | None:
        """The first word that is no part of any value."""
        ends = range(len(self._typed) + 1)
        spans = (range(a, b) for a in ends for b in ends[a + 1 :])
        read = (s for s in spans if any(self._value(s.start, s.stop, p) for p in parameters))
        covered = {at for span in read for at in span}
        words = (word for at, word in enumerate(self._typed) if at not in covered)
        return next((word for word in words if word not in _FILLERS), None)

    def _value(self, start: int, stop: int, parameter: Parameter) -> _Value | None:
        key = (start, stop, parameter.name)
        if key not in self._read:
            typed = self._typed[start:stop]
            found = self._meaning(typed, parameter)
            self._read[key] = found and _Value(found[0], " ".join(typed), found[1])
        return self._read[key]

    def _item_spellings(self, parameter: ItemParameter) -> set[str]:
        """Anybody's, so that a line which names the wrong fighter is told just that."""
        fight = self._people.fight
        names = (n for who in range(len(fight.lineup.members)) for n in parameter.items(fight, who))
        return {spelling for name in set(names) for spelling in name.spellings()}

    def _meaning(self, typed: Words, parameter: Parameter) -> tuple[int, Any] | None:
        number = number_of(typed[0])
        if parameter.kind == "number":
            if len(typed) == 1 and number is not None:
                is_signed = typed[0][0] in "+-"  # and so rather a bonus than a count
                return BEGUN if is_signed and parameter.low >= 0 else WHOLE, number
            if isinstance(parameter, ItemParameter):
                found = fit(typed, self._item_spellings(parameter))
                if found is None and self._any_item and not any(map(number_of, typed)):
                    found = BEGUN + len(typed)
                return None if found is None else (found, typed)
            if len(typed) == 1 and RANGE_IN_A_LINE.fullmatch(typed[0]):
                return BEGUN, typed[0]  # it is rather some fighters' numbers, if it can be
            return (
                (WHOLE, typed[0])
                if len(typed) == 1 and DICE_IN_A_LINE.fullmatch(typed[0])
                else None
            )
        if parameter.options:
            best, keys = best_fits(typed, {key: w.typed for key, w in parameter.options.items()})
            return (best, keys) if keys else None
        if parameter.kind == "side":
            return self._people.side(typed)
        named = self._people.find(typed) if len(typed) > 1 or number is None else None
        return (named.fit, self._people.still_there(named)) if named else None
