"""From a command's arguments to an encounter."""

from secha.cli.output import warn
from secha.core.encounter import Encounter
from secha.formats.encounters import load_encounter


def encounter_from(source: str, versus: list[str] | None, rules: str | None) -> Encounter:
    """A file or an example; or, with `--vs`, a quick fight. Warns of what was assumed."""
    encounter = load_encounter(source)
    warn(encounter.warnings)
    return encounter
