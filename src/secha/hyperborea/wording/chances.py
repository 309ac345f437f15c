"""How an attack or a spell may turn out, from the same sums that will decide it."""

from bisect import bisect_left
from collections.abc import Callable

from secha.core.actions import NOBODY, Action
from secha.core.dice import Dice
from secha.core.messages import Sense
from secha.core.views import Chance
from secha.hyperborea.fight import HyperboreaFight
from secha.hyperborea.ground.places import after_moving
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.powers.aiming import caught
from secha.hyperborea.powers.effects import effect_damage, passes_over, save_modifier
from secha.hyperborea.powers.turning import D12, need_to_turn, undead_near
from secha.hyperborea.powers.wards import ward_against
from secha.hyperborea.rules import legality
from secha.hyperborea.tactics.chances import (
    MOST_TOTALS,
    deadliness,
    failure_chance,
    hit_chance,
    loosening_chance,
)

_MANOEUVRES = {
    t.PIN: Sense("h", "pinned"),
    t.SHOVE: Sense("h", "off balance"),
    t.DISARM: Sense("h", "disarmed"),
}
_ATTACKS = (t.ATTACK, t.SHOOT, t.CHARGE, t.MOVE_AND_ATTACK, t.MOVE_AND_SHOOT, *_MANOEUVRES)


def chances(action: Action, fight: HyperboreaFight) -> list[Chance]:
    """Of the first attack, or of a spell on the fighter named. First strikes are left out."""
    actor = fight.fighters[action.actor]
    if action.verb is t.CAST or action.verb is t.USE:
        return _of_a_spell(fight, action, actor, fight.fighters[action.target])
    if action.verb not in _ATTACKS:
        return []
    verb, weapon = action.verb, actor.sheet.weapons[action.item]
    if verb is t.MOVE_AND_SHOOT:
        verb, actor = t.SHOOT, after_moving(actor, action.amount)
    if action.target != NOBODY:
        target: Fighter | None = fight.fighters[action.target]
    elif legality.is_run_in(verb):
        target = legality.goal_at_hand(fight, actor)
    else:
        target = legality.target_at_hand(fight, actor, weapon, verb)
    if target is None:
        return []
    hit = hit_chance(fight, actor, target, weapon, verb, action.style)
    if verb in _MANOEUVRES:
        works = (
            loosening_chance(target) if verb is t.DISARM else failure_chance(target, "avoidance")
        )
        return [Chance(Sense("h", "hit"), hit), Chance(_MANOEUVRES[verb], hit * works)]
    return [
        Chance(Sense("h", "hit"), hit),
        *_felling(hit * deadliness(fight, actor, target, weapon, verb)),
    ]


def _of_a_spell(
    fight: HyperboreaFight, action: Action, caster: Fighter, target: Fighter
) -> list[Chance]:
    spell = caster.sheet.used_by(action.verb)[action.item]
    touching = (one for one in spell.effect.with_further() if not passes_over(one, target))
    effect = next(touching, spell.effect)
    if spell.turns_undead:
        need = max((need_to_turn(caster, foe) for foe in undead_near(fight, caster)), default=0)
        return [Chance(Sense("h", "turns"), 1.0 - D12.chance_at_least(need + 1))]
    if target.side == caster.side or spell.hit_dice is not None:
        return []
    ward = ward_against(target, effect.kinds)
    works = 0.0 if passes_over(effect, target) or ward.is_proof() else 1.0
    works *= 1.0 - ward_against(target, effect.resisted_as).chance / 100
    if spell.attack_roll:
        works *= hit_chance(fight, caster, target, spell.touch, spell.touch_verb())
    alone = spell.lone_modifier and len(caught(fight, caster, spell, target, action.amount)) == 1
    modifier = save_modifier(effect, target) + alone * spell.lone_modifier
    fails = failure_chance(target, effect.save, modifier, caster)
    fells = 0.0
    if effect.damage is not None and effect.delay is None and spell.volley is None:
        dice = Dice(0, 1, caster.hp) if effect.by_own_hp else effect.damage
        dice, hp = dice.plus(ward.per_die * dice.size()), target.hp + target.tally(t.TEMPORARY_HP)
        fells = fails * _chance_that(dice, lambda n: effect_damage(n, False, ward) >= hp)
        if effect.halves:
            halved = _chance_that(dice, lambda n: effect_damage(n, True, ward) >= hp)
            fells += (1 - fails) * halved
    return [Chance(Sense("h", "full effect"), works * fails), *_felling(works * fells)]


def _chance_that(dice: Dice, holds: Callable[[int], bool]) -> float:
    """Of a test that, once passed, every higher total passes. 0 if the dice are too many."""
    if dice.highest() - dice.lowest() > MOST_TOTALS:
        return 0.0
    totals = range(dice.lowest(), dice.highest() + 1)
    return dice.chance_at_least(dice.lowest() + bisect_left(totals, True, key=holds))


def _felling(chance: float) -> list[Chance]:
    return [Chance(Sense("h", "fells"), min(chance, 1.0))] if chance else []
