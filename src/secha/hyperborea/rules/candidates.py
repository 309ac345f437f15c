"""All that a fighter might sensibly try at a choice. `legality` says which of it he may."""

from secha.core.actions import DECLARATION, DECLINE, NOBODY, NOTHING, PLAINLY, Action, Ask, Verb
from secha.core.native import i64
from secha.hyperborea.ground.places import run_to
from secha.hyperborea.ground.reach import heading, nearest_enemies, way_out
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import SpellSheet, WeaponSheet
from secha.hyperborea.model.state import Battle
from secha.hyperborea.powers.aiming import is_meant_for, widest_aim
from secha.hyperborea.rules.conditions import grips
from secha.hyperborea.rules.legality import free_uses, is_magic, is_manoeuvre, verbs_to_go_on


def candidates(fight: Battle, ask: Ask, who: i64, other: i64) -> list[Action]:
    actor = fight.fighters[who]
    if ask is DECLARATION:
        return _declarations(fight, actor)
    if ask is t.NEW_TARGET:
        tried = _new_targets(fight, actor)
    elif ask is t.AVERTING:
        tried = [Action(t.AVERT, who)]
    elif ask is t.FREE_POWER:
        tried = free_uses(actor)
    elif ask is t.FREE_ATTACK:
        tried = [Action(t.ATTACK, who, other, weapon.index) for weapon in melee_weapons(actor)]
    else:
        verb = t.SET_SPEAR if ask is t.SPEAR_SETTING else t.ATTACK
        tried = [Action(verb, who, other, actor.in_hand)]
    tried.append(Action(DECLINE, who))
    return tried


def melee_weapons(fighter: Fighter) -> list[WeaponSheet]:
    """His fists are listed only when he has nothing better."""
    fists = fighter.sheet.fists
    bare = fighter.first_melee_weapon() is fists
    return [w for w in fighter.sheet.weapons if w.melee and (bare or w is not fists)]


def _enemies(fight: Battle, actor: Fighter) -> list[int]:
    """The able first."""
    present = [f for f in fight.fighters if f.side != actor.side and not f.has(t.GONE)]
    return [f.id for f in present if f.is_able()] + [f.id for f in present if not f.is_able()]


def _aims(fight: Battle, actor: Fighter) -> list[int]:
    """Each enemy, and no target at all where there are several to pick from."""
    enemies = _enemies(fight, actor)
    return [NOBODY, *enemies] if fight.able_enemies(actor) > 1 else enemies


def _aimed(verb: Verb, who: i64, aims: list[int], item: i64, style: Verb = PLAINLY) -> list[Action]:
    named_only = is_manoeuvre(verb)
    return [Action(verb, who, aim, item, style) for aim in aims if aim != NOBODY or not named_only]


def _new_targets(fight: Battle, actor: Fighter) -> list[Action]:
    deed = fight.current_deed()
    if is_magic(deed.verb):
        return _castings(fight, actor, deed.verb, actor.sheet.used_by(deed.verb)[deed.item])
    tried: list[Action] = []
    for verb in verbs_to_go_on(deed):
        tried += _aimed(verb, actor.id, _aims(fight, actor), deed.item, deed.style)
    return tried


def _declarations(fight: Battle, actor: Fighter) -> list[Action]:
    who, sheet = actor.id, actor.sheet
    aims, melee = _aims(fight, actor), melee_weapons(actor)
    missiles = [weapon for weapon in sheet.weapons if weapon.missile]
    tried: list[Action] = []
    if actor.holding != NOBODY and not grips(fight, actor):
        tried.append(Action(t.HOLD, who, actor.holding))
    for verb in [t.ATTACK, t.SHOOT, t.CHARGE, t.MOVE_AND_ATTACK]:
        for weapon in missiles if verb is t.SHOOT else melee:
            tried += _aimed(verb, who, aims, weapon.index)
    for verb in [t.USE, t.CAST, t.DRINK]:
        for item in sheet.used_by(verb):
            tried += _castings(fight, actor, verb, item) if item.when == "action" else []
    tried += _aimed(t.CLOSE, who, aims, NOTHING)
    for ally in fight.side_of(actor).members:
        if ally is not actor and not ally.has(t.GONE):
            tried.append(Action(t.CLOSE, who, ally.id))
            tried.append(Action(t.BIND, who, ally.id))
    for weapon in melee:
        for verb in [t.ATTACK, t.CHARGE, t.MOVE_AND_ATTACK]:
            tried += _aimed(verb, who, aims, weapon.index, t.RECKLESS)
            tried += _aimed(verb, who, aims, weapon.index, t.CAREFUL)
        for verb in [t.PIN, t.SHOVE, t.DISARM]:
            tried += _aimed(verb, who, aims, weapon.index)
    tried += _moves(fight, actor, missiles)
    tried += [Action(t.PICK_UP, who, NOBODY, lost) for lost in sorted(actor.dropped)]
    for verb in [t.STAND_UP, t.DODGE, t.SHIELD_WALL, t.READY_ARROW, t.WAIT, t.DELAY, t.FLEE]:
        tried.append(Action(verb, who))
    return tried + [Action(t.DRAW_WEAPON, who, NOBODY, weapon.index) for weapon in melee]


def _castings(fight: Battle, caster: Fighter, verb: Verb, spell: SpellSheet) -> list[Action]:
    """An area may be centred on its target, or so that he is just inside it."""
    other_way = widest_aim(spell)
    aims = _enemies(fight, caster) + [ally.id for ally in fight.side_of(caster).members]
    tried: list[Action] = []
    for aim in aims if spell.range else [caster.id]:
        target = fight.fighters[aim]
        if not target.has(t.GONE) and (is_meant_for(spell, caster, target) or target is caster):
            tried.append(Action(verb, caster.id, aim, spell.effect.item))
            if other_way:
                tried.append(Action(verb, caster.id, aim, spell.effect.item, PLAINLY, other_way))
    return tried


def _moves(fight: Battle, actor: Fighter, missiles: list[WeaponSheet]) -> list[Action]:
    """Forward or back by MV, and back by twice MV; back only while it keeps a use.

    That bound keeps the positions that a solver has to weigh finite.
    """
    who, mv = actor.id, actor.mv()
    nearest = nearest_enemies(fight, actor, aloft_too=True)
    if nearest is None:
        return []
    forward = heading(fight, actor, nearest.members[0])
    back = way_out(fight, actor) or -forward
    tried = [Action(t.WITHDRAW, who, NOBODY, NOTHING, PLAINLY, back * (mv // 2))]
    steps: list[int] = [forward * mv]
    runs = 2 if mv > nearest.first().mv() and missiles else 1  # H6: the enemy may go twice running
    threatened = run_to(actor, nearest.first()) <= runs * 2 * nearest.first().mv()
    if threatened and (missiles or actor.sheet.spells or actor.sheet.potions or actor.sheet.powers):
        steps.append(-forward * mv)
        tried.append(Action(t.MOVE, who, NOBODY, NOTHING, PLAINLY, -2 * forward * mv))
    for feet in steps:
        tried.append(Action(t.MOVE, who, NOBODY, NOTHING, PLAINLY, feet))
        for weapon in missiles:
            for aim in _enemies(fight, actor):
                tried.append(Action(t.MOVE_AND_SHOOT, who, aim, weapon.index, PLAINLY, feet))
    return tried
