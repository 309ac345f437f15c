"""Before the lines meet: whether a side waits for the enemy, and how it gets ready.

A side waits only where the enemy, by the same test, would not. So two sides never both wait.
"""

from typing import Final

from secha.core.actions import NOBODY, Action
from secha.core.native import i64
from secha.hyperborea.ground.bands import Band
from secha.hyperborea.ground.places import run_to
from secha.hyperborea.ground.reach import FEWEST_SHIELDS, nearest_enemies
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import WeaponSheet
from secha.hyperborea.model.state import Battle
from secha.hyperborea.rules import legality
from secha.hyperborea.rules.interrupts import wc_to_strike_first
from secha.hyperborea.tactics.might import gift_might, lore_of, weapon_might
from secha.hyperborea.tactics.survey import Survey
from secha.hyperborea.tactics.targets import GLANCE, glanced, would_use
from secha.hyperborea.tactics.worth import attack_share

_MOST_ARROWS: Final = 4


def is_joined(survey: Survey) -> bool:
    """Whether the side is in a melee with anyone unrouted, or about to be."""
    in_melee = survey.in_melee
    if in_melee is None:
        in_melee = survey.in_melee = _is_in_melee(survey.fight.line.bands, survey.side.index)
    return in_melee or survey.going_in


def _is_in_melee(bands: list[Band], side: i64) -> bool:
    for band in bands:
        if band.side == side and not band.routed:
            for other in bands:
                if not other.routed and other.faces(band.first()):
                    return True
    return False


def holds_ground(survey: Survey) -> bool:
    if is_joined(survey):
        return False
    holds = survey.holds_ground
    if holds is None:
        holds = survey.holds_ground = _gains_by_waiting(survey)
    return holds


def _gains_by_waiting(survey: Survey) -> bool:
    """It does better by shooting than it would in melee.

    Or, while nobody can shoot, it has the only bows or the longer arms.
    """
    fight = survey.fight
    our_fire = their_fire = our_blows = their_blows = 0.0
    for band in fight.line.bands:
        if band.routed:
            continue
        if band.side == survey.side.index:
            our_fire += _fire(fight, band, False)
        else:
            their_fire += _fire(fight, band, True)
    survey.their_fire = their_fire
    if our_fire == 0.0 or their_fire == 0.0:
        return our_fire > 0.0 or (their_fire == 0.0 and _is_the_readier(fight, survey.side.index))
    for band in fight.line.bands:
        if band.routed:
            continue
        if band.side == survey.side.index:
            our_blows += _blows(band)
        else:
            their_blows += _blows(band)
    return our_fire * their_blows > their_fire * our_blows


def _is_the_readier(fight: Battle, side: i64) -> bool:
    our_bows = their_bows = False
    our_reach: i64 = 0
    their_reach: i64 = 0
    will_come = must_charge = True
    for band in fight.line.bands:
        if band.routed:
            continue
        first = band.members[0]
        if band.side == side:
            our_bows = our_bows or _has_bows(band)
            our_reach = max(our_reach, longest_weapon(first).wc)
        else:
            their_bows = their_bows or _has_bows(band)
            their_reach = max(their_reach, longest_weapon(first).wc)
            ready = first.can_act() and not fight.side_of(first).surprised
            can_come = first.mv() > 0 and nearest_enemies(fight, first) is not None  # H43
            will_come = will_come and ready and can_come
            must_charge = must_charge and not _is_within_a_walk(fight, first)
    if our_bows or their_bows:
        return will_come and not their_bows
    return will_come and must_charge and our_reach >= wc_to_strike_first(their_reach, True)


def _is_within_a_walk(fight: Battle, fighter: Fighter) -> bool:
    """Of his nearest enemy, so that he need not run on a set spear."""
    enemies = nearest_enemies(fight, fighter)
    walk = legality.longest_run(fighter, t.MOVE_AND_ATTACK)
    return enemies is not None and run_to(fighter, enemies.first()) <= walk


