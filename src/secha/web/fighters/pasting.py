"""Fighters from a paste and from dropped files, shown as they were read before they are added."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from secha.core.errors import SechaError
from secha.core.lineup import Json, check_room_for
from secha.core.messages import Message, Plural, Text, joined
from secha.core.protocol import RuleSet
from secha.formats.catalogues import add_to_catalogue
from secha.formats.importing import Imported, import_fighters
from secha.web.fighters.reviewing import Corrections, draw_review
from secha.web.widgets.buttons import button
from secha.web.widgets.fields import on_change, text_box
from secha.web.widgets.files import Files, file_drop
from secha.web.widgets.handlers import complain, tell
from secha.web.widgets.nodes import Node, more, remark, words
from secha.web.widgets.regions import Region, Regions

Taker = Callable[[list[Json]], Awaitable[None]]
_PASTED = ""
"""In place of a file's name."""


class Paste(Node):
    """The text and each file stay until they are added or taken away.

    With no way to `add` them, it only reads them.
    """

    def __init__(
        self, rules: RuleSet, add: Taker | None = None, on_file: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__("div", "stack")
        self._rules, self._add, self._on_file = rules, add, on_file
        self._files: Files = {}
        self._read: dict[str, tuple[str | bytes, Imported | SechaError]] = {}
        self._kept: dict[str, str | bytes] = {}
        self._dialects: dict[str, str] = {}
        self._corrections: Corrections = {}
        self._turn = asyncio.Lock()
        hint = Message("Stat blocks, lines of notation, a character, or rows of a spreadsheet.")
        with self:
            self._box = text_box(Message("Paste here"), hint=hint).props("rows=4")
            file_drop(Message("Or drop files here: text, JSON, TOML, CSV or xlsx"), self.drop)
            with Node("div", "buttons") as self._buttons:
                with button("", self._take_all, "primary", once=True):
                    self._label: Region[int] = Region(_draw_label)
                button(Message("Keep in my catalogue"), self._keep, once=True)
            self._preview: Regions[tuple[str, Imported | Text]] = Regions(
                self._draw, "stack", aria_live="polite"
            )
        on_change(self._box, lambda _: self._catch_up())
        self._show()

    def enter(self) -> None:
        self._box.run_method("focus")

    def has_files(self) -> bool:
        return bool(self._files)

    @property
    def _sources(self) -> dict[str, str | bytes]:
        return {**({_PASTED: self._box.value} if self._box.value.strip() else {}), **self._files}

    async def drop(self, files: Files) -> None:
        self._files |= files
        self._on_file()
        await self._catch_up()

    async def _take_away(self, name: str) -> None:
        self._files.pop(name, None)
        await self._catch_up()

    async def _overrule(self, name: str, dialect: str) -> None:
        self._dialects[name] = dialect
        self._read.pop(name, None)
        await self._catch_up()

    async def _catch_up(self) -> None:
        """Read whatever is new. Keys that come faster than the reading are read together."""
        async with self._turn:
            while unread := [
                (name, content)
                for name, content in self._sources.items()
                if name not in self._read or self._read[name][0] != content
            ]:
                name, content = unread[0]
                self._read[name] = content, await asyncio.to_thread(self._import, name, content)
            self._read = {name: self._read[name] for name in self._sources}
            self._dialects = {n: game for n, game in self._dialects.items() if n in self._read}
            self._show()

    def _import(self, name: str, content: str | bytes) -> Imported | SechaError:
        try:
            return import_fighters(
                content, self._rules.name, name, dialect=self._dialects.get(name)
            )
        except SechaError as error:
            return error

    def _show(self) -> None:
        if self.is_deleted:
            return
        count = _count(self._fighters())
        self._buttons.visible = bool(count and self._add)
        self._label.show(count)
        self._preview.show(
            {
                name: (name, found if isinstance(found, Imported) else found.message)
                for name, (_, found) in self._read.items()
            }
        )

    def _draw(self, shown: tuple[str, Imported | Text]) -> None:
        name, found = shown
        if name != _PASTED:
            with Node("div", "heading file-name"):
                Node("h2", "", name)
                label = Message("Remove: {name}", name=name)
                button(label, lambda: self._take_away(name), "bare quiet", symbol="close")
        if isinstance(found, Imported):
            draw_review(found, partial(self._overrule, name), self._corrections)
        else:
            remark(found, "error_outline", "warning")

    def _fighters(self) -> list[Json]:
        read = (found for _, found in self._read.values() if isinstance(found, Imported))
        return [entry for found in read for entry in found.fighters]

    async def take(self) -> None:
        """Add all that is neither added nor kept. What cannot be read is refused, and stays."""
        if self._sources != self._kept:
            await self._take_all()
            await self.everybody()

    async def everybody(self) -> list[Json]:
        """Unless something cannot be read."""
        await self._catch_up()
        for _, found in self._read.values():
            if isinstance(found, SechaError):
                raise found
        return self._fighters()

    async def _take_all(self) -> None:
        await self._catch_up()
        async with self._turn:
            fighters = self._fighters()
            check_room_for(_count(fighters))
            if fighters and self._add:
                await self._add(fighters)
            for name, (content, found) in list(self._read.items()):
                if isinstance(found, Imported):
                    del self._read[name]
                    self._dialects.pop(name, None)
                    self._files.pop(name, None)
                    if content == self._box.value:
                        self._box.value = ""
            self._show()

    async def _keep(self) -> None:
        await self._catch_up()
        warnings: list[Text] = []
        add_to_catalogue(self._rules, self._fighters(), warnings)
        self._kept = {n: given for n, (given, f) in self._read.items() if isinstance(f, Imported)}
        tell(Message("They are in your catalogue now."))
        if warnings:
            complain(joined([*warnings[:3], more(len(warnings) - 3)], "; "))


def _draw_label(count: int) -> None:
    words(Plural("Add {n} fighter", "Add {n} fighters", count))


def _count(fighters: list[Json]) -> int:
    return sum(entry.get("count", 1) for entry in fighters)
