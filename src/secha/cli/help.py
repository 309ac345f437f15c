"""`--help`. Typer lays it out; its own headings and notes are English only, so ours stand in."""

from typing import Any, TypeAlias

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from secha.cli.commands import FAMILIES
from secha.core.messages import Message, Text, say

Command: TypeAlias = TyperCommand | TyperGroup

_EVERYWHERE: dict[str, Text] = {
    "--lang en|ru": Message("The language; by default SECHA_LANG, then the system's."),
    "--encoding NAME": Message("The encoding of the files read, if it is guessed wrong: cp1251."),
    "-h, --help": Message("Show a command's help."),
}


def show_help(command: Command, path: list[str]) -> None:
    is_root = len(path) == 1
    page = typer.Context(command, max_content_width=100).make_formatter()

    def section(title: Text, rows: dict[str, Text]) -> None:
        if rows:
            with page.section(say(title)):
                page.write_dl([(term, say(text)) for term, text in rows.items()], col_max=24)

    arguments = [p for p in command.params if isinstance(p, TyperArgument)]
    usage = [*path, *(_term(p) if p.required else f"[{_term(p)}]" for p in arguments)]
    inner = command.commands if isinstance(command, TyperGroup) else {}
    line = " ".join([*usage, "COMMAND"] if inner else usage)
    page.write_text(say(Message("A referee for tabletop fights.") if is_root else _help(command)))
    page.write_paragraph()
    page.write_text(say(Message("Usage: {line} [OPTIONS]", line=line)))
    section(Message("Arguments"), {_term(p): _help(p) for p in arguments})
    if is_root:
        for title, family in FAMILIES.items():
            section(title, {place.partition(".")[2]: about for place, about in family.items()})
    else:
        section(Message("Commands"), {name: _help(each) for name, each in inner.items()})
    flags = {_term(p): _help(p) for p in command.params if isinstance(p, TyperOption)}
    if is_root:
        flags["--version"] = Message("Show the version, and whether it is compiled.")
    section(Message("Options"), flags | _EVERYWHERE)
    print(page.getvalue(), end="")


def _help(thing: Any) -> Text:
    """The text that `helped`, `option` or `argument` marked."""
    return Message(thing.help or "")


def _term(parameter: TyperArgument | TyperOption) -> str:
    value = parameter.metavar or str(parameter.name).upper()
    if isinstance(parameter, TyperArgument):
        return value
    flags = ", ".join(sorted(parameter.opts, key=len))
    return flags if parameter.is_flag else f"{flags} {value}"
