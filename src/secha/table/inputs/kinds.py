"""What each kind of input does. An input is JSON, so that it can be stored and rerolled."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from secha.core.actions import NOBODY, SOMETHING_ELSE, Action
from secha.core.errors import SechaError
from secha.core.events import Event, FightEnded
from secha.core.fight import DRAW, ONGOING, UNDECIDED, Fight
from secha.core.lineup import Json, Lineup
from secha.core.messages import Message
from secha.core.names import Name
from secha.core.questions import Choice, Roll
from secha.table import events
from secha.table.inputs.checks import (
    check_fighters,
    check_going,
    check_side,
    checked_name,
    checked_note,
)
from secha.table.inputs.overriding import carry_out, find_override
from secha.table.inputs.playing import Playing
from secha.table.seating import PERSON

_EXTRA_ROUNDS = 200
_KINDS: dict[str, Callable[..., None]] = {}


def apply(playing: Playing, given: Json) -> None:
    _KINDS[given["do"]](playing, **{key: value for key, value in given.items() if key != "do"})


def _kind(function: Callable[..., None]) -> Callable[..., None]:
    """Its name and parameters are stored with each input, so they stay as they are."""
    _KINDS[function.__name__] = function
    return function


# Play.


@_kind
def begin(playing: Playing, orders: list[Json]) -> None:
    check_going(playing.moment.fight)
    if not playing.moment.paused:
        fight = playing.moment.fight  # as it was before the open step, which may begin a round
        name = playing.moment.rules.round_name(fight.round + fight.between_rounds)
        raise SechaError(Message("already under way"), name)
    check_fighters(playing.moment.fight, [order["actor"] for order in orders])
    playing.update(orders={order["actor"]: Action.from_json(order) for order in orders})
    playing.note_orders(list(playing.moment.orders))
    playing.go(rounds=1)


@_kind
def answer(playing: Playing, answers: dict[str, Json | None], deed: str = "") -> None:
    """Each by its question's key. None leaves a roll to the program."""
    halt = playing.go(rounds=int(playing.moment.paused))
    given, deeds = dict(halt.step.answers), dict(playing.moment.deeds)
    for question in (*halt.questions, *halt.declared):
        if question.key not in answers:
            continue
        value = answers[question.key]
        if isinstance(question, Roll):
            value = value or playing.cup.throw(question.dice, question.so_far).to_json()
        elif value and Action.from_json(value).verb is SOMETHING_ELSE:
            deeds[question.who] = deed and checked_note(deed)
        else:
            deeds.pop(question.who, None)
        assert value is not None
        given[question.key] = value
    step = replace(halt.step, answers=given)
    if interludes := playing.moment.interludes:
        playing.update(interludes=(replace(interludes[0], step=step), *interludes[1:]))
        playing.carry_on()
        return
    playing.update(step=step, deeds=deeds)
    choices = (q for q in (*halt.questions, *halt.declared) if isinstance(q, Choice))
    playing.note_orders([q.who for q in choices if q.is_declaration and q.key in answers])
    playing.go()


@_kind
def auto(playing: Playing) -> None:
    check_going(playing.moment.fight)
    fight = playing.moment.fight
    playing.update(orders={})
    playing.go(rounds=int(fight.between_rounds or fight.round == 0), unattended=True)


@_kind
def finish(playing: Playing) -> None:
    check_going(playing.moment.fight)
    fight = playing.moment.fight.copy()
    if fight.playing_on:
        fight.playing_on = False
        fight.review()
    playing.update(fight=fight, orders={})
    if fight.is_over():
        playing.events.append(FightEnded(fight.outcome(), fight.round))
    else:
        playing.go(rounds=fight.round_limit, unattended=True)


# Seats.


@_kind
def player(
    playing: Playing, sides: list[int], fighters: list[int], name: str, spared: Sequence[int] = ()
) -> None:
    change = {"by_person": True} if name == PERSON else {"by_person": False, "tactic": name}
    event = events.PlayerSet(tuple(sides), tuple(fighters), name)
    members = playing.moment.fight.lineup.members
    kept = [who for who in spared if members[who].side in sides and who not in fighters]
    _reseat(playing, sides, fighters, change, event, kept)


@_kind
def dice(playing: Playing, sides: list[int], fighters: list[int], real: bool) -> None:
    event = events.DiceSet(tuple(sides), tuple(fighters), real)
    _reseat(playing, sides, fighters, {"real_dice": real}, event)


