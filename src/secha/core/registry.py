"""Finding rule sets: Secha's own, and those of the `secha.rule_sets` entry point group."""

from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.languages import use_catalogues_of
from secha.core.messages import Message, joined
from secha.core.names import fold

if TYPE_CHECKING:
    from secha.core.protocol import RuleSet

# Listed here, not as entry points, so that a checkout runs without being installed.
_OWN = {
    "wastelands": "secha.wastelands.ruleset:Wastelands",
    "hyperborea": "secha.hyperborea.ruleset:Hyperborea",
}
_LOADED: dict[str, "RuleSet"] = {}


@cache
def _others() -> dict[str, str]:
    from importlib.metadata import entry_points

    return {point.name: point.value for point in entry_points(group="secha.rule_sets")}


def rule_set_names() -> list[str]:
    return list(_OWN | _others())


def rule_sets(only: str | None = None) -> list["RuleSet"]:
    return [rule_set(name) for name in ([only] if only else rule_set_names())]


def rule_set(name: str) -> "RuleSet":
    """The rule set of this name or title, in either language."""
    if name in _LOADED:
        return _LOADED[name]
    if target := _OWN.get(name) or _others().get(name):
        loaded: RuleSet = resolve_name(target)()
        use_catalogues_of(loaded.folder)
        return _LOADED.setdefault(name, loaded)
    for rules in rule_sets():
        if fold(name) == fold(rules.name) or rules.title.answers_to(name):
            return rules
    cause = Message(
        "there are no rules “{name}” (there are: {known})",
        name=clipped(name),
        known=joined(rule_set_names()),
    )
    raise SechaError(with_suggestion(cause, name, rule_set_names()))
