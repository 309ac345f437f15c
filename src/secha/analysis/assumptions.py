"""What an analysis took for granted, and what it left out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from secha.core.errors import clipped
from secha.core.fight import DEAD, FLED, REMOVED, Fight
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text, joined, say
from secha.core.names import Name
from secha.core.protocol import RuleSet
from secha.core.registry import rule_set

_TACTICS = {
    "plain": Sense("tactic", "plain"),
    "seasoned": Sense("tactic", "seasoned"),
    "best": Sense("tactic", "best"),
    "perfect": Sense("tactic", "perfect"),
}
"""A translation keeps the English beside it, which is what is typed."""
MIXTURE_EXPLAINED = Message(
    "Perfect play, for the most wins less losses. Let dice pick among actions that share it."
)


def tactic_word(name: str) -> Text:
    return _TACTICS.get(name, name)


@dataclass(frozen=True)
class Assumptions:
    tactics: tuple[tuple[Name, str], ...]
    """Each side's name and tactic, in file order."""
    not_modelled: tuple[tuple[Name, Text], ...] = ()
    """A kind of fighter, and a note of his or something that his tactic never uses."""
    remarks: tuple[Text, ...] = ()
    """Where the analysis had to settle for less, such as `best` in too large a fight."""

    def with_remarks(self, more: Iterable[Text]) -> "Assumptions":
        return replace(self, remarks=(*self.remarks, *more))

    def lines(self) -> list[Text]:
        """All of it, as sentences to put under a result."""
        tactics = (joined([side, tactic_word(tactic)], " — ") for side, tactic in self.tactics)
        lines: list[Text] = [Message("Tactics assumed: {tactics}.", tactics=joined(tactics))]
        by_fighter: dict[Name, list[Text]] = {}
        for name, what in self.not_modelled:
            by_fighter.setdefault(name, []).append(_in_brief(what))
        lines += (
            Message("Not modelled for {fighter}: {what}", fighter=name, what=joined(what, "; "))
            for name, what in by_fighter.items()
        )
        return [*lines, *self.remarks]

    def to_json(self) -> Json:
        return {
            "tactics": {side.text: tactic for side, tactic in self.tactics},
            "not_modelled": [
                {"fighter": name.text, "what": say(what)} for name, what in self.not_modelled
            ],
            "remarks": [say(remark) for remark in self.remarks],
        }


def _in_brief(note: Text) -> Text:
    """A pasted monster's notes run to paragraphs, which his card has in full."""
    return clipped(note).removesuffix(".") if isinstance(note, str) else note


def rules_of(fight: Fight) -> RuleSet[Fight]:
    return rule_set(fight.lineup.settings["rules"])


def assumed(fight: Fight, tactics: Sequence[str], remarks: Sequence[Text] = ()) -> Assumptions:
    """The assumptions of playing on with these tactics, named by side."""
    lineup, rules = fight.lineup, rules_of(fight)
    present = {
        member.entry: who
        for who, member in enumerate(lineup.members)
        if fight.fate(who) not in (DEAD, FLED, REMOVED)
    }
    left_out = (
        (Name.of(lineup.entry(who)), what)
        for who in present.values()
        for what in (
            *lineup.entry(who).get("notes", ()),
            *rules.left_unused(fight, who, tactics[lineup.members[who].side]),
        )
    )
    return Assumptions(
        tuple((lineup.side_name(side), tactic) for side, tactic in enumerate(tactics)),
        tuple(dict.fromkeys(left_out)),
        tuple(dict.fromkeys(remarks)),
    )


def merged(every: Iterable[Assumptions]) -> Assumptions:
    """What any of the variants assumed. A side whose tactic varied has them all: `plain/best`."""
    every = list(dict.fromkeys(every))
    tactics: dict[Name, dict[str, None]] = {}
    for assumptions in every:
        for side, tactic in assumptions.tactics:
            tactics.setdefault(side, {})[tactic] = None
    # A worker sends its notes ready worded, so equal ones are known by their words.
    notes = {(who, say(what, "en")): (who, what) for one in every for who, what in one.not_modelled}
    remarks = {say(remark, "en"): remark for one in every for remark in one.remarks}
    return Assumptions(
        tuple((side, "/".join(names)) for side, names in tactics.items()),
        tuple(notes.values()),
        tuple(remarks.values()),
    )
