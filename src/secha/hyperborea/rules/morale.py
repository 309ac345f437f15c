"""H28: morale checks, rout and surrender. Losses fire their triggers in `hit_points`."""

from typing import Final

from secha.core.dice import Dice
from secha.core.fight import Referee
from secha.core.native import i64
from secha.hyperborea.ground.places import feet_between
from secha.hyperborea.ground.reach import way_out
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.events import MoraleChecked
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import BY_BAND, BY_KIND, BY_SIDE, NO_MORALE
from secha.hyperborea.model.state import Battle, Side
from secha.hyperborea.powers.wards import is_emboldened
from secha.hyperborea.rules.conditions import gain
from secha.hyperborea.rules.sums import morale_of

TWO_D6: Final = Dice(2, 6)


def checks_morale(fighter: Fighter) -> bool:
    if fighter.sheet.ml == NO_MORALE or not fighter.is_steady():
        return False
    return not fighter.lastings or not is_emboldened(fighter)


def _is_concerned(side: Side, fighter: Fighter) -> bool:
    return checks_morale(fighter) and (side.pending != 0 or fighter.shaken) and not fighter.checked


def _roll_together(fight: Battle, one: Fighter, other: Fighter) -> bool:
    """The option `morale_roll`. A kind is those of one name, and a band those on one spot."""
    if fight.rules.morale_roll == BY_KIND:
        return bool(fight.lineup.entry(one.id)["name"] == fight.lineup.entry(other.id)["name"])
    return feet_between(one, other) == 0 if fight.rules.morale_roll == BY_BAND else one is other


def faces_unrouted_enemy(fight: Battle, side: Side) -> bool:
    return any(enemy is not side and enemy.steady > 0 for enemy in fight.sides)


def is_check_due(fight: Battle, side: Side) -> bool:
    """Triggers that concern nobody lapse, as all do while every able enemy is routed."""
    if side.pending == 0 and not side.shaken:
        return False
    if faces_unrouted_enemy(fight, side):
        for fighter in side.members:
            if _is_concerned(side, fighter):
                return True
    _forget_triggers(side)
    return False


def _forget_triggers(side: Side) -> None:
    side.pending = 0
    if side.shaken:
        side.shaken = False
        for fighter in side.members:
            fighter.shaken = fighter.checked = False


def check_morale(fight: Battle, referee: Referee, side: Side) -> None:
    """One roll for all triggers since the last, against the ML of each fighter concerned.

    Where a side rolls by parts, each part takes a step.
    """
    everyone = concerned = [fighter for fighter in side.members if _is_concerned(side, fighter)]
    why, roller = t.MORALE_ROLL, side.index
    if fight.rules.morale_roll != BY_SIDE:
        concerned = [one for one in everyone if _roll_together(fight, everyone[0], one)]
        why, roller = t.OWN_MORALE_ROLL, concerned[0].id
    limit = morale_of(concerned[0])
    if all(morale_of(fighter) == limit for fighter in concerned):
        roll = referee.roll_under(why, roller, TWO_D6, limit)
    else:
        roll = referee.roll(why, roller, TWO_D6)
    if referee.logging:
        _tell(referee, side, concerned, roll)
    if len(concerned) == len(everyone):
        _forget_triggers(side)
    else:
        for fighter in concerned:
            fighter.checked = side.shaken = True
    for fighter in concerned:
        if roll > morale_of(fighter):
            rout(fight, referee, fighter)


def _tell(referee: Referee, side: Side, concerned: list[Fighter], roll: i64) -> None:
    fired: int = side.pending | (t.HALF_HP if any(fighter.shaken for fighter in concerned) else 0)
    triggers = tuple([name for name, bit in t.TRIGGERS.items() if fired & bit])
    limits = [(int(fighter.id), int(morale_of(fighter))) for fighter in concerned]
    held = tuple([pair for pair in limits if roll <= pair[1]])
    failed = tuple([pair for pair in limits if roll > pair[1]])
    referee.emit(MoraleChecked(side.index, triggers, referee.faces, roll, held, failed))


def rout(fight: Battle, referee: Referee, fighter: Fighter, rounds: i64 = t.FOR_GOOD) -> None:
    """He never attacks again, and runs with his next action unless he is trapped."""
    gain(fight, referee, fighter, t.ROUTED, rounds)
    if fighter.is_able():
        surrender_if_trapped(fight, referee, fighter)


def surrender_if_trapped(fight: Battle, referee: Referee, fighter: Fighter) -> bool:
    """A routed fighter surrenders if pinned, cornered or with enemies on both sides."""
    trapped = fighter.has(t.PINNED) or way_out(fight, fighter) == 0
    if trapped:
        gain(fight, referee, fighter, t.SURRENDERED)
    return trapped
