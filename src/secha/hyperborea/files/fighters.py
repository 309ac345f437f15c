"""A fighter's keys."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from secha.core.conduct import Temperament
from secha.core.errors import SechaError, clipped
from secha.core.lineup import Json, without
from secha.core.messages import Message, Sense, Text
from secha.core.names import fold
from secha.core.schema import (
    Amount,
    Explained,
    FighterEntry,
    Headcount,
    Label,
    Model,
    Positive,
    Reading,
    Signed,
)
from secha.core.shapes import whole_number
from secha.hyperborea.files.effects import Drain, Modifier, Wards, Words
from secha.hyperborea.files.gear import Armour, Weapon
from secha.hyperborea.files.hit_dice import read_hit_dice
from secha.hyperborea.files.powers import HIGHEST_SPELL_LEVEL, Potion, Power, Spell
from secha.hyperborea.files.vocabulary import Worded, label, ours

MOST_ITEMS = 100
"""Of a fighter's weapons, of his spells, of his potions, and of his powers."""


def _hit_dice_text(given: object) -> str:
    read_hit_dice(str(given))
    return "".join(str(given).split())


def _size(given: object) -> object:
    return _SIZES.get(fold(given), given) if isinstance(given, str) else given


def _creature(given: object) -> object:
    return ours(given) if isinstance(given, str) else given


Attribute = Annotated[int, Field(ge=3, le=18)]
StartingCondition = Literal[
    "asleep",
    "held",
    "prone",
    "off_balance",
    "encumbered",
    "blind",
    "invisible",
    "shield_wall",
    "petrified",
    "slowed",
    "hasted",
    "entangled",
    "silenced",
]
Creature = Literal["person", "animal", "undead", "construct", "daemon", "other"]
Slots = Annotated[list[Annotated[int, Field(ge=0, le=100)]], Field(max_length=HIGHEST_SPELL_LEVEL)]
_SHIELDS = {"small": 1, "large": 2, "малый": 1, "большой": 2}
_SIZES = {
    word: size[0].upper() for size in ("small", "medium", "large") for word in (size, size[0])
}


class SaveBonuses(Model):
    death: Modifier = 0
    transformation: Modifier = 0
    device: Modifier = 0
    avoidance: Modifier = 0
    sorcery: Modifier = 0


