"""Printing: results to stdout, notices to stderr, and users' text always as text."""

import json
import os
import sys
from collections.abc import Callable, Iterable
from textwrap import TextWrapper
from typing import TYPE_CHECKING, Any

from secha.core.messages import Message, Text, say

if TYPE_CHECKING:
    import rich.console
    import rich.table
    import rich.text


def console(stderr: bool = False) -> "rich.console.Console":
    """A console that reads no markup. It is plain when piped or under NO_COLOR."""
    from rich.console import Console

    class Screen(Console):
        def on_broken_pipe(self) -> None:
            raise  # for `main` to handle like any other; Rich would exit with 1

    colours = None if os.environ.get("NO_COLOR") else "auto"
    is_piped = not (sys.stderr if stderr else sys.stdout).isatty()
    return Screen(
        stderr=stderr,
        legacy_windows=False if is_piped else None,  # Rich takes a pipe for an old console
        markup=False,
        emoji=False,
        highlight=False,
        color_system=colours,  # type: ignore[arg-type]
    )


def styled(text: Text, style: str = "") -> "rich.text.Text":
    from rich.text import Text as Styled

    return Styled(say(text), style)


def show(text: Text = "", style: str = "") -> None:
    console().print(styled(text, style), soft_wrap=True)


def show_paragraph(text: Text, style: str = "") -> None:
    """Wrapped between words."""
    console().print(styled(text, style))


def show_table(columns: Iterable[Text], rows: Iterable[Iterable[Text]], left: int = 1) -> None:
    """A table whose first `left` columns are words, and the rest figures."""
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for number, title in enumerate(columns):
        table.add_column(
            styled(title), justify="left" if number < left else "right", overflow="fold"
        )
    for row in rows:
        table.add_row(*map(styled, row))
    console().print(table)


def json_text(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"


def show_json(data: object) -> None:
    print(json_text(data), end="")


def show_result(result: Any, as_json: bool, draw: Callable[[Any], None]) -> None:
    if as_json:
        show_json(result.to_json())
    else:
        draw(result)


def notice(text: Text) -> None:
    """In a terminal it is broken between words; a path or a link stays whole."""
    sys.stdout.flush()
    lines = say(text).split("\n")
    if sys.stderr.isatty():
        width = console(stderr=True).width
        wrapper = TextWrapper(width, "", "  ", break_long_words=False, break_on_hyphens=False)
        lines = [*map(wrapper.fill, lines)]
    print(*lines, sep="\n", file=sys.stderr)


def warn(warnings: Iterable[Text]) -> None:
    for warning in warnings:
        notice(Message("Warning: {warning}", warning=warning))
