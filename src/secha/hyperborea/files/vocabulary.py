"""H32, H33: the words for kinds of harm and of creature, as people write them in two languages."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import ClassVar, Self

from pydantic import ValidationInfo, model_validator

from secha.core.errors import clipped
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text, say
from secha.core.names import fold
from secha.core.schema import Model, Reading
from secha.hyperborea.model.sheets import PLAIN

Vocabulary = dict[str, tuple[Text, str]]
"""By each word of ours: how it is shown, and its other spellings."""

HARMS: Vocabulary = {
    "weapons": (Sense("h-harm", "weapons"), "weapon, оружие, оружию"),
    PLAIN: (Sense("h-harm", "plain weapons"), "обычное оружие"),
    "missiles": (Sense("h-harm", "missiles"), "missile, arrows, снаряды, стрелы"),
    "edged": (Sense("h-harm", "edged"), "edged weapons, slashing, cutting, рубящее, режущее"),
    "piercing": (Sense("h-harm", "piercing"), "piercing weapons, колющее"),
    "blunt": (Sense("h-harm", "blunt"), "blunt weapons, bludgeoning, дробящее"),
    "silver": (Sense("h-harm", "silver"), "серебро, серебряное"),
    "magic": (Sense("h-harm", "magic"), "magical, волшебное, магическое"),
    "fire": (Sense("h-harm", "fire"), "heat, огонь"),
    "cold": (Sense("h-harm", "cold"), "frost, холод"),
    "lightning": (Sense("h-harm", "lightning"), "electricity, молния"),
    "acid": (Sense("h-harm", "acid"), "кислота"),
    "poison": (Sense("h-harm", "poison"), "venom, яд"),
    "gas": (Sense("h-harm", "gas"), "газ"),
    "disease": (Sense("h-harm", "disease"), "болезнь"),
    "mind": (Sense("h-harm", "mind"), "разум"),
    "fear": (Sense("h-harm", "fear"), "afraid, rout, routed, страх"),
    "sorcery": (Sense("h-harm", "sorcery"), "spells, колдовство, заклинания"),
    "gaze": (Sense("h-harm", "gaze"), "gazes, взгляд"),
    "drain": (Sense("h-harm", "drain"), "energy drain, иссушение"),
    "turning": (Sense("h-harm", "turning"), "изгнание"),
    "sleep": (Sense("h-harm", "sleep"), "asleep, сон"),
    "paralysis": (Sense("h-harm", "paralysis"), "held, hold, paralysed, paralyzed, паралич"),
    "charm": (Sense("h-harm", "charm"), "charmed, очарование"),
    "petrification": (Sense("h-harm", "petrification"), "petrified, окаменение"),
    "stun": (Sense("h-harm", "stun"), "stunned, оглушение"),
    "blindness": (Sense("h-harm", "blindness"), "blind, слепота"),
    "death": (Sense("h-harm", "death"), "dead, смерть"),
}

CREATURES: Vocabulary = {
    "person": (Sense("h-creature", "person"), "persons, people, humanoid, человек, люди"),
    "animal": (Sense("h-creature", "animal"), "animals, животное, животные, зверь"),
    "undead": (Sense("h-creature", "undead"), "нежить"),
    "construct": (Sense("h-creature", "construct"), "constructs, automaton, конструкт"),
    "daemon": (Sense("h-creature", "daemon"), "daemons, demon, dæmon, демон, демоны"),
    "other": (Sense("h-creature", "other"), "иное, прочее"),
    "small": (Sense("h-creature", "small"), "малый, мелкий"),
    "medium": (Sense("h-creature", "medium"), "средний"),
    "large": (Sense("h-creature", "large"), "большой, крупный"),
    "evil": (Sense("h-creature", "evil"), "злой, зло"),
    "good": (Sense("h-creature", "good"), "добрый, добро"),
    "lycanthrope": (Sense("h-creature", "lycanthrope"), "оборотень"),
    "otherworldly": (Sense("h-creature", "otherworldly"), "потусторонний, потусторонние"),
    "snake": (Sense("h-creature", "snake"), "snakes, serpent, змея, змеи"),
}

_PLAIN = re.compile(
    r"(plain|normal|ordinary|mundane|non ?magic(al)?)( weapons?)?"
    r"|(обычн|прост|немагическ)о(е|му) оружи[ею]"
)

_OURS = {
    fold(spelling): word
    for word, (_, others) in (HARMS | CREATURES).items()
    for spelling in (word, *others.split(", "))
}


def ours(word: str) -> str:
    """Our word for it. Any other is the user's own, and matches itself."""
    folded = fold(word)
    return PLAIN if _PLAIN.fullmatch(folded) else _OURS.get(folded, folded)


def words_in(given: str | Iterable[str] | None) -> list[str]:
    """Of a list, or of a line with commas."""
    lines = [given] if isinstance(given, str) else given or ()
    words = (ours(word) for line in lines for word in line.split(","))
    return list(dict.fromkeys(filter(None, words)))


def label(word: str) -> Text:
    return (HARMS.get(word) or CREATURES.get(word) or (word,))[0]


class Worded(Model):
    """A table that holds such words."""

    worded: ClassVar[tuple[str, ...]]
    """The keys that they are under."""

    @model_validator(mode="after")
    def _warn_of_slips(self, info: ValidationInfo) -> Self:
        """Any word is lawful, so one that is nearly ours would silently match nothing."""
        reading = info.context or Reading()
        for key in self.worded:
            for word in words_in(getattr(self, key)):
                if word not in _OURS and (near := get_close_matches(word, _OURS, 1, 0.85)):
                    slip = Message(
                        "“{word}” is taken as a word of your own; did you mean “{near}”?",
                        word=clipped(word),
                        near=near[0],
                    )
                    reading.warnings.append(slip)
        return self

    @classmethod
    def for_a_form(cls, table: Json, reading: Reading) -> Json:
        """With our words as the user reads them. They are read back the same."""
        return table | {
            key: ", ".join(said) if isinstance(table[key], str) else said
            for key in cls.worded
            if key in table
            for said in [[say(label(word)) for word in words_in(table[key])]]
        }
