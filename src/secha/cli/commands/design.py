"""`secha balance`, `compare`, `sweep` and `report`."""

import dataclasses
import json
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from secha.cli.options import (
    EncounterArgument,
    JsonOption,
    MethodOption,
    ReplaceOption,
    RulesOption,
    SeedOption,
    TacticOption,
    VersusOption,
    helped,
    output_option,
    tactics_with,
)
from secha.cli.output import notice, show, show_json, show_paragraph, show_table
from secha.core.errors import SechaError
from secha.core.messages import Message, Percent, Text, joined

if TYPE_CHECKING:
    from secha.analysis.progress import Progress
    from secha.core.encounter import Encounter

app = typer.Typer()

SideOption = Annotated[
    str | None,
    typer.Option(
        "--side", metavar="NAME", help=helped("Whose chances; by default the first side's.")
    ),
]
FightsOption = Annotated[
    int | None,
    typer.Option(
        "--fights", metavar="N", min=1, help=helped("How many fights to sample for a variant.")
    ),
]
WorkersOption = Annotated[
    int | None,
    typer.Option(
        "--workers",
        metavar="N",
        min=1,
        help=helped("Processes that sample; by default, all cores when that pays."),
    ),
]


def _vary(help_text: str) -> Any:
    return typer.Option("--vary", metavar="NAME[=VALUES]", help=help_text)


