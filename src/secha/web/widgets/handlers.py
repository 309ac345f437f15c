"""Running what a viewer asked for, and telling him how it went."""

import inspect
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from nicegui import context, ui

from secha.core.errors import SechaError, system_fault
from secha.core.messages import Text, say

Handler = Callable[..., object]


def guarded(handler: Handler, takes_event: bool = False) -> Callable[[Any], Awaitable[None] | None]:
    """A handler whose `SechaError` becomes a notice, and which may outlive its element.

    One that takes no event is a press, and is not heard again while it is still at work.
    """
    client = context.client
    at_work = False

    @contextmanager
    def reporting() -> Iterator[None]:
        with client:
            try:
                yield
            except SechaError as error:
                complain(error.message)
            except OSError as error:
                complain(system_fault(error).message)

    async def finish(started: Awaitable[object]) -> None:
        nonlocal at_work
        try:
            with reporting():
                await started
        finally:
            at_work = False

    def handle(event: Any) -> Awaitable[None] | None:
        nonlocal at_work
        result = None
        with reporting():
            if takes_event:
                result = handler(event)
            elif not at_work:
                result = handler()
        if not inspect.iscoroutine(result):
            return None
        at_work = True
        return finish(result)

    return handle


async def finished(result: object) -> None:
    """Wait for what a handler has started, if it has not done it at once."""
    if inspect.iscoroutine(result):
        await result


def complain(text: Text) -> None:
    _notice(text, "complaint", "error_outline", seconds=6)


def tell(text: Text) -> None:
    _notice(text, "news", "check", seconds=2)


def _notice(text: Text, look: str, symbol: str, seconds: int) -> None:
    if not context.client.is_deleted:
        said = say(text)
        said = said[:1].upper() + said[1:]
        ui.notify(said, classes=look, icon=symbol, multi_line=False, timeout=1000 * seconds)
