"""H35-H38: what falls due without an action, each in a step of its own, before anything else.

As in `deeds`, `prepare` does what needs no die and no choice, and `play` the step that follows.
"""

from typing import Final

from secha.core.actions import DECLINE, NOBODY
from secha.core.dice import D6
from secha.core.fight import Referee
from secha.hyperborea.ground.flight import take_wing
from secha.hyperborea.ground.places import feet_between
from secha.hyperborea.model import dues
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.dues import Due
from secha.hyperborea.model.effects import EffectSheet
from secha.hyperborea.model.events import ReadinessRolled
from secha.hyperborea.model.fighter import Fighter, Lasting
from secha.hyperborea.model.sheets import SpellSheet
from secha.hyperborea.model.state import Battle
from secha.hyperborea.powers import aiming, effects, riders
from secha.hyperborea.powers.harms import Ongoing
from secha.hyperborea.powers.landing import Landing
from secha.hyperborea.powers.magic import set_off
from secha.hyperborea.powers.wards import ward_against
from secha.hyperborea.rules.conditions import end_effect, gain, lose, wear_off

_LINGERING: Final = {t.DELAYED: dues.DELAYED, t.ONGOING: dues.ONGOING, t.UNDER: dues.SAVE_AGAIN}


def open_turn(fight: Battle) -> None:
    """Before morale is checked. Each fighter's dues are listed only when he is come to."""
    for fighter in fight.fighters:
        take_wing(fight, fighter)
    radiant = len(fight.radiant) > 0 and len(_radiant(fight)) > 0
    upkeep: list[Due] = []
    for side in fight.in_turn:
        for fighter in side.members:
            if fighter.has(t.AVERTED):
                lose(fight, Referee(), fighter, t.AVERTED)
            if not fighter.has(t.GONE) and (radiant or _has_upkeep(fighter)):
                upkeep.append(Due(dues.UPKEEP, fighter.id))
    if upkeep:
        fight.agenda = fight.agenda + upkeep


def _radiant(fight: Battle) -> list[Fighter]:
    owners = [fight.fighters[who] for who in sorted(fight.radiant)]
    return [owner for owner in owners if owner.sheet.radiant and owner.is_able()]


def _has_upkeep(fighter: Fighter) -> bool:
    lingers = any(_lingers(lasting) for lasting in fighter.lastings)
    return lingers or len(fighter.sheet.powers) > 0 or fighter.holding != NOBODY


def _lingers(lasting: Lasting) -> bool:
    if lasting.kind == t.UNDER:
        return lasting.effect is not None and lasting.effect.save_again
    return lasting.kind in (t.DELAYED, t.ONGOING)


def _upkeep(fight: Battle, fighter: Fighter) -> list[Due]:
    """What lingers on him, then gazes and auras, then what he holds, then his own powers."""
    who = fighter.id
    lingering = [(_LINGERING[one.kind], one.source) for one in fighter.lastings if _lingers(one)]
    if len(lingering) > 1:
        lingering.sort()
    listed = [Due(what, who, source=source) for what, source in lingering]
    if fight.radiant:
        listed.append(Due(dues.AVERTING, who))
        for owner in _radiant(fight):
            for power in owner.sheet.powers:
                if _radiates_on(owner, power, fighter):
                    listed.append(Due(dues.RADIANCE, who, owner.id, power.effect.item))
    if fighter.holding != NOBODY:
        listed.append(Due(dues.SQUEEZE, fighter.holding, who))
    for power in fighter.sheet.powers:
        if power.ready_on:
            listed.append(Due(dues.READINESS, who, item=power.effect.item))
    if fighter.sheet.powers:
        listed.append(Due(dues.FREE_POWER, who))
    return listed


def _radiates_on(owner: Fighter, power: SpellSheet, victim: Fighter) -> bool:
    """H37."""
    if power.when == "gaze":
        if owner is victim or victim.has(t.BLIND | t.AVERTED) or owner.has(t.INVISIBLE):
            return False
    elif power.when != "aura" or (owner is victim and power.harms):
        return False
    near = owner.is_able() and victim.is_able() and feet_between(owner, victim) <= power.range
    meant = near and aiming.is_meant_for(power, owner, victim)
    return meant and riders.is_open_to(owner, power, victim)


def gazes_on(fight: Battle, victim: Fighter) -> list[tuple[Fighter, SpellSheet]]:
    """The harmful ones that he would meet as things stand, each with its owner."""
    return [
        (owner, power)
        for owner in _radiant(fight)
        for power in owner.sheet.powers
        if power.when == "gaze" and power.harms and _radiates_on(owner, power, victim)
    ]


def prepare(fight: Battle, referee: Referee) -> bool:
    """Whether the first due waits for a step. If not, the agenda has moved on."""
    due = fight.agenda[0]
    fighter = fight.fighters[due.who]
    following: list[Due] = []
    if fighter.has(t.GONE):
        pass
    elif due.what == dues.UPKEEP:
        following = _upkeep(fight, fighter)
    elif due.what == dues.AVERTING:
        for owner, _ in gazes_on(fight, fighter):
            return fight.put(t.AVERTING, fighter.id, owner.id)
    elif due.what == dues.FREE_POWER:
        if aiming.free_powers(fighter):
            return fight.put(t.FREE_POWER, fighter.id, NOBODY)
    elif _needs_a_step(fight, due, fighter):
        return True
    elif due.what == dues.DELAYED:
        _count_turn(fight, referee, fighter, fighter.find(t.DELAYED, due.source))
    fight.agenda = following + fight.agenda[1:]
    return False


