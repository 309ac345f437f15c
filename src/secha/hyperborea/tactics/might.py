"""What a fighter counts for, whomever he faces.

His *might* is roughly the damage that his weapons deal in a round, and his *menace* that with his
powers. The *worth* of a deed is the menace that it takes out of the fight: felling a fighter is
worth all of his, a wound its share.
"""

import math
from typing import Final, final

from secha.core.actions import Verb
from secha.core.native import i64
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.effects import EffectSheet, Part
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import (
    NO_MORALE,
    PLAIN,
    UNLIMITED,
    Sheet,
    SpellSheet,
    WeaponSheet,
)
from secha.hyperborea.model.state import Side
from secha.hyperborea.powers.aiming import spreads
from secha.hyperborea.powers.boons import Bonus, Dispel, Summons
from secha.hyperborea.powers.harms import Condition, Drain, Ongoing
from secha.hyperborea.powers.wards import ward_against
from secha.hyperborea.rules import sums
from secha.hyperborea.rules.morale import TWO_D6
from secha.hyperborea.tactics.chances import on_a_d20

LOOKAHEAD: Final = 4.0
"""Rounds that a fight is expected to go on."""
_UNCAST: Final = 0.2
"""What has few uses may never find its moment, and counts for this much of its might."""
_FIRST_BLOOD: Final = 0.15
_LEAST_NERVE: Final = 0.4
_CHECKS: Final = 1.5
"""Of morale, in a usual fight."""
_BEYOND_STEEL: Final = 3.0
STOLEN: Final = 1.5
"""What harm is worth that heals him who deals it."""
_USUAL_AC: Final = 6
_USUAL_HP: Final = 12.0
_USUAL_BAND: Final = 4.0
_HP_A_DIE: Final = 4.5
_OUT_OF_IT: Final = t.UNABLE | t.ROUTED
_PLAIN_STEEL: Final = frozenset(["weapons", PLAIN])


@final
class Gift:
    """A spell, a potion or a power that takes an action. The rules' own sheet is slower to read."""

    def __init__(self, spell: SpellSheet, verb: Verb) -> None:
        self.spell: Final = spell
        self.verb: Final = verb
        self.effect: Final = spell.effect
        self.harms: Final = spell.harms
        self.range: Final[i64] = spell.range
        self.spreads: Final = spreads(spell)
        self.for_many: Final = self.spreads or spell.targets > 1
        self.mends: Final = any(not part.lasts and not part.harms for part in spell.effect.parts)
        self.dispels: Final = any(isinstance(part, Dispel) for part in spell.effect.parts)
        self.spurs: Final = not spell.harms and any(_spurs(part) for part in spell.effect.parts)
        """It is of use only to one whose blows can wound."""
        self.hinders: Final = spell.harms and not any(
            one.damage is not None or one.by_own_hp or any(can_fell(part) for part in one.parts)
            for one in spell.effect.with_further()
        )
        """And no more."""
        self.is_limited: Final = spell.uses != UNLIMITED
        self.might: Final = _power_might(spell) if spell.harms else _hp_summoned(spell.effect)
        self.utmost: Final = STOLEN if spell.effect.steals_hp else 1.0
        """Of a victim's menace."""
        self._uses: Final[i64] = spell.uses
        self._slot: Final[i64] = spell.slot

    def is_left_to(self, owner: Fighter) -> bool:
        return not self.is_limited or i64(owner.spent[self._slot]) < self._uses


