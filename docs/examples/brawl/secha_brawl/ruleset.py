"""The brawl as Secha sees it: its files, its words and its board."""

from typing import Annotated

from pydantic import Field

from secha.core.actions import NOBODY, Action, Objection
from secha.core.dice import D6
from secha.core.lineup import Json, Lineup
from secha.core.messages import Message, Text, joined
from secha.core.names import Name
from secha.core.protocol import RuleSet
from secha.core.questions import Choice, Roll
from secha.core.schema import EncounterFile, FighterEntry, Options, Positive, SideEntry
from secha.core.views import Board, Card, Gauge, Line, Word
from secha_brawl.rules import BrawlFight, FirstLegal, Punched


class Brawler(FighterEntry):
    defining = ("hp",)
    hp: Positive


class Gang(SideEntry):
    fighters: Annotated[list[Brawler], Field(min_length=1)]


class BrawlFile(EncounterFile):
    sides: list[Gang]


class Brawl(RuleSet[BrawlFight]):
    name = "brawl"
    title = Name("Brawl", ru="Потасовка")
    schema = BrawlFile
    sections = {"fighters": Brawler}
    events = (Punched,)
    tactics = {"seasoned": FirstLegal()}
    words = {
        "jab": Word(Name("jab", ru="тычок"), ("jab", "тычок")),
        "swing": Word(Name("swing", ru="замах"), ("swing", "замах")),
        "wait": Word(Name("wait", ru="ждать"), ("wait", "ждать")),
    }

    def start(self, lineup: Lineup) -> BrawlFight:
        return BrawlFight(lineup, Options(**lineup.settings.get("options", {})).round_limit)

    def reinforce(self, fight: BrawlFight, lineup: Lineup) -> None:
        fight.hp += self.start(lineup).hp[len(fight.hp) :]
        fight.lineup = lineup

    def save_state(self, fight: BrawlFight) -> Json:
        punches = [punch.to_json() for punch in fight.punches]
        return {"hp": list(fight.hp), "removed": sorted(fight.removed), "punches": punches}

    def restore_state(self, fight: BrawlFight, state: Json) -> None:
        fight.hp, fight.removed = list(state["hp"]), frozenset(state["removed"])
        fight.punches = [Action.from_json(punch) for punch in state["punches"]]

    def standing(self, fight: BrawlFight, who: int) -> Json:
        return {"status": "up" if fight.hp[who] else "out", "hp": fight.hp[who]}

    def narrate(self, event: Punched, fight: BrawlFight) -> Line:
        who, target = fight.lineup.name(event.who), fight.lineup.name(event.target)
        text = joined([who, "→", target, D6, event.roll, f"(-{event.harm})"], " ")
        return Line(text, "harm" if event.harm else "quiet", "B2", (event.who, event.target))

    def describe(self, action: Action, fight: BrawlFight) -> Text:
        target = "" if action.target == NOBODY else fight.lineup.name(action.target)
        return joined([self.words[action.verb.name].label, target], " → ")

    def explain(self, objection: Objection) -> Text:
        return Message("that one is out of the fight")

    def pose(self, question: Choice | Roll, fight: BrawlFight) -> Text:
        return Name("punch", ru="удар")

    def board(self, fight: BrawlFight) -> Board:
        cards = (
            Card(who, "", f"{hp} hp", (Gauge("hp", hp, fight.lineup.entry(who)["hp"]),))
            for who, hp in enumerate(fight.hp)
            if who not in fight.removed
        )
        return Board("", tuple(cards))
