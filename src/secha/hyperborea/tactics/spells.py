"""Spells and potions, each weighed by what it would do to all whom it touches."""

from typing import Final

from secha.core.actions import PLAINLY, Action, Verb
from secha.core.native import i64
from secha.hyperborea.ground.places import (
    feet_between,
)
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import ALLIES, ENEMIES, SpellSheet
from secha.hyperborea.powers import aiming, magic
from secha.hyperborea.powers.effects import is_immune
from secha.hyperborea.powers.turning import need_to_turn, undead_near
from secha.hyperborea.rules import legality
from secha.hyperborea.tactics import worth as weigh
from secha.hyperborea.tactics.survey import Choice, Survey
from secha.hyperborea.tactics.targets import shortlist

_BEATEN: Final = 0.1
"""Nothing is spent on an enemy with less than this part of our might."""
_USUALLY_TURNED: Final = 7
_CROWD: Final = 12
"""Enemies enough for one more casting of the same spell in a turn."""


def best_magic(survey: Survey, caster: Fighter) -> Choice | None:
    best: Choice | None = None
    if survey.theirs >= _BEATEN * survey.ours:
        for spell in caster.sheet.spells:
            casting = best_casting(survey, caster, spell, t.CAST)
            if casting is not None and magic.must_concentrate(survey.fight, caster, spell):
                casting.worth *= 1.0 - weigh.failure_chance(caster, "sorcery")
            best = better(best, casting)
        for power in caster.sheet.powers:
            if power.turns_undead:
                best = better(best, _turning(survey, caster, power))
            elif power.when == "action":
                best = better(best, best_casting(survey, caster, power, t.USE))
        for potion in caster.sheet.potions:
            best = better(best, best_casting(survey, caster, potion, t.DRINK))
    return best


def _turning(survey: Survey, cleric: Fighter, power: SpellSheet) -> Choice | None:
    action = Action(t.USE, cleric.id, cleric.id, power.effect.item)
    if legality.action_objection(survey.fight, action) is not None:
        return None
    worth = 0.0
    for foe in undead_near(survey.fight, cleric)[:_USUALLY_TURNED]:
        worth += weigh.menace(foe, cleric) * float(need_to_turn(cleric, foe)) / 12.0
    return Choice(action, worth)


def better(one: Choice | None, other: Choice | None) -> Choice | None:
    if one is None or other is None:
        return one or other
    if one.worth == other.worth:
        return other if other.action.target < one.action.target else one
    return other if other.worth > one.worth else one


def best_casting(survey: Survey, caster: Fighter, spell: SpellSheet, verb: Verb) -> Choice | None:
    """An area is tried on its target and as far beyond him as it will go, clear of friends."""
    if aiming.use_objection(caster, spell) is not None or _is_cast_already(survey, caster, spell):
        return None
    best: Choice | None = None
    for target in _aims(survey, caster, spell):
        best = better(best, _casting(survey, caster, spell, verb, target, 0))
        if spell.area > 1:
            best = better(best, _casting(survey, caster, spell, verb, target, spell.area // 2))
    return best


def _casting(
    survey: Survey, caster: Fighter, spell: SpellSheet, verb: Verb, target: Fighter, amount: i64
) -> Choice | None:
    if aiming.spell_objection(caster, spell, target, amount) is not None:
        return None
    worth = _worth(survey, caster, spell, target, amount)
    if worth <= 0.0:
        return None
    return Choice(Action(verb, caster.id, target.id, spell.effect.item, PLAINLY, amount), worth)


def _is_cast_already(survey: Survey, caster: Fighter, spell: SpellSheet) -> bool:
    if spell.targets == 1 or not survey.mass_spells:
        return False
    castings = i64(survey.mass_spells.count(spell.name.text))
    if spell.affects == ALLIES:
        return castings > 0
    return castings * _CROWD >= survey.fight.able_enemies(caster)


def _aims(survey: Survey, caster: Fighter, spell: SpellSheet) -> list[Fighter]:
    """In file order, so that the choice does not hang on how the bands came to be listed."""
    fight, effect = survey.fight, spell.effect
    if spell.range == 0:
        return [caster]
    if spell.affects == ALLIES:
        mends = any(not part.lasts for part in effect.parts)
        aims = survey.patients() if mends else []
        return aims if caster in aims or caster.id in survey.tended else [caster, *aims]
    one_will_do = aiming.spreads(spell) or spell.hit_dice is not None
    foes: list[Fighter] = []
    for band in fight.line.bands:
        if (
            band.side == caster.side
            or band.routed
            or feet_between(band.first(), caster) > spell.range
        ):
            continue
        foes += [band.first()] if one_will_do else shortlist(fight, band, False)
    return sorted(foes, key=lambda foe: foe.id)


def _worth(
    survey: Survey, caster: Fighter, spell: SpellSheet, target: Fighter, amount: i64
) -> float:
    """Nothing, if it would harm a friend."""
    fight, effect = survey.fight, spell.effect
    if is_immune(effect, target) and spell.hit_dice is None and not aiming.spreads(spell):
        return 0.0
    if spell.targets > 1 or aiming.spreads(spell):
        if survey.sweeps_left == 0:
            return 0.0
        survey.sweeps_left -= 1
    victims = aiming.caught(fight, caster, spell, target, amount)
    if spell.hit_dice is not None:
        victims = aiming.overcome(victims, i64(spell.hit_dice.mean()))
    lone = spell.lone_modifier if len(victims) == 1 else 0
    worth = 0.0
    for victim in victims:
        harm = weigh.effect_share(effect, victim, lone)
        if victim.side != caster.side:
            worth += harm * weigh.menace(victim, caster) if victim.is_able() else 0.0
        elif harm > 0.0:
            return 0.0
        elif harm < 0.0:
            worth -= harm * weigh.might(victim) * survey.theirs / survey.ours
    if spell.volley is not None:
        worth *= max(1.0, spell.volley.mean())
    if spell.attack_roll and spell.affects == ENEMIES:
        worth *= weigh.hit_chance(fight, caster, target, spell.touch, spell.touch_verb())
    return worth
