"""Carrying out an action of several steps, with the interrupts that it occasions.

`prepare` does what needs no die and no choice, and says whether the deed now waits for one;
asked again, it changes nothing. `play` then makes that step.
"""

from secha.core.actions import DECLINE, NOBODY, PLAINLY, Action, Ask
from secha.core.fight import Referee
from secha.hyperborea.ground.movement import approach, go_toward, run_away
from secha.hyperborea.ground.places import run_to
from secha.hyperborea.ground.reach import SHORTEST_CHARGE, in_melee, is_crowded_out
from secha.hyperborea.model import state
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.events import Acted, ActionLost
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import WeaponSheet
from secha.hyperborea.model.state import Battle, Deed
from secha.hyperborea.powers import magic
from secha.hyperborea.powers.aiming import spell_objection
from secha.hyperborea.rules import interrupts, legality
from secha.hyperborea.rules.attack import strike
from secha.hyperborea.rules.conditions import grips, let_go, lose
from secha.hyperborea.rules.manoeuvres import stance, take_style
from secha.hyperborea.rules.sums import attacks_now, rate_of


def turn_aside(fight: Battle, referee: Referee, fighter: Fighter) -> None:
    """Doing anything else ends a pin that he holds (H16) and a flight of his own choosing."""
    if fighter.holding != NOBODY and not grips(fight, fighter):
        let_go(fight, referee, fighter)
    if fighter.has(t.FLEEING) and not fighter.has(t.ROUTED):
        lose(fight, referee, fighter, t.FLEEING)


def take_in_hand(fight: Battle, fighter: Fighter, weapon: WeaponSheet) -> None:
    """H23: drawing a weapon is free."""
    if fighter.in_hand != weapon.index:
        fighter.in_hand = weapon.index
        fight.side_of(fighter).note_weapon(weapon.wc)


def is_finishing_off(fight: Battle, action: Action) -> bool:
    """Whether the target is chosen though he is already fallen or helpless."""
    return action.target != NOBODY and not fight.fighters[action.target].is_able()


def prepare(fight: Battle, referee: Referee, deed: Deed) -> bool:
    actor = fight.fighters[deed.who]
    stage = deed.stage
    if stage == state.AFFECTING:
        return magic.has_victim_left(fight, deed) or _finish(deed)
    if stage == state.RUNNING_AWAY:
        return _prepare_flight(fight, referee, deed, actor) if actor.can_act() else _finish(deed)
    if not actor.can_attack():
        return _finish(deed)
    if stage in (state.STRIKING, state.MEETING_SPEAR):
        return _prepare_attack(fight, referee, deed, actor)
    if stage == state.RUNNING_IN:
        return _run_in(fight, referee, deed, actor)
    if stage == state.TAKING_ANSWER:
        if interrupts.may_answer_after(fight, fight.fighters[deed.target], actor):
            return fight.put(t.CHARGE_ANSWER, deed.target, actor.id)
        return _finish(deed)
    return _prepare_spell(fight, referee, deed, actor)


def _finish(deed: Deed) -> bool:
    deed.finish()
    return False


def _give_up(referee: Referee, deed: Deed, why: str) -> bool:
    if referee.logging and deed.made == 0:
        referee.emit(ActionLost(deed.who, why))
    return _finish(deed)


