"""W13: retreats, the parting attacks that they cost, and pursuit."""

from secha.core.actions import NOBODY
from secha.core.fight import Referee
from secha.core.native import i64
from secha.wastelands.model.events import Retreated
from secha.wastelands.model.state import (
    ESCAPED,
    PARTING_BLOW,
    PARTING_SHOT,
    STANDING,
    Field,
    Fighter,
)
from secha.wastelands.rules.actions import (
    APPROACH,
    FLEE,
    PARTING_MELEE,
    PARTING_RANGED,
    is_attack,
    is_retreat,
)
from secha.wastelands.rules.attacks import can_shoot, can_strike, make_attack


def parting_attack_is_due(field: Field) -> bool:
    """Move on to the next enemy who may make one: the blow, then the shot, for each retreat."""
    count: i64 = len(field.fighters)
    while field.retreats and field.actor < count:
        runner = field.fighters[field.actor]
        if not is_retreat(runner.plan):
            field.actor, field.stage, field.asked = field.actor + 1, PARTING_BLOW, 0
            continue
        if runner.is_present():
            blow = field.stage == PARTING_BLOW
            enemy = _next_striker(field, runner) if blow else _next_shooter(field, runner)
            if enemy != NOBODY:
                field.asked = enemy
                return True
        _close_parting_attack(field, runner)
    return False


def _close_parting_attack(field: Field, runner: Fighter) -> None:
    field.asked = 0
    if field.stage == PARTING_BLOW:
        field.disengage(runner)
        field.stage = PARTING_SHOT
    else:
        field.actor, field.stage = field.actor + 1, PARTING_BLOW


def _may_part(enemy: Fighter, runner: Fighter) -> bool:
    return enemy.may_part and enemy.side != runner.side and enemy.is_threat()


def _next_striker(field: Field, runner: Fighter) -> i64:
    """A clean defence last turn spares him the blow."""
    if runner.guarded:
        return NOBODY
    side = field.sides[runner.side]
    while side.first_striker < len(field.fighters) and not _may_part(
        field.fighters[side.first_striker], runner
    ):
        side.first_striker += 1
    enemy = field.next_engaged(runner, max(field.asked, side.first_striker) - 1)
    while enemy is not None:
        if enemy.may_part and can_strike(field, enemy, runner):
            return enemy.id
        enemy = field.next_engaged(runner, enemy.id)
    return NOBODY


def _next_shooter(field: Field, runner: Fighter) -> i64:
    side = field.sides[runner.side]
    for place in range(max(field.asked, side.first_shooter), i64(len(field.fighters))):
        enemy = field.fighters[place]
        if _may_part(enemy, runner) and enemy.kit.missiles:
            if can_shoot(field, enemy, runner):
                return place
        elif place == side.first_shooter:
            side.first_shooter += 1
    return NOBODY


def offer_parting_attack(field: Field, referee: Referee) -> None:
    """The enemy chooses who makes it: one who declines passes it to the next."""
    runner, enemy = field.fighters[field.actor], field.fighters[field.asked]
    ask = PARTING_MELEE if field.stage == PARTING_BLOW else PARTING_RANGED
    action = referee.choose(field, ask, enemy.id, runner.id)
    if is_attack(action):
        make_attack(field, action, ask, referee)
        enemy.may_part = False
        _close_parting_attack(field, runner)
    else:
        field.asked += 1


def finish_retreats(field: Field, referee: Referee) -> None:
    """One who flees gets away, unless pursuit holds him; it does so `chase_turns` times running."""
    pursued = {
        fighter.plan.target
        for fighter in field.fighters
        if fighter.plan.verb is APPROACH and fighter.status == STANDING
    }
    limit = field.rules.chase_turns
    for runner in field.fighters:
        if not is_retreat(runner.plan) or runner.status != STANDING:
            continue
        if runner.plan.verb is not FLEE:
            outcome = "fell_back"
        elif runner.id in pursued and (limit == 0 or runner.chased < limit):
            outcome = "held"
            runner.chased = runner.chased + 1 if limit > 0 else 1  # an endless chase is a cycle
        else:
            outcome = "fled"
            field.set_status(runner, ESCAPED)
        if referee.logging:
            referee.emit(Retreated(runner.id, outcome))
    for side in field.sides:
        side.first_striker = side.first_shooter = 0
