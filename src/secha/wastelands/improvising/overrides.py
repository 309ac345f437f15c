"""What the game master may do above the rules."""

from collections.abc import Callable
from dataclasses import replace

from secha.core.errors import SechaError
from secha.core.events import Event
from secha.core.fight import Scribe
from secha.core.messages import Message, Sense, Text
from secha.core.names import Name, fold
from secha.core.views import OWN_CONDITION, ItemParameter, Override, Parameter, Values, word
from secha.wastelands.fight import Skirmish
from secha.wastelands.model.events import Marked, Ruled
from secha.wastelands.model.kit import EMPTIED, GAINED, LOADED, LOST, Held
from secha.wastelands.model.sheets import FISTS, WOUNDS, Weapon
from secha.wastelands.model.state import DRY, ESCAPED, FLOWING, KILLED, Fighter
from secha.wastelands.rules.attacks import reconsider
from secha.wastelands.rules.wounds import deal_wound, status_by_wounds
from secha.wastelands.wording.words import CONDITIONS, HEALED_WORDS, WOUND_WORDS


def _living(fight: Skirmish, who: int) -> Fighter:
    if not fight.fighters[who].is_present():
        raise _refusal(fight, who, Message("that fighter is dead or has left the fight"))
    return fight.fighters[who]


def _refusal(fight: Skirmish, who: int, cause: Text) -> SechaError:
    return SechaError(cause, fight.lineup.name(who))


def _wound(fight: Skirmish, values: Values, scribe: Scribe) -> None:
    """With all that such a wound brings, except that it spoils no action of this turn."""
    fighter = _living(fight, values["who"])
    before = fighter.status
    scribe.emit(Ruled("wound", fighter.id, values["wound"], values["count"]))
    for _ in range(values["count"]):
        if fighter.is_present():
            deal_wound(fight, fighter, WOUNDS.index(values["wound"]), False, scribe)
    if fighter.status != before:
        reconsider(fight, fighter, scribe)


def _heal(fight: Skirmish, values: Values, scribe: Scribe) -> None:
    """Healing a mortal wound may raise the fallen, and even the dead."""
    who, kind = values["who"], values["wound"]
    fighter = fight.fighters[who] if fight.fighters[who].status == KILLED else _living(fight, who)
    if kind == "all" and values["count"]:
        raise _refusal(fight, who, Message("say which wounds: light, heavy or mortal"))
    count = 0 if kind == "all" else min(values["count"] or 1, getattr(fighter, kind))
    if kind == "all":
        fighter.light = fighter.heavy = fighter.mortal = 0
        fighter.bleeding, fighter.stunned = DRY, False
    elif count:
        setattr(fighter, kind, getattr(fighter, kind) - count)
    else:
        raise _refusal(fight, who, Message("there is no such wound to heal"))
    fight.set_status(fighter, status_by_wounds(fighter))
    scribe.emit(Ruled("heal", who, kind, count))


def _condition(name: str, on: bool) -> Callable[[Skirmish, Values, Scribe], None]:
    def apply(fight: Skirmish, values: Values, scribe: Scribe) -> None:
        fighter, condition = _living(fight, values["who"]), values["condition"]
        if values.get("own"):
            _mark(fight, fighter.id, values["own"], on, values.get("turns", 0), scribe)
            return
        if values.get("turns"):
            raise SechaError(Message("only a condition of your own has a timer"))
        scribe.emit(Ruled(name, fighter.id, condition))
        if condition == "bleeding":
            fighter.bleeding = FLOWING if on else DRY
        elif condition == "skip":
            fighter.stunned = on
        elif condition == "pressed":
            fighter.pressed = on
        else:
            fighter.aimed = on
            reconsider(fight, fighter, scribe)

    return apply


