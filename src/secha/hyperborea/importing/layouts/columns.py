"""Stat blocks that were set in columns, written out as a key and its value a line."""

from itertools import groupby

from secha.hyperborea.importing.layouts.keys import is_bare_key, key_named

_MOST_CREATURES = 20
_FEWEST_KEYS = 3


def unstacked(text: str) -> str:
    return _by_creature(_rejoined(text))


def _rejoined(text: str) -> str:
    """A PDF may give a whole column of keys, and only then the column of their values."""
    lines, at = text.split("\n"), 0
    for are_keys, run in groupby(list(lines), is_bare_key):
        keys = list(run)
        end = at + len(keys)
        values = lines[end : end + len(keys)]
        if are_keys and len(values) == len(keys) >= _FEWEST_KEYS and all(map(str.strip, values)):
            pairs = zip(keys, values, strict=True)
            lines[at:end] = (f"{key.strip(' :')}: {value}" for key, value in pairs)
            lines[end : end + len(keys)] = [""] * len(keys)
        at = end
    return "\n".join(lines)


def _by_creature(text: str) -> str:
    """A bestiary's table of kindred creatures has a key a row, and a creature a column."""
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
    if len(set(keys) - {None}) < _FEWEST_KEYS or not {"hd", "hp"} & set(keys):
        return []
    names = [""] * len(rows[0])
    if keys[0] in (None, "name"):
        kin = "" if keys[0] else rows[0][0]
        names, rows = [", ".join(filter(None, (kin, name))) for name in rows[0]], rows[1:]
    return [
        "\n".join(["", names[at], *(f"{row[0].rstrip(':')}: {row[at]}" for row in rows if row[at])])
        for at in range(1, len(names))
    ]
