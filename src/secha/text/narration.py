"""A fight's events as lines of its log, for any rule set."""

from collections.abc import Iterable

from secha.core.events import Event, FightEnded, RoundBegan
from secha.core.fight import DRAW, ONGOING, REMOVED, UNDECIDED, Fight
from secha.core.lineup import Json, Lineup
from secha.core.messages import Message, Text
from secha.core.protocol import RuleSet
from secha.core.views import Line

_OUTCOMES = {DRAW: "draw", UNDECIDED: "undecided", ONGOING: "ongoing"}


def read_event(rules: RuleSet, data: Json) -> Event | None:
    """A stored event of the core or the rule set; None if it is of neither."""
    event_types: list[type[Event]] = [RoundBegan, FightEnded, *rules.events]
    for event_type in event_types:
        if event_type.kind == data["type"]:
            return event_type.from_json(data)
    return None


def narrate(rules: RuleSet, event: Event, fight: Fight) -> Line | None:
    if isinstance(event, RoundBegan):
        return Line(rules.round_name(event.number), "heading")
    if isinstance(event, FightEnded):
        return Line(verdict(event.result, fight.lineup), "verdict")
    return rules.narrate(event, fight)


def narration(rules: RuleSet, events: Iterable[Event], fight: Fight) -> list[Line]:
    return [line for event in events if (line := narrate(rules, event, fight))]


def verdict(result: int, lineup: Lineup) -> Text:
    if result >= 0:
        return Message("Victory: {side}", side=lineup.side_name(result))
    return Message("The fight is a draw") if result == DRAW else Message("The fight is undecided")


def fight_json(rules: RuleSet, fight: Fight, events: Iterable[Json]) -> Json:
    """What `fight --json` and `log --json` print. Events name fighters by `id`."""
    lineup, events = fight.lineup, list(events)
    named = {event.get("who") for event in events}
    fighters = [
        {"id": who, "name": member.name.text, "side": lineup.side_name(member.side).text}
        | rules.standing(fight, who)
        for who, member in enumerate(lineup.members)
        if member.summoner is None or who in named or fight.fate(who) != REMOVED
    ]
    return {
        "rules": rules.name,
        "winner": lineup.side_name(fight.result).text if fight.result >= 0 else None,
        "outcome": _OUTCOMES.get(fight.outcome(), "victory"),
        "rounds": fight.round,
        "events": events,
        "fighters": fighters,
    }
