"""H7: the step in which each declared action falls, and how it begins when its moment comes."""

from typing import Final

from secha.core.actions import NOBODY, SOMETHING_ELSE, Action, Verb
from secha.core.fight import Referee
from secha.core.native import i64
from secha.hyperborea.ground.movement import approach, go_toward, walk
from secha.hyperborea.model import objections as no
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.events import Acted, ActionLost, ArrowReadied
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.state import CONCENTRATING, RUNNING_AWAY, RUNNING_IN, STRIKING, Battle
from secha.hyperborea.rules import legality
from secha.hyperborea.rules.conditions import gain, let_go, lose
from secha.hyperborea.rules.deeds import is_finishing_off, take_in_hand, turn_aside
from secha.hyperborea.rules.manoeuvres import stance
from secha.hyperborea.rules.morale import surrender_if_trapped
from secha.hyperborea.rules.sums import attacks_now

_LATER_STEPS: Final = {
    t.MISSILE_STEP: [t.SHOOT, t.READY_ARROW],
    t.MAGIC_STEP: [t.CAST, t.DRINK, t.USE, t.BIND],
    t.MOVEMENT_STEP: [t.CLOSE, t.MOVE, t.WITHDRAW, t.FLEE, t.STAND_UP, t.PICK_UP],
    t.MOVE_AND_ATTACK_STEP: [t.MOVE_AND_ATTACK, t.CHARGE, t.MOVE_AND_SHOOT],
}
_STEP_OF: Final = {verb: step for step, verbs in _LATER_STEPS.items() for verb in verbs}


def step_of(verb: Verb) -> i64:
    return t.MELEE_STEP if verb is t.ATTACK else _STEP_OF.get(verb, t.MELEE_STEP)


def plan(fight: Battle, referee: Referee, action: Action) -> None:
    """Note a declaration. H8: a delayer will declare again."""
    fighter = fight.fighters[action.actor]
    side = fight.side_of(fighter)
    fighter.delaying = action.verb is t.DELAY
    if fighter.delaying:
        side.delaying = True
        _tell(referee, action)
        return
    fighter.plan = action
    fighter.plan_step = step_of(action.verb)
    fighter.finishing_off = is_finishing_off(fight, action)
    side.planned_steps |= 1 << fighter.plan_step


def begin(fight: Battle, referee: Referee, fighter: Fighter, action: Action) -> None:
    """Do a short action, or set a longer one going. What has become impossible is passed over."""
    fighter.plan = None
    verb = action.verb
    if not fighter.can_act():
        tell_why_idle(referee, fighter)
        return
    if fighter.has(t.ROUTED):
        _run_routed(fight, referee, fighter)
        return
    if verb is not t.HOLD and verb is not t.FLEE:
        turn_aside(fight, referee, fighter)
    if verb is t.ATTACK or verb is t.SHOOT or legality.is_manoeuvre(verb):
        attacks = attacks_now(fight, fighter, fighter.sheet.weapons[action.item], verb)
        fight.deed.begin(action, STRIKING, attacks)
    elif legality.is_run_in(verb):
        fight.deed.begin(action, RUNNING_IN, 1)
    elif legality.is_magic(verb):
        fight.deed.begin(action, CONCENTRATING)
    else:
        _do(fight, referee, fighter, action)
    fight.deed.finishing_off = fighter.finishing_off


def tell_why_idle(referee: Referee, fighter: Fighter) -> None:
    if referee.logging:
        referee.emit(ActionLost(fighter.id, "pinned" if fighter.has(t.PINNED) else "stunned"))


def _run_routed(fight: Battle, referee: Referee, fighter: Fighter) -> None:
    """H28: whatever he had meant to do."""
    if not surrender_if_trapped(fight, referee, fighter):
        verb = t.STAND_UP if fighter.has(t.PRONE) else t.FLEE
        _do(fight, referee, fighter, Action(verb, fighter.id))


def _do(fight: Battle, referee: Referee, fighter: Fighter, action: Action) -> None:
    verb = action.verb
    if verb is t.MOVE_AND_SHOOT:  # the shot is judged once he has moved
        refusal = legality.leaving_objection(fight, fighter)
    else:
        refusal = legality.action_objection(fight, action)
    if refusal is not None and refusal is not no.WAY_BLOCKED:  # a mover goes as far as he can
        if referee.logging:
            referee.emit(ActionLost(fighter.id, refusal.reason))
        return
    fighter.acted = verb is not t.WAIT and verb is not t.DRAW_WEAPON  # H9
    if verb is t.CLOSE:
        named = action.target != NOBODY
        goal = fight.fighters[action.target] if named else legality.goal_at_hand(fight, fighter)
        assert goal is not None
        feet = approach(fight, fighter, goal, legality.longest_run(fighter, verb))
        go_toward(fight, referee, fighter, goal, feet, "move")
    elif verb is t.MOVE or verb is t.WITHDRAW:
        walk(fight, referee, fighter, action.amount, verb.name)
    elif verb is t.MOVE_AND_SHOOT:
        walk(fight, referee, fighter, action.amount, "move")
        fight.deed.begin(Action(t.SHOOT, fighter.id, action.target, action.item), STRIKING, 1)
    elif verb is t.FLEE:  # H29: he is fleeing from the first step
        let_go(fight, referee, fighter)
        gain(fight, referee, fighter, t.FLEEING)
        fight.deed.begin(action, RUNNING_AWAY)
    elif verb is t.READY_ARROW:  # H24
        fighter.arrows_ready += 1
        if referee.logging:
            referee.emit(ArrowReadied(fighter.id, fighter.arrows_ready))
    else:
        _tell(referee, action)
        _do_in_place(fight, fighter, action)


def _do_in_place(fight: Battle, fighter: Fighter, action: Action) -> None:
    verb = action.verb
    if verb is t.DODGE:  # H21
        fighter.dodging = stance(fight, fighter)
    elif verb is t.SHIELD_WALL:  # H26
        gain(fight, Referee(), fighter, t.IN_WALL)
    elif verb is t.STAND_UP:  # H29
        lose(fight, Referee(), fighter, t.PRONE)
    elif verb is t.BIND:  # H15
        fight.fighters[action.target].conditions |= t.BOUND
    elif verb is t.PICK_UP or verb is t.DRAW_WEAPON:  # H23
        fighter.dropped = {lost: at for lost, at in fighter.dropped.items() if lost != action.item}
        take_in_hand(fight, fighter, fighter.sheet.weapons[action.item])


def _tell(referee: Referee, action: Action) -> None:
    if referee.logging and action.verb is not SOMETHING_ELSE:  # the table tells that in his words
        referee.emit(Acted(action.actor, action.verb.name, action.target, action.item))
