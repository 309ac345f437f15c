"""A move of any distance: as an order to those who are asked, or by the game master's hand."""

from collections.abc import Sequence
from functools import partial

from secha.core.actions import Action
from secha.core.limits import LARGEST_NUMBER
from secha.core.messages import Message, Text, joined
from secha.core.shapes import whole_number
from secha.session.chair import Chair
from secha.session.menu import moves_by
from secha.session.running import Running
from secha.table.asked import AskedChoice
from secha.text.hordes import together
from secha.web.widgets.buttons import button
from secha.web.widgets.dialogs import closing, dialog
from secha.web.widgets.fields import on_change, passing_field
from secha.web.widgets.nodes import Node, words
from secha.web.widgets.regions import Region


def open_move(running: Running, chair: Chair, fighters: Sequence[int], feet: int | None) -> None:
    """`feet` are to the right, as dragged. Without them, both ways are offered."""
    figures = [chair.sight.figures[who] for who in fighters]
    open_ = (*chair.questions, *chair.declarations)
    asked = [one for one in open_ if isinstance(one, AskedChoice) and one.who in fighters]

    async def order(action: Action) -> None:
        await running.act(chair, Chair.order, asked[0].ticket, action, [a.ticket for a in asked])

    async def put(by: int) -> None:
        uses = [{"who": one.card.who, "at": (one.card.place or 0) + by} for one in figures]
        await running.play(lambda table: table.override(table.rules.placing, *uses))

    def draw(by: int | None) -> None:
        if not by or abs(by) > LARGEST_NUMBER:
            return
        if chair.master and feet is not None:
            place = (figures[0].card.place or 0) + by
            label = Message("Put there now: {place} ft", place=place)
            button(label, closing(box, partial(put, by)), "primary", once=True)
        ways = [by] if feet is not None else [abs(by), -abs(by)]
        moves = moves_by(asked[0], ways) if asked else []
        for action in moves:
            told: Text = joined([Message("Order"), asked[0].describe(action)], ": ")
            button(told, closing(box, partial(order, action)), once=True)
        if asked and not moves:
            words(Message("The rules allow no such move now."), "hint")

    with dialog(together([figure.name for figure in figures])) as box:
        label = (
            Message("Distance, ft")
            if feet is None
            else Message("Feet to the right; less than 0 is left")
        )
        field = passing_field(label, str(feet or "")).props("autofocus")
        with Node("div"):
            choices: Region[int | None] = Region(draw, "stack")
        on_change(field, lambda typed: choices.show(whole_number(typed or "")))
        choices.show(feet)
