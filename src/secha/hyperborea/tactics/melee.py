"""In a melee: a plain blow, a style of attack, a dodge or a manoeuvre.

Each is judged by its *edge*: the part of a round's damage that it adds to our side's, plus the
part that it takes from the enemy's. A plain blow has an edge of 0.
"""

from typing import Final

from secha.core.actions import NOBODY, PLAINLY, Action, Verb
from secha.core.native import i64
from secha.hyperborea.ground.reach import reach_objection
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import MOST_ATTACKERS, Fighter
from secha.hyperborea.model.state import TO_COME, Battle
from secha.hyperborea.rules import legality
from secha.hyperborea.tactics.chances import (
    FACE,
    deadliness,
    failure_chance,
    hit_chance,
    loosening_chance,
)
from secha.hyperborea.tactics.might import LOOKAHEAD, gift_might, weapon_might
from secha.hyperborea.tactics.survey import Choice, Survey
from secha.hyperborea.tactics.targets import GLANCE, Attack, best_target
from secha.hyperborea.tactics.worth import attack_share

_FOCUS: Final = 0.5
"""The part of the enemy's attacks that is expected to fall on their best target."""
_MARGIN: Final = 1.3
"""These estimates are rough, so anything but a plain blow must pay this many times its cost."""


def fight_on(survey: Survey, fighter: Fighter, attack: Attack, last_to_act: bool) -> Choice:
    """The best use of his turn, given his best plain attack."""
    target = attack.target
    share = survey.our_share(fighter) if attack.worth > 0.0 else 0.0
    if target.can_attack():
        verb = _best_manoeuvre(survey, fighter, attack, share, last_to_act)
        if verb is not t.ATTACK:
            return Choice(Action(verb, fighter.id, target.id, attack.weapon.index), attack.worth)
    if attack.worth == 0.0:
        return Choice(Action(t.DODGE, fighter.id))
    style = _best_style(survey, fighter, attack, share)
    action = Action(t.DODGE, fighter.id) if style is t.DODGE else attack.by(fighter, style)
    return Choice(action, attack.worth)


def _best_style(survey: Survey, fighter: Fighter, attack: Attack, share: float) -> Verb:
    """H21, H25: trade his own chance to hit against the enemy's."""
    fight, foe, weapon = survey.fight, attack.target, attack.weapon
    chance = hit_chance(fight, fighter, foe, weapon, attack.verb)
    if chance == 0.0:
        return t.RECKLESS
    exposure = _exposure(survey, fighter, foe)
    if chance < 1.0 and (fighter.reckless or exposure == 0.0):  # it costs him nothing more
        return t.RECKLESS
    theirs = hit_chance(fight, foe, fighter, foe.first_melee_weapon(), t.ATTACK)
    point_of_ac = exposure * FACE / max(theirs, FACE)
    point_to_hit = share * FACE / chance
    if chance < 1.0:
        turns, enemies = _turns_before_answer(fight, foe), float(fight.able_enemies(fighter))
        gain, risk = turns * point_to_hit, _MARGIN * 2.0 * point_of_ac
        if risk >= gain > risk * (1.0 - 1.0 / enemies):  # a foe who falls does not answer
            fells = (chance + FACE) * deadliness(fight, fighter, foe, weapon, attack.verb)
            risk *= 1.0 - min(1.0, turns * fells) / enemies
        if gain > risk:
            return t.RECKLESS
    careful = point_of_ac - _MARGIN * 2.0 * point_to_hit
    dodge = 2.0 * point_of_ac - _MARGIN * share
    if theirs == 0.0 or max(careful, dodge) <= 0.0:
        return PLAINLY
    if foe.sheet.spells and gift_might(foe) > 0.0:  # AC is no guard against what he would cast
        return PLAINLY
    if dodge > careful and not fighter.dodging and _is_backed(fight, fighter, foe):
        return t.DODGE
    return t.CAREFUL if careful > 0.0 and not fighter.careful else PLAINLY


def _turns_before_answer(fight: Battle, foe: Fighter) -> float:
    """H6: if the enemy has had his turn, it is even odds that ours comes again before his next."""
    side = fight.side_of(foe)
    return 1.0 if side.progress == TO_COME and not side.surprised else 1.5