class FighterTable(FighterEntry, Worded):
    """A fighter who is given by his keys or by a catalogue name."""

    defining = ("hp", "hd")
    loose = ("armour", "shield", "immune", "slots")
    worded = ("immune", "not_regenerated", "tags")
    folds = (
        (
            Sense("h-form", "Nature and wards"),
            "creature tags undead_type fly immune regenerates regenerates_after not_regenerated"
            " undead wards",
        ),
        (
            Sense("h-form", "Class"),
            "level ca slots ta ch alertness ambush backstab heroic_fighting",
        ),
    )

    hp: Annotated[
        Positive | list[Positive] | None,
        Explained(Sense("h-form", "hp"), Message("Left empty, HD are rolled for each fight.")),
    ] = None
    """A list gives each of a group his own, and sets `count`."""
    hp_left: Annotated[
        Annotated[int, Field(ge=-9, le=1_000_000)] | None,
        Explained(
            Sense("h-form", "hp left"), Message("After an earlier fight; empty if he is whole.")
        ),
    ] = None
    hd: Annotated[
        Annotated[str, BeforeValidator(_hit_dice_text)] | None,
        Explained(Sense("h-form", "HD"), Message("Hit dice, such as 2+1 or 1/2.")),
    ] = None
    ac: Annotated[
        Modifier | None,
        Explained(
            Sense("h-form", "AC"),
            Message("9 is unarmoured, and lower is better. It includes shield and DX."),
        ),
    ] = None
    dr: Annotated[
        Amount | None, Explained(Sense("h-form", "DR"), Message("Taken off a weapon's damage."))
    ] = None
    fa: Annotated[
        Modifier | None,
        Explained(Sense("h-form", "FA"), Message("Fighting ability, added to attack rolls.")),
    ] = None
    mv: Annotated[
        Amount | None, Explained(Sense("h-form", "MV"), Message("Movement in feet; usually 40."))
    ] = None
    sv: Annotated[
        Modifier | None,
        Explained(Sense("h-form", "SV"), Message("What a saving throw needs on a d20.")),
    ] = None
    saves: SaveBonuses | None = None
    ml: Annotated[
        Annotated[int, Field(ge=0, le=20)] | None,
        Explained(Sense("h-form", "ML"), Message("Morale, on 2d6. Left empty, he never checks.")),
    ] = None
    ca: Annotated[
        Annotated[int, Field(ge=0, le=30)],
        Explained(Sense("h-form", "CA"), Message("Casting ability, which some spells grow with.")),
    ] = 1
    size: Annotated[
        Literal["S", "M", "L"], BeforeValidator(_size), Explained(Sense("h-form", "Size"))
    ] = "M"
    st: Annotated[Attribute | None, Explained(Sense("h-form", "Strength"))] = None
    dx: Annotated[Annotated[int, Field(ge=1, le=25)], Explained(Sense("h-form", "Dexterity"))] = 10
    armour: Annotated[Armour | None, Explained(Sense("h-form", "Armour"))] = None
    """A catalogue name, a table, or the armour's own AC."""
    shield: Annotated[
        Annotated[int, Field(ge=0, le=20)],
        Explained(Sense("h-form", "Shield"), Message("Its bonus: 1 if small, 2 if large.")),
    ] = 0
    """Also `true`, `small`, `large` or a catalogue name."""
    off_hand: Annotated[bool, Explained(Sense("h-form", "Dagger or axe in the off hand"))] = False
    weapons: Annotated[
        list[Weapon], Field(max_length=MOST_ITEMS), Explained(Sense("h-form", "Weapons"))
    ] = []
    spells: Annotated[
        list[Spell], Field(max_length=MOST_ITEMS), Explained(Sense("h-form", "Spells"))
    ] = []
    potions: Annotated[
        list[Potion], Field(max_length=MOST_ITEMS), Explained(Sense("h-form", "Potions"))
    ] = []
    powers: Annotated[
        list[Power], Field(max_length=MOST_ITEMS), Explained(Sense("h-form", "Powers"))
    ] = []
    wards: Annotated[Wards, Explained(Sense("h-form", "Wards"))] = []
    slots: Annotated[
        Slots,
        Explained(Sense("h-form", "Spell slots"), Message("Of each level, from the first: 2, 1.")),
    ] = []
    level: Annotated[
        Annotated[int, Field(ge=0, le=100)] | None,
        Explained(Sense("h-form", "Level"), Message("Left empty, his HD.")),
    ] = None
    creature: Annotated[
        Annotated[Creature, BeforeValidator(_creature)] | None,
        Explained(
            Sense("h-form", "Kind of creature"),
            Message("Left empty, it is guessed from his weapons and size."),
            tuple(map(label, get_args(Creature))),
        ),
    ] = None
    tags: Annotated[
        Words,
        Explained(Sense("h-form", "Tags"), Message("Words that powers may name, such as evil.")),
    ] = []
    undead_type: Annotated[
        Annotated[int, Field(ge=0, le=13)] | None,
        Explained(Sense("h-form", "Undead Type"), Message("Left empty, his HD.")),
    ] = None
    ta: Annotated[
        Annotated[int, Field(ge=0, le=30)],
        Explained(Sense("h-form", "TA"), Message("Turning ability, against the undead.")),
    ] = 0
    ch: Annotated[Attribute | None, Explained(Sense("h-form", "Charisma"))] = None
    fly: Annotated[Amount, Explained(Sense("h-form", "Flying MV"))] = 0
    backstab: Annotated[bool, Explained(Sense("h-form", "Backstab"))] = False
    heroic_fighting: Annotated[bool, Explained(Sense("h-form", "Heroic fighting"))] = False
    alertness: Annotated[
        Annotated[int, Field(ge=0, le=6)],
        Explained(Sense("h-form", "Alertness"), Message("Off his side's chance of surprise.")),
    ] = 0
    ambush: Annotated[
        Annotated[int, Field(ge=0, le=6)],
        Explained(Sense("h-form", "Ambush"), Message("Added to the enemy's chance of surprise.")),
    ] = 0
    character: Annotated[
        bool,
        Explained(Sense("h-form", "Character"), Message("Unconscious at 0 hp, dead only at -10.")),
    ] = False
    temperament: Temperament = None
    leader: Annotated[bool, Explained(Sense("h-form", "Leader"))] = False
    mounted: Annotated[bool, Explained(Sense("h-form", "Mounted"))] = False
    undead: Annotated[bool, Explained(Sense("h-form", "Undead"))] = False
    """The same as `creature = "undead"`."""
    regenerates: Annotated[Amount, Explained(Sense("h-form", "Regenerates, hp a round"))] = 0
    regenerates_after: Annotated[
        Amount,
        Explained(Sense("h-form", "Regenerates after"), Message("Rounds from his first wound.")),
    ] = 0
    not_regenerated: Annotated[
        Words, Explained(Sense("h-form", "Not regenerated"), Message("Such as fire, acid."))
    ] = []
    immune: Annotated[
        list[Label],
        Field(max_length=MOST_ITEMS),
        Explained(
            Sense("h-form", "Immune to"),
            Message("Plain weapons, a kind of damage such as fire, or a condition."),
        ),
    ] = []
    """`plain weapons`, the `kind` of a weapon or an effect, or a condition."""
    rank: Annotated[
        Headcount,
        Explained(Sense("h-form", "Rank"), Message("Only the first can be attacked in melee.")),
    ] = 1
    at: Signed | None = None
    """His own place, if he does not stand with his side."""
    arrows_ready: Annotated[Amount, Explained(Sense("h-form", "Readied arrows"))] = 0
    conditions: list[StartingCondition] = []
    # With `hp_left` and each item's `spent`, these are what earlier fights have cost him.
    slots_spent: Slots = []
    turnings_spent: Amount = 0
    drained: Drain | None = None

    @classmethod
    def one_of(cls, entry: Json) -> Json:
        """A group's several hp give way to their HD or, without any, to the first."""
        entry = super().one_of(entry)
        if isinstance(entry.get("hp"), list):
            first = entry.pop("hp")[0]
            entry |= {} if "hd" in entry else {"hp": first}
        return entry

    @classmethod
    def expand(cls, given: Any, reading: Reading) -> Any:
        given = super().expand(given, reading)
        if not isinstance(given, dict):
            return given
        entry = dict(given)
        if isinstance(entry.get("slots"), int | str):
            entry["slots"] = _slots(str(entry["slots"]))
        if isinstance(entry.get("hp"), list) and entry["hp"]:
            entry.setdefault("count", len(entry["hp"]))
        if type(entry.get("armour")) is int:
            entry["armour"] = {"name": "Armour", "name_ru": "Доспех", "ac": entry["armour"]}
        if isinstance(entry.get("shield"), bool | str):
            entry["shield"] = _shield_bonus(entry["shield"], reading)
        match entry.get("immune"):
            case [str(words)]:
                entry["immune"] = words.split(",")
        return entry

    @classmethod
    def built_on(cls, base: Json, own: Json) -> Json:
        """His own HD, armour or undeath displace what the entry's had given."""
        displaced = {"hd": ["hp"], "armour": ["ac", "dr", "mv"], "undead": ["creature"]}
        stale = [key for given, keys in displaced.items() if given in own for key in keys]
        return without(base, *stale) | own

    @classmethod
    def caveats(cls, before: Json, after: Json) -> list[Text]:
        changed = {
            key for key in ("ac", "armour", "shield", "dx") if before.get(key) != after.get(key)
        }
        if "ac" in after and changed and "ac" not in changed:
            return [
                Message(
                    "His AC is stated, and stays {ac}. "
                    "Change it, or empty it to have it follow armour, shield and DX.",
                    ac=after["ac"],
                )
            ]
        return []

    @model_validator(mode="after")
    def _check_fighter(self) -> Self:
        if self.hp is None and self.hd is None:
            cause = Message("“{name}” is not in the catalogue; give hp or hd", name=self.name)
            raise SechaError(cause)
        if isinstance(self.hp, list) and len(self.hp) != self.count:
            cause = Message("give one number, or one for each of the {count}", count=self.count)
            raise SechaError(cause, "hp")
        if self.hp_left is not None:
            if not isinstance(self.hp, int) or self.hp_left > self.hp:
                raise SechaError(Message("it needs one full hp that is no smaller"), "hp_left")
            if self.hp_left < 1 and not self.character:
                raise SechaError(Message("only a character lives at 0 hp or less"), "hp_left")
        if self.undead and self.creature not in (None, "undead"):
            raise SechaError(Message("he is also marked as undead"), "creature")
        if self.off_hand and self.shield:
            raise SechaError(Message("the off hand already holds a shield"), "off_hand")
        if self.armour and self.armour.shield:
            raise SechaError(Message("a shield goes under the key “shield”"), "armour")
        return self


def _slots(text: str) -> list[int | str]:
    """`2`, `2/1` or `2, 1`."""
    parts = [part.strip() for part in text.replace("/", ",").split(",")]
    return [part if (count := whole_number(part)) is None else count for part in parts]


def _shield_bonus(given: bool | str, reading: Reading) -> int:
    if isinstance(given, bool):
        return int(given)
    if fold(given) in _SHIELDS:
        return _SHIELDS[fold(given)]
    bonus: int = reading.catalogue.require("armours", given).get("shield", 0)
    if not bonus:
        raise SechaError(Message("“{name}” is not a shield", name=clipped(given)), "shield")
    return bonus
