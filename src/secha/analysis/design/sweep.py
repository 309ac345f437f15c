"""The odds over a grid of values."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import prod

from secha.analysis.assumptions import Assumptions, merged
from secha.analysis.design.cells import cell_job, read_cell, worked_out
from secha.analysis.design.cluster import Replies, on_cluster
from secha.analysis.design.journal import Journal
from secha.analysis.design.summaries import (
    CHANCE_COLUMNS,
    Summary,
    find_side,
    method_note,
    side_name,
)
from secha.analysis.design.variants import (
    Axis,
    Change,
    check_apart,
    read_axis,
    variant,
    with_tactics,
    written,
)
from secha.analysis.odds import Method, check_request
from secha.analysis.pool import pool_for
from secha.analysis.progress import OnProgress, Progress
from secha.analysis.sampling.intervals import USUAL_FIGHTS
from secha.analysis.tactics import TacticNames
from secha.core.encounter import Encounter
from secha.core.errors import SechaError, within
from secha.core.generator import fresh_seed
from secha.core.lineup import Json
from secha.core.messages import Message, Plural, Text, joined
from secha.core.names import Name
from secha.core.shapes import Value
from secha.formats.sheets.delimited import write_delimited

MOST_CELLS = 10_000


@dataclass(frozen=True)
class Sweep:
    side: Name
    axes: tuple[Axis, ...]
    cells: dict[tuple[Value, ...], Summary]
    """By a value of each axis. The last axis changes fastest."""
    seed: int
    assumptions: Assumptions
    rounds_word: Text
    resumed: int = 0
    """How many cells an interrupted run had left."""

    def headline(self) -> Text:
        return Message("{side}: the chances", side=self.side)

    def table(self) -> list[tuple[Text, ...]]:
        """Every cell, under a row of headings."""
        rows = ((*map(written, values), *cell.cells()) for values, cell in self.cells.items())
        varied = (axis.setting.title for axis in self.axes)
        return [(*varied, *CHANCE_COLUMNS, self.rounds_word), *rows]

    def notes(self) -> list[Text]:
        return [method_note(self.cells.values(), self.seed), *self.assumptions.lines()]

    def to_json(self) -> Json:
        names = [axis.setting.name for axis in self.axes]
        return {
            "side": self.side.text,
            "vary": {axis.setting.name: list(axis.values) for axis in self.axes},
            "cells": [
                {"values": dict(zip(names, values, strict=True))} | cell.to_json()
                for values, cell in self.cells.items()
            ],
            "seed": self.seed,
        } | self.assumptions.to_json()

    def to_csv(self, for_spreadsheet: bool = False) -> str:
        """A row a cell, with the same headings in any language. No cell is a formula.

        `for_spreadsheet` also keeps Excel from garbling Cyrillic, or making a time of `3:2:1`.
        """
        headings = ["win", "win_low", "win_high", "risk", "draw", "undecided", "rounds", "fights"]
        rows: list[list[str | float]] = [[*(axis.setting.name for axis in self.axes), *headings]]
        for values, cell in self.cells.items():
            wins = (cell.win, *cell.interval_of(cell.win))
            figures = (*wins, cell.risk, cell.draw, cell.undecided, cell.rounds)
            typed = (written(value) if isinstance(value, bool) else value for value in values)
            rows.append([*typed, *(round(figure, 6) for figure in figures), cell.fights or ""])
        return "\ufeff" * for_spreadsheet + write_delimited(rows, ",", for_spreadsheet)


def sweep(
    encounter: Encounter,
    vary: str | Sequence[str | Axis],
    *,
    side: str | None = None,
    tactics: TacticNames = None,
    method: Method = "auto",
    fights: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: OnProgress | None = None,
) -> Sweep:
    """The odds for every combination of values, such as `["Rat.count=1..8", "distance=0,30"]`.

    - `side`: whose chances are meant; by default the first side's.
    - `fights`: how many to play for a cell that is sampled; by default 10,000.
    - `scheduler`: the address of a Dask scheduler, to use its cluster in place of local cores.
    - `progress` counts cells.

    The other arguments are those of `odds`. The same call after an interruption goes on from the
    cells that were finished. A seed gives the same figures however and wherever the work is done.
    """
    check_request(method, fights, workers)
    encounter = with_tactics(encounter, tactics)
    axes = read_grid(encounter, vary)
    grid = list(product(*(axis.changes() for axis in axes)))
    ours = find_side(encounter, side)
    job_of = partial(cell_job, side=ours, method=method, fights=fights or USUAL_FIGHTS)
    digest, warnings = _checked(encounter, grid, partial(job_of, seed=seed))
    journal = Journal(digest)
    first_seed, kept = journal.read()
    seed = next(one for one in (seed, first_seed, fresh_seed()) if one is not None)
    cells = {number: read_cell(kept[number]) for number in range(len(grid)) if number in kept}
    left = [number for number in range(len(grid)) if number not in cells]
    jobs = (job_of(variant(encounter, grid[number]), seed=seed) for number in left)

    def tick() -> None:
        if progress:
            progress(Progress(False, len(cells), len(grid)))

    tick()
    replies = on_cluster(jobs, scheduler, tick) if scheduler else _here(jobs, workers, tick)
    with closing(replies):
        for number, reply in zip(left, replies, strict=True):
            with within(joined(change.text for change in grid[number])):
                cells[number] = read_cell(reply)
            journal.add(seed, number, reply)
            tick()
    journal.discard()
    assumed = merged(cells[number][1] for number in range(len(grid)))
    return Sweep(
        side_name(encounter, ours),
        axes,
        {tuple(c.value for c in changes): cells[n][0] for n, changes in enumerate(grid)},
        seed,
        assumed.with_remarks(warnings),
        encounter.rules.rounds_word,
        len(grid) - len(left),
    )


def _here(jobs: Iterator[Json], workers: int | None, tick: Callable[[], None]) -> Replies:
    with closing(pool_for(workers)) as pool:
        yield from worked_out(jobs, pool, tick)


def read_grid(encounter: Encounter, vary: str | Sequence[str | Axis]) -> tuple[Axis, ...]:
    given = [vary] if isinstance(vary, str) else vary
    axes = tuple(read_axis(encounter, one) if isinstance(one, str) else one for one in given)
    if not axes:
        raise SechaError(Message("name something to vary, as in --vary Rat.count=1..8"))
    check_apart([axis.setting for axis in axes])
    if (size := prod(len(axis.values) for axis in axes)) > MOST_CELLS:
        raise SechaError(
            Plural(
                "this grid has {n} cell, and the most is {limit}",
                "this grid has {n} cells, and the most is {limit}",
                size,
                limit=MOST_CELLS,
            )
        )
    return axes


def _checked(
    encounter: Encounter, grid: Sequence[Sequence[Change]], job_of: Callable[[Encounter], Json]
) -> tuple[str, list[Text]]:
    """Check every variant before any is played. Gives a digest of them all, and their warnings."""
    digest = hashlib.sha256()
    warnings: dict[Text, None] = {}
    for changes in grid:
        changed = variant(encounter, changes)
        digest.update(json.dumps(job_of(changed)).encode())
        warnings |= dict.fromkeys(changed.warnings)
    return digest.hexdigest()[:32], list(warnings)
