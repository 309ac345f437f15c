"""H30, H36, H42: using a spell or a power, victim by victim, and drinking a potion."""

from secha.core.fight import Referee
from secha.core.native import i64
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.dues import NOT_ROLLED
from secha.hyperborea.model.events import PotionDrunk, PowerUsed, SpellCast, SpellLost, stored
from secha.hyperborea.model.fighter import Fighter, Lasting
from secha.hyperborea.model.sheets import UNLIMITED, SpellSheet
from secha.hyperborea.model.state import AFFECTING, RELEASING, Battle, Deed
from secha.hyperborea.powers.aiming import caught, overcome
from secha.hyperborea.powers.effects import affect, saves
from secha.hyperborea.powers.turning import turn_undead
from secha.hyperborea.rules.attack import roll_to_hit
from secha.hyperborea.rules.conditions import give_himself_away
from secha.hyperborea.rules.hit_points import fire


def spell_of(fight: Battle, deed: Deed) -> SpellSheet:
    return fight.fighters[deed.who].sheet.used_by(deed.verb)[deed.item]


def must_concentrate(fight: Battle, caster: Fighter, spell: SpellSheet) -> bool:
    return fight.rules.concentration and caster.hurt and spell.concentration


def concentrate(fight: Battle, referee: Referee, deed: Deed) -> None:
    """A caster who lost hp earlier in the round saves against sorcery or loses the spell."""
    caster = fight.fighters[deed.who]
    deed.stage = RELEASING
    if not saves(referee, caster, "sorcery", "concentration"):
        _use_up(caster, spell_of(fight, deed))
        deed.finish()
        if referee.logging:
            referee.emit(SpellLost(caster.id, deed.item))


def _use_up(owner: Fighter, spell: SpellSheet) -> None:
    if spell.uses != UNLIMITED:
        owner.spend(spell.slot)
    if spell.once or spell.pause:  # H36
        rounds = t.FOR_GOOD if spell.once else spell.pause + 1
        owner.mark(Lasting(t.PAUSED, 0, rounds, str(spell.slot)))


def release(fight: Battle, referee: Referee, deed: Deed) -> None:
    caster, spell = fight.fighters[deed.who], spell_of(fight, deed)
    deed.victims = set_off(fight, referee, caster, spell, fight.fighters[deed.target], deed.amount)
    deed.stage = AFFECTING


def set_off(
    fight: Battle, referee: Referee, caster: Fighter, spell: SpellSheet, aim: Fighter, amount: i64
) -> list[int]:
    """It goes off. Returns whom it has yet to affect, in order; a volley names each often."""
    _use_up(caster, spell)
    if spell.turns_undead:
        turn_undead(fight, referee, caster)
        return []
    victims = [] if spell.is_bare() else caught(fight, caster, spell, aim, amount)
    hit_dice: i64 = 0
    if spell.hit_dice is not None:
        hit_dice = referee.roll(t.DICE_AFFECTED_ROLL, caster.id, spell.hit_dice)
        victims = overcome(victims, hit_dice)
    if spell.rolled_targets is not None and len(victims) > max(1, spell.rolled_targets.lowest()):
        most = referee.roll_up_to(t.NUMBER_ROLL, caster.id, spell.rolled_targets, len(victims))
        victims = victims[: max(1, most)]
    shots: i64 = 1
    if spell.volley is not None:
        shots = max(1, min(referee.roll(t.NUMBER_ROLL, caster.id, spell.volley), t.MOST_SHOTS))
    ids = [int(victim.id) for victim in victims]
    if referee.logging and spell.effect.source == "spell":
        referee.emit(SpellCast(caster.id, spell.effect.item, aim.id, tuple(ids), hit_dice))
    elif referee.logging:
        occasion = "by_hand" if spell.by_hand else spell.when
        referee.emit(PowerUsed(caster.id, stored(spell.name), occasion, tuple(ids)))
    for side in fight.sides:  # H27
        if spell.terrible and side.index != caster.side:
            fire(side, t.TERRIBLE_SORCERY)
    if spell.harms and not spell.attack_roll:
        give_himself_away(fight, referee, caster)
    return ids if shots == 1 else [who for who in ids for _ in range(shots)]


def has_victim_left(fight: Battle, deed: Deed) -> bool:
    """A spell that has gone off no longer needs its caster, unless he has yet to touch them."""
    if spell_of(fight, deed).attack_roll and not fight.fighters[deed.who].can_attack():
        return False
    while deed.made < len(deed.victims):
        if not fight.fighters[deed.victims[deed.made]].has(t.GONE):
            return True
        deed.made += 1
    return False


def affect_next_victim(fight: Battle, referee: Referee, deed: Deed) -> None:
    """One roll of damage serves all the victims, but each shot of a volley has its own."""
    caster, spell = fight.fighters[deed.who], spell_of(fight, deed)
    victim = fight.fighters[deed.victims[deed.made]]
    deed.made += 1
    if spell.attack_roll:
        hit = roll_to_hit(fight, referee, deed, victim, spell.touch, spell.touch_verb()) > 0
        give_himself_away(fight, referee, caster)
        if not hit:
            return
    lone = spell.lone_modifier if deed.victims[0] == deed.victims[-1] else 0
    rolled = affect(fight, referee, caster.id, victim, spell.effect, deed.damage, lone)
    deed.damage = rolled if spell.volley is None else NOT_ROLLED


def drink(fight: Battle, referee: Referee, deed: Deed) -> None:
    owner, potion = fight.fighters[deed.who], spell_of(fight, deed)
    _use_up(owner, potion)
    deed.finish()
    if referee.logging:
        referee.emit(PotionDrunk(owner.id, deed.item, deed.target))
    affect(fight, referee, owner.id, fight.fighters[deed.target], potion.effect)
