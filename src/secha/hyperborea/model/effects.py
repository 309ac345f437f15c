"""H30, H32: effects and wards, with their owner's CA and level worked in. No rule changes them."""

from typing import Any, ClassVar, Final, final

from secha.core.dice import Dice
from secha.core.messages import Text
from secha.core.names import Name
from secha.core.native import i64

# What a ward does to damage, as bits.
IMMUNE: Final = 1
HALF: Final = 2
DOUBLE: Final = 4
HEALS: Final = 8
TAKES: Final = {"none": IMMUNE, "half": HALF, "double": DOUBLE, "healing": HEALS}

NO_WORDS: Final[frozenset[str]] = frozenset()


@final
class Ward:
    """H32. It is passed by the kinds in `unless`, and by a weapon of `plus` or better."""

    def __init__(
        self,
        takes: i64 = 0,
        per_die: i64 = 0,
        saves: i64 = 0,
        chance: i64 = 0,
        against: frozenset[str] = NO_WORDS,
        unless: frozenset[str] = NO_WORDS,
        plus: i64 = 0,
    ) -> None:
        self.takes: Final = takes
        self.per_die: Final = per_die
        self.saves: Final = saves
        self.chance: Final = chance
        """Per cent."""
        self.against: Final = against
        self.unless: Final = unless
        self.plus: Final = plus

    def covers(self, kinds: frozenset[str], plus: i64) -> bool:
        if self.against.isdisjoint(kinds) or 0 < self.plus <= plus:
            return False
        return self.unless.isdisjoint(kinds)

    def is_proof(self) -> bool:
        return self.takes & (IMMUNE | HEALS) != 0

    def scaled(self, damage: i64) -> i64:
        """Half is rounded down, and may be 0."""
        if self.takes & DOUBLE:
            damage *= 2
        return damage // 2 if self.takes & HALF else damage

    def unscaled(self, damage: i64) -> i64:
        """The least that comes to so much."""
        if self.takes & HALF:
            damage *= 2
        return (damage + 1) // 2 if self.takes & DOUBLE else damage


NO_WARD: Final = Ward()


class Part:
    """One thing that an effect does to whoever fails his save: its rule, its worth and its words.

    A new kind is a key in `files/effects.py`, and a subclass in `powers/harms.py` or `boons.py`.
    They name the types left open here, which themselves stand on this module.
    """

    key: ClassVar[str] = ""
    """In files, and in the events that it tells."""
    gained: ClassVar[Text] = ""
    """What follows his name in the log when it tells, and when what it left is gone."""
    lost: ClassVar[Text] = ""

    def __init__(self, table: Any, scale: Any) -> None:
        self.harms = False
        self.lasts = False  # for the effect's duration
        self.words = NO_WORDS  # one who is proof against any is spared this part

    def apply(self, landing: Any) -> None:
        raise NotImplementedError

    def worth(self, fight: Any, target: Any, foe: Any) -> float:
        """The share of the target that it adds to the fight, or below 0 takes out, if it lasts.

        `foe` stands for those whom he is up against.
        """
        raise NotImplementedError

    @staticmethod
    def describe(table: Any, scale: Any) -> Text:
        """Without a scale, what grows is given by its formula."""
        raise NotImplementedError


@final
class EffectSheet:
    """What a power does to one fighter. `files/binding.py` makes it."""

    def __init__(
        self,
        *,
        name: Name,
        label: str,
        recipe: str,
        source: str,
        item: i64,
        kinds: frozenset[str],
        resisted_as: frozenset[str],
        damage: Dice | None,
        by_own_hp: bool,
        steals_hp: bool,
        parts: list[Part],
        wards: list[Ward],
        against: frozenset[str],
        duration: Dice | None,
        delay: Dice | None,
        until_attack: bool,
        save: str,
        halves: bool,
        save_modifier: i64,
        save_again: bool,
        only: frozenset[str],
        spares: frozenset[str],
        min_hd: i64,
        max_hd: i64,
        traced: bool,
        also: "list[EffectSheet]",
    ) -> None:
        self.name: Final = name
        self.label: Final = label
        """The `source` of all that it leaves: a second dose replaces the first."""
        self.recipe: Final = recipe
        """JSON from which it is bound again, so that a saved fight holds it by value."""
        self.source: Final = source
        """spell, potion, power, on_hit or game_master."""
        self.item: Final = item
        """Its index among its owner's spells, potions or powers, or that of its weapon."""
        self.kinds: Final = kinds
        self.resisted_as: Final = resisted_as
        """Its kinds, and the words for what it does: a bonus to saves may be against either."""
        self.damage: Final = damage
        self.by_own_hp: Final = by_own_hp
        self.steals_hp: Final = steals_hp
        self.parts: Final = parts
        """All that it does but `damage`."""
        self.wards: Final = wards
        """Those that it grants."""
        self.against: Final = against
        """The creatures against whom its bonuses count; empty for all."""
        self.duration: Final = duration
        self.delay: Final = delay
        self.until_attack: Final = until_attack
        self.save: Final = save
        """Empty if there is none."""
        self.halves: Final = halves
        self.save_modifier: Final = save_modifier
        self.save_again: Final = save_again
        self.only: Final = only
        self.spares: Final = spares
        self.min_hd: Final = min_hd
        self.max_hd: Final = max_hd
        self.traced: Final = traced
        """Whether anything will ask if a fighter is under it: a dispel, a cure, another save."""
        self.also: Final = also
        self.prospects: Final[list[object]] = []
        """What `seasoned` has worked out of it."""

    def with_further(self) -> "list[EffectSheet]":
        return [self, *self.also]


@final
class RiderSheet:
    """H34."""

    def __init__(self, effect: EffectSheet, when: str, attacks: i64, natural: i64, named: bool):
        self.effect: Final = effect
        self.when: Final = when
        self.attacks: Final = attacks
        """The bits of its places in the routine."""
        self.natural: Final = natural
        self.named: Final = named
