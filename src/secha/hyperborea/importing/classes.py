"""H41: what a class and a level give a character. The table is `classes.toml`."""

import tomllib
from functools import cache
from pathlib import Path

from secha.core.catalogue import Catalogue
from secha.core.languages import current_language
from secha.core.lineup import Json
from secha.core.messages import Message
from secha.core.names import Name, fold
from secha.hyperborea.importing.draft import Draft
from secha.hyperborea.importing.weapons import is_melee

_SAVE_BONUS = 2


@cache
def _table() -> Json:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def find_class(name: str) -> Json | None:
    """By its name in either language."""
    return Catalogue({"classes": _table()["classes"]}).find("classes", name)


def fighting_ability(calling: Json, level: int) -> int:
    return int(_table()["fa"][calling["fa"]][:level][-1])


def apply_class(draft: Draft, class_name: str, level: int) -> bool:
    """Add what the draft does not yet state; False if there is no such class.

    Call it once the weapons are in. It leaves AC, MV and the weapons' numbers alone, since a
    sheet's totals hold what the class adds to them.
    """
    if (found := find_class(class_name)) is None:
        return False
    table = _table()
    row = min(max(level, 1), len(table["sv"]))
    if row != level:
        draft.assume(Message("the class's numbers for level {level}", level=row))
    numbers = {
        "hd": str(max(level, 1)),
        "fa": fighting_ability(found, row),
        "sv": table["sv"][row - 1],
        "saves": dict.fromkeys(found["saves"], _SAVE_BONUS),
    }
    for key in ("ca", "ta"):
        if row >= (first := found.get(f"{key}_from", row + 1)):
            numbers[key] = row - first + 1
    if "slots" in found and (slots := table["slots"][found["slots"]][row - 1]):
        numbers["slots"] = list(map(int, slots.split("/")))
    draft.put(**numbers | draft.entry)
    for ability, first in found.get("abilities", {}).items():
        if row < first:
            continue
        if russian := table["by_hand"].get(ability):
            draft.note(Name(ability, ru=russian).shown(current_language()))
        else:
            _grant(draft.entry, table["abilities"][ability])
    return True


def _grant(entry: Json, ability: Json) -> None:
    for key, value in ability.items():
        if key == "riders":
            for weapon in entry.get("weapons", ()):
                if isinstance(weapon, dict) and is_melee(weapon):
                    weapon[key] = _with(weapon.get(key, []), value)
        elif isinstance(value, list):
            entry[key] = _with(entry.get(key, []), value)
        else:
            entry.setdefault(key, value)


def _with(listed: list[object], more: list[object]) -> list[object]:
    return [*listed, *(item for item in more if item not in listed)]


def learn_spell(draft: Draft, name: str, level: int) -> None:
    """H42: a spell that takes a slot of this level, and its reverse if it has one.

    One that the catalogue lacks is cast by hand.
    """
    catalogue = draft.reading.catalogue
    spell = catalogue.find("spells", name) or {"name": name, "by_hand": True}
    reverse = _table()["reverses"].get(fold(Name.of(spell).shown("en")))
    known = draft.entry.setdefault("spells", [])
    for one in filter(None, [spell, reverse and catalogue.find("spells", reverse)]):
        if all(one["name"] != other["name"] for other in known):
            known.append(one | {"level": level})