def _fire(fight: Battle, band: Band, feared: bool) -> float:
    """The hp that its missiles would take in a round. An enemy is `feared` for all he might do."""
    enemies = nearest_enemies(fight, band.members[0], True)
    if enemies is None:
        return 0.0
    target = enemies.members[0]
    seen = min(i64(len(band.members)), GLANCE)
    fire = each = 0.0
    for index in range(seen):
        shooter = glanced(band, index)
        if index == 0 or shooter.sheet is not glanced(band, index - 1).sheet:
            each = _own_fire(fight, shooter, target, feared)
        fire += each
    return fire * float(len(band.members)) / float(seen)


def _own_fire(fight: Battle, shooter: Fighter, target: Fighter, feared: bool) -> float:
    lore = lore_of(shooter)
    best = gift_might(shooter) + lore.radiance if feared else 0.0
    for weapon in lore.missiles:
        usable = would_use(shooter, weapon, t.SHOOT)
        if usable and legality.shot_objection(fight, shooter, target, weapon) is None:
            damage = attack_share(fight, shooter, target, weapon, t.SHOOT) * float(target.hp)
            best = max(best, damage + (0.001 if feared else 0.0))
    return best


def _blows(band: Band) -> float:
    seen = min(i64(len(band.members)), GLANCE)
    total = 0.0
    for index in range(seen):
        member = glanced(band, index)
        total += weapon_might(member, member.first_melee_weapon())
    return total * float(len(band.members)) / float(seen)


def _has_bows(band: Band) -> bool:
    for index in range(min(i64(len(band.members)), GLANCE)):
        if bow_of(glanced(band, index)) is not None:
            return True
    return False


def bow_of(fighter: Fighter) -> WeaponSheet | None:
    """His first weapon that is only for shooting, and that he still can shoot."""
    for weapon in lore_of(fighter).missiles:
        if not weapon.melee and fighter.carries(weapon) and fighter.has_ammunition(weapon):
            return weapon
    return None


def longest_weapon(fighter: Fighter) -> WeaponSheet:
    longest = fighter.first_melee_weapon()
    for weapon in fighter.sheet.weapons:
        if weapon.melee and weapon.wc > longest.wc and fighter.carries(weapon):
            longest = weapon
    return longest


def should_form_wall(fight: Battle, fighter: Fighter) -> bool:
    """H26: all the shields on a spot decide alike, so that a wall once begun is finished."""
    if fighter.has(t.IN_WALL) or not _would_join_wall(fighter):
        return False
    willing: i64 = 0
    for ally in fight.line.band_of(fighter).members[:GLANCE]:
        willing += i64(_would_join_wall(ally))
    return willing >= FEWEST_SHIELDS


def _would_join_wall(fighter: Fighter) -> bool:
    sheet = fighter.sheet
    free = fighter.can_attack() and not fighter.has_acted() and not fighter.has(t.PRONE)
    has_better_to_do = sheet.mounted or len(sheet.spells) > 0
    return sheet.shield > 0 and fighter.rank == 1 and free and not has_better_to_do


def make_ready(fight: Battle, fighter: Fighter, foe: Fighter) -> Action:
    """What he does while he waits. Only waiting keeps his first strike (H9); else he dodges."""
    arrow = Action(t.READY_ARROW, fighter.id)
    if fighter.arrows_ready < _MOST_ARROWS and legality.action_objection(fight, arrow) is None:
        return arrow
    weapon = longest_weapon(fighter)
    if weapon.wc < wc_to_strike_first(foe.first_melee_weapon().wc, True) and not weapon.settable:
        return Action(t.DODGE, fighter.id)
    if weapon is fighter.held_weapon():
        return Action(t.WAIT, fighter.id)
    return Action(t.DRAW_WEAPON, fighter.id, NOBODY, weapon.index)
