"""H30, H32: how any effect meets one fighter: wards, the save (H15), damage, and its parts."""

from typing import Final

from secha.core.actions import NOBODY
from secha.core.dice import D20, Dice
from secha.core.fight import Referee
from secha.core.native import i64
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.dues import NOT_ROLLED
from secha.hyperborea.model.effects import DOUBLE, HALF, HEALS, NO_WARD, EffectSheet, Part, Ward
from secha.hyperborea.model.events import (
    Affected,
    Damaged,
    Healed,
    PowerUsed,
    Resisted,
    SaveRolled,
    Unharmed,
    stored,
)
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.state import Battle
from secha.hyperborea.powers.boons import BOONS, Cure
from secha.hyperborea.powers.harms import HARMS
from secha.hyperborea.powers.landing import Landing
from secha.hyperborea.powers.wards import ward_against
from secha.hyperborea.rules import hit_points
from secha.hyperborea.rules.sums import Notes, save_bonus, term

KINDS: Final = {kind.key: kind for kind in BOONS + HARMS}
"""Every kind of effect by its key, in the order in which one effect's parts are applied."""
D100: Final = Dice(1, 100)


def saves(
    referee: Referee,
    fighter: Fighter,
    save: str,
    against: str,
    effect: EffectSheet | None = None,
    foe: Fighter | None = None,
    lone: i64 = 0,
    called: i64 = 0,
) -> bool:
    """H15: d20 + bonus, SV or more. `called` is the game master's, on a save that he calls for."""
    notes: Notes = [] if referee.logging else None
    bonus = save_bonus(fighter, save, notes, foe)
    if effect is not None:
        bonus += save_modifier(effect, fighter, notes)
    bonus += term(notes, "lone_target", lone) + term(notes, "effect", called)
    need = fighter.sheet.sv
    roll = referee.roll_for(t.SAVE_ROLL, fighter.id, D20, need - bonus)
    saved = roll + bonus >= need
    if notes is not None:
        total = roll + bonus
        referee.emit(SaveRolled(fighter.id, save, against, roll, tuple(notes), total, need, saved))
    return saved


def save_modifier(effect: EffectSheet, target: Fighter, notes: Notes = None) -> i64:
    """The effect's own, and that of his wards."""
    own = term(notes, "effect", effect.save_modifier)
    return own + term(notes, "ward", ward_against(target, effect.resisted_as).saves)


