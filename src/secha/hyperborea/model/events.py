"""What can happen in a fight.

`weapon`, `spell` and `potion` index the lists of that fighter's sheet. Dice are given as text
(`2d6+1`), and `faces` is empty if a person gave only the total. *Terms* are the named parts of a
sum, without those that are 0. Conditions, modifiers and triggers go by their names in `terms`.
"""

from dataclasses import dataclass
from typing import TypeAlias

from secha.core.events import Event
from secha.core.names import Name

Terms: TypeAlias = tuple[tuple[str, int], ...]
StoredName: TypeAlias = tuple[str, ...]
"""Of a power that may be on nobody's sheet: as given, in English and in Russian."""


def stored(name: Name) -> StoredName:
    return (name.text, name.en or "", name.ru or "")


def name_from(name: StoredName) -> Name:
    return Name(name[0], name[1] or None, name[2] or None)


@dataclass(frozen=True)
class HitDiceRolled(Event):
    """H1."""

    kind = "hit_dice"
    who: int
    dice: str
    faces: tuple[int, ...]
    hp: int


@dataclass(frozen=True)
class SurpriseRolled(Event):
    """H5. Surprised on `chance` or less. At a chance of 6 nothing is rolled, and `roll` is 0."""

    kind = "surprise"
    side: int
    roll: int
    chance: int
    surprised: bool


@dataclass(frozen=True)
class InitiativeRolled(Event):
    """H6. `rolls` and `dexterity` go with `sides`; `dexterity` is empty unless rolls tied.

    `order` is the sides that will act, first to last, or empty if some must roll again.
    """

    kind = "initiative"
    sides: tuple[int, ...]
    rolls: tuple[int, ...]
    dexterity: tuple[int, ...]
    order: tuple[int, ...]


@dataclass(frozen=True)
class TurnBegan(Event):
    """H7; or, if `delayed`, the side's delayers come to act (H8)."""

    kind = "turn"
    side: int
    delayed: bool


@dataclass(frozen=True)
class Acted(Event):
    """An action that needs no roll and moves nobody. `target` and `weapon` may be -1.

    `what` is wait, delay, dodge, hold (target), shield_wall, stand_up, pick_up (weapon),
    draw_weapon (weapon), bind (target), set_spear (target, weapon); in older logs, something_else.
    """

    kind = "act"
    who: int
    what: str
    target: int
    weapon: int


@dataclass(frozen=True)
class ActionLost(Event):
    """`why` is owed (H18), stunned (H29), pinned (H16), or the reason of an objection."""

    kind = "action_lost"
    who: int
    why: str


@dataclass(frozen=True)
class ArrowReadied(Event):
    """H24. `arrows` now stand in the ground."""

    kind = "arrow_readied"
    who: int
    arrows: int


@dataclass(frozen=True)
class Moved(Event):
    """`how` is move, charge, mounted_charge, withdraw, flee or shoved (by a roll of 1d6+4)."""

    kind = "move"
    who: int
    how: str
    start: int
    end: int


@dataclass(frozen=True)
class RankChanged(Event):
    """H3: he steps up to the first rank."""

    kind = "rank"
    who: int
    rank: int


@dataclass(frozen=True)
class Attacked(Event):
    """H10: `roll` + `terms` + `ac` = `total`, and 20 hits unless a `natural` 1 or 20 decided.

    `manner` is attack, shoot, throw, charge, pin, shove, disarm, first_strike, charge_answer,
    free_attack, touch (then `weapon` is a spell) or power (then it is one).
    `terms`: fa, st, dx, weapon, any H11 modifier, range, into_melee, cover, reckless, careful,
    disarm, backstab, magic (spells and potions), power and game_master. `dropped`: modifiers
    that do not stack.
    `ac_terms` are already within `ac`: charge, dodge, reckless, careful, off_hand, shield_wall,
    no_shield (from the rear), magic and game_master.
    """

    kind = "attack"
    who: int
    target: int
    weapon: int
    manner: str
    roll: int
    terms: Terms
    dropped: Terms
    ac: int
    ac_terms: Terms
    total: int
    hit: bool
    natural: bool


@dataclass(frozen=True)
class Damaged(Event):
    """H13: `roll` + `terms`, at least 1, `doubled` or `halved`, less `dr`, is `amount`.

    `roll` holds the dice's own bonus. `terms`: st, charge, magic and game_master. `doubled` is
    empty, mounted_charge or set_spear. `source` is weapon, on_hit, spell, potion or power, and
    `item` that of `who`; or game_master, and `who` is -1. `hp` is what the target has left.
    H32: a term may be ward, and `warded` half or double, before `dr`. H38: temporary hp have
    `absorbed` so much of `amount`. H41: a backstab has multiplied `dice` by `backstab`.
    """

    kind = "damage"
    who: int
    target: int
    source: str
    item: int
    dice: str
    faces: tuple[int, ...]
    roll: int
    terms: Terms
    doubled: str
    halved: bool
    dr: int
    amount: int
    hp: int
    warded: str = ""
    absorbed: int = 0
    backstab: int = 0


@dataclass(frozen=True)
class Unharmed(Event):
    """H30: `target` is immune to what `who` used; `source` and `item` are as in Damaged."""

    kind = "immune"
    who: int
    target: int
    source: str
    item: int
    name: StoredName = ()


@dataclass(frozen=True)
class SaveRolled(Event):
    """H15: `roll` + `terms` = `total`, which needs `need` (his SV).

    `against` is pin, shove, break_free, concentration, again (H38), or a source of Damaged.
    `terms`: bonus (his own for that `save`), effect, ward, lone_target, magic, power, game_master.
    """

    kind = "save"
    who: int
    save: str
    against: str
    roll: int
    terms: Terms
    total: int
    need: int
    saved: bool


