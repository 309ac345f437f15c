"""Tables without a saddle point, as one linear programme for HiGHS."""

from collections.abc import Sequence
from typing import NamedTuple

import highspy
import numpy as np

from secha.analysis.perfect.arrays import Floats, Places

_SETTINGS: dict[str, bool | int | float | str] = {
    "output_flag": False,
    "presolve": "off",
    "solver": "simplex",
    "threads": 1,
    "primal_feasibility_tolerance": 1e-10,
    "dual_feasibility_tolerance": 1e-10,
}


class Mixture(NamedTuple):
    chances: Floats
    kernel: Places
    """The options among which it mixes. Both sides have as many, though some may have no chance."""


def mixtures(tables: Sequence[Floats]) -> list[tuple[Mixture, Mixture]]:
    """Each side's best mixture in each table. The first picks a row, and wants the most.

    A table's unknowns are its rows' chances and the value that they secure. There is a constraint
    for each column, whose dual is that column's chance, and one that sums the rows' chances.
    """
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    for name, setting in _SETTINGS.items():
        solver.setOptionValue(name, setting)
    solver.passModel(_programme(tables))
    solver.run()
    solution, basis = solver.getSolution(), solver.getBasis()
    chances = np.abs(solution.col_value), np.abs(solution.row_dual)
    basic = highspy.HighsBasisStatus.kBasic
    in_kernel = (
        np.array([status == basic for status in basis.col_status]),
        np.array([status != basic for status in basis.row_status]),
    )

    def mixture(side: int, first: int, count: int) -> Mixture:
        own = chances[side][first : first + count]
        return Mixture(own / own.sum(), np.flatnonzero(in_kernel[side][first : first + count]))

    found = []
    unknown = constraint = 0
    for rows, columns in (table.shape for table in tables):
        found.append((mixture(0, unknown, rows), mixture(1, constraint, columns)))
        unknown, constraint = unknown + rows + 1, constraint + columns + 1
    return found


def _programme(tables: Sequence[Floats]) -> highspy.HighsLp:
    entries: list[Floats] = []
    places: list[Places] = []
    lengths: list[int] = []
    is_value: list[bool] = []
    is_sum: list[bool] = []
    for table in tables:
        rows, columns = table.shape
        block = np.ones((rows + 1, columns + 1))
        block[:rows, :columns] += (table - table.min()) / np.ptp(table)  # so that its value is >0
        block[rows] = -1.0
        entries.append(block.ravel()[:-1])
        places.append(np.arange(block.size - 1) % (columns + 1) + len(is_sum))
        lengths += [columns + 1] * rows + [columns]
        is_value += [False] * rows + [True]
        is_sum += [False] * columns + [True]
    programme = highspy.HighsLp()
    programme.sense_ = highspy.ObjSense.kMaximize
    programme.num_col_, programme.num_row_ = len(is_value), len(is_sum)
    programme.col_cost_ = np.array(is_value, float)
    programme.col_lower_ = np.zeros(len(is_value))
    programme.col_upper_ = np.full(len(is_value), np.inf)
    programme.row_lower_ = np.array(is_sum, float)
    programme.row_upper_ = np.where(is_sum, 1.0, np.inf)
    programme.a_matrix_.start_ = np.cumsum([0, *lengths])
    programme.a_matrix_.index_ = np.concatenate(places)
    programme.a_matrix_.value_ = np.concatenate(entries)
    return programme
