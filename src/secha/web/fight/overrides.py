"""The game master above the rules: a form for each of the rule set's overrides."""

from collections.abc import Sequence
from typing import Any

from nicegui import ui

from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text
from secha.core.views import Override, Parameter
from secha.table.table import Table
from secha.web.fight.running import Running
from secha.web.widgets.buttons import segments
from secha.web.widgets.dialogs import closing, dialog
from secha.web.widgets.fields import choice_field, number_field, submit, whole
from secha.web.widgets.nodes import Node, words
from secha.web.widgets.regions import Region
from secha.web.widgets.sides import side_names


def open_overrides(running: Running) -> None:
    with dialog(Sense("page", "Overrides"), "wide") as box:
        draw_overrides(running, box, ())


def draw_overrides(running: Running, box: ui.dialog, fighters: Sequence[int]) -> None:
    """All of them, or those that take a fighter, with these filled in."""
    overrides = [
        override
        for override in running.table.rules.overrides
        if not fighters or any(parameter.kind == "fighter" for parameter in override.parameters)
    ]

    def draw(chosen: int) -> None:
        labels = [override.word.label for override in overrides]
        segments(Sense("page", "Overrides"), labels, chosen, form.show)
        words(overrides[chosen].help, "hint")
        _draw_form(running, box, overrides[chosen], fighters)

    form: Region[int] = Region(draw, "stack")
    if overrides:
        form.show(0)
    elif not fighters:
        words(Message("These rules have no overrides of their own."))


def _draw_form(
    running: Running, box: ui.dialog, override: Override, fighters: Sequence[int]
) -> None:
    subject = next((p for p in override.parameters if p.kind == "fighter"), None)
    with Node("div", "fields"):
        fields = {
            parameter.name: _field(running.table, parameter, several=parameter is subject)
            for parameter in override.parameters
            if parameter is not subject or not fighters
        }
    numbers = [field for field in fields.values() if isinstance(field, ui.number)]
    for field in numbers[:1]:
        field.props("autofocus")

    async def apply() -> None:
        values: Json = {name: whole(field.value) for name, field in fields.items()}
        uses = [values]
        if subject:
            chosen = fighters or values[subject.name] or [None]
            uses = [values | {subject.name: who} for who in chosen]
        await running.play(lambda table: table.override(override.name, *uses))

    submit(Sense("page", "Apply"), closing(box, apply), *numbers)


def _field(table: Table, parameter: Parameter, several: bool) -> ui.select | ui.number:
    label, default = parameter.label, parameter.default
    options: dict[Any, Text]
    if parameter.kind == "number":
        return number_field(label, default if isinstance(default, int) else None)
    if parameter.kind == "fighter":
        options = {who: table.fight.lineup.name(who) for who in table.fighters()}
    elif parameter.kind == "side":
        options = dict(side_names(table.fight.lineup))
    else:
        options = {name: word.label for name, word in (parameter.options or {}).items()}
        default = next(iter(options), None) if default is None else default
    if several:
        return choice_field(label, options, [], multiple=True).props("use-chips")
    return choice_field(label, options, default if default in options else None)
