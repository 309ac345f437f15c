"""Cutting text into abilities, and an ability into its title and its sentences."""

import re

from secha.core.schema import split_count
from secha.hyperborea.importing.abilities.claims import topics_in
from secha.hyperborea.importing.abilities.phrases import folded, guard
from secha.hyperborea.importing.abilities.traits import traits_in
from secha.hyperborea.importing.draft import Ability

_TITLE = r"[^\W\d][^:.\n|]{1,45}?"
_TITLED = re.compile(rf"({_TITLE}) ?: (?=\S)")
_PARAGRAPH = re.compile(rf"\n ?\n|\n ?(?={_TITLE}: )")
_WRAPPED = re.compile(r"(?<=,) ?\n ?\n ?|\n ?\n ?(?=\()")
"""A blank line after a comma, or before a bracket, ends nothing."""
_STOP = (
    r"(?<!\bvs)(?<!\be\.g)(?<!\bi\.e)(?<!\betc)(?<!\bсм)(?<!\bft)(?<!\bфт)[.!?] +"
    r"|(?<=\bft)\. (?=(?-i:[A-Z]))|\.$"
)
_BRIEF = 200
_MOST_TITLE_WORDS = 5


def split_outside_brackets(text: str, separator: str) -> list[str]:
    parts, start, depth = [], 0, 0
    for found in re.finditer(rf"[][()]|{separator}", text, re.I):
        if found[0] in ("(", "[", ")", "]"):
            depth = max(0, depth + (1 if found[0] in "([" else -1))
        elif depth == 0:
            parts.append(text[start : found.start()])
            start = found.end()
    return [tidy for part in [*parts, text[start:]] if (tidy := part.strip(" ,\n"))]


def titled(text: str) -> tuple[str, str]:
    found = _TITLED.match(text)
    if found and len(found[1].split()) <= _MOST_TITLE_WORDS:
        return found[1], text[found.end() :]
    return "", text


def sentences(text: str, also: str = ";|, plus(?= )") -> list[str]:
    """One that only limits the last (`Only in darkness.`) stays with it."""
    whole: list[list[str]] = []
    for sentence in split_outside_brackets(" ".join(text.split()), f"{_STOP}|{also}"):
        if whole and guard("qualifier").match(folded(sentence[:100])):
            whole[-1].append(sentence)
        else:
            whole.append([sentence])
    return list(map(", ".join, whole))


def listed(text: str) -> list[Ability]:
    """What follows `Special:`. A title holds all up to the next title, line or bullet."""
    abilities: list[Ability] = []
    for paragraph in _PARAGRAPH.split(_WRAPPED.sub(" ", text)):
        for item in split_outside_brackets(paragraph, "[•▪►◆|]"):
            groups: list[list[str]] = []
            for sentence in sentences(item, "(?!)"):
                for at, clause in enumerate(sentences(sentence, ";")):
                    if groups and _governs(titled(groups[-1][0])[0], clause, new_sentence=not at):
                        groups[-1].append(f"{';' if at else '.'} {clause}")
                    else:
                        groups.append([clause])
            abilities += (Ability("".join(group), special=True) for group in groups)
    return [one for one in abilities if folded(one.text) not in ("none", "nil", "нет")]


def _governs(title: str, clause: str, new_sentence: bool) -> bool:
    """A power's title does not hold the trait, or the other power, that comes after it."""
    if not title or titled(clause)[0]:
        return False
    own, brief = set(topics_in(title, True)) - {None}, clause[:_BRIEF]
    other = new_sentence and set(topics_in(" ".join(brief.split()[:2]), False)) - own - {None}
    return not (own and (other or traits_in(brief, "", True).gifts))


def paragraphs(text: str) -> list[Ability]:
    """A description. Only what has a title is surely about him."""
    parts = (" ".join(part.split()) for part in _PARAGRAPH.split(text))
    return [Ability(part, prose=not titled(part)[0]) for part in parts if part]


def counted(text: str) -> tuple[str, int]:
    """`Sleep ×2`, `Orcs (3)`."""
    return split_count(
        re.sub(r" ?\( ?[×xх]? ?(\d{1,12}) ?(?:шт\.?)?\)$", r" ×\1", text, flags=re.I)
    )
