"""The `plain` tactic. It is fixed exactly, because the reference odds depend on it."""

from typing import final

from secha.core.actions import NOBODY, Action, Ask
from secha.core.fight import Fight
from secha.core.native import i64
from secha.wastelands.fight import Skirmish
from secha.wastelands.model.kit import Held
from secha.wastelands.model.sheets import FIREARM, SPEAR, THROWN, Weapon
from secha.wastelands.model.state import STANDING, Field, Fighter
from secha.wastelands.rules.actions import AIM, APPROACH, RELOAD, WAIT, attack_with
from secha.wastelands.rules.legality import next_in_reach
from secha.wastelands.rules.openings import is_ready_to_open, next_opening_target, will_open_later
from secha.wastelands.tactics.common import SkirmishTactic, answer_with


@final
class Plain(SkirmishTactic):
    def declare(self, fight: Fight, team: list[int], plans: list[Action]) -> None:
        assert isinstance(fight, Skirmish)
        mark: Fighter | None = None  # the same for all the side's shooters who are not engaged
        sought = False
        for who in team:
            fighter = fight.fighters[who]
            if fighter.status != STANDING:
                plans.append(from_the_ground(fight, fighter))
                continue
            target = _first_target(fight, fighter, SPEAR)
            if target is not None:
                plans.append(attack_with(fighter.kit.first_melee, SPEAR, fighter, target))
                continue
            if fighter.kit.has_ranged and not sought:
                mark, sought = _first_target(fight, fighter, THROWN), True
            if fighter.kit.has_ranged and mark is not None:
                plans.append(_shoot_or_reload(fighter, _first_ranged(fighter, THROWN), mark))
            else:
                plans.append(_approach(fight, fighter))

    def open(self, field: Field, opener: Fighter) -> Action | None:
        """The first weapon that can open. If its reach has not come yet, he waits for it."""
        for held in opener.kit.held:
            weapon, now = held.weapon, is_ready_to_open(field, held)
            if now or will_open_later(field, opener, held):
                target = _first_to_open_on(field, opener, weapon)
                if target is not None:
                    return attack_with(weapon, weapon.reach, opener, target) if now else None
        return None

    def answer(self, field: Field, ask: Ask, fighter: Fighter, target: Fighter) -> Action | None:
        """With the first weapon that serves."""
        for held in fighter.kit.held:
            if attack := answer_with(held.weapon, field, ask, fighter, target):
                return attack
        return None


def from_the_ground(field: Field, fighter: Fighter) -> Action:
    """Down, he reloads, aims and fires a firearm, or else waits."""
    if not fighter.kit.has_firearm:
        return Action(WAIT, fighter.id)
    gun = _first_ranged(fighter, FIREARM)
    mark = _first_target(field, fighter, FIREARM) if fighter.aimed else None
    if mark is None:
        return Action(AIM, fighter.id) if gun.ready else _reload(fighter, gun)
    return _shoot_or_reload(fighter, gun, mark)


def _is_target(field: Field, fighter: Fighter, threat: Fighter) -> bool:
    """Standing enemies are targets; those down with a firearm only when none stands."""
    return threat.status == STANDING or field.enemies_standing(fighter) == 0


def _first_target(field: Field, fighter: Fighter, reach: i64) -> Fighter | None:
    enemy = next_in_reach(field, fighter, reach)
    while enemy is not None and not _is_target(field, fighter, enemy):
        enemy = next_in_reach(field, fighter, reach, enemy.id)
    return enemy


def _first_to_open_on(field: Field, opener: Fighter, weapon: Weapon) -> Fighter | None:
    enemy = next_opening_target(field, opener, weapon)
    while enemy is not None and not _is_target(field, opener, enemy):
        enemy = next_opening_target(field, opener, weapon, enemy.id)
    return enemy


def _approach(field: Field, fighter: Fighter) -> Action:
    enemy = field.next_threat(fighter)
    while enemy is not None and not _is_target(field, fighter, enemy):
        enemy = field.next_threat(fighter, enemy.id)
    return Action(WAIT, fighter.id) if enemy is None else Action(APPROACH, fighter.id, enemy.id)


def _first_ranged(fighter: Fighter, shortest: i64) -> Held:
    """The first ready weapon of this reach or longer, or else the first such weapon."""
    for held in fighter.kit.held:
        if held.ready and held.weapon.reach <= shortest:
            return held
    for held in fighter.kit.held:
        if held.weapon.reach <= shortest:
            return held
    raise AssertionError


def _shoot_or_reload(fighter: Fighter, held: Held, mark: Fighter) -> Action:
    if held.ready:
        return attack_with(held.weapon, held.weapon.reach, fighter, mark)
    return _reload(fighter, held)


def _reload(fighter: Fighter, held: Held) -> Action:
    return Action(RELOAD, fighter.id, NOBODY, held.weapon.id)
