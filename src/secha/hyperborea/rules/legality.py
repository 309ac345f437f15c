"""Why an action is illegal: the one definition, for people, tactics and the rules themselves."""

from secha.core.actions import (
    DECLARATION,
    DECLINE,
    NOBODY,
    PLAINLY,
    SOMETHING_ELSE,
    Action,
    Ask,
    Objection,
    Verb,
)
from secha.core.native import i64
from secha.hyperborea.ground import reach as ground
from secha.hyperborea.ground.movement import approach
from secha.hyperborea.ground.places import (
    REACH,
    after_moving,
    can_pick_up,
    feet_between,
    is_beside,
    run_to,
)
from secha.hyperborea.model import objections as no
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import UNLIMITED, WeaponSheet
from secha.hyperborea.model.state import RUNNING_IN, Battle, Deed
from secha.hyperborea.powers.aiming import free_powers, spell_objection
from secha.hyperborea.powers.turning import undead_near
from secha.hyperborea.powers.wards import is_proof
from secha.hyperborea.rules.hit_points import is_bleeding
from secha.hyperborea.rules.sums import SLOW, rate_of


def objection(fight: Battle, ask: Ask, action: Action, other: i64) -> Objection | None:
    if ask is DECLARATION:
        return action_objection(fight, action)
    if action.verb is DECLINE:
        return None
    if ask is t.NEW_TARGET:
        goes_on = continues(fight.current_deed(), action)
        return action_objection(fight, action) if goes_on else no.NOT_NOW
    if ask is t.AVERTING:
        return None if action == Action(t.AVERT, action.actor) else no.NOT_NOW
    if ask is t.FREE_POWER:
        return None if action in free_uses(fight.fighters[action.actor]) else no.NOT_NOW
    wanted = t.SET_SPEAR if ask is t.SPEAR_SETTING else t.ATTACK
    if action.verb is not wanted or action.target != other or action.style is not PLAINLY:
        return no.NOT_NOW
    if ask is not t.FREE_ATTACK and action.item != fight.fighters[action.actor].in_hand:
        return no.NOT_NOW
    return None if ask is t.SPEAR_SETTING else action_objection(fight, action)


def free_uses(fighter: Fighter) -> list[Action]:
    return [Action(t.USE, fighter.id, fighter.id, one.effect.item) for one in free_powers(fighter)]


def verbs_to_go_on(deed: Deed) -> list[Verb]:
    """Those that may give a deed its new target."""
    if deed.stage == RUNNING_IN:
        return [t.CHARGE, t.MOVE_AND_ATTACK]
    return [t.ATTACK if is_run_in(deed.verb) else deed.verb]


def continues(deed: Deed, action: Action) -> bool:
    same_means = action.item == deed.item and action.style is deed.style
    return same_means and action.verb in verbs_to_go_on(deed)


def is_run_in(verb: Verb) -> bool:
    return verb is t.CHARGE or verb is t.MOVE_AND_ATTACK


def is_magic(verb: Verb) -> bool:
    return verb is t.CAST or verb is t.DRINK or verb is t.USE


def is_manoeuvre(verb: Verb) -> bool:
    return verb is t.PIN or verb is t.SHOVE or verb is t.DISARM


def action_objection(fight: Battle, action: Action) -> Objection | None:
    """Why he cannot do it as things stand, given that he is free to act."""
    verb = action.verb
    actor = fight.fighters[action.actor]
    if not NOBODY <= action.target < len(fight.fighters):
        return no.BAD_TARGET
    target = None if action.target == NOBODY else fight.fighters[action.target]
    if action.style is not PLAINLY:
        takes_style = verb is t.ATTACK or is_run_in(verb)
        if not takes_style or (action.style is not t.RECKLESS and action.style is not t.CAREFUL):
            return no.NOT_NOW
    if is_magic(verb):
        return _magic_objection(fight, action, actor, target)
    if _takes_weapon(verb):
        if not 0 <= action.item < len(actor.sheet.weapons):
            return no.NO_SUCH_ITEM
        return _armed_objection(fight, action, actor, target, actor.sheet.weapons[action.item])
    if verb is t.CLOSE:
        return close_objection(fight, actor, target)
    if verb is t.HOLD:
        return None if target is not None and actor.holding == target.id else no.NOT_HOLDING
    if verb is t.BIND:
        return _bind_objection(actor, target)
    if target is not None and verb is not SOMETHING_ELSE:
        return no.BAD_TARGET
    return _lone_objection(fight, actor, verb, action.amount)


def _takes_weapon(verb: Verb) -> bool:
    attacks = verb is t.ATTACK or verb is t.SHOOT or is_run_in(verb) or is_manoeuvre(verb)
    return attacks or verb is t.MOVE_AND_SHOOT or verb is t.PICK_UP or verb is t.DRAW_WEAPON


