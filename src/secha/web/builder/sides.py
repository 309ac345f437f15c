"""Sides in the builder: their fighters, their tactics and where they stand."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from secha.analysis.tactics import DEFAULT
from secha.core.errors import SechaError
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, joined, say
from secha.core.names import Name
from secha.core.protocol import RuleSet
from secha.core.schema import Model, inner_model
from secha.formats.rosters import Roster
from secha.session.bench import Bench
from secha.session.drafts import AdventureDraft, Draft, recounted, rename
from secha.web.builder.rosters import keep_roster
from secha.web.fighters.editing import edit_entry, item_buttons, swapped
from secha.web.fighters.entries import draw_entry
from secha.web.fighters.picking import pick_fighters
from secha.web.widgets.buttons import button, menu
from secha.web.widgets.dialogs import ask_text, closing, dialog
from secha.web.widgets.fields import Counter, choice_field, on_change
from secha.web.widgets.forms import Form, plain_keys, put
from secha.web.widgets.nodes import Node, folded, more, set_attribute, words
from secha.web.widgets.regions import Panes, Region
from secha.web.widgets.sides import TACTICS_EXPLAINED, side_look, tactic_labels

_MOST_LISTED = 100


class Sides:
    """Those of an encounter. Its ground goes into the `top` panel."""

    def __init__(self, bench: Bench[Draft], top: Node) -> None:
        def lay(key: str, value: Any) -> None:
            with bench.changing(key) as draft:
                put(draft.data, key, value)

        with top:
            self._ground = Form(bench.draft.rules.schema, bench.draft.data, lay)
        self._sides: Panes[Json] = Panes(partial(SidePanel, bench, None), "sides-bench")
        with Node("div", "buttons"):
            button(
                Message("Add a side"), partial(add_side, bench), "quiet", symbol="add", once=True
            )

    def show(self, data: Json) -> None:
        self._ground.show(data)
        self._sides.show(data["sides"])


def add_side(bench: Bench[Any], scene: int | None = None) -> None:
    with bench.changing() as draft:
        draft.add_side(scene)


def side_model(rules: RuleSet) -> type[Model]:
    return inner_model(rules.schema, "sides") or Model


class SidePanel(Node):
    """A dialog finds its side by name, since another tab may change the sides while it is open."""

    def __init__(self, bench: Bench[Any], scene: int | None, number: int, side: Json) -> None:
        look = (
            f"panel side {side_look(number)}" if scene is None else f"side {side_look(number + 1)}"
        )
        super().__init__("section", look)
        self.bench, self.rules, self._scene, self._side = bench, bench.draft.rules, scene, side
        model, tactics = side_model(self.rules), tactic_labels(self.rules)
        with self:
            self._heading: Region[Name] = Region(self._draw_heading, "heading")
            self._rows: Panes[Json] = Panes(lambda at, _: _Row(self, at), "items")
            self._rest: Region[int] = Region(lambda count: words(more(count), "hint"))
            button(Message("Add fighters"), self._pick, symbol="person_add")
            is_set = not {"tactic", *plain_keys(model)}.isdisjoint(side)
            with folded(Message("Conduct and position"), opened=is_set and scene is None):
                tactic = side.get("tactic", DEFAULT)
                self._tactic = choice_field(Message("Tactic"), tactics, tactic, TACTICS_EXPLAINED)
                on_change(self._tactic, self._set_tactic)
                self._position = Form(model, side, self._set, left_out=["tactic"])

    def show(self, side: Json) -> None:
        self._side = side
        set_attribute(self, "aria-label", say(self.name))
        self._heading.show(self.name)
        self._rows.show(side["fighters"][:_MOST_LISTED])
        self._rest.show(len(side["fighters"]) - _MOST_LISTED)
        self._tactic.value = side.get("tactic", DEFAULT)
        self._position.show(side)

    @property
    def name(self) -> Name:
        return Name.of(self._side)

    @contextmanager
    def changing(self, name: Name, field: str | None = None) -> Iterator[tuple[Draft, Json]]:
        with self.bench.changing(field and (self._scene, name, field)) as draft:
            yield draft, draft.side(name, self.rules, self._scene)

    def _set(self, key: str, value: Any) -> None:
        with self.changing(self.name, key) as (_, side):
            put(side, key, value)

    def _set_tactic(self, tactic: str) -> None:
        if tactic != self._side.get("tactic", DEFAULT):
            self._set("tactic", tactic)

    def _pick(self) -> None:
        def add(entries: list[Json], name: Name = self.name) -> None:
            with self.changing(name) as (draft, side):
                draft.add_fighters(side, entries)

        pick_fighters(self.name, self.rules, add)

    def _draw_heading(self, name: Name) -> None:
        def call(typed: str) -> None:
            with self.changing(name) as (draft, side):
                others = (other for other in draft.sides(self._scene) if other is not side)
                if any(Name.of(other).answers_to(typed) for other in others):
                    raise SechaError(Message("two sides are named “{name}”", name=typed))
                if typed.strip():
                    rename(side, typed)

        def keep(typed: str) -> None:
            keep_roster(Roster(typed, self.rules.name, tuple(self._side["fighters"])))

        def remove() -> None:
            with self.changing(name) as (draft, side):
                draft.remove_side(side, self._scene)

        label = Sense("page", "Title")
        renaming, keeping = Sense("page", "Rename"), Message("Save as a roster")
        Node("h2", "marked", name)
        menu(
            joined([name, Sense("page", "More")], ": "),
            (renaming, partial(ask_text, renaming, label, say(name), call)),
            (keeping, partial(ask_text, keeping, label, say(name), keep)),
            (Sense("page", "Remove"), remove),
        )

    def ask_where_to(self, entry: Json) -> None:
        """Ask which other side or scene one of its entries is to go to."""

        def to(find: Callable[[Any], Json], name: Name = self.name) -> None:
            with self.changing(name) as (draft, side):
                if entry in side["fighters"]:
                    side["fighters"].remove(entry)
                    draft.add_fighters(find(draft), [entry])

        with dialog(Message("Move: {name}", name=Name.of(entry))) as box:
            if isinstance(self.bench.draft, AdventureDraft):
                new = closing(box, partial(to, AdventureDraft.add_scene))
                button(Message("A new scene"), new, symbol="add")
            for scene, label, other in self.bench.draft.places():
                if (scene, Name.of(other)) != (self._scene, self.name):
                    find = partial(Draft.side, name=Name.of(other), rules=self.rules, scene=scene)
                    button(label, closing(box, partial(to, find)))


class _Row(Node):
    """One entry of a side. Its controls stay as it changes, so that no quick press is lost."""

    def __init__(self, panel: SidePanel, at: int) -> None:
        super().__init__("div", "item")
        self._panel, self._rules, self._at = panel, panel.rules, at
        self._entry: Json = {}
        with self:
            self._about: Region[Json] = Region(partial(draw_entry, self._rules))
            self._count = Counter(self._recount)
            self._buttons: Region[Name] = Region(self._draw_buttons)

    def show(self, entry: Json) -> None:
        self._entry = entry
        self._about.show(entry)
        self._count.show(Name.of(entry), entry.get("count", 1))
        self._buttons.show(Name.of(entry))

    def _draw_buttons(self, name: Name) -> None:
        label = Message("Move: {name}", name=name)
        button(
            label, lambda: self._panel.ask_where_to(self._entry), "bare quiet", symbol="move_down"
        )
        item_buttons(name, self._edit, self._remove)

    def _recount(self, count: int | str) -> None:
        with self._panel.changing(self._panel.name, f"count {self._at}") as (_, side):
            side["fighters"][self._at] = recounted(self._rules, self._entry, count)

    def _remove(self) -> None:
        with self._panel.changing(self._panel.name) as (_, side):
            del side["fighters"][self._at]

    def _edit(self) -> None:
        name, old, at = self._panel.name, self._entry, self._at

        def keep(new: Json) -> None:
            with self._panel.changing(name) as (_, side):
                side["fighters"] = swapped(side["fighters"], old, new, near=at)

        edit_entry(self._rules, self._rules.sections["fighters"], old, keep)
