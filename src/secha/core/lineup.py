"""Who is in a fight: its fixed definitions, by value, as plain data."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.limits import MOST_FIGHTERS
from secha.core.messages import Message, joined
from secha.core.names import Name, fold
from secha.core.viewer import Viewer

Json: TypeAlias = dict[str, Any]


def without(table: Json, *keys: str) -> Json:
    return {key: value for key, value in table.items() if key not in keys}


def only(table: Json, *keys: str) -> Json:
    return {key: value for key, value in table.items() if key in keys}


def check_room_for(fighters: int, place: str = "") -> None:
    if fighters > MOST_FIGHTERS:
        cause = Message("a fight holds at most {limit} fighters", limit=MOST_FIGHTERS)
        raise SechaError(cause, place)


@dataclass(frozen=True)
class Member:
    """One fighter. His id is his place in the lineup, and his name only a label."""

    name: Name
    side: int
    entry: int
    """Which of the lineup's entries gives his numbers."""
    nth: int = 0
    """Which of that entry's `count` he is, from 0."""
    hidden: bool = False
    """From the players' screens. The rules take no notice."""
    summoner: int | None = None
    """Whose power may call him. He is REMOVED until it does, and no risk is counted for him."""


@dataclass(frozen=True)
class Lineup:
    """A checked encounter with its counts unrolled. It only ever grows, so ids stay good."""

    settings: Json
    """The encounter's top-level keys and `options`, without its sides."""
    sides: tuple[Json, ...]
    """Each side's keys, without its fighters."""
    entries: tuple[Json, ...] = ()
    members: tuple[Member, ...] = ()
    viewer: Viewer = field(default_factory=Viewer)
    """Only wording asks who he is. He is never stored."""

    @classmethod
    def of(cls, encounter: Json) -> "Lineup":
        """The lineup of an encounter that its rule set's schema has checked."""
        sides = encounter["sides"]
        empty = cls(without(encounter, "sides"), tuple(without(s, "fighters") for s in sides))
        return empty.joined_by((n, e) for n, side in enumerate(sides) for e in side["fighters"])

    def joined_by(self, arrivals: Iterable[tuple[int, Json]]) -> "Lineup":
        """This lineup and more fighters, each given as a side and a checked entry.

        Fighters of one name are numbered, and a label once used is never given again.
        """
        arrivals = list(arrivals)
        check_room_for(len(self.members) + sum(one.get("count", 1) for _, one in arrivals))
        labels = _Labels(self).for_entries([entry for _, entry in arrivals])
        entries, members = list(self.entries), list(self.members)
        for (side, entry), own in zip(arrivals, labels, strict=True):
            for nth, label in enumerate(own):
                members.append(Member(label, side, len(entries), nth, entry.get("hidden", False)))
            entries.append(entry)
        return replace(self, entries=tuple(entries), members=tuple(members))

    def with_member(self, who: int, member: Member) -> "Lineup":
        return replace(self, members=(*self.members[:who], member, *self.members[who + 1 :]))

    def with_entry(self, who: int, entry: Json) -> "Lineup":
        """With another sheet for one fighter. Those of a horde who get the same one share it."""
        member, last = self.members[who], len(self.entries) - 1
        is_shared = entry == self.entries[last] and member.entry != last
        longer = self if is_shared else replace(self, entries=(*self.entries, entry))
        return longer.with_member(who, replace(member, entry=len(longer.entries) - 1, nth=0))

    def name(self, who: int) -> Name:
        return self.members[who].name

    def entry(self, who: int) -> Json:
        return self.entries[self.members[who].entry]

    def side_name(self, side: int) -> Name:
        return Name.of(self.sides[side])

    def find_side(self, typed: str) -> int:
        """The side of this name, in either language."""
        names = [self.side_name(side) for side in range(len(self.sides))]
        for side, name in enumerate(names):
            if name.answers_to(typed):
                return side
        cause = Message(
            "there is no side “{name}” (the sides: {sides})",
            name=clipped(typed),
            sides=joined(names),
        )
        raise SechaError(with_suggestion(cause, typed, [s for n in names for s in n.spellings()]))

    def to_json(self) -> Json:
        members = [
            m.name.to_json()
            | {"side": m.side, "entry": m.entry, "nth": m.nth, "hidden": m.hidden}
            | ({} if m.summoner is None else {"summoner": m.summoner})
            for m in self.members
        ]
        return {
            "settings": self.settings,
            "sides": list(self.sides),
            "entries": list(self.entries),
            "members": members,
        }

    @classmethod
    def from_json(cls, data: Json) -> "Lineup":
        members = tuple(
            Member(Name.of(m), m["side"], m["entry"], m["nth"], m["hidden"], m.get("summoner"))
            for m in data["members"]
        )
        return cls(data["settings"], tuple(data["sides"]), tuple(data["entries"]), members)


class _Labels:
    """Hands out labels that differ from all others, in every language."""

    def __init__(self, lineup: Lineup) -> None:
        names = [member.name for member in lineup.members] + [Name.of(e) for e in lineup.entries]
        self._taken = {fold(text) for name in names for text in name.spellings()}
        self._last = Counter(fold(lineup.entries[m.entry]["name"]) for m in lineup.members)

    def for_entries(self, entries: list[Json]) -> list[list[Name]]:
        """Those in sight are labelled first, as if alone: a gap would give the hidden away."""
        labels: dict[int, list[Name]] = {}
        wanted: Counter[str] = Counter()
        for hidden in (False, True):
            group = {n: one for n, one in enumerate(entries) if one.get("hidden", False) == hidden}
            for entry in group.values():
                wanted[fold(entry["name"])] += entry.get("count", 1)
            for n, entry in group.items():
                if wanted[fold(entry["name"])] == 1 and self._claim(Name.of(entry)):
                    labels[n] = [Name.of(entry)]
                    self._last[fold(entry["name"])] += 1
            for n, entry in group.items():
                if n not in labels:
                    name = Name.of(entry)
                    labels[n] = [self._numbered(name) for _ in range(entry.get("count", 1))]
        return [labels[n] for n in range(len(entries))]

    def _claim(self, label: Name) -> bool:
        spellings = set(map(fold, label.spellings()))
        if free := self._taken.isdisjoint(spellings):
            self._taken |= spellings
        return free

    def _numbered(self, name: Name) -> Name:
        while True:
            self._last[fold(name.text)] += 1
            if self._claim(label := name.numbered(self._last[fold(name.text)])):
                return label
