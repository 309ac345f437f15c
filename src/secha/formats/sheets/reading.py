"""Rows as fighters."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import prod
from typing import Any

from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.lineup import Json
from secha.core.messages import Message, Text, joined
from secha.core.protocol import Importer, RuleSet
from secha.core.review import Reviewed, each_that_reads, findings_of
from secha.core.schema import Entry, Reading, shapes_of
from secha.core.shapes import Shape
from secha.formats.checking import DataError, fault_at, placed, validate
from secha.formats.sheets.cells import Cell, Sheet, is_aside, originals
from secha.formats.sheets.columns import Column, columns_of, groups_of
from secha.formats.sheets.values import value_from

_MOST_TITLE_ROWS = 30
_MOST_GUESSES = 64
_PROSE_WORDS = 12
_WORDS = ("name", "name_en", "name_ru", "notes", "like")
_DECIMAL = re.compile(r"[0-9]+,(?!0+$)[0-9]{1,2}")
_BROKEN = re.compile(r"#[A-ZА-Я/0]{3,8}[!?]|#N/A|#Н/Д|#{3,}")


@dataclass(frozen=True)
class Header:
    row: int
    """Its index among the sheet's rows."""
    titles: dict[int, str]
    columns: dict[int, Column]

    @property
    def unknown(self) -> list[str]:
        return [title for index, title in self.titles.items() if index not in self.columns]


def find_header(sheet: Sheet, rules: RuleSet) -> Header | None:
    """The row near the top that names the most columns, one of them the fighters' names."""
    found = []
    for row, (_, cells) in enumerate(sheet.rows[:_MOST_TITLE_ROWS]):
        titles = {index: cells[index].text for index in sorted(cells)}
        columns = columns_of(rules.sections["fighters"], titles)
        if Column("name") in columns.values():
            # `Fighter (Ftr5): HP 20` begins a stat block.
            alone = (row, len(cells)) == (0, 1) and ": " not in titles[min(titles)]
            if len(columns) > 1 or alone:
                found.append(Header(row, titles, columns))
        elif len(columns) > max(1, len(titles) / 2) and not titles[min(titles)].endswith(":"):
            # Names often stand under a title of their own, or under none. `Damage:` heads a row.
            found.append(Header(row, titles, {min(columns) - 1: Column("name")} | columns))
    header = max(found, key=lambda header: len(header.columns), default=None)
    return None if header and _is_document(sheet, rules) else header


def _is_prose(cells: dict[int, Cell]) -> bool:
    return len(cells) == 1 and len(next(iter(cells.values())).text.split()) >= _PROSE_WORDS


def _is_document(sheet: Sheet, rules: RuleSet) -> bool:
    """Whether it is rather a text with fighters of its own, and a table somewhere in it."""
    prose = [cell.text for _, cells in sheet.rows if _is_prose(cells) for cell in cells.values()]
    if sheet.title or len(prose) <= sum(len(cells) > 1 for _, cells in sheet.rows):
        return False
    return any(importer.recognises("\n".join(prose)) for importer in rules.importers())


def read_sheets(sheets: Sequence[Sheet], rules: RuleSet, reading: Reading) -> list[Json]:
    fighters = []
    for sheet in sheets:
        where = Message("sheet “{name}”", name=sheet.title) if len(sheets) > 1 else ""
        if header := find_header(sheet, rules):
            with placed(where):
                fighters += _Rows(sheet, header, rules, reading).read()
        elif sheet.rows:
            reading.warnings.append(Message("{part} was left out", part=where))
    return fighters


