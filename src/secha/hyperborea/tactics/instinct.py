"""Those who do not think: the mindless strike the nearest, and a beast goes for the weakest."""

from secha.core.actions import DECLINE, NOBODY, NOTHING, Action, Ask, Verb
from secha.core.conduct import UNSTATED, VETERAN
from secha.core.native import i64
from secha.hyperborea.ground.reach import in_melee, nearest_enemies
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import WeaponSheet
from secha.hyperborea.model.state import Battle
from secha.hyperborea.rules import legality
from secha.hyperborea.tactics.might import lore_of, menace
from secha.hyperborea.tactics.plain import special_attack
from secha.hyperborea.tactics.survey import Choice
from secha.hyperborea.tactics.targets import Attack, best_attack


def temperament_of(fight: Battle, fighter: Fighter) -> i64:
    temperament = fight.side_of(fighter).sheet.temperament or fighter.sheet.temperament
    return VETERAN if temperament == UNSTATED else temperament


def mindless_action(fight: Battle, fighter: Fighter) -> Action:
    """With his first weapon, and never a manoeuvre: not even a charge."""
    if fighter.sheet.powers and (special := special_attack(fight, fighter)):
        return special
    weapon = fighter.first_melee_weapon()
    action = _blow(fight, fighter, weapon, t.ATTACK)
    for bow in lore_of(fighter).missiles:
        if action is None and not bow.melee:
            action = _blow(fight, fighter, bow, t.SHOOT)
    return action or _blow(fight, fighter, weapon, t.MOVE_AND_ATTACK) or _coming_on(fight, fighter)


def _blow(fight: Battle, fighter: Fighter, weapon: WeaponSheet, verb: Verb) -> Action | None:
    if verb is not t.SHOOT and fighter.rank > weapon.ranks:
        return None
    ready = legality.weapon_objection(fighter, weapon, verb) is None
    target = _at_hand(fight, fighter, weapon, verb) if ready else None
    return None if target is None else fighter.action(verb, target.id, weapon.index)


def _at_hand(fight: Battle, fighter: Fighter, weapon: WeaponSheet, verb: Verb) -> Fighter | None:
    """Of the nearest enemies, the one whom his own place in the crowd brings him up against."""
    band = nearest_enemies(fight, fighter, verb is t.SHOOT)
    if band is not None and (verb is not t.ATTACK or band.faces(fighter)):
        facing = band.members[_place_in_band(fight, fighter) % i64(len(band.members))]
        if _may_attack(fight, fighter, facing, weapon, verb):
            return facing
    if verb is t.MOVE_AND_ATTACK:
        goal = legality.goal_at_hand(fight, fighter)
        return goal if goal and _may_attack(fight, fighter, goal, weapon, verb) else None
    return legality.target_at_hand(fight, fighter, weapon, verb)


def _place_in_band(fight: Battle, fighter: Fighter) -> i64:
    """Unlike his id, it owes nothing to those who have fallen. Compiled, `bisect` is slower."""
    members = fight.line.band_of(fighter).members
    low: i64 = 0
    high: i64 = len(members) - 1
    while low < high:
        middle = (low + high) // 2
        if members[middle].id < fighter.id:
            low = middle + 1
        else:
            high = middle
    return low


def _may_attack(
    fight: Battle, fighter: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb
) -> bool:
    if verb is t.MOVE_AND_ATTACK:
        return legality.run_in_objection(fight, fighter, target, weapon, verb) is None
    return legality.aim_objection(fight, fighter, target, weapon, verb) is None


def _coming_on(fight: Battle, fighter: Fighter) -> Action:
    if fighter.has(t.PRONE):
        return Action(t.STAND_UP, fighter.id)
    goal = None if in_melee(fight, fighter) else legality.goal_at_hand(fight, fighter)
    if goal is not None and legality.close_objection(fight, fighter, goal) is None:
        return fighter.action(t.CLOSE, goal.id, NOTHING)
    return fighter.action(t.WAIT, NOBODY, NOTHING)


def mindless_answer(fight: Battle, ask: Ask, fighter: Fighter, other: i64) -> Action:
    """He takes every blow out of turn, but sets no spear and never looks away."""
    if ask is t.AVERTING or ask is t.SPEAR_SETTING or ask is t.FREE_POWER:
        return Action(DECLINE, fighter.id)
    deed = fight.current_deed()
    if ask is t.NEW_TARGET and deed.verb is t.ATTACK:
        target = _at_hand(fight, fighter, fighter.sheet.weapons[deed.item], t.ATTACK)
        assert target is not None
        return fighter.action(t.ATTACK, target.id, deed.item, deed.style)
    if ask is t.NEW_TARGET and legality.is_magic(deed.verb):
        again = special_attack(fight, fighter)
        return again if again and legality.continues(deed, again) else Action(DECLINE, fighter.id)
    if ask is t.FIRST_STRIKE or ask is t.CHARGE_ANSWER:
        return Action(t.ATTACK, fighter.id, other, fighter.in_hand)
    return fight.legal(ask, fighter.id, other)[0]


def beast_action(fight: Battle, beast: Fighter, attack: Attack | None) -> Choice:
    """With no attack from where it stands, it rushes in at whatever has not been routed."""
    if attack is None and not in_melee(fight, beast):
        for verb in (t.CHARGE, t.MOVE_AND_ATTACK, t.SHOOT):
            attack = attack or best_attack(fight, beast, verb, True)
    if attack is None or (beast.has(t.PRONE) and 2 * beast.hp > beast.full_hp):
        return Choice(_coming_on(fight, beast))
    return Choice(attack.by(beast), attack.worth * menace(attack.target))
