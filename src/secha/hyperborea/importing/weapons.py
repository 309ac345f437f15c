"""What a weapon's name tells of it, where a source gives only its damage."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from secha.core.catalogue import Catalogue
from secha.core.expressions import dice_between, read_dice
from secha.core.lineup import Json, only
from secha.core.messages import Message
from secha.core.names import Name, fold
from secha.hyperborea.importing.draft import Draft
from secha.hyperborea.importing.vocabulary import is_a, russian_for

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
        return only(self.entry, *_TRAITS)


def is_melee(weapon: Json) -> bool:
    return "wc" in weapon or "ranges" not in weapon


def is_natural(name: str) -> bool:
    return is_a("natural", name) and not is_a("missile", name)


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
    if missile is None and not (kind and kind.certain) and is_a("missile", name):
        missile = True
    if missile or ("ranges" in stated and "wc" not in stated):
        if traits.pop("wc", None) is not None:
            traits = {"strength": True} | only(traits, "ranges")
    elif "wc" not in traits and (missile is False or "wc" in stated):
        traits.pop("ranges", None)
    if not stated.keys() & {"wc", "ranges"}:
        if missile and "ranges" not in traits:
            traits["ranges"] = _UNKNOWN_RANGES
            ranges = "/".join(map(str, _UNKNOWN_RANGES))
            draft.assume(
                Message("ranges of {ranges} for “{weapon}”", ranges=ranges, weapon=name), name
            )
        elif kind and not kind.certain:
            like = Name.of(kind.entry)
            draft.assume(Message("that “{weapon}” reaches as {like}", weapon=name, like=like), name)
        elif not traits.keys() & {"wc", "ranges", "natural"}:
            draft.assume(Message("a WC by size for “{weapon}”", weapon=name), name)
    marks = {
        "magic": ENCHANTMENT.search(name),
        "silver": is_a("silver", name),
        "charge_only": is_a("charge", name),
    }
    traits |= {key: True for key, marked in marks.items() if marked}
    return in_russian(name, draft.reading.catalogue) | traits | stated


def in_russian(name: str, catalogue: Catalogue) -> Json:
    """The `name_ru` of `dagger +1` or `claw/claw/bite`, if every part of the name is known."""
    parts = []
    for part in name[:100].split("/"):
        bare = ENCHANTMENT.sub("", part).strip()
        kind = kind_of(bare, catalogue) if re.fullmatch("[A-Za-z ,-]+", bare) else None
        whole = kind.entry.get("name_ru") if kind and kind.certain else None
        if not (russian := russian_for(bare) or whole):
            return {}
        cased = russian[0].upper() if bare[0].isupper() else russian[0].lower()
        parts.append(" ".join([cased + russian[1:], *ENCHANTMENT.findall(part)]))
    return {"name_ru": "/".join(parts)}


def dice_of(text: str) -> str:
    """Older books give a range: `2-8` is 2d4, and `2-7` 1d6+1."""
    if span := re.fullmatch(r"(\d+)(?: ?- ?| to )(\d+)", text):
        return str(dice_between(int(span[1]), int(span[2])))
    return str(read_dice(text))


def thirds(farthest: int) -> list[int]:
    """Three ranges, where a source gives only the longest."""
    return [max(1, farthest * third // 3) for third in (1, 2, 3)]


def plus(damage: str, bonus: int) -> str:
    """Each damage of a routine with a bonus added."""
    return "/".join(str(read_dice(f"{part}{bonus:+}")) for part in damage.split("/"))
