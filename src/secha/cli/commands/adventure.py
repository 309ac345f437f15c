"""`secha adventure`."""

from typing import Annotated

from secha.analysis.adventure.reckoning import Interrupted, adventure_odds
from secha.analysis.design.variants import with_tactics, with_values
from secha.cli.loading import encounter_from, tactics_for_an_adventure
from secha.cli.options import (
    JsonOption,
    RulesOption,
    SeedOption,
    SetOption,
    TacticOption,
    WorkersOption,
    argument,
    option,
)
from secha.cli.output import show_result
from secha.cli.progress import progress_shown, runs_played
from secha.cli.showing.adventure import show_prospects


def adventure_command(
    source: Annotated[str, argument("ADVENTURE", "A file, or a bundled example's name.")],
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
    adventure = with_values(encounter_from(source, None, rules), change or ())
    adventure = with_tactics(adventure, tactics_for_an_adventure(tactic, adventure))
    try:
        with progress_shown(runs_played, forecast=True) as progress:
            found = adventure_odds(
                adventure, fights=fights, seed=seed, workers=workers, progress=progress
            )
    except Interrupted as interrupted:
        show_result(interrupted.prospects, as_json, show_prospects)
        raise
    show_result(found, as_json, show_prospects)
