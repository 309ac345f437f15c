"""The `seasoned` tactic: it fights as a sensible player would.

Each fighter weighs only a few enemies, so that a turn costs no more than its fighters.
"""

from typing import Final, final

from mypy_extensions import i64

from secha.core.actions import DECLARATION, DECLINE, NOBODY, Action, Ask
from secha.core.fight import Fight, Tactic
from secha.wastelands.actions import (
    APPROACH,
    BANDAGE,
    DEFEND,
    FALL_BACK,
    OPENING,
    THROW,
    WAIT,
    attack_with,
    is_attack,
    objection,
    ranged_reach,
    why_not_reach,
)
from secha.wastelands.fight import Skirmish
from secha.wastelands.harm import (
    chance_to_fell,
    felling_chance,
    harm,
    is_hopeless,
    melee_harm,
    menace,
    ranged_harm,
)
from secha.wastelands.openings import is_ready_to_open, next_opening_target, will_open_later
from secha.wastelands.prudence import (
    BLEEDING_COSTS,
    MOST_SOUGHT,
    WEIGHED,
    defence_pays,
    escape,
    falling_back_pays,
    lights_a_turn,
    lying_down,
    medicine,
    pick_up,
    reload,
    throw_pays,
)
from secha.wastelands.sheets import FISTS, SPEAR, THROWN
from secha.wastelands.state import DOWN, DRY, STANDING, Field, Fighter
from secha.wastelands.wounds import lights_to_fall

# How an enemy's circumstances multiply his claim to be attacked. Chosen by playing mixed bands.
_DOWN: Final = 0.4
_SHARED: Final = 2.0
"""Allies attack him too: enemies who are felled one by one strike the fewest blows."""
_DOOMED: Final = 0.3
_BUSY_WITH_OTHERS: Final = 0.3
_WORSE_UP_CLOSE: Final = 0.7
"""He shoots, and would do more harm in melee."""


@final
class Seasoned(Tactic):
    def choose(self, fight: Fight, ask: Ask, who: i64, other: i64) -> Action:
        assert isinstance(fight, Skirmish)
        if ask is DECLARATION:
            plans: list[Action] = []
            self.declare(fight, [who], plans)
            return plans[0]
        if ask is OPENING:
            return _open(fight, fight.fighters[who])
        return _free_attack(fight, ask, fight.fighters[who], fight.fighters[other])

    def declare(self, fight: Fight, team: list[int], plans: list[Action]) -> None:
        assert isinstance(fight, Skirmish)
        council = _Council(fight, is_hopeless(fight, fight.fighters[team[0]]))
        if len(team) == 1 and not plans:
            plans.append(council.decide(fight.fighters[team[0]]))
            return
        for plan in plans:
            council.note(plan)
        for who in team:
            plans.append(council.decide(fight.fighters[who]))
            council.note(plans[-1])
        for plan in plans:
            if plan.target != NOBODY:
                fight.fighters[plan.target].claimed = 0.0