@dataclass(frozen=True)
class StrengthTested(Event):
    """H23: a d6 at or under `need` keeps `weapon`; or, if that is -1, breaks a hold (H35)."""

    kind = "strength_test"
    who: int
    weapon: int
    roll: int
    need: int
    kept: bool


@dataclass(frozen=True)
class ConditionChanged(Event):
    """He gains or loses a condition: death, rout, surrender and escape among them.

    `rounds` is how long it lasts, or 0 for no set time.
    """

    kind = "condition"
    who: int
    condition: str
    gained: bool
    rounds: int = 0


@dataclass(frozen=True)
class Bled(Event):
    """H15: he loses 1 hp, and has `hp`."""

    kind = "bleed"
    who: int
    hp: int


@dataclass(frozen=True)
class Healed(Event):
    """H30: he regains `amount` and has `hp`. Regeneration has no `dice`, nor has `feeding`."""

    kind = "heal"
    who: int
    dice: str
    faces: tuple[int, ...]
    roll: int
    amount: int
    hp: int
    feeding: bool = False
    """On harm: his own, by a ward (H32), or another's."""


@dataclass(frozen=True)
class MoraleChecked(Event):
    """H27, H28: one 2d6 for all of `triggers`. `held` and `failed` pair fighters with their ML."""

    kind = "morale"
    side: int
    triggers: tuple[str, ...]
    faces: tuple[int, ...]
    roll: int
    held: tuple[tuple[int, int], ...]
    failed: tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class SpellCast(Event):
    """H30. `victims` are all whom it touches; `dice_affected` is a roll of HD, or 0."""

    kind = "cast"
    who: int
    spell: int
    target: int
    victims: tuple[int, ...]
    dice_affected: int


@dataclass(frozen=True)
class SpellLost(Event):
    """H30: his concentration broke."""

    kind = "spell_lost"
    who: int
    spell: int


@dataclass(frozen=True)
class PotionDrunk(Event):
    """H30: `target` drinks a potion of `who`, who is usually the same fighter."""

    kind = "drink"
    who: int
    potion: int
    target: int


@dataclass(frozen=True)
class BonusChanged(Event):
    """H30: he gains or loses `bonuses`, named as in BONUSES. `rounds` is 0 for no set time."""

    kind = "bonus"
    who: int
    bonuses: Terms
    gained: bool
    rounds: int = 0


@dataclass(frozen=True)
class PowerUsed(Event):
    """`occasion` is action, by_hand, free, gaze, aura, struck, rider, hold, ongoing or delayed.

    `who` is its owner, or -1 for the game master.
    """

    kind = "power"
    who: int
    name: StoredName
    occasion: str
    victims: tuple[int, ...]


@dataclass(frozen=True)
class Affected(Event):
    """H38: he gains or loses what the key `what` of an effect does. `label` is a user's word."""

    kind = "effect"
    who: int
    what: str
    gained: bool
    amount: int = 0
    rounds: int = 0
    terms: Terms = ()
    label: str = ""


@dataclass(frozen=True)
class ImageStruck(Event):
    """H38: the hit just made takes one of his images, and he has so many `left`."""

    kind = "image"
    who: int
    left: int


@dataclass(frozen=True)
class Resisted(Event):
    """H32: a chance to resist, which needs `need` or less."""

    kind = "resistance"
    who: int
    dice: str
    roll: int
    need: int
    resisted: bool


@dataclass(frozen=True)
class ReadinessRolled(Event):
    """H36: his `power` is ready in this round on a d6 of `need` or less."""

    kind = "readiness"
    who: int
    power: int
    roll: int
    need: int


@dataclass(frozen=True)
class UndeadTurned(Event):
    """H40: a d12 against the `needs` of the Types there, and `dice` for a `count`.

    A roll that could change nothing is not made, and is 0.
    """

    kind = "turning"
    who: int
    roll: int
    needs: tuple[int, ...]
    dice: str
    count: int
    victims: tuple[int, ...]


@dataclass(frozen=True)
class HpOverridden(Event):
    """The game master changes his hp by `change`, to `hp`."""

    kind = "hp_override"
    by_game_master = True
    who: int
    change: int
    hp: int


@dataclass(frozen=True)
class ModifierOverridden(Event):
    """H4: the game master turns a modifier of his attacks on, off, or back to auto."""

    kind = "modifier_override"
    by_game_master = True
    who: int
    modifier: str
    state: str
    once: bool


@dataclass(frozen=True)
class PlaceOverridden(Event):
    kind = "place_override"
    by_game_master = True
    who: int
    start: int
    end: int


@dataclass(frozen=True)
class TriggerRaised(Event):
    """H27: the game master raises a trigger, or forces a check."""

    kind = "trigger_override"
    by_game_master = True
    side: int
    trigger: str


@dataclass(frozen=True)
class Improvised(Event):
    """The game master lays an effect on them. `dice` are those of a damage that they share."""

    kind = "improvised"
    by_game_master = True
    name: StoredName
    victims: tuple[int, ...]
    dice: str
    faces: tuple[int, ...]
    roll: int


@dataclass(frozen=True)
class Tested(Event):
    """A test that the game master calls for. `of` is empty if he named the chance."""

    kind = "test"
    by_game_master = True
    who: int
    of: str
    roll: int
    need: int


@dataclass(frozen=True)
class GroundChanged(Event):
    """By the override of this name. `number` is the side, or else the frontage."""

    kind = "ground_override"
    by_game_master = True
    override: str
    option: str
    number: int


EVENTS = tuple(kind for kind in Event.__subclasses__() if kind.__module__ == __name__)
