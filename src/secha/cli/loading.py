"""From a command's arguments to an encounter."""

from secha.cli.output import warn
from secha.core.encounter import Encounter
from secha.core.registry import rule_set
from secha.formats.catalogues import other_rules
from secha.formats.encounters import load_encounter


def encounter_from(source: str, versus: list[str] | None, rules: str | None) -> Encounter:
    """A file or an example; or, with `--vs`, a quick fight. Warns of what was assumed."""
    if versus:
        from secha.formats.quick import quick_encounter

        encounter = quick_encounter([source, *versus], rules, files=True)
    else:
        encounter = load_encounter(source)
        if rules and rule_set(rules) is not encounter.rules:
            raise other_rules(encounter.rules, rule_set(rules)).at(source)
    warn(encounter.warnings)
    return encounter
