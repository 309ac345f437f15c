"""Leaving a page for the builder, or for a fight."""

from functools import partial

from nicegui import ui

from secha.core.messages import Message, Sense
from secha.core.names import Name
from secha.formats.encounters import parse_encounter
from secha.web.prepare.draft import Draft
from secha.web.prepare.entries import draw_warnings
from secha.web.widgets.dialogs import confirm, dialog
from secha.web.widgets.fields import submit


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


def open_encounter(name: str, content: bytes) -> None:
    encounter = parse_encounter(content, name)
    if not encounter.warnings:
        put_on_the_bench(Draft.of(encounter))
        return
    with dialog(name, "wide"):
        draw_warnings(encounter.warnings)
        submit(Sense("page", "Open"), partial(put_on_the_bench, Draft.of(encounter)))


def go_to_fight(number: int) -> None:
    ui.navigate.to(f"/fight/{number}")


def new_encounter(rules: Name) -> Message:
    return Message("New encounter: {rules}", rules=rules)
