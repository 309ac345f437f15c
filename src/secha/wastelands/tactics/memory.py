"""A small fight comes to the same position again and again, so a side's plans are remembered."""

from threading import Lock
from typing import Final, final
from weakref import WeakSet

from mypy_extensions import mypyc_attr

from secha.core.actions import Action
from secha.core.native import i64
from secha.wastelands.model.kit import Kit
from secha.wastelands.model.sheets import FISTS
from secha.wastelands.model.state import Field, Fighter

UNMARKED: Final = -1
_MOST_FIGHTERS: Final = 16
"""Among more, hardly a position comes twice."""
MOST_POSITIONS: Final = 20_000
"""Of a side: about 5 MB. The commonest come early, so none gives way to a later one."""
MOST_IN_ALL: Final = 100_000
"""Of all the fights that are alive. Beyond it, the others forget theirs."""
_COUNTED_EVERY: Final = 256
_MARK_BITS: Final = (1 << 61) - 1
_SCATTER: Final = 0x13C6EF372FE94F83


@mypyc_attr(native_class=False)
class _Shelf:
    """A memory's plans, for `_SHELVES`: nothing can refer weakly to a compiled class."""

    def __init__(self, plans: dict[int, tuple[Action, ...]]) -> None:
        self.plans = plans


_SHELVES: Final[WeakSet[_Shelf]] = WeakSet()
_COUNTING: Final = Lock()
"""The page's server plays fights in several threads."""


@final
class Memory:
    """Of one side, in a fight and its copies. It dies with them."""

    def __init__(self) -> None:
        self.plans: Final[dict[int, tuple[Action, ...]]] = {}
        self._kits: Final[set[Kit]] = set()
        self._shelf: _Shelf | None = None

    def keep(self, field: Field, mark: i64, plans: list[Action]) -> None:
        count = i64(len(self.plans))
        if mark != UNMARKED and count < MOST_POSITIONS:
            if count % _COUNTED_EVERY == _COUNTED_EVERY - 1:
                self._make_room()
            self.plans[mark] = tuple(plans)
            for fighter in field.fighters:  # marks go by their ids, which no other kit may get
                self._kits.add(fighter.kit)

    def _make_room(self) -> None:
        with _COUNTING:
            own = self._shelf = self._shelf or _Shelf(self.plans)
            _SHELVES.add(own)
            if sum([len(shelf.plans) for shelf in _SHELVES]) > MOST_IN_ALL:
                for shelf in _SHELVES:
                    if shelf is not own:
                        shelf.plans.clear()


def memory_of(field: Field, member: Fighter) -> Memory:
    conduct = field.conducts[member.side]
    memory = conduct.memory
    if isinstance(memory, Memory):
        return memory
    conduct.memory = fresh = Memory()
    return fresh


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
