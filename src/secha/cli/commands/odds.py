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
    from secha.analysis.odds import Odds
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

    fight, tactics, step, *_ = _subject(encounter, latest, matchup)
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
    from secha.analysis.advice import advise
    from secha.cli.progress import progress_shown
    from secha.cli.showing_odds import show_advice

    subject = _subject(encounter, latest, matchup)
    with progress_shown(forecast=True) as progress:
        advice = advise(
            subject.fight,
            subject.choosing if side is None else side,
            goal=goal,
            declared=subject.declared,
            step=subject.step,
            method=method,
            seconds=seconds,
            fights=fights,
            seed=seed,
            tactics=subject.tactics,
            progress=progress,
        )
    if as_json:
        show_json(advice.to_json())
    else:
        show_advice(advice)


def _subject(source: str | None, latest: bool, matchup: Matchup) -> "Outlook":
    if latest == (source is not None):
        raise SechaError(Message("give either an ENCOUNTER or --latest"))
    found = _saved(None) if source is None else _named(source, matchup.versus, matchup.rules)
    return found._replace(tactics=tactics_with(matchup.tactic, found.fight, found.tactics))


def _named(source: str, versus: list[str] | None, rules: str | None) -> "Outlook":
    from secha.cli.loading import encounter_from
    from secha.table.outlook import Outlook

    try:
        return Outlook(encounter_from(source, versus, rules).start())
    except SechaError:
        if versus or os.path.lexists(source) or not _is_saved(source):
            raise
    return _saved(source)


def _is_saved(name: str) -> bool:
    from secha.table.saved import find_fight

    try:
        return bool(find_fight(name))
    except SechaError:
        return False


def _saved(name: str | None) -> "Outlook":
    from secha.table.outlook import Outlook
    from secha.table.table import Table

    return Outlook.of(Table.open(name))
