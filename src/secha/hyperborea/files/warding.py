"""From the table of a ward to what the rules read."""

import re

from secha.hyperborea.files import effects
from secha.hyperborea.files.vocabulary import words_in
from secha.hyperborea.model.effects import IMMUNE, TAKES, Ward

_PLUS = re.compile(r"\+ ?([0-9]{1,3})")


def ward_of(ward: effects.Ward) -> Ward:
    """H32: one that says nothing else makes him immune."""
    says_more = ward.per_die or ward.saves or ward.chance
    unless = words_in(ward.unless)
    pluses = [int(found[1]) for word in unless if (found := _PLUS.match(word))]
    return Ward(
        TAKES[ward.takes] if ward.takes else 0 if says_more else IMMUNE,
        ward.per_die,
        ward.saves,
        ward.chance or 0,
        frozenset(words_in(ward.against)),
        frozenset(unless),
        min(pluses, default=0),
    )
