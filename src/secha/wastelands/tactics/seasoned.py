"""The `seasoned` tactic: it fights as a sensible player would.

Each fighter weighs only a few enemies, so that a turn costs no more than its fighters.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr

from secha.core.actions import NOBODY, Action, Ask
from secha.core.conduct import BEAST, MINDLESS, NEVER, VETERAN
from secha.core.fight import Fight
from secha.core.native import i64
from secha.wastelands.fight import Skirmish
from secha.wastelands.model.sheets import FISTS, SPEAR, THROWN
from secha.wastelands.model.state import DOWN, DRY, STANDING, Field, Fighter
from secha.wastelands.rules.actions import (
    APPROACH,
    BANDAGE,
    DEFEND,
    FALL_BACK,
    PARTING_MELEE,
    PARTING_RANGED,
    THROW,
    WAIT,
    attack_with,
    is_attack,
)
from secha.wastelands.rules.attacks import can_shoot, can_strike
from secha.wastelands.rules.legality import why_not_reach
from secha.wastelands.rules.openings import is_ready_to_open, next_opening_target, will_open_later
from secha.wastelands.rules.wounds import lights_to_fall
from secha.wastelands.tactics.common import SkirmishTactic, answer_with
from secha.wastelands.tactics.instinct import by_instinct, is_told_to_retreat, temperament_of
from secha.wastelands.tactics.memory import UNMARKED, mark_of, memory_of
from secha.wastelands.tactics.prudence import (
    BLEEDING_COSTS,
    WEIGHED,
    cure_in_melee,
    defence_pays,
    escape,
    falling_back_pays,
    first_aid,
    lying_down,
    medicine,
    pick_up,
    reload,
    throw_pays,
)
from secha.wastelands.tactics.worth import (
    MOST_SOUGHT,
    Blow,
    danger_of,
    dominant_side,
    harm,
    is_hopeless,
    past_his_guard,
    size_up,
    swept_along,
)

# How an enemy's circumstances multiply his claim to be attacked. Chosen by playing mixed bands.
_DOWN: Final = 0.15
_SHARED: Final = 1.3
"""Allies attack him too: enemies who are felled one by one strike the fewest blows."""
_DOOMED: Final = 0.3
_JOINED: Final = 2.0
"""He is in melee already, so to approach him brings nobody new into it."""
_BUSY_WITH_OTHERS: Final = 0.3
_WORSE_UP_CLOSE: Final = 0.7
"""He can keep shooting, and would do more harm in melee: but not so much more that he will come."""
_WEAKER_SIDE: Final = 0.25
"""Whoever fells the weaker of two enemy sides is left alone with the stronger."""
_APPROACHING: Final = 0.3
"""Each further enemy who is approached is one more who strikes back, so they crowd on few."""
_RUSHED: Final = 0.35
"""Until so much is planned for him, even one whom any wound fells is better rushed together."""
_TURNS_TO_REACH: Final = 2.0
"""One who falls at once takes a turn to reach, and the next another: of each who goes for him."""
_FIRST_BLOOD: Final = 2.5
"""The weapon would start him bleeding."""
_OPEN_TO_HIM: Final = 2.0
"""His melee weapon would have its opening attack (W5)."""
_NEXT_SIDE: Final = 1.000001
"""Ties go round the sides from his own, so that no place in the file draws the blows."""
_AS_GOOD: Final = 0.999999
"""Ties between friends go by precedence, and not by the file."""
_PAST_SAVING: Final = 2.5
"""The harm that one turn's blows are expected to do, over what is left of their victim."""
_SMALL_BAND: Final = 8


