"""All that undo moves between: the fight at one moment, and the table around it."""

from dataclasses import dataclass, field
from typing import Any

from secha.core.actions import Action
from secha.core.asking import OpenStep
from secha.core.fight import Fight
from secha.core.lineup import Json
from secha.core.protocol import RuleSet
from secha.core.registry import rule_set
from secha.table.seating import Seating


@dataclass(frozen=True)
class Interlude:
    """An override that rolls dice. While it waits for real ones, so does the fight."""

    name: str
    values: Json
    fighters: tuple[int, ...]
    waiting: tuple[int, ...]
    """Those of them whom it has yet to befall."""
    step: OpenStep = field(default_factory=OpenStep)

    def to_json(self) -> list[object]:
        step = self.step
        return [self.name, self.values, self.fighters, self.waiting, step.answers, step.shown]

    @classmethod
    def from_json(cls, data: list[Any]) -> "Interlude":
        name, values, fighters, waiting, answers, shown = data
        return cls(name, values, tuple(fighters), tuple(waiting), OpenStep(answers, tuple(shown)))


@dataclass(frozen=True)
class Moment:
    """Never changed once made, its fight included."""

    rules: RuleSet
    fight: Fight
    """As it stood when the open step began."""
    seating: Seating
    seed: int
    dice_position: tuple[int, ...]
    step: OpenStep = field(default_factory=OpenStep)
    steps: int = 0
    """How many have been played, which tells one open step from the next."""
    begun: bool = False
    """Not even the preliminaries are rolled before the first input."""
    stopped: bool = False
    """The game master ended the fight, and the rules may not reopen it."""
    orders: dict[int, Action] = field(default_factory=dict)
    """Given ahead of their fighters' turn in this round."""
    deeds: dict[int, str] = field(default_factory=dict)
    """What those who declared something else are doing. It is told when all have declared."""
    notes: tuple[tuple[int, str], ...] = ()
    """The game master's, on fighters."""
    open_notes: tuple[tuple[int, str], ...] = ()
    """Those of them that are no secret."""
    interludes: tuple[Interlude, ...] = ()
    herded: frozenset[int] = frozenset()
    """Those last given an order as a horde. Their tactics make their lesser choices."""

    @property
    def paused(self) -> bool:
        """Whether the fight waits for an input to begin its next round."""
        resting = not self.begun or (self.fight.between_rounds and not self.step.shown)
        return resting and not (self.fight.is_over() or self.interludes)

    def to_json(self) -> Json:
        return {
            "fight": self.rules.dump(self.fight),
            "seating": self.seating.to_json(),
            "seed": self.seed,
            "dice_position": list(self.dice_position),
            "answers": self.step.answers,
            "shown": list(self.step.shown),
            "steps": self.steps,
            "begun": self.begun,
            "stopped": self.stopped,
            "orders": [action.to_json() for action in self.orders.values()],
            "deeds": [list(deed) for deed in self.deeds.items()],
            "notes": [list(note) for note in self.notes],
            "open_notes": [list(note) for note in self.open_notes],
            "interludes": [interlude.to_json() for interlude in self.interludes],
            "herded": sorted(self.herded),
        }

    @classmethod
    def from_json(cls, data: Json) -> "Moment":
        rules = rule_set(data["fight"]["rules"])
        return cls(
            rules,
            rules.load(data["fight"]),
            Seating.from_json(data["seating"]),
            data["seed"],
            tuple(data["dice_position"]),
            OpenStep(data["answers"], tuple(data["shown"])),
            data["steps"],
            data["begun"],
            data["stopped"],
            {order["actor"]: Action.from_json(order) for order in data["orders"]},
            dict(data["deeds"]),
            tuple((who, text) for who, text in data["notes"]),
            tuple((who, text) for who, text in data.get("open_notes", ())),
            tuple(map(Interlude.from_json, data.get("interludes", ()))),
            frozenset(data.get("herded", ())),
        )
