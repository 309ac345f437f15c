"""A side in the builder: its fighters, its tactic and where it stands."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from secha.core.errors import SechaError
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, joined, say
from secha.core.names import Name
from secha.core.protocol import RuleSet
from secha.core.schema import inner_model
from secha.formats.rosters import Roster
from secha.session.bench import Bench
from secha.session.drafts import recounted
from secha.web.builder.rosters import keep_roster
from secha.web.fighters.editing import edit_entry, item_buttons, rename
from secha.web.fighters.entries import draw_entry
from secha.web.fighters.picking import pick_fighters
from secha.web.widgets.buttons import button, menu
from secha.web.widgets.dialogs import ask_text
from secha.web.widgets.fields import Counter, choice_field, on_change
from secha.web.widgets.forms import Form, plain_keys, put
from secha.web.widgets.nodes import Node, folded, more, set_attribute, words
from secha.web.widgets.regions import Panes, Region
from secha.web.widgets.sides import side_look
from secha.web.widgets.tactics import TACTICS_EXPLAINED, tactic_labels

_MOST_LISTED = 100


class SidePanel(Node):
    def __init__(self, bench: Bench, rules: RuleSet, number: int, side: Json) -> None:
        super().__init__("section", f"panel side {side_look(number)}")
        self._bench, self._rules, self._side = bench, rules, side
        model = inner_model(rules.schema, "sides")
        assert model is not None
        self._position: Form | None = None
        with self:
            self._heading: Region[Name] = Region(self._draw_heading, "heading")
            self._rows: Panes[Json] = Panes(lambda at, _: _Row(self, rules, at), "items")
            self._rest: Region[int] = Region(lambda count: words(more(count), "hint"))
            button(Message("Add fighters"), self._pick, symbol="person_add")
            self._tactic = choice_field(
                Message("Tactic"), tactic_labels(rules), _tactic(side), TACTICS_EXPLAINED
            )
            on_change(self._tactic, self._set_tactic)
            if keys := {*plain_keys(model)} - {"tactic"}:
                with folded(Message("Conduct and position"), opened=not keys.isdisjoint(side)):
                    self._position = Form(model, side, self._set, left_out=["tactic"])

    def show(self, side: Json) -> None:
        self._side = side
        set_attribute(self, "aria-label", say(self.name))
        self._heading.show(self.name)
        self._rows.show(side["fighters"][:_MOST_LISTED])
        self._rest.show(len(side["fighters"]) - _MOST_LISTED)
        self._tactic.value = _tactic(side)
        if self._position:
            self._position.show(side)

    @property
    def name(self) -> Name:
        return Name.of(self._side)

    @contextmanager
    def changing(self, name: Name, field: str | None = None) -> Iterator[Json]:
        """By its name, since another tab may have changed the sides while a dialog was open."""
        with self._bench.changing(field and (name, field)) as draft:
            yield draft.side(name, self._rules)

    def _set(self, key: str, value: Any) -> None:
        with self.changing(self.name, key) as side:
            put(side, key, value)

    def _set_tactic(self, tactic: str) -> None:
        if tactic != _tactic(self._side):
            self._set("tactic", tactic)

    def _pick(self) -> None:
        name = self.name

        def add(entries: list[Json]) -> None:
            with self._bench.changing() as draft:
                draft.add_fighters(draft.side(name, self._rules), entries)

        with pick_fighters(name, self._rules, add):
            pass

    def _draw_heading(self, name: Name) -> None:
        def call(typed: str) -> None:
            with self._bench.changing() as draft:
                side = draft.side(name, self._rules)
                if any(Name.of(s).answers_to(typed) for s in draft.sides if s is not side):
                    raise SechaError(Message("two sides are named “{name}”", name=typed))
                if typed.strip():
                    rename(side, typed)

        def keep(typed: str) -> None:
            keep_roster(Roster(typed, self._rules.name, tuple(self._side["fighters"])))

        def remove() -> None:
            with self._bench.changing() as draft:
                if len(draft.sides) == 2:
                    raise SechaError(Message("a fight needs two sides or more"))
                draft.sides.remove(draft.side(name, self._rules))

        label = Sense("page", "Title")
        renaming, keeping = Sense("page", "Rename"), Message("Save as a roster")
        Node("h2", "marked", name)
        menu(
            joined([name, Sense("page", "More")], ": "),
            (renaming, partial(ask_text, renaming, label, say(name), call)),
            (keeping, partial(ask_text, keeping, label, say(name), keep)),
            (Sense("page", "Remove"), remove),
        )


class _Row(Node):
    """One entry of a side. Its controls stay as it changes, so that no quick press is lost."""

    def __init__(self, panel: SidePanel, rules: RuleSet, at: int) -> None:
        super().__init__("div", "item")
        self._panel, self._rules, self._at = panel, rules, at
        self._entry: Json = {}
        with self:
            self._about: Region[Json] = Region(partial(draw_entry, rules))
            self._count = Counter(self._recount)
            self._buttons: Region[Name] = Region(
                lambda name: item_buttons(name, self._edit, self._remove)
            )

    def show(self, entry: Json) -> None:
        self._entry = entry
        self._about.show(entry)
        self._count.show(Name.of(entry), entry.get("count", 1))
        self._buttons.show(Name.of(entry))

    def _recount(self, count: int | str) -> None:
        with self._panel.changing(self._panel.name, f"count {self._at}") as side:
            side["fighters"][self._at] = recounted(self._rules, self._entry, count)

    def _remove(self) -> None:
        with self._panel.changing(self._panel.name) as side:
            del side["fighters"][self._at]

    def _edit(self) -> None:
        name, old, at = self._panel.name, self._entry, self._at

        def keep(new: Json) -> None:
            """If he has been changed or removed meanwhile, both versions stand."""
            with self._panel.changing(name) as side:
                listed = side["fighters"]
                same = (n for n, entry in enumerate(listed) if entry == old)
                place = min(same, key=lambda n: abs(n - at), default=len(listed))
                listed[place : place + 1] = [new]

        edit_entry(self._rules, self._rules.sections["fighters"], old, keep)


def _tactic(side: Json) -> str:
    return str(side.get("tactic", "seasoned"))
