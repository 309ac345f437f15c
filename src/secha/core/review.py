"""What became of each phrase of an imported fighter."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeAlias, TypeVar

from secha.core.errors import SechaError
from secha.core.lineup import Json
from secha.core.messages import Joined, Message, Sense, Text, say

_Read = TypeVar("_Read")
Route: TypeAlias = tuple[str | int, ...]


class Verdict(StrEnum):
    """In the order that a review shows them."""

    UNREAD = "not_understood"
    ASSUMED = "assumed"
    READ = "read"
    IDLE = "no_bearing"

    @property
    def label(self) -> Text:
        return _LABELS[self]


_LABELS = {
    Verdict.UNREAD: Sense("review", "not understood"),
    Verdict.ASSUMED: Sense("review", "assumed"),
    Verdict.READ: Sense("review", "read"),
    Verdict.IDLE: Sense("review", "no part in a fight"),
}


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    source: str
    """Empty where the source was silent."""
    became: Text
    route: Route = ()
    """Where in the fighter's entry it went, if to one place: `("powers", 0)`."""

    def to_json(self) -> Json:
        return {"verdict": self.verdict.value, "source": self.source, "became": say(self.became)}


class Reviewed(dict[str, Any]):
    """A fighter's entry, from an importer that tells how it read him."""

    def __init__(self, entry: Json, findings: Iterable[Finding]) -> None:
        super().__init__(entry)
        order = list(Verdict)
        self.findings = tuple(sorted(findings, key=lambda found: order.index(found.verdict)))


class Summary(Joined):
    """A warning that only sums up some findings, and is needless beside them."""


def is_summary(warning: Text) -> bool:
    return isinstance(warning, Summary)


def findings_of(entry: Json) -> tuple[Finding, ...]:
    return entry.findings if isinstance(entry, Reviewed) else ()


def each_that_reads(parts: Iterable[Callable[[], _Read]], warnings: list[Text]) -> list[_Read]:
    """A bad row or block is left out with a warning. It is a fault only if no other is good."""
    read, first = [], None
    for part in parts:
        told = len(warnings)
        try:
            read.append(part())
        except SechaError as error:
            first = first or error
            warnings[told:] = [Message("not imported: {fault}", fault=error.message)]
    if first and not read:
        raise first
    return read
