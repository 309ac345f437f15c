"""Advice from a solved game, where the enemy plays perfectly."""

from collections.abc import Sequence

import numpy as np

from secha.analysis.advice.ranking import Prospect, Ranked, Ranking, advised, clamped
from secha.analysis.exact.planner import Stakes
from secha.analysis.perfect.arrays import SIGNS
from secha.analysis.perfect.game import Game, margin
from secha.analysis.perfect.playing import reply_to_perfect
from secha.core.actions import Action

_TIE = 1e-6


def rank_in_game(
    game: Game, stakes: Stakes, mixing: bool, given: Sequence[Action], who: int
) -> Ranking:
    """With `mixing`, the side plays perfectly too; else it replies as its stakes would have it."""
    arrays, side = game.arrays, stakes.side
    strategies = list(game.strategies)
    if not mixing:
        strategies[side] = reply_to_perfect(
            game, side, lambda end: stakes.score(stakes.won(end), stakes.survived(end))
        )
    measures = [
        game.backward.expected(arrays.payoffs(payoff), strategies)
        for payoff in (stakes.won, stakes.survived, lambda end: SIGNS[side] * margin(end))
    ]
    overall = np.array([game.worth(worths) for worths in measures])
    arrival = game.first_choice(side, strategies)
    if arrival is None:
        return Ranking(_prospect(overall.tolist()))
    state, rounds_left, chance = arrival
    own, theirs = (
        strategies[one].at(rounds_left)[arrays.options_of(state, one)] for one in (side, 1 - side)
    )
    tables = [arrays.table(state, worths.at(rounds_left)) for worths in measures]
    by_option = np.array([(table.T if side else table) @ theirs for table in tables]).T
    merits = by_option[:, 2 if mixing else int(stakes.cautious)]
    prospects = overall + chance * (by_option - own @ by_option)

    menu = arrays.dilemma(state).menus[side]
    assert menu.crossroads is not None
    fitting = [n for n, option in enumerate(menu.options) if all(one in option for one in given)]
    fitting = fitting or list(range(len(menu.options)))
    top, played = merits[fitting].max(), own[fitting].sum()
    fitting.sort(key=lambda option: (-round(float(own[option]), 9), -merits[option]))
    actions: list[Ranked] = []
    for fighter in advised(menu.crossroads, given, who):
        place = menu.crossroads.team.index(fighter)
        with_action: dict[Action, list[int]] = {}
        for option in fitting:
            with_action.setdefault(menu.options[option][place], []).append(option)
        for action, options in with_action.items():
            best = max(options, key=merits.__getitem__)
            share = float(own[options].sum() / played) if mixing and played else None
            tied = bool(merits[best] > top - _TIE)
            actions.append(Ranked(action, _prospect(prospects[best].tolist()), tied, share))
    return Ranking(_prospect(overall.tolist()), menu.crossroads, chance > 1 - _TIE, actions)


def _prospect(chances: list[float]) -> Prospect:
    win, survive, _ = map(clamped, chances)
    return Prospect(win, survive)