@final
class Seasoned(SkirmishTactic):
    def declare(self, fight: Fight, team: list[int], plans: list[Action]) -> None:
        assert isinstance(fight, Skirmish)
        memory = memory_of(fight, fight.fighters[team[0]])
        mark = i64(UNMARKED) if plans else mark_of(fight, team)
        remembered = memory.plans.get(mark)
        if remembered is None:
            plan_afresh(fight, team, plans)
            memory.keep(fight, mark, plans)
        else:
            for plan in remembered:
                plans.append(plan)

    def open(self, field: Field, opener: Fighter) -> Action | None:
        """With the weapon whose opening is worth the most, waiting for its reach if need be."""
        chosen: Action | None = None
        best, dominant = 0.0, dominant_side(field, opener)
        for held in opener.kit.held:
            weapon, now = held.weapon, is_ready_to_open(field, held)
            if not (now or will_open_later(field, opener, held)):
                continue
            attacks = min(weapon.opening, held.pieces) if weapon.reach == THROWN else weapon.opening
            target = next_opening_target(field, opener, weapon)
            for _weighed in range(i64(WEIGHED)):
                if target is None:
                    break
                worth = float(attacks) * harm(weapon, target) * _urgency(opener, target, dominant)
                if worth > best:
                    chosen = attack_with(weapon, weapon.reach, opener, target) if now else None
                    best = worth
                target = next_opening_target(field, opener, weapon, target.id)
        return chosen

    def answer(self, field: Field, ask: Ask, fighter: Fighter, target: Fighter) -> Action | None:
        attack, best = _best_answer(field, ask, fighter, target, 0.0)
        parting = attack is not None and (ask is PARTING_MELEE or ask is PARTING_RANGED)
        return None if parting and _leaves_it(field, ask, fighter, target, best) else attack


def _best_answer(
    field: Field, ask: Ask, fighter: Fighter, target: Fighter, best: float
) -> tuple[Action | None, float]:
    """With his best weapon, if it does more than `best`. He throws only what he can spare."""
    chosen: Action | None = None
    for blow in size_up(fighter.kit, target).blows:
        weapon = blow.held.weapon
        if blow.harm > best and (attack := answer_with(weapon, field, ask, fighter, target)):
            disarms = attack.verb is THROW and weapon.is_melee
            if not disarms or throw_pays(field, fighter, blow, target):
                chosen, best = attack, blow.harm
    return chosen, best


def _leaves_it(field: Field, ask: Ask, fighter: Fighter, runner: Fighter, own: float) -> bool:
    """W13: only one makes it, so he passes it to a friend, still to be asked, who would do more."""
    for who in range(fighter.id + 1, min(fighter.id + _SMALL_BAND, i64(len(field.fighters)))):
        ally = field.fighters[who]
        if ally.side != fighter.side or ally.kit is fighter.kit or not ally.may_part:
            continue
        if ask is PARTING_MELEE:
            able = ally.is_engaged_with(runner) and can_strike(field, ally, runner)
        else:
            able = len(ally.kit.missiles) > 0 and can_shoot(field, ally, runner)
        least = own * _AS_GOOD if ally.sheet.precedence > fighter.sheet.precedence else own
        if able and ally.is_threat() and _best_answer(field, ask, ally, runner, least)[0]:
            return True
    return False


def plan_afresh(field: Field, team: list[int], plans: list[Action]) -> None:
    order = _by_precedence(field, team)
    council = _Council(
        field, field.fighters[team[0]], _mainstay(field, order), _rushing(field, team)
    )
    for plan in plans:
        council.note(plan)
    first: i64 = len(plans)
    left: i64 = len(team)
    for who in order:
        plan = council.decide(field.fighters[who])
        plans.append(plan)
        left -= 1
        if left > 0:  # the last plan is of no use to anyone
            council.note(plan)
    if order is not team:
        _put_in_order(plans, first, team)
    for plan in plans:
        if plan.target != NOBODY:
            field.fighters[plan.target].claimed = 0.0


def _by_precedence(field: Field, team: list[int]) -> list[int]:
    """The first to plan picks whom the rest pile on, so a small band's file must not say who."""
    order = team
    for sorted_up_to in range(i64(1), i64(len(team)) if len(team) <= _SMALL_BAND else i64(0)):
        place = sorted_up_to
        while place > 0 and _precedence(field, order[place]) < _precedence(field, order[place - 1]):
            order = team.copy() if order is team else order
            order[place - 1], order[place] = order[place], order[place - 1]
            place -= 1
    return order


def _precedence(field: Field, who: i64) -> i64:
    return field.fighters[who].sheet.precedence


