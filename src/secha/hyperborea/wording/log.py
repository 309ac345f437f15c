"""Each event as a line of the log.

Names stay in the nominative and verbs in the present tense, so that no gender or case is guessed.
"""

from collections.abc import Callable
from typing import Any

from secha.core.events import Event
from secha.core.views import Line
from secha.hyperborea.fight import HyperboreaFight
from secha.hyperborea.model import events
from secha.hyperborea.wording import blows, changes, course, workings

_TELLERS: dict[type[Event], Callable[[Any, HyperboreaFight], Line | None]] = {
    events.HitDiceRolled: course.hit_dice_rolled,
    events.SurpriseRolled: course.surprise_rolled,
    events.InitiativeRolled: course.initiative_rolled,
    events.TurnBegan: course.turn_began,
    events.Acted: course.acted,
    events.ActionLost: course.action_lost,
    events.ArrowReadied: course.arrow_readied,
    events.Moved: course.moved,
    events.RankChanged: course.rank_changed,
    events.MoraleChecked: course.morale_checked,
    events.Attacked: blows.attacked,
    events.Damaged: blows.damaged,
    events.Unharmed: blows.unharmed,
    events.SaveRolled: blows.save_rolled,
    events.StrengthTested: blows.strength_tested,
    events.Bled: blows.bled,
    events.Healed: blows.healed,
    events.SpellCast: blows.spell_cast,
    events.SpellLost: blows.spell_lost,
    events.PotionDrunk: blows.potion_drunk,
    events.PowerUsed: workings.power_used,
    events.Affected: workings.affected,
    events.ImageStruck: workings.image_struck,
    events.Resisted: workings.resisted,
    events.ReadinessRolled: workings.readiness_rolled,
    events.UndeadTurned: workings.undead_turned,
    events.ConditionChanged: changes.condition_changed,
    events.BonusChanged: changes.bonus_changed,
    events.HpOverridden: changes.hp_overridden,
    events.ModifierOverridden: changes.modifier_overridden,
    events.PlaceOverridden: changes.place_overridden,
    events.Improvised: changes.improvised,
    events.Tested: changes.tested,
    events.GroundChanged: changes.ground_changed,
    events.TriggerRaised: changes.trigger_raised,
}


def narrate(event: Event, fight: HyperboreaFight) -> Line | None:
    return _TELLERS[type(event)](event, fight)
