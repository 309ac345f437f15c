"""`secha play`, `resume` and `log`."""

from typing import Annotated

import typer

from secha.cli.options import (
    JsonOption,
    OutputOption,
    ReplaceOption,
    RulesOption,
    SeedOption,
    VersusOption,
    helped,
)

app = typer.Typer()

FightArgument = Annotated[
    str | None,
    typer.Argument(
        metavar="FIGHT", help=helped("A saved fight's number or name; by default the latest.")
    ),
]


@app.command(help=helped("Referee a fight at the prompt."))
def play(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="ENCOUNTER",
            help=helped("A file or an example; without one, a few questions set it up."),
        ),
    ] = None,
    versus: VersusOption = None,
    rules: RulesOption = None,
    seed: SeedOption = None,
    people: Annotated[
        list[str] | None,
        typer.Option(
            "--person",
            metavar="WHO",
            help=helped(
                "Sides or fighters that people play, all or none; by default the first side."
            ),
        ),
    ] = None,
    real_dice: Annotated[
        list[str] | None,
        typer.Option(
            "--real-dice",
            metavar="WHO",
            help=helped("Sides or fighters whose dice are typed in, or all."),
        ),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help=helped("A name to find the fight by.")),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    import sys
    from contextlib import redirect_stdout

    from secha.cli.loading import encounter_from
    from secha.cli.play.setup import seating_from, set_up
    from secha.cli.play.sitting import keyboard, sit
    from secha.table.table import Table

    keys = keyboard()
    if source is None and not versus:
        with redirect_stdout(sys.stderr if as_json else sys.stdout):
            encounter = set_up(keys, rules)
    else:
        encounter = encounter_from(source or "", versus, rules)
    seating = seating_from(encounter.start(), people, real_dice)
    sit(Table.create(encounter, seed, seating, name), keys, as_json)


@app.command(help=helped("Go on with a saved fight, from the question that was pending."))
def resume(which: FightArgument = None, as_json: JsonOption = False) -> None:
    from secha.cli.loading import saved_fight
    from secha.cli.play.sitting import keyboard, sit
    from secha.table.table import Table

    sit(Table(saved_fight(which)), keyboard(), as_json)


@app.command(help=helped("Print a saved fight's log and summary."))
def log(
    which: FightArgument = None,
    form: Annotated[
        str | None,
        typer.Option(
            "--to",
            metavar="FORMAT",
            help=helped("text (the default), markdown, bbcode, html or json."),
        ),
    ] = None,
    players: Annotated[
        bool,
        typer.Option(
            "--players", help=helped("Leave out notes, hidden fighters and exact numbers.")
        ),
    ] = False,
    output: OutputOption = None,
    replace: ReplaceOption = False,
    as_json: JsonOption = False,
) -> None:
    import json
    import os
    import sys
    from pathlib import Path

    from secha.cli.loading import saved_fight
    from secha.cli.output import notice, show_json
    from secha.core.messages import Message
    from secha.formats.atomic import write_whole
    from secha.session.sight import Sight
    from secha.session.typed.words import pick
    from secha.table.table import Table

    suffix = Path(output or "").suffix.lower()[1:]
    usual = next((name for name, spellings in _FORMS.items() if suffix in spellings), "text")
    form = "json" if as_json else pick(form, _FORMS) if form else usual
    sight = Sight.of_all(Table(saved_fight(which)), players)
    if form == "json" and not output:
        show_json(sight.to_json())
        return
    if form == "json":
        text = json.dumps(sight.to_json(), ensure_ascii=False, indent=2) + "\n"
    else:
        text = sight.document().written(form)
    if output:
        write_whole(Path(os.path.expanduser(output)), text.encode(), replace)
        notice(Message("Saved as {file}", file=output))
    else:
        sys.stdout.write(text)


_FORMS = {
    "text": ("text", "txt"),
    "markdown": ("markdown", "md"),
    "bbcode": ("bbcode", "bb"),
    "html": ("html", "htm"),
    "json": ("json",),
}