def _mainstay(field: Field, team: list[int]) -> Fighter:
    """The one who is likeliest to be left standing."""
    mainstay = field.fighters[team[0]]
    most: i64 = 0
    for who in team:
        fighter = field.fighters[who]
        toughness = lights_to_fall(fighter) + fighter.protection()
        if toughness > most and fighter.status == STANDING:
            mainstay, most = fighter, toughness
    return mainstay


def _rushing(field: Field, team: list[int]) -> float:
    """About how many go for one enemy together: those with nothing to shoot or throw."""
    count: i64 = 0
    for who in team:
        count += i64(len(field.fighters[i64(who)].kit.missiles) == 0)
    return float(max(i64(2), min(count, i64(WEIGHED))))


def _put_in_order(plans: list[Action], first: i64, team: list[int]) -> None:
    for place in range(first, i64(len(plans))):
        other = place
        while plans[other].actor != i64(team[place - first]):
            other += 1
        plans[place], plans[other] = plans[other], plans[place]


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Council:
    """One side making its plans for a turn."""

    def __init__(self, field: Field, member: Fighter, mainstay: Fighter, rushing: float) -> None:
        self.field = field
        self.rushing = rushing
        self.mainstay = mainstay
        """An enemy is as dangerous as he is to him: nearly any will do to fell the frail."""
        conduct = field.conducts[member.side]
        self.retreats = is_told_to_retreat(field, member)
        self.hopeless = conduct.retreat != NEVER and is_hopeless(field, member)
        self.sparing = conduct.sparing
        self.dominant: i64 = dominant_side(field, member)
        self.one_enemy = field.enemies_standing(member) <= 1
        self.served: i64 = member.id if len(field.sides) > 2 else i64(NOBODY)
        """Enemies are looked over from this one on: those before have enough planned for them."""
        self.last_taken = self.served
        """By one of the mindless."""
        # The best attack found for the fighter in hand.
        self.target: i64 = NOBODY
        self.weapon = FISTS
        self.reach: i64 = SPEAR
        self.harm = 0.0
        self.worth = 0.0

    def note(self, plan: Action) -> None:
        """Keep count of what is planned for each fighter, since attacks on the dead are lost."""
        if plan.target == NOBODY:
            return
        fighter, target = self.field.fighters[plan.actor], self.field.fighters[plan.target]
        if is_attack(plan):
            target.claimed += harm(self.field.weapons[plan.item], target)
        elif plan.verb is APPROACH:
            target.claimed += size_up(fighter.kit, target).melee * _APPROACHING
        elif plan.verb is BANDAGE:
            target.claimed = 1.0
        shoots = is_attack(plan) and not fighter.is_engaged_with(target)
        for _sought in range(i64(WEIGHED)):
            first = self.field.next_around(fighter, False, self.served)
            if first is None or self.one_enemy:
                break
            if not (_has_enough(first) or (shoots and self.field.is_screened(first, fighter))):
                break
            self.served = first.id

    def decide(self, fighter: Fighter) -> Action:
        field = self.field
        in_melee = field.in_melee(fighter)
        if fighter.status == DOWN:
            return lying_down(field, fighter, in_melee)
        temperament = temperament_of(field, fighter)
        runs = self.retreats or (self.hopeless and temperament != MINDLESS)
        if runs and (way_out := escape(field, fighter, in_melee, temperament == VETERAN)):
            return way_out
        if temperament == BEAST:
            return by_instinct(field, fighter, self.served, True)
        if temperament == MINDLESS:
            plan = by_instinct(field, fighter, self.last_taken, False)
            self.last_taken = plan.target
            return plan
        if fighter.bleeding != DRY and not in_melee and field.enemies_standing(fighter) > 0:
            cure = medicine(fighter, BLEEDING_COSTS - 1) if self._may_dose(fighter) else None
            return cure or Action(BANDAGE, fighter.id, fighter.id)
        self._find_attack(fighter, in_melee)
        if self.target == NOBODY:
            return self._prepare(fighter)
        target = field.fighters[self.target]
        if target.status == DOWN and not in_melee and field.enemies_standing(fighter) > 0:
            return self._prepare(fighter)  # he fires seldom, and is bleeding to death
        if in_melee:
            if self._may_dose(fighter) and (cure := cure_in_melee(field, fighter)):
                return cure
            if falling_back_pays(field, fighter, target, self.harm):
                return Action(FALL_BACK, fighter.id)
            if defence_pays(field, fighter, target, self.harm):
                return Action(DEFEND, fighter.id)
        return attack_with(self.weapon, self.reach, fighter, target)

    def _may_dose(self, fighter: Fighter) -> bool:
        """One who is sparing waits until half his track is gone."""
        sheet = fighter.sheet
        return not self.sparing or 2 * lights_to_fall(fighter) <= sheet.lights * sheet.heavies

    def _find_attack(self, fighter: Fighter, in_melee: bool) -> None:
        field = self.field
        self.target, self.worth = NOBODY, 0.0
        near = in_melee or not fighter.kit.missiles
        first = enemy = field.next_around(fighter, near, self.served)
        weighed: i64 = 0
        for _sought in range(i64(2 * MOST_SOUGHT)):
            if enemy is None or weighed == WEIGHED:
                return
            weighed += i64(self._weigh(fighter, enemy, near or fighter.is_engaged_with(enemy)))
            enemy = field.next_around(fighter, near, enemy.id)
            if enemy is first:
                return

    def _weigh(self, fighter: Fighter, target: Fighter, engaged: bool) -> bool:
        """Keep his best attack on the target if it is the best so far. False if he has none."""
        field = self.field
        urgency, blows = 0.0, size_up(fighter.kit, target)
        for blow in blows.blows:
            weapon = blow.held.weapon
            reach = weapon.reach if engaged else weapon.ranged_reach
            if not blow.held.ready or not (engaged or weapon.serves_afar):
                continue
            if reach < SPEAR and why_not_reach(field, fighter, reach, target) is not None:
                continue
            if reach != weapon.reach and not throw_pays(field, fighter, blow, target):
                continue
            if urgency == 0.0:
                only = self.one_enemy and target.status == STANDING
                urgency = 1.0 if only else _urgency(self.mainstay, target, self.dominant)
            worth = blow.harm
            if not self.one_enemy:
                worth += swept_along(field, blow, target) if target.sheet.is_minion else 0.0
                worth *= past_his_guard(field, blows, target) if reach >= THROWN else 1.0
            if weapon.bleeds and _would_bleed(field, target):
                worth *= _FIRST_BLOOD
            worth *= urgency * _timing(field, fighter, blow, reach, target)
            if worth > self.worth:
                self.target, self.weapon, self.reach = target.id, weapon, reach
                self.harm, self.worth = blow.harm, worth
        return urgency > 0.0

    def _prepare(self, fighter: Fighter) -> Action:
        """With nobody worth attacking: tend an ally, arm himself, drink, reload or close in.

        He lets a runner go, and lets two other sides wear each other down.
        """
        field = self.field
        target = self._choose_enemy(fighter)
        if target is None:
            return first_aid(field, fighter, True) or Action(WAIT, fighter.id)
        stays = _lets_go(field, target) or self._is_left_to_others(target, fighter)
        stays = stays or (lights_to_fall(fighter) == 1 and _is_about_to_be_idle(field, target))
        return (
            first_aid(field, fighter, stays)
            or pick_up(field, fighter, target)
            or (medicine(fighter, 1.0) if self._may_dose(fighter) else None)
            or reload(field, fighter, target)
            or (Action(WAIT, fighter.id) if stays else Action(APPROACH, fighter.id, target.id))
        )

    def _choose_enemy(self, fighter: Fighter) -> Fighter | None:
        field = self.field
        first = chosen = enemy = field.next_around(fighter, False, self.served)
        best = 0.0
        for _weighed in range(i64(WEIGHED)):
            if enemy is None:
                break
            worth = self._draw(fighter, enemy)
            if worth > best and not enemy.chased:
                chosen, best = enemy, worth
            enemy = field.next_around(fighter, False, enemy.id)
            if enemy is first:
                break
        return chosen

    def _draw(self, fighter: Fighter, enemy: Fighter) -> float:
        """His claim to be approached."""
        field, blows = self.field, size_up(fighter.kit, enemy)
        worth = blows.melee
        if field.allies_standing(fighter) > 1:  # else they will all come to him
            worth /= 1.0 + _TURNS_TO_REACH * self.rushing * blows.melee
        worth *= past_his_guard(field, blows, enemy) * _urgency(self.mainstay, enemy, self.dominant)
        opens = fighter.may_open and fighter.kit.opens_in_melee
        if opens and fighter.kit.melee_reach < enemy.kit.melee_reach:
            worth *= _OPEN_TO_HIM
        if field.in_melee(enemy):
            worth *= _BUSY_WITH_OTHERS if self._is_left_to_others(enemy, fighter) else _JOINED
        elif 0.0 < enemy.claimed < _RUSHED and lights_to_fall(enemy) == 1:
            worth *= _SHARED / (1.0 - enemy.claimed)  # in place of what `_urgency` took off
        elif _keeps_shooting(enemy):
            danger = size_up(enemy.kit, fighter)
            worth *= _WORSE_UP_CLOSE if danger.ranged < danger.melee <= 2.0 * danger.ranged else 1.0
        return worth

    def _is_left_to_others(self, enemy: Fighter, fighter: Fighter) -> bool:
        """He is in melee with a third side, and his own is not so strong as to need stopping."""
        field = self.field
        if len(field.sides) == 2 or enemy.side == self.dominant:
            return False
        return field.in_melee(enemy) and not field.is_screened(enemy, fighter)


