"""With no enemy in reach: shoot, wait, or go in."""

from typing import Final

from secha.core.actions import PLAINLY, Action
from secha.hyperborea.ground.places import (
    feet_between,
    is_beside,
    run_to,
)
from secha.hyperborea.ground.reach import heading, in_melee
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.state import TO_COME, Battle
from secha.hyperborea.rules import legality
from secha.hyperborea.rules.interrupts import wc_to_strike_first
from secha.hyperborea.tactics import standoff
from secha.hyperborea.tactics.survey import Choice, Survey
from secha.hyperborea.tactics.targets import Attack, best_attack, would_use
from secha.hyperborea.tactics.worth import attack_worth

_SHOT_IN_MELEE: Final = 1.0
"""Once friends are fighting, a shot must be worth this much of a blow to keep him out of it."""
_SHOT_BEFORE_MELEE: Final = 0.6
"""Before that, and where going in would mean facing a first strike (H9)."""
_SHOT_WHILE_WAITING: Final = 0.4


def approach(survey: Survey, fighter: Fighter) -> Choice:
    fight = survey.fight
    shot = best_attack(fight, fighter, t.SHOOT)
    if shot is not None and shot.worth == 0.0:
        shot = None
    foe = legality.goal_at_hand(fight, fighter)
    stuck = fighter.has(t.PRONE) or in_melee(fight, fighter)
    if foe is None or stuck:
        return _idle(fighter) if shot is None else Choice(shot.by(fighter), shot.worth)
    run = _best_run(survey, fighter)
    holds = standoff.holds_ground(survey)
    forestalls = _can_forestall(fighter, foe, run)
    has_time = (holds or run is None) and not forestalls
    if has_time and not standoff.is_joined(survey) and standoff.should_form_wall(fight, fighter):
        return Choice(Action(t.SHIELD_WALL, fighter.id))
    if shot is not None and shot.worth >= _shot_needed(survey, fighter, foe, run):
        return Choice(shot.by(fighter), shot.worth)
    if holds and shot is None:
        ready = standoff.make_ready(fight, fighter, foe)
        if ready.verb is not t.DODGE or not forestalls:
            return Choice(ready)
    if run is not None and (fighter.rank == 1 or standoff.is_joined(survey)):
        return Choice(run.by(fighter), run.worth)
    return Choice(_advance(survey, fighter, foe))


def _can_forestall(fighter: Fighter, foe: Fighter, run: Attack | None) -> bool:
    """Where a charge is coming anyway, waiting wins no further volley and loses the first blow."""
    in_danger = run_to(foe, fighter) <= legality.longest_run(foe, t.CHARGE)
    return in_danger and run is not None and fighter.rank == 1


def _idle(fighter: Fighter) -> Choice:
    return Choice(Action(t.STAND_UP if fighter.has(t.PRONE) else t.WAIT, fighter.id))


def _shot_needed(survey: Survey, fighter: Fighter, foe: Fighter, run: Attack | None) -> float:
    """The worth at which he shoots rather than closes."""
    weapon = fighter.first_melee_weapon()
    if fighter.rank > weapon.ranks:
        return 0.0
    if standoff.holds_ground(survey):
        return 0.0 if run is None else _SHOT_WHILE_WAITING * run.worth
    blow = attack_worth(survey.fight, fighter, foe, weapon, t.ATTACK) if run is None else run.worth
    outreached = foe.held_weapon().wc >= wc_to_strike_first(weapon.wc, False)
    return blow * (
        _SHOT_IN_MELEE if standoff.is_joined(survey) and not outreached else _SHOT_BEFORE_MELEE
    )


def _best_run(survey: Survey, fighter: Fighter) -> Attack | None:
    """H18, H20: a charge, unless he would be the one to meet a set spear and can walk instead."""
    fight = survey.fight
    charge = best_attack(fight, fighter, t.CHARGE)
    if charge is not None and not _meets_set_spear(survey, charge):
        return charge
    return best_attack(fight, fighter, t.MOVE_AND_ATTACK) or charge


def _meets_set_spear(survey: Survey, charge: Attack) -> bool:
    fight, target = survey.fight, charge.target
    if survey.going_in or charge.weapon.spear or not target.held_weapon().settable:
        return False
    ready = target.can_attack() and not fight.side_of(target).surprised
    return ready and not in_melee(fight, target)


def _advance(survey: Survey, fighter: Fighter, foe: Fighter) -> Action:
    fight = survey.fight
    if fighter.rank > 1 and not standoff.is_joined(survey):
        return _follow(fight, fighter, foe)
    if _may_come_within_a_charge(fight, fighter, foe):
        return Action(t.DELAY, fighter.id)
    step = heading(fight, fighter, foe) * fighter.mv()
    for weapon in fighter.sheet.weapons:
        out_of_range = not weapon.melee and run_to(fighter, foe) > weapon.long
        if out_of_range and would_use(fighter, weapon, t.SHOOT):
            shot = Action(t.MOVE_AND_SHOOT, fighter.id, foe.id, weapon.index, PLAINLY, step)
            if legality.action_objection(fight, shot) is None:
                return shot
    if legality.close_objection(fight, fighter, foe) is None:
        return Action(t.CLOSE, fighter.id, foe.id)
    return Action(t.WAIT, fighter.id)


def _may_come_within_a_charge(fight: Battle, fighter: Fighter, foe: Fighter) -> bool:
    """H8: by letting the enemy move first, he may strike in this round after all."""
    side = fight.side_of(foe)
    if fight.late or side.progress != TO_COME or side.surprised or in_melee(fight, foe):
        return False
    if not foe.held_weapon().melee:  # he will shoot instead
        return False
    own, theirs = legality.longest_run(fighter, t.CHARGE), legality.longest_run(foe, t.CLOSE)
    return own < run_to(fighter, foe) <= own + theirs and run_to(fighter, foe) > theirs


def _follow(fight: Battle, fighter: Fighter, foe: Fighter) -> Action:
    """One of a rear rank keeps up with the foremost of his side, and never runs ahead of him."""
    leader = fighter
    for band in fight.line.bands:
        if band.side == fighter.side and not band.routed:
            ally = band.members[0]
            nearer = feet_between(leader, foe) - feet_between(ally, foe)
            if nearer > 0 or (nearer == 0 and ally.id < leader.id):
                leader = ally
    if not is_beside(leader, fighter) and legality.close_objection(fight, fighter, leader) is None:
        return Action(t.CLOSE, fighter.id, leader.id)
    return Action(t.WAIT, fighter.id)
