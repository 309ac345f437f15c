"""What happens at the table but not by the rules, and how the log tells it."""

import re
from dataclasses import dataclass, replace
from typing import ClassVar

from secha.analysis.assumptions import tactic_word
from secha.analysis.tactics import BEST, given_up
from secha.core.actions import NOBODY
from secha.core.events import Event
from secha.core.fight import Fight
from secha.core.lineup import Json
from secha.core.messages import Message, Text, joined
from secha.core.names import Name
from secha.core.protocol import RuleSet
from secha.core.views import Line
from secha.table.seating import PERSON
from secha.text.narration import narrate, read_event

_MOST_NAMED = 8


StoredName = tuple[str, str | None, str | None]


def stored(name: Name) -> StoredName:
    return name.text, name.en, name.ru


class TableEvent(Event):
    always: ClassVar[Line | None] = None
    """Its line, if that never varies."""

    def line(self, fight: Fight) -> Line | None:
        return self.always


def _secret(text: Text, about: tuple[int, ...] = ()) -> Line:
    return Line(text, "quiet", about=about, public="")


def _names(fight: Fight, fighters: tuple[int, ...], sides: tuple[int, ...] = ()) -> Text:
    lineup = fight.lineup
    seen = filter(lineup.viewer.sees, fighters)
    names: list[Text] = [*map(lineup.side_name, sides), *map(lineup.name, seen)]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [Message("and {n} others", n=len(names) - _MOST_NAMED + 1)]
    return joined(names)


@dataclass(frozen=True)
class Noted(TableEvent):
    kind = "table_note"
    text: str
    who: int = NOBODY
    secret: bool = True

    def line(self, fight: Fight) -> Line:
        about = () if self.who == NOBODY else (self.who,)
        name = _names(fight, about)
        if not self.text:
            return Line(Message("{name} does something else", name=name), about=about)
        text = joined([name, self.text], ": ")
        if self.secret:
            return Line(Message("Note: {text}", text=text), about=about, public="")
        return Line(text, about=about)


@dataclass(frozen=True)
class Rolled(TableEvent):
    kind = "table_roll"
    dice: str
    faces: tuple[int, ...]
    total: int
    secret: bool = False
    dropped: tuple[int, ...] = ()

    def line(self, fight: Fight) -> Line:
        plain = re.sub(r"^1(d\d+)$", r"\1", self.dice.replace("!", ""))
        dice = Name(plain, ru=plain.replace("d", "д"))
        each = (
            f"({face})" if n in self.dropped else str(face) for n, face in enumerate(self.faces)
        )
        faces = f"[{' '.join(each)}]" if self.faces not in ((), (self.total,)) else ""
        result = joined([self.total, faces], " ")
        text = Message("The game master rolls {dice}: {result}", dice=dice, result=result)
        return Line(text, public="" if self.secret else None)


@dataclass(frozen=True)
class Renamed(TableEvent):
    kind = "table_rename"
    who: int
    old: StoredName
    new: str

    def line(self, fight: Fight) -> Line:
        text = Message("{old} is now called {new}", old=Name(*self.old), new=self.new)
        return _secret(text, (self.who,))


@dataclass(frozen=True)
class Concealed(TableEvent):
    kind = "table_hide"
    fighters: tuple[int, ...]
    hidden: bool

    def line(self, fight: Fight) -> Line:
        names = _names(fight, self.fighters)
        if self.hidden:
            return _secret(Message("Hidden from the players: {names}", names=names), self.fighters)
        return Line(
            Message("Now in sight: {names}", names=names),
            about=self.fighters,
            witnesses=self.fighters,
        )


@dataclass(frozen=True)
class Reinforced(TableEvent):
    kind = "table_reinforce"
    side: int
    fighters: tuple[int, ...]

    def line(self, fight: Fight) -> Line:
        side, names = fight.lineup.side_name(self.side), _names(fight, self.fighters)
        text = Message("Reinforcements ({side}): {names}", side=side, names=names)
        return Line(text, about=self.fighters, witnesses=self.fighters)


@dataclass(frozen=True)
class Removed(TableEvent):
    kind = "table_remove"
    fighters: tuple[int, ...]

    def line(self, fight: Fight) -> Line:
        text = Message("Taken out of the fight: {names}", names=_names(fight, self.fighters))
        return Line(text, about=self.fighters, witnesses=self.fighters)


@dataclass(frozen=True)
class PlayerSet(TableEvent):
    kind = "table_player"
    sides: tuple[int, ...]
    fighters: tuple[int, ...]
    player: str

    def line(self, fight: Fight) -> Line:
        names = _names(fight, self.fighters, self.sides)
        if self.player == PERSON:
            return _secret(Message("{names}: a person plays", names=names), self.fighters)
        tactic = tactic_word(self.player)
        text = Message("{names}: the tactic {tactic} plays", names=names, tactic=tactic)
        return _secret(text, self.fighters)


