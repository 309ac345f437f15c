"""The game master's small dialogs: reinforcements, a note, any roll, and the end."""

from collections.abc import Callable
from functools import partial

from secha.core.actions import NOBODY
from secha.core.fight import DRAW, UNDECIDED
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text
from secha.session.running import Running
from secha.table.table import Table
from secha.web.fighters.picking import pick_fighters
from secha.web.widgets.buttons import button
from secha.web.widgets.dialogs import closing, dialog
from secha.web.widgets.fields import submit, switch, text_field
from secha.web.widgets.sides import side_names


def reinforce(running: Running, side: int) -> None:
    async def arrive(entries: list[Json]) -> None:
        await running.play(lambda table: table.reinforce(side, entries, bool(hidden.value)))

    name = running.table.fight.lineup.side_name(side)
    with pick_fighters(Message("Reinforcements: {side}", side=name), running.table.rules, arrive):
        hidden = switch(Message("Hidden from the players"), False)


def write_note(running: Running, who: int = NOBODY) -> None:
    _ask_secretly(
        running,
        Sense("page", "Note"),
        Sense("page", "Text"),
        lambda table, text, secret: table.note(text, who, secret),
    )


def roll_dice(running: Running) -> None:
    _ask_secretly(running, Message("Roll any dice"), Message("Dice, such as 2d6+1"), Table.roll)


def _ask_secretly(
    running: Running, title: Text, label: Text, change: Callable[[Table, str, bool], object]
) -> None:
    async def done() -> None:
        await running.play(lambda table: change(table, field.value or "", bool(secret.value)))

    with dialog(title) as box:
        field = text_field(label).props("autofocus")
        secret = switch(Message("Hidden from the players"), True)
        submit(Sense("page", "OK"), closing(box, done), field)


def end_fight(running: Running) -> None:
    results: dict[int, Text] = {
        side: Message("Victory: {side}", side=name)
        for side, name in side_names(running.table.fight.lineup).items()
    }
    results |= {DRAW: Sense("page", "Draw"), UNDECIDED: Sense("page", "Undecided")}

    async def end(result: int) -> None:
        await running.play(lambda table: table.end(result))

    with dialog(Message("End the fight")) as box:
        for result, label in results.items():
            button(label, closing(box, partial(end, result)))
