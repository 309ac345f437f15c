"""What a fight's agenda holds: things that fall due without an action."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from secha.core.actions import NOBODY, NOTHING
from secha.core.native import i64
from secha.hyperborea.model.effects import EffectSheet

NOT_ROLLED: Final = -1

# What is due. The numbers are stored.
UPKEEP: Final = 0
"""His turn starts: the rest of his dues are yet to be listed."""
DELAYED: Final = 1
ONGOING: Final = 2
SAVE_AGAIN: Final = 3
AVERTING: Final = 4
RADIANCE: Final = 5
"""The gaze or aura `item` of `by`."""
SQUEEZE: Final = 6
READINESS: Final = 7
FREE_POWER: Final = 8
IMPOSED: Final = 9


@final
@mypyc_attr(acyclic=True)
class Due:
    """Never changed once made. `source` is that of the lasting which it concerns."""

    def __init__(
        self,
        what: i64,
        who: i64,
        by: i64 = NOBODY,
        item: i64 = NOTHING,
        source: str = "",
        rolled: i64 = NOT_ROLLED,
        effect: EffectSheet | None = None,
    ) -> None:
        self.what: Final = what
        self.who: Final = who
        self.by: Final = by
        self.item: Final = item
        self.source: Final = source
        self.rolled: Final = rolled
        self.effect: Final = effect

    def fields(self) -> tuple[int, int, int, int, str, int, str]:
        recipe = "" if self.effect is None else self.effect.recipe
        return (self.what, self.who, self.by, self.item, self.source, self.rolled, recipe)

    def sharing(self, rolled: i64) -> "Due":
        """With that roll of damage, if it is imposed: only one effect is at a time."""
        if self.what != IMPOSED:
            return self
        return Due(self.what, self.who, self.by, self.item, self.source, rolled, self.effect)
