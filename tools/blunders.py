"""Looks for blunders of `seasoned` in generated fights of the catalogue's fighters.

    python tools/blunders.py plain RULES [ENCOUNTERS [FIRST]]
    python tools/blunders.py rollouts RULES [ENCOUNTERS [FIRST]]
    python tools/blunders.py show RULES NUMBER [SEED]

`plain` plays the first side as veterans, and as `plain`, against `seasoned`. It lists the
encounters in which the veterans win over 5 points less, plays those again with no retreat on either
side, and fails if any such gap remains.
`rollouts` stops a fight at one declaration, plays out every legal action, and sums what the
tactic's own action loses, by its verb and the best one's. `show` tells one fight of an encounter.
Use the compiled build, and an empty SECHA_HOME: a catalogue of one's own changes the fighters.
"""

import random
import sys
from collections import Counter

from secha.analysis.account import one_fight
from secha.core.actions import DECLARATION, NOBODY
from secha.core.fight import Tactic
from secha.core.messages import say
from secha.core.registry import rule_set
from secha.core.sampling import Sampler
from secha.formats.encounters import check_encounter

WORST_GAP = 0.05
STAGES = (40, 200, 1000, 3000)
"""Fights of each tactic. It is a screen: an encounter goes on only while the veterans trail."""
ROLLOUTS = (30, 400)


def weight(entry):
    """Enough to make most fights worth fighting."""
    if "wounds" in entry:
        light, heavy, _ = (max(1, int(part)) for part in entry["wounds"].split(":"))
        return (light * heavy) ** 0.6
    dice = entry["hd"].split("+")[0]
    return (0.5 if "/" in dice else int(dice)) + 1.5 * entry.get("character", False)


