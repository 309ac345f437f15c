"""What one viewer may see of a fight. Every secret is taken out here, and nowhere else.

Screens are drawn from a `Sight` alone, so what it lacks cannot reach a browser.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from secha.core.fight import ACTIVE, DEAD, FLED, ONGOING
from secha.core.messages import Message, Sense, Text
from secha.core.names import Name
from secha.core.views import Card, Condition, Line
from secha.text.hordes import folded, renamed
from secha.text.narration import verdict
from secha.web.fight.running import Running

_SOMEONE = Sense("page", "someone")

Lines = dict[tuple[int, int], Line]
"""By keys that stay the same from one input to the next."""


@dataclass(frozen=True)
class Clearance:
    """What a viewer may know. Viewers who have the same one share a sight."""

    master: bool
    unseen: frozenset[int]
    """The fighters who are hidden from him."""
    sides: frozenset[int]
    """Those whose exact numbers he knows."""

    @classmethod
    def of_master(cls, running: Running) -> "Clearance":
        return cls(True, frozenset(), frozenset(range(len(running.table.fight.lineup.sides))))

    @classmethod
    def of_guest(cls, running: Running, own: list[int]) -> "Clearance":
        """A player knows his own side. Whoever has no fighter knows what all the players do."""
        members = running.table.fight.lineup.members
        sides = {members[who].side for who in own or running.seats}
        return cls(
            False,
            frozenset(who for who, member in enumerate(members) if member.hidden) - {*own},
            frozenset(sides if own or len(sides) == 1 else ()) | {*running.shown.sides},
        )


@dataclass(frozen=True)
class Figure:
    """A fighter as the viewer sees him."""

    card: Card
    name: Name
    kind: Name
    """What he is one of, in a horde."""
    side: int
    able: bool
    gone: bool
    """Dead or fled, and not merely helpless."""
    foes: tuple[Name, ...]
    """The first few that he is in melee with."""
    notes: tuple[str, ...]
    hidden: bool
    player: str | None
    awaited: bool
    """Whether it is his turn, or the fight waits for his answer."""


class Sight:
    def __init__(self, running: Running, clearance: Clearance) -> None:
        self._running = running
        self._clearance = clearance
        self.revision = running.table.revision
        self._fight = running.table.fight
        self._lineup = self._fight.lineup
        self._logs: dict[int, tuple[Lines, bool]] = {}

    def sees(self, who: int) -> bool:
        return who not in self._clearance.unseen

    def knows_numbers(self, who: int) -> bool:
        return self.sees(who) and self._lineup.members[who].side in self._clearance.sides

    @property
    def knows_all_numbers(self) -> bool:
        """What a roll needs does not say whom it is against, and so may betray anybody."""
        return self._knows_every_side and not self._clearance.unseen

    @property
    def _knows_every_side(self) -> bool:
        return len(self._clearance.sides) == len(self._lineup.sides)

    # The board.

    @cached_property
    def sides(self) -> dict[int, Name]:
        """A side is hidden too while all of it is."""
        seen = {member.side for who, member in enumerate(self._lineup.members) if self.sees(who)}
        return {side: self._lineup.side_name(side) for side in sorted(seen)}

    @cached_property
    def figures(self) -> dict[int, Figure]:
        board = self._running.board
        awaited = {asked.who for asked in self._running.table.questions} or {board.acting}
        seen = (card for card in board.cards if self.sees(card.who))
        return {card.who: self._figure(card, card.who in awaited) for card in seen}

    def _figure(self, card: Card, awaited: bool) -> Figure:
        who, member = card.who, self._lineup.members[card.who]
        kind = Name.of(self._lineup.entry(who))
        shows_notes = self._clearance.master or self._running.shown.notes
        card = self._card(card)
        return Figure(
            card,
            member.name,
            kind if member.name.text.startswith(f"{kind.text} ") else member.name,
            member.side,
            self._fight.fate(who) == ACTIVE,
            self._fight.fate(who) in (DEAD, FLED),
            tuple(map(self._lineup.name, card.engaged)),
            tuple(self._running.table.notes(who)) if shows_notes else (),
            member.hidden,
            self._running.seats.get(who),
            awaited,
        )

    def _card(self, card: Card) -> Card:
        if not self.knows_numbers(card.who):
            conditions = tuple(Condition(condition.label) for condition in card.conditions)
            looks = self._looks(card.who)
            card = replace(
                card, vitals=looks, gauges=(), numbers="", gear=(), conditions=conditions
            )
        if not self._clearance.unseen:
            return card
        engaged = tuple(filter(self.sees, card.engaged))
        return replace(
            card,
            status=self.veiled(card.status),
            conditions=tuple(replace(c, label=self.veiled(c.label)) for c in card.conditions),
            gear=tuple(map(self.veiled, card.gear)),
            engaged=engaged,
            engaged_count=len(engaged),
        )

    def _looks(self, who: int) -> Text:
        """What anyone can tell at a glance."""
        if self._fight.fate(who) != ACTIVE:
            return ""
        health = self._fight.health(who)
        if health >= 1:
            return Sense("page", "no wounds")
        return Sense("page", "wounded") if health > 0.5 else Sense("page", "badly wounded")

    @cached_property
    def melees(self) -> list[tuple[int, ...]]:
        seen = (tuple(filter(self.sees, melee)) for melee in self._running.board.melees)
        return [m for m in seen if len({self._lineup.members[who].side for who in m}) > 1]

    @property
    def turn(self) -> tuple[Text, Text, Text]:
        """The round, the side whose turn it is, and the step."""
        table, board = self._running.table, self._running.board
        looking_ahead = table.paused and table.questions
        number = (table.questions[0].fight if looking_ahead else self._fight).round
        name = table.rules.round_name(number) if number else Message("The fight begins")
        if looking_ahead or self._fight.is_over():
            return name, "", ""
        side = "" if board.acting_side is None else self.sides.get(board.acting_side, "")
        return name, side, self.veiled(board.step)

    @property
    def remarks(self) -> tuple[Text, ...]:
        return tuple(map(self.veiled, self._running.board.remarks))

    @property
    def verdict(self) -> Text:
        result = self._fight.outcome()
        return "" if result == ONGOING else self.veiled(verdict(result, self._lineup))

    @property
    def chances(self) -> tuple[tuple[int, Name, float], ...]:
        """Each side's chance to win, where it is known and shown."""
        odds = self._running.odds
        if odds is None or not (self._clearance.master or self._running.shown.odds):
            return ()
        return tuple((side, name, odds.sides[side].win) for side, name in self.sides.items())

    # The log.

    def log(self, count: int) -> tuple[Lines, bool]:
        """The last lines, and whether they are all."""
        if count not in self._logs:
            pieces = self._running.pieces(count)
            every = [((p.revision, n), line) for p in pieces for n, line in enumerate(p.lines)]
            told = ((key, seen) for key, line in reversed(every) if (seen := self._told(line)))
            last = list(islice(folded(told, backwards=True), count))
            self._logs[count] = dict(reversed(last)), len(every) < count
        return self._logs[count]

    def _told(self, line: Line) -> Line | None:
        if self._clearance.master:
            return line
        if line.public == "" or not all(map(self.sees, line.about)):
            return None
        if self._knows_every_side or line.public is None:
            text = line.text
        elif line.with_dice and self.knows_numbers(line.about[0]):
            text = line.with_dice
        else:
            text = line.public
        return Line(self.veiled(text), line.tone, line.rule, line.about)

    # Names.

    def veiled(self, text: Text) -> Text:
        """The text with `someone` for each hidden fighter or side that it names."""
        return renamed(text, self._veils) if self._veils else text

    @cached_property
    def _veils(self) -> dict[Name, Text]:
        lineup = self._lineup
        sides = {lineup.side_name(n) for n in range(len(lineup.sides)) if n not in self.sides}
        return dict.fromkeys([*sides, *map(lineup.name, self._clearance.unseen)], _SOMEONE)
