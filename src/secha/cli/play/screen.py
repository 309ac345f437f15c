"""What the terminal shows of a fight, and when: the replies, the board and the question."""

import re

from secha.cli.output import notice, show
from secha.cli.play.board import show_board
from secha.cli.play.log import STYLES, show_log
from secha.cli.play.menu import show_menu, show_options, show_roll
from secha.cli.play.wrapping import show_wrapped
from secha.cli.progress import progress_shown
from secha.cli.showing.odds import show_advice, show_odds
from secha.cli.showing.rules import show_rules
from secha.core.messages import Message, Plural, Sense, Text, joined, say
from secha.session.chair import Chair
from secha.session.menu import Offer, short_menu
from secha.session.session import Session
from secha.session.typed import replies
from secha.session.typed.commands.adventuring import recall_the_rest, ways_on
from secha.session.typed.dialogue import Dialogue, Work
from secha.table.asked import AskedChoice, AskedRoll
from secha.table.journey import Journey
from secha.table.table import Table
from secha.text.hordes import folded

_RECALLED = 12
"""Lines of the log shown on coming back to a fight."""
_MOST_UNDONE = 6
_HELP_COLUMN = 26


class Screen:
    def __init__(self, table: Table) -> None:
        self.table = table
        chair = Chair(Session(table), master=True)
        self.dialogue = Dialogue(chair, self._draw, self._work, at_a_keyboard=True)
        self._revision = table.revision
        self._posed: object = None
        self._board_shown: object = None
        self.onward: Table | None = None
        """Another scene, once the party has gone to it."""

    def _work(self, work: Work) -> None:
        with progress_shown() as progress:
            reply = work(progress)
        self._draw(reply)

    def _draw(self, reply: replies.Reply) -> None:
        match reply:
            case replies.Told(lines):
                show_log(lines)
            case replies.Remark(text, tone):
                show_wrapped(say(text), 2, STYLES[tone])
            case replies.Caution(text):
                notice(text)
            case replies.Undone():
                _show_undone(reply)
            case replies.BoardWanted(fighters):
                show_board(self.table, fighters)
                self._posed = None
            case replies.Options():
                show_options(reply)
            case replies.RulesFound(texts):
                show_rules(texts)
            case replies.Help():
                _show_help(reply)
            case replies.Forecast(odds):
                show_odds(odds)
            case replies.Hint(advice):
                show_advice(advice)
            case replies.Onward(table):
                self.onward = table

    def open(self) -> None:
        table = self.table
        welcome = Message(
            "Fight {number}, seed {seed}. Every input is saved; “help” lists the commands.",
            number=table.number,
            seed=table.moment.seed,
        )
        show_wrapped(say(welcome), 0, "dim")
        if journey := Journey.of(table):
            show_wrapped(say(journey.heading), 0, "bold")
        show_log(table.log(_RECALLED))
        if table.drifted:
            warning = Message("This release plays the open step differently, and asks again.")
            show_wrapped(say(warning), 0, "yellow")
        self.show_board()
        recall_the_rest(self.dialogue)
        self.pose()

    def recall(self) -> None:
        show(Message("The fight has changed in another window:"), "yellow")
        pieces = self.table.pieces(lines=_RECALLED)
        new = [piece for piece in pieces if piece.revision > self._revision]
        show_log(line for piece in new or pieces[-1:] for line in piece.lines)
        recall_the_rest(self.dialogue)
        self._posed = None

    def show_board(self, brief: bool = False) -> None:
        show_board(self.table, brief=brief)
        self._board_shown = self._resting_place()

    def pose(self) -> None:
        """Put the question, unless it is on the screen; between rounds, after the board."""
        table, posed = self.table, self._posed
        if not (table.paused or table.fight.is_over()):
            self._board_shown = None
        elif self._board_shown != self._resting_place():
            self.show_board(brief=True)
            posed = ()
        self._revision, self._posed = table.revision, self._question()
        if self._posed == posed:
            return
        self.dialogue.menu = []
        match table.questions:
            case [AskedChoice() as asked, *others]:
                self._pose_choice(asked, len(others))
            case [AskedRoll() as asked, *_]:
                show_roll(asked)
            case _ if table.fight.is_over():
                show()
                show_wrapped(say(ways_on(table)), 0, "dim")

    def prompt(self) -> tuple[Text, Text]:
        """Who is asked, and what Enter alone would do."""
        table = self.table
        match table.questions:
            case [AskedChoice() as asked, *_]:
                return asked.name, asked.describe(asked.suggestion)
            case [AskedRoll() as asked, *_]:
                return asked.question.dice, Message("the program rolls")
            case _ if table.paused:
                return table.rules.round_name(table.fight.round + 1), Sense("prompt", "begin")
            case _:
                return "", ""

    def _question(self) -> object:
        """All that putting the question would show."""
        match self.table.questions:
            case [AskedChoice() as asked, *_]:
                rows = short_menu(asked)
                shown = [Offer.of(asked, row.action) for row in rows]
                return asked.ticket, asked.name, asked.suggestion, rows, shown
            case [AskedRoll() as asked, *_]:
                return asked.ticket, asked.needs
            case _:
                return self.table.fight.is_over()

    def _resting_place(self) -> object:
        return self.table.fight.round, self.table.fight.outcome()

    def _pose_choice(self, asked: AskedChoice, others: int) -> None:
        table = self.table
        coming = (
            table.rules.round_name(asked.fight.round) if table.paused and asked.fight.round else ""
        )
        more = Plural("({n} more after this)", "({n} more after this)", others) if others else ""
        heading = joined([coming, joined([asked.name, asked.title], ": ")], " · ")
        show()
        show_wrapped(say(joined([heading, more], " ")), 2, "bold")
        self.dialogue.menu = short_menu(asked)
        show_menu(asked, self.dialogue.menu)
        if not asked.question.is_declaration:
            offer = Message("“yes” or “no”; “always” or “never”, and you are not asked again")
            show_wrapped(f"     {say(offer)}", 5, "dim")


def _show_undone(undone: replies.Undone) -> None:
    show(Plural("{n} input undone", "{n} inputs undone", undone.inputs), "yellow")
    told = [say(line.text) for _, line in folded(enumerate(undone.lines))]
    if len(told) > _MOST_UNDONE:
        told[1 : 2 - _MOST_UNDONE] = ["…"]
    for text in told:
        show_wrapped(f"  × {text}", 6, "dim")


def _show_help(section: replies.Help) -> None:
    if section.title:
        show(section.title, "bold")
    for typed, meaning in section.rows:
        left, right = f"  {say(typed)}  ", say(meaning).removesuffix(".")
        if len(left) > _HELP_COLUMN:
            show_wrapped(left, 4)
            left = ""
        right = re.sub(r"^\w(?=[^\W\d]| )", lambda letter: letter[0].lower(), right)
        show_wrapped(left.ljust(_HELP_COLUMN) + right, _HELP_COLUMN)
    for note in section.notes:
        show_wrapped(f"  {say(note)}", 4)
