"""A small fight comes to the same position again and again, so a side's plans are remembered."""

from typing import Final, final

from secha.core.actions import Action
from secha.core.native import i64
from secha.wastelands.model.kit import Kit
from secha.wastelands.model.sheets import FISTS, Conduct
from secha.wastelands.model.state import Field, Fighter

UNMARKED: Final = -1
_MOST_FIGHTERS: Final = 16
"""Among more, hardly a position comes twice."""
_MOST_POSITIONS: Final = 40_000
"""About 10 MB. The commonest come early, so none is ever forgotten to make room."""
_MARK_BITS: Final = (1 << 61) - 1
_SCATTER: Final = 0x13C6EF372FE94F83


@final
class Memory:
    """Of one fight and its copies, which are known by the `conducts` that they share."""

    def __init__(self, conducts: list[Conduct]) -> None:
        self.conducts: Final = conducts
        self.plans: Final[dict[int, tuple[Action, ...]]] = {}
        self._kits: Final[set[Kit]] = set()

    def keep(self, field: Field, mark: i64, plans: list[Action]) -> None:
        if mark != UNMARKED and len(self.plans) < _MOST_POSITIONS:
            self.plans[mark] = tuple(plans)
            for fighter in field.fighters:  # marks go by their ids, which no other kit may get
                self._kits.add(fighter.kit)


def mark_of(field: Field, team: list[int]) -> i64:
    """A hash of all that a team's plans depend on: `key_of` would cost as much as the planning.

    A position is taken for another about once in 10**13 turns.
    """
    if len(field.fighters) > _MOST_FIGHTERS:
        return UNMARKED
    mark: i64 = 0
    for who in team:
        member = field.fighters[i64(who)]
        if member.kit.first_melee is FISTS and field.ground:
            return UNMARKED  # only he looks at what lies about
        mark = _mixed(mark, member.id + 1)
    for fighter in field.fighters:
        if not fighter.is_present():
            mark = _mixed(mark, -fighter.status)
            continue
        mark = _mixed(_mixed(mark, id(fighter.kit)), fighter.lights_taken())
        mark = _mixed(mark, _flags(fighter))
        for foe in fighter.foes:
            mark = _mixed(mark, foe)
    return mark


def _flags(fighter: Fighter) -> i64:
    flags = i64(fighter.in_crowd) << 5 | i64(fighter.may_open) << 4 | i64(fighter.stunned) << 3
    flags |= i64(fighter.pressed) << 2 | i64(fighter.guarded) << 1 | i64(fighter.aimed)
    flags |= fighter.status << 8 | fighter.bleeding << 6
    return fighter.modifier << 32 | fighter.chased << 9 | flags


def _mixed(mark: i64, number: i64) -> i64:
    mark = (mark ^ number) * _SCATTER & _MARK_BITS
    return mark ^ mark >> 29