def _needs_a_step(fight: Battle, due: Due, fighter: Fighter) -> bool:
    if due.what == dues.IMPOSED:
        return True
    if due.what == dues.RADIANCE:
        owner = fight.fighters[due.by]
        return _radiates_on(owner, owner.sheet.powers[due.item], fighter)
    if due.what == dues.READINESS:
        power = fighter.sheet.powers[due.item]
        has_it = fighter.uses_left(power) > 0 and not aiming.is_resting(fighter, power)
        return has_it and fighter.can_attack()
    lasting = _lasting_of(due, fighter)
    if lasting is None or lasting.effect is None:
        return False
    if due.what == dues.SAVE_AGAIN:
        return lasting.effect.save_again
    if fighter.has(t.PETRIFIED):
        return False
    return lasting.value == 1 if due.what == dues.DELAYED else _harm_of(lasting.effect) is not None


def _lasting_of(due: Due, fighter: Fighter) -> Lasting | None:
    if due.what == dues.SQUEEZE:
        return fighter.grip() if fighter.pinned_by == due.by else None
    for kind, what in _LINGERING.items():
        if what == due.what:
            return fighter.find(kind, due.source)
    return None


def _harm_of(effect: EffectSheet) -> Ongoing | None:
    for part in effect.parts:
        if isinstance(part, Ongoing):
            return part
    return None


def _count_turn(fight: Battle, referee: Referee, fighter: Fighter, lasting: Lasting | None) -> None:
    """Its `value` is the turns that it has left, or 0 for no end."""
    if lasting is not None and lasting.value > 1:
        fighter.mark(lasting.but(lasting.value - 1, lasting.rounds))
    elif lasting is not None and lasting.value == 1 and not fighter.has(t.GONE | t.PETRIFIED):
        wear_off(fight, referee, fighter, [lasting])


def play(fight: Battle, referee: Referee) -> None:
    due, ask = fight.agenda[0], fight.ask
    fighter = fight.fighters[due.who]
    answer = None if ask is None else referee.choose(fight, ask, fight.asked, fight.aimed)
    fight.agenda = fight.agenda[1:]
    if answer is not None:
        if answer.verb is t.AVERT:
            gain(fight, referee, fighter, t.AVERTED)
        elif answer.verb is not DECLINE:
            _use_freely(fight, referee, fighter, fighter.sheet.powers[answer.item])
    elif due.what == dues.IMPOSED:
        _lay_on(fight, referee, due, fighter)
    elif due.what == dues.RADIANCE:
        owner = fight.fighters[due.by]
        riders.radiate(fight, referee, owner, owner.sheet.powers[due.item], fighter)
    elif due.what == dues.READINESS:
        _roll_readiness(referee, fighter, fighter.sheet.powers[due.item])
    else:
        _linger(fight, referee, due, fighter)


def _use_freely(fight: Battle, referee: Referee, owner: Fighter, power: SpellSheet) -> None:
    """H36: the next steps lay it on each victim, with one roll of damage for all."""
    victims = set_off(fight, referee, owner, power, owner, 0)
    imposed = [Due(dues.IMPOSED, who, owner.id, effect=power.effect) for who in victims]
    fight.agenda = imposed + fight.agenda


def _lay_on(fight: Battle, referee: Referee, due: Due, victim: Fighter) -> None:
    effect = due.effect
    assert effect is not None
    rolled = effects.affect(fight, referee, due.by, victim, effect, due.rolled)
    if rolled != due.rolled:
        fight.agenda = [one.sharing(rolled) for one in fight.agenda]


def _roll_readiness(referee: Referee, owner: Fighter, power: SpellSheet) -> None:
    """H36: it holds for this round."""
    roll = referee.roll_under(t.READINESS_ROLL, owner.id, D6, power.ready_on)
    if roll <= power.ready_on:
        owner.mark(Lasting(t.READY, 0, 1, str(power.slot)))
    if referee.logging:
        referee.emit(ReadinessRolled(owner.id, power.effect.item, roll, power.ready_on))


def _linger(fight: Battle, referee: Referee, due: Due, victim: Fighter) -> None:
    lasting = _lasting_of(due, victim)
    assert lasting is not None
    effect = lasting.effect
    assert effect is not None
    landing = Landing(fight, referee, effect, lasting.by, victim)
    if due.what == dues.SAVE_AGAIN:
        foe = None if lasting.by == NOBODY else fight.fighters[lasting.by]
        if effects.saves(referee, victim, effect.save, "again", effect, foe):
            end_effect(fight, referee, victim, lasting.source)
    elif due.what == dues.DELAYED:
        victim.unmark(t.DELAYED, lasting.source)
        if not effects.passes_over(effect, victim):
            effects.announce(referee, lasting.by, effect, "delayed", victim)
            effects.land(landing)
    else:
        harm = _harm_of(effect)
        if harm is not None and not ward_against(victim, effect.kinds).is_proof():
            occasion = "hold" if due.what == dues.SQUEEZE else "ongoing"
            effects.announce(referee, lasting.by, effect, occasion, victim)
            effects.deal_damage(landing, harm.dice)
        _count_turn(fight, referee, victim, lasting)
