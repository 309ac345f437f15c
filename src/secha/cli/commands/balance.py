"""`secha balance`."""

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
from secha.cli.output import show_json
from secha.core.errors import SechaError
from secha.core.messages import Message

app = typer.Typer()


@app.command("balance", help=helped("Find the number that makes a fight as hard as you want."))
@with_option_groups
def balance_command(
    *,
    encounter: EncounterArgument,
    vary: Annotated[
        list[str] | None,
        vary_option(
            helped("What to change: Rat.count, Fighter.hp=10..40; by default the enemy's count.")
        ),
    ] = None,
    win: Annotated[
        str | None,
        typer.Option(
            "--win",
            metavar="CHANCE",
            help=helped("The chance to win that you want; by default 70%."),
        ),
    ] = None,
    risk: Annotated[
        str | None,
        typer.Option(
            "--risk", metavar="CHANCE", help=helped("A limit on the chance to lose anyone.")
        ),
    ] = None,
    side: SideOption = None,
    output: Annotated[str | None, output_option(helped("Save the balanced encounter."))] = None,
    replace: ReplaceOption = False,
    matchup: Matchup,
    effort: Effort,
    as_json: JsonOption = False,
) -> None:
    from secha.analysis.design.balance import balance
    from secha.cli.designing import destination, matched, saving, show_variants
    from secha.cli.progress import progress_shown
    from secha.formats.writing import encounter_toml

    if vary and len(vary) > 1:
        raise SechaError(Message("balance varies one value; use sweep for more"), "--vary")
    subject, varied = matched(encounter, matchup), vary[0] if vary else None
    path = None if output is None else destination(output, replace)
    with progress_shown(forecast=True) as progress:
        found = balance(
            subject, varied, side=side, win=win, risk=risk, progress=progress, **effort._asdict()
        )
    with saving(path, lambda: encounter_toml(found.encounter.data), replace):
        if as_json:
            show_json(found.to_json())
        else:
            show_variants(found.headline(), found.table(), found.caveats(), found.notes())
