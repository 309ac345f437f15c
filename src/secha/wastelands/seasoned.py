"""The `seasoned` tactic: it fights as a sensible player would.

Each fighter weighs only a few enemies, so that a turn costs no more than its fighters.
"""

from typing import Final, final

from mypy_extensions import i64

from secha.core.actions import DECLARATION, DECLINE, NOBODY, NOTHING, Action, Ask
from secha.core.fight import Fight, Tactic
from secha.wastelands.actions import (
    APPROACH,
    BANDAGE,
    DEFEND,
    FLEE,
    MEDICINE,
    OPENING,
    PICK_UP,
    RELOAD,
    THROW,
    WAIT,
    attack_with,
    is_attack,
    objection,
    ranged_reach,
    why_not_reach,
)
from secha.wastelands.fight import Skirmish
from secha.wastelands.harm import felling_chance, harm, is_hopeless, melee_harm, menace, ranged_harm
from secha.wastelands.kit import LOST, Held
from secha.wastelands.openings import is_ready_to_open, next_opening_target
from secha.wastelands.plain import from_the_ground
from secha.wastelands.sheets import FISTS, SPEAR, THROWN, Weapon
from secha.wastelands.state import DOWN, DRY, STANDING, Field, Fighter
from secha.wastelands.wounds import lights_to_fall

_WEIGHED: Final = 4
_MOST_SOUGHT: Final = 16
_ENOUGH: Final = 0.6
"""An enemy for whom so much harm is planned is left to those who planned it."""
_BLEEDING_COSTS: Final = 3
"""In light wounds, over the rest of a fight."""
_FIRST_BLOW: Final = 0.2
"""What striking first is worth, as a share of a fighter."""
_DEFENCE_MUST_GAIN: Final = 1.25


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
        if first != NOBODY and field.fighters[first].claimed >= _ENOUGH:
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
            return _lying_down(field, fighter, in_melee)
        if self.hopeless and (escape := _escape(field, fighter, in_melee)):
            return escape
        if fighter.bleeding != DRY and not in_melee and field.enemy_stands(fighter):
            return _medicine(fighter, _BLEEDING_COSTS - 1) or Action(
                BANDAGE, fighter.id, fighter.id
            )
        self._find_attack(fighter, in_melee)
        if self.target == NOBODY:
            return self._prepare(fighter)
        if in_melee:
            if fighter.kit.doses and (cure := _medicine(fighter, _lights_a_turn(field, fighter))):
                return cure
            if _defence_pays(field, fighter, field.fighters[self.target], self.harm):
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
        for _ in range(i64(_MOST_SOUGHT)):
            enemy = (
                field.next_engaged(fighter, enemy) if near else field.next_threat(fighter, enemy)
            )
            if enemy == NOBODY:
                return
            target = field.fighters[enemy]
            if self._weigh(fighter, target, 1.0 if alone else _urgency(fighter, target)):
                weighed += 1
                if weighed == _WEIGHED:
                    return

    def _weigh(self, fighter: Fighter, target: Fighter, urgency: float) -> bool:
        """Keep his best attack on the target if it is the best so far. False if he has none."""
        found = False
        for held in fighter.kit.held:
            weapon, reach = held.weapon, held.weapon.reach
            if weapon.is_melee and not fighter.is_engaged_with(target):
                if not (weapon.can_be_thrown and _throw_pays(fighter, held, target)):
                    continue
                reach = THROWN
            if reach < SPEAR and (
                not held.ready or why_not_reach(self.field, fighter, reach, target) is not None
            ):
                continue
            found = True
            expected = harm(weapon, target)
            worth = expected * urgency
            if reach > target.kit.melee_reach and not target.stunned and len(fighter.kit.held) > 1:
                worth *= 1.01 - felling_chance(target, fighter)  # he may not live to strike
            if worth > self.worth:
                self.target, self.weapon, self.reach = target.id, weapon, reach
                self.harm, self.worth = expected, worth
        return found

    def _prepare(self, fighter: Fighter) -> Action:
        """With nobody to attack: arm himself, drink, reload or close in."""
        field = self.field
        enemy = self._choose_enemy(fighter)
        if enemy == NOBODY:
            return Action(WAIT, fighter.id)
        target = field.fighters[enemy]
        return (
            _pick_up(field, fighter, target)
            or _medicine(fighter, 1.0)
            or _reload(field, fighter, target)
            or Action(APPROACH, fighter.id, enemy)
        )

    def _choose_enemy(self, fighter: Fighter) -> i64:
        chosen = enemy = self._first_unserved(fighter)
        best = 0.0
        for _ in range(i64(_WEIGHED)):
            if enemy == NOBODY:
                break
            target = self.field.fighters[enemy]
            worth = melee_harm(fighter, target) * _urgency(fighter, target)
            if worth > best:
                chosen, best = enemy, worth
            enemy = self.field.next_threat(fighter, enemy)
        return chosen


