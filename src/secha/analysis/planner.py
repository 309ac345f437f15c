"""Best play: each state's worth, found backward from the round limit."""

from typing import Final, final

from mypy_extensions import i64

from secha.analysis.graph import Graph, Move, Node
from secha.analysis.solver import Arrival
from secha.core.fight import DEAD, Fight
from secha.core.tally import is_lost

TIE: Final = 1e-12
_SETTLED: Final = 1e-8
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
            if member.side == side and fight.fate(who) != DEAD
        ]

    def won(self, fight: Fight) -> bool:
        return fight.result == self.side

    def survived(self, fight: Fight) -> bool:
        won = self.won(fight)
        return not any(is_lost(fight.fate(who), won) for who in self._living)

    def score(self, win: float, survive: float) -> float:
        return survive + _WIN_IN_SURVIVAL * win if self.cautious else win


@final
class Worth:
    """What a move leads to: two chances, and the mean number of rounds still to come."""

    def __init__(self) -> None:
        self.win = 0.0
        self.survive = 0.0
        self.rounds = 0.0

    def weigh(self, move: Move) -> "Worth":
        win, survive, rounds = 0.0, 0.0, 0.0
        for edge in move.edges:
            node = edge.node
            win += edge.chance * node.win
            survive += edge.chance * node.survive
            rounds += edge.chance * node.rounds
        self.win, self.survive, self.rounds = win, survive, rounds
        return self


@final
class Planner:
    """Chooses the move at every choice of a graph, for each number of rounds that may be left."""

    def __init__(self, graph: Graph, stakes: Stakes) -> None:
        self.worths: dict[Arrival, list[Worth]] = {}
        """Of every move, at each of the choices that were asked about."""
        self.horizon: i64 = 0
        """With more rounds left than this, their number makes no difference."""
        self._graph = graph
        self._stakes = stakes
        self._layout = graph.layout()
        self._worth = Worth()

    def plan(self, asked_about: list[Arrival]) -> None:
        """Afterwards, the root holds its worth under best play."""
        self._value_the_stops()
        last = self._graph.rounds_left()
        pending = sorted(asked_about, key=lambda arrival: -int(arrival.rounds_left))
        settled = False
        while True:
            self._graph.budget.report()
            for node in self._layout.steps:
                self._value(node)
            done = settled or self.horizon >= last
            while pending and (done or pending[-1].rounds_left == self.horizon):
                arrival = pending.pop()
                self.worths[arrival] = [Worth().weigh(move) for move in arrival.node.moves]
            if done:
                return
            settled = self._add_a_round() * float(last - self.horizon) < _SETTLED
            self.horizon += 1

    def _value_the_stops(self) -> None:
        for node in self._layout.endings + self._layout.rests:
            fight = node.fight
            assert fight is not None
            node.win = 1.0 if self._stakes.won(fight) else 0.0
            node.survive = 1.0 if self._stakes.survived(fight) else 0.0
            node.rounds = 0.0

    def _add_a_round(self) -> float:
        """Move the limit one round further off. Returns the most that any chance changed."""
        change = 0.0
        for rest in self._layout.rests:
            begun = rest.next_round
            if begun is not None and begun.moves:
                change = max(change, abs(begun.win - rest.win) + abs(begun.survive - rest.survive))
                rest.win, rest.survive, rest.rounds = begun.win, begun.survive, begun.rounds + 1.0
        return change

    def _value(self, node: Node) -> None:
        """Ties go to the sooner end: a side that could always win later would never do it."""
        chosen: Move | None = None
        top = 0.0
        for move in node.moves:
            worth = self._worth.weigh(move)
            score = self._stakes.score(worth.win, worth.survive)
            sooner = score > top - TIE and worth.rounds < node.rounds - TIE
            if chosen is None or score > top + TIE or sooner:
                chosen, top = move, max(score, top)
                node.win, node.survive, node.rounds = worth.win, worth.survive, worth.rounds
        choosing = node.choosing
        if choosing is not None and chosen is not None:
            made = choosing.moves_by_time
            if self.horizon == 0:
                made.clear()
            if not made or made[-1][1] is not chosen:
                made.append((self.horizon, chosen))
