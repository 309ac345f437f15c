"""Whom to attack, and with what. Only a few enemies are weighed, however many there are."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from secha.core.actions import PLAINLY, Action, Verb
from secha.core.native import i64
from secha.hyperborea.ground.bands import Band
from secha.hyperborea.ground.places import run_to
from secha.hyperborea.ground.reach import first_open, in_melee, is_full
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import UNLIMITED, WeaponSheet
from secha.hyperborea.model.state import Battle
from secha.hyperborea.rules import legality
from secha.hyperborea.rules.interrupts import wc_to_strike_first
from secha.hyperborea.tactics.might import menace, priority, weapons_to_weigh
from secha.hyperborea.tactics.worth import attack_share, has_nothing_to_fear

GLANCE: Final = 8
"""How many of a band are looked at."""
_FIRST_STRIKE_EDGE: Final = 1.1
_HARMLESS: Final = 0.3
"""To him; but perhaps not to his friends."""
_RUNNING_PREY: Final = 0.01
_UNWEIGHED: Final = -1.0


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Attack:
    def __init__(self, verb: Verb, target: Fighter, weapon: WeaponSheet, worth: float) -> None:
        self.verb = verb
        self.target = target
        self.weapon = weapon
        self.worth = worth

    def by(self, attacker: Fighter, style: Verb = PLAINLY) -> Action:
        return attacker.action(self.verb, self.target.id, self.weapon.index, style)


def glanced(band: Band, nth: i64) -> Fighter:
    """The nth of the few by whom a band is judged. They are spread evenly over it."""
    count = i64(len(band.members))
    return band.members[nth if count <= GLANCE else nth * count // GLANCE]


def next_listed(
    fight: Battle, band: Band, first: i64, place: i64, by_blows: bool
) -> tuple[Fighter | None, i64]:
    """Of a run of like fighters, only the most hurt; and the place from which to go on."""
    members = band.members
    count = i64(len(members))
    listed: Fighter | None = None
    while place < min(count, first + GLANCE + 1):
        # The last is always looked at: that is where files put a chief or a sorcerer.
        member = members[place if place < first + GLANCE else count - 1]
        if not by_blows or (member.rank == 1 and not is_full(fight, member)):
            if listed is not None and not look_alike(member, listed):
                break
            if listed is None or member.hp < listed.hp:
                listed = member
        place += 1
    return listed, place


def look_alike(one: Fighter, other: Fighter) -> bool:
    """Whether two differ, to an attacker's eye, only in their hp."""
    if one.sheet is not other.sheet or one.conditions != other.conditions:
        return False
    same_guard = one.dodging == other.dodging and one.careful == other.careful
    return same_guard and one.reckless == other.reckless and one.in_hand == other.in_hand


def best_target(
    fight: Battle, attacker: Fighter, weapon: WeaponSheet, verb: Verb, prey: bool = False
) -> Fighter | None:
    return _weigh_targets(fight, attacker, weapon, verb, prey)[0]


def _weigh_targets(
    fight: Battle, attacker: Fighter, weapon: WeaponSheet, verb: Verb, prey: bool
) -> tuple[Fighter | None, float]:
    """All rank targets alike, so their attacks concentrate. An only choice is not weighed."""
    runs = legality.is_run_in(verb)
    best: Fighter | None = None
    best_appeal = _UNWEIGHED
    for band in fight.line.bands:
        if band.side == attacker.side or (runs and band.routed):
            continue
        if runs and run_to(attacker, band.first()) > legality.longest_run(attacker, verb):
            continue
        if not (runs or verb is t.SHOOT or band.faces(attacker)):
            continue
        by_blows = verb is not t.SHOOT
        if by_blows and first_open(fight, band) is None:
            continue
        first = place = band.closed if by_blows else i64(0)
        while True:
            target, place = next_listed(fight, band, first, place, by_blows)
            if target is None:
                break
            if runs:
                refusal = legality.run_in_objection(fight, attacker, target, weapon, verb)
            else:
                refusal = legality.aim_objection(fight, attacker, target, weapon, verb)
            if refusal is not None:
                continue
            if best is None:
                best = target
                continue
            if best_appeal == _UNWEIGHED:
                best_appeal = _appeal(fight, attacker, best, weapon, verb, prey)
            appeal = _appeal(fight, attacker, target, weapon, verb, prey)
            if appeal > best_appeal or (appeal == best_appeal and _is_next(attacker, target, best)):
                best, best_appeal = target, appeal
    return best, best_appeal


def _is_next(attacker: Fighter, one: Fighter, other: Fighter) -> bool:
    """Ties go round the sides from his own, so that no place in the file draws the blows."""
    if (one.side > attacker.side) != (other.side > attacker.side):
        return one.side > attacker.side
    return one.id < other.id


def _appeal(
    fight: Battle, attacker: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb, prey: bool
) -> float:
    """Prey is judged only by how easily it falls."""
    share = attack_share(fight, attacker, target, weapon, verb)
    if prey:
        return share * (_RUNNING_PREY if target.has(t.ROUTED) else 1.0)
    worth = share * priority(fight.side_of(target), target)
    if has_nothing_to_fear(fight, attacker, target):
        worth *= _HARMLESS
    longer = weapon.wc >= wc_to_strike_first(target.held_weapon().wc, False)
    return worth * _FIRST_STRIKE_EDGE if longer else worth


def best_attack(fight: Battle, attacker: Fighter, verb: Verb, prey: bool = False) -> Attack | None:
    """With whichever of his weapons does most."""
    if verb is t.ATTACK and not in_melee(fight, attacker):
        return None
    best: Attack | None = None
    for weapon in weapons_to_weigh(attacker, verb):
        if would_use(attacker, weapon, verb):
            target, worth = _weigh_targets(fight, attacker, weapon, verb, prey)
            if target is not None:
                if worth == _UNWEIGHED:
                    worth = _appeal(fight, attacker, target, weapon, verb, prey)
                if not prey:  # spells are weighed by menace alone
                    worth *= menace(target) / priority(fight.side_of(target), target)
                if best is None or _is_better(worth, weapon, best):
                    best = Attack(verb, target, weapon, worth)
    return best


def _is_better(worth: float, weapon: WeaponSheet, best: Attack) -> bool:
    """Where either would fell his man, he takes the heavier: he may have to turn on another."""
    if worth == best.worth:
        return weapon.usual_might > best.weapon.usual_might
    return worth > best.worth


def would_use(fighter: Fighter, weapon: WeaponSheet, verb: Verb) -> bool:
    """He punches only when unarmed, and throws only counted weapons that he can spare."""
    if weapon is fighter.sheet.fists and fighter.first_melee_weapon() is not weapon:
        return False
    if legality.weapon_objection(fighter, weapon, verb) is not None:
        return False
    if verb is not t.SHOOT or not weapon.melee:
        return True
    if weapon.ammunition == UNLIMITED:
        return False
    if fighter.ammunition_left(weapon) > 1:
        return True
    for other in fighter.sheet.weapons[:-1]:
        if other is not weapon and other.melee and fighter.carries(other):
            return True
    return False