@final
class _Council:
    """One side making its plans for a turn."""

    def __init__(self, field: Field, hopeless: bool) -> None:
        self.field = field
        self.hopeless = hopeless
        self.served: i64 = NOBODY
        """Enemies up to this one have enough planned for them."""
        # The best attack found for the fighter in hand.
        self.target: i64 = NOBODY
        self.weapon = FISTS
        self.reach: i64 = SPEAR
        self.harm = 0.0
        self.worth = 0.0

    def note(self, plan: Action) -> None:
        """Keep count of the harm planned for each enemy, since attacks on the dead are lost."""
        field = self.field
        if is_attack(plan):
            target = field.fighters[plan.target]
            target.claimed += harm(field.weapons[plan.item], target)
        elif plan.verb is APPROACH:
            target = field.fighters[plan.target]
            target.claimed += melee_harm(field.fighters[plan.actor], target)
        else:
            return
        first = self._first_unserved(field.fighters[plan.actor])
        if first != NOBODY and _has_enough(field.fighters[first]):
            self.served = first

    def _first_unserved(self, fighter: Fighter) -> i64:
        first = self.field.next_threat(fighter, self.served)
        if first == NOBODY:
            self.served = NOBODY
            return self.field.next_threat(fighter, NOBODY)
        return first

    def decide(self, fighter: Fighter) -> Action:
        field = self.field
        in_melee = field.in_melee(fighter)
        if fighter.status == DOWN:
            return lying_down(field, fighter, in_melee)
        if self.hopeless and (way_out := escape(field, fighter, in_melee)):
            return way_out
        if fighter.bleeding != DRY and not in_melee and field.enemy_stands(fighter):
            return medicine(fighter, BLEEDING_COSTS - 1) or Action(BANDAGE, fighter.id, fighter.id)
        self._find_attack(fighter, in_melee)
        if self.target == NOBODY:
            return self._prepare(fighter)
        if in_melee:
            target = field.fighters[self.target]
            if fighter.kit.doses and (
                cure := medicine(fighter, lights_a_turn(field, fighter), in_melee)
            ):
                return cure
            if falling_back_pays(field, fighter, target, self.harm):
                return Action(FALL_BACK, fighter.id)
            if defence_pays(field, fighter, target, self.harm):
                return Action(DEFEND, fighter.id)
        return attack_with(self.weapon, self.reach, fighter.id, self.target)

    def _find_attack(self, fighter: Fighter, in_melee: bool) -> None:
        self.target, self.worth = NOBODY, 0.0
        near = in_melee or not fighter.kit.has_missile
        start = self.served if fighter.in_crowd or not near else NOBODY
        self._weigh_enemies(fighter, near, start)
        if self.target == NOBODY and start != NOBODY:
            self._weigh_enemies(fighter, near, NOBODY)

    def _weigh_enemies(self, fighter: Fighter, near: bool, after: i64) -> None:
        field = self.field
        alone = field.standing - field.sides[fighter.side].standing <= 1
        enemy = after
        weighed: i64 = 0
        for _ in range(i64(MOST_SOUGHT)):
            enemy = (
                field.next_engaged(fighter, enemy) if near else field.next_threat(fighter, enemy)
            )
            if enemy == NOBODY:
                return
            target = field.fighters[enemy]
            urgency = 1.0 if alone and target.status == STANDING else _urgency(fighter, target)
            if self._weigh(fighter, target, urgency):
                weighed += 1
                if weighed == WEIGHED:
                    return

    def _weigh(self, fighter: Fighter, target: Fighter, urgency: float) -> bool:
        """Keep his best attack on the target if it is the best so far. False if he has none."""
        found = False
        for held in fighter.kit.held:
            weapon, reach = held.weapon, held.weapon.reach
            if weapon.is_melee and not fighter.is_engaged_with(target):
                if not (weapon.can_be_thrown and throw_pays(self.field, fighter, held, target)):
                    continue
                reach = THROWN
            if reach < SPEAR and (
                not held.ready or why_not_reach(self.field, fighter, reach, target) is not None
            ):
                continue
            found = True
            expected = harm(weapon, target)
            worth = expected * urgency
            if not target.stunned and len(fighter.kit.held) > 1:
                if reach > target.kit.melee_reach:  # he may not live to strike
                    worth *= 1.01 - felling_chance(target, fighter)
                elif reach < target.kit.melee_reach:  # he may spare himself one blow of the many
                    enemies = self.field.sides[target.side].standing
                    blows = min(i64(WEIGHED), enemies if target.sheet.is_minion else enemies + 1)
                    worth *= 1.0 + chance_to_fell(weapon, target) / float(blows)
            if worth > self.worth:
                self.target, self.weapon, self.reach = target.id, weapon, reach
                self.harm, self.worth = expected, worth
        return found

    def _prepare(self, fighter: Fighter) -> Action:
        """With nobody to attack: arm himself, drink, reload or close in.

        He lets a runner go, and lets two other sides wear each other down.
        """
        field = self.field
        enemy = self._choose_enemy(fighter)
        if enemy == NOBODY:
            return Action(WAIT, fighter.id)
        target = field.fighters[enemy]
        stays = _lets_go(field, target, fighter) or _fights_others(field, target, fighter)
        return (
            pick_up(field, fighter, target)
            or medicine(fighter, 1.0)
            or reload(field, fighter, target)
            or (Action(WAIT, fighter.id) if stays else Action(APPROACH, fighter.id, enemy))
        )

    def _choose_enemy(self, fighter: Fighter) -> i64:
        chosen = enemy = self._first_unserved(fighter)
        best = 0.0
        for _ in range(i64(WEIGHED)):
            if enemy == NOBODY:
                break
            target = self.field.fighters[enemy]
            worth = melee_harm(fighter, target) * _urgency(fighter, target)
            if self.field.in_melee(target):
                busy = _fights_others(self.field, target, fighter)
                worth *= _BUSY_WITH_OTHERS if busy else _SHARED
            elif 0.0 < ranged_harm(target, fighter) < melee_harm(target, fighter):
                worth *= _WORSE_UP_CLOSE
            if worth > best and not target.chased:
                chosen, best = enemy, worth
            enemy = self.field.next_threat(fighter, enemy)
        return chosen


