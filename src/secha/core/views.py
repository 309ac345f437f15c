"""What a rule set shows of a fight, in terms that any client can draw."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from secha.core.actions import NOBODY
from secha.core.catalogue import Catalogue
from secha.core.events import Event
from secha.core.lineup import Lineup
from secha.core.messages import Message, Text, joined
from secha.core.names import Name

Tone: TypeAlias = Literal["heading", "plain", "quiet", "harm", "grave", "help", "verdict"]


@dataclass(frozen=True)
class Line:
    """A line of the log."""

    text: Text
    tone: Tone = "plain"
    rule: str = ""
    """The id of the rule at work, as in the manual."""
    about: tuple[int, ...] = ()
    """Every fighter that it names. It is told to a viewer who sees them all."""
    public: Text | None = None
    """If empty, the line is the game master's alone. Wording that does not ask `lineup.viewer`
    gives here the same line without anyone's exact numbers."""
    with_dice: Text | None = None
    """As `public`, and with the bare dice of the first in `about`: for those on his side."""
    witnesses: tuple[int, ...] = ()
    """Those who cannot fail to notice it, as one does a blow. Whoever sees one of them is told,
    though others in it are hidden; so it must be worded for `lineup.viewer`."""


@dataclass(frozen=True)
class Gauge:
    """Hit points left, or wounds of one kind taken."""

    label: Text
    value: int
    maximum: int
    counts_harm: bool = False


@dataclass(frozen=True)
class Condition:
    label: Text
    rounds_left: int | None = None


@dataclass(frozen=True)
class Ability:
    """A power, a spell, a ward: anything of a fighter's that his numbers do not tell."""

    name: Text
    does: Text
    brief: Text = ""
    """For a card or a list. It is empty for what his gear names already."""

    @property
    def text(self) -> Text:
        return joined([self.name, self.does], ": ")


def in_brief(abilities: Sequence[Ability]) -> Text:
    return joined(dict.fromkeys(ability.brief for ability in abilities), "; ")


@dataclass(frozen=True)
class Card:
    """A fighter at a glance. `vitals`, `gauges`, `numbers`, `gear` and `abilities` are secret."""

    who: int
    status: Text
    vitals: Text
    """Short: `7/12 hp`, `1:0:0 of 3:2:1`."""
    gauges: tuple[Gauge, ...] = ()
    numbers: Text = ""
    """Short: `AC 5, FA 2`, `|2`."""
    conditions: tuple[Condition, ...] = ()
    gear: tuple[Text, ...] = ()
    """Weapons, each with its load or ammunition; spells and remedies left."""
    engaged: tuple[int, ...] = ()
    """The first few (at most 8) of the enemies that he is in melee with."""
    engaged_count: int = 0
    place: int | None = None
    """In feet, where the rules have ground."""
    rank: int | None = None
    abilities: tuple[Ability, ...] = ()
    peaceful: tuple[Name, ...] = ()
    """Those of his items that could not change a fight. Menus put them out of the way."""


@dataclass(frozen=True)
class Board:
    """A whole fight at a glance. It takes time in step with the number of fighters."""

    step: Text
    """Where in the round the fight stands."""
    cards: tuple[Card, ...]
    """One for each fighter who has not been removed, in file order."""
    melees: tuple[tuple[int, ...], ...] = ()
    """The groups of fighters joined by engagement."""
    acting_side: int | None = None
    acting: int = NOBODY
    remarks: tuple[Text, ...] = ()
    """What belongs to no fighter: initiative, weapons on the ground. It names no fighter."""


@dataclass(frozen=True)
class Word:
    """A verb, style or value as a prompt or a page offers it."""

    label: Text
    typed: tuple[str, ...]
    """What people may type for it, in both languages; the usual one of each language first."""


def word(label: Text, typed: str) -> Word:
    return Word(label, tuple(typed.split(", ")))


@dataclass(frozen=True)
class Chance:
    """One result of an action and its chance. An action's first is that of any success."""

    label: Text
    chance: float


@dataclass(frozen=True)
class Parameter:
    """What an override takes: a fighter's id, a side's index, a number, an option or text."""

    name: str
    kind: Literal["fighter", "side", "number", "option", "text"]
    label: Text
    options: Mapping[str, Word] | None = None
    default: int | str | None = None
    """None makes it required."""
    low: int = 0
    high: int = 10_000


@dataclass(frozen=True, kw_only=True)
class ItemParameter(Parameter):
    """A number that is a place, from 1, among a fighter's items. Clients offer their names."""

    items: Callable[[Any, int], Sequence[Name]]
    """Given the fight and the fighter."""


@dataclass(frozen=True, kw_only=True)
class TextParameter(Parameter):
    """At the prompt it is the rest of the line."""

    read: Callable[[Any, Catalogue], Any] = lambda given, _: given
    """From the text, or from a form's table, to the value."""
    section: str = ""
    """Of the catalogue: the value is checked as its entry, and can be kept there."""
    offered: Sequence[str] = ()
    """The sections whose names may be typed."""
    fields: Sequence[str] = ()
    """The keys of `section` that a form offers."""
    examples: Sequence[Text] = ()
    instead_of: str = ""
    """A parameter that it replaces if it is given. It is then typed in quotes."""


OWN_CONDITION = TextParameter(
    "own", "text", Message("Or one of your own"), default="", instead_of="condition"
)


Values: TypeAlias = Mapping[str, Any]
"""An override's, by the names of its parameters."""
Trial: TypeAlias = Callable[[int], None]
"""What an override that rolls dice does to one fighter."""


@dataclass(frozen=True)
class Override:
    """Something that the game master may do above the rules, between any two steps.

    It has `apply`, `amend` or `improvise`, any of which may raise `SechaError`. The caller has
    checked each value against its parameter, and calls `fight.review()` afterwards.
    """

    name: str
    word: Word
    help: Text
    parameters: tuple[Parameter, ...]
    apply: Callable[[Any, Values], list[Event]] = lambda *_: []
    """Changes the fight and returns what to log."""
    amend: Callable[[Any, Lineup, Values], tuple[Lineup, list[Event]]] | None = None
    """Given the fight and its lineup so far, returns another lineup and what to log."""
    improvise: Callable[..., Trial] | None = None
    """For what rolls dice. Given the fight, a referee, the values and all whom `who` names, it
    does what they share, and returns what is done to each. It is rerun until all dice are in."""


@dataclass(frozen=True)
class Figures:
    """A table of chances that a rule set adds to a report."""

    title: Text
    columns: tuple[Text, ...]
    rows: tuple[tuple[Text, tuple[float, ...]], ...]
