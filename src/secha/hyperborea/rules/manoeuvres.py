"""What a pin, a shove and a disarm do once they hit, and the changes to one's own AC."""

from typing import Final

from secha.core.actions import NOTHING, Verb
from secha.core.dice import D6, Dice
from secha.core.fight import Referee
from secha.core.native import i64
from secha.hyperborea.ground.movement import drive_back
from secha.hyperborea.ground.reach import in_shield_wall
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.events import StrengthTested
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.state import Battle, Side
from secha.hyperborea.powers.effects import saves
from secha.hyperborea.powers.wards import is_proof
from secha.hyperborea.rules.conditions import gain, let_go, lose
from secha.hyperborea.rules.morale import surrender_if_trapped

SHOVE_FEET: Final = Dice(1, 6, 4)
THROUGH_NEXT_ROUND: Final = 2
_FROM_NEXT_ROUND: Final = 1 << 60
"""In a stance, above the bits of the sides: no turn of this round counts toward its end."""


def pin(fight: Battle, referee: Referee, pinner: Fighter, target: Fighter) -> None:
    """H16: the target saves or is pinned."""
    if not saves(referee, target, "avoidance", "pin"):
        let_go(fight, referee, pinner)
        gain(fight, referee, target, t.PINNED)
        target.pinned_by = pinner.id
        pinner.holding = target.id
        if target.has(t.ROUTED):
            surrender_if_trapped(fight, referee, target)


def struggle(fight: Battle, referee: Referee, fighter: Fighter) -> None:
    """H16: he saves again as his turn starts. H35: against a hold he tests strength."""
    fighter.struggling = False
    if fighter.grip() is None:
        free = saves(referee, fighter, "avoidance", "break_free")
    else:
        free = _tests_strength(referee, fighter, NOTHING)
    if free:
        lose(fight, referee, fighter, t.PINNED)


def shove(fight: Battle, referee: Referee, shover: Fighter, target: Fighter) -> None:
    """H17: 1d6+4 ft, and at least out of the shover's melee; he saves or is off balance."""
    feet = referee.roll(t.SHOVE_ROLL, shover.id, SHOVE_FEET)
    drive_back(fight, referee, shover, target, feet)
    immune = is_proof(target, "off balance")  # H30
    if not immune and not saves(referee, target, "avoidance", "shove"):
        gain(fight, referee, target, t.OFF_BALANCE, THROUGH_NEXT_ROUND)


def disarm(referee: Referee, target: Fighter) -> None:
    """H23: the defender tests strength (H15) or loses the weapon."""
    if not _tests_strength(referee, target, target.in_hand):
        target.drop_weapon()


def _tests_strength(referee: Referee, fighter: Fighter, weapon: i64) -> bool:
    need = fighter.sheet.strength_test
    roll = referee.roll_under(t.STRENGTH_ROLL, fighter.id, D6, need)
    if referee.logging:
        referee.emit(StrengthTested(fighter.id, weapon, roll, need, roll <= need))
    return roll <= need


def stance(fight: Battle, fighter: Fighter) -> i64:
    """A change to his own AC that starts now: it lasts until each enemy side ends a turn.

    By steps, a turn whose melee step is past would waste it, so the next one counts instead.
    """
    fight.any_stance = True
    if fight.rules.by_steps and (fight.turn_step > t.MELEE_STEP or fight.mover > 0 or fight.late):
        return fight.enemy_sides(fighter) | _FROM_NEXT_ROUND
    return fight.enemy_sides(fighter)


def take_style(fight: Battle, fighter: Fighter, style: Verb) -> None:
    """H25."""
    if style is t.RECKLESS:
        fighter.reckless = stance(fight, fighter)
    elif style is t.CAREFUL:
        fighter.careful = stance(fight, fighter)


def outlast(fight: Battle, side: Side) -> None:
    """A side has finished its turn. No stance waits any longer for it, or for a beaten side."""
    if fight.any_stance:
        bit: i64 = 1 << side.index
        _wear_stances(fight, fight.able_sides & ~bit, _FROM_NEXT_ROUND)


def carry_stances_over(fight: Battle) -> None:
    """The round is over: from now on every enemy turn counts."""
    if fight.any_stance and fight.rules.by_steps:
        _wear_stances(fight, fight.able_sides, 0)


def _wear_stances(fight: Battle, kept: i64, spared: i64) -> None:
    """Leave each stance only the `kept` bits, unless it has the `spared` one."""
    waiting: i64 = 0
    for fighter in fight.fighters:
        if fighter.stances():
            fighter.charging = _worn(fighter.charging, kept, spared)
            fighter.dodging = _worn(fighter.dodging, kept, spared)
            fighter.reckless = _worn(fighter.reckless, kept, spared)
            fighter.careful = _worn(fighter.careful, kept, spared)
            waiting |= fighter.stances()
    fight.any_stance = waiting != 0


def _worn(bits: i64, kept: i64, spared: i64) -> i64:
    return bits if bits & spared else bits & kept


def disband_thin_walls(fight: Battle, referee: Referee, side: Side) -> None:
    """H26: a wall that has not three shields again by the end of its turn must be formed anew."""
    if side.conditions & t.IN_WALL == 0:
        return
    for fighter in side.members:
        if fighter.has(t.IN_WALL) and not in_shield_wall(fight, fighter):
            lose(fight, referee, fighter, t.IN_WALL)
