"""The dialog that edits a fighter, or anything that he carries."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Any

from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text, say
from secha.core.names import Name, fold
from secha.core.protocol import RuleSet
from secha.core.schema import Entry, Reading, inner_model, shapes_of
from secha.formats.checking import placed, validate
from secha.formats.encounters import catalogue_of
from secha.formats.syntax import parse_toml
from secha.formats.writing import encounter_toml
from secha.web.prepare.forms import Form, explained, plain_keys, put
from secha.web.widgets.buttons import button
from secha.web.widgets.dialogs import closing, dialog
from secha.web.widgets.fields import adding_field, on_change, submit, text_box, text_field
from secha.web.widgets.handlers import complain, finished
from secha.web.widgets.nodes import Node, folded, remark, words
from secha.web.widgets.regions import Region

NAME_KEYS = ("name", "name_en", "name_ru")


def checked(rules: RuleSet, model: type[Entry], given: Json | str) -> Json:
    """An entry written out in full. What had to be assumed is told at once."""
    reading = Reading(catalogue_of(rules))
    with placed("", given):
        entry = validate(model, given, reading).dumped()
    for warning in reading.warnings:
        complain(warning)
    return entry


def rename(table: Json, typed: str) -> None:
    """A name that is typed anew holds in every language."""
    if "name" not in table or typed != say(Name.of(table)):
        for key in NAME_KEYS:
            table.pop(key, None)
        table["name"] = typed


def edit_entry(
    rules: RuleSet, model: type[Entry], given: Json, keep: Callable[[Json], object]
) -> None:
    entry = deepcopy(given)
    carried = {key: kind for key in explained(model) if (kind := _carried_kind(model, key))}
    in_forms = {*NAME_KEYS, "notes", *plain_keys(model), *carried}
    rest = {key: entry.pop(key) for key in given if key not in in_forms}
    entry |= _in_own_language(rules, entry, plain_keys(model))
    shown_name = say(Name.of(entry)) if "name" in entry else ""
    untouched = deepcopy(entry)

    def store(key: str, value: Any) -> None:
        put(entry, key, value)
        caveats.show(model.caveats(untouched, entry))

    async def save() -> None:
        rename(entry, name.value or "")
        await finished(keep(checked(rules, model, entry | parse_toml(others.value or ""))))

    with dialog(shown_name or Sense("page", "New"), "wide") as box:
        box.holds_more = lambda: entry != untouched
        name = text_field(Sense("page", "Name"), shown_name)
        Form(model, entry, store)
        for key, kind in carried.items():
            _Carried(rules, model, key, kind, entry.get(key), partial(store, key))
        if "notes" in model.model_fields:
            notes = text_box(Message("Notes"), "\n".join(entry.get("notes", ()))).props("autogrow")
            on_change(notes, lambda text: entry.update(notes=(text or "").splitlines()))
        with folded(Message("Other keys, as in an encounter file"), opened=bool(rest)):
            others = text_box("TOML", encounter_toml(rest).strip()).props("autogrow")
        with Node("div", "stack end"):
            caveats: Region[list[Text]] = Region(_draw_caveats)
            submit(Sense("page", "Save"), closing(box, save), name)


def _draw_caveats(caveats: list[Text]) -> None:
    for caveat in caveats:
        remark(caveat, "warning_amber", "warning")


def _in_own_language(rules: RuleSet, entry: Json, keys: list[str]) -> Json:
    """Those values that are catalogue names, such as that of the armour, as the user reads them."""
    known = {e["name"]: e for listed in catalogue_of(rules).sections.values() for e in listed}
    named = (key for key in keys if isinstance(entry.get(key), str) and entry[key] in known)
    return {key: say(Name.of(known[entry[key]])) for key in named}


def _carried_kind(model: type[Entry], key: str) -> type[Entry] | None:
    kind = inner_model(model, key)
    return kind if kind and issubclass(kind, Entry) else None


class _Carried:
    """A list of weapons or spells, or the one suit of armour."""

    def __init__(
        self,
        rules: RuleSet,
        model: type[Entry],
        key: str,
        kind: type[Entry],
        held: Any,
        keep: Callable[[Any], object],
    ) -> None:
        self._rules, self._kind, self._keep = rules, kind, keep
        self._items: list[Json] = held if isinstance(held, list) else [held] if held else []
        self._is_list = shapes_of(model)[key].item is not None
        known = catalogue_of(rules).sections.get(kind.section, ())
        self._names = sorted({say(Name.of(entry)) for entry in known})
        with Node("div", "carried"):
            Node("h3", "", label := explained(model)[key].label)
            self._region: Region[list[Json]] = Region(self._draw)
            self._region.show(self._items)
            with Node("div", "entry"):
                adding_field(Message("Add to “{list}”", list=label), self._names, self._add_named)
                new = partial(edit_entry, rules, kind, {}, self._add)
                button(Sense("page", "New"), new, symbol="add")

    def _store(self, items: list[Json]) -> None:
        self._items = items if self._is_list else items[-1:]
        self._keep((items if self._is_list else items[-1]) if items else None)
        self._region.show(self._items)

    def _add(self, item: Json) -> None:
        self._store([*self._items, item])

    def _add_named(self, typed: str) -> None:
        """A part of a name will do, if it fits only one."""
        fitting = [name for name in self._names if fold(typed) in fold(name)]
        self._add(checked(self._rules, self._kind, fitting[0] if len(fitting) == 1 else typed))

    def _draw(self, items: list[Json]) -> None:
        def change(old: Json, *new: Json) -> None:
            now = self._items
            at = next((n for n, item in enumerate(now) if item == old), len(now))
            self._store([*now[:at], *new, *now[at + 1 :]])

        for item in items:
            with Node("div", "item"):
                words(Name.of(item), "name")
                edit = partial(edit_entry, self._rules, self._kind, item, partial(change, item))
                item_buttons(Name.of(item), edit, partial(change, item))


def item_buttons(name: Text, edit: Callable[[], object], remove: Callable[[], object]) -> None:
    button(Message("Edit: {name}", name=name), edit, "bare quiet", symbol="edit")
    button(Message("Remove: {name}", name=name), remove, "bare quiet", symbol="close", once=True)