def _exposure(survey: Survey, fighter: Fighter, foe: Fighter) -> float:
    """The part of the enemy's attacks that he may expect."""
    fight = survey.fight
    if fighter.rank > 1 or survey.theirs == 0.0:
        return 0.0
    front = survey.side.steady
    if fight.rules.frontage:
        front = min(front, fight.rules.frontage)
    if front <= 1 or fight.able_enemies(fighter) > 2 * MOST_ATTACKERS:
        return 1.0 / float(max(front, 1))
    if survey.mark is None:
        survey.mark = best_target(fight, foe, foe.first_melee_weapon(), t.ATTACK) or fighter
    return (1.0 - _FOCUS) / float(front) + (_FOCUS if fighter is survey.mark else 0.0)


def _best_manoeuvre(
    survey: Survey, fighter: Fighter, attack: Attack, share: float, last_to_act: bool
) -> Verb:
    """H16, H17, H23: they pay against an enemy who counts for more than he does, and will last."""
    fight, foe, weapon = survey.fight, attack.target, attack.weapon
    rounds = min(LOOKAHEAD, float(foe.hp) / survey.ours - 0.5)
    if rounds < 0.5 or foe.id in survey.grappled or not _has_hands_to_spare(survey, fighter):
        return t.ATTACK
    theirs = survey.their_share(foe)
    cost = _MARGIN * share * 2.0 / float(max(2, weapon.melee_rate))
    best, best_edge = t.ATTACK, 0.0
    for verb in (t.PIN, t.DISARM, t.SHOVE):
        if verb is t.PIN:
            fails = failure_chance(foe, "avoidance")
            turns = min(rounds, fails / max(1.0 - fails, FACE))
            gain = fails * turns * _edge_of_holding(share, theirs)
        elif verb is t.DISARM:
            gain = loosening_chance(foe) * theirs
            if gain * min(1.0, rounds) > cost:
                gain *= _turns_lost_with_weapon(foe, rounds)
            else:
                gain = 0.0
        else:  # any attack still to come would find him out of reach
            gain = theirs * shoving_share(foe) if last_to_act and weapon.melee_rate <= 2 else 0.0
        if gain > cost and legality.aim_objection(fight, fighter, foe, weapon, verb) is None:
            edge = hit_chance(fight, fighter, foe, weapon, verb) * gain - cost
            if edge > best_edge:
                best, best_edge = verb, edge
    return best if best is t.ATTACK or _is_backed(fight, fighter, foe) else t.ATTACK


def shoving_share(foe: Fighter) -> float:
    """The part of his turn that a shove costs him: coming back, he has only one attack (H14)."""
    return 1.0 - 2.0 / float(max(2, foe.held_weapon().melee_rate))


def _edge_of_holding(share: float, theirs: float) -> float:
    """For each round: both are out of the fight, and the pinner's allies hit more often."""
    return theirs - share + 0.3 * (1.0 - share)


def _turns_lost_with_weapon(foe: Fighter, rounds: float) -> float:
    """He spends a turn picking it up, or fights on with a worse one: whichever costs him less."""
    held = foe.held_weapon()
    spare = 0.0
    for weapon in foe.sheet.weapons:
        if weapon.melee and weapon is not held and foe.carries(weapon):
            spare = max(spare, weapon_might(foe, weapon))
    return min(1.0, rounds * (1.0 - spare / weapon_might(foe, held)))


def keeps_holding(survey: Survey, fighter: Fighter) -> bool:
    """H16."""
    if fighter.holding == NOBODY or not _has_hands_to_spare(survey, fighter):
        return False
    foe = survey.fight.fighters[fighter.holding]
    if foe.grip() is not None:  # H35
        return False
    pays = _edge_of_holding(survey.our_share(fighter), survey.their_share(foe)) > 0.0
    return pays and _is_backed(survey.fight, fighter, foe)


def _has_hands_to_spare(survey: Survey, fighter: Fighter) -> bool:
    """At least half go on dealing damage."""
    busy = i64(len(survey.grappled))
    return busy < GLANCE and 2 * busy + 1 < len(survey.fight.line.band_of(fighter).members)


def _is_backed(fight: Battle, fighter: Fighter, foe: Fighter) -> bool:
    """Whether an ally beside him can hurt the foe, so that the fight goes on without his blows."""
    for ally in fight.line.band_of(fighter).members[:GLANCE]:
        if ally is not fighter and ally.can_attack() and ally.holding == NOBODY:
            weapon = ally.first_melee_weapon()
            in_reach = reach_objection(fight, ally, foe, weapon) is None
            if in_reach and attack_share(fight, ally, foe, weapon, t.ATTACK) > 0.0:
                return True
    return False
