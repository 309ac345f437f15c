"""With no enemy in reach: shoot, wait, or go in."""

from typing import Final

from secha.core.actions import NOBODY, NOTHING, PLAINLY, Action
from secha.core.conduct import NEVER
from secha.core.native import i64
from secha.hyperborea.ground.places import REACH, feet_between, is_beside, run_to
from secha.hyperborea.ground.reach import heading, in_melee
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import MOST_ATTACKERS, Fighter
from secha.hyperborea.model.state import TO_COME, Battle
from secha.hyperborea.rules import legality
from secha.hyperborea.rules.interrupts import wc_to_strike_first
from secha.hyperborea.tactics import standoff
from secha.hyperborea.tactics.might import lore_of
from secha.hyperborea.tactics.prospects import could_fell
from secha.hyperborea.tactics.survey import Choice, Survey
from secha.hyperborea.tactics.targets import GLANCE, Attack, best_attack, would_use
from secha.hyperborea.tactics.worth import (
    attack_share,
    attack_worth,
    can_wound,
    has_nothing_to_fear,
)

_SHOT_IN_MELEE: Final = 1.0
"""Once friends are fighting, a shot must be worth this much of a blow to keep him out of it.

So too where a run would put an end to the enemy's shooting, as it would not to his spells.
"""
_SHOT_BEFORE_MELEE: Final = 0.6
"""Before they meet; where going in would mean facing a first strike (H9); and with a venom."""
_SHOT_WHILE_WAITING: Final = 0.4
_THROW_WHILE_WAITING: Final = 0.8
"""He would meet the charge with what he throws in his hand."""
_SHOT_WHILE_RUNNING: Final = 0.15
_SHOT_WHILE_SHIELDED: Final = 0.15
_FRAIL: Final = 0.7
"""He would lose this much of his hp to one round of the enemy's blows."""


def approach(survey: Survey, fighter: Fighter) -> Choice:
    fight = survey.fight
    shot = best_attack(fight, fighter, t.SHOOT)
    if shot is not None and shot.worth == 0.0:
        shot = None
    foe = legality.goal_at_hand(fight, fighter)
    stuck = fighter.has(t.PRONE) or in_melee(fight, fighter)
    if foe is None or stuck or _all_flee(fight, fighter, foe):
        return _idle(fight, fighter) if shot is None else _shooting(fighter, shot)
    holds = standoff.holds_ground(survey)
    if holds and shot is not None and fighter.mv() > foe.mv():
        skirmish = _keeping_away(survey, fighter, foe, shot)
        if skirmish is not None:
            return Choice(skirmish, shot.worth)
    run = _best_run(survey, fighter)
    if run is not None and run.worth == 0.0 and lore_of(run.target).is_beyond_steel:
        run = None
    if (run is None or run.worth == 0.0) and _is_futile_to_close(fight, fighter, foe):
        return Choice(Action(t.DODGE, fighter.id)) if shot is None else _shooting(fighter, shot)
    forestalls = _can_forestall(fighter, foe, run)
    has_time = (holds or run is None) and not forestalls
    if has_time and not standoff.is_joined(survey) and standoff.should_form_wall(fight, fighter):
        return Choice(Action(t.SHIELD_WALL, fighter.id))
    if shot is not None and shot.worth >= _shot_needed(survey, fighter, foe, shot, run):
        return _shooting(fighter, shot)
    may_stay = shot is not None or (holds and len(fighter.sheet.spells) > 0)
    if run is not None and may_stay and _is_too_frail(survey, fighter, run):
        if shot is None:
            return Choice(standoff.make_ready(fight, fighter, foe))
        return _shooting(fighter, shot)
    waits = holds and shot is None and (not forestalls or _would_impale(fighter, foe))
    if waits and not has_nothing_to_fear(fight, fighter, foe):
        return Choice(standoff.make_ready(fight, fighter, foe))
    if run is not None and (fighter.rank == 1 or standoff.is_joined(survey)):
        return Choice(run.by(fighter), run.worth)
    return Choice(_advance(survey, fighter, foe))


def _shooting(fighter: Fighter, shot: Attack) -> Choice:
    return Choice(shot.by(fighter), shot.worth)


