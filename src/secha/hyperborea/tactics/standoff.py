"""Before the lines meet: whether a side waits for the enemy, and how it gets ready.

A side waits only where the enemy, by the same test, would not. So two sides never both wait.
"""

from typing import Final

from secha.core.actions import NOBODY, Action
from secha.core.native import i64
from secha.hyperborea.ground.bands import Band
from secha.hyperborea.ground.places import (
    run_to,
)
from secha.hyperborea.ground.reach import FEWEST_SHIELDS, nearest_enemies
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import WeaponSheet
from secha.hyperborea.model.state import Battle
from secha.hyperborea.rules import legality
from secha.hyperborea.rules.interrupts import wc_to_strike_first
from secha.hyperborea.tactics.survey import Survey
from secha.hyperborea.tactics.targets import GLANCE, would_use
from secha.hyperborea.tactics.worth import hit_chance, round_share, spell_might, weapon_might

_MOST_ARROWS: Final = 4


def is_joined(survey: Survey) -> bool:
    """Whether the side is in a melee with anyone unrouted, or about to be."""
    bands = survey.fight.line.bands
    for band in bands:
        if band.side == survey.side.index and not band.routed:
            for other in bands:
                if not other.routed and other.faces(band.first()):
                    return True
    return survey.going_in


def holds_ground(survey: Survey) -> bool:
    if is_joined(survey):
        return False
    holds = survey.holds_ground
    if holds is None:
        holds = survey.holds_ground = _gains_by_waiting(survey.fight, survey.side.index)
    return holds


def _gains_by_waiting(fight: Battle, side: i64) -> bool:
    """It outshoots the enemy; or, while nobody can shoot, has the only bows or the longer arms."""
    our_fire = their_fire = our_bows = their_bows = 0.0
    our_reach: i64 = 0
    their_reach: i64 = 0
    will_come = must_charge = True
    for band in fight.line.bands:
        if band.routed:
            continue
        first = band.members[0]
        if band.side == side:
            our_fire += _fire(fight, band, False)
            our_bows += _bows(band)
            our_reach = max(our_reach, longest_weapon(first).wc)
        else:
            their_fire += _fire(fight, band, True)
            their_bows += _bows(band)
            their_reach = max(their_reach, longest_weapon(first).wc)
            ready = first.can_act() and not fight.side_of(first).surprised
            will_come = will_come and ready and first.mv() > 0
            must_charge = must_charge and not _is_within_a_walk(fight, first)
    if our_fire > 0.0 or their_fire > 0.0:
        return our_fire > their_fire
    if our_bows > 0.0 or their_bows > 0.0:
        return will_come and their_bows == 0.0
    return will_come and must_charge and our_reach >= wc_to_strike_first(their_reach, True)


def _is_within_a_walk(fight: Battle, fighter: Fighter) -> bool:
    """Of his nearest enemy, so that he need not run on a set spear."""
    enemies = nearest_enemies(fight, fighter)
    walk = legality.longest_run(fighter, t.MOVE_AND_ATTACK)
    return enemies is not None and run_to(fighter, enemies.first()) <= walk


def _fire(fight: Battle, band: Band, feared: bool) -> float:
    """The hp that its missiles would take in a round. An enemy is `feared` for all he might do."""
    enemies = nearest_enemies(fight, band.members[0])
    if enemies is None:
        return 0.0
    target = enemies.members[0]
    seen = band.members[:GLANCE]
    fire = 0.0
    for shooter in seen:
        best = spell_might(shooter, target) if feared else 0.0
        for weapon in shooter.sheet.weapons:
            usable = weapon.missile and would_use(shooter, weapon, t.SHOOT)
            if usable and legality.shot_objection(fight, shooter, target, weapon) is None:
                chance = hit_chance(fight, shooter, target, weapon, t.SHOOT)
                damage = round_share(shooter, target, weapon, t.SHOOT) * float(target.hp)
                best = max(best, chance * damage + (0.001 if feared else 0.0))
        fire += best
    return fire * float(len(band.members)) / float(len(seen))


def _bows(band: Band) -> float:
    total = 0.0
    for fighter in band.members[:GLANCE]:
        for weapon in fighter.sheet.weapons:
            if not weapon.melee and fighter.carries(weapon) and fighter.has_ammunition(weapon):
                total += weapon_might(fighter, weapon)
    return total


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
    return sheet.shield > 0 and fighter.rank == 1 and not sheet.spells and free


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
