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
from secha.hyperborea.model.effects import NO_WARD, EffectSheet, Ward
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import LARGEST, PLAIN, SUM, WeaponSheet
from secha.hyperborea.model.state import Battle
from secha.hyperborea.powers.wards import ward_against

Notes: TypeAlias = list[tuple[str, int]] | None

HITS_ON: Final = 20
SLOW: Final = 1
"""The rate 1/2."""
FASTEST_STEP: Final = 6
"""The rate 3/1."""
BACKSTAB: Final = 4
_SHOT: Final = frozenset(["missiles"])
_UNENCHANTED: Final = frozenset([PLAIN])
_ENCHANTED: Final = frozenset(["magic"])


def term(notes: Notes, name: str, value: i64) -> i64:
    if notes is not None and value:
        notes.append((name, value))
    return value


def granted(
    fighter: Fighter, kind: i64, notes: Notes = None, foe: Fighter | None = None, sign: i64 = 1
) -> i64:
    """His bonuses of one kind, from magic, powers and the game master. H41: some need a `foe`."""
    return _bonuses(fighter, kind, notes, foe, sign) if len(fighter.lastings) else 0


def _bonuses(fighter: Fighter, kind: i64, notes: Notes, foe: Fighter | None, sign: i64) -> i64:
    magic: i64 = 0
    own: i64 = 0
    ruled: i64 = 0
    for lasting in fighter.lastings:
        effect = lasting.effect
        if lasting.kind != kind or (effect is not None and not _counts_against(effect, foe)):
            continue
        if lasting.source == t.GAME_MASTER or (
            effect is not None and effect.source == "game_master"
        ):
            ruled += lasting.value
        elif effect is not None and effect.source == "power":
            own += lasting.value
        else:
            magic += lasting.value
    total = term(notes, "magic", sign * magic) + term(notes, "power", sign * own)
    return total + term(notes, "game_master", sign * ruled)


def _counts_against(effect: EffectSheet, foe: Fighter | None) -> bool:
    if not effect.against:
        return True
    return foe is not None and not effect.against.isdisjoint(foe.sheet.tags)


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
    if attacker.has(t.AVERTED) and target.sheet.gazes:  # H37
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
    if sheet.backstab and backstabs(fight, attacker, target, weapon, verb, modifiers):
        total += term(notes, "backstab", BACKSTAB)
        modifiers &= ~t.REAR
    if modifiers:
        total += modifier_sum(stacking(fight, modifiers), notes)
    if verb is t.SHOOT:
        total += _shooting_penalties(fight, attacker, target, weapon, notes)
    elif verb is t.DISARM:
        total += term(notes, "disarm", -fight.rules.disarm_penalty)
    if style is not PLAINLY:  # H25
        total += term(notes, "reckless", 1) if style is t.RECKLESS else term(notes, "careful", -2)
    return total + granted(attacker, t.TO_HIT_BONUS, notes, target)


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


def armour_class(
    fight: Battle,
    target: Fighter,
    modifiers: i64 = 0,
    notes: Notes = None,
    attacker: Fighter | None = None,
) -> i64:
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
    return ac + granted(target, t.AC_BONUS, notes, attacker, -1)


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
    return face_needed(fight, bonus + armour_class(fight, target, modifiers, None, attacker))


def rate_of(attacker: Fighter, weapon: WeaponSheet, verb: Verb) -> i64:
    """His attacks in two rounds. H24: readied arrows raise it one step."""
    rate = weapon.melee_rate
    if verb is t.SHOOT:
        rate = weapon.missile_rate
        rate += i64(attacker.arrows_ready > 0 and not weapon.melee and rate < FASTEST_STEP)
    return max(SLOW, attacker.paced(rate)) if attacker.has(t.HASTED | t.SLOWED) else rate


