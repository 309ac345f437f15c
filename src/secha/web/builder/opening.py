"""Leaving a page for the builder, or for a fight."""

from functools import partial
from typing import NamedTuple

from nicegui import ui

from secha.core.errors import SechaError
from secha.core.messages import Message, Sense, Text, joined
from secha.core.protocol import RuleSet
from secha.formats.encounters import parse_encounter
from secha.formats.importing import Imported, import_fighters
from secha.session.drafts import AdventureDraft, Draft
from secha.web.fighters.entries import draw_warnings
from secha.web.fighters.reviewing import Corrections, draw_review
from secha.web.widgets.buttons import button
from secha.web.widgets.dialogs import confirm, dialog
from secha.web.widgets.fields import submit
from secha.web.widgets.files import Files
from secha.web.widgets.handlers import Handler
from secha.web.widgets.nodes import Node
from secha.web.widgets.regions import Region


class _Words(NamedTuple):
    """What differs between the builder of an encounter and that of an adventure."""

    address: str
    title: Text
    own: Text
    new: Text
    odds: Text
    start: Text
    set_aside: Text


WORDS: dict[type[Draft], _Words] = {
    Draft: _Words(
        "/build",
        Sense("page", "Encounter"),
        Message("Your own encounter"),
        Message("New encounter"),
        Message("The chance to win"),
        Message("Start the fight"),
        Message("Set aside the encounter in the builder? It is not saved as a file."),
    ),
    AdventureDraft: _Words(
        "/adventure",
        Sense("adventure", "Adventure"),
        Message("Your own adventure"),
        Message("New adventure"),
        Message("Will the party survive the evening?"),
        Message("Run the adventure"),
        Message("Set aside the adventure that you built? It is not saved as a file."),
    ),
}


def open_draft(draft: Draft) -> None:
    """In the builder, asking first if unsaved work lies there."""

    def go() -> None:
        draft.store()
        ui.navigate.to(WORDS[type(draft)].address)

    if (old := draft.stored()) and old.edited:
        confirm(WORDS[type(draft)].set_aside, Sense("page", "Replace"), go)
    else:
        go()


def start_afresh(kind: type[Draft], rules: RuleSet) -> tuple[Text, Handler]:
    """A button's label and its handler."""
    return joined([WORDS[kind].new, rules.title], ": "), partial(open_draft, kind.empty(rules))


def open_files(files: Files) -> None:
    """An encounter or an adventure; or else fighters in any format, for one side of a new one."""
    (name, content), *others = files.items()
    try:
        encounter = None if others else parse_encounter(content, name)
    except SechaError:
        encounter = None
    if encounter is None:
        _offer_fighters(files)
    elif encounter.warnings:
        with dialog(name, "wide"):
            draw_warnings(encounter.warnings)
            submit(Sense("page", "Open"), partial(open_draft, Draft.of(encounter)))
    else:
        open_draft(Draft.of(encounter))


def _offer_fighters(files: Files) -> None:
    """The first file tells whose rules they are."""
    found: dict[str, Imported] = {}
    reviews: dict[str, Region[Imported]] = {}
    corrections: Corrections = {}

    def read(name: str, dialect: str | None = None) -> None:
        rules = next((first.rules.name for first in found.values()), None)
        try:
            found[name] = import_fighters(files[name], rules, name, dialect=dialect)
        except SechaError:
            if name.lower().endswith(".toml"):
                parse_encounter(files[name], name)  # its own fault says more
            raise
        if name in reviews:
            reviews[name].show(found[name])

    def muster(side: int) -> None:
        draft = Draft.empty(rules)
        for one in found.values():
            draft.add_fighters(draft.sides()[side], one.fighters)
        open_draft(draft)

    for name in files:
        read(name)
    rules = found[name].rules
    with dialog(joined([joined(files), rules.title], " · "), "wide"):
        for name in files:
            review = partial(draw_review, overrule=partial(read, name), made=corrections)
            reviews[name] = Region(review)
            reviews[name].show(found[name])
        with Node("div", "buttons end"):
            button(Message("These are the foes"), partial(muster, 1), once=True)
            button(Message("This is the party"), partial(muster, 0), "primary", once=True)


def go_to_fight(number: int) -> None:
    ui.navigate.to(f"/fight/{number}")
