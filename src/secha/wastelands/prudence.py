"""How `seasoned` judges everything but a plain attack: each gives its action only if it pays."""

from typing import Final

from mypy_extensions import i64

from secha.core.actions import DECLARATION, NOBODY, NOTHING, Action
from secha.wastelands.actions import (
    BANDAGE,
    DEFEND,
    FLEE,
    MEDICINE,
    PICK_UP,
    RELOAD,
    is_attack,
    objection,
)
from secha.wastelands.harm import harm, melee_harm, menace, ranged_harm
from secha.wastelands.kit import LOST, Held
from secha.wastelands.plain import from_the_ground
from secha.wastelands.sheets import FISTS, Weapon
from secha.wastelands.state import DRY, STANDING, Field, Fighter
from secha.wastelands.wounds import lights_to_fall

WEIGHED: Final = 4
"""How many enemies a fighter takes into account."""
MOST_SOUGHT: Final = 16
BLEEDING_COSTS: Final = 3
"""In light wounds, over the rest of a fight."""
_FIRST_BLOW: Final = 0.2
"""What striking first is worth, as a share of a fighter."""
_RIPOSTES_MUST_GAIN: Final = 1.25
_NEARLY_DONE: Final = 0.3
"""An enemy of whom one attack takes this share is finished first, and wounds are seen to later."""


def escape(field: Field, fighter: Fighter, in_melee: bool) -> Action | None:
    """He flees; but first defends, if he may not flee yet or the parting blow would fell him."""
    if not in_melee:
        return None if fighter.pressed else Action(FLEE, fighter.id)
    enemy = field.fighters[field.next_engaged(fighter, NOBODY)]
    exposed = lights_to_fall(fighter) == 1 and not fighter.guarded and not enemy.stunned
    return Action(DEFEND if fighter.pressed or exposed else FLEE, fighter.id)


def falling_back_pays(field: Field, fighter: Fighter, target: Fighter, by_attack: float) -> bool:
    """One parting blow buys a turn out of melee: for a bandage, or for a shot at a mob."""
    if fighter.pressed:
        return False
    if fighter.bleeding != DRY:
        return by_attack < _NEARLY_DONE and lights_to_fall(fighter) > 2
    if not fighter.kit.has_missile or not fighter.kit.has_ranged:
        return False
    mob = shot = 0.0
    enemy = field.next_engaged(fighter, NOBODY)
    for _ in range(i64(WEIGHED)):
        if enemy == NOBODY:
            break
        foe = field.fighters[enemy]
        if foe.status == STANDING and not field.is_screened(foe, fighter):
            mob += 1.0
        enemy = field.next_engaged(fighter, enemy)
    for held in fighter.kit.held:
        if mob > 1.0 and held.ready and not held.weapon.is_melee:
            shot = max(shot, harm(held.weapon, target))
    return shot * mob > by_attack


def throw_pays(field: Field, fighter: Fighter, held: Held, target: Fighter) -> bool:
    """One more attack now, against weaker blows at each enemy that falls to his share."""
    if held.pieces > 1:
        return True
    left = fighter.kit.after(LOST, held.weapon)
    kept = 0.0
    for weapon in left.melee:
        kept = max(kept, harm(weapon, target))
    thrown = harm(held.weapon, target)
    mine, theirs = fighter.kit.melee_reach, target.kit.melee_reach
    outreached = mine < left.melee_reach and mine <= theirs <= left.melee_reach
    loss = 1.0 - kept / max(kept, thrown) + (_FIRST_BLOW if outreached else 0.0)
    ours = field.sides[fighter.side].standing
    return thrown > loss * max(1.0, float(field.standing - ours) / max(1.0, float(ours)))


def defence_pays(field: Field, fighter: Fighter, target: Fighter, by_attack: float) -> bool:
    """Whether his side does more harm for each wound that he takes, counting ripostes and allies.

    Enemies who have just defended are not expected to strike, or two such fighters would stand
    facing each other for ever.
    """
    guard = fighter.kit.guard
    if guard == 1 and field.sides[fighter.side].standing == 1:
        return False
    taken = guarded = ripostes = 0.0
    enemy = field.next_engaged(fighter, NOBODY)
    for _ in range(i64(WEIGHED)):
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
    if by_allies == 0.0 and enemy == NOBODY:  # a larger mob gives more ripostes than were counted
        guarded *= _RIPOSTES_MUST_GAIN
    return (ripostes + by_allies) * taken > (by_attack + by_allies) * guarded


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
    for _ in range(i64(WEIGHED)):
        if other == NOBODY:
            break
        ally = field.fighters[other]
        able = ally.status == STANDING and not ally.stunned
        if able and ally.side == fighter.side and ally is not fighter:
            total += melee_harm(ally, target)
        other = field.next_engaged(target, other)
    return total


def lights_a_turn(field: Field, fighter: Fighter) -> float:
    """What a turn more in this melee costs him, with a margin: no remedy stops a mortal blow."""
    share = 0.0
    enemy = field.next_engaged(fighter, NOBODY)
    for _ in range(i64(WEIGHED)):
        if enemy == NOBODY:
            break
        share += melee_harm(field.fighters[enemy], fighter)
        enemy = field.next_engaged(fighter, enemy)
    return max(1.0, 1.3 * share * float(lights_to_fall(fighter)))


def medicine(fighter: Fighter, price: float, in_melee: bool = False) -> Action | None:
    """The remedy that cures the most, if that is more light wounds than the turn's price.

    Blows land first (W7), so light wounds that one more would sum are past curing in melee.
    """
    light: i64 = 0 if in_melee and fighter.light + 1 == fighter.sheet.lights else fighter.light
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


def reload(field: Field, fighter: Fighter, target: Fighter) -> Action | None:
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
    return action if fighter.kit.has_firearm else medicine(fighter, 0.0) or action
