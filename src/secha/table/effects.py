"""The effects that the game master has lately improvised, and keeping one for good."""

from contextlib import suppress

from secha.core.errors import SechaError
from secha.core.lineup import Json
from secha.core.messages import Message, Text
from secha.core.views import TextParameter
from secha.formats.catalogues import add_to_catalogue
from secha.table.history import History
from secha.table.inputs.checks import checked_name

_RECENT = "effects.recent"
_MOST = 6


def recent(table: History) -> list[tuple[str, Json]]:
    """The latest first: each as it was typed, if it was, and as a catalogue would hold it."""
    return [(typed, entry) for typed, entry in table.setting(_RECENT, [])]


def remember(table: History, typed: str | Json, entry: Json) -> None:
    before = recent(table)
    known = next((text for text, other in before if other == entry), "")
    latest = (typed if isinstance(typed, str) else known, entry)
    with suppress(SechaError):  # the input itself is saved
        table.set_setting(_RECENT, [latest, *(one for one in before if one[1] != entry)][:_MOST])


def latest(table: History) -> Json:
    for _, entry in recent(table):
        return entry
    raise SechaError(Message("no effect has been used in this fight yet"))


def keep(table: History, entry: Json, name: str = "") -> list[Text]:
    """In the user's catalogue, under its own name or another. Returns any warnings."""
    parameters = (p for override in table.rules.overrides for p in override.parameters)
    text = next(p for p in parameters if isinstance(p, TextParameter) and p.section)
    if name.strip():
        unnamed = {key: value for key, value in entry.items() if not key.startswith("name")}
        entry = {"name": checked_name(name)} | unnamed
    if any(table.rules.catalogue.find(section, entry["name"]) for section in text.offered):
        cause = Message("the rules have one of this name; give it another")
        raise SechaError(cause, entry["name"])
    warnings: list[Text] = []
    add_to_catalogue(table.rules, [entry], warnings, text.section)
    return warnings
