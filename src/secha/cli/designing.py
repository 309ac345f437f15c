"""What `balance`, `compare`, `sweep` and `report` share: their input, their tables, their files."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from secha.analysis.design.variants import with_tactics
from secha.cli.loading import encounter_from
from secha.cli.options import Matchup, tactics_with
from secha.cli.output import notice, show, show_paragraph, show_table
from secha.core.encounter import Encounter
from secha.core.errors import SechaError
from secha.core.messages import Message, Text
from secha.formats.atomic import refuse_documents, write_whole


def matched(source: str, matchup: Matchup) -> Encounter:
    encounter = encounter_from(source, matchup.versus, matchup.rules)
    if not matchup.tactic:
        return encounter
    return with_tactics(encounter, tactics_with(matchup.tactic, encounter.start()))


def destination(output: str, replace: bool) -> Path:
    """Where a result will be saved. What can be seen to be wrong is refused before the work."""
    path = os.path.expanduser(output)
    refuse_documents(Path(path))
    if os.path.isdir(path or "."):  # noqa: PTH112 (never raises)
        raise SechaError(Message("this is a folder; name a file"), output)
    if os.path.lexists(path) and not replace:
        raise SechaError(Message("this file exists already; add --replace to write over it"), path)
    return Path(path)


@contextmanager
def saving(path: Path | None, content: Callable[[], str], replace: bool) -> Iterator[None]:
    """Save a result once it is shown, even if whoever was reading it has closed the pipe."""
    try:
        yield
    finally:
        if path:
            write_whole(path, content().encode(), replace)
            notice(Message("Written to {file}", file=str(path)))


def show_variants(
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
