"""What a power does to one fighter, and what guards him against it, as files give them."""

from collections.abc import Sequence
from contextvars import ContextVar
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from secha.core.errors import SechaError
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text
from secha.core.registry import rule_set
from secha.core.schema import Amount, DiceText, Explained, Label, Model, Reading
from secha.hyperborea.files.formulas import Formula, formula_text, without_dice
from secha.hyperborea.files.vocabulary import Worded, label
from secha.hyperborea.wording.words import CONDITION_WORDS, SAVE_WORDS

MOST_ATTACKS = 20
"""Of one weapon in a round."""
MOST_WORDS = 100
MOST_PARTS = 8
"""Further effects of one power, or riders of one weapon."""
OWN_HP = "hp"
"""As a damage: as many as its owner has left."""

Modifier = Annotated[int, Field(ge=-100, le=100)]
Growing = Annotated[Modifier | str, without_dice]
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
    "afraid",
    "petrified",
    "charmed",
    "slowed",
    "hasted",
    "entangled",
    "silenced",
    "flying",
]
CONDITIONS = get_args(Condition)
Ailment = Literal[Condition, "poison", "disease", "fire", "acid", "drain"]

_summoning = ContextVar("summoning", default=False)


def _listed(given: object) -> object:
    """`"fire, cold"` is two words."""
    if not isinstance(given, list):
        return given
    return [w for line in given for w in (line.split(",") if isinstance(line, str) else [line])]


def _in_one_line(given: object) -> object:
    return ", ".join(map(str, given)) if isinstance(given, list) else given


def _damage(given: object) -> str:
    return OWN_HP if str(given).strip().lower() in (OWN_HP, "хп") else formula_text(given)


def _fighter(given: object, reading: Reading | None) -> Json:
    model = rule_set("hyperborea").sections["fighters"]  # whose own keys are made of these
    return model.model_validate(given, context=reading).dumped()


def _summoned(given: object, info: ValidationInfo) -> Json:
    if _summoning.get():
        raise SechaError(Message("the summoned cannot summon others"))
    token = _summoning.set(True)
    try:
        return _fighter(given, info.context)
    finally:
        _summoning.reset(token)


Words = Annotated[list[Label], BeforeValidator(_listed), Field(max_length=MOST_WORDS)]
Kinds = Annotated[Label, BeforeValidator(_in_one_line)]


def about(title: Text, explanation: Text = "", *choices: Text) -> Explained:
    return Explained(title, explanation, choices)


class Bonus(Worded):
    """What an effect makes better, or worse if negative."""

    worded = ("against",)

    to_hit: Annotated[Growing, about(Sense("h-form", "To hit"))] = 0
    damage: Annotated[Growing, about(Sense("h-form", "Damage"))] = 0
    ac: Annotated[Growing, about(Sense("h-form", "AC"), Message("Positive is better."))] = 0
    saves: Annotated[Growing, about(Sense("h-form", "Saving throws"))] = 0
    morale: Annotated[Growing, about(Sense("h-form", "Morale"))] = 0
    dr: Annotated[Growing, about(Sense("h-form", "DR"))] = 0
    mv: Annotated[Growing, about(Sense("h-form", "MV"))] = 0
    enchantment: Annotated[
        Growing,
        about(Sense("h-form", "Enchantment"), Message("His weapons count as magic, of this plus.")),
    ] = 0
    as_armour: Annotated[
        Modifier | None,
        about(Sense("h-form", "As armour of AC"), Message("If his own is as good, 1 better.")),
    ] = None
    against: Annotated[
        Words,
        about(Sense("h-form", "Only against"), Message("Kinds of creature, sizes or tags.")),
    ] = []


class Drain(Model):
    """H38: what is taken for good."""

    levels: Annotated[int, Field(ge=0, le=100), about(Sense("h-form", "Levels"))] = 0
    st: Annotated[int, Field(ge=0, le=100), about(Sense("h-form", "Strength"))] = 0
    dx: Annotated[int, Field(ge=0, le=100), about(Sense("h-form", "Dexterity"))] = 0
    hp: Annotated[Amount, about(Sense("h-form", "Full hp"))] = 0


class Ward(Worded):
    """H32. With only `against`, he is immune."""

    worded = ("against", "unless")

    against: Annotated[
        Words,
        Field(min_length=1),
        about(
            Sense("h-form", "Against"),
            Message("Weapons, missiles, a kind of harm such as fire or edged, or a condition."),
        ),
    ]
    unless: Annotated[
        Words,
        about(Sense("h-form", "Unless it is"), Message("Such as silver, magic or +2.")),
    ] = []
    takes: Annotated[
        Literal["none", "half", "double", "healing"] | None,
        about(
            Sense("h-form", "Damage taken"),
            "",
            Sense("h-choice", "none"),
            Sense("h-choice", "half"),
            Sense("h-choice", "double"),
            Sense("h-choice", "it heals him"),
        ),
    ] = None
    per_die: Annotated[Modifier, about(Sense("h-form", "More damage a die"))] = 0
    saves: Annotated[Modifier, about(Sense("h-form", "Bonus to saves"))] = 0
    chance: Annotated[
        Annotated[int, Field(ge=1, le=100)] | None, about(Sense("h-form", "Chance to resist, %"))
    ] = None

    @classmethod
    def expand(cls, given: Any, reading: Reading) -> Any:
        return {"against": [given]} if isinstance(given, str) else given


