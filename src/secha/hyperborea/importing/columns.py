"""A bestiary's table of kindred creatures: a key a row, and a creature a column."""

from itertools import groupby

from secha.hyperborea.importing.keys import key_named

_MOST_CREATURES = 20


def unstacked(text: str) -> str:
    """The text with each such table written as one stat block after another."""
    lines = [line for line in text.split("\n") if "|" not in line or line.strip("-:| ")]
    parts, found = [], False
    for width, run in groupby(lines, lambda line: len(_cells(line))):
        table = list(run)
        blocks = _blocks(list(map(_cells, table))) if 2 < width <= _MOST_CREATURES + 1 else []
        found = found or bool(blocks)
        parts += blocks or table
    return "\n".join(parts) if found else text


def _cells(line: str) -> list[str]:
    cells = line.split("\t") if "\t" in line else line.strip().strip("|").split("|")
    return [cell.strip() for cell in cells]


def _blocks(rows: list[list[str]]) -> list[str]:
    """None unless the first column holds a stat block's keys."""
    keys = [key_named(row[0]) for row in rows]
    if len(set(keys) - {None}) < 3 or not {"hd", "hp"} & set(keys):
        return []
    names = [""] * len(rows[0])
    if keys[0] in (None, "name"):
        kin = "" if keys[0] else rows[0][0]
        names, rows = [", ".join(filter(None, (kin, name))) for name in rows[0]], rows[1:]
    return [
        "\n".join(["", names[at], *(f"{row[0].rstrip(':')}: {row[at]}" for row in rows if row[at])])
        for at in range(1, len(names))
    ]
