"""Spells and potions, each weighed by what it would do to all whom it touches."""

from typing import Final

from secha.core.actions import PLAINLY, Action, Verb
from secha.core.native import i64
from secha.hyperborea.ground.places import (
    feet_between,
)
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import ALLIES, ENEMIES, EffectSheet, SpellSheet
from secha.hyperborea.powers import magic
from secha.hyperborea.powers.effects import is_immune
from secha.hyperborea.rules import legality
from secha.hyperborea.tactics import worth as weigh
from secha.hyperborea.tactics.survey import Choice, Survey
from secha.hyperborea.tactics.targets import shortlist

_POINT_SHARES: Final = [0.05, 0.08, 0.06, 0.005, 0.005]
"""What a point of each bonus adds to a fighter, in the order of BONUSES."""
_UNSEEN_SHARE: Final = 0.4
_REVIVED_SHARE: Final = 0.6
_BEATEN: Final = 0.1
"""Nothing is spent on an enemy with less than this part of our might."""
_CROWD: Final = 12
"""Enemies enough for one more casting of the same spell in a turn."""


def best_magic(survey: Survey, caster: Fighter) -> Choice | None:
    best: Choice | None = None
    if survey.theirs >= _BEATEN * survey.ours:
        for spell in caster.sheet.spells:
            best = better(best, best_casting(survey, caster, spell, t.CAST))
        if best is not None and magic.must_concentrate(survey.fight, caster):
            best.worth *= 1.0 - weigh.failure_chance(caster, "sorcery")
        for potion in caster.sheet.potions:
            best = better(best, best_casting(survey, caster, potion, t.DRINK))
    return best


def better(one: Choice | None, other: Choice | None) -> Choice | None:
    if one is None or other is None:
        return one or other
    if one.worth == other.worth:
        return other if other.action.target < one.action.target else one
    return other if other.worth > one.worth else one


def best_casting(survey: Survey, caster: Fighter, spell: SpellSheet, verb: Verb) -> Choice | None:
    """An area is tried on its target and as far beyond him as it will go, clear of friends."""
    if caster.uses_left(spell) == 0 or _is_cast_already(survey, caster, spell):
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
    if legality.spell_objection(caster, spell, target, amount) is not None:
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
        mends = effect.healing is not None or effect.cures != 0
        aims = survey.patients() if mends else []
        return aims if caster in aims or caster.id in survey.tended else [caster, *aims]
    one_will_do = magic.spreads(spell) or spell.hit_dice is not None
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
    if is_immune(effect, target) and spell.hit_dice is None and not magic.spreads(spell):
        return 0.0
    if spell.targets > 1 or magic.spreads(spell):
        if survey.sweeps_left == 0:
            return 0.0
        survey.sweeps_left -= 1
    victims = magic.caught(fight, caster, spell, target, amount)
    if spell.hit_dice is not None:
        victims = magic.overcome(victims, i64(spell.hit_dice.mean()))
    lone = spell.lone_modifier if len(victims) == 1 else 0
    worth = 0.0
    for victim in victims:
        harm = weigh.effect_share(effect, victim, lone) - _help_share(effect, victim)
        if victim.side != caster.side:
            worth += harm * weigh.menace(victim, caster) if victim.is_able() else 0.0
        elif harm > 0.0:
            return 0.0
        elif harm < 0.0:
            worth -= harm * weigh.might(victim) * survey.theirs / survey.ours
    if spell.attack_roll and spell.affects == ENEMIES:
        worth *= weigh.hit_chance(fight, caster, target, caster.sheet.fists, t.CAST)
    return worth


def _help_share(effect: EffectSheet, target: Fighter) -> float:
    """How much an effect adds to him; below 0 for a curse."""
    if is_immune(effect, target):
        return 0.0
    share = 0.0 if effect.healing is None else _healing_share(target, effect.healing.mean())
    if target.has(effect.cures):
        share += _REVIVED_SHARE if not target.can_attack() else 0.1
    if not target.is_steady():
        return share
    if effect.condition == t.INVISIBLE and not target.has(t.INVISIBLE):
        share += _UNSEEN_SHARE * weigh.lasting_share(effect)
    if effect.bonuses and not _is_under(effect, target):
        for kind, points in enumerate(effect.bonuses):
            share += _POINT_SHARES[kind] * float(points) * weigh.lasting_share(effect)
    return share * weigh.failure_chance(target, effect.save, effect.save_modifier)


def _healing_share(patient: Fighter, healing: float) -> float:
    """Only the badly hurt are healed, and the fallen the sooner the likelier they are to get up."""
    if patient.hp <= 0:
        return _REVIVED_SHARE * min(1.0, healing / float(2 - 2 * patient.hp))
    if 2 * patient.hp > patient.full_hp or not patient.is_steady():
        return 0.0
    healed = min(healing, float(patient.full_hp - patient.hp))
    return max(0.0, healed) / (float(patient.hp) + max(0.0, healed))


def _is_under(effect: EffectSheet, fighter: Fighter) -> bool:
    source = effect.name.en or effect.name.text
    return any(lasting.source == source for lasting in fighter.lastings)
