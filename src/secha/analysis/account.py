"""One fight, played to its end by the tactics and told roll by roll."""

from collections.abc import Sequence
from dataclasses import dataclass

from secha.analysis.tactics import PERFECT, TacticNames, luck_from, names_by_side, tactics_for
from secha.core.asking import Halt, play_out
from secha.core.encounter import Encounter
from secha.core.generator import Generator, fresh_seed
from secha.core.lineup import Json
from secha.core.messages import Plural, Text
from secha.core.protocol import Demo
from secha.core.questions import Cup
from secha.core.views import Line
from secha.formats.resting import living_of, survivor_of
from secha.formats.rosters import Roster
from secha.text.logs import Log
from secha.text.narration import fight_json, narration


@dataclass(frozen=True)
class Account:
    """A finished fight. `str()` gives its log and summary."""

    encounter: Encounter
    seed: int | None
    """Gives the same fight again; None if the given dice were enough."""
    warnings: tuple[Text, ...]
    halt: Halt

    @property
    def winner(self) -> str | None:
        fight = self.halt.fight
        return fight.lineup.side_name(fight.result).text if fight.result >= 0 else None

    @property
    def rounds(self) -> int:
        return self.halt.fight.round

    def survivors(self, side: int | str = 0, name: str = "") -> Roster:
        """The living of a side as they leave the fight. Its `fighters` can go into another."""
        fight, rules = self.halt.fight, self.encounter.rules
        side = fight.lineup.find_side(side) if isinstance(side, str) else side
        living = tuple(survivor_of(rules, fight, who) for who in living_of(fight, side))
        return Roster(name or fight.lineup.side_name(side).text, rules.name, living)

    def lines(self) -> list[Line]:
        return narration(self.encounter.rules, self.halt.events, self.halt.fight)

    def document(self, language: str | None = None) -> Log:
        """The log with its summary: `account.document("ru").written("markdown")`."""
        title, rules = self.encounter.title, self.encounter.rules
        return Log.of(title, rules, self.halt.fight, self.lines(), language)

    def to_json(self) -> Json:
        events = (event.to_json() for event in self.halt.events)
        return fight_json(self.encounter.rules, self.halt.fight, events) | {"seed": self.seed}

    def __str__(self) -> str:
        return self.document().written("text")


def one_fight(
    encounter: Encounter,
    *,
    seed: int | None = None,
    dice: Sequence[int] = (),
    tactics: TacticNames = None,
) -> Account:
    """`dice` are die faces in the order rolled. When they run out, the seed's take over."""
    seed = fresh_seed() if seed is None else seed
    warnings: list[Text] = []
    start, cup = encounter.start(), Cup(Generator(seed), dice)
    seated = tactics_for(start, tactics, luck=luck_from(seed), warn=warnings.append)
    halt = play_out(start, seated, cup)
    if dice and cup.drawn != len(dice):
        warnings.append(_miscount(cup.drawn - len(dice)))
    needs_seed = cup.drawn > len(dice) or PERFECT in names_by_side(start, tactics)
    return Account(encounter, seed if needs_seed else None, tuple(warnings), halt)


def demo_fight(encounter: Encounter, demo: Demo) -> Account:
    start = encounter.start()
    tactics = [demo.tactic or tactic for tactic in tactics_for(start)]
    return Account(
        encounter, None, (), play_out(start, tactics, Cup(Generator(demo.seed), demo.faces))
    )


def _miscount(short: int) -> Text:
    if short > 0:
        return Plural(
            "the given dice ran out, and the program rolled {n} more die",
            "the given dice ran out, and the program rolled {n} more dice",
            short,
        )
    return Plural(
        "the fight ended with {n} given die left over",
        "the fight ended with {n} given dice left over",
        -short,
    )