@final
class Lore:
    """All that follows from a sheet alone."""

    def __init__(self, sheet: Sheet) -> None:
        fresh = Fighter(0, 0, sheet)
        for weapon in sheet.weapons:
            weapon.usual_might = _weigh_weapon(fresh, weapon)
        arms = sheet.weapons[: max(1, len(sheet.weapons) - 1)]
        self.arms: Final = [one for one in arms if not one.charge_only] or [sheet.fists]
        self.might: Final = max([weapon.usual_might for weapon in self.arms])
        self.missiles: Final = [weapon for weapon in arms if weapon.missile]
        self.for_melee: Final = [
            weapon for weapon in sheet.weapons if weapon.melee and not _is_a_spare(sheet, weapon)
        ]
        gifts = [
            Gift(spell, verb)
            for verb in (t.CAST, t.USE, t.DRINK)
            for spell in sheet.used_by(verb)
            if spell.when == "action" and not spell.by_hand
        ]
        self.gifts: Final = sorted(gifts, key=lambda gift: (gift.for_many, -gift.might))
        """Those that are quick to weigh come first, and may spare him the rest."""
        self.threats: Final = sorted(
            [one for one in gifts if one.might], key=lambda gift: -gift.might
        )
        unbidden = [one for one in sheet.powers if one.when in ("gaze", "aura") and one.harms]
        self.radiance: Final = sum([_power_might(one) / 2.0 for one in unbidden], 0.0)
        self.retorts: Final = [one.effect for one in sheet.powers if one.when == "struck"]
        self.routs: Final = 0.0 if sheet.ml == NO_MORALE else TWO_D6.chance_at_least(sheet.ml + 1)
        """His chance to fail a morale check."""
        self.nerve: Final = math.pow(max(_LEAST_NERVE, 1.0 - self.routs), _CHECKS)
        """His chance to stay to the end."""
        self.is_beyond_steel: Final = ward_against(fresh, _PLAIN_STEEL).is_proof()
        self.shakes_his_side: Final = sheet.leader and sheet.ml != NO_MORALE
        self.last_weighed: tuple[list[int] | None, float] = (None, 0.0)
        """A fighter's `spent`, which is never changed in place, and his `gift_might` with it."""


def lore_of(fighter: Fighter) -> Lore:
    lore = fighter.sheet.lore
    return lore if isinstance(lore, Lore) else _learn(fighter.sheet)


def _learn(sheet: Sheet) -> Lore:
    lore = Lore(sheet)
    sheet.lore = lore
    return lore


def _is_a_spare(sheet: Sheet, weapon: WeaponSheet) -> bool:
    """Whether it is of no use in melee while he has an earlier one, which he cannot throw."""
    kept = [one for one in sheet.weapons[: weapon.index] if not (one.missile or one.charge_only)]
    if weapon is sheet.fists:
        return len(kept) > 0
    has_a_knack = sheet.backstab or weapon.settable or len(weapon.riders) > 0
    return not has_a_knack and any(_outclasses(one, weapon) for one in kept)


def _outclasses(one: WeaponSheet, other: WeaponSheet) -> bool:
    alike = one.kinds == other.kinds and one.plus == other.plus and one.totals == other.totals
    as_long = one.wc >= other.wc and one.ranks >= other.ranks
    as_deft = one.to_hit >= other.to_hit and one.melee_rate >= other.melee_rate
    as_heavy = all(
        ours.mean() >= theirs.mean() and ours.highest() >= theirs.highest()
        for ours in one.melee_routine
        for theirs in other.melee_routine
    )
    return alike and as_long and as_deft and as_heavy


def weapons_to_weigh(fighter: Fighter, verb: Verb) -> list[WeaponSheet]:
    if verb is t.SHOOT:
        return lore_of(fighter).missiles
    return fighter.sheet.weapons if fighter.dropped else lore_of(fighter).for_melee


def _weigh_weapon(fighter: Fighter, weapon: WeaponSheet) -> float:
    """Against a middling enemy."""
    verb = t.ATTACK if weapon.melee else t.SHOOT
    damage = float(sums.damage_bonus(fighter, weapon, verb))
    damage += sum([dice.mean() for dice in weapon.routine]) / len(weapon.routine)
    if weapon.melee:
        damage += weapon.melee_routine[0].mean() - weapon.routine[0].mean()
    for rider in weapon.riders:
        often = 1.0 if rider.when == "hit" and not rider.natural else 0.25
        damage += often * _effect_might(rider.effect) * 0.7
    sheet = fighter.sheet
    skill = sheet.fa + weapon.to_hit + (sheet.st_to_hit if weapon.melee else sheet.dx_to_hit)
    chance = on_a_d20(sums.HITS_ON - _USUAL_AC - skill)
    return max(0.05, chance) * max(1.0, damage) * float(sums.rate_of(fighter, weapon, verb)) / 2.0


def _effect_might(effect: EffectSheet) -> float:
    damage = 0.0 if effect.damage is None else effect.damage.mean()
    gravity = min(1.0, sum([_gravity(part) for part in effect.parts if part.harms], 0.0))
    return (damage + _USUAL_HP * gravity) * (0.7 if effect.save else 1.0)


