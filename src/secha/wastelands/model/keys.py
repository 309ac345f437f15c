"""A fight's key: all that its future depends on, and nothing else."""

from typing import Final

from secha.core.fight import ONGOING
from secha.core.native import i64
from secha.wastelands.model.sheets import NO_REACH
from secha.wastelands.model.state import (
    ATTACKS,
    DECLARATIONS,
    IDLE,
    OPENINGS,
    STANDING,
    Field,
    Fighter,
)
from secha.wastelands.rules.actions import (
    AIM,
    APPROACH,
    DEFEND,
    WAIT,
    is_retreat,
    is_spoilt_by_a_wound,
)

_MOST_CHASED: Final = 16_383
_MOST_BLEEDING: Final = 3


def key_of(field: Field) -> tuple[object, ...]:
    parts: list[object] = [field.stage]
    if field.result != ONGOING:
        for fighter in field.fighters:
            parts.append(fighter.lights_taken() if fighter.status == STANDING else -fighter.status)
        return tuple(parts)
    if field.rules.alternate:
        parts.append(field.mover)
    if field.stage != DECLARATIONS:
        parts.append((field.reach, field.actor, field.asked, field.riposter, field.riposte_target))
    if field.stage == OPENINGS:
        parts.append((field.opening_weapon, field.openings_left))
    for fighter in field.fighters:
        if fighter.is_present():
            _add_living(field, fighter, parts)
        else:
            parts.append(-fighter.status)
            if _strikes_as_he_falls(field, fighter):
                parts.append((fighter.plan.key(), fighter.kit.key, fighter.in_crowd))
                parts.append(tuple(fighter.foes))
    if field.ground:
        parts.append(frozenset(field.ground.items()))
    return tuple(parts)


def _strikes_as_he_falls(field: Field, fighter: Fighter) -> bool:
    """W8."""
    return (
        field.stage == ATTACKS and fighter.strikes_at == field.reach and _has_plan(field, fighter)
    )


def _add_living(field: Field, fighter: Fighter, parts: list[object]) -> None:
    parts.append(fighter.lights_taken())
    parts.append(_flags(field, fighter))
    parts.append(fighter.kit.key)
    if fighter.foes:
        # A dead enemy still counts as the opener's first engagement, and for nothing else.
        foes = [foe for foe in fighter.foes if fighter.may_open or field.fighters[foe].is_present()]
        if foes:
            parts.append(tuple(foes))
    if _has_plan(field, fighter):
        parts.append(fighter.plan.verb.name)
        parts.append((fighter.plan.target, fighter.plan.item))


def _has_plan(field: Field, fighter: Fighter) -> bool:
    """Whether anything can still come of his declared action."""
    plan = fighter.plan
    if plan is IDLE or plan.verb is WAIT:
        return False
    if field.stage == OPENINGS:
        return plan.verb is DEFEND or plan.verb is AIM
    if fighter.strikes_at != NO_REACH or plan.verb is APPROACH:
        return field.fighters[plan.target].is_present()
    return True


def _flags(field: Field, fighter: Fighter) -> i64:
    plan = fighter.plan
    declares = fighter.status == STANDING and not fighter.stunned
    fragile = plan.verb is DEFEND or (field.stage != OPENINGS and is_spoilt_by_a_wound(plan))
    may_retreat = declares if field.stage == DECLARATIONS else is_retreat(plan)
    flags = _with_number(fighter.modifier, fighter.chased, _MOST_CHASED)
    flags = _with_number(flags, fighter.bleeding, _MOST_BLEEDING)
    flags = _with(flags, fighter.in_crowd)
    flags = _with(flags, fighter.may_open)
    flags = _with(flags, fighter.stunned)
    flags = _with(flags, fighter.pressed and declares)
    flags = _with(flags, fighter.guarded and may_retreat)
    flags = _with(flags, fighter.aimed)
    flags = _with(flags, fighter.wounded and fragile)
    return _with(flags, fighter.may_part and field.retreats)


def _with(flags: i64, flag: bool) -> i64:
    return _with_number(flags, i64(flag), 1)


def _with_number(flags: i64, number: i64, most: i64) -> i64:
    """One more digit of a number that stands for many, since a key of few parts is quick."""
    return flags * (most + 1) + number
