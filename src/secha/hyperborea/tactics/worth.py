"""How much of a fighter a weapon is expected to take out of the fight."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from secha.core.actions import Verb
from secha.core.dice import Dice
from secha.core.native import i64
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.effects import RiderSheet, Ward
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import WeaponSheet
from secha.hyperborea.model.state import Battle
from secha.hyperborea.rules import sums
from secha.hyperborea.tactics.chances import FACE, hit_chance, on_a_d20, times_rolled
from secha.hyperborea.tactics.might import gift_might, lore_of, menace
from secha.hyperborea.tactics.prospects import KEPT, effect_share, has_new_wards, share_of_hp

_WIDEST: Final = 40
"""Dice with more totals than this are judged by their mean."""
_MANNERS: Final = 3
"""A blow, a shot and a charge."""
_BEST_FACE: Final = 25
"""A 20, struck recklessly at one who is down (H11, H25). A shot's range counts for as much."""
_LEAST_KEPT: Final = 0.1
"""Of damage that he regenerates as fast as it is dealt."""


@final
@mypyc_attr(acyclic=True)
class Matchup:
    """What a weapon's hit does to any fighter of one sheet, given these figures."""

    def __init__(
        self,
        attacker: Fighter,
        target: Fighter,
        weapon: WeaponSheet,
        verb: Verb,
        bonus: i64,
        dr: i64,
        times: i64,
    ) -> None:
        self.sheet: Final = target.sheet
        self.bonus: Final = bonus
        self.dr: Final = dr
        self.times: Final = times
        ward = sums.weapon_ward(attacker, target, weapon, verb)
        self.gets_through: Final = 0.0 if ward.is_proof() else 1.0 - float(ward.chance) / 100.0
        doubled = sums.is_doubled(attacker, target, weapon, verb)
        means = [
            _mean_dealt(sums.damage_dice(weapon, verb, nth), times, bonus, doubled, dr, ward)
            for nth in range(len(weapon.routine))
        ]
        self.first: Final = means[0]
        self.mean: Final = sum(means, 0.0) / len(means)
        """Of the hits of a routine."""
        scars = not target.sheet.not_regenerated.isdisjoint(weapon.kinds)
        self.regrown: Final = 0.0 if scars else float(target.sheet.regenerates)

    def fits(self, target: Fighter, bonus: i64, dr: i64, times: i64) -> bool:
        alike = self.bonus == bonus and self.dr == dr and self.times == times
        return alike and self.sheet is target.sheet


def _mean_dealt(dice: Dice, times: i64, bonus: i64, doubled: bool, dr: i64, ward: Ward) -> float:
    if times > 1:
        dice = dice.times(times)
    bonus += ward.per_die * dice.size()
    lowest = dice.lowest() + bonus
    if dice.highest() - dice.lowest() > _WIDEST:
        scale = float(ward.scaled(2)) * (1.0 if doubled else 0.5)
        return max(0.0, (dice.mean() + float(bonus)) * scale - float(dr))
    mean = 0.0
    for chance in dice.chances():
        mean += chance * float(sums.damage_dealt(lowest, doubled, dr, ward))
        lowest += 1
    return mean


def size_up(
    fight: Battle, attacker: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb
) -> Matchup:
    """Few matchups come up in an encounter, so the weapon keeps them."""
    bonus = sums.damage_bonus(attacker, weapon, verb, None, target)
    dr = sums.damage_reduction(target, attacker)
    times: i64 = 1
    if attacker.sheet.backstab:
        times = times_rolled(fight, attacker, target, weapon, verb)
    if not weapon.matchups:
        weapon.matchups.extend([None] * (KEPT * _MANNERS))
    unusual = attacker.set_against == target.id or has_new_wards(target)
    if unusual or (target.sheet.wards and attacker.tally(t.ENCHANTMENT)):
        return Matchup(attacker, target, weapon, verb, bonus, dr, times)
    place = target.id % KEPT * _MANNERS + i64(verb is t.SHOOT) + 2 * i64(verb is t.CHARGE)
    kept = weapon.matchups[place]
    if isinstance(kept, Matchup) and kept.fits(target, bonus, dr, times):
        return kept
    matchup = Matchup(attacker, target, weapon, verb, bonus, dr, times)
    weapon.matchups[place] = matchup
    return matchup


