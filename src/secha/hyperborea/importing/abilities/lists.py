"""Cutting a sentence where one ability ends and another begins."""

import re

from secha.hyperborea.importing.abilities.claims import OUTCOMES, parsed, topics_in
from secha.hyperborea.importing.abilities.phrases import folded, guard, says_more
from secha.hyperborea.importing.abilities.sentences import split_outside_brackets
from secha.hyperborea.importing.abilities.traits import traits_in
from secha.hyperborea.importing.vocabulary import is_a, stems

_COMMA = r",(?! (?:which|who |кто |долж[е]?н|котор|\w+[юя]щ))"
_AND = re.compile(r"\b(?:and|or|as well as|и|или) ", re.I)
_NEXT_CLAUSE = re.compile(r",? (?:and|or|but|while|as well as|и|или|а|но) |, ", re.I)


def blow_apart(sentence: str) -> list[str]:
    """In two, if it tells what a blow does and also of a gaze or a breath; else whole."""
    for joint in _NEXT_CLAUSE.finditer(sentence) if topics_in(sentence, False)[0] else ():
        halves = [sentence[: joint.start()], sentence[joint.end() :]]
        bracketed = halves[0].count("(") > halves[0].count(")")
        if not bracketed and any(map(_is_of_a_blow, halves)) and all(map(_has_effect, halves)):
            return halves
    return [sentence]


def _is_of_a_blow(clause: str) -> bool:
    """Not `paralyses on touch`, which goes on about the breath."""
    subject = re.split(" (?:on|upon|by|при) ", clause)[0]
    struck = is_a("natural", subject) or stems(subject) & {"bit", "sting"}
    return bool(struck and not topics_in(clause, False)[0])


def _has_effect(clause: str) -> bool:
    """In `its gaze and its touch petrify`, the first half has none of its own."""
    return bool(topics_in(clause, False)[1] or parsed(clause).details.keys() & {*OUTCOMES})


def items_of(sentence: str) -> list[str]:
    """A list's items. It stays whole if one of them may limit the others: `only at night`."""
    items = split_outside_brackets(sentence, _COMMA)
    limits = list(filter(_is_limited, items))
    runs_on = limits and any(guard("joining").match(folded(item)) for item in items)
    leads = sentence.startswith("AC ") or guard("trigger").match(folded(sentence))
    one_subject = (subject := guard("subject").match(folded(sentence))) and _AND.search(subject[0])
    if leads or one_subject or runs_on or not all(map(_is_apart, limits)):
        return [sentence]
    groups = items[:1]
    closing = (at for at, item in enumerate(items) if _AND.search(item) and is_harm(item))
    last = max(closing, default=0)
    for at, item in enumerate(items[1:], 1):
        if _continues(groups[-1], item, at <= last or bool(_AND.search(item))):
            groups[-1] += f", {item}"
        else:
            groups.append(item)
    return groups


def is_harm(item: str) -> bool:
    return guard("listed_harm").fullmatch(folded(item)) is not None


def _continues(before: str, item: str, is_open: bool) -> bool:
    """Whether an item of a list only goes on with the one before: `cold`, `save or die`.

    A list of harms `is_open` until its last `and`: in `immune to fire and cold, paralysis`, the
    paralysis is his own.
    """
    if traits_in(item, "", True).gifts or guard("lore").fullmatch(folded(item)):
        return False
    if traits_in(before, "", False).gifts:
        fits = not says_more(traits_in(f"{before}, {item}", "", False).rest)
        return fits and (is_open or not _AND.search(before))
    said = parsed(item)
    details = said.details.keys() - {"kind"} or not says_more(said.rest)
    return bool(details) and not any(topics_in(item, True))


def _is_limited(item: str) -> bool:
    hedged = parsed(item, "Breath").hedged or guard("elsewhere").match(folded(item))
    found = traits_in(item, "", True)
    return bool(hedged and (found.doubtful or not found.gifts))


def _is_apart(item: str) -> bool:
    """In `splits when cut, immune to cold`, the condition is the first item's own."""
    text = folded(item)
    hedge = guard("hedge").search(text)
    within = hedge and hedge.start() > 0 and hedge.end() < len(text)
    goes_on = guard("listed_harm").match(text) or guard("elsewhere").match(text)
    return bool(within or guard("own_limit").match(text)) and not goes_on
