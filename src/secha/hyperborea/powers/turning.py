"""H40: turning undead."""

from typing import Final

from secha.core.dice import Dice
from secha.core.fight import Referee
from secha.core.native import i64
from secha.hyperborea.ground.places import feet_between
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.events import UndeadTurned
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import NO_TYPE
from secha.hyperborea.model.state import Battle
from secha.hyperborea.powers.wards import is_proof
from secha.hyperborea.rules.hit_points import kill
from secha.hyperborea.rules.morale import rout

TURNING_RANGE: Final = 30
D12: Final = Dice(1, 12)
_AFFECTED: Final = Dice(2, 6)
_SWEPT_AWAY: Final = Dice(1, 6, 6)
_NEEDS: Final = {-2: 1, -1: 4, 0: 7, 1: 10}
"""By TA less Type. Above these it cannot fail, and below them it cannot work."""
_DESTROYS_FROM: Final = 4
_SWEEPS_FROM: Final = 7
_CHARISMATIC: Final = 15


def undead_near(fight: Battle, cleric: Fighter) -> list[Fighter]:
    """The enemies whom he may try to turn: the lowest Type first, and of those the nearest."""
    ranked = [
        (int(foe.sheet.undead_type), int(feet_between(cleric, foe)), int(foe.id))
        for foe in fight.fighters
        if foe.side != cleric.side and foe.sheet.undead_type != NO_TYPE and foe.is_steady()
    ]
    return [fight.fighters[who] for _, feet, who in sorted(ranked) if feet <= TURNING_RANGE]


def lead_over(cleric: Fighter, foe: Fighter) -> i64:
    return cleric.sheet.ta - foe.sheet.undead_type


def need_to_turn(cleric: Fighter, foe: Fighter) -> i64:
    """The highest d12 that affects him: 0 if none does."""
    lead = lead_over(cleric, foe)
    if lead < -2 or is_proof(foe, "turning"):
        return 0
    return 12 if lead > 1 else _NEEDS[lead] + i64(cleric.sheet.ch >= _CHARISMATIC)


def number_affected(cleric: Fighter, weakest: Fighter) -> Dice:
    return _SWEPT_AWAY if lead_over(cleric, weakest) >= _SWEEPS_FROM else _AFFECTED


def turn_undead(fight: Battle, referee: Referee, cleric: Fighter) -> None:
    """One d12 serves every Type. Dice that could change nothing are not rolled."""
    foes = undead_near(fight, cleric)
    needs = sorted({int(need_to_turn(cleric, foe)) for foe in foes} - {0, 12})
    roll: i64 = 0
    if len(needs) == 1:
        roll = referee.roll_under(t.TURNING_ROLL, cleric.id, D12, needs[0])
    elif needs:
        roll = referee.roll(t.TURNING_ROLL, cleric.id, D12)
    foes = [foe for foe in foes if max(roll, 1) <= need_to_turn(cleric, foe)]
    dice = number_affected(cleric, foes[0]) if foes else _AFFECTED
    count: i64 = 0
    if len(foes) > dice.lowest():
        count = referee.roll_up_to(t.NUMBER_ROLL, cleric.id, dice, len(foes))
        foes = foes[:count]
    if referee.logging:
        victims = tuple([int(foe.id) for foe in foes])
        referee.emit(UndeadTurned(cleric.id, roll, tuple(needs), str(dice), count, victims))
    for foe in foes:
        if lead_over(cleric, foe) >= _DESTROYS_FROM:
            kill(fight, referee, foe)
        else:
            rout(fight, referee, foe)
