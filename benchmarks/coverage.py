"""Whether sampled odds tell the truth: 1,000 seeded runs each on fights that can be solved."""

from statistics import fmean, stdev

from benchmarks._probes import tables
from secha.analysis.odds import odds
from secha.formats.encounters import check_encounter

RUNS = 1_000


def stronger_foes(name, **changes):
    data = tables(name)
    data["sides"][1]["fighters"][0] |= changes
    return data


def cases():
    """Each with how many fights a run has; None is as many as the usual margins need."""
    yield "h-first-strike", tables("h-first-strike"), 600
    yield "h-first-strike", tables("h-first-strike"), None
    yield "h-morale", tables("h-morale"), 1_200
    yield "h-first-strike, long odds", stronger_foes("h-first-strike", hp=32), 6_000
    yield "w-pair", tables("w-pair"), 1_200
    yield "w-mirror, long odds", stronger_foes("w-mirror", armour=9), None


def figures(found):
    ours = found.sides[0]
    return {"win": ours.win, "risk": ours.loses_anyone, "a death": found.fighters[-1].dead}


def study(fight, fights, runs=RUNS):
    """By figure: the truth, the share of intervals that hold it, the bias in standard errors,
    and how many plain fights one was worth, by the scatter of the runs."""
    truths = figures(odds(fight, method="exact"))
    found = [odds(fight, method="sample", fights=fights, seed=n, workers=1) for n in range(runs)]
    played = fmean(run.fights for run in found)
    rows = {}
    for name, truth in truths.items():
        chances = [figures(run)[name] for run in found]
        intervals = [run.interval_of(chance) for run, chance in zip(found, chances, strict=True)]
        covered = fmean(low <= truth <= high for low, high in intervals)
        scatter = stdev(chances)
        bias = (fmean(chances) - truth) / scatter * runs**0.5
        rows[name] = (truth, covered, bias, truth * (1 - truth) / played / scatter**2)
    return rows


def main():
    print(f"{'':<46}{'exact':>7}{'covered':>9}{'bias, s.e.':>12}{'worth':>7}")
    for name, data, fights in cases():
        for figure, row in study(check_encounter(data).start(), fights).items():
            label = f"{name}, {fights or 'usual'}: {figure}"
            print("{:<46}{:>7.1%}{:>9.1%}{:>+12.1f}{:>7.1f}".format(label, *row), flush=True)
