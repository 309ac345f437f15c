"""H32: what guards a fighter against a kind of harm. It changes nothing, so tactics may ask."""

from typing import Final

from secha.core.native import i64
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.effects import HALF, NO_WARD, Ward
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import Sheet

_ALONE: Final[dict[str, frozenset[str]]] = {}
"""The rules' own words, each as a set: to make and hash one costs more than the answer."""


def ward_against(target: Fighter, kinds: frozenset[str], plus: i64 = 0) -> Ward:
    """All his wards that cover it, as one. Halves do not add up, nor do chances."""
    return _with_granted(_innate(target.sheet, kinds, plus), target, kinds, plus)


def _innate(sheet: Sheet, kinds: frozenset[str], plus: i64) -> Ward:
    """The same few kinds are asked about again and again, so the sheet keeps the answers."""
    if plus or not sheet.wards:
        return _joined(NO_WARD, sheet.wards, kinds, plus)
    ward = sheet.wards_by_kinds.get(kinds)
    if ward is None:
        ward = sheet.wards_by_kinds[kinds] = _joined(NO_WARD, sheet.wards, kinds, 0)
    return ward


def _with_granted(total: Ward, target: Fighter, kinds: frozenset[str], plus: i64) -> Ward:
    for lasting in target.lastings:
        if lasting.kind == t.UNDER and lasting.effect is not None:
            total = _joined(total, lasting.effect.wards, kinds, plus)
    return total


def _joined(total: Ward, wards: list[Ward], kinds: frozenset[str], plus: i64) -> Ward:
    for ward in wards:
        if ward.covers(kinds, plus):
            total = Ward(
                total.takes | ward.takes,
                total.per_die + ward.per_die,
                total.saves + ward.saves,
                max(total.chance, ward.chance),
            )
    return total


def is_proof(target: Fighter, word: str) -> bool:
    """Against one kind of harm, or a condition."""
    if not target.sheet.wards and not target.lastings:
        return False
    kinds = _ALONE.get(word)
    if kinds is None:
        kinds = _ALONE[word] = frozenset([word])
    return ward_against(target, kinds).is_proof()


def share_kept_off(wards: list[Ward], foe: Sheet) -> float:
    """Roughly, of all that the foe can do. His powers count for as much as his weapons."""
    weapons = foe.weapons[: max(1, len(foe.weapons) - 1)]
    blows = [(one.kinds if one.melee else one.kinds | {"missiles"}, one.plus) for one in weapons]
    shares = [sum([_kept_off(wards, kinds, plus) for kinds, plus in blows]) / len(blows)]
    harmful = [
        effect.resisted_as
        for effect in foe.effects()
        if effect.damage is not None or any(part.harms for part in effect.parts)
    ]
    if harmful:
        shares.append(sum([_kept_off(wards, kinds, 0) for kinds in harmful]) / len(harmful))
    return sum(shares) / len(shares)


def _kept_off(wards: list[Ward], kinds: frozenset[str], plus: i64) -> float:
    ward = _joined(NO_WARD, wards, kinds, plus)
    share = 0.03 * float(ward.saves) + float(ward.chance) / 100.0 - 0.2 * float(ward.per_die)
    return 1.0 if ward.is_proof() else min(1.0, share + (0.5 if ward.takes & HALF else 0.0))


def is_emboldened(fighter: Fighter) -> bool:
    """H28: while an effect makes him immune to fear, he checks no morale."""
    return _with_granted(NO_WARD, fighter, frozenset(["fear"]), 0).is_proof()