def _mark(fight: Skirmish, who: int, name: str, on: bool, turns: int, scribe: Scribe) -> None:
    """A turn that is under way is the first."""
    kept = [mark for mark in fight.marks if (mark[0], fold(mark[1])) != (who, fold(name))]
    if not on and kept == fight.marks:
        cause = Message(
            "{name} has no condition “{label}”", name=fight.lineup.name(who), label=name
        )
        raise SechaError(cause)
    last = turns and fight.round + turns - (not fight.between_rounds and fight.round > 0)
    fight.marks = [*kept, (who, name, last)] if on else kept
    scribe.emit(Marked(who, name, on, turns))


def _modifier(fight: Skirmish, values: Values, scribe: Scribe) -> None:
    _living(fight, values["who"]).modifier = values["amount"]
    scribe.emit(Ruled("modifier", values["who"], amount=values["amount"]))


def _loading(name: str, change: int) -> Callable[[Skirmish, Values, Scribe], None]:
    def apply(fight: Skirmish, values: Values, scribe: Scribe) -> None:
        fighter = _living(fight, values["who"])
        weapons = [held.weapon for held in fighter.kit.held if held.weapon.needs_loading]
        if not weapons:
            raise _refusal(fight, fighter.id, Message("there is no sling or firearm to load"))
        for weapon in weapons:
            fighter.kit = fighter.kit.after(change, weapon)
        scribe.emit(Ruled(name, fighter.id))
        if change == EMPTIED:
            reconsider(fight, fighter, scribe)

    return apply


def _weapon_parameter(among: Callable[[Fighter], list[Held]]) -> Parameter:
    def names(fight: Skirmish, who: int) -> list[Name]:
        return [held.weapon.name for held in among(fight.fighters[who])]

    label = Message("Weapon, by its place in the list")
    return ItemParameter("weapon", "number", label, default=1, low=1, high=99, items=names)


def _in_hand(fighter: Fighter) -> list[Held]:
    return [held for held in fighter.kit.held if held.weapon is not FISTS]


def _ever_carried(fighter: Fighter) -> list[Held]:
    return fighter.kit.carried


def _chosen_weapon(fight: Skirmish, values: Values, among: list[Held]) -> Weapon:
    number: int = values["weapon"]
    if number > len(among):
        cause = Message("there is no weapon number {number}", number=number)
        raise _refusal(fight, values["who"], cause)
    return among[number - 1].weapon


def _drop(fight: Skirmish, values: Values, scribe: Scribe) -> None:
    """From the dead too: that is how their weapons come to be picked up."""
    fighter = fight.fighters[values["who"]]
    weapon = _chosen_weapon(fight, values, _in_hand(fighter))
    fighter.kit = fighter.kit.after(LOST, weapon)
    fight.lay_down(weapon, fighter)
    scribe.emit(Ruled("drop", fighter.id, amount=weapon.id))
    if fighter.plan.item == weapon.id:
        reconsider(fight, fighter, scribe)


def _rearm(fight: Skirmish, values: Values, scribe: Scribe) -> None:
    fighter = _living(fight, values["who"])
    weapon = _chosen_weapon(fight, values, _ever_carried(fighter))
    fighter.kit = fighter.kit.after(GAINED, weapon)
    scribe.emit(Ruled("rearm", fighter.id, amount=weapon.id))


def _engage(fight: Skirmish, values: Values, scribe: Scribe) -> None:
    one, other = _living(fight, values["who"]), _living(fight, values["enemy"])
    if one.side == other.side:
        raise _refusal(fight, other.id, Message("that fighter is an ally"))
    fight.engage(one, other)
    scribe.emit(Ruled("engage", one.id, other=other.id))


def _part(fight: Skirmish, values: Values, scribe: Scribe) -> None:
    fighter = _living(fight, values["who"])
    fight.disengage(fighter)
    scribe.emit(Ruled("part", fighter.id))
    for one in fight.fighters:
        if fighter.id in (one.id, one.plan.target):
            reconsider(fight, one, scribe)


def _escape(fight: Skirmish, values: Values, scribe: Scribe) -> None:
    fighter = _living(fight, values["who"])
    fight.set_status(fighter, ESCAPED)
    fight.disengage(fighter)
    fighter.drop_plan()
    scribe.emit(Ruled("escape", fighter.id))


