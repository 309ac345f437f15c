"""`secha report`."""

import os
from pathlib import Path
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
from secha.cli.output import show_json, show_paragraph
from secha.core.messages import joined

app = typer.Typer()


@app.command("report", help=helped("Write an encounter's odds as one HTML page to keep."))
@with_option_groups
def report_command(
    *,
    encounter: EncounterArgument,
    output: Annotated[
        str | None, output_option(helped("Where to write it; by default NAME-report.html."))
    ] = None,
    replace: ReplaceOption = False,
    vary: Annotated[
        list[str] | None,
        vary_option(
            helped("Once for a curve, twice for a heat map; by default the enemy's count.")
        ),
    ] = None,
    side: SideOption = None,
    matchup: Matchup,
    effort: Effort,
    as_json: JsonOption = False,
) -> None:
    from secha.cli.designing import destination, matched, saving
    from secha.cli.progress import progress_shown, share_done
    from secha.reporting.findings import is_report, report

    subject = matched(encounter, matchup)
    if output is None:
        output = "report.html" if matchup.versus else f"{Path(encounter).stem}-report.html"
    replace = replace or is_report(os.path.expanduser(output))
    path = destination(output, replace)
    with progress_shown(share_done, forecast=True) as progress:
        found = report(subject, vary, side=side, progress=progress, **effort._asdict())
    with saving(path, found.html, replace):
        if as_json:
            show_json({"file": str(path)} | found.to_json())
        else:
            headline, *sentences = found.verdict
            show_paragraph(headline, "bold")
            show_paragraph(joined(sentences, " "))
