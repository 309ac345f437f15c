"""The odds of a fight, as a value: frozen, picklable, and the same whichever method found it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from typing import Literal, NamedTuple

from secha.analysis.assumptions import Assumptions, rules_of
from secha.analysis.sampling.intervals import interval
from secha.analysis.sampling.sample import Sample
from secha.core.fight import DEAD, DRAW, FLED, REMOVED, UNDECIDED, Fight
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text, say
from secha.core.names import Name
from secha.core.tally import Tally

_MOST_NAMED = 12
"""In a side of more fighters than this, like ones share a row."""


class FighterOdds(NamedTuple):
    """He is lost if he ends dead, or helpless on a side that did not win."""

    who: int
    name: Name
    kind: Name
    """His entry's name: `Rat` for `Rat 2`."""
    side: int
    dead: float
    lost: float
    fled: float
    health_in_victory: float | None
    """The mean share of his health left when his side wins (0 if he is out); None if it never."""


class SideOdds(NamedTuple):
    name: Name
    tactic: str
    win: float
    loses_anyone: float
    wiped_out: float
    """The chance that every one of its fighters is lost."""
    clean_win: float
    """The chance to win and lose nobody."""
    health_in_victory: float | None
    """The mean of its fighters' `health_in_victory`: one less this is what victory costs."""
    by_slaughter: float = 0.0
    """The chance to win when no more than a quarter of its enemies were routed or fled."""
    by_rout: float = 0.0
    by_flight: float = 0.0
    """The rest of `win`: the enemy's nerve broke, or he chose to go."""


class HarmShare(NamedTuple):
    """The part of its side's harm that one kind of fighter deals, and takes."""

    side: int
    kind: Name
    dealt: float
    taken: float


class FateRow(NamedTuple):
    """A fighter as a table shows him, or the mean of like ones."""

    name: Text
    dead: float
    lost: float
    fled: float
    health_in_victory: float


@dataclass(frozen=True)
class Odds:
    """Chances are from 0 to 1. The sides' wins, `draw` and `undecided` add up to 1."""

    method: Literal["exact", "sampled"]
    fights: int | None
    """How many were sampled."""
    seed: int | None
    states: int | None
    """How many were solved."""
    sides: tuple[SideOdds, ...]
    """In file order."""
    fighters: tuple[FighterOdds, ...]
    """In file order, without those removed from the fight."""
    draw: float
    undecided: float
    lengths: tuple[float, ...]
    """The chance that the fight ends in each round, from round 0."""
    assumptions: Assumptions
    rounds_word: Text
    """The rule set's word for them."""
    interrupted: bool = False
    sharpened: tuple[tuple[float, float], ...] = ()
    """The chances that had their luck taken out, each with the plain fights that it is worth."""
    harm: tuple[HarmShare, ...] = ()
    """For the sides of several kinds. It is always sampled, and good to a few points."""
    hangs_on: tuple[Text, ...] = ()
    """Warnings that the result hangs on one thing."""
    settled: frozenset[int] = frozenset()
    """Those who are dead or have fled already, and so get no row."""

    @property
    def win(self) -> dict[str, float]:
        """Each side's chance, by its name."""
        return {side.name.text: side.win for side in self.sides}

    @property
    def interval(self) -> dict[str, tuple[float, float]]:
        return {name: self.interval_of(chance) for name, chance in self.win.items()}

    @property
    def rounds(self) -> float:
        """The mean number of rounds begun, those already played included."""
        return sum(rounds * chance for rounds, chance in enumerate(self.lengths))

    def interval_of(self, chance: float) -> tuple[float, float]:
        """The 95% interval of any chance given here. An exact chance is its own interval."""
        return interval(chance, self.worth_of(chance))

    def worth_of(self, chance: float) -> float | None:
        """How many plain fights would give this chance as closely. None if it is exact."""
        return dict(self.sharpened).get(chance, self.fights)

    def over_by(self, share: float) -> int:
        """The first round by whose end this share of the fights is over."""
        ended = accumulate(self.lengths)
        return next((n for n, sum_ in enumerate(ended) if sum_ >= share), len(self.lengths) - 1)

    def without_victory(self) -> list[tuple[Text, float]]:
        """The outcomes that are no side's win, with their chances."""
        return [(Sense("odds", "Draw"), self.draw), (Sense("odds", "Undecided"), self.undecided)]

    def fate_rows(self, side: int) -> list[FateRow]:
        fighters = [f for f in self.fighters if f.side == side and f.who not in self.settled]
        many = len(fighters) > _MOST_NAMED
        groups = groupby(fighters, lambda fighter: fighter.kind if many else fighter.who)
        return [_fate_row(list(like)) for _, like in groups]

    def to_json(self) -> Json:
        return {
            "method": self.method,
            "fights": self.fights,
            "seed": self.seed,
            "states": self.states,
            "interrupted": self.interrupted,
            "win": self.win,
            "interval": {name: list(ends) for name, ends in self.interval.items()},
            "draw": self.draw,
            "draw_interval": list(self.interval_of(self.draw)),
            "undecided": self.undecided,
            "undecided_interval": list(self.interval_of(self.undecided)),
            "rounds": self.rounds,
            "lengths": list(self.lengths),
            "sides": [side._asdict() | {"name": side.name.text} for side in self.sides],
            "fighters": [self._fighter_json(fighter) for fighter in self.fighters],
            "harm": [
                share._asdict()
                | {"side": self.sides[share.side].name.text, "kind": share.kind.text}
                for share in self.harm
            ],
            "hangs_on": [say(warning) for warning in self.hangs_on],
        } | self.assumptions.to_json()

    def _fighter_json(self, fighter: FighterOdds) -> Json:
        return {
            "id": fighter.who,
            "name": fighter.name.text,
            "side": self.sides[fighter.side].name.text,
            "dead": fighter.dead,
            "lost": fighter.lost,
            "fled": fighter.fled,
            "health_in_victory": fighter.health_in_victory,
        }


