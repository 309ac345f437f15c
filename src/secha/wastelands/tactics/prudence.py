"""How `seasoned` judges everything but a plain attack: each gives its action only if it pays."""

from typing import Final

from secha.core.actions import DECLARATION, NOBODY, NOTHING, Action
from secha.core.conduct import BEAST, VETERAN
from secha.core.native import i64
from secha.wastelands.model.kit import LOST
from secha.wastelands.model.sheets import FISTS, THROWN, Weapon
from secha.wastelands.model.state import DRY, STANDING, Field, Fighter
from secha.wastelands.rules.actions import (
    BANDAGE,
    DEFEND,
    FLEE,
    MEDICINE,
    PICK_UP,
    RELOAD,
    is_attack,
)
from secha.wastelands.rules.legality import objection
from secha.wastelands.rules.wounds import lights_to_fall
from secha.wastelands.tactics.instinct import temperament_of
from secha.wastelands.tactics.plain import from_the_ground
from secha.wastelands.tactics.worth import (
    MOST_SOUGHT,
    Blow,
    Matchup,
    danger_of,
    harm,
    past_his_guard,
    size_up,
)

WEIGHED: Final = 4
"""How many enemies a fighter takes into account."""
BLEEDING_COSTS: Final = 3
"""In light wounds, over the rest of a fight."""
_FIRST_BLOW: Final = 0.2
"""What striking first is worth, as a share of a fighter."""
_RIPOSTES_MUST_GAIN: Final = 1.25
_NEARLY_DONE: Final = 0.3
"""An enemy of whom one attack takes this share is finished first, and wounds are seen to later."""


def escape(field: Field, fighter: Fighter, in_melee: bool, wary: bool) -> Action | None:
    """He flees. The wary first defend, if they may not yet or the parting blow would fell them."""
    if not (in_melee and wary):
        return None if fighter.pressed else Action(FLEE, fighter.id)
    enemy = field.next_engaged(fighter)
    assert enemy is not None
    exposed = lights_to_fall(fighter) == 1 and not fighter.guarded and not enemy.stunned
    return Action(DEFEND if fighter.pressed or exposed else FLEE, fighter.id)


def falling_back_pays(field: Field, fighter: Fighter, target: Fighter, by_attack: float) -> bool:
    """One parting blow buys a turn out of melee: for a bandage, or for a shot at a mob.

    The rest of the mob lose their blows, and that is what pays for his own.
    """
    if fighter.pressed:
        return False
    if fighter.bleeding != DRY:
        return by_attack < _NEARLY_DONE and lights_to_fall(fighter) > 2
    if not fighter.kit.has_ranged or not fighter.kit.missiles:
        return False
    mob = shot = 0.0
    foe = field.next_engaged(fighter)
    for _weighed in range(i64(WEIGHED)):
        if foe is None:
            break
        danger = size_up(foe.kit, fighter)
        if danger.ranged > danger.melee:  # the foe would gain more by the distance
            return False
        if foe.status == STANDING and not field.is_screened(foe, fighter):
            mob += 1.0
        foe = field.next_engaged(fighter, foe.id)
    for weapon in fighter.kit.missiles:
        if mob > 1.0 and not weapon.is_melee:
            shot = max(shot, harm(weapon, target))
    return shot * (mob - 1.0) > by_attack


def throw_pays(field: Field, fighter: Fighter, blow: Blow, target: Fighter) -> bool:
    """One more attack now, against weaker blows at each enemy that falls to his share."""
    if blow.held.pieces > 1:
        return True
    left = fighter.kit.after(LOST, blow.held.weapon)
    thrown, kept = blow.harm, size_up(left, target).melee
    mine, theirs = fighter.kit.melee_reach, target.kit.melee_reach
    loss = 1.0 - kept / max(kept, thrown)
    if mine < left.melee_reach and mine <= theirs <= left.melee_reach and not field.rules.alternate:
        loss += _FIRST_BLOW
    share = float(field.enemies_standing(fighter)) / max(1.0, float(field.allies_standing(fighter)))
    return thrown * (1.0 - target.claimed) > loss * max(1.0, share)


