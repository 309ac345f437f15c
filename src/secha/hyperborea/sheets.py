"""The fixed definitions of a fight, with every default worked out. Nothing here ever changes."""

from dataclasses import dataclass
from typing import Final, final

from mypy_extensions import i64

from secha.core.dice import Dice
from secha.core.names import Name

UNLIMITED: Final = -1
NO_MORALE: Final = -1000

# Whom a spell affects.
ENEMIES: Final = 0
ALLIES: Final = 1
EVERYONE: Final = 2

# The option `modifiers`.
BEST_AND_WORST: Final = 0
LARGEST: Final = 1
SUM: Final = 2

# The option `half_hp`.
EACH: Final = 0
LONE_OR_LEADER: Final = 1
WHOLE_SIDE: Final = 2

SMALL: Final = 0
MEDIUM: Final = 1
LARGE: Final = 2


@final
@dataclass
class EffectSheet:
    """H30: what a spell, a potion or a hit does to one fighter, its owner's CA worked in."""

    name: Name
    source: str
    """spell, potion or on_hit."""
    item: i64
    """Its index among its owner's spells or potions, or that of its weapon."""
    damage: Dice | None
    kind: str
    healing: Dice | None
    condition: i64
    cures: i64
    bonuses: list[int]
    """In the order of BONUSES; empty if it gives none."""
    duration: Dice | None
    save: str
    """Empty if there is none."""
    halves: bool
    save_modifier: i64
    spares_undead: bool
    spares_large: bool
    max_hd: i64


@final
@dataclass
class SpellSheet:
    """A spell, or a potion: an effect with uses and a way to reach its targets."""

    name: Name
    slot: i64
    """Where `fighter.spent` counts its uses."""
    uses: i64
    effect: EffectSheet
    range: i64
    targets: i64
    area: i64
    line: i64
    hit_dice: Dice | None
    affects: i64
    attack_roll: bool
    lone_modifier: i64
    terrible: bool


@final
@dataclass
class WeaponSheet:
    """H1. Rates are counted in attacks per two rounds: 3 is 3/2."""

    name: Name
    index: i64
    """Its place in `sheet.weapons`, and in `fighter.spent`."""
    melee: bool
    missile: bool
    """A weapon that can be thrown is both."""
    wc: i64
    """0 for a missile weapon, which leaves its holder unarmed (H9)."""
    ranks: i64
    """H3: the farthest rank from which it attacks."""
    routine: list[Dice]
    melee_routine: list[Dice]
    """The same, or the damage with both hands if he has both free."""
    melee_rate: i64
    missile_rate: i64
    short: i64
    medium: i64
    long: i64
    to_hit: i64
    totals: bool
    adds_strength: bool
    """To its damage as a missile."""
    two_handed: bool
    spear: bool
    settable: bool
    natural: bool
    magic: bool
    kind: str
    ammunition: i64
    on_hit: EffectSheet | None


@final
@dataclass
class Sheet:
    """H1: one entry's numbers, shared by all the fighters of its `count`."""

    hit_dice: Dice | None
    """Only where hp are rolled for each fight."""
    hd: i64
    """Whole HD; 0 below one."""
    ac: i64
    dr: i64
    fa: i64
    mv: i64
    sv: i64
    save_bonuses: dict[str, int]
    ml: i64
    size: i64
    dx: i64
    st_to_hit: i64
    st_damage: i64
    dx_to_hit: i64
    strength_test: i64
    shield: i64
    weapons: list[WeaponSheet]
    """As listed, and then his fists."""
    uneven_rate: bool
    """H14: whether he has a rate of 3/2 or 5/2, or could come to have one."""
    spells: list[SpellSheet]
    potions: list[SpellSheet]
    character: bool
    leader: bool
    mounted: bool
    undead: bool
    regenerates: i64
    immune_to_plain: bool
    immune_kinds: frozenset[str]
    immune_conditions: i64

    def fists(self) -> WeaponSheet:
        return self.weapons[-1]


@final
@dataclass
class SideSheet:
    surprise: i64
    at: i64
    home: i64
    """The way that it came from: -1 or 1."""
    fortified: bool
    cornered: bool
    cover: i64
    higher: bool


@final
@dataclass
class Rules:
    """The options in force, and the ground."""

    frontage: i64
    """0 in the open."""
    by_steps: bool
    first_contact: bool
    naturals: bool
    modifiers: i64
    charge_ac: i64
    disarm_penalty: i64
    half_hp: i64
    concentration: bool
