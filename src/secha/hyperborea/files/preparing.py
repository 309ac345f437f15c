"""From a lineup to a fight: works out what H1 and the tables of numbers leave unstated."""

import re
from bisect import bisect_right
from collections.abc import Iterable

from secha.core.dice import Dice
from secha.core.expressions import read_dice
from secha.core.limits import LARGEST_NUMBER, MOST_FIGHTERS
from secha.core.lineup import Lineup
from secha.core.names import Name, fold
from secha.hyperborea.fight import HyperboreaFight
from secha.hyperborea.files import effects, gear, powers
from secha.hyperborea.files.fighters import FighterTable, SaveBonuses
from secha.hyperborea.files.hit_dice import HitDice, read_hit_dice
from secha.hyperborea.files.options import HyperboreaOptions
from secha.hyperborea.files.terrain import SideTable, Terrain
from secha.hyperborea.model import sheets
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import EffectSheet, Sheet, SideSheet, SpellSheet, WeaponSheet
from secha.hyperborea.model.terms import BONUSES, CONDITIONS, OFF_HAND, ROUTED, UNCONSCIOUS

# The table of attributes: where each column after the first starts, and its rows.
_COLUMNS = (4, 7, 9, 13, 15, 17, 18)
_ST_TO_HIT = _DX_DEFENCE = (-2, -1, 0, 0, 0, 1, 1, 2)
_ST_DAMAGE = _DX_TO_HIT = (-2, -1, -1, 0, 1, 1, 2, 3)
_STRENGTH_TEST = (1, 1, 2, 2, 3, 3, 4, 5)
_STRENGTH_TEST_BY_SIZE = (1, 2, 4)
_RANKS_BY_WC = (1, 1, 1, 1, 2, 2, 4)

_PLAIN_WEAPONS = re.compile(
    r"(plain|normal|ordinary|mundane|non ?magic(al)?)( weapons?)?|weapons?"
    r"|((обычн|прост|немагическ)о(е|му) )?оружи[ею]"
)
_IMMUNITIES = {fold(name): bit for name, bit in CONDITIONS.items()} | {
    word: CONDITIONS[condition]
    for condition, words in {
        "asleep": ("sleep", "сон"),
        "held": ("paralysis", "paralysed", "paralyzed", "hold"),
        "stunned": ("stun", "оглушение"),
        "routed": ("fear", "rout", "страх"),
        "blind": ("blindness", "слепота"),
        "dead": ("death", "смерть"),
    }.items()
    for word in words
}
# The catalogue's kinds of harm, so that `immune = ["яд"]` holds against its spider's poison.
_KINDS = {
    "яд": "poison",
    "огонь": "fire",
    "холод": "cold",
    "молния": "lightning",
    "паралич": "paralysis",
}


def start(lineup: Lineup) -> HyperboreaFight:
    options = HyperboreaOptions(**lineup.settings.get("options", {})).in_force()
    terrain = Terrain.model_construct(**lineup.settings)
    rules = sheets.Rules(
        frontage=terrain.frontage or 0,
        by_steps=options.turn_order == "steps",
        first_contact=options.first_strike == "first_contact",
        naturals=options.naturals,
        modifiers=sheets.STACKINGS[options.modifiers],
        charge_ac=options.charge_ac,
        disarm_penalty=options.disarm_penalty,
        half_hp=sheets.HALF_HP_READINGS[options.half_hp],
        concentration=options.concentration,
    )
    sides = _side_sheets(lineup, 0 if terrain.engaged else terrain.distance)
    fight = HyperboreaFight(lineup, options.round_limit, rules, sides)
    fight.deploy(_fighters(lineup, sides, 0))
    return fight


def reinforce(fight: HyperboreaFight, lineup: Lineup) -> None:
    """Newcomers stand where their side started, unless they have a place of their own."""
    fight.lineup = lineup
    for fighter in _fighters(lineup, [side.sheet for side in fight.sides], len(fight.fighters)):
        fight.reinforce(fighter)


def _side_sheets(lineup: Lineup, distance: int) -> list[SideSheet]:
    sides = [SideTable.model_construct(**side) for side in lineup.sides]
    places = [side.get("at", n * distance) for n, side in enumerate(lineup.sides)]
    return [
        SideSheet(
            surprise=side.surprise,
            start=places[n],
            home=-1 if (places[n], n) < (places[int(n == 0)], int(n == 0)) else 1,
            fortified=side.fortified,
            cornered=side.cornered,
            cover=side.cover,
            higher=side.higher,
        )
        for n, side in enumerate(sides)
    ]


