"""The `seasoned` tactic's choices: each fighter's action, and his answers to interrupts."""

from typing import Final, final

from secha.core.actions import DECLARATION, DECLINE, NOBODY, Action, Ask
from secha.core.fight import Fight, Tactic
from secha.core.native import i64
from secha.hyperborea.ground.places import (
    feet_between,
    is_beside,
)
from secha.hyperborea.ground.reach import in_melee
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.state import Battle
from secha.hyperborea.powers.agenda import gazes_on
from secha.hyperborea.rules import legality
from secha.hyperborea.rules.hit_points import is_bleeding, lethal
from secha.hyperborea.tactics import targets
from secha.hyperborea.tactics.approach import approach
from secha.hyperborea.tactics.melee import fight_on, keeps_holding, shoving_share
from secha.hyperborea.tactics.spells import best_casting, best_magic
from secha.hyperborea.tactics.survey import Choice, Survey
from secha.hyperborea.tactics.targets import Attack
from secha.hyperborea.tactics.worth import (
    attack_worth,
    effect_share,
    hit_share,
    round_share,
    weapon_might,
)

_BEARABLE_GAZE: Final = 0.1
_LAST_ROUNDS: Final = 2
"""A friend who would bleed to death within so many is bound before anything else."""


@final
class Seasoned(Tactic):
    def declare(self, fight: Fight, team: list[int], plans: list[Action]) -> None:
        assert isinstance(fight, Battle)
        if not team:
            return
        survey = Survey(fight, fight.fighters[team[0]].side)
        for plan in plans:
            survey.note(plan)
        last: i64 = team[-1]
        model: Action | None = None
        attack: Attack | None = None
        for who in team:
            fighter = fight.fighters[who]
            if model is None or not _has_same_attack(fighter, fight.fighters[model.actor], attack):
                model, attack = None, targets.best_attack(fight, fighter, t.ATTACK)
            if model is not None and _would_do_the_same(survey, fighter, model, fighter.id == last):
                action = fighter.action(model.verb, model.target, model.item, model.style)
            else:
                model = action = _action(survey, fighter, attack, fighter.id == last)
            survey.note(action)
            plans.append(action)

    def choose(self, fight: Fight, ask: Ask, who: i64, other: i64) -> Action:
        assert isinstance(fight, Battle)
        fighter = fight.fighters[who]
        if ask is DECLARATION:
            attack = targets.best_attack(fight, fighter, t.ATTACK)
            return _action(Survey(fight, fighter.side), fighter, attack, False)
        if ask is t.NEW_TARGET:
            return _new_target(fight, fighter) or Action(DECLINE, who)
        if ask is t.AVERTING:
            return Action(t.AVERT if _dreads_gazes(fight, fighter) else DECLINE, who)
        if ask is t.FREE_POWER:
            return (
                legality.free_uses(fighter)[0] if in_melee(fight, fighter) else Action(DECLINE, who)
            )
        if ask is t.SPEAR_SETTING:
            return Action(t.SET_SPEAR, who, other, fighter.in_hand)
        foe = fight.fighters[other]
        if ask is t.FREE_ATTACK:
            return _free_attack(fight, fighter, foe)
        if _strikes_now(fight, fighter, foe, ask):
            return Action(t.ATTACK, who, other, fighter.in_hand)
        return Action(DECLINE, who)


def _dreads_gazes(fight: Battle, fighter: Fighter) -> bool:
    """H37."""
    loss = 0.0
    for _, gaze in gazes_on(fight, fighter):
        loss += effect_share(gaze.effect, fighter)
    return loss > _BEARABLE_GAZE


def _has_same_attack(fighter: Fighter, other: Fighter, attack: Attack | None) -> bool:
    """In a crowd, the attack that is best for his like neighbour need not be weighed again."""
    if attack is None or fighter.dropped or other.dropped or fighter.resting != other.resting:
        return False
    in_line = feet_between(fighter, other) == 0 and fighter.rank == other.rank
    return (
        in_line
        and targets.look_alike(fighter, other)
        and (not attack.weapon.missile or fighter.carries(attack.weapon))
    )


def _would_do_the_same(survey: Survey, fighter: Fighter, model: Action, last_to_act: bool) -> bool:
    """As a neighbour who has the same attack: unless he has other cares, he makes it too."""
    fight, sheet = survey.fight, fighter.sheet
    mark = survey.mark
    if model.verb is not t.ATTACK or mark is fighter or mark is fight.fighters[model.actor]:
        return False
    if last_to_act and shoving_share(fight.fighters[model.target]) > 0.0:
        return False
    if (
        sheet.spells
        or sheet.potions
        or sheet.powers
        or (sheet.character and survey.side.fallen > 0)
    ):
        return False
    return fighter.holding == NOBODY and not fighter.has(t.PRONE)


