"""`secha adventure`."""

from typing import Annotated

from secha.analysis.adventure.reckoning import Interrupted, adventure_odds
from secha.cli.loading import matched
from secha.cli.options import (
    JsonOption,
    Matchup,
    RulesOption,
    SeedOption,
    SetOption,
    TacticOption,
    WorkersOption,
    argument,
    option,
)
from secha.cli.output import show_result
from secha.cli.progress import counting, progress_shown
from secha.cli.showing.adventure import show_prospects
from secha.core.messages import Message


def adventure_command(
    source: Annotated[
        str, argument("ADVENTURE", "A file or an example; “secha examples” has some to build on.")
    ],
    fights: Annotated[
        int | None, option("--fights N", "How many times to play it through.", min=1)
    ] = None,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    tactic: TacticOption = None,
    change: SetOption = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    adventure = matched(source, Matchup(None, rules, tactic), change or ())
    try:
        with progress_shown(counting(Message("Played through")), forecast=True) as progress:
            found = adventure_odds(
                adventure, fights=fights, seed=seed, workers=workers, progress=progress
            )
    except Interrupted as interrupted:
        show_result(interrupted.prospects, as_json, show_prospects)
        raise
    show_result(found, as_json, show_prospects)
