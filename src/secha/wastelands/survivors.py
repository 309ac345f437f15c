"""A fighter between fights: what he takes from one to the next."""

from secha.core.lineup import Json, without
from secha.wastelands.fight import Skirmish
from secha.wastelands.model.sheets import UNHURT
from secha.wastelands.model.state import DRY


def survivor(fight: Skirmish, who: int) -> Json:
    """What he threw and never picked up is spent; what he picked up of others' is his."""
    fighter, entry = fight.fighters[who], healed(fight.lineup.entry(who))
    own = len(fighter.sheet.weapons)
    weapons = [_with_left(held.weapon.entry, held.pieces) for held in fighter.kit.carried[:own]]
    weapons += [
        without(held.weapon.entry, "spent") | {"count": held.pieces}
        for held in fighter.kit.carried[own:]
        if held.pieces
    ]
    remedies = list(map(_with_left, entry.get("remedies", []), fighter.kit.doses))
    hurt = f"{fighter.light}:{fighter.heavy}:{fighter.mortal}"
    changes = {
        "weapons": weapons,
        "remedies": remedies,
        "hurt": hurt != UNHURT and hurt,
        "bleeding": fighter.bleeding != DRY,
    }
    return entry | {key: value for key, value in changes.items() if value}


def _with_left(item: Json, left: int) -> Json:
    spent = item.get("count", 1) - left
    if spent > 0:
        return item | {"spent": spent}
    return without(item, "spent") | ({"count": left} if spent else {})


def healed(entry: Json) -> Json:
    return without(entry, "hurt", "bleeding")


def restocked(entry: Json) -> Json:
    return entry | {
        key: [without(item, "spent") for item in entry[key]]
        for key in ("weapons", "remedies")
        if key in entry
    }
