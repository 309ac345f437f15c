"""The one definition of what is legal."""

from typing import Final

from secha.core.actions import DECLARATION, DECLINE, NOBODY, Action, Ask, Objection
from secha.core.native import i64
from secha.wastelands.model.sheets import FIREARM, SPEAR, THROWN, Weapon
from secha.wastelands.model.state import DOWN, DRY, STANDING, Field, Fighter
from secha.wastelands.rules.actions import (
    AIM,
    APPROACH,
    BANDAGE,
    DEFEND,
    FALL_BACK,
    MEDICINE,
    OPENING,
    PARTING_MELEE,
    PARTING_RANGED,
    PICK_UP,
    RELOAD,
    THROW,
    WAIT,
    is_attack,
    is_retreat,
    reach_of,
)

GONE: Final = Objection("W4", "gone")
NO_ENEMY: Final = Objection("W4", "no_enemy")
NO_OPENING: Final = Objection("W5", "no_opening")
NOT_OUTREACHED: Final = Objection("W5", "not_outreached")
NOT_NOW: Final = Objection("W6", "not_now")
NOT_CARRIED: Final = Objection("W11", "not_carried")
WRONG_USE: Final = Objection("W3", "wrong_use")
NOT_ENGAGED: Final = Objection("W9", "not_engaged")
SCREENED: Final = Objection("W10", "screened")
BUSY: Final = Objection("W10", "busy")
POINT_BLANK: Final = Objection("W10", "point_blank")
EMPTY: Final = Objection("W11", "empty")
NOT_EMPTY: Final = Objection("W11", "not_empty")
NOT_THERE: Final = Objection("W11", "not_there")
WATCHED: Final = Objection("W11", "watched")
PRESSED: Final = Objection("W13", "pressed")
NO_MELEE: Final = Objection("W13", "no_melee")
IN_MELEE: Final = Objection("W14", "in_melee")
NOT_BLEEDING: Final = Objection("W14", "not_bleeding")
NO_REMEDY: Final = Objection("W15", "no_remedy")
NOT_AIMED: Final = Objection("W16", "not_aimed")
NO_FIREARM: Final = Objection("W16", "no_firearm")
IS_DOWN: Final = Objection("W20", "down")


def why_not_reach(field: Field, attacker: Fighter, reach: i64, target: Fighter) -> Objection | None:
    """W9, W10: whether an attack of this reach can get at the target."""
    if reach >= SPEAR:
        return None if attacker.is_engaged_with(target) else NOT_ENGAGED
    if field.in_melee(attacker):
        if reach > field.rules.point_blank:
            return POINT_BLANK
        if not attacker.is_engaged_with(target):
            return BUSY
    return SCREENED if field.is_screened(target, attacker) else None


def next_in_reach(
    field: Field, attacker: Fighter, reach: i64, after: i64 = NOBODY
) -> Fighter | None:
    """The first threat after this one that an attack of this reach can get at."""
    if reach >= SPEAR:
        return field.next_engaged(attacker, after)
    near = field.in_melee(attacker)
    while True:
        enemy = field.next_engaged(attacker, after) if near else field.next_threat(attacker, after)
        if enemy is None or why_not_reach(field, attacker, reach, enemy) is None:
            return enemy
        after = enemy.id


def why_unable(attacker: Fighter, reach: i64) -> Objection | None:
    """W16, W20: one who is down can only fire a firearm, after aiming."""
    if attacker.status == STANDING:
        return None
    if attacker.status != DOWN:
        return GONE
    if reach != FIREARM:
        return IS_DOWN
    return None if attacker.aimed else NOT_AIMED


def can_attack(field: Field, attacker: Fighter, reach: i64, target: Fighter) -> bool:
    """With a ready weapon of this reach, at an enemy who is present."""
    return (
        why_unable(attacker, reach) is None
        and why_not_reach(field, attacker, reach, target) is None
    )


def outreaches(weapon: Weapon, target: Fighter) -> bool:
    """W5: a ranged weapon must out-reach all the target's, a melee weapon his melee weapons."""
    return weapon.reach < (target.kit.melee_reach if weapon.is_melee else target.kit.reach)


