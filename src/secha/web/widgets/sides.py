"""Telling sides apart, and their tactics as a menu offers them."""

from secha.analysis.tactics import tactic_names
from secha.core.lineup import Lineup
from secha.core.messages import Message, Text
from secha.core.names import Name
from secha.core.protocol import RuleSet

_SIDE_LOOKS = 6
_TACTICS = {
    "seasoned": Message("Seasoned tactic"),
    "plain": Message("Plain tactic"),
    "best": Message("Best tactic"),
    "perfect": Message("Perfect tactic"),
}
TACTICS_EXPLAINED = Message(
    "Plain hits the first enemy; seasoned plays sensibly. In a small fight, best makes the most of "
    "the enemy's tactic, and perfect cannot be outguessed."
)


def side_look(side: int) -> str:
    """The class that gives a side its colour and its shape."""
    return f"side-{side % _SIDE_LOOKS}"


def side_names(lineup: Lineup) -> dict[int, Name]:
    return {side: lineup.side_name(side) for side in range(len(lineup.sides))}


def tactic_labels(rules: RuleSet) -> dict[str, Text]:
    return {name: _TACTICS.get(name, name) for name in tactic_names(rules)}
