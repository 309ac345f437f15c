"""The odds over a grid of values."""

import hashlib
import json
import sys
import time
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice, product
from math import prod
from typing import TypeAlias

from secha.analysis.assumptions import Assumptions
from secha.analysis.cells import read_cell, work_out
from secha.analysis.executors import LocalWorkers, dask_cluster
from secha.analysis.journal import Journal
from secha.analysis.odds import check_request
from secha.analysis.progress import Method, OnProgress, Progress
from secha.analysis.summaries import (
    CHANCE_COLUMNS,
    Summary,
    find_side,
    merged,
    method_note,
    side_name,
)
from secha.analysis.traits import Value
from secha.analysis.variants import Axis, Change, check_apart, read_axis, variant, written
from secha.analysis.workers import usable_cores
from secha.core.encounter import Encounter
from secha.core.errors import SechaError
from secha.core.generator import fresh_seed
from secha.core.lineup import Json
from secha.core.messages import Message, Plural, Text, joined
from secha.core.names import Name
from secha.core.release import VERSION
from secha.formats.sheets.delimited import write_delimited

MOST_CELLS = 10_000
USUAL_FIGHTS = 10_000
_MOST_GIVEN_OUT = 512
_SECONDS_BEFORE_SHARING = 0.3

_Jobs: TypeAlias = Generator[tuple[int, Json], None, None]
"""Cells by their number in the grid: first their jobs, then their replies."""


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
    axes = read_grid(encounter, vary)
    grid = list(product(*(axis.changes() for axis in axes)))
    ours = find_side(encounter, side)
    request = {"release": VERSION, "side": ours, "method": method}
    request |= {"fights": fights or USUAL_FIGHTS, "seed": seed}
    digest, warnings = _checked(encounter, grid, request)
    journal = Journal(digest)
    first_seed, kept = journal.read()
    seed = next(one for one in (seed, first_seed, fresh_seed()) if one is not None)
    cells = {number: read_cell(kept[number]) for number in range(len(grid)) if number in kept}
    left = [number for number in range(len(grid)) if number not in cells]
    jobs = (
        (number, request | {"seed": seed, "encounter": variant(encounter, grid[number]).data})
        for number in left
    )
    report = progress or (lambda step: None)
    report(Progress(False, len(cells), len(grid)))
    replies = (
        _on_cluster(jobs, scheduler) if scheduler else _on_this_machine(jobs, len(left), workers)
    )
    with closing(replies):
        for number, reply in replies:
            try:
                cells[number] = read_cell(reply)
            except SechaError as error:
                raise error.at(joined(change.text for change in grid[number])) from None
            journal.add(seed, number, reply)
            report(Progress(False, len(cells), len(grid)))
    journal.discard()
    assumed = merged(cells[number][1] for number in range(len(grid)))
    return Sweep(
        side_name(encounter, ours),
        axes,
        {tuple(c.value for c in changes): cells[n][0] for n, changes in enumerate(grid)},
        seed,
        replace(assumed, remarks=(*assumed.remarks, *warnings)),
        encounter.rules.rounds_word,
        len(grid) - len(left),
    )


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
    encounter: Encounter, grid: Sequence[Sequence[Change]], request: Json
) -> tuple[str, list[Text]]:
    """Check every variant before any is played. Gives a digest of them all, and their warnings."""
    digest = hashlib.sha256(json.dumps(request).encode())
    warnings: dict[Text, None] = {}
    for changes in grid:
        changed = variant(encounter, changes)
        digest.update(json.dumps(changed.data).encode())
        warnings |= dict.fromkeys(changed.warnings)
    return digest.hexdigest()[:32], list(warnings)


def _on_this_machine(jobs: _Jobs, count: int, workers: int | None) -> _Jobs:
    """Unless workers were asked for, a sweep that is over in a moment starts none."""
    cores = 1 if getattr(sys, "frozen", False) else workers or usable_cores()
    alone_until = time.monotonic() + (0 if workers else _SECONDS_BEFORE_SHARING)
    while count and (min(cores, count) == 1 or time.monotonic() < alone_until):
        number, job = next(jobs)
        yield number, work_out(job)
        count -= 1
    with LocalWorkers(cores) as executor:
        yield from _shared_out(jobs, executor)


def _on_cluster(jobs: _Jobs, address: str) -> _Jobs:
    with dask_cluster(address) as executor:
        yield from _shared_out(jobs, executor)


def _shared_out(jobs: _Jobs, executor: Executor) -> _Jobs:
    """Replies as they come. What a dead local worker leaves is worked out here."""
    given_out: dict[Future[Json], tuple[int, Json]] = {}
    while True:
        for number, job in islice(jobs, _MOST_GIVEN_OUT - len(given_out)):
            given_out[executor.submit(work_out, job)] = number, job
        if not given_out:
            return
        # On Windows a wait without a timeout is deaf to Ctrl-C.
        for future in wait(given_out, timeout=0.2, return_when=FIRST_COMPLETED).done:
            number, job = given_out.pop(future)
            try:
                reply = future.result()
            except BrokenExecutor:
                reply = work_out(job)
            yield number, reply
