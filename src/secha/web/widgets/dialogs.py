"""Dialogs: questions, forms, and waiting for a job."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import Any, Self, TypeVar

from nicegui import ElementFilter, context, ui

from secha.core.messages import Message, Sense, Text, say
from secha.web.widgets.buttons import button
from secha.web.widgets.fields import TYPED, submit, text_field
from secha.web.widgets.handlers import Handler, finished
from secha.web.widgets.nodes import Node, set_attribute, words
from secha.web.workers import Errand

Result = TypeVar("Result")


class Sheet(ui.dialog):
    """One that is dismissed with work in it is only set aside, and can be brought back."""

    def __init__(self, title: Text) -> None:
        self._under = _topmost()
        with context.client, Node("div", "contents") as self._holder:
            super().__init__(value=True)
        self._title = title
        self._offer: Node | None = None
        self._is_finished = False
        self.holds_more: Callable[[], bool] = lambda: False
        """Whether there is work in it besides the text in its fields."""
        self.set_aside: Node
        """Where the dialogs that were opened from it wait to be brought back."""
        # Quasar's own care of the focus takes it from a field that is entered while this closes.
        self.props("transition-duration=0 allow-focus-outside no-refocus")
        self.props["aria-label"] = say(title)
        self.on("hide", self._hidden, js_handler="() => { giveFocusBack(); emit(); }")

    def close(self) -> Self:
        """For good: its work is done."""
        self._is_finished = True
        if self._offer:
            self._discard()
            return self
        return super().close()

    def _holds_work(self) -> bool:
        typed = ElementFilter(marker=TYPED).within(instance=self)
        return self.holds_more() or any(typed) or any(self.set_aside)

    def _hidden(self) -> None:
        if self.value or self._offer:
            return
        if self._is_finished or not self._holds_work():
            self._discard()
            return
        under = self._under if self._under and self._under.value else None
        with under.set_aside if under else _corner(), Node("div", role="status") as self._offer:
            words(Message("Closed, but not lost: {title}", title=self._title))
            button(Message("Bring it back"), self._reopen, "back", title="Ctrl+Z")
            button(Message("Throw it away"), self._discard, "bare quiet", symbol="delete_outline")

    def _reopen(self) -> None:
        self._withdraw_offer()
        self.open()

    def _withdraw_offer(self) -> None:
        if self._offer and not self._offer.is_deleted:
            self._offer.delete()
        self._offer = None

    def _discard(self) -> None:
        self._withdraw_offer()
        self.delete()
        self._holder.delete()


def _topmost() -> Sheet | None:
    sheets = [one for one in context.client.layout.default_slot if isinstance(one, Sheet)]
    return next((sheet for sheet in reversed(sheets) if sheet.value), None)


def _corner() -> ui.element:
    for corner in ElementFilter(marker="corner"):
        return corner
    with context.client.content:
        return Node("div", "set-aside corner").mark("corner")


@contextmanager
def dialog(title: Text, classes: str = "") -> Iterator[Sheet]:
    """A dialog that opens at once."""
    with Sheet(title) as box, Node("div", f"sheet {classes}"):
        with Node("div", "heading"):
            Node("h2", "", title)
            button(Message("Close"), partial(box.set_value, False), "bare quiet", symbol="close")
        box.set_aside = Node("div", "set-aside")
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


@asynccontextmanager
async def working(
    title: Text, job: Awaitable[Result], classes: str = ""
) -> AsyncIterator[tuple[Sheet, Result]]:
    """A dialog that waits for a job, and then for what is built of it. Closing it ends the job."""
    task = asyncio.ensure_future(job)
    with dialog(title, classes) as box:
        with _Spinner(task) as spinner:
            if isinstance(job, Errand):
                bar = Node("progress", value="0")
                ui.timer(0.5, lambda: set_attribute(bar, "value", str(job.share)))
        try:
            result = await task
            spinner.delete()
            yield box, result
        except Exception:
            box.close()
            raise


class _Spinner(Node):
    def __init__(self, task: "asyncio.Future[Any]") -> None:
        super().__init__("p", "working", Message("Working…"), role="status")
        self._task = task

    def on_deleted(self) -> None:
        self._task.cancel()
