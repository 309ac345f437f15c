"""Chances and expectations, taken from the rules' own sums.

A fighter's *might* is roughly the damage that he deals in a round. The *worth* of a deed is the
might that it takes out of the fight: felling a fighter is worth all of his, a wound its share.
"""

from typing import Final

from secha.core.actions import PLAINLY, Verb
from secha.core.dice import D6, D20, Dice
from secha.core.native import i64
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.bits import includes
from secha.hyperborea.model.effects import EffectSheet, Ward
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import NO_MORALE, WeaponSheet, backstab_multiple
from secha.hyperborea.model.state import Battle
from secha.hyperborea.powers.effects import is_immune, is_spared, passes_over, save_modifier
from secha.hyperborea.powers.wards import ward_against
from secha.hyperborea.rules import sums

LOOKAHEAD: Final = 4.0
"""Rounds that a fight is expected to go on."""
_UNCAST: Final = 0.2
"""A spell still uncast may never find its moment, and counts for this much of its might."""
_USUAL_AC: Final = 6
_USUAL_HP: Final = 12.0
_WIDEST: Final = 40
"""Dice with more totals than this are judged by their mean."""
MOST_TOTALS: Final = 1000
"""Of a damage roll whose chance to fell is worked out."""


def hit_chance(
    fight: Battle,
    attacker: Fighter,
    target: Fighter,
    weapon: WeaponSheet,
    verb: Verb,
    style: Verb = PLAINLY,
) -> float:
    return D20.chance_at_least(sums.need_to_hit(fight, attacker, target, weapon, verb, style))


def failure_chance(
    fighter: Fighter, save: str, modifier: i64 = 0, foe: Fighter | None = None
) -> float:
    """Of a saving throw; 1 where none is allowed."""
    if not save:
        return 1.0
    return 1.0 - D20.chance_at_least(
        fighter.sheet.sv - sums.save_bonus(fighter, save, None, foe) - modifier
    )


def loosening_chance(fighter: Fighter) -> float:
    """That he fails the strength test against a disarm."""
    return D6.chance_at_least(fighter.sheet.strength_test + 1)


def _mean_dealt(dice: Dice, bonus: i64, doubled: bool, dr: i64, ward: Ward) -> float:
    lowest = dice.lowest() + bonus
    if lowest > dr or dice.highest() - dice.lowest() > _WIDEST:
        return max(
            0.0, _warded(dice.mean() + float(bonus), ward) * (2.0 if doubled else 1.0) - float(dr)
        )
    mean = 0.0
    for chance in dice.chances():
        mean += chance * float(sums.damage_dealt(lowest, doubled, dr, ward))
        lowest += 1
    return mean


def share_of_hp(fighter: Fighter, damage: float) -> float:
    return min(1.0, damage / float(max(fighter.hp, 1)))


def lasting_share(effect: EffectSheet) -> float:
    """How much of the fight to come it lasts."""
    duration = effect.duration
    return 1.0 if duration is None else min(1.0, max(1.0, duration.mean()) / (LOOKAHEAD + 1.0))


def parts_share(effect: EffectSheet, target: Fighter, harms: bool) -> float:
    """What its harmful parts, or else the rest, would add to him if he did not save."""
    share, renewed = 0.0, target.is_under(effect)
    for part in effect.parts:
        idle = part.lasts and (renewed or not (harms or target.is_steady()))
        if part.harms == harms and not idle and not is_spared(part, target):
            share += part.worth(target) * (lasting_share(effect) if part.lasts else 1.0)
    return share


def effect_share(effect: EffectSheet, target: Fighter, lone_modifier: i64 = 0) -> float:
    """How much of him an effect is expected to take out of the fight; below 0 if it helps."""
    share = 0.0
    for one in effect.with_further():
        if not passes_over(one, target):
            share += _outcome_share(one, target, lone_modifier)
    return min(1.0, share) * (1.0 - float(ward_against(target, effect.resisted_as).chance) / 100.0)


def _outcome_share(effect: EffectSheet, target: Fighter, lone_modifier: i64) -> float:
    ward = ward_against(target, effect.kinds)
    if ward.is_proof():
        return 0.0
    fails = failure_chance(target, effect.save, save_modifier(effect, target) + lone_modifier)
    damage = 0.0 if effect.damage is None else _warded(max(1.0, effect.damage.mean()), ward)
    full = min(1.0, share_of_hp(target, damage) - parts_share(effect, target, True))
    saved = share_of_hp(target, damage / 2.0) if effect.halves else 0.0
    return fails * (full - parts_share(effect, target, False)) + (1.0 - fails) * saved


def _warded(damage: float, ward: Ward) -> float:
    return damage * float(ward.scaled(2)) / 2.0


def hit_share(
    attacker: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb, nth: i64 = 0
) -> float:
    """How much of the target one hit is expected to take."""
    ward = sums.weapon_ward(attacker, target, weapon, verb)
    if ward.is_proof():
        return 0.0
    damage = _mean_dealt(
        sums.damage_dice(weapon, verb, nth),
        sums.damage_bonus(attacker, weapon, verb, None, target),
        nth == 0 and sums.is_doubled(attacker, target, weapon, verb),
        sums.damage_reduction(target, attacker),
        ward,
    )
    share = share_of_hp(target, damage)
    for rider in weapon.riders:
        if rider.when == "hit" and includes(rider.attacks, nth) and not rider.natural:
            share += (1.0 - share) * effect_share(rider.effect, target)
    return share