def _prepare_attack(fight: Battle, referee: Referee, deed: Deed, attacker: Fighter) -> bool:
    """Find the next attack its target. H7: one whose target has fallen may pick another."""
    weapon = attacker.sheet.weapons[deed.item]
    refusal = legality.weapon_objection(attacker, weapon, deed.verb)
    if refusal is not None:
        return _give_up(referee, deed, refusal.reason)
    if deed.target == NOBODY:
        target = legality.target_at_hand(fight, attacker, weapon, deed.verb)
        if target is None:
            crowded = deed.verb is not t.SHOOT and is_crowded_out(fight, attacker, weapon)
            return _give_up(referee, deed, "no_room" if crowded else "no_target")
    else:
        target = fight.fighters[deed.target]
        refusal = legality.aim_objection(fight, attacker, target, weapon, deed.verb)
        if refusal is not None or not (target.is_able() or deed.finishing_off):
            if legality.target_at_hand(fight, attacker, weapon, deed.verb) is not None:
                return fight.put(t.NEW_TARGET, attacker.id, target.id)
            return _give_up(referee, deed, "no_target" if refusal is None else refusal.reason)
    if attacker.sheet.heroic_hd and not _fights_on(fight, deed, attacker, target, weapon):
        return _finish(deed)
    take_in_hand(fight, attacker, weapon)
    fight.aimed = target.id
    if deed is fight.reaction:
        return True
    attacker.acted = True
    if deed.style is not PLAINLY:
        take_style(fight, attacker, deed.style)
    return deed.verb is t.SHOOT or _offer_interrupts(fight, deed, attacker, target)


def _fights_on(
    fight: Battle, deed: Deed, hero: Fighter, target: Fighter, weapon: WeaponSheet
) -> bool:
    """H41: he has twice the attacks, so long as all of them go to the lowly."""
    if deed.verb is t.ATTACK and deed.occasion in ("", t.FIRST_STRIKE.name):
        if target.sheet.hd > hero.sheet.heroic_hd:
            deed.attacks = attacks_now(fight, hero, weapon, t.ATTACK)
        elif deed.made == 0:
            deed.attacks = rate_of(hero, weapon, t.ATTACK)
    return deed.made < deed.attacks


def _offer_interrupts(fight: Battle, deed: Deed, attacker: Fighter, target: Fighter) -> bool:
    if deed.stage == state.MEETING_SPEAR:
        deed.target = target.id
        if interrupts.may_set_spear(fight, target):
            return fight.put(t.SPEAR_SETTING, target.id, attacker.id)
        deed.stage = state.STRIKING
    striker = interrupts.next_first_striker(fight, deed, attacker, target)
    if striker is not None:
        return fight.put(t.CHARGE_ANSWER if striker.acted else t.FIRST_STRIKE, striker.id, deed.who)
    return True


def _run_in(fight: Battle, referee: Referee, deed: Deed, mover: Fighter) -> bool:
    """H14, H18. If the enemy has moved since he set out, he does as much of it as he still can."""
    nearest = legality.goal_at_hand(fight, mover)
    goal = nearest if deed.target == NOBODY else fight.fighters[deed.target]
    if goal is not None and not goal.is_able() and nearest is not None:
        if legality.leaving_objection(fight, mover) is None:
            return fight.put(t.NEW_TARGET, mover.id, goal.id)
    elif goal is None or not goal.is_able():
        return _give_up(referee, deed, "no_target")
    assert goal is not None
    feet = approach(fight, mover, goal, legality.longest_run(mover, deed.verb))
    if legality.leaving_objection(fight, mover) is not None:
        feet = 0
    arrives = feet == run_to(mover, goal)
    if not arrives or feet < SHORTEST_CHARGE:
        deed.verb = t.MOVE_AND_ATTACK
    deed.stage = state.STRIKING
    how = "move"
    if deed.verb is t.CHARGE:
        deed.stage = state.MEETING_SPEAR
        mover.charging = stance(fight, mover)
        how = "mounted_charge" if mover.sheet.mounted else "charge"
    mover.acted = True
    go_toward(fight, referee, mover, goal, feet, how)
    if feet > legality.longest_run(mover, deed.verb):
        deed.finish()
    return False


def _prepare_flight(fight: Battle, referee: Referee, deed: Deed, runner: Fighter) -> bool:
    """H29: running from a melee draws free attacks, once a flight."""
    if not runner.harried:
        pursuer = interrupts.next_pursuer(fight, deed, runner)
        if pursuer is not None:
            return fight.put(t.FREE_ATTACK, pursuer.id, runner.id)
        runner.harried = in_melee(fight, runner)
    run_away(fight, referee, runner)
    return _finish(deed)