def attacks_a_round(attacker: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb) -> float:
    """H14, H41. A run ends in a single one."""
    if verb is t.CHARGE or verb is t.MOVE_AND_ATTACK:
        return 1.0
    heroic = verb is t.ATTACK and target.sheet.hd <= attacker.sheet.heroic_hd != 0
    return float(sums.rate_of(attacker, weapon, verb)) * (1.0 if heroic else 0.5)


def round_share(
    fight: Battle, attacker: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb, hits: float
) -> float:
    """Of an average round's attacks, each of which has this chance to hit."""
    matchup = size_up(fight, attacker, target, weapon, verb)
    if matchup.gets_through == 0.0:
        return 0.0
    single = verb is t.CHARGE or verb is t.MOVE_AND_ATTACK
    damage = matchup.first if single else matchup.mean
    landing = hits * matchup.gets_through * attacks_a_round(attacker, target, weapon, verb)
    share = share_of_hp(target, damage)
    if matchup.regrown and 0.0 < share < 1.0:  # H39: as if all his side did as he does
        dealt = landing * damage * float(max(i64(1), fight.side_of(attacker).steady))
        share *= max(_LEAST_KEPT, 1.0 - matchup.regrown / max(dealt, FACE))
    for rider in weapon.riders:
        borne = _borne(rider, weapon, verb, hits)
        share += (1.0 - share) * borne * effect_share(fight, rider.effect, target, attacker)
    if target.lastings:
        share /= 1.0 + share * float(target.tally(t.IMAGES))
    return landing * share


def can_wound(fight: Battle, fighter: Fighter, foe: Fighter) -> bool:
    """With any weapon that he has left."""
    for weapon in fighter.sheet.weapons:
        verb = t.CHARGE if weapon.charge_only else t.ATTACK if weapon.melee else t.SHOOT
        bites = round_share(fight, fighter, foe, weapon, verb, 1.0) > 0.0
        hits = bites and sums.need_to_hit(fight, fighter, foe, weapon, verb) <= _BEST_FACE
        if hits and fighter.has_ammunition(weapon):
            return True
    return False


def has_nothing_to_fear(fight: Battle, fighter: Fighter, foe: Fighter) -> bool:
    """H32: plain weapons cannot harm him, and the foe has nothing better."""
    if not lore_of(fighter).is_beyond_steel:
        return False
    return gift_might(foe) + lore_of(foe).radiance == 0.0 and not can_wound(fight, foe, fighter)


def _borne(rider: RiderSheet, weapon: WeaponSheet, verb: Verb, hits: float) -> float:
    """H34: the part of the weapon's hits that bear it."""
    if rider.when == "charge" and verb is not t.CHARGE:
        return 0.0
    cycle = i64(1) if verb is t.CHARGE or verb is t.MOVE_AND_ATTACK else weapon.cycle
    places, borne = rider.attacks, 0.0
    if rider.when == "all_hit":
        borne = 1.0 / max(hits, FACE) if places >> cycle == 0 else 0.0
        while places:
            borne *= hits if places & 1 else 1.0
            places >>= 1
    else:
        for place in range(cycle):
            borne += float(places >> place & 1)
    if rider.natural:
        borne *= min(1.0, on_a_d20(rider.natural) / max(hits, FACE))
    return borne / float(cycle)


def attack_share(
    fight: Battle, attacker: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb
) -> float:
    """Of a round's attacks. A blow that only a reckless attack could land still counts a little."""
    hits = hit_chance(fight, attacker, target, weapon, verb)
    if hits == 0.0 and verb is not t.SHOOT:
        hits = _reckless_chance(fight, attacker, target, weapon, verb) / 2.0
    share = round_share(fight, attacker, target, weapon, verb, hits)
    if target.sheet.powers and verb is not t.SHOOT:
        for retort in lore_of(target).retorts:  # H34: what each hit costs him
            share *= 1.0 - 0.9 * max(0.0, effect_share(fight, retort, attacker, target))
    return share


def _reckless_chance(
    fight: Battle, attacker: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb
) -> float:
    return hit_chance(fight, attacker, target, weapon, verb, t.RECKLESS)


def attack_worth(
    fight: Battle, attacker: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb
) -> float:
    return attack_share(fight, attacker, target, weapon, verb) * menace(target)
