"""Whom to attack, and with what. Only a few enemies are weighed, however many there are."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from secha.core.actions import PLAINLY, Action, Verb
from secha.core.native import i64
from secha.hyperborea.ground.bands import Band
from secha.hyperborea.ground.places import (
    run_to,
)
from secha.hyperborea.ground.reach import first_open, is_full
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import UNLIMITED, WeaponSheet
from secha.hyperborea.model.state import Battle
from secha.hyperborea.rules import legality
from secha.hyperborea.rules.interrupts import wc_to_strike_first
from secha.hyperborea.tactics.worth import attack_worth

GLANCE: Final = 8
"""How many of a band are looked at."""
_FIRST_STRIKE_EDGE: Final = 1.1
_UNWEIGHED: Final = -1.0


@final
@mypyc_attr(acyclic=True)
class Attack:
    def __init__(self, verb: Verb, target: Fighter, weapon: WeaponSheet, worth: float) -> None:
        self.verb = verb
        self.target = target
        self.weapon = weapon
        self.worth = worth

    def by(self, attacker: Fighter, style: Verb = PLAINLY) -> Action:
        return attacker.action(self.verb, self.target.id, self.weapon.index, style)


def shortlist(fight: Battle, band: Band, in_melee: bool) -> list[Fighter]:
    """Those worth weighing: of a run of like fighters, only the most hurt."""
    members = band.members
    listed: list[Fighter] = []
    if in_melee and first_open(fight, band) is None:
        return listed
    first: i64 = band.closed if in_melee else 0
    count = i64(len(members))
    for index in range(first, min(count, first + GLANCE + 1)):
        # The last is always looked at: that is where files put a chief or a sorcerer.
        member = members[index if index < first + GLANCE else count - 1]
        if in_melee and (member.rank > 1 or is_full(fight, member)):
            continue
        if not listed or not look_alike(member, listed[-1]):
            listed.append(member)
        elif member.hp < listed[-1].hp:
            listed[-1] = member
    return listed


def look_alike(one: Fighter, other: Fighter) -> bool:
    """Whether two differ, to an attacker's eye, only in their hp."""
    if one.sheet is not other.sheet or one.conditions != other.conditions:
        return False
    same_guard = one.dodging == other.dodging and one.careful == other.careful
    return same_guard and one.reckless == other.reckless and one.in_hand == other.in_hand


def best_target(
    fight: Battle, attacker: Fighter, weapon: WeaponSheet, verb: Verb
) -> Fighter | None:
    return _weigh_targets(fight, attacker, weapon, verb)[0]


def _weigh_targets(
    fight: Battle, attacker: Fighter, weapon: WeaponSheet, verb: Verb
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
        for target in shortlist(fight, band, verb is not t.SHOOT):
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
                best_appeal = _appeal(fight, attacker, best, weapon, verb)
            appeal = _appeal(fight, attacker, target, weapon, verb)
            if appeal > best_appeal or (appeal == best_appeal and target.id < best.id):
                best, best_appeal = target, appeal
    return best, best_appeal


def _appeal(
    fight: Battle, attacker: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb
) -> float:
    worth = attack_worth(fight, attacker, target, weapon, verb)
    longer = weapon.wc >= wc_to_strike_first(target.held_weapon().wc, False)
    return worth * _FIRST_STRIKE_EDGE if longer else worth


def best_attack(fight: Battle, attacker: Fighter, verb: Verb) -> Attack | None:
    """With whichever of his weapons does most."""
    best: Attack | None = None
    for weapon in attacker.sheet.weapons:
        if would_use(attacker, weapon, verb):
            target, worth = _weigh_targets(fight, attacker, weapon, verb)
            if target is not None:
                if worth == _UNWEIGHED:
                    worth = _appeal(fight, attacker, target, weapon, verb)
                if best is None or worth > best.worth:
                    best = Attack(verb, target, weapon, worth)
    return best


def would_use(fighter: Fighter, weapon: WeaponSheet, verb: Verb) -> bool:
    """He punches only when unarmed, and throws only counted weapons that he can spare."""
    if weapon is fighter.sheet.fists:
        return verb is not t.SHOOT and fighter.first_melee_weapon() is weapon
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
