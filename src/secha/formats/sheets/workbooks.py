"""Workbooks: xlsx, xls and ods are read, and xlsx is written."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.styles import Font
from python_calamine import CalamineSheet, SheetTypeEnum, SheetVisibleEnum, load_workbook

from secha.core.errors import SechaError
from secha.core.limits import MOST_CELLS, MOST_UNPACKED_BYTES
from secha.core.messages import Message
from secha.core.schema import visible
from secha.formats.files import ZIP, not_read
from secha.formats.sheets.cells import Cell, Sheet, column_letters

_UNWRITABLE = re.compile("[\0-\b\v-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
"""A workbook spells a control code `_x001B_`, and so an underscore before such a spelling too."""
_LONGEST_CELL = 32_767
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_UNCALCULATED = Message("its formula has no value yet; open the workbook and save it again")


def read_workbook(content: bytes) -> list[Sheet]:
    """The sheets that are not hidden."""
    try:
        parts = _checked_parts(content) if content.startswith(ZIP) else None
        if parts is not None and not {"xl/workbook.xml", "content.xml"} & {*parts}:
            raise not_read("zip, docx")
        is_xlsx = "xl/workbook.xml" in (parts or ())
        with warnings.catch_warnings(action="ignore"):  # about styles that openpyxl leaves out
            marked = dict(_marked_cells(content)) if is_xlsx else {}
        book, sheets, span = load_workbook(io.BytesIO(content)), [], 0
        for about in book.sheets_metadata:
            if (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
                page = book.get_sheet_by_name(about.name)
                _check_span(span := span + (page.total_height + 1) * (page.total_width + 1))
                sheets.append(_sheet(page, marked))
        return sheets
    except SechaError:
        raise
    except Exception:  # a damaged archive or its XML fails in a dozen ways
        cause = Message(
            "this is no workbook, or it is damaged or encrypted; save it as xlsx or text"
        )
        raise SechaError(cause) from None


def _checked_parts(content: bytes) -> list[str]:
    """`zipfile` unpacks no more than the size stated for a part, if it is asked for no more."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            limit = MOST_UNPACKED_BYTES >> 20
            raise SechaError(Message("a workbook can unpack to at most {limit} MB", limit=limit))
        for part in archive.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("only these two can be unpacked a little at a time")
            with archive.open(part) as file:
                xml = file.read(part.file_size + 1)
            if b"<!ENTITY" in xml.replace(b"\0", b""):
                raise ValueError("entities expand without limit, and no spreadsheet writes them")
            if part.filename.startswith("xl/worksheets/sheet") and b"</f>" in xml:
                _refuse_uncalculated(xml)
            if part.filename == "content.xml":
                _check_ods(xml)
        return archive.namelist()


def _refuse_uncalculated(xml: bytes) -> None:
    """Both libraries take a formula that has no value for an empty cell."""
    for _, row in ElementTree.iterparse(io.BytesIO(xml)):
        if row.tag.endswith("}row"):
            for cell in row.iterfind("{*}c/{*}f/.."):
                if not cell.findtext("{*}v") and cell.get("t") != "str":
                    raise SechaError(
                        _UNCALCULATED, Message("cell {address}", address=cell.get("r", "?"))
                    )
            row.clear()


def _check_ods(xml: bytes) -> None:
    """calamine writes out every repeated cell before it tells a sheet's size."""
    if b":spreadsheet" not in xml:
        raise not_read("odt")
    span = 0
    for table in ElementTree.fromstring(xml).iter(f"{_ODS}table"):
        bottom = height = width = 0
        for row in table.iter(f"{_ODS}table-row"):
            bottom, right = bottom + int(row.get(f"{_ODS}number-rows-repeated", 1)), 0
            for cell in row:
                right += int(cell.get(f"{_ODS}number-columns-repeated", 1))
                if len(cell) or any("value" in key for key in cell.attrib):
                    height, width = bottom, max(width, right)
        _check_span(span := span + height * width)


def _marked_cells(content: bytes) -> Iterator[tuple[tuple[str, str], Any]]:
    """What calamine does not tell of an xlsx file: errors, formats, and the span beforehand."""
    book = openpyxl.load_workbook(io.BytesIO(content), True, data_only=True, keep_links=False)
    span = 0
    for page in (page for page in book.worksheets if page.sheet_state == "visible"):
        page.reset_dimensions()  # the size stated is often wrong
        width = 0
        for row in page.iter_rows():
            _check_span(span := span + 1 + len(row))
            for cell in (cell for cell in row if cell.value is not None):
                width = max(width, cell.column)
                _check_span(width * cell.row)  # calamine keeps the whole rectangle
                if cell.value and (cell.data_type in "ed" or cell.number_format == "@"):
                    yield (page.title, cell.coordinate), cell


def _check_span(cells: int) -> None:
    if cells > MOST_CELLS:
        raise SechaError(Message("a workbook can span at most {limit} cells", limit=MOST_CELLS))


def _sheet(page: CalamineSheet, marked: dict[tuple[str, str], Any]) -> Sheet:
    rows: dict[int, dict[int, Cell]] = {}
    for row, values in enumerate(page.to_python(skip_empty_area=False)):
        for column, value in enumerate(values):
            address = f"{column_letters(column)}{row + 1}"
            mark = marked.get((page.name, address))
            form = mark.number_format if mark else "yyyy"
            if text := _text(mark.value if mark and mark.data_type == "e" else value, form):
                literal = form == "@" and isinstance(value, str)
                rows.setdefault(row, {})[column] = Cell(text, address, literal)
    # A merged cell keeps its value in its first row only, though it is meant for all of them.
    for (top, column), (bottom, _) in page.merged_cell_ranges or ():
        if cell := rows.get(top, {}).get(column):
            for row in filter(rows.__contains__, range(top + 1, min(bottom, max(rows)) + 1)):
                rows[row].setdefault(column, replace(cell, copied=True))
    return Sheet([(row + 1, cells) for row, cells in rows.items()], page.name)


def _text(value: object, number_format: str) -> str:
    """Dates and times come out as a CSV file would have them, and are recovered in the same way."""
    match value:
        case bool():
            return str(value).lower()
        case float() if value.is_integer():
            return str(int(value))
        case datetime.timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
        case datetime.date() if "y" not in number_format.lower() and value.year > 1904:
            return f"{value.day}-{value.ctime()[4:7]}"
        case _:
            return visible(str(value)).strip()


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
