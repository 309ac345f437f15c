"""Why the odds are as they are: how wins come, who deals and takes the harm, what it hangs on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from secha.analysis.assumptions import rules_of
from secha.analysis.harm import watch
from secha.analysis.results import HarmShare, Odds
from secha.analysis.resuming import FirstStep
from secha.core.fight import Fight, Tactic
from secha.core.messages import Message, Percent, Sense, Text, joined

_WATCHED = 300
"""Fights, or a tenth of a smaller sample."""
_NOTABLE = 0.05
_MOSTLY = 0.5
_MAINSTAY = 0.7
"""Of the harm that a side of three or more deals."""
_MOST_NAMED = 4


class Way(NamedTuple):
    """A way for a side to win."""

    name: Text
    share: float
    """Of its wins."""


def with_reasons(
    odds: Odds, fight: Fight, tactics: Sequence[Tactic], first_step: FirstStep | None
) -> Odds:
    if fight.is_over():
        return odds
    odds = replace(odds, harm=tuple(_harm(odds, fight, tactics, first_step)))
    routing = [
        number
        for number, side in enumerate(odds.sides)
        if side.by_rout > max(_NOTABLE, _MOSTLY * side.win)
    ]
    warnings = (*rules_of(fight).hangs_on(fight, routing), *_flights(odds), *_mainstays(odds))
    return replace(odds, hangs_on=warnings)


def _harm(
    odds: Odds, fight: Fight, tactics: Sequence[Tactic], first_step: FirstStep | None
) -> Iterator[HarmShare]:
    """For each side of several kinds of fighter."""
    kinds = dict.fromkeys((fighter.side, fighter.kind) for fighter in odds.fighters)
    mixed = {side for side, count in Counter(side for side, _ in kinds).items() if count > 1}
    fights = _WATCHED if odds.fights is None else min(_WATCHED, odds.fights // 10)
    if not mixed or not (sums := watch(fight, list(tactics), odds.seed or 0, first_step, fights)):
        return
    dealt: Counter[object] = Counter()
    taken: Counter[object] = Counter()
    for fighter in odds.fighters:
        for key in (fighter.side, (fighter.side, fighter.kind)):
            dealt[key] += round(1000 * sums[fighter.who][0])
            taken[key] += round(1000 * sums[fighter.who][1])
    for side, kind in kinds:
        if side in mixed and dealt[side] + taken[side]:
            shares = (harm[side, kind] / max(harm[side], 1) for harm in (dealt, taken))
            yield HarmShare(side, kind, *shares)


def _flights(odds: Odds) -> Iterator[Text]:
    for number, side in enumerate(odds.sides):
        fled = [fighter.fled for fighter in odds.fighters if fighter.side == number]
        by_flight = sum(other.by_flight for other in odds.sides if other is not side)
        if min(by_flight, max(fled, default=0)) > _MOSTLY:
            yield Message(
                "{side}: flees by choice in {often} of fights. "
                "To fight it out, set retreat to never, or the tactic to plain.",
                side=side.name,
                often=Percent(min(by_flight, 1), 0),
            )


def _mainstays(odds: Odds) -> Iterator[Text]:
    for share in odds.harm:
        kinds = [fighter.kind for fighter in odds.fighters if fighter.side == share.side]
        alone = len(kinds) > 2 and kinds.count(share.kind) == 1
        if alone and share.dealt >= _MAINSTAY and odds.sides[share.side].win > _NOTABLE:
            yield Message(
                "{side}: it all hangs on one fighter, {name}.",
                side=odds.sides[share.side].name,
                name=share.kind,
            )


def ways_to_win(odds: Odds, side: int) -> list[Way]:
    ours = odds.sides[side]
    ways = (
        (Sense("why", "slaughter"), ours.by_slaughter),
        (Sense("why", "rout"), ours.by_rout),
        (Sense("why", "flight"), ours.by_flight),
    )
    return [Way(name, chance / ours.win) for name, chance in ways] if ours.win else []


def reasons(odds: Odds) -> list[Text]:
    """Sentences to put under a result. Where nobody ever runs, wins need no explaining."""
    lines: list[Text] = []
    anyone_runs = any(side.by_rout + side.by_flight >= 0.005 for side in odds.sides)
    for number, side in enumerate(odds.sides):
        if anyone_runs and side.win >= 0.005:
            ways = _largest(ways_to_win(odds, number))
            lines.append(Message("{side}, how the wins come: {ways}.", side=side.name, ways=ways))
    for number, side in enumerate(odds.sides):
        own = [share for share in odds.harm if share.side == number]
        if any(share.dealt for share in own):
            who = _largest([(share.kind, share.dealt) for share in own])
            lines.append(Message("{side}, who deals the harm: {who}.", side=side.name, who=who))
        if any(share.taken for share in own):
            who = _largest([(share.kind, share.taken) for share in own])
            lines.append(Message("{side}, who takes the harm: {who}.", side=side.name, who=who))
    return lines


def _largest(shares: Sequence[tuple[Text, float]]) -> Text:
    ranked = sorted((pair for pair in shares if pair[1] >= 0.005), key=lambda pair: -pair[1])
    named: list[Text] = [joined([name, Percent(p, 0)], " ") for name, p in ranked[:_MOST_NAMED]]
    if len(ranked) > _MOST_NAMED:
        rest = sum(share for _, share in ranked[_MOST_NAMED:])
        named.append(Message("the rest {share}", share=Percent(rest, 0)))
    return joined(named)
