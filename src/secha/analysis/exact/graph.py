"""Every state that a fight can come to, and the chances of going from one to another."""

from collections import deque
from typing import Final, final

from secha.analysis.exact.budget import Budget, TooLargeError
from secha.core.actions import NOBODY, Action
from secha.core.exact import Branch, Crossroads, Explorer, TooManyBranchesError, position
from secha.core.fight import ONGOING, Fight, Tactic
from secha.core.native import i64

NEVER: Final = 1 << 40
_RUNS_PER_MOVE: Final = 100
"""About the least that it takes to follow up a joint move."""


@final
class Edge:
    def __init__(self, node: "Node", chance: float) -> None:
        self.node = node
        self.chance = chance


@final
class Move:
    """One way on from a state: the planning side's orders, if it is asked, and what may follow."""

    def __init__(self, orders: list[Action] | None, edges: list[Edge]) -> None:
        self.orders = orders
        self.edges = edges


class Choosing:
    """The planning side's choice in some state, and the move that it makes there."""

    def __init__(self, crossroads: Crossroads, given: list[Action]) -> None:
        self.crossroads = crossroads
        self.given = given
        """Declarations that are already made."""
        self.is_open = False
        """Whether every legal move is in the graph, and not just the guides'."""
        self.visits = 0.0
        self.moves_by_time: list[tuple[int, Move]] = []
        """Each move, with the least number of rounds left from which it is made; rising."""

    def move(self, rounds_left: i64) -> Move:
        index = len(self.moves_by_time) - 1
        while index > 0 and self.moves_by_time[index][0] > rounds_left:
            index -= 1
        return self.moves_by_time[index][1]


@final
class Node:
    """A state. A *rest*, between two rounds, has no moves: its `next_round` node has them."""

    def __init__(self, fight: Fight) -> None:
        self.fight: Fight | None = fight
        """Let go once it is explored, unless the fight may stop here."""
        self.is_stop = False
        """Whether it is a rest or an ending."""
        self.next_round: Node | None = None
        self.moves: list[Move] = []
        self.choosing: Choosing | None = None
        self.earliest: i64 = NEVER
        """The first round that it can come in."""
        self.mark: i64 = 0
        self.number: i64 = 0
        """Its place, where the graph is laid out in arrays."""
        self.mass = 0.0

    def is_open(self) -> bool:
        return self.choosing is None or self.choosing.is_open


