"""Forms made from a rule set's schema. They write into the tables of an encounter file."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from nicegui import ui

from secha.core.lineup import Json
from secha.core.messages import Sense, Text
from secha.core.schema import Explained, Model, shapes_of
from secha.core.shapes import Shape
from secha.formats.writing import inline_toml
from secha.web.widgets.fields import choice_field, on_change, switch, text_field
from secha.web.widgets.nodes import Node, set_attribute

_UNSET = ""


def explained(model: type[Model]) -> dict[str, Explained]:
    """The keys that a form offers: those that are explained, and those that must be given."""
    given = {key for key, field in model.model_fields.items() if field.is_required()}
    given -= {"name", "rules", "sides", "fighters"}
    shapes = shapes_of(model).items()
    return {key: s.about or Explained(key) for key, s in shapes if s.about or key in given}


def plain_keys(model: type[Model]) -> list[str]:
    """The offered keys whose value is a number, a word or a flag, or a list of such."""

    def is_plain(shape: Shape | None) -> bool:
        return bool(
            shape and (shape.words or shape.kinds & {int, str, bool} or is_plain(shape.item))
        )

    return [key for key in explained(model) if key != "notes" and is_plain(shapes_of(model)[key])]


def put(table: Json, key: str, value: Any) -> None:
    """None takes the key out."""
    if value is None:
        table.pop(key, None)
    else:
        table[key] = value


class Form(Node):
    """A field for each plain key, or `only` those. Each change goes to `store`, with its key."""

    def __init__(
        self,
        model: type[Model],
        table: Json,
        store: Callable[[str, Any], object],
        left_out: Collection[str] = (),
        only: Sequence[str] | None = None,
    ) -> None:
        super().__init__("div", "fields")
        self._model, self._store = model, store
        self._showing = False
        keys = [key for key in plain_keys(model) if key not in left_out]
        keys = keys if only is None else [key for key in only if key in keys]
        keys.sort(key=lambda key: shapes_of(model)[key].is_switch)
        with self:
            self._fields = {key: self._field(key, table.get(key)) for key in keys}
        self.show(table)

    def show(self, table: Json, implied: Mapping[str, Any] | None = None) -> None:
        """`implied` are the values that hold where the table has none."""
        self._showing = True
        for key, field in self._fields.items():
            default = (implied or {}).get(key, shapes_of(self._model)[key].default)
            value = table.get(key, default)
            if isinstance(field, ui.input):
                set_attribute(field, "placeholder", _written(default) or None)
                if _read(self._model, key, field.value) != table.get(key):
                    field.value = _written(table.get(key))
            elif isinstance(field, ui.select) and field.multiple:
                field.value = list(value or ())
            elif isinstance(field, ui.select):
                field.value = value if value in field.options else next(iter(field.options))
            else:
                field.value = bool(value)
        self._showing = False

    def _field(self, key: str, value: Any) -> ui.input | ui.select | ui.switch:
        about, shape = explained(self._model)[key], shapes_of(self._model)[key]

        def store(given: Any) -> None:
            if not self._showing:
                self._store(key, None if given in (_UNSET, []) else given)

        if shape.is_switch:
            return on_change(switch(about.label, bool(value), about.help), store)
        if shape.item and shape.item.choices:
            several = dict(zip(shape.item.choices, about.choices, strict=True))
            return on_change(
                choice_field(about.label, several, [], about.help, multiple=True), store
            )
        if shape.choices and not (shape.is_number or str in shape.kinds):
            options: dict[Any, Text] = {}
            if shape.default is None:
                options[_UNSET] = Sense("page", "not set")
            options |= zip(shape.choices, about.choices or map(_choice, shape.choices), strict=True)
            return on_change(choice_field(about.label, options, None, about.help), store)
        field = text_field(about.label, _written(value), about.help)
        return on_change(field, lambda typed: store(_read(self._model, key, typed)))


def _choice(value: object) -> Text:
    if isinstance(value, bool):
        return Sense("cell", "yes") if value else Sense("cell", "no")
    return str(value)


def _written(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else value if isinstance(value, str) else inline_toml(value)


def _read(model: type[Model], key: str, typed: str) -> Any:
    """Whatever does not fit is kept as typed, for the schema to say what is wrong with it."""
    shape = shapes_of(model)[key]
    if shape.item and "," in typed:
        return shape.fit([part.strip() for part in typed.split(",")])
    return shape.fit(typed.strip()) if typed.strip() else None
