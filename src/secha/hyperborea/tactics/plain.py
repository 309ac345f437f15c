"""The `plain` tactic, on which the reference odds depend."""

from typing import final

from secha.core.actions import DECLARATION, DECLINE, NOBODY, NOTHING, Action, Ask, Verb
from secha.core.fight import Fight, Tactic
from secha.core.native import i64
from secha.hyperborea.ground.reach import first_target, in_melee
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import SpellSheet, WeaponSheet
from secha.hyperborea.model.state import Battle
from secha.hyperborea.powers.aiming import caught, use_objection
from secha.hyperborea.powers.effects import is_immune
from secha.hyperborea.rules import legality, sums


@final
class Plain(Tactic):
    """Attack, else shoot, else close; and take every blow out of turn."""

    def declare(self, fight: Fight, team: list[int], plans: list[Action]) -> None:
        assert isinstance(fight, Battle)
        for who in team:
            plans.append(plain_action(fight, fight.fighters[i64(who)]))

    def choose(self, fight: Fight, ask: Ask, who: i64, other: i64) -> Action:
        assert isinstance(fight, Battle)
        fighter = fight.fighters[who]
        if ask is DECLARATION:
            return plain_action(fight, fighter)
        if ask is t.NEW_TARGET and fight.current_deed().verb is t.ATTACK:
            deed = fight.current_deed()
            target = first_target(fight, fighter, fighter.sheet.weapons[deed.item])
            assert target is not None
            return Action(t.ATTACK, who, _aim(fight, fighter, target), deed.item, deed.style)
        if ask is t.AVERTING or ask is t.FREE_POWER:
            return Action(DECLINE, who)
        if ask is t.NEW_TARGET and fight.current_deed().verb is t.USE:
            power = fighter.sheet.powers[fight.current_deed().item]
            return _aimed(fight, fighter, power) or Action(DECLINE, who)
        return fight.legal(ask, who, other)[0]


def plain_action(fight: Battle, fighter: Fighter) -> Action:
    if fighter.sheet.powers:
        special = special_attack(fight, fighter)
        if special is not None:
            return special
    weapon = fighter.first_melee_weapon()
    target = first_target(fight, fighter, weapon)
    if target is not None:
        if fighter.sheet.backstab:
            weapon = _for_a_backstab(fight, fighter, target, weapon)
        return _attack_or_rest(fight, fighter, t.ATTACK, target, weapon)
    return _from_afar(fight, fighter, weapon)


def ignores(item: SpellSheet) -> bool:
    """Whether it is one that `plain` could choose to use, and never does."""
    if item.effect.source != "power" or item.when == "free":
        return True
    return item.when == "action" and (item.by_hand or not item.harms)


def special_attack(fight: Battle, fighter: Fighter) -> Action | None:
    """Turning undead, else the first that is ready and would catch an enemy and no ally."""
    powers = fighter.sheet.powers
    if powers and powers[-1].turns_undead:
        turning = Action(t.USE, fighter.id, fighter.id, powers[-1].effect.item)
        if legality.action_objection(fight, turning) is None:
            return turning
    for power in powers:
        if power.when == "action" and not (ignores(power) or power.turns_undead):
            action = _aimed(fight, fighter, power)
            if action is not None:
                return action
    return None


def _aimed(fight: Battle, fighter: Fighter, power: SpellSheet) -> Action | None:
    """At the first enemy who will do. Where it spreads, those of one band are all alike."""
    if use_objection(fighter, power) is not None:
        return None
    aims = [fighter]
    if power.range:
        bands = [band for band in fight.line.bands if band.side != fighter.side]
        firsts = [_first_open_to(power, band.members) for band in bands]
        aims = sorted(firsts, key=lambda aim: aim.id)
    for aim in aims:
        action = Action(t.USE, fighter.id, aim.id, power.effect.item)
        if legality.action_objection(fight, action) is None:
            victims = caught(fight, fighter, power, aim)
            clear = all(victim.side != fighter.side for victim in victims)
            if clear and any(one.is_able() and not is_immune(power.effect, one) for one in victims):
                return action
    return None


def _first_open_to(power: SpellSheet, members: list[Fighter]) -> Fighter:
    for member in members:
        if not is_immune(power.effect, member):
            return member
    return members[0]


def _for_a_backstab(
    fight: Battle, thief: Fighter, target: Fighter, usual: WeaponSheet
) -> WeaponSheet:
    found = sums.situation(fight, thief, target, t.ATTACK)
    for weapon in thief.sheet.weapons:
        usable = legality.weapon_objection(thief, weapon, t.ATTACK) is None
        if (
            usable
            and thief.rank == 1
            and sums.backstabs(fight, thief, target, weapon, t.ATTACK, found)
        ):
            return weapon
    return usual


def _from_afar(fight: Battle, fighter: Fighter, weapon: WeaponSheet) -> Action:
    missile = _first_missile_weapon(fighter)
    if missile is not None:
        target = legality.target_at_hand(fight, fighter, missile, t.SHOOT)
        if target is not None:
            return _attack_or_rest(fight, fighter, t.SHOOT, target, missile)
    if fighter.has(t.PRONE):
        return Action(t.STAND_UP, fighter.id)
    target = legality.goal_at_hand(fight, fighter)
    if target is None or fighter.rank > 1 or in_melee(fight, fighter):
        return Action(t.WAIT, fighter.id)
    aim = _aim(fight, fighter, target)
    if fighter.sheet.backstab:
        weapon = _for_a_backstab(fight, fighter, target, weapon)
    for horn in fighter.sheet.weapons:  # H34
        if horn.charge_only:
            charge = Action(t.CHARGE, fighter.id, aim, horn.index)
            if legality.action_objection(fight, charge) is None:
                return charge
    if legality.weapon_objection(fighter, weapon, t.ATTACK) is None:
        for verb in (t.CHARGE, t.MOVE_AND_ATTACK):
            if legality.run_in_objection(fight, fighter, target, weapon, verb) is None:
                return Action(verb, fighter.id, aim, weapon.index)
    if legality.close_objection(fight, fighter, target) is None:
        return Action(t.CLOSE, fighter.id, aim, NOTHING)
    return Action(t.WAIT, fighter.id)


def _first_missile_weapon(fighter: Fighter) -> WeaponSheet | None:
    """Melee weapons are never thrown."""
    for weapon in fighter.sheet.weapons:
        if not weapon.melee and fighter.carries(weapon) and fighter.has_ammunition(weapon):
            return weapon
    return None


def _attack_or_rest(
    fight: Battle, fighter: Fighter, verb: Verb, target: Fighter, weapon: WeaponSheet
) -> Action:
    if legality.weapon_objection(fighter, weapon, verb) is not None:
        return Action(t.WAIT, fighter.id)
    return fighter.action(verb, _aim(fight, fighter, target), weapon.index)


def _aim(fight: Battle, fighter: Fighter, target: Fighter) -> i64:
    """Only a last enemy is named; else the target is picked anew for each attack."""
    return target.id if fight.able_enemies(fighter) == 1 else i64(NOBODY)
