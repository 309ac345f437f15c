"""Everything that a report tells, worked out."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from secha.analysis.adventure.reckoning import adventure_odds
from secha.analysis.design.cells import check_sampled
from secha.analysis.design.settings import enemy_counts
from secha.analysis.design.summaries import find_side
from secha.analysis.design.sweep import Sweep, read_grid, sweep
from secha.analysis.design.variants import Axis, with_tactics
from secha.analysis.odds import Method, odds
from secha.analysis.progress import OnProgress, part_of
from secha.analysis.tactics import TacticNames
from secha.core.adventure import Adventure
from secha.core.encounter import Encounter
from secha.core.errors import SechaError
from secha.core.generator import fresh_seed
from secha.core.limits import MOST_FIGHTERS
from secha.core.messages import Message
from secha.reporting.adventure import AdventureReport
from secha.reporting.encounter import Report
from secha.reporting.parts import GENERATOR

_POINTS_ON_A_CURVE = 10
_FIGHTS_A_POINT = 2_500


def report(
    encounter: Encounter,
    vary: str | Sequence[str] | None = None,
    *,
    side: str | None = None,
    tactics: TacticNames = None,
    method: Method = "auto",
    fights: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: OnProgress | None = None,
) -> Report | AdventureReport:
    """An encounter's or an adventure's odds, risks and costs, ready for `html`.

    - `vary`: one setting gives a curve and two a heat map, written as for `sweep`. By default it is
      the count of the most numerous enemy; `()` leaves the sweep out.
    - `side`: whose chances are meant; by default the first side's.

    The other arguments are those of `odds`.
    """
    encounter = with_tactics(encounter, tactics)
    ours = find_side(encounter, side)
    if vary is None:
        axes: tuple[Axis, ...] = (_enemy_numbers(encounter, ours),)
    else:
        axes = read_grid(encounter, vary) if vary else ()
    if len(axes) > 2:
        raise SechaError(Message("a report can vary one value or two; use sweep for more"))
    seed = fresh_seed() if seed is None else seed
    asked: dict[str, Any] = {"fights": fights, "seed": seed, "workers": workers}
    first_half = part_of(progress, 0, 0.5 if axes else 1)

    def swept() -> Sweep | None:
        if not axes:
            return None
        return sweep(
            encounter,
            axes,
            side=side,
            # A fight that can be solved may have larger variants that cannot.
            method="sample" if method == "sample" else "auto",
            progress=part_of(progress, 0.5, 1),
            fights=fights or _FIGHTS_A_POINT,
            seed=seed,
            workers=workers,
        )

    if isinstance(encounter, Adventure):
        check_sampled(method)
        prospects = adventure_odds(encounter, progress=first_half, **asked)
        return AdventureReport(encounter, prospects, swept())
    fight = encounter.start()
    found = odds(fight, method=method, progress=first_half, **asked)
    return Report(encounter, ours, found, swept(), tuple(encounter.rules.figures(fight)))


def is_report(path: str) -> bool:
    """Whether a file is an earlier report, and so may be written over unasked."""
    with suppress(OSError, ValueError):
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                return f'content="{GENERATOR}"'.encode() in file.read(300)
    return False


def _enemy_numbers(encounter: Encounter, side: int) -> Axis:
    """Up to twice as many of them, in steps that pass through the present count."""
    setting = next(enemy_counts(encounter, side))
    now = int(setting.current or 1)
    present = sum(f.get("count", 1) for s in encounter.sides for f in s["fighters"])
    most = now + min(max(now, 4), max(0, MOST_FIGHTERS - present))
    step = -(-most // _POINTS_ON_A_CURVE)
    return Axis(setting, tuple(range((now - 1) % step + 1, most + 1, step)))