def _armed_objection(
    fight: Battle, action: Action, actor: Fighter, target: Fighter | None, weapon: WeaponSheet
) -> Objection | None:
    verb = action.verb
    if verb is t.PICK_UP:  # H23
        return None if can_pick_up(actor, weapon.index) else no.NOTHING_TO_PICK_UP
    if verb is t.DRAW_WEAPON:
        if not actor.carries(weapon):
            return no.WEAPON_LOST
        return no.ALREADY_IN_HAND if weapon is actor.held_weapon() else None
    if target is not None and target.side == actor.side:
        return no.BAD_TARGET
    refusal = weapon_objection(actor, weapon, t.SHOOT if verb is t.MOVE_AND_SHOOT else verb)
    if refusal is not None:
        return refusal
    if is_run_in(verb):
        return run_in_objection(fight, actor, target, weapon, verb)
    if verb is t.MOVE_AND_SHOOT:
        refusal = move_objection(fight, actor, action.amount, actor.mv())
        if refusal is not None or target is None:
            return refusal or no.BAD_TARGET
        return shot_objection(fight, after_moving(actor, action.amount), target, weapon)
    if target is not None:
        return aim_objection(fight, actor, target, weapon, verb)
    if is_manoeuvre(verb):
        return no.BAD_TARGET
    if verb is t.SHOOT and shoots_from_melee(fight, actor):
        return no.SHOOTING_FROM_MELEE
    return no.NO_TARGET if target_at_hand(fight, actor, weapon, verb) is None else None


def weapon_objection(fighter: Fighter, weapon: WeaponSheet, verb: Verb) -> Objection | None:
    """Why he cannot attack anyone with it now: by SHOOT, or by any other verb in melee."""
    if verb is t.SHOOT:
        if not weapon.missile:
            return no.NOT_A_MISSILE
        if not fighter.has_ammunition(weapon):
            return no.NO_AMMUNITION
    elif not weapon.melee:
        return no.NOT_A_MELEE_WEAPON
    if weapon.charge_only and verb is not t.CHARGE:  # H34
        return no.ONLY_IN_A_CHARGE
    if not fighter.carries(weapon):
        return no.WEAPON_LOST
    return no.RESTING if fighter.resting and rate_of(fighter, weapon, verb) == SLOW else None


def target_at_hand(
    fight: Battle, attacker: Fighter, weapon: WeaponSheet, verb: Verb
) -> Fighter | None:
    """Whom an attack or a shot that names no target would go to now."""
    if verb is not t.SHOOT:
        return ground.first_target(fight, attacker, weapon)
    if shoots_from_melee(fight, attacker):
        return None
    return ground.first_in_range(fight, attacker, weapon)


def aim_objection(
    fight: Battle, attacker: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb
) -> Objection | None:
    """Why he cannot make that attack on this enemy from where he stands."""
    if verb is t.SHOOT:
        return shot_objection(fight, attacker, target, weapon)
    refusal = ground.reach_objection(fight, attacker, target, weapon)
    if refusal is not None or not is_manoeuvre(verb):
        return refusal
    if not target.is_able():
        return no.BAD_TARGET
    if verb is t.DISARM:  # H23
        return no.NOTHING_TO_DISARM if target.held_weapon().natural else None
    if target.sheet.size >= attacker.sheet.size + 2:
        return no.TOO_LARGE
    if verb is t.PIN and is_proof(target, "pinned"):
        return no.IMMUNE_TO_PINS
    return no.ALREADY_PINNED if verb is t.PIN and target.has(t.PINNED) else None


def shoots_from_melee(fight: Battle, shooter: Fighter) -> bool:
    """H12: nobody shoots from the first rank of a melee."""
    return shooter.rank == 1 and ground.in_melee(fight, shooter)


def shot_objection(
    fight: Battle, shooter: Fighter, target: Fighter, weapon: WeaponSheet
) -> Objection | None:
    if target.has(t.GONE | t.SURRENDERED | t.PETRIFIED):
        return no.TARGET_GONE
    if shoots_from_melee(fight, shooter):
        return no.SHOOTING_FROM_MELEE
    return no.OUT_OF_RANGE if feet_between(shooter, target) > weapon.long else None


def leaving_objection(fight: Battle, mover: Fighter) -> Objection | None:
    """H29: why he cannot simply walk."""
    if mover.has(t.PRONE | t.ENTANGLED):
        return no.LYING_PRONE if mover.has(t.PRONE) else no.ENTANGLED
    return no.IN_MELEE if ground.is_engaged(fight, mover) else None


def goal_at_hand(fight: Battle, mover: Fighter) -> Fighter | None:
    """Whom a run that names no target makes for: of the nearest, one open to attack if any is."""
    band = ground.nearest_enemies(fight, mover)
    if band is None:
        return None
    return ground.first_open(fight, band) or band.members[0]


def longest_run(mover: Fighter, verb: Verb) -> i64:
    """H7, H14, H18."""
    return mover.mv() * (1 if verb is t.MOVE_AND_ATTACK else 2)


