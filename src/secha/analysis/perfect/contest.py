"""The graph of a fight in which both sides choose, and the same as flat lists of numbers."""

from typing import Final, final

from secha.analysis.exact.budget import Budget, TooLargeError
from secha.analysis.exact.graph import Choosing, Graph, Move, Node, joint_orders
from secha.core.actions import Action
from secha.core.exact import EVERY_SIDE, Crossroads
from secha.core.fight import Fight, Tactic
from secha.core.native import i64

_OPTIONS_IN_A_DILEMMA: Final = 8
"""As much memory as it takes with the guides' options."""


@final
class Menu:
    """One side's options at a choice, each an order for all its team. Unasked, it has no orders."""

    def __init__(self, crossroads: Crossroads | None) -> None:
        self.crossroads = crossroads
        self.options: list[list[Action]] = []
        self.guided: list[int] = []
        """The option that each guide takes."""

    def place_of(self, orders: list[Action]) -> int:
        if orders not in self.options:
            self.options.append(orders)
        return self.options.index(orders)


@final
class Dilemma(Choosing):
    """A choice of one side or both. Its node's moves are the cells of a table, row after row.

    The first side picks the row, and the second the column.
    """

    def __init__(self, first: Crossroads) -> None:
        super().__init__(first, [])
        self.menus = [Menu(None), Menu(None)]
        for asked in (first, first.rival):
            if asked is not None:
                self.menus[asked.fight.lineup.members[asked.team[0]].side] = Menu(asked)

    def orders(self, row: i64, column: i64) -> list[Action]:
        """In the order asked."""
        first, second = self.menus[0].options[row], self.menus[1].options[column]
        return first + second if self.menus[0].crossroads is self.crossroads else second + first

    def cells_when_open(self) -> float:
        cells = 1.0
        for menu in self.menus:
            if menu.crossroads is not None:
                for who in menu.crossroads.team:
                    cells *= len(menu.crossroads.legal(who))
        return cells


@final
class Contest(Graph):
    """At first each side has only the moves of the `guides`; `open` adds all the others.

    It gives up as soon as the guides' own choices would have over `most_cells`, if opened.
    """

    def __init__(self, start: Fight, guides: list[Tactic], budget: Budget, most_cells: i64) -> None:
        super().__init__(start, [guides[0], guides[0]], budget, EVERY_SIDE, guides)
        self._room = float(most_cells)
        self._is_guided = True

    def _offer(self, node: Node, crossroads: Crossroads, given: list[Action]) -> None:
        dilemma = Dilemma(crossroads)
        for menu in dilemma.menus:
            for guide in self._guides:
                orders = [] if menu.crossroads is None else menu.crossroads.answer(guide, [])
                menu.guided.append(menu.place_of(orders))
        self._fill_table(node, dilemma, 0, 0)
        if self._is_guided:
            self._room -= dilemma.cells_when_open()
            if self._room < 0.0:
                raise TooLargeError
        if len(node.moves) > 1 or dilemma.cells_when_open() > 1.0:
            self.budget.hold_options(_OPTIONS_IN_A_DILEMMA)
            node.choosing = dilemma
            self.choices.append(node)

    def open(self, node: Node) -> None:
        """After a `TooLargeError` the graph is of no more use."""
        dilemma = node.choosing
        if not isinstance(dilemma, Dilemma) or dilemma.is_open:
            return
        self._is_guided = False
        rows, columns = len(dilemma.menus[0].options), len(dilemma.menus[1].options)
        for menu in dilemma.menus:
            if menu.crossroads is not None:
                every = joint_orders(menu.crossroads, [], self.most_moves())
                menu.options += [orders for orders in every if orders not in menu.options]
                self.budget.hold_options(len(every))
        self._fill_table(node, dilemma, rows, columns)
        self._explore_from(node, node.earliest)
        dilemma.is_open = True

    def _fill_table(self, node: Node, dilemma: Dilemma, had_rows: i64, had_columns: i64) -> None:
        rows: i64 = len(dilemma.menus[0].options)
        columns: i64 = len(dilemma.menus[1].options)
        if rows * columns > self.most_moves():
            raise TooLargeError
        moves: list[Move] = []
        for row in range(rows):
            for column in range(columns):
                if row < had_rows and column < had_columns:
                    moves.append(node.moves[row * had_columns + column])
                else:
                    move = self._move(node, dilemma.crossroads.fight, dilemma.orders(row, column))
                    move.orders = None  # the menus have them
                    moves.append(move)
        node.moves = moves


@final
class Tier:
    """States that do not lead to one another within a round. All are choices, or none is."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.rows: list[int] = []
        self.columns: list[int] = []
        """Of each state's table, if they are choices."""
        self.edges: list[int] = []
        """How many each move has."""
        self.targets: list[int] = []
        self.chances: list[float] = []

    def write_down(self) -> None:
        for node in self.nodes:
            dilemma = node.choosing
            if isinstance(dilemma, Dilemma):
                self.rows.append(len(dilemma.menus[0].options))
                self.columns.append(len(dilemma.menus[1].options))
            for move in node.moves:
                self.edges.append(len(move.edges))
                for edge in move.edges:
                    self.targets.append(edge.node.number)
                    self.chances.append(edge.chance)


@final
class Flattened:
    """A graph's nodes, numbered: its endings, its rests, and then its tiers as a round goes."""

    def __init__(self, graph: Graph) -> None:
        layout = graph.layout()
        self.endings: Final = len(layout.endings)
        self.tiers: Final = _tiers([node for node in layout.steps[::-1] if node.moves])
        self.nodes: Final = layout.endings + layout.rests
        for tier in self.tiers:
            self.nodes.extend(tier.nodes)
        for number in range(i64(len(self.nodes))):
            self.nodes[number].number = number
        for tier in self.tiers:
            tier.write_down()
        self.next_rounds: Final = [_next_round(rest) for rest in layout.rests]


def _next_round(rest: Node) -> int:
    """One that is reached only as time runs out leads nowhere."""
    begun = rest.next_round
    return begun.number if begun is not None and begun.moves else rest.number


def _tiers(steps: list[Node]) -> list[Tier]:
    """By the longest way to each state from a round's start, which `number` holds meanwhile."""
    for node in steps:
        node.number = 0
    tiers: list[Tier] = []
    for node in steps:
        depth = node.number
        while len(tiers) < 2 * depth + 2:
            tiers.append(Tier())
        tiers[2 * depth + i64(node.choosing is not None)].nodes.append(node)
        for move in node.moves:
            for edge in move.edges:
                edge.node.number = max(edge.node.number, depth + 1)
    return [tier for tier in tiers if tier.nodes]
