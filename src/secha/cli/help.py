"""`--help`, in the user's language. Plain text, because Rich would double the wait."""

import shutil
import textwrap
from collections.abc import Sequence

from typer._click import Command, Parameter
from typer.core import TyperGroup, TyperOption

from secha.core.messages import Message, Text
from secha.text.translation import say

_FAMILIES: list[tuple[Text, tuple[str, ...]]] = [
    (Message("Look around"), ("demo", "examples", "catalogue", "rule")),
    (Message("Run a fight"), ("serve", "play", "resume", "log", "fights", "rosters")),
    (Message("Know its odds"), ("fight", "odds", "advise")),
    (Message("Design a fair one"), ("balance", "compare", "sweep", "report")),
]
_WIDEST_TERM = 24


def show_help(command: Command, path: list[str]) -> None:
    is_root = len(path) == 1
    about = Message("A referee for tabletop fights.") if is_root else _help_of(command)
    arguments = [p for p in command.params if not isinstance(p, TyperOption)]
    usage = [*path, *(_term(p) if p.required else f"[{_term(p)}]" for p in arguments)]
    if isinstance(command, TyperGroup):
        usage.append("COMMAND")
    print(textwrap.fill(say(about), _width()), end="\n\n")
    print(say(Message("Usage: {line} [OPTIONS]", line=" ".join(usage))))
    _section(Message("Arguments"), [(_term(p), _help_of(p)) for p in arguments])
    if isinstance(command, TyperGroup):
        _list_commands(command, is_root)
    flags = [p for p in command.params if isinstance(p, TyperOption) and not p.hidden]
    rows = [(_term(flag), _help_of(flag)) for flag in flags]
    rows.append(
        ("--lang en|ru", Message("The language; by default SECHA_LANG, then the system's."))
    )
    if is_root:
        rows.append(("--version", Message("Show the version, and whether it is compiled.")))
    _section(Message("Options"), [*rows, ("-h, --help", Message("Show a command's help."))])


def choices_of(parameter: Parameter) -> list[str]:
    choices = getattr(getattr(parameter, "type_descriptor", None), "choices", None) or ()
    return [str(getattr(choice, "value", choice)) for choice in choices]


def _list_commands(group: TyperGroup, is_root: bool) -> None:
    rows = {name: _help_of(each) for name, each in group.commands.items() if not each.hidden}
    for title, names in _FAMILIES if is_root else ():
        _section(title, [(name, rows.pop(name)) for name in names if name in rows])
    _section(Message("Your files") if is_root else Message("Commands"), list(rows.items()))


def _help_of(thing: Command | Parameter) -> Text:
    """The text that `helped` marked."""
    template: str = getattr(thing, "help", None) or ""
    return Message(template)


def _term(parameter: Parameter) -> str:
    value = parameter.metavar or "|".join(choices_of(parameter)) or str(parameter.name).upper()
    if not isinstance(parameter, TyperOption):
        return value.strip("[]")
    flags = ", ".join([*sorted(parameter.opts, key=len), *parameter.secondary_opts])
    return flags if parameter.is_flag else f"{flags} {value}"


def _section(title: Text, rows: Sequence[tuple[str, Text]]) -> None:
    if not rows:
        return
    print(f"\n{say(title)}:")
    column = 4 + max([9, *(len(term) for term, _ in rows if len(term) <= _WIDEST_TERM)])
    for term, text in rows:
        first = f"  {term}".ljust(column)
        if len(term) > _WIDEST_TERM:
            print(first)
            first = " " * column
        print(
            textwrap.fill(
                say(text),
                _width(),
                initial_indent=first,
                subsequent_indent=" " * column,
                break_on_hyphens=False,
            )
        )


def _width() -> int:
    return max(50, min(shutil.get_terminal_size().columns, 100))
