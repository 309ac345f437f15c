"""The odds of a fight, from any point in it."""

import math
import time
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

from secha.analysis.assumptions import assumed
from secha.analysis.exact.budget import TooLargeError
from secha.analysis.exact.solving import QUICK_ODDS, THOROUGH, Problem, solved, too_large
from secha.analysis.progress import OnProgress
from secha.analysis.reasons import with_reasons
from secha.analysis.results import Odds, odds_of, sampled_odds
from secha.analysis.resuming import known_so_far, resumed
from secha.analysis.sampling.sampled import MOST_FIGHTS, MOST_WORKERS, Sampling
from secha.analysis.tactics import (
    BEST,
    DEFAULT,
    PERFECT,
    Best,
    TacticNames,
    expected_tactics,
    game_if_solvable,
    luck_from,
    names_by_side,
    strategy_of,
    tactics_for,
)
from secha.core.errors import SechaError, clipped
from secha.core.fight import Fight
from secha.core.generator import fresh_seed
from secha.core.messages import Message, Text
from secha.core.tally import Tally

if TYPE_CHECKING:
    from secha.core.asking import OpenStep


__all__ = ["Interrupted", "Method", "Odds", "check_request", "odds"]

Method: TypeAlias = Literal["auto", "exact", "sample"]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during sampling. `odds` holds what the fights played so far come to."""

    def __init__(self, odds: Odds) -> None:
        super().__init__(odds)
        self.odds = odds


def odds(
    fight: Fight,
    *,
    method: Method = "auto",
    fights: int | None = None,
    seconds: float = math.inf,
    seed: int | None = None,
    workers: int | None = None,
    tactics: TacticNames = None,
    step: "OpenStep | None" = None,
    progress: OnProgress | None = None,
    why: bool = True,
) -> Odds:
    """How the fight will end if every side plays its tactic from here. `fight` is left alone.

    - `method`: `exact` solves the fight, or raises `SechaError` if it is too large. `sample` plays
      it many times. `auto` solves it if that is quick, and samples it if not.
    - `fights`: how many to play if it is sampled; by default, enough to give each outcome to
      ±0.5 points and each fighter's fate to ±1.
    - `seconds`: for those who are waiting. `auto` gives up solving after half of them, and a sample
      ends with them, with whatever interval it has. The seed then no longer fixes the result.
    - `seed`: the same one gives the same result, on any number of workers.
    - `workers`: how many processes sample; by default all cores when that pays. 1 starts none.
    - `tactics`: names by side, in place of the sides' own.
    - `step`: at the table, pass `halt.fight` and `halt.step`. Dice that have already fallen then
      count; declarations that are still hidden never do.
    - `why`: whether to find `harm` and `hangs_on`, which takes a few more fights.

    Ctrl-C while sampling raises `Interrupted`, a `KeyboardInterrupt` with the odds so far.
    """
    check_request(method, fights, workers)
    answers = known_so_far(fight, step)
    names = names_by_side(fight, tactics)
    remarks: list[Text] = []
    seed = fresh_seed() if seed is None else seed
    if PERFECT in names:
        problem = Problem(fight, expected_tactics(fight, names), resumed(answers), progress)
        game = game_if_solvable(problem, names, remarks)
        if game and method != "sample":
            strategies = [strategy_of(game, side, name) for side, name in enumerate(names)]
            tally, states = game.course(strategies).tally(fight), len(game.arrays.nodes)
            return odds_of(fight, tally, assumed(fight, names, remarks), states=states)
    seated = tactics_for(
        fight,
        names,
        luck=luck_from(seed),
        warn=remarks.append,
        first_step=resumed(answers),
        progress=progress,
    )
    for side, tactic in enumerate(seated):
        if isinstance(tactic, Best) and tactic.plan is None:
            names[side], seated[side] = DEFAULT, expected_tactics(fight, names)[side]
    if names.count(BEST) > 1:
        remarks.append(Message("Each side that plays “best” expects the others to be seasoned."))
    assumptions = assumed(fight, names, remarks)

    def explained(found: Odds) -> Odds:
        return with_reasons(found, fight, seated, resumed(answers)) if why else found

    began = time.monotonic()
    if method != "sample":
        deadline = began + seconds / 2 if method == "auto" else math.inf
        problem = Problem(fight, seated, resumed(answers), progress, deadline)
        if solution := _solution(problem, THOROUGH if method == "exact" else QUICK_ODDS):
            return explained(odds_of(fight, solution[0], assumptions, states=solution[1]))
        if method == "exact":
            raise too_large(fight)

    sampling = Sampling(fight, seated, seed, answers, fights, workers, began + seconds)
    try:
        return explained(sampled_odds(fight, sampling.run(progress), assumptions, seed))
    except KeyboardInterrupt:
        if sampling.sample is None:
            raise
        so_far = sampled_odds(fight, sampling.sample, assumptions, seed)
        raise Interrupted(replace(so_far, interrupted=True)) from None


def check_request(method: str, fights: int | None, workers: int | None = None) -> None:
    if method not in get_args(Method):
        cause = Message("must be auto, exact or sample, not “{typed}”", typed=clipped(method))
        raise SechaError(cause, "method")
    for name, number, most in (("fights", fights, MOST_FIGHTS), ("workers", workers, MOST_WORKERS)):
        if number is not None and not (isinstance(number, int) and 1 <= number <= most):
            raise SechaError(Message("must be a whole number from 1 to {most}", most=most), name)


def _solution(problem: Problem, work: int) -> tuple[Tally, int] | None:
    plans = [tactic.plan for tactic in problem.tactics if isinstance(tactic, Best) and tactic.plan]
    if len(plans) == 1:
        return plans[0].tally(), len(plans[0].graph.nodes)
    try:
        return solved(problem, work)
    except TooLargeError:
        return None
