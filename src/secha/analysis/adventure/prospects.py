"""The odds of an adventure, as a value, with the words and tables that every client shows."""

from dataclasses import dataclass
from typing import NamedTuple

from secha.analysis.assumptions import Assumptions
from secha.analysis.sampling.intervals import interval, with_margin
from secha.core.lineup import Json
from secha.core.messages import Message, Number, Percent, Plural, Sense, Text, joined
from secha.core.names import Name

_NOTABLE = 0.0005
_CLEARLY = 0.02


class SceneOdds(NamedTuple):
    """Its chances and its cost are of all runs, whether or not they came so far."""

    name: Name
    reached: float
    """That it is fought. For a wandering monster, its own chance is in this."""
    won: float
    turned_back: float
    arriving: float | None
    """The party's strength as it begins; None if it never does."""
    strength: float | None
    """After a victory, before the rest. So are the next two."""
    living: float | None
    supplies: float | None
    cost: float
    """The strength that it takes. A defeat takes all that the party came with."""

    @property
    def failed(self) -> float:
        return self.reached - self.won


class HeroOdds(NamedTuple):
    name: Name
    dead: float
    lost: float


@dataclass(frozen=True)
class Prospects:
    completed: float
    """The chance to win every scene that is met."""
    unscathed: float
    """To do so and lose nobody."""
    loses_anyone: float
    scenes: tuple[SceneOdds, ...]
    fighters: tuple[HeroOdds, ...]
    supplies: int
    """The spells, potions and remedies that the party sets out with."""
    rounds: float
    fights: int
    """How many times it was played through."""
    seed: int
    party: Name
    assumptions: Assumptions
    interrupted: bool = False

    @property
    def interval(self) -> tuple[float, float]:
        return self.interval_of(self.completed)

    @property
    def turned_back(self) -> float:
        return sum(scene.turned_back for scene in self.scenes)

    @property
    def costliest(self) -> SceneOdds | None:
        worst = max(self.scenes, key=lambda scene: scene.cost)
        return worst if worst.cost > _NOTABLE else None

    def interval_of(self, chance: float) -> tuple[float, float]:
        """The 95% interval of any chance given here."""
        return interval(chance, self.fights)

    def shown(self, chance: float) -> Text:
        return with_margin(chance, self.interval_of(chance))

    def verdict(self) -> list[Text]:
        """A headline, and a few sentences."""
        lines: list[Text] = [
            Message(
                "{party}: the chance to finish is {chance}",
                party=self.party,
                chance=self.shown(self.completed),
            ),
            Message("To finish and lose nobody: {chance}.", chance=self.shown(self.unscathed)),
        ]
        if self.turned_back:
            lines.append(Message("To turn back: {chance}.", chance=self.shown(self.turned_back)))
        if len(self.scenes) > 1 and (worst := self.costliest):
            lines.append(
                Message(
                    "“{scene}” costs most: {cost} of the party's strength, on average.",
                    scene=worst.name,
                    cost=Percent(worst.cost, 0),
                )
            )
            last = max(self.scenes, key=lambda scene: scene.failed)
            if last.failed > worst.failed + _CLEARLY:
                lines.append(
                    Message(
                        "But “{scene}” is lost most often: it ends {share} of evenings.",
                        scene=last.name,
                        share=Percent(last.failed, 0),
                    )
                )
        return lines

    def scene_table(self) -> list[list[Text]]:
        """Under a row of headings."""
        headings: list[Text] = [
            Sense("adventure", "Scene"),
            Sense("adventure", "Reached"),
            Sense("adventure", "Won"),
            Sense("adventure", "Strength"),
            Sense("adventure", "Alive"),
            Sense("adventure", "Supplies"),
        ]
        rows = [headings, *map(self._scene_row, self.scenes)]
        return [row if self.supplies else row[:-1] for row in rows]

    def _scene_row(self, scene: SceneOdds) -> list[Text]:
        def figure(mean: float | None) -> Text:
            return "–" if mean is None else Number(mean)

        shares = (scene.arriving, scene.strength)
        strength = joined(("–" if one is None else Percent(one, 0) for one in shares), " → ")
        chances = map(self.shown, (scene.reached, scene.won))
        return [scene.name, *chances, strength, figure(scene.living), figure(scene.supplies)]

    def hero_table(self) -> list[list[Text]]:
        headings: list[Text] = [
            Sense("odds", "Fighter"),
            Sense("odds", "Dead"),
            Sense("odds", "Lost"),
        ]
        return [
            headings,
            *([f.name, self.shown(f.dead), self.shown(f.lost)] for f in self.fighters),
        ]

    def notes(self) -> list[Text]:
        sampled = Plural(
            "Played through {n} time (seed {seed}); ± is the 95% margin.",
            "Played through {n} times (seed {seed}); ± is the 95% margin.",
            self.fights,
            seed=self.seed,
        )
        supplies = Message(
            "Supplies are spells, potions and remedies; the party has {n} at first.",
            n=self.supplies,
        )
        return [
            joined([Message("Interrupted.") if self.interrupted else "", sampled], " "),
            Message("Strength is the party's mean health, before a scene and after winning it."),
            *([supplies] if self.supplies else []),
            Message("Lost is dead, or helpless on a side that did not win."),
            *self.assumptions.lines(),
        ]

    def to_json(self) -> Json:
        def with_intervals(one: SceneOdds | HeroOdds, *chances: str) -> Json:
            ends = {f"{key}_interval": [*self.interval_of(getattr(one, key))] for key in chances}
            return one._asdict() | {"name": one.name.text} | ends

        return {
            "completed": self.completed,
            "interval": list(self.interval),
            "unscathed": self.unscathed,
            "unscathed_interval": list(self.interval_of(self.unscathed)),
            "loses_anyone": self.loses_anyone,
            "turned_back": self.turned_back,
            "costliest": self.costliest and self.costliest.name.text,
            "scenes": [with_intervals(scene, "reached", "won") for scene in self.scenes],
            "fighters": [with_intervals(hero, "dead", "lost") for hero in self.fighters],
            "supplies": self.supplies,
            "rounds": self.rounds,
            "fights": self.fights,
            "seed": self.seed,
            "interrupted": self.interrupted,
        } | self.assumptions.to_json()
