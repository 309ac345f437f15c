"""The dialog that edits a fighter, or anything that he carries."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial
from typing import Any

from secha.core.errors import SechaError
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text, say
from secha.core.names import Name, fold
from secha.core.protocol import RuleSet
from secha.core.schema import Entry, Model, Reading, inner_model, shapes_of
from secha.formats.checking import placed, validate
from secha.formats.encounters import catalogue_of
from secha.formats.syntax import parse_toml
from secha.formats.writing import encounter_toml
from secha.session.drafts import NAME_KEYS, rename
from secha.web.widgets.buttons import button
from secha.web.widgets.dialogs import closing, dialog
from secha.web.widgets.fields import adding_field, on_change, submit, text_box, text_field
from secha.web.widgets.forms import Form, explained, plain_keys, put
from secha.web.widgets.handlers import complain, finished
from secha.web.widgets.nodes import Node, folded, remark, warn, words
from secha.web.widgets.regions import Region

Store = Callable[[str, Any], object]


def _read(model: type[Model], given: Json | str, reading: Reading) -> Model:
    with placed("", given):
        return validate(model, given, reading)


def checked(rules: RuleSet, model: type[Model], given: Json | str) -> Json:
    """An entry written out in full. What had to be assumed is told at once."""
    reading = Reading(catalogue_of(rules))
    entry = _read(model, given, reading).dumped()
    for warning in reading.warnings:
        complain(warning)
    return entry


def _in_words(rules: RuleSet, model: type[Model], table: Json) -> Text:
    """What it does; nothing while it is unfinished."""
    named = {"name": "?"} if issubclass(model, Entry) else {}  # so no catalogue entry adds to it
    try:
        return rules.in_words(_read(model, table | named, Reading(catalogue_of(rules))))
    except SechaError:
        return ""


def edit_entry(
    rules: RuleSet,
    model: type[Model],
    given: Json,
    keep: Callable[[Json], object],
    title: Text = "",
) -> None:
    """Of a fighter, a weapon, a power, a ward: any table that its schema explains."""
    entry = model.for_a_form(deepcopy(given), Reading(catalogue_of(rules)))
    in_forms = {*NAME_KEYS, "notes", *explained(model)}
    rest = {key: entry.pop(key) for key in list(entry) if key not in in_forms}
    entry |= _in_own_language(rules, entry, plain_keys(model))
    shown_name = say(Name.of(entry)) if "name" in entry else ""
    untouched = deepcopy(entry)

    def store(key: str, value: Any) -> None:
        put(entry, key, value)
        meaning.show(_in_words(rules, model, entry | rest))
        caveats.show(model.caveats(untouched, entry) if issubclass(model, Entry) else [])

    async def save() -> None:
        for field in name:
            rename(entry, field.value or "")
            if issubclass(model, Entry):
                entry.setdefault("name", "")  # for the schema to refuse
        await finished(keep(checked(rules, model, entry | parse_toml(others.value or ""))))

    with dialog(shown_name or title or Sense("page", "New"), "wide") as box:
        box.holds_more = lambda: entry != untouched
        meaning: Region[Text] = Region(_draw_meaning, "in-words", role="status")
        meaning.show(_in_words(rules, model, entry | rest))
        name = (
            [text_field(Sense("page", "Name"), shown_name)] if "name" in model.model_fields else []
        )
        _draw_keys(rules, model, entry, store)
        if "notes" in model.model_fields:
            notes = text_box(Message("Notes"), "\n".join(entry.get("notes", ()))).props("autogrow")
            on_change(notes, lambda text: entry.update(notes=(text or "").splitlines()))
        with folded(Message("Other keys, as in an encounter file"), opened=bool(rest)):
            others = text_box("TOML", encounter_toml(rest).strip()).props("autogrow")
        with Node("div", "stack end"):
            caveats: Region[list[Text]] = Region(lambda found: warn(*found))
            submit(Sense("page", "Save"), closing(box, save), *name)


def _draw_keys(rules: RuleSet, model: type[Model], entry: Json, store: Store) -> None:
    """The model's folds, each open if anything in it is given."""
    offered = [key for key in explained(model) if key != "notes"]
    folds: dict[Text, list[str]] = {"": []}
    for title, keys in model.folds:
        unplaced = [key for key in keys.split() if key in offered]
        folds.setdefault(title, []).extend(unplaced)
        offered = [key for key in offered if key not in unplaced]
    _draw_group(rules, model, entry, store, folds.pop("") + offered)
    with Node("div", "folds"):
        for title, group in folds.items():
            if group:
                with folded(title, opened=any(entry.get(key) for key in group)):
                    _draw_group(rules, model, entry, store, group)


