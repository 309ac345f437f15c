"""What can happen in a Wastelands fight. Fighters and weapons go by their ids."""

from dataclasses import dataclass

from secha.core.events import Event


@dataclass(frozen=True)
class Attacked(Event):
    kind = "attack"
    who: int
    target: int
    weapon: int
    occasion: str
    """The name of the choice that it answers: `declaration`, `opening`, `riposte`, …"""
    thrown: bool
    faces: tuple[int, ...]
    total: int
    protection: int
    wound: str
    """`miss`, `light`, `heavy` or `mortal`."""
    falling: bool = False
    """He has just been felled, by an attack of the same reach (W8)."""


@dataclass(frozen=True)
class Summed(Event):
    kind = "wounds_summed"
    who: int
    count: int
    into: str


@dataclass(frozen=True)
class Fell(Event):
    kind = "down"
    who: int


@dataclass(frozen=True)
class Died(Event):
    kind = "death"
    who: int


@dataclass(frozen=True)
class Swept(Event):
    """A minion is felled by the blow that killed another."""

    kind = "sweep"
    who: int


@dataclass(frozen=True)
class BeganBleeding(Event):
    kind = "bleeding"
    who: int


@dataclass(frozen=True)
class Bled(Event):
    kind = "bled"
    who: int


@dataclass(frozen=True)
class BreakageChecked(Event):
    kind = "breakage"
    who: int
    weapon: int
    roll: int
    armour: int
    broke: bool


@dataclass(frozen=True)
class Skipped(Event):
    kind = "skip"
    who: int


@dataclass(frozen=True)
class Defended(Event):
    kind = "defend"
    who: int
    guard: int


@dataclass(frozen=True)
class Approached(Event):
    kind = "approach"
    who: int
    target: int


@dataclass(frozen=True)
class BeganRetreat(Event):
    kind = "retreat"
    who: int
    flees: bool
    guarded: bool


@dataclass(frozen=True)
class Retreated(Event):
    kind = "retreated"
    who: int
    outcome: str
    """`fell_back`, `held` (by pursuit) or `fled`."""


@dataclass(frozen=True)
class Reloaded(Event):
    kind = "reload"
    who: int
    weapon: int


@dataclass(frozen=True)
class PickedUp(Event):
    kind = "pick_up"
    who: int
    weapon: int


@dataclass(frozen=True)
class Bandaged(Event):
    kind = "bandage"
    who: int
    target: int


@dataclass(frozen=True)
class TookMedicine(Event):
    """With what it really cured."""

    kind = "medicine"
    who: int
    remedy: int
    light: int
    heavy: int
    stopped_bleeding: bool


@dataclass(frozen=True)
class Aimed(Event):
    kind = "aim"
    who: int


@dataclass(frozen=True)
class Waited(Event):
    kind = "wait"
    who: int


@dataclass(frozen=True)
class Foiled(Event):
    """A declared action comes to nothing."""

    kind = "foiled"
    who: int
    verb: str
    reason: str
    """`wounded`, `down`, `target_gone`, `target_retreats` or `impossible`."""


@dataclass(frozen=True)
class Ruled(Event):
    """The game master's override of this name, with its values."""

    kind = "ruling"
    by_game_master = True
    override: str
    who: int
    option: str = ""
    amount: int = 0
    other: int = -1


@dataclass(frozen=True)
class Marked(Event):
    """A condition of the game master's own begins, for so many turns or for good, or ends."""

    kind = "own_condition"
    by_game_master = True
    who: int
    name: str
    gained: bool
    turns: int = 0


@dataclass(frozen=True)
class Tested(Event):
    kind = "test"
    by_game_master = True
    who: int
    faces: tuple[int, ...]
    total: int
    need: int


@dataclass(frozen=True)
class Struck(Event):
    """By an effect of the game master's."""

    kind = "effect"
    by_game_master = True
    who: int
    name: tuple[str, str, str]
    thresholds: tuple[int, int, int]
    protection: int
    faces: tuple[int, ...]
    total: int
    wound: str


EVENTS = tuple(event for event in Event.__subclasses__() if event.__module__ == __name__)
