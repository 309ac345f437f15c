"""How long an input takes early and late in a fight of 50 fighters and 1,000 inputs.

    python run.py bench table_inputs

An input is a typed line: read, played, saved to the disk, told, and the next question put. A person
plays 25 fighters, one line each, and types their dice. Nobody falls, so the fight stays as large.
"""

import io
import os
import statistics
import tempfile
import time
from contextlib import redirect_stdout

from secha.cli.play.screen import Screen
from secha.core.lineup import Json
from secha.formats.encounters import check_encounter
from secha.session.typed.interpreter import carry_out
from secha.table.asked import AskedRoll
from secha.table.seating import Seating
from secha.table.table import Table

INPUTS, SAMPLE = 1_000, 200
_FIGHTS: list[tuple[Json, Json]] = [
    (
        {"rules": "wastelands", "engaged": True},
        {"wounds": "90:90:90", "weapons": ["Knife 2/600/900"]},
    ),
    (
        {"rules": "hyperborea", "distance": 0},
        {"hp": 5000, "ac": 5, "fa": 3, "weapons": ["Long sword"]},
    ),
]


def timed(settings: Json, fighter: Json) -> tuple[list[float], Table]:
    sides = [
        {"name": f"{n}s", "fighters": [fighter | {"name": n, "count": 25}]} for n in ("Red", "Blue")
    ]
    encounter = check_encounter(settings | {"sides": sides})
    table = Table.create(encounter, 1, Seating.usual(encounter.start().lineup, real_dice=(0,)))
    screen, seconds = Screen(table), []
    with redirect_stdout(io.StringIO()):
        screen.open()
        while table.position < INPUTS:
            first = next(iter(table.questions), None)
            line = str(first.question.dice.highest() - 1) if isinstance(first, AskedRoll) else ""
            start = time.perf_counter()
            carry_out(screen.dialogue, line)
            screen.pose()
            seconds.append(time.perf_counter() - start)
    return seconds, table


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["SECHA_HOME"] = home
        for settings, fighter in _FIGHTS:
            seconds, table = timed(settings, fighter)
            early, late = statistics.mean(seconds[:SAMPLE]), statistics.mean(seconds[-SAMPLE:])
            start = time.perf_counter()
            Table(table.path)
            opening = time.perf_counter() - start
            print(
                f"{settings['rules']}: late over early {late / early:.2f}"
                f" (early {1000 * early:.1f} ms, late {1000 * late:.1f} ms,"
                f" slowest {1000 * max(seconds):.0f} ms); reopening {1000 * opening:.0f} ms;"
                f" file {table.path.stat().st_size // 1024} kB"
            )


if __name__ == "__main__":
    main()
