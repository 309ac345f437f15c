"""The review of an import: each phrase beside what it became, and a way to correct that."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from secha.core.errors import clipped
from secha.core.limits import LONGEST_NAME
from secha.core.lineup import Json
from secha.core.messages import Message, Plural, Sense, say
from secha.core.names import Name
from secha.core.review import Finding, Verdict, is_summary
from secha.core.schema import Model, inner_model
from secha.formats.importing import Imported
from secha.web.fighters.editing import checked, edit_entry
from secha.web.fighters.entries import MOST_LISTED, draw_entry, draw_warnings, times
from secha.web.widgets.buttons import button
from secha.web.widgets.fields import choice_field, on_change
from secha.web.widgets.nodes import Node, folded, icon, more, words
from secha.web.widgets.regions import Region

Reviewed = tuple[Json, tuple[Finding, ...]]
Route = tuple[str | int, ...]
Corrections = dict[str, Reviewed]
"""By the fighter as he was read, so that they outlast a change elsewhere in the text."""

_SYMBOLS = {
    Verdict.UNREAD: "error_outline",
    Verdict.ASSUMED: "help_outline",
    Verdict.READ: "check",
    Verdict.IDLE: "remove",
}
_CORRECTED = Sense("review", "corrected by you")
_LONGEST_IDLE = 160
_POWERS = "powers"


def draw_review(found: Imported, overrule: Callable[[str], object], made: Corrections) -> None:
    """A correction replaces the fighter in `found`. `overrule` reads it in another dialect."""
    Node("h3", "", Message("Read as: {format}", format=found.format))
    if found.dialect:
        games = choice_field(Message("Whose numbers"), found.rules.dialects(), found.dialect)
        on_change(games, overrule)
    with Node("div", "items"):
        for at in range(min(len(found.fighters), MOST_LISTED)):
            _Fighter(found, at, made)
    words(more(len(found.fighters) - MOST_LISTED), "hint")
    all_shown = len(found.fighters) <= MOST_LISTED
    draw_warnings([one for one in found.warnings if not (all_shown and is_summary(one))])


class _Fighter:
    def __init__(self, found: Imported, at: int, made: Corrections) -> None:
        self._found, self._at, self._made = found, at, made
        self._model = found.rules.sections["fighters"]
        self._as_read = repr(found.fighters[at])
        self._region: Region[Reviewed] = Region(self._draw, "reviewed")
        self._show(made.get(self._as_read, (found.fighters[at], found.reviews[at])))

    def _show(self, reviewed: Reviewed) -> None:
        self._entry, self._findings = reviewed
        self._found.fighters[self._at] = self._entry
        self._region.show(reviewed)

    def _draw(self, reviewed: Reviewed) -> None:
        entry, findings = reviewed
        with Node("div", "item"):
            draw_entry(self._found.rules, entry)
            words(times(entry))
        if not findings:
            return
        unread = sum(found.verdict == Verdict.UNREAD for found in findings)
        title = Plural("{n} phrase was not understood", "{n} phrases were not understood", unread)
        opened = bool(unread) or len(self._found.fighters) == 1 or self._as_read in self._made
        with (
            folded(title if unread else Message("How it was read"), "hint", opened),
            Node("ul", "findings", aria_label=Name.of(entry)),
        ):
            for found in findings:
                self._draw_finding(found)

    def _draw_finding(self, found: Finding) -> None:
        source = (
            clipped(found.source, _LONGEST_IDLE) if found.verdict == Verdict.IDLE else found.source
        )
        with Node("li", found.verdict.value):
            with Node(
                "span", role="img", title=found.verdict.label, aria_label=found.verdict.label
            ):
                icon(_SYMBOLS[found.verdict])
            Node("span", "source", source or Sense("review", "(not given)"))
            Node("span", "", found.became)
            label = Message("Correct: {phrase}", phrase=clipped(found.source or say(found.became)))
            button(label, partial(self._correct, found), "bare quiet", symbol="edit")

    def _correct(self, found: Finding) -> None:
        """Open the item that the phrase became, a new power for a note, or else the fighter."""
        rules = self._found.rules
        model, item, route = _follow(self._model, self._entry, found.route)
        if not route and found.verdict == Verdict.UNREAD and _POWERS in rules.sections:
            model = rules.sections[_POWERS]
            item = {"name": clipped(found.source.partition(":")[0], LONGEST_NAME // 2)}
            route = (_POWERS, len(self._entry.get(_POWERS, ())))
        edit_entry(rules, model, item, partial(self._put, found, route))

    def _put(self, found: Finding, route: Route, item: Json) -> None:
        entry = _replaced(self._entry, route, item)
        if route and found.verdict == Verdict.UNREAD:
            entry["notes"] = [note for note in entry.get("notes", ()) if note != found.source]
        entry = checked(self._found.rules, self._model, entry)
        mended = replace(found, verdict=Verdict.READ, became=_CORRECTED, route=route)
        findings = tuple(mended if one is found else one for one in self._findings)
        self._made[self._as_read] = entry, findings
        self._show((entry, findings))


def _follow(model: type[Model], table: Json, route: Route) -> tuple[type[Model], Json, Route]:
    """The innermost table on a route that is still there, and the route to it."""
    match route:
        case (str(key), int(at), *rest) if at < len(table.get(key, ())):
            if inner := inner_model(model, key):
                inner, item, further = _follow(inner, table[key][at], tuple(rest))
                return inner, item, (key, at, *further)
    return model, table, ()


def _replaced(table: Json, route: Route, item: Json) -> Json:
    """An index past a list's end lengthens it."""
    match route:
        case (str(key), int(at), *rest):
            held = table.get(key, [])
            new = _replaced(held[at], tuple(rest), item) if rest else item
            return table | {key: [*held[:at], new, *held[at + 1 :]]}
    return item
