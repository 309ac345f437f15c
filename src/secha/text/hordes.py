"""Many of one kind, told together: `Rat 1–9 (×9) flees`."""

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
    """Lines in a row that differ only in one of a horde become one, under the first one's key.

    It reads nothing but the lines, so it cannot betray a fighter whose lines were held back.
    With `backwards` they come and go newest first, so that the end of a long log is quick to get.
    """
    named = ((key, line, _first_numbered(line.text)) for key, line in lines)
    for _, alike in groupby(named, lambda told: _likeness(told[1], told[2])):
        run = list(alike)
        in_order = run[::-1] if backwards else run
        names = [name for _, _, name in in_order if name]
        if len(set(names)) == len(run) >= HORDE:
            key, first, _ = in_order[0]
            text = renamed(first.text, {names[0]: together(names)})
            about = tuple(dict.fromkeys(who for _, line, _ in in_order for who in line.about))
            yield key, Line(text, first.tone, first.rule, about)
        else:
            yield from ((key, line) for key, line, _ in run)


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
    en, ru = (in_spans(name.shown(language) for name in names) for language in LANGUAGES)
    return joined([Name(en, ru=ru), f"(×{len(names)})" if len(names) >= HORDE else ""], " ")
