"""Whatever is pressed."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from nicegui import ui

from secha.core.messages import Sense, Text, joined
from secha.web.widgets.handlers import Handler, guarded
from secha.web.widgets.nodes import Node, icon, set_attribute, words


def button(
    label: Text,
    handler: Handler | None,
    look: str = "",
    *,
    symbol: str = "",
    keys: str = "",
    once: bool = False,
    **attributes: Any,
) -> Node:
    """A button, disabled if it has no handler. The look `bare` shows only its symbol.

    `keys` are its shortcuts, as `Ctrl+KeyZ`. With `once`, a double click counts as one.
    """
    bare = "bare" in look.split()
    if bare or keys:
        shortcut = f"({_key_name(keys)})" if keys else ""
        attributes.setdefault("title", joined([label, shortcut], " "))
    with Node(
        "button",
        f"button {look}",
        None if symbol else label,
        type="button",
        aria_label=label if symbol else attributes.pop("aria_label", None),
        disabled=handler is None or None,
        data_key=keys or None,
        data_once=once or None,
        **attributes,
    ) as made:
        if symbol:
            icon(symbol)
            words("" if bare else label, "label")
    return made.on("click", guarded(handler), []) if handler else made


def enable(made: Node, enabled: bool) -> None:
    """In place, since a press that is on its way to a button drawn anew is lost."""
    set_attribute(made, "disabled", None if enabled else True)


def history_buttons(undo: Handler | None, redo: Handler | None) -> tuple[Node, Node]:
    keys = "Ctrl+KeyY Ctrl+Shift+KeyZ"
    return (
        button(Sense("page", "Undo"), undo, "quiet tool", symbol="undo", keys="Ctrl+KeyZ"),
        button(Sense("page", "Redo"), redo, "quiet bare", symbol="redo", keys=keys),
    )


def _key_name(keys: str) -> str:
    return re.sub("Key|Digit|Arrow", "", keys.split()[0].replace("Left", "←").replace("Right", "→"))


def link(label: Text, address: str, look: str = "", symbol: str = "", **attributes: Any) -> Node:
    with Node("a", f"button {look}", href=address, aria_label=label, **attributes) as made:
        if symbol:
            icon(symbol)
        words("" if "bare" in look.split() else label, "label")
    return made


def segments(
    title: Text, labels: Sequence[Text], chosen: int, pick: Callable[[int], object]
) -> None:
    """A row of buttons, one of which is pressed."""
    with Node("div", "segments", role="group", aria_label=title):
        for number, label in enumerate(labels):
            button(label, partial(pick, number), aria_pressed=str(number == chosen).lower())


def menu(label: Text, *items: tuple[Text, Handler]) -> None:
    with Node("button", "button bare quiet", aria_label=label, title=label, aria_haspopup="menu"):
        icon("more_vert")
        with ui.menu().props("auto-close transition-duration=0"):
            for text, handler in items:
                button(text, handler, "item", role="menuitem")
