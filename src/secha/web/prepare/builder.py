"""The builder: an encounter's sides, ground and house rules, with its odds beside them."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from functools import partial
from typing import Any

from secha.core.lineup import Json
from secha.core.messages import Message, Sense, joined, say
from secha.core.names import Name
from secha.core.registry import rule_sets
from secha.core.schema import Options, shapes_of
from secha.formats.rosters import Roster
from secha.formats.writing import encounter_toml
from secha.web.frame import top_bar
from secha.web.prepare.draft import Draft, recounted
from secha.web.prepare.editing import edit_entry, item_buttons, rename
from secha.web.prepare.entries import draw_entry
from secha.web.prepare.forms import draw_fields, plain_keys
from secha.web.prepare.opening import go_to_fight, new_encounter, open_encounter, put_on_the_bench
from secha.web.prepare.picking import pick_fighters
from secha.web.prepare.rosters import keep_roster
from secha.web.prepare.tactics import TACTICS_EXPLAINED, tactic_labels
from secha.web.prepare.verdict import Verdict
from secha.web.site import Site
from secha.web.widgets.buttons import button, menu
from secha.web.widgets.dialogs import ask_text, dialog
from secha.web.widgets.fields import choice_field, on_change, text_field
from secha.web.widgets.files import download, file_drop
from secha.web.widgets.handlers import complain
from secha.web.widgets.nodes import Node, folded, more, panel, words
from secha.web.widgets.regions import Region
from secha.web.widgets.sides import side_look

_MOST_LISTED = 100


class Builder:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._draft = Draft.stored() or Draft.empty(rule_sets()[0])
        self._rules = self._draft.rules
        (self._side_model,) = shapes_of(self._rules.schema)["sides"].item.kinds  # type: ignore[union-attr]
        (self._options_model,) = shapes_of(self._rules.schema)["options"].kinds
        title = joined([Sense("page", "Builder"), self._rules.title], ": ")
        with top_bar(title):
            Node("h1", "", title)
            with Node("nav", "tools"):
                self._draw_tools()
        with Node("div", "builder"):
            self._bench: Region[int] = Region(lambda _: self._draw_bench(), "stack bench")
            with Node("aside", "stack"):
                self._verdict = Verdict(site, self._draft, self._replace)
                start = Message("Start the fight")
                button(start, self._start, "primary large", symbol="play_arrow", once=True)
        self._bench.show(0)
        self._verdict.refresh()

    def _changed(self) -> None:
        self._draft.edited = True
        self._draft.store()
        self._verdict.refresh()

    def _replace(self, data: Json) -> None:
        self._draft.data = deepcopy(data)
        self._rebuild()

    def _rebuild(self) -> None:
        self._changed()
        self._bench.redraw()

    async def _start(self) -> None:
        go_to_fight(await self._site.new_fight(self._draft.encounter()))

    # Files.

    def _draw_tools(self) -> None:
        button(Sense("page", "Open"), _ask_for_a_file, "quiet tool", symbol="folder_open")
        button(Message("Save as a file"), self._save, "quiet tool", symbol="download")
        menu(
            Sense("page", "More"),
            *(
                (new_encounter(rules.title), partial(put_on_the_bench, Draft.empty(rules)))
                for rules in rule_sets()
            ),
        )

    def _save(self) -> None:
        encounter = self._draft.encounter()
        download(encounter_toml(encounter.data), say(encounter.title) or "encounter", ".toml")
        self._draft.edited = False
        self._draft.store()

    # The bench.

    def _draw_bench(self) -> None:
        data = self._draft.data
        with panel(Sense("page", "Encounter")):
            name = text_field(Sense("page", "Title"), say(Name.of(data)) if "name" in data else "")
            on_change(name.props("debounce=300"), self._name_encounter)
            draw_fields(self._rules.schema, data, self._changed)
        with Node("div", "sides-bench"):
            for number, side in enumerate(self._draft.sides):
                self._draw_side(number, side)
        with Node("div", "buttons"):
            button(Message("Add a side"), self._add_side, "quiet", symbol="add", once=True)
        with Node("section", "panel"), folded(Message("House rules"), opened=bool(self._options)):
            self._house_rules: Region[Json] = Region(self._draw_house_rules)
            self._house_rules.show(self._implied())

    def _name_encounter(self, typed: str) -> None:
        rename(self._draft.data, typed)
        if not typed.strip():
            del self._draft.data["name"]
        self._changed()

    def _add_side(self) -> None:
        self._draft.add_side()
        self._rebuild()

    @property
    def _options(self) -> Json:
        options: Json = self._draft.data.setdefault("options", {})
        return options

    def _implied(self) -> Json:
        """The options that others, such as a preset, have moved from their defaults."""
        model: type[Options] = self._options_model
        with suppress(ValueError):  # the odds say what is wrong
            given = model.model_validate(self._options)
            forced, plain = given.in_force().model_dump(), given.model_dump()
            return {key: value for key, value in forced.items() if value != plain[key]}
        return {}

    def _draw_house_rules(self, implied: Json) -> None:
        def changed() -> None:
            self._changed()
            self._house_rules.show(self._implied())

        draw_fields(self._options_model, self._options, changed, implied=implied)

    # A side.

    def _draw_side(self, number: int, side: Json) -> None:
        def set_key(key: str, value: Any) -> None:
            side[key] = value
            self._changed()

        def changed() -> None:
            self._changed()
            fighters.redraw()

        def add(entries: list[Json]) -> None:
            self._draft.add_fighters(side, entries)
            changed()

        def pick() -> None:
            with pick_fighters(Name.of(side), self._rules, add):
                pass

        with Node("section", f"panel side {side_look(number)}", aria_label=Name.of(side)):
            with Node("div", "heading"):
                Node("h2", "marked", Name.of(side))
                self._draw_side_menu(side)
            fighters: Region[int] = Region(lambda _: self._draw_fighters(side, changed), "items")
            fighters.show(0)
            button(Message("Add fighters"), pick, symbol="person_add")
            tactics, tactic = tactic_labels(self._rules), side.get("tactic", "seasoned")
            field = choice_field(Message("Tactic"), tactics, tactic, TACTICS_EXPLAINED)
            on_change(field, partial(set_key, "tactic"))
            if keys := {*plain_keys(self._side_model)} - {"tactic"}:
                with folded(Message("Surprise and position"), opened=not keys.isdisjoint(side)):
                    draw_fields(self._side_model, side, self._changed, left_out=["tactic"])

    def _draw_side_menu(self, side: Json) -> None:
        def name(typed: str) -> None:
            if typed.strip():
                rename(side, typed)
                self._rebuild()

        def keep(typed: str) -> None:
            keep_roster(Roster(typed, self._rules.name, tuple(side["fighters"])))

        def remove() -> None:
            if len(self._draft.sides) == 2:
                complain(Message("a fight needs two sides or more"))
            else:
                self._draft.sides.remove(side)
                self._rebuild()

        shown, label = say(Name.of(side)), Sense("page", "Title")
        renaming, keeping = Sense("page", "Rename"), Message("Save as a roster")
        menu(
            joined([shown, Sense("page", "More")], ": "),
            (renaming, partial(ask_text, renaming, label, shown, name)),
            (keeping, partial(ask_text, keeping, label, shown, keep)),
            (Sense("page", "Remove"), remove),
        )

    def _draw_fighters(self, side: Json, changed: Callable[[], None]) -> None:
        def put(at: int, *entries: Json) -> None:
            side["fighters"][at : at + 1] = entries
            changed()

        def count(at: int, step: int) -> None:
            entry = side["fighters"][at]
            put(at, recounted(self._rules, entry, entry.get("count", 1) + step))

        for at, entry in enumerate(side["fighters"][:_MOST_LISTED]):
            name, model = Name.of(entry), self._rules.sections["fighters"]
            with Node("div", "item"):
                draw_entry(self._rules, entry)
                with Node("div", "stepper"):
                    fewer = partial(count, at, -1) if entry.get("count", 1) > 1 else None
                    button(
                        Message("Fewer: {name}", name=name), fewer, "bare quiet", symbol="remove"
                    )
                    Node("b", "", entry.get("count", 1))
                    label = Message("More: {name}", name=name)
                    button(label, partial(count, at, 1), "bare quiet", symbol="add")
                edit = partial(edit_entry, self._rules, model, entry, partial(put, at))
                item_buttons(name, edit, partial(put, at))
        words(more(len(side["fighters"]) - _MOST_LISTED), "hint")


def _ask_for_a_file() -> None:
    with dialog(Message("Open an encounter")):
        file_drop(Message("Drop an encounter file here, or choose one"), open_encounter)
