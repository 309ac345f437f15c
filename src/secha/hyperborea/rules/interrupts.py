"""Who may act out of turn: first strikes (H9), answers to a charge (H18, H20), free attacks."""

from secha.core.actions import NOBODY
from secha.core.native import i64
from secha.hyperborea.ground.reach import enemies_beside, is_full, reach_objection
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import WeaponSheet
from secha.hyperborea.model.state import Battle, Deed
from secha.hyperborea.model.terms import ATTACK, CHARGE
from secha.hyperborea.rules.legality import weapon_objection


def wc_to_strike_first(wc: i64, charging: bool) -> i64:
    """H9: 2 above the opponent's; against the unarmed, or against a charge (H18), any higher."""
    return wc + (1 if charging or wc == 0 else 2)


def could_strike(fight: Battle, fighter: Fighter, enemy: Fighter, weapon: WeaponSheet) -> bool:
    """Out of turn. H5: the surprised never do."""
    if not fighter.can_attack() or fight.side_of(fighter).surprised:
        return False
    return (
        weapon_objection(fighter, weapon, ATTACK) is None
        and reach_objection(fight, fighter, enemy, weapon) is None
    )


def next_first_striker(
    fight: Battle, deed: Deed, attacker: Fighter, target: Fighter
) -> Fighter | None:
    """H9: the next of the target's side who may strike before the attack lands.

    H18: the target of a charge may though he has acted, if he does not already owe an action.
    """
    charging = deed.verb is CHARGE
    needed = wc_to_strike_first(attacker.held_weapon().wc, charging)
    if fight.side_of(target).longest_ready < needed and not charging:
        return None
    return _longer_armed(fight, deed, attacker, target, needed)


def _longer_armed(
    fight: Battle, deed: Deed, attacker: Fighter, target: Fighter, needed: i64
) -> Fighter | None:
    charging = deed.verb is CHARGE
    side = fight.side_of(target)
    first = deed.offered if deed.offered_side == side.index else i64(0)
    pool = side.members if side.longest_ready >= needed else [target]
    if is_full(fight, attacker):
        pool = _assailants(fight, attacker)
    longest: i64 = 0
    for fighter in pool:
        answers = charging and fighter is target and not fighter.owes
        if not fighter.is_able() or (fighter.has_acted() and not answers):
            continue
        weapon = fighter.held_weapon()
        longest = max(longest, weapon.wc)
        if weapon.wc >= needed and fighter.id >= first and fighter.side == side.index:
            met_before = fighter.in_contact and attacker.in_contact  # only under `first_contact`
            if (charging or not met_before) and could_strike(fight, fighter, attacker, weapon):
                return fighter
    if pool is side.members:
        side.longest_ready = longest
    return None


def _assailants(fight: Battle, target: Fighter) -> list[Fighter]:
    """H4: once six have attacked him, no others need be asked. In file order."""
    return [fight.fighters[who] for who in sorted(target.assailants())]


def may_set_spear(fight: Battle, target: Fighter) -> bool:
    """H20: with such a weapon in hand, if the charger is the only enemy beside him."""
    return (
        target.held_weapon().settable
        and target.can_attack()
        and not fight.side_of(target).surprised
        and enemies_beside(fight, target) == 1
    )


def may_answer_after(fight: Battle, target: Fighter, charger: Fighter) -> bool:
    """H18: with a set spear and no higher WC, unless he will strike in his own turn."""
    weapon = target.held_weapon()
    if weapon.wc > charger.held_weapon().wc or target.owes or fight.has_action_to_come(target):
        return False
    return could_strike(fight, target, charger, weapon)


def next_pursuer(fight: Battle, deed: Deed, runner: Fighter) -> Fighter | None:
    """H29: the next enemy who can reach one who runs from a melee."""
    if is_full(fight, runner):
        return _first_pursuer(fight, _assailants(fight, runner), deed.offered, runner)
    first: Fighter | None = None
    for band in fight.line.bands:
        if band.faces(runner) and not band.routed:
            found = _first_pursuer(fight, band.foremost(), deed.offered, runner)
            if found is not None and (first is None or found.id < first.id):
                first = found
    return first


def _first_pursuer(
    fight: Battle, pool: list[Fighter], start: i64, runner: Fighter
) -> Fighter | None:
    for enemy in pool:
        if enemy.id >= start and enemy.holding == NOBODY:
            for weapon in enemy.sheet.weapons:
                if could_strike(fight, enemy, runner, weapon):
                    return enemy
    return None
