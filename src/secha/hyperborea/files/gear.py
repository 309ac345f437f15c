"""Weapons and armour, as files and the catalogue give them."""

import math
import re
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from secha.core.errors import SechaError, clipped
from secha.core.expressions import plain_dice
from secha.core.lineup import Json, without
from secha.core.messages import Message, Sense
from secha.core.names import fold
from secha.core.schema import Amount, DiceText, Entry, Explained, Positive, Reading
from secha.hyperborea.files.effects import (
    MOST_ATTACKS,
    MOST_PARTS,
    Kinds,
    Modifier,
    Rider,
    does_nothing,
)
from secha.hyperborea.files.vocabulary import Worded

_SHOOTS = re.compile(r"\b(?:(?:long|short|cross)?bow|sling|лук|арбалет|праща)\b")
_OTHER_KEYS = {"range": "ranges", "ammo": "ammunition"}


def _rate(given: object) -> str:
    text = "".join(str(given).split()).replace("½", "1/2")
    whole = re.fullmatch(r"([1-9][0-9]?)(/1)?", text)
    if whole and int(whole[1]) <= MOST_ATTACKS:
        return f"{whole[1]}/1"
    if text not in ("1/2", "3/2", "5/2"):
        raise not_a_rate(given)
    return text


def not_a_rate(given: object) -> SechaError:
    cause = Message("“{text}” is not a rate such as 1/2, 1/1, 3/2 or 2/1", text=clipped(given))
    return SechaError(cause)


def _routine(given: object) -> str:
    parts = [str(part) for part in given] if isinstance(given, list) else str(given).split("/")
    check_routine_of(len(parts))
    return "/".join(str(plain_dice(part)) for part in parts or [""])


def check_routine_of(attacks: int) -> None:
    if attacks > MOST_ATTACKS:
        raise SechaError(Message("a routine has at most {limit} attacks", limit=MOST_ATTACKS))


def _split_ranges(given: object) -> object:
    """Anything but a list or three numbers is left empty, for `_rising` to show the form."""
    if isinstance(given, list):
        return given
    three = re.fullmatch(r"(\d{1,9})[-/,](\d{1,9})[-/,](\d{1,9})", "".join(str(given).split()))
    return [int(part) for part in three.groups()] if three else []


def _rising(ranges: list[int]) -> list[int]:
    if len(ranges) != 3 or ranges != sorted(ranges):
        raise SechaError(Message("give three ranges, the shortest first: [50, 100, 150]"))
    return ranges


Rate = Annotated[str, BeforeValidator(_rate)]
Routine = Annotated[str, BeforeValidator(_routine)]
Ranges = Annotated[list[Positive], BeforeValidator(_split_ranges), AfterValidator(_rising)]


