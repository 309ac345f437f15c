"""The rule-set protocol: all that the rest of Secha knows of a combat system.

It stays uncompiled, so that a rule set from another distribution can subclass it.
"""

import inspect
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic

from typing_extensions import TypeVar

from secha.core.actions import Action, Objection
from secha.core.camp import Camp
from secha.core.catalogue import Catalogue, CatalogueFolder
from secha.core.entry_camp import EntryCamp
from secha.core.events import Event
from secha.core.fight import Fight, Tactic
from secha.core.lineup import Json, Lineup
from secha.core.messages import Message, Text
from secha.core.names import Name
from secha.core.questions import Choice, Roll
from secha.core.schema import EncounterFile, Entry, Model, Reading
from secha.core.views import Ability, Board, Chance, Figures, Line, Override, Word

F = TypeVar("F", bound=Fight, default=Any)

SOLVED = ("best", "perfect")
"""The tactics that every rule set has without writing them."""


@dataclass(frozen=True)
class Demo:
    """The fight that `secha demo` tells: an example, with its dice and choices or a seed."""

    example: str
    faces: tuple[int, ...] = ()
    seed: int = 0
    tactic: Tactic | None = None
    """Makes every side's choices in place of their own tactics."""


@dataclass(frozen=True)
class Importer:
    """A format of the rule set's own that `secha import` reads, from text or parsed JSON."""

    name: str
    title: Text
    before_own_columns: ClassVar[bool] = False
    """It takes a spreadsheet that it recognises even if every header is a fighter's key."""

    def recognises(self, content: object) -> bool:
        raise NotImplementedError

    def survey(self, rows: Sequence[Json], reading: Reading) -> None:
        """See a whole spreadsheet, before its rows are given to `read` one at a time."""

    def read(self, content: object, reading: Reading) -> list[Json]:
        """Fighter entries, still to be checked. All that was assumed goes in the warnings.

        An entry that is `Reviewed` also tells what became of each phrase.
        """
        raise NotImplementedError


@dataclass(frozen=True)
class Amendable:
    """What lets a game master change sheets and sides in mid-fight. `survivor` is their base."""

    gear: Sequence[str]
    """The keys of a fighter's lists of items, each also a section of the catalogue."""
    numbers: Sequence[str]
    """His keys that may be changed."""
    split: Callable[[str, Json], tuple[Json | None, Json | None]]
    """Of an item in such a list: one piece, if any is left, and what then remains."""
    carry_over: Callable[[Any, Any], Callable[[Action], Action | None]]
    """Puts a fight's state into one just started from the changed lineup. Returns what an action
    that was chosen before has become, if it can still be done."""