Wards = Annotated[list[Ward], Field(max_length=MOST_WORDS)]


class Outcome(Worded):
    """H30, H38: what befalls one fighter. `Part` tells how to add a key."""

    worded = ("kind", "only", "spares")
    folds: ClassVar[Sequence[tuple[Text, str]]] = (
        ("", "damage kind condition duration save on_save"),
        (
            Sense("h-form", "More harm"),
            "ongoing holds steals_hp own_condition drain",
        ),
        (Sense("h-form", "Bonuses, penalties and wards"), "bonus wards"),
        (
            Sense("h-form", "Healing, help and summoning"),
            "healing temporary_hp images cures summons summoned dispels",
        ),
        (
            Sense("h-form", "Saves, delay and who is spared"),
            "save_modifier delay only spares min_hd max_hd save_again until_attack",
        ),
        (Sense("h-form", "Further effects"), "also"),
    )

    damage: Annotated[
        Annotated[str, BeforeValidator(_damage)] | None,
        about(Sense("h-form", "Damage"), Message("Dice, such as 2d6 or 1d6 per CA.")),
    ] = None
    damage_per_ca: DiceText | None = None
    """Added once for each point of CA."""
    ca_per_dart: Annotated[int, Field(ge=1, le=100)] | None = None
    """The damage is dealt CA / this many times, rounded up."""
    kind: Annotated[
        Kinds | None,
        about(Sense("h-form", "Kind of harm"), Message("Such as fire or poison, for wards.")),
    ] = None
    steals_hp: Annotated[bool, about(Sense("h-form", "The damage heals its owner"))] = False
    ongoing: Annotated[Formula | None, about(Sense("h-form", "Damage each round"))] = None
    holds: Annotated[bool, about(Sense("h-form", "Holds the victim"))] = False
    drain: Annotated[Drain | None, about(Sense("h-form", "Drain"))] = None
    condition: Annotated[
        Condition | None,
        about(
            Sense("h-form", "Condition"),
            "",
            *(CONDITION_WORDS[name].label for name in CONDITIONS),
        ),
    ] = None
    own_condition: Annotated[Label | None, about(Sense("h-form", "Condition of your own"))] = None
    bonus: Annotated[Bonus | None, about(Sense("h-form", "Bonus or penalty"))] = None
    wards: Annotated[Wards, about(Sense("h-form", "Wards"))] = []
    healing: Annotated[Formula | None, about(Sense("h-form", "Healing"))] = None
    temporary_hp: Annotated[Formula | None, about(Sense("h-form", "Temporary hp"))] = None
    images: Annotated[Formula | None, about(Sense("h-form", "Images"))] = None
    cures: Annotated[
        list[Ailment],
        about(
            Sense("h-form", "Cures"),
            "",
            *(
                CONDITION_WORDS[n].label if n in CONDITION_WORDS else label(n)
                for n in get_args(Ailment)
            ),
        ),
    ] = []
    dispels: Annotated[bool, about(Sense("h-form", "Ends all spells on him"))] = False
    summons: Annotated[
        Annotated[Json | str, BeforeValidator(_summoned)] | None,
        about(Sense("h-form", "Summons"), Message("A catalogue name, such as 2x Wolf.")),
    ] = None
    """Once checked, the fighter's whole table."""
    summoned: Annotated[Formula | None, about(Sense("h-form", "How many come"))] = None

    duration: Annotated[
        Formula | None,
        about(Sense("h-form", "Duration, rounds"), Message("Left empty, the whole fight.")),
    ] = None
    until_attack: Annotated[bool, about(Sense("h-form", "Ends when he attacks"))] = False
    delay: Annotated[Formula | None, about(Sense("h-form", "Delay, rounds"))] = None
    save: Annotated[
        Save | None, about(Sense("h-form", "Saving throw"), "", *SAVE_WORDS.values())
    ] = None
    on_save: Annotated[
        Literal["negates", "halves"],
        about(
            Sense("h-form", "A save"),
            Message("It always wards off all but the damage."),
            Sense("h-choice", "negates the damage"),
            Sense("h-choice", "halves the damage"),
        ),
    ] = "negates"
    save_modifier: Annotated[Modifier, about(Sense("h-form", "Bonus to the save"))] = 0
    save_again: Annotated[bool, about(Sense("h-form", "Saves again each round"))] = False
    only: Annotated[
        Words, about(Sense("h-form", "Touches only"), Message("Kinds of creature, sizes or tags."))
    ] = []
    spares: Annotated[
        Words, about(Sense("h-form", "Spares"), Message("Kinds of creature, sizes or tags."))
    ] = []
    min_hd: Annotated[Amount, about(Sense("h-form", "Fewest HD"))] = 0
    max_hd: Annotated[Amount | None, about(Sense("h-form", "Most HD"))] = None

    def damage_formula(self) -> str | None:
        """Its damage, with `ca_per_dart` and `damage_per_ca` written into it."""
        darts = f"({self.damage}) per {self.ca_per_dart} CA" if self.ca_per_dart else self.damage
        growth = self.damage_per_ca and f"({self.damage_per_ca}) per CA"
        return " + ".join(filter(None, [darts, growth])) or None

    @classmethod
    def for_a_form(cls, table: Json, reading: Reading) -> Json:
        table = super().for_a_form(table, reading)
        if table.keys() & set(_OLDER_DAMAGE):
            older = {key: table.pop(key, None) for key in ("damage", *_OLDER_DAMAGE)}
            table["damage"] = formula_text(Outcome.model_construct(**older).damage_formula())
        if isinstance(called := table.get("summons"), dict):
            name = f"{called.get('count', 1)}x {called['name']}".removeprefix("1x ")
            if reading.catalogue.find("fighters", called["name"]):
                table["summons"] = name if _fighter(name, reading) == called else called
        return table

    def does_something(self) -> bool:
        return any(getattr(self, key, None) for key in DOINGS)

    @model_validator(mode="after")
    def _check_outcome(self) -> Self:
        if "dead" in self.cures:
            raise SechaError(Message("death cannot be cured"), "cures")
        if self.ca_per_dart and not self.damage:
            raise SechaError(Message("darts need a damage"), "ca_per_dart")
        if self.ca_per_dart and " per " in str(self.damage):
            raise SechaError(Message("the damage grows already"), "ca_per_dart")
        if self.damage == OWN_HP and (self.ca_per_dart or self.damage_per_ca):
            raise SechaError(Message("a damage of “hp” does not grow with CA"), "damage")
        for key, needed in _NEEDS.items():
            if getattr(self, key) and not any(getattr(self, one) for one in needed):
                raise needs(key, needed[0])
        if self.max_hd is not None and self.min_hd > self.max_hd:
            raise SechaError(Message("must be at most {limit}", limit=self.max_hd), "min_hd")
        return self


