"""H2: where fighters stand, and how far apart. Nothing outside `ground` knows what a place is."""

from typing import Final

from secha.core.native import i64
from secha.hyperborea.model.fighter import Fighter

REACH: Final = 5
"""Enemies within so many feet share a melee."""


def gap(here: i64, there: i64) -> i64:
    return there - here if there > here else here - there


def feet_between(one: Fighter, other: Fighter) -> i64:
    return gap(one.at, other.at)


def is_beside(one: Fighter, other: Fighter) -> bool:
    return gap(one.at, other.at) <= REACH


def run_to(mover: Fighter, goal: Fighter) -> i64:
    """The length of a run that stops 5 ft short of him."""
    return max(0, gap(mover.at, goal.at) - REACH)


def place_of(fighter: Fighter) -> i64:
    """For showing, and for putting another on his spot."""
    return fighter.at


def after_moving(fighter: Fighter, feet: i64) -> Fighter:
    """His double, so far along the line."""
    double = Fighter(fighter.id, fighter.side, fighter.sheet)
    double.become(fighter)
    double.at += feet
    return double


def can_pick_up(fighter: Fighter, weapon: i64) -> bool:
    """H23: he has lost it, and it lies within reach."""
    return weapon in fighter.dropped and gap(fighter.dropped[weapon], fighter.at) <= REACH


def whereabouts(fighter: Fighter, origin: Fighter) -> object:
    """For a key: where he and his lost weapons are, counted from another fighter."""
    if not fighter.dropped:
        return fighter.at - origin.at
    dropped = [(weapon, at - origin.at) for weapon, at in fighter.dropped.items()]
    return (fighter.at - origin.at, frozenset(dropped))
