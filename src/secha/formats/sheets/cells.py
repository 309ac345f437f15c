"""Cells, and what a spreadsheet does to them: `3:2:1` becomes a time, and `2/6/9` a date."""

import re
from dataclasses import dataclass

_MONTHS = {
    name: number % 12 + 1
    for number, name in enumerate(
        "jan feb mar apr may jun jul aug sep oct nov dec "  # noqa: SIM905
        "янв фев мар апр май июн июл авг сен окт ноя дек".split()
    )
} | {"мая": 5}
_TIME = re.compile(r"(?:(?:1899|1900|1904)-\d\d-\d\d[ t])?(\d{1,3}):(\d\d):(\d\d)(?: ?([ap])m)?")
_MIDNIGHT = re.compile(r"[ t]0?0:00(?::00)?$")
_DATE_PART = re.compile(r"[0-9]+|[^\W\d]+")
_DATE = re.compile(r"\w{1,9}(?:[-./, ]{1,2}\w{1,9}){1,2}\.?")
_LIKE_A_DATE = re.compile(r"[0-9]+(?:[-/:][0-9]+){1,2}")
_TOTALS = ("total", "totals", "sum", "итого", "всего")
_NUMBER = re.compile(r"-[0-9]+")


@dataclass(frozen=True)
class Cell:
    text: str
    address: str
    literal: bool = False
    """Marked as text, so that it cannot have been turned into a date."""
    copied: bool = False
    """It lies under a cell that is merged with it, and has that one's text."""


@dataclass(frozen=True)
class Sheet:
    """Its rows that are not empty, each with its number and its filled cells by column."""

    rows: list[tuple[int, dict[int, Cell]]]
    title: str = ""


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def is_aside(text: str) -> bool:
    """Whether a row that begins so is a total or a comment."""
    return text.lower().strip(": ") in _TOTALS or text.startswith("# ")


def guarded(text: str, from_dates: bool = False) -> str:
    """Text for a CSV cell, with an apostrophe where it would be taken for something else."""
    risky = text.startswith(tuple("=+-@'＝＋－＠")) and not _NUMBER.fullmatch(text)
    risky = risky or (from_dates and bool(_LIKE_A_DATE.fullmatch(text)))
    return f"'{text}" if risky or is_aside(text) or originals(text) else text


def originals(text: str) -> list[list[str]]:
    """What may have been typed, if this is a time or a date: groups of guesses, likeliest first."""
    text = " ".join(text.lower().split())
    if time := _TIME.fullmatch(text):
        hours = int(time[1]) % 12 + 12 * (time[4] == "p") if time[4] else int(time[1])
        typed = f"{hours}:{int(time[2])}:{int(time[3])}"
        return [] if typed == text else [[typed]]
    text = _MIDNIGHT.sub("", text)
    parts = _DATE_PART.findall(text) if _DATE.fullmatch(text) else []
    named = [part for part in parts if not (part.isascii() and part.isdigit())]
    if len(named) > 1 or any(not _is_month(part) for part in named):
        return []
    numbers = [_MONTHS[part[:3]] if part in named else int(part) for part in parts]
    if len(numbers) == 2 and named:
        return [_either_order(numbers[0], numbers[1], "")]
    if len(numbers) != 3:
        return []
    if 1900 <= numbers[0] < 2100:
        numbers.reverse()
    first, second, year = numbers
    padded = year < 100 and any(part.startswith("0") and len(part) == 2 for part in parts)
    if not (named or padded or 1900 <= year < 2100) or max(first, second) > 31:
        return []
    # A date typed without a year is given the current one.
    return [_either_order(first, second, f"/{year % 100}"), _either_order(first, second, "")]


def _is_month(word: str) -> bool:
    return word[:3] in _MONTHS and word.isalpha()


def _either_order(first: int, second: int, year: str) -> list[str]:
    """Which of day and month came first depends on the country of whoever typed it."""
    return list(dict.fromkeys([f"{first}/{second}{year}", f"{second}/{first}{year}"]))
