"""A player's rough arithmetic: what an attack is worth, and whether a fight can still be won."""

import math
from typing import Final

from mypy_extensions import i64

from secha.core.actions import NOBODY
from secha.core.dice import EXPLODING_D6
from secha.wastelands.sheets import Weapon
from secha.wastelands.state import STANDING, Field, Fighter
from secha.wastelands.wounds import lights_to_fall

_BEYOND_HOPE: Final = 60
_AT_LEAST: Final = [EXPLODING_D6.chance_at_least(need) for need in range(_BEYOND_HOPE + 1)]
_LOST_TURN: Final = 0.15
"""What a skipped turn is worth, as a share of a fighter."""
_FEW: Final = 3
_MOST_WEIGHED: Final = 6
_ALL_BUT_LOST: Final = 0.07


def _chance(need: i64) -> float:
    if need > _BEYOND_HOPE:
        need = _BEYOND_HOPE
    return _AT_LEAST[need] if need > 0 else 1.0


def harm(weapon: Weapon, victim: Fighter, guard: i64 = 0) -> float:
    """The share of what is left of the victim that one attack is expected to take. Never 0."""
    bonus = victim.sheet.armour + victim.modifier + guard
    light = _chance(weapon.light + bonus)
    left = lights_to_fall(victim)
    if left == 1:
        return light
    heavy, mortal = _chance(weapon.heavy + bonus), _chance(weapon.mortal + bonus)
    share = 1.0 / float(left)
    if left <= victim.sheet.lights:
        return (light - heavy) * share + heavy
    by_heavy = min(1.0, float(victim.sheet.lights) * share + _LOST_TURN)
    return (light - heavy) * share + (heavy - mortal) * by_heavy + mortal


def chance_to_fell(weapon: Weapon, victim: Fighter) -> float:
    """That one attack takes the victim off his feet."""
    left = lights_to_fall(victim)
    graver = weapon.heavy if left <= victim.sheet.lights else weapon.mortal
    return _chance((weapon.light if left == 1 else graver) + victim.sheet.armour + victim.modifier)


def felling_chance(attacker: Fighter, victim: Fighter) -> float:
    """With the likeliest of his melee weapons."""
    best = 0.0
    for weapon in attacker.kit.melee:
        best = max(best, chance_to_fell(weapon, victim))
    return best


def melee_harm(attacker: Fighter, victim: Fighter, guard: i64 = 0) -> float:
    """With the best of his melee weapons."""
    best = 0.0
    for weapon in attacker.kit.melee:
        best = max(best, harm(weapon, victim, guard))
    return best


def ranged_harm(attacker: Fighter, victim: Fighter) -> float:
    """Turn after turn, with the best of his ranged weapons, reloading included."""
    best = 0.0
    for held in attacker.kit.held:
        if not held.weapon.is_melee:
            best = max(
                best, harm(held.weapon, victim) * (0.5 if held.weapon.needs_loading else 1.0)
            )
    return best


def menace(attacker: Fighter, victim: Fighter) -> float:
    """The harm that he does in a turn, in whichever way suits him."""
    if not attacker.kit.has_ranged:
        return melee_harm(attacker, victim)
    return max(melee_harm(attacker, victim), ranged_harm(attacker, victim))


def is_hopeless(field: Field, fighter: Fighter) -> bool:
    """Whether the fight is all but lost for the last few of his side.

    Where three sides still stand, the other two may wear each other down: there is always hope.
    """
    ours = field.sides[fighter.side].standing
    theirs = field.standing - ours
    if not 0 < ours <= _FEW or theirs == 0:
        return False
    enemy = field.fighters[field.next_threat(fighter, NOBODY)]
    if theirs != field.sides[enemy.side].standing:
        return False
    if ours == 1 and theirs == 1 and enemy.status == STANDING:
        return _duel_chance(_first_standing_enemy(field, enemy), enemy) < _ALL_BUT_LOST
    we_last = _turns_to_wear_down(field, enemy, fighter) * _thinning(ours)
    they_last = _turns_to_wear_down(field, fighter, enemy) * _thinning(theirs)
    return _race_chance(we_last, they_last) < _ALL_BUT_LOST


def _first_standing_enemy(field: Field, fighter: Fighter) -> Fighter:
    enemy = field.fighters[field.next_threat(fighter, NOBODY)]
    while enemy.status != STANDING:
        enemy = field.fighters[field.next_threat(fighter, enemy.id)]
    return enemy


def _race_chance(we_last: float, they_last: float) -> float:
    """A rough chance to win, from the turns that each side can be expected to last."""
    lead = we_last / they_last
    odds = lead * math.sqrt(lead)
    return odds / (1.0 + odds)


def _duel_chance(fighter: Fighter, enemy: Fighter) -> float:
    """The next exchange as it may really go, and a race after it."""
    later = _race_chance(1.0 / menace(enemy, fighter), 1.0 / menace(fighter, enemy))
    if later > 0.4:
        return later
    fells = felling_chance(fighter, enemy)
    survives = 1.0 if enemy.stunned else 1.0 - felling_chance(enemy, fighter)
    strikes_first = fighter.kit.reach < enemy.kit.melee_reach
    return fells * (1.0 if strikes_first else survives) + (1.0 - fells) * survives * later


def _thinning(count: i64) -> float:
    """The mean share of a side that still fights while it is worn down."""
    return float(count + 1) / float(2 * count)


def _turns_to_wear_down(field: Field, attacker: Fighter, victim: Fighter) -> float:
    """How long the attacker's side needs for the victim's. The first few stand for each side."""
    turns = 0.0
    weighed: i64 = 0
    target = field.next_threat(attacker, NOBODY)
    while target != NOBODY and weighed < _MOST_WEIGHED:
        turns += 1.0 / _mean_menace(field, field.fighters[target])
        weighed += 1
        target = field.next_threat(attacker, target)
    victims, attackers = field.sides[victim.side].standing, field.sides[attacker.side].standing
    return turns / float(weighed) * float(victims) / float(attackers)


def _mean_menace(field: Field, victim: Fighter) -> float:
    total = 0.0
    weighed: i64 = 0
    enemy = field.next_threat(victim, NOBODY)
    while enemy != NOBODY and weighed < _MOST_WEIGHED:
        total += menace(field.fighters[enemy], victim)
        weighed += 1
        enemy = field.next_threat(victim, enemy)
    return total / float(weighed)
