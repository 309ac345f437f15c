"""Those who do not think: the mindless strike the nearest, and a beast goes for the weakest."""

from secha.core.actions import Action
from secha.core.conduct import FIRST_LOSS, HALF_STRENGTH, UNSTATED, VETERAN
from secha.core.native import i64
from secha.wastelands.model.state import DOWN, KILLED, STANDING, TAKEN_OUT, Field, Fighter
from secha.wastelands.rules.actions import APPROACH, WAIT, attack_with
from secha.wastelands.rules.legality import why_not_reach
from secha.wastelands.rules.wounds import lights_to_fall
from secha.wastelands.tactics.worth import MOST_SOUGHT, size_up


def temperament_of(field: Field, fighter: Fighter) -> i64:
    temperament = field.conducts[fighter.side].temperament or fighter.sheet.temperament
    return VETERAN if temperament == UNSTATED else temperament


def is_told_to_retreat(field: Field, member: Fighter) -> bool:
    """A lone fighter's strength is his wound track."""
    order = field.conducts[member.side].retreat
    if order != FIRST_LOSS and order != HALF_STRENGTH:
        return False
    size: i64 = 0
    for fighter in field.fighters:
        if fighter.side == member.side and fighter.status != TAKEN_OUT:
            size += 1
            if order == FIRST_LOSS and fighter.status in (DOWN, KILLED):
                return True
    if order == FIRST_LOSS:
        return False
    if size > 1:
        return 2 * field.allies_standing(member) <= size
    whole = member.sheet.lights * member.sheet.heavies
    return not member.sheet.is_minion and 2 * lights_to_fall(member) <= whole


def by_instinct(field: Field, fighter: Fighter, after: i64, picks_prey: bool) -> Action:
    """Without prey, each takes the enemy after his neighbour's, as two crowds meet."""
    near = field.in_melee(fighter)
    target: Fighter | None = None
    most = 0.0
    for _sought in range(i64(MOST_SOUGHT)):
        enemy = field.next_around(fighter, near, after)
        if enemy is None or enemy is target:
            break
        ease = size_up(fighter.kit, enemy).melee if picks_prey else 1.0
        ease *= (1.0 if enemy.status == STANDING else 0.01) * (0.1 if enemy.claimed > 1.0 else 1.0)
        if ease > most:
            target, most = enemy, ease
        if ease == 1.0:
            break
        after = enemy.id
    if target is None:
        return Action(WAIT, fighter.id)
    chosen: Action | None = None
    best = 0.0
    for blow in size_up(fighter.kit, target).blows:
        weapon = blow.held.weapon
        usable = blow.held.ready and why_not_reach(field, fighter, weapon.reach, target) is None
        if usable and (chosen is None or (picks_prey and blow.harm > best)):
            chosen, best = attack_with(weapon, weapon.reach, fighter, target), blow.harm
    return chosen or Action(APPROACH, fighter.id, target.id)