def run_in_objection(
    fight: Battle, mover: Fighter, target: Fighter | None, weapon: WeaponSheet, verb: Verb
) -> Objection | None:
    """H14, H18: why he cannot charge, or move and attack."""
    refusal = leaving_objection(fight, mover)
    goal = target or goal_at_hand(fight, mover)
    if refusal is not None or goal is None:
        return refusal or no.NO_TARGET
    if not goal.is_able():
        return no.TARGET_GONE if goal.has(t.GONE | t.SURRENDERED) else no.BAD_TARGET
    if goal.has(t.ALOFT) and not mover.has(t.FLYING):  # H43
        return no.IN_THE_AIR
    run = run_to(mover, goal)
    if run > longest_run(mover, verb):
        return no.TOO_FAR
    if verb is t.CHARGE and run < ground.SHORTEST_CHARGE:
        return no.RUN_TOO_SHORT
    if run == 0 and not (mover.has(t.ALOFT) or goal.has(t.ALOFT)):
        return no.ALREADY_THERE
    if approach(fight, mover, goal, run) < run:
        return no.WAY_BLOCKED
    return ground.room_objection(fight, mover, goal, weapon)


def close_objection(fight: Battle, mover: Fighter, target: Fighter | None) -> Objection | None:
    refusal = leaving_objection(fight, mover)
    goal = target or goal_at_hand(fight, mover)
    if refusal is not None or goal is None:
        return refusal or no.NO_TARGET
    if goal.has(t.GONE):
        return no.TARGET_GONE
    if feet_between(mover, goal) <= (0 if goal.side == mover.side else REACH):
        return no.ALREADY_THERE
    if mover.mv() == 0:
        return no.TOO_FAR
    return no.WAY_BLOCKED if approach(fight, mover, goal, 1) == 0 else None


def move_objection(fight: Battle, mover: Fighter, feet: i64, most: i64) -> Objection | None:
    return leaving_objection(fight, mover) or _path_objection(fight, mover, feet, most)


def _path_objection(fight: Battle, mover: Fighter, feet: i64, most: i64) -> Objection | None:
    if feet == 0:
        return no.ALREADY_THERE
    if not -most <= feet <= most:
        return no.TOO_FAR
    way: i64 = 1 if feet > 0 else -1
    return no.WAY_BLOCKED if ground.clear_run(fight, mover, way, feet * way) < feet * way else None


def _magic_objection(
    fight: Battle, action: Action, actor: Fighter, target: Fighter | None
) -> Objection | None:
    """H30, H36, H40."""
    items = actor.sheet.used_by(action.verb)
    if not 0 <= action.item < len(items):
        return no.NO_SUCH_ITEM
    item = items[action.item]
    if item.when != "action":
        return no.NOT_NOW
    refusal = spell_objection(actor, item, target, action.amount)
    if refusal is None and item.turns_undead and not undead_near(fight, actor):
        return no.NO_UNDEAD
    return refusal


def _bind_objection(binder: Fighter, target: Fighter | None) -> Objection | None:
    """H29: an ally's action."""
    if target is None or target.side != binder.side:
        return no.BAD_TARGET
    if target.has(t.GONE) or not is_bleeding(target):
        return no.NOT_BLEEDING
    return no.OUT_OF_REACH if not is_beside(binder, target) else None


def _lone_objection(fight: Battle, actor: Fighter, verb: Verb, feet: i64) -> Objection | None:
    """Of the actions that take neither an item nor a target."""
    if verb is t.WAIT or verb is t.DODGE or verb is SOMETHING_ELSE:
        return None
    if verb is t.DELAY:  # H8
        return no.ALREADY_DELAYED if fight.late else None
    if verb is t.STAND_UP:
        return None if actor.has(t.PRONE) else no.NOT_PRONE
    if verb is t.READY_ARROW:
        return None if _has_arrow_to_ready(actor) else no.NO_ARROW_TO_READY
    if verb is t.SHIELD_WALL:
        if actor.has(t.IN_WALL):
            return no.ALREADY_IN_WALL
        return None if ground.could_form_wall(fight, actor) else no.TOO_FEW_SHIELDS
    if verb is t.MOVE:
        return move_objection(fight, actor, feet, longest_run(actor, verb))
    if verb is not t.WITHDRAW and verb is not t.FLEE:
        return no.NOT_NOW
    if actor.has(t.PRONE | t.ENTANGLED):
        return no.LYING_PRONE if actor.has(t.PRONE) else no.ENTANGLED
    if verb is t.FLEE:
        return no.NOWHERE_TO_RUN if ground.way_out(fight, actor) == 0 else None
    if not ground.is_engaged(fight, actor):
        return no.NOT_IN_MELEE
    return _path_objection(fight, actor, feet, actor.mv() // 2)


def _has_arrow_to_ready(archer: Fighter) -> bool:
    for weapon in archer.sheet.weapons:
        if not weapon.melee and archer.carries(weapon):
            if weapon.ammunition == UNLIMITED:
                return True
            if archer.ammunition_left(weapon) > archer.arrows_ready:
                return True
    return False
