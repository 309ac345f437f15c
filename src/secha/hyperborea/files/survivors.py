"""A fighter's entry as he leaves one fight for the next."""

from collections.abc import Callable

from secha.core.lineup import Json
from secha.hyperborea.model.state import Battle

_GEAR = ("weapons", "spells", "potions")
_OF_ONE_FIGHT = ("hp_left", "at", "arrows_ready", "conditions")


def survivor(fight: Battle, who: int) -> Json:
    """He keeps his hp, rolled or left, and what he has spent. Lost weapons are recovered."""
    fighter = fight.fighters[who]
    entry = _without(fight.lineup.entry(who), "count", *_OF_ONE_FIGHT)
    if not fighter.unrolled:
        entry["hp"] = fighter.full_hp
    if fighter.hp < fighter.full_hp:
        entry["hp_left"] = fighter.hp if fighter.sheet.character else max(fighter.hp, 1)
    sheet = fighter.sheet
    slots = {
        "weapons": [weapon.index for weapon in sheet.weapons],
        "spells": [spell.slot for spell in sheet.spells],
        "potions": [potion.slot for potion in sheet.potions],
    }
    return _with_spent(entry, lambda gear, index: fighter.spent[slots[gear][index]])


def healed(entry: Json) -> Json:
    return _without(entry, "hp_left")


def restocked(entry: Json) -> Json:
    return _with_spent(entry, lambda gear, index: 0)


def _with_spent(entry: Json, spent: Callable[[str, int], int]) -> Json:
    return entry | {
        gear: [
            _without(item, "spent") | ({"spent": used} if (used := spent(gear, index)) else {})
            for index, item in enumerate(entry[gear])
        ]
        for gear in _GEAR
        if gear in entry
    }


def _without(table: Json, *keys: str) -> Json:
    return {key: value for key, value in table.items() if key not in keys}
