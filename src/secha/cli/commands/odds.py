"""`secha odds`, `advise` and `solve`."""

import os
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal

from secha.analysis.odds import Interrupted
from secha.analysis.outlook import Outlook
from secha.cli.loading import encounter_from, saved_fight, tactics_with
from secha.cli.options import (
    Effort,
    JsonOption,
    Matchup,
    MethodOption,
    RulesOption,
    SeedOption,
    SetOption,
    VersusOption,
    argument,
    option,
)
from secha.cli.output import show_result
from secha.cli.progress import progress_shown
from secha.cli.showing.odds import show_advice, show_odds
from secha.core.errors import SechaError
from secha.core.messages import Message

SubjectArgument = Annotated[
    str | None,
    argument("ENCOUNTER", "A file, a bundled example, or a saved fight's name or number."),
]
LatestOption = Annotated[bool, option("--latest", "The latest saved fight, as it stands.")]


def odds_command(
    *,
    encounter: SubjectArgument = None,
    latest: LatestOption = False,
    matchup: Matchup,
    change: SetOption = None,
    effort: Effort,
    as_json: JsonOption = False,
) -> None:
    outlook = _subject(encounter, latest, matchup, change or ())
    try:
        with progress_shown(forecast=True) as progress:
            found = outlook.odds(progress=progress, **effort._asdict())
    except Interrupted as interrupted:
        show_result(interrupted.odds, as_json, show_odds)
        raise
    show_result(found, as_json, show_odds)


def advise_command(
    *,
    encounter: SubjectArgument = None,
    side: Annotated[
        str | None,
        option("--side NAME", "The side to advise; by default the one to choose, or the first."),
    ] = None,
    goal: Annotated[
        Literal["win", "survive"], option("--goal GOAL", "win, or survive: lose nobody.")
    ] = "win",
    latest: LatestOption = False,
    matchup: Matchup,
    method: MethodOption = "auto",
    seconds: Annotated[float, option("--seconds N", "How long to sample, if it must.")] = 2.0,
    fights: Annotated[
        int | None,
        option(
            "--fights N", "Sample so many fights for each action, however long it takes.", min=1
        ),
    ] = None,
    seed: SeedOption = None,
    as_json: JsonOption = False,
) -> None:
    outlook = _subject(encounter, latest, matchup)
    with progress_shown(forecast=True) as progress:
        advice = outlook.advise(
            side,
            goal=goal,
            method=method,
            seconds=seconds,
            fights=fights,
            seed=seed,
            progress=progress,
        )
    show_result(advice, as_json, show_advice)


def solve_command(
    *,
    encounter: SubjectArgument = None,
    latest: LatestOption = False,
    versus: VersusOption = None,
    rules: RulesOption = None,
    change: SetOption = None,
    where: Annotated[
        str | None, option("--where ACTION", "List the positions where it is right.")
    ] = None,
    thorough: Annotated[
        bool, option("--thorough", "In a larger fight, try more ways to play, in up to 5 GB.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    from secha.analysis.perfect.solution import solve
    from secha.cli.showing.solution import show_places, show_solution

    outlook = _subject(encounter, latest, Matchup(versus, rules), change or ())
    with progress_shown() as progress:
        found = solve(outlook.fight, thorough=thorough, step=outlook.step, progress=progress)
    show_result(found, as_json, partial(show_places, typed=where) if where else show_solution)


def _subject(
    source: str | None, latest: bool, matchup: Matchup, changes: Sequence[str] = ()
) -> Outlook:
    """An encounter at its start; or else a saved fight, as things stand at its table."""
    if latest == (source is not None):
        raise SechaError(Message("give either an ENCOUNTER or --latest"))
    if source is not None:
        try:
            encounter = encounter_from(source, matchup.versus, matchup.rules)
        except SechaError:
            if matchup.versus or os.path.lexists(source) or not _is_saved(source):
                raise
        else:
            if changes:
                from secha.analysis.design.variants import with_values

                encounter = with_values(encounter, changes)
            fight = encounter.start()
            return Outlook(fight, tactics_with(matchup.tactic, fight))
    if changes:
        raise SechaError(Message("a saved fight keeps its own values"), "--set")
    from secha.table.table import Table

    saved = Table(saved_fight(source)).outlook()
    return saved._replace(tactics=tactics_with(matchup.tactic, saved.fight, saved.tactics))


def _is_saved(name: str) -> bool:
    from secha.table.saved import find_fight

    try:
        return bool(find_fight(name))
    except SechaError:
        return False
