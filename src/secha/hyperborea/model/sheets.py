"""The fixed definitions of a fight, with every default worked out. No rule changes them.

Those that every attack reads are not dataclasses, whose fields mypyc checks at each reading.
"""

from dataclasses import dataclass
from typing import Final, final

from secha.core.dice import Dice
from secha.core.names import Name
from secha.core.native import i64

UNLIMITED: Final = -1
NO_MORALE: Final = -1000

# Whom a spell affects.
ENEMIES: Final = 0
ALLIES: Final = 1
EVERYONE: Final = 2

BEST_AND_WORST: Final = 0
LARGEST: Final = 1
SUM: Final = 2
STACKINGS: Final = {"best_and_worst": BEST_AND_WORST, "largest": LARGEST, "sum": SUM}
"""The option `modifiers`."""

EACH: Final = 0
LONE_OR_LEADER: Final = 1
WHOLE_SIDE: Final = 2
HALF_HP_READINGS: Final = {"each": EACH, "lone_or_leader": LONE_OR_LEADER, "side": WHOLE_SIDE}
"""The option `half_hp`."""

SMALL: Final = 0
MEDIUM: Final = 1
LARGE: Final = 2
SIZES: Final = {"S": SMALL, "M": MEDIUM, "L": LARGE}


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
class WeaponSheet:
    """H1. Rates are counted in attacks per two rounds: 3 is 3/2."""

    def __init__(
        self,
        *,
        name: Name,
        index: i64,
        melee: bool,
        missile: bool,
        wc: i64,
        ranks: i64,
        routine: list[Dice],
        melee_routine: list[Dice],
        melee_rate: i64,
        missile_rate: i64,
        short: i64,
        medium: i64,
        long: i64,
        to_hit: i64,
        totals: bool,
        adds_strength: bool,
        two_handed: bool,
        spear: bool,
        settable: bool,
        natural: bool,
        magic: bool,
        kind: str,
        ammunition: i64,
        on_hit: EffectSheet | None,
    ) -> None:
        self.name: Final = name
        self.index: Final = index
        """Its place in `sheet.weapons`, and in `fighter.spent`."""
        self.melee: Final = melee
        self.missile: Final = missile
        """A weapon that can be thrown is both."""
        self.wc: Final = wc
        """0 for a missile weapon, which leaves its holder unarmed (H9)."""
        self.ranks: Final = ranks
        """H3: the farthest rank from which it attacks."""
        self.routine: Final = routine
        self.melee_routine: Final = melee_routine
        """The same, or the damage with both hands if he has both free."""
        self.melee_rate: Final = melee_rate
        self.missile_rate: Final = missile_rate
        self.short: Final = short
        self.medium: Final = medium
        self.long: Final = long
        self.to_hit: Final = to_hit
        self.totals: Final = totals
        self.adds_strength: Final = adds_strength
        """To its damage as a missile."""
        self.two_handed: Final = two_handed
        self.spear: Final = spear
        self.settable: Final = settable
        self.natural: Final = natural
        self.magic: Final = magic
        self.kind: Final = kind
        self.ammunition: Final = ammunition
        self.on_hit: Final = on_hit
        self.usual_might = 0.0
        """Kept here by `seasoned`, once it has worked it out."""


@final
class Sheet:
    """H1: one entry's numbers, shared by all the fighters of its `count`."""

    def __init__(
        self,
        *,
        hit_dice: Dice | None,
        hd: i64,
        ac: i64,
        dr: i64,
        fa: i64,
        mv: i64,
        sv: i64,
        save_bonuses: dict[str, int],
        ml: i64,
        size: i64,
        dx: i64,
        st_to_hit: i64,
        st_damage: i64,
        dx_to_hit: i64,
        strength_test: i64,
        shield: i64,
        weapons: list[WeaponSheet],
        uneven_rate: bool,
        spells: list[SpellSheet],
        potions: list[SpellSheet],
        character: bool,
        leader: bool,
        mounted: bool,
        undead: bool,
        regenerates: i64,
        immune_to_plain: bool,
        immune_kinds: frozenset[str],
        immune_conditions: i64,
    ) -> None:
        self.hit_dice: Final = hit_dice
        """Only where hp are rolled for each fight."""
        self.hd: Final = hd
        """Whole HD; 0 below one."""
        self.ac: Final = ac
        self.dr: Final = dr
        self.fa: Final = fa
        self.mv: Final = mv
        self.sv: Final = sv
        self.save_bonuses: Final = save_bonuses
        self.ml: Final = ml
        self.size: Final = size
        self.dx: Final = dx
        self.st_to_hit: Final = st_to_hit
        self.st_damage: Final = st_damage
        self.dx_to_hit: Final = dx_to_hit
        self.strength_test: Final = strength_test
        self.shield: Final = shield
        self.weapons: Final = weapons
        """As listed, and then his fists."""
        self.fists: Final = weapons[-1]
        self.uneven_rate: Final = uneven_rate
        """H14: whether he has a rate of 3/2 or 5/2, or could come to have one."""
        self.spells: Final = spells
        self.potions: Final = potions
        self.character: Final = character
        self.leader: Final = leader
        self.mounted: Final = mounted
        self.undead: Final = undead
        self.regenerates: Final = regenerates
        self.immune_to_plain: Final = immune_to_plain
        self.immune_kinds: Final = immune_kinds
        self.immune_conditions: Final = immune_conditions


@final
@dataclass
class SideSheet:
    surprise: i64
    start: i64
    home: i64
    """The way that it came from: -1 or 1."""
    fortified: bool
    cornered: bool
    cover: i64
    higher: bool


@final
class Rules:
    """The options in force, and the ground."""

    def __init__(
        self,
        *,
        frontage: i64,
        by_steps: bool,
        first_contact: bool,
        naturals: bool,
        modifiers: i64,
        charge_ac: i64,
        disarm_penalty: i64,
        half_hp: i64,
        concentration: bool,
    ) -> None:
        self.frontage: Final = frontage
        """0 in the open."""
        self.by_steps: Final = by_steps
        self.first_contact: Final = first_contact
        self.naturals: Final = naturals
        self.modifiers: Final = modifiers
        self.charge_ac: Final = charge_ac
        self.disarm_penalty: Final = disarm_penalty
        self.half_hp: Final = half_hp
        self.concentration: Final = concentration
