"""Rosters: named parties that are kept between fights, one TOML file each."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path

from secha.core.encounter import Encounter
from secha.core.errors import SechaError, clipped, with_suggestion, within
from secha.core.home import home_folder
from secha.core.limits import LARGEST_NUMBER, LONGEST_NAME, MOST_FIGHTERS
from secha.core.lineup import Json
from secha.core.messages import Message, Text
from secha.core.names import Name, fold
from secha.core.protocol import RuleSet
from secha.core.registry import rule_set
from secha.core.shapes import whole_number
from secha.formats.atomic import AlreadyThereError, delete, write_whole
from secha.formats.catalogues import check_fighter
from secha.formats.checking import placed
from secha.formats.encodings import read_as
from secha.formats.files import read_file, text_of
from secha.formats.resting import Resting
from secha.formats.syntax import parse_toml

FORMAT = 1


@dataclass(frozen=True)
class Roster:
    """Its `fighters` are entries as in an encounter file, and are checked when they are used."""

    name: str
    rules: str
    fighters: tuple[Json, ...]

    @property
    def rule_set(self) -> RuleSet:
        return rule_set(self.rules)

    def healed(self, who: str | None = None, by: int | None = None) -> "Roster":
        """With everyone's health back, or that of the one named: all of it, or only so much."""
        if by is None:
            return self._changed(self.rule_set.healed, who)
        if not 1 <= by <= LARGEST_NUMBER:
            raise SechaError(
                Message("must be a whole number from 1 to {most}", most=LARGEST_NUMBER)
            )
        only = None if who is None else self._place_of(who)
        resting = Resting(self.rule_set, self.checked())
        for one in resting.party:
            if only in (None, resting.fight.lineup.members[one].entry):
                resting.heal(one, by)
        return replace(self, fighters=tuple(resting.entries))

    def rested(self, kind: str, seed: int) -> tuple["Roster", list[Text]]:
        """After a `short` rest or a `night`, and what was done in it."""
        resting = Resting(self.rule_set, self.checked(), seed)
        resting.rest(kind)
        return replace(self, fighters=tuple(resting.entries)), resting.told

    def restored(self, who: str | None = None) -> "Roster":
        """Rid of what no healing mends, such as a drain or stone: everyone, or the one named."""
        return self._changed(self.rule_set.restored, who)

    def restocked(self, who: str | None = None) -> "Roster":
        """With ammunition, spells, remedies and weapons back, for everyone or the one named."""
        return self._changed(self.rule_set.restocked, who)

    def without(self, who: str) -> "Roster":
        gone = self._place_of(who)
        return replace(self, fighters=self.fighters[:gone] + self.fighters[gone + 1 :])

    def joined_by(self, fighters: list[Json]) -> "Roster":
        return replace(self, fighters=(*self.fighters, *fighters))

    def checked(self) -> list[Json]:
        """The entries written out in full, whatever a person has since typed into the file."""
        with within(str(roster_path(self.name))):
            return [check_fighter(self.rule_set, entry) for entry in self.fighters]

    def to_json(self) -> Json:
        return {"name": self.name, "rules": self.rules, "fighters": list(self.fighters)}

    def _changed(self, change: Callable[[Json], Json], who: str | None) -> "Roster":
        only = None if who is None else self._place_of(who)
        entries = enumerate(self.checked())
        return replace(
            self, fighters=tuple(change(e) if only in (None, n) else e for n, e in entries)
        )

    def _place_of(self, who: str) -> int:
        names = [Name.of(entry) for entry in self.checked()]
        for place, name in enumerate(names):
            if name.answers_to(who):
                return place
        cause = Message("nobody in this roster is called “{name}”", name=clipped(who))
        raise SechaError(with_suggestion(cause, who, [s for n in names for s in n.spellings()]))


def roster_path(name: str) -> Path:
    """Any name gives a file name that every system takes; names that read alike give the same."""
    folded = fold(name)
    readable = re.sub(r"\W+", "-", folded)[:40].strip("-") or "roster"
    digest = hashlib.sha256(folded.encode("utf-8", "replace")).hexdigest()[:8]
    return home_folder() / "rosters" / f"{readable}-{digest}.toml"


def save_roster(roster: Roster, replace: bool = False) -> None:
    """Raises `AlreadyThereError` if the name is taken, unless told to `replace`."""
    from secha.formats.writing import encounter_toml

    name = " ".join(roster.name.split())
    if not fold(name) or len(name) > LONGEST_NAME or not name.isprintable():
        raise SechaError(
            Message("a roster needs a name of 1 to {limit} letters", limit=LONGEST_NAME)
        )
    counts = (whole_number(str(entry.get("count"))) or 1 for entry in roster.fighters)
    if not 1 <= sum(counts) <= MOST_FIGHTERS:
        raise SechaError(Message("a roster holds 1 to {limit} fighters", limit=MOST_FIGHTERS))
    path = roster_path(name)
    if replace and path.exists():
        _read(path)  # what we cannot read, we do not write over
    text = encounter_toml({"format": FORMAT, **roster.to_json(), "name": name})
    try:
        write_whole(path, text.encode("utf-8"), replace)
    except AlreadyThereError:
        cause = Message("there is a roster “{name}” already", name=name)
        raise AlreadyThereError(cause) from None


def load_roster(name: str) -> Roster:
    return _read(_existing(name))


def delete_roster(name: str) -> None:
    delete(_existing(name))


def list_rosters(on_fault: Callable[[SechaError], None] = lambda error: None) -> list[Roster]:
    """Every roster that can be read, by name."""
    rosters = []
    for path in (home_folder() / "rosters").glob("*.toml"):
        try:
            rosters.append(_read(path))
        except SechaError as error:
            on_fault(error)
    return sorted(rosters, key=lambda roster: fold(roster.name))


def with_rosters_named(encounter: Encounter) -> Json:
    """Its tables for a file. A side that ends with a roster, just as that stands, names it."""
    named = replace(encounter, data=deepcopy(encounter.data))
    for roster in (one for one in list_rosters() if one.rules == encounter.rules.name):
        with suppress(SechaError):
            theirs = roster.checked()
            for side in named.sides:
                if "roster" not in side and side["fighters"][-len(theirs) :] == theirs:
                    own = side.pop("fighters")[: -len(theirs)]
                    side |= {"roster": roster.name} | ({"fighters": own} if own else {})
    return named.data


def _existing(name: str) -> Path:
    path = roster_path(name)
    if not path.exists():
        cause = Message("there is no roster “{name}”", name=clipped(name))
        raise SechaError(with_suggestion(cause, name, [roster.name for roster in list_rosters()]))
    return path


def _read(path: Path) -> Roster:
    with placed(str(path)), read_as(None):
        data = parse_toml(text_of(read_file(path), []))
    match data:
        case {"format": int(version)} if version > FORMAT:
            cause = Message("this roster was saved by a newer Secha; update to use it")
            raise SechaError(cause, str(path))
        case {"format": int(), "name": str(name), "rules": str(rules), "fighters": list(fighters)}:
            if all(isinstance(entry, dict) for entry in fighters):
                return Roster(name, rules, tuple(fighters))
    raise SechaError(Message("this roster is damaged; it was left as it is"), str(path))
