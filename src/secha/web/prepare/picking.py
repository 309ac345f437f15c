"""Choosing fighters: from the catalogue and rosters, from a paste or a file, or anew."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial

from secha.core.errors import SechaError
from secha.core.limits import MOST_FIGHTERS
from secha.core.lineup import Json
from secha.core.messages import Message, Plural, Sense, Text, joined
from secha.core.names import Name, fold
from secha.core.protocol import RuleSet
from secha.formats.catalogues import add_to_catalogue
from secha.formats.encounters import catalogue_of, check_fighter
from secha.formats.importing import Imported, import_fighters
from secha.formats.rosters import Roster, list_rosters
from secha.web.prepare.editing import edit_entry
from secha.web.prepare.entries import draw_count, draw_entry, draw_warnings, members
from secha.web.widgets.buttons import button, segments
from secha.web.widgets.dialogs import closing, dialog
from secha.web.widgets.fields import number_field, on_change, text_box, text_field
from secha.web.widgets.files import file_drop
from secha.web.widgets.handlers import complain, finished, tell
from secha.web.widgets.nodes import Node, more, remark, words
from secha.web.widgets.regions import Region

Taker = Callable[[list[Json]], Awaitable[None]]
_MOST_LISTED = 40


@contextmanager
def pick_fighters(
    title: Text, rules: RuleSet, take: Callable[[list[Json]], object]
) -> Iterator[None]:
    """A dialog that stays open for more. What is built inside stands at its foot."""

    source: object = None

    async def add(entries: list[Json]) -> None:
        await finished(take(entries))
        first = joined(map(Name.of, entries[:3]))
        tell(Message("Added: {names}", names=joined([first, "…" if entries[3:] else ""])))

    def draw(tab: int) -> None:
        labels = [Sense("page", "Catalogue"), Message("Paste or drop a file")]
        segments(Message("Where from"), labels, tab, tabs.show)
        nonlocal source
        source = (_Search, _Paste)[tab](rules, add)

    async def done() -> None:
        if isinstance(source, _Paste):
            await source.take()

    with dialog(title, "wide") as box:
        tabs: Region[int] = Region(draw, "stack")
        tabs.show(0)
        with Node("div", "buttons end"):
            yield
            new = partial(edit_entry, rules, rules.sections["fighters"], {}, lambda one: add([one]))
            button(Message("A new fighter"), new, symbol="add")
            button(Sense("page", "Done"), closing(box, done))


class _Search:
    def __init__(self, rules: RuleSet, add: Taker) -> None:
        self._rules, self._add = rules, add
        listed = catalogue_of(rules).sections.get("fighters", [])
        self._entries = list({entry["name"]: entry for entry in listed}.values())
        self._rosters = [roster for roster in list_rosters() if roster.rules == rules.name]
        with Node("div", "entry"):
            search = text_field(Sense("page", "Search")).props("autofocus debounce=150")
            self._count = number_field(Message("Count"), 1).classes("count")
        found: Region[str] = Region(self._draw, "found")
        found.show("")
        on_change(search, lambda typed: found.show(fold(typed or "")))

    def _draw(self, sought: str) -> None:
        def fits(*entries: Json) -> bool:
            names = (e.get(key, "") for e in entries for key in ("name", "name_en", "name_ru"))
            aliases = (alias for entry in entries for alias in entry.get("aliases", ()))
            return any(sought in fold(str(text)) for text in (*names, *aliases))

        rosters = [r for r in self._rosters if fits({"name": r.name}, *r.fighters)]
        for roster in rosters:
            with button("", partial(self._add_roster, roster), "pick", once=True):
                words(Message("Roster: {name}", name=roster.name), "name")
                words(members(roster), "details")
        entries = list(filter(fits, self._entries))
        for listed in entries[:_MOST_LISTED]:
            entry = check_fighter(self._rules, {"like": listed["name"]})
            with button("", partial(self._add_entry, entry), "pick", once=True):
                draw_entry(self._rules, entry)
        words(more(len(entries) - _MOST_LISTED), "hint")
        if not entries and not rosters:
            words(Message("Nothing has such a name."), "hint")

    async def _add_roster(self, roster: Roster) -> None:
        await self._add(roster.checked())

    async def _add_entry(self, entry: Json) -> None:
        count = self._count.value or 1
        count = int(count) if count == int(count) else count  # the field gives 3 as 3.0
        await self._add(
            [check_fighter(self._rules, entry | {"count": count}) if count != 1 else entry]
        )


class _Paste:
    def __init__(self, rules: RuleSet, add: Taker) -> None:
        self._rules, self._add = rules, add
        self._readings = 0
        self._waiting: Imported | None = None
        hint = Message("Stat blocks, lines of notation, a character, or rows of a spreadsheet.")
        self._text = text_box(Message("Paste here"), hint=hint).props(
            "autofocus debounce=300 rows=4"
        )
        on_change(self._text, lambda text: self._read("", text or ""))
        file_drop(Message("Or drop a file here: text, JSON, TOML, CSV or xlsx"), self._read)
        self._preview: Region[Imported | Text] = Region(self._draw, "stack", aria_live="polite")

    async def _read(self, source: str, content: str | bytes) -> None:
        self._readings = reading = self._readings + 1
        found: Imported | Text = ""
        try:
            if source or content.strip():
                found = await asyncio.to_thread(import_fighters, content, self._rules.name, source)
        except SechaError as error:
            found = error.message
        if reading == self._readings:
            self._waiting = found if isinstance(found, Imported) else None
            self._preview.show(found)

    def _draw(self, found: Imported | Text) -> None:
        if not isinstance(found, Imported):
            if found:
                remark(found, "error_outline", "warning")
            return
        count = _count(found)
        with Node("div", "buttons"):
            label = Plural("Add {n} fighter", "Add {n} fighters", count)
            take = partial(self._take, found) if count <= MOST_FIGHTERS else None
            button(label, take, "primary", once=True)
            button(Message("Keep in my catalogue"), partial(self._keep, found), once=True)
        Node("h3", "", Message("Read as: {format}", format=found.format))
        with Node("div", "items"):
            for entry in found.fighters[:_MOST_LISTED]:
                with Node("div", "item"):
                    draw_entry(self._rules, entry)
                    draw_count(entry)
        words(more(len(found.fighters) - _MOST_LISTED), "hint")
        draw_warnings(found.warnings)

    async def take(self) -> None:
        """Add what was read and is neither added nor kept, so that “Done” loses no paste."""
        if self._waiting and _count(self._waiting) <= MOST_FIGHTERS:
            await self._take(self._waiting)

    async def _take(self, found: Imported) -> None:
        self._waiting = None
        await self._add(found.fighters)
        self._text.value = ""
        self._preview.show("")

    def _keep(self, found: Imported) -> None:
        warnings: list[Text] = []
        add_to_catalogue(self._rules, found.fighters, warnings)
        self._waiting = None
        tell(Message("They are in your catalogue now."))
        if warnings:
            complain(joined([*warnings[:3], more(len(warnings) - 3)], "; "))


def _count(found: Imported) -> int:
    return sum(entry.get("count", 1) for entry in found.fighters)
