"""Parsing TOML and JSON: the nesting limit, syntax errors in words, and the line of a key."""

import json
import re
from contextlib import suppress
from typing import Any, TypeAlias

import tomli  # tomllib's upstream, whose errors have a line and a column before Python 3.14

from secha.core.errors import SechaError, clipped
from secha.core.limits import MOST_NESTING
from secha.core.lineup import Json
from secha.core.messages import Message, Text
from secha.core.names import fold
from secha.formats.files import line_named

Route: TypeAlias = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

# A string's end is optional, so that an unclosed one is not scanned again from each later quote.
_STRING = (
    r'''(?: """(?:[^"\\]++|\\.|"(?!""))*+"{0,5} | "(?:[^"\\\n]++|\\.)*+"?'''
    r"""  | '''(?:[^']++|'(?!''))*+'{0,5}       | '[^'\n]*+'? )"""
)
_TOKEN = re.compile(
    rf"""(?P<string> {_STRING} )
      | (?P<curly> [“„«‘][^“”„«»‘"\n]*[”“»’] )
      | (?P<comment> \#[^\n]* )
      | (?P<mark> [][{{}}=,\n] )
      | (?P<bare> [^][{{}}=,\n\#"'“„«‘]+ | . )""",
    re.VERBOSE | re.DOTALL,
)
_WORDS = rf"""(?: {_STRING} | [^][{{}}=,\n\#"'] )++"""
_PIECE = re.compile(
    rf"""(?P<heading> ^[ \t]* \[\[? {_WORDS} \]\]? (?=[ \t]*(?:\#|$)) )
      | (?P<kept> {_WORDS} = | \#[^\n]* | \n | [ \t]++ )
      | (?P<list> \[ ) | (?P<table> \{{ ) | (?P<value> {_WORDS} )""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_NUMBERED = {
    "heading": '{}\n"" = {line}',
    "kept": "{}",
    "list": "[{line},",
    "table": '{{"" = {line},',
    "value": "{line}",
}
_UNQUOTED = re.compile(r"([\w-]{1,40}) ?= ?([^]\"'[{}=,#]{1,80})")
_SCALAR = re.compile(r"true|false|[+-]?(0|[1-9][0-9]*)")


def check_nesting(text: str) -> None:
    """Refuse brackets or dotted keys nested too deep, before a parser recurses into them."""
    depth = dots = 0
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "mark":
            depth += (token[0] in "[{") - (token[0] in "]}" and depth > 0)
            dots = 0
        elif token.lastgroup == "bare":
            dots += token[0].count(".")
        if depth + dots > MOST_NESTING:
            cause = Message("nesting can be at most {limit} deep", limit=MOST_NESTING)
            raise SechaError(cause, line_named(text.count("\n", 0, token.start()) + 1))


def parse_json(text: str) -> Any:
    """One value, or a list of them if the text holds several, as JSON Lines does."""
    check_nesting(text)
    values, at = [], 0
    decoder, next_value = json.JSONDecoder(strict=False), re.compile(r"\S")
    try:
        while start := next_value.search(text, at):
            value, at = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        near = clipped(text[error.pos : error.pos + 40].partition("\n")[0], 30)
        cause = Message("the JSON is broken at “{text}”", text=near)
        if near.startswith(("//", "/*", "#")):
            cause = Message("JSON can have no comments; take out “{text}”", text=near)
        cut_short = Message("the JSON breaks off")
        raise SechaError(cause if near else cut_short, line_named(error.lineno)) from None
    except ValueError:
        raise SechaError(Message("a number is far too long")) from None
    if re.search(r"\\u[dD]", text):
        try:
            json.dumps(values, ensure_ascii=False).encode()
        except UnicodeError:
            raise SechaError(Message("the JSON has half of a surrogate pair")) from None
    return values[0] if len(values) == 1 else values


def parse_toml(text: str) -> Json:
    check_nesting(text)
    text = _TOKEN.sub(_as_typed, text)
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        lines = text.rstrip().split("\n")
        number = min(error.lineno, len(lines))
        at = error.colno - 1 if number == error.lineno else len(lines[-1])
        raise SechaError(_slip(lines[number - 1][:1000], at), line_named(number)) from None
    except ValueError:
        raise SechaError(Message("a number is far too long")) from None


def _as_typed(token: re.Match[str]) -> str:
    """Without a word processor's quotes, spaces and capitals, which no TOML parser takes."""
    if token.lastgroup == "curly":
        return json.dumps(token[0][1:-1], ensure_ascii=False)
    if token.lastgroup == "bare":
        bare = re.sub(r"\s", " ", token[0]).replace("−", "-")
        return bare.lower() if fold(bare) in ("true", "false") else bare
    return token[0]


def _slip(line: str, at: int) -> Text:
    """What is wrong with a line where the parser stopped. Its own words are English only."""
    text, before = clipped(" ".join(line.split())), line[:at].strip()
    strings = [token for token in _TOKEN.finditer(line) if token.lastgroup == "string"]
    bare = _TOKEN.sub(lambda t: '""' if t.lastgroup == "string" else t[0], line).partition("#")[0]
    if any("\\" in string[0] and string.start() < at <= string.end() for string in strings):
        return Message("a backslash must be doubled, or the text put in 'single quotes'")
    if any(not string[0][1:].endswith(string[0][0]) for string in strings):
        return Message("a quote is not closed in “{text}”", text=text)
    if before and _is_toml(line):
        if before.startswith("["):
            return Message(
                "“{text}” repeats a table; one that repeats takes double brackets each time",
                text=text,
            )
        return Message("“{text}” gives a key a second time", text=text)
    for key, value in _UNQUOTED.findall(bare):
        if value.strip() and not _SCALAR.fullmatch(value.strip()):
            return Message('text needs quotes: {key} = "{value}"', key=key, value=value.strip())
    if re.search(r"[][{}]", bare) or _is_toml(line) or bare.strip(" \t,") == '""':
        return Message("a comma or a closing bracket is missing at or before “{text}”", text=text)
    if not re.match(r'[\w\s."-]+=', bare, re.ASCII):
        return Message("“{text}” is not of the form key = value, with a Latin key", text=text)
    return Message("“{text}” is not valid TOML", text=text)


def _is_toml(text: str) -> bool:
    try:
        return tomli.loads(text) is not None
    except ValueError:
        return False


def line_of(route: Route, text: str) -> int | None:
    """The line of a value in valid TOML, or else of the closest table around it.

    No parser tells that, so this one is given the text with each value replaced by its line.
    """
    line, found = 1, None

    def numbered(piece: re.Match[str]) -> str:
        nonlocal line
        written = _NUMBERED[str(piece.lastgroup)].format(piece[0], line=line)
        line += piece[0].count("\n")
        return written

    with suppress(ValueError, LookupError):
        place: Any = tomli.loads(_PIECE.sub(numbered, _TOKEN.sub(_as_typed, text)))
        for step in route:
            if isinstance(place, dict) and isinstance(step, str):
                place = {fold(key): value for key, value in place.items()}[fold(step)]
            elif isinstance(place, list) and isinstance(step, int):
                place = place[step + isinstance(place[0], int)]
            first = place
            while not isinstance(first, int):
                first = next(iter(first.values() if isinstance(first, dict) else first))
            found = first
    return found
