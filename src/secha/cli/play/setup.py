"""Setting a fight up: its encounter in a few answers, if none is given, and its seats."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from secha.cli.output import notice, show, warn
from secha.cli.play.keyboard import Keyboard
from secha.cli.play.wrapping import show_wrapped
from secha.core.encounter import Encounter
from secha.core.errors import SechaError, within
from secha.core.fight import Fight
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text, joined, say
from secha.core.names import Name, fold
from secha.core.protocol import RuleSet
from secha.core.registry import rule_set, rule_sets
from secha.core.schema import EncounterFile, shapes_of
from secha.formats.atomic import AlreadyThereError, write_whole
from secha.formats.encounters import catalogue_of, check_encounter, load_encounter
from secha.formats.quick import read_side
from secha.formats.rosters import list_rosters
from secha.formats.writing import encounter_toml
from secha.session.typed.people import People
from secha.session.typed.words import NO, QUIT, Words, pick
from secha.table.seating import Seating

_Answer = TypeVar("_Answer")
_SIDES = (Name("Party", ru="Отряд"), Name("Foes", ru="Враги"))


def set_up(keys: Keyboard, rules_name: str | None) -> Encounter:
    chosen = rule_set(rules_name) if rules_name else _rules_or_example(keys)
    if isinstance(chosen, Encounter):
        return chosen
    names = _show_who_there_is(chosen)
    sides = []
    for name, question in zip(
        _SIDES, (Message("Who is in the party?"), Message("Against whom?")), strict=True
    ):
        fighters = _ask(keys, question, "", names, lambda line: _fighters(chosen, line))
        sides.append(name.to_json() | {"fighters": fighters})
    encounter = _adjusted(keys, check_encounter({"rules": chosen.name, "sides": sides}))
    question = Message("A file to keep this encounter in?")
    return _ask(keys, question, Sense("prompt", "none"), [], lambda line: _kept(encounter, line))


def seating_from(fight: Fight, people: list[str] | None, real_dice: list[str] | None) -> Seating:
    """The seats that `--person` and `--real-dice` ask for."""
    seating = Seating.usual(fight.lineup, () if people else (0,))
    for flag, field, given in (
        ("--person", "by_person", people),
        ("--real-dice", "real_dice", real_dice),
    ):
        for typed in given or ():
            if fold(typed) not in ("none", "nobody", "никто"):
                with within(flag):
                    named = People(fight).some(typed, sides_first=True)
                seating = seating.changed(
                    fight.lineup, named.sides, named.apart(fight.lineup), **{field: True}
                )
    return seating


def _ask(
    keys: Keyboard, question: Text, hint: Text, offers: list[str], read: Callable[[str], _Answer]
) -> _Answer:
    """Asks until `read` takes the answer."""
    show_wrapped(say(question), 0, "bold")
    while True:
        try:
            line = (keys.read("", hint, lambda _: offers) or "").strip()
            if fold(line) in QUIT:
                raise EOFError
            return read(line)
        except SechaError as error:
            notice(error.message)
        except EOFError:
            raise SechaError(
                Message("no fight was set up; name an encounter: secha play ENCOUNTER")
            ) from None


def _rules_or_example(keys: Keyboard) -> RuleSet | Encounter:
    known: dict[RuleSet | str, Words] = {}
    for number, rules in enumerate(rule_sets(), 1):
        known[rules] = (rules.name, str(number), *rules.title.spellings())
        names = [*rules.examples, *rules.adventures]
        known.update({name: (name,) for name in names})
        examples = Message("examples: {names}", names=joined(names)) if names else ""
        show_wrapped(f"{number:>3}  {say(joined([rules.title, examples], ' — '))}", 5)

    def read(line: str) -> RuleSet | Encounter:
        chosen = pick(line or "1", known)
        return load_encounter(chosen) if isinstance(chosen, str) else chosen

    question = Message("Which rules? Or name an example to play it.")
    return _ask(keys, question, rule_sets()[0].title, [words[0] for words in known.values()], read)


def _show_who_there_is(rules: RuleSet) -> list[str]:
    fighters = [say(Name.of(entry)) for entry in catalogue_of(rules).sections.get("fighters", ())]
    rosters = [roster.name for roster in list_rosters() if roster.rules == rules.name]
    show()
    show_wrapped(say(Message("Catalogue: {names}", names=joined(fighters[:100]))), 2)
    if rosters:
        show_wrapped(say(Message("Rosters: {names}", names=joined(rosters))), 2)
    how = Message("Type names with counts (“3 NAME + NAME”), a line of notation or a stat block.")
    show_wrapped(say(how), 0, "dim")
    return [*rosters, *fighters]


def _fighters(rules: RuleSet, line: str) -> list[Json]:
    fighters, warnings = read_side(line, True, rules.name)
    warn(warnings)
    return fighters


def _adjusted(keys: Keyboard, encounter: Encounter) -> Encounter:
    """With any of its values changed, as `compare` and `sweep` name them."""
    from secha.analysis.design.variants import Change, read_axis, variant

    def read(line: str) -> Encounter:
        axes = [read_axis(encounter, part.strip()) for part in line.split(",") if part.strip()]
        if any(len(axis.values) > 1 for axis in axes):
            raise SechaError(Message("write each as NAME=VALUE, with commas between them"))
        return variant(encounter, [Change(axis.setting, axis.values[0]) for axis in axes])

    schema = encounter.rules.schema
    own = (key for key in schema.model_fields if key not in EncounterFile.model_fields)
    labels = (shapes_of(schema)[key].label for key in own)
    # A key with no label of its own is only another way to give one that has.
    names = [say(label).partition(",")[0].lower() for label in labels if isinstance(label, Message)]
    question = Message(
        "Anything to set, as NAME=VALUE? ({names})",
        names=joined([*names, Message("any house rule")]),
    )
    return _ask(keys, question, Sense("prompt", "nothing"), [f"{name}=" for name in names], read)


def _kept(encounter: Encounter, line: str) -> Encounter:
    if fold(line) in ("", "none", *NO):
        return encounter
    path = Path(os.path.expanduser(line if line.lower().endswith(".toml") else f"{line}.toml"))
    try:
        write_whole(path, encounter_toml(encounter.data).encode())
    except AlreadyThereError:
        raise SechaError(
            Message("this file exists already; give another name"), str(path)
        ) from None
    show(Message("Saved as {file}", file=str(path)), "green")
    return Encounter(encounter.data, str(path))
