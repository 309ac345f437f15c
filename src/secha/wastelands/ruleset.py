"""Wastelands behind the rule-set protocol."""

from collections.abc import Sequence

from secha.core.actions import Action, Ask, Objection
from secha.core.camp import Camp
from secha.core.fight import Fight, Tactic
from secha.core.lineup import Json, Lineup
from secha.core.messages import Message, Sense, Text
from secha.core.names import Name
from secha.core.protocol import Demo, Importer, RuleSet
from secha.core.questions import Roll
from secha.wastelands import survivors
from secha.wastelands.fight import Skirmish
from secha.wastelands.improvising import amending, trials
from secha.wastelands.improvising.overrides import OVERRIDES
from secha.wastelands.model import saving
from secha.wastelands.model.events import EVENTS
from secha.wastelands.model.sheets import HouseRules
from secha.wastelands.model.state import ATTACKS, STATUSES
from secha.wastelands.notation.reading import Lines
from secha.wastelands.notation.writing import write_fighter
from secha.wastelands.rules.actions import ATTACK, is_attack
from secha.wastelands.rules.resting import WastelandsCamp
from secha.wastelands.schema import (
    ArmourEntry,
    RemedyEntry,
    WastelandsFighter,
    WastelandsFile,
    WastelandsOptions,
    WeaponEntry,
)
from secha.wastelands.tactics.plain import Plain
from secha.wastelands.tactics.seasoned import Seasoned
from secha.wastelands.wording.board import board
from secha.wastelands.wording.chances import chances, figures
from secha.wastelands.wording.log import narrate
from secha.wastelands.wording.warnings import hangs_on
from secha.wastelands.wording.words import REASONS, WORDS, WOUND_NAMES, describe, item_name, pose


class _AsInTheOriginal(Tactic):
    """The choices of the worked example: `plain`, but for the beast's fangs in turn 6."""

    def choose(self, fight: Fight, ask: Ask, who: int, other: int) -> Action:
        assert isinstance(fight, Skirmish)
        action = Plain().choose(fight, ask, who, other)
        if fight.round == 6 and who == 1:
            return Action(ATTACK, who, action.target, fight.fighters[who].sheet.weapons[1].id)
        return action


class Wastelands(RuleSet[Skirmish]):
    name = "wastelands"
    title = Name("Wastelands", ru="Пустоши")
    rounds_word = Message("Turns")
    schema = WastelandsFile
    sections = {
        "fighters": WastelandsFighter,
        "weapons": WeaponEntry,
        "armours": ArmourEntry,
        "remedies": RemedyEntry,
    }
    events = EVENTS
    tactics = {"plain": Plain(), "seasoned": Seasoned()}
    words = WORDS
    rulings = {
        "bleeding": ("mortal", "heavy", "off"),
        "death": ("reach", "down_first", "exceed"),
        "light_overflow": ("reach", "exceed"),
        "point_blank": ("all", "firearms", "none"),
        "chase_turns": (3, 0),
        "turns": ("together", "alternating"),
    }
    sparring_partner = {
        "name": "Wanderer",
        "name_ru": "Странник",
        "wounds": "3:2:1",
        "weapons": ["Knife"],
    }
    overrides = (*OVERRIDES[:2], *trials.OVERRIDES, *OVERRIDES[2:])
    amendable = amending.AMENDABLE
    demo = Demo("beast", (6, 4, 5, 1, 5, 3, 6, 1, 5, 4, 2), tactic=_AsInTheOriginal())

    save_state = staticmethod(saving.save)
    restore_state = staticmethod(saving.restore)
    narrate = staticmethod(narrate)
    describe = staticmethod(describe)
    pose = staticmethod(pose)
    item_name = staticmethod(item_name)
    board = staticmethod(board)
    chances = staticmethod(chances)
    figures = staticmethod(figures)
    survivor = staticmethod(survivors.survivor)
    healed = staticmethod(survivors.healed)
    restocked = staticmethod(survivors.restocked)

    def hangs_on(self, fight: Skirmish, routing: Sequence[int]) -> Sequence[Text]:
        return list(hangs_on(fight))

    def start(self, lineup: Lineup) -> Skirmish:
        options = {key: field.default for key, field in WastelandsOptions.model_fields.items()}
        options |= lineup.settings.get("options", {})
        fight = Skirmish(lineup, options["round_limit"], HouseRules(options))
        fight.enlist(lineup, lineup.settings.get("engaged", False))
        return fight

    def reinforce(self, fight: Skirmish, lineup: Lineup) -> None:
        """They arrive apart and loaded, and act from the next declarations."""
        fight.enlist(lineup, False)

    def standing(self, fight: Skirmish, who: int) -> Json:
        fighter = fight.fighters[who]
        wounds = [fighter.light, fighter.heavy, fighter.mortal]
        return {"status": STATUSES[fighter.status], "wounds": wounds}

    def explain(self, objection: Objection) -> Text:
        return REASONS[objection.reason]

    def round_name(self, number: int) -> Text:
        if number == 0:
            return Message("As the fight begins")
        return Sense("wastelands", "Turn {number}", number=number)

    def rolled_for(self, roll: Roll, fight: Skirmish) -> Action | None:
        is_his_turn = fight.stage == ATTACKS and fight.actor == roll.who
        plan = fight.fighters[roll.who].plan
        return plan if is_his_turn and is_attack(plan) else None

    def need_names(self, roll: Roll) -> Sequence[Text]:
        return list(WOUND_NAMES.values())[1:] if len(roll.needs) > 1 else ()

    def camp(self) -> Camp:
        return WastelandsCamp()

    def notation(self, entry: Json, language: str) -> str:
        return write_fighter(entry, language, self.catalogue)

    def importers(self) -> Sequence[Importer]:
        return (Lines("notation", Message("lines of Wastelands notation")),)
