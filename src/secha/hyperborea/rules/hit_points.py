"""H15: losing and regaining hit points, and the morale triggers that losses fire (H27)."""

from typing import Final

from secha.core.fight import Referee
from secha.core.native import i64
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.events import Bled, Healed
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import EACH, NO_MORALE, WHOLE_SIDE
from secha.hyperborea.model.state import Battle, Side
from secha.hyperborea.rules.conditions import gain, lose

BLEEDS_FROM: Final = -4
CHARACTER_DIES_AT: Final = -10


def lethal(fighter: Fighter) -> i64:
    """The damage that kills him."""
    return fighter.hp - CHARACTER_DIES_AT if fighter.sheet.character else fighter.hp


def hp_after(fighter: Fighter, damage: i64) -> i64:
    return fighter.hp - min(damage, lethal(fighter))


def set_hp(fight: Battle, fighter: Fighter, hp: i64) -> None:
    fight.side_of(fighter).hp += max(hp, 0) - max(fighter.hp, 0)
    fighter.hp = hp
    fighter.unrolled = False


def hurt(fight: Battle, referee: Referee, fighter: Fighter, damage: i64) -> None:
    """A monster falls dead at 0 hp. A character is unconscious from 0, and dies at -10."""
    if damage == 0:
        return
    set_hp(fight, fighter, hp_after(fighter, damage))
    fighter.hurt = True
    fighter.conditions &= ~t.BOUND
    if lethal(fighter) == 0:
        _fall(fight, referee, fighter, t.DEAD)
    elif fighter.hp <= 0:
        _fall(fight, referee, fighter, t.UNCONSCIOUS)
    else:
        lose(fight, referee, fighter, t.ASLEEP)
    _check_half_hp(fight, fighter)


def kill(fight: Battle, referee: Referee, fighter: Fighter) -> None:
    hurt(fight, referee, fighter, max(1, lethal(fighter)))


def knock_out(fight: Battle, referee: Referee, fighter: Fighter) -> None:
    """Leave him unconscious at 0 hp, be he monster or character."""
    set_hp(fight, fighter, min(fighter.hp, 0))
    _fall(fight, referee, fighter, t.UNCONSCIOUS)


def revive(fight: Battle, referee: Referee, fighter: Fighter) -> None:
    """Bring the dead or the unconscious back, with 1 hp."""
    set_hp(fight, fighter, 1)
    lose(fight, referee, fighter, t.DEAD)
    heal(fight, referee, fighter, 0)


def _fall(fight: Battle, referee: Referee, fighter: Fighter, condition: i64) -> None:
    """H27: 0 hp counts as dead."""
    gain(fight, referee, fighter, condition)
    side = fight.side_of(fighter)
    fire(side, t.FIRST_DEATH)
    if fighter.sheet.leader:
        fire(side, t.LEADER_KILLED)
    if 2 * side.fallen >= side.size:
        fire(side, t.HALF_DEAD)


def _check_half_hp(fight: Battle, fighter: Fighter) -> None:
    """H27: the sixth trigger."""
    side = fight.side_of(fighter)
    if fight.rules.half_hp == WHOLE_SIDE:
        if 2 * side.hp <= side.full_hp:
            fire(side, t.HALF_HP)
    elif fighter.sheet.ml != NO_MORALE and not fighter.halved and 2 * fighter.hp <= fighter.full_hp:
        fighter.halved = True
        concerned = fight.rules.half_hp == EACH or fighter.sheet.leader or side.size == 1
        if concerned and fighter.is_steady():
            fighter.shaken = side.shaken = True


def fire(side: Side, trigger: i64) -> None:
    """H27: a trigger that concerns a side fires once."""
    side.pending |= trigger & ~side.fired
    side.fired |= trigger


def hp_healed(fighter: Fighter, amount: i64) -> i64:
    return min(fighter.hp + max(amount, 0), fighter.full_hp)


def heal(fight: Battle, referee: Referee, fighter: Fighter, amount: i64) -> None:
    """Above 0 hp he comes to, lying where he fell."""
    set_hp(fight, fighter, hp_healed(fighter, amount))
    if fighter.hp > 0 and fighter.has(t.UNCONSCIOUS):
        fighter.conditions &= ~t.BOUND
        lose(fight, referee, fighter, t.UNCONSCIOUS)
        gain(fight, referee, fighter, t.PRONE)


def is_bleeding(fighter: Fighter) -> bool:
    return fighter.hp <= BLEEDS_FROM and not fighter.has(t.DEAD | t.BOUND)


def regenerate_and_bleed(fight: Battle, referee: Referee, fighter: Fighter) -> None:
    """H30, H15: at the end of each round."""
    if fighter.sheet.regenerates and fighter.hp < fighter.full_hp:
        if referee.logging:
            hp = hp_healed(fighter, fighter.sheet.regenerates)
            referee.emit(Healed(fighter.id, "", (), 0, hp - fighter.hp, hp))
        heal(fight, referee, fighter, fighter.sheet.regenerates)
    if is_bleeding(fighter):
        if referee.logging:
            referee.emit(Bled(fighter.id, fighter.hp - 1))
        hurt(fight, referee, fighter, 1)
