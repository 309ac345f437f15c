"""OpenDocument workbooks, and workbooks that span far more than they hold."""

import io
import zipfile

import openpyxl

from tests.formats.support import read, refusal

OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"


def row(*texts, down=1, across=1):
    cells = "".join(
        f'<table:table-cell table:number-columns-repeated="{across}"'
        + (f' office:value-type="string"><text:p>{text}</text:p>' if text else ">")
        + "</table:table-cell>"
        for text in texts
    )
    return f'<table:table-row table:number-rows-repeated="{down}">{cells}</table:table-row>'


def ods(*rows):
    names = " ".join(f'xmlns:{n}="{OPEN_DOCUMENT}:{n}:1.0"' for n in ("office", "table", "text"))
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {names}><office:body><office:spreadsheet>"
            f'<table:table table:name="Party">{"".join(rows)}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return content.getvalue()


def test_an_ods_is_read_without_the_empty_rows_that_fill_its_sheet():
    content = ods(row("Name", "Wounds"), row("Ёж", "1:0:0"), row("", down=10**6, across=1024))
    assert read(content) == read("Name,Wounds\nЁж,1:0:0")


def test_an_ods_that_repeats_its_cells_past_the_limit_is_refused_unread():
    assert "can span at most" in refusal(read, ods(row("x", down=90_000, across=1000)))


def test_an_xlsx_with_one_far_cell_is_refused_unread():
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"], book.active["XFD5000"] = "Name", "x"
    book.save(content)
    assert "can span at most" in refusal(read, content.getvalue())
