"""A fight's state as JSON. It is stored: a field added later must have a default."""

from secha.core.actions import Action, verb
from secha.core.lineup import Json
from secha.hyperborea.model.fighter import Fighter, Lasting
from secha.hyperborea.model.state import Battle, Deed

_FIGHT = ("stage", "turn", "late", "turn_step", "mover", "cursor")
_SIDE = ("surprised", "initiative", "place", "progress", "fired", "pending")
_DEED = (
    *("who", "stage", "target", "item", "amount", "occasion", "attacks", "made"),
    *("offered", "offered_side", "spear_set", "finishing_off", "damage"),
)
_FIGHTER = (
    *("hp", "full_hp", "unrolled", "at", "rank", "conditions", "in_hand", "arrows_ready"),
    *("resting", "holding", "pinned_by", "struggling", "owes", "halved", "shaken", "followed"),
    *("harried", "in_contact", "charging", "dodging", "reckless", "careful", "plan_step"),
    *("finishing_off", "acted", "delaying", "hurt", "set_against", "last_target"),
)


def save_state(fight: Battle) -> Json:
    return _fields(fight, _FIGHT) | {
        "order": list(fight.order),
        "sides": [_fields(side, _SIDE) for side in fight.sides],
        "fighters": [_save_fighter(fighter) for fighter in fight.fighters],
        "deed": _save_deed(fight.deed),
        "reaction": _save_deed(fight.reaction),
    }


def restore_state(fight: Battle, state: Json) -> None:
    _set_fields(fight, _FIGHT, state)
    fight.set_order(state["order"])
    for side, saved in zip(fight.sides, state["sides"], strict=True):
        _set_fields(side, _SIDE, saved)
    for fighter, saved in zip(fight.fighters, state["fighters"], strict=True):
        _restore_fighter(fighter, saved)
    _restore_deed(fight.deed, state["deed"])
    _restore_deed(fight.reaction, state["reaction"])
    fight.recount()


def _fields(holder: object, names: tuple[str, ...]) -> Json:
    return {name: getattr(holder, name) for name in names}


def _set_fields(holder: object, names: tuple[str, ...], saved: Json) -> None:
    for name in names:
        setattr(holder, name, saved[name])


def _save_fighter(fighter: Fighter) -> Json:
    return _fields(fighter, _FIGHTER) | {
        "spent": list(fighter.spent),
        "dropped": [list(pair) for pair in fighter.dropped.items()],
        "lastings": [[one.kind, one.value, one.rounds, one.source] for one in fighter.lastings],
        "plan": None if fighter.plan is None else fighter.plan.to_json(),
        "assailants": [fighter.assailant(nth) for nth in range(fighter.assailed)],
    }


def _restore_fighter(fighter: Fighter, saved: Json) -> None:
    _set_fields(fighter, _FIGHTER, saved)
    fighter.spent = list(saved["spent"])
    fighter.dropped = dict(saved["dropped"])
    fighter.lastings = [Lasting(*fields) for fields in saved["lastings"]]
    fighter.plan = saved["plan"] and Action.from_json(saved["plan"])
    for who in saved["assailants"]:
        fighter.add_assailant(who)


def _save_deed(deed: Deed) -> Json | None:
    if not deed.is_under_way():
        return None
    named = {"verb": deed.verb.name, "style": deed.style.name, "victims": list(deed.victims)}
    return _fields(deed, _DEED) | named


def _restore_deed(deed: Deed, saved: Json | None) -> None:
    if saved is not None:
        _set_fields(deed, _DEED, saved)
        deed.verb, deed.style = verb(saved["verb"]), verb(saved["style"])
        deed.victims = list(saved["victims"])
