"""The parts of an encounter file that every rule set shares; each subclasses these models.

Validation resolves catalogue names and lines of notation, so what comes out stands by itself:
`dumped()` gives plain data that validates again, to the same, without a catalogue.
A validator of one's own raises `SechaError`. A field that forms offer is `Explained`.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    model_validator,
)

from secha.core.catalogue import Catalogue
from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.expressions import plain_dice
from secha.core.limits import LARGEST_NUMBER, LONGEST_NAME, MOST_FIGHTERS, MOST_ROUNDS
from secha.core.lineup import Json, check_room_for, without
from secha.core.messages import Message, Text
from secha.core.names import NAME_KEYS, Name, fold
from secha.core.shapes import Explained as Explained
from secha.core.shapes import Shape

_MOST_FAULTS = 50
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad]")


@dataclass
class Reading:
    """The context of one validation: where names are looked up, and what was assumed."""

    catalogue: Catalogue = field(default_factory=Catalogue)
    warnings: list[Text] = field(default_factory=list)
    faults: int = 0
    """Only the first is told, so after many no more suggestions are sought."""
    dialect: str = ""
    """The game whose numbers are being imported, as the rule set names it."""
    dialect_guessed: bool = False


def visible(text: str) -> str:
    """Text with its accents composed, and without the unseen marks that pasting leaves."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def one_line(text: str) -> str:
    return " ".join(visible(text).split())


def _label(text: str) -> str:
    if not (text := one_line(text)):
        raise SechaError(Message("a name cannot be empty"))
    return text


def _notes(notes: list[str]) -> list[str]:
    return list(filter(None, map(one_line, notes)))


def _dice_text(value: object) -> str:
    return str(plain_dice(str(value)))


Label = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_label)]
Amount = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
Positive = Annotated[int, Field(ge=1, le=LARGEST_NUMBER)]
Signed = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Headcount = Annotated[int, Field(ge=1, le=MOST_FIGHTERS)]
DiceText = Annotated[str, BeforeValidator(_dice_text)]

_COUNTED = re.compile(r"(?:(\d{1,12}) ?[x×х*]? )?(.+?)(?: \(?[x×х*] ?(\d{1,12})\)?)?", re.I)


def split_count(text: str) -> tuple[str, int]:
    """`3x Rat`, `3 Rat` and `Rat ×3` as a name and a count."""
    counted = _COUNTED.fullmatch(" ".join(text.replace("×", " × ").split())[: 2 * LONGEST_NAME])
    if counted is None:
        return text, 1
    return counted[2], int(counted[1] or counted[3] or 1)


