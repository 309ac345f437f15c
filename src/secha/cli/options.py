"""Arguments and options that many commands take."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, Literal, NamedTuple

import typer


def helped(text: str) -> str:
    """Marks a help text for translation when it is shown, as `option` and `argument` do."""
    return text


def option(usage: str, help_text: str, **bounds: Any) -> Any:
    """`usage` is its flags, and then its value's name if it takes one: `--output -o FILE`."""
    flags = [word for word in usage.split() if word.startswith("-")]
    value = usage.split()[-1].removeprefix(flags[-1])
    return typer.Option(*flags, metavar=value or None, help=help_text, **bounds)


def vary_option(help_text: str) -> Any:
    return option("--vary NAME[=VALUES]", help_text)


def argument(name: str, help_text: str) -> Any:
    return typer.Argument(metavar=name, help=help_text)


# `--lang` is read before the commands are, and so is not among these.
EncounterArgument = Annotated[str, argument("ENCOUNTER", "A file, or a bundled example's name.")]
VersusOption = Annotated[
    list[str] | None,
    option(
        "--vs FIGHTERS",
        "Another side, as catalogue names or notation; ENCOUNTER is then the first.",
    ),
]
RulesOption = Annotated[str | None, option("--rules NAME", "The rule set.")]
SeedOption = Annotated[int | None, option("--seed N", "The same seed gives the same dice.")]
JsonOption = Annotated[bool, option("--json", "Print JSON.")]
OutputOption = Annotated[
    str | None, option("--output -o FILE", "Write a file, in the format of its name.")
]
ReplaceOption = Annotated[bool, option("--replace", "Write over the file if it exists.")]
FightArgument = Annotated[
    str | None, argument("FIGHT", "A saved fight's number or name; by default the latest.")
]
MethodOption = Annotated[
    Literal["auto", "exact", "sample"],
    option("--method METHOD", "exact, sample, or auto: exact when that is quick."),
]
TacticOption = Annotated[
    list[str] | None,
    option(
        "--tactic [SIDE=]NAME",
        "Assume this tactic for one side, or for all: plain, seasoned, best or perfect.",
    ),
]
SetOption = Annotated[
    list[str] | None,
    option("--set NAME=VALUE", "Change one value: turns=alternating, engaged=yes."),
]
RulingsOption = Annotated[
    bool | None,
    option(
        "--rulings/--no-rulings",
        "Try other rulings where the original is silent; by default, the chief one.",
    ),
]
WorkersOption = Annotated[
    int | None,
    option("--workers N", "Processes that sample; by default, all cores when that pays.", min=1),
]
SideOption = Annotated[
    str | None, option("--side NAME", "Whose chances; by default the first side's.")
]


class Matchup(NamedTuple):
    """Options that say who fights, and how."""

    versus: VersusOption = None
    rules: RulesOption = None
    tactic: TacticOption = None


class Effort(NamedTuple):
    """Options that say how odds are worked out. The analyses take them under these names."""

    method: MethodOption = "auto"
    fights: Annotated[
        int | None,
        option("--fights N", "How many fights to sample: fewer is quicker and rougher.", min=1),
    ] = None
    seed: SeedOption = None
    workers: WorkersOption = None


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Shows Typer the fields of a `Matchup` or `Effort` parameter in its place."""
    groups: dict[str, Any] = {}
    spread: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command).parameters.items():
        if parameter.annotation in (Matchup, Effort):
            groups[name] = parameter.annotation
            fields = inspect.signature(parameter.annotation).parameters.values()
            spread += (field.replace(kind=parameter.kind) for field in fields)
        else:
            spread.append(parameter)

    @wraps(command)
    def gathering(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(*map(given.pop, group._fields))
        command(**given)

    gathering.__signature__ = inspect.Signature(spread)  # type: ignore[attr-defined]
    return gathering
