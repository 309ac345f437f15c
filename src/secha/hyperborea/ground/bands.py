"""Able fighters gathered by where they stand, so that no rule has to look through them all."""

from typing import Final, final

from secha.core.actions import NOBODY
from secha.core.lists import take_out
from secha.core.native import i64
from secha.hyperborea.ground.places import (
    REACH,
    gap,
)
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.terms import ALOFT, FLYING, ROUTED


@final
class Band:
    """The able fighters of one side on one spot, in file order. The routed band apart.

    So do fliers who are aloft (H43): they face nobody, and nobody faces them.
    """

    def __init__(self, first: Fighter) -> None:
        self.side: i64 = first.side
        self.at: i64 = first.at
        self.routed = first.has(ROUTED)
        self.aloft = first.has(ALOFT)
        self.members: Final = [first]
        self.closed: i64 = 0  # so many of the first members are known to be closed to attack
        self.melee: i64 = 0
        self._foremost: list[Fighter] | None = None

    def foremost(self) -> list[Fighter]:
        """H3: the members who have a weapon long enough for their rank."""
        if self._foremost is None:
            self._foremost = [
                member
                for member in self.members
                if any(member.rank <= weapon.ranks for weapon in member.sheet.weapons)
            ]
        return self._foremost

    def first(self) -> Fighter:
        return self.members[0]

    def faces(self, fighter: Fighter) -> bool:
        """Whether it is his enemy's, and within his reach."""
        near = self.side != fighter.side and gap(self.at, fighter.at) <= REACH
        return near and not self.aloft and not fighter.has(ALOFT)

    def bars(self, mover: Fighter) -> bool:
        """H2, H43: whether it is one that he cannot pass."""
        return self.side != mover.side and not (self.routed or self.aloft or mover.has(FLYING))

    def suits(self, fighter: Fighter) -> bool:
        same_spot = self.side == fighter.side and self.at == fighter.at
        return same_spot and self.routed == fighter.has(ROUTED) and self.aloft == fighter.has(ALOFT)


@final
class Line:
    """H2: every band on the line. It is worked out from the fighters, and never stored."""

    def __init__(self) -> None:
        self.bands: Final[list[Band]] = []
        self._linked = False
        # Whom the fighters of one side on one spot were last found to attack first.
        self.mark: i64 = NOBODY
        self.marked_by: i64 = NOBODY
        self.marked_from: i64 = 0

    def clear(self) -> None:
        self.bands.clear()
        self.marked_by = NOBODY

    def enter(self, fighter: Fighter) -> None:
        self.marked_by = NOBODY
        for band in self.bands:
            if band.suits(fighter):
                band._foremost = None
                place: i64 = len(band.members)
                if band.members[place - 1].id < fighter.id:
                    band.members.append(fighter)
                    return
                while place > 0 and band.members[place - 1].id > fighter.id:
                    place -= 1
                band.members.insert(place, fighter)
                band.closed = min(band.closed, place)
                return
        self.bands.append(Band(fighter))
        self._linked = False

    def leave(self, fighter: Fighter) -> None:
        self.marked_by = NOBODY
        band = self.band_of(fighter)
        if len(band.members) == 1:
            take_out(self.bands, band)
            self._linked = False
            return
        band._foremost = None
        if take_out(band.members, fighter) < band.closed:
            band.closed -= 1

    def reopen(self) -> None:
        """Forget who was closed to attack or in front: the round is new, or ranks have changed."""
        self.marked_by = NOBODY
        for band in self.bands:
            band.closed = 0
            band._foremost = None

    def band_of(self, fighter: Fighter) -> Band:
        for band in self.bands:
            if band.suits(fighter):
                return band
        raise LookupError("only the able stand on the line")

    def melee_of(self, band: Band) -> i64:
        """A number that the bands of one melee share; 0 out of any."""
        if not self._linked:
            self._link()
        return band.melee

    def strength(self, side: i64, melee: i64) -> i64:
        """How many able fighters a side has in a melee."""
        count: i64 = 0
        for band in self.bands:
            if band.side == side and self.melee_of(band) == melee:
                count += len(band.members)
        return count

    def _link(self) -> None:
        for band in self.bands:
            band.melee = 0
        melees: i64 = 0
        for band in self.bands:
            if band.melee == 0:
                melees += 1
                self._spread(band, melees)
        self._linked = True

    def _spread(self, first: Band, melee: i64) -> None:
        reached = [first]
        while reached:
            band = reached.pop()
            for other in self.bands:
                if other.melee == 0 and other.faces(band.first()):
                    other.melee = melee
                    reached.append(other)
