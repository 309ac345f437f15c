"""The game master above the rules: a form for each of the rule set's overrides."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from nicegui import ui

from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text, say
from secha.core.views import ItemParameter, Override, Parameter
from secha.session.running import Running
from secha.session.typed.words import number_of
from secha.table.table import Table
from secha.web.widgets.buttons import segments
from secha.web.widgets.dialogs import closing, dialog
from secha.web.widgets.fields import choice_field, on_change, submit, text_field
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
        _draw_form(running, box, overrides[chosen], fighters, entered)

    entered: dict[Text, Any] = {}
    form: Region[int] = Region(draw, "stack")
    if overrides:
        form.show(0)
    elif not fighters:
        words(Message("These rules have no overrides of their own."))


def _draw_form(
    running: Running,
    box: ui.dialog,
    override: Override,
    fighters: Sequence[int],
    entered: dict[Text, Any],
) -> None:
    """`entered` is what stands in the fields of all the tabs, by their labels."""
    table = running.table
    subject = next((p for p in override.parameters if p.kind == "fighter"), None)
    item = next((p for p in override.parameters if isinstance(p, ItemParameter)), None)
    with Node("div", "fields"):
        fields = {
            parameter.name: _field(table, parameter, several=parameter is subject and not item)
            for parameter in override.parameters
            if parameter is not subject or not fighters
        }
    if subject and item:
        offer = partial(_offer_items, table, item, fields[item.name])
        if fighters:
            offer(fighters[0])
        else:
            on_change(fields[subject.name], offer)
    for parameter in override.parameters:
        if parameter.name in fields and parameter is not item:
            _carry_over(fields[parameter.name], entered, parameter.label)
    typed = [field for field in fields.values() if isinstance(field, ui.input)]
    for field in typed[:1]:
        field.props("autofocus")

    async def apply() -> None:
        values: Json = {name: field.value for name, field in fields.items()}
        values |= {name: _amount(field.value) for name, field in fields.items() if field in typed}
        uses = [values]
        if subject:
            chosen = fighters or values[subject.name]
            listed = chosen if isinstance(chosen, Sequence) else [chosen]
            uses = [values | {subject.name: who} for who in listed or [None]]
        await running.play(
            lambda table: table.override(override.name, *uses, sparing=len(fighters) > 1)
        )

    submit(Sense("page", "Apply"), closing(box, apply), *typed)


def _carry_over(field: ui.select | ui.input, entered: dict[Text, Any], label: Text) -> None:
    if label in entered and isinstance(field, ui.select):
        given = entered[label] if isinstance(entered[label], list) else [entered[label]]
        if known := [value for value in given if value in field.options]:
            field.value = known if field.multiple else known[0]
    elif label in entered:
        field.value = entered[label]
    on_change(field, lambda value: entered.update({label: value}))


def _field(table: Table, parameter: Parameter, several: bool) -> ui.select | ui.input:
    label, default = parameter.label, parameter.default
    options: Mapping[Any, Text]
    if isinstance(parameter, ItemParameter):
        return choice_field(Sense("page", "Which one"), {}, None)
    if parameter.kind == "number":
        shown = "" if default is None else str(default)
        return text_field(label, shown, Message("a number, or dice such as 1d6"))
    if parameter.kind == "fighter":
        options = {who: table.fight.lineup.name(who) for who in table.fighters()}
    elif parameter.kind == "side":
        options = side_names(table.fight.lineup)
    else:
        options = {name: word.label for name, word in (parameter.options or {}).items()}
        default = next(iter(options), None) if default is None else default
    if several:
        return choice_field(label, options, [], multiple=True).props("use-chips")
    return choice_field(label, options, default if default in options else None)


def _offer_items(table: Table, parameter: ItemParameter, field: ui.element, who: int) -> None:
    assert isinstance(field, ui.select)
    names = dict(enumerate(map(say, parameter.items(table.fight, who)), 1))
    field.set_options(names, value=min(names, default=None))


def _amount(typed: str | None) -> int | str | None:
    """Whatever is no whole number is left for the table to roll, or to refuse."""
    plain = (typed or "").strip().replace("−", "-")
    number = number_of(plain)
    return plain or None if number is None else number
