"""The odds in plain words."""

from secha.analysis.results import Odds, SideOdds
from secha.core.messages import Message, Percent, Plural, Text, joined

_NOTABLE = 0.05
_GRADES = (
    (0.95, Message("an easy fight")),
    (0.8, Message("the odds are good")),
    (0.6, Message("a fair fight, with the edge")),
    (0.4, Message("an even fight")),
    (0.2, Message("a hard fight")),
    (0.05, Message("a desperate fight")),
    (0.0, Message("all but hopeless")),
)


def verdict(odds: Odds, side: int) -> list[Text]:
    """A headline for one side, and then a few sentences."""
    ours = odds.sides[side]
    lines: list[Text] = [
        joined([ours.name, _grade(odds, ours)], ": "),
        Message("Victory comes {often}.", often=_how_often(ours.win)),
        Message("The side loses someone {often}.", often=_how_often(ours.loses_anyone)),
    ]
    fighters = [fighter for fighter in odds.fighters if fighter.side == side]
    exposed = max(fighters, key=lambda fighter: fighter.lost)
    if exposed.lost - min(fighter.lost for fighter in fighters) >= _NOTABLE:
        lines.append(
            Message(
                "Most at risk: {name} ({risk}).", name=exposed.name, risk=Percent(exposed.lost, 0)
            )
        )
    if odds.draw >= _NOTABLE:
        lines.append(Message("No side is left standing {often}.", often=_how_often(odds.draw)))
    if odds.undecided >= _NOTABLE:
        lines.append(Message("Nothing is decided {often}.", often=_how_often(odds.undecided)))
    return lines


def _grade(odds: Odds, ours: SideOdds) -> Text:
    if odds.undecided >= 0.5:
        return Message("a stalemate")
    if ours.win >= 0.8 and ours.loses_anyone >= 1 / 3:
        return Message("a likely victory, at a price")
    return next(words for least, words in _GRADES if ours.win + odds.draw / 2 >= least)


def _how_often(chance: float) -> Text:
    if chance < 0.005:
        return Message("in fewer than 1 fight in 100")
    if chance > 0.995:
        return Message("in more than 99 fights in 100")
    total = 10 if 0.1 <= chance <= 0.9 else 100
    return Plural(
        "in about {n} fight in {total}",
        "in about {n} fights in {total}",
        min(max(round(chance * total), 1), total - 1),
        total=total,
    )
