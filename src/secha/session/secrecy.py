"""What a viewer may know of a fight. Every secret is kept here, and nowhere else.

Nothing is struck out of finished text. The rule set words its events and its board afresh for
each viewer, from a copy of the fight in which the hidden have no names.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from secha.core.fight import ACTIVE, Fight
from secha.core.lineup import Lineup
from secha.core.messages import Sense, Text
from secha.core.protocol import RuleSet
from secha.core.viewer import SOMEONE, Viewer
from secha.core.views import Card, Condition, Line
from secha.table.table import Table


@dataclass(frozen=True)
class Shown:
    """What the game master has chosen to show everybody. It is stored with the fight."""

    sides: tuple[int, ...] = ()
    """Those whose exact numbers are no secret."""
    notes: bool = False
    odds: bool = False


@dataclass(frozen=True)
class Clearance:
    """By default, the game master's. Viewers who have the same one share a sight."""

    viewer: Viewer = Viewer()  # noqa: RUF009 (it is frozen)
    master: bool = True
    notes: bool = True
    odds: bool = True

    @classmethod
    def of_guest(
        cls,
        lineup: Lineup,
        own: Collection[int] = (),
        seated: Collection[int] = (),
        shown: Shown = Shown(),
    ) -> "Clearance":
        """A player knows his own side. Whoever has no fighter knows what all the `seated` do."""
        members = dict(enumerate(lineup.members))
        sides = {members[who].side for who in own or seated}
        known = {*shown.sides, *(sides if own or len(sides) == 1 else ())}
        unseen = frozenset(who for who, member in members.items() if member.hidden) - {*own}
        seen = (member for who, member in members.items() if who not in unseen)
        in_sight = {member.side for member in seen if member.summoner is None}
        viewer = Viewer(
            unseen,
            frozenset(range(len(lineup.sides))) - in_sight,
            unseen | {who for who, member in members.items() if member.side not in known},
        )
        return cls(viewer, False, shown.notes, shown.odds)

    def fight(self, rules: RuleSet, fight: Fight) -> Fight:
        """The fight to word for him."""
        viewer, lineup = self.viewer, fight.lineup
        if viewer.knows_all:
            return fight
        members = (
            member if viewer.sees(who) else replace(member, name=SOMEONE)
            for who, member in enumerate(lineup.members)
        )
        sides = (
            side | SOMEONE.to_json() if number in viewer.unseen_sides else side
            for number, side in enumerate(lineup.sides)
        )
        nameless = replace(lineup, members=tuple(members), sides=tuple(sides), viewer=viewer)
        seen: Fight = rules.relabelled(fight, nameless)
        seen.lineup = nameless
        return seen

    def lines(self, lines: Iterable[Line]) -> Iterator[tuple[int, Line]]:
        """Of one input's lines, worded for him, those that he is told, each with its place."""
        if self.master:
            yield from enumerate(lines)
            return
        sees = self.viewer.sees
        exposed: set[int] = set()
        for place, line in enumerate(lines):
            unseen = {who for who in (*line.about, *line.witnesses) if not sees(who)}
            falls_by_that_blow = line.tone == "grave" and unseen <= exposed
            in_sight = all(map(sees, line.about)) or any(map(sees, line.witnesses))
            if line.public != "" and (in_sight or falls_by_that_blow):
                exposed = unseen
                text = self._wording(line)
                yield (
                    place,
                    Line(text, line.tone, line.rule, line.about, None, None, line.witnesses),
                )

    def _wording(self, line: Line) -> Text:
        if line.public is None or self.viewer.knows_all:
            return line.text
        return (
            line.with_dice if line.with_dice and self.viewer.knows(line.about[0]) else line.public
        )

    def card(self, fight: Fight, card: Card) -> Card:
        """Of one whose numbers he lacks, he gets only what is listed here."""
        if not self.viewer.knows(card.who):
            is_able = fight.fate(card.who) == ACTIVE
            card = Card(
                card.who,
                card.status,
                wounds_at_a_glance(fight.health(card.who)) if is_able else "",
                conditions=tuple(Condition(condition.label) for condition in card.conditions),
                engaged=card.engaged,
                engaged_count=card.engaged_count,
                place=card.place,
                rank=card.rank,
            )
        if not self.viewer.unseen:
            return card
        engaged = tuple(filter(self.viewer.sees, card.engaged))
        return replace(card, engaged=engaged, engaged_count=len(engaged))

    def health(self, fight: Fight, who: int) -> float:
        """From 1 toward 0. Without his numbers, it tells no more than his looks do."""
        health = fight.health(who) if fight.fate(who) == ACTIVE else 0.0
        if self.viewer.knows(who) or health >= 1:
            return health
        return 0.75 if health > 0.5 else 0.25

    def notes_on(self, table: Table, who: int) -> list[str]:
        """A note made at the table is as secret as it was made; a sheet's waits to be shown.

        One that begins with a lock never is, and so stays secret from fight to fight.
        """
        if self.master:
            return table.notes(who)
        on_sheet = table.fight.lineup.entry(who).get("notes", ()) if self.notes else ()
        told = (note for note in on_sheet if not note.startswith("\N{LOCK}"))
        return [*told, *(text for about, text in table.moment.open_notes if about == who)]

    def out_of_mind(self, told: Iterable[Line]) -> frozenset[int]:
        """The hidden whom he cannot aim at, given what he was told, the latest first.

        One who strikes or is struck gives himself away for that round and the next.
        """
        unnoticed, rounds = set(self.viewer.unseen), 0
        for line in told:
            unnoticed -= {*line.about, *line.witnesses}
            rounds += line.tone == "heading"
            if rounds == 2:
                break
        return frozenset(unnoticed)


def wounds_at_a_glance(health: float) -> Text:
    if health >= 1:
        return Sense("page", "no wounds")
    return Sense("page", "wounded") if health > 0.5 else Sense("page", "badly wounded")
