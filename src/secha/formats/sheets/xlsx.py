"""Excel workbooks."""

import datetime
import io
import re
import warnings
import zipfile
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import openpyxl
from openpyxl.styles import Font
from openpyxl.utils import column_index_from_string

from secha.core.errors import SechaError
from secha.core.limits import MOST_CELLS, MOST_UNPACKED_BYTES
from secha.core.messages import Message
from secha.core.schema import visible
from secha.formats.sheets.cells import Cell, Sheet, column_letters

_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]{1,3}\d{1,7})"(?![^<>]*t="str")[^<>]*><f[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
# A workbook spells a control code `_x001B_`, and so an underscore before such a spelling too.
_UNWRITABLE = re.compile("[\0-\b\v-\x1f\ufffe\uffff]")
_ESCAPED = re.compile("_x(00[01][0-9A-F]|FFF[EF])_")
_LONGEST_CELL = 32_767


def read_workbook(content: bytes) -> list[Sheet]:
    """The sheets that are not hidden."""
    try:
        _check_archive(content)
        with warnings.catch_warnings(action="ignore"):  # about styles that openpyxl leaves out
            book = openpyxl.load_workbook(
                io.BytesIO(content), read_only=True, data_only=True, keep_links=False
            )
            return list(_sheets(book))
    except SechaError:
        raise
    except Exception:  # a damaged archive or its XML fails in a dozen ways
        cause = Message("this is not an xlsx workbook, or it is damaged; save it again as xlsx")
        raise SechaError(cause) from None


def _check_archive(content: bytes) -> None:
    """`zipfile` unpacks no more than the size stated for a part, if it is asked for no more."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        if {"mimetype", "word/document.xml"} & set(archive.namelist()):
            cause = Message("ods, odt and docx files are not read; save it as xlsx or as text")
            raise SechaError(cause)
        if sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
            limit = MOST_UNPACKED_BYTES >> 20
            raise SechaError(Message("a workbook can unpack to at most {limit} MB", limit=limit))
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("only these two can be unpacked a little at a time")
            with archive.open(part) as file:
                xml = file.read(part.file_size + 1)
            if b"<!ENTITY" in xml.replace(b"\0", b""):
                raise ValueError("entities expand without limit, and no spreadsheet writes them")
            if formula := _UNCALCULATED.search(xml):
                raise SechaError(
                    Message("its formula has no value yet; open the workbook and save it again"),
                    Message("cell {address}", address=formula[1].decode()),
                )


def _sheets(book: Any) -> Iterator[Sheet]:
    seen = 0
    for page in book.worksheets:
        if page.sheet_state != "visible":
            continue
        page.reset_dimensions()  # the size that a sheet states is often wrong
        rows = []
        for number, row in enumerate(page.iter_rows(), 1):
            seen += 1 + len(row)
            _check_span(seen)
            cells = {
                index: Cell(text, f"{column_letters(index)}{number}", _is_literal(cell))
                for index, cell in enumerate(row)
                if cell.value is not None and (text := _text(cell))
            }
            if cells:
                rows.append((number, cells))
        with page._get_source() as source:  # a read-only sheet does not list its merged cells
            for cells, index, cell in _under_merged(rows, source.read()):
                cells[index] = replace(cell, copied=True)
                _check_span(seen := seen + 1)
        yield Sheet(rows, page.title)


def _check_span(cells: int) -> None:
    if cells > MOST_CELLS:
        raise SechaError(Message("a workbook can span at most {limit} cells", limit=MOST_CELLS))


def _under_merged(
    rows: list[tuple[int, dict[int, Cell]]], xml: bytes
) -> Iterator[tuple[dict[int, Cell], int, Cell]]:
    """A merged cell keeps its value in its first row only, though it is meant for all of them."""
    numbers = [number for number, _ in rows]
    for letters, first, last in _MERGED.findall(xml):
        index, top = (
            column_index_from_string(letters.decode()) - 1,
            bisect_left(numbers, int(first)),
        )
        if numbers[top : top + 1] != [int(first)] or not (cell := rows[top][1].get(index)):
            continue
        for below in range(top + 1, bisect_left(numbers, int(last) + 1)):
            if index in rows[below][1]:
                break
            yield rows[below][1], index, cell


def _is_literal(cell: Any) -> bool:
    return isinstance(cell.value, str) and cell.number_format == "@"


def _text(cell: Any) -> str:
    """Dates and times come out as a CSV file would have them, and are recovered in the same way."""
    match value := cell.value:
        case bool():
            return str(value).lower()
        case float() if value.is_integer():
            return str(int(value))
        case datetime.timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
        case datetime.datetime() if "y" not in cell.number_format.lower() and value.year > 1904:
            return f"{value.day}-{value.ctime()[4:7]}"
        case _:
            text = _ESCAPED.sub(lambda code: chr(int(code[1], 16)), str(value))
            return visible(text).strip()


def write_workbook(rows: Iterable[Iterable[str | int]]) -> bytes:
    """Text is marked as text: it never becomes a formula, nor a date when it is edited."""
    book = openpyxl.Workbook()
    page = book.worksheets[0]
    for number, row in enumerate(rows, 1):
        for index, value in enumerate(row):
            cell = page.cell(number, index + 1)
            if len(str(value)) > _LONGEST_CELL:
                raise SechaError(
                    Message("a cell holds at most {limit} letters", limit=_LONGEST_CELL)
                )
            if isinstance(value, int):
                cell.value = value
                continue
            cell.number_format = "@"
            if value:
                cell.value = _UNWRITABLE.sub(lambda code: f"_x{ord(code[0]):04X}_", value)
                cell.data_type = "s"
            column = page.column_dimensions[column_letters(index)]
            column.width = max(column.width, min(len(value) + 2, 40))
    for cell in page[1]:
        cell.font = Font(bold=True)
    page.freeze_panes = "B2"
    written = io.BytesIO()
    book.save(written)
    return written.getvalue()
