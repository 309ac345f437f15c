"""Choosing fighters: from the catalogue and rosters, from a paste or a file, or anew."""

from collections.abc import Callable
from functools import partial

from secha.core.errors import SechaError
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text, joined
from secha.core.names import Name, fold
from secha.core.protocol import RuleSet
from secha.formats.catalogues import kept_names, remove_from_catalogue
from secha.formats.encounters import catalogue_of, check_fighter
from secha.formats.rosters import Roster, list_rosters
from secha.session.drafts import recounted
from secha.web.fighters.editing import edit_entry
from secha.web.fighters.entries import MOST_LISTED, draw_entry, members
from secha.web.fighters.pasting import Paste, Taker
from secha.web.widgets.buttons import button, segments
from secha.web.widgets.dialogs import closing, confirm, dialog
from secha.web.widgets.fields import number_in, on_change, passing_field
from secha.web.widgets.handlers import finished, tell
from secha.web.widgets.nodes import Node, more, words
from secha.web.widgets.regions import Region, Regions

_NOTHING_FOUND = Message("Nothing has such a name.")


def pick_fighters(title: Text, rules: RuleSet, take: Callable[[list[Json]], object]) -> Node:
    """A dialog that stays open for more. Gives a place at its foot."""

    async def add(entries: list[Json]) -> None:
        await finished(take(entries))
        first = joined(map(Name.of, entries[:3]))
        tell(Message("Added: {names}", names=joined([first, "…" if entries[3:] else ""])))

    def draw_tabs(tab: int) -> None:
        labels = [Sense("page", "Catalogue"), Message("Paste or drop a file")]
        segments(Message("Where from"), labels, tab, tabs.show)
        for number, pane in enumerate((search, paste)):
            pane.visible = number == tab
        (search, paste)[tab].enter()

    async def done() -> None:
        try:
            await paste.take()
        except SechaError:
            tabs.show(1)
            raise

    with dialog(title, "wide") as box:
        tabs: Region[int] = Region(draw_tabs)
        search, paste = _Search(rules, add), Paste(rules, add, on_file=partial(tabs.show, 1))
        box.holds_more = paste.has_files
        tabs.show(0)
        with Node("div", "buttons end"):
            foot = Node("div", "contents")
            new = partial(edit_entry, rules, rules.sections["fighters"], {}, lambda one: add([one]))
            button(Message("A new fighter"), new, symbol="add")
            button(Sense("page", "Done"), closing(box, done))
    return foot


class _Search(Node):
    def __init__(self, rules: RuleSet, add: Taker) -> None:
        super().__init__("div", "stack")
        self._rules, self._add = rules, add
        self._rosters = [roster for roster in list_rosters() if roster.rules == rules.name]
        with self:
            with Node("div", "entry"):
                self._search = passing_field(Sense("page", "Search")).props("autofocus")
                self._count = passing_field(Message("Count"), "1").classes("count")
                self._count.props("inputmode=numeric")
            self._found: Regions[Roster | Json | Text] = Regions(self._draw, "found")
        on_change(self._search, lambda _: self._show())

    def enter(self) -> None:
        """The user's own entries come first, since they may have just been kept."""
        listed = catalogue_of(self._rules).sections.get("fighters", [])
        entries = {entry["name"]: entry for entry in listed}.values()
        self._entries = sorted(entries, key=lambda entry: entry.get("origin") != "user")
        self._kept = kept_names(self._rules)
        self._show()
        self._search.run_method("focus")

    def _show(self) -> None:
        """Those that still fit are not drawn again, so a press right after a key is heard."""

        def fits(*entries: Json) -> bool:
            names = (e.get(key, "") for e in entries for key in ("name", "name_en", "name_ru"))
            aliases = (alias for entry in entries for alias in entry.get("aliases", ()))
            return any(sought in fold(str(text)) for text in (*names, *aliases))

        sought = fold(self._search.value)
        entries = list(filter(fits, self._entries))
        found: dict[object, Roster | Json | Text] = {
            ("roster", r.name): r for r in self._rosters if fits({"name": r.name}, *r.fighters)
        }
        found |= {entry["name"]: entry for entry in entries[:MOST_LISTED]}
        found[None] = more(len(entries) - MOST_LISTED) if found else _NOTHING_FOUND
        self._found.show(found)

    def _draw(self, found: Roster | Json | Text) -> None:
        if isinstance(found, Roster):
            with button("", lambda: self._add(found.checked()), "pick", once=True):
                words(Message("Roster: {name}", name=found.name), "name")
                words(members(found), "details")
        elif isinstance(found, dict):
            entry = check_fighter(self._rules, {"like": found["name"]})
            with Node("div", "entry"):
                with button("", partial(self._add_entry, entry), "pick", once=True):
                    draw_entry(self._rules, entry)
                if fold(found["name"]) in self._kept:
                    self._draw_removal(found)
        else:
            words(found, "hint")

    def _draw_removal(self, listed: Json) -> None:
        def remove() -> None:
            remove_from_catalogue(self._rules, listed["name"])
            self.enter()

        question = Message("Take {name} out of your catalogue?", name=Name.of(listed))
        ask = partial(confirm, question, Sense("page", "Remove"), remove)
        button(question, ask, "bare quiet", symbol="delete_outline")

    async def _add_entry(self, entry: Json) -> None:
        count = number_in(self._count) if self._count.value.strip() else 1
        await self._add([entry if count == 1 else recounted(self._rules, entry, count)])