def defence_pays(field: Field, fighter: Fighter, target: Fighter, by_attack: float) -> bool:
    """Whether his side does more harm for each wound that he takes, counting ripostes and allies.

    Enemies who have just defended are not expected to strike, or two such fighters would stand
    facing each other for ever.
    """
    needs_a_guard = fighter.sheet.is_minion or field.allies_standing(fighter) == 1
    if needs_a_guard and fighter.kit.guard == field.rules.defence_bonus:
        return False
    taken = guarded = ripostes = 0.0
    foe = field.next_engaged(fighter)
    for _weighed in range(i64(WEIGHED)):
        if foe is None:
            break
        if _will_strike(field, foe, fighter):
            blows = size_up(foe.kit, fighter)
            taken += blows.melee
            guarded += blows.melee if _has_a_shot(foe, blows) else blows.guarded
            ripostes += size_up(fighter.kit, foe).melee / 6.0
        foe = field.next_engaged(fighter, foe.id)
    if taken == 0.0:
        return False
    if fighter.bleeding != DRY:
        loss = 1.0 / float(lights_to_fall(fighter))
        taken, guarded = taken + loss, guarded + loss
    strikes_first = field.rules.alternate or fighter.kit.melee_reach < target.kit.melee_reach
    if strikes_first and lights_to_fall(target) == 1:
        taken = max(guarded, taken - by_attack * size_up(target.kit, fighter).melee)
    by_allies = _help_against(field, fighter, target)
    if by_allies == 0.0 and foe is None:  # a larger mob gives more ripostes than were counted
        guarded *= _RIPOSTES_MUST_GAIN
    return (ripostes + by_allies) * taken > (by_attack + by_allies) * guarded


def _has_a_shot(foe: Fighter, blows: Matchup) -> bool:
    """W12: one that is better than his blow, and that no defence helps against."""
    if foe.kit.reach < THROWN:
        for blow in blows.blows:
            if blow.held.ready and blow.held.weapon.needs_loading and blow.harm > blows.melee:
                return True
    return False


def _will_strike(field: Field, foe: Fighter, fighter: Fighter) -> bool:
    """He is a plain foe's first enemy, and no other would tempt this one as much."""
    if foe.status != STANDING or foe.stunned or foe.guarded:
        return False
    if field.next_engaged(foe) is not fighter:
        return False
    other = field.next_engaged(foe, fighter.id)
    for _weighed in range(i64(WEIGHED)):
        if other is None:
            return True
        if _lure(field, other, foe) >= _lure(field, fighter, foe):
            return False
        other = field.next_engaged(foe, other.id)
    return other is None


def _lure(field: Field, fighter: Fighter, foe: Fighter) -> float:
    """As the foe sees it: to the mindless all are alike, and a beast goes for the weakest."""
    temperament, blows = temperament_of(field, foe), size_up(foe.kit, fighter)
    if temperament != VETERAN:
        return blows.melee if temperament == BEAST else 1.0
    return blows.melee * past_his_guard(field, blows, fighter) * danger_of(fighter, foe)


def _help_against(field: Field, fighter: Fighter, target: Fighter) -> float:
    """The harm that his allies in the same melee do to the target."""
    total = 0.0
    other = field.next_engaged(target)
    for _weighed in range(i64(WEIGHED)):
        if other is None:
            break
        able = other.status == STANDING and not other.stunned
        if able and other.side == fighter.side and other is not fighter:
            total += size_up(other.kit, target).melee
        other = field.next_engaged(target, other.id)
    return total


def cure_in_melee(field: Field, fighter: Fighter) -> Action | None:
    """It must cure more than a turn costs him, with a margin: no remedy stops a mortal blow."""
    under_blows = not field.rules.alternate
    if not fighter.kit.doses or medicine(fighter, 1.0, under_blows) is None:
        return None
    share = 0.0
    foe = field.next_engaged(fighter)
    for _weighed in range(i64(WEIGHED)):
        if foe is None:
            break
        share += size_up(foe.kit, fighter).melee
        foe = field.next_engaged(fighter, foe.id)
    return medicine(fighter, 1.3 * share * float(lights_to_fall(fighter)), under_blows)


