"""How a long analysis tells its caller that it is getting on."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from secha.core.names import Name

_STEPS = 10_000
_SHARE_OF_SOLVING = 0.2


class Progress(NamedTuple):
    """Work done of that expected, or, while solving, of the most allowed."""

    solving: bool
    done: int
    total: int
    wins: tuple[tuple[Name, float], ...] = ()
    """Each side's chance so far, where an interrupt would give these odds."""

    @property
    def share(self) -> float:
        return self.done / max(self.total, 1)


OnProgress: TypeAlias = Callable[[Progress], None]
"""Called many times a second. It may raise, to give the analysis up."""


def part_of(whole: OnProgress | None, start: float, end: float) -> OnProgress | None:
    """Tells one job's progress as a stretch of a longer one's, which never goes back."""
    if whole is None:
        return None
    reached = 0.0

    def report(step: Progress) -> None:
        nonlocal reached
        reached = max(reached, step.share * (_SHARE_OF_SOLVING if step.solving else 1))
        whole(Progress(False, round((start + reached * (end - start)) * _STEPS), _STEPS))

    return report
