"""Fighters and rosters as a list shows them, and what was assumed in reading them."""

import re
from collections.abc import Sequence

from secha.core.languages import current_language
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text, joined, say
from secha.core.names import Name
from secha.core.protocol import RuleSet
from secha.core.views import in_brief
from secha.formats.resting import on_parade
from secha.formats.rosters import Roster
from secha.web.widgets.nodes import Node, more, remark, words

_MOST_MEMBERS = 12
MOST_LISTED = 40
_MOST_WARNINGS = 100
_LONG_LIST = re.compile(r"((?:\b\d+, ){11}\d+,)(?: \d+,)* \d+")
"""Of numbers, such as a horde's hit points."""


def draw_entry(rules: RuleSet, entry: Json) -> None:
    """A checked fighter on one line, in his rule set's notation."""
    name = say(Name.of(entry))
    nameless = entry | Name("X", "X", "X").to_json()  # since a notation may quote his own
    line = rules.notation(nameless, current_language()).removeprefix("X")
    if (count := entry.get("count", 1)) > 1:  # which the list shows apart
        line = line.replace(f" ×{count}", "", 1)
    with Node("span", "about"):
        words(name, "name")
        brief = _LONG_LIST.sub(r"\1 …", line.lstrip(" :,;"))
        mends = (rules.healed, rules.restocked, rules.restored)
        mended = [whole for mend in mends if (whole := mend(entry)) != entry]
        hides = any(rules.notation(whole, "en") == rules.notation(entry, "en") for whole in mended)
        words(brief, "details worn" if mended and not hides else "details")
        if hides:
            words(_as_he_is(rules, entry), "details worn")
        words(_powers(rules, entry, line), "details powers")
        for note in entry.get("notes", ()):
            words("" if note in line else note, "details note")


def _powers(rules: RuleSet, entry: Json, line: str) -> Text:
    """In brief; and by their names those that he may use, unless his notation has them."""
    abilities = rules.abilities(entry)
    usable = (one.name for one in abilities if not one.brief and isinstance(one.name, Name))
    return joined([in_brief(abilities), *(name for name in usable if say(name) not in line)], "; ")


def _as_he_is(rules: RuleSet, entry: Json) -> Text:
    """For a notation that gives a fighter whole, and so hides what the last fight has cost him."""
    card = rules.board(on_parade(rules, [entry])).cards[0]
    state = joined([card.vitals, card.status, *(one.label for one in card.conditions)])
    return joined([Sense("page", "Now"), joined([state, joined(card.gear)], " · ")], ": ")


def times(entry: Json) -> str:
    return f"×{entry['count']}" if entry.get("count", 1) > 1 else ""


def counted(entry: Json) -> Text:
    return joined([Name.of(entry), times(entry)], " ")


def members(roster: Roster) -> Text:
    """It is not checked yet, and so a fighter may lack even a name."""
    names = (Name.of({"name": ""} | entry) for entry in roster.fighters[:_MOST_MEMBERS])
    return joined([*names, more(len(roster.fighters) - _MOST_MEMBERS)])


def draw_warnings(warnings: Sequence[Text]) -> None:
    if warnings:
        Node("h3", "", Message("What was assumed"))
        listed = [*warnings[:_MOST_WARNINGS], more(len(warnings) - _MOST_WARNINGS)]
        remark(joined(listed, "\n"), "warning_amber")
