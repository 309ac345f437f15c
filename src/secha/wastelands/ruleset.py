"""Wastelands behind the rule-set protocol."""

from collections.abc import Sequence

from secha.core.actions import Action, Ask, Objection
from secha.core.camp import Camp
from secha.core.events import Event
from secha.core.fight import Fight, Tactic
from secha.core.lineup import Json, Lineup
from secha.core.messages import Message, Sense, Text
from secha.core.names import Name
from secha.core.protocol import Demo, Importer, RuleSet
from secha.core.questions import Choice, Roll
from secha.core.views import Board, Chance, Figures, Line
from secha.wastelands import amending, survivors
from secha.wastelands.fight import Skirmish
from secha.wastelands.model import saving
from secha.wastelands.model.events import EVENTS
from secha.wastelands.model.sheets import HouseRules
from secha.wastelands.model.state import ATTACKS, STATUSES
from secha.wastelands.notation.reading import Lines
from secha.wastelands.notation.writing import write_fighter
from secha.wastelands.rules import chances, improvising
from secha.wastelands.rules.actions import ATTACK, is_attack
from secha.wastelands.rules.overrides import OVERRIDES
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
from secha.wastelands.wording import board, log, words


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
    words = words.WORDS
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
    overrides = (*OVERRIDES[:2], *improvising.OVERRIDES, *OVERRIDES[2:])
    amendable = amending.AMENDABLE
    demo = Demo("beast", (6, 4, 5, 1, 5, 3, 6, 1, 5, 4, 2), tactic=_AsInTheOriginal())

    def start(self, lineup: Lineup) -> Skirmish:
        options = {key: field.default for key, field in WastelandsOptions.model_fields.items()}
        options |= lineup.settings.get("options", {})
        fight = Skirmish(lineup, options["round_limit"], HouseRules(options))
        fight.enlist(lineup, lineup.settings.get("engaged", False))
        return fight

    def reinforce(self, fight: Skirmish, lineup: Lineup) -> None:
        """They arrive apart and loaded, and act from the next declarations."""
        fight.enlist(lineup, False)

    def save_state(self, fight: Skirmish) -> Json:
        return saving.save(fight)

    def restore_state(self, fight: Skirmish, state: Json) -> None:
        saving.restore(fight, state)

    def standing(self, fight: Skirmish, who: int) -> Json:
        fighter = fight.fighters[who]
        wounds = [fighter.light, fighter.heavy, fighter.mortal]
        return {"status": STATUSES[fighter.status], "wounds": wounds}

    def narrate(self, event: Event, fight: Skirmish) -> Line | None:
        return log.narrate(event, fight)

    def describe(self, action: Action, fight: Skirmish) -> Text:
        return words.describe(action, fight)

    def explain(self, objection: Objection) -> Text:
        return words.REASONS[objection.reason]

    def pose(self, question: Choice | Roll, fight: Skirmish) -> Text:
        return words.pose(question, fight)

    def round_name(self, number: int) -> Text:
        if number == 0:
            return Message("As the fight begins")
        return Sense("wastelands", "Turn {number}", number=number)

    def item_name(self, action: Action, fight: Skirmish) -> Name | None:
        return words.item_name(action, fight)

    def rolled_for(self, roll: Roll, fight: Skirmish) -> Action | None:
        is_his_turn = fight.stage == ATTACKS and fight.actor == roll.who
        plan = fight.fighters[roll.who].plan
        return plan if is_his_turn and is_attack(plan) else None

    def need_names(self, roll: Roll) -> Sequence[Text]:
        return list(words.WOUND_NAMES.values())[1:] if len(roll.needs) > 1 else ()

    def board(self, fight: Skirmish) -> Board:
        return board.board(fight)

    def chances(self, action: Action, fight: Skirmish) -> Sequence[Chance]:
        return chances.chances(action, fight)

    def figures(self, fight: Skirmish) -> Sequence[Figures]:
        return chances.figures(fight)

    def survivor(self, fight: Skirmish, who: int) -> Json:
        return survivors.survivor(fight, who)

    def healed(self, entry: Json) -> Json:
        return survivors.healed(entry)

    def restocked(self, entry: Json) -> Json:
        return survivors.restocked(entry)

    def camp(self) -> Camp:
        return WastelandsCamp()

    def notation(self, entry: Json, language: str) -> str:
        return write_fighter(entry, language, self.catalogue)

    def importers(self) -> Sequence[Importer]:
        return (Lines("notation", Message("lines of Wastelands notation")),)