def _urgency(fighter: Fighter, target: Fighter) -> float:
    """An enemy matters by the harm that he does, unless allies will have felled him."""
    danger = menace(target, fighter) * (1.0 if target.status == STANDING else _DOWN)
    if target.claimed == 0.0:
        return danger
    if lights_to_fall(target) == 1:
        return danger * max(0.05, 1.0 - target.claimed)
    return danger * (_DOOMED if _has_enough(target) else _SHARED)


def _has_enough(target: Fighter) -> bool:
    """So much harm is planned for him that he is left to those who planned it."""
    return target.claimed >= (0.6 if lights_to_fall(target) == 1 else 0.8)


def _lets_go(field: Field, runner: Fighter, fighter: Fighter) -> bool:
    """A chase wins nothing, unless it has an end and the runner would use a respite to shoot."""
    return runner.chased > 0 and (field.rules.chase_turns == 0 or ranged_harm(runner, fighter) == 0)


def _fights_others(field: Field, target: Fighter, fighter: Fighter) -> bool:
    """He is in melee, but with a third side."""
    return (
        len(field.sides) > 2 and field.in_melee(target) and not field.is_screened(target, fighter)
    )


def _open(field: Field, opener: Fighter) -> Action:
    """With the weapon whose opening is worth the most, waiting for its reach if need be."""
    chosen, best = Action(DECLINE, opener.id), 0.0
    for held in opener.kit.held:
        weapon, now = held.weapon, is_ready_to_open(field, held)
        if not (now or will_open_later(field, opener, held)):
            continue
        attacks = min(weapon.opening, held.pieces) if weapon.reach == THROWN else weapon.opening
        enemy: i64 = NOBODY
        for _ in range(i64(WEIGHED)):
            enemy = next_opening_target(field, opener, weapon, enemy)
            if enemy == NOBODY:
                break
            target = field.fighters[enemy]
            worth = float(attacks) * harm(weapon, target) * _urgency(opener, target)
            if worth > best:
                attack = attack_with(weapon, weapon.reach, opener.id, enemy)
                chosen, best = attack if now else Action(DECLINE, opener.id), worth
    return chosen


def _free_attack(field: Field, ask: Ask, fighter: Fighter, target: Fighter) -> Action:
    """A riposte or a parting attack with his best weapon. He throws only what he can spare."""
    chosen, best = Action(DECLINE, fighter.id), 0.0
    for held in fighter.kit.held:
        weapon = held.weapon
        action = attack_with(weapon, weapon.reach, fighter.id, target.id)
        if objection(field, ask, action, target.id) is not None:
            action = attack_with(weapon, ranged_reach(weapon), fighter.id, target.id)
        if (
            action.verb is THROW
            and weapon.is_melee
            and not throw_pays(field, fighter, held, target)
        ):
            continue
        if harm(weapon, target) > best and objection(field, ask, action, target.id) is None:
            chosen, best = action, harm(weapon, target)
    return chosen
