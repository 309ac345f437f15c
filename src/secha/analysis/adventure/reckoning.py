"""Sampling an adventure, from its start or from how things stand at a table."""

import json
import math
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from secha.analysis.adventure.prospects import HeroOdds, Prospects, SceneOdds
from secha.analysis.adventure.walking import WHOLE, Stage, Walk
from secha.analysis.assumptions import assumed, merged
from secha.analysis.odds import check_request
from secha.analysis.pool import Pool, pool_for
from secha.analysis.progress import OnProgress, Progress
from secha.analysis.resuming import resumed
from secha.analysis.sampling.batches import added
from secha.analysis.sampling.intervals import USUAL_FIGHTS
from secha.analysis.tactics import DEFAULT, expected_tactics, names_by_side
from secha.core.adventure import FIRST_LOSS, Adventure
from secha.core.camp import RESTS
from secha.core.encounter import Encounter
from secha.core.errors import SechaError
from secha.core.fight import DEAD
from secha.core.generator import fresh_seed
from secha.core.lineup import Json
from secha.core.messages import Message
from secha.core.names import Name
from secha.core.protocol import SOLVED, RuleSet
from secha.core.sampling import Sampler
from secha.formats.resting import members_of

_SEEDS_APART = 10**15
"""Each scene has dice of its own. The first has the seed's, and so plays as `odds` would."""
_BATCH_SECONDS = 0.05
_FEW, _PATIENCE = 100, 3
"""So few runs say next to nothing, and may take so many times the seconds allowed."""
_UNPLANNED = Message("In an adventure, “best” and “perfect” play as seasoned.")
_FORGETFUL = Message("These rules take only deaths from one scene to the next, and no wounds.")

Sums = list[list[int]]


class Outset(NamedTuple):
    """Where a party stands, in place of the adventure's start. It is all JSON."""

    scene: int
    fight: Json
    """A dump. If the scene is behind the party, of a fight that it has won."""
    rest: str
    answers: Json = {}
    tactics: list[str] | None = None


class Interrupted(KeyboardInterrupt):
    def __init__(self, prospects: Prospects) -> None:
        super().__init__(prospects)
        self.prospects = prospects


def adventure_odds(
    adventure: Encounter,
    *,
    fights: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    seconds: float = math.inf,
    outset: Outset | None = None,
    progress: OnProgress | None = None,
) -> Prospects:
    """How the adventure will go if every side plays its tactic.

    `fights` is how many times to play it through. The other arguments are those of `odds`, and
    Ctrl-C likewise raises an `Interrupted` that holds the result so far.
    """
    if not isinstance(adventure, Adventure):
        cause = Message("this is one encounter, with no [[scenes]]; “secha odds” gives its odds")
        raise SechaError(cause, adventure.source)
    check_request("sample", fights, workers)
    job = json.dumps([adventure.data, outset, fresh_seed() if seed is None else seed])
    route, sums = _Route(job), Sums()
    wanted, began = fights or USUAL_FIGHTS, time.monotonic()
    try:
        with closing(pool_for(workers)) as pool:
            for batch in route.batches(wanted, pool):
                sums = added(sums, batch)
                (runs, completed, *_), *_ = sums
                if time.monotonic() - began > seconds * (_PATIENCE if runs < _FEW else 1):
                    break
                if progress:
                    progress(Progress(False, runs, wanted, ((route.party, completed / runs),)))
    except KeyboardInterrupt:
        if not sums:
            raise
        raise Interrupted(replace(route.prospects(sums), interrupted=True)) from None
    return route.prospects(sums)


def _walk_in_a_worker(job: str, batch: tuple[int, int]) -> Sums:
    return _route_for(job).walk.sums(*batch)


@lru_cache(1)
def _route_for(job: str) -> "_Route":
    return _Route(job)


