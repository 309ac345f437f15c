"""The game master above the rules: a fighter's own dialog, and the rule set's overrides."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from nicegui import ui

from secha.core.actions import NOBODY
from secha.core.fight import DRAW, UNDECIDED
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text, joined
from secha.core.views import Override, Parameter
from secha.table.seating import PERSON, Seat
from secha.table.table import Table
from secha.text.translation import say
from secha.web.fight.cards import draw_card
from secha.web.fight.chair import Chair
from secha.web.fight.running import Running
from secha.web.fight.sight import Figure
from secha.web.prepare.picking import pick_fighters
from secha.web.prepare.tactics import tactic_labels
from secha.web.widgets import (
    Handler,
    Node,
    Region,
    ask_text,
    button,
    choice_field,
    closing,
    dialog,
    number_field,
    on_change,
    segments,
    submit,
    switch,
    text_field,
    whole,
    words,
)


def open_fighters(running: Running, fighters: Sequence[int]) -> None:
    if len(fighters) == 1:
        _open_fighter(running, fighters[0])
    else:
        _open_horde(running, fighters)


def _open_horde(running: Running, fighters: Sequence[int]) -> None:
    figures = [Chair(running, master=True).sight.figures[who] for who in fighters]
    with dialog(joined([figures[0].kind, len(figures)], " ×"), "wide") as box:
        names = {figure.card.who: figure.name for figure in figures}
        on_change(
            choice_field(Message("Only one of them"), names, None, with_input=True),
            lambda who: closing(box, partial(_open_fighter, running, who))(),
        )
        _draw_overrides(running, box, fighters)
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


def _open_fighter(running: Running, who: int) -> None:
    def rename(name: str) -> None:
        running.play(lambda table: table.rename(who, name))

    chair = Chair(running, master=True)
    figure = chair.sight.figures[who]
    with dialog(figure.name, "wide") as box:
        draw_card(figure)
        _draw_overrides(running, box, [who])
        with _draw_common(running, box, [figure]):
            label = Sense("page", "Rename")
            ask = partial(ask_text, label, Sense("page", "Name"), say(figure.name), rename)
            button(label, closing(box, ask), symbol="edit")
            note = closing(box, partial(write_note, running, who))
            button(Sense("page", "Note"), note, symbol="notes")
            if chair.has_standing_answers(who):
                ask_again = closing(box, partial(chair.ask_again, who))
                button(Message("Ask about interrupts again"), ask_again)


def draw_seat(running: Running, seat: Seat, **whose: list[int]) -> None:
    """Who plays some `sides` or `fighters`, and who rolls for them."""
    players = {PERSON: Sense("page", "A person")} | tactic_labels(running.table.rules)
    with Node("div", "fields"):
        on_change(
            choice_field(Message("Played by"), players, PERSON if seat.by_person else seat.tactic),
            lambda player: running.play(lambda table: table.set_player(player, **whose)),
        )
        on_change(
            switch(Message("Real dice"), seat.real_dice),
            lambda real: running.play(lambda table: table.set_dice(real, **whose)),
        )


def open_overrides(running: Running) -> None:
    with dialog(Sense("page", "Overrides"), "wide") as box:
        _draw_overrides(running, box, ())


def _draw_overrides(running: Running, box: ui.dialog, fighters: Sequence[int]) -> None:
    """All of them, or those that take a fighter, with these filled in."""
    overrides = [
        override
        for override in running.table.rules.overrides
        if not fighters or any(parameter.kind == "fighter" for parameter in override.parameters)
    ]

    def draw(chosen: int) -> None:
        labels = [override.word.label for override in overrides]
        segments(Sense("page", "Overrides"), labels, chosen, form.show)
        words(overrides[chosen].help, "hint")
        _draw_form(running, box, overrides[chosen], fighters)

    form: Region[int] = Region(draw, "stack")
    if overrides:
        form.show(0)
    elif not fighters:
        words(Message("These rules have no overrides of their own."))


def _draw_form(
    running: Running, box: ui.dialog, override: Override, fighters: Sequence[int]
) -> None:
    subject = next((p for p in override.parameters if p.kind == "fighter"), None)
    with Node("div", "fields"):
        fields = {
            parameter.name: _field(running.table, parameter, several=parameter is subject)
            for parameter in override.parameters
            if parameter is not subject or not fighters
        }
    numbers = [field for field in fields.values() if isinstance(field, ui.number)]
    for field in numbers[:1]:
        field.props("autofocus")

    def apply() -> None:
        values: Json = {name: whole(field.value) for name, field in fields.items()}
        uses = [values]
        if subject:
            chosen = fighters or values[subject.name] or [None]
            uses = [values | {subject.name: who} for who in chosen]
        running.play(lambda table: table.override(override.name, *uses))

    submit(Sense("page", "Apply"), closing(box, apply), *numbers)


def _field(table: Table, parameter: Parameter, several: bool) -> ui.select | ui.number:
    label, default = parameter.label, parameter.default
    options: dict[Any, Text]
    if parameter.kind == "number":
        return number_field(label, default if isinstance(default, int) else None)
    if parameter.kind == "fighter":
        options = {who: table.fight.lineup.name(who) for who in table.fighters()}
    elif parameter.kind == "side":
        options = _side_names(table)
    else:
        options = {name: word.label for name, word in (parameter.options or {}).items()}
        default = next(iter(options), None) if default is None else default
    if several:
        return choice_field(label, options, [], multiple=True).props("use-chips")
    return choice_field(label, options, default if default in options else None)


def _side_names(table: Table) -> dict[int, Text]:
    lineup = table.fight.lineup
    return {side: lineup.side_name(side) for side in range(len(lineup.sides))}


def reinforce(running: Running, side: int) -> None:
    def arrive(entries: list[Json]) -> None:
        running.play(lambda table: table.reinforce(side, entries, bool(hidden.value)))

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
    def done() -> None:
        running.play(lambda table: change(table, field.value or "", bool(secret.value)))

    with dialog(title) as box:
        field = text_field(label).props("autofocus")
        secret = switch(Message("Hidden from the players"), True)
        submit(Sense("page", "OK"), closing(box, done), field)


def end_fight(running: Running) -> None:
    results: dict[int, Text] = {
        side: Message("Victory: {side}", side=name)
        for side, name in _side_names(running.table).items()
    }
    results |= {DRAW: Sense("page", "Draw"), UNDECIDED: Sense("page", "Undecided")}

    def end(result: int) -> None:
        running.play(lambda table: table.end(result))

    with dialog(Message("End the fight")) as box:
        for result, label in results.items():
            button(label, closing(box, partial(end, result)))
