"""A fight's state as JSON. It is stored: a field added later must have a default."""

from collections.abc import Callable
from typing import Any

from secha.core.actions import NOBODY, Action, verb
from secha.core.errors import SechaError
from secha.core.lineup import Json
from secha.core.messages import Message
from secha.hyperborea.model.dues import Due
from secha.hyperborea.model.effects import EffectSheet
from secha.hyperborea.model.fighter import Fighter, Lasting
from secha.hyperborea.model.state import Battle, Deed

FORMAT = 2
"""Format 1 has no such key, no agenda, no drains, and lastings of four fields."""
Bind = Callable[[str], EffectSheet]

_FIGHT = ("stage", "turn", "late", "turn_step", "mover", "cursor")
_SIDE = ("surprised", "seizes", "initiative", "place", "progress", "fired", "pending")
_WORKED_OUT = ("id", "side", "assailed")
_PLAIN: dict[type, tuple[str, ...]] = {}


def save_state(fight: Battle) -> Json:
    return _fields(fight, _FIGHT) | {
        "format": FORMAT,
        "agenda": [list(due.fields()) for due in fight.agenda],
        "order": list(fight.order),
        "sides": [_fields(side, _SIDE) for side in fight.sides],
        "fighters": [_save_fighter(fighter) for fighter in fight.fighters],
        "deed": _save_deed(fight.deed),
        "reaction": _save_deed(fight.reaction),
    }


def restore_state(fight: Battle, state: Json, bind: Bind) -> None:
    """`bind` makes an effect of its recipe."""
    if state.get("format", 1) > FORMAT:
        raise SechaError(Message("this fight was saved by a newer Secha; update to open it"))
    fight.agenda = [_due(bind, *fields) for fields in state.get("agenda", ())]
    _set_fields(fight, _FIGHT, state)
    fight.set_order(state["order"])
    for side, saved in zip(fight.sides, state["sides"], strict=True):
        _set_fields(side, _SIDE, saved)
    for fighter, saved in zip(fight.fighters, state["fighters"], strict=True):
        _restore_fighter(fighter, saved, bind)
    _restore_deed(fight.deed, state["deed"])
    _restore_deed(fight.reaction, state["reaction"])
    fight.recount()


def _plain_fields(holder: Fighter | Deed) -> tuple[str, ...]:
    """Every number, flag and word that it holds, so that a new one is stored unasked."""
    if type(holder) not in _PLAIN:
        names = (name for name in dir(holder) if not name.startswith("_"))
        plain = (name for name in names if isinstance(getattr(holder, name), int | str))
        _PLAIN[type(holder)] = tuple(name for name in plain if name not in _WORKED_OUT)
    return _PLAIN[type(holder)]


def _fields(holder: object, names: tuple[str, ...]) -> Json:
    return {name: getattr(holder, name) for name in names}


def _set_fields(holder: object, names: tuple[str, ...], saved: Json) -> None:
    for name in names:
        setattr(holder, name, saved.get(name, getattr(holder, name)))


def _save_fighter(fighter: Fighter) -> Json:
    return _fields(fighter, _plain_fields(fighter)) | {
        "drained": list(fighter.sheet.drained),
        "spent": list(fighter.spent),
        "dropped": [list(pair) for pair in fighter.dropped.items()],
        "lastings": [list(one.fields()) for one in fighter.lastings],
        "plan": None if fighter.plan is None else fighter.plan.to_json(),
        "assailants": fighter.assailants(),
    }


def _restore_fighter(fighter: Fighter, saved: Json, bind: Bind) -> None:
    fighter.sheet = fighter.sheet.after_drain(*saved.get("drained", (0, 0, 0)))
    _set_fields(fighter, _plain_fields(fighter), saved)
    fighter.spent = list(saved["spent"])
    fighter.dropped = dict(saved["dropped"])
    fighter.lastings = [_lasting(bind, *fields) for fields in saved["lastings"]]
    fighter.plan = saved["plan"] and Action.from_json(saved["plan"])
    for who in saved["assailants"]:
        fighter.add_assailant(who)


def _lasting(
    bind: Bind, kind: int, value: int, rounds: int, source: str, recipe: str = "", by: int = NOBODY
) -> Lasting:
    return Lasting(kind, value, rounds, source, bind(recipe) if recipe else None, by)


def _due(bind: Bind, *fields: Any) -> Due:
    what, who, by, item, source, rolled, recipe = fields
    return Due(what, who, by, item, source, rolled, bind(recipe) if recipe else None)


def _save_deed(deed: Deed) -> Json | None:
    if not deed.is_under_way():
        return None
    named = {"verb": deed.verb.name, "style": deed.style.name, "victims": list(deed.victims)}
    return _fields(deed, _plain_fields(deed)) | named


def _restore_deed(deed: Deed, saved: Json | None) -> None:
    if saved is not None:
        _set_fields(deed, _plain_fields(deed), saved)
        deed.verb, deed.style = verb(saved["verb"]), verb(saved["style"])
        deed.victims = list(saved["victims"])
