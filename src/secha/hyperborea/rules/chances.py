"""How an attack or a spell may turn out, from the same sums that will decide it."""

from bisect import bisect_left
from collections.abc import Callable

from secha.core.actions import NOBODY, Action
from secha.core.dice import Dice
from secha.core.messages import Sense
from secha.core.views import Chance
from secha.hyperborea.fight import HyperboreaFight
from secha.hyperborea.ground.places import (
    after_moving,
)
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.powers.effects import effect_damage, is_immune
from secha.hyperborea.powers.magic import caught
from secha.hyperborea.rules import legality
from secha.hyperborea.tactics import worth

_MANOEUVRES = {
    t.PIN: Sense("h", "pinned"),
    t.SHOVE: Sense("h", "off balance"),
    t.DISARM: Sense("h", "disarmed"),
}
_ATTACKS = (t.ATTACK, t.SHOOT, t.CHARGE, t.MOVE_AND_ATTACK, t.MOVE_AND_SHOOT, *_MANOEUVRES)


def chances(action: Action, fight: HyperboreaFight) -> list[Chance]:
    """Of the first attack, or of a spell on the fighter named. First strikes are left out."""
    actor = fight.fighters[action.actor]
    if action.verb is t.CAST:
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
    hit = worth.hit_chance(fight, actor, target, weapon, verb, action.style)
    if verb in _MANOEUVRES:
        works = (
            worth.loosening_chance(target)
            if verb is t.DISARM
            else worth.failure_chance(target, "avoidance")
        )
        return [Chance(Sense("h", "hit"), hit), Chance(_MANOEUVRES[verb], hit * works)]
    return [
        Chance(Sense("h", "hit"), hit),
        *_felling(hit * worth.deadliness(actor, target, weapon, verb)),
    ]


def _of_a_spell(
    fight: HyperboreaFight, action: Action, caster: Fighter, target: Fighter
) -> list[Chance]:
    spell = caster.sheet.spells[action.item]
    effect = spell.effect
    if target.side == caster.side or spell.hit_dice is not None:
        return []
    works = 0.0 if is_immune(effect, target) else 1.0
    if spell.attack_roll:
        works *= worth.hit_chance(fight, caster, target, caster.sheet.fists, t.CAST)
    alone = spell.lone_modifier and len(caught(fight, caster, spell, target, action.amount)) == 1
    fails = worth.failure_chance(
        target, effect.save, effect.save_modifier + alone * spell.lone_modifier
    )
    fells = 0.0
    if effect.damage is not None:
        fells = fails * _chance_that(effect.damage, lambda n: effect_damage(n, False) >= target.hp)
        if effect.halves:
            halved = _chance_that(effect.damage, lambda n: effect_damage(n, True) >= target.hp)
            fells += (1 - fails) * halved
    return [Chance(Sense("h", "full effect"), works * fails), *_felling(works * fells)]


def _chance_that(dice: Dice, holds: Callable[[int], bool]) -> float:
    """Of a test that, once passed, every higher total passes. 0 if the dice are too many."""
    if dice.highest() - dice.lowest() > worth.MOST_TOTALS:
        return 0.0
    totals = range(dice.lowest(), dice.highest() + 1)
    return dice.chance_at_least(dice.lowest() + bisect_left(totals, True, key=holds))


def _felling(chance: float) -> list[Chance]:
    return [Chance(Sense("h", "fells"), min(chance, 1.0))] if chance else []
