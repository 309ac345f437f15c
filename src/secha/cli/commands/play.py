"""`secha play`, `resume` and `log`."""

import os
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from secha.cli.loading import encounter_from, saved_fight
from secha.cli.options import (
    FightArgument,
    JsonOption,
    OutputOption,
    ReplaceOption,
    RulesOption,
    SeedOption,
    VersusOption,
    argument,
    option,
)
from secha.cli.output import json_text, notice
from secha.cli.play.setup import seating_from, set_up
from secha.cli.play.sitting import keyboard, sit
from secha.core.adventure import Adventure
from secha.core.messages import Message
from secha.formats.atomic import write_whole
from secha.session.sight import Sight
from secha.session.typed.words import pick
from secha.table.table import Table


def play_command(
    source: Annotated[
        str | None,
        argument("ENCOUNTER", "A file or an example; without one, a few questions set it up."),
    ] = None,
    versus: VersusOption = None,
    rules: RulesOption = None,
    seed: SeedOption = None,
    people: Annotated[
        list[str] | None,
        option(
            "--person WHO",
            "Sides or fighters that people play, all or none; by default the first side.",
        ),
    ] = None,
    real_dice: Annotated[
        list[str] | None,
        option("--real-dice WHO", "Sides or fighters whose dice are typed in, or all."),
    ] = None,
    name: Annotated[str | None, option("--name NAME", "A name to find the fight by.")] = None,
    as_json: JsonOption = False,
) -> None:
    keys = keyboard()
    if source is None and not versus:
        with redirect_stdout(sys.stderr if as_json else sys.stdout):
            encounter = set_up(keys, rules)
    else:
        encounter = encounter_from(source or "", versus, rules)
    first = encounter.encounter(0) if isinstance(encounter, Adventure) else encounter
    seating = seating_from(first.start(), people, real_dice)
    sit(Table.create(encounter, seed, seating, name), keys, as_json)


def resume_command(which: FightArgument = None, as_json: JsonOption = False) -> None:
    sit(Table(saved_fight(which)), keyboard(), as_json)


def log_command(
    which: FightArgument = None,
    form: Annotated[
        str | None, option("--to FORMAT", "text (the default), markdown, bbcode, html or json.")
    ] = None,
    players: Annotated[
        bool, option("--players", "Leave out notes, hidden fighters and exact numbers.")
    ] = False,
    output: OutputOption = None,
    replace: ReplaceOption = False,
    as_json: JsonOption = False,
) -> None:
    suffix = Path(output or "").suffix.lower()[1:]
    usual = next((name for name, spellings in _FORMS.items() if suffix in spellings), "text")
    form = "json" if as_json else pick(form, _FORMS) if form else usual
    sight = Sight.of_all(Table(saved_fight(which)), players)
    text = json_text(sight.to_json()) if form == "json" else sight.document().written(form)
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