def side(rng, fighters, spells, budget):
    chosen, kinds = [], rng.choice([1, 1, 2, 2, 3, 4])
    for _ in range(kinds):
        share = budget / kinds
        entry = rng.choice([one for one in fighters if weight(one) <= max(1.3 * share, 1)])
        own = {"like": entry["name"], "count": max(1, min(10, round(share / weight(entry))))}
        if entry.get("spells") and rng.random() < 0.6:
            known = [one["name"] for one in spells if one["level"] <= (entry["ca"] + 1) // 2]
            own["spells"] = rng.sample(known, 4)
        chosen.append(own)
    return chosen


def generated(rules, number):
    rng = random.Random(number)
    fighters, spells = (
        list(rules.catalogue.sections.get(one, ())) for one in ("fighters", "spells")
    )
    fighters += 3 * [one for one in fighters if one.get("spells")]
    budget = rng.choice([3, 5, 8, 12, 18])
    ours = {"name": "A", "temperament": "veteran"}
    if rules.name == "wastelands":  # in Hyperborea a side runs only from a fight it cannot win
        ours["retreat"] = "never"
    sides = [
        one | {"fighters": side(rng, fighters, spells, budget)} for one in (ours, {"name": "B"})
    ]
    given = {"rules": rules.name, "options": {"round_limit": 60}, "sides": sides}
    if rules.name == "wastelands":
        return given | {"engaged": rng.random() < 0.3}
    given["distance"] = rng.choice([0, 10, 30, 30, 60, 100, 200])
    return given | ({"frontage": rng.randint(1, 3)} if rng.random() < 0.15 else {})


def in_short(given):
    sides = (
        " + ".join(f"{f['count']} {f['like']}{f.get('spells', '')}" for f in one["fighters"])
        for one in given["sides"]
    )
    ground = {key: given[key] for key in ("distance", "frontage", "engaged") if key in given}
    return f"{' vs '.join(sides)} {ground}"


def wins(sampler, first, last):
    return sampler.tally(first, last - first).sides[0].wins


class Steadfast(Tactic):
    """Whoever would choose to flee does as `plain` would instead. The routed still run."""

    def __init__(self, tactic, plain):
        self.tactic, self.plain = tactic, plain

    def choose(self, fight, ask, who, other):
        return self.tactic.choose(fight, ask, who, other)

    def declare(self, fight, team, plans):
        self.tactic.declare(fight, team, plans)
        for place, plan in enumerate(plans):
            if plan.verb.name == "flee":
                plans[place] = self.plain.choose(fight, DECLARATION, plan.actor, NOBODY)


def screened(start, seasoned, plain, seed, stages=STAGES):
    """The first side's share of wins as veterans and as `plain`, and the fights of each."""
    samplers = [Sampler(start, [tactic, seasoned], seed) for tactic in (seasoned, plain)]
    won, played = [0.0, 0.0], 0
    for stage in stages:
        won = [so_far + wins(one, played, stage) for so_far, one in zip(won, samplers, strict=True)]
        played = stage
        ours, theirs = (count / played for count in won)
        error = ((ours * (1 - ours) + theirs * (1 - theirs)) / played) ** 0.5
        is_clear = stage > STAGES[0] and ours - theirs + WORST_GAP < -2.5 * error
        if ours - theirs > -WORST_GAP / 2 or is_clear:
            break
    return ours, theirs, played


def against_plain(rules, numbers):
    seasoned, plain = rules.tactics["seasoned"], rules.tactics["plain"]
    gaps, fights = [], 0
    for number in numbers:
        given = generated(rules, number)
        start = check_encounter(given).start()
        ours, theirs, played = screened(start, seasoned, plain, number)
        fights += 2 * played
        if ours - theirs < -WORST_GAP:
            print(f"{number}: {ours:.2f} for {theirs:.2f} in {played}: {in_short(given)}")
            steadfast = Steadfast(seasoned, plain)
            ours, theirs, played = screened(start, steadfast, plain, number, STAGES[-1:])
            print(f"    if nobody retreats, {ours:.2f} for {theirs:.2f} in {played}", flush=True)
        gaps.append(ours - theirs)
        if len(gaps) % 50 == 0 or number == numbers[-1]:
            print(
                f"{len(gaps)} encounters, {fights:,} fights: {100 * sum(gaps) / len(gaps):+.1f} "
                f"points on average, {100 * min(gaps):+.1f} at worst",
                flush=True,
            )
    return min(gaps) < -WORST_GAP


class Watched(Tactic):
    """Keeps each moment at which the tactic declares; or once declares `orders` instead."""

    def __init__(self, tactic, orders=None):
        self.tactic, self.orders, self.moments = tactic, orders, []

    def choose(self, fight, ask, who, other):
        return self.tactic.choose(fight, ask, who, other)

    def declare(self, fight, team, plans):
        if self.orders:
            plans.extend(self.orders)
        else:
            self.tactic.declare(fight, team, plans)
            self.moments.append((fight.copy(), list(plans)))


def value(fight, tactic, orders, first, last):
    after = Sampler(fight, [Watched(tactic, orders), tactic], 0)
    declared = fight.copy()
    declared.step(after)
    return wins(Sampler(declared, [tactic, tactic], 1), first, last) / (last - first)


def against_rollouts(rules, numbers):
    seasoned = rules.tactics["seasoned"]
    lost, seen, looked = Counter(), Counter(), 0
    for number in numbers:
        given, rng = generated(rules, number), random.Random(number)
        start, watched = check_encounter(given).start(), Watched(seasoned)
        Sampler(start, [watched, seasoned], number).play(0)
        if not watched.moments:
            continue
        fight, plans = rng.choice(watched.moments[:4])
        own = rng.choice(plans)

        def worth(action, first, last, fight=fight, plans=plans, own=own):
            orders = [action if plan is own else plan for plan in plans]
            return value(fight, seasoned, orders, first, last)

        few, many = ROLLOUTS
        if not 0.1 < worth(own, 0, few) < 0.9:
            continue
        looked += 1
        legal = fight.legal(DECLARATION, own.actor)
        ranked = sorted(rng.sample(legal, min(30, len(legal))), key=lambda one: -worth(one, 0, few))
        best = max(ranked[:4], key=lambda one: worth(one, few, many // 2))
        loss = worth(best, many, 2 * many) - worth(own, many, 2 * many)  # on fresh dice
        lost[own.verb.name, best.verb.name] += loss
        seen[own.verb.name, best.verb.name] += 1
        if loss > 0.12:
            did, better = (say(rules.describe(action, fight)) for action in (own, best))
            who = fight.lineup.name(own.actor).text
            print(f"{number}: {loss:.2f}, round {fight.round}, {who}: {did} | {better}")
            print("   ", in_short(given))
    for (did, better), loss in lost.most_common(8):
        print(f"{did} for {better}: {seen[did, better]} times, {100 * loss:.0f} points in all")
    print(
        f"{looked} choices in doubtful fights: {100 * lost.total() / looked:.1f} points lost each"
    )
    return False


def main(mode, name, count="200", first="0"):
    rules = rule_set(name)
    if mode == "show":
        encounter = check_encounter(generated(rules, int(count)))
        print(one_fight(encounter, seed=int(first)))
        return False
    study = {"plain": against_plain, "rollouts": against_rollouts}[mode]
    return study(rules, range(int(first), int(first) + int(count)))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
