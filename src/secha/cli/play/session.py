"""One sitting at the prompt: what has been shown, and what a typed line does."""

from secha.cli.output import show
from secha.cli.play.board import show_board
from secha.cli.play.log import show_log
from secha.cli.play.menu import Row, short_menu, show_menu, show_roll
from secha.cli.play.wrapping import show_wrapped
from secha.core.messages import Message, Plural, Sense, Text, joined
from secha.table.asked import AskedChoice, AskedRoll
from secha.table.table import Table
from secha.text.translation import say

_RECALLED = 12
"""Lines of the log shown on coming back to a fight."""


class Session:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.menu: list[Row] = []
        self.finished = False
        self._revision = table.revision
        self._posed: object = None
        self._board_shown: object = None

    def open(self) -> None:
        table = self.table
        welcome = Message(
            "Fight {number}, seed {seed}. Every input is saved; “help” lists the commands.",
            number=table.number,
            seed=table.moment.seed,
        )
        show_wrapped(say(welcome), 0, "dim")
        show_log(table.log(_RECALLED))
        if table.drifted:
            warning = Message("This release plays the open step differently, and asks again.")
            show_wrapped(say(warning), 0, "yellow")
        self.show_board()
        self.pose()

    def catch_up(self) -> bool:
        """Show what was done in another window, if anything was."""
        if not self.table.refresh():
            return False
        self.recall()
        return True

    def recall(self) -> None:
        show(Message("The fight has changed in another window:"), "yellow")
        pieces = self.table.pieces(lines=_RECALLED)
        new = [piece for piece in pieces if piece.revision > self._revision]
        show_log(line for piece in new or pieces[-1:] for line in piece.lines)
        self._posed = None

    def show_board(self, brief: bool = False) -> None:
        show_board(self.table, brief=brief)
        self._board_shown = self._resting_place()

    def pose(self, again: bool = False) -> None:
        """Put the question, unless it is on the screen; between rounds, after the board."""
        table, posed = self.table, self._posed
        if not (table.paused or table.fight.is_over()):
            self._board_shown = None
        elif self._board_shown != self._resting_place():
            self.show_board(brief=True)
            again = True
        self._revision, self._posed = table.revision, self._question()
        if self._posed == posed and not again:
            return
        self.menu = []
        match table.questions:
            case [AskedChoice() as asked, *others]:
                self._pose_choice(asked, len(others))
            case [AskedRoll() as asked, *_]:
                show_roll(asked)
            case _ if table.fight.is_over():
                over = Message("The fight is over. Try “roster NAME”, “undo”, “play on” or “quit”.")
                show()
                show_wrapped(say(over), 0, "dim")

    def prompt(self) -> tuple[Text, Text]:
        """Who is asked, and what Enter alone would do."""
        table = self.table
        match table.questions:
            case [AskedChoice() as asked, *_]:
                return asked.name, table.rules.describe(asked.suggestion, asked.fight)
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
                rules, rows = asked.rules, short_menu(asked)
                shown = (
                    (
                        rules.describe(row.action, asked.fight),
                        *rules.chances(row.action, asked.fight),
                    )
                    for row in rows
                )
                return asked.ticket, asked.name, asked.suggestion, rows, list(shown)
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
        self.menu = short_menu(asked)
        show_menu(asked, self.menu)
        if not asked.question.is_declaration:
            offer = Message("“yes” or “no”; “always” or “never”, and you are not asked again")
            show_wrapped(f"     {say(offer)}", 5, "dim")
