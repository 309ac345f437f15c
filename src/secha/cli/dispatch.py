"""From a command line to its command. Typer parses; help and usage errors are worded here."""

import re
from collections import ChainMap
from collections.abc import Container
from pkgutil import resolve_name
from typing import Any, cast

import typer
from typer.core import TyperGroup, TyperOption

from secha.cli.commands import FAMILIES
from secha.cli.help import Command, show_help
from secha.cli.options import JsonOption, with_option_groups
from secha.cli.output import notice, show
from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.messages import Message, Text, joined
from secha.core.release import VERSION, is_compiled, why_interpreted

HELP = ("--help", "-h")


def dispatch(arguments: list[str]) -> int:
    if arguments[:1] == ["--version"]:
        show(_version())
        if not is_compiled():
            notice(Message("The engine is the slow one, because {cause}.", cause=why_interpreted()))
        return 0
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    command, path = _named(commands_for(arguments), arguments)
    flags = arguments[: arguments.index("--")] if "--" in arguments else arguments
    if not arguments or any(flag in HELP for flag in flags):
        show_help(command, path)
        return 0
    words = arguments[len(path) - 1 :]
    try:
        with command.make_context(path[-1], [*words], allow_extra_args=True) as context:
            if not context.args or isinstance(command, TyperGroup):
                command.invoke(context)
                return 0
        cause: Text = Message("too many arguments: {extra}", extra=clipped(" ".join(context.args)))
    except typer.BadParameter as error:
        cause = _bad_value(error)
    except typer.TyperException:
        cause = _bad_flag(command, words)
    raise SechaError(
        joined([cause, Message("See “{command} --help”.", command=" ".join(path))], "\n")
    )


def commands_for(words: Container[str]) -> TyperGroup:
    """Those that are not among the words are only listed, since loading one takes a while."""
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    for place, about in ChainMap(*FAMILIES.values()).items():
        module, name = place.split(".")
        job: Any = lambda: None  # noqa: E731
        if name in words:
            job = resolve_name(f"secha.cli.commands.{module}:{name}_command")
        if isinstance(job, typer.Typer):
            job.callback(invoke_without_command=True)(_listing)
            app.add_typer(job, name=name, help=about.template)
        else:
            app.command(name, help=about.template)(with_option_groups(job))
    return typer.main.get_group(app)


def _listing(context: typer.Context, as_json: JsonOption = False) -> None:
    """A command that has others under it does `list` if none is named."""
    if context.invoked_subcommand is None:
        dispatch([str(context.info_name), "list", *["--json"] * as_json])


def _named(command: Command, arguments: list[str]) -> tuple[Command, list[str]]:
    """The command that the leading words name, and those words."""
    path = ["secha"]
    for word in arguments:
        if not isinstance(command, TyperGroup) or word.startswith("-"):
            break
        if word not in command.commands:
            cause = Message("there is no command “{name}”", name=clipped(word))
            raise SechaError(with_suggestion(cause, word, list(command.commands)), " ".join(path))
        command = cast(Command, command.commands[word])
        path.append(word)
    return command, path


def _bad_flag(command: Command, words: list[str]) -> Text:
    """Typer tells which flag is at fault only in English, or through private classes."""
    known = {flag: p for p in command.params if isinstance(p, TyperOption) for flag in p.opts}
    rest = iter(words)
    for name, equals, _ in (word.partition("=") for word in rest if re.match("-.", word)):
        if name not in known:
            cause = Message("there is no option {name}", name=clipped(name))
            return with_suggestion(cause, name, [*known, "--lang", "--encoding", "--help"])
        if known[name].is_flag and equals:
            return Message("{name} takes no value", name=name)
        if not (known[name].is_flag or equals) and next(rest, None) is None:
            return Message("{name} needs a value", name=name)
    return Message("a command is missing")


def _bad_value(error: typer.BadParameter) -> Text:
    assert error.param is not None
    name, described = error.param.get_error_hint().replace("'", ""), error.param.type_descriptor
    if not error.message:
        return Message("{name} is missing", name=name)
    low, high = described.parameter_info.min, described.parameter_info.max
    kind = Message("a whole number") if described.annotation is int else Message("a number")
    wanted = Message("expected {kind}", kind=kind)
    if described.choices:
        wanted = Message("expected one of: {choices}", choices=joined(map(str, described.choices)))
    elif high is not None:
        wanted = Message(
            "expected {kind} from {low} to {high}", kind=kind, low=str(low), high=str(high)
        )
    elif low is not None:
        wanted = Message("expected {kind}, {low} or more", kind=kind, low=str(low))
    return joined([name, wanted], ": ")


def _version() -> Text:
    if is_compiled():
        return Message("secha {version}, compiled", version=VERSION)
    return Message("secha {version}, interpreted", version=VERSION)
