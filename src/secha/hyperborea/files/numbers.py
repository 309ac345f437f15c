"""From a fighter's table to his sheet: works out what H1 and the tables leave unstated."""

import math
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import count

from secha.core.conduct import TEMPERAMENTS
from secha.core.dice import Dice
from secha.core.expressions import read_dice
from secha.hyperborea.files import binding, gear
from secha.hyperborea.files.effects import Drain, Ward
from secha.hyperborea.files.fighters import FighterTable, SaveBonuses
from secha.hyperborea.files.formulas import Scale
from secha.hyperborea.files.hit_dice import HitDice, read_hit_dice
from secha.hyperborea.files.powers import Potion, Power, Spell
from secha.hyperborea.files.vocabulary import words_in
from secha.hyperborea.files.warding import ward_of
from secha.hyperborea.model import sheets
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.effects import EffectSheet
from secha.hyperborea.model.sheets import UNLIMITED, Sheet, SpellSheet, WeaponSheet
from secha.hyperborea.powers.boons import Bonus
from secha.hyperborea.powers.harms import Condition

# The table of attributes: where each column after the first starts, and its rows.
_COLUMNS = (4, 7, 9, 13, 15, 17, 18)
_ST_TO_HIT = _DX_DEFENCE = (-2, -1, 0, 0, 0, 1, 1, 2)
_ST_DAMAGE = _DX_TO_HIT = (-2, -1, -1, 0, 1, 1, 2, 3)
_STRENGTH_TEST = (1, 1, 2, 2, 3, 3, 4, 5)
_STRENGTH_TEST_BY_SIZE = (1, 2, 4)
_RANKS_BY_WC = (1, 1, 1, 1, 2, 2, 4)

_UNARMOURED = gear.Armour(name="None")
_FISTS = gear.Weapon(name="Fists", name_ru="Кулаки", wc=0, damage="1d2", natural=True)
_UNLIVING = Ward(against=["poison", "mind", "sleep", "paralysis", "fear"])  # H33
_TURNING = {"name": "Turn undead", "name_ru": "Изгнание нежити", "by_hand": True}


def hit_dice_of(entry: FighterTable) -> HitDice:
    """Without HD he counts as having his level or FA in HD, or as many as his hp would take."""
    if entry.hd is not None:
        return read_hit_dice(entry.hd)
    hp = max(entry.hp) if isinstance(entry.hp, list) else entry.hp or 0
    by_skill = hp * 2 // 9 if entry.fa is None else max(entry.fa, 0)
    return HitDice(_given(entry.level, by_skill), Dice(0, 1, hp))


def chance_of_a_test(score: int) -> int:
    """H23: in 6."""
    return _STRENGTH_TEST[bisect_right(_COLUMNS, score)]


def creature_of(entry: FighterTable) -> str:
    """H33: unless it is stated, his weapons and his size tell."""
    if entry.creature or entry.undead or entry.undead_type is not None:
        return entry.creature or "undead"
    if entry.character:
        return "person"
    if entry.weapons and all(weapon.natural for weapon in entry.weapons):
        return "animal"
    return "other" if entry.size == "L" else "person"


def scale_of(entry: FighterTable, levels_lost: int | None = None) -> Scale:
    lost = _given(levels_lost, entry.drained.levels if entry.drained else 0)
    level = _given(entry.level, hit_dice_of(entry).whole)
    return Scale(max(0, entry.ca - lost), max(1, level - lost))


def wards_of(entry: FighterTable) -> list[Ward]:
    """Those that he is stated to have. In `immune`, “weapons” are the plain ones."""
    immune = [sheets.PLAIN if word == "weapons" else word for word in words_in(entry.immune)]
    return [*([Ward.model_construct(against=immune)] if immune else []), *entry.wards]


def sheet_of(entry: FighterTable, summoned_as: str = "") -> Sheet:
    @cache
    def after_drain(levels: int, st: int, dx: int) -> Sheet:
        return _sheet(
            entry, Drain.model_construct(levels=levels, st=st, dx=dx), summoned_as, after_drain
        )

    lost = entry.drained or Drain()
    return after_drain(lost.levels, lost.st, lost.dx)


