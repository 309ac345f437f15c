"""One attack: the roll to hit (H10), and its damage (H13) or its manoeuvre."""

from secha.core.actions import NOBODY, NOTHING, Verb
from secha.core.dice import D20
from secha.core.fight import Referee
from secha.core.native import i64
from secha.hyperborea.ground.reach import earlier_attackers
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.effects import HEALS, IMMUNE, NO_WARD, Ward
from secha.hyperborea.model.events import Attacked, Damaged, ImageStruck, Unharmed
from secha.hyperborea.model.fighter import MOST_ATTACKERS, Fighter
from secha.hyperborea.model.sheets import UNLIMITED, WeaponSheet, backstab_multiple
from secha.hyperborea.model.state import Battle, Deed
from secha.hyperborea.powers import riders
from secha.hyperborea.powers.effects import feed, resists, warding
from secha.hyperborea.rules import sums
from secha.hyperborea.rules.conditions import give_himself_away
from secha.hyperborea.rules.hit_points import absorbed, feel_wound, hp_after, hurt, lethal
from secha.hyperborea.rules.manoeuvres import disarm, pin, shove
from secha.hyperborea.rules.sums import Notes


def strike(fight: Battle, referee: Referee, deed: Deed, target: Fighter) -> None:
    """The deed's next attack. A pin, a shove or a disarm replaces one, and deals no damage."""
    attacker = fight.fighters[deed.who]
    weapon = attacker.sheet.weapons[deed.item]
    verb = deed.verb
    times = _backstab(fight, attacker, target, weapon, verb) if attacker.sheet.backstab else 0
    if weapon.riders:
        riders.begin_routine(attacker, weapon, deed.made)
    roll = roll_to_hit(fight, referee, deed, target, weapon, verb)
    if verb is t.PIN or verb is t.SHOVE or verb is t.DISARM:
        deed.verb = t.ATTACK
        if roll and verb is t.PIN:
            pin(fight, referee, attacker, target)
        elif roll and verb is t.SHOVE:
            shove(fight, referee, attacker, target)
        elif roll:
            disarm(referee, target)
    elif roll:
        harmed = _wound(fight, referee, deed, attacker, target, weapon, times)
        if harmed and weapon.riders:
            riders.ride(fight, referee, deed, target, weapon, roll)
        if target.sheet.powers and verb is not t.SHOOT:
            riders.strike_back(fight, referee, target, attacker)
    deed.made += 1
    _record(deed, attacker, target, weapon)
    if attacker.lastings:
        give_himself_away(fight, referee, attacker)


def _backstab(
    fight: Battle, thief: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb
) -> i64:
    """H41: how many times the weapon's dice are rolled; 0 if it is no backstab."""
    found = sums.situation(fight, thief, target, verb)
    stabs = sums.backstabs(fight, thief, target, weapon, verb, found)
    return backstab_multiple(thief.sheet.level) if stabs else 0


def roll_to_hit(
    fight: Battle, referee: Referee, deed: Deed, target: Fighter, weapon: WeaponSheet, verb: Verb
) -> i64:
    """H10: d20 + strength + FA + modifiers + the target's AC; 20 or more hits.

    Returns the d20 of a hit that comes home, and else 0.
    """
    attacker = fight.fighters[deed.who]
    need = sums.need_to_hit(fight, attacker, target, weapon, verb, deed.style)
    if weapon.riders:
        roll = riders.roll_with_riders(referee, attacker, weapon, need)
    else:
        roll = referee.roll_for(t.ATTACK_ROLL, attacker.id, D20, need)
    if referee.logging:
        referee.emit(_attacked(fight, deed, target, weapon, verb, roll, roll >= need))
    if attacker.lastings:
        attacker.lastings = [kept for kept in attacker.lastings if kept.rounds != t.ONE_ATTACK]
    if roll < need or (target.lastings and _strikes_an_image(referee, target)):
        return 0
    return roll


def _strikes_an_image(referee: Referee, target: Fighter) -> bool:
    """H38."""
    images = target.tally(t.IMAGES)
    if images:
        target.set_tally(t.IMAGES, images - 1)
        if referee.logging:
            referee.emit(ImageStruck(target.id, images - 1))
    return images > 0


def _attacked(
    fight: Battle,
    deed: Deed,
    target: Fighter,
    weapon: WeaponSheet,
    verb: Verb,
    roll: i64,
    hit: bool,
) -> Attacked:
    attacker = fight.fighters[deed.who]
    terms: list[tuple[str, int]] = []
    dropped: list[tuple[str, int]] = []
    ac_terms: list[tuple[str, int]] = []
    found = sums.situation(fight, attacker, target, verb)
    stabs = sums.backstabs(fight, attacker, target, weapon, verb, found)
    sums.modifier_sum(found & ~sums.stacking(fight, found & ~t.REAR if stabs else found), dropped)
    bonus = sums.attack_bonus(fight, attacker, target, weapon, verb, deed.style, found, terms)
    ac = sums.armour_class(fight, target, found, ac_terms, attacker)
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
    if deed.verb is t.USE:
        return "power"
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
    backstab: i64,
) -> bool:
    """H13, H32. False if a ward has kept the weapon off, with all that it carries."""
    ward = sums.weapon_ward(attacker, target, weapon, deed.verb)
    if ward is not NO_WARD and _is_kept_off(referee, attacker, target, weapon, ward):
        return False
    notes: Notes = [] if referee.logging else None
    dice = sums.damage_dice(weapon, deed.verb, deed.made)
    if backstab:
        dice = dice.times(backstab)
    bonus = sums.damage_bonus(attacker, weapon, deed.verb, notes, target)
    if ward.per_die:
        bonus += sums.term(notes, "ward", ward.per_die * dice.size())
    doubled = sums.is_doubled(attacker, target, weapon, deed.verb)
    if ward.takes & HEALS:
        roll = referee.roll(t.DAMAGE_ROLL, attacker.id, dice)
        feed(fight, referee, target, sums.damage_dealt(roll + bonus, doubled, 0))
        return False
    dr = sums.damage_reduction(target, attacker)
    killing = sums.least_to_deal(lethal(target), doubled, dr, ward)
    roll = referee.roll_up_to(t.DAMAGE_ROLL, attacker.id, dice, killing - bonus)
    amount = sums.damage_dealt(roll + bonus, doubled, dr, ward)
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
                warded=warding(ward),
                absorbed=absorbed(target, amount),
                backstab=backstab,
            )
        )
    hurt(fight, referee, target, amount)
    if fight.any_powers:
        feel_wound(fight, referee, attacker.id, target, amount, weapon.kinds)
    return True


def _is_kept_off(
    referee: Referee, attacker: Fighter, target: Fighter, weapon: WeaponSheet, ward: Ward
) -> bool:
    if ward.takes & (IMMUNE | HEALS) != IMMUNE:
        return ward.chance > 0 and resists(referee, target, ward.chance)
    if referee.logging:
        referee.emit(Unharmed(attacker.id, target.id, "weapon", weapon.index))
    return True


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
