"""H15: losing and regaining hit points, and the morale triggers that losses fire (H27)."""

from typing import Final

from secha.core.actions import NOBODY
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


def _life(fighter: Fighter) -> i64:
    return fighter.hp - CHARACTER_DIES_AT if fighter.sheet.character else fighter.hp


def lethal(fighter: Fighter) -> i64:
    """The damage that kills him."""
    return _life(fighter) + fighter.tally(t.TEMPORARY_HP) if fighter.lastings else _life(fighter)


def absorbed(fighter: Fighter, damage: i64) -> i64:
    """H38: temporary hp go first."""
    return min(damage, fighter.tally(t.TEMPORARY_HP))


def hp_after(fighter: Fighter, damage: i64) -> i64:
    return fighter.hp - min(damage - absorbed(fighter, damage), _life(fighter))


def set_hp(fight: Battle, fighter: Fighter, hp: i64) -> None:
    if not fighter.sheet.summoned:
        fight.side_of(fighter).hp += max(hp, 0) - max(fighter.hp, 0)
    fighter.hp = hp
    fighter.unrolled = False


def hurt(fight: Battle, referee: Referee, fighter: Fighter, damage: i64) -> None:
    """A monster falls dead at 0 hp. A character is unconscious from 0, and dies at -10."""
    if fighter.lastings:
        damage = _past_temporary_hp(fighter, damage)
    if damage == 0:
        return
    set_hp(fight, fighter, fighter.hp - min(damage, _life(fighter)))
    fighter.hurt = True
    fighter.conditions &= ~t.BOUND
    if _life(fighter) == 0:
        _fall(fight, referee, fighter, t.DEAD)
    elif fighter.hp <= 0:
        _fall(fight, referee, fighter, t.UNCONSCIOUS)
    else:
        lose(fight, referee, fighter, t.ASLEEP)
    _check_half_hp(fight, fighter)


def _past_temporary_hp(fighter: Fighter, damage: i64) -> i64:
    taken = absorbed(fighter, damage)
    if taken:
        fighter.set_tally(t.TEMPORARY_HP, fighter.tally(t.TEMPORARY_HP) - taken)
    return damage - taken


def feel_wound(
    fight: Battle, referee: Referee, by: i64, fighter: Fighter, damage: i64, kinds: frozenset[str]
) -> None:
    """After `hurt`. H38: one from the charmer's side ends a charm. H39: some do not regenerate."""
    if damage == 0 or fighter.has(t.DEAD):
        return
    scarring = fighter.sheet.not_regenerated
    if len(scarring) > 0 and not scarring.isdisjoint(kinds):
        fighter.set_tally(
            t.SCARS, min(fighter.tally(t.SCARS) + damage, fighter.full_hp - fighter.hp)
        )
    if by != NOBODY and fighter.has(t.CHARMED) and _charms(fight, fight.fighters[by].side, fighter):
        lose(fight, referee, fighter, t.CHARMED)


def _charms(fight: Battle, side: i64, fighter: Fighter) -> bool:
    """A charm of the game master's is any enemy's."""
    for lasting in fighter.lastings:
        if lasting.kind == t.UNDER and lasting.value & t.CHARMED and lasting.by != NOBODY:
            return fight.fighters[lasting.by].side == side
    return side != fighter.side


def petrify(fight: Battle, referee: Referee, fighter: Fighter, rounds: i64 = t.FOR_GOOD) -> None:
    """H38. To his side's morale he is as the dead."""
    _fall(fight, referee, fighter, t.PETRIFIED, rounds)


def drain(fight: Battle, fighter: Fighter, levels: i64, st: i64, dx: i64, hp: i64) -> None:
    """H38: for good, or if negative given back. It fells nobody by his hp."""
    before = fighter.sheet.drained
    fight.count_out(fighter)
    fighter.sheet = fighter.sheet.after_drain(before[0] + levels, before[1] + st, before[2] + dx)
    fighter.full_hp -= hp
    if fighter.hp > 0:
        fighter.hp = max(1, fighter.hp - hp)
    fighter.unrolled = False
    fight.count_in(fighter)
    fighter.set_tally(t.DRAINED_HP, fighter.tally(t.DRAINED_HP) + hp)
    fighter.renew_innate_bonuses()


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


def _fall(
    fight: Battle, referee: Referee, fighter: Fighter, condition: i64, rounds: i64 = t.FOR_GOOD
) -> None:
    """H27: 0 hp counts as dead."""
    gain(fight, referee, fighter, condition, rounds)
    if fighter.sheet.summoned:  # H38
        return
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
    if fighter.lastings:
        fighter.set_tally(t.SCARS, min(fighter.tally(t.SCARS), fighter.full_hp - fighter.hp))
    if fighter.hp > 0 and fighter.has(t.UNCONSCIOUS):
        fighter.conditions &= ~t.BOUND
        lose(fight, referee, fighter, t.UNCONSCIOUS)
        gain(fight, referee, fighter, t.PRONE)


def is_bleeding(fighter: Fighter) -> bool:
    return fighter.hp <= BLEEDS_FROM and not fighter.has(t.DEAD | t.BOUND | t.PETRIFIED)


def regenerate_and_bleed(fight: Battle, referee: Referee, fighter: Fighter) -> None:
    """H30, H15: at the end of each round."""
    if fighter.sheet.regenerates and fighter.hp < fighter.full_hp:
        _regenerate(fight, referee, fighter)
    if is_bleeding(fighter):
        if referee.logging and not absorbed(fighter, 1):
            referee.emit(Bled(fighter.id, fighter.hp - 1))
        hurt(fight, referee, fighter, 1)


def _regenerate(fight: Battle, referee: Referee, fighter: Fighter) -> None:
    """H39."""
    waited = fighter.tally(t.ROUNDS_WOUNDED)
    if waited < fighter.sheet.regenerates_after:
        fighter.set_tally(t.ROUNDS_WOUNDED, waited + 1)
        return
    amount = min(fighter.sheet.regenerates, fighter.full_hp - fighter.tally(t.SCARS) - fighter.hp)
    if amount > 0 and not fighter.has(t.PETRIFIED):
        if referee.logging:
            referee.emit(Healed(fighter.id, "", (), 0, amount, fighter.hp + amount))
        heal(fight, referee, fighter, amount)