def resists(referee: Referee, target: Fighter, chance: i64) -> bool:
    """H32: a chance per cent, on a d20 if it can be."""
    dice, limit = (D20, chance // 5) if chance % 5 == 0 else (D100, chance)
    roll = referee.roll_under(t.RESISTANCE_ROLL, target.id, dice, limit)
    if referee.logging:
        referee.emit(Resisted(target.id, str(dice), roll, limit, roll <= limit))
    return roll <= limit


def is_spared(part: Part, target: Fighter) -> bool:
    return len(part.words) > 0 and ward_against(target, part.words).is_proof()


def passes_over(effect: EffectSheet, target: Fighter) -> bool:
    """H32, H33: whether he is beyond it, its further effects aside. Stone feels only its cure."""
    sheet = target.sheet
    if not effect.min_hd <= sheet.hd <= effect.max_hd:
        return True
    if len(effect.spares) > 0 and not effect.spares.isdisjoint(sheet.tags):
        return True
    if len(effect.only) > 0 and effect.only.isdisjoint(sheet.tags):
        return True
    if target.has(t.PETRIFIED):
        return not any(isinstance(p, Cure) and p.bits & t.PETRIFIED for p in effect.parts)
    ward = ward_against(target, effect.kinds)
    if ward.is_proof():
        return ward.takes & HEALS == 0 or effect.damage is None
    if effect.damage is not None:
        return False
    if not effect.parts:
        return len(effect.also) > 0
    return all(is_spared(part, target) for part in effect.parts)


def is_immune(effect: EffectSheet, target: Fighter) -> bool:
    """Whether all of it passes him by."""
    return passes_over(effect, target) and all(passes_over(one, target) for one in effect.also)


def announce(
    referee: Referee, by: i64, effect: EffectSheet, occasion: str, target: Fighter
) -> None:
    """Name in the log an effect that no action has named."""
    if referee.logging:
        referee.emit(PowerUsed(by, stored(effect.name), occasion, (int(target.id),)))


def affect(
    fight: Battle,
    referee: Referee,
    by: i64,
    target: Fighter,
    effect: EffectSheet,
    rolled: i64 = NOT_ROLLED,
    lone_modifier: i64 = 0,
) -> i64:
    """He saves if he may, and takes the rest. Returns the damage roll, to use again.

    `by` is the effect's owner, or NOBODY for the game master.
    """
    touches = not passes_over(effect, target)
    if not touches and is_immune(effect, target):
        if referee.logging:
            referee.emit(Unharmed(by, target.id, effect.source, effect.item, stored(effect.name)))
        return rolled
    chance = ward_against(target, effect.resisted_as).chance
    welcome = by != NOBODY and fight.fighters[by].side == target.side
    if chance and not welcome and resists(referee, target, chance):
        return rolled
    if touches:
        rolled = _meet(Landing(fight, referee, effect, by, target), rolled, lone_modifier)
    for further in effect.also:
        if not target.has(t.GONE) and not passes_over(further, target):
            _meet(Landing(fight, referee, further, by, target), NOT_ROLLED, lone_modifier)
    return rolled


def _meet(landing: Landing, rolled: i64, lone_modifier: i64) -> i64:
    effect, target = landing.effect, landing.target
    if ward_against(target, effect.kinds).takes & HEALS:
        return deal_damage(landing, effect.damage, rolled)
    owner = None if landing.by == NOBODY else landing.fight.fighters[landing.by]
    if effect.save and saves(
        landing.referee, target, effect.save, effect.source, effect, owner, lone_modifier
    ):
        return deal_damage(landing, effect.damage, rolled, True) if effect.halves else rolled
    if effect.delay is None:
        return land(landing, rolled)
    if target.find(t.DELAYED, effect.label) is None:  # H38: a second dose does not put it off
        turns = max(1, landing.roll(effect.delay, t.DELAY_ROLL))
        landing.leave(t.DELAYED, turns, t.FOR_GOOD, landing.by)
        if landing.referee.logging:
            landing.referee.emit(Affected(target.id, "delay", True, 0, turns))
    return rolled


def land(landing: Landing, rolled: i64 = NOT_ROLLED) -> i64:
    """The damage, and then each part. Those that last share one roll of the duration."""
    effect, target, duration = landing.effect, landing.target, landing.effect.duration
    rolled = deal_damage(landing, effect.damage, rolled)
    lasts = False
    for part in effect.parts:
        fleeting = part.lasts and duration is not None and duration.highest() < 1
        if target.has(t.GONE) or fleeting or is_spared(part, target):
            continue
        if part.lasts and not lasts and duration is not None:
            landing.turns = max(1, landing.roll(duration, t.DURATION_ROLL))
        lasts = lasts or part.lasts
        part.apply(landing)
    if lasts and effect.traced and not target.has(t.GONE):
        named = landing.gave & t.CHARMED != 0 or effect.save_again
        landing.leave(t.UNDER, landing.gave, landing.rounds(), landing.by if named else NOBODY)
    return rolled


def effect_damage(rolled: i64, halved: bool, ward: Ward = NO_WARD) -> i64:
    """H13: at least 1, and DR is ignored. Half is rounded down."""
    return ward.scaled(max(1, rolled) // 2 if halved else max(1, rolled))


def deal_damage(
    landing: Landing, dice: Dice | None, rolled: i64 = NOT_ROLLED, halved: bool = False
) -> i64:
    """Of the effect's kinds. Returns the roll, which serves all the victims of one casting."""
    if dice is None:
        return rolled
    fight, referee, effect, target = landing.fight, landing.referee, landing.effect, landing.target
    if effect.by_own_hp and dice is effect.damage:
        dice = Dice(0, 1, max(1, fight.fighters[landing.roller()].hp))
    fresh = rolled == NOT_ROLLED
    if fresh:
        rolled = landing.roll(dice, t.DAMAGE_ROLL)
    ward = ward_against(target, effect.kinds)
    notes: list[tuple[str, int]] = []
    amount = effect_damage(rolled + term(notes, "ward", ward.per_die * dice.size()), halved, ward)
    if ward.takes & HEALS:
        feed(fight, referee, target, amount)
        return max(rolled, 0)
    if referee.logging:
        referee.emit(
            Damaged(
                who=landing.by,
                target=target.id,
                source=effect.source,
                item=effect.item,
                dice=str(dice),
                faces=referee.faces if fresh else (),
                roll=rolled,
                terms=tuple(notes),
                doubled="",
                halved=halved,
                dr=0,
                amount=amount,
                hp=hit_points.hp_after(target, amount),
                warded=warding(ward),
                absorbed=hit_points.absorbed(target, amount),
            )
        )
    taken = min(amount, hit_points.lethal(target))
    hit_points.hurt(fight, referee, target, amount)
    hit_points.feel_wound(fight, referee, landing.by, target, amount, effect.kinds)
    if effect.steals_hp and landing.by != NOBODY:
        feed(fight, referee, fight.fighters[landing.by], taken)
    return max(rolled, 0)


def warding(ward: Ward) -> str:
    """For the log."""
    both = ward.takes & (HALF | DOUBLE)
    return "half" if both == HALF else "double" if both == DOUBLE else ""


def feed(fight: Battle, referee: Referee, fighter: Fighter, amount: i64) -> None:
    """Harm heals him: his own, or another's that he steals."""
    if not fighter.has(t.GONE | t.PETRIFIED):
        if referee.logging:
            hp = hit_points.hp_healed(fighter, amount)
            referee.emit(Healed(fighter.id, "", (), amount, hp - fighter.hp, hp, True))
        hit_points.heal(fight, referee, fighter, amount)
