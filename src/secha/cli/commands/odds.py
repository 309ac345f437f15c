"""`secha odds` and `secha advise`."""

import os
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from secha.cli.options import (
    Effort,
    JsonOption,
    Matchup,
    MethodOption,
    SeedOption,
    fights_option,
    helped,
    tactics_with,
    with_option_groups,
)
from secha.cli.output import show_json
from secha.core.errors import SechaError
from secha.core.messages import Message

if TYPE_CHECKING:
    from secha.analysis.results import Odds
    from secha.core.fight import Fight
    from secha.table.outlook import Outlook

app = typer.Typer()

SubjectArgument = Annotated[
    str | None,
    typer.Argument(
        metavar="ENCOUNTER",
        help=helped("A file, a bundled example, or a saved fight's name or number."),
    ),
]
LatestOption = Annotated[
    bool, typer.Option("--latest", help=helped("The latest saved fight, as it stands."))
]


@app.command("odds", help=helped("Each side's chance to win, and each fighter's risk."))
@with_option_groups
def odds_command(
    *,
    encounter: SubjectArgument = None,
    latest: LatestOption = False,
    matchup: Matchup,
    effort: Effort,
    as_json: JsonOption = False,
) -> None:
    from secha.analysis.odds import Interrupted, odds
    from secha.cli.progress import progress_shown

    fight, tactics, saved = _subject(encounter, latest, matchup)
    step = saved.step if saved else None
    try:
        with progress_shown(forecast=True) as progress:
            found = odds(fight, tactics=tactics, step=step, progress=progress, **effort._asdict())
    except Interrupted as interrupted:
        _print_odds(interrupted.odds, as_json)
        raise
    _print_odds(found, as_json)


def _print_odds(found: "Odds", as_json: bool) -> None:
    from secha.cli.showing_odds import show_odds

    if as_json:
        show_json(found.to_json())
    else:
        show_odds(found)


@app.command("advise", help=helped("Rank a side's actions by its chances."))
@with_option_groups
def advise_command(
    *,
    encounter: SubjectArgument = None,
    side: Annotated[
        str | None,
        typer.Option(
            "--side",
            metavar="NAME",
            help=helped("The side to advise; by default the one to choose, or the first."),
        ),
    ] = None,
    goal: Annotated[
        Literal["win", "survive"],
        typer.Option("--goal", metavar="GOAL", help=helped("win, or survive: lose nobody.")),
    ] = "win",
    latest: LatestOption = False,
    matchup: Matchup,
    method: MethodOption = "auto",
    seconds: Annotated[
        float,
        typer.Option("--seconds", metavar="N", help=helped("How long to sample, if it must.")),
    ] = 2.0,
    fights: Annotated[
        int | None,
        fights_option(helped("Sample so many fights for each action, however long it takes.")),
    ] = None,
    seed: SeedOption = None,
    as_json: JsonOption = False,
) -> None:
    from secha.analysis.advice.advising import advise
    from secha.cli.progress import progress_shown
    from secha.cli.showing_odds import show_advice
    from secha.table.outlook import Outlook

    fight, tactics, saved = _subject(encounter, latest, matchup)
    outlook = saved or Outlook(fight)
    with progress_shown(forecast=True) as progress:
        advice = advise(
            fight,
            outlook.choosing if side is None else side,
            goal=goal,
            declared=outlook.declared,
            step=outlook.step,
            method=method,
            seconds=seconds,
            fights=fights,
            seed=seed,
            tactics=tactics,
            progress=progress,
        )
    if as_json:
        show_json(advice.to_json())
    else:
        show_advice(advice)


def _subject(
    source: str | None, latest: bool, matchup: Matchup
) -> "tuple[Fight, list[str], Outlook | None]":
    """The fight, each side's tactic, and, if it is a saved fight, how things stand at its table."""
    from secha.cli.loading import encounter_from

    if latest == (source is not None):
        raise SechaError(Message("give either an ENCOUNTER or --latest"))
    if source is not None:
        try:
            fight = encounter_from(source, matchup.versus, matchup.rules).start()
        except SechaError:
            if matchup.versus or os.path.lexists(source) or not _is_saved(source):
                raise
        else:
            return fight, tactics_with(matchup.tactic, fight), None
    saved = _saved(source)
    return saved.fight, tactics_with(matchup.tactic, saved.fight, saved.tactics), saved


def _is_saved(name: str) -> bool:
    from secha.table.saved import find_fight

    try:
        return bool(find_fight(name))
    except SechaError:
        return False


def _saved(name: str | None) -> "Outlook":
    from secha.cli.loading import saved_fight
    from secha.table.outlook import Outlook
    from secha.table.table import Table

    return Outlook.of(Table(saved_fight(name)))