class Model(BaseModel):
    """A table of a file. An unknown key suggests the nearest known one.

    Types are strict, once letter case and needless quotes are seen through (`Shape.fit`).
    """

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)
    loose: ClassVar[tuple[str, ...]] = ()
    """Keys that `expand` also takes in other types than their own; the JSON Schema allows any."""
    other_keys: ClassVar[tuple[str, ...]] = ()
    """Those that are taken out before the table is checked."""
    folds: ClassVar[Sequence[tuple[Text, str]]] = ()
    """For a long form: titles, each with the keys that fold under it, spaced. The keys of an
    empty title come first, and with those of no title are always in view."""

    @model_validator(mode="before")
    @classmethod
    def _prepare(cls, given: Any, info: ValidationInfo) -> Any:
        reading = info.context or Reading()
        if reading.faults > _MOST_FAULTS:
            raise SechaError("")
        try:
            given = cls.expand(cls._fitted(cls.respelt(given)), reading)
            for key in given if isinstance(given, dict) else ():
                if key not in shapes_of(cls):
                    cause = Message("unknown key “{key}”", key=clipped(key))
                    raise UnknownKeyError(with_suggestion(cause, str(key), cls.known_keys()), key)
            return given
        except SechaError:
            reading.faults += 1
            raise

    @classmethod
    def _fitted(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        shapes = shapes_of(cls)
        return {key: shapes[key].fit(v) if key in shapes else v for key, v in given.items()}

    @classmethod
    def respelt(cls, given: Any) -> Any:
        """A table with its keys as we spell them: `Round-Limit` is `round_limit`."""
        if not isinstance(given, dict) or given.keys() <= shapes_of(cls).keys():
            return given
        known = {fold(key): key for key in cls.known_keys()}
        table = {}
        for key, value in given.items():
            if (ours := known.get(fold(str(key)), key)) in table:
                raise SechaError(Message("the key “{key}” is given twice", key=str(ours)))
            table[ours] = value
        return table

    @classmethod
    def expand(cls, given: Any, reading: Reading) -> Any:
        """Turn a short form into the full table."""
        return given

    @classmethod
    def for_a_form(cls, table: Json, reading: Reading) -> Json:
        """A checked table that means the same, in the keys and words that a form offers."""
        return table

    @classmethod
    def known_keys(cls) -> list[str]:
        return [*cls.model_fields, *cls.other_keys]

    def dumped(self) -> Json:
        """The keys that were given, resolved, as JSON."""
        return self.model_dump(mode="json", exclude_unset=True, exclude_none=True)


@cache
def shapes_of(model: type[BaseModel]) -> dict[str, Shape]:
    return {key: Shape.of(key, field) for key, field in model.model_fields.items()}


def inner_model(model: type[BaseModel], key: str) -> type[Model] | None:
    """That of the table under a key, or of the tables in its list."""
    shape = shapes_of(model)[key]
    kinds = (shape.item or shape).kinds
    return next((k for k in kinds if isinstance(k, type) and issubclass(k, Model)), None)


class UnknownKeyError(SechaError):
    """Its place is the key itself."""


class Named(Model):
    name: Label
    name_en: Label | None = None
    name_ru: Label | None = None

    def full_name(self) -> Name:
        return Name(self.name, self.name_en, self.name_ru)


class Entry(Named):
    """Something that may be given as a table, as a catalogue name, or as a line of notation.

    A table builds on a catalogue entry if it names one in `like`, or if it has the entry's name
    and does not stand alone. Its own keys win.
    """

    section: ClassVar[str]
    defining: ClassVar[tuple[str, ...]]
    other_keys = ("like",)

    @classmethod
    def from_text(cls, text: str, reading: Reading) -> Json:
        """The table that a string stands for. Override it to read a notation too."""
        return reading.catalogue.require(cls.section, text)

    @classmethod
    def expand(cls, given: Any, reading: Reading) -> Any:
        if isinstance(given, str):
            return cls.from_text(given, reading)
        if not isinstance(given, dict):
            return given
        own = dict(given)
        if isinstance(own.get("like"), str):
            base = cls.from_text(own.pop("like"), reading)
            if "name" in own:
                base = without(base, *NAME_KEYS)
            return cls.built_on(base, own)
        if isinstance(own.get("name"), str) and not cls.stands_alone(own):
            return cls.built_on(reading.catalogue.find(cls.section, own["name"]) or {}, own)
        return own

    @classmethod
    def stands_alone(cls, own: Json) -> bool:
        """Whether a table says enough to be something new, whatever its name."""
        return any(key in own for key in cls.defining)

    @classmethod
    def built_on(cls, base: Json, own: Json) -> Json:
        """Lay a table's own keys over a catalogue entry's."""
        return base | own

    @classmethod
    def caveats(cls, before: Json, after: Json) -> list[Text]:
        """What a change made in a form will not do, though one would expect it to."""
        return []

    @classmethod
    def one_of(cls, entry: Json) -> Json:
        """A checked entry as a catalogue keeps it."""
        return entry


class FighterEntry(Entry):
    section = "fighters"

    count: Annotated[Headcount, Explained(Message("Count"))] = 1
    hidden: Annotated[bool, Explained(Message("Hidden from the players"))] = False
    notes: Annotated[list[str], AfterValidator(_notes), Explained(Message("Notes"))] = []
    """What the rules cannot express. The game master sees them, and odds name them."""
    lore: Annotated[list[str], AfterValidator(_notes), Explained(Message("Lore"))] = []
    """Notes that cannot change a fight, and which odds therefore do not name."""

    @classmethod
    def from_text(cls, text: str, reading: Reading) -> Json:
        name, count = split_count(text)
        entry = reading.catalogue.require(cls.section, name)
        return entry if count == 1 else entry | {"count": count}

    @classmethod
    def one_of(cls, entry: Json) -> Json:
        """A catalogue's `Rat` is one rat, however many stood in the text that he came from."""
        return without(entry, "count")


class SideEntry(Named):
    """A subclass narrows `fighters` to its own kind."""

    other_keys = ("roster",)

    tactic: Annotated[Label, Explained(Message("Tactic"))] = "seasoned"
    fighters: Annotated[list[Any], Field(min_length=1)]


class Options(Model):
    round_limit: Annotated[
        int,
        Field(ge=1, le=MOST_ROUNDS),
        Explained(Message("Round limit"), Message("After so many rounds a fight is undecided.")),
    ] = 200

    def in_force(self) -> Self:
        """The options as the rules will read them, where some imply others."""
        return self


class EncounterFile(Model):
    """A subclass narrows `sides` and `options`."""

    other_keys = ("format", "catalogue")

    rules: str
    name: Label | None = None
    name_en: Label | None = None
    name_ru: Label | None = None
    about: str | None = None
    about_ru: str | None = None
    options: Options = Field(default_factory=Options)
    sides: list[Any]

    @model_validator(mode="after")
    def _check_sides(self) -> Self:
        if len(self.sides) < 2:
            raise SechaError(Message("a fight needs two sides or more"), "sides")
        seen: set[str] = set()
        for side in self.sides:
            names = set(map(fold, side.full_name().spellings()))
            if names & seen:
                raise SechaError(Message("two sides are named “{name}”", name=side.name), "sides")
            seen |= names
        check_room_for(sum(one.count for side in self.sides for one in side.fighters), "sides")
        return self
