"""Weapons, armour, spells and potions, as files and the catalogue give them."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from secha.core.errors import SechaError, clipped
from secha.core.expressions import read_dice
from secha.core.limits import MOST_FIGHTERS
from secha.core.lineup import Json
from secha.core.messages import Message, Sense
from secha.core.names import fold
from secha.core.schema import Amount, DiceText, Entry, Explained, Label, Model, Positive, Reading

MOST_ATTACKS = 20
"""Of one weapon in a round."""

_SHOOTS = re.compile(r"\b(?:(?:long|short|cross)?bow|sling|лук|арбалет|праща)\b")
_OTHER_KEYS = {"range": "ranges", "ammo": "ammunition"}
_EFFECTS = ("damage", "damage_per_ca", "healing", "condition", "cures", "bonus")

Modifier = Annotated[int, Field(ge=-100, le=100)]
Save = Literal["death", "transformation", "device", "avoidance", "sorcery"]
Condition = Literal[
    "dead",
    "asleep",
    "held",
    "stunned",
    "prone",
    "off_balance",
    "encumbered",
    "blind",
    "invisible",
    "routed",
]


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
    parts = parts or [""]
    if len(parts) > MOST_ATTACKS:
        raise SechaError(Message("a routine has at most {limit} attacks", limit=MOST_ATTACKS))
    routine = [read_dice(part) for part in parts]
    if any(dice.explodes for dice in routine):
        raise SechaError(Message("these dice cannot explode"))
    return "/".join(map(str, routine))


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


class Bonus(Model):
    """What an effect makes better, or worse if negative."""

    to_hit: Modifier = 0
    damage: Modifier = 0
    ac: Modifier = 0
    saves: Modifier = 0
    morale: Modifier = 0


class Effect(Model):
    """H30: what a spell, a potion or a weapon's hit does to one fighter."""

    damage: Annotated[DiceText | None, Explained(Sense("h-form", "Damage"))] = None
    damage_per_ca: DiceText | None = None
    """Added once for each point of CA: `1d6` for a fireball, `2` for burning hands."""
    ca_per_dart: Annotated[int, Field(ge=1, le=100)] | None = None
    """The damage is dealt CA / this many times, rounded up."""
    kind: Label | None = None
    """Any word that `immune` may name: fire, poison. The immune suffer nothing of the effect."""
    healing: Annotated[DiceText | None, Explained(Sense("h-form", "Healing"))] = None
    condition: Annotated[Condition | None, Explained(Sense("h-form", "Condition"))] = None
    cures: list[Condition] = []
    bonus: Bonus | None = None
    duration: Annotated[DiceText | None, Explained(Sense("h-form", "Duration, rounds"))] = None
    """Of the condition or bonus. Without it, the rest of the fight."""
    save: Annotated[Save | None, Explained(Sense("h-form", "Saving throw"))] = None
    on_save: Literal["negates", "halves"] = "negates"
    """A save always wards off the condition and the bonus; this is what it does to damage."""
    save_modifier: Modifier = 0
    spares: list[Literal["undead", "large"]] = []
    max_hd: Amount | None = None
    """Creatures of more whole HD are not affected."""

    @model_validator(mode="after")
    def _check_effect(self) -> Self:
        if "dead" in self.cures:
            raise SechaError(Message("death cannot be cured"), "cures")
        if self.ca_per_dart and not self.damage:
            raise SechaError(Message("darts need a damage"), "ca_per_dart")
        return self


class Weapon(Entry):
    """A melee weapon has a `wc`, a missile weapon `ranges`, and one that can be thrown has both.

    With neither it is a melee weapon whose WC goes by its owner's size, as claws do (H1).
    With `ranges` and a `wc` of 0 it is a missile weapon.
    """

    section = "weapons"
    defining = ("damage",)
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
    kind: Label | None = None
    """Any word that `immune` may name."""
    ammunition: Annotated[
        Amount | None,
        Explained(Sense("h-form", "Ammunition"), Message("Left empty, it is not counted.")),
    ] = None
    spent: Amount = 0
    """Of the ammunition, in earlier fights."""
    on_hit: Effect | None = None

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
        return {key: value for key, value in base.items() if key not in stale} | own

    @model_validator(mode="after")
    def _check_on_hit(self) -> Self:
        if self.on_hit and not any(getattr(self.on_hit, key) for key in _EFFECTS):
            raise SechaError(Message("give it a damage, healing, condition or bonus"), "on_hit")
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


class Potion(Entry, Effect):
    section = "potions"
    defining = _EFFECTS

    uses: Annotated[Amount, Explained(Sense("h-form", "Uses"))] = 1
    spent: Amount = 0
    """Of the uses, in earlier fights."""

    @model_validator(mode="after")
    def _check_it_does_something(self) -> Self:
        if not any(getattr(self, key, None) for key in (*self.defining, "terrible")):
            cause = Message(
                "“{name}” is not in the catalogue, and has no damage, healing, condition or bonus",
                name=self.name,
            )
            raise SechaError(cause)
        return self


class Spell(Potion):
    """It touches one target, unless it has `targets`, an `area`, a `line` or `hit_dice`."""

    section = "spells"
    loose = ("range",)

    range: Annotated[Amount, Explained(Sense("h-form", "Range, ft"))] = 5
    """5 is a touch, and 0 the caster alone."""
    targets: Annotated[int, Field(ge=1, le=MOST_FIGHTERS)] | Literal["all"] | None = None
    """At most so many, those nearest to the one named."""
    area: Annotated[Positive | None, Explained(Sense("h-form", "Area, ft across"))] = None
    line: Positive | None = None
    """Its length, from the target away from the caster."""
    hit_dice: DiceText | None = None
    """It overcomes so many HD of creatures, the weakest first."""
    affects: Literal["enemies", "allies", "everyone"] | None = None
    """Unless given: allies if it only helps, everyone in an area or a line, else enemies."""
    attack_roll: bool = False
    lone_modifier: Modifier = 0
    """To the save of a lone target."""
    terrible: Annotated[bool, Explained(Sense("h-form", "Terrible sorcery"))] = False

    @classmethod
    def expand(cls, given: Any, reading: Reading) -> Any:
        given = super().expand(given, reading)
        if isinstance(given, dict) and given.get("range") in ("touch", "касание"):
            return given | {"range": 5}
        return given

    @classmethod
    def stands_alone(cls, own: Json) -> bool:
        """A fireball that is given only another damage is still a fireball."""
        return "range" in own and super().stands_alone(own)

    @classmethod
    def built_on(cls, base: Json, own: Json) -> Json:
        """Its own damage displaces one that went by CA alone."""
        if "damage" in own and "damage" not in base:
            base = {key: value for key, value in base.items() if key != "damage_per_ca"}
        return base | own
