"""`secha catalogue`, `examples` and `rule`: what comes with the rule sets."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from secha.cli.options import JsonOption, RulesOption, helped
from secha.cli.output import show, show_json
from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.messages import Message, Sense, joined
from secha.core.names import Name, fold
from secha.core.registry import rule_set, rule_sets
from secha.text.translation import current_language, say

if TYPE_CHECKING:
    from secha.core.lineup import Json
    from secha.core.protocol import RuleSet

app = typer.Typer()


def _chosen(rules: str | None) -> "list[RuleSet]":
    return [rule_set(rules)] if rules else rule_sets()


@app.command(help=helped("List the ready fighters and items, or show some."))
def catalogue(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="NAME", help=helped("A name, or a part of one."))
    ] = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    from secha.cli.play.wrapping import show_wrapped

    typed = " ".join(words or ())
    found = _entries(_chosen(rules), typed)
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


def _entries(systems: "list[RuleSet]", typed: str) -> "dict[tuple[RuleSet, str], list[Json]]":
    from secha.formats.encounters import catalogue_of

    def spellings(entry: "Json") -> list[str]:
        return [*Name.of(entry).spellings(), *entry.get("aliases", ())]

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


def _described(rules: "RuleSet", section: str, entry: "Json") -> str:
    from secha.core.catalogue import LISTING_KEYS
    from secha.formats.encounters import check_fighter
    from secha.formats.writing import inline_toml

    own = {key: value for key, value in entry.items() if key not in LISTING_KEYS}
    if section == "fighters":
        text = rules.notation(check_fighter(rules, own), current_language())
    else:
        values = (f"{k} = {inline_toml(v)}" for k, v in own.items() if not k.startswith("name"))
        text = say(joined([Name.of(entry), joined(values)], ": "))
    origins = {"ours": Message("(Secha's own numbers)"), "user": Message("(from your catalogue)")}
    return say(joined([text, origins.get(entry.get("origin", ""), "")], " "))


@app.command(help=helped("List the bundled encounters, or print one to build on."))
def examples(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help=helped("The example to print."))
    ] = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    import tomllib

    from secha.cli.play.wrapping import show_wrapped

    texts = {
        example: file.read_text("utf-8")
        for system in _chosen(rules)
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
    for system in _chosen(rules):
        show(system.title, "bold")
        for one in (one for one in listed if one["rules"] == system.name):
            about = say(joined([one["title"], one["about"]], ". "))
            show_wrapped(f"  {one['name']}".ljust(column) + about, column)


def _listed(example: str, data: "Json") -> dict[str, str]:
    return {
        "name": example,
        "rules": data["rules"],
        "title": say(Name.of(data)) if "name" in data else "",
        "about": say(Name(data.get("about", ""), ru=data.get("about_ru"))),
    }


@app.command(help=helped("Print a rule by its id or by words in it, or list the rules."))
def rule(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="RULE", help=helped("An id such as W13, or words.")),
    ] = None,
    rules: RulesOption = None,
    as_json: JsonOption = False,
) -> None:
    from secha.cli.showing_rules import show_rules
    from secha.text.manuals import find_rules

    show_rules(find_rules(_chosen(rules), " ".join(words or ())), as_json)
