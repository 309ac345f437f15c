"""Who plays each fighter, who rolls for him, and what he always says to an interrupt."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from secha.core.lineup import Json, Lineup

PERSON = "person"
"""In place of a tactic's name, where a player is asked for."""


@dataclass(frozen=True)
class Seat:
    tactic: str
    """It plays when no person does. For a person it suggests, and plays under `auto`."""
    by_person: bool = False
    real_dice: bool = False


@dataclass(frozen=True)
class Seating:
    sides: tuple[Seat, ...]
    fighters: dict[int, Seat] = field(default_factory=dict)
    """Those who were given a seat apart from their side's."""
    standing: dict[tuple[int, str], bool] = field(default_factory=dict)
    """By fighter and the name of an interrupt: whether he always takes it, or never."""

    @classmethod
    def usual(
        cls, lineup: Lineup, people: Collection[int] = (0,), real_dice: Collection[int] = ()
    ) -> "Seating":
        """People play some sides and roll for some; the rest is left to the program."""
        return cls(
            tuple(
                Seat(side.get("tactic", "seasoned"), number in people, number in real_dice)
                for number, side in enumerate(lineup.sides)
            )
        )

    def of(self, who: int, lineup: Lineup) -> Seat:
        return self.fighters.get(who) or self.sides[lineup.members[who].side]

    def changed(
        self, lineup: Lineup, sides: Collection[int], fighters: Collection[int], **change: Any
    ) -> "Seating":
        """With a change to the seats of some whole sides, and of some fighters."""
        apart = [who for who in self.fighters if lineup.members[who].side in sides]
        own = {who: replace(self.of(who, lineup), **change) for who in (*apart, *fighters)}
        seats = (replace(s, **change) if n in sides else s for n, s in enumerate(self.sides))
        return replace(self, sides=tuple(seats), fighters=self.fighters | own)

    def with_standing(
        self, fighters: Collection[int], ask: str | None, take: bool | None
    ) -> "Seating":
        """With a standing answer set, or taken back: for one interrupt, or else for all."""
        named = set(fighters)
        standing = {
            (who, asked): answer
            for (who, asked), answer in self.standing.items()
            if who not in named or ask not in (None, asked)
        }
        if ask is not None and take is not None:
            standing |= {(who, ask): take for who in fighters}
        return replace(self, standing=standing)

    def to_json(self) -> Json:
        return {
            "sides": [asdict(seat) for seat in self.sides],
            "fighters": [[who, asdict(seat)] for who, seat in self.fighters.items()],
            "standing": [[who, ask, take] for (who, ask), take in self.standing.items()],
        }

    @classmethod
    def from_json(cls, data: Json) -> "Seating":
        return cls(
            tuple(Seat(**seat) for seat in data["sides"]),
            {who: Seat(**seat) for who, seat in data["fighters"]},
            {(who, ask): take for who, ask, take in data["standing"]},
        )
