"""Moving along the line (H2), fleeing and escaping (H29)."""

from secha.core.fight import Referee
from secha.core.native import i64
from secha.hyperborea.ground.flight import can_fly, set_aloft, take_wing
from secha.hyperborea.ground.places import (
    REACH,
    gap,
    is_beside,
    run_to,
)
from secha.hyperborea.ground.ranks import fall_in, step_up
from secha.hyperborea.ground.reach import clear_run, heading, in_melee, melee_of, way_out
from secha.hyperborea.model.events import Moved
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.state import Battle
from secha.hyperborea.model.terms import ALOFT, ENTANGLED, ESCAPED, FLEEING, FLYING, PINNED, PRONE
from secha.hyperborea.rules.conditions import gain, let_go, lose


def place(fight: Battle, referee: Referee, fighter: Fighter, at: i64) -> None:
    """Put him on another spot. He leaves behind any pin, and his readied arrows (H24)."""
    let_go(fight, referee, fighter)
    lose(fight, referee, fighter, PINNED)
    fighter.arrows_ready = 0
    fight.count_out(fighter)
    fighter.at = at
    fight.count_in(fighter)
    if fight.rules.frontage and fighter.is_steady():
        fall_in(fight, referee, fighter)
    step_up(fight, referee)


def shift(fight: Battle, referee: Referee, fighter: Fighter, feet: i64, how: str) -> None:
    if feet:
        if referee.logging:
            referee.emit(Moved(fighter.id, how, fighter.at, fighter.at + feet))
        place(fight, referee, fighter, fighter.at + feet)


def walk(fight: Battle, referee: Referee, mover: Fighter, feet: i64, how: str) -> None:
    """H2: so many feet along the line, or until an enemy is in his way."""
    way: i64 = 1 if feet > 0 else -1
    _take_off(fight, mover)
    shift(fight, referee, mover, way * clear_run(fight, mover, way, feet * way), how)


def _take_off(fight: Battle, mover: Fighter) -> None:
    """H43: wherever he ends, he has chosen no melee there."""
    if can_fly(mover):
        set_aloft(fight, mover, True)


def go_to_start(fight: Battle, fighter: Fighter) -> None:
    """One who is not yet counted stands where his side begins."""
    fighter.at = fight.side_of(fighter).sheet.start


def arrive_beside(fight: Battle, referee: Referee, newcomer: Fighter, other: Fighter) -> None:
    """H38: one who was out of the fight, and uncounted, appears on another's spot."""
    newcomer.at = other.at
    fight.take_note_of(newcomer)
    if fight.rules.frontage:
        fall_in(fight, referee, newcomer)
    take_wing(fight, newcomer)


def approach(fight: Battle, mover: Fighter, goal: Fighter, most: i64) -> i64:
    """How far he gets toward a fighter: to 5 ft short of an enemy, or to an ally's side."""
    feet = gap(mover.at, goal.at) if goal.side == mover.side else run_to(mover, goal)
    return clear_run(fight, mover, heading(fight, mover, goal), min(feet, most))


def go_toward(
    fight: Battle, referee: Referee, mover: Fighter, goal: Fighter, feet: i64, how: str
) -> None:
    if goal.has(FLEEING) and goal.side != mover.side and mover.mv() > goal.mv():  # H29
        goal.followed = goal.followed or mover.has(FLYING) or not goal.has(ALOFT)
    if feet:
        _take_off(fight, mover)
    shift(fight, referee, mover, heading(fight, mover, goal) * feet, how)
    if mover.has(FLYING) and goal.side != mover.side and is_beside(mover, goal):
        _join_melee(fight, referee, mover)
        _join_melee(fight, referee, goal)


def _join_melee(fight: Battle, referee: Referee, flier: Fighter) -> None:
    """H43: by his own choice, or because another flier has come at him."""
    if flier.has(ALOFT):
        set_aloft(fight, flier, False)
        if fight.rules.frontage and flier.is_steady():
            fall_in(fight, referee, flier)
        step_up(fight, referee)


def drive_back(
    fight: Battle, referee: Referee, shover: Fighter, target: Fighter, feet: i64
) -> None:
    """H17: so far, and at least out of the shover's melee."""
    way = heading(fight, shover, target)
    melee = melee_of(fight, shover)
    for band in fight.line.bands:
        if band.side != target.side and fight.line.melee_of(band) == melee:
            feet = max(feet, (band.at - target.at) * way + REACH + 1)
    shift(fight, referee, target, way * feet, "shoved")


def run_away(fight: Battle, referee: Referee, fighter: Fighter) -> None:
    """H29: twice MV, unless a free attack has knocked him down."""
    if not fighter.has(PRONE):
        _take_off(fight, fighter)
        shift(fight, referee, fighter, way_out(fight, fighter) * 2 * fighter.mv(), "flee")


def try_to_escape(fight: Battle, referee: Referee, fighter: Fighter) -> None:
    """H29: starting his turn out of any melee he has escaped, unless a faster enemy followed."""
    on_his_feet = fighter.can_act() and not fighter.has(PRONE | ENTANGLED)
    if on_his_feet and not fighter.followed and not in_melee(fight, fighter):
        gain(fight, referee, fighter, ESCAPED)
    fighter.followed = False
