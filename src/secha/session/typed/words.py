"""Matching typed words with known ones: whole, by their beginning, or declined."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeAlias, TypeVar

from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.languages import current_language
from secha.core.messages import Message, Text, joined
from secha.core.names import fold
from secha.formats.declension import is_declined

Words: TypeAlias = tuple[str, ...]
_Meaning = TypeVar("_Meaning")

# How well typed words fit. The lower, the better.
WHOLE, BEGUN, DECLINED = 0, 1, 2

FILLERS = frozenset(("with", "at", "to", "on", "the", "by", "на", "в", "во", "с", "со", "по", "к"))
YES, NO = ("yes", "y", "да", "д"), ("no", "n", "нет", "н")
QUIT = ("quit", "выход", "exit", "выйти", "q")
EVERYONE = ("all", "everyone", "все", "всем", "всех")
_WORD = re.compile(r"\d+[-–]\d+|(?<!\S)[-−+]\d+|[^\W_]+|[^\w\s:;.!?()«»“”\"'’→–—-]")
_MOST_OFFERED = 6


class MalformedError(SechaError):
    """The line was not understood."""


class AmbiguousError(SechaError):
    """The line can mean several things."""


@lru_cache(maxsize=16_384)
def words_of(text: str) -> Words:
    """Folded words. A comma, a signed number and a range (`1-3`) are each one word."""
    found = (word.replace("−", "-").replace("–", "-") for word in _WORD.findall(text))
    return tuple(fold(word) if word[-1].isalpha() else word for word in found)


def number_of(word: str) -> int | None:
    return int(word) if re.fullmatch(r"[-+]?[0-9]{1,12}", word) else None


def fit(typed: Words, spellings: Iterable[str]) -> int | None:
    """How well some words stand for a name, any of whose own words they may leave out."""
    fits = (_fit(typed, words_of(spelling)) for spelling in spellings)
    return min((one for one in fits if one is not None), default=None)


def _fit(typed: Words, known: Words) -> int | None:
    worst = WHOLE if len(typed) == len(known) else BEGUN
    rest = iter(known)
    for word in typed:
        fits = (_word_fit(word, other) for other in rest)
        found = next((one for one in fits if one is not None), None)
        if found is None:
            return None
        worst = max(worst, found)
    return worst if typed else None


def _word_fit(typed: str, known: str) -> int | None:
    if typed == known:
        return WHOLE
    if typed[0] != known[0] or not typed[-1].isalpha():
        return None
    if known.startswith(typed):
        return BEGUN
    return DECLINED if is_declined(typed, known) else None


def best_fits(typed: Words, known: Mapping[_Meaning, Iterable[str]]) -> tuple[int, list[_Meaning]]:
    """The best fit, and the meanings that have it; there may be none."""
    fits = {meaning: fit(typed, spellings) for meaning, spellings in known.items()}
    best = min((one for one in fits.values() if one is not None), default=DECLINED + 1)
    return best, [meaning for meaning, one in fits.items() if one == best]


def pick(typed: str, known: Mapping[_Meaning, Words]) -> _Meaning:
    """The one meaning of what was typed."""
    _, meanings = best_fits(words_of(typed), known)
    if not meanings:
        raise not_understood(typed, [word for words in known.values() for word in words])
    if len(meanings) > 1:
        raise ambiguous(typed, [usual(known[meaning]) for meaning in meanings])
    return meanings[0]


def not_understood(typed: str, known: Iterable[str]) -> MalformedError:
    cause = Message("“{text}” is not understood", text=clipped(typed))
    return MalformedError(with_suggestion(cause, typed, list(known)))


def ambiguous(typed: str, meanings: Iterable[Text]) -> AmbiguousError:
    offered = list(dict.fromkeys(meanings))
    if len(offered) > _MOST_OFFERED:
        offered[_MOST_OFFERED - 1 :] = ["…"]
    return AmbiguousError(
        Message(
            "“{text}” can mean: {meanings}", text=clipped(typed), meanings=joined(offered, "; ")
        )
    )


def usual(spellings: Iterable[str]) -> str:
    """The first of a word's spellings that is in the user's language, or else the first."""
    russian = current_language() == "ru"
    return min(spellings, key=lambda spelling: spelling.isascii() == russian)