@app.command("balance", help=helped("Find the number that makes a fight as hard as you want."))
def balance_command(
    encounter: EncounterArgument,
    vary: Annotated[
        list[str] | None,
        _vary(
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
    versus: VersusOption = None,
    rules: RulesOption = None,
    tactic: TacticOption = None,
    method: MethodOption = "auto",
    fights: FightsOption = None,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    as_json: JsonOption = False,
) -> None:
    from secha.analysis.balance import balance
    from secha.cli.showing_odds import progress_shown
    from secha.formats.writing import encounter_toml

    if vary and len(vary) > 1:
        raise SechaError(Message("balance varies one value; use sweep for more"), "--vary")
    subject = _encounter(encounter, versus, rules, tactic)
    path = None if output is None else _destination(output, replace)
    with progress_shown() as progress:
        found = balance(
            subject,
            vary[0] if vary else None,
            side=side,
            win=win,
            risk=risk,
            method=method,
            fights=fights,
            seed=seed,
            workers=workers,
            progress=progress,
        )
    if as_json:
        show_json(found.to_json())
    else:
        _show(found.headline(), found.table(), found.caveats(), found.notes())
    if path:
        _save(path, encounter_toml(found.encounter.data), replace)


@app.command("compare", help=helped("Set encounters or variants side by side."))
def compare_command(
    encounters: Annotated[
        list[str],
        typer.Argument(
            metavar="ENCOUNTER...",
            help=helped("Files or examples; the first is the measure of the rest."),
        ),
    ],
    vary: Annotated[
        list[str] | None,
        _vary(
            helped("A variant for each value: Wanderer.weapons=Spear,Club. Join changes with “;”.")
        ),
    ] = None,
    side: SideOption = None,
    versus: VersusOption = None,
    rules: RulesOption = None,
    tactic: TacticOption = None,
    method: MethodOption = "auto",
    fights: FightsOption = None,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    as_json: JsonOption = False,
) -> None:
    from secha.analysis.compare import compare
    from secha.cli.showing_odds import progress_shown

    subjects = [_encounter(source, versus, rules, tactic) for source in encounters]
    with progress_shown(_share_done) as progress:
        found = compare(
            subjects,
            vary or (),
            side=side,
            method=method,
            fights=fights,
            seed=seed,
            workers=workers,
            progress=progress,
        )
    if as_json:
        show_json(found.to_json())
    else:
        _show(found.headline(), found.table(), found.verdicts(), found.notes())


@app.command("sweep", help=helped("The odds over a grid of values."))
def sweep_command(
    encounter: EncounterArgument,
    vary: Annotated[
        list[str] | None,
        _vary(helped("An axis of the grid: Rat.count=1..8, distance=10..100:10, Foes.tactic.")),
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
    versus: VersusOption = None,
    rules: RulesOption = None,
    tactic: TacticOption = None,
    method: MethodOption = "auto",
    fights: FightsOption = None,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    as_json: JsonOption = False,
) -> None:
    from secha.analysis.sweep import sweep
    from secha.cli.showing_odds import progress_shown

    if as_csv and as_json:
        raise SechaError(Message("give --csv or --json, not both"))
    subject = _encounter(encounter, versus, rules, tactic)
    path = None if output is None else _destination(output, replace)
    try:
        with progress_shown(_cells_done) as progress:
            found = sweep(
                subject,
                vary or (),
                side=side,
                method=method,
                fights=fights,
                seed=seed,
                workers=workers,
                scheduler=scheduler,
                progress=progress,
            )
    except KeyboardInterrupt:
        notice(Message("Interrupted. The same command will go on from here."))
        raise
    if found.resumed:
        notice(Message("Cells kept from an interrupted run: {n}.", n=found.resumed))
    if as_json:
        show_json(found.to_json())
    elif as_csv:
        sys.stdout.write(found.to_csv())
        notice(joined(found.notes(), "\n"))
    else:
        _show(found.headline(), found.table(), (), found.notes(), left=len(found.axes))
    if path and path.suffix.lower() == ".json":
        _save(path, json.dumps(found.to_json(), ensure_ascii=False, indent=2), replace)
    elif path:
        _save(path, found.to_csv(for_spreadsheet=True), replace)


@app.command("report", help=helped("Write an encounter's odds as one HTML page to keep."))
def report_command(
    encounter: EncounterArgument,
    output: Annotated[
        str | None, output_option(helped("Where to write it; by default NAME-report.html."))
    ] = None,
    replace: ReplaceOption = False,
    vary: Annotated[
        list[str] | None,
        _vary(helped("Once for a curve, twice for a heat map; by default the enemy's count.")),
    ] = None,
    side: SideOption = None,
    versus: VersusOption = None,
    rules: RulesOption = None,
    tactic: TacticOption = None,
    method: MethodOption = "auto",
    fights: FightsOption = None,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    as_json: JsonOption = False,
) -> None:
    from secha.cli.showing_odds import progress_shown
    from secha.reporting.findings import is_report, report

    subject = _encounter(encounter, versus, rules, tactic)
    if output is None:
        output = "report.html" if versus else f"{Path(encounter).stem}-report.html"
    replace = replace or is_report(os.path.expanduser(output))
    path = _destination(output, replace)
    with progress_shown(_share_done) as progress:
        found = report(
            subject,
            vary,
            side=side,
            method=method,
            fights=fights,
            seed=seed,
            workers=workers,
            progress=progress,
        )
    if as_json:
        show_json({"file": str(path)} | found.to_json())
    else:
        headline, *sentences = found.verdict
        show_paragraph(headline, "bold")
        show_paragraph(joined(sentences, " "))
    _save(path, found.html(), replace)


def _encounter(
    source: str, versus: list[str] | None, rules: str | None, tactic: list[str] | None
) -> "Encounter":
    from secha.cli.loading import encounter_from

    encounter = encounter_from(source, versus, rules)
    if not tactic:
        return encounter
    names = tactics_with(tactic, encounter.start())
    sides = [
        side | {"tactic": name} for side, name in zip(encounter.data["sides"], names, strict=True)
    ]
    return dataclasses.replace(encounter, data=encounter.data | {"sides": sides})


def _destination(output: str, replace: bool) -> Path:
    """Where a result will be saved. What can be seen to be wrong is refused before the work."""
    from secha.formats.atomic import refuse_documents

    path = os.path.expanduser(output)
    refuse_documents(Path(path))
    if os.path.isdir(path or "."):  # noqa: PTH112 (never raises)
        raise SechaError(Message("this is a folder; name a file"), output)
    if os.path.lexists(path) and not replace:
        raise SechaError(Message("this file exists already; add --replace to write over it"), path)
    return Path(path)


def _save(path: Path, content: str, replace: bool) -> None:
    from secha.formats.atomic import write_whole

    write_whole(path, content.encode(), replace)
    notice(Message("Written to {file}", file=str(path)))


def _show(
    headline: Text,
    table: Sequence[Sequence[Text]],
    findings: Iterable[Text],
    notes: Iterable[Text],
    left: int = 1,
) -> None:
    show_paragraph(headline, "bold")
    show()
    show_table(table[0], table[1:], left)
    show()
    for finding in findings:
        show_paragraph(finding)
    for note in notes:
        show_paragraph(note, "dim")


def _share_done(progress: "Progress") -> Text:
    return Message("Working: {share}", share=Percent(progress.done / max(progress.total, 1), 0))


def _cells_done(progress: "Progress") -> Text:
    return Message("Cells done: {done} of {total}", done=progress.done, total=progress.total)
