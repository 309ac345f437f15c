"""The line editor: completion, history, and an eye on other windows."""

import asyncio
import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory
from prompt_toolkit.shortcuts import CompleteStyle

from secha.cli.play.keyboard import Keyboard, Offers
from secha.core.home import home_folder
from secha.core.messages import Text, say
from secha.core.names import fold

_SECONDS_BETWEEN_LOOKS = 0.4


class Terminal(Keyboard):
    live = True

    def __init__(self) -> None:
        self._unsent = ""
        self._editor: PromptSession[str | None] = PromptSession(
            history=_History(home_folder() / "history"),
            complete_while_typing=False,
            complete_style=CompleteStyle.READLINE_LIKE,
        )

    def read(
        self, prompt: Text, hint: Text, offers: Offers, outdated: Callable[[], bool] = bool
    ) -> str | None:
        editor = self._editor

        async def watch() -> None:
            while not outdated():
                await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            if not editor.app.is_done:
                self._unsent = editor.default_buffer.text
                editor.app.erase_when_done = True
                editor.app.exit(result=None)

        def start_watching() -> None:
            editor.app.create_background_task(watch())

        unsent, self._unsent = self._unsent, ""
        editor.app.erase_when_done = False
        try:
            return editor.prompt(
                [("bold", f"{say(prompt)}> ")],
                default=unsent,
                placeholder=[("fg:ansibrightblack", say(hint) and f"Enter: {say(hint)}")],
                completer=_Completer(offers),
                pre_run=start_watching,
            )
        except KeyboardInterrupt:  # it clears the line, or leaves if that is empty
            if editor.default_buffer.text:
                return None
            raise EOFError from None


class _History(FileHistory):
    """A convenience, and never a reason to stop."""

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            super().store_string(string)

    def load_history_strings(self) -> Iterator[str]:
        with suppress(OSError):
            yield from super().load_history_strings()


class _Completer(Completer):
    def __init__(self, offers: Offers) -> None:
        self._offers = offers

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        """Completes as many of the last words as begin an offer, since names have several."""
        text = document.text_before_cursor
        starts = [word.start() for word in re.finditer(r"(?<!\S)\S|(?<!\S)$", text)]
        for start in starts[-4:]:
            begun = fold(text[start:]) + " " * (text[start:][-1:] == " ")
            if offers := [o for o in self._offers(text[:start]) if fold(o).startswith(begun)]:
                yield from (Completion(offer, start - len(text)) for offer in offers)
                return