class Graph:
    """The states of one fight, without their round numbers.

    A `side` may be left to plan. At its choices the graph first holds only the moves that the
    `guides` would make; `open` adds all the others.
    """

    def __init__(
        self,
        start: Fight,
        tactics: list[Tactic],
        budget: Budget,
        side: i64 = NOBODY,
        guides: list[Tactic] | None = None,
    ) -> None:
        self.start = start
        self.round: i64 = start.round
        """The root's."""
        self.budget = budget
        self.nodes: dict[object, Node] = {}
        self.choices: list[Node] = []
        """Where the side has a real choice, in the order found."""
        self.root = Node(start)
        self._guides = guides or []
        self._explorer = Explorer(start, tactics, side)
        self._waiting: deque[Node] = deque()
        self._mark: i64 = 0

    def rounds_left(self) -> i64:
        return max(self.start.round_limit - self.round, 0)

    def most_moves(self) -> i64:
        """That one choice may have."""
        return self.budget.most_runs() // _RUNS_PER_MOVE

    def grow(self, beginnings: list[Branch]) -> None:
        """Explore all that follows from the states that the fight may begin in."""
        edges = [Edge(self._node(_endless(b.fight), b.key), b.chance) for b in beginnings]
        self.root.moves = [Move(None, edges)]
        self.round = beginnings[0].fight.round
        self._explore_from(self.root, self.round)

    def grow_from_choice(self, crossroads: Crossroads, given: list[Action]) -> None:
        """Explore from a declaration of which a part is `given`, this once."""
        moment = Crossroads(
            _endless(crossroads.fight), crossroads.ask, crossroads.team, crossroads.other
        )
        self._offer(self.root, moment, given)
        self._explore_from(self.root, self.round)

    def open(self, node: Node) -> None:
        """Add every legal move at a choice. If that is too much, the node stays as it was."""
        choosing = node.choosing
        if choosing is None or choosing.is_open:
            return
        guided = node.moves
        tried = [move.orders for move in guided]
        fight = choosing.crossroads.fight
        try:
            every = joint_orders(choosing.crossroads, choosing.given, self.most_moves())
            untried = [orders for orders in every if orders not in tried]
            node.moves = guided + [self._move(node, fight, orders) for orders in untried]
            self._explore_from(node, node.earliest)
        except TooLargeError:
            node.moves = guided
            self._waiting.clear()
            raise
        choosing.is_open = True

    def dismantle(self) -> None:
        """Break the cycles, so that the memory is free at once and not when the collector runs."""
        for node in self.nodes.values():
            node.moves.clear()
            node.next_round = None
            node.choosing = None
        self.nodes.clear()
        self._waiting.clear()

    def _explore_from(self, first: Node, earliest: i64) -> None:
        first.earliest = earliest
        self._waiting.append(first)
        while self._waiting:
            node = self._waiting.popleft()
            if node.is_stop:
                if node.next_round is not None and node.earliest < self.start.round_limit:
                    self._reach(node.next_round, node.earliest + 1)
                continue
            if not node.moves:
                self._expand(node)
            for move in node.moves:
                for edge in move.edges:
                    self._reach(edge.node, node.earliest)

    def _reach(self, node: Node, in_round: i64) -> None:
        if in_round < node.earliest:
            node.earliest = in_round
            if node.is_stop:
                self._waiting.append(node)
            else:
                self._waiting.appendleft(node)  # depth first keeps few fights in memory

    def _expand(self, node: Node) -> None:
        fight = node.fight
        assert fight is not None
        move = self._move(node, fight, None)
        crossroads = self._explorer.crossroads()
        if crossroads is not None and not move.edges:
            self._offer(node, crossroads, [])
        else:
            node.moves = [move]
        node.fight = None
        if node.choosing is None:
            self.budget.let_a_fight_go()

    def _offer(self, node: Node, crossroads: Crossroads, given: list[Action]) -> None:
        moves: list[Move] = []
        for guide in self._guides:
            orders = crossroads.answer(guide, given)
            if orders not in [move.orders for move in moves]:
                moves.append(self._move(node, crossroads.fight, orders))
        node.moves = moves
        if len(moves) > 1 or not crossroads.is_forced():
            node.choosing = Choosing(crossroads, given)
            self.choices.append(node)

    def _move(self, source: Node, fight: Fight, orders: list[Action] | None) -> Move:
        """Run a step down every branch. One that comes back to its source is rolled again."""
        explorer = self._explorer
        edges: list[Edge] = []
        onward = 0.0
        spare: Fight | None = None
        explorer.rewind()
        while True:
            self.budget.pay_for_a_run()
            try:
                after = explorer.run(fight, orders, spare)
            except TooManyBranchesError:
                raise TooLargeError from None
            node = self._node(after, position(after))
            spare = None if node.fight is after else after
            if node is not source:
                onward += explorer.chance
                _add_edge(edges, node, explorer.chance)
            if not explorer.take_next_path():
                break
        for edge in edges:
            edge.chance /= onward
        self.budget.hold_a_move(len(edges))
        return Move(orders, edges)

    def _node(self, fight: Fight, key: object) -> Node:
        node = self.nodes.get(key)
        if node is None:
            self.budget.hold_a_state()
            node = self.nodes[key] = Node(fight)
            node.is_stop = fight.between_rounds or fight.result != ONGOING
            if node.is_stop and fight.result == ONGOING:
                self.budget.hold_a_state()
                node.next_round = Node(fight)
        return node

    def layout(self) -> "Layout":
        """The states that can be reached, in the order in which to work through a round."""
        layout = Layout()
        self._mark += 2
        entered, done = self._mark - 1, self._mark
        stack = [self.root]
        beginnings: list[Node] = []
        while stack or beginnings:
            node = stack.pop() if stack else beginnings.pop()
            if node.mark == entered:
                node.mark = done
                layout.steps.append(node)
            elif node.mark == done:
                continue
            elif node.is_stop:
                node.mark = done
                if node.next_round is None:
                    layout.endings.append(node)
                else:
                    layout.rests.append(node)
                    beginnings.append(node.next_round)
            else:
                node.mark = entered
                stack.append(node)
                for move in node.moves:
                    for edge in move.edges:
                        if edge.node.mark == entered:
                            raise RuntimeError("the rules came to one state twice in a round")
                        stack.append(edge.node)
        return layout


@final
class Layout:
    def __init__(self) -> None:
        self.steps: list[Node] = []
        """Each comes after all that it leads to within a round."""
        self.rests: list[Node] = []
        self.endings: list[Node] = []


def _endless(fight: Fight) -> Fight:
    """A node stands for its state in any round, so the graph keeps the limit itself."""
    twin = fight.copy()
    twin.round_limit = NEVER
    return twin


def _add_edge(edges: list[Edge], node: Node, chance: float) -> None:
    """Branches that merge are mostly neighbours; an edge given twice does no harm."""
    for index in range(max(len(edges) - 8, 0), len(edges)):
        if edges[index].node is node:
            edges[index].chance += chance
            return
    edges.append(Edge(node, chance))


def joint_orders(crossroads: Crossroads, declared: list[Action], most: i64) -> list[list[Action]]:
    joint: list[list[Action]] = [[]]
    for who in crossroads.team:
        given = [action for action in declared if action.actor == who]
        actions = given or crossroads.legal(who)
        if len(joint) * len(actions) > most:
            raise TooLargeError
        joint = [[*orders, action] for orders in joint for action in actions]
    return joint
