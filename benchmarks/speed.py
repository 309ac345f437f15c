"""The engine's speed, memory and start-up, as ratios from one run. It takes a few minutes."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from secha.core.registry import rule_set

ROOT = Path(__file__).parent.parent
MELEE = "bench-4v8"
BY_RULES = {"Hyperborea": MELEE, "Wastelands": "w-pair"}
FIRST_EXAMPLES = (
    *("ambush", "cavalry", "corridor", "duel", "ghouls", "horde", "shield-wall", "sorcerer"),
    *("toll-bridge", "beast", "bones", "knives", "last-shot", "raiders", "rats", "waterhole"),
)
USUAL_ODDS = """
import sys, time
from secha import odds
began = time.process_time()
odds(sys.argv[1], seed=1, workers=1)
print(time.process_time() - began)
"""


def probe(name, *arguments, interpreted=False):
    command = [sys.executable, "-m", "benchmarks._probes", name, json.dumps(arguments)]
    environment = os.environ | ({"PYTHONPATH": str(ROOT / "src")} if interpreted else {})
    return json.loads(subprocess.check_output(command, cwd=ROOT, env=environment))


def quickest(*calls, turns=3):
    """Each probe's best run. They take turns, so that a slow spell of the machine spares none."""
    runs = [[probe(*call) for call in calls] for _ in range(turns)]
    return [min(each, key=lambda run: run["seconds"]) for each in zip(*runs, strict=True)]


def show(figure, ratio, detail):
    print(f"{figure:<52}{ratio:>7.2f}   {detail}", flush=True)


def against_d20():
    runs = quickest(("engine", MELEE), ("d20_loop",), ("precision", MELEE))
    ours, theirs, sharpened = (run["seconds"] for run in runs)
    detail = f"{1 / ours:,.0f} and {1 / theirs:,.0f} fights a second"
    show("bench-4v8 on one core, against the d20 loop", theirs / ours, detail)
    detail = f"a fight is worth {runs[2]['worth']:.1f} plain ones"
    show("the same, in precision per second", theirs / sharpened, detail)


def against_the_first_release():
    """`SECHA_RELEASE` is the Python of an environment where release 0.1.0 is installed."""
    if not (release := os.environ.get("SECHA_RELEASE")):
        print("Set SECHA_RELEASE to compare the usual odds with release 0.1.0.")
        return
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    ours = theirs = 0.0
    for name in FIRST_EXAMPLES:
        command = ["-P", "-c", USUAL_ODDS, name]
        ours += float(subprocess.check_output([sys.executable, *command], env=environment))
        theirs += float(subprocess.check_output([release, *command], env=environment))
    detail = f"{ours:.1f} s and {theirs:.1f} s for {len(FIRST_EXAMPLES)} examples"
    show("the usual odds, CPU time over release 0.1.0", ours / theirs, detail)


def against_interpreted():
    for rules, name in BY_RULES.items():
        fast, slow = probe("engine", name), probe("engine", name, interpreted=True)
        if not fast["compiled"]:
            sys.exit("This build is not compiled, so there is nothing to compare.")
        if fast["checksum"] != slow["checksum"]:
            sys.exit(f"The builds disagree on {name}: {fast['checksum']} and {slow['checksum']}")
        speeds = f"{1 / fast['seconds']:,.0f} and {1 / slow['seconds']:,.0f} fights a second"
        ratio = slow["seconds"] / fast["seconds"]
        show(
            f"compiled against interpreted, {rules}",
            ratio,
            f"{speeds}; checksum {fast['checksum']}",
        )


def two_workers(fights=800_000):
    """By the mean of three runs each, as one core has a quick spell far oftener than both do."""
    seconds, wins = {1: 0.0, 2: 0.0}, []
    for workers in (1, 2, 2, 1, 1, 2):
        run = probe("long_run", MELEE, fights, workers)
        seconds[workers] += run["seconds"] / 3
        wins.append(run["win"])
    if any(win != wins[0] for win in wins):
        sys.exit(f"The number of workers changed the result: {wins}")
    detail = f"{seconds[2]:.1f} s and {seconds[1]:.1f} s for {fights:,} fights"
    show("two workers against one", seconds[1] / seconds[2], detail)


def seasoned_against_plain():
    for name in BY_RULES.values():
        runs = quickest(("engine", name, "seasoned"), ("engine", name, "plain"))
        seasoned, plain = (1e9 * run["seconds"] / run["attacks"] for run in runs)
        detail = f"{seasoned:.0f} and {plain:.0f} ns"
        show(f"seasoned against plain per attack, {name}", seasoned / plain, detail)
    for rules in BY_RULES:
        costs = {name: probe("per_action", name) for name in rule_set(rules.lower()).examples}
        ratios = {name: cost["seasoned"] / cost["plain"] for name, cost in costs.items()}
        dearest = max(ratios, key=ratios.get)
        detail = ", ".join(f"{name} {ratio:.1f}" for name, ratio in ratios.items())
        show(f"the same per action, in the dearest: {dearest}", ratios[dearest], detail)


def scaled_up():
    scales = (1, 10, 100)
    best = quickest(*(("engine", MELEE, "plain", scale, 1) for scale in scales))
    runs = dict(zip(scales, best, strict=True))
    costs = {s: 1e9 * run["seconds"] / run["fighters"] / run["rounds"] for s, run in runs.items()}
    for scale in (10, 100):
        figure = f"{4 * scale} against {8 * scale} per fighter and round, over 4v8"
        show(figure, costs[scale] / costs[1], f"{costs[scale]:.0f} and {costs[1]:.0f} ns")


def memory():
    many, few = (probe("long_run", "w-mirror", fights, 1)["peak"] for fights in (10**7, 10**5))
    if many:
        show("peak memory, 10,000,000 fights over 100,000", many / few, "w-mirror, one process")


def start_up():
    commands = {
        "": ["-c", "import typer, rich.console, pydantic"],
        "--help": ["-m", "secha", "--help"],
        "odds w-beast": ["-m", "secha", "odds", "tests/reference/w-beast.toml"],
        "odds h-duel": ["-m", "secha", "odds", "tests/reference/h-duel.toml"],
    }
    least = dict.fromkeys(commands, float("inf"))
    for _ in range(10):
        for name, arguments in commands.items():
            started = time.perf_counter()
            subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, check=True)
            least[name] = min(least[name], time.perf_counter() - started)
    bare = least.pop("")
    for name, seconds in least.items():
        detail = f"{1000 * seconds:.0f} and {1000 * bare:.0f} ms"
        show(f"secha {name}, over the bare imports", seconds / bare, detail)


def main():
    against_d20()
    against_the_first_release()
    against_interpreted()
    two_workers()
    seasoned_against_plain()
    scaled_up()
    memory()
    start_up()
