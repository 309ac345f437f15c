"""How much of a fighter an effect is expected to take out of the fight, or add to it."""

from typing import Final, final

from secha.core.native import i64
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.effects import HEALS, EffectSheet
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.state import Battle
from secha.hyperborea.powers.effects import is_spared, passes_over, save_modifier
from secha.hyperborea.powers.wards import ward_against
from secha.hyperborea.rules import sums
from secha.hyperborea.tactics.chances import on_a_d20
from secha.hyperborea.tactics.might import LOOKAHEAD, can_fell

KEPT: Final = 16
"""What is worked out against a sheet is kept in one of so many places, by the fighter's id."""
_NO_SAVE: Final = 1 << 30
_REGROWN: Final = 0.7
"""What is left of the worth of damage that he will regenerate."""
_SLIGHT_WARD: Final = 1
"""A passing bonus to saves of no more than this is overlooked."""


@final
class _Prospect:
    """All that follows from an effect and its target's sheet and wards."""

    def __init__(self, effect: EffectSheet, target: Fighter) -> None:
        sheet, ward = target.sheet, ward_against(target, effect.kinds)
        self.sheet: Final = sheet
        self.gets_through = 1.0 - float(ward_against(target, effect.resisted_as).chance) / 100.0
        if passes_over(effect, target):
            self.gets_through = 0.0
        if effect.delay is not None:
            self.gets_through *= LOOKAHEAD / (LOOKAHEAD + max(1.0, effect.delay.mean()))
        self.need: i64 = _NO_SAVE
        if effect.save:
            own = sums.save_bonus(Fighter(0, 0, sheet), effect.save)
            self.need = sheet.sv - own - save_modifier(effect, target)
        self.scale = -1.0 if ward.takes & HEALS else float(ward.scaled(2)) / 2.0
        if sheet.regenerates and sheet.not_regenerated.isdisjoint(effect.kinds):
            self.scale *= _REGROWN
        self.damage = 0.0
        if effect.damage is not None:
            self.damage = max(
                1.0, effect.damage.mean() + float(ward.per_die * effect.damage.size())
            )
        self.parts: Final = [
            part for part in effect.parts if not (ward.is_proof() or is_spared(part, target))
        ]
        turns = LOOKAHEAD + 1.0 if effect.duration is None else max(1.0, effect.duration.mean())
        if effect.save_again:
            turns = min(turns, 1.0 / max(0.05, on_a_d20(self.need)))
        self.lasting = min(1.0, (1.0 if effect.until_attack else turns) / (LOOKAHEAD + 1.0))
        """How much of the fight to come it lasts."""
        self.effect: Final = effect
        further = [
            _Prospect(one, target) for one in effect.also if _harms(one) or not _harms(effect)
        ]
        self.further: Final = [one for one in further if one.gets_through]
        """What a harmful effect mends by the way is overlooked."""
        wounds = self.scale > 0.0 and (self.damage > 0.0 or effect.by_own_hp)
        fells = self.gets_through > 0.0 and (wounds or any(can_fell(one) for one in self.parts))
        self.fells: bool = fells or any(one.fells for one in self.further)


def _harms(effect: EffectSheet) -> bool:
    return effect.damage is not None or any(part.harms for part in effect.parts)


def has_new_wards(target: Fighter) -> bool:
    """Whether his sheet no longer tells what guards him."""
    for lasting in target.lastings:
        effect = lasting.effect
        if lasting.kind == t.UNDER and effect is not None:
            for ward in effect.wards:
                if ward.takes or ward.per_die or ward.chance or ward.saves > _SLIGHT_WARD:
                    return True
    return False


def _prospect(effect: EffectSheet, target: Fighter) -> _Prospect:
    if target.has(t.PETRIFIED) or (target.lastings and has_new_wards(target)):
        return _Prospect(effect, target)
    if not effect.prospects:
        effect.prospects.extend([None] * KEPT)
    kept = effect.prospects[target.id % KEPT]
    if isinstance(kept, _Prospect) and kept.sheet is target.sheet:
        return kept
    prospect = _Prospect(effect, Fighter(target.id, target.side, target.sheet))
    effect.prospects[target.id % KEPT] = prospect
    return prospect


def share_of_hp(fighter: Fighter, damage: float) -> float:
    hp = fighter.hp + fighter.tally(t.TEMPORARY_HP) if fighter.lastings else fighter.hp
    return min(1.0, damage / float(max(hp, i64(1))))


def effect_share(
    fight: Battle, effect: EffectSheet, target: Fighter, foe: Fighter, lone_modifier: i64 = 0
) -> float:
    """Below 0 if it helps. `foe` is its owner or, if it comes from a friend, their chief enemy."""
    prospect = _prospect(effect, target)
    share = _outcome_share(fight, prospect, target, foe, lone_modifier)
    for further in prospect.further:
        share += _outcome_share(fight, further, target, foe, lone_modifier)
    return min(1.0, share)


def could_fell(fight: Battle, effect: EffectSheet, target: Fighter, foe: Fighter) -> bool:
    """No fight is won by what only hinders."""
    return _prospect(effect, target).fells and effect_share(fight, effect, target, foe) > 0.0


def _outcome_share(
    fight: Battle, prospect: _Prospect, target: Fighter, foe: Fighter, lone_modifier: i64
) -> float:
    if prospect.gets_through == 0.0:
        return 0.0
    effect = prospect.effect
    damage = prospect.scale * (float(foe.hp) if effect.by_own_hp else prospect.damage)
    harm, help_ = share_of_hp(target, damage) if damage else 0.0, 0.0
    renewed = len(target.lastings) > 0 and len(prospect.parts) > 0 and target.is_under(effect)
    for part in prospect.parts:
        if not part.lasts or not (renewed or not (part.harms or target.is_steady())):
            worth = part.worth(fight, target, foe) * (prospect.lasting if part.lasts else 1.0)
            if part.harms:
                harm -= worth
            else:
                help_ += worth
    share = min(1.0, harm) - help_
    if prospect.need != _NO_SAVE:
        bonus = sums.granted(target, t.SAVE_BONUS, None, foe) + lone_modifier
        saves = on_a_d20(prospect.need - bonus)
        saved = share_of_hp(target, damage / 2.0) if effect.halves else 0.0
        share = (1.0 - saves) * share + saves * saved
    return share * prospect.gets_through