def _is_too_frail(survey: Survey, fighter: Fighter, run: Attack) -> bool:
    """To go in ahead of a far sturdier friend: a round of their blows might well fell him.

    A caster does not even follow one. But nobody is the safer for staying back from archers.
    """
    fight, foe, members = survey.fight, run.target, survey.side.members
    follows = standoff.is_joined(survey) and not fighter.sheet.spells
    if follows or standoff.bow_of(foe) is not None:
        return False
    for index in range(min(i64(len(members)), GLANCE)):
        ally = members[index]
        if ally.sheet is not fighter.sheet and 2 * ally.hp >= 3 * fighter.hp and ally.can_attack():
            blows = min(i64(len(fight.line.band_of(foe).members)), MOST_ATTACKERS)
            each = attack_share(fight, foe, fighter, foe.first_melee_weapon(), t.ATTACK)
            return each * float(blows) >= _FRAIL
    return False


def _is_futile_to_close(fight: Battle, fighter: Fighter, nearest: Fighter) -> bool:
    """H32: he could wound nobody there."""
    if not lore_of(nearest).is_beyond_steel:
        return False
    for foe in fight.line.band_of(nearest).members[:GLANCE]:
        if can_wound(fight, fighter, foe) or _has_a_power_for(fight, fighter, foe):
            return False
    return True


def _has_a_power_for(fight: Battle, fighter: Fighter, foe: Fighter) -> bool:
    """One that he has to go nearer to use. From close by, a breath catches no friend."""
    for gift in lore_of(fighter).threats:
        too_far = gift.spell.from_owner or 0 < gift.range < feet_between(fighter, foe)
        if too_far and gift.is_left_to(fighter) and could_fell(fight, gift.effect, foe, fighter):
            return True
    return False


def _all_flee(fight: Battle, fighter: Fighter, nearest: Fighter) -> bool:
    """H29: he lets them go, for the field is his without another blow."""
    if not nearest.has(t.FLEEING):
        return False
    for band in fight.line.bands:
        if band.side != fighter.side and not band.routed and not band.first().has(t.FLEEING):
            return False
    return True


def _keeping_away(survey: Survey, fighter: Fighter, foe: Fighter, shot: Attack) -> Action | None:
    """A side of faster shooters stays beyond a charge: beyond two, if the enemy may go twice."""
    fight, weapon = survey.fight, shot.weapon
    blow = attack_worth(fight, fighter, foe, fighter.first_melee_weapon(), t.ATTACK)
    futile = shot.worth < _SHOT_WHILE_RUNNING * blow or foe.sheet.regenerates > 0
    rooted = survey.side.sheet.cornered or survey.side.sheet.retreat == NEVER
    if futile or rooted or weapon.melee or not _outruns(fight, fighter):
        return None
    reach = charge = legality.longest_run(foe, t.CHARGE)
    if fight.side_of(foe).progress == TO_COME and 2 * charge + fighter.mv() // 2 < weapon.long:
        reach += charge
    run, mv = run_to(fighter, foe), fighter.mv()
    if run > reach or charge + REACH + mv > weapon.long:  # a step back would cost him his range
        return shot.by(fighter)
    back = -heading(fight, fighter, foe) * mv
    parting = Action(t.MOVE_AND_SHOOT, fighter.id, shot.target.id, weapon.index, PLAINLY, back)
    if run + mv > reach and legality.action_objection(fight, parting) is None:
        return parting
    away = Action(t.MOVE, fighter.id, NOBODY, NOTHING, PLAINLY, 2 * back)
    return away if legality.action_objection(fight, away) is None else None


def _outruns(fight: Battle, fighter: Fighter) -> bool:
    """Whether all of his side have bows, and are a quarter faster than any enemy."""
    fastest: i64 = 0
    slowest = fighter.mv()
    for band in fight.line.bands:
        for member in [] if band.routed else band.members[:GLANCE]:
            if band.side != fighter.side:
                fastest = max(fastest, member.mv())
            elif standoff.bow_of(member) is None:
                return False
            else:
                slowest = min(slowest, member.mv())
    return 4 * slowest >= 5 * fastest > 0


