"""Hyperborea: what `seasoned` gains over `plain`, and what it costs as a fight grows."""

import time
from pathlib import Path

from secha.core.registry import rule_set
from secha.core.sampling import Sampler
from secha.formats.encounters import check_encounter, load_encounter

RULES = rule_set("hyperborea")
SEASONED, PLAIN = RULES.tactics["seasoned"], RULES.tactics["plain"]
REFERENCE = Path(__file__).parent.parent / "tests" / "reference"
PARTY = ["Fighter", "Barbarian", "Ranger", "Thief", "Cleric", "Magician"]
FIGHTS = 10_000


def between(ours, theirs):
    sides = [{"name": "A", "fighters": ours}, {"name": "B", "fighters": theirs}]
    return check_encounter({"rules": "hyperborea", "distance": 60, "sides": sides}).start()


def wins(fight, side, tactic):
    sampler = Sampler(fight, [tactic if n == side else PLAIN for n in range(2)], 1)
    return sum(sampler.play(number).outcome() == side for number in range(FIGHTS)) / FIGHTS


def against_plain():
    files = [*sorted(REFERENCE.glob("h-*.toml")), *RULES.examples.values()]
    fights = {file.stem: load_encounter(file).start() for file in files}
    fights["mirror"] = between(PARTY, PARTY)
    fights["mirror, no casters"] = between(PARTY[:4], PARTY[:4])
    print(f"Wins against plain in {FIGHTS:,} fights, as plain and as seasoned, for each side")
    for name, fight in fights.items():
        pairs = (f"{wins(fight, n, PLAIN):.3f} {wins(fight, n, SEASONED):.3f}" for n in range(2))
        print(f"{name:20}", *pairs, sep="    ", flush=True)


def first_round(scale):
    """Seconds for each fighter's part in the first round of a battle of mixed parties."""
    ours = [{"name": name, "count": scale} for name in PARTY[:2] + PARTY[4:]]
    fight = between(ours, [{"name": "Bandit", "count": 8 * scale}])
    fight.round_limit = 1
    sampler, fights = Sampler(fight, [SEASONED] * 2, 1), 2000 // scale
    started = time.process_time()
    sampler.tally(0, fights)
    return (time.process_time() - started) / fights / (12 * scale)


def main():
    against_plain()
    small = first_round(1)
    for scale in (10, 100):
        ratio = first_round(scale) / small
        print(
            f"seasoned per fighter, {4 * scale} against {8 * scale} over 4 against 8: {ratio:.2f}"
        )
