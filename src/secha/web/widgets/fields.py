"""The fields of a form. Each key is sent at once, so that no press can overtake it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from nicegui import ui
from nicegui.elements.mixins.value_element import ValueElement

from secha.core.messages import Message, Text, say
from secha.core.shapes import whole_number
from secha.web.widgets.buttons import button, enable, segments
from secha.web.widgets.handlers import Handler, guarded
from secha.web.widgets.nodes import Node, set_attribute, words
from secha.web.widgets.regions import Region

TYPED = "typed"
"""The marker of a field that holds text of the user's own."""
_LEFT_TYPED = """({target, relatedTarget}) =>
    target.value && !relatedTarget?.closest(".q-menu") && emit(target.value)"""

_Valued = TypeVar("_Valued", bound=ValueElement[Any])


def text_field(label: Text, value: str = "", hint: Text = "") -> ui.input:
    return _watched(_dressed(ui.input(say(label), value=value), hint))


def text_box(label: Text, value: str = "", hint: Text = "") -> ui.textarea:
    return _watched(_dressed(ui.textarea(say(label), value=value), hint))


def passing_field(label: Text, value: str = "") -> ui.input:
    """For what is not worth keeping, such as a search."""
    return _dressed(ui.input(say(label), value=value), "")


def number_in(field: ui.input) -> int | str:
    """What is no whole number stays as typed, for a schema to say what is wrong with it."""
    number = whole_number(field.value.strip())
    return field.value if number is None else number


def choice_field(
    label: Text, options: Mapping[Any, Text], value: Any, hint: Text = "", **more: Any
) -> ui.select:
    said = {key: say(text) for key, text in options.items()}
    select = ui.select(said, label=say(label), value=value, **more)
    return _dressed(select.props("behavior=menu options-dense=false"), hint)


def adding_field(label: Text, known: Sequence[str], add: Callable[[str], object]) -> None:
    """It hands over each name that is chosen, or typed and entered, or typed and left."""

    def take(name: str | None) -> None:
        if name:
            field.set_options(list(known), value=None)
            add(name)

    with Node("div", "contents") as frame:
        field = ui.select(list(known), label=say(label), new_value_mode="add-unique")
    on_change(_dressed(field.props("behavior=menu options-dense=false"), ""), take)
    left = guarded(lambda event: add(str(event.args)), takes_event=True)
    frame.on("focusout", left, js_handler=_LEFT_TYPED)


class Pick(ValueElement[Any]):
    """One of a few options, all in view."""

    def __init__(self, label: Text, options: Mapping[Any, Text], value: Any) -> None:
        super().__init__(tag="div", value=value)
        self.classes("pick-row whole-row")
        self.options = options
        with self:
            words(label, "hint")
            self._row: Region[object] = Region(lambda _: self._draw(label))
        self.on_value_change(self._show)
        self._show()

    def offer(self, options: Mapping[Any, Text], value: Any) -> None:
        self.options, self.value = options, value
        self._show()

    def _show(self) -> None:
        self._row.show((self.options, self.value))

    def _draw(self, label: Text) -> None:
        keys = list(self.options)
        chosen = keys.index(self.value) if self.value in keys else -1
        segments(label, [*self.options.values()], chosen, lambda n: self.set_value(keys[n]))


class Counter(Node):
    """How many there are of something: to be typed, or stepped by one."""

    def __init__(self, change: Callable[[int | str], object]) -> None:
        super().__init__("div", "stepper")
        self._count = 0

        def typed() -> None:
            try:
                change(number_in(self._field))
            finally:
                self._field.value = str(self._count)

        with self:
            self._fewer = button("", lambda: change(self._count - 1), "bare quiet", symbol="remove")
            self._field = ui.input().props("dense borderless inputmode=numeric")
            self._field.on("change", guarded(typed), [])
            self._more = button("", lambda: change(self._count + 1), "bare quiet", symbol="add")

    def show(self, name: Text, count: int) -> None:
        labels = {
            self._fewer: Message("Fewer: {name}", name=name),
            self._field: Message("How many: {name}", name=name),
            self._more: Message("More: {name}", name=name),
        }
        for control, label in labels.items():
            set_attribute(control, "aria-label", say(label))
        enable(self._fewer, count > 1)
        if count != self._count:
            self._count, self._field.value = count, str(count)


def switch(label: Text, value: bool, hint: Text = "") -> ui.switch:
    with Node("div", "switch"):
        made = ui.switch(say(label), value=value)
        words(hint, "hint")
    return made


def _dressed(field: _Valued, hint: Text) -> _Valued:
    field.props("outlined dense stack-label hide-bottom-space")
    field.props.set_optional("hint", say(hint) or None)
    return field


def _watched(field: _Valued) -> _Valued:
    first = field.value
    return field.on_value_change(lambda e: field.mark("" if e.value in ("", first) else TYPED))


def on_change(field: _Valued, handler: Callable[[Any], object]) -> _Valued:
    """Have each new value of a field handled."""
    return field.on_value_change(guarded(lambda event: handler(event.value), takes_event=True))


def submit(label: Text, handler: Handler, *fields: ui.element) -> None:
    """A form's main button, which Enter in any of the fields presses too."""
    for field in fields:
        field.on("keydown.enter", guarded(handler), [])
    with Node("div", "buttons end"):
        button(label, handler, "primary", once=True)
