"""`secha sweep`."""

import json
import sys
from typing import Annotated

import typer

from secha.cli.options import (
    Effort,
    EncounterArgument,
    JsonOption,
    Matchup,
    ReplaceOption,
    SideOption,
    helped,
    output_option,
    vary_option,
    with_option_groups,
)
from secha.cli.output import notice, show_json
from secha.core.errors import SechaError
from secha.core.messages import Message, joined

app = typer.Typer()


@app.command("sweep", help=helped("The odds over a grid of values."))
@with_option_groups
def sweep_command(
    *,
    encounter: EncounterArgument,
    vary: Annotated[
        list[str] | None,
        vary_option(
            helped("An axis of the grid: Rat.count=1..8, distance=10..100:10, Foes.tactic.")
        ),
    ] = None,
    side: SideOption = None,
    as_csv: Annotated[bool, typer.Option("--csv", help=helped("Print CSV."))] = False,
    output: Annotated[
        str | None, output_option(helped("Also save it: JSON if the name ends in .json, else CSV."))
    ] = None,
    replace: ReplaceOption = False,
    scheduler: Annotated[
        str | None,
        typer.Option(
            "--scheduler", metavar="ADDRESS", help=helped("Run on this Dask scheduler's cluster.")
        ),
    ] = None,
    matchup: Matchup,
    effort: Effort,
    as_json: JsonOption = False,
) -> None:
    from secha.analysis.design.sweep import sweep
    from secha.cli.designing import destination, matched, saving, show_variants
    from secha.cli.progress import cells_done, progress_shown

    if as_csv and as_json:
        raise SechaError(Message("give --csv or --json, not both"))
    subject, axes = matched(encounter, matchup), vary or ()
    path = None if output is None else destination(output, replace)
    try:
        with progress_shown(cells_done, forecast=True) as progress:
            found = sweep(
                subject, axes, side=side, scheduler=scheduler, progress=progress, **effort._asdict()
            )
    except KeyboardInterrupt:
        notice(Message("Interrupted. The same command will go on from here."))
        raise
    if found.resumed:
        notice(Message("Cells kept from an interrupted run: {n}.", n=found.resumed))

    def content() -> str:
        if path and path.suffix.lower() == ".json":
            return json.dumps(found.to_json(), ensure_ascii=False, indent=2)
        return found.to_csv(for_spreadsheet=True)

    with saving(path, content, replace):
        if as_json:
            show_json(found.to_json())
        elif as_csv:
            sys.stdout.write(found.to_csv())
            notice(joined(found.notes(), "\n"))
        else:
            show_variants(found.headline(), found.table(), (), found.notes(), len(found.axes))