class _Rows:
    """The rows under one header."""

    def __init__(self, sheet: Sheet, header: Header, rules: RuleSet, reading: Reading) -> None:
        self.header, self.reading = header, reading
        self.model = rules.sections["fighters"]
        self.name_at = next(i for i, column in header.columns.items() if column == Column("name"))
        if self.name_at < 0:
            raise SechaError(Message("no column holds the names; head one “Name”"))
        self.last_at = max(header.titles)
        self.rows = list(self._fighter_rows(sheet))
        titles = [dict.fromkeys(header.titles.values(), "")]
        self.importer = next((i for i in rules.importers() if i.recognises(titles)), None)

    def _fighter_rows(self, sheet: Sheet) -> Iterator[tuple[int, dict[int, Cell]]]:
        for number, cells in sheet.rows[self.header.row + 1 :]:
            first = cells[min(cells)]
            if {index: cell.text for index, cell in cells.items()} == self.header.titles:
                continue
            numbers = any(re.search(r"\d", cell.text) for cell in cells.values())
            remark = self.name_at not in cells and (_is_prose(cells) or not numbers)
            total = is_aside(first.text)
            if (remark or total) and not first.literal:
                self.reading.warnings.append(Message("{part} was left out", part=_row(number)))
                continue
            yield number, cells

    def _check(self, rows: list[dict[int, Cell]]) -> None:
        for cells in rows:
            for index, cell in cells.items():
                self._check_cell(index, cell)

    def _check_cell(self, index: int, cell: Cell) -> None:
        if index > self.last_at:
            cause = Message("“{text}” stands under no header", text=clipped(cell.text))
            raise SechaError(cause, _place(cell))
        if index in self.header.columns and _BROKEN.fullmatch(cell.text) and not cell.literal:
            cause = Message("it holds the spreadsheet's error {text}", text=cell.text)
            raise SechaError(cause, _place(cell))

    def read(self) -> list[Json]:
        """By our own columns; or by the rule set's importer, if that makes more of them."""
        if self.importer is None:
            return each_that_reads(self._by_columns(), self.reading.warnings)
        if not self.header.unknown and not self.importer.before_own_columns:
            told = len(self.reading.warnings)
            try:
                return [fighter() for fighter in self._by_columns()]
            except SechaError:
                del self.reading.warnings[told:]
        tables = [(number, rows, self._table(rows)) for number, rows in self._fighters()]
        self.importer.survey([_texts(table) for _, _, table in tables], self.reading)
        parts = (partial(self._imported, self.importer, *table) for table in tables)
        return [one for some in each_that_reads(parts, self.reading.warnings) for one in some]

    def _table(self, rows: list[dict[int, Cell]]) -> dict[str, Cell]:
        """Cells by their titles. One that comes again, or in a further row, is `Damage 2`."""
        titles, table = self.header.titles | {self.name_at: "name"}, {}
        seen: Counter[str] = Counter()
        for cells in rows:
            for index, title in titles.items():
                seen[title] += 1
                if index in cells:
                    table[title if seen[title] == 1 else f"{title} {seen[title]}"] = cells[index]
            table |= {cell.address: cell for index, cell in cells.items() if index not in titles}
        return table

    def _imported(
        self, importer: Importer, number: int, rows: list[dict[int, Cell]], table: dict[str, Cell]
    ) -> list[Json]:
        def check(texts: Json, reading: Reading) -> list[Json]:
            return [
                Reviewed(validate(self.model, dict(entry), reading).dumped(), findings_of(entry))
                for entry in importer.read([texts], reading)
            ]

        self._check(rows)
        with placed(_row(number)):
            return check(self._undated(_texts(table), table, check), self.reading)

    def _by_columns(self) -> list[Callable[[], Json]]:
        seen = set()
        for index, column in self.header.columns.items():
            if column in seen:
                title = clipped(self.header.titles[index])
                raise SechaError(Message("the column “{name}” is given twice", name=title))
            seen.add(column)
        filled = {index for _, cells in self.rows for index in cells}
        for index in sorted(filled - self.header.columns.keys()):
            title = self.header.titles.get(index, "")
            cause = Message("the column “{name}” is unknown, and was left out", name=clipped(title))
            self.reading.warnings.append(with_suggestion(cause, title, self.model.known_keys()))
        return [partial(self._fighter, number, rows) for number, rows in self._fighters()]

    def _fighters(self) -> list[tuple[int, list[dict[int, Cell]]]]:
        """The number of each one's first row, and his rows."""
        fighters: list[tuple[int, list[dict[int, Cell]]]] = []
        for number, cells in self.rows:
            if fighters and (gear := self._more_gear(cells)):
                fighters[-1][1].append(gear)
            else:
                fighters.append((number, [cells]))
        return fighters

    def _more_gear(self, cells: dict[int, Cell]) -> dict[int, Cell]:
        """The cells of a row that has no name, and only adds items to the fighter above."""
        columns = self.header.columns
        own = {i: cell for i, cell in cells.items() if i in columns and not cell.copied}
        return own if all(columns[index].group for index in own) else {}

    def _fighter(self, number: int, rows: list[dict[int, Cell]]) -> Json:
        self._check(rows)
        parts: dict[tuple[str, int, int], dict[str, Cell]] = defaultdict(dict)
        for row, cells in enumerate(rows):
            for index, cell in cells.items():
                if column := self.header.columns.get(index):
                    parts[column.group, row, column.number][column.key] = cell
        own = parts.pop(("", 0, 0), {})
        _refuse_decimals(self.model, own)
        lists: dict[str, list[Json]] = {}
        for (group, _, _), item in sorted(parts.items()):
            items = self._items(group, item)
            if items is not None:
                lists.setdefault(group, []).extend(items)
        with placed(""):
            return self._entry(self.model, own, lists, _row(number))

    def _items(self, group: str, cells: dict[str, Cell]) -> list[Json] | None:
        """A name with no keys beside it may be a list of names, or of notation."""
        model = groups_of(self.model)[group]
        if list(cells) != ["name"]:
            if all(value_from(cell.text, "", Shape()) is None for cell in cells.values()):
                return None
            unnamed = {} if "name" in cells else {"name": "—"}
            return [self._entry(model, cells, unnamed, _place(next(iter(cells.values()))))]
        given = value_from(cells["name"].text, group, shapes_of(self.model)[group])
        if given is None:
            return None
        with placed(_place(cells["name"])):
            items = given if isinstance(given, list) else [given]
            return [validate(model, item, self.reading).dumped() for item in items]

    def _entry(self, model: type[Entry], cells: dict[str, Cell], more: Json, where: Text) -> Json:
        def check(table: Json, reading: Reading) -> Json:
            return validate(model, _as_entry(model, table, reading), reading).dumped()

        shapes = shapes_of(model)
        values = {k: value_from(c.text, k, shapes.get(k, Shape())) for k, c in cells.items()}
        table = {key: value for key, value in values.items() if value is not None} | more
        try:
            return check(self._undated(table, cells, check), self.reading)
        except DataError as error:
            cell = cells.get(str(error.route[0])) if error.route else None
            with placed(_place(cell) if cell else where, table):
                raise

    def _undated(
        self, table: Json, cells: dict[str, Cell], check: Callable[[Json, Reading], Any]
    ) -> Json:
        """The table with its dates and times as they were typed, if only one way of it is valid."""
        dated = {
            key: guesses
            for key, cell in cells.items()
            if key not in _WORDS and not cell.literal and (guesses := originals(cell.text))
        }
        if not dated:
            return table
        valid: list[Json] = []
        faults: list[SechaError] = []
        for groups in product(*dated.values()) if _few(dated) else ():
            for guess in (dict(zip(dated, texts, strict=True)) for texts in product(*groups)):
                try:
                    check(table | guess, Reading(self.reading.catalogue))
                    valid.append(guess)
                except SechaError as error:
                    faults.append(error)
            if valid:
                break
        if len(valid) != 1:
            raise _doubt({key: cells[key] for key in dated}, valid, faults)
        for key, typed in valid[0].items():
            self.reading.warnings.append(
                Message(
                    "{cell}: the date or time “{text}” was read as {typed}",
                    cell=_place(cells[key]),
                    text=cells[key].text,
                    typed=typed,
                )
            )
        return table | valid[0]


