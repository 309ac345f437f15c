"""Perfect play: its cost over that of exact odds under `best`, and a check too long for tests."""

import sys
import time

import secha
from secha.core.registry import rule_sets
from tests.analysis.perfect.by_hand import best_reply
from tests.analysis.perfect.duels import TINY, solved

DUELS = (
    ("A 3:2:1, Sling 4/10/14 +1, Knife 2/6/9", "B 3:2:1, Stick 3/7/10"),
    ("A 3:2:1, Spear 3/7/10 |3", "B 3:2:1, Knife 2/6/9"),
)
LARGER = (("Vagrant", "2x Rat"), ("Spearman", "Mighty beast"))


def timed(job):
    began = time.process_time()
    return job(), time.process_time() - began


def bundled_duels():
    for name in (name for rules in rule_sets() for name in rules.examples):
        if len(secha.load(name).start().lineup.members) == 2:
            yield name


def cost(source, label):
    _, best = timed(lambda: secha.odds(source, tactics=["best", "seasoned"]))
    try:
        found, seconds = timed(lambda: secha.solve(source))
    except secha.SechaError:
        print(f"{label}: too large")
        return
    size = f"{found.odds.states} states" + " (not all)" * (not found.complete)
    print(f"{label}: {found.value:+.4f}, {size}; {seconds:.1f} s, {seconds / best:.0f} times best")


def main():
    secha.solve(TINY)  # loads the libraries
    for name in bundled_duels():
        cost(name, name)
    for ours, theirs in LARGER:
        cost(secha.load(ours, vs=theirs), f"{ours} against {theirs}")
    sys.setrecursionlimit(20_000)
    for ours, theirs in DUELS:
        found = solved(secha.load(ours, vs=theirs).start())
        value = found.worth(found.solved.worths)
        gain = max(best_reply(found, 0) - value, best_reply(found, 1) + value)
        print(f"{ours} against {theirs}: {value:+.4f}; a reply found apart gains {gain:.1e}")


if __name__ == "__main__":
    main()
