"""H30: casting a spell, victim by victim, and drinking a potion."""

from secha.core.fight import Referee
from secha.core.native import i64
from secha.hyperborea.ground.places import (
    feet_between,
)
from secha.hyperborea.ground.reach import feet_past
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.events import PotionDrunk, SpellCast, SpellLost
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import ALLIES, ENEMIES, SpellSheet
from secha.hyperborea.model.state import AFFECTING, RELEASING, Battle, Deed
from secha.hyperborea.powers.effects import affect, is_immune, saves
from secha.hyperborea.rules.attack import hits
from secha.hyperborea.rules.hit_points import fire


def must_concentrate(fight: Battle, caster: Fighter) -> bool:
    return fight.rules.concentration and caster.hurt


def concentrate(fight: Battle, referee: Referee, deed: Deed) -> None:
    """A caster who lost hp earlier in the round saves against sorcery or loses the spell."""
    caster = fight.fighters[deed.who]
    deed.stage = RELEASING
    if not saves(referee, caster, "sorcery", "concentration"):
        caster.spend(caster.sheet.spells[deed.item].slot)
        deed.finish()
        if referee.logging:
            referee.emit(SpellLost(caster.id, deed.item))


def is_meant_for(spell: SpellSheet, caster: Fighter, other: Fighter) -> bool:
    if spell.affects == ENEMIES:
        return other.side != caster.side
    return other.side == caster.side or spell.affects != ALLIES


def spreads(spell: SpellSheet) -> bool:
    return spell.area > 0 or spell.line > 0


def caught(
    fight: Battle, caster: Fighter, spell: SpellSheet, target: Fighter, amount: i64 = 0
) -> list[Fighter]:
    """Whom a spell cast on the target would touch, in the order taken; before any roll of HD."""
    if not spreads(spell) and (spell.targets == 1 or spell.range == 0 or amount == 1):
        return [target]
    ranked: list[tuple[int, int, int]] = []
    for other in fight.fighters:
        if other.has(t.GONE) or not is_meant_for(spell, caster, other):
            continue
        past = feet_past(fight, caster, target, other) - amount
        if spell.area:
            inside = 2 * abs(int(past)) <= spell.area
        elif spell.line:
            inside = other is not caster and 0 <= past <= spell.line
        else:
            worth_it = other is target or (other.is_able() and not is_immune(spell.effect, other))
            inside = worth_it and feet_between(other, caster) <= spell.range
        if inside and spell.hit_dice is None:
            ranked.append((0, -1 if other is target else abs(int(past)), other.id))
        elif inside and other.is_able() and not is_immune(spell.effect, other):
            ranked.append((other.sheet.hd, abs(int(past)), other.id))
    ranked.sort()
    return [fight.fighters[who] for _, _, who in ranked[: spell.targets]]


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


def release(fight: Battle, referee: Referee, deed: Deed) -> None:
    """The spell goes off. If it is terrible, every enemy side has seen it (H27)."""
    caster = fight.fighters[deed.who]
    spell = caster.sheet.spells[deed.item]
    victims = caught(fight, caster, spell, fight.fighters[deed.target], deed.amount)
    hit_dice: i64 = 0
    if spell.hit_dice is not None:
        hit_dice = referee.roll(t.DICE_AFFECTED_ROLL, caster.id, spell.hit_dice)
        victims = overcome(victims, hit_dice)
    caster.spend(spell.slot)
    deed.victims = [victim.id for victim in victims]
    deed.stage = AFFECTING
    if referee.logging:
        referee.emit(SpellCast(caster.id, deed.item, deed.target, tuple(deed.victims), hit_dice))
    for side in fight.sides:
        if spell.terrible and side.index != caster.side:
            fire(side, t.TERRIBLE_SORCERY)


def has_victim_left(fight: Battle, deed: Deed) -> bool:
    """A spell that has gone off no longer needs its caster, unless he has yet to touch them."""
    caster = fight.fighters[deed.who]
    if caster.sheet.spells[deed.item].attack_roll and not caster.can_attack():
        return False
    while deed.made < len(deed.victims):
        if not fight.fighters[deed.victims[deed.made]].has(t.GONE):
            return True
        deed.made += 1
    return False


def affect_next_victim(fight: Battle, referee: Referee, deed: Deed) -> None:
    caster = fight.fighters[deed.who]
    spell = caster.sheet.spells[deed.item]
    victim = fight.fighters[deed.victims[deed.made]]
    deed.made += 1
    if not spell.attack_roll or hits(fight, referee, deed, caster, victim, caster.sheet.fists):
        lone = spell.lone_modifier if len(deed.victims) == 1 else 0
        deed.damage = affect(fight, referee, caster, victim, spell.effect, deed.damage, lone)


def drink(fight: Battle, referee: Referee, deed: Deed) -> None:
    owner = fight.fighters[deed.who]
    potion = owner.sheet.potions[deed.item]
    owner.spend(potion.slot)
    deed.finish()
    if referee.logging:
        referee.emit(PotionDrunk(owner.id, deed.item, deed.target))
    affect(fight, referee, owner, fight.fighters[deed.target], potion.effect)
