"""Stat blocks that were set in columns, written out as a key and its value a line."""

import re
from itertools import groupby

from secha.hyperborea.importing.layouts.keys import find_keys, is_bare_key, key_named, plain

_MOST_CREATURES = 20
_FEWEST_KEYS = 3
_LONGEST_DESCRIPTION = 10_000
_TITLE = re.compile(r"[A-ZА-ЯЁ][^\s.:]*(?: [^\s.:]+){0,5}")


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
    runs = [list(run) for _, run in groupby(lines, lambda line: len(_cells(line)))]
    found = False
    for before, table, after in zip([[], *runs], runs, [*runs[1:], []], strict=False):
        rows = list(map(_cells, table))
        if rows and _is_by_creature(rows):
            table[:] = _blocks(rows, before, after)
            found = True
    return "\n".join(line for run in runs for line in run) if found else text


def _cells(line: str) -> list[str]:
    cells = line.split("\t") if "\t" in line else line.strip().strip("|").split("|")
    return [cell.strip() for cell in cells]


def _is_by_creature(rows: list[list[str]]) -> bool:
    if not 2 < len(rows[0]) <= _MOST_CREATURES + 1:
        return False
    keys = {key_named(row[0]) for row in rows} - {None}
    return len(keys) >= _FEWEST_KEYS and bool({"hd", "hp"} & keys)


def _blocks(rows: list[list[str]], before: list[str], after: list[str]) -> list[str]:
    """They take the table's title out of the lines before it, and its text out of those after."""
    kin, names = "", [""] * (len(rows[0]) - 1)
    if (corner := key_named(rows[0][0])) in (None, "name"):
        kin = "" if corner else plain(rows[0][0]) or _take_title(before)
        names, rows = list(map(plain, rows[0][1:])), rows[1:]
    told = _shared_out(_take_description(after), [_words(n) - _words(kin) for n in names])
    return [
        "\n".join(
            [
                "",
                name if _words(kin) <= _words(name) else f"{kin}, {name}",
                *(f"{row[0].rstrip(':')}: {row[at]}" for row in rows if row[at]),
                *(f"\n{paragraph}" for paragraph in told[at - 1]),
            ]
        )
        for at, name in enumerate(names, 1)
    ]


def _take_title(lines: list[str]) -> str:
    last = next((at for at in reversed(range(len(lines))) if lines[at].strip()), None)
    if last is None or not _TITLE.fullmatch(plain(lines[last]).strip()):
        return ""
    return plain(lines.pop(last)).strip()


def _take_description(lines: list[str]) -> list[str]:
    """Its paragraphs, as far as the next title or stat block."""
    end = size = 0
    for line in lines:
        size += len(line)
        if size > _LONGEST_DESCRIPTION or len(_cells(line)) > 1:
            break
        words = plain(line).strip()
        if _TITLE.fullmatch(words) or any(key.name == "ac" for key in find_keys(words[:80])):
            break
        end += 1
    text, lines[:end] = plain("\n".join(lines[:end])), []
    return [part.strip() for part in re.split(r"\n ?\n|(?<=\.)\n", text) if part.strip()]


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[^\W\d]{3,}", text.lower())}


def _shared_out(paragraphs: list[str], names: list[set[str]]) -> list[list[str]]:
    """What is said under a creature's name, or names only him, is his; the rest is of all."""

    def named_in(text: str) -> list[int]:
        words = _words(text)
        found = [at for at, name in enumerate(names) if name and name <= words]
        return [at for at in found if not any(names[at] < names[other] for other in found)]

    told: list[list[str]] = [[] for _ in names]
    under: list[int] = []
    for paragraph in paragraphs:
        title, colon, rest = paragraph.partition(": ")
        if colon and _TITLE.fullmatch(title) and (owners := named_in(title)):
            under, paragraph = owners, rest
        mixed = not under and len(named_in(paragraph)) > 1
        for part in re.split(r"(?<=\w{3}\.) ", paragraph) if mixed else [paragraph]:
            owners = under or named_in(part)
            if not under and len(owners) > 1 and re.search(r"\d", part):
                part = f"Variants: {part}"  # which stays a note
            for at in owners or range(len(names)):
                told[at].append(part)
    return told
