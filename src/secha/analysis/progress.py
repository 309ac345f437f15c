"""How a long analysis tells its caller that it is getting on."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

Method: TypeAlias = Literal["auto", "exact", "sample"]


class Progress(NamedTuple):
    """Fights played of those expected, or, while solving, work done of the most allowed."""

    solving: bool
    done: int
    total: int


OnProgress: TypeAlias = Callable[[Progress], None]
"""Called many times a second. It may raise, to give the analysis up."""
