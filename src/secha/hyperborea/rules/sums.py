"""The sums of attacks, damage and saves (H10-H15). They change nothing, so tactics may use them.

Each can note its terms in a list, for the log. `verb` is that of the attack: SHOOT makes it a
missile, CHARGE a charge, DISARM a disarm, and any other an ordinary blow.
"""

from typing import Final, TypeAlias

from secha.core.actions import PLAINLY, Verb
from secha.core.dice import Dice
from secha.core.native import i64
from secha.hyperborea.ground.places import (
    feet_between,
)
from secha.hyperborea.ground.reach import facing, in_melee, in_shield_wall
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.bits import at_most_one, lowest, without_lowest
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import LARGEST, SUM, WeaponSheet
from secha.hyperborea.model.state import Battle

Notes: TypeAlias = list[tuple[str, int]] | None

HITS_ON: Final = 20
SLOW: Final = 1
"""The rate 1/2."""
FASTEST_STEP: Final = 6
"""The rate 3/1."""


def term(notes: Notes, name: str, value: i64) -> i64:
    if notes is not None and value:
        notes.append((name, value))
    return value


def granted(fighter: Fighter, kind: i64, notes: Notes = None, sign: i64 = 1) -> i64:
    """His bonuses of one kind, from magic and from the game master."""
    return _bonuses(fighter, kind, notes, sign) if len(fighter.lastings) else 0


def _bonuses(fighter: Fighter, kind: i64, notes: Notes, sign: i64) -> i64:
    magic: i64 = 0
    ruled: i64 = 0
    for lasting in fighter.lastings:
        if lasting.kind == kind and lasting.source == t.GAME_MASTER:
            ruled += lasting.value
        elif lasting.kind == kind:
            magic += lasting.value
    return term(notes, "magic", sign * magic) + term(notes, "game_master", sign * ruled)


def situation(fight: Battle, attacker: Fighter, target: Fighter, verb: Verb) -> i64:
    """H11: the bits of the modifiers that bear on an attack made now."""
    found = i64(0) if verb is t.SHOOT else facing(fight, attacker, target)
    if fight.any_higher:
        higher = fight.side_of(attacker).sheet.higher
        if higher != fight.side_of(target).sheet.higher:
            found |= t.HIGHER if higher else t.LOWER
    if target.conditions or attacker.conditions:
        found |= _from_conditions(attacker, target)
    return _as_ruled(attacker, found) if attacker.lastings else found


def _as_ruled(attacker: Fighter, found: i64) -> i64:
    """With the modifiers that the game master has fixed for him."""
    for lasting in attacker.lastings:
        if lasting.kind == t.MODIFIER_ON:
            found |= lasting.value
        elif lasting.kind == t.MODIFIER_OFF:
            found &= ~lasting.value
    return found


def _from_conditions(attacker: Fighter, target: Fighter) -> i64:
    found: i64 = 0
    if target.has(t.ENCUMBERED):
        found |= t.TARGET_ENCUMBERED
    if target.has(t.OFF_BALANCE):
        found |= t.TARGET_OFF_BALANCE
    if target.has(t.FLEEING):
        found |= t.TARGET_FLEEING
    if target.has(t.PRONE | t.PINNED):
        found |= t.TARGET_PRONE
    if target.has(t.STUNNED | t.ASLEEP | t.HELD | t.UNCONSCIOUS):  # H29
        found |= t.TARGET_STUNNED
    if target.has(t.BLIND) or attacker.has(t.INVISIBLE):
        found |= t.ATTACKER_UNSEEN
    if attacker.has(t.BLIND) or target.has(t.INVISIBLE):
        found |= t.TARGET_UNSEEN
    return found


_VALUES: Final = [value for _, value in t.MODIFIERS.values()]
_MODIFIER_NAMES: Final = list(t.MODIFIERS)


def stacking(fight: Battle, modifiers: i64) -> i64:
    """H11: they do not stack. The bits of those that apply."""
    if at_most_one(modifiers) or fight.rules.modifiers == SUM:
        return modifiers
    best: i64 = 0
    best_bit: i64 = 0
    worst: i64 = 0
    worst_bit: i64 = 0
    while modifiers:
        index = lowest(modifiers)
        value: i64 = _VALUES[index]
        if value > best:
            best, best_bit = value, 1 << index
        elif value < worst:
            worst, worst_bit = value, 1 << index
        modifiers = without_lowest(modifiers)
    if fight.rules.modifiers == LARGEST:
        return best_bit if best > -worst else worst_bit
    return best_bit | worst_bit


def modifier_sum(modifiers: i64, notes: Notes = None) -> i64:
    total: i64 = 0
    while modifiers:
        index = lowest(modifiers)
        total += term(notes, _MODIFIER_NAMES[index], _VALUES[index])
        modifiers = without_lowest(modifiers)
    return total


def attack_bonus(
    fight: Battle,
    attacker: Fighter,
    target: Fighter,
    weapon: WeaponSheet,
    verb: Verb,
    style: Verb,
    modifiers: i64,
    notes: Notes = None,
) -> i64:
    """H10: all that is added to the d20, but for the target's AC."""
    sheet = attacker.sheet
    total = term(notes, "fa", sheet.fa)
    if not weapon.totals:
        shot = verb is t.SHOOT
        total += term(notes, "dx", sheet.dx_to_hit) if shot else term(notes, "st", sheet.st_to_hit)
    total += term(notes, "weapon", weapon.to_hit)
    if modifiers:
        total += modifier_sum(stacking(fight, modifiers), notes)
    if verb is t.SHOOT:
        total += _shooting_penalties(fight, attacker, target, weapon, notes)
    elif verb is t.DISARM:
        total += term(notes, "disarm", -fight.rules.disarm_penalty)
    if style is not PLAINLY:  # H25
        total += term(notes, "reckless", 1) if style is t.RECKLESS else term(notes, "careful", -2)
    return total + granted(attacker, t.TO_HIT_BONUS, notes)


