"""One attack, from its roll to the riposte, and the order in which declared ones are made."""

from secha.core.actions import DECLARATION, NOBODY, Action, Ask
from secha.core.dice import D6
from secha.core.fight import Referee
from secha.core.native import i64
from secha.wastelands.model.events import Attacked, BreakageChecked, Foiled, Swept
from secha.wastelands.model.kit import EMPTIED, LOST
from secha.wastelands.model.sheets import (
    HEAVY,
    MISS,
    MORTAL,
    NO_REACH,
    SPEAR,
    THROWN,
    WOUNDS,
    Weapon,
)
from secha.wastelands.model.state import DOWN, KILLED, STANDING, Field, Fighter
from secha.wastelands.rules.actions import (
    BREAKAGE,
    DAMAGE,
    DEFEND,
    OPENING,
    RIPOSTE,
    is_attack,
    is_retreat,
    reach_of,
)
from secha.wastelands.rules.legality import (
    can_attack,
    next_in_reach,
    objection,
    outreaches,
    why_unable,
)
from secha.wastelands.rules.wounds import deal_wound


def is_defended(target: Fighter, reach: i64) -> bool:
    """W12: defence counts against melee and thrown attacks only."""
    return target.plan.verb is DEFEND and reach >= THROWN


def protection(target: Fighter, reach: i64) -> i64:
    guard: i64 = target.kit.guard if is_defended(target, reach) else i64(0)
    return target.protection() + guard


def make_attack(field: Field, action: Action, occasion: Ask, referee: Referee) -> None:
    """W17, and all that follows from the roll."""
    attacker, target = field.fighters[action.actor], field.fighters[action.target]
    weapon = field.weapons[action.item]
    reach = reach_of(action, weapon)
    bonus = protection(target, reach)
    low, mid, top = weapon.light + bonus, weapon.heavy + bonus, weapon.mortal + bonus
    roll = referee.roll_tiers(DAMAGE, attacker.id, field.rules.die, low, mid, top)
    wound = weapon.wound(roll, bonus)
    if referee.logging:
        how = (occasion.name, reach == THROWN, referee.faces, roll, bonus, WOUNDS[wound])
        falling = why_unable(attacker, reach) is not None
        referee.emit(Attacked(attacker.id, target.id, weapon.id, *how, falling))
    if wound >= HEAVY and target.sheet.is_minion:
        swept = _swept(field, action, occasion, wound)  # as things stood before the target fell
        _hit(field, weapon, reach, target, wound, referee)
        for minion in swept:
            _sweep(field, minion, referee)
    elif wound != MISS:
        _hit(field, weapon, reach, target, wound, referee)
    broke = roll == 1 and _breaks(attacker, weapon, target, referee)
    _spend(field, attacker, weapon, reach, target, broke)
    if roll == 1 and is_defended(target, reach) and occasion is not RIPOSTE:  # W12
        field.riposter, field.riposte_target = target.id, attacker.id


def _hit(
    field: Field, weapon: Weapon, reach: i64, target: Fighter, wound: i64, referee: Referee
) -> None:
    target.wounded = True
    if reach >= SPEAR or field.in_melee(target):  # W13
        target.pressed = True
    deal_wound(field, target, wound, weapon.bleeds, referee)


def _swept(field: Field, action: Action, occasion: Ask, wound: i64) -> list[Fighter]:
    """W21: a heavy or a mortal wound on a minion fells more of his side.

    They are the first minions at whom the same attack could have been made.
    """
    attacker, target = field.fighters[action.actor], field.fighters[action.target]
    weapon = field.weapons[action.item]
    reach = reach_of(action, weapon)
    felled: i64 = field.rules.mortal_fells if wound == MORTAL else field.rules.heavy_fells
    swept: list[Fighter] = []
    other = next_in_reach(field, attacker, reach)
    while other is not None and len(swept) < felled - 1:
        if (
            other.sheet.is_minion
            and other.side == target.side
            and other is not target
            and is_retreat(other.plan) == is_retreat(target.plan)  # W13
            and (occasion is not OPENING or outreaches(weapon, other))
        ):
            swept.append(other)
        other = next_in_reach(field, attacker, reach, other.id)
    return swept


def _sweep(field: Field, minion: Fighter, referee: Referee) -> None:
    minion.mortal = 1
    field.set_status(minion, KILLED)
    if referee.logging:
        referee.emit(Swept(minion.id))


