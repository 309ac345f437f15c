"""What the rules supply where a source is silent, named in the review."""

from typing import Any

from secha.core.conduct import TEMPERAMENT_WORDS
from secha.core.lineup import only
from secha.core.messages import Message
from secha.hyperborea.files.fighters import FighterTable
from secha.hyperborea.files.gear import Weapon
from secha.hyperborea.files.numbers import creature_of, sheet_of
from secha.hyperborea.files.vocabulary import label
from secha.hyperborea.importing.abilities.phrases import kind_named
from secha.hyperborea.importing.draft import Draft
from secha.hyperborea.importing.weapons import kind_of
from secha.hyperborea.model.sheets import Sheet


def sheet_with(**keys: Any) -> Sheet:
    """The numbers that the rules give a fighter of whom only these are known."""
    return sheet_of(FighterTable.model_construct(name="", **keys))


def fill_in(draft: Draft, written: bool = True) -> Draft:
    """Name what the rules will supply. FA and SV are `written` down, for the game master to see."""
    entry = draft.entry
    if not entry.keys() & {"hd", "hp"}:
        draft.put(hd="1")
        draft.assume("HD 1")
    sheet = sheet_with(**only(entry, "hd", "hp", "fa", "dx"))
    worn = ("ac", "mv") if "armour" in entry else ()
    usual = {"ac": sheet.ac, "fa": sheet.fa, "sv": sheet.sv, "mv": sheet.mv, "dx": sheet.dx}
    for key, value in usual.items():
        if key not in entry and key not in worn:
            draft.assume(f"{key.upper()} {value}")
    if "size" not in entry and "character" not in entry:
        draft.assume("SZ M")
    kind = entry.get("creature")
    if not entry.keys() & {"creature", "undead", "character"}:  # H33
        arms = [
            Weapon.model_construct(natural=w.get("natural", False))
            for w in entry.get("weapons", ())
        ]
        kind = creature_of(
            FighterTable.model_construct(name="", weapons=arms, size=entry.get("size", "M"))
        )
        if kind != "animal" and _is_named_as_an_animal(draft):
            draft.put(creature=(kind := "animal"))
        draft.assume(Message("the kind “{kind}”", kind=label(kind)))
    _guess_temperament(draft, kind)
    if "ml" not in entry and "character" not in entry:
        draft.assume(Message("no morale checks"))
    if "weapons" not in entry:
        draft.assume(Message("no attack but fists"))
    if written and "hd" in entry and sheet.sv > 0:
        draft.put(fa=sheet.fa, sv=entry.get("sv", sheet.sv))
    return draft


def _is_named_as_an_animal(draft: Draft) -> bool:
    """A horse with no attack is one, and a shark that rams; a bandit called Wolf is not."""
    entry, catalogue = draft.entry, draft.reading.catalogue
    if entry.keys() & {"spells", "armour"} or not kind_named("animals", entry["name"]):
        return False
    return not any(kind_of(weapon["name"], catalogue) for weapon in entry.get("weapons", ()))


def _guess_temperament(draft: Draft, creature: str | None) -> None:
    """Whoever casts spells can think."""
    if draft.entry.keys() & {"temperament", "character", "spells"}:
        return
    by_kind = {"construct": "mindless", "animal": "beast"}.get(creature or "")
    temperament = kind_named("temperaments", draft.entry["name"]) or by_kind
    if temperament and temperament != "veteran":
        draft.put(temperament=temperament)
        word = TEMPERAMENT_WORDS[temperament]
        draft.assume(Message("the temperament “{temperament}”", temperament=word))
