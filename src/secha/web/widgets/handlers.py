"""Running what a viewer asked for, and telling him how it went."""

import inspect
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from nicegui import context, ui

from secha.core.errors import SechaError
from secha.core.messages import Text, joined
from secha.text.translation import say

Handler = Callable[..., object]


def guarded(handler: Handler, takes_event: bool = False) -> Callable[[Any], Awaitable[None] | None]:
    """A handler whose `SechaError` becomes a notice, and which may outlive its element."""
    client = context.client

    @contextmanager
    def reporting() -> Iterator[None]:
        with client:
            try:
                yield
            except SechaError as error:
                complain(error.message)
            except OSError as error:
                complain(joined([str(error.filename or ""), error.strerror or ""], ": "))

    async def finish(started: Awaitable[object]) -> None:
        with reporting():
            await started

    def handle(event: Any) -> Awaitable[None] | None:
        result = None
        with reporting():
            result = handler(event) if takes_event else handler()
        return finish(result) if inspect.iscoroutine(result) else None

    return handle


def complain(text: Text) -> None:
    _notice(text, "complaint", "error_outline")


def tell(text: Text) -> None:
    _notice(text, "news", "check")


def _notice(text: Text, look: str, symbol: str) -> None:
    if not context.client.is_deleted:
        said = say(text)
        ui.notify(said[:1].upper() + said[1:], classes=look, icon=symbol, multi_line=False)
