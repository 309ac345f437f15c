"""Potions, spells and other powers: an effect, with when it fires and whom it reaches."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from secha.core.errors import SechaError
from secha.core.limits import MOST_ROUNDS
from secha.core.lineup import Json, without
from secha.core.messages import Message, Sense, say
from secha.core.names import Name
from secha.core.schema import Amount, Entry, Headcount, Positive, Reading
from secha.hyperborea.files.effects import DOINGS, Effect, Modifier, about, needs
from secha.hyperborea.files.formulas import Formula, formula_text

HIGHEST_SPELL_LEVEL = 9
_WHOM = (
    Sense("h-form", "Whom it reaches"),
    "targets area cone line hit_dice affects volley to_hit lone_modifier attack_roll terrible",
)
_REST = (Sense("h-form", "Its own CA, and a note"), "ca note by_hand")
_PERMANENT = ("bonus", "wards", "condition", "own_condition")
_INNATE = ("invisible", "hasted", "slowed", "flying", "blind", "silenced")


def _targets(given: object) -> object:
    return formula_text(given) if isinstance(given, str) and given != "all" else given


Remark = Annotated[str, Field(max_length=1000)]


class Item(Entry, Effect):
    """A named effect."""

    defining = DOINGS

    spent: Amount = 0
    """Of the uses, in earlier fights."""
    ca: Annotated[
        Annotated[int, Field(ge=0, le=30)] | None,
        about(Sense("h-form", "CA"), Message("Its own, as a wand's. Left empty, its owner's.")),
    ] = None
    by_hand: Annotated[bool, about(Sense("h-form", "The game master applies its effect"))] = False
    note: Annotated[
        Remark | None,
        about(Sense("h-form", "Note"), Message("Such as how it is simplified.")),
    ] = None
    note_ru: Remark | None = None

    @classmethod
    def for_a_form(cls, table: Json, reading: Reading) -> Json:
        """One note, in the user's language, so that what he types is what he then reads."""
        table = super().for_a_form(table, reading)
        if russian := table.pop("note_ru", None):
            table["note"] = say(Name(table.get("note") or russian, ru=russian))
        return table

    @model_validator(mode="after")
    def _check_it_does_something(self) -> Self:
        if not (self.does_something() or self.by_hand or getattr(self, "terrible", False)):
            cause = Message(
                "“{name}” is not in the catalogue, and has no damage, healing, condition or bonus;"
                " give it one, or by_hand = true",
                name=self.name,
            )
            raise SechaError(cause)
        return self


class Potion(Item):
    section = "potions"
    folds = (("", "uses healing"), *Effect.folds, _REST)

    uses: Annotated[Amount, about(Sense("h-form", "Uses"))] = 1


class Aimed(Item):
    """It touches one target, unless it has `targets`, a shape or `hit_dice`."""

    loose = ("range",)

    range: Annotated[
        Amount, about(Sense("h-form", "Range, ft"), Message("5 is a touch, and 0 himself."))
    ] = 5
    targets: Annotated[
        Annotated[
            Headcount | Literal["all"] | str,
            BeforeValidator(_targets),
        ]
        | None,
        about(Sense("h-form", "Targets"), Message("At most so many: a number, dice or “all”.")),
    ] = None
    area: Annotated[Positive | None, about(Sense("h-form", "Area, ft across"))] = None
    line: Annotated[Positive | None, about(Sense("h-form", "Line, ft long"))] = None
    """From the target away from its owner; with a range of 0, from its owner."""
    cone: Annotated[Positive | None, about(Sense("h-form", "Cone, ft long"))] = None
    hit_dice: Annotated[
        Formula | None,
        about(Sense("h-form", "HD overcome"), Message("So many in all, the weakest first.")),
    ] = None
    affects: Annotated[
        Literal["enemies", "allies", "everyone"] | None,
        about(
            Sense("h-form", "Affects"),
            Message("Left empty: allies if it only helps, everyone in an area, else enemies."),
            Sense("h-choice", "enemies"),
            Sense("h-choice", "allies"),
            Sense("h-choice", "everyone"),
        ),
    ] = None
    attack_roll: Annotated[bool, about(Sense("h-form", "Needs a roll to hit"))] = False
    to_hit: Annotated[Modifier, about(Sense("h-form", "To hit"))] = 0
    volley: Annotated[
        Formula | None,
        about(Sense("h-form", "Volley"), Message("So many shots, each with its own rolls.")),
    ] = None
    lone_modifier: Annotated[Modifier, about(Sense("h-form", "Bonus to a lone target's save"))] = 0
    terrible: Annotated[bool, about(Sense("h-form", "Terrible sorcery"))] = False

    @classmethod
    def expand(cls, given: Any, reading: Reading) -> Any:
        given = super().expand(given, reading)
        if isinstance(given, dict) and given.get("range") in ("touch", "касание"):
            return given | {"range": 5}
        return given

    @classmethod
    def stands_alone(cls, own: Json) -> bool:
        """A fireball that is given only another damage is still a fireball."""
        aimed = any(key in own for key in ("range", "cone", "when"))
        return bool(own.get("by_hand")) or (aimed and super().stands_alone(own))

    @classmethod
    def built_on(cls, base: Json, own: Json) -> Json:
        """Its own damage displaces one that went by CA alone."""
        if "damage" in own and "damage" not in base:
            base = without(base, "damage_per_ca")
        return base | own

    @classmethod
    def for_a_form(cls, table: Json, reading: Reading) -> Json:
        """It stands alone, so that a key which is emptied does not come back from the catalogue."""
        stated = {"when": "action"} if "when" in cls.model_fields else {"range": 5}
        return (stated if table else {}) | super().for_a_form(table, reading)

    @model_validator(mode="after")
    def _check_aim(self) -> Self:
        if self.cone and (self.area or self.line):
            raise SechaError(Message("give only one of area, line and cone"), "cone")
        if self.to_hit and not self.attack_roll:
            raise needs("to_hit", "attack_roll")
        return self


