import io

import openpyxl
import pytest

from secha.core.errors import SechaError
from secha.core.messages import say
from secha.formats.importing import import_fighters

DUEL = """\
rules = "wastelands"

[[sides]]
name = "Странники"
tactic = "plain"

[[sides.fighters]]
name = "Странник"
wounds = "3:2:1"
weapons = [
  { name = "Праща", damage = "4/10/14", reach = "sling", opening = 1 },
  { name = "Нож", damage = "2/6/9", reach = "knife" },
]

[[sides]]
name = "Foes"

[[sides.fighters]]
name = "Hulk"
count = 2
hidden = true
wounds = "4:3:2"
"""


def refusal(call, *arguments, **options):
    with pytest.raises(SechaError) as caught:
        call(*arguments, **options)
    return str(caught.value)


def read(content, rules=None):
    """The fighters, and all the warnings as one text."""
    imported = import_fighters(content, rules)
    return imported.fighters, "\n".join(map(say, imported.warnings))


def workbook(*sheets):
    """An xlsx file. A cell given as a pair is a value and its number format."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        page = book.create_sheet()
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                cell = page.cell(number, column)
                if isinstance(value, tuple):
                    cell.value, cell.number_format = value
                else:
                    cell.value = value
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
