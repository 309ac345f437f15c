"""H3: filling the ranks. Those who hold none, the routed and the helpless, count as the first."""

from secha.core.fight import Referee
from secha.core.native import i64
from secha.hyperborea.ground.bands import Band
from secha.hyperborea.ground.reach import melee_of
from secha.hyperborea.model.events import RankChanged
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.state import Battle, Side


def set_rank(fight: Battle, referee: Referee, fighter: Fighter, rank: i64) -> None:
    if rank != fighter.rank:
        fighter.rank = rank
        fight.any_ranked = True
        fight.line.reopen()
        if referee.logging and rank == 1 and fighter.is_steady():
            referee.emit(RankChanged(fighter.id, rank))


def close_gaps(fight: Battle, referee: Referee, side: Side) -> None:
    """With a frontage, a side fills ranks in file order; each of its melees has its own."""
    placed: i64 = 0
    placed_in_melee = [0] * (len(fight.line.bands) + 1)
    for fighter in side.members:
        if fighter.is_steady():
            ahead = placed
            melee = melee_of(fight, fighter)
            if melee:
                ahead = placed_in_melee[melee]
                placed_in_melee[melee] = ahead + 1
            set_rank(fight, referee, fighter, 1 + ahead // fight.rules.frontage)
            placed += 1


def fall_in(fight: Battle, referee: Referee, fighter: Fighter) -> None:
    """With a frontage, one who joins a melee takes its first free place."""
    melee = melee_of(fight, fighter)
    if melee == 0:
        return
    frontage = fight.rules.frontage
    in_front: i64 = 0
    allies: i64 = -1  # he is among the members
    for band in _steady_bands(fight, fighter.side, melee):
        allies += len(band.members)
        for ally in band.members:
            if in_front == frontage:
                break
            in_front += i64(ally is not fighter and ally.rank == 1)
    set_rank(fight, referee, fighter, 1 if in_front < frontage else 1 + allies // frontage)


def step_up(fight: Battle, referee: Referee) -> None:
    """In the open a rank is kept while an able ally is in front: in his melee, if he is in one."""
    if fight.rules.frontage or not fight.any_ranked:
        return
    for band in fight.line.bands:
        if band.members[0].rank > 1:
            melee = fight.line.melee_of(band)
            _fill_first_rank(fight, referee, _steady_bands(fight, band.side, melee))


def _steady_bands(fight: Battle, side: i64, melee: i64) -> list[Band]:
    """A side's in one melee, or all of them for a `melee` of 0."""
    return [
        band
        for band in fight.line.bands
        if band.side == side and not band.routed and melee in (0, fight.line.melee_of(band))
    ]


def _fill_first_rank(fight: Battle, referee: Referee, bands: list[Band]) -> None:
    foremost = bands[0].members[0].rank
    for band in bands:
        for fighter in band.members:
            if fighter.rank == 1:
                return
            foremost = min(foremost, fighter.rank)
    for band in bands:
        for fighter in band.members:
            if fighter.rank == foremost:
                set_rank(fight, referee, fighter, 1)