def _breaks(attacker: Fighter, weapon: Weapon, target: Fighter, referee: Referee) -> bool:
    """W22: bone that rolls a 1 against armour breaks on a check of at most the armour value."""
    armour = target.sheet.armour
    if not weapon.bone or armour == 0:
        return False
    roll = referee.roll_under(BREAKAGE, attacker.id, D6, armour)
    broke = roll <= armour
    if referee.logging:
        referee.emit(BreakageChecked(attacker.id, weapon.id, roll, armour, broke))
    return broke


def _spend(
    field: Field, attacker: Fighter, weapon: Weapon, reach: i64, target: Fighter, broke: bool
) -> None:
    """W10: what is thrown lies by its target. W11: a shot empties. W16: aim serves one shot."""
    if weapon.needs_loading:
        attacker.kit = attacker.kit.after(EMPTIED, weapon)
        attacker.aimed = False
    if broke or reach == THROWN:
        attacker.kit = attacker.kit.after(LOST, weapon)
        if not broke:
            field.lay_down(weapon, target)


def can_strike(field: Field, attacker: Fighter, target: Fighter) -> bool:
    """Whether a melee attack is open to him; he always has at least his fists."""
    return can_attack(field, attacker, SPEAR, target)


def can_shoot(field: Field, attacker: Fighter, target: Fighter) -> bool:
    """Whether he has something ready that he may shoot or throw at the target."""
    for weapon in attacker.kit.missiles:
        if can_attack(field, attacker, weapon.ranged_reach, target):
            return True
    return False


def riposte_is_due(field: Field) -> bool:
    """W12: the defender must still stand, and have a weapon that he can use on the attacker."""
    if field.riposter == NOBODY:
        return False
    defender, target = field.fighters[field.riposter], field.fighters[field.riposte_target]
    able = can_strike(field, defender, target) or can_shoot(field, defender, target)
    if able and defender.status == STANDING and target.is_present():
        return True
    field.riposter = field.riposte_target = NOBODY
    return False


def riposte(field: Field, referee: Referee) -> None:
    action = referee.choose(field, RIPOSTE, field.riposter, field.riposte_target)
    field.riposter = field.riposte_target = NOBODY
    if is_attack(action):
        make_attack(field, action, RIPOSTE, referee)


def attack_is_due(field: Field, referee: Referee) -> bool:
    """W7: move on to the next declared attack, by reach and then in file order."""
    while field.reach != NO_REACH:
        for place in range(field.actor, i64(len(field.fighters))):
            if field.fighters[place].strikes_at == field.reach:
                attacker = field.fighters[place]
                if field.fighters[attacker.plan.target].is_present():
                    field.actor = place
                    return True
                foil(attacker, "target_gone", referee)  # W8
        _begin_next_reach(field, referee)
    return False


def _begin_next_reach(field: Field, referee: Referee) -> None:
    """W8: whoever can attack when his reach begins does so, whatever befalls him in it."""
    field.actor, field.reach, field.next_reach = 0, field.next_reach, NO_REACH
    if field.reach == NO_REACH:
        return
    for fighter in field.fighters:
        if fighter.strikes_at == field.reach:
            check_attack(field, fighter, referee)
        else:
            field.next_reach = min(field.next_reach, fighter.strikes_at)


def check_attack(field: Field, attacker: Fighter, referee: Referee) -> None:
    """Call off a declared attack that can no longer be made."""
    target = field.fighters[attacker.plan.target]
    if not target.is_present():
        foil(attacker, "target_gone", referee)
    elif is_retreat(target.plan):  # W13: the parting attacks replace it
        foil(attacker, "target_retreats", referee)
    elif not can_attack(field, attacker, attacker.strikes_at, target):
        foil(attacker, "down" if attacker.status == DOWN else "impossible", referee)


def reconsider(field: Field, fighter: Fighter, referee: Referee) -> None:
    """Call off his declared attack if a change from outside the rules has made it illegal."""
    pending = fighter.strikes_at != NO_REACH
    if pending and objection(field, DECLARATION, fighter.plan, NOBODY) is not None:
        foil(fighter, "impossible", referee)


def foil(fighter: Fighter, reason: str, referee: Referee) -> None:
    if referee.logging and fighter.is_present():
        referee.emit(Foiled(fighter.id, fighter.plan.verb.name, reason))
    fighter.drop_plan()


def make_declared_attack(field: Field, referee: Referee) -> None:
    attacker = field.fighters[field.actor]
    make_attack(field, attacker.plan, DECLARATION, referee)
    attacker.drop_plan()
