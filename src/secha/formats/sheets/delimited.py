"""CSV and TSV, and tables pasted from a page or from Markdown."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from secha.core.errors import SechaError
from secha.core.limits import MOST_FILE_BYTES
from secha.core.messages import Message
from secha.formats.files import line_named
from secha.formats.sheets.cells import Cell, Sheet, column_letters, guarded

SEPARATORS = ("\t", ";", ",", "|", "  ")
_RULED = re.compile(r"[-—–:=]*")


def read_delimited(text: str, separator: str, *, strict: bool = True) -> Sheet:
    if separator == "  ":
        text, separator = re.sub(" {2,}", "\t", text), "\t"
    rows = []
    for number, texts in enumerate(_records(text, separator, strict), 1):
        cells = {
            index: _cell(text.strip(), f"{column_letters(index)}{number}")
            for index, text in enumerate(texts)
            if text.strip()
        }
        if not all(_RULED.fullmatch(cell.text) for cell in cells.values()):
            rows.append((number, cells))
    return Sheet(rows)


def _records(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    csv.field_size_limit(MOST_FILE_BYTES)
    # The reader closes a quote left open, which would swallow every later row; so add a last one.
    reader = csv.reader(io.StringIO(f"{text}\n\n-"), delimiter=separator, skipinitialspace=True)
    line = 0
    for record in reader:
        if strict and record and record[-1].endswith("\n\n-"):
            raise SechaError(Message("a quote is not closed"), line_named(line + 1))
        line = reader.line_num
        yield record


def _cell(text: str, address: str) -> Cell:
    """Both `'3/2` and `="3/2"` are ways to keep a spreadsheet from changing a cell."""
    if formula := re.fullmatch(r'="([^"]*)"', text):
        return Cell(formula[1], address, literal=True)
    return Cell(text.removeprefix("'"), address, literal=text.startswith("'"))


def write_delimited(
    rows: Iterable[Iterable[str | float]], separator: str, guard_dates: bool = False
) -> str:
    """Text cells are quoted, so that no other separator can split a formula out of one."""
    written = io.StringIO()
    writer = csv.writer(
        written, delimiter=separator, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC
    )
    writer.writerows(
        [guarded(c, guard_dates) if isinstance(c, str) else c for c in row] for row in rows
    )
    return written.getvalue()
