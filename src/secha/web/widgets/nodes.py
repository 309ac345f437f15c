"""Plain elements, and the frames that hold them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from nicegui import ui

from secha.core.messages import Sense, Text, say
from secha.web.internals import Element


class Node(Element):
    """A plain HTML element. `aria_label=` sets `aria-label`; a value of None sets nothing."""

    def __init__(
        self, tag: str = "div", classes: str = "", text: Text | None = None, **attributes: Any
    ) -> None:
        super().__init__(tag, None if text is None else say(text))
        if classes:
            self.classes(classes)
        for name, value in attributes.items():
            if value is not None:
                self.props[name.replace("_", "-")] = value if value is True else say(value)


def set_attribute(element: ui.element, name: str, value: str | bool | None) -> None:
    """In place, and only if it differs. None takes it away."""
    if element.props.get(name) != value:
        element.props.set_optional(name, value)


def words(text: Text, classes: str = "") -> None:
    """A run of text, unless there is nothing to say."""
    if said := say(text):
        Node("span", classes, said)


def icon(name: str) -> Node:
    return Node("i", "icon", name, aria_hidden="true", translate="no")


def remark(text: Text, symbol: str = "info", look: str = "") -> None:
    with Node("p", f"remark {look}"):
        icon(symbol)
        words(text)


def warn(*warnings: Text) -> None:
    for warning in warnings:
        remark(warning, "warning_amber", "warning")


def draw_hints(lines: Iterable[Text]) -> None:
    for line in lines:
        Node("p", "hint", line)


@contextmanager
def panel(title: Text, classes: str = "") -> Iterator[Node]:
    with Node("section", f"panel {classes}", aria_label=title) as section:
        Node("h2", "", title)
        yield section


@contextmanager
def folded(title: Text, classes: str = "", opened: bool = False) -> Iterator[None]:
    with Node("details", f"fold {classes}", open=opened or None):
        Node("summary", "", title)
        with Node("div", "stack"):
            yield


def more(count: int) -> Text:
    """What stands for the part of a list that is left out, if any is."""
    return Sense("page", "and {n} more", n=count) if count > 0 else ""
