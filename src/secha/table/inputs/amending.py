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
from secha.core.messages import Message, Sense, Text, joined, say
from secha.core.names import LANGUAGES, Name, fold
from secha.core.protocol import RuleSet
from secha.core.schema import Reading, shapes_of, split_count
from secha.core.views import ItemParameter, Override, Parameter, TextParameter, Word
from secha.formats.catalogues import check_entry, check_fighter
from secha.table import events

Values = Mapping[str, Any]
Amended = tuple[Lineup, list[Event]]

_WHO = Parameter("who", "fighter", Sense("amend", "Fighter"))
_ALSO_TYPED = {"hp": ("max hp", "maximum hp", "максимум хп"), "armour": ("armor", "доспех")}
_MOST_GIVEN = 20


class NumberOrName(TextParameter):
    """A text that is rolled, if it is dice."""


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
            Message("Give him a weapon of the catalogue, or something to use up."),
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
                NumberOrName("value", "text", Sense("amend", "New value")),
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
    said = (say(label, language).lower() for language in LANGUAGES)
    return Word(label, (key, *said, *_ALSO_TYPED.get(key, ())))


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
    gear, (heading, _, rest) = rules.amendable.gear, typed.partition(":")
    headed = [key for key in gear if rest and fold(heading) in _word_for(rules, key).typed]
    sections, (name, count) = headed or gear, split_count(rest.strip() if headed else typed)
    worn = (catalogue.find(key, name) for key in rules.sections.keys() - {*gear, "fighters"})
    if not headed and any(worn):
        namesakes = (_word_for(rules, key).label for key in gear if catalogue.find(key, name))
        others = (Message("or type “{list}: {name}”", list=one, name=name) for one in namesakes)
        raise SechaError(joined([Message("what is worn is set by “change”"), *others], "; "), name)
    if not 1 <= count <= _MOST_GIVEN:
        raise SechaError(
            Message("give a whole number from {low} to {high}", low=1, high=_MOST_GIVEN), name
        )
    spellings = (name, name.removesuffix("s"))
    found = [(key, one) for one in spellings for key in sections if catalogue.find(key, one)]
    faults = []
    for key, text in found or [(key, name) for key in sections]:
        try:
            entry = check_entry(rules, key, text, Reading(catalogue))
            return {"key": key, "entry": entry, "count": count}
        except SechaError as error:
            faults.append(error)
    raise max(faults, key=lambda fault: len(str(fault)))  # one that suggests a name says the most


def _give(rules: RuleSet, fight: Fight, lineup: Lineup, values: Values) -> Amended:
    who, key, item = values["who"], values["item"]["key"], values["item"]["entry"]
    entry, count = _entry(rules, fight, lineup, who), values["item"].get("count", 1)
    lineup = _with(rules, lineup, who, entry | {key: [*entry.get(key, ()), *[item] * count]})
    return lineup, [events.Handed(events.stored(Name.of(item)), to=who)] * count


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
    model, label = rules.sections["fighters"], _word_for(rules, key).label
    if value.startswith("+"):
        raise SechaError(Message("give the new value, not what is added to it"), label)
    before = _entry(rules, fight, lineup, who)
    try:
        lineup = _with(rules, lineup, who, model.built_on(before, {key: value}))
    except SechaError as error:  # it names the file's key
        raise SechaError(error.cause, label) from None
    caveat = joined(model.caveats(before, lineup.entry(who)), " ")
    return lineup, [events.Changed(who, _stored(label), value, _stored(caveat))]


def _stored(text: Text) -> events.StoredName:
    return events.stored(Name("", *(say(text, language) for language in LANGUAGES)))


def _go_over(fight: Fight, lineup: Lineup, values: Values) -> Amended:
    """Those whom he may summon go with him."""
    who, side = values["who"], values["side"]
    if lineup.members[who].side == side:
        raise SechaError(Message("he is on that side already"), lineup.name(who))
    members = enumerate(lineup.members)
    moved = (replace(m, side=side) if who in (n, m.summoner) else m for n, m in members)
    return replace(lineup, members=tuple(moved)), [events.WentOver(who, side)]
