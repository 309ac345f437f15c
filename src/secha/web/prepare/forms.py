"""Forms made from a rule set's schema. They write into the tables of an encounter file."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from secha.core.lineup import Json
from secha.core.messages import Sense, Text
from secha.core.schema import Explained, Model, shapes_of
from secha.formats.writing import inline_toml
from secha.web.widgets.fields import choice_field, on_change, switch, text_field
from secha.web.widgets.nodes import Node

_UNSET = ""


def explained(model: type[Model]) -> dict[str, Explained]:
    """The keys that a form offers: those that are explained, and those that must be given."""
    given = {key for key, field in model.model_fields.items() if field.is_required()}
    given -= {"name", "rules", "sides", "fighters"}
    shapes = shapes_of(model).items()
    return {key: s.about or Explained(key) for key, s in shapes if s.about or key in given}


def plain_keys(model: type[Model]) -> list[str]:
    """The offered keys whose value is a number, a word or a flag."""
    shapes = shapes_of(model)
    return [
        key for key in explained(model) if shapes[key].words or shapes[key].kinds & {int, str, bool}
    ]


def draw_fields(
    model: type[Model],
    table: Json,
    changed: Callable[[], object] = lambda: None,
    left_out: Collection[str] = (),
    implied: Mapping[str, Any] | None = None,
) -> None:
    """A field for each plain key. `implied` are the values that hold where the table has none."""
    keys = [key for key in plain_keys(model) if key not in left_out]
    with Node("div", "fields"):
        for key in sorted(keys, key=lambda key: shapes_of(model)[key].is_switch):
            _draw_field(model, table, key, changed, implied or {})


def _draw_field(
    model: type[Model],
    table: Json,
    key: str,
    changed: Callable[[], object],
    implied: Mapping[str, Any],
) -> None:
    about, shape = explained(model)[key], shapes_of(model)[key]
    default = implied.get(key, shape.default)
    value = table.get(key, default)

    def store(given: Any) -> None:
        if given == _UNSET:
            table.pop(key, None)
        else:
            table[key] = given
        changed()

    if shape.is_switch:
        on_change(switch(about.label, bool(value), about.help), store)
    elif shape.choices and not (shape.is_number or str in shape.kinds):
        options: dict[Any, Text] = {} if default is not None else {_UNSET: Sense("page", "not set")}
        options |= zip(shape.choices, about.choices or map(str, shape.choices), strict=True)
        chosen = value if value in options else next(iter(options))
        on_change(choice_field(about.label, options, chosen, about.help), store)
    else:
        field = text_field(about.label, _written(table.get(key)), about.help)
        field.props.set_optional("placeholder", _written(default) or None)
        on_change(field, lambda typed: store(_read(model, key, typed or "")))


def _written(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else value if isinstance(value, str) else inline_toml(value)


def _read(model: type[Model], key: str, typed: str) -> Any:
    """Whatever does not fit is kept as typed, for the schema to say what is wrong with it."""
    shape = shapes_of(model)[key]
    if shape.item and "," in typed:
        return shape.fit([part.strip() for part in typed.split(",")])
    return shape.fit(typed.strip()) if typed.strip() else _UNSET
