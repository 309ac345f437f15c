"""Typed events: what happened, as data. Rules emit them and never word them."""

from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self


@dataclass(frozen=True)
class Event:
    """Fields are JSON values or tuples of them; fighters, sides and items go by number.

    Events are stored. A `kind` is never renamed, and a field added later has a default.
    """

    kind: ClassVar[str]
    by_game_master: ClassVar[bool] = False
    """Whether only an override emits it."""

    def to_json(self) -> dict[str, Any]:
        values = {field.name: _listed(getattr(self, field.name)) for field in fields(self)}
        return {"type": self.kind, **values}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(**{name: _tupled(value) for name, value in data.items() if name != "type"})


def _listed(value: object) -> object:
    return [_listed(part) for part in value] if isinstance(value, tuple) else value


def _tupled(value: object) -> object:
    return tuple(_tupled(part) for part in value) if isinstance(value, list) else value


@dataclass(frozen=True)
class RoundBegan(Event):
    """Emitted by the driver, before the events of the step that begins a round."""

    kind = "round"
    number: int


@dataclass(frozen=True)
class FightEnded(Event):
    """Emitted by the driver. `result` is a side's index, DRAW or UNDECIDED."""

    kind = "end"
    result: int
    rounds: int
