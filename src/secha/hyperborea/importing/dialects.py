"""The games that stat blocks come from, and telling which one a file is in."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from secha.core.messages import Message, Sense, Text
from secha.core.names import Name
from secha.core.schema import Reading

WORST_AC = 11
"""Unarmoured, and with the worst DX. Any number above it ascends."""


@dataclass(frozen=True)
class Dialect:
    title: Text
    marks: tuple[str, ...] = ()
    """Patterns that its stat blocks tend to hold. The dialect with the most of them is chosen."""
    ascends_from: int = 0
    """Its AC ascends, and ours is so much less it."""
    inches: bool = False
    """A bare movement is in inches, of which 12 are our 40 feet."""
    by_turn_from: int | None = None
    """A movement of so many feet or more is for a whole turn, and thrice ours."""
    turning: bool = False
    """The bracket in `60' (20')` is a turning distance, and not the rate in a fight."""
    morale_on_2d10: bool = False


_MOVE = r"(?:mv|move(?:ment)?|движение|скорость|перемещение):? ?\|? ?"
_TWO_RATES = r"\d' ?\(\d+'\)|\d ?фт\.? ?\(\d+ ?фт"
_BOTH_ACS = r"(?:ac|class|кд|кб|кз|брони|защиты):? ?\|? ?-?\d ?\[\d+\]"
_INCHES = rf"{_MOVE}(?:3|6|9|12|15|18|21|24|36)\b(?! ?(?:'|ft|фт))"
_SAVES_AS = r"sav(?:es?)?(?: as)?:? (?:[fcmtdehw]u?[ :]?\d|fighter|cleric|magic|thief|normal|nm\b)"

DIALECTS = {
    "hyperborea": Dialect(
        Name("Hyperborea", ru="Гиперборея"),
        (
            r"(?:#a|attack rate|атаки):? \d/\d",
            r"\b(?:sv|спас):? \d",
            r"\b(?:fa|dx|sz|dr|ca|tc):? \w",
        ),
    ),
    "bx": Dialect(
        Sense("dialect", "B/X or Old-School Essentials"),
        (
            _TWO_RATES,
            _BOTH_ACS,
            r"\bd ?\d+,? w ?\d+,? p ?\d+",
            _SAVES_AS,
            r"\d × \w",
            r"thac0:? \d+ ?\[",
        ),
        by_turn_from=90,
    ),
    "labyrinth-lord": Dialect(
        "Labyrinth Lord", (_TWO_RATES, _SAVES_AS, *[r"hoard class|no\. enc"] * 2), by_turn_from=90
    ),
    "adnd": Dialect(
        Sense("dialect", "AD&D or OSRIC"),
        (
            rf'{_MOVE}\d+ ?["”]',
            _INCHES,
            r"frequency|in lair|lair ?%|lair probability|damage/attack|special (?:attacks|defen)",
            r"частота|в логове|особые атаки|особая защита|урон/атак",
            r"#at \d/?\d?[;,]|melee attacks|(?:ml|morale):? (?:[2-9]\d|1[3-9]|[a-z]+ \(\d)",
            r"\bmove:? (?:9|\d\d)0 ?ft",
        ),
        inches=True,
        by_turn_from=0,
        morale_on_2d10=True,
    ),
    "swords-wizardry": Dialect(
        "Swords & Wizardry",
        (_BOTH_ACS, _INCHES, r"cl/xp|challenge level", r"\batk\b", r"\bsav(?:e|ing throw):? \d"),
        inches=True,
    ),
    "basic-fantasy": Dialect(
        "Basic Fantasy",
        (
            _SAVES_AS,
            r"no\. of attacks",
            r"#at \d \w",
            r"\d\** \(\+\d+\)",
            *["bfrpg|basic fantasy"] * 9,
        ),
        ascends_from=20,
        turning=True,
    ),
    "obsidian": Dialect(Sense("dialect", "Obsidian statblocks"), ("```statblock|hit_dice",) * 2),
    "ascending": Dialect(Sense("dialect", "a game whose AC ascends from 10"), ascends_from=19),
}
OURS = "hyperborea"


def dialect_of(reading: Reading) -> Dialect:
    return DIALECTS[reading.dialect or OURS]


def tell_dialect(text: str, armour_classes: Iterable[str], reading: Reading) -> None:
    """Settle the reading's dialect, unless it has one. One file has one way of counting AC."""
    if reading.dialect:
        return
    bare = [
        int(n[1])
        for ac in armour_classes
        if not both_ways(ac) and (n := re.match(r"(-?\d{1,3})", ac))
    ]
    ascends = bool(bare) and min(bare) >= WORST_AC - 1 and max(bare) >= WORST_AC
    text = text.lower()
    counts = {mark: len(re.findall(mark, text)) for d in DIALECTS.values() for mark in d.marks}
    may_ascend = "bfrpg" in text or (
        min(bare, default=WORST_AC) >= WORST_AC - 1 and not counts[_BOTH_ACS]
    )
    scores = {
        name: sum(counts[mark] for mark in dialect.marks)
        for name, dialect in DIALECTS.items()
        if not dialect.ascends_from or may_ascend
    }
    if ascends and scores.get("basic-fantasy"):
        best = "basic-fantasy"
    elif ascends and max(bare) > WORST_AC:
        best = "ascending"
    else:
        best = max(scores, key=scores.__getitem__)
    reading.dialect, reading.dialect_guessed = best, True
    if best != OURS:
        said = Message("the numbers were read as those of {game}", game=DIALECTS[best].title)
        reading.warnings.append(said)


def both_ways(text: str) -> re.Match[str] | None:
    """An AC given as `7 [12]`, or as `12 [7]`."""
    both = re.match(r"(-?\d{1,3}) ?([\[(/]) ?(-?\d{1,3}) ?[])]?", text)
    sums = (19, 20) if both and both[2] == "[" else (19,)
    return both if both and int(both[1]) + int(both[3]) in sums else None
