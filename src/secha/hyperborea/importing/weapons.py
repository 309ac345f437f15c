"""What a weapon's name tells of it, where a source gives only its damage."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from secha.core.catalogue import Catalogue
from secha.core.expressions import read_dice
from secha.core.lineup import Json
from secha.core.messages import Message
from secha.core.names import Name, fold
from secha.hyperborea.importing.draft import Draft

_NATURAL = re.compile(
    r"\b(?:bites?|claws?|talons?|fangs?|teeth|jaws|beak|peck|gore|horns?|tusks?|butt|hoo(?:f|ves)"
    r"|kick|stomp|trample|tail|sting|tentacles?|lash|pincers?|mandibles|fists?|pummel|slam|touch"
    r"|paws?|legs|wings?|constrict|pseudopod|strike|smash"
    r"|укус|ког[от]т?[иь]|клык\w*|зубы|клюв|рога?|копыт\w+|хвост|жало|щупальц\w+|клешн\w+"
    r"|кулак\w*|лап[аы]|касание)\b"
)
_MISSILE = re.compile(r"bow\b|\b(?:hurl|throw|missile|rifle|pistol|spit|boulder|лук\b|метат|брос)")
ENCHANTMENT = re.compile(r"(?<![\w+])\+\d\b")
_TRAITS = ("wc", "ranges", "thrown_rate", "strength", "two_handed", "spear", "brace", "natural")
_UNKNOWN_RANGES = [30, 60, 90]


@dataclass(frozen=True)
class Kind:
    """The catalogue weapon that a name is like."""

    entry: Json
    certain: bool

    @property
    def traits(self) -> Json:
        return {key: value for key, value in self.entry.items() if key in _TRAITS}


def is_natural(name: str) -> bool:
    return bool(_NATURAL.search(fold(name)))


def kind_of(name: str, catalogue: Catalogue) -> Kind | None:
    """`Longsword +1` and `Sword, long` are long swords; a `great spear` is only like a spear."""
    words = re.findall(r"[^\W\d_]+", fold(name[:100]))
    for phrase in _phrases(words):
        for typed in (" ".join(phrase), " ".join(phrase).removesuffix("s")):
            if found := catalogue.find("weapons", typed):
                return Kind(found, certain=len(phrase) == len(words))
    return None


def _phrases(words: list[str]) -> Iterator[list[str]]:
    """Runs of the words, the longest first, in either order."""
    for length in range(min(len(words), 4), 0, -1):
        for start in range(len(words) - length + 1):
            run = words[start : start + length]
            yield from (run, [*run[1:], run[0]])


def traits_of(draft: Draft, name: str, stated: Json, missile: bool | None = None) -> Json:
    """A weapon's WC or ranges and the like: those stated, and the rest by its name.

    `missile` says whether it is shot or swung, if the source does.
    """
    natural = is_natural(name) and not missile
    kind = None if natural else kind_of(name, draft.reading.catalogue)
    traits: Json = kind.traits if kind else {"natural": True} if natural else {}
    if missile is None and not natural and _MISSILE.search(fold(name)):
        missile = True
    if missile or ("ranges" in stated and "wc" not in stated):
        if traits.pop("wc", None) is not None:
            traits = {"strength": True} | {k: v for k, v in traits.items() if k == "ranges"}
    elif "wc" not in traits and (missile is False or "wc" in stated):
        traits.pop("ranges", None)
    if not stated.keys() & {"wc", "ranges"}:
        if missile and "ranges" not in traits:
            traits["ranges"] = _UNKNOWN_RANGES
            ranges = "/".join(map(str, _UNKNOWN_RANGES))
            draft.assume(Message("ranges of {ranges} for “{weapon}”", ranges=ranges, weapon=name))
        elif kind and not kind.certain:
            like = Name.of(kind.entry)
            draft.assume(Message("that “{weapon}” reaches as {like}", weapon=name, like=like))
        elif not traits.keys() & {"wc", "ranges", "natural"}:
            draft.assume(Message("a WC by size for “{weapon}”", weapon=name))
    return traits | ({"magic": True} if ENCHANTMENT.search(name) else {}) | stated


def plus(damage: str, bonus: int) -> str:
    """Each damage of a routine with a bonus added."""
    return "/".join(str(read_dice(f"{part}{bonus:+}")) for part in damage.split("/"))
