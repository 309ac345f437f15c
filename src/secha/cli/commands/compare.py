"""`secha compare`."""

from typing import Annotated

import typer

from secha.cli.options import (
    Effort,
    JsonOption,
    Matchup,
    SideOption,
    helped,
    vary_option,
    with_option_groups,
)
from secha.cli.output import show_json

app = typer.Typer()


@app.command("compare", help=helped("Set encounters or variants side by side."))
@with_option_groups
def compare_command(
    *,
    encounters: Annotated[
        list[str],
        typer.Argument(
            metavar="ENCOUNTER...",
            help=helped("Files or examples; the first is the measure of the rest."),
        ),
    ],
    vary: Annotated[
        list[str] | None,
        vary_option(
            helped("A variant for each value: Wanderer.weapons=Spear,Club. Join changes with “;”.")
        ),
    ] = None,
    side: SideOption = None,
    matchup: Matchup,
    effort: Effort,
    as_json: JsonOption = False,
) -> None:
    from secha.analysis.design.compare import compare
    from secha.cli.designing import matched, show_variants
    from secha.cli.progress import progress_shown, share_done

    subjects = [matched(source, matchup) for source in encounters]
    with progress_shown(share_done, forecast=True) as progress:
        found = compare(subjects, vary or (), side=side, progress=progress, **effort._asdict())
    if as_json:
        show_json(found.to_json())
    else:
        show_variants(found.headline(), found.table(), found.verdicts(), found.notes())
