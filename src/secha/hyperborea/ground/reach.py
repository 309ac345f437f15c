"""H2-H4: who stands by whom, who may be attacked, and how far a mover gets. Changes nothing."""

from typing import Final

from secha.core.actions import NOBODY, Objection
from secha.core.native import i64
from secha.hyperborea.ground.bands import Band
from secha.hyperborea.ground.places import (
    REACH,
    gap,
    is_beside,
)
from secha.hyperborea.model import objections as no
from secha.hyperborea.model.fighter import MOST_ATTACKERS, Fighter
from secha.hyperborea.model.sheets import WeaponSheet
from secha.hyperborea.model.state import Battle
from secha.hyperborea.model.terms import (
    ALOFT,
    FLANK,
    FLYING,
    GONE,
    IN_WALL,
    PETRIFIED,
    REAR,
    ROUTED,
    SURRENDERED,
)

FEWEST_SHIELDS: Final = 3
SHORTEST_CHARGE: Final = 20


def enemies_beside(fight: Battle, fighter: Fighter) -> i64:
    """How many able enemies are within his reach."""
    count: i64 = 0
    for band in fight.line.bands:
        if band.faces(fighter):
            count += len(band.members)
    return count


def in_melee(fight: Battle, fighter: Fighter) -> bool:
    """H2."""
    return enemies_beside(fight, fighter) > 0


def is_engaged(fight: Battle, fighter: Fighter) -> bool:
    """H29: in the first rank against an unrouted enemy, so that he cannot simply walk away."""
    if fighter.rank == 1:
        for band in fight.line.bands:
            if not band.routed and band.faces(fighter):
                return True
    return False


def melee_of(fight: Battle, fighter: Fighter) -> i64:
    """The number of an able fighter's melee; 0 out of any."""
    return fight.line.melee_of(fight.line.band_of(fighter))


def is_full(fight: Battle, target: Fighter) -> bool:
    """H4: in the open at most six attack one target in a round."""
    return target.assailed >= MOST_ATTACKERS and fight.rules.frontage == 0


def earlier_attackers(attacker: Fighter, target: Fighter) -> i64:
    """H4: how many others attacked the target in this round before he first did."""
    earlier: i64 = 0
    while earlier < target.assailed and target.assailant(earlier) != attacker.id:
        earlier += 1
    return earlier


def room_objection(
    fight: Battle, attacker: Fighter, target: Fighter, weapon: WeaponSheet
) -> Objection | None:
    """H3, H4: why he could not strike the target even if he stood beside him."""
    if target.has(GONE | SURRENDERED | PETRIFIED):
        return no.TARGET_GONE
    if attacker.rank > weapon.ranks:
        return no.WEAPON_TOO_SHORT
    if target.rank > 1:
        return no.TARGET_IN_REAR_RANK
    if is_full(fight, target) and earlier_attackers(attacker, target) >= MOST_ATTACKERS:
        return no.NO_ROOM
    return None


def reach_objection(
    fight: Battle, attacker: Fighter, target: Fighter, weapon: WeaponSheet
) -> Objection | None:
    """H2-H4: why he cannot strike the target from where he stands."""
    if not is_beside(attacker, target) and not target.has(GONE):
        return no.OUT_OF_REACH
    if (attacker.conditions | target.conditions) & ALOFT:  # H43
        return no.IN_THE_AIR
    return room_objection(fight, attacker, target, weapon)


def first_open(fight: Battle, band: Band) -> Fighter | None:
    """The first of a band whom a further enemy may attack."""
    while band.closed < len(band.members):
        member = band.members[band.closed]
        if member.rank == 1 and not is_full(fight, member):
            return member
        band.closed += 1
    return None


def _comes_first(one: Fighter, other: Fighter | None) -> bool:
    if other is None:
        return True
    return one.id < other.id if one.has(ROUTED) == other.has(ROUTED) else other.has(ROUTED)


def _first_beside(fight: Battle, fighter: Fighter) -> Fighter | None:
    """The first enemy who is open to attack from his spot. The line remembers him."""
    line = fight.line
    if line.marked_by == fighter.side and line.marked_from == fighter.at:
        marked = fight.fighters[line.mark]
        if not is_full(fight, marked):
            return marked
    return _mark_anew(fight, fighter)


def _mark_anew(fight: Battle, fighter: Fighter) -> Fighter | None:
    line = fight.line
    first: Fighter | None = None
    for band in line.bands:
        if band.faces(fighter):
            member = first_open(fight, band)
            if member is not None and _comes_first(member, first):
                first = member
    if first is not None:
        line.mark, line.marked_by, line.marked_from = first.id, fighter.side, fighter.at
    return first


def first_target(fight: Battle, attacker: Fighter, weapon: WeaponSheet) -> Fighter | None:
    """The first able enemy in reach who may be attacked, the routed last."""
    if attacker.rank > weapon.ranks or attacker.has(ALOFT):
        return None
    first = _first_beside(fight, attacker)
    return first if attacker.last_target == NOBODY else _or_last(fight, attacker, weapon, first)


def _or_last(
    fight: Battle, attacker: Fighter, weapon: WeaponSheet, first: Fighter | None
) -> Fighter | None:
    """H4: he keeps his place among the six attackers of the last whom he struck."""
    last = fight.fighters[attacker.last_target]
    in_reach = last.is_able() and reach_objection(fight, attacker, last, weapon) is None
    return last if in_reach and _comes_first(last, first) else first


def is_crowded_out(fight: Battle, attacker: Fighter, weapon: WeaponSheet) -> bool:
    """H4: whether one who has no first target lacks only the room to get at an enemy."""
    return fight.rules.frontage == 0 and attacker.rank <= weapon.ranks and in_melee(fight, attacker)


