"""One viewer's place at a fight: what he sees, what he is asked, and what he may answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from secha.core.actions import NOBODY, SOMETHING_ELSE, Action
from secha.core.dice import Dice
from secha.core.errors import SechaError
from secha.core.messages import Message, Sense, Text
from secha.core.names import Name
from secha.core.views import Chance
from secha.table.asked import AskedChoice, AskedRoll
from secha.table.table import Answer, Table
from secha.web.fight.running import Running
from secha.web.fight.sight import Clearance, Sight

SOMETHING_ELSE_LABEL = Sense("page", "Something else")


@dataclass(frozen=True)
class Prompt:
    """An open question, or a declaration that may still be changed."""

    ticket: str
    who: int
    name: Name
    title: Text
    dice: Dice | None = None
    """What is to be rolled, if this is no choice."""
    needs: Text = ""
    so_far: tuple[int, ...] = ()
    is_declaration: bool = False
    is_interrupt: bool = False
    declared: Text = ""


@dataclass(frozen=True)
class Offer:
    action: Action
    label: Text
    chances: tuple[Chance, ...]


class Chair:
    """The game master's, or a guest's: a player's, or that of a screen which has no fighters."""

    def __init__(self, running: Running, master: bool = False, player: str | None = None) -> None:
        self._running = running
        self._table = running.table
        self._player = player
        self.master = master
        self.is_player = player is not None
        self.rules = running.table.rules

    @property
    def own(self) -> list[int]:
        return self._running.fighters_of(self._player)

    @property
    def sight(self) -> Sight:
        running = self._running

        def look() -> Sight:
            guest = None if self.master else Clearance.of_guest(running, self.own)
            clearance = guest or Clearance.of_master(running)
            return running.once(clearance, lambda: Sight(running, clearance))

        return running.once((self.master, self._player), look)

    # What he is asked.

    def prompts(self) -> list[Prompt]:
        every = [*self._table.questions, *self._table.declarations]
        return [self._prompt(asked) for asked in every if self._may_answer(asked.who)]

    def _prompt(self, asked: AskedChoice | AskedRoll) -> Prompt:
        common = (asked.ticket, asked.who, asked.name, self.sight.veiled(asked.title))
        if isinstance(asked, AskedRoll):
            needs = asked.needs if self.sight.knows_all_numbers else ""
            return Prompt(*common, asked.question.dice, needs, asked.question.so_far)
        return Prompt(
            *common,
            is_declaration=asked.question.is_declaration,
            is_interrupt=asked.question.ask.interrupt,
            declared=self._label(asked, asked.declared) if asked.declared else "",
        )

    def actions(self, ticket: str) -> dict[int, list[Action]]:
        """The legal ones, by whom they are aimed at. NOBODY stands for the rest."""
        asked = self._choice(ticket)
        by_target: dict[int, list[Action]] = {}
        for action in asked.legal:
            if self._may_name(asked, action.target):
                named = action.target != asked.who and self.sight.sees(action.target)
                by_target.setdefault(action.target if named else NOBODY, []).append(action)
        return by_target

    def offer(self, ticket: str, action: Action) -> Offer:
        asked, sight = self._choice(ticket), self.sight
        aimed = action.target != NOBODY
        known = sight.knows_numbers(action.target) if aimed else sight.knows_all_numbers
        chances = tuple(self.rules.chances(action, asked.fight)) if known else ()
        return Offer(action, self._label(asked, action), chances)

    def forbidden(self, ticket: str) -> dict[tuple[Text, str], list[Text]]:
        """What he may not do, under each reason and its rule."""
        asked = self._choice(ticket)
        by_reason: dict[tuple[Text, str], list[Text]] = {}
        for action, objection in asked.forbidden.items():
            if self._may_name(asked, action.target):
                reason = (self.rules.explain(objection), objection.rule)
                by_reason.setdefault(reason, []).append(self._label(asked, action))
        return by_reason

    def suggestion(self, ticket: str) -> Offer | None:
        """A tactic knows the enemy's numbers, so only the game master hears it."""
        return self.offer(ticket, self._choice(ticket).suggestion) if self.master else None

    def _label(self, asked: AskedChoice, action: Action) -> Text:
        if action.verb is SOMETHING_ELSE:
            return SOMETHING_ELSE_LABEL
        return self.sight.veiled(self.rules.describe(action, asked.fight))

    def _may_name(self, asked: AskedChoice, target: int) -> bool:
        """One may strike back at a hidden fighter, though not single him out."""
        return target == asked.question.other or self.sight.sees(target)

    # What he does.

    def answer(self, ticket: str, answer: Answer, group: Sequence[str] = ()) -> None:
        """Answer a question. With an action, each of the group does likewise if he can."""

        def change(table: Table) -> None:
            answers = {self._asked(ticket).ticket: answer}
            if isinstance(answer, Action):
                others = (self._choice(other) for other in group if other != ticket)
                answers |= {o.ticket: like for o in others if (like := o.like(answer))}
            table.answer(answers)

        self._running.play(change)

    def something_else(self, tickets: Sequence[str], note: str) -> None:
        own = [self._asked(ticket).ticket for ticket in tickets]
        self._running.play(lambda table: table.something_else(own, note))

    def stand_by(self, ticket: str, take: bool) -> None:
        self._running.play(lambda table: table.stand_by(self._asked(ticket).ticket, take))

    def has_standing_answers(self, who: int) -> bool:
        return any(other == who for other, _ in self._table.moment.seating.standing)

    def ask_again(self, who: int) -> None:
        self._running.play(lambda table: table.ask_again([self._checked(who)]))

    def rolls_real_dice(self, who: int) -> bool:
        return self._table.seat(who).real_dice

    def set_dice(self, who: int, real: bool) -> None:
        self._running.play(lambda table: table.set_dice(real, fighters=[self._checked(who)]))

    # Whose it is.

    def _may_answer(self, who: int) -> bool:
        return self.master or (self._player is not None and who in self.own)

    def _checked(self, who: int) -> int:
        if not self._may_answer(who):
            raise SechaError(Message("that fighter is not yours"))
        return who

    def _asked(self, ticket: str) -> AskedChoice | AskedRoll:
        asked = self._table.asked(ticket)
        self._checked(asked.who)
        return asked

    def _choice(self, ticket: str) -> AskedChoice:
        asked = self._asked(ticket)
        assert isinstance(asked, AskedChoice)
        return asked