def _texts(table: dict[str, Cell]) -> Json:
    return {title: cell.text for title, cell in table.items()}


def _refuse_decimals(model: type[Entry], cells: dict[str, Cell]) -> None:
    """In many countries `4,5` is four and a half, and not a number each for two fighters."""
    for key, cell in cells.items():
        item = shapes_of(model).get(key, Shape()).item
        if item and int in item.kinds and "count" not in cells and _DECIMAL.fullmatch(cell.text):
            cause = Message(
                "“{text}” may be a fraction; give a whole number, or a list with spaces, like 4, 5",
                text=cell.text,
            )
            raise SechaError(cause, _place(cell))


def _few(dated: dict[str, list[list[str]]]) -> bool:
    return prod(sum(map(len, groups)) for groups in dated.values()) <= _MOST_GUESSES


def _doubt(dated: dict[str, Cell], valid: list[Json], faults: list[SechaError]) -> SechaError:
    """Why a row with dates cannot be read: they may not be what is wrong with it."""
    for fault in faults if not valid else ():
        if isinstance(fault, DataError) and fault.route and fault.route[0] not in dated:
            return fault
    if not valid and len(faults) > 1 and len({fault.message for fault in faults}) == 1:
        return faults[0]
    key = next(
        (key for key in dated if len({guess[key] for guess in valid}) > 1), next(iter(dated))
    )
    cause: Text = Message(
        "the spreadsheet made the date or time “{text}” of what was typed; "
        "format the column as text and type it again",
        text=dated[key].text,
    )
    if valid:
        guesses = joined(dict.fromkeys(guess[key] for guess in valid), " | ")
        cause = joined([cause, Message("({guesses}?)", guesses=guesses)], " ")
    return SechaError(cause, _place(dated[key]))


def _as_entry(model: type[Entry], table: Json, reading: Reading) -> Json:
    """A name without numbers must be in the catalogue, or be notation."""
    name = table.get("name")
    if not isinstance(name, str) or table.keys() & {*model.defining, "like"}:
        return table
    if reading.catalogue.find(model.section, name):
        return table
    try:
        return model.from_text(name, reading) | {k: v for k, v in table.items() if k != "name"}
    except SechaError as error:
        if len(table) > 1:  # the model will say which number is missing
            return table
        raise fault_at(("name",), error.message) from None


def _place(cell: Cell) -> Text:
    return Message("cell {address}", address=cell.address)


def _row(number: int) -> Text:
    return Message("row {number}", number=number)
