"""Telling a plural, or a Russian case, of a known word."""

import re
from itertools import takewhile
from operator import eq

from secha.core.names import fold

_ENDING = re.compile("[аеиоуыэюяйь]|[аяео]м[иу]?|[оеыи]й|[ео]в|[аяыи]х|[ое]го|ую|[ыи][ем]")
_PLURALS = (("", "s"), ("", "es"), ("y", "ies"), ("f", "ves"), ("fe", "ves"), ("man", "men"))


def is_declined(typed: str, known: str) -> bool:
    """Both are folded words."""
    stem = sum(takewhile(bool, map(eq, typed, known)))
    for length in range(max(3, stem - 1), stem + 1):
        ending, own = typed[length:], known[length:]
        if _ENDING.fullmatch(ending) and (own in ("", "ая", "ое") or _ENDING.fullmatch(own)):
            return True
    return any(
        known.endswith(one) and typed == known.removesuffix(one) + many for one, many in _PLURALS
    )


def is_form_of(typed: str, name: str) -> bool:
    """Whether each word of the name is there, as it is or declined."""
    words, own = fold(typed).split(), fold(name).split()
    return len(words) == len(own) and all(
        word == known or is_declined(word, known) for word, known in zip(words, own, strict=True)
    )