WHO = Parameter("who", "fighter", Sense("wastelands", "Fighter"))
_ENEMY = Parameter("enemy", "fighter", Sense("wastelands", "Enemy"))
_WOUND = Parameter("wound", "option", Sense("wastelands", "Wound"), WOUND_WORDS, "light")
_HEALED = Parameter("wound", "option", Sense("wastelands", "Wound"), HEALED_WORDS, "all")
_COUNT = Parameter("count", "number", Sense("wastelands", "How many"), default=1, low=1, high=100)
_CONDITION = Parameter("condition", "option", Sense("wastelands", "Condition"), CONDITIONS)
_AMOUNT = Parameter("amount", "number", Sense("wastelands", "Protection"), low=-100, high=100)


def _override(
    label: Text,
    typed: str,
    explanation: Text,
    change: Callable[[Skirmish, Values, Scribe], None],
    *parameters: Parameter,
) -> Override:
    def apply(fight: Skirmish, values: Values) -> list[Event]:
        change(fight, values, scribe := Scribe())
        return scribe.events

    name = typed.partition(",")[0]
    return Override(name, word(label, typed), explanation, (WHO, *parameters), apply)


OVERRIDES = (
    _override(
        Sense("wastelands", "wound"),
        "wound, ранить, damage, рана, урон",
        Message("Deal wounds, with all that follows from them."),
        _wound,
        _WOUND,
        _COUNT,
    ),
    _override(
        Sense("wastelands", "heal"),
        "heal, лечить, вылечить",
        Message("Take wounds away. Healing a mortal one raises the fallen."),
        _heal,
        _HEALED,
        replace(_COUNT, default=""),  # so that “heal 1” is told from a bare “heal”
    ),
    _override(
        Sense("wastelands", "set a condition"),
        "set, наложить, condition, состояние",
        Message("Start a bleeding, cost a turn, give an aim or forbid a retreat."),
        _condition("set", True),
        _CONDITION,
        OWN_CONDITION,
        Parameter("turns", "number", Message("turns (0: no set time)"), default=0),
    ),
    _override(
        Sense("wastelands", "clear a condition"),
        "clear, снять",
        Message("End a bleeding, a skipped turn, an aim or a ban on retreat."),
        _condition("clear", False),
        _CONDITION,
        OWN_CONDITION,
    ),
    _override(
        Sense("wastelands", "protection modifier"),
        "modifier, модификатор, protection, защита",
        Message("Add to a fighter's protection, as for cover; 0 clears it."),
        _modifier,
        _AMOUNT,
    ),
    _override(
        Sense("wastelands", "load"),
        "load, заряжено",
        Message("Load a fighter's slings and firearms."),
        _loading("load", LOADED),
    ),
    _override(
        Sense("wastelands", "unload"),
        "unload, разрядить",
        Message("Empty a fighter's slings and firearms."),
        _loading("unload", EMPTIED),
    ),
    _override(
        Sense("wastelands", "drop a weapon"),
        "drop, выронить",
        Message("Put a weapon of a fighter, living or dead, on the ground beside him."),
        _drop,
        _weapon_parameter(_in_hand),
    ),
    _override(
        Sense("wastelands", "give a weapon back"),
        "rearm, вооружить",
        Message("Give a fighter one more piece of a weapon that he has or had."),
        _rearm,
        _weapon_parameter(_ever_carried),
    ),
    _override(
        Sense("wastelands", "engage"),
        "engage, свести, move",
        Message("Bring two enemies into melee."),
        _engage,
        _ENEMY,
    ),
    _override(
        Sense("wastelands", "part"),
        "part, развести, disengage",
        Message("End all of a fighter's engagements, with no parting attack."),
        _part,
    ),
    _override(
        Sense("wastelands", "let escape"),
        "escape, отпустить",
        Message("Let a fighter leave the fight as one who has fled."),
        _escape,
    ),
)
