"""Arguments and options that many commands take."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

if TYPE_CHECKING:
    from secha.core.fight import Fight


def helped(text: str) -> str:
    """Marks a help text for translation, which happens when the help is shown."""
    return text


def output_option(help_text: str) -> Any:
    return typer.Option("--output", "-o", metavar="FILE", help=help_text)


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
