"""What a fighter may try. `legality` says which of it he may do."""

from typing import Final

from secha.core.actions import DECLARATION, DECLINE, NOBODY, NOTHING, Action, Ask, Purpose, verb
from secha.core.native import i64
from secha.wastelands.model.sheets import THROWN, Weapon
from secha.wastelands.model.state import TAKEN_OUT, Field, Fighter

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
TEST: Final = Purpose("test")
BREAKAGE: Final = Purpose("breakage")


def is_attack(action: Action) -> bool:
    return action.verb is ATTACK or action.verb is THROW


def is_retreat(action: Action) -> bool:
    return action.verb is FLEE or action.verb is FALL_BACK


def is_spoilt_by_a_wound(action: Action) -> bool:
    """W11, W14."""
    return action.verb is RELOAD or action.verb is PICK_UP or action.verb is BANDAGE


def attack_with(weapon: Weapon, reach: i64, attacker: Fighter, target: Fighter) -> Action:
    how, last = THROW if reach == THROWN else ATTACK, attacker.last_attack
    if last.target != target.id or last.item != weapon.id or last.verb is not how:
        attacker.last_attack = last = Action(how, attacker.id, target.id, weapon.id)
    return last


def reach_of(action: Action, weapon: Weapon) -> i64:
    """W3: whatever is thrown has the reach `thrown`."""
    return i64(THROWN) if action.verb is THROW else weapon.reach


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
            tried.append(attack_with(weapon, weapon.reach, fighter, enemy))
        tried += [attack_with(one, THROWN, fighter, enemy) for one in melee if one.can_be_thrown]
    return tried