def _fighters(lineup: Lineup, sides: list[SideSheet], first: int) -> list[Fighter]:
    read: dict[int, tuple[FighterTable, Sheet]] = {}
    fighters = []
    for who, member in enumerate(lineup.members[first:], first):
        if member.entry not in read:
            entry = FighterTable.model_validate(lineup.entry(who))
            read[member.entry] = entry, sheet_of(entry)
        entry, sheet = read[member.entry]
        fighter = Fighter(
            who, member.side, sheet, lineup.entry(who).get("at", sides[member.side].start)
        )
        hp = entry.hp[member.nth] if isinstance(entry.hp, list) else entry.hp
        fighter.unrolled = hp is None
        fighter.full_hp = hp or max(1, round(_hit_dice(entry).dice.mean()))
        fighter.hp = fighter.full_hp if entry.hp_left is None else entry.hp_left
        fighter.rank = entry.rank
        fighter.arrows_ready = entry.arrows_ready
        fighter.conditions = (
            _bits(entry.conditions) | OFF_HAND * entry.off_hand | UNCONSCIOUS * (fighter.hp < 1)
        )
        spent = [item.spent for item in [*entry.spells, *entry.potions]]
        fighter.spent = [*(weapon.spent for weapon in entry.weapons), 0, *spent]
        fighters.append(fighter)
    return fighters


