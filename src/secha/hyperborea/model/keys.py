"""A fight's key: its state without all that can no longer matter, so that equal futures merge."""

from secha.core.actions import NOBODY
from secha.core.fight import ONGOING
from secha.core.native import i64
from secha.hyperborea.ground.places import whereabouts
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import NO_MORALE, WHOLE_SIDE
from secha.hyperborea.model.state import ACTING, INITIATIVE, OVER, SURPRISE, Battle, Deed, Side


def key_of(fight: Battle) -> object:
    """Places are counted from the first fighter still there: only distances matter."""
    if fight.result != ONGOING:
        return tuple([_outcome(fighter) for fighter in fight.fighters])
    parts: list[object] = [_where_the_round_stands(fight)]
    origin: Fighter | None = None
    uneven = False
    for fighter in fight.fighters:
        if fighter.has(t.GONE):
            parts.append(fighter.conditions & (t.GONE | t.ROUTED))  # odds tell a rout apart
        else:
            origin = origin or fighter
            uneven = uneven or fighter.sheet.uneven_rate or fighter.has(t.SLOWED)
            parts.append(_fighter_key(fight, fighter, origin))
    for side in fight.sides:
        parts.append(_side_key(fight, side))
    if fight.agenda:
        parts.append(tuple([due.fields() for due in fight.agenda]))
    parts.append(fight.round % 2 if uneven else 0)  # H14
    return tuple(parts)


def _outcome(fighter: Fighter) -> object:
    if fighter.is_able():
        return (fighter.hp, fighter.full_hp, fighter.has(t.ROUTED))
    if fighter.has(t.PETRIFIED) and not fighter.is_stone():
        return (fighter.conditions & (t.UNABLE | t.ROUTED), "for a time")
    return fighter.conditions & (t.ROUTED | (t.GONE if fighter.has(t.GONE) else t.UNABLE))


def _where_the_round_stands(fight: Battle) -> object:
    if fight.between_rounds:
        return None
    if fight.stage <= SURPRISE:
        return (fight.stage, fight.cursor)
    if fight.stage == INITIATIVE:
        return (fight.stage, tuple([side.place for side in fight.sides]))
    to_come = tuple([index for index in fight.order if fight.sides[index].progress != OVER])
    if fight.stage != ACTING:
        return (fight.stage, fight.late, to_come)
    return (fight.stage, fight.late, to_come, _deed_key(fight.deed), _deed_key(fight.reaction))


def _deed_key(deed: Deed) -> object:
    if not deed.is_under_way():
        return None
    return (
        (deed.who, deed.stage, deed.verb.code, deed.style.code, deed.target, deed.item),
        (deed.amount, deed.attacks, deed.made, deed.spear_set, deed.finishing_off, deed.damage),
        (deed.offered, deed.offered_side, tuple(deed.victims)),
    )


def _side_key(fight: Battle, side: Side) -> object:
    in_turn = not fight.between_rounds and fight.stage > INITIATIVE
    standing = (side.progress if in_turn else i64(0)) * 2 + i64(side.surprised)
    standing = standing * 2 + i64(side.seizes)
    for fighter in side.members:
        if fighter.sheet.ml != NO_MORALE and not fighter.has(t.GONE):
            summed = fight.rules.half_hp == WHOLE_SIDE and side.fired & t.HALF_HP == 0
            return (standing, side.fired, side.pending, 2 * side.hp - side.full_hp if summed else 0)
    return standing


def _fighter_key(fight: Battle, fighter: Fighter, origin: Fighter) -> object:
    flags = fighter.conditions
    for flag in (
        fighter.unrolled,
        fighter.struggling,
        fighter.owes,
        fighter.halved,
        fighter.shaken,
        fighter.checked,
        fighter.followed,
        fighter.harried,
        fighter.in_contact,
        fighter.acted,
        fighter.delaying,
        fighter.hurt and len(fighter.sheet.spells) > 0,
        fighter.finishing_off and fighter.plan is not None,
    ):
        flags = flags * 2 + i64(flag)
    last_target = fighter.last_target
    if last_target != NOBODY and fight.fighters[last_target].has(t.GONE):
        last_target = fighter.id  # all that still matters is that he has attacked
    return (
        flags,
        fighter.hp,
        fighter.full_hp,
        whereabouts(fighter, origin),
        fighter.rank,
        fighter.in_hand,
        fighter.arrows_ready,
        fighter.resting,
        fighter.holding,
        fighter.set_against,
        last_target,
        fighter.charging,
        fighter.dodging,
        fighter.reckless,
        fighter.careful,
        None if fighter.plan is None else fighter.plan.key(),
        tuple(fighter.assailants()) if fighter.assailed else None,
        tuple(fighter.spent),
        fighter.sheet.drained if fighter.sheet.drained != (0, 0, 0) else None,
        frozenset([one.fields() for one in fighter.lastings]) if fighter.lastings else None,
    )