_OLDER_DAMAGE = ("damage_per_ca", "ca_per_dart")
_NEEDS = {
    "save_again": ["save"],
    "steals_hp": ["damage", "damage_per_ca"],
    "summoned": ["summons"],
}
_KEYS = list(Outcome.model_fields)
DOINGS = (
    *(key for key in _KEYS[: _KEYS.index("duration")] if key not in ("kind", "ca_per_dart")),
    "also",
)
"""The keys that do something: those before `duration`. The rest say how long, and to whom."""


def needs(key: str, needed: str) -> SechaError:
    return SechaError(Message("it needs the key “{key}” too", key=needed), key)


def does_nothing(key: str) -> SechaError:
    return SechaError(Message("give it a damage, healing, condition or bonus"), key)


class Effect(Outcome):
    also: Annotated[
        list[Outcome],
        Field(max_length=MOST_PARTS),
        about(Sense("h-form", "Further effects"), Message("Each has its own save and limits.")),
    ] = []

    @model_validator(mode="after")
    def _check_further_effects(self) -> Self:
        if not all(further.does_something() for further in self.also):
            raise does_nothing("also")
        return self


class Rider(Effect):
    """H34: what a weapon's hit carries. Unnamed, it goes by the weapon's name."""

    folds = (("", "when attacks natural"), *Effect.folds)

    name: Label | None = None
    name_en: Label | None = None
    name_ru: Label | None = None
    when: Annotated[
        Literal["hit", "all_hit", "charge"],
        about(
            Sense("h-form", "When"),
            "",
            Sense("h-choice", "on a hit"),
            Sense("h-choice", "when all these attacks hit one victim"),
            Sense("h-choice", "on a hit in a charge"),
        ),
    ] = "hit"
    attacks: Annotated[
        list[Annotated[int, Field(ge=1, le=MOST_ATTACKS)]],
        about(Sense("h-form", "Which attacks"), Message("Their places in the routine: 1, 2.")),
    ] = []
    natural: Annotated[
        Annotated[int, Field(ge=1, le=20)] | None,
        about(Sense("h-form", "On a natural roll of"), Message("Or more.")),
    ] = None

    @classmethod
    def expand(cls, given: Any, reading: Reading) -> Any:
        if isinstance(given, dict) and type(given.get("attacks")) is int:
            given = given | {"attacks": [given["attacks"]]}
        return super().expand(given, reading)
