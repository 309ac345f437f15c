"""From a command's arguments to an encounter or a saved fight."""

from pathlib import Path

from secha.analysis.tactics import names_by_side
from secha.cli.output import warn
from secha.core.encounter import Encounter
from secha.core.errors import SechaError, clipped
from secha.core.fight import Fight
from secha.core.messages import Message
from secha.core.registry import rule_set
from secha.formats.catalogues import other_rules
from secha.formats.encounters import load_encounter


def encounter_from(source: str, versus: list[str] | None, rules: str | None) -> Encounter:
    """A file or an example; or, with `--vs`, a quick fight. Warns of what was assumed."""
    if versus:
        from secha.formats.quick import quick_encounter

        encounter = quick_encounter([source, *versus], rules, files=True)
    else:
        try:
            encounter = load_encounter(source)
        except SechaError as error:
            raise _lacks_a_foe(source, rules) or error from None
        if rules and rule_set(rules) is not encounter.rules:
            raise other_rules(encounter.rules, rule_set(rules)).at(source)
    warn(encounter.warnings)
    return encounter


def _lacks_a_foe(source: str, rules: str | None) -> SechaError | None:
    """The better error, if what is no encounter would make one side of a quick fight."""
    from secha.formats.quick import quick_encounter

    if source.lower().endswith(".toml"):
        return None
    try:
        quick_encounter([source, source], rules, files=True)
    except SechaError:
        return None
    cause = Message("these are fighters, not a whole encounter; name their foes with --vs")
    return SechaError(cause, clipped(source))


def saved_fight(which: str | None) -> Path:
    """The file of a saved fight. Warns of any later one that cannot be opened."""
    from secha.table.saved import find_fight

    return find_fight(which, warn=lambda fault: warn([fault]))


def tactics_with(
    options: list[str] | None, fight: Fight, usual: list[str] | None = None
) -> list[str]:
    """Each side's tactic, after the `--tactic` options."""
    names = names_by_side(fight, usual)
    for option in options or ():
        side, _, name = option.rpartition("=")
        for number in [fight.lineup.find_side(side)] if side else range(len(names)):
            names[number] = name
    return names


def tactics_for_an_adventure(options: list[str] | None, adventure: Encounter) -> dict[str, str]:
    """The `--tactic` options, by the names of the sides that they change."""
    names: dict[str, str] = {}
    for option in options or ():
        side, _, name = option.rpartition("=")
        names |= dict.fromkeys([side] if side else [one["name"] for one in adventure.sides], name)
    return names
