"""Solving a fight for both sides at once, within a budget."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from secha.analysis.assumptions import rules_of
from secha.analysis.exact.budget import Budget, TooLargeError, cost_of_a_run
from secha.analysis.exact.graph import Node
from secha.analysis.exact.solving import MOST_MEGABYTES, Problem, collector_paused
from secha.analysis.perfect.arrays import SIDES, SIGNS, Arrays, Floats, Strategy
from secha.analysis.perfect.backward import Backward, Worths
from secha.analysis.perfect.contest import Contest, Dilemma
from secha.analysis.perfect.forward import Arrival, Course, Start
from secha.core.exact import position
from secha.core.fight import Fight
from secha.core.messages import Message, Percent, Text

# Amounts of work: see `cost_of_a_run`.
ENOUGH = 6_000_000
"""Past this, choices that only a mistake leads to are left to the rule set's tactics."""
_BEFORE_WEIGHING = 500_000
"""Up to this, choices are opened as they come: the smallest duels are then complete."""
_MOST_WORK = 3
"""Times `ENOUGH`. Half of it may go on the choices that perfect play itself comes to."""
_WAYS_FORESEEN = 6
_ROUNDS_WEIGHED = 30
"""While the graph grows, the limit is taken to be no further off."""
_EDGES_PER_WORK = 100
"""In one pass over the arrays."""
_RUNS_PER_NEW_CELL = 3
"""With the states that it brings."""
_ENOUGH_MEMORY, _MOST_MEMORY = 0.65, 0.75
"""The graph's share. The arrays need the rest."""
_MORE_UNWEIGHED = 0.02
"""A fight that has strayed so far from what was foreseen is solved again."""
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
    unweighed: float
    """The share of the choices in its own play at which only the tactics' moves were."""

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

    @cached_property
    def strategies(self) -> list[Strategy]:
        """Its own, since another thread's fight may share the solution."""
        return [strategy.copy() for strategy in self.solved.strategies]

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
                "There were too many ways to play to try them all, so an unusual move may still "
                "gain several points. Of the choices in the play found, {share} were weighed "
                "in full.",
                share=Percent(round(1 - self.solved.unweighed, 3)),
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
            enemy = self.strategies[1 - side]
            worths, _ = self.backward.best_reply(payoffs, side, enemy, untried)
            gains.append(SIGNS[side] * (self.worth(worths) - value))
        return max(gains)


def solved_game(problem: Problem, enough: int = ENOUGH, megabytes: int = MOST_MEGABYTES) -> Game:
    """The fight of two sides, solved. Raises `TooLargeError` if it is hopeless.

    It starts from the moves of the rule set's tactics, and opens choice after choice to every
    legal move, until none is left or `enough` work is done.
    """
    fight = problem.fight
    if len(fight.lineup.sides) != 2:
        raise TooLargeError
    guides = [rules_of(fight).tactics[name] for name in _guide_names(fight)]
    work = _MOST_WORK * max(enough, ENOUGH)
    budget = problem.budget(work, _WAYS_FORESEEN, megabytes)
    # A team's cells multiply as the search goes on; a duel's only add up.
    for_guided = work // (7 if len(fight.lineup.members) == 2 else 20)
    contest = Contest(
        fight, guides, budget, for_guided // (_RUNS_PER_NEW_CELL * cost_of_a_run(fight))
    )
    with collector_paused():
        try:
            contest.grow(problem.beginnings())
            _open(contest, contest.choices, min(_BEFORE_WEIGHING, enough))
            while not _is_complete(contest) and _open_more(contest, enough, work // 2):
                pass
            arrays, start = Arrays(contest), _start_of(contest)
            backward = Backward(arrays, start.rounds_left, budget.report)
            worths, strategies = backward.equilibrium(arrays.payoffs(margin))
            complete = _is_complete(contest)
            unweighed = 0.0 if complete else _unweighed(arrays, start, strategies, budget.report)
        except BaseException:
            contest.dismantle()
            raise
    solved = Equilibrium(contest, arrays, strategies, worths, complete, unweighed)
    return Game(solved, fight, start, budget.report)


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
    tick = problem.budget(ENOUGH).report
    game = Game(solved, fight, start, tick)
    if not solved.complete:
        unweighed = _unweighed(solved.arrays, start, game.strategies, tick)
        if unweighed > solved.unweighed + _MORE_UNWEIGHED:
            return None
    return game


def _guide_names(fight: Fight) -> list[str]:
    """Of options that are as good the first is taken, so the usual tactic's leads."""
    return sorted(rules_of(fight).tactics, key=lambda name: name != "seasoned")


def _start_of(contest: Contest) -> Start:
    return Start({contest.root.number: 1.0}, contest.round, contest.rounds_left())


def _is_complete(contest: Contest) -> bool:
    return all(node.is_open() for node in contest.choices)


def _open(
    contest: Contest, nodes: Iterable[Node], work: int, memory: float = _ENOUGH_MEMORY
) -> bool:
    """Until so much work is done, or that share of the memory held. Says whether it opened any."""
    budget, opened = contest.budget, False
    for node in nodes:
        if budget.spent > work or budget.share_of_memory() > memory:
            break
        opened |= not node.is_open()
        contest.open(node)
    return opened


def _open_more(contest: Contest, enough: int, most: int) -> bool:
    """Open what the best play so far comes to, and more if all may fit. False once done.

    To open only some of the rest does harm: a side then counts on an enemy whose answers are
    still only his tactics', and can be lured there.
    """
    budget, arrays = contest.budget, Arrays(contest)
    rounds = min(contest.rounds_left(), _ROUNDS_WEIGHED)
    edges = sum(len(layer.targets) for layer in arrays.layers)
    backward = Backward(arrays, rounds, partial(budget.spend, edges // _EDGES_PER_WORK))
    _, strategies = backward.equilibrium(arrays.payoffs(margin), roughly=True)
    start = _start_of(contest)._replace(rounds_left=rounds)
    visits = Course(arrays, start, strategies, budget.report, _SELDOM).visits
    opened = _open(contest, _unopened(arrays, visits), most, _MOST_MEMORY)
    if _may_all_fit(contest, enough - int(budget.spent)):
        opened |= _open(contest, contest.choices, min(2 * budget.spent, enough))
    return opened and budget.spent <= most and budget.share_of_memory() <= _MOST_MEMORY


def _may_all_fit(contest: Contest, work: float) -> bool:
    each = _RUNS_PER_NEW_CELL * int(cost_of_a_run(contest.start))
    for node in contest.choices:
        if isinstance(dilemma := node.choosing, Dilemma) and not dilemma.is_open:
            work -= each * dilemma.cells_when_open()
            if work < 0:
                return False
    return True


def _unweighed(
    arrays: Arrays, start: Start, strategies: list[Strategy], tick: Callable[[], None]
) -> float:
    visits = Course(arrays, start, strategies, tick, _SELDOM).visits
    closed = [node.number for node in _unopened(arrays, visits, 0.0)]
    return float(visits[closed].sum() / visits.sum()) if closed else 0.0


def _unopened(arrays: Arrays, visits: Floats, seldom: float = _SELDOM) -> list[Node]:
    """The most visited first."""
    met = np.flatnonzero(visits > seldom)
    nodes = (arrays.nodes[state] for state in met[np.argsort(-visits[met], kind="stable")].tolist())
    return [node for node in nodes if not node.is_open()]