def _urgency(fighter: Fighter, target: Fighter, dominant: i64) -> float:
    """An enemy matters by the harm that he does, unless allies will have felled him. Never 0."""
    danger = danger_of(target, fighter)
    if target.status != STANDING:
        danger *= _DOWN
    if target.side > fighter.side:
        danger *= _NEXT_SIDE
    if dominant != NOBODY and target.side != dominant:
        danger *= _WEAKER_SIDE
    if target.claimed == 0.0:
        return danger
    if lights_to_fall(target) == 1:
        return danger * max(0.05, 1.0 - target.claimed)
    return danger * (_DOOMED / max(1.0, target.claimed) if _has_enough(target) else _SHARED)


def _timing(field: Field, fighter: Fighter, blow: Blow, reach: i64, target: Fighter) -> float:
    """What it does to an attack's worth that it lands before the target's blow, or after (W7)."""
    no_race = field.rules.alternate or target.stunned or reach == target.kit.melee_reach
    if no_race or len(fighter.kit.held) == 1:
        return 1.0
    if reach > target.kit.melee_reach:  # he may not live to strike
        return 1.01 - size_up(target.kit, fighter).felling
    enemies = field.allies_standing(target)  # he may spare himself one blow of the many
    strokes = min(i64(WEIGHED), enemies if target.sheet.is_minion else enemies + 1)
    return 1.0 + blow.felling / float(strokes)


