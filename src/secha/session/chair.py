"""One person's place at a fight: what he sees, what he is asked, and what he may do."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from secha.analysis.results import Odds
from secha.core.actions import Action
from secha.core.errors import SechaError
from secha.core.fight import Fight
from secha.core.messages import Message
from secha.core.names import Name
from secha.core.views import Line
from secha.session.secrecy import Clearance
from secha.session.session import Session
from secha.session.sight import Sight
from secha.table.asked import AskedChoice, AskedRoll, StaleError
from secha.table.table import Answer, Table

_Asked = TypeVar("_Asked", bound=AskedChoice | AskedRoll)


def shown_win(odds: Odds, side: int) -> float:
    """A sample proves nothing certain or impossible, so it is never shown as 100% or 0%."""
    win = odds.sides[side].win
    slight = 0 if odds.fights is None else 0.5 / (odds.fights + 1)
    return min(max(win, slight), 1 - slight)


class Chair:
    """The game master's, or a guest's: a player's, or that of a screen which has no fighters.

    What changes the fight returns the lines of it that he may read.
    """

    def __init__(self, session: Session, master: bool = False, player: str | None = None) -> None:
        self.session = session
        self.master = master
        self.player = player
        self.rules = session.table.rules

    @property
    def table(self) -> Table:
        """With all its secrets and overrides, and so for the game master alone."""
        if not self.master:
            raise SechaError(Message("only the game master can do that"))
        return self.session.table

    @property
    def own(self) -> list[int]:
        return self.session.fighters_of(self.player)

    # What he sees.

    @property
    def sight(self) -> Sight:
        session = self.session

        def look() -> Sight:
            if self.master:
                return session.sight(Clearance())
            lineup = session.table.fight.lineup
            return session.sight(Clearance.of_guest(lineup, self.own, session.seats, session.shown))

        return session.once((self.master, self.player), look)

    @property
    def chances(self) -> tuple[tuple[int, Name, float], ...]:
        """Each side's chance to win, where it is known and shown."""
        odds, sight = self.session.odds, self.sight
        if odds is None or not sight.clearance.odds:
            return ()
        return tuple((side, name, shown_win(odds, side)) for side, name in sight.sides.items())

    # What he is asked.

    @property
    def questions(self) -> list[AskedChoice | AskedRoll]:
        """Those that wait for him, as he may see them."""
        return self._his("questions", self.session.table.questions)

    @property
    def declarations(self) -> list[AskedChoice]:
        """His that are in, and can still be changed."""
        return self._his("declarations", self.session.table.declarations)

    def asked(self, ticket: str) -> AskedChoice | AskedRoll:
        asked = self.session.table.asked(ticket)
        if self.master:
            return asked
        self._require(self._may_answer(asked))
        return next(one for one in (*self.questions, *self.declarations) if one.ticket == ticket)

    def choice(self, ticket: str) -> AskedChoice:
        asked = self.asked(ticket)
        assert isinstance(asked, AskedChoice)
        return asked

    def _his(self, key: str, every: list[_Asked]) -> list[_Asked]:
        if self.master:  # those that no player can answer come first
            return sorted(every, key=lambda asked: bool(self.session.players_asked(asked)))
        his = map(self._as_seen, filter(self._may_answer, every))
        return self.session.once((key, self.player), lambda: list(his))

    def _as_seen(self, asked: _Asked) -> _Asked:
        sight = self.sight

        def seen() -> Fight:
            is_now = asked.fight is self.session.table.fight
            return sight.fight if is_now else sight.clearance.fight(self.rules, asked.fight)

        fight = self.session.once((sight.clearance, "asked"), seen)
        if isinstance(asked, AskedChoice):
            # A tactic knows the enemy's numbers, so only the game master hears its advice.
            return replace(asked, fight=fight, advise=None, out_of_mind=sight.out_of_mind)
        return replace(asked, fight=fight)

    # What he does.

    def answer(self, answers: Mapping[str, Answer]) -> list[Line]:
        """By their tickets. None takes the suggestion, or lets the program roll."""
        given = {ticket: self._checked(ticket, answer) for ticket, answer in answers.items()}
        return self._as_told(self._playing.answer(given))

    def order(self, ticket: str, answer: Answer, group: Iterable[str] = ()) -> list[Line]:
        """Answer a question. With an action, each of the group does likewise if he can."""
        answers = {ticket: answer}
        if isinstance(answer, Action):
            others = (self.choice(other) for other in group if other != ticket)
            answers |= {other.ticket: like for other in others if (like := other.like(answer))}
        return self.answer(answers)

    def something_else(self, tickets: Sequence[str], note: str) -> list[Line]:
        own = [self.asked(ticket).ticket for ticket in tickets]
        return self._as_told(self._playing.something_else(own, note))

    def stand_by(self, ticket: str, take: bool) -> list[Line]:
        return self._as_told(self._playing.stand_by(self.asked(ticket).ticket, take))

    def has_standing_answers(self, who: int) -> bool:
        return any(other == who for other, _ in self.session.table.moment.seating.standing)

    def ask_again(self, fighters: Sequence[int]) -> list[Line]:
        self._require({*fighters} <= {*self.own})
        return self._as_told(self._playing.ask_again(fighters))

    @property
    def rolls_real_dice(self) -> bool:
        table = self.session.table
        wishes = self.session.once("dice", table.dice_wishes)
        return any(wishes.get(who, table.seat(who).real_dice) for who in self.own)

    def roll_real_dice(self, real: bool) -> None:
        """For all his fighters. It is no input, so it leaves the game master's Redo alone."""
        self._playing.wish_dice(real, self.own)
        self.session.forget()

    # Whose it is.

    @property
    def _playing(self) -> Table:
        if not (self.master or self.session.open_to_guests):
            raise StaleError(Message("the table has gone on to another fight"))
        return self.session.table

    def _checked(self, ticket: str, answer: Answer) -> Answer:
        asked = self.asked(ticket)
        if self.master or isinstance(asked, AskedRoll):
            return answer
        if isinstance(answer, Action):
            asked.check(answer, asked)
        return asked.suggestion if answer is None else answer

    def _as_told(self, lines: list[Line]) -> list[Line]:
        return lines if self.master else self.sight.lines(after=self.session.table.position - 1)

    def _may_answer(self, asked: AskedChoice | AskedRoll) -> bool:
        return self.master or self.player in self.session.players_asked(asked)

    def _require(self, is_his: bool) -> None:
        if not (is_his or self.master):
            raise SechaError(Message("that fighter is not yours"))
