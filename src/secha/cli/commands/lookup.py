"""`secha catalogue`, `examples` and `rule`: what comes with the rule sets."""

import sys
import tomllib
from typing import Annotated

from secha.cli.options import JsonOption, RulesOption, argument
from secha.cli.output import show, show_json
from secha.cli.play.wrapping import show_wrapped
from secha.cli.showing_rules import show_rules
from secha.core.catalogue import LISTING_KEYS, spellings
from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.languages import current_language
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, joined, say
from secha.core.names import Name, fold
from secha.core.protocol import RuleSet
from secha.core.registry import rule_sets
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
            show_wrapped(f"  {_described(system, section, entry)}", 6)


_SECTIONS = {
    "fighters": Sense("prompt", "fighters"),
    "weapons": Sense("prompt", "weapons"),
    "armours": Sense("prompt", "armour"),
    "remedies": Sense("prompt", "remedies"),
    "spells": Sense("prompt", "spells"),
    "potions": Sense("prompt", "potions"),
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


def _described(rules: RuleSet, section: str, entry: Json) -> str:
    own = {key: value for key, value in entry.items() if key not in LISTING_KEYS}
    if section == "fighters":
        text = rules.notation(check_fighter(rules, own), current_language())
    else:
        values = (f"{k} = {inline_toml(v)}" for k, v in own.items() if not k.startswith("name"))
        text = say(joined([Name.of(entry), joined(values)], ": "))
    origins = {"ours": Message("(Secha's own numbers)"), "user": Message("(from your catalogue)")}
    return say(joined([text, origins.get(entry.get("origin", ""), "")], " "))


def examples_command(
    name: Annotated[str | None, argument("NAME", "The example to print.")] = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    texts = {
        example: file.read_text("utf-8")
        for system in rule_sets(rules)
        for example, file in system.examples.items()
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
        show_json({"examples": listed})
        return
    column = max(map(len, texts), default=0) + 4
    for system in rule_sets(rules):
        show(system.title, "bold")
        for one in (one for one in listed if one["rules"] == system.name):
            about = say(joined([one["title"], one["about"]], ". "))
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
