"""An adventure's cost over that of its scenes' fights alone, and its memory over many runs."""

import json
import subprocess
import sys
import time

from secha.analysis.adventure.reckoning import adventure_odds
from secha.analysis.tactics import tactics_for
from secha.core.registry import rule_sets
from secha.core.sampling import Sampler
from secha.formats.encounters import check_encounter, load_encounter

SECONDS = 0.6
TURNS = 5
SMALLEST = {
    "rules": "wastelands",
    "name": "five single rats",
    "party": {"tactic": "plain", "fighters": ["Wanderer"]},
    "scenes": [{"engaged": True, "foes": {"tactic": "plain", "fighters": ["Rat"]}}] * 5,
}
"""Its fights are as short as any can be, so what lies between them weighs most."""
PEAK = """
import json, resource, sys, secha
secha.adventure(sys.argv[1], fights=int(sys.argv[2]), seed=1, workers=1)
print(json.dumps(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss))
"""


def timed(work):
    began = time.process_time()
    return work(), time.process_time() - began


def cost(adventure):
    """Alone, each scene is played as often as it was reached, by a fresh party."""

    def whole(runs):
        return timed(lambda: adventure_odds(adventure, fights=runs, seed=1, workers=1))

    def alone(found):
        for number, scene in enumerate(found.scenes):
            start = adventure.encounter(number).start()
            Sampler(start, tactics_for(start), 1).tally(0, round(scene.reached * found.fights))

    runs = 100
    while (seconds := whole(runs)[1]) < SECONDS / 2:
        runs *= 2
    runs = round(runs * SECONDS / seconds)
    together, apart = [], []
    for _ in range(TURNS):
        found, seconds = whole(runs)
        together.append(seconds)
        apart.append(timed(lambda found=found: alone(found))[1])
    each = (1e6 * min(seconds) / runs for seconds in (together, apart))
    print(f"{adventure.title.text:<24}{min(together) / min(apart):>6.2f}   ", end="")
    print("{:.1f} and {:.1f} µs a run".format(*each), flush=True)


def memory(name, few=5_000, many=200_000):
    commands = ([sys.executable, "-c", PEAK, name, str(runs)] for runs in (few, many))
    small, large = (json.loads(subprocess.check_output(command)) for command in commands)
    print(f"{name}: peak memory for {many:,} runs over that for {few:,}: {large / small:.2f}")


def main():
    for name in (name for rules in rule_sets() for name in rules.adventures):
        cost(load_encounter(name))
    cost(check_encounter(SMALLEST))
    if sys.platform != "win32":
        memory("salt-road")


if __name__ == "__main__":
    main()
