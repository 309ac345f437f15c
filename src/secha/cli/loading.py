"""From a command's arguments to an encounter or a saved fight."""

from collections.abc import Sequence
from pathlib import Path

from secha.analysis.tactics import names_by_side
from secha.cli.options import Matchup
from secha.cli.output import warn
from secha.core.adventure import Adventure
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


def matched(source: str, matchup: Matchup, changes: Sequence[str] = ()) -> Encounter:
    """An encounter or an adventure, after `--set` and `--tactic`."""
    from secha.analysis.design.variants import with_tactics, with_values

    encounter = with_values(encounter_from(source, matchup.versus, matchup.rules), changes)
    if matchup.tactic and not isinstance(encounter, Adventure):
        return with_tactics(encounter, tactics_with(matchup.tactic, encounter.start()))
    names: dict[str, str] = {}
    for side, _, name in (option.rpartition("=") for option in matchup.tactic or ()):
        names |= dict.fromkeys([side] if side else [one["name"] for one in encounter.sides], name)
    return with_tactics(encounter, names)
