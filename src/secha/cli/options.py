"""Arguments and options that many commands take."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

import typer

if TYPE_CHECKING:
    from secha.core.fight import Fight


def helped(text: str) -> str:
    """Marks a help text for translation, which happens when the help is shown."""
    return text


def output_option(help_text: str) -> Any:
    return typer.Option("--output", "-o", metavar="FILE", help=help_text)


def vary_option(help_text: str) -> Any:
    return typer.Option("--vary", metavar="NAME[=VALUES]", help=help_text)


def fights_option(help_text: str) -> Any:
    return typer.Option("--fights", metavar="N", min=1, help=help_text)


# `--lang` is read before the commands are, and so is not among these.
EncounterArgument = Annotated[
    str, typer.Argument(metavar="ENCOUNTER", help=helped("A file, or a bundled example's name."))
]
VersusOption = Annotated[
    list[str] | None,
    typer.Option(
        "--vs",
        metavar="FIGHTERS",
        help=helped("Another side, as catalogue names or notation; ENCOUNTER is then the first."),
    ),
]
RulesOption = Annotated[
    str | None, typer.Option("--rules", metavar="NAME", help=helped("The rule set."))
]
SeedOption = Annotated[
    int | None,
    typer.Option("--seed", metavar="N", help=helped("The same seed gives the same dice.")),
]
JsonOption = Annotated[bool, typer.Option("--json", help=helped("Print JSON."))]
OutputOption = Annotated[
    str | None, output_option(helped("Write a file, in the format of its name."))
]
ReplaceOption = Annotated[
    bool, typer.Option("--replace", help=helped("Write over the file if it exists."))
]
MethodOption = Annotated[
    Literal["auto", "exact", "sample"],
    typer.Option(
        "--method",
        metavar="METHOD",
        help=helped("exact, sample, or auto: exact when that is quick."),
    ),
]
TacticOption = Annotated[
    list[str] | None,
    typer.Option(
        "--tactic",
        metavar="[SIDE=]NAME",
        help=helped("Assume this tactic for one side, or for all: plain, seasoned or best."),
    ),
]
SideOption = Annotated[
    str | None,
    typer.Option(
        "--side", metavar="NAME", help=helped("Whose chances; by default the first side's.")
    ),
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
        fights_option(helped("How many fights to sample: fewer is quicker and rougher.")),
    ] = None
    seed: SeedOption = None
    workers: Annotated[
        int | None,
        typer.Option(
            "--workers",
            metavar="N",
            min=1,
            help=helped("Processes that sample; by default, all cores when that pays."),
        ),
    ] = None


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


def tactics_with(
    options: list[str] | None, fight: "Fight", usual: list[str] | None = None
) -> list[str]:
    """Each side's tactic, after the `--tactic` options."""
    from secha.analysis.tactics import names_by_side

    names = names_by_side(fight, usual)
    for option in options or ():
        side, _, name = option.rpartition("=")
        for number in [fight.lineup.find_side(side)] if side else range(len(names)):
            names[number] = name
    return names