class _Route:
    """Every scene that is left, ready to be played."""

    def __init__(self, job: str) -> None:
        data, given, self._seed = json.loads(job)
        self._job, adventure = job, Adventure(data)
        rules, outset = adventure.rules, Outset(*given) if given else None
        numbers = range(outset.scene if outset else 0, len(adventure.scenes))
        self._names = list(map(adventure.scene_name, numbers))
        self.party = Name.of(data["party"])

        first = rules.load(outset.fight) if outset else adventure.encounter(0).start()
        party = members_of(first, 0)
        if not party:
            raise SechaError(Message("nobody is left alive on this side"), self.party)
        later = (rules.start(adventure.lineup(n, first.lineup, party)) for n in numbers[1:])
        starts, camp = [first, *later], rules.camp()
        camp.plan(starts, party)
        self._heroes = [None if first.fate(w) == DEAD else first.lineup.name(w) for w in party]
        """One who is dead already is at no risk."""
        self._supplies = camp.supplies(first, party)
        self._is_past_the_first = first.is_over() and outset is not None

        stages, assumptions = [], []
        for number, start in zip(numbers, starts, strict=True):
            now = outset if start is first else None
            names = names_by_side(start, now.tactics if now else None)
            played = [DEFAULT if name in SOLVED else name for name in names]
            if not (now and start.is_over()):
                assumptions.append(assumed(start, played, [_UNPLANNED] * (played != names)))
            seed = self._seed + number * _SEEDS_APART
            stages.append(
                Stage(
                    start,
                    Sampler(start, expected_tactics(start, played), seed),
                    party if start is first else list(range(len(party))),
                    1.0 if now else adventure.chance(number),
                    RESTS.index(now.rest if now else adventure.rest_after(number)),
                )
            )
        forgets = type(rules).survivor is RuleSet.survivor
        self._assumptions = merged(assumptions).with_remarks([_FORGETFUL] * forgets)
        weak = data.get("turn_back", 0)
        first_step = resumed(outset.answers) if outset else None
        least = 0.0 if weak == FIRST_LOSS else float(weak)
        self.walk = Walk(camp, stages, least, weak == FIRST_LOSS, first_step)

    def batches(self, wanted: int, pool: Pool) -> Iterator[Sums]:
        """They double until one is a short spell of work. Their size changes no result."""
        done, size = 0, 1
        while done < wanted:
            began, size = time.perf_counter(), min(size, wanted - done)
            yield self.walk.sums(done, size)
            done += size
            if time.perf_counter() - began > _BATCH_SECONDS:
                break
            size *= 2
        yield from pool.results(
            ((first, min(size, wanted - first)) for first in range(done, wanted, size)),
            partial(_walk_in_a_worker, self._job),
            lambda batch, attend: self.walk.sums(*batch),
            in_hand=3,
        )

    def prospects(self, sums: Sums) -> Prospects:
        (runs, completed, unscathed, bereaved, rounds), dead, lost, *stages = sums
        heroes = zip(self._heroes, dead, lost, strict=True)
        scenes = [_scene_odds(*pair, runs) for pair in zip(self._names, stages, strict=True)]
        return Prospects(
            completed / runs,
            unscathed / runs,
            bereaved / runs,
            tuple(scenes[self._is_past_the_first :] or scenes),
            tuple(HeroOdds(name, died / runs, gone / runs) for name, died, gone in heroes if name),
            self._supplies,
            rounds / runs,
            runs,
            self._seed,
            self.party,
            self._assumptions,
        )


def _scene_odds(name: Name, sums: list[int], runs: int) -> SceneOdds:
    reached, won, turned_back, arriving, leaving, supplies, living = sums
    return SceneOdds(
        name,
        reached / runs,
        won / runs,
        turned_back / runs,
        arriving / reached / WHOLE if reached else None,
        leaving / won / WHOLE if won else None,
        living / won if won else None,
        supplies / won if won else None,
        (arriving - leaving) / runs / WHOLE,
    )
