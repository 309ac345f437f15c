"""The tactics that a fight's sides play: those of its rule set, `best` and `perfect`.

`best` is solved play for a win against the other sides' tactics. An enemy who also plays `best`
is expected to play `seasoned`. In a fight too large to solve, `best` itself plays `seasoned`.

When a person or an override takes the fight where the plan did not foresee, it plans again. Where
another `best` does so, it plays `seasoned`: there is no end to outguessing each other.

`perfect` is the equilibrium of `analysis.perfect`, which expects nothing of the enemy.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from random import Random
from typing import TYPE_CHECKING, TypeAlias

from secha.analysis.assumptions import rules_of, tactic_word
from secha.analysis.progress import OnProgress
from secha.analysis.resuming import FirstStep
from secha.core.actions import Action, Ask
from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.fight import Fight, Tactic
from secha.core.generator import fresh_seed
from secha.core.messages import Message, Text, joined, say
from secha.core.names import fold
from secha.core.protocol import SOLVED, RuleSet

if TYPE_CHECKING:
    from secha.analysis.exact.best_play import Plan
    from secha.analysis.exact.solving import Problem
    from secha.analysis.perfect.arrays import Strategy
    from secha.analysis.perfect.game import Game
    from secha.analysis.perfect.playing import Luck

BEST, PERFECT = SOLVED
DEFAULT = "seasoned"

TacticNames: TypeAlias = Mapping[str, str] | Sequence[str] | None
"""Tactics by side: `{"Party": "best"}`, or one for each side in file order. None: their own."""


def tactic_names(rules: RuleSet) -> list[str]:
    return [*rules.tactics, *SOLVED]


def find_tactic(rules: RuleSet, typed: str) -> str:
    """The name of the tactic that was typed, or a `SechaError` that lists those there are."""
    known = tactic_names(rules)
    if typed in known:  # without loading the Russian catalogue
        return typed
    for name in known:
        if fold(typed) in (fold(name), fold(say(tactic_word(name), "ru")).partition(" (")[0]):
            return name
    cause = Message(
        "there is no tactic “{name}” (the tactics: {known})",
        name=clipped(typed),
        known=joined(known),
    )
    raise SechaError(with_suggestion(cause, typed, known))


def names_by_side(
    fight: Fight, tactics: TacticNames = None, usual: Sequence[str] = ()
) -> list[str]:
    """The name of each side's tactic: the one given, or else the `usual`, or else its own."""
    lineup = fight.lineup
    names = list(usual) or [side.get("tactic", DEFAULT) for side in lineup.sides]
    if isinstance(tactics, Mapping):
        for side, name in tactics.items():
            names[lineup.find_side(side)] = name
    elif isinstance(tactics, str):
        names = [tactics] * len(names)
    elif tactics is not None:
        if len(tactics) != len(names):
            raise SechaError(Message("give one tactic for each side"))
        names = list(tactics)
    return [find_tactic(rules_of(fight), name) for name in names]


def expected_tactics(fight: Fight, names: Sequence[str]) -> list[Tactic]:
    """What a side that plans expects of each side."""
    return [rules_of(fight).tactics[DEFAULT if name in SOLVED else name] for name in names]


def tactics_for(
    fight: Fight,
    tactics: TacticNames = None,
    *,
    luck: "Luck | None" = None,
    warn: Callable[[Text], None] | None = None,
    first_step: FirstStep | None = None,
    progress: OnProgress | None = None,
) -> list[Tactic]:
    """A tactic for each side, to play this fight on from where it stands.

    The call is cheap. `best` and `perfect` solve the fight when first asked for a choice, which may
    take seconds, so keep the list for the whole fight. They tell `warn` if it is too large.
    """
    names = names_by_side(fight, tactics)
    expected = expected_tactics(fight, names)

    def unsolved(side: int) -> Tactic:
        if names[side] == BEST:
            return Best(fight.copy(), side, names, warn, first_step, progress)
        if names[side] == PERFECT and warn:
            warn(given_up(fight, side, PERFECT))
        return expected[side]

    def of_side(side: int) -> Tactic:
        if PERFECT not in names or names[side] not in SOLVED:
            return unsolved(side)
        from secha.analysis.exact.solving import Problem
        from secha.analysis.perfect.playing import Solved

        problem = Problem(fight.copy(), expected, first_step, progress)
        strategy = partial(strategy_of, side=side, name=names[side])
        return Solved(
            problem, side, strategy, luck or luck_from(fresh_seed()), partial(unsolved, side)
        )

    return [of_side(side) for side in range(len(names))]


