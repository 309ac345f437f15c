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
from secha.text.hordes import renamed
from secha.web.fight.running import Running
from secha.web.fight.sight import Clearance, Sight

SOMETHING_ELSE_LABEL = Sense("page", "Something else")
ANYONE = NOBODY - 1
"""In place of a target, for an action that could name one and leaves it to the rules."""


@dataclass(frozen=True)
class Prompt:
    """An open question, or a declaration that may still be changed."""

    ticket: str
    who: int
    name: Name
    title: Text
    has_player: bool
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
        self._player = player
        self.master = master
        self.is_player = player is not None
        self.rules = running.table.rules

    @property
    def _table(self) -> Table:
        return self._running.table

    @property
    def is_working(self) -> bool:
        return self._running.is_working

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
        return [self._prompt(asked) for asked in every if self._may_answer(asked)]

    def _prompt(self, asked: AskedChoice | AskedRoll) -> Prompt:
        title, has_player = self.sight.veiled(asked.title), bool(self._running.players_asked(asked))
        common = (asked.ticket, asked.who, asked.name, title, has_player)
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
        legal = [action for action in asked.legal if self._may_name(asked, action.target)]
        named = {a.target for a in legal if self.sight.sees(a.target)} - {asked.who, NOBODY}
        aimed = {(action.verb, action.item) for action in legal if action.target in named}
        by_target: dict[int, list[Action]] = {}
        for action in legal:
            target = (
                action.target
                if action.target in named or self._aims_at_self(asked, action)
                else NOBODY
            )
            if action.target == NOBODY and (action.verb, action.item) in aimed:
                target = ANYONE
            by_target.setdefault(target, []).append(action)
        return by_target

    def _aims_at_self(self, asked: AskedChoice, action: Action) -> bool:
        """As a spell on oneself does, which names its target; a drink does not."""
        if action.target != asked.who:
            return False
        label = self.rules.describe(action, asked.fight)
        return renamed(label, {asked.name: ""}) != label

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
        action = self._running.suggestion(self._choice(ticket)) if self.master else None
        return self.offer(ticket, action) if action else None

    def _label(self, asked: AskedChoice, action: Action) -> Text:
        if action.verb is SOMETHING_ELSE:
            return SOMETHING_ELSE_LABEL
        return self.sight.veiled(self.rules.describe(action, asked.fight))

    def _may_name(self, asked: AskedChoice, target: int) -> bool:
        """One may strike back at a hidden fighter, though not single him out."""
        return target == asked.question.other or self.sight.sees(target)

    # What he does.

    async def answer(self, ticket: str, answer: Answer, group: Sequence[str] = ()) -> None:
        """Answer a question. With an action, each of the group does likewise if he can."""
        answers = {self._asked(ticket).ticket: answer}
        if isinstance(answer, Action):
            others = (self._choice(other) for other in group if other != ticket)
            answers |= {other.ticket: like for other in others if (like := other.like(answer))}
        await self._running.play(lambda table: table.answer(answers))

    async def something_else(self, tickets: Sequence[str], note: str) -> None:
        own = [self._asked(ticket).ticket for ticket in tickets]
        await self._running.play(lambda table: table.something_else(own, note))

    async def stand_by(self, ticket: str, take: bool) -> None:
        own = self._asked(ticket).ticket
        await self._running.play(lambda table: table.stand_by(own, take))

    def has_standing_answers(self, who: int) -> bool:
        return any(other == who for other, _ in self._table.moment.seating.standing)

    async def ask_again(self, who: int) -> None:
        self._require(who in self.own)
        await self._running.play(lambda table: table.ask_again([who]))

    def rolls_real_dice(self, who: int) -> bool:
        return self._table.seat(who).real_dice

    async def set_dice(self, who: int, real: bool) -> None:
        self._require(who in self.own)
        await self._running.play(lambda table: table.set_dice(real, fighters=[who]))

    # Whose it is.

    def _may_answer(self, asked: AskedChoice | AskedRoll) -> bool:
        return self.master or self._player in self._running.players_asked(asked)

    def _require(self, is_his: bool) -> None:
        if not (is_his or self.master):
            raise SechaError(Message("that fighter is not yours"))

    def _asked(self, ticket: str) -> AskedChoice | AskedRoll:
        asked = self._table.asked(ticket)
        self._require(self._may_answer(asked))
        return asked

    def _choice(self, ticket: str) -> AskedChoice:
        asked = self._asked(ticket)
        assert isinstance(asked, AskedChoice)
        return asked
