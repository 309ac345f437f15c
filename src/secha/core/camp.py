"""What a rule set does with a party between two fights."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from secha.core.actions import Action
from secha.core.fight import ACTIVE, Fight, Referee
from secha.core.native import i64

NO_REST: Final = 0
SHORT_REST: Final = 1
NIGHT: Final = 2
RESTS: Final = ("none", "short", "night")
"""As files name them."""

_MOST_CURES: Final = 1_000
"""In one rest, since a cure may have no limit of its own."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Camp:
    """A `party` is some fighters of a fight that is over, or that has not begun.

    A method that returns a fight may change the one that it was given, or make another.
    """

    # From fight to fight.

    def plan(self, scenes: list[Fight], party: list[int]) -> None:
        """Told once of every fight that is to come, as it starts. `party` is that of the first.

        In each later one the same fighters come first, in the same order and of the same entries.
        """

    def pitch(self, fight: Fight, party: list[int]) -> Fight:
        """The fight is over: what lasted only for it ends, and those who fled are back."""
        raise NotImplementedError

    def march(self, camp: Fight, party: list[int], scene: i64, onto: Fight) -> Fight:
        """`onto`, a copy of that scene's start, with the party as it is in a pitched camp.

        The dead are REMOVED. It must play as a fight of the rule set's `survivor` entries does.
        """
        raise NotImplementedError

    # Resting.

    def bind(self, camp: Fight, party: list[int]) -> None:
        """What any rest does first, and at no cost."""

    def sleep(self, camp: Fight, party: list[int]) -> Fight:
        return camp

    def cures(self, camp: Fight, party: list[int]) -> list[Action]:
        """Every use of a spell or a remedy that would do its `target` any good."""
        return []

    def next_cure(self, camp: Fight, party: list[int], at_dusk: bool) -> Action | None:
        """The one that a sensible party would use now; `at_dusk`, with a night to come."""
        return None

    def cure(self, camp: Fight, party: list[int], action: Action, referee: Referee) -> None:
        raise NotImplementedError

    def heal(self, camp: Fight, who: i64, amount: i64) -> bool:
        """By so much, in the rules' least unit of harm. False if they have none."""
        return False

    def supplies(self, camp: Fight, party: list[int]) -> i64:
        """The uses that the living have left of spells, potions and remedies."""
        return 0

    @final
    def rest(self, camp: Fight, party: list[int], kind: i64, referee: Referee) -> Fight:
        """A whole rest, as a sensible party takes it."""
        if kind == NO_REST:
            return camp
        self.bind(camp, party)
        if kind == NIGHT:
            self.tend(camp, party, True, referee)
            camp = self.sleep(camp, party)
        self.tend(camp, party, False, referee)
        return camp

    @final
    def tend(self, camp: Fight, party: list[int], at_dusk: bool, referee: Referee) -> None:
        used: i64 = 0
        while used < _MOST_CURES:
            action = self.next_cure(camp, party, at_dusk)
            if action is None:
                return
            self.cure(camp, party, action, referee)
            used += 1


def strength(fight: Fight, party: list[int]) -> float:
    """The party's mean health, from 1 to 0. Whoever cannot fight has none."""
    total = 0.0
    for who in party:
        if fight.fate(who) == ACTIVE:
            total += fight.health(who)
    return total / float(len(party))
