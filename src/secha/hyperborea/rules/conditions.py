"""Gaining and losing conditions and bonuses, and all that follows at once from each."""

from typing import Final

from secha.core.actions import NOBODY
from secha.core.fight import Referee
from secha.core.native import i64
from secha.hyperborea.ground.flight import GROUNDING, set_aloft
from secha.hyperborea.ground.ranks import fall_in, set_rank, step_up
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.events import Affected, BonusChanged, ConditionChanged
from secha.hyperborea.model.fighter import Fighter, Lasting
from secha.hyperborea.model.state import Battle

_NAMES: Final = {bit: name for name, bit in t.CONDITIONS.items()}


def gain(
    fight: Battle, referee: Referee, fighter: Fighter, condition: i64, rounds: i64 = t.FOR_GOOD
) -> None:
    """Give him one condition. If he has it already, the longer time holds."""
    if fighter.has(condition):
        left = fighter.rounds_left(condition)
        if left == t.FOR_GOOD or t.FOR_GOOD < rounds <= left:
            return
    _set_timer(fighter, condition, rounds)
    if referee.logging:
        referee.emit(
            ConditionChanged(fighter.id, _NAMES[condition], True, turns_in(fight, fighter, rounds))
        )
    if condition & GROUNDING:  # H43
        set_aloft(fight, fighter, False)
    _set_conditions(fight, fighter, fighter.conditions | condition)
    if condition & (t.UNABLE | t.ROUTED | t.STUNNED | t.PINNED | t.PRONE):
        let_go(fight, referee, fighter)
    if condition & t.UNABLE:
        fighter.plan = None
        fighter.delaying = fighter.shaken = fighter.struggling = False
        fighter.followed = fighter.harried = False
        fighter.conditions &= ~(t.FLEEING | t.PINNED)
        _unpin(fight, fighter)
    if condition & (t.UNABLE | t.ROUTED):
        fighter.conditions &= ~t.IN_WALL
        set_rank(fight, referee, fighter, 1)
        step_up(fight, referee)


def lose(fight: Battle, referee: Referee, fighter: Fighter, condition: i64) -> None:
    """Rid him of one condition, if he has it."""
    if not fighter.has(condition):
        return
    _set_timer(fighter, condition, t.FOR_GOOD)
    if referee.logging:
        referee.emit(ConditionChanged(fighter.id, _NAMES[condition], False))
    _set_conditions(fight, fighter, fighter.conditions & ~condition)
    if fighter.lastings:
        _forget_cause(fighter, condition)
    if condition == t.PINNED:
        fighter.struggling = False
        _unpin(fight, fighter)
    elif condition == t.FLEEING:
        fighter.followed = fighter.harried = False
    elif condition == t.FLYING:
        set_aloft(fight, fighter, False)
    elif condition == t.ROUTED:
        lose(fight, referee, fighter, t.FLEEING)
    if condition & (t.UNABLE | t.ROUTED) and fighter.is_steady():
        fight.side_of(fighter).note_weapon(fighter.held_weapon().wc)
        if fight.rules.frontage:
            fall_in(fight, referee, fighter)


def given(fighter: Fighter) -> i64:
    """The conditions that he has from effects that he is under."""
    conditions: i64 = 0
    for lasting in fighter.lastings:
        if lasting.kind == t.UNDER:
            conditions |= lasting.value
    return conditions


def _forget_cause(fighter: Fighter, condition: i64) -> None:
    """He is no longer under an effect that did nothing else."""
    for lasting in fighter.lastings:
        if lasting.kind == t.UNDER and lasting.value & condition and lasting.effect is not None:
            fighter.unmark(t.UNDER, lasting.source)
            if len(lasting.effect.parts) > 1:
                fighter.mark(lasting.but(lasting.value & ~condition, lasting.rounds))


def grips(fight: Battle, holder: Fighter) -> bool:
    """H35: whether he has somebody in a hold, which takes none of his actions."""
    return holder.holding != NOBODY and fight.fighters[holder.holding].grip() is not None


def let_go(fight: Battle, referee: Referee, pinner: Fighter) -> None:
    """H16: end the pin that he holds, if any."""
    if pinner.holding != NOBODY:
        lose(fight, referee, fight.fighters[pinner.holding], t.PINNED)


def _unpin(fight: Battle, fighter: Fighter) -> None:
    if fighter.pinned_by != NOBODY:
        fight.fighters[fighter.pinned_by].holding = NOBODY
        fighter.pinned_by = NOBODY
        fighter.set_tally(t.GRIPPED, 0)


