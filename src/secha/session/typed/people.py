"""Whom typed words name: `rat 2`, `rat 1-3`, `all rats`, a side, or a list of those."""

import re
from dataclasses import dataclass, replace
from itertools import groupby

from secha.core.errors import clipped, with_suggestion
from secha.core.fight import DEAD, FLED, REMOVED, Fight
from secha.core.lineup import Lineup
from secha.core.messages import Message, Text, joined
from secha.session.typed.words import (
    EVERYONE,
    WHOLE,
    AmbiguousError,
    MalformedError,
    Words,
    ambiguous,
    best_fits,
    words_of,
)
from secha.text.hordes import stem_and_number

_ANDS = (",", "and", "и")
_ROLES = (("party", "отряд", "отряду", "отряда"), ("foes", "enemies", "враги", "врагам", "врагов"))
"""What two sides answer to, whatever they are called."""
_NUMBERS = re.compile(r"\d+(?:-\d+)?")


@dataclass(frozen=True)
class Named:
    fit: int
    fighters: tuple[int, ...]
    """Those of the `sides` too."""
    sides: tuple[int, ...] = ()
    unsure: bool = False
    """Several answer to the words, and nothing says that all of them are meant."""

    def apart(self, lineup: Lineup) -> list[int]:
        """Those named otherwise than by their side."""
        return [who for who in self.fighters if lineup.members[who].side not in self.sides]


class People:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.lineup = lineup = fight.lineup
        seen = filter(lineup.viewer.sees, range(len(lineup.members)))
        present = [who for who in seen if fight.fate(who) != REMOVED]
        self._fighters = {who: lineup.name(who).spellings() for who in present}
        self._gone = {who for who in present if fight.fate(who) in (DEAD, FLED)}
        sides = (n for n in range(len(lineup.sides)) if n not in lineup.viewer.unseen_sides)
        self._sides = {n: lineup.side_name(n).spellings() for n in sides}

    def spellings(self) -> list[str]:
        return [s for names in (*self._fighters.values(), *self._sides.values()) for s in names]

    def sides(self) -> Text:
        return joined(map(self.lineup.side_name, self._sides))

    def find(self, typed: Words, sides_first: bool = False) -> Named | None:
        return self._listed(typed, (",",), sides_first) or self._listed(typed, _ANDS, sides_first)

    def _listed(self, typed: Words, between: Words, sides_first: bool) -> Named | None:
        """In `rat 1, 3-4`, as the board writes it, the numbers are rats' too."""
        parts = [tuple(part) for gap, part in groupby(typed, between.__contains__) if not gap]
        for n, part in enumerate(parts[1:]):
            if _NUMBERS.fullmatch(" ".join(part)) and _NUMBERS.fullmatch(parts[n][-1]):
                parts[n + 1] = (*parts[n][:-1], *part)
        found = [self._one_part(part, sides_first) for part in parts]
        named = [one for one in found if one]
        if not named or len(named) < len(found) or typed[-1] in _ANDS[1:]:
            return None
        return Named(
            max(one.fit for one in named),
            tuple(dict.fromkeys(who for one in named for who in one.fighters)),
            tuple(side for one in named for side in one.sides),
            any(one.unsure for one in named),
        )

    def some(self, typed: str, sides_first: bool = False) -> Named:
        """As `find`, but raising unless the words surely name somebody."""
        return self.surely(typed, self.find(words_of(typed), sides_first))

    def surely(self, typed: str, named: Named | None) -> Named:
        if not typed.strip():
            raise MalformedError(Message("say whom: a fighter, “all rats”, “rat 1-3” or a side"))
        if named is None:
            cause = Message("nobody here is called “{name}”", name=clipped(typed.strip()))
            raise MalformedError(with_suggestion(cause, typed, self.spellings()))
        if named.unsure:
            typed = clipped(typed.strip())
            everyone = Message("all {name}", name=typed)
            raise ambiguous(typed, [everyone, *map(self.lineup.name, named.fighters)])
        return named

    def still_there(self, named: Named) -> Named:
        """A group without its dead and fled, unless that leaves nobody."""
        left = tuple(who for who in named.fighters if who not in self._gone) or named.fighters
        return replace(named, fighters=left, unsure=named.unsure and len(left) > 1)

    def one(self, typed: str) -> int:
        named = self.find(words_of(typed))
        if named and len(named.fighters) > 1:
            raise self.which(typed, named)
        return self.surely(typed, named).fighters[0]

    def which(self, typed: str, named: Named) -> AmbiguousError:
        return ambiguous(typed.strip(), map(self.lineup.name, named.fighters))

    def side(self, typed: Words) -> tuple[int, int] | None:
        """How well the words name one side, and that side."""
        fit, sides = best_fits(typed, self._sides)
        if not sides and self._sides.keys() <= {0, 1}:
            fit, sides = WHOLE, [side for side in self._sides if " ".join(typed) in _ROLES[side]]
        return (fit, sides[0]) if len(sides) == 1 else None

    def _one_part(self, typed: Words, sides_first: bool) -> Named | None:
        everyone = typed[0] in EVERYONE
        typed = typed[everyone:]
        if not typed:
            return Named(WHOLE, tuple(self._fighters), tuple(self._sides))
        if everyone and typed[-1].isdigit():  # in `all rats 2` the number is something else's
            side = self.side(typed)
            return self._whole_side(*side) if side else None
        if span := re.fullmatch(r"(\d{1,6})-(\d{1,6})", typed[-1]):
            return self._numbered(typed[:-1], range(int(span[1]), int(span[2]) + 1))
        fit, fighters = best_fits(typed, self._fighters)
        if len(fighters) > 1:
            stems = {w: [stem_and_number(s)[0] for s in self._fighters[w]] for w in fighters}
            stem_fit, kin = best_fits(typed, stems)
            fit, fighters = (stem_fit, kin) if stem_fit == WHOLE else (fit, fighters)
        side = self.side(typed)
        if side and side[0] < fit + sides_first:
            return self._whole_side(*side)
        unsure = len(fighters) > 1 and not everyone
        return Named(fit, tuple(fighters), unsure=unsure) if fighters else None

    def _whole_side(self, fit: int, side: int) -> Named:
        members = tuple(who for who in self._fighters if self.lineup.members[who].side == side)
        return Named(fit, members, (side,))

    def _numbered(self, typed: Words, numbers: range) -> Named | None:
        labels = {who: [*map(stem_and_number, names)] for who, names in self._fighters.items()}
        stems = {w: [s for s, n in pairs if n in numbers] for w, pairs in labels.items()}
        fit, fighters = best_fits(typed, stems)
        return Named(fit, tuple(fighters)) if fighters else None