class Spell(Aimed):
    """H30, H42."""

    section = "spells"
    folds = (("", "level range uses device"), _WHOM, *Effect.folds, _REST)

    level: Annotated[
        Annotated[int, Field(ge=1, le=HIGHEST_SPELL_LEVEL)] | None,
        about(Sense("h-form", "Spell level"), Message("Which of his slots it takes.")),
    ] = None
    uses: Annotated[
        Amount | None,
        about(Sense("h-form", "Uses"), Message("Left empty: his slots, or without them once.")),
    ] = None
    device: Annotated[
        Literal["wand", "scroll"] | None,
        about(
            Sense("h-form", "Cast from"),
            Message("It then takes no slot and no concentration."),
            Sense("h-choice", "a wand or a ring"),
            Sense("h-choice", "a scroll"),
        ),
    ] = None


class Power(Aimed):
    """H36, H37, H41: a breath, a gaze, an aura, a class's ability."""

    section = "powers"
    folds = (
        ("", "when range"),
        _WHOM,
        (Sense("h-form", "How often"), "uses pause ready_on once_a_fight"),
        *Effect.folds,
        _REST,
    )

    when: Annotated[
        Literal["action", "free", "gaze", "aura", "struck", "always"],
        about(
            Sense("h-form", "When"),
            "",
            Sense("h-choice", "as his action"),
            Sense("h-choice", "freely, as his turn starts"),
            Sense("h-choice", "a gaze"),
            Sense("h-choice", "an aura"),
            Sense("h-choice", "on whoever hits him in melee"),
            Sense("h-choice", "always, on himself"),
        ),
    ] = "action"
    uses: Annotated[
        Amount | None, about(Sense("h-form", "Uses"), Message("Left empty, they are not counted."))
    ] = None
    pause: Annotated[
        int,
        Field(ge=0, le=MOST_ROUNDS),
        about(Sense("h-form", "Pause, rounds"), Message("He must wait so long between uses.")),
    ] = 0
    ready_on: Annotated[
        Annotated[int, Field(ge=1, le=6)] | None,
        about(
            Sense("h-form", "Chance to be ready"),
            Message("In 6, rolled as each of his turns starts."),
        ),
    ] = None
    once_a_fight: Annotated[
        bool | None,
        about(Sense("h-form", "Once a fight"), Message("An aura: once on each victim.")),
    ] = None

    @model_validator(mode="after")
    def _check_when(self) -> Self:
        chosen = self.when in ("action", "free")
        unfit = [] if chosen else ["uses", "pause", "ready_on", "by_hand", "summons"]
        if self.when != "action":
            unfit += ["line", "cone", "attack_roll", "volley"]
        if not chosen:
            unfit += ["area", "hit_dice", "targets", "terrible"]
        if self.when == "always":
            unfit += [key for key in DOINGS if key not in _PERMANENT]
            unfit += ["duration", "delay", "save", "until_attack"]
            unfit += [] if self.condition in _INNATE else ["condition"]
        for key in unfit:
            if getattr(self, key):
                cause = Message("it does not go with when = “{when}”", when=self.when)
                raise SechaError(cause, key)
        return self
