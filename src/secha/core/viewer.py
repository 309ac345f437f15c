"""For whom a fight is being worded. `secha.session.secrecy` decides what each viewer knows."""

from dataclasses import dataclass

from secha.core.messages import Text
from secha.core.names import Name

SOMEONE = Name("", en="someone", ru="некто")
SOMETHING = Name("", en="something", ru="нечто")


@dataclass(frozen=True)
class Viewer:
    """By default he knows everything. Wording finds him in `fight.lineup.viewer`.

    In his lineup, whoever is unseen is already named `SOMEONE`. Gear and figures are for the
    wording to ask about.
    """

    unseen: frozenset[int] = frozenset()
    unseen_sides: frozenset[int] = frozenset()
    unknown: frozenset[int] = frozenset()
    """Those whose exact numbers are kept from him. The unseen are always among them."""

    def sees(self, who: int) -> bool:
        return who not in self.unseen

    def knows(self, *fighters: int) -> bool:
        """Whether he may have their exact numbers."""
        return self.unknown.isdisjoint(fighters)

    @property
    def knows_all(self) -> bool:
        """For a figure that does not say whose numbers went into it."""
        return not self.unknown

    def exact(self, who: int, figure: Text, otherwise: Text = "") -> Text:
        """A figure that comes of one fighter's numbers, if he may have it."""
        return otherwise if who in self.unknown else figure

    def gear(self, who: int, name: Name) -> Name:
        """The name of a weapon, spell or power that a fighter uses in plain sight."""
        return SOMETHING if who in self.unseen else name
