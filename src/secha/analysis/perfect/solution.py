"""A solved fight as a value: what it is worth, what to play now, and what it says of the game."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from secha.analysis.assumptions import Assumptions, assumed, rules_of
from secha.analysis.exact.budget import TooLargeError
from secha.analysis.exact.solving import MOST_MEGABYTES, Problem
from secha.analysis.perfect.arrays import SIDES
from secha.analysis.perfect.forward import Arrival, Course
from secha.analysis.perfect.game import ENOUGH, Game, solved_game
from secha.analysis.perfect.uses import Use, uses_of
from secha.analysis.perfect.wording import orders_text, position_text
from secha.analysis.progress import OnProgress
from secha.analysis.results import Odds, odds_of
from secha.analysis.resuming import known_so_far, resumed
from secha.analysis.tactics import PERFECT, expected_tactics
from secha.core.asking import OpenStep
from secha.core.errors import SechaError
from secha.core.fight import Fight
from secha.core.lineup import Json
from secha.core.messages import Message, Percent, Text, in_both_languages, say
from secha.core.names import Name

_THOROUGHLY = 5
_NEGLIGIBLE = 1e-9
_FEWEST_ROUNDS = 20
"""With fewer left, any fight may outlast them."""
_STANDSTILL = 0.75
"""The share of fights that outlast the second quarter of the time, of those that reach it."""
_WORTH_TELLING = 0.01


class Option(NamedTuple):
    action: Name
    chance: float
    value: float
    """The first side's, against the other's mixture."""

    def to_json(self) -> Json:
        return self._asdict() | {"action": say(self.action)}


@dataclass(frozen=True)
class Decision:
    """A choice of one side, or of both at once."""

    round: int
    when: Name
    position: Name
    chance: float
    """That the choice arises just so."""
    options: tuple[tuple[Option, ...], ...]
    """Each side's, the likeliest first; none if it has no choice here."""
    table: tuple[tuple[float, ...], ...]
    """The first side's value, for each of its options against each of the other's."""

    def to_json(self, sides: list[str]) -> Json:
        options = ([option.to_json() for option in own] for own in self.options)
        return {
            "round": self.round,
            "position": say(self.position),
            "chance": self.chance,
            "options": dict(zip(sides, options, strict=True)),
            "table": list(map(list, self.table)),
        }


@dataclass(frozen=True)
class Solution:
    """Frozen and picklable. What there is of each side is in file order."""

    value: float
    """The first side's chance to win less its chance to lose."""
    exploitability: float
    """The most that either side could gain by another way to play."""
    complete: bool
    """Whether every way was tried. If not, `exploitability` is only a bound, and a loose one."""
    odds: Odds
    next_choices: tuple[Decision | None, ...]
    """Each side's, as it most likely arises."""
    uses: tuple[tuple[Use, ...], ...]
    stalemate: float
    """The chance that the sides keep each other off until time is nearly up, or for good."""
    choices: int
    mixed: int
    """The positions with a choice to make, and those of them that call for a mixture."""

    @property
    def win(self) -> dict[str, float]:
        return self.odds.win

    @property
    def strategy(self) -> dict[str, dict[str, float]]:
        """For each side, the chance of each action that it takes at its next choice."""
        return {name: _mixture(self._played(side)) for side, name in enumerate(self.win)}

    @property
    def assumptions(self) -> Assumptions:
        return self.odds.assumptions

    @property
    def decisions(self) -> list[Decision]:
        """The `next_choices`, each once, the sooner first."""
        distinct = dict.fromkeys(one for one in self.next_choices if one)
        return sorted(distinct, key=lambda one: (one.round, -one.chance))

    def stalemate_text(self) -> Text:
        if self.stalemate < _WORTH_TELLING:
            return ""
        figures = {"stalls": Percent(self.stalemate, 0), "open": Percent(self.odds.undecided, 0)}
        if self.stalemate > 0.5:
            return Message(
                "Perfect play is a stalemate: neither side can force the fight on terms that it "
                "can afford. {stalls} of fights stand still until time runs short, and {open} stay "
                "undecided.",
                **figures,
            )
        return Message(
            "{stalls} of fights come to a stalemate on the way, and {open} stay undecided.",
            **figures,
        )

    def to_json(self) -> Json:
        sides = list(self.win)
        strategy = {
            name: [{"action": say(one.action), "chance": one.chance} for one in self._played(side)]
            for side, name in enumerate(sides)
        }
        uses = ([use.to_json() for use in own] for own in self.uses)
        return {
            "value": self.value,
            "exploitability": self.exploitability,
            "win": self.win,
            "strategy": strategy,
            "draw": self.odds.draw,
            "undecided": self.odds.undecided,
            "stalemate": self.stalemate,
            "rounds": self.odds.rounds,
            "complete": self.complete,
            "states": self.odds.states,
            "choices": self.choices,
            "mixed": self.mixed,
            "decisions": [decision.to_json(sides) for decision in self.decisions],
            "uses": dict(zip(sides, uses, strict=True)),
        } | self.assumptions.to_json()

    def _played(self, side: int) -> list[Option]:
        decision = self.next_choices[side]
        return [option for option in decision.options[side] if option.chance] if decision else []


