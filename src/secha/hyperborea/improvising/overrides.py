"""What the game master may do above the rules, with all that follows from it."""

from collections.abc import Callable

from secha.core.errors import SechaError
from secha.core.events import Event
from secha.core.fight import Referee, Scribe
from secha.core.limits import LARGEST_NUMBER
from secha.core.messages import Message, Sense, Text
from secha.core.names import fold
from secha.core.views import OWN_CONDITION, Override, Parameter, Values, Word
from secha.hyperborea.ground import movement
from secha.hyperborea.ground.places import place_of
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter, Lasting
from secha.hyperborea.model.state import Battle
from secha.hyperborea.rules import conditions, hit_points, morale
from secha.hyperborea.wording import words


def _require_alive(fight: Battle, who: Fighter) -> None:
    if who.has(t.DEAD):
        name = fight.lineup.name(who.id)
        raise SechaError(Message("{name}: clear the condition “dead” first", name=name))


def _damage(fight: Battle, scribe: Referee, who: Fighter, amount: int) -> None:
    _require_alive(fight, who)
    scribe.emit(events.HpOverridden(who.id, -amount, hit_points.hp_after(who, amount)))
    hit_points.hurt(fight, scribe, who, amount)


def _heal(fight: Battle, scribe: Referee, who: Fighter, amount: int) -> None:
    _require_alive(fight, who)
    hp = hit_points.hp_healed(who, amount)
    scribe.emit(events.HpOverridden(who.id, hp - who.hp, hp))
    hit_points.heal(fight, scribe, who, amount)


def _set(
    fight: Battle, scribe: Referee, who: Fighter, condition: str, own: str, rounds: int
) -> None:
    _require_alive(fight, who)
    if own:  # H38
        who.mark(Lasting(t.OWN_CONDITION, 0, conditions.rounds_for(fight, who, rounds), own))
        scribe.emit(events.Affected(who.id, "own_condition", True, 0, rounds, (), own))
        return
    bit = t.condition_named(condition)
    if rounds and bit & (t.DEAD | t.UNCONSCIOUS):
        raise SechaError(Message("this condition follows from hp, and has no set time"))
    if bit == t.DEAD:
        hit_points.kill(fight, scribe, who)
    elif bit == t.UNCONSCIOUS:
        hit_points.knock_out(fight, scribe, who)
    else:
        rounds = conditions.rounds_for(fight, who, rounds)
        conditions.lose(fight, Referee(), who, bit)  # his time replaces any other
        if bit == t.ROUTED:
            morale.rout(fight, scribe, who, rounds)
        elif bit == t.PETRIFIED:
            hit_points.petrify(fight, scribe, who, rounds)
        else:
            conditions.gain(fight, scribe, who, bit, rounds)


def _clear_own(fight: Battle, scribe: Referee, who: Fighter, own: str) -> None:
    """By its name or its effect's, with all else that the effect has left on him."""

    def is_named(one: Lasting) -> bool:
        if one.kind == t.OWN_CONDITION and fold(one.source) == fold(own):
            return True
        return one.effect is not None and one.effect.name.answers_to(own) and not one.is_innate()

    named = [one for one in who.lastings if is_named(one)]
    if not named:
        name = fight.lineup.name(who.id)
        raise SechaError(Message("{name} has no condition “{label}”", name=name, label=own))
    for lasting in named:
        if lasting.effect:
            conditions.end_effect(fight, scribe, who, lasting.effect.label)
        else:
            conditions.wear_off(fight, scribe, who, [lasting])


def _clear(fight: Battle, scribe: Referee, who: Fighter, condition: str, own: str) -> None:
    if own:
        _clear_own(fight, scribe, who, own)
        return
    bit = t.condition_named(condition)
    if not who.has(bit):
        name, label = fight.lineup.name(who.id), words.CONDITION_WORDS[condition].label
        raise SechaError(Message("{name} has no condition “{label}”", name=name, label=label))
    if bit & (t.DEAD | t.UNCONSCIOUS):
        scribe.emit(events.HpOverridden(who.id, 1 - who.hp, 1))
        hit_points.revive(fight, scribe, who)
    else:
        conditions.lose(fight, scribe, who, bit)


def _modifier(
    fight: Battle, scribe: Referee, who: Fighter, modifier: str, state: str, span: str
) -> None:
    bit, _ = t.MODIFIERS[modifier]
    fixed = (t.MODIFIER_ON, t.MODIFIER_OFF)
    who.lastings = [old for old in who.lastings if old.kind not in fixed or old.value != bit]
    if state != "auto":
        kind = t.MODIFIER_ON if state == "on" else t.MODIFIER_OFF
        rounds = t.ONE_ATTACK if span == "once" else t.FOR_GOOD
        who.lastings = [*who.lastings, Lasting(kind, bit, rounds, t.GAME_MASTER)]
    scribe.emit(events.ModifierOverridden(who.id, modifier, state, span == "once"))


def _bonus(
    fight: Battle, scribe: Referee, who: Fighter, amount: int, bonus: str, rounds: int
) -> None:
    kind = next(kind for kind, name in t.BONUSES.items() if name == bonus)
    had = [old.value for old in who.lastings if (old.kind, old.source) == (kind, t.GAME_MASTER)]
    if not amount and not had:
        raise SechaError(Message("there is no such bonus to clear"))
    rounds = rounds if amount else t.FOR_GOOD
    timer = conditions.rounds_for(fight, who, rounds)
    conditions.set_bonus(who, kind, amount, timer, t.GAME_MASTER)
    scribe.emit(events.BonusChanged(who.id, ((bonus, amount or had[0]),), amount != 0, rounds))


