"""What the workers do. Each job takes and gives only what pickles, and imports no web library."""

import time

from secha.analysis.advice import Advice, Goal, advise
from secha.analysis.balance import Balance, balance
from secha.analysis.odds import Interrupted, Odds, Progress, odds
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


def quick_odds(dump: Json, answers: Json, tactics: list[str] | None) -> Odds:
    """Exact for a small fight, or else from as many fights as a second allows."""
    fight = _fight(dump)
    able = sum(fight.fate(who) == ACTIVE for who in range(len(fight.lineup.members)))
    deadline = None

    def watch(progress: Progress) -> None:
        nonlocal deadline
        if not progress.solving:
            deadline = deadline or time.monotonic() + _SECONDS
            if progress.done and time.monotonic() > deadline:
                raise KeyboardInterrupt  # which leaves the odds found so far

    try:
        return odds(
            fight,
            method="auto" if able <= _MOST_SOLVED else "sample",
            fights=_FIGHTS,
            seed=_SEED,
            workers=1,
            tactics=tactics,
            step=OpenStep(answers),
            progress=watch,
        )
    except Interrupted as stopped:
        return stopped.odds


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
