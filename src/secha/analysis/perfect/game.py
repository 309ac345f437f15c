"""Solving a fight for both sides at once, within a budget."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from secha.analysis.assumptions import rules_of
from secha.analysis.exact.budget import Budget, TooLargeError, cost_of_a_run
from secha.analysis.exact.graph import Node
from secha.analysis.exact.solving import MOST_MEGABYTES, THOROUGH, Problem, collector_paused
from secha.analysis.perfect.arrays import SIDES, SIGNS, Arrays, Floats, Strategy
from secha.analysis.perfect.backward import Backward, Worths
from secha.analysis.perfect.contest import Contest
from secha.analysis.perfect.forward import Arrival, Course, Start
from secha.core.exact import position
from secha.core.fight import Fight
from secha.core.messages import Message, Text

# Amounts of work: see `cost_of_a_run`.
ENOUGH = 6_000_000
"""Past this, choices that only a mistake leads to are left to the rule set's tactics."""
_BEFORE_WEIGHING = 2_000_000
"""Up to this, choices are opened as they come: most duels are then complete."""
_WAYS_FORESEEN = 12
_RUNS_PER_CELL = 4
_MOST_MEMORY = 0.7
"""The graph's share. The arrays need the rest."""
_STRAY = 0.3
_NEARLY = 0.08
"""An option that looks worse by this much is strayed to e times less often."""
_SELDOM = 1e-5
"""Visits to a choice in a fight."""


def margin(fight: Fight) -> float:
    """The first side's payoff: 1 for a win, -1 for a loss, and else 0."""
    return float(fight.result == 0) - float(fight.result == 1)


@dataclass(frozen=True)
class Equilibrium:
    contest: Contest
    arrays: Arrays
    strategies: list[Strategy]
    worths: Worths
    complete: bool
    """Whether every way to play was tried."""

    def __del__(self) -> None:
        self.contest.dismantle()

    def state_of(self, fight: Fight, key: object = None) -> int | None:
        """The number of a fight's state, if all that may follow from it was foreseen."""
        node = self.contest.nodes.get(position(fight) if key is None else key)
        if node is None or fight.round < node.earliest:
            return None
        return node.number


@dataclass(frozen=True)
class Game:
    """A solved fight, as it stands now."""

    solved: Equilibrium
    fight: Fight
    start: Start
    tick: Callable[[], None]

    @property
    def arrays(self) -> Arrays:
        return self.solved.arrays

    @property
    def backward(self) -> Backward:
        return Backward(self.arrays, self.start.rounds_left, self.tick)

    def remarks(self) -> list[Text]:
        if self.solved.complete:
            return []
        return [
            Message(
                "There were too many ways to play to try them all. Every choice that perfect play "
                "comes to was weighed in full, but not all that an unusual move leads to; so "
                "such a move may still gain several points."
            )
        ]

    def worth(self, worths: Worths) -> float:
        return self.start.worth(worths.at(self.start.rounds_left))

    def course(self, strategies: Sequence[Strategy]) -> Course:
        return Course(self.arrays, self.start, strategies, self.tick)

    def first_choice(self, side: int, strategies: Sequence[Strategy]) -> Arrival | None:
        """A side's next real choice, as it most likely arises."""
        arrays = self.arrays
        stops = np.zeros(len(arrays.nodes), bool)
        for layer in arrays.layers:
            if layer.options:
                stops[layer.states] = layer.options[side].runs.lengths > 1
        arrivals = Course(arrays, self.start, strategies, self.tick, _SELDOM, stops).arrivals
        return max(arrivals, key=lambda arrival: round(arrival.chance, 9), default=None)

    def guided(self, side: int, tactic: str) -> Strategy:
        """The play of one of the rule set's own tactics."""
        arrays, guide = self.arrays, _guide_names(self.fight).index(tactic)
        chances = np.zeros(arrays.option_counts[side])
        for layer in (layer for layer in arrays.layers if layer.options):
            states = range(layer.states.start, layer.states.stop)
            taken = [arrays.dilemma(state).menus[side].guided[guide] for state in states]
            runs, _, span = layer.options[side]
            chances[span][runs.starts + taken] = 1.0
        return Strategy(chances)

    def exploitability(self) -> float:
        """The most that either side's best reply gains, if every move not tried were a sure win."""
        payoffs, value = self.arrays.payoffs(margin), self.worth(self.solved.worths)
        unopened = [node.number for node in self.solved.contest.choices if not node.is_open()]
        gains = [0.0]
        for side in SIDES:
            untried = np.zeros(len(payoffs), bool)
            untried[unopened] = [
                bool(self.arrays.dilemma(n).menus[side].crossroads) for n in unopened
            ]
            enemy = self.solved.strategies[1 - side]
            worths, _ = self.backward.best_reply(payoffs, side, enemy, untried)
            gains.append(SIGNS[side] * (self.worth(worths) - value))
        return max(gains)