class Weapon(Entry, Worded):
    """A melee weapon has a `wc`, a missile weapon `ranges`, and one that can be thrown has both.

    With neither it is a melee weapon whose WC goes by its owner's size, as claws do (H1).
    With `ranges` and a `wc` of 0 it is a missile weapon.
    """

    section = "weapons"
    defining = ("damage",)
    worded = ("kind",)
    loose = tuple(_OTHER_KEYS)

    wc: Annotated[
        Annotated[int, Field(ge=0, le=6)] | None,
        Explained(Sense("h-form", "WC"), Message("Weapon class, 0 to 6: how far it reaches.")),
    ] = None
    damage: Annotated[
        Routine,
        Explained(Sense("h-form", "Damage"), Message("Dice, or a routine such as 1d3/1d3/1d6.")),
    ]
    damage_two_handed: Annotated[
        DiceText | None, Explained(Sense("h-form", "Damage in both hands"))
    ] = None
    """Used in melee in place of `damage` when he has no shield and nothing in his off hand."""
    rate: Annotated[
        Rate, Explained(Sense("h-form", "Rate"), Message("Attacks per rounds: 1/1, 3/2, 2/1."))
    ] = "1/1"
    ranges: Annotated[
        Ranges | None,
        Explained(Sense("h-form", "Ranges"), Message("Short, medium and long, in feet.")),
    ] = None
    thrown_rate: Rate = "1/1"
    """Of a melee weapon, when thrown."""
    to_hit: Annotated[Modifier, Explained(Sense("h-form", "To hit"))] = 0
    totals: bool = False
    """`to_hit` and `damage` already hold the ST and DX modifiers, which are not added again."""
    strength: bool = False
    """A missile weapon that adds ST to its damage: a sling, a dart. Thrown ones always do."""
    two_handed: Annotated[bool, Explained(Sense("h-form", "Two-handed"))] = False
    spear: Annotated[bool, Explained(Sense("h-form", "Spear"))] = False
    brace: Annotated[bool, Explained(Sense("h-form", "Can be set against a charge"))] = False
    natural: Annotated[bool, Explained(Sense("h-form", "Claws or teeth"))] = False
    magic: Annotated[bool, Explained(Sense("h-form", "Magic"))] = False
    """It harms those immune to plain weapons."""
    enchantment: Annotated[
        Annotated[int, Field(ge=1, le=100)] | None,
        Explained(Sense("h-form", "Enchantment"), Message("Its plus, which only wards look at.")),
    ] = None
    silver: Annotated[bool, Explained(Sense("h-form", "Silver"))] = False
    kind: Annotated[
        Kinds | None,
        Explained(Sense("h-form", "Kind of harm"), Message("Edged, piercing, blunt or any other.")),
    ] = None
    charge_only: Annotated[bool, Explained(Sense("h-form", "Only in a charge"))] = False
    ammunition: Annotated[
        Amount | None,
        Explained(Sense("h-form", "Ammunition"), Message("Left empty, it is not counted.")),
    ] = None
    spent: Amount = 0
    """Of the ammunition, in earlier fights."""
    on_hit: Rider | None = None
    """As the first of `riders`."""
    riders: Annotated[
        list[Rider], Field(max_length=MOST_PARTS), Explained(Sense("h-form", "Effects of a hit"))
    ] = []

    @classmethod
    def expand(cls, given: Any, reading: Reading) -> Any:
        if not isinstance(given, dict):
            return super().expand(given, reading)
        respelt = {other: key for other, key in _OTHER_KEYS.items() if key not in given}
        table = super().expand({respelt.get(k, k): v for k, v in given.items()}, reading)
        if not isinstance(table.get("name"), str):
            return table
        _warn_of_misreadings(table, reading)
        lacks_strength = "ranges" in table and not table.get("totals")
        if lacks_strength and _namesake(table, reading).get("strength"):
            return {"strength": True} | table  # H13
        return table

    @classmethod
    def stands_alone(cls, own: Json) -> bool:
        """A long bow that is given only another damage is still a long bow."""
        return "damage" in own and any(key in own for key in ("wc", "ranges", "natural"))

    @classmethod
    def built_on(cls, base: Json, own: Json) -> Json:
        """Its own damage displaces that in both hands and, if a routine, the rate."""
        stale = ["damage_two_handed"] if "damage" in own else []
        stale += ["rate"] if _attacks_in(own) > 1 else []
        return without(base, *stale) | own

    @classmethod
    def for_a_form(cls, table: Json, reading: Reading) -> Json:
        table = super().for_a_form(table, reading)
        if "on_hit" in table:
            table["riders"] = [table.pop("on_hit"), *table.get("riders", ())]
        return table

    def all_riders(self) -> list[Rider]:
        return [*filter(None, [self.on_hit]), *self.riders]

    @model_validator(mode="after")
    def _check_riders(self) -> Self:
        attacks = self.damage.count("/") + 1
        attacks = attacks if attacks > 1 else math.ceil(Fraction(self.rate))
        for key, riders in (("on_hit", [self.on_hit]), ("riders", self.riders)):
            for rider in filter(None, riders):
                if not rider.does_something():
                    raise does_nothing(key)
                if max(rider.attacks, default=0) > attacks:
                    cause = Message("the weapon's last attack is number {last}", last=attacks)
                    raise SechaError(cause, key)
        return self


def _attacks_in(weapon: Json) -> int:
    damage = weapon.get("damage")
    return len(damage) if isinstance(damage, list) else str(damage).count("/") + 1


def _namesake(weapon: Json, reading: Reading) -> Json:
    return reading.catalogue.find("weapons", weapon["name"]) or {}


def _warn_of_misreadings(weapon: Json, reading: Reading) -> None:
    """Of tables that are lawful, but probably do not say what was meant."""
    name, attacks = clipped(weapon["name"]), _attacks_in(weapon)
    if "ranges" not in weapon and _SHOOTS.search(fold(name)):
        reading.warnings.append(
            Message("“{name}” has no “ranges”, so it is a melee weapon", name=name)
        )
    if "rate" in weapon:
        doubtful = "".join(str(weapon["rate"]).split()).removesuffix("/1") != str(attacks)
    else:
        doubtful = attacks == 2 and "damage_two_handed" in _namesake(weapon, reading)
    if attacks > 1 and doubtful:
        reading.warnings.append(
            Message(
                "“{name}” attacks once for each damage listed, at a rate of {attacks}/1; "
                "a damage in both hands goes under “damage_two_handed”",
                name=name,
                attacks=attacks,
            )
        )


class Armour(Entry):
    """Body armour with its `ac`, or a shield with its bonus in `shield`."""

    section = "armours"
    defining = ("ac", "shield")

    ac: Modifier = 9
    dr: Amount = 0
    mv: Amount = 40
    shield: Annotated[int, Field(ge=0, le=20)] = 0