def _can_forestall(fighter: Fighter, foe: Fighter, run: Attack | None) -> bool:
    """Where a charge is coming anyway, waiting wins no further volley and loses the first blow."""
    in_danger = run_to(foe, fighter) <= legality.longest_run(foe, t.CHARGE)
    return in_danger and run is not None and fighter.rank == 1


def _would_impale(fighter: Fighter, foe: Fighter) -> bool:
    """H20: he has a spear to set, and the foe is too far off to walk up to it.

    Double damage is lost on one whom any hit fells.
    """
    must_charge = run_to(foe, fighter) > legality.longest_run(foe, t.MOVE_AND_ATTACK)
    spear = standoff.longest_weapon(fighter)
    is_tough = float(foe.hp) > spear.melee_routine[0].mean()
    return must_charge and is_tough and spear.settable and not foe.held_weapon().spear


def _idle(fight: Battle, fighter: Fighter) -> Choice:
    """But he goes up to a runner who is caught fast, and so will never leave the field."""
    if fighter.has(t.PRONE):
        return Choice(Action(t.STAND_UP, fighter.id))
    for band in fight.line.bands:
        foe = band.first()
        caught = band.side != fighter.side and foe.has(t.ENTANGLED)
        if caught and foe.has(t.ROUTED | t.FLEEING) and can_wound(fight, fighter, foe):
            if legality.close_objection(fight, fighter, foe) is None:
                return Choice(Action(t.CLOSE, fighter.id, foe.id))
            break
    return Choice(Action(t.WAIT, fighter.id))


def _shot_needed(
    survey: Survey, fighter: Fighter, foe: Fighter, shot: Attack, run: Attack | None
) -> float:
    """The worth at which he shoots rather than closes."""
    weapon = fighter.first_melee_weapon()
    if fighter.rank > weapon.ranks:
        return 0.0
    if standoff.holds_ground(survey):
        part = _THROW_WHILE_WAITING if shot.weapon.melee else _SHOT_WHILE_WAITING
        return 0.0 if run is None else part * run.worth
    blow = attack_worth(survey.fight, fighter, foe, weapon, t.ATTACK) if run is None else run.worth
    joined = standoff.is_joined(survey)
    if joined and _is_shielded(survey.fight, fighter, foe):
        return blow * _SHOT_WHILE_SHIELDED
    if joined and shot.weapon.riders:
        return blow * _SHOT_BEFORE_MELEE
    if run is not None and survey.their_fire > 0.0 and not run.target.sheet.spells:
        return blow * _SHOT_IN_MELEE
    outreached = foe.held_weapon().wc >= wc_to_strike_first(weapon.wc, False)
    return blow * (_SHOT_IN_MELEE if joined and not outreached else _SHOT_BEFORE_MELEE)


def _is_shielded(fight: Battle, fighter: Fighter, foe: Fighter) -> bool:
    """H32: the foe can harm him, but has to fight a friend whom he cannot."""
    for band in fight.line.bands:
        if band.side == fighter.side and not band.routed:
            for index in range(min(i64(len(band.members)), GLANCE)):
                if has_nothing_to_fear(fight, band.members[index], foe):
                    return not has_nothing_to_fear(fight, fighter, foe)
    return False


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
    arrives = run_to(fighter, foe) <= legality.longest_run(fighter, t.CLOSE)
    if fighter.rank > 1 and survey.going_in and arrives:
        return Action(t.WAIT, fighter.id)  # H3, H7: he would be there first, and take the front
    if fighter.rank > 1 and arrives and _would_queue_under_fire(fight, fighter, foe):
        return Action(t.WAIT, fighter.id)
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


def _would_queue_under_fire(fight: Battle, fighter: Fighter, nearest: Fighter) -> bool:
    """H36: with nothing to do from his rank, he would only add a victim to a breath or a blast."""
    if lore_of(fighter).gifts or fighter.rank <= standoff.longest_weapon(fighter).ranks:
        return False
    for foe in fight.line.band_of(nearest).members[:GLANCE]:
        for gift in lore_of(foe).threats:
            if gift.spreads and gift.harms and gift.is_left_to(foe):
                return True
    return False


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
