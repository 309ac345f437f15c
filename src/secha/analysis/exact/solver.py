"""Exact odds: probability is pushed through the graph, a round at a time."""

from typing import Final, final

from secha.analysis.exact.graph import Graph, Layout, Node
from secha.core.native import i64
from secha.core.tally import Tally, tally_from

REMAINDER: Final = 1e-12
"""The solution stops once the fights still going on have less chance than this."""
_RARE: Final = 1e-5
_DUST: Final = 1e-30
_STANDSTILL: Final = 1e-10


@final
class Arrival:
    """One of the planning side's first choices, when it comes, and with what chance."""

    def __init__(self, node: Node, rounds_left: i64, chance: float) -> None:
        self.node = node
        self.rounds_left: i64 = rounds_left
        self.chance = chance


def solve(graph: Graph, hurry_from: i64 = 0) -> Tally:
    """How the fight ends. A plan, if there is one, changes only in the last `hurry_from` rounds."""
    tally = tally_from(graph.start)
    flow = _Flow(graph, None)
    while True:
        flow.play_round()
        if flow.ended > 0.0:
            tally.count_length(flow.round, flow.ended)
        if flow.going_on < REMAINDER or flow.rounds_left <= 0:
            break
        flow.skip_standstill(hurry_from)
        flow.begin_round()
    stops = flow.layout.endings
    if flow.rounds_left <= 0 and flow.going_on > 0.0:
        tally.count_length(flow.round, flow.going_on)
        stops = stops + flow.layout.rests
    for node in stops:
        if node.fight is not None and node.mass > 0.0:
            tally.count_end(node.fight, node.mass)
    return tally


def first_choices(graph: Graph) -> list[Arrival]:
    """Where the planning side may first have a real choice."""
    arrivals: list[Arrival] = []
    _Flow(graph, arrivals).play_out(REMAINDER)
    return arrivals


def visited_choices(graph: Graph) -> list[tuple[Node, float]]:
    """The choices that the planned play comes to, and how often in a fight; the most first."""
    choices = [(node, node.choosing) for node in graph.choices if node.choosing is not None]
    for _, choosing in choices:
        choosing.visits = 0.0
    _Flow(graph, None).play_out(_RARE)
    choices.sort(key=lambda choice: -choice[1].visits)
    return [(node, choosing.visits) for node, choosing in choices if choosing.visits > 0.0]


@final
class _Flow:
    """Probability on its way through a graph. With `arrivals`, it stops at choices."""

    def __init__(self, graph: Graph, arrivals: list[Arrival] | None) -> None:
        self.layout: Layout = graph.layout()
        self.round: i64 = graph.round
        self.rounds_left: i64 = graph.rounds_left()
        self.ended = 0.0
        """In the round just played."""
        self.going_on = 0.0
        self._budget = graph.budget
        self._arrivals = arrivals
        self._steps = self.layout.steps[::-1]
        self._earlier = [0.0] * len(self.layout.rests)
        for node in self._steps + self.layout.rests + self.layout.endings:
            node.mass = 0.0
        graph.root.mass = 1.0

    def play_out(self, remainder: float) -> None:
        self.play_round()
        while self.going_on >= remainder and self.rounds_left > 0:
            self.skip_standstill(0)
            self.begin_round()
            self.play_round()

    def play_round(self) -> None:
        self._budget.report()
        ended = 0.0
        for node in self._steps:
            mass = node.mass
            node.mass = 0.0
            if mass < _DUST:
                continue
            choosing = node.choosing
            if choosing is None:
                move = node.moves[0]
            elif self._arrivals is None:
                move = choosing.move(self.rounds_left)
                choosing.visits += mass
            else:
                self._arrivals.append(Arrival(node, self.rounds_left, mass))
                continue
            for edge in move.edges:
                reached = edge.node
                reached.mass += mass * edge.chance
                if reached.is_stop and reached.next_round is None:
                    ended += mass * edge.chance
        self.ended = ended
        self.going_on = 0.0
        for rest in self.layout.rests:
            self.going_on += rest.mass

    def begin_round(self) -> None:
        self.round += 1
        self.rounds_left -= 1
        for rest in self.layout.rests:
            if rest.next_round is not None:
                rest.next_round.mass = rest.mass
            rest.mass = 0.0

    def skip_standstill(self, keep: i64) -> None:
        """In a stalemate, jump to the last rounds; by an even number, since parity may matter."""
        if self.round % 2:
            return
        change = 0.0
        for index, rest in enumerate(self.layout.rests):
            change += abs(rest.mass - self._earlier[index])
            self._earlier[index] = rest.mass
        idle: i64 = (self.rounds_left - keep - 1) // 2 * 2
        if idle > 0 and change * float(idle) < _STANDSTILL * self.going_on:
            self.round += idle
            self.rounds_left -= idle
