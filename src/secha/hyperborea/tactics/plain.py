"""The `plain` tactic, on which the reference odds depend."""

from typing import final

from secha.core.actions import DECLARATION, NOBODY, NOTHING, Action, Ask, Verb
from secha.core.fight import Fight, Tactic
from secha.core.native import i64
from secha.hyperborea.ground.reach import first_target, in_melee
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import WeaponSheet
from secha.hyperborea.model.state import Battle
from secha.hyperborea.rules import legality


@final
class Plain(Tactic):
    """Attack, else shoot, else close; and take every interrupt."""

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
        return fight.legal(ask, who, other)[0]


def plain_action(fight: Battle, fighter: Fighter) -> Action:
    weapon = fighter.first_melee_weapon()
    target = first_target(fight, fighter, weapon)
    if target is not None:
        return _attack_or_rest(fight, fighter, t.ATTACK, target, weapon)
    return _from_afar(fight, fighter, weapon)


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
