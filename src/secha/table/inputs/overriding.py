"""Carrying out an override: its values read, checked, and rolled where they are given as dice."""

from collections.abc import Container
from contextlib import suppress
from functools import cache
from typing import Any

from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.events import Event
from secha.core.fight import ACTIVE, HELPLESS, Fight
from secha.core.lineup import Json
from secha.core.messages import Message, joined
from secha.core.protocol import RuleSet
from secha.core.schema import Reading
from secha.core.views import Override, Parameter, TextParameter
from secha.formats.catalogues import catalogue_of, check_entry
from secha.table.events import Queued
from secha.table.inputs.amending import NumberOrName, overrides_of
from secha.table.inputs.checks import check_fighters, check_side, checked_name, checked_note
from secha.table.inputs.playing import Playing
from secha.table.inputs.rolls import DICE_IN_A_LINE, RANGE_IN_A_LINE
from secha.table.moment import Interlude


def find_override(rules: RuleSet, name: str) -> Override:
    known = {override.name: override for override in overrides_of(rules)}
    if name not in known:
        cause = Message("these rules have no override “{name}”", name=clipped(name))
        raise SechaError(with_suggestion(cause, name, list(known)))
    return known[name]


def read_text(rules: RuleSet, parameter: TextParameter, given: str | Json) -> Any:
    """What the text stands for, by value, so that no later catalogue can change an input."""
    if isinstance(given, str):
        given = checked_name(given) if parameter.instead_of else checked_note(given)
    reading = Reading(catalogue_of(rules))
    value = parameter.read(given, reading.catalogue)
    return check_entry(rules, parameter.section, value, reading) if parameter.section else value


def carry_out(playing: Playing, override: Override, uses: list[Json], sparing: bool) -> None:
    fight, checked = playing.moment.fight, _checked_uses(playing, override, uses)
    if override.improvise and checked:
        named = [use["who"] for use in checked]
        if not (there := [who for who in named if fight.fate(who) in (ACTIVE, HELPLESS)]):
            gone = Message("that fighter is dead or has left the fight")
            raise SechaError(gone, fight.lineup.name(named[0]))
        victims = tuple(dict.fromkeys(there))
        called = Interlude(override.name, checked[0], victims, victims)
        playing.check(called)
        playing.events += [Queued()] if playing.moment.interludes else []
        playing.update(interludes=(*playing.moment.interludes, called))
        playing.carry_on()
        return
    if sparing:
        checked = _fitting_uses(fight, override, checked)
    if override.amend:
        lineup, told = fight.lineup, list[Event]()
        for use in checked:
            lineup, more = override.amend(fight, lineup, use)
            told += more
        playing.amend(lineup, told)
    else:
        playing.meddle(
            lambda copy: [event for use in checked for event in override.apply(copy, use)]
        )


def _checked_uses(playing: Playing, override: Override, uses: list[Json]) -> list[Json]:
    """Dice are rolled once for all the uses, as a fireball's are for all in it.

    A use is left out if its amount is rolled under 1: `1d4-3` of damage never heals.
    """
    roll = cache(lambda _, dice: playing.roll(dice, secret=True))
    checked = []
    for use in uses:
        values, void = Json(), False
        for parameter in override.parameters:
            given = use.get(parameter.name)
            if parameter.name in replaced(override, use):
                values[parameter.name] = None
                continue
            if parameter.kind == "number" and isinstance(given, str):
                total = roll(parameter.name, given)
                void = void or (total < 1 and parameter.low >= 0)
                given = max(total, parameter.low)
            elif isinstance(parameter, NumberOrName) and _is_dice(given or ""):
                given = str(roll(parameter.name, given))
            values[parameter.name] = _checked(playing.moment.fight, parameter, given)
        if not void:
            checked.append(values)
    return checked


def _is_dice(text: str) -> bool:
    is_added = text.startswith("+")  # and so no new value
    return not is_added and bool(DICE_IN_A_LINE.fullmatch(text) or RANGE_IN_A_LINE.fullmatch(text))


def replaced(override: Override, given: Container[str]) -> set[str]:
    """The parameters that need no value, since a text stands in their place."""
    texts = (p for p in override.parameters if isinstance(p, TextParameter) and p.instead_of)
    return {text.instead_of for text in texts if text.name in given}


def _fitting_uses(fight: Fight, override: Override, uses: list[Json]) -> list[Json]:
    """Those that are not refused; or all, if all are, so that the refusal is told."""
    trial, fitting = fight.copy(), []
    for use in uses:
        with suppress(SechaError):
            override.apply(trial, use)
            if override.amend:
                override.amend(fight, fight.lineup, use)
            fitting.append(use)
    return fitting or uses


def _checked(fight: Fight, parameter: Parameter, given: Any) -> Any:
    if given is None or given == parameter.default:
        if parameter.default is None:
            raise SechaError(Message("this must be given"), parameter.label)
        return parameter.default
    if parameter.kind == "fighter":
        check_fighters(fight, [given])
    elif parameter.kind == "side":
        check_side(fight, given)
    elif parameter.kind == "option":
        options = parameter.options or {}
        if given not in options:
            known = joined(word.label for word in options.values())
            raise SechaError(Message("choose one of: {known}", known=known), parameter.label)
    elif parameter.kind == "number" and not (
        type(given) is int and parameter.low <= given <= parameter.high
    ):
        cause = Message(
            "give a whole number from {low} to {high}", low=parameter.low, high=parameter.high
        )
        raise SechaError(cause, parameter.label)
    return given
