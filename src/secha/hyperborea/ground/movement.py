"""Moving along the line (H2), fleeing and escaping (H29)."""

from secha.core.fight import Referee
from secha.core.native import i64
from secha.hyperborea.ground.places import (
    REACH,
    gap,
    run_to,
)
from secha.hyperborea.ground.ranks import fall_in, step_up
from secha.hyperborea.ground.reach import clear_run, heading, in_melee, melee_of, way_out
from secha.hyperborea.model.events import Moved
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.state import Battle
from secha.hyperborea.model.terms import ESCAPED, FLEEING, PINNED, PRONE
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
    shift(fight, referee, mover, way * clear_run(fight, mover, way, feet * way), how)


def approach(fight: Battle, mover: Fighter, goal: Fighter, most: i64) -> i64:
    """How far he gets toward a fighter: to 5 ft short of an enemy, or to an ally's side."""
    feet = gap(mover.at, goal.at) if goal.side == mover.side else run_to(mover, goal)
    return clear_run(fight, mover, heading(fight, mover, goal), min(feet, most))


def go_toward(
    fight: Battle, referee: Referee, mover: Fighter, goal: Fighter, feet: i64, how: str
) -> None:
    if goal.has(FLEEING) and goal.side != mover.side and mover.sheet.mv > goal.sheet.mv:  # H29
        goal.followed = True
    shift(fight, referee, mover, heading(fight, mover, goal) * feet, how)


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
        shift(fight, referee, fighter, way_out(fight, fighter) * 2 * fighter.sheet.mv, "flee")


def try_to_escape(fight: Battle, referee: Referee, fighter: Fighter) -> None:
    """H29: starting his turn out of any melee he has escaped, unless a faster enemy followed."""
    on_his_feet = fighter.can_act() and not fighter.has(PRONE)
    if on_his_feet and not fighter.followed and not in_melee(fight, fighter):
        gain(fight, referee, fighter, ESCAPED)
    fighter.followed = False
