"""Cutting a line of notation into phrases: a name, then numbers and traits in any order."""

import re
from dataclasses import dataclass

from secha.core.errors import SechaError, clipped
from secha.core.lineup import Json
from secha.core.messages import Message
from secha.core.schema import one_line
from secha.wastelands.notation.lexicon import trait_named

_LONGEST_PHRASE = 1_000
_MOST_PHRASES = 500
# Left for `re` to compile on first use: a file of tables needs none of them.
_NUMBER = r"\d{1,12}"
_TIMES = r"[x×хXХ*]"
_PHRASE = r'(?:"[^"]*"|\([^()]{0,200}\)|[^,;])++'
_COUNT_FIRST = rf'({_NUMBER})(?: ?[×*] ?| ?{_TIMES} |[xх](?=[A-ZА-ЯЁ"])| )(?=[^\d/:|+])'
_QUOTED = r'"((?:[^"]|"")*)"'
_ENDINGS = {
    "damage": rf"(?<![\d/-])({_NUMBER} ?/ ?{_NUMBER} ?/ ?{_NUMBER})$",
    "wounds": rf"(?<![\d:-])({_NUMBER} ?: ?{_NUMBER} ?: ?{_NUMBER})$",
    "opening": rf"\+ ?({_NUMBER})$",
    "bar": rf"[|¦│] ?({_NUMBER})$",
    "count": rf"(?:×|(?<![^\W\d]){_TIMES}) ?({_NUMBER})$",
}
_BRACKETS = r'\(([^()"]*)\)$'
_TRAIT = rf"(\D+?) ?({_NUMBER}(?: ?: ?{_NUMBER}){{0,2}})?"
_STRAY_NUMBERS = r"\d ?[/:]|[/:+] ?-?\d|[|¦│]|(?<!\d)\d+([-–.\\])\d+\1\d"
_TRIPLE = rf"{_NUMBER} ?[:/] ?{_NUMBER} ?[:/] ?{_NUMBER}"
_SLIPS = (
    rf'"[^"]*"|\((?P<bracketed>{_TRIPLE})\)|\((?P<pieces>{_NUMBER}) ?шт\.?\)|\*\*'
    rf"|(?P<labelled>(?<=[^\W\d]):) (?={_TRIPLE})|\([^()]{{0,200}}\)"
    rf"|(?P<last>[:/|+] ?{_NUMBER}) (?:[-–—] |и |and )?(?=[^\W\d]{{2}})"
)
_COUNTED_TRAITS = ("spent", "light", "heavy")


@dataclass(frozen=True)
class Phrase:
    text: str
    name: str
    marks: Json
    """`damage`, `wounds`, `opening`, `bar` (for `|n`), `count`, and each trait by its key."""


def split_line(line: str) -> list[str]:
    """The parts between commas or semicolons, outside quotes and brackets."""
    parts = re.findall(_PHRASE, one_line(line).removesuffix("."))
    if len(parts) > _MOST_PHRASES:
        raise unreadable(line)
    return [part.strip() for part in parts if part.strip()]


def without_slips(line: str) -> str:
    """A line as it was meant: `**Scout** (3:2:1) — Knife 2/6/9 Jacket |1` lacks its commas."""

    def mended(found: re.Match[str]) -> str:
        if found["last"]:
            return found["last"] + ", "
        if found["pieces"]:
            return "×" + found["pieces"]
        if found["labelled"]:
            return " "
        return found["bracketed"] or ("" if found[0] == "**" else found[0])

    return re.sub(_SLIPS, mended, re.sub(_SLIPS, mended, line))  # one slip may hide another


def read_phrase(text: str) -> Phrase:
    if len(text) > _LONGEST_PHRASE:
        raise unreadable(text)
    rest = text
    marks: Json = {}
    while found := _last_marks(rest):
        rest, more = found
        if marks.keys() & more.keys():
            raise unreadable(text)
        marks |= more
    if (counted := re.match(_COUNT_FIRST, rest)) and "count" not in marks:
        rest, marks["count"] = rest[counted.end() :].strip(), int(counted[1])
    if (name := unquoted(rest)) == rest and re.search(_STRAY_NUMBERS, rest):
        raise unreadable(text)
    return Phrase(text, name, marks)


def _last_marks(text: str) -> tuple[str, Json] | None:
    """What stands at the end of the text, and the text without it."""
    for key, ending in _ENDINGS.items():
        if found := re.search(ending, text):
            value = found[1].replace(" ", "")
            return text[: found.start()].rstrip(), {key: int(value) if value.isdigit() else value}
    if (found := re.search(_BRACKETS, text)) and (traits := _traits(found[1])):
        return text[: found.start()].rstrip(), traits
    return None


def _traits(listed: str) -> Json | None:
    """None unless every word is a trait: other brackets are part of a name."""
    if counted := re.fullmatch(_ENDINGS["count"], listed.strip()):
        return {"count": int(counted[1])}
    traits: Json = {}
    for part in re.split("[,;]", listed):
        found = re.fullmatch(_TRAIT, part.strip())
        key = found and trait_named(found[1])
        if not found or not key:
            return None
        value = (found[2] or "").replace(" ", "")
        if key in _COUNTED_TRAITS and value.isdigit():
            traits[key] = int(value)
        elif key not in _COUNTED_TRAITS and bool(value) == (key == "hurt"):
            traits[key] = value or True
        else:
            return None
    return traits


def unquoted(text: str) -> str:
    found = re.fullmatch(_QUOTED, text)
    return found[1].replace('""', '"') if found else text


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def unreadable(text: str) -> SechaError:
    return SechaError(
        Message(
            "cannot read “{text}”; write a fighter like "
            "“Wanderer 3:2:1, Sling 4/10/14 +1, Leather armour |2”",
            text=clipped(text),
        )
    )
