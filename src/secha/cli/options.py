"""Arguments and options that many commands take."""

from typing import Annotated

import typer


def helped(text: str) -> str:
    """Marks a help text for translation, which happens when the help is shown."""
    return text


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
