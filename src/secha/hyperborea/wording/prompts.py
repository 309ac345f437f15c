"""Actions, questions and objections, as a prompt or a page puts them."""

from secha.core.actions import NOBODY, NOTHING, PLAINLY, Action, Objection
from secha.core.messages import Message, Sense, Text, joined
from secha.core.names import Name
from secha.core.questions import Choice, Roll
from secha.hyperborea.fight import HyperboreaFight
from secha.hyperborea.ground.reach import heading, nearest_enemies
from secha.hyperborea.model import state, terms
from secha.hyperborea.wording.arithmetic import bracketed, spaced
from secha.hyperborea.wording.words import WORDS

REASONS: dict[str, Text] = {
    "not_now": Message("that does not answer the choice at hand"),
    "no_such_item": Message("no such weapon, spell or potion is carried"),
    "bad_target": Message("this needs a target of another kind"),
    "target_gone": Message("the target is dead, has escaped or has surrendered"),
    "no_target": Message("no enemy can be attacked or approached"),
    "already_delayed": Message("an action can be delayed only once"),
    "out_of_reach": Message("the target is more than 5 ft away"),
    "way_blocked": Message("another enemy stands in the way"),
    "too_far": Message("it is too far for one move"),
    "already_there": Message("there is no distance to cover"),
    "weapon_too_short": Message("the weapon does not reach from this rank"),
    "target_in_rear_rank": Message("only the first rank can be attacked in melee"),
    "no_room": Message("six have already attacked that target this round"),
    "not_a_melee_weapon": Message("this weapon is no use in melee"),
    "not_a_missile": Message("this weapon cannot be shot or thrown"),
    "weapon_lost": Message("the weapon has left the hand, and must be picked up"),
    "already_in_hand": Message("that weapon is in hand already"),
    "resting": Message("this weapon attacks only every other round"),
    "no_ammunition": Message("the ammunition has run out"),
    "out_of_range": Message("the target is beyond long range"),
    "shooting_from_melee": Message("nobody shoots from the first rank of a melee"),
    "too_large": Message("the target is two sizes larger"),
    "immune_to_pins": Message("the target cannot be pinned"),
    "already_pinned": Message("the target is pinned already"),
    "not_holding": Message("only the one who pinned the target can hold it"),
    "run_too_short": Message("a charge needs a run of 20 ft"),
    "nothing_to_disarm": Message("the target holds no weapon that can be knocked away"),
    "nothing_to_pick_up": Message("that weapon does not lie within 5 ft"),
    "no_arrow_to_ready": Message("there is no arrow to stick in the ground"),
    "too_few_shields": Message("a wall needs three shields at one place in the first rank"),
    "already_in_wall": Message("the shield wall is formed already"),
    "in_melee": Message("to leave a melee, withdraw or flee"),
    "not_in_melee": Message("there is no melee to withdraw from"),
    "nowhere_to_run": Message("there is nowhere to run"),
    "lying_prone": Message("the prone must stand up first"),
    "not_prone": Message("only the prone can stand up"),
    "not_bleeding": Message("the target is not bleeding"),
    "used_up": Message("no use of it is left"),
    "out_of_spell_range": Message("the target is beyond the spell's range"),
    "only_in_a_charge": Message("this weapon is used only in a charge"),
    "not_ready": Message("this power is not ready"),
    "once_a_fight": Message("this is done only once in a fight"),
    "silenced": Message("the silenced cast no spells"),
    "entangled": Message("the entangled cannot move"),
    "no_undead": Message("there are no undead to turn within 30 ft"),
    "no_slot": Message("no slot of that spell's level is left"),
    "in_the_air": Message("a flier is in a melee only once he has flown in to attack"),
}

_ROLLS: dict[str, Text] = {
    "hit_dice": Sense("h", "hit points"),
    "surprise": Sense("h", "surprise"),
    "initiative": Sense("h", "initiative"),
    "morale": Sense("h", "morale"),
    "attack": Sense("h", "attack"),
    "damage": Sense("h", "damage"),
    "save": Sense("h", "saving throw"),
    "strength": Sense("h", "strength test"),
    "test": Sense("h", "test"),
    "shove": Sense("h", "feet shoved"),
    "healing": Sense("h", "healing"),
    "duration": Sense("h", "rounds it lasts"),
    "dice_affected": Sense("h", "HD overcome"),
    "number": Sense("h", "how many"),
    "delay": Sense("h", "rounds of delay"),
    "resistance": Sense("h", "resistance"),
    "readiness": Sense("h", "is the power ready"),
    "turning": Sense("h", "turning undead"),
}