def _gravity(part: Part) -> float:
    """The share of a middling fighter that it takes out."""
    if isinstance(part, Condition) and part.bit & (_OUT_OF_IT | t.STUNNED):
        return 1.0
    if isinstance(part, Drain) and part.levels == 0:
        return float(part.hp + part.st + part.dx) / _USUAL_HP
    return 0.5


def can_fell(part: Part) -> bool:
    """Whether it wounds or takes him out of the fight, and does not merely hinder."""
    if isinstance(part, Condition):
        return part.bit & _OUT_OF_IT != 0
    return isinstance(part, (Drain, Ongoing))


def _spurs(part: Part) -> bool:
    if isinstance(part, Bonus) and part.enchantment <= 0:
        return part.values[t.TO_HIT_BONUS] + part.values[t.DAMAGE_BONUS] > 0
    return isinstance(part, Condition) and part.bit == t.HASTED


def _power_might(power: SpellSheet) -> float:
    """Of one use."""
    shots = 1.0 if power.volley is None else power.volley.mean()
    victims = 2.0 if power.targets > 1 or power.when != "action" else 1.0
    if power.area and power.effect.damage is not None:  # a blast wounds even those who save
        victims = _USUAL_BAND
    if power.hit_dice is not None:
        victims = max(victims, min(power.hit_dice.mean() * _HP_A_DIE / _USUAL_HP, _USUAL_BAND))
    return _effect_might(power.effect) * shots * victims * (0.5 if power.attack_roll else 1.0)


def _hp_summoned(effect: EffectSheet) -> float:
    calls = [part for part in effect.parts if isinstance(part, Summons)]
    return _HP_A_DIE * sum([call.dice.mean() * max(0.5, float(call.hd)) for call in calls], 0.0)


def weapon_might(fighter: Fighter, weapon: WeaponSheet) -> float:
    lore_of(fighter)
    return weapon.usual_might


def might(fighter: Fighter) -> float:
    """With the best weapon that he can use from his rank."""
    if fighter.rank == 1 and not fighter.dropped:
        return lore_of(fighter).might
    return _hampered_might(fighter)


def _hampered_might(fighter: Fighter) -> float:
    best = 0.1
    for weapon in lore_of(fighter).arms:
        if fighter.carries(weapon) and (fighter.rank <= weapon.ranks or not weapon.melee):
            best = max(best, weapon.usual_might)
    return best


def gift_might(owner: Fighter) -> float:
    """Of the mightiest that he has left, for each of the rounds to come."""
    lore = lore_of(owner)
    spent, mightiest = lore.last_weighed
    if spent is not owner.spent:
        mightiest = 0.0
        for gift in lore.threats:
            if gift.is_left_to(owner):
                mightiest = gift.might * (_UNCAST if gift.is_limited else 2.0 * _UNCAST)
                break
        lore.last_weighed = (owner.spent, mightiest)
    return mightiest


def menace(enemy: Fighter) -> float:
    """What felling him is worth. A leader's fall may rout his side; those who run hardly matter."""
    if enemy.has(t.ROUTED | t.FLEEING):
        return 0.001
    lore = lore_of(enemy)
    total = might(enemy) + lore.radiance + (gift_might(enemy) if lore.gifts else 0.0)
    return total * (1.5 if lore.shakes_his_side else 1.0) * (1.0 if enemy.can_act() else 0.6)


def claim_on_magic(enemy: Fighter) -> float:
    """Powers go first to one whom plain weapons cannot harm: the rest can be left to those."""
    return menace(enemy) * (_BEYOND_STEEL if lore_of(enemy).is_beyond_steel else 1.0)


def priority(side: Side, enemy: Fighter) -> float:
    """H27: his menace, as morale bears on it. The timid may run anyway, if anybody at all dies."""
    claim = menace(enemy) * lore_of(enemy).nerve
    if side.fired & t.FIRST_DEATH or enemy.sheet.summoned:  # H38: his death shakes nobody
        return claim
    for place in range(i64(-1), i64(1)):  # a side is judged by its two ends
        end = side.members[place]
        if not end.has(t.GONE) and lore_of(end).routs:
            claim += lore_of(end).routs * might(end) * float(side.steady) * _FIRST_BLOOD
    return claim
