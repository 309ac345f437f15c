"""From a command line to its command. Typer parses; help and usage errors are worded here."""

import pkgutil
import re
from importlib import import_module

import typer
from typer._click import Command, exceptions
from typer.core import TyperGroup

from secha.cli import commands
from secha.cli.help import choices_of, show_help
from secha.cli.output import show
from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.messages import Message, Text, joined
from secha.core.release import VERSION, is_compiled

HELP = ("--help", "-h")


def dispatch(arguments: list[str]) -> int:
    if arguments[:1] == ["--version"]:
        show(_version())
        return 0
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    root = _commands_for(arguments)
    command, path = _named(root, arguments)
    flags = arguments[: arguments.index("--")] if "--" in arguments else arguments
    if not arguments or any(flag in HELP for flag in flags):
        show_help(command, path)
        return 0
    try:
        with root.make_context("secha", arguments) as context:
            root.invoke(context)
    except typer.Exit as done:
        return done.exit_code
    except exceptions.UsageError as error:
        hint = Message("See “{command} --help”.", command=" ".join(path))
        raise SechaError(joined([_complaint(error, command), hint], "\n")) from None
    return 0


def all_commands() -> TyperGroup:
    return _commands_of(_modules())


def _commands_for(arguments: list[str]) -> TyperGroup:
    """Typer takes a while over each command, so one with a module of its name is loaded alone."""
    if arguments and arguments[0] in _modules():
        few = _commands_of(arguments[:1])
        if arguments[0] in few.commands:
            return few
    return all_commands()


def _modules() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(commands.__path__)]


def _commands_of(modules: list[str]) -> TyperGroup:
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    for module in modules:
        app.add_typer(import_module(f"{commands.__name__}.{module}").app)
    return typer.main.get_group(app)


def _named(command: Command, arguments: list[str]) -> tuple[Command, list[str]]:
    """The command that the leading words name, and those words."""
    path = ["secha"]
    for word in arguments:
        if not isinstance(command, TyperGroup) or word.startswith("-"):
            break
        if word not in command.commands:
            cause = Message("there is no command “{name}”", name=clipped(word))
            raise SechaError(with_suggestion(cause, word, list(command.commands)), " ".join(path))
        command = command.commands[word]
        path.append(word)
    return command, path


def _complaint(error: exceptions.UsageError, command: Command) -> Text:
    match error:
        case exceptions.MissingParameter(param=parameter) if parameter:
            return Message("{name} is missing", name=parameter.get_error_hint().replace("'", ""))
        case exceptions.BadParameter(param=parameter) if parameter:
            return joined([parameter.get_error_hint().replace("'", ""), _wanted(error)], ": ")
        case exceptions.NoSuchOption(option_name=name):
            known = [flag for parameter in command.params for flag in parameter.opts]
            cause = Message("there is no option {name}", name=clipped(name))
            return with_suggestion(cause, name, [*known, "--lang", "--help"])
        case exceptions.BadOptionUsage(option_name=name) if "requires" in error.message:
            return Message("{name} needs a value", name=name)
        case exceptions.BadOptionUsage(option_name=name):
            return Message("{name} takes no value", name=name)
    if extra := re.search(r"extra argument\S* \((.*)\)", error.message, re.S):
        return Message("too many arguments: {extra}", extra=clipped(extra[1]))
    return Message("a command is missing") if isinstance(command, TyperGroup) else error.message


def _wanted(error: exceptions.BadParameter) -> Text:
    assert error.param is not None
    if choices := choices_of(error.param):
        return Message("expected one of: {choices}", choices=joined(choices))
    described = error.param.type_descriptor
    low, high = described.parameter_info.min, described.parameter_info.max
    kinds = {int: Message("a whole number"), float: Message("a number")}
    kind = kinds.get(described.annotation)
    if kind is None:
        return error.message
    if low is not None and high is not None:
        return Message(
            "expected {kind} from {low} to {high}", kind=kind, low=str(low), high=str(high)
        )
    if low is not None:
        return Message("expected {kind}, {low} or more", kind=kind, low=str(low))
    return Message("expected {kind}", kind=kind)


def _version() -> Text:
    if is_compiled():
        return Message("secha {version}, compiled", version=VERSION)
    return Message("secha {version}, interpreted", version=VERSION)
