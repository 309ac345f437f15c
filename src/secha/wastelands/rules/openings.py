"""W5: opening attacks, before the first turn and as a turn of first engagement ends."""

from secha.core.actions import NOBODY, NOTHING
from secha.core.fight import Referee
from secha.core.native import i64
from secha.wastelands.model.kit import Held
from secha.wastelands.model.sheets import NO_REACH, Weapon
from secha.wastelands.model.state import STANDING, Field, Fighter
from secha.wastelands.rules.actions import OPENING, is_attack
from secha.wastelands.rules.attacks import make_attack
from secha.wastelands.rules.legality import next_in_reach, opens_now, outreaches


def next_opening_target(
    field: Field, opener: Fighter, weapon: Weapon, after: i64 = NOBODY
) -> Fighter | None:
    """The next threat that the weapon is usable on and out-reaches."""
    target = next_in_reach(field, opener, weapon.reach, after)
    while target is not None and not outreaches(weapon, target):
        target = next_in_reach(field, opener, weapon.reach, target.id)
    return target


def is_ready_to_open(field: Field, held: Held) -> bool:
    """No reload is needed between opening shots."""
    return opens_now(field, held.weapon) and (held.ready or field.openings_left > 0)


def will_open_later(field: Field, opener: Fighter, held: Held) -> bool:
    """Whether its reach is still to come, should he pass now."""
    weapon = held.weapon
    return opener.may_open and held.ready and weapon.opening > 0 and weapon.reach > field.reach


def _opening_weapon(field: Field, opener: Fighter) -> Weapon | None:
    """Any with which he may open now: all such have one reach, and so the same targets."""
    if opener.status == STANDING and (opener.may_open or field.openings_left > 0):
        for held in opener.kit.held:
            if is_ready_to_open(field, held):
                return held.weapon
    return None


def _has_same_targets(one: Fighter, other: Fighter) -> bool:
    alike = one.side == other.side and one.in_crowd == other.in_crowd
    return alike and not one.foes and not other.foes


def opening_is_due(field: Field) -> bool:
    """Move on to the next opener: by reach, and then in file order."""
    count: i64 = len(field.fighters)
    while field.reach != NO_REACH:
        balked: Fighter | None = None  # spares a horde the same vain search, man after man
        while field.actor < count:
            opener = field.fighters[field.actor]
            weapon = _opening_weapon(field, opener)
            if weapon is not None and (balked is None or not _has_same_targets(opener, balked)):
                if next_opening_target(field, opener, weapon) is not None:
                    return True
                balked = opener
            _pass_on(field)
        reach: i64 = NO_REACH
        for fighter in field.fighters:
            if fighter.may_open:
                reach = min(reach, fighter.kit.opening_reach(field.reach))
        field.actor, field.reach = 0, reach
    return False


def _pass_on(field: Field) -> None:
    field.actor += 1
    field.opening_weapon, field.openings_left = NOTHING, 0


def make_opening_attack(field: Field, referee: Referee) -> None:
    """He chooses a target for each attack, and opens with one weapon, once in a fight."""
    opener = field.fighters[field.actor]
    action = referee.choose(field, OPENING, opener.id, NOBODY)
    if not is_attack(action):
        _pass_on(field)
        return
    if opener.may_open:
        opener.may_open = False
        field.opening_weapon = action.item
        field.openings_left = field.weapons[action.item].opening
    make_attack(field, action, OPENING, referee)
    field.openings_left -= 1


def keeps_opening(fighter: Fighter) -> bool:
    """After a turn's openings, only a melee weapon whose bearer is not yet engaged keeps its."""
    return fighter.kit.opens_in_melee and not fighter.in_crowd and not fighter.foes