_BY_FEET = (terms.MOVE, terms.WITHDRAW, terms.MOVE_AND_SHOOT)


def gear_name(fight: HyperboreaFight, who: int, source: str, item: int) -> Name:
    """His spell, potion or power, if that is the `source`; else his weapon."""
    sheet = fight.fighters[who].sheet
    magic = {"spell": sheet.spells, "potion": sheet.potions, "power": sheet.powers}.get(source)
    return fight.lineup.viewer.gear(who, (sheet.weapons if magic is None else magic)[item].name)


def item_name(action: Action, fight: HyperboreaFight) -> Name | None:
    if action.item == NOTHING:
        return None
    source = {terms.CAST: "spell", terms.DRINK: "potion", terms.USE: "power"}.get(
        action.verb, "weapon"
    )
    return gear_name(fight, action.actor, source, action.item)


def describe(action: Action, fight: HyperboreaFight) -> Text:
    """`charge (reckless): Lance → Pikeman 2`."""
    style = "" if action.style is PLAINLY else bracketed(WORDS[action.style.name].label)
    way = _way(action, fight) if action.verb in _BY_FEET else ""
    deed = spaced(_deed(action, fight), way, style)
    named = action.target != NOBODY and (action.target != action.actor or _is_aimed(action, fight))
    target = fight.lineup.name(action.target) if named else ""
    armed = joined([deed, item_name(action, fight) or ""], ": ")
    return spaced(joined([armed, target], " → "), _aim(action, fight))


def _is_aimed(action: Action, fight: HyperboreaFight) -> bool:
    """Whether it is a spell or a power that could have gone to another than its owner."""
    if action.verb not in (terms.CAST, terms.USE):
        return False
    return fight.fighters[action.actor].sheet.used_by(action.verb)[action.item].range > 0


def _deed(action: Action, fight: HyperboreaFight) -> Text:
    sheet = fight.fighters[action.actor].sheet
    if action.verb is terms.CHARGE and sheet.mounted:
        return Sense("h", "mounted charge")
    if action.verb is terms.SHOOT and sheet.weapons[action.item].melee:
        return Sense("h", "throw")
    if action.verb is terms.DRINK and action.target not in (NOBODY, action.actor):
        return Sense("h", "give a drink")
    if action.verb is terms.CAST and not sheet.spells[action.item].concentration:  # a device
        return WORDS[terms.USE.name].label
    return WORDS[action.verb.name].label


def _way(action: Action, fight: HyperboreaFight) -> Text:
    mover = fight.fighters[action.actor]
    enemies = nearest_enemies(fight, mover, aloft_too=True)
    if enemies is not None and heading(fight, mover, enemies.members[0]) * action.amount > 0:
        return Sense("h", "{feet} ft forward", feet=abs(action.amount))
    return Sense("h", "{feet} ft back", feet=abs(action.amount))


def _aim(action: Action, fight: HyperboreaFight) -> Text:
    if action.verb not in (terms.CAST, terms.USE) or not action.amount:
        return ""
    if fight.fighters[action.actor].sheet.used_by(action.verb)[action.item].area:
        return Message("(centred {feet} ft beyond)", feet=action.amount)
    return Message("(and nobody else)")


def explain(objection: Objection) -> Text:
    return REASONS[objection.reason]


def rolled_for(roll: Roll, fight: HyperboreaFight) -> Action | None:
    deed = fight.current_deed()
    is_blow = deed.stage == state.STRIKING and roll.why in ("attack", "damage")
    is_his = deed.is_under_way() and deed.who == roll.who
    return Action(deed.verb, deed.who, fight.aimed, deed.item) if is_blow and is_his else None


def pose(question: Choice | Roll, fight: HyperboreaFight) -> Text:
    if isinstance(question, Roll):
        return _ROLLS[question.why]
    if question.is_declaration:
        return Sense("h", "action")
    if question.ask is terms.NEW_TARGET:
        return Sense("h", "another target?")
    if question.ask is terms.FREE_POWER:
        return Message("use a power that takes no action?")
    other = fight.lineup.name(question.other)
    if question.ask is terms.AVERTING:
        return Message("{other} stares: avert the eyes?", other=other)
    if question.ask is terms.FIRST_STRIKE:
        return Message("{other} attacks: strike first?", other=other)
    if question.ask is terms.SPEAR_SETTING:
        return Message("{other} charges: set a spear?", other=other)
    if question.ask is terms.FREE_ATTACK:
        return Message("{other} runs: a free attack?", other=other)
    return Message("{other} charges: strike now, at the price of an action?", other=other)