def _action(survey: Survey, fighter: Fighter, attack: Attack | None, last_to_act: bool) -> Action:
    if keeps_holding(survey, fighter):
        return Action(t.HOLD, fighter.id, fighter.holding)
    if attack is None:
        choice = approach(survey, fighter)
    else:
        choice = fight_on(survey, fighter, attack, last_to_act)
    if fighter.sheet.spells or fighter.sheet.potions or fighter.sheet.powers:
        magic = best_magic(survey, fighter)
        if magic is not None and magic.worth > choice.worth:
            return magic.action
    other = _first_aid(survey, fighter, choice) or _recovery(survey, fighter, attack)
    return other or choice.action


def _first_aid(survey: Survey, fighter: Fighter, otherwise: Choice) -> Action | None:
    """H15: bind the dying, or go to them. The last one standing has to fight instead."""
    side = survey.side
    if side.conditions & t.UNCONSCIOUS == 0 or (side.steady == 1 and survey.theirs > 0.0):
        return None
    for ally in survey.patients():
        if is_bleeding(ally):
            beside = is_beside(ally, fighter)
            urgent = lethal(ally) <= _LAST_ROUNDS + i64(not beside)
            aid = Action(t.BIND if beside else t.CLOSE, fighter.id, ally.id)
            free = urgent or (beside and otherwise.worth == 0.0)
            if free and legality.action_objection(survey.fight, aid) is None:
                return aid
    return None


def _recovery(survey: Survey, fighter: Fighter, attack: Attack | None) -> Action | None:
    """H23, H29: getting up, or getting a far better weapon back, if the fight will last."""
    if not fighter.dropped and not fighter.has(t.PRONE):
        return None
    if attack is not None and float(attack.target.hp) < survey.ours and survey.theirs < survey.ours:
        return None
    for weapon in fighter.sheet.weapons:
        pick_up = Action(t.PICK_UP, fighter.id, NOBODY, weapon.index)
        at_hand = weapon_might(fighter, fighter.first_melee_weapon())
        better = weapon_might(fighter, weapon) > 1.5 * at_hand
        if better and legality.action_objection(survey.fight, pick_up) is None:
            return pick_up
    if fighter.has(t.PRONE) and 2 * fighter.hp > fighter.full_hp:
        return Action(t.STAND_UP, fighter.id)
    return None


def _new_target(fight: Battle, fighter: Fighter) -> Action | None:
    """H7."""
    deed = fight.current_deed()
    if legality.is_magic(deed.verb):
        spell = fighter.sheet.used_by(deed.verb)[deed.item]
        casting = best_casting(Survey(fight, fighter.side), fighter, spell, deed.verb)
        return None if casting is None else casting.action
    weapon = fighter.sheet.weapons[deed.item]
    for verb in legality.verbs_to_go_on(deed):
        target = targets.best_target(fight, fighter, weapon, verb)
        if target is not None and legality.weapon_objection(fighter, weapon, verb) is None:
            return fighter.action(verb, target.id, deed.item, deed.style)
    return None


def _free_attack(fight: Battle, fighter: Fighter, runner: Fighter) -> Action:
    """H29: with the weapon whose one blow does most."""
    best, best_worth = Action(DECLINE, fighter.id), -1.0
    for weapon in fighter.sheet.weapons:
        action = Action(t.ATTACK, fighter.id, runner.id, weapon.index)
        usable = targets.would_use(fighter, weapon, t.ATTACK)
        if usable and legality.action_objection(fight, action) is None:
            worth = attack_worth(fight, fighter, runner, weapon, t.MOVE_AND_ATTACK)
            if worth > best_worth:
                best, best_worth = action, worth
    return best


def _strikes_now(fight: Battle, fighter: Fighter, foe: Fighter, ask: Ask) -> bool:
    """H9, H18: sooner is better, unless it spends an action that he has a far better use for."""
    weapon = fighter.held_weapon()
    worth = attack_worth(fight, fighter, foe, weapon, t.ATTACK)
    if worth == 0.0 or fighter.holding != NOBODY:
        return False
    if fighter.sheet.spells or fighter.sheet.powers:
        magic = best_magic(Survey(fight, fighter.side), fighter)
        if magic is not None and magic.worth > 1.5 * worth:
            return False
    if ask is t.FIRST_STRIKE:
        return True
    one = hit_share(fighter, foe, weapon, t.ATTACK)
    return one == 1.0 or one >= 0.6 * round_share(fighter, foe, weapon, t.ATTACK)