def solved_game(problem: Problem, enough: int = ENOUGH, megabytes: int = MOST_MEGABYTES) -> Game:
    """The fight of two sides, solved. Raises `TooLargeError` unless perfect play's choices fit.

    It starts from the moves of the rule set's tactics, and opens choice after choice to every
    legal move, until none is left or `enough` work is done.
    """
    fight = problem.fight
    if len(fight.lineup.sides) != 2:
        raise TooLargeError
    guides = [rules_of(fight).tactics[name] for name in _guide_names(fight)]
    budget = problem.budget(THOROUGH, _WAYS_FORESEEN, megabytes)
    most_cells = max(enough, ENOUGH) // (_RUNS_PER_CELL * cost_of_a_run(fight))
    contest = Contest(fight, guides, budget, most_cells)
    with collector_paused():
        try:
            contest.grow(problem.beginnings())
            _open(contest, contest.choices, min(_BEFORE_WEIGHING, enough))
            while not _is_complete(contest) and _open_more(contest, enough):
                pass
            arrays = Arrays(contest)
            backward = Backward(arrays, contest.rounds_left(), budget.report)
            worths, strategies = backward.equilibrium(arrays.payoffs(margin))
        except BaseException:
            contest.dismantle()
            raise
    solved = Equilibrium(contest, arrays, strategies, worths, _is_complete(contest))
    return Game(solved, fight, _start_of(contest), budget.report)


_latest: list[Equilibrium] = []


def game_for(problem: Problem) -> Game:
    """As `solved_game`; but a fight that goes on, or is taken back, is not solved again."""
    for solved in _latest:
        if game := _taken_up(solved, problem):
            return game
    _latest.clear()
    game = solved_game(problem)
    _latest.append(game.solved)
    game.solved.contest.budget = Budget(problem.fight, 1, 1, lambda done: None)  # holds no caller
    return game


def _taken_up(solved: Equilibrium, problem: Problem) -> Game | None:
    fight, first = problem.fight, solved.contest.start
    alike = (fight.round_limit, fight.playing_on) == (first.round_limit, first.playing_on)
    if not alike or fight.lineup.to_json() != first.lineup.to_json():
        return None
    chances: dict[int, float] = {}
    beginnings = problem.beginnings()
    for branch in beginnings:
        if (state := solved.state_of(branch.fight, branch.key)) is None:
            return None
        chances[state] = branch.chance
    now = beginnings[0].fight.round
    start = Start(chances, now, max(fight.round_limit - now, 0))
    game = Game(solved, fight, start, problem.budget(THOROUGH).report)
    return game if solved.complete or not _unopened(game.arrays, _visits(game)) else None


def _guide_names(fight: Fight) -> list[str]:
    """Of options that are as good the first is taken, so the usual tactic's leads."""
    return sorted(rules_of(fight).tactics, key=lambda name: name != "seasoned")


def _start_of(contest: Contest) -> Start:
    return Start({contest.root.number: 1.0}, contest.round, contest.rounds_left())


def _is_complete(contest: Contest) -> bool:
    return all(node.is_open() for node in contest.choices)


def _open(contest: Contest, nodes: Iterable[Node], until: int) -> None:
    for node in nodes:
        if contest.budget.spent > until or contest.budget.share_of_memory() > _MOST_MEMORY:
            return
        contest.open(node)


def _open_more(contest: Contest, enough: int) -> bool:
    """Open what the best play so far comes to, and what a rival would. False once done."""
    budget, arrays = contest.budget, Arrays(contest)
    backward = Backward(arrays, contest.rounds_left(), budget.report)
    worths, strategies = backward.equilibrium(arrays.payoffs(margin), roughly=True)
    course = partial(Course, arrays, _start_of(contest), tick=budget.report, remainder=_SELDOM)
    needed = _unopened(arrays, course(strategies).visits)
    for node in needed:
        contest.open(node)
    if budget.spent > enough or budget.share_of_memory() > _MOST_MEMORY:
        return bool(needed)
    first, second = (
        _straying(arrays, s, strategies, worths.at(contest.rounds_left())) for s in SIDES
    )
    visits = course([first, strategies[1]]).visits + course([strategies[0], second]).visits
    until = min(2 * budget.spent, enough)
    _open(contest, _unopened(arrays, visits, 0.0), until)
    _open(contest, contest.choices, until)  # which grows as it is read
    return True


def _visits(game: Game) -> Floats:
    return Course(game.arrays, game.start, game.solved.strategies, game.tick, _SELDOM).visits


def _unopened(arrays: Arrays, visits: Floats, seldom: float = _SELDOM) -> list[Node]:
    """The most visited first."""
    met = np.flatnonzero(visits > seldom)
    nodes = (arrays.nodes[state] for state in met[np.argsort(-visits[met], kind="stable")].tolist())
    return [node for node in nodes if not node.is_open()]


def _straying(arrays: Arrays, side: int, strategies: list[Strategy], worths: Floats) -> Strategy:
    """A side's play with a leaning to whatever looks nearly as good, and so may prove better."""
    chances, theirs = (
        one.at(one.horizon).copy() for one in (strategies[side], strategies[1 - side])
    )
    for layer in (layer for layer in arrays.layers if layer.options):
        runs, _, span = layer.options[side]
        merits = layer.against(side, layer.cells(worths), theirs[layer.options[1 - side].span])
        weights = chances[span] + _STRAY * np.exp(
            (merits - runs.most(merits)[runs.owner]) / _NEARLY
        )
        chances[span] = weights / np.add.reduceat(weights, runs.starts)[runs.owner]
    return Strategy(chances)
