"""Tactics as a menu offers them."""

from secha.analysis.tactics import tactic_names
from secha.core.messages import Message, Text
from secha.core.protocol import RuleSet

_LABELS = {
    "seasoned": Message("Seasoned tactic"),
    "plain": Message("Plain tactic"),
    "best": Message("Best tactic"),
}
TACTICS_EXPLAINED = Message(
    "Plain hits the first enemy; seasoned plays sensibly; best is solved, in a small fight."
)


def tactic_labels(rules: RuleSet) -> dict[str, Text]:
    return {name: _LABELS.get(name, name) for name in tactic_names(rules)}
