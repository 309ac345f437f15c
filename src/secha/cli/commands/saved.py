"""`secha fights`: listing, naming, deleting and moving saved fights."""

import os
import time
from pathlib import Path
from typing import Annotated

import typer

from secha.cli.loading import saved_fight
from secha.cli.options import FightArgument, JsonOption, ReplaceOption, argument, helped, option
from secha.cli.output import notice, show, show_json, show_table
from secha.core.messages import Message, Sense, Text
from secha.core.registry import rule_sets
from secha.formats.atomic import write_whole
from secha.table import saved

app = fights_command = typer.Typer()

NamedFight = Annotated[str, argument("FIGHT", "A saved fight's number or name.")]


@app.command("list", help=helped("List the saved fights, the latest first."))
def list_(as_json: JsonOption = False) -> None:
    listed = saved.list_fights()
    if as_json:
        show_json({"fights": [fight.to_json() for fight in listed]})
    elif listed:
        columns = [
            Sense("prompt", "No."),
            Message("Fight"),
            Message("Rules"),
            Sense("prompt", "Played"),
            Sense("prompt", "State"),
        ]
        show_table(columns, map(_row, listed), left=len(columns))
    else:
        notice(Message("there is no saved fight yet; start one with “secha play”"))


def _row(fight: saved.SavedFight) -> list[Text]:
    known = {rules.name: rules for rules in rule_sets()}.get(fight.rules)
    state: Text = known.round_name(fight.round) if known else ""
    if not fight.round:
        state = Message("At the start")
    if fight.over:
        state = (
            Message("Victory: {side}", side=fight.winner) if fight.winner else Message("No winner")
        )
    played = time.strftime("%Y-%m-%d %H:%M", time.localtime(fight.played))
    return [
        fight.number,
        fight.title,
        known.title if known else fight.rules,
        played,
        fight.fault or state,
    ]


@app.command(help=helped("Give a saved fight a name."))
def name(
    which: NamedFight,
    new_name: Annotated[str, argument("NAME", "A name to find the fight by.")],
    as_json: JsonOption = False,
) -> None:
    path = saved.find_fight(which)
    saved.name_fight(path, new_name)
    _report(
        path, Message("Fight {number} is now “{name}”", number=path.stem, name=new_name), as_json
    )


@app.command(help=helped("Delete a saved fight for good."))
def delete(which: NamedFight, as_json: JsonOption = False) -> None:
    path = saved.find_fight(which, only=True)
    saved.delete_fight(path)
    _report(path, Message("Fight {number} is deleted", number=path.stem), as_json)


@app.command(help=helped("Write a fight and its history as one file, to open on another machine."))
def export(
    which: FightArgument = None,
    output: Annotated[
        str | None, option("--output -o FILE", "By default fight-NUMBER.secha.")
    ] = None,
    replace: ReplaceOption = False,
    as_json: JsonOption = False,
) -> None:
    path = saved_fight(which)
    file = output or f"fight-{path.name}"
    write_whole(Path(os.path.expanduser(file)), saved.export_fight(path), replace)
    _report(path, Message("Saved as {file}", file=file), as_json, file=file)


@app.command("open", help=helped("Add an exported fight to the saved ones."))
def open_(
    file: Annotated[str, argument("FILE", "An exported fight.")], as_json: JsonOption = False
) -> None:
    path = saved.import_fight(Path(os.path.expanduser(file)))
    _report(path, Message("Saved. To go on: secha resume {number}", number=path.stem), as_json)


def _report(path: Path, done: Text, as_json: bool, **more: str) -> None:
    if as_json:
        show_json({"number": int(path.stem), **more})
    else:
        show(done)
