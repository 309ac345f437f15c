"""Best play: each state's worth, found backward from the round limit."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from secha.analysis.exact.graph import Graph, Move, Node
from secha.analysis.exact.solver import Arrival
from secha.core.fight import DEAD, Fight
from secha.core.native import i64
from secha.core.tally import is_lost

TIE: Final = 1e-12
_SETTLED: Final = 1e-8
_ROUGHLY: Final = 1e-3
_WIN_IN_SURVIVAL: Final = 1e-7
"""What a win adds to surviving: just enough to choose between ways that are as safe."""


@final
class Stakes:
    """What one side stands to win and to lose. It survives if nobody now alive is lost."""

    def __init__(self, fight: Fight, side: i64, cautious: bool) -> None:
        self.side: i64 = side
        self.cautious = cautious
        """Whether the goal is to survive, not to win."""
        self._living = [
            who
            for who, member in enumerate(fight.lineup.members)
            if member.side == side and member.summoner is None and fight.fate(who) != DEAD
        ]

    def won(self, fight: Fight) -> bool:
        return fight.result == self.side

    def survived(self, fight: Fight) -> bool:
        won = self.won(fight)
        return not any(is_lost(fight, who, fight.final_fate(who), won) for who in self._living)

    def score(self, win: float, survive: float) -> float:
        return survive + _WIN_IN_SURVIVAL * win if self.cautious else win


@final
@mypyc_attr(acyclic=True)
class Worth:
    """What a state or a move leads to: two chances, and the mean number of rounds still to come."""

    def __init__(self, win: float, survive: float, rounds: float) -> None:
        self.win = win
        self.survive = survive
        self.rounds = rounds


# The graph is gone through once for every round. Laid out afresh in these small objects, in the
# order of reading, it stays in the processor's cache, which makes that many times quicker.


@final
@mypyc_attr(acyclic=True)
class _Term:
    """An edge. A state's are consecutive, move after move."""

    def __init__(self, worth: Worth, chance: float, ends_move: bool) -> None:
        self.worth = worth
        self.chance = chance
        self.ends_move = ends_move


@final
@mypyc_attr(acyclic=True)
class _State:
    def __init__(self, node: Node, worth: Worth) -> None:
        self.node = node
        self.worth = worth
        self.moves: i64 = len(node.moves)
        self.chosen: i64 = -1


@final
class Planner:
    """Chooses the move at every choice of a graph, for each number of rounds that may be left."""

    def __init__(self, graph: Graph, stakes: Stakes) -> None:
        self.worth = Worth(0.0, 0.0, 0.0)
        """Of the whole fight, under best play."""
        self.worths: dict[Arrival, list[Worth]] = {}
        """Of every move, at each of the choices that were asked about."""
        self.horizon: i64 = 0
        """With more rounds left than this, their number makes no difference."""
        self._graph = graph
        self._stakes = stakes
        self._worth_of: dict[Node, Worth] = {}
        self._states: list[_State] = []
        self._terms: list[_Term] = []
        self._rests: list[tuple[Worth, Worth]] = []

    def plan(self, asked_about: list[Arrival], roughly: bool = False) -> None:
        self._lay_out()
        self.horizon = 0
        last = self._graph.rounds_left()
        pending = sorted(asked_about, key=lambda arrival: -int(arrival.rounds_left))
        settled = False
        while True:
            self._graph.budget.report()
            self._choose_moves()
            done = settled or self.horizon >= last
            while pending and (done or pending[-1].rounds_left == self.horizon):
                arrival = pending.pop()
                self.worths[arrival] = [self._weigh(move) for move in arrival.node.moves]
            if done:
                break
            change = self._add_a_round()
            settled = (
                change < _ROUGHLY if roughly else change * float(last - self.horizon) < _SETTLED
            )
            self.horizon += 1
        self.worth = self._worth_of[self._graph.root]
        self._worth_of, self._states, self._terms, self._rests = {}, [], [], []

    def _lay_out(self) -> None:
        layout = self._graph.layout()
        worth_of = self._worth_of
        for node in layout.endings + layout.rests:
            fight = node.fight
            assert fight is not None
            won, survived = self._stakes.won(fight), self._stakes.survived(fight)
            worth_of[node] = Worth(1.0 if won else 0.0, 1.0 if survived else 0.0, 0.0)
        for node in layout.steps:
            worth = worth_of[node] = Worth(0.0, 0.0, 0.0)
            self._states.append(_State(node, worth))
            for move in node.moves:
                last = move.edges[-1]
                for edge in move.edges:
                    self._terms.append(_Term(worth_of[edge.node], edge.chance, edge is last))
        for node in layout.rests:
            if node.next_round is not None and node.next_round.moves:
                self._rests.append((worth_of[node], worth_of[node.next_round]))

    def _choose_moves(self) -> None:
        """Ties go to the sooner end: a side that could always win later would never do it."""
        terms = self._terms
        at: i64 = 0
        for state in self._states:
            best = state.worth
            top = -1.0
            chosen: i64 = -1
            for move in range(state.moves):
                win, survive, rounds = 0.0, 0.0, 0.0
                while True:
                    term = terms[at]
                    at += 1
                    win += term.chance * term.worth.win
                    survive += term.chance * term.worth.survive
                    rounds += term.chance * term.worth.rounds
                    if term.ends_move:
                        break
                score = self._stakes.score(win, survive)
                if score > top + TIE or (score > top - TIE and rounds < best.rounds - TIE):
                    chosen, top = move, max(score, top)
                    best.win, best.survive, best.rounds = win, survive, rounds
            if chosen != state.chosen:
                self._record(state, chosen)

    def _record(self, state: _State, chosen: i64) -> None:
        state.chosen = chosen
        choosing = state.node.choosing
        if choosing is not None:
            if self.horizon == 0:
                choosing.moves_by_time.clear()
            choosing.moves_by_time.append((self.horizon, state.node.moves[chosen]))

    def _add_a_round(self) -> float:
        """Move the limit one round further off. Returns the most that any chance changed."""
        change = 0.0
        for rest, begun in self._rests:
            change = max(change, abs(begun.win - rest.win) + abs(begun.survive - rest.survive))
            rest.win, rest.survive, rest.rounds = begun.win, begun.survive, begun.rounds + 1.0
        return change

    def _weigh(self, move: Move) -> Worth:
        total = Worth(0.0, 0.0, 0.0)
        for edge in move.edges:
            worth = self._worth_of[edge.node]
            total.win += edge.chance * worth.win
            total.survive += edge.chance * worth.survive
            total.rounds += edge.chance * worth.rounds
        return total
