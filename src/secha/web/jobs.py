"""What the workers do. Each job takes and gives only what pickles, and imports no web library."""

from secha.analysis.adventure.prospects import Prospects
from secha.analysis.adventure.reckoning import Outset, adventure_odds
from secha.analysis.advice.advising import Advice, Goal, advise
from secha.analysis.design.balance import Balance, balance
from secha.analysis.odds import Odds, odds
from secha.analysis.progress import OnProgress
from secha.core.actions import DECLARATION, Action
from secha.core.adventure import Adventure
from secha.core.asking import OpenStep
from secha.core.encounter import Encounter
from secha.core.fight import ACTIVE, Fight
from secha.core.lineup import Json
from secha.core.questions import Choice
from secha.core.registry import rule_set
from secha.reporting.findings import report
from secha.reporting.league import LeagueReport, league
from secha.table.asked import AskedChoice

_SEED = 1
"""Always the same, so that the odds move only when the fight does."""
_FIGHTS = 10_000
_ERRAND: Json = {"fights": 4_000, "seed": _SEED, "workers": 1}
_SECONDS = 1.0
_MOST_SOLVED = 4


def quick_odds(dump: Json, answers: Json, tactics: list[str] | None) -> Odds:
    """A small fight has a second to be solved in, and any has a second to be sampled in."""
    fight = _fight(dump)
    able = sum(fight.fate(who) == ACTIVE for who in range(len(fight.lineup.members)))
    is_small = able <= _MOST_SOLVED
    return odds(
        fight,
        method="auto" if is_small else "sample",
        fights=_FIGHTS,
        seconds=2 * _SECONDS if is_small else _SECONDS,
        seed=_SEED,
        workers=1,
        tactics=tactics,
        step=OpenStep(answers),
    )


def quick_prospects(adventure: Json, outset: Outset | None) -> Prospects:
    return adventure_odds(
        Adventure(adventure), fights=_FIGHTS, seconds=_SECONDS, seed=_SEED, workers=1, outset=outset
    )


def hint(
    dump: Json,
    answers: Json,
    tactics: list[str],
    who: int,
    declared: list[Json],
    goal: Goal,
    led: list[int],
) -> Advice:
    """Those who are `led` do as he does, if they can."""
    fight, rules = _fight(dump), rule_set(dump["rules"])

    def echoes(now: Fight, order: Action) -> list[Action]:
        others = (AskedChoice("", rules, now, Choice(DECLARATION, w), None, None) for w in led)
        return [like for other in others if (like := other.like(order))]

    return advise(
        fight,
        fight.lineup.members[who].side,
        goal=goal,
        who=who,
        declared=map(Action.from_json, declared),
        step=OpenStep(answers),
        seed=_SEED,
        tactics=tactics,
        echoes=echoes if led else None,
    )


def balanced(
    encounter: Encounter, vary: str | None, scene: int | None, win: float, told: OnProgress
) -> Balance:
    return balance(encounter, vary, scene=scene, win=win, progress=told, **_ERRAND)


def reported(encounter: Encounter, told: OnProgress) -> str:
    return report(encounter, progress=told, **_ERRAND).html()


def league_of(entries: list[str], asked: Json, told: OnProgress) -> LeagueReport:
    return league(entries, files=False, progress=told, **_ERRAND, **asked)


def _fight(dump: Json) -> Fight:
    fight: Fight = rule_set(dump["rules"]).load(dump)
    return fight