@dataclass(frozen=True)
class DiceSet(TableEvent):
    kind = "table_dice"
    sides: tuple[int, ...]
    fighters: tuple[int, ...]
    real: bool

    def line(self, fight: Fight) -> Line:
        names = _names(fight, self.fighters, self.sides)
        if self.real:
            return _secret(Message("{names}: real dice, typed in", names=names), self.fighters)
        return _secret(Message("{names}: the program rolls", names=names), self.fighters)


@dataclass(frozen=True)
class StandingSet(TableEvent):
    kind = "table_standing"
    fighters: tuple[int, ...]
    ask: str | None
    take: bool | None

    def line(self, fight: Fight) -> Line:
        names = _names(fight, self.fighters)
        text = {
            True: Message("{names}: always yes to this question", names=names),
            False: Message("{names}: always no to this question", names=names),
            None: Message("{names}: asked each time", names=names),
        }[self.take]
        return _secret(text, self.fighters)


@dataclass(frozen=True)
class OrderLapsed(TableEvent):
    kind = "table_lapse"
    who: int

    def line(self, fight: Fight) -> Line:
        name = fight.lineup.name(self.who)
        text = Message("{name}: the order given ahead cannot be carried out", name=name)
        return Line(text, "harm", about=(self.who,), public="")


@dataclass(frozen=True)
class PlanGivenUp(TableEvent):
    kind = "table_no_plan"
    side: int
    tactic: str = BEST

    def line(self, fight: Fight) -> Line:
        return Line(given_up(fight, self.side, self.tactic), "harm", public="")


@dataclass(frozen=True)
class AnswersDropped(TableEvent):
    kind = "table_dropped"
    keys: tuple[str, ...]
    always = Line(
        Message("An answer or roll already given no longer fits, and is set aside"),
        "harm",
        public="",
    )


class Queued(TableEvent):
    kind = "table_queued"
    always = _secret(Message("This comes next, once the dice that are asked for are in"))


class Rerolled(TableEvent):
    kind = "table_reroll"
    always = _secret(Message("The dice are rolled anew"))


class Stopped(TableEvent):
    kind = "table_end"
    always = Line(Message("The game master ends the fight"))


class PlayedOn(TableEvent):
    kind = "table_play_on"
    always = Line(Message("The fight goes on"))


@dataclass(frozen=True)
class Handed(TableEvent):
    kind = "table_hand"
    item: StoredName
    giver: int = NOBODY
    to: int = NOBODY

    def line(self, fight: Fight) -> Line:
        about = tuple(who for who in (self.giver, self.to) if who != NOBODY)
        names, item = joined(map(fight.lineup.name, about), " → "), Name(*self.item)
        if self.to == NOBODY:
            text: Text = Message("{name} loses: {item}", name=names, item=item)
        elif self.giver == NOBODY:
            text = Message("{name} gets: {item}", name=names, item=item)
        else:
            text = Message("{names}: {item} changes hands", names=names, item=item)
        known = any(map(fight.lineup.viewer.knows, about))
        return Line(text, about=about, public=None if known else "", witnesses=about)


@dataclass(frozen=True)
class Changed(TableEvent):
    kind = "table_change"
    who: int
    number: StoredName
    value: str
    caveat: StoredName = ("", None, None)

    def line(self, fight: Fight) -> Line:
        name, number = fight.lineup.name(self.who), Name(*self.number)
        text = Message(
            "{name}: {number} is now {value}", name=name, number=number, value=self.value
        )
        told = joined([text, Name(*self.caveat) if any(self.caveat) else ""], ". ")
        known = fight.lineup.viewer.knows(self.who)
        return Line(told, about=(self.who,), public=None if known else "")


@dataclass(frozen=True)
class WentOver(TableEvent):
    kind = "table_side"
    who: int
    side: int

    def line(self, fight: Fight) -> Line:
        name, side = fight.lineup.name(self.who), fight.lineup.side_name(self.side)
        return Line(
            Message("{name} changes sides: {side}", name=name, side=side), about=(self.who,)
        )


@dataclass(frozen=True)
class Amended(TableEvent):
    """Events name items by their places on a sheet, so earlier ones need the old sheets."""

    kind = "table_amend"
    were: tuple[tuple[int, int, int], ...]
    """Each fighter, with the entry that he had and his place in its count."""


_BY_KIND = {event_type.kind: event_type for event_type in TableEvent.__subclasses__()}


class Teller:
    """Words a fight's events from the latest back."""

    def __init__(self, rules: RuleSet, fight: Fight) -> None:
        self._rules, self._fight = rules, fight

    def lines(self, events: list[Json]) -> list[Line]:
        """Of events in their order, which come just before those that it was given last."""
        lines = []
        for event in reversed(events):
            lines.append(self._line(event))
            if event["type"] == Amended.kind:
                members = list(self._fight.lineup.members)
                for who, entry, nth in event["were"]:
                    members[who] = replace(members[who], entry=entry, nth=nth)
                self._fight = self._rules.start(replace(self._fight.lineup, members=tuple(members)))
        return [line for line in reversed(lines) if line]

    def _line(self, stored: Json) -> Line | None:
        if own := _BY_KIND.get(stored["type"]):
            return own.from_json(stored).line(self._fight)
        event = read_event(self._rules, stored)
        return None if event is None else narrate(self._rules, event, self._fight)
