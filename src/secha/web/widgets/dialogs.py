"""Dialogs: questions, forms, and waiting for a job."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from nicegui import context, ui

from secha.core.messages import Message, Sense, Text, say
from secha.web.widgets.buttons import button
from secha.web.widgets.fields import submit, text_field
from secha.web.widgets.handlers import Handler, finished
from secha.web.widgets.nodes import Node

Result = TypeVar("Result")


@contextmanager
def dialog(title: Text, classes: str = "") -> Iterator[ui.dialog]:
    """A dialog that opens at once, and is thrown away when it closes."""
    with context.client, Node("div", "contents") as holder:
        box = ui.dialog(value=True).props("transition-duration=0")
    box.props["aria-label"] = say(title)

    def discard() -> None:
        box.delete()
        holder.delete()

    box.on("hide", discard)
    with box, Node("div", f"sheet {classes}"):
        with Node("div", "heading"):
            Node("h2", "", title)
            button(Message("Close"), box.close, "bare quiet", symbol="close")
        yield box


def closing(box: ui.dialog, handler: Handler) -> Handler:
    """A handler that closes its dialog if it succeeds, and so runs only once."""
    turn = asyncio.Lock()

    async def handle() -> None:
        async with turn:
            if box.value:
                await finished(handler())
                box.close()

    return handle


def confirm(question: Text, verb: Text, handler: Callable[[], object]) -> None:
    with dialog(question) as box, Node("div", "buttons end"):
        button(Message("Cancel"), box.close)
        button(verb, closing(box, handler), "primary")


def ask_text(title: Text, label: Text, value: str, handler: Callable[[str], object]) -> None:
    with dialog(title) as box:
        field = text_field(label, value).props("autofocus")
        submit(Sense("page", "OK"), closing(box, lambda: handler(field.value or "")), field)


async def working(place: Node, job: Awaitable[Result], box: ui.dialog) -> Result:
    """Show in a dialog that a job is under way. Closing the dialog gives the job up."""
    task = asyncio.ensure_future(job)
    with place.clear():
        _Spinner(task)
    try:
        result = await task
    except Exception:
        box.close()
        raise
    place.clear()
    return result


class _Spinner(Node):
    def __init__(self, task: "asyncio.Future[Any]") -> None:
        super().__init__("p", "working", Message("Working…"), role="status")
        self._task = task

    def on_deleted(self) -> None:
        self._task.cancel()
