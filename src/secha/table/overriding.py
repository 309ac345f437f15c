"""The values of a rule set's override: checked, and rolled where they are given as dice."""

from contextlib import suppress
from typing import Any

from secha.core.errors import SechaError
from secha.core.expressions import read_dice
from secha.core.fight import Fight
from secha.core.lineup import Json
from secha.core.messages import Message, joined
from secha.core.views import Override, Parameter
from secha.table.checks import check_fighters, check_side
from secha.table.playing import Playing


def checked_uses(playing: Playing, override: Override, uses: list[Json]) -> list[Json]:
    """Dice are rolled once for all the uses, as a fireball's are for all in it.

    A use is left out if its amount is rolled under 1: `1d4-3` of damage never heals.
    """
    totals: dict[tuple[str, str], int] = {}
    checked = []
    for use in uses:
        values, void = {}, False
        for parameter in override.parameters:
            given = use.get(parameter.name)
            if parameter.kind == "number" and isinstance(given, str):
                if (parameter.name, given) not in totals:
                    totals[parameter.name, given] = playing.roll(read_dice(given), secret=True)
                total = totals[parameter.name, given]
                void = void or (total < 1 and parameter.low >= 0)
                given = max(total, parameter.low)
            values[parameter.name] = _checked(playing.moment.fight, parameter, given)
        if not void:
            checked.append(values)
    return checked


def fitting_uses(fight: Fight, override: Override, uses: list[Json]) -> list[Json]:
    """Those that are not refused; or all, if all are, so that the refusal is told."""
    trial, fitting = fight.copy(), []
    for use in uses:
        with suppress(SechaError):
            override.apply(trial, use)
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
    elif type(given) is not int or not parameter.low <= given <= parameter.high:
        cause = Message(
            "give a whole number from {low} to {high}", low=parameter.low, high=parameter.high
        )
        raise SechaError(cause, parameter.label)
    return given
