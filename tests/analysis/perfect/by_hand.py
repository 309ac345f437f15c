"""A best reply to `perfect`, by plain dynamic programming that shares nothing with the solver.

Only the enemy's mixtures are read from the solved game.
"""

from itertools import product

from secha.core.actions import DECLARATION, NOBODY
from secha.core.exact import Explorer, position
from secha.core.fight import ONGOING, Tactic


class _Told(Tactic):
    """Gives its orders, and notes what is asked. Without any, it gives the first that is legal."""

    def choose(self, fight, ask, who, other):
        legal = fight.legal(ask, who, other)
        self.asked[who], self.moment = legal, position(fight)
        return self.orders.get(who, legal[0])

    def declare(self, fight, team, plans):
        plans.extend([self.choose(fight, DECLARATION, who, NOBODY) for who in team])


def step_of(fight):
    """The key at the moment of asking, and for each joint order the branches of one step."""
    told = _Told()
    explorer = Explorer(fight, [told, told])
    told.orders, told.asked, told.moment = {}, {}, None
    unasked = explorer.branches(fight, one_step=True)
    outcomes = {}
    for orders in product(*dict(told.asked).values()):
        told.orders = {order.actor: order for order in orders}
        outcomes[orders] = explorer.branches(fight, one_step=True) if orders else unasked
    return told.moment, outcomes


def best_reply(game, side):
    """The most that a side can get, in its own wins less losses."""
    start = game.fight.copy()
    start.round_limit = 10**9
    members = start.lineup.members
    fights, steps = {position(start): start}, {}

    def own(orders, whose):
        return frozenset(order for order in orders if members[order.actor].side == whose)

    def choices(key):
        """The game's state, and for each own order and each of the enemy's, what may follow."""
        if key not in steps:
            moment, outcomes = step_of(fights[key])
            table = {}
            for orders, branches in outcomes.items():
                fights.update((b.key, b.fight) for b in branches if b.key not in fights)
                onward = [(b.key, b.chance) for b in branches if b.key != key or key[1]]
                total = sum(chance for _, chance in onward)  # a tie is rolled again
                row = table.setdefault(own(orders, side), {})
                row[own(orders, 1 - side)] = [(after, chance / total) for after, chance in onward]
            steps[key] = game.solved.contest.nodes.get(moment), list(table.values())
        return steps[key]

    def mixture(node, row, rounds_left):
        if len(row) == 1:
            return dict.fromkeys(row, 1.0)
        options = node.choosing.menus[1 - side].options
        chances = game.strategies[1 - side].at(rounds_left)
        chances = chances[game.arrays.options_of(node.number, 1 - side)].tolist()
        return {frozenset(option): c for option, c in zip(options, chances, strict=True) if c}

    worths = {}

    def worth(key, rounds_left):
        _, resting, result = key
        if result != ONGOING or (resting and not rounds_left):
            return (result == side) - (result == 1 - side)
        if (key, rounds_left) not in worths:
            node, rows = choices(key)
            left = rounds_left - resting
            theirs = mixture(node, rows[0], left).items()
            worths[key, rounds_left] = max(
                sum(c * chance * worth(after, left) for o, c in theirs for after, chance in row[o])
                for row in rows
            )
        return worths[key, rounds_left]

    return worth(position(start), game.start.rounds_left)
