"""Kinds of word, from `words.toml`, and telling whether two names mean one attack."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files

from secha.core.catalogue import Catalogue, spellings
from secha.core.lineup import Json
from secha.core.names import fold

_ENDINGS = re.compile(
    r"(?<=\w{3})(?:ves|fs?|es|s|e|ами|ями|ых|ый|ого|ой|ая|ое|ия|ие|ий|ии|ом|ем|ов|ей|[аяыиуюеоь])$"
)
_IRREGULAR = {
    stem: ours
    for ours, stems in {
        "bit": "teeth jaw bitten укус укушенн зуб",
        "claw": "paw talon когот когт лап",
        "sting": "stinger stung жал ужаленн",
        "tail": "хвост",
        "touch": "касан прикосновен",
    }.items()
    for stem in stems.split()
}
_FILLERS = {"or", "and", "per", "the", "или", "giant", "huge", "attack"}


@cache
def _words() -> Json:
    return tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))


@cache
def _kind(kind: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(_words()[kind])})(?!\w)")


def russian_for(attack: str) -> str | None:
    known = _words()["in_russian"].items()
    return next((russian for russian, english in known if fold(attack) in english), None)


@lru_cache(maxsize=4096)
def is_a(kind: str, text: str) -> bool:
    """Whether a text holds a word of this kind."""
    return _kind(kind).search(fold(text[:500])) is not None


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    words = (w for w in re.findall(r"[^\W\d]{3,}", fold(text[:2000])) if w not in _FILLERS)
    cut = (word if word in _IRREGULAR else _ENDINGS.sub("", word) for word in words)
    return frozenset(_IRREGULAR.get(stem, stem) for stem in cut)


def likeness(one: str, other: str) -> int:
    """How many words two names share. A `snakebite` is a `bite`, and a `hoof` one of `hooves`."""
    return sum(
        any(
            a == b
            or (a.endswith(b) and len(a) > len(b) + 3)
            or (b.endswith(a) and len(b) > len(a) + 3)
            for b in stems(other)
        )
        for a in stems(one)
    )


def entry_like(catalogue: Catalogue, section: str, *names: str) -> Json | None:
    """The catalogue's entry of these words, in any number or case: `magic missiles`."""
    wanted = list(map(stems, names))
    known = (one for entry in catalogue.sections.get(section, ())[::-1] for one in spellings(entry))
    return next((catalogue.find(section, one) for one in known if stems(one) in wanted), None)