def game_if_solvable(problem: "Problem", names: list[str], remarks: list[Text]) -> "Game | None":
    """The game that `perfect` plays. If there is none, `names` and `remarks` say so."""
    from secha.analysis.exact.budget import TooLargeError
    from secha.analysis.perfect.game import game_for

    try:
        game = game_for(problem)
    except TooLargeError:
        for side in (side for side, name in enumerate(names) if name == PERFECT):
            remarks.append(given_up(problem.fight, side, PERFECT))
            names[side] = DEFAULT
        return None
    remarks += game.remarks()
    return game


def strategy_of(game: "Game", side: int, name: str) -> "Strategy":
    """Any tactic's play in a solved game. `best` expects a perfect enemy."""
    from secha.analysis.perfect.playing import reply_to_perfect

    if name == BEST:
        return reply_to_perfect(game, side, lambda fight: fight.result == side)
    return game.strategies[side] if name == PERFECT else game.guided(side, name)


def luck_from(seed: int) -> "Luck":
    """One draw after another, apart from the seed's dice."""
    draws = Random(f"mixing {seed}")
    return lambda fight, side: draws.random()


def given_up(fight: Fight, side: int, tactic: str = BEST) -> Text:
    name = fight.lineup.side_name(side)
    if tactic == PERFECT and len(fight.lineup.sides) != 2:
        return Message(
            "“perfect” needs a fight of two sides: {side} — seasoned instead.", side=name
        )
    return Message(
        "The fight is too large to solve for “{tactic}”: {side} — seasoned instead.",
        tactic=tactic,
        side=name,
    )


class Best(Tactic):
    def __init__(
        self,
        start: Fight,
        side: int,
        names: Sequence[str],
        warn: Callable[[Text], None] | None,
        first_step: FirstStep | None,
        progress: OnProgress | None,
    ) -> None:
        self._start = start
        self._side = side
        self._expected = expected_tactics(start, names)
        self._warn = warn
        self._first_step = first_step
        self._progress = progress
        self._alone = names.count(BEST) == 1

    @cached_property
    def plan(self) -> "Plan | None":
        """None if the fight is too large."""
        from secha.analysis.exact.best_play import planned
        from secha.analysis.exact.budget import TooLargeError
        from secha.analysis.exact.planner import Stakes
        from secha.analysis.exact.solving import QUICK_PLAN, Problem

        problem = Problem(self._start, self._expected, self._first_step, self._progress)
        try:
            return planned(problem, Stakes(self._start, self._side, False), QUICK_PLAN)
        except TooLargeError:
            if self._warn:
                self._warn(given_up(self._start, self._side))
            return None

    def choose(self, fight: Fight, ask: Ask, who: int, other: int) -> Action:
        orders = self._orders(fight)
        return orders.get(who) or self._expected[self._side].choose(fight, ask, who, other)

    def declare(self, fight: Fight, team: list[int], plans: list[Action]) -> None:
        if orders := self._orders(fight):
            plans.extend(orders[who] for who in team)
        else:
            self._expected[self._side].declare(fight, team, plans)

    def _orders(self, fight: Fight) -> dict[int, Action]:
        if self._alone and self.plan and not self.plan.foresees(fight):
            self._start, self._first_step = fight.copy(), None
            del self.plan
        if self.plan is None:
            return {}
        # Against another plan the fight is solved anew, in states that leave out the round.
        now = fight if self._alone else self._start
        orders = self.plan.orders(fight, self._start.round_limit - now.round)
        return {action.actor: action for action in orders}
