"""The fixed definitions of a fight, with every default worked out. No rule changes them.

Those that every attack reads are not dataclasses, whose fields mypyc checks at each reading.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, final

from secha.core.actions import Verb
from secha.core.dice import Dice
from secha.core.names import Name
from secha.core.native import i64
from secha.hyperborea.model.effects import NO_WORDS, EffectSheet, RiderSheet, Ward
from secha.hyperborea.model.terms import CAST, DRINK, SHOOT

UNLIMITED: Final = -1
NO_MORALE: Final = -1000
NO_TYPE: Final = -1
"""H40: he cannot be turned."""
PLAIN: Final = "plain weapons"
"""H32: the kind of every weapon that is not magic."""
_NO_DICE: Final[list[Dice]] = []
_NO_RIDERS: Final[list[RiderSheet]] = []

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

BY_SIDE: Final = 0
BY_KIND: Final = 1
BY_BAND: Final = 2
BY_FIGHTER: Final = 3
MORALE_ROLLS: Final = {"side": BY_SIDE, "kind": BY_KIND, "band": BY_BAND, "fighter": BY_FIGHTER}
"""The option `morale_roll`."""

SMALL: Final = 0
MEDIUM: Final = 1
LARGE: Final = 2
SIZES: Final = {"S": SMALL, "M": MEDIUM, "L": LARGE}


def backstab_multiple(level: i64) -> i64:
    """H41."""
    return 2 if level <= 4 else 3 if level <= 8 else 4


@final
class WeaponSheet:
    """H1. Rates are counted in attacks per two rounds: 3 is 3/2."""

    def __init__(
        self,
        *,
        name: Name,
        index: i64,
        melee: bool = False,
        missile: bool = False,
        wc: i64 = 0,
        ranks: i64 = 1,
        routine: list[Dice] = _NO_DICE,
        melee_routine: list[Dice] = _NO_DICE,
        melee_rate: i64 = 2,
        missile_rate: i64 = 2,
        ranges: tuple[int, int, int],
        to_hit: i64,
        totals: bool = False,
        adds_strength: bool = False,
        two_handed: bool = False,
        spear: bool = False,
        settable: bool = False,
        natural: bool = False,
        charge_only: bool = False,
        kinds: frozenset[str] = NO_WORDS,
        plus: i64 = 0,
        ammunition: i64 = UNLIMITED,
        riders: list[RiderSheet] = _NO_RIDERS,
        cycle: i64 = 1,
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
        self.short: Final[i64] = ranges[0]
        self.medium: Final[i64] = ranges[1]
        self.long: Final[i64] = ranges[2]
        self.to_hit: Final = to_hit
        self.totals: Final = totals
        self.adds_strength: Final = adds_strength
        """To its damage as a missile."""
        self.two_handed: Final = two_handed
        self.spear: Final = spear
        self.settable: Final = settable
        self.natural: Final = natural
        self.charge_only: Final = charge_only
        self.kinds: Final = kinds
        """H32: all the words that a ward may know it by."""
        self.plus: Final = plus
        self.ammunition: Final = ammunition
        self.riders: Final = riders
        self.cycle: Final = cycle
        """H34: the attacks of one routine."""
        # What `seasoned` has worked out of it.
        self.usual_might = 0.0
        self.matchups: Final[list[object]] = []


@final
@dataclass
class SpellSheet:
    """A spell, a potion or a power: an effect, with when it fires and whom it reaches."""

    name: Name
    when: str
    """action, free, gaze, aura, struck or always."""
    slot: i64
    """Where `fighter.spent` counts its uses."""
    uses: i64
    takes_slot: bool
    """H42: it shares its uses with the other spells of its level."""
    pause: i64
    ready_on: i64
    once: bool
    concentration: bool
    by_hand: bool
    effect: EffectSheet
    harms: bool
    range: i64
    targets: i64
    rolled_targets: Dice | None
    area: i64
    line: i64
    from_owner: bool
    """H36: its line starts where he stands, as a cone does."""
    hit_dice: Dice | None
    affects: i64
    attack_roll: bool
    touch: WeaponSheet
    """What an attack roll is made with."""
    volley: Dice | None
    lone_modifier: i64
    terrible: bool
    turns_undead: bool = False

    def touch_verb(self) -> Verb:
        """H10: beyond his reach it is a shot."""
        return SHOOT if self.range > 5 else CAST

    def is_bare(self) -> bool:
        """H42: whether all that it does is left to the game master."""
        effect = self.effect
        return self.by_hand and effect.damage is None and not effect.parts and not effect.also


@final
class Sheet:
    """H1: one entry's numbers, shared by all the fighters of its `count`."""

    def __init__(
        self,
        *,
        hit_dice: Dice | None,
        hd: i64,
        level: i64,
        ac: i64,
        armour_ac: i64,
        dr: i64,
        fa: i64,
        mv: i64,
        fly: i64,
        sv: i64,
        save_bonuses: dict[str, int],
        ml: i64,
        size: i64,
        st: i64,
        dx: i64,
        ch: i64,
        st_to_hit: i64,
        st_damage: i64,
        dx_to_hit: i64,
        strength_test: i64,
        shield: i64,
        weapons: list[WeaponSheet],
        spells: list[SpellSheet],
        potions: list[SpellSheet],
        powers: list[SpellSheet],
        character: bool,
        temperament: i64,
        leader: bool,
        mounted: bool,
        tags: frozenset[str],
        undead_type: i64,
        wards: list[Ward],
        innate_conditions: i64,
        innate_bonuses: list[tuple[int, int, EffectSheet]],
        regenerates: i64,
        regenerates_after: i64,
        not_regenerated: frozenset[str],
        ta: i64,
        backstab: bool,
        heroic_hd: i64,
        alertness: i64,
        ambush: i64,
        summoned_as: str,
        drained: tuple[int, int, int],
        after_drain: "Callable[[int, int, int], Sheet]",
    ) -> None:
        self.hit_dice: Final = hit_dice
        """Only where hp are rolled for each fight."""
        self.hd: Final = hd
        """Whole HD; 0 below one."""
        self.level: Final = level
        self.ac: Final = ac
        self.armour_ac: Final = armour_ac
        """Without shield and DX."""
        self.dr: Final = dr
        self.fa: Final = fa
        self.mv: Final = mv
        self.fly: Final = fly
        self.sv: Final = sv
        self.save_bonuses: Final = save_bonuses
        self.ml: Final = ml
        self.size: Final = size
        self.st: Final = st
        self.dx: Final = dx
        self.ch: Final = ch
        self.st_to_hit: Final = st_to_hit
        self.st_damage: Final = st_damage
        self.dx_to_hit: Final = dx_to_hit
        self.strength_test: Final = strength_test
        self.shield: Final = shield
        self.weapons: Final = weapons
        """As listed, and then his fists."""
        self.fists: Final = weapons[-1]
        self.uneven_rate = False
        """H14: whether he has a rate of 3/2 or 5/2, or could give anyone one."""
        self.spells: Final = spells
        self.potions: Final = potions
        self.powers: Final = powers
        """As listed, and then turning undead."""
        self.character: Final = character
        self.temperament: Final = temperament
        self.leader: Final = leader
        self.mounted: Final = mounted
        self.tags: Final = tags
        """H33: his kind of creature, his size, and the user's words for him."""
        self.undead_type: Final = undead_type
        self.wards: Final = wards
        self.wards_by_kinds: Final[dict[frozenset[str], Ward]] = {}
        self.innate_conditions: Final = innate_conditions
        self.innate_bonuses: Final = innate_bonuses
        """Each as its kind, its value and the power that gives it."""
        self.regenerates: Final = regenerates
        self.regenerates_after: Final = regenerates_after
        self.not_regenerated: Final = not_regenerated
        self.ta: Final = ta
        self.backstab: Final = backstab
        self.heroic_hd: Final = heroic_hd
        """H41: he doubles his attacks against so many HD or fewer; 0 if he never does."""
        self.alertness: Final = alertness
        self.ambush: Final = ambush
        self.summoned_as: Final = summoned_as
        """H38: for one who is summoned, the table that calls him; else empty."""
        self.summoned: Final = summoned_as != ""
        self.drained: Final = drained
        """H38: the levels, ST and DX that these numbers already lack."""
        self.after_drain: Final = after_drain
        """His sheet with so many of them gone in all."""
        self.gazes: Final = any(power.when == "gaze" for power in powers)
        self.radiant: Final = any(power.when in ("gaze", "aura") for power in powers)
        self.has_powers: Final = len(spells) + len(potions) + len(powers) + len(
            not_regenerated
        ) + alertness + ambush > 0 or any(len(weapon.riders) > 0 for weapon in weapons)
        self.lore: object = None
        """What `seasoned` has worked out of it."""

    def used_by(self, verb: Verb) -> list[SpellSheet]:
        """What the `item` of a CAST, a DRINK or a USE is an index of."""
        return self.spells if verb is CAST else self.potions if verb is DRINK else self.powers

    def effects(self) -> list[EffectSheet]:
        """All that he can bring about."""
        first = [item.effect for item in self.spells + self.potions + self.powers]
        first += [rider.effect for weapon in self.weapons for rider in weapon.riders]
        return [one for effect in first for one in effect.with_further()]


@final
@dataclass
class SideSheet:
    surprise: i64
    start: i64
    home: i64
    """The way that it came from: -1 or 1."""
    fortified: bool
    cornered: bool
    way_out: bool
    cover: i64
    higher: bool
    temperament: i64
    retreat: i64
    sparing: bool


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
        morale_roll: i64,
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
        self.morale_roll: Final = morale_roll
        self.concentration: Final = concentration
