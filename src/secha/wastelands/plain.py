"""The `plain` tactic. It is fixed exactly, because the reference odds depend on it."""

from typing import Final, final

from mypy_extensions import i64

from secha.core.actions import DECLARATION, DECLINE, NOBODY, Action, Ask
from secha.core.fight import Fight, Tactic
from secha.wastelands.actions import (
    AIM,
    APPROACH,
    ATTACK,
    OPENING,
    RELOAD,
    WAIT,
    attack_with,
    objection,
    ranged_reach,
    why_not_reach,
)
from secha.wastelands.fight import Skirmish
from secha.wastelands.kit import Held
from secha.wastelands.openings import is_ready_to_open, next_opening_target, will_open_later
from secha.wastelands.sheets import FIREARM, THROWN, Weapon
from secha.wastelands.state import STANDING, Field, Fighter

_NOT_SOUGHT: Final = -2


@final
class Plain(Tactic):
    def choose(self, fight: Fight, ask: Ask, who: i64, other: i64) -> Action:
        assert isinstance(fight, Skirmish)
        if ask is DECLARATION:
            plans: list[Action] = []
            self.declare(fight, [who], plans)
            return plans[0]
        if ask is OPENING:
            return _open(fight, fight.fighters[who])
        return _first_usable(fight, ask, fight.fighters[who], other)

    def declare(self, fight: Fight, team: list[int], plans: list[Action]) -> None:
        assert isinstance(fight, Skirmish)
        mark: i64 = _NOT_SOUGHT  # the same for all the side's shooters who are not engaged
        for who in team:
            fighter = fight.fighters[who]
            if fighter.status != STANDING:
                plans.append(from_the_ground(fight, fighter))
                continue
            target = _first_engaged(fight, fighter)
            if target != NOBODY:
                plans.append(Action(ATTACK, who, target, fighter.kit.first_melee.id))
                continue
            if fighter.kit.has_ranged and mark == _NOT_SOUGHT:
                mark = _first_mark(fight, fighter, THROWN)
            if fighter.kit.has_ranged and mark != NOBODY:
                plans.append(_shoot(fighter, THROWN, mark))
            else:
                plans.append(_approach(fight, fighter))


def _is_target(field: Field, fighter: Fighter, threat: i64) -> bool:
    """Standing enemies are targets; those down with a firearm only when none stands."""
    return field.fighters[threat].status == STANDING or not field.enemy_stands(fighter)


def _first_engaged(field: Field, fighter: Fighter) -> i64:
    enemy = field.next_engaged(fighter, NOBODY)
    while enemy != NOBODY and not _is_target(field, fighter, enemy):
        enemy = field.next_engaged(fighter, enemy)
    return enemy


def _first_mark(field: Field, fighter: Fighter, reach: i64) -> i64:
    """The first target that may be shot at."""
    enemy = field.next_within(reach, fighter, NOBODY)
    while enemy != NOBODY:
        clear = why_not_reach(field, fighter, reach, field.fighters[enemy]) is None
        if clear and _is_target(field, fighter, enemy):
            break
        enemy = field.next_within(reach, fighter, enemy)
    return enemy


def _approach(field: Field, fighter: Fighter) -> Action:
    enemy = field.next_threat(fighter, NOBODY)
    while enemy != NOBODY and not _is_target(field, fighter, enemy):
        enemy = field.next_threat(fighter, enemy)
    return Action(WAIT, fighter.id) if enemy == NOBODY else Action(APPROACH, fighter.id, enemy)


def _first_ranged(fighter: Fighter, shortest: i64) -> Held:
    """The first ready weapon of this reach or longer, or else the first such weapon."""
    for held in fighter.kit.held:
        if held.ready and held.weapon.reach <= shortest:
            return held
    for held in fighter.kit.held:
        if held.weapon.reach <= shortest:
            return held
    raise AssertionError


def _shoot(fighter: Fighter, shortest: i64, mark: i64) -> Action:
    held = _first_ranged(fighter, shortest)
    if held.ready:
        return attack_with(held.weapon, held.weapon.reach, fighter.id, mark)
    return Action(RELOAD, fighter.id, NOBODY, held.weapon.id)


def from_the_ground(field: Field, fighter: Fighter) -> Action:
    """Down, he reloads, aims and fires a firearm, or else waits."""
    if not fighter.kit.has_firearm:
        return Action(WAIT, fighter.id)
    mark = _first_mark(field, fighter, FIREARM) if fighter.aimed else NOBODY
    if mark == NOBODY and _first_ranged(fighter, FIREARM).ready:
        return Action(AIM, fighter.id)
    return _shoot(fighter, FIREARM, mark)


def _open(field: Field, opener: Fighter) -> Action:
    """The first weapon that can open. If its reach has not come yet, he waits for it."""
    for held in opener.kit.held:
        weapon = held.weapon
        now = is_ready_to_open(field, held)
        later = will_open_later(field, opener, held)
        target = _first_to_open_on(field, opener, weapon) if now or later else NOBODY
        if target != NOBODY:
            if now:
                return attack_with(weapon, weapon.reach, opener.id, target)
            break
    return Action(DECLINE, opener.id)


def _first_to_open_on(field: Field, opener: Fighter, weapon: Weapon) -> i64:
    enemy = next_opening_target(field, opener, weapon, NOBODY)
    while enemy != NOBODY and not _is_target(field, opener, enemy):
        enemy = next_opening_target(field, opener, weapon, enemy)
    return enemy


def _first_usable(field: Field, ask: Ask, fighter: Fighter, target: i64) -> Action:
    """A riposte or a parting attack, with the first weapon that serves."""
    for held in fighter.kit.held:
        action = attack_with(held.weapon, held.weapon.reach, fighter.id, target)
        if objection(field, ask, action, target) is not None:
            action = attack_with(held.weapon, ranged_reach(held.weapon), fighter.id, target)
        if objection(field, ask, action, target) is None:
            return action
    return Action(DECLINE, fighter.id)
