"""What a fighter may try, and the one definition of what is legal."""

from typing import Final

from mypy_extensions import i64

from secha.core.actions import (
    DECLARATION,
    DECLINE,
    NOBODY,
    NOTHING,
    Action,
    Ask,
    Objection,
    Purpose,
    verb,
)
from secha.wastelands.sheets import FIREARM, SPEAR, THROWN, Weapon
from secha.wastelands.state import DOWN, DRY, STANDING, TAKEN_OUT, Field, Fighter

# `item` is a weapon's id, or a remedy's place on the sheet. What is picked up lies by `target`.
ATTACK: Final = verb("attack")
THROW: Final = verb("throw")
APPROACH: Final = verb("approach")
DEFEND: Final = verb("defend")
RELOAD: Final = verb("reload")
PICK_UP: Final = verb("pick_up")
FALL_BACK: Final = verb("fall_back")
FLEE: Final = verb("flee")
BANDAGE: Final = verb("bandage")
MEDICINE: Final = verb("medicine")
AIM: Final = verb("aim")
WAIT: Final = verb("wait")

OPENING: Final = Ask("opening", True)
RIPOSTE: Final = Ask("riposte", True)
PARTING_MELEE: Final = Ask("parting_melee", True)
PARTING_RANGED: Final = Ask("parting_ranged", True)

DAMAGE: Final = Purpose("damage")
BREAKAGE: Final = Purpose("breakage")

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


def is_attack(action: Action) -> bool:
    return action.verb is ATTACK or action.verb is THROW


def is_retreat(action: Action) -> bool:
    return action.verb is FLEE or action.verb is FALL_BACK


def attack_with(weapon: Weapon, reach: i64, who: i64, target: i64) -> Action:
    return Action(THROW if reach == THROWN else ATTACK, who, target, weapon.id)


def reach_of(action: Action, weapon: Weapon) -> i64:
    """W3: whatever is thrown has the reach `thrown`."""
    return i64(THROWN) if action.verb is THROW else weapon.reach


def ranged_reach(weapon: Weapon) -> i64:
    """The reach at which it serves from afar; that of a melee weapon if it does not."""
    return i64(THROWN) if weapon.can_be_thrown else weapon.reach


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


def candidates(field: Field, ask: Ask, fighter: Fighter, other: i64) -> list[Action]:
    who = fighter.id
    if other != NOBODY:
        return [*_attacks(fighter, [field.fighters[other]]), Action(DECLINE, who)]
    known = [one for one in field.fighters if one.status != TAKEN_OUT]
    enemies = [one for one in known if one.side != fighter.side]
    enemies.sort(key=lambda enemy: (not enemy.is_threat(), not fighter.is_engaged_with(enemy)))
    tried = _attacks(fighter, enemies)
    if ask is not DECLARATION:
        return [*tried, Action(DECLINE, who)]
    weapons = [held.weapon for held in fighter.kit.held]
    tried += [Action(RELOAD, who, NOBODY, one.id) for one in weapons if one.needs_loading]
    tried += [Action(APPROACH, who, enemy.id) for enemy in enemies]
    tried += [Action(DEFEND, who), Action(AIM, who)]
    tried += [Action(PICK_UP, who, spot[0], spot[1]) for spot in field.lying()]
    if not field.ground:
        tried.append(Action(PICK_UP, who))
    tried += [Action(BANDAGE, who, ally.id) for ally in known if ally.side == fighter.side]
    remedies = list(range(len(fighter.kit.doses))) or [NOTHING]
    tried += [Action(MEDICINE, who, NOBODY, remedy) for remedy in remedies]
    return [*tried, Action(FALL_BACK, who), Action(FLEE, who), Action(WAIT, who)]


def _attacks(fighter: Fighter, enemies: list[Fighter]) -> list[Action]:
    """At each enemy: melee weapons first if he is engaged, else last; then throws of those."""
    weapons = [held.weapon for held in fighter.kit.held]
    melee = [weapon for weapon in weapons if weapon.is_melee]
    ranged = [weapon for weapon in weapons if not weapon.is_melee]
    tried: list[Action] = []
    for enemy in enemies:
        for weapon in melee + ranged if fighter.is_engaged_with(enemy) else ranged + melee:
            tried.append(attack_with(weapon, weapon.reach, fighter.id, enemy.id))
        tried += [Action(THROW, fighter.id, enemy.id, one.id) for one in melee if one.can_be_thrown]
    return tried