def _hit_dice(entry: FighterTable) -> HitDice:
    """Without HD he counts as having his FA in HD, or else as many as his hp would take."""
    if entry.hd is not None:
        return read_hit_dice(entry.hd)
    hp = max(entry.hp) if isinstance(entry.hp, list) else entry.hp or 0
    return HitDice(hp * 2 // 9 if entry.fa is None else max(entry.fa, 0), Dice(0, 1, hp))


def sheet_of(entry: FighterTable) -> Sheet:
    hd, dice = _hit_dice(entry)
    size = sheets.SIZES[entry.size]
    st, dx = (bisect_right(_COLUMNS, score) for score in (entry.st or 10, entry.dx))
    armour = entry.armour or gear.Armour(name="None")
    fists = gear.Weapon(name="Fists", name_ru="Кулаки", wc=0, damage="1d2", natural=True)
    weapons = [_weapon(w, index, entry) for index, w in enumerate([*entry.weapons, fists])]
    magic = [
        _spell(item, index, len(weapons) + first + index, entry.ca)
        for first, items in ((0, entry.spells), (len(entry.spells), entry.potions))
        for index, item in enumerate(items)
    ]
    immune = frozenset(map(_kind, entry.immune))
    immune_conditions = sum({_IMMUNITIES.get(word, 0) for word in immune})
    return Sheet(
        hit_dice=dice if entry.hp is None else None,
        hd=hd,
        ac=_given(entry.ac, armour.ac - entry.shield - _DX_DEFENCE[dx]),
        dr=_given(entry.dr, armour.dr),
        fa=_given(entry.fa, min(hd, 12) if entry.hd else 0),
        mv=_given(entry.mv, armour.mv),
        sv=_given(entry.sv, max(17 - (hd + 1) // 2, 2)),
        save_bonuses=(entry.saves or SaveBonuses()).model_dump(),
        ml=_given(None if immune_conditions & ROUTED else entry.ml, sheets.NO_MORALE),
        size=size,
        dx=entry.dx,
        st_to_hit=_ST_TO_HIT[st],
        st_damage=_ST_DAMAGE[st],
        dx_to_hit=_DX_TO_HIT[dx],
        strength_test=_STRENGTH_TEST[st] if entry.st else _STRENGTH_TEST_BY_SIZE[size],
        shield=entry.shield,
        weapons=weapons,
        uneven_rate=any(not w.melee or {w.melee_rate, w.missile_rate} & {3, 5} for w in weapons),
        spells=magic[: len(entry.spells)],
        potions=magic[len(entry.spells) :],
        character=entry.character,
        leader=entry.leader,
        mounted=entry.mounted,
        undead=entry.undead,
        regenerates=entry.regenerates,
        immune_to_plain=any(map(_PLAIN_WEAPONS.fullmatch, immune)),
        immune_kinds=immune,
        immune_conditions=immune_conditions,
    )


def _weapon(weapon: gear.Weapon, index: int, owner: FighterTable) -> WeaponSheet:
    name = Name(weapon.name, weapon.name_en, weapon.name_ru)
    melee = bool(weapon.wc) or weapon.ranges is None
    wc = _given(weapon.wc, sheets.SIZES[owner.size] + 1 if melee else 0)
    routine = [read_dice(part) for part in weapon.damage.split("/")]
    both_hands = _dice(weapon.damage_two_handed) if not (owner.shield or owner.off_hand) else None
    rate = 2 * len(routine) if len(routine) > 1 else _per_two_rounds(weapon.rate)
    short, medium, long = weapon.ranges or (0, 0, 0)
    return WeaponSheet(
        name=name,
        index=index,
        melee=melee,
        missile=weapon.ranges is not None,
        wc=wc,
        ranks=_RANKS_BY_WC[wc],
        routine=routine,
        melee_routine=[both_hands, *routine[1:]] if both_hands else routine,
        melee_rate=rate,
        missile_rate=_per_two_rounds(weapon.thrown_rate) if melee else rate,
        short=short,
        medium=medium,
        long=long,
        to_hit=weapon.to_hit,
        totals=weapon.totals,
        adds_strength=melee or weapon.strength,
        two_handed=weapon.two_handed or not melee,
        spear=weapon.spear,
        settable=melee and (weapon.spear or weapon.brace),
        natural=weapon.natural,
        magic=weapon.magic,
        kind=_kind(weapon.kind),
        ammunition=_given(weapon.ammunition, sheets.UNLIMITED),
        on_hit=_effect(weapon.on_hit, name, "on_hit", index, owner.ca) if weapon.on_hit else None,
    )


def _per_two_rounds(rate: str) -> int:
    attacks, rounds = map(int, rate.split("/"))
    return 2 * attacks // rounds


def _spell(item: powers.Item, index: int, slot: int, ca: int) -> SpellSheet:
    """A potion is as a spell that touches one ally."""
    name = Name(item.name, item.name_en, item.name_ru)
    is_spell = isinstance(item, powers.Spell)
    spell = (
        item if isinstance(item, powers.Spell) else powers.Spell.model_construct(affects="allies")
    )
    harms = item.damage or item.damage_per_ca or item.save or spell.terrible
    helps = not harms and item.condition in (None, "invisible")
    spreads = spell.area or spell.line
    affects = spell.affects or ("allies" if helps else "everyone" if spreads else "enemies")
    targets = spell.targets or ("all" if spreads or spell.hit_dice else 1)
    return SpellSheet(
        name=name,
        slot=slot,
        uses=_given(item.uses, 1),
        effect=_effect(item, name, "spell" if is_spell else "potion", index, ca),
        range=spell.range,
        targets=MOST_FIGHTERS if targets == "all" else targets,
        area=spell.area or 0,
        line=spell.line or 0,
        hit_dice=_dice(spell.hit_dice),
        affects=("enemies", "allies", "everyone").index(affects),
        attack_roll=spell.attack_roll,
        lone_modifier=spell.lone_modifier,
        terrible=spell.terrible,
    )


def _effect(effect: effects.Effect, name: Name, source: str, item: int, ca: int) -> EffectSheet:
    darts = -(-ca // effect.ca_per_dart) if effect.ca_per_dart else 1
    return EffectSheet(
        name=name,
        source=source,
        item=item,
        damage=_summed([(_dice(effect.damage), darts), (_dice(effect.damage_per_ca), ca)]),
        kind=_kind(effect.kind),
        healing=_dice(effect.healing),
        condition=_bits([effect.condition] if effect.condition else []),
        cures=_bits(effect.cures),
        bonuses=[getattr(effect.bonus, kind) for kind in BONUSES] if effect.bonus else [],
        duration=_dice(effect.duration),
        save=effect.save or "",
        halves=effect.on_save == "halves",
        save_modifier=effect.save_modifier,
        spares_undead="undead" in effect.spares,
        spares_large="large" in effect.spares,
        max_hd=_given(effect.max_hd, LARGEST_NUMBER),
    )


def _summed(parts: list[tuple[Dice | None, int]]) -> Dice | None:
    """Each of the dice so many times over, as one roll."""
    if all(dice is None for dice, _ in parts):
        return None
    groups, bonus = [], 0
    for dice, times in parts:
        while dice is not None:
            bonus += dice.bonus * times
            if dice.count and times:
                groups.append((dice.count * times, dice.sides))
            dice = dice.more
    total = None
    for count, sides in reversed(groups):
        total = Dice(count, sides, 0, total)
    return (total or Dice(0, 1)).plus(bonus)


def _kind(word: str | None) -> str:
    return _KINDS.get(folded := fold(word or ""), folded)


def _dice(text: str | None) -> Dice | None:
    return None if text is None else read_dice(text)


def _bits(conditions: Iterable[str]) -> int:
    return sum({CONDITIONS[name] for name in conditions})


def _given(stated: int | None, otherwise: int) -> int:
    return otherwise if stated is None else stated
