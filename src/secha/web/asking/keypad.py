"""Real dice: a button for each likely result, and a keypad for the rest."""

from collections.abc import Callable, Sequence
from functools import partial

from secha.core.messages import Message, Sense, joined
from secha.core.questions import read_faces
from secha.session.menu import Prompt
from secha.web.widgets.buttons import button
from secha.web.widgets.handlers import guarded
from secha.web.widgets.nodes import Node, words

_MOST_BUTTONS = 21

Roller = Callable[[Sequence[int] | None], object]


def draw_keypad(prompt: Prompt, roll: Roller) -> None:
    dice = prompt.dice
    assert dice is not None
    with Node("p", "roll"):
        words(dice, "dice")
        with Node("span", "about"):
            words(prompt.aim, "name")
            words(prompt.needs, "needs")
    if prompt.so_far:
        so_far = joined(prompt.so_far, " + ")
        words(Message("So far {faces}. Roll again.", faces=so_far), "needs")
    totals = range(dice.lowest(), dice.highest() + 1)
    with Node("form", "stack") as form:
        if len(totals) <= _MOST_BUTTONS:
            with Node("div", "keys", role="group", aria_label=Message("The dice show")):
                for total in totals:
                    button(total, partial(roll, [total]), "key", once=True)
        _draw_entry(own_keys=len(totals) > _MOST_BUTTONS)
    form.on(
        "submit.prevent",
        guarded(lambda event: roll(read_faces(str(event.args))), takes_event=True),
        js_handler="(event) => event.target.dice.value.trim() && emit(event.target.dice.value)",
    )
    button(
        Message("Let the program roll"),
        partial(roll, None),
        symbol="casino",
        keys="Enter",
        once=True,
    )


def _draw_entry(own_keys: bool) -> None:
    label = Message("Faces or total")
    with Node("div", "entry"):
        Node(
            "input",
            name="dice",
            inputmode="none" if own_keys else "numeric",
            autocomplete="off",
            maxlength=200,
            placeholder=label,
            aria_label=label,
        )
        Node("button", "button primary", Sense("page", "OK"), type="submit", data_once=True)
    if own_keys:
        with Node("div", "keys digits"):
            for digit in "1234567890":
                Node("button", "button key", digit, type="button", data_types=digit)
            Node("button", "button key", "+", type="button", data_types="+")
            erase = Sense("page", "Erase")
            Node("button", "button key", "⌫", type="button", data_types="", aria_label=erase)
