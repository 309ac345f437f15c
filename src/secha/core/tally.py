"""How fights ended, summed by weight: 1 for a sampled fight, its chance for a solved one."""

from typing import Any, final

from secha.core.fight import ACTIVE, DEAD, DRAW, FLED, HELPLESS, REMOVED, Fight
from secha.core.lineup import Lineup
from secha.core.native import i64


def is_lost(fight: Fight, who: i64, fate: i64, side_won: bool) -> bool:
    """A fighter is lost if he ends dead, or helpless for good or on a side that did not win."""
    return fate == DEAD or (fate == HELPLESS and (not side_won or fight.stays_helpless(who)))


@final
class FighterTally:
    def __init__(self, side: i64, summoned: bool = False) -> None:
        self.side: i64 = side
        self.summoned = summoned
        self.mourned = False
        """He was dead already, and so is no further loss."""
        self.dead = 0.0
        self.lost = 0.0
        self.fled = 0.0
        self.health_in_victory = 0.0


@final
class SideTally:
    def __init__(self) -> None:
        self.wins = 0.0
        self.bereaved = 0.0
        """Fights in which it lost anyone more."""
        self.wiped_out = 0.0
        """Fights in which it lost everyone."""
        self.clean_wins = 0.0
        """Wins in which it lost nobody."""
        self.routs = 0.0
        """Wins in which over a quarter of its enemies were routed or fled, mostly the first."""
        self.flights = 0.0
        """The same, where most fled by choice."""
        self._any_lost = False
        self._any_mourned = False
        self._any_kept = False

    def _close_fight(self, won: bool, weight: float) -> None:
        if won:
            self.wins += weight
        if self._any_lost:
            self.bereaved += weight
        elif won:
            self.clean_wins += weight
        if not self._any_kept and (self._any_lost or self._any_mourned):
            self.wiped_out += weight
        self._any_lost = self._any_mourned = self._any_kept = False


_FIGHTER_SUMS = ("dead", "lost", "fled", "health_in_victory")
_SIDE_SUMS = ("wins", "bereaved", "wiped_out", "clean_wins")


def _side_json(side: SideTally) -> dict[str, float]:
    sums = {name: getattr(side, name) for name in _SIDE_SUMS}
    ran = side.routs > 0.0 or side.flights > 0.0
    return sums | {"routs": side.routs, "flights": side.flights} if ran else sums


@final
class Tally:
    def __init__(self, lineup: Lineup) -> None:
        self.weight = 0.0
        self.draws = 0.0
        self.undecided = 0.0
        self.lengths: list[float] = []
        """The weight of the fights that ended in each round."""
        self.sides = [SideTally() for _ in lineup.sides]
        self.fighters = [FighterTally(m.side, m.summoner is not None) for m in lineup.members]

    def count(self, fight: Fight, weight: float) -> None:
        """Count a fight as it stands; one that nobody has won or drawn is undecided."""
        self.count_end(fight, weight)
        self.count_length(fight.round, weight)

    def count_length(self, rounds: i64, weight: float) -> None:
        while len(self.lengths) <= rounds:
            self.lengths.append(0.0)
        self.lengths[rounds] += weight

    def count_end(self, fight: Fight, weight: float) -> None:
        self.weight += weight
        winner = fight.result
        if winner == DRAW:
            self.draws += weight
        elif winner < 0:
            self.undecided += weight
        losers: i64 = 0
        routed: i64 = 0
        fled: i64 = 0
        for who in range(i64(len(self.fighters))):
            fighter = self.fighters[who]
            if fighter.summoned:
                continue
            fate = fight.final_fate(who)
            if fighter.side != winner and fate != REMOVED:
                losers += 1
                if fight.is_routed(who):
                    routed += 1
                elif fate == FLED:
                    fled += 1
            if is_lost(fight, who, fate, fighter.side == winner):
                fighter.lost += weight
                if fighter.mourned:
                    self.sides[fighter.side]._any_mourned = True
                else:
                    self.sides[fighter.side]._any_lost = True
                if fate == DEAD:
                    fighter.dead += weight
            elif fate <= HELPLESS:
                self.sides[fighter.side]._any_kept = True
                if fate == FLED:
                    fighter.fled += weight
                elif fate == ACTIVE and fighter.side == winner:
                    fighter.health_in_victory += weight * fight.health(who)
        if winner >= 0 and 4 * (routed + fled) > losers:
            if routed >= fled:
                self.sides[winner].routs += weight
            else:
                self.sides[winner].flights += weight
        for side in range(i64(len(self.sides))):
            self.sides[side]._close_fight(side == winner, weight)

    def to_json(self) -> dict[str, Any]:
        return {
            "weight": self.weight,
            "draws": self.draws,
            "undecided": self.undecided,
            "lengths": list(self.lengths),
            "sides": [_side_json(side) for side in self.sides],
            "fighters": [{name: getattr(f, name) for name in _FIGHTER_SUMS} for f in self.fighters],
        }

    def add(self, other: dict[str, Any], times: float = 1.0) -> None:
        """Add the `to_json()` of a tally of the same lineup, each fight weighing so many times."""
        self.weight += times * other["weight"]
        self.draws += times * other["draws"]
        self.undecided += times * other["undecided"]
        for rounds, weight in enumerate(other["lengths"]):
            self.count_length(rounds, times * weight)
        parts: list[object] = [*self.sides, *self.fighters]
        for part, sums in zip(parts, other["sides"] + other["fighters"], strict=True):
            for name, value in sums.items():
                setattr(part, name, getattr(part, name) + times * value)


def tally_from(start: Fight) -> Tally:
    """An empty one, for fights that go on from here."""
    tally = Tally(start.lineup)
    for who, fighter in enumerate(tally.fighters):
        fighter.mourned = start.fate(who) == DEAD
    return tally
