"""Many of one kind, told together: `Rat 1–9 (each of 9) flees`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from itertools import groupby
from typing import TypeVar

from secha.core.messages import Joined, Message, Text, joined
from secha.core.names import LANGUAGES, Name
from secha.core.views import Line

HORDE = 4
"""So many of one kind are shown together."""
_MOST_SPANS = 6
_Key = TypeVar("_Key")


def stem_and_number(label: str) -> tuple[str, int | None]:
    """`Rat 2` as `Rat` and 2."""
    numbered = re.fullmatch(r"(.+) ([1-9][0-9]{0,5})", label)
    return (numbered[1], int(numbered[2])) if numbered else (label, None)


def kind_of(name: Name) -> str:
    return stem_and_number(name.text)[0]


def in_spans(labels: Iterable[str]) -> str:
    """Labels, with runs shortened: `Rat 1–3,5, Ogre`."""
    parts = []
    for (stem, _), kin in groupby(
        map(stem_and_number, labels), lambda label: (label[0], label[1] is None)
    ):
        numbers = [number for _, number in kin if number is not None]
        runs = (
            [n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])
        )
        spans = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
        if len(spans) > _MOST_SPANS:
            spans[_MOST_SPANS - 1 :] = ["…"]
        parts.append(f"{stem} {','.join(spans)}".strip())
    return ", ".join(parts)


def folded(
    lines: Iterable[tuple[_Key, Line]], backwards: bool = False
) -> Iterator[tuple[_Key, Line]]:
    """Lines that differ only in one of a horde become one, under the first one's key.

    It reads nothing but the lines, so it cannot betray a fighter whose lines were held back.
    With `backwards` they come and go newest first, so that the end of a long log is quick to get.
    """
    order = -1 if backwards else 1
    for _, passage in groupby(lines, lambda told: _is_of_fighters(told[1])):
        yield from list(_folded_passage(list(passage)[::order]))[::order]


def _is_of_fighters(line: Line) -> bool:
    """Nothing is folded across any other line, such as a round's or a turn's."""
    return bool(line.about or _first_numbered(line.text))


def _folded_passage(lines: list[tuple[_Key, Line]]) -> Iterator[tuple[_Key, Line]]:
    """A line moves up to join its like, but never past another on any of the same fighters."""
    names = [_first_numbered(line.text) for _, line in lines]
    following: list[list[int]] = []  # the last earlier line on each of its fighters
    next_alike: dict[int, int] = {}
    latest: dict[object, int] = {}
    for at, ((_, line), name) in enumerate(zip(lines, names, strict=True)):
        fighters = line.about or (name,)
        following.append([latest[who] for who in fighters if who in latest])
        latest |= dict.fromkeys(fighters, at)
        if likeness := _likeness(line, name):
            next_alike[latest.get(likeness, -1)] = latest[likeness] = at
    moved: set[int] = set()
    for at, (key, line) in enumerate(lines):
        if at in moved:
            continue
        run, last = {names[at]: at}, at
        while (last := next_alike.get(last, -1)) >= 0 and names[last] not in run:
            if not all(p <= at or p in moved or run.get(names[p]) == p for p in following[last]):
                break
            run[names[last]] = last
        if len(run) < HORDE:
            yield key, line
            continue
        moved.update(run.values())
        members = [name for name in run if name]
        each = joined([_spans(members), Message("(each of {n})", n=len(members))], " ")
        text = renamed(line.text, {members[0]: each})
        about = tuple(dict.fromkeys(who for one in run.values() for who in lines[one][1].about))
        yield key, Line(text, line.tone, line.rule, about)


def renamed(text: Text, names: Mapping[Name, Text]) -> Text:
    match text:
        case Name():
            return names.get(text, text)
        case Joined():
            return replace(text, parts=tuple(renamed(part, names) for part in text.parts))
        case Message() if text.values:
            text = copy(text)
            text.values = {key: renamed(value, names) for key, value in text.values.items()}
    return text


def _first_numbered(text: Text) -> Name | None:
    match text:
        case Name() if kind_of(text) != text.text:
            return text
        case Joined():
            return next(filter(None, map(_first_numbered, text.parts)), None)
        case Message():
            return next(filter(None, map(_first_numbered, text.values.values())), None)
    return None


def _likeness(line: Line, name: Name | None) -> object:
    return name and (line.tone, line.rule, renamed(line.text, {name: kind_of(name)}))


def together(names: Sequence[Name]) -> Text:
    return joined([_spans(names), f"(×{len(names)})" if len(names) >= HORDE else ""], " ")


def _spans(names: Sequence[Name]) -> Name:
    en, ru = (in_spans(name.shown(language) for name in names) for language in LANGUAGES)
    return Name(en, ru=ru)