def deadliness(
    fight: Battle, attacker: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb
) -> float:
    """The chance that one hit brings him to 0 hp. 0 if the dice are too many."""
    dice, ward = sums.damage_dice(weapon, verb), sums.weapon_ward(attacker, target, weapon, verb)
    found = sums.situation(fight, attacker, target, verb)
    if sums.backstabs(fight, attacker, target, weapon, verb, found):
        dice = dice.times(backstab_multiple(attacker.sheet.level))
    if ward.is_proof() or target.tally(t.IMAGES) or dice.highest() - dice.lowest() > MOST_TOTALS:
        return 0.0
    doubled = sums.is_doubled(attacker, target, weapon, verb)
    hp, dr = target.hp + target.tally(t.TEMPORARY_HP), sums.damage_reduction(target, attacker)
    need = sums.least_to_deal(hp, doubled, dr, ward)
    bonus = sums.damage_bonus(attacker, weapon, verb, None, target) + ward.per_die * dice.size()
    fells = 1.0 if need <= 1 or target.hp <= 0 else dice.chance_at_least(need - bonus)
    return fells * (1.0 - float(ward.chance) / 100.0)


def round_share(attacker: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb) -> float:
    """The same for an average round's attacks, if all hit. A run ends in a single one."""
    share = hit_share(attacker, target, weapon, verb)
    if verb is t.CHARGE or verb is t.MOVE_AND_ATTACK:
        return share
    if len(weapon.routine) == 1:
        return share * float(sums.rate_of(attacker, weapon, verb)) / 2.0
    for nth in range(1, i64(len(weapon.routine))):
        share += hit_share(attacker, target, weapon, verb, nth)
    return share


def weapon_might(fighter: Fighter, weapon: WeaponSheet) -> float:
    """Against a middling enemy. Only a bonus to damage or a readied arrow changes it."""
    if fighter.arrows_ready or sums.granted(fighter, t.DAMAGE_BONUS):
        return _weigh_weapon(fighter, weapon)
    if weapon.usual_might == 0.0:
        weapon.usual_might = _weigh_weapon(fighter, weapon)
    return weapon.usual_might


def _weigh_weapon(fighter: Fighter, weapon: WeaponSheet) -> float:
    verb = t.ATTACK if weapon.melee else t.SHOOT
    damage = float(sums.damage_bonus(fighter, weapon, verb))
    damage += sums.damage_dice(weapon, verb, len(weapon.routine) // 2).mean()
    for rider in weapon.riders:
        damage += effect_might(rider.effect) / 2.0
    sheet = fighter.sheet
    skill = sheet.fa + weapon.to_hit + (sheet.st_to_hit if weapon.melee else sheet.dx_to_hit)
    chance = D20.chance_at_least(sums.HITS_ON - _USUAL_AC - skill)
    return max(0.05, chance) * max(1.0, damage) * float(sums.rate_of(fighter, weapon, verb)) / 2.0


def effect_might(effect: EffectSheet) -> float:
    damage = 0.0 if effect.damage is None else effect.damage.mean()
    return damage + (_USUAL_HP if any(part.harms for part in effect.parts) else 0.0)


def spell_might(caster: Fighter, victim: Fighter) -> float:
    """Of the spells that he has left for such a victim, spread over the rounds to come."""
    total = 0.0
    for spell in caster.sheet.spells:
        if caster.uses_left(spell) and not is_immune(spell.effect, victim):
            total += effect_might(spell.effect) * (2.0 if spell.targets > 1 else 1.0)
    return total / LOOKAHEAD


def might(fighter: Fighter) -> float:
    """With the best weapon that he can use from his rank."""
    best = 0.0
    for index in range(max(1, i64(len(fighter.sheet.weapons)) - 1)):
        weapon = fighter.sheet.weapons[index]
        if fighter.carries(weapon) and (fighter.rank <= weapon.ranks or not weapon.melee):
            best = max(best, weapon_might(fighter, weapon))
    return max(best, 0.1)


def menace(enemy: Fighter, to: Fighter) -> float:
    """What felling him is worth. A leader's fall may rout his side; the routed hardly matter."""
    if enemy.has(t.ROUTED):
        return 0.001
    shakes = enemy.sheet.leader and enemy.sheet.ml != NO_MORALE
    spells = _UNCAST * spell_might(enemy, to) if enemy.sheet.spells else 0.0
    return (might(enemy) + spells) * (1.5 if shakes else 1.0) * (1.0 if enemy.can_act() else 0.6)


def attack_worth(
    fight: Battle, attacker: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb
) -> float:
    """Of a round's attacks. A blow that only a reckless attack could land still counts a little."""
    chance = hit_chance(fight, attacker, target, weapon, verb)
    if chance == 0.0 and verb is not t.SHOOT:
        chance = hit_chance(fight, attacker, target, weapon, verb, t.RECKLESS) / 2.0
    return chance * round_share(attacker, target, weapon, verb) * menace(target, attacker)