def _would_bleed(field: Field, target: Fighter) -> bool:
    """W23: and live long enough for it to tell."""
    fresh = field.rules.bleeding and target.bleeding == DRY
    return fresh and lights_to_fall(target) > BLEEDING_COSTS


def _is_about_to_be_idle(field: Field, enemy: Fighter) -> bool:
    """His only foe is mobbed past saving. Left alone, he will lose a turn in coming to the next."""
    if len(enemy.foes) != 1 or enemy.in_crowd:
        return False
    victim = field.fighters[enemy.foes[0]]
    return float(len(victim.foes)) * size_up(enemy.kit, victim).melee >= _PAST_SAVING


def _keeps_shooting(enemy: Fighter) -> bool:
    """After this turn, if he is left alone."""
    for held in enemy.kit.held:
        if held.weapon.needs_loading or (held.pieces > 1 and not held.weapon.is_melee):
            return True
    return False


def _has_enough(target: Fighter) -> bool:
    """So much harm is planned for him that he is left to those who planned it."""
    return target.claimed >= (0.6 if lights_to_fall(target) == 1 else 1.0)


def _lets_go(field: Field, runner: Fighter) -> bool:
    """A chase wins nothing, unless the runner would use a respite to shoot.

    Even so, one without an end is given up once the runner's cause is lost.
    """
    if runner.chased == 0:
        return False
    endless = field.rules.chase_turns == 0
    return not runner.kit.has_ranged or (endless and is_hopeless(field, runner))
