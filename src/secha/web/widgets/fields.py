"""The fields of a form."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from nicegui import ui
from nicegui.elements.mixins.value_element import ValueElement

from secha.core.messages import Text, say
from secha.web.widgets.buttons import button
from secha.web.widgets.handlers import Handler, guarded
from secha.web.widgets.nodes import Node, words

_Valued = TypeVar("_Valued", bound=ValueElement[Any])


def text_field(label: Text, value: str = "", hint: Text = "") -> ui.input:
    return _dressed(ui.input(say(label), value=value), hint)


def text_box(label: Text, value: str = "", hint: Text = "") -> ui.textarea:
    return _dressed(ui.textarea(say(label), value=value), hint)


def number_field(label: Text, value: float | None, hint: Text = "") -> ui.number:
    return _dressed(ui.number(say(label), value=value), hint)


def choice_field(
    label: Text, options: Mapping[Any, Text], value: Any, hint: Text = "", **more: Any
) -> ui.select:
    said = {key: say(text) for key, text in options.items()}
    select = ui.select(said, label=say(label), value=value, **more)
    return _dressed(select.props("behavior=menu options-dense=false"), hint)


def switch(label: Text, value: bool, hint: Text = "") -> ui.switch:
    with Node("div", "switch"):
        made = ui.switch(say(label), value=value)
        words(hint, "hint")
    return made


def _dressed(field: _Valued, hint: Text) -> _Valued:
    field.props("outlined dense stack-label hide-bottom-space")
    field.props.set_optional("hint", say(hint) or None)
    return field


def on_change(field: _Valued, handler: Callable[[Any], object]) -> _Valued:
    """Have each new value of a field handled."""
    return field.on_value_change(guarded(lambda event: handler(event.value), takes_event=True))


def submit(label: Text, handler: Handler, *fields: ui.element) -> None:
    """A form's main button, which Enter in any of the fields presses too."""
    for field in fields:
        field.on("keydown.enter", guarded(handler), [])
    with Node("div", "buttons end"):
        button(label, handler, "primary", once=True)