class RuleSet(ABC, Generic[F]):
    """A combat system. Beside its module may lie `catalogue.toml`, `examples/`, `adventures/`
    and `locale/`."""

    name: ClassVar[str]
    title: ClassVar[Name]
    schema: ClassVar[type[EncounterFile]]
    sections: Mapping[str, type[Entry]]
    """The model of each section of the catalogue. `fighters` is always one."""
    events: Sequence[type[Event]]
    tactics: Mapping[str, Tactic]
    """By name. `seasoned` is the default, and must be there."""
    words: Mapping[str, Word]
    """For each verb and style, by its name."""
    free_amounts: Sequence[str] = ()
    """The verbs for which a person may name any `amount`, and not only a candidate's."""
    flights: Sequence[str] = ("flee",)
    """The verbs by which a fighter gives the fight up, unless the enemy stops him."""
    rulings: Mapping[str, Sequence[int | str]] = {}
    """The options that settle what the source leaves open, each with the values worth trying. The
    one that most often decides a comparison comes first."""
    sparring_partner: Json | None = None
    """Who bears each weapon or armour of a league; by default, the catalogue's first fighter."""
    overrides: Sequence[Override] = ()
    placing: ClassVar[str] = ""
    """The override that puts a fighter `who` on a spot `at`, where the rules have ground."""
    amendable: Amendable | None = None
    demo: ClassVar[Demo | None] = None
    rounds_word: Text = Message("Rounds")
    """What stands over or before a number of rounds."""

    # Fights.

    @abstractmethod
    def start(self, lineup: Lineup) -> F:
        """A fight before its first step."""

    @abstractmethod
    def reinforce(self, fight: F, lineup: Lineup) -> None:
        """Give the fight a longer lineup, between any two steps, and bring the new members in.

        Copies made earlier must not change. Nobody may act twice or lose a turn by it.
        """

    @abstractmethod
    def save_state(self, fight: F) -> Json:
        """The rule set's own part of the state. It is stored: later releases must read it."""

    @abstractmethod
    def restore_state(self, fight: F, state: Json) -> None:
        """Put a saved state into a fight just started from the saved lineup."""

    @abstractmethod
    def standing(self, fight: F, who: int) -> Json:
        """For JSON: his `status` in the rules' words, and his `wounds` or `hp`."""

    # Wording.

    @abstractmethod
    def narrate(self, event: Any, fight: F) -> Line | None:
        """A line for one of its own events. `fight` is any later state: use only definitions."""

    @abstractmethod
    def describe(self, action: Action, fight: F) -> Text:
        """An action without its actor, as a menu lists it. It names only the target."""

    @abstractmethod
    def explain(self, objection: Objection) -> Text:
        """Why an action is illegal, without the rule's id."""

    @abstractmethod
    def pose(self, question: Choice | Roll, fight: F) -> Text:
        """A few words on what is asked (`riposte?`, `damage`), naming at most `other`."""

    def round_name(self, number: int) -> Text:
        return Message("Round {number}", number=number)

    def item_name(self, action: Action, fight: F) -> Name | None:
        """The weapon, spell or remedy of an action, by which a person may pick it."""
        return None

    def rolled_for(self, roll: Roll, fight: F) -> Action | None:
        """The attack that a roll belongs to, unless it was chosen in the same step."""
        return None

    def need_names(self, roll: Roll) -> Sequence[Text]:
        """What each of a roll's needs achieves, if there are several or it is no success."""
        return ()

    @abstractmethod
    def board(self, fight: F) -> Board: ...

    def chances(self, action: Action, fight: F) -> Sequence[Chance]:
        """How a legal attack may turn out as things stand, hidden declarations aside."""
        return ()

    def left_unused(self, fight: F, who: int, tactic: str) -> Sequence[Text]:
        """His spells and abilities that the tactic of this name never uses. Odds name them."""
        return ()

    def hangs_on(self, fight: F, routing: Sequence[int]) -> Sequence[Text]:
        """Warnings that its odds hang on one thing. The sides `routing` win mostly by a rout."""
        return ()

    def figures(self, fight: F) -> Sequence[Figures]:
        return ()

    # Between fights.

    def survivor(self, fight: F, who: int) -> Json:
        """The entry of one living fighter as he leaves the fight: hurt, with what he has left."""
        return fight.lineup.entry(who)

    def healed(self, entry: Json) -> Json:
        """A survivor's entry with his health back."""
        return entry

    def restored(self, entry: Json) -> Json:
        """A survivor's entry without the harm that no healing mends, such as a drained level."""
        return entry

    def restocked(self, entry: Json) -> Json:
        """A survivor's entry with his ammunition, spells, remedies and weapons back."""
        return entry

    def camp(self) -> Camp:
        """A new one. It rests a party, and takes it from one scene of an adventure to the next."""
        return EntryCamp(self.start, self.survivor, self.healed)  # type: ignore[arg-type]

    # Files.

    def notation(self, entry: Json, language: str) -> str:
        """A checked fighter entry on one line, as the rule set's own texts would give it."""
        return Name.of(entry).shown(language)

    def notation_in_full(self, entry: Json, language: str) -> str:
        """For a file, in which no list of his abilities stands beside it."""
        return self.notation(entry, language)

    def abilities(self, entry: Json) -> Sequence[Ability]:
        """Of a checked fighter entry: his powers, as his card has them."""
        return ()

    def in_words(self, table: Model) -> Text:
        """What a checked spell, power or other table does, for a catalogue or a form."""
        return ""

    def importers(self) -> Sequence[Importer]:
        return ()

    def dialects(self) -> Mapping[str, Text]:
        """The games whose numbers its importers can convert: their titles, by name."""
        return {}

    # What every rule set shares.

    @cached_property
    def folder(self) -> Path:
        return Path(inspect.getfile(type(self))).parent

    @cached_property
    def catalogue(self) -> Catalogue:
        if (folder := self.folder / "catalogue").is_dir():
            return CatalogueFolder(folder, self.sections)
        file = self.folder / "catalogue.toml"
        return Catalogue(tomllib.loads(file.read_text("utf-8")) if file.exists() else {})

    @cached_property
    def examples(self) -> Mapping[str, Path]:
        return {file.stem: file for file in sorted((self.folder / "examples").glob("*.toml"))}

    @cached_property
    def adventures(self) -> Mapping[str, Path]:
        return {file.stem: file for file in sorted((self.folder / "adventures").glob("*.toml"))}

    def dump(self, fight: F) -> Json:
        """A whole fight as JSON, definitions included: what is stored, and sent to workers."""
        return {
            "rules": self.name,
            "lineup": fight.lineup.to_json(),
            "progress": {name: getattr(fight, name) for name in _PROGRESS},
            "state": self.save_state(fight),
        }

    def load(self, data: Json) -> F:
        fight = self.start(Lineup.from_json(data["lineup"]))
        for name in _PROGRESS:
            setattr(fight, name, data["progress"][name])
        self.restore_state(fight, data["state"])
        return fight

    def relabelled(self, fight: F, lineup: Lineup) -> F:
        """The same fight, with other names or marks in its lineup."""
        return self.load(self.dump(fight) | {"lineup": lineup.to_json()})

    def amended(self, fight: F, lineup: Lineup) -> tuple[F, Callable[[Action], Action | None]]:
        """The same fight with other sheets, sides or ground, and what its actions have become."""
        assert self.amendable
        new = self.start(lineup)
        fight.copy_progress_to(new)
        return new, self.amendable.carry_over(fight, new)


_PROGRESS = ("round_limit", "round", "between_rounds", "result", "playing_on")
