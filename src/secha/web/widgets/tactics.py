"""Tactics as a menu offers them."""

from secha.analysis.tactics import tactic_names
from secha.core.messages import Message, Text
from secha.core.protocol import RuleSet

_LABELS = {
    "seasoned": Message("Seasoned tactic"),
    "plain": Message("Plain tactic"),
    "best": Message("Best tactic"),
    "perfect": Message("Perfect tactic"),
}
TACTICS_EXPLAINED = Message(
    "Plain hits the first enemy; seasoned plays sensibly. In a small fight, best makes the most of "
    "the enemy's tactic, and perfect cannot be outguessed."
)


def tactic_labels(rules: RuleSet) -> dict[str, Text]:
    return {name: _LABELS.get(name, name) for name in tactic_names(rules)}