def _sheet(
    entry: FighterTable,
    lost: Drain,
    summoned_as: str,
    after_drain: Callable[[int, int, int], Sheet],
) -> Sheet:
    """H38: what is drained comes off his stated numbers too."""
    hd, dice = hit_dice_of(entry)
    size, creature = sheets.SIZES[entry.size], creature_of(entry)
    scale = scale_of(entry, lost.levels)
    strength, dexterity = max(1, (entry.st or 10) - lost.st), max(1, entry.dx - lost.dx)
    st, dx, own_st, own_dx = (
        bisect_right(_COLUMNS, score) for score in (strength, dexterity, entry.st or 10, entry.dx)
    )
    armour = entry.armour or _UNARMOURED
    ac = _given(entry.ac, armour.ac - entry.shield - _DX_DEFENCE[own_dx])
    weakened = (
        _ST_TO_HIT[st] - _ST_TO_HIT[own_st],
        _DX_TO_HIT[dx] - _DX_TO_HIT[own_dx],
        _ST_DAMAGE[st] - _ST_DAMAGE[own_st],
    )
    weapons = [
        _weapon(weapon, index, entry, scale, weakened if weapon.totals else (0, 0, 0))
        for index, weapon in enumerate([*entry.weapons, _FISTS])
    ]
    spells, potions, powers = _magic(entry, len(weapons), scale)
    innate = [power.effect for power in powers if power.when == "always"]
    wards = [*map(ward_of, wards_of(entry)), *(w for one in innate for w in one.wards)]
    fearless = any(ward.is_proof() and ward.covers(frozenset(["fear"]), 0) for ward in wards)
    if creature in ("undead", "construct"):
        wards.append(ward_of(_UNLIVING))
    armour_ac = ac + entry.shield + _DX_DEFENCE[own_dx]
    undead_type = min(hd, 13) if creature == "undead" else sheets.NO_TYPE
    sheet = Sheet(
        hit_dice=dice if entry.hp is None else None,
        hd=max(0, hd - lost.levels),
        level=scale.level,
        ac=ac + _DX_DEFENCE[own_dx] - _DX_DEFENCE[dx],
        armour_ac=armour_ac,
        dr=_given(entry.dr, armour.dr),
        fa=_given(entry.fa, min(hd, 12) if entry.hd else 0) - lost.levels,
        mv=_given(entry.mv, armour.mv),
        fly=entry.fly,
        sv=_given(entry.sv, max(17 - (hd + 1) // 2, 2)),
        save_bonuses=(entry.saves or SaveBonuses()).model_dump(),
        ml=_given(None if fearless or summoned_as else entry.ml, sheets.NO_MORALE),
        size=size,
        st=strength,
        dx=dexterity,
        ch=entry.ch or 10,
        st_to_hit=_ST_TO_HIT[st],
        st_damage=_ST_DAMAGE[st],
        dx_to_hit=_DX_TO_HIT[dx],
        strength_test=_STRENGTH_TEST[st] if entry.st else _STRENGTH_TEST_BY_SIZE[size],
        shield=entry.shield,
        weapons=weapons,
        spells=spells,
        potions=potions,
        powers=powers,
        character=entry.character,
        temperament=TEMPERAMENTS[entry.temperament],
        leader=entry.leader,
        mounted=entry.mounted,
        tags=frozenset([creature, ("small", "medium", "large")[size], *words_in(entry.tags)]),
        undead_type=_given(entry.undead_type, undead_type),
        wards=wards,
        innate_conditions=t.FLYING * bool(entry.fly) | _innate_conditions(innate),
        innate_bonuses=_innate_bonuses(innate, armour_ac),
        regenerates=entry.regenerates,
        regenerates_after=entry.regenerates_after,
        not_regenerated=frozenset(words_in(entry.not_regenerated)),
        ta=entry.ta,
        backstab=entry.backstab,
        heroic_hd=(2 if scale.level >= 7 else 1) if entry.heroic_fighting else 0,
        alertness=entry.alertness,
        ambush=entry.ambush,
        summoned_as=summoned_as,
        drained=(lost.levels, lost.st, lost.dx),
        after_drain=after_drain,
    )
    parts = (part for effect in sheet.effects() for part in effect.parts)
    slows = any(isinstance(part, Condition) and part.bit == t.SLOWED for part in parts)
    sheet.uneven_rate = slows or any(
        not weapon.melee or {weapon.melee_rate, weapon.missile_rate} & {3, 5} for weapon in weapons
    )
    return sheet


def _innate_conditions(innate: list[EffectSheet]) -> int:
    return sum({part.bit for one in innate for part in one.parts if isinstance(part, Condition)})


def _innate_bonuses(
    innate: list[EffectSheet], armour_ac: int
) -> list[tuple[int, int, EffectSheet]]:
    return [
        (kind, value, effect)
        for effect in innate
        for part in effect.parts
        if isinstance(part, Bonus)
        for kind, value in part.values_for(armour_ac).items()
    ]


def _magic(
    entry: FighterTable, first: int, scale: Scale
) -> tuple[list[SpellSheet], list[SpellSheet], list[SpellSheet]]:
    """Each counts its uses at its own place in `spent`. H42: the slots' places come last."""
    turning = [Power.model_validate(_TURNING | {"uses": entry.ta, "once_a_fight": True})]
    powers = entry.powers + turning * bool(entry.ta)
    places = count(first)
    slots_from = first + len(entry.spells) + len(entry.potions) + len(powers)

    def bound(index: int, item: Spell | Potion | Power) -> SpellSheet:
        place = next(places)
        level = item.level if isinstance(item, Spell) and not item.device else None
        if entry.slots and level and item.uses is None:
            if level > len(entry.slots):
                return binding.spell_of(item, index, place, 0, scale, True)
            uses = entry.slots[level - 1]
            return binding.spell_of(item, index, slots_from + level - 1, uses, scale, True)
        uses = _given(item.uses, UNLIMITED if isinstance(item, Power) else 1)
        return binding.spell_of(item, index, place, uses, scale)

    spells = [bound(index, spell) for index, spell in enumerate(entry.spells)]
    potions = [bound(index, potion) for index, potion in enumerate(entry.potions)]
    own = [bound(index, power) for index, power in enumerate(powers)]
    if entry.ta:
        own[-1] = replace(own[-1], turns_undead=True, by_hand=False, harms=True)
    return spells, potions, own


def _weapon(
    weapon: gear.Weapon,
    index: int,
    owner: FighterTable,
    scale: Scale,
    weakened: tuple[int, int, int],
) -> WeaponSheet:
    """`weakened` is what a drain has done to its totals: in melee, at a distance, and to damage."""
    name = weapon.full_name()
    melee = bool(weapon.wc) or weapon.ranges is None
    wc = _given(weapon.wc, sheets.SIZES[owner.size] + 1 if melee else 0)
    less = weakened[2] if melee or weapon.strength else 0
    routine = [read_dice(part).plus(less) for part in weapon.damage.split("/")]
    both_hands = None if owner.shield or owner.off_hand else weapon.damage_two_handed
    rate = 2 * len(routine) if len(routine) > 1 else _per_two_rounds(weapon.rate)
    short, medium, long = weapon.ranges or (0, 0, 0)
    enchanted = weapon.magic or weapon.enchantment is not None
    kinds = ["weapons", "magic" if enchanted else sheets.PLAIN, *["silver"] * weapon.silver]
    cycle = math.ceil(rate / 2)
    return WeaponSheet(
        name=name,
        index=index,
        melee=melee,
        missile=weapon.ranges is not None,
        wc=wc,
        ranks=_RANKS_BY_WC[wc],
        routine=routine,
        melee_routine=[read_dice(both_hands).plus(less), *routine[1:]] if both_hands else routine,
        melee_rate=rate,
        missile_rate=_per_two_rounds(weapon.thrown_rate) if melee else rate,
        ranges=(short, medium, long),
        to_hit=weapon.to_hit + weakened[not melee],
        totals=weapon.totals,
        adds_strength=melee or weapon.strength,
        two_handed=weapon.two_handed or not melee,
        spear=weapon.spear,
        settable=melee and (weapon.spear or weapon.brace) and not weapon.charge_only,
        natural=weapon.natural,
        charge_only=weapon.charge_only,
        kinds=frozenset(kinds + binding.kinds_of_weapon(weapon.kind, name)),
        plus=_given(weapon.enchantment, 1 if weapon.totals else max(1, weapon.to_hit)) * enchanted,
        ammunition=_given(weapon.ammunition, UNLIMITED),
        riders=binding.riders_of(weapon.all_riders(), name, index, cycle, scale),
        cycle=cycle,
    )


def _per_two_rounds(rate: str) -> int:
    attacks, rounds = map(int, rate.split("/"))
    return 2 * attacks // rounds


def _given(stated: int | None, otherwise: int) -> int:
    return otherwise if stated is None else stated