def _mixture(options: list[Option]) -> dict[str, float]:
    """Two weapons may bear one name."""
    names = [say(option.action) for option in options]
    return {
        name: sum(one.chance for one, own in zip(options, names, strict=True) if own == name)
        for name in names
    }


def solve(
    fight: Fight,
    *,
    thorough: bool = False,
    step: OpenStep | None = None,
    progress: OnProgress | None = None,
) -> Solution:
    """The equilibrium of a fight of two sides. Raises `SechaError` if it is too large.

    - `thorough`: spend up to five times the work and memory on trying ways to play.
    - `step`: as for `odds`. Declarations that are still hidden do not count.
    """
    if len(fight.lineup.sides) != 2:
        cause = Message(
            "only a fight of two sides can be solved, and this has {n}", n=len(fight.lineup.sides)
        )
        raise SechaError(cause)
    names = [PERFECT, PERFECT]
    answers = known_so_far(fight, step)
    problem = Problem(fight, expected_tactics(fight, names), resumed(answers), progress)
    scale = _THOROUGHLY if thorough else 1
    try:
        game = solved_game(problem, scale * ENOUGH, scale * MOST_MEGABYTES)
    except TooLargeError:
        raise SechaError(
            Message(
                "this fight has too many positions and orders to solve for both sides within about "
                "{megabytes} MB; try fewer fighters or less gear, or use advise",
                megabytes=scale * MOST_MEGABYTES,
            )
        ) from None
    strategies = game.strategies
    course = game.course(strategies)
    tally, assumptions = course.tally(fight), assumed(fight, names, game.remarks())
    arrivals = (game.first_choice(side, strategies) for side in SIDES)
    return Solution(
        game.worth(game.solved.worths),
        game.exploitability(),
        game.solved.complete,
        odds_of(fight, tally, assumptions, states=len(game.arrays.nodes)),
        tuple(arrival and _decision(game, arrival) for arrival in arrivals),
        tuple(uses_of(game, course, side) for side in SIDES),
        _stalemate(course, game.start.rounds_left),
        len(game.solved.contest.choices),
        _mixed(game),
    )


def _decision(game: Game, arrival: Arrival) -> Decision:
    state, rounds_left, chance = arrival
    arrays, dilemma = game.arrays, game.arrays.dilemma(state)
    table = arrays.table(state, game.solved.worths.at(rounds_left))
    mixtures = [game.strategies[s].at(rounds_left)[arrays.options_of(state, s)] for s in SIDES]
    mixtures = [np.where(mixture > _NEGLIGIBLE, mixture, 0.0) for mixture in mixtures]
    values = table @ mixtures[1], mixtures[0] @ table
    order = np.lexsort((-values[0], -mixtures[0])), np.lexsort((values[1], -mixtures[1]))

    def options(side: int) -> tuple[Option, ...]:
        menu = dilemma.menus[side]
        if menu.crossroads is None:
            return ()
        labels = [in_both_languages(orders_text(one, menu.crossroads)) for one in menu.options]
        chances, worths = mixtures[side].tolist(), values[side].tolist()
        return tuple(Option(labels[n], chances[n], worths[n]) for n in order[side])

    number = game.fight.round_limit - rounds_left
    return Decision(
        number,
        in_both_languages(rules_of(game.fight).round_name(number)),
        in_both_languages(position_text(dilemma.crossroads.fight, game.fight)),
        round(chance, 9),
        (options(0), options(1)),
        tuple(map(tuple, table[np.ix_(*order)].tolist())),
    )


def _stalemate(course: Course, rounds_left: int) -> float:
    """What is still going on when half the time is gone, unless it is merely a long fight."""
    if rounds_left < _FEWEST_ROUNDS or len(course.going_on) <= rounds_left // 2:
        return 0.0
    earlier, later = course.going_on[rounds_left // 4], course.going_on[rounds_left // 2]
    return min(later, 1.0) if later > _STANDSTILL * earlier else 0.0


def _mixed(game: Game) -> int:
    chances = [strategy.at(game.start.rounds_left) for strategy in game.strategies]
    count = 0
    for layer in (layer for layer in game.arrays.layers if layer.options):
        tops = (
            runs.most(chances[side][span]) for side, (runs, _, span) in enumerate(layer.options)
        )
        count += int(np.count_nonzero(np.minimum(*tops) < 1 - _NEGLIGIBLE))
    return count
