"""The review of an import: each phrase of the source beside what it became."""

from rich.table import Table

from secha.cli.output import console, show, styled
from secha.core.errors import clipped
from secha.core.languages import current_language
from secha.core.messages import Message, Sense, joined
from secha.core.names import Name
from secha.core.review import Finding, Verdict
from secha.formats.importing import Imported

_MARKS = {
    Verdict.UNREAD: ("!", "bold red"),
    Verdict.ASSUMED: ("?", "yellow"),
    Verdict.READ: (" ", ""),
    Verdict.IDLE: ("-", "dim"),
}
_LONGEST_IDLE = 120


def show_review(imported: Imported) -> None:
    show(Message("Read as: {format}", format=imported.title))
    legend = (
        joined([mark, verdict.label], " ") for verdict, (mark, _) in _MARKS.items() if mark.strip()
    )
    if any(imported.reviews):
        show(joined(legend, "   "), "dim")
    for fighter, findings in zip(imported.fighters, imported.reviews, strict=True):
        show()
        if findings:
            show(Name.of(fighter), "bold")
            _show_findings(findings)
        else:
            show(imported.rules.notation_in_full(fighter, current_language()))


def _show_findings(findings: tuple[Finding, ...]) -> None:
    table = Table(box=None, show_header=False, pad_edge=False, expand=True)
    table.add_column(width=1)
    table.add_column(ratio=1, overflow="fold")
    table.add_column(width=1)
    table.add_column(ratio=1, overflow="fold")
    for found in findings:
        mark, style = _MARKS[found.verdict]
        source = (
            clipped(found.source, _LONGEST_IDLE) if found.verdict == Verdict.IDLE else found.source
        )
        cells = (mark, source or Sense("review", "(not given)"), "→", found.became)
        table.add_row(*map(styled, cells), style=style)
    console().print(table)
