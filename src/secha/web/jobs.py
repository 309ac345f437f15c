"""What the workers do. Each job takes and gives only what pickles, and imports no web library."""

import time
from contextlib import suppress
from functools import partial

from secha.analysis.advice.advising import Advice, Goal, advise
from secha.analysis.design.balance import Balance, balance
from secha.analysis.odds import Interrupted, Odds, Progress, odds
from secha.analysis.progress import OnProgress
from secha.core.actions import Action
from secha.core.asking import OpenStep
from secha.core.encounter import Encounter
from secha.core.fight import ACTIVE, Fight
from secha.core.lineup import Json
from secha.core.registry import rule_set
from secha.reporting.findings import report

_SEED = 1
"""Always the same, so that the odds move only when the fight does."""
_FIGHTS = 10_000
_ERRAND_FIGHTS = 4_000
_SECONDS = 1.0
_MOST_SOLVED = 4


class _TooSlowError(Exception):
    pass


def quick_odds(dump: Json, answers: Json, tactics: list[str] | None) -> Odds:
    """Exact if a second is enough for that, or else from as many fights as a second allows."""
    fight = _fight(dump)
    reckon = partial(
        odds, fight, fights=_FIGHTS, seed=_SEED, workers=1, tactics=tactics, step=OpenStep(answers)
    )
    able = sum(fight.fate(who) == ACTIVE for who in range(len(fight.lineup.members)))
    try:
        with suppress(_TooSlowError):
            if able <= _MOST_SOLVED:
                return reckon(progress=_clock(may_give_up=True))
        return reckon(method="sample", progress=_clock(may_give_up=False))
    except Interrupted as stopped:
        return stopped.odds


def _clock(may_give_up: bool) -> OnProgress:
    """It gives solving a second, and then sampling another."""
    deadlines: dict[bool, float] = {}

    def watch(progress: Progress) -> None:
        now = time.monotonic()
        if now > deadlines.setdefault(progress.solving, now + _SECONDS):
            if progress.solving and may_give_up:
                raise _TooSlowError
            if not progress.solving:
                raise KeyboardInterrupt  # which leaves the odds found so far

    return watch


def hint(
    dump: Json, answers: Json, tactics: list[str], who: int, declared: list[Json], goal: Goal
) -> Advice:
    fight = _fight(dump)
    return advise(
        fight,
        fight.lineup.members[who].side,
        goal=goal,
        who=who,
        declared=map(Action.from_json, declared),
        step=OpenStep(answers),
        seed=_SEED,
        tactics=tactics,
    )


def balanced(encounter: Encounter, vary: str | None, win: str) -> Balance:
    return balance(encounter, vary, win=win, fights=_ERRAND_FIGHTS, seed=_SEED, workers=1)


def reported(encounter: Encounter) -> str:
    return report(encounter, fights=_ERRAND_FIGHTS, seed=_SEED, workers=1).html()


def _fight(dump: Json) -> Fight:
    fight: Fight = rule_set(dump["rules"]).load(dump)
    return fight