def _place(fight: Battle, scribe: Referee, who: Fighter, at: int) -> None:
    scribe.emit(events.PlaceOverridden(who.id, place_of(who), at))
    movement.place(fight, scribe, who, at)


def _morale(fight: Battle, scribe: Referee, side: int, trigger: str) -> None:
    daunted = fight.sides[side]
    if not any(map(morale.checks_morale, daunted.members)):
        raise SechaError(Message("nobody on that side both has an ML and still holds his ground"))
    if not morale.faces_unrouted_enemy(fight, daunted):
        raise SechaError(Message("nobody checks morale while all his enemies are routed"))
    daunted.fired &= ~t.TRIGGERS[trigger]
    hit_points.fire(daunted, t.TRIGGERS[trigger])
    scribe.emit(events.TriggerRaised(side, trigger))


def _override(
    name: str, word: Word, explanation: Text, change: Callable[..., None], *parameters: Parameter
) -> Override:
    def apply(fight: Battle, given: Values) -> list[Event]:
        values = {p.name: given.get(p.name, p.default) for p in parameters}
        if "who" in values:
            values["who"] = fight.fighters[given["who"]]
        scribe = Scribe()
        change(fight, scribe, **values)
        return scribe.events

    return Override(name, word, explanation, parameters, apply)


WHO = Parameter("who", "fighter", Sense("h-form", "fighter"))
_HP = Parameter("amount", "number", Sense("h-form", "hp"), low=1, high=LARGEST_NUMBER)
_CONDITION = Parameter("condition", "option", Sense("h-form", "condition"), words.CONDITION_WORDS)
_ROUNDS = Parameter("rounds", "number", Sense("h-form", "rounds (0: no set time)"), default=0)
_STATES = {
    "on": Word(Sense("h-form", "applies"), ("on", "вкл", "есть")),
    "off": Word(Sense("h-form", "does not apply"), ("off", "выкл", "нет")),
    "auto": Word(Sense("h-form", "by the rules"), ("auto", "авто")),
}
_SPANS = {
    "once": Word(Sense("h-form", "for his next attack"), ("once", "раз")),
    "always": Word(Sense("h-form", "until changed"), ("always", "всегда")),
}

OVERRIDES = (
    _override(
        "damage",
        Word(Sense("h-form", "deal damage"), ("damage", "урон", "hurt", "ранить")),
        Message("Take hp away, whatever his DR."),
        _damage,
        WHO,
        _HP,
    ),
    _override(
        "heal",
        Word(Sense("h-form", "heal"), ("heal", "лечить", "вылечить")),
        Message("Give hp back, up to his full hp."),
        _heal,
        WHO,
        _HP,
    ),
    _override(
        "set",
        Word(Sense("h-form", "set a condition"), ("set", "наложить", "condition", "состояние")),
        Message("Give him a condition, for some rounds or until it is cleared."),
        _set,
        WHO,
        _CONDITION,
        OWN_CONDITION,
        _ROUNDS,
    ),
    _override(
        "clear",
        Word(Sense("h-form", "clear a condition"), ("clear", "снять")),
        Message("End a condition. The dead and the unconscious come back with 1 hp."),
        _clear,
        WHO,
        _CONDITION,
        OWN_CONDITION,
    ),
    _override(
        "modifier",
        Word(Sense("h-form", "set a modifier"), ("modifier", "модификатор")),
        Message("H11: set or clear a modifier of his next attack, or of all his attacks."),
        _modifier,
        WHO,
        Parameter("modifier", "option", Sense("h-form", "modifier"), words.MODIFIER_WORDS),
        Parameter("state", "option", Sense("h-form", "state"), _STATES, "on"),
        Parameter("span", "option", Sense("h-form", "how long"), _SPANS, "once"),
    ),
    _override(
        "bonus",
        Word(Sense("h-form", "grant a bonus"), ("bonus", "бонус")),
        Message("A plain bonus or penalty, which adds to all others; 0 clears it."),
        _bonus,
        WHO,
        Parameter("amount", "number", Sense("h-form", "bonus"), low=-100, high=100),
        Parameter("bonus", "option", Sense("h-form", "to what"), words.BONUS_WORDS, "to_hit"),
        _ROUNDS,
    ),
    _override(
        "place",
        Word(Sense("h-form", "move to a place"), ("place", "переместить", "put")),
        Message("Put him on any spot of the line. It draws no attack."),
        _place,
        WHO,
        Parameter(
            "at", "number", Sense("h-form", "Place, ft"), low=-LARGEST_NUMBER, high=LARGEST_NUMBER
        ),
    ),
    _override(
        "morale",
        Word(Sense("h-form", "check morale"), ("morale", "мораль")),
        Message("Make a side check morale now, or raise a trigger for its next turn."),
        _morale,
        Parameter("side", "side", Sense("h-form", "side")),
        Parameter("trigger", "option", Sense("h-form", "trigger"), words.TRIGGER_WORDS, "forced"),
    ),
)
