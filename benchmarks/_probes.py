"""Single measurements for `speed`, each run in a process of its own so that it can be either build.

python -m benchmarks._probes NAME '[JSON ARGUMENTS]'
"""

import hashlib
import itertools
import json
import random
import sys
import time
import tomllib
from pathlib import Path

import secha
from secha.core.fight import Tactic, TacticalReferee
from secha.core.generator import Generator
from secha.core.questions import Cup
from secha.core.sampling import Sampler
from secha.formats.encounters import check_encounter, load_encounter

REFERENCE = Path(__file__).parent.parent / "tests" / "reference"
ATTACK_ROLL = {"wastelands": "damage", "hyperborea": "attack"}
SEED = 1
COUNTED = 2_000
"""Fights, for the mean number of attacks or actions."""


def tables(name):
    """Of a reference encounter, or else of a bundled example."""
    file = REFERENCE / f"{name}.toml"
    return tomllib.loads(file.read_text("utf-8")) if file.exists() else load_encounter(name).data


def seconds_each(play, repeats=8, seconds=0.1):
    """CPU seconds for one unit of `play(count)`: the least of a few runs."""

    def timed(count):
        started = time.process_time()
        play(count)
        return time.process_time() - started

    count = 1
    while (least := timed(count)) < seconds:
        count *= 2
    return min(least, *(timed(count) for _ in range(repeats - 1))) / count, count


def fresh_fights(sampler):
    """Never the same one twice, since a tactic may remember its positions."""
    runs = itertools.count()
    return lambda count: sampler.tally(next(runs) * 10**7, count)


class RollCounter(TacticalReferee):
    def __init__(self, fight, tactics, purpose):
        super().__init__(fight, tactics)
        self.cup, self.purpose, self.count = Cup(Generator(SEED)), purpose, 0

    def roll(self, why, who, dice):
        self.count += why.name == self.purpose
        return self.cup.throw(dice).total + dice.bonus


def engine(name, tactic="plain", scale=1, checked=300):
    """The cost of sampling a reference encounter on one core, and a checksum of its results."""
    data = tables(name)
    for fighter in (fighter for side in data["sides"] for fighter in side["fighters"]):
        fighter["count"] = fighter.get("count", 1) * scale
    encounter = check_encounter(data)
    start = encounter.start()
    tactics = [encounter.rules.tactics[tactic]] * len(data["sides"])
    sampler = Sampler(start, tactics, SEED)
    seconds, count = seconds_each(fresh_fights(sampler))
    lengths = sampler.tally(0, count).to_json()["lengths"]

    counter = RollCounter(start, tactics, ATTACK_ROLL[data["rules"]])
    counted = min(count, COUNTED)
    for _ in range(counted):
        fight = start.copy()
        while not fight.is_over():
            fight.step(counter)
    results = json.dumps(sampler.tally(0, checked).to_json())
    return {
        "compiled": secha.is_compiled(),
        "seconds": seconds,
        "attacks": counter.count / counted,
        "fighters": len(start.lineup.members),
        "rounds": sum(number * fights for number, fights in enumerate(lengths)) / count,
        "checksum": hashlib.sha256(results.encode()).hexdigest()[:8],
    }


class ActionCounter(Tactic):
    def __init__(self, tactic):
        self.tactic, self.count = tactic, 0

    def choose(self, fight, ask, who, other):
        return self.tactic.choose(fight, ask, who, other)

    def declare(self, fight, team, plans):
        self.count += len(team)
        self.tactic.declare(fight, team, plans)


def per_action(name):
    """The CPU seconds of a sampled fight over the actions declared in it, for each tactic."""
    encounter = load_encounter(name)
    start, tactics, costs = encounter.start(), encounter.rules.tactics, {}
    sides = len(start.lineup.sides)
    plays = {key: fresh_fights(Sampler(start, [one] * sides, SEED)) for key, one in tactics.items()}
    for key in [*tactics] * 3:  # in turns, so that a slow spell of the machine spares neither
        costs[key] = min(costs.get(key, 1), seconds_each(plays[key], 3, 0.04)[0])
    for key, tactic in tactics.items():
        Sampler(start, [counter := ActionCounter(tactic)] * sides, SEED).tally(0, COUNTED)
        costs[key] *= COUNTED / counter.count
    return costs


def d20_loop():
    """The same melee over `d20`: side initiative, and a roll for each attack and its damage."""
    import d20

    sides = [side["fighters"][0] for side in tables("bench-4v8")["sides"]]
    attacks = [f"1d20+{side['fa']}" for side in sides]
    damages = [side["weapons"][0]["damage"] for side in sides]

    def fight():
        hp = [[side["hp"]] * side["count"] for side in sides]
        while all(hp):
            first = int(d20.roll("1d6").total < d20.roll("1d6").total)
            for ours in (first, 1 - first):
                theirs = hp[1 - ours]
                for _ in hp[ours]:
                    if theirs and d20.roll(attacks[ours]).total + sides[1 - ours]["ac"] >= 20:
                        theirs[0] -= d20.roll(damages[ours]).total
                        if theirs[0] <= 0:
                            del theirs[0]

    def play(count):
        random.seed(SEED)
        for _ in range(count):
            fight()

    return {"seconds": seconds_each(play)[0]}


def precision(name):
    """CPU seconds of the usual odds, for each plain fight that their interval is worth."""
    fight = tables(name)
    secha.odds(fight, method="sample", fights=1_000, workers=1)
    runs = []
    for seed in range(4):
        started = time.process_time()
        odds = secha.odds(fight, method="sample", seed=seed, workers=1)
        seconds = time.process_time() - started
        chance, (low, high) = odds.sides[0].win, next(iter(odds.interval.values()))
        worth = chance * (1 - chance) * (2 * 1.96 / (high - low)) ** 2
        runs.append({"seconds": seconds / worth, "worth": worth / odds.fights})
    return sorted(runs, key=lambda run: run["seconds"])[1]


def long_run(name, fights, workers):
    """Wall time and peak memory of sampled odds."""
    started = time.perf_counter()
    odds = secha.odds(tables(name), method="sample", fights=fights, seed=SEED, workers=workers)
    return {"seconds": time.perf_counter() - started, "win": odds.win, "peak": _peak_memory()}


def _peak_memory():
    try:
        import resource
    except ImportError:  # Windows
        return None
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2]))))
