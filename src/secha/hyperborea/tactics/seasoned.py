"""The `seasoned` tactic's choices: each fighter's action, and his answers to interrupts."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from secha.core.actions import DECLARATION, DECLINE, NOBODY, Action, Ask
from secha.core.conduct import BEAST, MINDLESS, NEVER
from secha.core.fight import Fight, Tactic
from secha.core.native import i64
from secha.hyperborea.ground.places import feet_between, is_beside
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import UNLIMITED, WeaponSheet
from secha.hyperborea.model.state import Battle
from secha.hyperborea.rules import legality
from secha.hyperborea.rules.hit_points import is_bleeding, lethal
from secha.hyperborea.tactics import instinct, retreat, spells, targets
from secha.hyperborea.tactics.approach import approach
from secha.hyperborea.tactics.melee import fight_on, keeps_holding, shoving_share
from secha.hyperborea.tactics.might import Gift, lore_of, weapon_might, weapons_to_weigh
from secha.hyperborea.tactics.prospects import share_of_hp
from secha.hyperborea.tactics.survey import Choice, Survey
from secha.hyperborea.tactics.targets import Attack
from secha.hyperborea.tactics.worth import attack_worth, attacks_a_round, size_up

_LAST_ROUNDS: Final = 2
"""A friend who would bleed to death within so many is bound before anything else."""
_HOST: Final = 30
"""Among so many a caster takes the blow on offer, or each of them would weigh every newcomer."""


@final
class Seasoned(Tactic):
    def declare(self, fight: Fight, team: list[int], plans: list[Action]) -> None:
        assert isinstance(fight, Battle)
        if not team:
            return
        retreats = retreat.is_told_to_retreat(fight.side_of(fight.fighters[team[0]]))
        council = _Council(fight, plans)
        last: i64 = team[-1]
        for who in team:
            fighter = fight.fighters[i64(who)]
            flight = retreat.getting_away(fight, fighter) if retreats else None
            is_last = fighter.id == last
            council.adopt(flight or council.decide(fighter, is_last), is_last)

    def choose(self, fight: Fight, ask: Ask, who: i64, other: i64) -> Action:
        assert isinstance(fight, Battle)
        fighter = fight.fighters[who]
        if ask is DECLARATION:
            plans: list[Action] = []
            self.declare(fight, [who], plans)
            return plans[0]
        temperament = instinct.temperament_of(fight, fighter)
        if temperament == MINDLESS:
            return instinct.mindless_answer(fight, ask, fighter, other)
        if ask is t.NEW_TARGET:
            return _new_target(fight, fighter, temperament == BEAST) or Action(DECLINE, who)
        if ask is t.FREE_POWER:
            return spells.free_power(Survey(fight, fighter.side), fighter)
        foe = fight.fighters[other]
        if ask is t.FREE_ATTACK:
            return _free_attack(fight, fighter, foe)
        if ask is t.AVERTING or ask is t.SPEAR_SETTING:
            if temperament == BEAST:
                return Action(DECLINE, who)
            if ask is t.SPEAR_SETTING:
                return Action(t.SET_SPEAR, who, other, fighter.in_hand)
            averts = spells.averts_his_eyes(Survey(fight, fighter.side), fighter, foe)
            return Action(t.AVERT if averts else DECLINE, who)
        if _strikes_now(fight, fighter, foe, ask):
            return Action(t.ATTACK, who, other, fighter.in_hand)
        return Action(DECLINE, who)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Council:
    """One side making its plans for a turn."""

    def __init__(self, fight: Battle, plans: list[Action]) -> None:
        self.fight = fight
        self.plans = plans
        self._survey: Survey | None = None
        # The last to weigh his attacks, the best of them, and what he then chose.
        self._neighbour: Fighter | None = None
        self._attack: Attack | None = None
        self._model: Action | None = None
        self._was_going_in = False

    def survey(self, fighter: Fighter) -> Survey:
        """Those who fight by instinct seldom need one."""
        survey = self._survey
        if survey is None:
            survey = self._survey = Survey(self.fight, fighter.side)
            for plan in self.plans:
                survey.note(plan)
        return survey

    def adopt(self, plan: Action, is_last: bool) -> None:
        self.plans.append(plan)
        if self._survey is not None and not is_last:
            self._survey.note(plan)

    def decide(self, fighter: Fighter, last_to_act: bool) -> Action:
        fight, neighbour = self.fight, self._neighbour
        temperament = instinct.temperament_of(fight, fighter)
        if temperament == MINDLESS:
            return instinct.mindless_action(fight, fighter)
        if neighbour is not None and (same := self._comes_on_like(fighter, neighbour)):
            return same
        if neighbour is None or not _has_same_attack(fighter, neighbour, self._attack):
            self._neighbour, self._model = fighter, None
            self._attack = targets.best_attack(fight, fighter, t.ATTACK, temperament == BEAST)
        attack, model = self._attack, self._model
        if temperament == BEAST:
            choice = instinct.beast_action(fight, fighter, attack)
            if choice.worth > 0.0 and not lore_of(fighter).gifts:
                return choice.action
            survey = self.survey(fighter)
            magic = _magic(survey, fighter, choice.worth)
            return _better(survey, fighter, choice, magic) or choice.action
        survey = self.survey(fighter)
        if model is not None and _would_do_the_same(survey, fighter, model, last_to_act):
            return fighter.action(model.verb, model.target, model.item, model.style)
        self._was_going_in = survey.going_in
        self._model = action = _action(survey, fighter, attack, last_to_act)
        return action

    def _comes_on_like(self, fighter: Fighter, neighbour: Fighter) -> Action | None:
        """Out of reach, he shoots or runs as his like neighbour does, if nothing has changed."""
        model, survey = self._model, self._survey
        if model is None or survey is None or self._attack is not None:
            return None
        verb = model.verb
        comes_on = verb is t.SHOOT or verb is t.CLOSE or verb is t.DELAY or legality.is_run_in(verb)
        if not comes_on or survey.going_in != self._was_going_in or _has_cares(survey, fighter):
            return None
        if not _stand_alike(fighter, neighbour) or fighter.lastings or neighbour.lastings:
            return None
        for weapon in lore_of(fighter).missiles:
            if weapon.ammunition != UNLIMITED and not _has_as_many(fighter, neighbour, weapon):
                return None
        return fighter.action(verb, model.target, model.item, model.style)


def _has_same_attack(fighter: Fighter, other: Fighter, attack: Attack | None) -> bool:
    """In a crowd, the attack that is best for his like neighbour need not be weighed again."""
    if attack is None or not _stand_alike(fighter, other):
        return False
    return not attack.weapon.missile or fighter.carries(attack.weapon)


def _stand_alike(fighter: Fighter, other: Fighter) -> bool:
    if not targets.look_alike(fighter, other) or fighter.dropped or other.dropped:
        return False
    in_line = feet_between(fighter, other) == 0 and fighter.rank == other.rank
    return in_line and fighter.resting == other.resting


def _has_as_many(fighter: Fighter, other: Fighter, weapon: WeaponSheet) -> bool:
    """As far as it matters now: none, a last one, or more."""
    return min(2, fighter.ammunition_left(weapon)) == min(2, other.ammunition_left(weapon))


def _has_cares(survey: Survey, fighter: Fighter) -> bool:
    """Beyond his next attack."""
    if lore_of(fighter).gifts or (fighter.sheet.character and survey.side.fallen > 0):
        return True
    return fighter.holding != NOBODY or fighter.has(t.PRONE)


def _would_do_the_same(survey: Survey, fighter: Fighter, model: Action, last_to_act: bool) -> bool:
    """As a neighbour who has the same attack: unless he has other cares, he makes it too."""
    fight, mark = survey.fight, survey.mark
    if model.verb is not t.ATTACK or mark is fighter or mark is fight.fighters[model.actor]:
        return False
    if last_to_act and shoving_share(fight.fighters[model.target]) > 0.0:
        return False
    return not _has_cares(survey, fighter)


def _action(survey: Survey, fighter: Fighter, attack: Attack | None, last_to_act: bool) -> Action:
    if keeps_holding(survey, fighter):
        return Action(t.HOLD, fighter.id, fighter.holding)
    magic = _magic(survey, fighter, 0.0 if attack is None else attack.worth)
    if magic is not None and (attack or spells.outdoes_any_blow(survey, fighter, magic)):
        return _unless_one_is_dying(survey, fighter, magic)
    if attack is None:
        choice = approach(survey, fighter)
    else:
        choice = fight_on(survey, fighter, attack, last_to_act)
    return (
        _better(survey, fighter, choice, magic)
        or _first_aid(survey, fighter, choice)
        or _recovery(survey, fighter, attack)
        or choice.action
    )


def _magic(survey: Survey, fighter: Fighter, to_beat: float) -> Choice | None:
    """In a fight that cannot be won no potion is drunk, and he stays only to raise the fallen."""
    magic = spells.best_magic(survey, fighter, to_beat) if lore_of(fighter).gifts else None
    if magic is None:
        return None
    if magic.action.verb is t.DRINK:
        return None if _is_outmatched(survey) else magic
    if to_beat > 0.0 or survey.side.sheet.cornered or not survey.is_steel_useless():
        return magic
    raises = not survey.fight.fighters[magic.action.target].is_able()
    return magic if raises or not _is_outmatched(survey) else None


def _unless_one_is_dying(survey: Survey, fighter: Fighter, magic: Choice) -> Action:
    """He comes before any help to a friend who is on his feet."""
    target = survey.fight.fighters[magic.action.target]
    if survey.side.fallen > 0 and target.side == fighter.side and target.is_able():
        spell = fighter.sheet.used_by(magic.action.verb)[magic.action.item]
        if not (spell.harms or spell.turns_undead):
            return _first_aid(survey, fighter, magic) or magic.action
    return magic.action


def _better(
    survey: Survey, fighter: Fighter, choice: Choice, magic: Choice | None
) -> Action | None:
    """A power that is worth more; or flight, if there is nothing that his side can do."""
    if magic is not None and magic.worth > choice.worth:
        return _unless_one_is_dying(survey, fighter, magic)
    gives_up = choice.worth == 0.0 and _is_outmatched(survey)
    return retreat.getting_away(survey.fight, fighter) if gives_up else None


def _is_outmatched(survey: Survey) -> bool:
    outmatched = survey.outmatched
    if outmatched is None:
        may_go = survey.side.sheet.retreat != NEVER
        outmatched = survey.outmatched = may_go and retreat.is_outmatched(survey.fight, survey.side)
    return outmatched


def _first_aid(survey: Survey, fighter: Fighter, otherwise: Choice) -> Action | None:
    """H15: bind the dying, or go to them. The last one standing has to fight instead."""
    side = survey.side
    if side.conditions & t.UNCONSCIOUS == 0 or (side.steady == 1 and survey.theirs > 0.0):
        return None
    for ally in survey.patients():
        if is_bleeding(ally) and ally.id not in survey.tended:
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


def _new_target(fight: Battle, fighter: Fighter, prey: bool) -> Action | None:
    """H7."""
    deed = fight.current_deed()
    if legality.is_magic(deed.verb):
        spell = fighter.sheet.used_by(deed.verb)[deed.item]
        casting = spells.best_casting(Survey(fight, fighter.side), fighter, Gift(spell, deed.verb))
        return None if casting is None else casting.action
    weapon = fighter.sheet.weapons[deed.item]
    for verb in legality.verbs_to_go_on(deed):
        target = targets.best_target(fight, fighter, weapon, verb, prey)
        if target is None or _is_in_vain(fight, fighter, target, weapon):
            continue
        if legality.weapon_objection(fighter, weapon, verb) is None:
            return fighter.action(verb, target.id, deed.item, deed.style)
    return None


def _is_in_vain(fight: Battle, fighter: Fighter, foe: Fighter, weapon: WeaponSheet) -> bool:
    """H32."""
    warded = lore_of(foe).is_beyond_steel
    verb = t.ATTACK if weapon.melee else t.SHOOT
    return warded and size_up(fight, fighter, foe, weapon, verb).gets_through == 0.0


def _free_attack(fight: Battle, fighter: Fighter, runner: Fighter) -> Action:
    """H29: with the weapon whose one blow does most."""
    best: WeaponSheet | None = None
    for weapon in weapons_to_weigh(fighter, t.ATTACK):
        usable = targets.would_use(fighter, weapon, t.ATTACK)
        if (
            not usable
            or legality.aim_objection(fight, fighter, runner, weapon, t.ATTACK) is not None
        ):
            continue
        if best is None or _blow(fight, fighter, runner, weapon) > _blow(
            fight, fighter, runner, best
        ):
            best = weapon
    if best is None or _is_in_vain(fight, fighter, runner, best):
        return Action(DECLINE, fighter.id)
    return fighter.action(t.ATTACK, runner.id, best.index)


def _blow(fight: Battle, fighter: Fighter, foe: Fighter, weapon: WeaponSheet) -> float:
    return attack_worth(fight, fighter, foe, weapon, t.MOVE_AND_ATTACK)


def _strikes_now(fight: Battle, fighter: Fighter, foe: Fighter, ask: Ask) -> bool:
    """H9, H18: sooner is better, unless it spends an action that he has a far better use for."""
    weapon = fighter.held_weapon()
    worth = attack_worth(fight, fighter, foe, weapon, t.ATTACK)
    if worth == 0.0 or fighter.holding != NOBODY:
        return False
    if retreat.is_told_to_retreat(fight.side_of(fighter)):
        return False
    may_cast = len(lore_of(fighter).gifts) > 0 and fight.side_of(fighter).steady < _HOST
    if may_cast and spells.has_better_magic(Survey(fight, fighter.side), fighter, 1.5 * worth):
        return False
    if ask is t.FIRST_STRIKE or attacks_a_round(fighter, foe, weapon, t.ATTACK) <= 1.5:
        return True
    return share_of_hp(foe, size_up(fight, fighter, foe, weapon, t.ATTACK).first) == 1.0