def _prepare_spell(fight: Battle, referee: Referee, deed: Deed, caster: Fighter) -> bool:
    """Or a potion or a power. One whose target is lost may be cast on another, or kept."""
    action = Action(deed.verb, caster.id, deed.target, deed.item, PLAINLY, deed.amount)
    refusal, spell = legality.action_objection(fight, action), magic.spell_of(fight, deed)
    if refusal is not None:
        aimed = deed.verb is not t.DRINK and spell.range > 0
        if aimed and any(spell_objection(caster, spell, one) is None for one in fight.fighters):
            return fight.put(t.NEW_TARGET, caster.id, deed.target)
        return _give_up(referee, deed, refusal.reason)
    caster.acted = True
    if not magic.must_concentrate(fight, caster, spell):
        deed.stage = state.RELEASING
    return True


def play(fight: Battle, referee: Referee, deed: Deed) -> None:
    ask = fight.ask
    if ask is not None:
        _heed(fight, referee, deed, ask, referee.choose(fight, ask, fight.asked, fight.aimed))
    elif deed.stage == state.STRIKING:
        strike(fight, referee, deed, fight.fighters[fight.aimed])
        if deed.spear_set:
            deed.stage = state.TAKING_ANSWER
        elif deed.made == deed.attacks:
            deed.finish()
    elif deed.verb is t.DRINK:
        magic.drink(fight, referee, deed)
    elif deed.stage == state.CONCENTRATING:
        magic.concentrate(fight, referee, deed)
    elif deed.stage == state.RELEASING:
        magic.release(fight, referee, deed)
    else:
        magic.affect_next_victim(fight, referee, deed)


def _aim_at(fight: Battle, deed: Deed, action: Action) -> None:
    deed.target = action.target
    deed.amount = action.amount
    deed.finishing_off = is_finishing_off(fight, action)


def _heed(fight: Battle, referee: Referee, deed: Deed, ask: Ask, answer: Action) -> None:
    taken = answer.verb is not DECLINE
    if ask is t.NEW_TARGET:
        if not taken:
            deed.finish()
        elif deed.stage == state.RUNNING_IN:
            deed.verb = answer.verb
        _aim_at(fight, deed, answer)
    elif ask is t.SPEAR_SETTING:
        deed.stage = state.STRIKING
        if taken:
            _set_spear(fight, referee, deed, fight.fighters[answer.actor])
    else:
        deed.offered = fight.asked + 1
        deed.offered_side = fight.fighters[fight.asked].side
        if deed.stage == state.TAKING_ANSWER:
            deed.finish()
        if taken:
            _react(fight, referee, ask, answer)


def _set_spear(fight: Battle, referee: Referee, charge: Deed, defender: Fighter) -> None:
    """H20: double damage, unless the charger attacks with a spear."""
    charge.spear_set = True
    if not fight.fighters[charge.who].held_weapon().spear:
        defender.set_against = charge.who
    if referee.logging:
        referee.emit(Acted(defender.id, t.SET_SPEAR.name, charge.who, defender.in_hand))


def _react(fight: Battle, referee: Referee, ask: Ask, answer: Action) -> None:
    """A first strike is all his attacks (H9); an answer to a charge or a free attack is one."""
    fighter = fight.fighters[answer.actor]
    weapon = fighter.sheet.weapons[answer.item]
    attacks = attacks_now(fight, fighter, weapon, t.ATTACK) if ask is t.FIRST_STRIKE else 1
    fight.reaction.begin(answer, state.STRIKING, attacks, ask.name)
    if ask is not t.FREE_ATTACK:
        if fighter.acted:
            fighter.owes = fight.side_of(fighter).owing = True
        fighter.acted = True
        fighter.plan = None
        fighter.delaying = False
        turn_aside(fight, referee, fighter)
