"""Solves a tiny duel with OpenSpiel, whose figure tests/analysis/perfect keeps.

    pip install open-spiel
    python -m tools.against_openspiel

The duel is written out as a whole game tree, in Gambit's format, with no state merged. The second
side's declarations share an information set across the first's. OpenSpiel solves it by CFR+.
"""

from collections import defaultdict
from itertools import count

import pyspiel

import secha
from tests.analysis.perfect.by_hand import step_of
from tests.analysis.perfect.duels import TINY

ITERATIONS = 4_000
NUMBERS = defaultdict(lambda: count(1))
"""Outcomes, chance and each player number their own."""


def names(things):
    return " ".join(f'"{number}"' for number in range(len(things)))


def tree(fight):
    if fight.is_over():
        payoff = (fight.result == 0) - (fight.result == 1)
        yield f't "" {next(NUMBERS["outcome"])} "" {{ {payoff} {-payoff} }}'
        return
    outcomes = step_of(fight)[1]
    menus = [list(dict.fromkeys(orders)) for orders in zip(*outcomes, strict=True)]
    yield from asking([(menu, next(NUMBERS[menu[0].actor])) for menu in menus], (), outcomes)


def asking(menus, orders, outcomes):
    if menus:
        (menu, information_set), *rest = menus
        player = menu[0].actor + 1
        yield f'p "" {player} {information_set} "{information_set}" {{ {names(menu)} }} 0'
        for action in menu:
            yield from asking(rest, (*orders, action), outcomes)
        return
    branches = outcomes[orders]
    if len(branches) > 1:
        chances = " ".join(f'"{n}" {branch.chance:.15f}' for n, branch in enumerate(branches))
        yield f'c "" {next(NUMBERS["chance"])} "" {{ {chances} }} 0'
    for branch in branches:
        yield from tree(branch.fight)


def main():
    nodes = list(tree(secha.load(TINY).start()))
    game = pyspiel.load_efg_game("\n".join(['EFG 2 R "duel" { "A" "B" }', *nodes]))
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(ITERATIONS):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    value = pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)[0]
    doubt = pyspiel.nash_conv(game, policy)
    print(f"OpenSpiel, on {len(nodes)} nodes: {value:.7f}, within {doubt:.1e}")
    solution = secha.solve(TINY)
    print(f"Secha: {solution.value:.7f}, with {solution.mixed} mixtures: {solution.strategy}")


if __name__ == "__main__":
    main()
