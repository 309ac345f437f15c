"""`secha balance`, `compare`, `sweep`, `league` and `report`."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from secha.analysis.design.balance import Balance, balance
from secha.analysis.design.compare import Comparison
from secha.analysis.design.rulings import compare_with_rulings
from secha.analysis.design.sweep import Sweep, sweep
from secha.cli.loading import matched
from secha.cli.options import (
    Effort,
    EncounterArgument,
    JsonOption,
    Matchup,
    ReplaceOption,
    RulesOption,
    RulingsOption,
    SetOption,
    SideOption,
    argument,
    option,
    vary_option,
)
from secha.cli.output import (
    json_text,
    notice,
    show,
    show_json,
    show_paragraph,
    show_result,
    show_table,
)
from secha.cli.progress import counting, progress_shown, share_done
from secha.core.errors import SechaError
from secha.core.messages import Message, Text, joined
from secha.formats.atomic import refuse_documents, write_whole
from secha.formats.rosters import with_rosters_named
from secha.formats.writing import encounter_toml
from secha.reporting.findings import is_report, report


def balance_command(
    *,
    encounter: EncounterArgument,
    vary: Annotated[
        list[str] | None,
        vary_option("What to change: Rat.count, Fighter.hp=10..40; by default the enemy's count."),
    ] = None,
    win: Annotated[
        str | None, option("--win CHANCE", "The chance to win that you want; by default 70%.")
    ] = None,
    risk: Annotated[
        str | None, option("--risk CHANCE", "A limit on the chance to lose anyone.")
    ] = None,
    side: SideOption = None,
    output: Annotated[
        str | None, option("--output -o FILE", "Save the balanced encounter.")
    ] = None,
    replace: ReplaceOption = False,
    matchup: Matchup,
    effort: Effort,
    as_json: JsonOption = False,
) -> None:
    if vary and len(vary) > 1:
        raise SechaError(Message("balance varies one value; use sweep for more"), "--vary")
    subject, varied = matched(encounter, matchup), vary[0] if vary else None
    path = None if output is None else _destination(output, replace)
    with progress_shown(forecast=True) as progress:
        found = balance(
            subject, varied, side=side, win=win, risk=risk, progress=progress, **effort._asdict()
        )
    with _saving(path, lambda: encounter_toml(with_rosters_named(found.encounter)), replace):
        show_result(found, as_json, lambda _: _show_variants(found, found.caveats()))


def compare_command(
    *,
    encounters: Annotated[
        list[str],
        argument("ENCOUNTER...", "Files or examples; the first is the measure of the rest."),
    ],
    vary: Annotated[
        list[str] | None,
        vary_option(
            "A variant for each value: Wanderer.weapons=Spear,Club. Join changes with “;”."
        ),
    ] = None,
    side: SideOption = None,
    rulings: RulingsOption = None,
    matchup: Matchup,
    effort: Effort,
    as_json: JsonOption = False,
) -> None:
    subjects = [matched(source, matchup) for source in encounters]
    with progress_shown(share_done, forecast=True) as progress:
        found = compare_with_rulings(
            subjects, vary or (), rulings=rulings, side=side, progress=progress, **effort._asdict()
        )
    show_result(found, as_json, lambda _: _show_variants(found, found.verdicts()))


def sweep_command(
    *,
    encounter: EncounterArgument,
    vary: Annotated[
        list[str] | None,
        vary_option("An axis of the grid: Rat.count=1..8, distance=10..100:10, Foes.tactic."),
    ] = None,
    side: SideOption = None,
    as_csv: Annotated[bool, option("--csv", "Print CSV.")] = False,
    output: Annotated[
        str | None,
        option("--output -o FILE", "Also save it: JSON if the name ends in .json, else CSV."),
    ] = None,
    replace: ReplaceOption = False,
    scheduler: Annotated[
        str | None, option("--scheduler ADDRESS", "Run on this Dask scheduler's cluster.")
    ] = None,
    matchup: Matchup,
    effort: Effort,
    as_json: JsonOption = False,
) -> None:
    if as_csv and as_json:
        raise SechaError(Message("give --csv or --json, not both"))
    subject, axes = matched(encounter, matchup), vary or ()
    path = None if output is None else _destination(output, replace)
    try:
        with progress_shown(counting(Message("Cells done")), forecast=True) as progress:
            found = sweep(
                subject, axes, side=side, scheduler=scheduler, progress=progress, **effort._asdict()
            )
    except KeyboardInterrupt:
        notice(Message("Interrupted. The same command will go on from here."))
        raise
    if found.resumed:
        notice(Message("Cells kept from an interrupted run: {n}.", n=found.resumed))
    table = partial(found.to_csv, for_spreadsheet=True)
    with _saving(path, lambda: _as_json(found, path) or table(), replace):
        if as_csv:
            sys.stdout.write(found.to_csv())
            notice(joined(found.notes(), "\n"))
        else:
            show_result(found, as_json, lambda _: _show_variants(found, (), len(found.axes)))


def league_command(
    *,
    entries: Annotated[
        list[str],
        argument(
            "ENTRY...", "Names or notation; or weapons, armours or fighters: the catalogue's."
        ),
    ],
    bearer: Annotated[
        str | None, option("--bearer FIGHTER", "Who is given each weapon or armour.")
    ] = None,
    tactic: Annotated[str | None, option("--tactic NAME", "The tactic of both sides.")] = None,
    change: SetOption = None,
    rulings: RulingsOption = None,
    rules: RulesOption = None,
    output: Annotated[
        str | None,
        option("--output -o FILE", "Also save it: JSON if the name ends in .json, else a report."),
    ] = None,
    replace: ReplaceOption = False,
    effort: Effort,
    as_json: JsonOption = False,
) -> None:
    from secha.cli.showing.league import show_league
    from secha.reporting.league import league

    replace = replace or is_report(os.path.expanduser(output or ""))
    path = None if output is None else _destination(output, replace)
    with progress_shown(counting(Message("Matches played")), forecast=True) as progress:
        found = league(
            entries,
            rules=rules,
            bearer=bearer,
            change=change or (),
            tactics=tactic,
            rulings=rulings,
            progress=progress,
            **effort._asdict(),
        )
    with _saving(path, lambda: _as_json(found, path) or found.html(), replace):
        show_result(found, as_json, show_league)


def report_command(
    *,
    encounter: EncounterArgument,
    output: Annotated[
        str | None, option("--output -o FILE", "Where to write it; by default NAME-report.html.")
    ] = None,
    replace: ReplaceOption = False,
    vary: Annotated[
        list[str] | None,
        vary_option("Once for a curve, twice for a heat map; by default the enemy's count."),
    ] = None,
    side: SideOption = None,
    matchup: Matchup,
    effort: Effort,
    as_json: JsonOption = False,
) -> None:
    subject = matched(encounter, matchup)
    if output is None:
        output = "report.html" if matchup.versus else f"{Path(encounter).stem}-report.html"
    replace = replace or is_report(os.path.expanduser(output))
    path = _destination(output, replace)
    with progress_shown(share_done, forecast=True) as progress:
        found = report(subject, vary, side=side, progress=progress, **effort._asdict())
    with _saving(path, found.html, replace):
        if as_json:
            show_json({"file": str(path)} | found.to_json())
        else:
            headline, *sentences = found.verdict
            show_paragraph(headline, "bold")
            show_paragraph(joined(sentences, " "))


def _destination(output: str, replace: bool) -> Path:
    """Where a result will be saved. What can be seen to be wrong is refused before the work."""
    path = os.path.expanduser(output)
    refuse_documents(Path(path))
    if os.path.isdir(path or "."):  # noqa: PTH112 (never raises)
        raise SechaError(Message("this is a folder; name a file"), output)
    if os.path.lexists(path) and not replace:
        raise SechaError(Message("this file exists already; add --replace to write over it"), path)
    return Path(path)


def _as_json(found: Any, path: Path | None) -> str:
    """If the file's name asks for that."""
    return json_text(found.to_json()) if path and path.suffix.lower() == ".json" else ""


@contextmanager
def _saving(path: Path | None, content: Callable[[], str], replace: bool) -> Iterator[None]:
    """Save a result once it is shown, even if whoever was reading it has closed the pipe."""
    try:
        yield
    finally:
        if path:
            write_whole(path, content().encode(), replace)
            notice(Message("Written to {file}", file=str(path)))


def _show_variants(
    found: Balance | Comparison | Sweep, findings: Iterable[Text], left: int = 1
) -> None:
    columns, *rows = found.table()
    show_paragraph(found.headline(), "bold")
    show()
    show_table(columns, rows, left)
    show()
    for finding in findings:
        show_paragraph(finding)
    for note in found.notes():
        show_paragraph(note, "dim")
