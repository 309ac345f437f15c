"""H38: a death that is delayed past the end of the fight still comes, unless it is cured."""

from secha.core.native import i64
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.effects import EffectSheet
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import UNLIMITED
from secha.hyperborea.model.state import Battle, Side
from secha.hyperborea.powers.boons import Cure
from secha.hyperborea.powers.effects import passes_over
from secha.hyperborea.powers.harms import Condition


def is_doomed(fight: Battle, fighter: Fighter) -> bool:
    """His side's cures go round in file order, to those who have not fled."""
    venom = _pending_death(fighter)
    if venom is None or fighter.has(t.ESCAPED):
        return venom is not None
    side = fight.side_of(fighter)
    ahead: i64 = 0
    for ally in side.members:
        if ally.id < fighter.id and not ally.has(t.ESCAPED) and _pending_death(ally) is not None:
            ahead += 1
    return ahead >= _cures_for(side, venom)


def slays(effect: EffectSheet) -> bool:
    return any(isinstance(part, Condition) and part.bit == t.DEAD for part in effect.parts)


def _pending_death(fighter: Fighter) -> EffectSheet | None:
    for lasting in fighter.lastings:
        effect = lasting.effect
        if lasting.kind == t.DELAYED and effect is not None and slays(effect):
            is_past_it = fighter.has(t.DEAD | t.REMOVED | t.PETRIFIED)
            if not (is_past_it or passes_over(effect, fighter)):
                return effect
    return None


def _cures_for(side: Side, venom: EffectSheet) -> i64:
    """As at a rest (H44), anybody can take a potion from its owner's pack."""
    cures: i64 = 0
    for owner in side.members:
        sheet = owner.sheet
        if not owner.has(t.GONE | t.PETRIFIED):
            for item in sheet.potions + (sheet.spells + sheet.powers if owner.is_able() else []):
                parts = item.effect.parts
                if any(isinstance(one, Cure) and one.kinds & venom.kinds for one in parts):
                    cures += len(side.members) if item.uses == UNLIMITED else owner.uses_left(item)
    return cures
