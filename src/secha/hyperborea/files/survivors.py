"""A fighter's entry as he leaves one fight for the next."""

from collections.abc import Callable, Collection

from secha.core.lineup import Json
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.state import Battle

_GEAR = ("weapons", "spells", "potions", "powers")
_OF_ONE_FIGHT = ("hp_left", "at", "arrows_ready", "conditions", "drained")
_SPENT = ("slots_spent", "turnings_spent")


def survivor(fight: Battle, who: int) -> Json:
    """He keeps his hp, rolled or left, what he has spent, and what was drained; and stays stone.

    Lost weapons are recovered.
    """
    fighter = fight.fighters[who]
    entry = _without(fight.lineup.entry(who), "count", *_OF_ONE_FIGHT, *_SPENT)
    drained_hp = fighter.tally(t.DRAINED_HP)
    if not fighter.unrolled:
        entry["hp"] = fighter.full_hp + drained_hp
    if fighter.hp < fighter.full_hp:
        entry["hp_left"] = fighter.hp if fighter.sheet.character else max(fighter.hp, 1)
    losses = zip(("levels", "st", "dx", "hp"), (*fighter.sheet.drained, drained_hp), strict=True)
    if drained := {name: lost for name, lost in losses if lost}:
        entry["drained"] = drained
    if fighter.has(t.PETRIFIED) and fighter.rounds_left(t.PETRIFIED) == t.FOR_GOOD:
        entry["conditions"] = ["petrified"]
    return _with_all_spent(entry, fighter)


def _with_all_spent(entry: Json, fighter: Fighter) -> Json:
    """`spent` runs through his weapons and fists, the rest of his gear, turnings and slots."""
    spent = list(fighter.spent)
    del spent[fighter.sheet.fists.index]
    counts = iter(spent)
    entry = _with_spent(entry, lambda: next(counts))
    if entry.get("ta") and (turnings := next(counts)):
        entry["turnings_spent"] = turnings
    return entry | ({"slots_spent": slots} if any(slots := list(counts)) else {})


def healed(entry: Json) -> Json:
    """His hp come back. What was drained, and stone, need `cured`."""
    return _without(entry, "hp_left")


def cured(entry: Json, cures: Collection[str]) -> Json:
    """After an effect with these `cures`."""
    entry = _without(entry, "drained") if "drain" in cures else entry
    left = [condition for condition in entry.get("conditions", ()) if condition not in cures]
    return _without(entry, "conditions") | ({"conditions": left} if left else {})


def restocked(entry: Json) -> Json:
    return _with_spent(_without(entry, *_SPENT), lambda: 0)


def _with_spent(entry: Json, next_spent: Callable[[], int]) -> Json:
    return entry | {
        gear: [
            _without(item, "spent") | ({"spent": used} if (used := next_spent()) else {})
            for item in entry[gear]
        ]
        for gear in _GEAR
        if gear in entry
    }


def _without(table: Json, *keys: str) -> Json:
    return {key: value for key, value in table.items() if key not in keys}