def _set_conditions(fight: Battle, fighter: Fighter, conditions: i64) -> None:
    fight.side_of(fighter).conditions |= conditions
    if (conditions ^ fighter.conditions) & (t.UNABLE | t.ROUTED):
        fight.count_out(fighter)
        fighter.conditions = conditions
        fight.count_in(fighter)
    else:
        fighter.conditions = conditions


def _set_timer(fighter: Fighter, condition: i64, rounds: i64) -> None:
    if fighter.lastings or rounds != t.FOR_GOOD:
        kept = [old for old in fighter.lastings if old.kind != t.TIMER or old.value != condition]
        if rounds != t.FOR_GOOD:
            kept.append(Lasting(t.TIMER, condition, rounds, ""))
        fighter.lastings = kept


def rounds_for(fight: Battle, fighter: Fighter, rounds: i64) -> i64:
    """A duration that covers so many of his own turns, whoever won initiative."""
    if rounds == t.FOR_GOOD or fight.between_rounds or fight.has_action_to_come(fighter):
        return rounds
    return rounds + 1


def turns_in(fight: Battle, fighter: Fighter, rounds: i64) -> i64:
    """As people are told it: the rest of a round in which he has acted does not count."""
    if rounds <= 1 or fight.between_rounds or fight.has_action_to_come(fighter):
        return rounds
    return rounds - 1


def set_bonus(fighter: Fighter, kind: i64, value: i64, rounds: i64, source: str) -> None:
    """Give him a bonus, in place of any of that kind from the same source."""
    fighter.unmark(kind, source)
    if value:
        fighter.mark(Lasting(kind, value, rounds, source))


def count_down(fight: Battle, referee: Referee, fighter: Fighter) -> None:
    """A round has passed for all that lasts a set time."""
    ended = [old for old in fighter.lastings if old.rounds == 1]
    fighter.lastings = [
        old.but(old.value, old.rounds - 1) if old.rounds > 1 else old for old in fighter.lastings
    ]
    if ended:
        wear_off(fight, referee, fighter, ended)


def end_effect(fight: Battle, referee: Referee, fighter: Fighter, label: str) -> None:
    """Before its time: all that it left goes, but for conditions that another effect gives too."""
    left = [one for one in fighter.lastings if one.effect is not None and one.effect.label == label]
    ended = [one for one in left if not one.is_innate()]
    if any(one.kind == t.GRIPPED for one in ended):
        lose(fight, referee, fighter, t.PINNED)
    wear_off(fight, referee, fighter, ended)


_TOLD: Final = {
    t.OWN_CONDITION: "own_condition",
    t.ONGOING: "ongoing",
    t.DELAYED: "delay",
    t.TEMPORARY_HP: "temporary_hp",
    t.IMAGES: "images",
}


def wear_off(fight: Battle, referee: Referee, fighter: Fighter, ended: list[Lasting]) -> None:
    fighter.lastings = [old for old in fighter.lastings if old not in ended]
    for lasting in ended:
        if lasting.kind == t.TIMER:
            lose(fight, referee, fighter, lasting.value)
        elif lasting.kind == t.UNDER:
            lose(fight, referee, fighter, lasting.value & ~given(fighter))
        elif lasting.kind == t.SUMMONED:
            dismiss(fight, referee, fighter)
    if referee.logging and not fighter.has(t.GONE):
        _tell_ends(referee, fighter, ended)


def _tell_ends(referee: Referee, fighter: Fighter, ended: list[Lasting]) -> None:
    bonuses = [(t.BONUSES[old.kind], int(old.value)) for old in ended if old.kind in t.BONUSES]
    if bonuses:
        referee.emit(BonusChanged(fighter.id, tuple(bonuses), False))
    for old in ended:
        if old.kind in _TOLD:
            label = old.source if old.kind == t.OWN_CONDITION else ""
            referee.emit(Affected(fighter.id, _TOLD[old.kind], False, label=label))
        elif old.kind == t.UNDER and old.effect is not None and old.effect.wards:
            referee.emit(Affected(fighter.id, "wards", False))


def dismiss(fight: Battle, referee: Referee, fighter: Fighter) -> None:
    """H38: one who was summoned is gone."""
    if referee.logging:
        referee.emit(Affected(fighter.id, "summons", False))
    gain(fight, Referee(), fighter, t.REMOVED)


def give_himself_away(fight: Battle, referee: Referee, attacker: Fighter) -> None:
    """He has attacked, which ends what lasted until he did."""
    for lasting in attacker.lastings:
        if lasting.kind == t.UNDER and lasting.effect is not None and lasting.effect.until_attack:
            end_effect(fight, referee, attacker, lasting.source)
