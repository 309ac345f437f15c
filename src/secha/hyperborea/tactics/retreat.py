"""When a side gives up the fight: as it was told to, or because it can harm nobody."""

from typing import Final

from secha.core.actions import Action
from secha.core.conduct import FIRST_LOSS, HALF_STRENGTH
from secha.core.native import i64
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import NO_TYPE
from secha.hyperborea.model.state import Battle, Side
from secha.hyperborea.powers.boons import Bonus, Summons
from secha.hyperborea.powers.turning import need_to_turn
from secha.hyperborea.rules import legality
from secha.hyperborea.tactics.might import Gift, lore_of
from secha.hyperborea.tactics.prospects import could_fell, has_new_wards
from secha.hyperborea.tactics.worth import can_wound

_OUT_FOR_GOOD: Final = t.GONE | t.UNCONSCIOUS | t.SURRENDERED | t.PETRIFIED
_LONG: Final = 10
"""Rounds that nobody would hold out for a friend to come to himself."""


def is_told_to_retreat(side: Side) -> bool:
    """A lone fighter's strength is his hp."""
    order = side.sheet.retreat
    if order == FIRST_LOSS:
        return side.fallen > 0
    if order != HALF_STRENGTH:
        return False
    if side.size > 1:
        return 2 * side.steady <= side.size
    first = side.members[0]
    return first.has(t.FLEEING) or (first.is_able() and 2 * first.hp <= first.full_hp)


def getting_away(fight: Battle, fighter: Fighter) -> Action | None:
    """None if there is nowhere to run."""
    if fight.side_of(fighter).sheet.cornered:
        return None
    action = Action(t.STAND_UP if fighter.has(t.PRONE) else t.FLEE, fighter.id)
    return action if legality.action_objection(fight, action) is None else None


def is_outmatched(fight: Battle, side: Side) -> bool:
    """It can harm none of its one enemy's fighters, who can harm it."""
    enemies = [other for other in fight.sides if other is not side and other.steady]
    if len(enemies) != 1:
        return False
    return not _can_harm_any(fight, side, enemies[0]) and _can_harm_any(fight, enemies[0], side)


def _can_harm_any(fight: Battle, side: Side, enemy: Side) -> bool:
    last: Fighter | None = None
    for foe in enemy.members:
        if foe.is_steady() and (last is None or not _are_alike(foe, last)):
            passing = has_new_wards(foe)  # what a spell has given him may wear off
            if passing or first_to_harm(fight, side, foe) is not None:
                return True
            last = foe
    return False


def _are_alike(one: Fighter, other: Fighter) -> bool:
    bare = not (one.lastings or other.lastings or one.dropped or other.dropped)
    return bare and one.sheet is other.sheet and one.spent == other.spent


def first_to_harm(fight: Battle, side: Side, foe: Fighter, after: i64 = -1) -> Fighter | None:
    """The first of a side who has any means to harm him."""
    last: Fighter | None = None
    for one in side.members:
        if one.id > after and not _is_out(one):
            if (last is None or not _are_alike(one, last)) and can_harm(fight, one, foe):
                return one
            last = one
    return None


def _is_out(fighter: Fighter) -> bool:
    if fighter.has(t.UNABLE):
        for condition in (t.CHARMED, t.HELD, t.ASLEEP):
            rounds = fighter.rounds_left(condition)
            if fighter.has(condition) and (rounds == t.FOR_GOOD or rounds > _LONG):
                return True
    return fighter.has(_OUT_FOR_GOOD)


def can_harm(fight: Battle, fighter: Fighter, foe: Fighter) -> bool:
    if can_wound(fight, fighter, foe):
        return True
    for gift in lore_of(fighter).gifts:
        if gift.is_left_to(fighter) and _avails(fight, fighter, gift, foe):
            return True
    for power in fighter.sheet.powers:
        unbidden = power.when != "action" and power.harms
        if unbidden and could_fell(fight, power.effect, foe, fighter):
            return True
    return False


def _avails(fight: Battle, owner: Fighter, gift: Gift, foe: Fighter) -> bool:
    if gift.spell.turns_undead:
        untried = owner.find(t.PAUSED, str(gift.spell.slot)) is None
        return untried and foe.sheet.undead_type != NO_TYPE and need_to_turn(owner, foe) > 0
    if gift.harms:
        return could_fell(fight, gift.effect, foe, owner)
    for part in gift.effect.parts:
        if isinstance(part, Summons) or (isinstance(part, Bonus) and part.opens_a_way(owner, foe)):
            return True
    return False