def _escape(field: Field, fighter: Fighter, in_melee: bool) -> Action | None:
    """He flees; but first defends, if he may not flee yet or the parting blow would fell him."""
    if not in_melee:
        return None if fighter.pressed else Action(FLEE, fighter.id)
    enemy = field.fighters[field.next_engaged(fighter, NOBODY)]
    exposed = lights_to_fall(fighter) == 1 and not fighter.guarded and not enemy.stunned
    return Action(DEFEND if fighter.pressed or exposed else FLEE, fighter.id)


def _urgency(fighter: Fighter, target: Fighter) -> float:
    """An enemy matters by the harm that he does, unless allies will have felled him."""
    danger = menace(target, fighter) * (1.0 if target.status == STANDING else 0.4)
    return danger * max(0.05, 1.0 - target.claimed)


def _throw_pays(fighter: Fighter, held: Held, target: Fighter) -> bool:
    """One more attack now, against weaker blows for the rest of the fight."""
    if held.pieces > 1:
        return True
    left = fighter.kit.after(LOST, held.weapon)
    kept = 0.0
    for weapon in left.melee:
        kept = max(kept, harm(weapon, target))
    thrown = harm(held.weapon, target)
    outreached = fighter.kit.melee_reach <= target.kit.melee_reach < left.melee_reach
    return thrown > 1.0 - kept / max(kept, thrown) + (_FIRST_BLOW if outreached else 0.0)


def _defence_pays(field: Field, fighter: Fighter, target: Fighter, by_attack: float) -> bool:
    """Whether his side does more harm for each wound that he takes, counting ripostes and allies.

    Enemies who have just defended are not expected to strike, or two such fighters would stand
    facing each other for ever.
    """
    guard = fighter.kit.guard
    if guard == 1 and field.sides[fighter.side].standing == 1:
        return False
    taken = guarded = ripostes = 0.0
    enemy = field.next_engaged(fighter, NOBODY)
    for _ in range(i64(_WEIGHED)):
        if enemy == NOBODY:
            break
        foe = field.fighters[enemy]
        if _will_strike(field, foe, fighter):
            taken += melee_harm(foe, fighter)
            guarded += melee_harm(foe, fighter, guard)
            ripostes += melee_harm(fighter, foe) / 6.0
        enemy = field.next_engaged(fighter, enemy)
    if taken == 0.0:
        return False
    if fighter.bleeding != DRY:
        loss = 1.0 / float(lights_to_fall(fighter))
        taken, guarded = taken + loss, guarded + loss
    if fighter.kit.melee_reach < target.kit.melee_reach and lights_to_fall(target) == 1:
        taken = max(guarded, taken - by_attack * melee_harm(target, fighter))
    by_allies = _help_against(field, fighter, target)
    return (ripostes + by_allies) * taken > (by_attack + by_allies) * guarded * _DEFENCE_MUST_GAIN


def _will_strike(field: Field, foe: Fighter, fighter: Fighter) -> bool:
    """He is the foe's first enemy, and no other would tempt a cunning foe more."""
    if foe.status != STANDING or foe.stunned or foe.guarded:
        return False
    if field.next_engaged(foe, NOBODY) != fighter.id:
        return False
    second = field.next_engaged(foe, fighter.id)
    if second == NOBODY:
        return True
    other = field.fighters[second]
    lure = melee_harm(foe, fighter) * menace(fighter, foe)
    return lure > melee_harm(foe, other) * menace(other, foe)


def _help_against(field: Field, fighter: Fighter, target: Fighter) -> float:
    """The harm that his allies in the same melee do to the target."""
    total = 0.0
    other = field.next_engaged(target, NOBODY)
    for _ in range(i64(_WEIGHED)):
        if other == NOBODY:
            break
        ally = field.fighters[other]
        able = ally.status == STANDING and not ally.stunned
        if able and ally.side == fighter.side and ally is not fighter:
            total += melee_harm(ally, target)
        other = field.next_engaged(target, other)
    return total


