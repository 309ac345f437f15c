"""One attack: the roll to hit (H10), and its damage (H13) or its manoeuvre."""

from secha.core.actions import NOBODY, NOTHING
from secha.core.dice import D20
from secha.core.fight import Referee
from secha.core.native import i64
from secha.hyperborea.ground.reach import earlier_attackers
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.events import Attacked, Damaged, Unharmed
from secha.hyperborea.model.fighter import MOST_ATTACKERS, Fighter
from secha.hyperborea.model.sheets import UNLIMITED, WeaponSheet
from secha.hyperborea.model.state import Battle, Deed
from secha.hyperborea.powers.effects import affect
from secha.hyperborea.rules import sums
from secha.hyperborea.rules.hit_points import hp_after, hurt, lethal
from secha.hyperborea.rules.manoeuvres import disarm, pin, shove
from secha.hyperborea.rules.sums import Notes


def strike(fight: Battle, referee: Referee, deed: Deed, target: Fighter) -> None:
    """The deed's next attack. A pin, a shove or a disarm replaces one, and deals no damage."""
    attacker = fight.fighters[deed.who]
    weapon = attacker.sheet.weapons[deed.item]
    verb = deed.verb
    hit = hits(fight, referee, deed, attacker, target, weapon)
    if verb is t.PIN or verb is t.SHOVE or verb is t.DISARM:
        deed.verb = t.ATTACK
        if hit and verb is t.PIN:
            pin(fight, referee, attacker, target)
        elif hit and verb is t.SHOVE:
            shove(fight, referee, attacker, target)
        elif hit:
            disarm(referee, target)
    elif hit:
        _wound(fight, referee, deed, attacker, target, weapon)
    deed.made += 1
    _record(deed, attacker, target, weapon)


def hits(
    fight: Battle,
    referee: Referee,
    deed: Deed,
    attacker: Fighter,
    target: Fighter,
    weapon: WeaponSheet,
) -> bool:
    """H10: d20 + strength + FA + modifiers + the target's AC; 20 or more hits."""
    need = sums.need_to_hit(fight, attacker, target, weapon, deed.verb, deed.style)
    roll = referee.roll_for(t.ATTACK_ROLL, attacker.id, D20, need)
    if referee.logging:
        referee.emit(_attacked(fight, deed, target, weapon, roll, roll >= need))
    if attacker.lastings:
        attacker.lastings = [kept for kept in attacker.lastings if kept.rounds != t.ONE_ATTACK]
    return roll >= need


def _attacked(
    fight: Battle, deed: Deed, target: Fighter, weapon: WeaponSheet, roll: i64, hit: bool
) -> Attacked:
    attacker = fight.fighters[deed.who]
    terms: list[tuple[str, int]] = []
    dropped: list[tuple[str, int]] = []
    ac_terms: list[tuple[str, int]] = []
    found = sums.situation(fight, attacker, target, deed.verb)
    sums.modifier_sum(found & ~sums.stacking(fight, found), dropped)
    bonus = sums.attack_bonus(fight, attacker, target, weapon, deed.verb, deed.style, found, terms)
    ac = sums.armour_class(fight, target, found, ac_terms)
    return Attacked(
        who=attacker.id,
        target=target.id,
        weapon=deed.item,
        manner=_manner(deed, weapon),
        roll=roll,
        terms=tuple(terms),
        dropped=tuple(dropped),
        ac=ac,
        ac_terms=tuple(ac_terms),
        total=roll + bonus + ac,
        hit=hit,
        natural=hit != (roll + bonus + ac >= sums.HITS_ON),
    )


def _manner(deed: Deed, weapon: WeaponSheet) -> str:
    if deed.verb is t.CAST:
        return "touch"
    if deed.verb is t.SHOOT and weapon.melee:
        return "throw"
    return deed.occasion or ("attack" if deed.verb is t.MOVE_AND_ATTACK else deed.verb.name)


def _wound(
    fight: Battle,
    referee: Referee,
    deed: Deed,
    attacker: Fighter,
    target: Fighter,
    weapon: WeaponSheet,
) -> None:
    """H13, and then any effect that the weapon carries (H30)."""
    if not sums.can_harm(weapon, target):
        if referee.logging:
            referee.emit(Unharmed(attacker.id, target.id, "weapon", weapon.index))
        return
    notes: Notes = [] if referee.logging else None
    dice = sums.damage_dice(weapon, deed.verb, deed.made)
    bonus = sums.damage_bonus(attacker, weapon, deed.verb, notes)
    doubled = sums.is_doubled(attacker, target, weapon, deed.verb)
    dr = target.sheet.dr
    killing = sums.least_to_deal(lethal(target), doubled, dr)
    roll = referee.roll_up_to(t.DAMAGE_ROLL, attacker.id, dice, killing - bonus)
    amount = sums.damage_dealt(roll + bonus, doubled, dr)
    if notes is not None:
        doubling = "mounted_charge" if deed.verb is t.CHARGE else "set_spear"
        referee.emit(
            Damaged(
                who=attacker.id,
                target=target.id,
                source="weapon",
                item=weapon.index,
                dice=str(dice),
                faces=referee.faces,
                roll=roll,
                terms=tuple(notes),
                doubled=doubling if doubled else "",
                halved=False,
                dr=dr,
                amount=amount,
                hp=hp_after(target, amount),
            )
        )
    hurt(fight, referee, target, amount)
    if weapon.on_hit is not None and not target.has(t.DEAD):
        affect(fight, referee, attacker, target, weapon.on_hit)


def _record(deed: Deed, attacker: Fighter, target: Fighter, weapon: WeaponSheet) -> None:
    """What an attack uses up, hit or miss."""
    if sums.rate_of(attacker, weapon, deed.verb) == sums.SLOW:  # H14
        attacker.resting = 2
    if deed.verb is t.SHOOT:
        if weapon.ammunition != UNLIMITED:  # H12
            attacker.spend(weapon.index)
        if not attacker.carries(weapon):
            attacker.in_hand = NOTHING
        if attacker.arrows_ready and not weapon.melee:  # H24
            attacker.arrows_ready -= 1
        return
    if attacker.set_against == target.id:  # H20
        attacker.set_against = NOBODY
    attacker.last_target = target.id
    if earlier_attackers(attacker, target) == target.assailed < MOST_ATTACKERS:  # H4
        target.add_assailant(attacker.id)
