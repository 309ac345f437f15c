"""H30, H36: whom a spell or a power reaches, and whether it may be used. It changes nothing."""

from secha.core.actions import Objection
from secha.core.native import i64
from secha.hyperborea.ground.places import REACH, feet_between
from secha.hyperborea.ground.reach import feet_ahead, feet_past
from secha.hyperborea.model import objections as no
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import ALLIES, ENEMIES, SpellSheet
from secha.hyperborea.model.state import Battle
from secha.hyperborea.powers.effects import is_immune


def is_meant_for(spell: SpellSheet, caster: Fighter, other: Fighter) -> bool:
    if spell.affects == ENEMIES:
        return other.side != caster.side
    return other.side == caster.side or spell.affects != ALLIES


def spreads(spell: SpellSheet) -> bool:
    return spell.area > 0 or spell.line > 0


def may_single_out(spell: SpellSheet) -> bool:
    return spell.targets > 1 and spell.range > 0 and spell.hit_dice is None and not spreads(spell)


def is_resting(owner: Fighter, power: SpellSheet) -> bool:
    """H36: it has had its use for the fight, or its pause is not over."""
    may_rest = power.once or power.pause > 0
    return may_rest and owner.find(t.PAUSED, str(power.slot)) is not None


def use_objection(owner: Fighter, spell: SpellSheet) -> Objection | None:
    """Why he cannot use it on anybody."""
    if owner.uses_left(spell) == 0:
        return no.NO_SLOT if spell.takes_slot else no.USED_UP
    if spell.effect.source == "spell" and owner.has(t.SILENCED):  # H38
        return no.SILENCED
    if is_resting(owner, spell):
        return no.ONCE_A_FIGHT if spell.once else no.NOT_READY
    unready = spell.ready_on > 0 and owner.find(t.READY, str(spell.slot)) is None
    return no.NOT_READY if unready else None


def free_powers(fighter: Fighter) -> list[SpellSheet]:
    """Those that he could use now, and is not still under."""
    return [
        power
        for power in fighter.sheet.powers
        if power.when == "free"
        and fighter.can_attack()
        and use_objection(fighter, power) is None
        and not fighter.is_under(power.effect)
    ]


def spell_objection(
    caster: Fighter, spell: SpellSheet, target: Fighter | None, amount: i64 = 0
) -> Objection | None:
    """H30: of a spell, a potion or a power."""
    refusal = use_objection(caster, spell)
    if refusal is not None or target is None:
        return refusal or no.BAD_TARGET
    if target.has(t.GONE):
        return no.TARGET_GONE
    if spell.range == 0 and target is not caster:
        return no.OUT_OF_SPELL_RANGE
    if not is_meant_for(spell, caster, target) and not (spell.range == 0 and spreads(spell)):
        return no.BAD_TARGET
    if spell.from_owner and target is caster:
        return no.BAD_TARGET
    if not 0 <= amount <= widest_aim(spell):
        return no.BAD_TARGET
    touches = spell.range <= REACH and target.side != caster.side
    if touches and (caster.has(t.ALOFT) or target.has(t.ALOFT)):  # H43
        return no.IN_THE_AIR
    reach = feet_between(caster, target) + (amount if spell.area else 0)
    return no.OUT_OF_SPELL_RANGE if reach > spell.range else None


def widest_aim(spell: SpellSheet) -> i64:
    """The highest `amount` of an action that uses it."""
    if spell.range == 0:
        return 0
    return spell.area // 2 if spell.area else i64(may_single_out(spell))


def caught(
    fight: Battle, caster: Fighter, spell: SpellSheet, target: Fighter, amount: i64 = 0
) -> list[Fighter]:
    """Whom it would touch if used on the target, in the order taken; before any roll."""
    inside = in_its_way(fight, caster, spell, target, amount)
    if len(inside) == 1:
        return inside
    ranked: list[tuple[int, int, int]] = []
    for other in inside:
        away = abs(int(feet_past(fight, caster, target, other) - amount))
        if spell.hit_dice is not None:
            ranked.append((other.sheet.hd, away, other.id))
        elif spell.from_owner:  # H36: the nearest first, and of those the able
            ahead = feet_ahead(fight, caster, target, other)
            ranked.append((ahead, -1 if other is target else int(not other.is_able()), other.id))
        else:
            ranked.append((0, -1 if other is target else away, other.id))
    ranked.sort()
    return [fight.fighters[who] for _, _, who in ranked[: spell.targets]]


def in_its_way(
    fight: Battle, caster: Fighter, spell: SpellSheet, target: Fighter, amount: i64
) -> list[Fighter]:
    """All of whom it will take its number."""
    if not spreads(spell) and (spell.targets == 1 or spell.range == 0 or amount == 1):
        return [target]
    return [
        other
        for other in fight.fighters
        if not other.has(t.GONE)
        and is_meant_for(spell, caster, other)
        and _is_inside(fight, caster, spell, target, amount, other)
        and (spell.hit_dice is None or (other.is_able() and not is_immune(spell.effect, other)))
    ]


def _is_inside(
    fight: Battle, caster: Fighter, spell: SpellSheet, target: Fighter, amount: i64, other: Fighter
) -> bool:
    if spell.from_owner:  # his allies on his own spot stand beside him, and not in front
        ahead = feet_ahead(fight, caster, target, other)
        return i64(other.side == caster.side) <= ahead <= spell.line
    past = feet_past(fight, caster, target, other) - amount
    if spell.area:
        at_its_heart = other is caster and spell.range == 0 and spell.harms
        return 2 * abs(int(past)) <= spell.area and not at_its_heart
    if spell.line:
        return other is not caster and 0 <= past <= spell.line
    worth_it = other is target or (other.is_able() and not is_immune(spell.effect, other))
    return worth_it and feet_between(other, caster) <= spell.range


def overcome(victims: list[Fighter], hit_dice: i64) -> list[Fighter]:
    """Those of the weakest whom so many HD cover. Under one HD counts as a half."""
    halves = 2 * hit_dice
    covered: list[Fighter] = []
    for victim in victims:
        halves -= max(1, 2 * victim.sheet.hd)
        if halves < 0:
            break
        covered.append(victim)
    return covered
