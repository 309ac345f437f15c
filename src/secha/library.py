"""The commands' jobs, for programs. Take these from `secha` itself; docs/library.md lists them."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeAlias, TypeVar

from secha.analysis.account import one_fight
from secha.analysis.adventure.prospects import Prospects
from secha.analysis.adventure.reckoning import adventure_odds
from secha.analysis.advice import advising
from secha.analysis.design.balance import balance as balance_encounter
from secha.analysis.design.compare import Comparison
from secha.analysis.design.rulings import compare_with_rulings
from secha.analysis.design.sweep import sweep as sweep_encounter
from secha.analysis.design.variants import with_tactics, with_values
from secha.analysis.odds import Method, Odds
from secha.analysis.outlook import Outlook
from secha.analysis.tactics import TacticNames, names_by_side
from secha.core.encounter import Encounter as Encounter
from secha.core.errors import SechaError as SechaError
from secha.core.lineup import Json
from secha.core.messages import Message, say
from secha.core.registry import rule_set
from secha.formats import importing
from secha.formats.catalogues import other_rules
from secha.formats.encodings import read_as
from secha.formats.encounters import check_encounter, load_encounter
from secha.formats.quick import quick_encounter
from secha.reporting.findings import report as report_on_encounter
from secha.reporting.league import league as league
from secha.session.sight import Sight
from secha.table import table
from secha.text.logs import Log

if TYPE_CHECKING:
    from secha.analysis.perfect.solution import Solution

Source: TypeAlias = Encounter | str | os.PathLike[str] | Mapping[str, Any]
"""An encounter, a file, a bundled example's name, or the tables of a file."""

_Rest = ParamSpec("_Rest")
_Result = TypeVar("_Result")


class Table(table.Table):
    """With `players`, an export leaves out notes, hidden fighters and exact numbers."""

    def document(self, language: str | None = None, players: bool = False) -> Log:
        """The whole log with its summary: `table.document("ru").written("html")`."""
        return Sight.of_all(self, players).document(language)

    def to_json(self, players: bool = False) -> Json:
        return Sight.of_all(self, True).to_json() if players else super().to_json()


def load(
    source: Source,
    *,
    vs: str | Sequence[str] = (),
    rules: str | None = None,
    encoding: str | None = None,
) -> Encounter:
    """A checked encounter. With `vs`, each side is a line of fighters, their file, or a roster."""
    with read_as(encoding):
        if vs:
            sides = [source, *([vs] if isinstance(vs, str | os.PathLike) else vs)]
            return quick_encounter(list(map(str, sides)), rules, files=True)
        if isinstance(source, Mapping):
            source = check_encounter({"rules": rules, **source} if rules else dict(source))
        encounter = source if isinstance(source, Encounter) else load_encounter(source)
    if rules and rule_set(rules) is not encounter.rules:
        raise other_rules(encounter.rules, rule_set(rules)).at(encounter.source)
    return encounter


def _from_any_source(
    name: str,
    job: Callable[Concatenate[Encounter, _Rest], _Result],
) -> Callable[Concatenate[Source, _Rest], _Result]:
    @wraps(job)
    def loaded(source: Source, /, *given: _Rest.args, **named: _Rest.kwargs) -> _Result:
        return job(load(source), *given, **named)

    # Pickle finds a function by these, and a pool of processes is sent it pickled.
    loaded.__module__, loaded.__name__, loaded.__qualname__ = __name__, name, name
    return loaded


fight = _from_any_source("fight", one_fight)
balance = _from_any_source("balance", balance_encounter)
sweep = _from_any_source("sweep", sweep_encounter)
report = _from_any_source("report", report_on_encounter)


def odds(
    source: Source | Table,
    /,
    *,
    method: Method = "auto",
    fights: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    tactics: TacticNames = None,
) -> Odds:
    """How an encounter, or a running fight, will end if every side plays its tactic."""
    return _outlook(source, tactics).odds(method=method, fights=fights, seed=seed, workers=workers)


def adventure(
    source: Source,
    /,
    *,
    fights: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    tactics: TacticNames = None,
    change: str | Sequence[str] = (),
) -> Prospects:
    """How a party will fare through an adventure's scenes, played through `fights` times."""
    changed = with_tactics(with_values(load(source), change), tactics)
    return adventure_odds(changed, fights=fights, seed=seed, workers=workers)


def advise(
    source: Source | Table,
    /,
    side: str | None = None,
    *,
    goal: advising.Goal = "win",
    method: Method = "auto",
    seconds: float = advising.SECONDS,
    fights: int | None = None,
    seed: int | None = None,
    tactics: TacticNames = None,
) -> advising.Advice:
    """A side's actions at its next choice, the best first."""
    outlook = _outlook(source, tactics)
    return outlook.advise(side, goal=goal, method=method, seconds=seconds, fights=fights, seed=seed)


def solve(
    source: Source | Table, /, *, change: str | Sequence[str] = (), thorough: bool = False
) -> "Solution":
    """Perfect play for both sides of an encounter or a running fight."""
    from secha.analysis.perfect import solution

    if not isinstance(source, table.Table):
        source = with_values(load(source), change)
    elif change:
        raise SechaError(Message("a saved fight keeps its own values"), "change")
    outlook = _outlook(source, None)
    return solution.solve(outlook.fight, thorough=thorough, step=outlook.step)


def _outlook(source: Source | Table, tactics: TacticNames) -> Outlook:
    outlook = source.outlook() if isinstance(source, table.Table) else Outlook(load(source).start())
    usual = names_by_side(outlook.fight, outlook.tactics)
    return outlook._replace(tactics=names_by_side(outlook.fight, tactics, usual))


def compare(
    *sources: Source,
    vary: str | Sequence[str] = (),
    side: str | None = None,
    tactics: TacticNames = None,
    method: Method = "auto",
    fights: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    rulings: bool | None = None,
) -> Comparison:
    """Encounters and their variants, each measured against the first."""
    encounters = [load(source) for source in sources]
    return compare_with_rulings(
        encounters,
        vary,
        rulings=rulings,
        side=side,
        tactics=tactics,
        method=method,
        fights=fights,
        seed=seed,
        workers=workers,
    )


def play(source: Source, /, *, seed: int | None = None, name: str | None = None) -> Table:
    """Begin a saved fight. A person plays the first side, and the program rolls."""
    return Table.create(load(source), seed, name=name)


def resume(which: str | int | None = None) -> Table:
    """A saved fight by its name or number, or the latest."""
    return Table.open(which)


def bot(master: int, /, *, api_url: str | None = None) -> None:
    """Run the Telegram bot until Ctrl-C. The token is in `SECHA_TELEGRAM_TOKEN`."""
    import asyncio
    import logging

    from secha.chat.bot import run
    from secha.chat.line import Line

    line = Line(api_url, lambda text: logging.getLogger("secha").warning(say(text)))
    asyncio.run(run(line, master, on_ready=lambda _: None))


def import_fighters(
    content: str | bytes | os.PathLike[str],
    /,
    rules: str | None = None,
    *,
    encoding: str | None = None,
    dialect: str | None = None,
) -> importing.Imported:
    """The fighters of pasted text, of a file's bytes, or of the file at a `Path`."""
    with read_as(encoding):
        if isinstance(content, os.PathLike):
            return importing.import_file(content, rules, dialect)
        return importing.import_fighters(content, rules, dialect=dialect)
