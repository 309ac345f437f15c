"""`secha catalogue`, `examples` and `rule`: what comes with the rule sets."""

import sys
import tomllib
from typing import Annotated

from secha.cli.options import JsonOption, RulesOption, argument
from secha.cli.output import show, show_json
from secha.cli.play.wrapping import show_wrapped
from secha.cli.showing.rules import show_rules
from secha.core.catalogue import LISTING_KEYS, spellings
from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.languages import current_language
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text, joined, say
from secha.core.names import Name, fold
from secha.core.protocol import RuleSet
from secha.core.registry import rule_sets
from secha.core.schema import Reading
from secha.formats.checking import validate
from secha.formats.encounters import catalogue_of, check_fighter
from secha.formats.writing import inline_toml
from secha.text.manuals import find_rules


def catalogue_command(
    words: Annotated[list[str] | None, argument("NAME", "A name, or a part of one.")] = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    typed = " ".join(words or ())
    found = _entries(rule_sets(rules), typed)
    if as_json:
        listed = (
            {"rules": r.name, "section": s, "entry": e} for (r, s), es in found.items() for e in es
        )
        show_json({"entries": list(listed)})
        return
    for (system, section), entries in found.items():
        show(joined([system.title, _SECTIONS.get(section, section)], ": "), "bold")
        if not typed:
            show_wrapped(f"  {say(joined(map(Name.of, entries)))}", 2)
        for entry in entries if typed else ():
            _show_entry(system, section, entry)


_SECTIONS = {
    "fighters": Sense("prompt", "fighters"),
    "weapons": Sense("prompt", "weapons"),
    "armours": Sense("prompt", "armour"),
    "remedies": Sense("prompt", "remedies"),
    "spells": Sense("prompt", "spells"),
    "potions": Sense("prompt", "potions"),
    "powers": Sense("prompt", "powers"),
}


def _entries(systems: list[RuleSet], typed: str) -> dict[tuple[RuleSet, str], list[Json]]:
    every = {(r, s): entries for r in systems for s, entries in catalogue_of(r).sections.items()}
    found = {
        place: [e for e in entries if any(fold(typed) in fold(name) for name in spellings(e))]
        for place, entries in every.items()
    }
    if typed and not any(found.values()):
        known = [name for entries in every.values() for e in entries for name in spellings(e)]
        cause = Message("“{name}” is not in the catalogue", name=clipped(typed))
        raise SechaError(with_suggestion(cause, typed, known))
    return {place: entries for place, entries in found.items() if entries}


def _show_entry(rules: RuleSet, section: str, entry: Json) -> None:
    """A fighter in his notation and anything else by its keys; and then what it does, in words."""
    own = {key: value for key, value in entry.items() if key not in LISTING_KEYS}
    if section == "fighters":
        fighter = check_fighter(rules, own)
        text: Text = rules.notation(fighter, current_language())
        below = [ability.text for ability in rules.abilities(fighter)]
    else:
        keys = (key for key in own if not key.startswith(("name", "note")))
        text = joined([Name.of(entry), joined(f"{k} = {inline_toml(own[k])}" for k in keys)], ": ")
        below = [
            rules.in_words(validate(rules.sections[section], own, Reading(catalogue_of(rules))))
        ]
    origins = {"ours": Message("(Secha's own numbers)"), "user": Message("(from your catalogue)")}
    show_wrapped(f"  {say(joined([text, origins.get(entry.get('origin', ''), '')], ' '))}", 6)
    for line in filter(None, map(say, below)):
        show_wrapped(f"    {line}", 6, "cyan")


def examples_command(
    name: Annotated[str | None, argument("NAME", "The example to print.")] = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    texts = {
        example: file.read_text("utf-8")
        for system in rule_sets(rules)
        for example, file in (*system.examples.items(), *system.adventures.items())
    }
    if name is not None:
        text = next((text for example, text in texts.items() if fold(example) == fold(name)), None)
        if text is None:
            cause = Message("there is no example “{name}”", name=clipped(name))
            raise SechaError(with_suggestion(cause, name, list(texts)))
        if as_json:
            show_json(tomllib.loads(text))
        else:
            sys.stdout.write(text)
        return
    listed = [_listed(example, tomllib.loads(text)) for example, text in texts.items()]
    if as_json:
        whole = {name for system in rule_sets(rules) for name in system.adventures}
        fights = [one for one in listed if one["name"] not in whole]
        show_json({"examples": fights, "adventures": [one for one in listed if one not in fights]})
        return
    column = max(map(len, texts), default=0) + 4
    for system in rule_sets(rules):
        show(system.title, "bold")
        for one in (one for one in listed if one["rules"] == system.name):
            kind = Sense("adventure", "Adventure") if one["name"] in system.adventures else ""
            about = say(joined([joined([kind, one["title"]], ": "), one["about"]], ". "))
            show_wrapped(f"  {one['name']}".ljust(column) + about, column)


def _listed(example: str, data: Json) -> dict[str, str]:
    return {
        "name": example,
        "rules": data["rules"],
        "title": say(Name.of(data)) if "name" in data else "",
        "about": say(Name(data.get("about", ""), ru=data.get("about_ru"))),
    }


def rule_command(
    words: Annotated[list[str] | None, argument("RULE", "An id such as W13, or words.")] = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    show_rules(find_rules(rule_sets(rules), " ".join(words or ())), as_json)