def _draw_group(
    rules: RuleSet, model: type[Model], entry: Json, store: Store, keys: list[str]
) -> None:
    Form(model, entry, store, only=keys)
    for key in keys:
        kind = inner_model(model, key)
        if kind and (issubclass(kind, Entry) or shapes_of(model)[key].item):
            _Carried(rules, model, key, kind, entry.get(key), partial(store, key))
        elif kind:
            Node("h3", "", explained(model)[key].label)
            Form(kind, entry.get(key, {}), partial(_store_within, entry, key, store))


def _store_within(entry: Json, key: str, store: Store, inner_key: str, value: Any) -> None:
    put(inner := dict(entry.get(key, {})), inner_key, value)
    store(key, inner or None)


def _draw_meaning(meaning: Text) -> None:
    if say(meaning):
        remark(meaning, "auto_awesome")


def _in_own_language(rules: RuleSet, entry: Json, keys: list[str]) -> Json:
    """Those values that are catalogue names, such as that of the armour, as the user reads them."""
    known = {e["name"]: e for listed in catalogue_of(rules).sections.values() for e in listed}
    named = (key for key in keys if isinstance(entry.get(key), str) and entry[key] in known)
    return {key: say(Name.of(known[entry[key]])) for key in named}


class _Carried:
    """A list of weapons, spells or wards, or the one suit of armour."""

    def __init__(
        self,
        rules: RuleSet,
        model: type[Model],
        key: str,
        kind: type[Model],
        held: Any,
        keep: Callable[[Any], object],
    ) -> None:
        self._rules, self._kind, self._keep = rules, kind, keep
        self._items: list[Json] = held if isinstance(held, list) else [held] if held else []
        self._is_list = shapes_of(model)[key].item is not None
        known = (
            catalogue_of(rules).sections.get(kind.section, ()) if issubclass(kind, Entry) else ()
        )
        self._names = sorted({say(Name.of(entry)) for entry in known})
        self._label = label = explained(model)[key].label
        with Node("div", "carried"):
            Node("h3", "", label)
            self._region: Region[list[Json]] = Region(self._draw)
            self._region.show(self._items)
            with Node("div", "entry"):
                adding = Message("Add to “{list}”", list=label)
                new = partial(edit_entry, rules, kind, {}, self._add, label)
                if issubclass(kind, Entry):
                    adding_field(adding, self._names, self._add_named)
                button(
                    Sense("page", "New") if issubclass(kind, Entry) else adding, new, symbol="add"
                )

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
            self._store(swapped(self._items, old, *new))

        for item in items:
            with Node("div", "item"):
                name = Name.of(item) if "name" in item else ""
                does = _in_words(self._rules, self._kind, item)
                with Node("span", "about"):
                    words(name or does, "name")
                    words(does if name else "", "details")
                changed = partial(change, item)
                edit = partial(edit_entry, self._rules, self._kind, item, changed, self._label)
                item_buttons(name or does, edit, changed)


def swapped(items: Sequence[Json], old: Json, *new: Json, near: int = 0) -> list[Json]:
    """If the old one has been changed or removed meanwhile, both versions stand."""
    same = (n for n, item in enumerate(items) if item == old)
    at = min(same, key=lambda n: abs(n - near), default=len(items))
    return [*items[:at], *new, *items[at + 1 :]]


def item_buttons(name: Text, edit: Callable[[], object], remove: Callable[[], object]) -> None:
    button(Message("Edit: {name}", name=name), edit, "bare quiet", symbol="edit")
    button(Message("Remove: {name}", name=name), remove, "bare quiet", symbol="close", once=True)
