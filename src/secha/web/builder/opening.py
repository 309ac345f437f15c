"""Leaving a page for the builder, or for a fight."""

from functools import partial
from typing import NamedTuple

from nicegui import ui

from secha.core.errors import SechaError
from secha.core.messages import Message, Sense, Text, joined
from secha.core.protocol import RuleSet
from secha.formats.encounters import parse_encounter
from secha.formats.importing import import_fighters
from secha.session.drafts import AdventureDraft, Draft
from secha.web.fighters.entries import draw_warnings
from secha.web.fighters.pasting import Paste
from secha.web.widgets.buttons import button
from secha.web.widgets.dialogs import confirm, dialog
from secha.web.widgets.fields import submit
from secha.web.widgets.files import Files
from secha.web.widgets.handlers import Handler
from secha.web.widgets.nodes import Node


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


async def open_files(files: Files) -> None:
    """An encounter or an adventure; or else fighters in any format, for one side of a new one."""
    (name, content), *others = files.items()
    try:
        encounter = parse_encounter(content, name)
    except SechaError as not_an_encounter:
        try:
            rules = import_fighters(content, None, name).rules
        except SechaError as error:
            raise (not_an_encounter if name.lower().endswith(".toml") else error) from None
        await _offer_fighters(files, rules)
        return
    if others:
        raise SechaError(Message("an encounter is opened by itself; drop only this file"), name)
    if encounter.warnings:
        with dialog(name, "wide"):
            draw_warnings(encounter.warnings)
            submit(Sense("page", "Open"), partial(open_draft, Draft.of(encounter)))
    else:
        open_draft(Draft.of(encounter))


async def _offer_fighters(files: Files, rules: RuleSet) -> None:
    async def muster(side: int) -> None:
        draft = Draft.empty(rules)
        draft.add_fighters(draft.sides()[side], await paste.everybody())
        open_draft(draft)

    with dialog(rules.title, "wide"):
        paste = Paste(rules)
        with Node("div", "buttons end"):
            button(Message("These are the foes"), partial(muster, 1), once=True)
            button(Message("This is the party"), partial(muster, 0), "primary", once=True)
    await paste.drop(files)


def go_to_fight(number: int) -> None:
    ui.navigate.to(f"/fight/{number}")
