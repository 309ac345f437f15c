"""What is kept of a fight: its log, its survivors, and the whole of it as a file."""

import json
from functools import partial

from secha.core.languages import current_language
from secha.core.messages import Message, Sense, Text, say
from secha.session.sight import Sight
from secha.table import saved
from secha.table.table import Table
from secha.text.logs import FORMS
from secha.web.builder.rosters import RosterDialog, keep_roster
from secha.web.widgets.dialogs import closing, dialog
from secha.web.widgets.fields import choice_field, on_change, submit, switch, text_field
from secha.web.widgets.files import download
from secha.web.widgets.nodes import words
from secha.web.widgets.sides import side_names

_FORMS: dict[str, tuple[Text, str]] = {
    "html": (Message("A web page"), ".html"),
    "text": (Message("Plain text"), ".txt"),
    "markdown": ("Markdown", ".md"),
    "bbcode": (Message("BBCode, for forums"), ".txt"),
    "json": ("JSON", ".json"),
}


def export_log(table: Table) -> None:
    def export() -> None:
        sight = Sight.of_all(_as_it_stands(table), bool(players.value))
        if form.value in FORMS:
            text = sight.document(language.value).written(form.value)
        else:
            text = json.dumps(sight.to_json(language.value), ensure_ascii=False, indent=2)
        download(text, say(table.title), _FORMS[form.value][1])

    with dialog(Message("Export the log")) as box:
        labels = {name: label for name, (label, _) in _FORMS.items()}
        form = choice_field(Sense("page", "Format"), labels, "html")
        languages = {"en": "English", "ru": "Русский"}
        language = choice_field(Sense("page", "Language"), languages, current_language())
        players = switch(Message("For the players, without secrets"), False)
        submit(Sense("page", "Download"), closing(box, export))


def export_fight(fight: saved.SavedFight) -> None:
    download(saved.export_fight(fight.path), say(fight.title), saved.SUFFIX)


def save_survivors(table: Table) -> None:
    def save() -> None:
        roster = _as_it_stands(table).survivors(side.value, name.value or "")
        keep_roster(roster, then=partial(RosterDialog, roster.name))

    sides = side_names(table.fight.lineup)
    first = next((side for side in sides if table.moment.seating.sides[side].by_person), 0)
    with dialog(Message("Save the survivors")) as box:
        words(Message("They keep their wounds and what they have left, for the next fight."))
        side = choice_field(Sense("page", "Side"), sides, first)
        name = text_field(Message("The roster's name"), say(sides[first]))
        on_change(side, lambda chosen: name.set_value(say(sides[chosen])))
        submit(Sense("page", "Save"), closing(box, save), name)


def _as_it_stands(table: Table) -> Table:
    """Play may have gone on since a dialog was opened."""
    return Table(table.path)
