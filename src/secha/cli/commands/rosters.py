"""`secha rosters`: the parties that go on from fight to fight."""

from typing import Annotated

import typer

from secha.cli.loading import saved_fight
from secha.cli.options import JsonOption, RulesOption, SeedOption, argument, helped, option
from secha.cli.output import notice, show, show_json, show_table, warn
from secha.cli.play.board import show_entries
from secha.core.adventure import REST_SPELLINGS
from secha.core.errors import SechaError
from secha.core.generator import fresh_seed
from secha.core.messages import Message, Text, joined
from secha.core.names import Name
from secha.core.registry import rule_sets
from secha.formats.atomic import AlreadyThereError
from secha.formats.importing import under_which_rules
from secha.formats.quick import read_side
from secha.formats.rosters import (
    Roster,
    delete_roster,
    list_rosters,
    load_roster,
    roster_path,
    save_roster,
)
from secha.session.typed.words import pick
from secha.table.table import Table

app = rosters_command = typer.Typer()

RosterArgument = Annotated[str, argument("ROSTER", "The roster's name.")]
MemberArgument = Annotated[str | None, argument("FIGHTER", "Only this one; by default everyone.")]
_MOST_NAMED = 8


@app.command("list", help=helped("List the rosters."))
def list_(as_json: JsonOption = False) -> None:
    listed = list_rosters(lambda error: warn([error.message]))
    if as_json:
        show_json({"rosters": [roster.to_json() for roster in listed]})
    elif listed:
        titles = {rules.name: rules.title for rules in rule_sets()}
        rows = ([one.name, titles.get(one.rules, one.rules), _first_names(one)] for one in listed)
        show_table([Message("Roster"), Message("Rules"), Message("Fighters")], rows, left=3)
    else:
        notice(Message("there is no roster yet; make one with “secha rosters save” or “add”"))


@app.command("show", help=helped("Show a roster's fighters as they are now."))
def show_(name: RosterArgument, as_json: JsonOption = False) -> None:
    _show(load_roster(name), as_json)


@app.command(help=helped("Keep the survivors of a fight as a roster."))
def save(
    name: RosterArgument,
    which: Annotated[
        str | None,
        option("--fight FIGHT", "A saved fight's number or name; by default the latest."),
    ] = None,
    side: Annotated[
        str | None, option("--side NAME", "Whose survivors; by default the first side's.")
    ] = None,
    replace: Annotated[bool, option("--replace", "Write over a roster of that name.")] = False,
    as_json: JsonOption = False,
) -> None:
    table = Table(saved_fight(which))
    roster = table.survivors(table.fight.lineup.find_side(side) if side else 0, name)
    try:
        _keep(roster, as_json, replace)
    except AlreadyThereError as error:
        raise SechaError(
            Message("{cause}; add --replace to write over it", cause=error.cause)
        ) from None


@app.command(help=helped("Add fighters to a roster, making it if it is new."))
def add(
    name: RosterArgument,
    fighters: Annotated[
        str, argument("FIGHTERS", "Catalogue names, notation, a stat block or a file.")
    ],
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    old = load_roster(name) if roster_path(name).exists() else None
    candidates = [old.rule_set] if old else rule_sets(rules)
    warnings: list[Text] = []
    chosen, (arrivals, assumed) = under_which_rules(
        candidates, lambda r: read_side(fighters, True, r.name), warnings
    )
    warn(warnings + assumed)
    _keep((old or Roster(name, chosen.name, ())).joined_by(arrivals), as_json)


@app.command(help=helped("Take a fighter out of a roster."))
def remove(
    name: RosterArgument,
    who: Annotated[str, argument("FIGHTER", "His name.")],
    as_json: JsonOption = False,
) -> None:
    _keep(load_roster(name).without(who), as_json)


@app.command(help=helped("Give a roster its health back."))
def heal(
    name: RosterArgument,
    who: MemberArgument = None,
    by: Annotated[
        int | None, option("--by N", "Only so many hit points, or light wounds' worth.", min=1)
    ] = None,
    as_json: JsonOption = False,
) -> None:
    _keep(load_roster(name).healed(who, by), as_json)


@app.command(help=helped("Rest a roster: it binds its wounds, and spends cures sensibly."))
def rest(
    name: RosterArgument,
    kind: Annotated[str, argument("REST", "short, the default; or night.")] = "short",
    seed: SeedOption = None,
    as_json: JsonOption = False,
) -> None:
    seed = fresh_seed() if seed is None else seed
    roster, told = load_roster(name).rested(pick(kind, REST_SPELLINGS), seed)
    save_roster(roster, replace=True)
    for line in told:
        (notice if as_json else show)(line)
    _show(roster, as_json)


@app.command(help=helped("Give a roster its ammunition, spells, remedies and weapons back."))
def restock(name: RosterArgument, who: MemberArgument = None, as_json: JsonOption = False) -> None:
    _keep(load_roster(name).restocked(who), as_json)


@app.command(help=helped("Rid a roster of what no healing mends: drained levels, and stone."))
def restore(name: RosterArgument, who: MemberArgument = None, as_json: JsonOption = False) -> None:
    _keep(load_roster(name).restored(who), as_json)


@app.command(help=helped("Delete a roster for good."))
def delete(name: RosterArgument, as_json: JsonOption = False) -> None:
    delete_roster(name)
    if as_json:
        show_json({"name": name})
    else:
        show(Message("The roster “{name}” is deleted", name=name))


def _first_names(roster: Roster) -> Text:
    names = [Name.of({"name": "?"} | entry) for entry in roster.fighters[:_MOST_NAMED]]
    return joined([*names, "…" * (len(roster.fighters) > _MOST_NAMED)])


def _keep(roster: Roster, as_json: bool, replace: bool = True) -> None:
    save_roster(roster, replace)
    _show(roster, as_json)


def _show(roster: Roster, as_json: bool) -> None:
    if as_json:
        show_json(roster.to_json())
    else:
        show(joined([roster.name, roster.rule_set.title], " — "), "bold")
        show_entries(roster.rule_set, roster.checked())
