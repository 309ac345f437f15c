"""A fighter's entry as he leaves one fight for the next."""

from collections.abc import Iterator
from itertools import repeat

from secha.core.lineup import Json, without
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
    entry = without(fight.lineup.entry(who), "count", *_OF_ONE_FIGHT, *_SPENT)
    drained_hp = fighter.tally(t.DRAINED_HP)
    if not fighter.unrolled:
        entry["hp"] = fighter.full_hp + drained_hp
    if fighter.hp < fighter.full_hp:
        entry["hp_left"] = fighter.hp if fighter.sheet.character else max(fighter.hp, 1)
    losses = zip(("levels", "st", "dx", "hp"), (*fighter.sheet.drained, drained_hp), strict=True)
    if drained := {name: lost for name, lost in losses if lost}:
        entry["drained"] = drained
    if fight.stays_helpless(who):
        entry["conditions"] = ["petrified"]
    return _with_all_spent(entry, fighter)


def _with_all_spent(entry: Json, fighter: Fighter) -> Json:
    """`spent` runs through his weapons and fists, the rest of his gear, turnings and slots."""
    spent = list(fighter.spent)
    del spent[fighter.sheet.fists.index]
    counts = iter(spent)
    entry = _with_spent(entry, counts)
    if entry.get("ta") and (turnings := next(counts)):
        entry["turnings_spent"] = turnings
    return entry | ({"slots_spent": slots} if any(slots := list(counts)) else {})


def healed(entry: Json) -> Json:
    """H38: a drain and stone are no wounds, and stay."""
    return without(entry, "hp_left")


def restored(entry: Json) -> Json:
    """As after Restoration and Stone to flesh. The hp that were drained come back unhurt."""
    whole = without(entry, "drained")
    if entry.get("hp_left", 0) > 0:
        regained = entry.get("drained", {}).get("hp", 0)
        whole["hp_left"] = min(entry["hp"], entry["hp_left"] + regained)
    if "petrified" not in entry.get("conditions", ()):
        return whole
    left = [condition for condition in whole.pop("conditions") if condition != "petrified"]
    return whole | ({"conditions": left} if left else {})


def restocked(entry: Json) -> Json:
    return _with_spent(without(entry, *_SPENT), repeat(0))


def _with_spent(entry: Json, counts: Iterator[int]) -> Json:
    return entry | {
        gear: [
            without(item, "spent") | ({"spent": used} if (used := next(counts)) else {})
            for item in entry[gear]
        ]
        for gear in _GEAR
        if gear in entry
    }