def medicine(fighter: Fighter, price: float, under_blows: bool = False) -> Action | None:
    """The remedy that cures the most, if that is more light wounds than the turn's price.

    Blows land first (W7), so light wounds that one more would sum are past curing in melee.
    """
    light: i64 = fighter.light
    if under_blows and light + 1 == fighter.sheet.lights:
        light = 0
    chosen: i64 = NOTHING
    for place in range(i64(len(fighter.kit.doses))):
        remedy = fighter.sheet.remedies[place]
        cured = min(remedy.light, light)
        cured += min(remedy.heavy, fighter.heavy) * fighter.sheet.lights
        if remedy.stops_bleeding and fighter.bleeding != DRY:
            cured += BLEEDING_COSTS
        if fighter.kit.doses[place] > 0 and float(cured) > price:
            chosen, price = place, float(cured)
    return None if chosen == NOTHING else Action(MEDICINE, fighter.id, NOBODY, chosen)


def first_aid(field: Field, fighter: Fighter, idle: bool) -> Action | None:
    """For an ally near him in the file who skips the turn, and so cannot bandage himself.

    Unless he is idle, only for one whom this turn's bleeding would fell.
    """
    count: i64 = len(field.fighters)
    for place in range(max(i64(0), fighter.id - WEIGHED), min(count, fighter.id + WEIGHED + 1)):
        ally = field.fighters[place]
        if ally.bleeding != DRY and ally.stunned and ally.claimed == 0.0:
            bandage = Action(BANDAGE, fighter.id, ally.id)
            urgent = idle or lights_to_fall(ally) == 1
            if urgent and objection(field, DECLARATION, bandage, NOBODY) is None:
                return bandage
    return None


def reload(field: Field, fighter: Fighter, target: Fighter) -> Action | None:
    """If he will get the shot, and shooting suits him better than closing in."""
    best: Weapon | None = None
    for held in fighter.kit.held:
        if not held.ready and (best is None or harm(held.weapon, target) > harm(best, target)):
            best = held.weapon
    mark = None if best is None else _clear_of_allies(field, fighter, target)
    if best is None or mark is None:
        return None
    target = mark
    shot, blow = harm(best, target), size_up(fighter.kit, target).melee
    if target.kit.has_ranged:
        danger = size_up(target.kit, fighter)
        pays = shot / 2.0 * danger.melee > blow * danger.ranged
    else:
        # The enemy is coming. If he comes to an ally, the ally will be in the line of fire.
        pays = shot > blow or field.allies_standing(fighter) == 1
    return Action(RELOAD, fighter.id, NOBODY, best.id) if pays else None


def _clear_of_allies(field: Field, shooter: Fighter, target: Fighter) -> Fighter | None:
    """W10: his target or, if an ally is in the way, one of the next few."""
    enemy: Fighter | None = target
    for _weighed in range(i64(WEIGHED)):
        if enemy is None or not field.is_screened(enemy, shooter):
            return enemy
        enemy = field.next_around(shooter, False, enemy.id)
    return None


def pick_up(field: Field, fighter: Fighter, target: Fighter) -> Action | None:
    """With bare hands, the best melee weapon that he can get at."""
    if fighter.kit.first_melee is not FISTS or not 0 < len(field.ground) <= MOST_SOUGHT:
        return None
    chosen: Action | None = None
    best = harm(FISTS, target)
    for beside, item in field.lying():
        weapon, action = field.weapons[item], Action(PICK_UP, fighter.id, beside, item)
        better = weapon.is_melee and harm(weapon, target) > best
        if better and objection(field, DECLARATION, action, NOBODY) is None:
            chosen, best = action, harm(weapon, target)
    return chosen


def lying_down(field: Field, fighter: Fighter, in_melee: bool) -> Action:
    """He fires if he has aimed; otherwise he sees to his bleeding first."""
    action = from_the_ground(field, fighter)
    if is_attack(action) or fighter.bleeding == DRY:
        return action
    if not in_melee:
        return Action(BANDAGE, fighter.id, fighter.id)
    return medicine(fighter, float(BLEEDING_COSTS) if fighter.kit.has_firearm else 0.0) or action
