"""The keys of a Wastelands encounter file."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from secha.core.conduct import ConductedSide, Temperament
from secha.core.errors import SechaError, clipped
from secha.core.limits import LARGEST_NUMBER, MOST_ROUNDS
from secha.core.lineup import Json, without
from secha.core.messages import Message, Sense
from secha.core.schema import (
    Amount,
    EncounterFile,
    Entry,
    Explained,
    FighterEntry,
    Headcount,
    Label,
    Options,
    Positive,
    Reading,
)
from secha.wastelands.model.sheets import REACHES, SPEAR, UNHURT, three_numbers
from secha.wastelands.notation import reading as notation
from secha.wastelands.notation.lexicon import trait_named

MOST_ITEMS = 50
MOST_OPENING_ATTACKS = 100


def _three(value: object, mark: str, example: str) -> list[int]:
    found = re.fullmatch(mark.join([r"\s*(\d{1,7})\s*"] * 3), str(value))
    if found is None or max(map(int, found.groups())) > LARGEST_NUMBER:
        raise SechaError(
            Message(
                "“{text}” should be three numbers, like {example}",
                text=clipped(value),
                example=example,
            )
        )
    return [int(number) for number in found.groups()]


def _track(value: object) -> str:
    return ":".join(map(str, _three(value, ":", "3:2:1")))


def _thresholds(value: object) -> str:
    light, heavy, mortal = _three(value, "/", "2/6/9")
    if not 1 <= light <= heavy <= mortal:
        raise SechaError(
            Message(
                "the thresholds {text} are out of order: they rise from 1, light/heavy/mortal",
                text=clipped(value),
            )
        )
    return f"{light}/{heavy}/{mortal}"


Track = Annotated[str, BeforeValidator(_track)]
Thresholds = Annotated[str, BeforeValidator(_thresholds)]
Reach = Literal["firearm", "sling", "thrown", "spear", "stick", "knife", "fist"]


class Item(Entry):
    count: Annotated[Positive, Explained(Sense("wastelands", "Pieces"))] = 1
    spent: Annotated[
        Amount,
        Explained(
            Sense("wastelands", "Spent"), Message("Pieces thrown, broken or used up already.")
        ),
    ] = 0

    @model_validator(mode="after")
    def _check_spent(self) -> Self:
        if self.spent > self.count:
            raise SechaError(Message("more is spent than is carried"), "spent")
        return self


class WeaponEntry(Item):
    section = "weapons"
    defining = ("damage",)

    damage: Annotated[
        Thresholds,
        Explained(
            Sense("wastelands", "Thresholds"),
            Message("The rolls that deal a light, a heavy and a mortal wound: 2/6/9."),
        ),
    ]
    reach: Annotated[
        Reach,
        BeforeValidator(lambda word: trait_named(str(word)) or word),  # in Russian too
        Explained(
            Sense("wastelands", "Reach"),
            Message("What reaches farther strikes first."),
            (
                Sense("w-choice", "firearm"),
                Sense("w-choice", "sling"),
                Sense("w-choice", "thrown"),
                Sense("w-choice", "spear"),
                Sense("w-choice", "stick"),
                Sense("w-choice", "knife"),
                Sense("w-choice", "fist"),
            ),
        ),
    ]
    opening: Annotated[
        int,
        Field(ge=0, le=MOST_OPENING_ATTACKS),
        Explained(
            Sense("wastelands", "Opening attacks"),
            Message("Free attacks as the fight begins, on an enemy that it out-reaches."),
        ),
    ] = 0
    guard: Annotated[
        Amount,
        Explained(
            Sense("wastelands", "Guard"), Message("What it adds to protection in a defence.")
        ),
    ] = 0
    throwable: Annotated[
        bool,
        Explained(
            Sense("wastelands", "Throwable"), Message("A melee weapon that can also be thrown.")
        ),
    ] = False
    bone: Annotated[
        bool,
        Explained(Sense("wastelands", "Bone"), Message("On a 1 it may break against armour.")),
    ] = False
    bleeds: Annotated[
        bool,
        Explained(
            Sense("wastelands", "Causes bleeding"), Message("Any wound from it starts a bleeding.")
        ),
    ] = False

    @classmethod
    def from_text(cls, text: str, reading: Reading) -> Json:
        return notation.read_weapon(text, reading)

    @classmethod
    def expand(cls, given: Any, reading: Reading) -> Any:
        table = super().expand(given, reading)
        named = isinstance(table, dict) and isinstance(table.get("name"), str)
        if named and "damage" in table and "reach" not in table:
            return notation.traits_by_name(table["name"], reading) | table
        return table

    @model_validator(mode="after")
    def _check_throwable(self) -> Self:
        if self.throwable and REACHES.index(self.reach) < SPEAR:
            raise SechaError(Message("only a melee weapon can be throwable"), "throwable")
        return self


class RemedyEntry(Item):
    section = "remedies"
    defining = ("light", "heavy", "stops_bleeding")

    light: Annotated[Amount, Explained(Message("Light wounds removed"))] = 0
    heavy: Annotated[Amount, Explained(Message("Heavy wounds removed"))] = 0
    stops_bleeding: Annotated[bool, Explained(Message("Stops bleeding"))] = False

    @classmethod
    def from_text(cls, text: str, reading: Reading) -> Json:
        return notation.read_remedy(text, reading)

    @model_validator(mode="after")
    def _check_effect(self) -> Self:
        if not (self.light or self.heavy or self.stops_bleeding):
            raise SechaError(Message("a remedy needs light, heavy or stops_bleeding"))
        return self


class ArmourEntry(Entry):
    """Only in catalogues: a fighter keeps its value and its name."""

    section = "armours"
    defining = ("value",)

    value: Annotated[Amount, Explained(Sense("wastelands", "Armour"))]


class WastelandsFighter(FighterEntry):
    defining = ("wounds",)
    loose = ("armour",)

    wounds: Annotated[
        Track,
        Explained(
            Sense("wastelands", "Wound track"),
            Message("The light, heavy and mortal wounds that he can bear: 3:2:1."),
        ),
    ]
    armour: Annotated[
        Amount,
        Explained(Sense("wastelands", "Armour"), Message("Added to the rolls that wound him.")),
    ] = 0
    armour_name: Annotated[Label | None, Explained(Message("Name of the armour"))] = None
    hide: Annotated[
        Amount,
        Explained(Sense("wastelands", "Hide"), Message("Natural armour; it adds to the worn.")),
    ] = 0
    weapons: Annotated[
        list[WeaponEntry], Field(max_length=MOST_ITEMS), Explained(Sense("wastelands", "Weapons"))
    ] = []
    remedies: Annotated[
        list[RemedyEntry], Field(max_length=MOST_ITEMS), Explained(Sense("wastelands", "Remedies"))
    ] = []
    hurt: Annotated[
        Track,
        Explained(
            Sense("wastelands", "Wounds taken"),
            Message("The light, heavy and mortal wounds that he brings to the fight."),
        ),
    ] = UNHURT
    bleeding: Annotated[bool, Explained(Message("Starts the fight bleeding"))] = False
    temperament: Temperament = None

    @classmethod
    def from_text(cls, text: str, reading: Reading) -> Json:
        return notation.read_fighter(text, reading)

    @classmethod
    def expand(cls, given: Any, reading: Reading) -> Any:
        table = super().expand(given, reading)
        armour = table.get("armour") if isinstance(table, dict) else None
        if not isinstance(armour, str) or armour.strip().lstrip("+-").isdigit():
            return table
        try:
            return table | {"armour": 0} | notation.read_armour(armour, reading)
        except SechaError as error:
            raise SechaError(error.message, "armour") from None

    @classmethod
    def built_on(cls, base: Json, own: Json) -> Json:
        return (without(base, "armour_name") if "armour" in own else base) | own

    @model_validator(mode="after")
    def _check_hurt(self) -> Self:
        pairs = zip(three_numbers(self.hurt), three_numbers(self.wounds), strict=True)
        if any(taken > max(borne, 1) for taken, borne in pairs):
            cause = Message(
                "{hurt} is more than the track {track} can bear", hurt=self.hurt, track=self.wounds
            )
            raise SechaError(cause, "hurt")
        return self


class WastelandsSide(ConductedSide):
    fighters: Annotated[list[WastelandsFighter], Field(min_length=1)]


class WastelandsOptions(Options):
    round_limit: Annotated[
        int,
        Field(ge=1, le=MOST_ROUNDS),
        Explained(Message("Turn limit"), Message("After so many turns a fight is undecided.")),
    ] = Options.model_fields["round_limit"].default
    light_overflow: Annotated[
        Literal["reach", "exceed"],
        Explained(
            Message("Summing light wounds"),
            Message("W18: a heavy wound comes as light ones reach the track's number, or pass it."),
            (Sense("w-choice", "at the number"), Sense("w-choice", "past the number")),
        ),
    ] = "reach"
    death: Annotated[
        Literal["reach", "down_first", "exceed"],
        Explained(
            Sense("wastelands", "Death"),
            Message(
                "W18: the track's number of mortal wounds kills, or at least two, or one more."
            ),
            (
                Sense("w-choice", "at the number"),
                Sense("w-choice", "down first"),
                Sense("w-choice", "past the number"),
            ),
        ),
    ] = "reach"
    bleeding: Annotated[
        Literal["mortal", "heavy", "off"],
        Explained(
            Sense("wastelands", "Bleeding"),
            Message("W23: it starts with a mortal wound, with a heavy one too, or never."),
            (
                Sense("w-choice", "from a mortal wound"),
                Sense("w-choice", "from a heavy wound"),
                Sense("w-choice", "never"),
            ),
        ),
    ] = "mortal"
    point_blank: Annotated[
        Literal["all", "firearms", "none"],
        Explained(
            Message("Shooting in melee"),
            Message("W10: the ranged weapons that serve in melee: all, only firearms, or none."),
            (
                Sense("w-choice", "all"),
                Sense("w-choice", "only firearms"),
                Sense("w-choice", "none"),
            ),
        ),
    ] = "all"
    chase_turns: Annotated[
        int,
        Field(ge=0, le=MOST_ROUNDS),
        Explained(
            Message("Length of a chase"),
            Message("W13: pursuit holds so many flights in a row; 0 is no limit."),
        ),
    ] = 3
    turns: Annotated[
        Literal["together", "alternating"],
        Explained(
            Message("Order of moves"),
            Message("W6: all declare at once, or the sides move one after another."),
            (Sense("w-choice", "all at once"), Sense("w-choice", "one after another")),
        ),
    ] = "together"
    defence_bonus: Annotated[
        Amount,
        Explained(
            Message("Bonus for Defence"),
            Message("W12: what defending adds to protection, unless a weapon's guard is more."),
        ),
    ] = 1
    exploding: Annotated[
        bool,
        Explained(Message("A 6 explodes"), Message("W17: a 6 is rolled again and added.")),
    ] = True
    heavy_stuns: Annotated[
        bool,
        Explained(
            Message("A heavy wound costs a turn"),
            Message("W19: whoever is dealt a heavy wound skips his next turn."),
        ),
    ] = True
    heavy_fells: Annotated[
        Headcount,
        Explained(
            Message("Minions felled by a heavy wound"), Message("W21: the target is one of them.")
        ),
    ] = 2
    mortal_fells: Annotated[
        Headcount,
        Explained(
            Message("Minions felled by a mortal wound"), Message("W21: the target is one of them.")
        ),
    ] = 3


class WastelandsFile(EncounterFile):
    engaged: Annotated[
        bool,
        Explained(
            Sense("wastelands", "Start in melee"),
            Message("W4: each fighter starts engaged with every enemy."),
        ),
    ] = False
    options: WastelandsOptions = Field(default_factory=WastelandsOptions)
    sides: list[WastelandsSide]
