"""People who play together from afar: one common chat, and a private one with each."""

from dataclasses import dataclass, field

from secha.core.errors import SechaError
from secha.core.languages import current_language
from secha.core.messages import Message
from secha.session.chair import Chair
from secha.session.players import MOST_PLAYERS, Company, Player, players_name
from secha.session.session import Session
from secha.table.table import Table

GROUP = ""
"""The common chat, as a place. Every other place is a person's key."""


@dataclass(frozen=True)
class Person:
    key: str
    name: str


@dataclass
class Claim:
    name: str
    fighters: list[int]


@dataclass
class Circle:
    """All of it is stored."""

    title: str
    company: Company = field(default_factory=Company)
    fight: int | None = None
    since: int = 0
    """The fight's inputs before it came here, whose log is not posted."""
    claims: dict[str, Claim] = field(default_factory=dict)
    """By person. They wait for the game master's word."""
    in_private: set[str] = field(default_factory=set)
    """The players who would rather be asked there."""
    leafed: dict[str, tuple[str, int]] = field(default_factory=dict)
    """By person, a question's ticket and the page of its menu that he has turned to."""
    recalls: dict[str, int] = field(default_factory=dict)
    """By place, how often the board was called down to the end of the chat."""
    patience: int = 0
    """The seconds after which a tactic answers for a player, or 0 for never."""
    awaited_since: dict[str, float] = field(default_factory=dict)
    """By ticket."""
    languages: dict[str, str] = field(default_factory=dict)
    """By place, where one was chosen."""

    def language(self, place: str) -> str:
        return self.languages.get(place) or self.languages.get(GROUP) or current_language()


class Meeting:
    """A circle, with its fight open."""

    def __init__(self, circle: Circle, master: str) -> None:
        self.circle = circle
        self.master = master
        self.opened: Session | None = None
        self.offered: Table | None = None
        """The fight that the page is running, if no circle has it."""

    @property
    def session(self) -> Session:
        if self.opened is None:
            raise SechaError(Message("The game master has not begun a fight yet."))
        return self.opened

    def bring(self, table: Table) -> None:
        """Each player gets the characters that he had before."""
        circle = self.circle
        if self.opened:
            circle.company.remember(self.opened)
        self.opened = Session(table)
        circle.fight, circle.since, circle.claims = table.number, table.position, {}
        circle.awaited_since, circle.leafed = {}, {}
        circle.company.seat(self.opened, ousting=True)

    def settle(self) -> None:
        """After any change."""
        circle, session = self.circle, self.session
        session.unseat_the_undone()
        circle.company.remember(session)
        circle.since = min(circle.since, session.table.position)
        session.introduce({key: player.name for key, player in circle.company.players.items()})

    def refresh(self) -> bool:
        """Take in what the page or a terminal has done, and say whether it did anything."""
        circle = self.circle
        if circle.fight is None:
            return False
        try:
            if self.opened and not self.opened.refresh():
                return False
            self.opened = self.opened or Session(Table.open(circle.fight))
        except SechaError:
            self.opened = None
            raise
        self.settle()
        return True

    # People.

    def knows(self, key: str) -> bool:
        return key == self.master or key in self.circle.company.players

    def chair(self, place: str) -> Chair:
        """The common chat sees what a shared screen does."""
        if place == self.master:
            return Chair(self.session, master=True)
        return Chair(self.session, player=place or None)

    def is_an_open_book(self, key: str) -> bool:
        """Whether all that he may know may be said in the common chat."""
        if self.opened is None:
            return key != self.master
        return self.chair(key).sight.clearance == self.chair(GROUP).sight.clearance

    @property
    def places(self) -> list[str]:
        """Those that follow the fight."""
        seated = set(self.session.seats.values())
        players = (key for key in self.circle.company.players if key in seated)
        apart = (k for k in players if k in self.circle.in_private or not self.is_an_open_book(k))
        return [GROUP, self.master, *apart]

    def claim(self, person: Person, fighters: list[int]) -> None:
        claims = self.circle.claims
        if person.key == self.master:
            raise SechaError(Message("you play all whom no player has"))
        if len({*claims, *self.circle.company.players, person.key}) > MOST_PLAYERS:
            raise SechaError(Message("a table seats at most {limit} players", limit=MOST_PLAYERS))
        before = claims[person.key].fighters if person.key in claims else []
        claims[person.key] = Claim(players_name(person.name), sorted({*before, *fighters}))

    def settle_claim(self, key: str, granted: bool) -> None:
        claim, company = self.circle.claims.pop(key), self.circle.company
        if granted:
            present = {*claim.fighters} & {*self.session.table.fighters()}
            company.players.setdefault(key, Player(claim.name))
            company.give(self.session, key, [*self.session.fighters_of(key), *present])

    def dismiss(self, key: str) -> None:
        self.circle.company.dismiss(key)
        self.circle.in_private.discard(key)
        if self.opened:
            self.opened.give(key, [])

    # The late.

    def awaited(self) -> dict[str, set[str]]:
        """By ticket, this circle's players whom an open question waits for."""
        session, own = self.session, self.circle.company.players.keys()
        asked = ((one.ticket, session.players_asked(one) & own) for one in session.table.questions)
        return {ticket: players for ticket, players in asked if players}

    def overdue(self, now: float) -> set[str]:
        circle, awaited = self.circle, self.awaited() if self.circle.patience else {}
        circle.awaited_since = {ticket: circle.awaited_since.get(ticket, now) for ticket in awaited}
        late = (t for t, since in circle.awaited_since.items() if now - since >= circle.patience)
        return {player for ticket in late for player in awaited[ticket]}

    def answer_for(self, players: set[str]) -> Message:
        """Their tactics choose and the program rolls, to the end of the round or of their part."""
        table = self.session.table
        while tickets := [ticket for ticket, asked in self.awaited().items() if asked & players]:
            table.answer(dict.fromkeys(tickets))
            if table.paused:
                break
        names = ", ".join(sorted(map(self.circle.company.name_of, players)))
        return Message("A tactic has answered for: {players}", players=names)
