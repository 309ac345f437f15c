"""A fight as one viewer sees it. Guests' screens and exports are drawn from nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from secha.core.fight import ACTIVE, DEAD, FLED, ONGOING
from secha.core.lineup import Json
from secha.core.messages import Message, Plural, Text, joined, say
from secha.core.names import Name
from secha.core.views import Board, Card, Condition, Line
from secha.session.secrecy import Clearance
from secha.table.table import Table
from secha.text.hordes import folded
from secha.text.logs import Log
from secha.text.narration import fight_json, verdict

Lines = dict[tuple[int, int], Line]
"""By the revision that wrote each and its place there, which stay the same from input to input."""
_LINES_IN_TWO_ROUNDS = 16
"""At most, for each fighter."""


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
    dead: bool
    health: float
    """From 1, for the unhurt, toward 0."""
    foes: tuple[Name, ...]
    """The first few that he is in melee with."""
    notes: tuple[str, ...]
    hidden: bool
    player: str | None
    awaited: bool
    """Whether it is his turn, or the fight waits for his answer."""

    @property
    def number(self) -> str:
        """Among his kind."""
        return self.name.text.removeprefix(self.kind.text).strip()


def timed(condition: Condition) -> Text:
    left = condition.rounds_left
    if left is None:
        return condition.label
    return joined([condition.label, Plural("({n} round)", "({n} rounds)", left)], " ")


def by_kind(figures: Iterable[Figure]) -> list[list[Figure]]:
    kinds: dict[tuple[Name, int], list[Figure]] = {}
    for figure in figures:
        kinds.setdefault((figure.kind, figure.side), []).append(figure)
    return list(kinds.values())


class Sight:
    """It holds until the table's next input."""

    def __init__(self, table: Table, clearance: Clearance, seats: dict[int, str]) -> None:
        self._table = table
        self._seats = seats
        self._logs: dict[int, tuple[Lines, bool]] = {}
        self.clearance = clearance
        self.revision = table.revision
        self.fight = clearance.fight(table.rules, table.fight)
        self._lineup = self.fight.lineup
        self._sees = clearance.viewer.sees

    @classmethod
    def of_all(cls, table: Table, players: bool) -> "Sight":
        """For an export: the game master's, or that of anyone who may come to read it."""
        return cls(table, Clearance.of_guest(table.fight.lineup) if players else Clearance(), {})

    # The board.

    @cached_property
    def _board(self) -> Board:
        return self._table.rules.board(self.fight)

    @cached_property
    def sides(self) -> dict[int, Name]:
        unseen = self.clearance.viewer.unseen_sides
        seen = (side for side in range(len(self._lineup.sides)) if side not in unseen)
        return {side: self._lineup.side_name(side) for side in seen}

    @cached_property
    def figures(self) -> dict[int, Figure]:
        awaited = {asked.who for asked in self._table.questions} or {self._board.acting}
        seen = (card for card in self._board.cards if self._sees(card.who))
        return {card.who: self._figure(card, card.who in awaited) for card in seen}

    def _figure(self, card: Card, awaited: bool) -> Figure:
        who, member = card.who, self._lineup.members[card.who]
        kind = Name.of(self._lineup.entry(who))
        card = self.clearance.card(self.fight, card)
        return Figure(
            card,
            member.name,
            kind if member.name.text.startswith(f"{kind.text} ") else member.name,
            member.side,
            self.fight.fate(who) == ACTIVE,
            self.fight.fate(who) in (DEAD, FLED),
            self.fight.fate(who) == DEAD,
            self.clearance.health(self.fight, who),
            tuple(map(self._lineup.name, card.engaged)),
            tuple(self.clearance.notes_on(self._table, who)),
            member.hidden,
            self._seats.get(who),
            awaited,
        )

    @cached_property
    def melees(self) -> list[tuple[int, ...]]:
        seen = (tuple(filter(self._sees, melee)) for melee in self._board.melees)
        return [m for m in seen if len({self._lineup.members[who].side for who in m}) > 1]

    @property
    def turn(self) -> tuple[Text, Text, Text]:
        """The round, the side whose turn it is, and the step."""
        table, board = self._table, self._board
        looking_ahead = table.paused and table.questions
        number = (table.questions[0].fight if looking_ahead else self.fight).round
        before = "" if self.fight.is_over() else Message("The fight begins")
        name = table.rules.round_name(number) if number else before
        if looking_ahead or self.fight.is_over():
            return name, "", ""
        side = "" if board.acting_side is None else self.sides.get(board.acting_side, "")
        return name, side, board.step

    @property
    def remarks(self) -> tuple[Text, ...]:
        return self._board.remarks

    @property
    def verdict(self) -> Text:
        result = self.fight.outcome()
        return "" if result == ONGOING else verdict(result, self._lineup)

    # The log.

    def log(self, count: int) -> tuple[Lines, bool]:
        """The last lines, with a horde's folded, and whether they are all."""
        if count not in self._logs:
            told, is_whole = self._told(count=count)
            last = list(islice(folded(reversed(told.items()), backwards=True), count))
            self._logs[count] = dict(reversed(last)), is_whole
        return self._logs[count]

    def lines(self, after: int = 0, last: int | None = None) -> list[Line]:
        """Those of the inputs after that number: all, or the last so many."""
        return list(self._told(after, last)[0].values())[-(last or 0) :]

    def rounds(self, after: int = 0) -> dict[str, list[Line]]:
        """A round at a time, each under a key that lasts. Those of one input stay together."""
        rounds: dict[str, list[tuple[tuple[int, int], Line]]] = {}
        key, opened_by = "start", None
        for (revision, place), line in self._told(after)[0].items():
            if line.tone == "heading" and revision != opened_by:
                key, opened_by = str(revision), revision
            rounds.setdefault(key, []).append(((revision, place), line))
        return {key: [line for _, line in folded(lines)] for key, lines in rounds.items()}

    def _told(self, after: int = 0, count: int | None = None) -> tuple[Lines, bool]:
        pieces = self._table.pieces(after, count, self.fight)
        told = {(p.revision, n): line for p in pieces for n, line in self.clearance.lines(p.lines)}
        return told, count is None or sum(len(piece.lines) for piece in pieces) < count

    @cached_property
    def out_of_mind(self) -> frozenset[int]:
        if not self.clearance.viewer.unseen:
            return frozenset()
        lately = self.lines(last=_LINES_IN_TWO_ROUNDS * len(self._lineup.members))
        return self.clearance.out_of_mind(reversed(lately))

    # Exports.

    def document(self, language: str | None = None) -> Log:
        """A fight's own name may tell what lies in wait, so guests get its sides' instead."""
        title = self._table.title if self.clearance.master else joined(self.sides.values(), " – ")
        cards = [figure.card for figure in self.figures.values()]
        return Log.of(title, self._table.rules, self.fight, self.lines(), language, cards)

    def to_json(self, language: str | None = None) -> Json:
        """For a guest, each event is only a line of text."""
        if self.clearance.master:
            return self._table.to_json()
        lines = ({"type": "line", "text": say(line.text, language)} for line in self.lines())
        data = fight_json(self._table.rules, self.fight, lines)
        seen = (fighter for fighter in data["fighters"] if self._sees(fighter["id"]))
        data["fighters"] = [{k: one[k] for k in ("id", "name", "side", "status")} for one in seen]
        if self.fight.result in self.clearance.viewer.unseen_sides:
            data["winner"] = say(self._lineup.side_name(self.fight.result), language)
        return data