def first_in_range(fight: Battle, shooter: Fighter, weapon: WeaponSheet) -> Fighter | None:
    """The first able enemy within a missile's long range."""
    first: Fighter | None = None
    for band in fight.line.bands:
        in_range = band.side != shooter.side and gap(band.at, shooter.at) <= weapon.long
        if in_range and (first is None or band.members[0].id < first.id):
            first = band.members[0]
    return first


def nearest_enemies(fight: Battle, fighter: Fighter, aloft_too: bool = False) -> Band | None:
    """The nearest unrouted enemies; of two bands as near, the first in file order.

    H43: those aloft count only for a flier, unless they are asked for.
    """
    nearest: Band | None = None
    aloft_too = aloft_too or fighter.has(FLYING)
    for band in fight.line.bands:
        if band.side != fighter.side and not band.routed and (aloft_too or not band.aloft):
            if nearest is None:
                nearest = band
            else:
                nearer = gap(nearest.at, fighter.at) - gap(band.at, fighter.at)
                if nearer > 0 or (nearer == 0 and band.members[0].id < nearest.members[0].id):
                    nearest = band
    return nearest


def facing(fight: Battle, attacker: Fighter, target: Fighter) -> i64:
    """H4: FLANK or REAR, if his melee attack comes from there; else 0."""
    if target.assailed < 2 or fight.rules.frontage:
        return 0
    earlier = earlier_attackers(attacker, target)
    if earlier < 2 or not target.is_able() or not _outnumbers(fight, attacker, target):
        return 0
    return FLANK if earlier < 4 else REAR


def _outnumbers(fight: Battle, attacker: Fighter, target: Fighter) -> bool:
    """In the target's melee. H26: a shield wall must be outnumbered two to one."""
    melee = melee_of(fight, target)
    attackers: i64 = 1  # if he is being weighed up before his run, he is not yet among them
    defenders: i64 = 0
    for band in fight.line.bands:
        if band.melee == melee and band.side == target.side:
            defenders += len(band.members)
        elif band.melee == melee and band.side == attacker.side:
            attackers += i64(len(band.members)) - i64(band.suits(attacker))
    if attackers < 2 * defenders and in_shield_wall(fight, target):
        return False
    return attackers > defenders


def _holds_a_shield_up(fighter: Fighter) -> bool:
    return fighter.sheet.shield > 0 and fighter.rank == 1 and fighter.is_steady()


def _enough_shields(fight: Battle, fighter: Fighter, formed: bool) -> bool:
    if not _holds_a_shield_up(fighter):
        return False
    shields: i64 = 0
    for ally in fight.line.band_of(fighter).members:
        if _holds_a_shield_up(ally) and (ally.has(IN_WALL) or not formed):
            shields += 1
            if shields == FEWEST_SHIELDS:
                return True
    return False


def could_form_wall(fight: Battle, fighter: Fighter) -> bool:
    """H26: three shields, his among them, share a place and the first rank."""
    return _enough_shields(fight, fighter, False)


def in_shield_wall(fight: Battle, fighter: Fighter) -> bool:
    """H26: and they have all chosen to form it."""
    return fighter.has(IN_WALL) and _enough_shields(fight, fighter, True)


def heading(fight: Battle, start: Fighter, to: Fighter) -> i64:
    """-1 or 1: the way from one fighter to another; on one spot, the way the other came from."""
    if to.at == start.at:
        return fight.side_of(to).sheet.home
    return 1 if to.at > start.at else -1


def feet_past(fight: Battle, source: Fighter, target: Fighter, other: Fighter) -> i64:
    """How far beyond the target the other stands, seen from the source; negative if short."""
    return (other.at - target.at) * heading(fight, source, target)


def feet_ahead(fight: Battle, source: Fighter, target: Fighter, other: Fighter) -> i64:
    """How far from the source the other stands, toward the target; negative if behind."""
    return (other.at - source.at) * heading(fight, source, target)


def clear_run(fight: Battle, mover: Fighter, way: i64, feet: i64) -> i64:
    """H2: how much of a run he makes before he stops 5 ft short of an enemy in his way."""
    for band in fight.line.bands:
        if band.bars(mover):
            ahead = (band.at - mover.at) * way
            in_the_way = ahead > 0 or (ahead == 0 and way != fight.side_of(mover).sheet.home)
            if in_the_way and ahead - REACH < feet and not _may_go_round(fight, mover, band):
                feet = max(0, ahead - REACH)
    return feet


def _may_go_round(fight: Battle, mover: Fighter, band: Band) -> bool:
    """H2: in the open, round a melee where his side already has two to one."""
    melee = fight.line.melee_of(band)
    if fight.rules.frontage or melee == 0:
        return False
    allies = fight.line.strength(mover.side, melee) - i64(melee_of(fight, mover) == melee)
    return allies >= 2 * fight.line.strength(band.side, melee)


def way_out(fight: Battle, fighter: Fighter) -> i64:
    """H28: the way that he would run, -1 or 1; 0 if cornered or with enemies on both sides."""
    below = above = False
    for band in fight.line.bands:
        if band.side != fighter.side and not band.routed:
            below = below or band.at < fighter.at
            above = above or band.at > fighter.at
    side = fight.side_of(fighter).sheet
    if side.cornered or (below and above and not side.way_out and _is_hemmed_in(fight, fighter)):
        return 0
    return side.home if below == above else 1 if below else -1


def _is_hemmed_in(fight: Battle, fighter: Fighter) -> bool:
    """H43: a flier never is, and those aloft hem in nobody."""
    ways = {
        band.at < fighter.at
        for band in fight.line.bands
        if band.bars(fighter) and band.at != fighter.at
    }
    return len(ways) == 2
