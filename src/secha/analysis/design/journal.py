"""The finished cells of an unfinished sweep, kept so that it can resume."""

import json
from contextlib import suppress

from secha.analysis.design.cells import read_cell
from secha.core.home import home_folder
from secha.core.lineup import Json


class Journal:
    """A file of one line a cell. It only saves time, so what cannot be read or written is redone.

    Its name is a digest of all that decides the figures, the release included: another sweep
    never opens it, and no later release has to.
    """

    def __init__(self, digest: str) -> None:
        self._file = home_folder() / "sweeps" / f"{digest}.jsonl"

    def read(self) -> tuple[int | None, dict[int, Json]]:
        """The seed that the sweep began with, and its cells by number."""
        by_seed: dict[int, dict[int, Json]] = {}
        with suppress(OSError), self._file.open("rb") as lines:
            for line in lines:
                with suppress(ValueError, TypeError, KeyError):
                    seed, number, reply = json.loads(line)
                    read_cell(reply)
                    by_seed.setdefault(int(seed), {})[int(number)] = reply
        return next(iter(by_seed.items()), (None, {}))

    def add(self, seed: int, number: int, reply: Json) -> None:
        with suppress(OSError):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._file.open("a", encoding="ascii") as lines:
                lines.write("\n" + json.dumps([seed, number, reply]))  # never joins a torn line

    def discard(self) -> None:
        with suppress(OSError):
            self._file.unlink()
