"""Wastelands: each tactic's exact fate against `plain`, on each side of each reference fight."""

from pathlib import Path

from secha.analysis.exact.solving import Problem, solved
from secha.formats.encounters import load_encounter

REFERENCE = Path(__file__).parent.parent / "tests" / "reference"


def fate(encounter, side, tactic):
    tactics = [encounter.rules.tactics[tactic if n == side else "plain"] for n in range(2)]
    tally, _ = solved(Problem(encounter.start(), tactics), 10**8)
    own = [fighter for fighter in tally.fighters if fighter.side == side]
    wins, wiped_out = tally.sides[side].wins, tally.sides[side].wiped_out
    deaths, flights = sum(one.dead for one in own), sum(one.fled for one in own)
    return f"{wins:7.3f}{deaths:7.3f}{flights:8.3f}{wins - wiped_out:+8.3f}"


def main():
    print(f"{'':24}{'plain':^30}{'seasoned':^30}")
    print(" " * 24 + "   wins deaths flights   score" * 2 + "   (score: wins less wipe-outs)")
    for file in sorted(REFERENCE.glob("w-*.toml")):
        encounter = load_encounter(file)
        for side, table in enumerate(encounter.data["sides"]):
            fates = fate(encounter, side, "plain") + fate(encounter, side, "seasoned")
            print(f"{file.stem:12}{table['name']:12}{fates}", flush=True)


if __name__ == "__main__":
    main()
