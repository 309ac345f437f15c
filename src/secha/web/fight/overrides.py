"""The game master above the rules: a form for each override."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from nicegui import ui

from secha.core.fight import ACTIVE, HELPLESS
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text
from secha.core.views import ItemParameter, Override, Parameter, TextParameter
from secha.session.running import Running
from secha.session.typed.words import number_of
from secha.table.table import Table
from secha.web.fight.effects import TextExtras
from secha.web.widgets.buttons import button, segments
from secha.web.widgets.dialogs import closing, dialog
from secha.web.widgets.fields import Pick, choice_field, on_change, submit, text_field
from secha.web.widgets.nodes import Node, words
from secha.web.widgets.regions import Region
from secha.web.widgets.sides import side_names

Field = ui.select | ui.input | Pick
_MOST_IN_A_ROW, _MOST_FIGHTERS = 6, 16
"""So many options are all in view, each one click away."""


def open_overrides(running: Running) -> None:
    with dialog(Sense("page", "Overrides"), "wide") as box:
        draw_overrides(running, box, ())


def draw_overrides(running: Running, box: ui.dialog, fighters: Sequence[int]) -> None:
    """All of them, or those that take a fighter, with these filled in."""
    overrides = [one for one in running.table.overrides if not fighters or _subject(one)]

    def draw(chosen: int) -> None:
        labels = [override.word.label for override in overrides]
        segments(Sense("page", "Overrides"), labels, chosen, form.show)
        words(overrides[chosen].help, "hint")
        _Form(running, box, overrides[chosen], fighters, entered)

    entered: dict[Text, Any] = {}
    form: Region[int] = Region(draw, "stack")
    if overrides:
        form.show(0)
    elif not fighters:
        words(Message("These rules have no overrides of their own."))


def _subject(override: Override) -> Parameter | None:
    return next((p for p in override.parameters if p.kind == "fighter"), None)


class _Form:
    """`entered` is what stands in the fields of all the tabs, by their labels."""

    def __init__(
        self,
        running: Running,
        box: ui.dialog,
        override: Override,
        fighters: Sequence[int],
        entered: dict[Text, Any],
    ) -> None:
        self._running, self._override, self._fighters = running, override, fighters
        self._subject = subject = _subject(override)
        self._item = next((p for p in override.parameters if isinstance(p, ItemParameter)), None)
        asked = [p for p in override.parameters if p is not subject or not fighters]
        with Node("div", "fields"):
            self._fields = fields = {parameter.name: self._field(parameter) for parameter in asked}
        if subject and self._item:
            if fighters:
                self._offer_items(fighters[0])
            else:
                on_change(fields[subject.name], self._offer_items)
        for parameter in asked:
            if parameter is not self._item:
                _carry_over(fields[parameter.name], entered, parameter.label)
        typed = [field for field in fields.values() if isinstance(field, ui.input)]
        for field in typed[:1]:
            field.props("autofocus")
        self._extras = {
            p.name: TextExtras(
                running.table,
                p,
                text,
                lambda name, given: closing(box, partial(self._apply, {name: given})),
            )
            for p in asked
            if isinstance(p, TextParameter) and isinstance(text := fields[p.name], ui.input)
        }
        submit(Sense("page", "Apply"), closing(box, partial(self._apply, {})), *typed)

    @property
    def _table(self) -> Table:
        return self._running.table

    async def _apply(self, instead: Json) -> None:
        values: Json = {name: field.value for name, field in self._fields.items()}
        numbers = (
            p.name for p in self._override.parameters if p.kind == "number" and p is not self._item
        )
        values |= {name: _amount(values[name]) for name in numbers}
        values |= {name: extras.value for name, extras in self._extras.items()} | instead
        uses = [values]
        if self._subject:
            chosen = self._fighters or values[self._subject.name]
            listed = chosen if isinstance(chosen, Sequence) else [chosen]
            uses = [values | {self._subject.name: who} for who in listed or [None]]
        if self._item and self._fighters[1:] and values[self._item.name]:
            uses = self._with_own_places(self._item, uses)
        name, sparing = self._override.name, len(self._fighters) > 1
        await self._running.play(lambda table: table.override(name, *uses, sparing=sparing))

    def _with_own_places(self, item: ItemParameter, uses: list[Json]) -> list[Json]:
        """It was picked from the first one's list, and the others' lists may differ."""
        lists = [list(item.items(self._table.fight, who)) for who in self._fighters]
        picked = lists[0][uses[0][item.name] - 1 :][:1]
        pairs = zip(uses, lists, strict=True)
        return [
            use | {item.name: own.index(name) + 1}
            for use, own in pairs
            for name in picked
            if name in own
        ] or uses

    def _field(self, parameter: Parameter) -> Field:
        label, default = parameter.label, parameter.default
        if parameter is self._item:
            return Pick(Sense("page", "Which one"), {}, None)
        if parameter.kind == "text":
            return text_field(label).classes("whole-row" if parameter.default is None else "")
        if parameter.kind == "number":
            shown = "" if default is None else str(default)
            return text_field(label, shown, Message("a number, or dice such as 1d6"))
        options = self._options(parameter)
        if parameter is self._subject and not self._item:
            return self._several(label, options)
        if default is None and parameter.kind != "fighter":
            default = next(iter(options), None)
        if len(options) <= (_MOST_FIGHTERS if parameter.kind == "fighter" else _MOST_IN_A_ROW):
            return Pick(label, options, default)
        return choice_field(label, options, default if default in options else None)

    def _options(self, parameter: Parameter) -> Mapping[Any, Text]:
        """Beside fighters who are given, a side or another fighter is one that is not theirs."""
        fight, given = self._table.fight, self._fighters
        if parameter.kind == "fighter":
            others = (who for who in self._table.fighters() if who not in given)
            there = (who for who in others if not given or fight.fate(who) in (ACTIVE, HELPLESS))
            own = {fight.lineup.members[who].side for who in given}
            allies_first = sorted(there, key=lambda who: fight.lineup.members[who].side not in own)
            return {who: fight.lineup.name(who) for who in allies_first}
        if parameter.kind == "side":
            own = {fight.lineup.members[who].side for who in given}
            return {
                side: name for side, name in side_names(fight.lineup).items() if side not in own
            }
        return {name: word.label for name, word in (parameter.options or {}).items()}

    def _several(self, label: Text, options: Mapping[int, Text]) -> ui.select:
        fight = self._table.fight

        def whole_side(side: int) -> None:
            there = (
                who for who in self._table.fighters(side) if fight.fate(who) in (ACTIVE, HELPLESS)
            )
            field.value = list(dict.fromkeys([*field.value, *there]))

        with Node("div", "whole-row"):
            field = choice_field(label, options, [], multiple=True).props("use-chips")
            for side, name in side_names(fight.lineup).items():
                button(
                    Message("+ all: {side}", side=name), partial(whole_side, side), "quiet small"
                )
        return field

    def _offer_items(self, who: int | None) -> None:
        assert self._item
        field = self._fields[self._item.name]
        assert isinstance(field, Pick)
        names = {} if who is None else dict(enumerate(self._item.items(self._table.fight, who), 1))
        field.offer(names, min(names, default=None))


def _carry_over(field: Field, entered: dict[Text, Any], label: Text) -> None:
    if label in entered and isinstance(field, ui.input):
        field.value = entered[label] if isinstance(entered[label], str) else field.value
    elif label in entered and not isinstance(field, ui.input):
        given = entered[label] if isinstance(entered[label], list) else [entered[label]]
        if known := [value for value in given if value in field.options]:
            field.value = known if isinstance(field, ui.select) and field.multiple else known[0]
    on_change(field, lambda value: entered.update({label: value}))


def _amount(typed: str | None) -> int | str | None:
    """Whatever is no whole number is left for the table to roll, or to refuse."""
    plain = (typed or "").strip().replace("−", "-")
    number = number_of(plain)
    return plain or None if number is None else number
