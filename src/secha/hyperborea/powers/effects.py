"""H30: what a spell, a potion or a poisoned blade does to one fighter; and saves (H15)."""

from secha.core.dice import D20, Dice
from secha.core.fight import Referee
from secha.core.native import i64
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.events import BonusChanged, Damaged, Healed, SaveRolled, Unharmed
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import LARGE, EffectSheet
from secha.hyperborea.model.state import NOT_ROLLED, Battle
from secha.hyperborea.rules.conditions import gain, lose, rounds_for, set_bonus
from secha.hyperborea.rules.hit_points import heal, hp_after, hp_healed, hurt, kill
from secha.hyperborea.rules.morale import rout
from secha.hyperborea.rules.sums import Notes, save_bonus, term


def saves(
    referee: Referee, fighter: Fighter, save: str, against: str, effect: i64 = 0, lone: i64 = 0
) -> bool:
    """H15: d20 + bonus, SV or more."""
    notes: Notes = [] if referee.logging else None
    bonus = save_bonus(fighter, save, notes)
    bonus += term(notes, "effect", effect) + term(notes, "lone_target", lone)
    need = fighter.sheet.sv
    roll = referee.roll_for(t.SAVE_ROLL, fighter.id, D20, need - bonus)
    saved = roll + bonus >= need
    if notes is not None:
        total = roll + bonus
        referee.emit(SaveRolled(fighter.id, save, against, roll, tuple(notes), total, need, saved))
    return saved


def is_immune(effect: EffectSheet, target: Fighter) -> bool:
    """Whether the effect passes him by altogether."""
    sheet = target.sheet
    if sheet.hd > effect.max_hd or (effect.kind and effect.kind in sheet.immune_kinds):
        return True
    if (effect.spares_undead and sheet.undead) or (effect.spares_large and sheet.size == LARGE):
        return True
    does_more = effect.damage is not None or effect.healing is not None or len(effect.bonuses) > 0
    return effect.condition & sheet.immune_conditions != 0 and not does_more


def affect(
    fight: Battle,
    referee: Referee,
    owner: Fighter,
    target: Fighter,
    effect: EffectSheet,
    rolled: i64 = NOT_ROLLED,
    lone_modifier: i64 = 0,
) -> i64:
    """The target saves if he may, and takes the rest. Returns the damage roll, to use again."""
    if is_immune(effect, target):
        if referee.logging:
            referee.emit(Unharmed(owner.id, target.id, effect.source, effect.item))
        return rolled
    saved = effect.save != "" and saves(
        referee, target, effect.save, effect.source, effect.save_modifier, lone_modifier
    )
    if effect.damage is not None and (effect.halves or not saved):
        rolled = _damage(fight, referee, owner, target, effect, effect.damage, rolled, saved)
    if not saved and not target.has(t.DEAD):
        if effect.healing is not None:
            _heal(fight, referee, owner, target, effect.healing)
        if effect.cures:
            for condition in t.CONDITIONS.values():
                lose(fight, referee, target, effect.cures & condition)
        _leave_mark(fight, referee, owner, target, effect)
    return rolled


def effect_damage(rolled: i64, halved: bool) -> i64:
    """H13: at least 1, and DR is ignored. Half is rounded down."""
    return max(1, rolled) // 2 if halved else max(1, rolled)


def _damage(
    fight: Battle,
    referee: Referee,
    owner: Fighter,
    target: Fighter,
    effect: EffectSheet,
    dice: Dice,
    rolled: i64,
    halved: bool,
) -> i64:
    fresh = rolled == NOT_ROLLED
    if fresh:
        rolled = referee.roll(t.DAMAGE_ROLL, owner.id, dice)
    amount = effect_damage(rolled, halved)
    if referee.logging:
        referee.emit(
            Damaged(
                who=owner.id,
                target=target.id,
                source=effect.source,
                item=effect.item,
                dice=str(dice),
                faces=referee.faces if fresh else (),
                roll=rolled,
                terms=(),
                doubled="",
                halved=halved,
                dr=0,
                amount=amount,
                hp=hp_after(target, amount),
            )
        )
    hurt(fight, referee, target, amount)
    return max(rolled, 0)


def _heal(fight: Battle, referee: Referee, owner: Fighter, target: Fighter, dice: Dice) -> None:
    roll = referee.roll_up_to(t.HEALING_ROLL, owner.id, dice, target.full_hp - target.hp)
    if referee.logging:
        hp = hp_healed(target, roll)
        referee.emit(Healed(target.id, str(dice), referee.faces, roll, hp - target.hp, hp))
    heal(fight, referee, target, roll)


def _leave_mark(
    fight: Battle, referee: Referee, owner: Fighter, target: Fighter, effect: EffectSheet
) -> None:
    """The condition and the bonuses, for their duration."""
    condition = effect.condition & ~target.sheet.immune_conditions
    if condition == t.DEAD:
        kill(fight, referee, target)
        return
    rounds: i64 = t.FOR_GOOD
    if effect.duration is not None and (condition or effect.bonuses):
        rolled = referee.roll(t.DURATION_ROLL, owner.id, effect.duration)
        rounds = rounds_for(fight, target, max(1, rolled))
    if condition == t.ROUTED:
        rout(fight, referee, target, rounds)
    elif condition:
        gain(fight, referee, target, condition, rounds)
    for kind, value in enumerate(effect.bonuses):
        set_bonus(target, kind, value, rounds, effect.name.en or effect.name.text)
    if referee.logging and any(effect.bonuses):
        named = [(t.BONUSES[kind], value) for kind, value in enumerate(effect.bonuses) if value]
        referee.emit(BonusChanged(target.id, tuple(named), True, rounds))
