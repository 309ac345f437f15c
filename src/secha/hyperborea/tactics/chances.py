"""Chances, taken from the rules' own sums."""

from typing import Final

from secha.core.actions import PLAINLY, Verb
from secha.core.dice import D6
from secha.core.native import i64
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import WeaponSheet, backstab_multiple
from secha.hyperborea.model.state import Battle
from secha.hyperborea.rules import sums

FACE: Final = 0.05
"""What one point of AC or to-hit is worth on a d20."""
MOST_TOTALS: Final = 1000
"""Of a damage roll whose chance to fell is worked out."""


def on_a_d20(need: i64) -> float:
    return float(max(i64(0), min(i64(20), 21 - need))) / 20.0


def hit_chance(
    fight: Battle,
    attacker: Fighter,
    target: Fighter,
    weapon: WeaponSheet,
    verb: Verb,
    style: Verb = PLAINLY,
) -> float:
    return on_a_d20(sums.need_to_hit(fight, attacker, target, weapon, verb, style))


def failure_chance(
    fighter: Fighter, save: str, modifier: i64 = 0, foe: Fighter | None = None
) -> float:
    """Of a saving throw; 1 where none is allowed."""
    if not save:
        return 1.0
    return 1.0 - on_a_d20(fighter.sheet.sv - sums.save_bonus(fighter, save, None, foe) - modifier)


def loosening_chance(fighter: Fighter) -> float:
    """That he fails the strength test against a disarm."""
    return D6.chance_at_least(fighter.sheet.strength_test + 1)


def times_rolled(
    fight: Battle, attacker: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb
) -> i64:
    """H41: the weapon's dice, by a hit made now."""
    found = sums.situation(fight, attacker, target, verb)
    stabs = sums.backstabs(fight, attacker, target, weapon, verb, found)
    return backstab_multiple(attacker.sheet.level) if stabs else i64(1)


def deadliness(
    fight: Battle, attacker: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb
) -> float:
    """The chance that one hit brings him to 0 hp. 0 if the dice are too many."""
    dice, ward = sums.damage_dice(weapon, verb), sums.weapon_ward(attacker, target, weapon, verb)
    if attacker.sheet.backstab:
        dice = dice.times(times_rolled(fight, attacker, target, weapon, verb))
    if ward.is_proof() or target.tally(t.IMAGES) or dice.highest() - dice.lowest() > MOST_TOTALS:
        return 0.0
    doubled = sums.is_doubled(attacker, target, weapon, verb)
    hp, dr = target.hp + target.tally(t.TEMPORARY_HP), sums.damage_reduction(target, attacker)
    need = sums.least_to_deal(hp, doubled, dr, ward)
    bonus = sums.damage_bonus(attacker, weapon, verb, None, target) + ward.per_die * dice.size()
    fells = 1.0 if need <= 1 or target.hp <= 0 else dice.chance_at_least(need - bonus)
    return fells * (1.0 - float(ward.chance) / 100.0)