def range_penalty(weapon: WeaponSheet, feet: i64) -> i64:
    return 0 if feet <= weapon.short else -2 if feet <= weapon.medium else -5


def _shooting_penalties(
    fight: Battle, shooter: Fighter, target: Fighter, weapon: WeaponSheet, notes: Notes
) -> i64:
    """H12: these lie outside H11's list, and add up."""
    total = term(notes, "range", range_penalty(weapon, feet_between(shooter, target)))
    if in_melee(fight, target):
        total += term(notes, "into_melee", -2)
    return total + term(notes, "cover", -fight.side_of(target).sheet.cover)


def armour_class(fight: Battle, target: Fighter, modifiers: i64 = 0, notes: Notes = None) -> i64:
    """His AC as things stand, against an attack with these modifiers. Lower is better."""
    sheet = target.sheet
    ac = sheet.ac
    if target.charging:  # H18
        ac += term(notes, "charge", fight.rules.charge_ac)
    if target.dodging:  # H21
        ac += term(notes, "dodge", -2)
    if target.reckless:  # H25
        ac += term(notes, "reckless", 2)
    if target.careful:
        ac += term(notes, "careful", -1)
    if target.has(t.OFF_HAND) and not sheet.shield and not target.held_weapon().two_handed:  # H22
        ac += term(notes, "off_hand", -1)
    if modifiers & t.REAR:  # H13
        ac += term(notes, "no_shield", sheet.shield)
    elif in_shield_wall(fight, target):  # H26
        ac += term(notes, "shield_wall", -sheet.shield)
    return ac + granted(target, t.AC_BONUS, notes, -1)


def face_needed(fight: Battle, added: i64) -> i64:
    """H10: the lowest d20 that hits with so much added. With `naturals` it is 2 to 20."""
    need = HITS_ON - added
    return max(2, min(need, 20)) if fight.rules.naturals else need


def need_to_hit(
    fight: Battle,
    attacker: Fighter,
    target: Fighter,
    weapon: WeaponSheet,
    verb: Verb,
    style: Verb = PLAINLY,
) -> i64:
    """The lowest d20 with which an attack made now would hit."""
    modifiers = situation(fight, attacker, target, verb)
    bonus = attack_bonus(fight, attacker, target, weapon, verb, style, modifiers)
    return face_needed(fight, bonus + armour_class(fight, target, modifiers))


def rate_of(attacker: Fighter, weapon: WeaponSheet, verb: Verb) -> i64:
    """His attacks in two rounds. H24: readied arrows raise it one step."""
    if verb is not t.SHOOT:
        return weapon.melee_rate
    raised = attacker.arrows_ready > 0 and not weapon.melee and weapon.missile_rate < FASTEST_STEP
    return weapon.missile_rate + i64(raised)


def attacks_now(fight: Battle, attacker: Fighter, weapon: WeaponSheet, verb: Verb) -> i64:
    """H14: 3/2 and 5/2 make the extra attack in even rounds."""
    rate = rate_of(attacker, weapon, verb)
    return max(1, (rate + 1) // 2 if fight.round % 2 == 0 else rate // 2)


def damage_dice(weapon: WeaponSheet, verb: Verb, nth: i64 = 0) -> Dice:
    """H14: a routine has its own dice for each attack, counted from 0."""
    routine = weapon.routine if verb is t.SHOOT else weapon.melee_routine
    return routine[nth if nth < len(routine) else i64(0)]


def damage_bonus(attacker: Fighter, weapon: WeaponSheet, verb: Verb, notes: Notes = None) -> i64:
    """H13, H18."""
    total: i64 = 0
    if not weapon.totals and (verb is not t.SHOOT or weapon.adds_strength):
        total += term(notes, "st", attacker.sheet.st_damage)
    if verb is t.CHARGE:
        total += term(notes, "charge", 2)
    return total + granted(attacker, t.DAMAGE_BONUS, notes)


def is_doubled(attacker: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb) -> bool:
    """H19, H20."""
    if verb is t.CHARGE:
        return attacker.sheet.mounted
    return attacker.set_against == target.id and weapon.settable and verb is not t.SHOOT


def damage_dealt(rolled: i64, doubled: bool, dr: i64) -> i64:
    """H13: dice and bonuses are at least 1, then doubled, then lessened by DR down to 0."""
    return max(0, max(1, rolled) * (2 if doubled else 1) - dr)


def least_to_deal(damage: i64, doubled: bool, dr: i64) -> i64:
    """The lowest dice and bonuses that deal so much."""
    return (damage + dr + 1) // 2 if doubled else damage + dr


def can_harm(weapon: WeaponSheet, target: Fighter) -> bool:
    """H30: immunity to plain weapons, or to the weapon's kind."""
    sheet = target.sheet
    if sheet.immune_to_plain and not weapon.magic:
        return False
    return not weapon.kind or weapon.kind not in sheet.immune_kinds


def save_bonus(fighter: Fighter, save: str, notes: Notes = None) -> i64:
    """H15: his own part of it. A save needs `sheet.sv`."""
    own = term(notes, "bonus", fighter.sheet.save_bonuses[save])
    return own + granted(fighter, t.SAVE_BONUS, notes)


def morale_of(fighter: Fighter) -> i64:
    """H28: the highest 2d6 at which he holds."""
    return fighter.sheet.ml + granted(fighter, t.MORALE_BONUS)
