"""Leaving a page for the builder, or for a fight."""

from functools import partial

from nicegui import ui

from secha.core.adventure import Adventure
from secha.core.errors import SechaError
from secha.core.messages import Message, Sense, joined
from secha.core.names import Name
from secha.formats.encounters import parse_encounter
from secha.formats.importing import Imported, import_fighters
from secha.session.drafts import Draft
from secha.web.builder.draft import AdventureDraft, open_adventure
from secha.web.fighters.entries import draw_warnings
from secha.web.fighters.reviewing import Corrections, draw_review
from secha.web.widgets.buttons import button
from secha.web.widgets.dialogs import confirm, dialog
from secha.web.widgets.fields import submit
from secha.web.widgets.nodes import Node
from secha.web.widgets.regions import Region


def put_on_the_bench(draft: Draft) -> None:
    """Open an encounter in the builder, asking first if unsaved work lies there."""

    def go() -> None:
        draft.store()
        ui.navigate.to("/build")

    if (old := Draft.stored()) and old.edited:
        question = Message("Set aside the encounter in the builder? It is not saved as a file.")
        confirm(question, Sense("page", "Replace"), go)
    else:
        go()


def open_file(name: str, content: bytes) -> None:
    """An encounter or an adventure; or else fighters in any format, for one side of a new one."""
    try:
        encounter = parse_encounter(content, name)
    except SechaError:
        _offer_fighters(name, content)
        return

    def take_up() -> None:
        if isinstance(encounter, Adventure):
            open_adventure(AdventureDraft(encounter.data))
        else:
            put_on_the_bench(Draft.of(encounter))

    if not encounter.warnings:
        take_up()
        return
    with dialog(name, "wide"):
        draw_warnings(encounter.warnings)
        submit(Sense("page", "Open"), take_up)


def _offer_fighters(name: str, content: bytes) -> None:
    def muster(side: int) -> None:
        draft = Draft.empty(found.rules)
        draft.add_fighters(draft.sides[side], found.fighters)
        put_on_the_bench(draft)

    try:
        found = import_fighters(content, None, name)
    except SechaError:
        if name.lower().endswith(".toml"):
            parse_encounter(content, name)  # its own fault says more
        raise

    def overrule(dialect: str) -> None:
        nonlocal found
        found = import_fighters(content, None, name, dialect=dialect)
        review.show(found)

    corrections: Corrections = {}
    with dialog(joined([name, found.rules.title], " · "), "wide"):
        review: Region[Imported] = Region(lambda read: draw_review(read, overrule, corrections))
        review.show(found)
        with Node("div", "buttons end"):
            button(Message("These are the foes"), partial(muster, 1), once=True)
            button(Message("This is the party"), partial(muster, 0), "primary", once=True)


def go_to_fight(number: int) -> None:
    ui.navigate.to(f"/fight/{number}")


def new_encounter(rules: Name) -> Message:
    return Message("New encounter: {rules}", rules=rules)