def odds_of(
    fight: Fight,
    tally: Tally,
    assumptions: Assumptions,
    *,
    states: int | None = None,
    seed: int | None = None,
) -> Odds:
    """The odds that a tally comes to: a solved one with its `states`, a sampled with its `seed`."""
    lineup, total = fight.lineup, tally.weight
    fighters = tuple(
        FighterOdds(
            who,
            lineup.name(who),
            Name.of(lineup.entry(who)),
            sums.side,
            sums.dead / total,
            sums.lost / total,
            sums.fled / total,
            sums.health_in_victory / wins if (wins := tally.sides[sums.side].wins) else None,
        )
        for who, sums in enumerate(tally.fighters)
        if fight.fate(who) != REMOVED and not sums.summoned
    )
    sides = tuple(
        SideOdds(
            lineup.side_name(side),
            assumptions.tactics[side][1],
            sums.wins / total,
            sums.bereaved / total,
            sums.wiped_out / total,
            sums.clean_wins / total,
            _mean([fighter.health_in_victory for fighter in fighters if fighter.side == side]),
            max(0.0, sums.wins - sums.routs - sums.flights) / total,
            sums.routs / total,
            sums.flights / total,
        )
        for side, sums in enumerate(tally.sides)
    )
    return Odds(
        "sampled" if states is None else "exact",
        round(total) if states is None else None,
        seed,
        states,
        sides,
        fighters,
        tally.draws / total,
        tally.undecided / total,
        tuple(weight / total for weight in tally.lengths),
        assumptions,
        rules_of(fight).rounds_word,
        settled=frozenset(f.who for f in fighters if fight.fate(f.who) in (DEAD, FLED)),
    )


def sampled_odds(fight: Fight, sample: Sample, assumptions: Assumptions, seed: int) -> Odds:
    odds = odds_of(fight, sample.tally, assumptions, seed=seed)
    outcomes = [
        (DRAW, odds.draw),
        (UNDECIDED, odds.undecided),
        *enumerate(s.win for s in odds.sides),
    ]
    worths = [(side.loses_anyone, sample.worth_of_risk(n)) for n, side in enumerate(odds.sides)]
    worths += [(chance, sample.worth_of_outcome(result)) for result, chance in outcomes]
    return replace(odds, sharpened=tuple(pair for pair in worths if pair[1] != sample.fights))


def _fate_row(like: Sequence[FighterOdds]) -> FateRow:
    name: Text = like[0].name
    if len(like) > 1:
        name = Message("{name} ×{n}, each", name=like[0].kind, n=len(like))
    figures = ((f.dead, f.lost, f.fled, f.health_in_victory or 0.0) for f in like)
    return FateRow(name, *(sum(column) / len(like) for column in zip(*figures, strict=True)))


def _mean(shares: Sequence[float | None]) -> float | None:
    known = [share for share in shares if share is not None]
    return sum(known) / len(known) if known else None