def _lights_a_turn(field: Field, fighter: Fighter) -> float:
    """What a turn more in this melee is expected to cost him."""
    share = 0.0
    enemy = field.next_engaged(fighter, NOBODY)
    for _ in range(i64(_WEIGHED)):
        if enemy == NOBODY:
            break
        share += melee_harm(field.fighters[enemy], fighter)
        enemy = field.next_engaged(fighter, enemy)
    return max(1.0, share * float(lights_to_fall(fighter)))


def _medicine(fighter: Fighter, price: float) -> Action | None:
    """The remedy that cures the most, if that is more light wounds than the turn's price."""
    chosen: i64 = NOTHING
    for place in range(i64(len(fighter.kit.doses))):
        remedy = fighter.sheet.remedies[place]
        cured = min(remedy.light, fighter.light)
        cured += min(remedy.heavy, fighter.heavy) * fighter.sheet.lights
        if remedy.stops_bleeding and fighter.bleeding != DRY:
            cured += _BLEEDING_COSTS
        if fighter.kit.doses[place] > 0 and float(cured) > price:
            chosen, price = place, float(cured)
    return None if chosen == NOTHING else Action(MEDICINE, fighter.id, NOBODY, chosen)


def _reload(field: Field, fighter: Fighter, target: Fighter) -> Action | None:
    """If he will get the shot, and shooting suits him better than closing in."""
    best: Weapon | None = None
    for held in fighter.kit.held:
        if not held.ready and (best is None or harm(held.weapon, target) > harm(best, target)):
            best = held.weapon
    if best is None or field.is_screened(target, fighter):
        return None
    shot, blow = harm(best, target), melee_harm(fighter, target)
    if target.kit.has_ranged:
        pays = shot / 2.0 * melee_harm(target, fighter) > blow * ranged_harm(target, fighter)
    else:
        # The enemy is coming. If he comes to an ally, the ally will be in the line of fire.
        pays = shot > blow or field.sides[fighter.side].standing == 1
    return Action(RELOAD, fighter.id, NOBODY, best.id) if pays else None


def _pick_up(field: Field, fighter: Fighter, target: Fighter) -> Action | None:
    """With bare hands, the best melee weapon that he can get at."""
    if fighter.kit.first_melee is not FISTS or not 0 < len(field.ground) <= _MOST_SOUGHT:
        return None
    chosen: Action | None = None
    best = harm(FISTS, target)
    for beside, item in field.lying():
        weapon, action = field.weapons[item], Action(PICK_UP, fighter.id, beside, item)
        better = weapon.is_melee and harm(weapon, target) > best
        if better and objection(field, DECLARATION, action, NOBODY) is None:
            chosen, best = action, harm(weapon, target)
    return chosen


def _lying_down(field: Field, fighter: Fighter, in_melee: bool) -> Action:
    """He fires if he has aimed; otherwise he sees to his bleeding first."""
    action = from_the_ground(field, fighter)
    if is_attack(action) or fighter.bleeding == DRY:
        return action
    if not in_melee:
        return Action(BANDAGE, fighter.id, fighter.id)
    return action if fighter.kit.has_firearm else _medicine(fighter, 0.0) or action


def _open(field: Field, opener: Fighter) -> Action:
    chosen, best = Action(DECLINE, opener.id), 0.0
    for held in opener.kit.held:
        weapon, enemy = held.weapon, NOBODY
        for _ in range(i64(_WEIGHED if is_ready_to_open(field, held) else 0)):
            enemy = next_opening_target(field, opener, weapon, enemy)
            if enemy == NOBODY:
                break
            target = field.fighters[enemy]
            worth = harm(weapon, target) * _urgency(opener, target)
            if worth > best:
                chosen, best = attack_with(weapon, weapon.reach, opener.id, enemy), worth
    return chosen


def _free_attack(field: Field, ask: Ask, fighter: Fighter, target: Fighter) -> Action:
    """A riposte or a parting attack with his best weapon. He throws only what he can spare."""
    chosen, best = Action(DECLINE, fighter.id), 0.0
    for held in fighter.kit.held:
        weapon = held.weapon
        action = attack_with(weapon, weapon.reach, fighter.id, target.id)
        if objection(field, ask, action, target.id) is not None:
            action = attack_with(weapon, ranged_reach(weapon), fighter.id, target.id)
        if action.verb is THROW and weapon.is_melee and not _throw_pays(fighter, held, target):
            continue
        if harm(weapon, target) > best and objection(field, ask, action, target.id) is None:
            chosen, best = action, harm(weapon, target)
    return chosen
