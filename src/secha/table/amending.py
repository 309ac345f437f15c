"""Overrides that any rule set gets if it can take a changed lineup: gear, numbers and sides."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any

from secha.core.catalogue import Catalogue
from secha.core.errors import SechaError
from secha.core.events import Event
from secha.core.fight import Fight
from secha.core.lineup import Json, Lineup
from secha.core.messages import Message, Sense, say
from secha.core.names import LANGUAGES, Name
from secha.core.protocol import RuleSet
from secha.core.schema import Reading, shapes_of
from secha.core.views import ItemParameter, Override, Parameter, TextParameter, Word
from secha.formats.catalogues import check_entry, check_fighter
from secha.table import events

Values = Mapping[str, Any]
Amended = tuple[Lineup, list[Event]]

_WHO = Parameter("who", "fighter", Sense("amend", "Fighter"))


@cache
def overrides_of(rules: RuleSet) -> tuple[Override, ...]:
    """Its own, and those that it gets here."""
    if not rules.amendable:
        return tuple(rules.overrides)
    gift = TextParameter(
        "item",
        "text",
        Sense("amend", "What"),
        read=partial(_gift, rules),
        offered=rules.amendable.gear,
    )
    item = ItemParameter(
        "item",
        "number",
        Sense("amend", "What"),
        low=1,
        items=lambda fight, who: [Name.of(one) for *_, one in _gear(rules, fight, who)],
    )
    keys = {key: _word_for(rules, key) for key in rules.amendable.numbers}
    return (
        *rules.overrides,
        Override(
            "give",
            Word(Sense("amend", "give"), ("give", "дать", "выдать")),
            Message("Give him a weapon, potion or spell of the catalogue."),
            (_WHO, gift),
            amend=partial(_give, rules),
        ),
        Override(
            "take",
            Word(Sense("amend", "take away"), ("take", "забрать", "отнять")),
            Message("Take away one piece of what he has."),
            (_WHO, item),
            amend=partial(_take, rules),
        ),
        Override(
            "hand",
            Word(Sense("amend", "hand over"), ("hand", "передать")),
            Message("He hands one piece to another. It takes no action."),
            (_WHO, item, Parameter("to", "fighter", Sense("amend", "To whom"))),
            amend=partial(_take, rules),
        ),
        Override(
            "change",
            Word(Sense("amend", "change a number"), ("change", "изменить")),
            Message("Change a number on his sheet. His wounds stay."),
            (
                _WHO,
                Parameter("key", "option", Sense("amend", "Which number"), keys),
                TextParameter("value", "text", Sense("amend", "New value")),
            ),
            amend=partial(_change, rules),
        ),
        Override(
            "side",
            Word(Sense("amend", "change sides"), ("side", "сторона")),
            Message("He goes over to another side, which plays him from its next turn."),
            (_WHO, Parameter("side", "side", Sense("amend", "Side"))),
            amend=_go_over,
        ),
    )


def _word_for(rules: RuleSet, key: str) -> Word:
    label = shapes_of(rules.sections["fighters"])[key].label
    return Word(label, (key, *(say(label, language).lower() for language in LANGUAGES)))


def _entry(rules: RuleSet, fight: Fight, lineup: Lineup, who: int) -> Json:
    """His own, with his gear as it stands now. His wounds are the fight's to keep."""
    if lineup.members[who].entry != fight.lineup.members[who].entry:
        return lineup.entry(who)  # this very input has changed it
    entry = rules.healed(rules.survivor(fight, who))
    return {key: value for key, value in entry.items() if key != "count"}


def _with(rules: RuleSet, lineup: Lineup, who: int, entry: Json) -> Lineup:
    return lineup.with_entry(who, check_fighter(rules, entry))


def _gear(rules: RuleSet, fight: Fight, who: int) -> list[tuple[str, int, Json]]:
    """What he has left, each with its list and its place there."""
    assert rules.amendable
    entry, split = rules.survivor(fight, who), rules.amendable.split
    listed = (
        (key, n, one) for key in rules.amendable.gear for n, one in enumerate(entry.get(key, ()))
    )
    return [(key, place, one) for key, place, one in listed if split(key, one)[0]]


def _gift(rules: RuleSet, typed: str, catalogue: Catalogue) -> Json:
    """A name is sought in every section, before the rules' notation is tried on it."""
    assert rules.amendable
    sections = rules.amendable.gear
    faults = []
    for key in [key for key in sections if catalogue.find(key, typed)] or sections:
        try:
            return {"key": key, "entry": check_entry(rules, key, typed, Reading(catalogue))}
        except SechaError as error:
            faults.append(error)
    raise max(faults, key=lambda fault: len(str(fault)))  # one that suggests a name says the most


def _give(rules: RuleSet, fight: Fight, lineup: Lineup, values: Values) -> Amended:
    who, key, item = values["who"], values["item"]["key"], values["item"]["entry"]
    entry = _entry(rules, fight, lineup, who)
    lineup = _with(rules, lineup, who, entry | {key: [*entry.get(key, ()), item]})
    return lineup, [events.Handed(events.stored(Name.of(item)), to=who)]


def _take(rules: RuleSet, fight: Fight, lineup: Lineup, values: Values) -> Amended:
    assert rules.amendable
    who, to, gear = values["who"], values.get("to"), _gear(rules, fight, values["who"])
    if values["item"] > len(gear):
        raise SechaError(Message("he has no such thing"), lineup.name(who))
    if to == who:
        raise SechaError(Message("he has it already"), lineup.name(who))
    key, place, item = gear[values["item"] - 1]
    entry, (piece, rest) = _entry(rules, fight, lineup, who), rules.amendable.split(key, item)
    left = [*entry[key][:place], *filter(None, [rest]), *entry[key][place + 1 :]]
    lineup = _with(rules, lineup, who, entry | {key: left})
    name = events.stored(Name.of(item))
    if to is None:
        return lineup, [events.Handed(name, who)]
    lineup, _ = _give(rules, fight, lineup, {"who": to, "item": {"key": key, "entry": piece}})
    return lineup, [events.Handed(name, who, to)]


def _change(rules: RuleSet, fight: Fight, lineup: Lineup, values: Values) -> Amended:
    who, key, value = values["who"], values["key"], values["value"]
    entry = rules.sections["fighters"].built_on(_entry(rules, fight, lineup, who), {key: value})
    label = _word_for(rules, key).label
    named = Name("", *(say(label, language) for language in LANGUAGES))
    return _with(rules, lineup, who, entry), [events.Changed(who, events.stored(named), value)]


def _go_over(fight: Fight, lineup: Lineup, values: Values) -> Amended:
    """Those whom he may summon go with him."""
    who, side = values["who"], values["side"]
    if lineup.members[who].side == side:
        raise SechaError(Message("he is on that side already"), lineup.name(who))
    members = enumerate(lineup.members)
    moved = (replace(m, side=side) if who in (n, m.summoner) else m for n, m in members)
    return replace(lineup, members=tuple(moved)), [events.WentOver(who, side)]