def attacks_now(fight: Battle, attacker: Fighter, weapon: WeaponSheet, verb: Verb) -> i64:
    """H14: 3/2 and 5/2 make the extra attack in even rounds."""
    rate = rate_of(attacker, weapon, verb)
    return max(1, (rate + 1) // 2 if fight.round % 2 == 0 else rate // 2)


def damage_dice(weapon: WeaponSheet, verb: Verb, nth: i64 = 0) -> Dice:
    """H14: a routine has its own dice for each attack, counted from 0."""
    routine = weapon.routine if verb is t.SHOOT else weapon.melee_routine
    return routine[nth if nth < len(routine) else nth % i64(len(routine))]


def damage_bonus(
    attacker: Fighter,
    weapon: WeaponSheet,
    verb: Verb,
    notes: Notes = None,
    target: Fighter | None = None,
) -> i64:
    """H13, H18."""
    total: i64 = 0
    if not weapon.totals and (verb is not t.SHOOT or weapon.adds_strength):
        total += term(notes, "st", attacker.sheet.st_damage)
    if verb is t.CHARGE:
        total += term(notes, "charge", 2)
    return total + granted(attacker, t.DAMAGE_BONUS, notes, target)


def is_doubled(attacker: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb) -> bool:
    """H19, H20."""
    if verb is t.CHARGE:
        return attacker.sheet.mounted
    return attacker.set_against == target.id and weapon.settable and verb is not t.SHOOT


def damage_dealt(rolled: i64, doubled: bool, dr: i64, ward: Ward = NO_WARD) -> i64:
    """H13, H32: dice and bonuses are at least 1, then doubled and warded, then less DR to 0."""
    return max(0, ward.scaled(max(1, rolled) * (2 if doubled else 1)) - dr)


def least_to_deal(damage: i64, doubled: bool, dr: i64, ward: Ward = NO_WARD) -> i64:
    """The lowest dice and bonuses that deal so much."""
    least = ward.unscaled(damage + dr)
    return (least + 1) // 2 if doubled else least


def weapon_ward(attacker: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb) -> Ward:
    """H32: what guards the target against this attack."""
    if target.sheet.wards or target.lastings:
        return _weapon_ward(attacker, target, weapon, verb)
    return NO_WARD


def _weapon_ward(attacker: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb) -> Ward:
    kinds = weapon.kinds | _SHOT if verb is t.SHOOT else weapon.kinds
    enchantment = granted(attacker, t.ENCHANTMENT, None, target)
    if enchantment > 0:
        kinds = enchanted(kinds)
    return ward_against(target, kinds, max(weapon.plus, enchantment))


def enchanted(kinds: frozenset[str]) -> frozenset[str]:
    return kinds - _UNENCHANTED | _ENCHANTED


def damage_reduction(target: Fighter, attacker: Fighter | None = None) -> i64:
    return max(0, target.sheet.dr + granted(target, t.DR_BONUS, None, attacker))


def backstabs(
    fight: Battle, thief: Fighter, target: Fighter, weapon: WeaponSheet, verb: Verb, modifiers: i64
) -> bool:
    """H41: with WC 1 or 2, on one who is surprised, cannot see him, or is struck from the rear."""
    if not thief.sheet.backstab or not 1 <= weapon.wc <= 2 or verb is t.SHOOT:
        return False
    if verb is t.PIN or verb is t.SHOVE or verb is t.DISARM:
        return False
    unaware = fight.side_of(target).surprised or target.has(t.ASLEEP | t.UNCONSCIOUS)
    return unaware or modifiers & (t.REAR | t.ATTACKER_UNSEEN) != 0


def save_bonus(fighter: Fighter, save: str, notes: Notes = None, foe: Fighter | None = None) -> i64:
    """H15: his own part of it. A save needs `sheet.sv`."""
    own = term(notes, "bonus", fighter.sheet.save_bonuses[save])
    return own + granted(fighter, t.SAVE_BONUS, notes, foe)


def morale_of(fighter: Fighter) -> i64:
    """H28: the highest 2d6 at which he holds."""
    return fighter.sheet.ml + granted(fighter, t.MORALE_BONUS)