@_kind
def standing(playing: Playing, fighters: list[int], ask: str | None, take: bool | None) -> None:
    check_fighters(playing.moment.fight, fighters)
    moment = playing.moment
    playing.events.append(events.StandingSet(tuple(fighters), ask, take))
    playing.update(seating=moment.seating.with_standing(fighters, ask, take))
    playing.carry_on()


def _reseat(
    playing: Playing,
    sides: list[int],
    fighters: list[int],
    change: Json,
    event: Event,
    spared: Sequence[int] = (),
) -> None:
    check_fighters(playing.moment.fight, fighters)
    moment = playing.moment
    for side in sides:
        check_side(moment.fight, side)
    playing.events.append(event)
    lineup = moment.fight.lineup
    seating = moment.seating.changed(lineup, sides, fighters, **change)
    playing.update(seating=seating.changed(lineup, (), spared, by_person=True))
    playing.carry_on()


# The game master.


@_kind
def override(playing: Playing, name: str, uses: list[Json], sparing: bool = False) -> None:
    """Once for each set of values."""
    carry_out(playing, find_override(playing.moment.rules, name), uses, sparing)


@_kind
def reinforce(playing: Playing, side: int, entries: list[Json]) -> None:
    lineup = playing.moment.fight.lineup
    check_side(playing.moment.fight, side)
    longer = lineup.joined_by((side, entry) for entry in entries)
    arrivals = range(len(lineup.members), len(longer.members))

    def arrive(fight: Fight) -> list[Event]:
        playing.moment.rules.reinforce(fight, longer)
        return [events.Reinforced(side, tuple(arrivals))]

    playing.meddle(arrive)


@_kind
def remove(playing: Playing, fighters: list[int]) -> None:
    check_fighters(playing.moment.fight, fighters)

    def leave(fight: Fight) -> list[Event]:
        for who in fighters:
            fight.remove(who)
        return [events.Removed(tuple(fighters))]

    playing.update(orders={w: o for w, o in playing.moment.orders.items() if w not in fighters})
    playing.meddle(leave)


@_kind
def rename(playing: Playing, who: int, name: str) -> None:
    check_fighters(playing.moment.fight, [who])
    lineup, name = playing.moment.fight.lineup, checked_name(name)
    if any(m.name.answers_to(name) for other, m in enumerate(lineup.members) if other != who):
        raise SechaError(Message("another fighter is called “{name}”", name=name))
    old = lineup.name(who)
    playing.events.append(events.Renamed(who, events.stored(old), name))
    _relabel(playing, lineup.with_member(who, replace(lineup.members[who], name=Name(name))))


@_kind
def hide(playing: Playing, fighters: list[int], hidden: bool) -> None:
    check_fighters(playing.moment.fight, fighters)
    lineup, named = playing.moment.fight.lineup, set(fighters)
    members = (replace(m, hidden=hidden) if n in named else m for n, m in enumerate(lineup.members))
    playing.events.append(events.Concealed(tuple(fighters), hidden))
    _relabel(playing, replace(lineup, members=tuple(members)))


def _relabel(playing: Playing, lineup: Lineup) -> None:
    playing.update(fight=playing.moment.rules.relabelled(playing.moment.fight, lineup))


@_kind
def roll(playing: Playing, expression: str, secret: bool) -> None:
    playing.roll(expression, secret)


@_kind
def note(playing: Playing, text: str, who: int, secret: bool) -> None:
    text = checked_note(text)
    if who != NOBODY:
        check_fighters(playing.moment.fight, [who])
        playing.update(notes=(*playing.moment.notes, (who, text)))
        if not secret:
            playing.update(open_notes=(*playing.moment.open_notes, (who, text)))
    playing.events.append(events.Noted(text, who, secret))


@_kind
def end(playing: Playing, result: int | None) -> None:
    check_going(playing.moment.fight)
    fight = playing.moment.fight.copy()
    if result not in (None, DRAW, UNDECIDED):
        check_side(fight, result)
    fight.playing_on = False
    fight.review()
    if result is None:
        result = UNDECIDED if fight.result == ONGOING else fight.result
    fight.result = result
    playing.events += [events.Stopped(), FightEnded(result, fight.round)]
    playing.update(fight=fight, stopped=True)


@_kind
def play_on(playing: Playing) -> None:
    fight = playing.moment.fight.copy()
    if not fight.is_over():
        raise SechaError(Message("the fight is not over"))
    if fight.round >= fight.round_limit:
        fight.round_limit = fight.round + min(fight.round_limit, _EXTRA_ROUNDS)
    fight.result, fight.playing_on = ONGOING, True
    fight.review()
    playing.events.append(events.PlayedOn())
    playing.update(fight=fight, stopped=False)
    playing.carry_on()
