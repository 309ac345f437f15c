"""The game master's dialog on one fighter or a horde."""

from collections.abc import Callable, Sequence
from functools import partial

from nicegui import ui

from secha.core.messages import Message, Sense, joined, say
from secha.session.chair import Chair
from secha.session.running import Running
from secha.session.sight import Figure
from secha.table.seating import PERSON, Seat
from secha.table.table import Table
from secha.web.board.figures import draw_abilities, draw_card
from secha.web.fight.overrides import draw_overrides
from secha.web.fight.tools import write_note
from secha.web.widgets.buttons import button
from secha.web.widgets.dialogs import ask_text, closing, dialog
from secha.web.widgets.fields import choice_field, on_change, switch
from secha.web.widgets.handlers import Handler
from secha.web.widgets.nodes import Node, words
from secha.web.widgets.sides import tactic_labels


def open_fighters(running: Running, fighters: Sequence[int]) -> None:
    if len(fighters) == 1:
        _open_fighter(running, fighters[0])
    else:
        _open_horde(running, fighters)


def _open_fighter(running: Running, who: int) -> None:
    async def rename(name: str) -> None:
        await running.play(lambda table: table.rename(who, name))

    chair = Chair(running, master=True)
    figure = chair.sight.figures[who]
    with dialog(figure.name, "wide") as box:
        draw_card(figure)
        draw_abilities(figure.card)
        draw_overrides(running, box, [who])
        with _draw_common(running, box, [figure]):
            label = Sense("page", "Rename")
            ask = partial(ask_text, label, Sense("page", "Name"), say(figure.name), rename)
            button(label, closing(box, ask), symbol="edit")
            note = closing(box, partial(write_note, running, who))
            button(Sense("page", "Note"), note, symbol="notes")
            if chair.has_standing_answers(who):
                ask_again = closing(box, partial(running.act, chair, Chair.ask_again, [who]))
                button(Message("Ask about interrupts again"), ask_again)


def _open_horde(running: Running, fighters: Sequence[int]) -> None:
    figures = [Chair(running, master=True).sight.figures[who] for who in fighters]
    with dialog(joined([figures[0].kind, len(figures)], " ×"), "wide") as box:
        draw_abilities(figures[0].card)
        names = {figure.card.who: figure.name for figure in figures}
        on_change(
            choice_field(Message("Only one of them"), names, None, with_input=True),
            lambda who: closing(box, partial(_open_fighter, running, who))(),
        )
        # An override for all is meant for those who are still there, and raises nobody.
        if present := [figure.card.who for figure in figures if not figure.gone]:
            if len(present) < len(figures):
                words(Message("Overrides pass over the dead and the fled."), "hint")
            draw_overrides(running, box, present)
        _draw_common(running, box, figures)


def _draw_common(running: Running, box: ui.dialog, figures: list[Figure]) -> Node:
    """What can be done to one fighter or many. Gives the row of buttons."""
    fighters = [figure.card.who for figure in figures]

    def play(change: Callable[..., object], *values: object) -> Handler:
        return closing(box, lambda: running.play(lambda table: change(table, fighters, *values)))

    Node("hr")
    draw_seat(running, running.table.seat(fighters[0]), fighters=fighters)
    with Node("div", "buttons") as row:
        if any(figure.hidden for figure in figures):
            button(Message("Show to the players"), play(Table.hide, False), symbol="visibility")
        if not all(figure.hidden for figure in figures):
            button(Sense("page", "Hide"), play(Table.hide), symbol="visibility_off")
        button(Sense("page", "Remove"), play(Table.remove), symbol="person_remove")
    return row


def draw_seat(running: Running, seat: Seat, **whose: list[int]) -> None:
    """Who plays some `sides` or `fighters`, and who rolls for them."""
    players = {PERSON: Sense("page", "A person")} | tactic_labels(running.table.rules)
    with Node("div", "fields"):
        on_change(
            choice_field(Message("Played by"), players, PERSON if seat.by_person else seat.tactic),
            lambda player: running.do(lambda session: session.set_player(player, **whose)),
        )
        on_change(
            switch(Message("Real dice"), seat.real_dice),
            lambda real: running.play(lambda table: table.set_dice(real, **whose)),
        )
