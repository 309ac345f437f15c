"""Ways to fill an override's text without typing it: the last effects, the catalogue, a form."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text, joined, say
from secha.core.names import Name
from secha.core.views import TextParameter
from secha.formats.catalogues import catalogue_of
from secha.table import effects
from secha.table.table import Table
from secha.web.widgets.buttons import button
from secha.web.widgets.dialogs import ask_text
from secha.web.widgets.fields import choice_field, on_change
from secha.web.widgets.forms import Form, put
from secha.web.widgets.handlers import Handler, finished, tell
from secha.web.widgets.nodes import Node, folded


class TextExtras:
    """`applying` gives the handler that applies the override at once, with that value."""

    def __init__(
        self,
        table: Table,
        parameter: TextParameter,
        field: ui.input,
        applying: Callable[[str, str | Json], Handler],
    ) -> None:
        self._table, self._field = table, field
        self._filled: Json = {}
        if parameter.section:
            self._draw_ready(parameter, partial(applying, parameter.name))
        if parameter.offered:
            sections = catalogue_of(table.rules).sections
            names = [
                say(Name.of(one)) for key in parameter.offered for one in sections.get(key, ())
            ]
            options = {name: name for name in sorted(names)}
            listed = choice_field(Message("From the catalogue"), options, None, with_input=True)
            on_change(listed, field.set_value)
        if parameter.fields:
            with folded(Message("Or fill in a form")):
                model = table.rules.sections[parameter.section]
                Form(model, {}, partial(put, self._filled), only=parameter.fields)

    @property
    def value(self) -> str | Json:
        """Beside a form that is filled in, the text is its name."""
        text = (self._field.value or "").strip()
        return self._filled | ({"name": text} if text else {}) if self._filled else text

    def _draw_ready(
        self, parameter: TextParameter, applying: Callable[[str | Json], Handler]
    ) -> None:
        def offer(label: Text, typed: str, given: str | Json) -> None:
            async def take() -> None:
                self._field.value = typed  # it stays there if, say, no fighter is chosen yet
                await finished(applying(given)())

            button(label, take, "small", once=True)

        recent = effects.recent(self._table)
        with Node("div", "buttons", role="group", aria_label=Message("The last effects")):
            for typed, entry in recent:
                with Node("span", "pair"):
                    offer(typed or _described(entry), typed, entry)
                    keep = partial(self._ask_to_keep, entry)
                    button(
                        Message("Keep in my catalogue"), keep, "bare quiet", symbol="bookmark_add"
                    )
            for example in map(say, parameter.examples):
                if all(example != typed for typed, _ in recent):
                    offer(example, example, example)

    def _ask_to_keep(self, entry: Json) -> None:
        def keep(name: str) -> None:
            warnings = effects.keep(self._table, entry, name)
            tell(joined([Message("It is in your catalogue now."), *warnings], " "))

        ask_text(Message("Keep in my catalogue"), Sense("page", "Name"), say(Name.of(entry)), keep)


def _described(entry: Json) -> Text:
    return joined([Name.of(entry), entry.get("damage", "")], " ")