def opens_now(field: Field, weapon: Weapon) -> bool:
    """W5: openings go by reach, and a fighter keeps to the weapon that he began with."""
    if field.openings_left > 0:
        return weapon.id == field.opening_weapon
    return weapon.opening > 0 and weapon.reach == field.reach


def objection(field: Field, ask: Ask, action: Action, other: i64) -> Objection | None:
    fighter = field.fighters[action.actor]
    if ask.interrupt and action.verb is DECLINE:
        return None
    if not fighter.is_present():
        return GONE
    if is_attack(action):
        return _why_not_attack(field, ask, fighter, action, other)
    if ask is not DECLARATION:
        return NOT_NOW
    if action.verb is RELOAD:
        return _why_not_reload(fighter, action.item)
    if action.verb is PICK_UP:
        return _why_not_pick_up(field, fighter, action)
    if action.verb is BANDAGE:
        return _why_not_bandage(field, fighter, field.fighters[action.target])
    if action.verb is MEDICINE:
        doses = fighter.kit.doses
        return None if 0 <= action.item < len(doses) and doses[action.item] > 0 else NO_REMEDY
    if action.verb is AIM:
        return None if fighter.kit.has_firearm else NO_FIREARM
    if action.verb is WAIT:
        return None
    return _why_not_move(field, fighter, action)


def _why_not_move(field: Field, fighter: Fighter, action: Action) -> Objection | None:
    if fighter.status == DOWN:
        return IS_DOWN
    if action.verb is APPROACH:
        return _why_no_target(fighter, field.fighters[action.target])
    if not is_retreat(action):
        return None if action.verb is DEFEND else NOT_NOW
    if fighter.pressed:
        return PRESSED
    return NO_MELEE if action.verb is FALL_BACK and not field.in_melee(fighter) else None


def _why_no_target(fighter: Fighter, target: Fighter) -> Objection | None:
    if target.side == fighter.side:
        return NO_ENEMY
    return None if target.is_present() else GONE


def _why_not_attack(
    field: Field, ask: Ask, attacker: Fighter, action: Action, other: i64
) -> Objection | None:
    held, target = attacker.kit.find(action.item), field.fighters[action.target]
    if held is None:
        return NOT_CARRIED
    weapon = held.weapon
    reach = reach_of(action, weapon)
    if not weapon.can_be_thrown if action.verb is THROW else reach == THROWN:
        return WRONG_USE
    if other != NOBODY and target.id != other:
        return NOT_NOW
    if (ask is PARTING_MELEE and reach < SPEAR) or (ask is PARTING_RANGED and reach >= SPEAR):
        return NOT_NOW
    if ask is OPENING and (reach != weapon.reach or not opens_now(field, weapon)):
        return NO_OPENING
    fault = (
        _why_no_target(attacker, target)
        or why_unable(attacker, reach)
        or why_not_reach(field, attacker, reach, target)
    )
    if fault is not None:
        return fault
    if ask is OPENING and not outreaches(weapon, target):
        return NOT_OUTREACHED
    return None if held.ready or (ask is OPENING and field.openings_left > 0) else EMPTY


def _why_not_reload(fighter: Fighter, weapon: i64) -> Objection | None:
    held = fighter.kit.find(weapon)
    if held is None:
        return NOT_CARRIED
    if held.ready:
        return NOT_EMPTY
    return IS_DOWN if fighter.status == DOWN and held.weapon.reach != FIREARM else None


def _why_not_pick_up(field: Field, fighter: Fighter, action: Action) -> Objection | None:
    """W11: what lies by a standing enemy is only for those engaged with him."""
    if not field.lies(action.item, action.target):
        return NOT_THERE
    beside = field.fighters[action.target]
    if fighter.status == DOWN and beside is not fighter:
        return IS_DOWN
    watched = beside.side != fighter.side and beside.status == STANDING
    return WATCHED if watched and not fighter.is_engaged_with(beside) else None


def _why_not_bandage(field: Field, fighter: Fighter, patient: Fighter) -> Objection | None:
    """W14: himself or an ally, and neither in melee."""
    if patient.side != fighter.side or not patient.is_present() or patient.bleeding == DRY:
        return NOT_BLEEDING
    if fighter.status == DOWN and patient is not fighter:
        return IS_DOWN
    return IN_MELEE if field.in_melee(fighter) or field.in_melee(patient) else None
