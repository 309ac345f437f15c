"""Real dice: a button for each likely result, and a keypad for the rest."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from secha.core.errors import SechaError
from secha.core.messages import Message, Sense, joined
from secha.web.fight.chair import Prompt
from secha.web.widgets.buttons import button
from secha.web.widgets.handlers import guarded
from secha.web.widgets.nodes import Node, words

_MOST_BUTTONS = 21
_NUMBERS = re.compile(r"-?[0-9]{1,9}(?:[ ,;+]+-?[0-9]{1,9})*")

Roller = Callable[[Sequence[int] | None], object]


def draw_keypad(prompt: Prompt, roll: Roller) -> None:
    dice = prompt.dice
    assert dice is not None
    with Node("p", "roll"):
        words(dice, "dice")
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
        guarded(lambda event: roll(read_numbers(str(event.args))), takes_event=True),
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


def read_numbers(typed: str) -> list[int]:
    """Faces or a total, however they are separated."""
    plain = " ".join(typed.replace("−", "-").split()).strip(",;+ ")
    if not _NUMBERS.fullmatch(plain):
        raise SechaError(Message("type the faces, as 3 5, or their total"))
    return [int(number) for number in re.findall("-?[0-9]+", plain)]
