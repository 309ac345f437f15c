"""Sampling on two workers against one, by the clock. It needs two idle cores."""

import time
from pathlib import Path

from secha.analysis.odds import Odds, odds
from secha.formats.encounters import load_encounter

ENCOUNTER = Path(__file__).parent.parent / "tests" / "reference" / "bench-4v8.toml"
SECONDS = 10


def sampled(fights: int, workers: int) -> tuple[Odds, float]:
    fight = load_encounter(ENCOUNTER).start()
    began = time.perf_counter()
    found = odds(fight, method="sample", fights=fights, seed=1, workers=workers)
    return found, time.perf_counter() - began


def main() -> None:
    fights = int(2_000 * SECONDS / sampled(2_000, 1)[1])
    (alone, one), (shared, two) = sampled(fights, 1), sampled(fights, 2)
    assert alone == shared
    print(f"{fights} fights, the same odds from both")
    print(f"  one worker {one:.2f} s, two {two:.2f} s: {one / two:.2f} times")


if __name__ == "__main__":
    main()
