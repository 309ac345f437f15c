"""Parsing TOML and JSON: the nesting limit, syntax errors in words, and the line of a key."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from typing import Any, TypeAlias

from secha.core.errors import SechaError, clipped
from secha.core.limits import MOST_NESTING
from secha.core.lineup import Json
from secha.core.messages import Message, Text
from secha.core.names import fold
from secha.formats.files import line_named

Route: TypeAlias = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

# A string's end is optional, so that an unclosed one is not scanned again from each later quote.
_TOKEN = re.compile(
    r'''(?P<string> """(?:[^"\\]++|\\.|"(?!""))*+"{0,5} | "(?:[^"\\\n]++|\\.)*+"?'''
    r"""          | '''(?:[^']++|'(?!''))*+'{0,5}       | '[^'\n]*+'? )
      | (?P<curly> [“„«‘][^“”„«»‘"\n]*[”“»’] )
      | (?P<comment> \#[^\n]* )
      | (?P<mark> [][{}=,\n] )
      | (?P<bare> [^][{}=,\n\#"'“„«‘]+ | . )""",
    re.VERBOSE | re.DOTALL,
)
_WHERE = re.compile(r"\(at line (\d+), column (\d+)\)$")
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
    try:
        return tomllib.loads(text)
    except ValueError:
        text = _TOKEN.sub(_mended, text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_fault(str(error), text) from None
    except ValueError:
        raise SechaError(Message("a number is far too long")) from None


def _mended(token: re.Match[str]) -> str:
    """Undo what word processors and other languages' habits do to TOML."""
    if token.lastgroup == "curly":
        return json.dumps(token[0][1:-1], ensure_ascii=False)
    if token.lastgroup == "bare":
        bare = re.sub(r"\s", " ", token[0]).replace("−", "-")
        return bare.lower() if fold(bare) in ("true", "false") else bare
    return token[0]


def _syntax_fault(complaint: str, text: str) -> SechaError:
    lines = text.rstrip().split("\n")
    where = _WHERE.search(complaint)
    number = min(int(where[1]), len(lines)) if where else len(lines)
    line = " ".join(lines[number - 1][:1000].split())
    return SechaError(_syntax_cause(complaint, line), line_named(number))


def _syntax_cause(complaint: str, line: str) -> Text:
    quoted = clipped(line)
    if complaint.startswith(("Cannot", "Duplicate")):
        if line.startswith("["):
            return Message(
                "“{text}” repeats a table; one that repeats takes double brackets each time",
                text=quoted,
            )
        return Message("“{text}” gives a key a second time", text=quoted)
    if complaint.startswith(("Unescaped", "Invalid hex", "Escaped")):
        return Message("a backslash must be doubled, or the text put in 'single quotes'")
    if complaint.startswith(("Unterminated", "Illegal character '\\n'", 'Expected "')):
        return Message("a quote is not closed in “{text}”", text=quoted)
    outside_quotes = _TOKEN.sub(lambda t: '""' if t.lastgroup == "string" else t[0], line)
    for key, value in _UNQUOTED.findall(outside_quotes):
        if value.strip() and not _SCALAR.fullmatch(value.strip()):
            return Message('text needs quotes: {key} = "{value}"', key=key, value=value.strip())
    if complaint.startswith("Unclosed"):
        return Message("a comma or a closing bracket is missing at or before “{text}”", text=quoted)
    if complaint.startswith(("Expected '='", "Invalid statement")):
        return Message("“{text}” is not of the form key = value, with a Latin key", text=quoted)
    return Message("“{text}” is not valid TOML", text=quoted)


class KeyLines:
    """Where each key of a valid TOML text stands, which `tomllib` does not tell."""

    def __init__(self, text: str) -> None:
        self._line = 1
        self._lines: dict[Route, int] = {}
        self._tokens = self._scan(text)
        repeats: Counter[Route] = Counter()
        table: Route = ()
        for token in self._tokens:
            if token == "[":
                table = self._header(repeats)
            elif token != "]":
                self._pair(table, token)

    def nearest(self, route: Route) -> int | None:
        """The line of this value, or else of the closest table around it."""
        route = tuple(fold(step) if isinstance(step, str) else step for step in route)
        while route and route not in self._lines:
            route = route[:-1]
        return self._lines.get(route)

    def _scan(self, text: str) -> Iterator[str]:
        for token in _TOKEN.finditer(text):
            if token.lastgroup != "comment" and token[0].strip() not in ("", ","):
                yield token[0]
            self._line += token[0].count("\n")

    def _keys(self, token: str) -> Route:
        keys: list[str] = []
        while token not in "=]":
            keys += [token[1:-1]] if token[0] in "\"'“„«‘" else token.split(".")
            token = next(self._tokens, "=")
        return tuple(filter(None, map(fold, keys)))

    def _header(self, repeats: Counter[Route]) -> Route:
        token = next(self._tokens, "]")
        keys = self._keys(next(self._tokens, "]") if token == "[" else token)
        table: Route = ()
        for depth, key in enumerate(keys, 1):
            table += (key,)
            self._lines.setdefault(table, self._line)
            repeats[table] += token == "[" and depth == len(keys)
            if repeats[table]:
                table += (repeats[table] - 1,)
        self._lines[table] = self._line
        return table

    def _pair(self, table: Route, token: str) -> None:
        self._value(table + self._keys(token), next(self._tokens, ""))

    def _value(self, route: Route, token: str) -> None:
        self._lines[route] = self._line
        if token == "[":
            for index, item in enumerate(iter(lambda: next(self._tokens, "]"), "]")):
                self._value((*route, index), item)
        elif token == "{":
            for key in iter(lambda: next(self._tokens, "}"), "}"):
                self._pair(route, key)
