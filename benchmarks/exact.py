"""Exact odds: a d20 duel against the same duel in icepool, and the size of three fights."""

import time
import tracemalloc
from collections.abc import Callable
from typing import TypeVar

import icepool

from secha.analysis.odds import odds
from secha.core.fight import Fight
from secha.formats.encounters import check_encounter

T = TypeVar("T")
HP = (12, 11)


def fight_of(rules: str, ours: list, theirs: list, side: dict, **top: object) -> Fight:
    sides = [
        {"name": name, "tactic": "plain", "fighters": fighters, **side}
        for name, fighters in (("Us", ours), ("Them", theirs))
    ]
    return check_encounter({"rules": rules, "sides": sides, **top}).start()


def duel_in_secha() -> float:
    def swordsman(name: str, hp: int, ac: int, dr: int, damage: str) -> dict:
        sword = {"name": "Sword", "wc": 2, "damage": damage}
        return {"name": name, "hp": hp, "ac": ac, "dr": dr, "fa": 2, "weapons": [sword]}

    ours, theirs = swordsman("A", HP[0], 5, 1, "1d8"), swordsman("B", HP[1], 7, 0, "1d6+1")
    fight = fight_of("hyperborea", [ours], [theirs], {"surprise": 0}, distance=0)
    return odds(fight, method="exact").win["Us"]


def duel_in_icepool() -> float:
    """Only who wins is asked, so that every ending is one of two states."""
    dealt = (icepool.d20 + 2 + 7 >= 20).if_else(icepool.d8, 0)
    taken = (icepool.d20 + 2 + 5 >= 20).if_else(icepool.d6 + 1 - 1, 0)
    won, lost = (1, 0), (0, 1)

    def exchange(hp: tuple[int, int], we_lead: bool, dealt: int, taken: int) -> tuple[int, int]:
        if hp in (won, lost):
            return hp
        ours, theirs = hp[0] - taken, hp[1] - dealt
        if theirs <= 0 and (ours > 0 or we_lead):
            return won
        return lost if ours <= 0 else (ours, theirs)

    end = icepool.map(exchange, HP, icepool.coin(1, 2), dealt, taken, repeat="inf", star=False)
    return float(end.probability(won))


def wasteland_fights() -> dict[str, Fight]:
    def armed(name: str, wounds: str, damage: str, count: int = 1) -> dict:
        weapon = {"name": "Blade", "damage": damage, "reach": "knife"}
        return {"name": name, "wounds": wounds, "weapons": [weapon], "count": count}

    hero, foe = ("Wanderer", "3:2:1", "2/6/9"), ("Raider", "3:2:1", "3/7/10")
    pairs = {
        "1 against 1": (armed(*hero), armed(*foe)),
        "2 against 2": (armed(*hero, 2), armed(*foe, 2)),
        "1 against 8 minions": (armed(*hero), armed("Rat", "1:0:0", "4/11/16", 8)),
    }
    return {name: fight_of("wastelands", [a], [b], {}) for name, (a, b) in pairs.items()}


def timed(job: Callable[[], T], runs: int = 3) -> tuple[T, float]:
    """Its result, and the least processor time that it took."""
    times = []
    for _ in range(runs):
        began = time.process_time()
        result = job()
        times.append(time.process_time() - began)
    return result, min(times)


def main() -> None:
    ours, our_time = timed(duel_in_secha)
    theirs, their_time = timed(duel_in_icepool, runs=1)
    assert abs(ours - theirs) < 1e-9, (ours, theirs)
    print(f"A d20 duel, {HP[0]} hp against {HP[1]}: won with chance {ours:.9f} by both")
    print(
        f"  Secha {our_time:.3f} s, icepool {their_time:.3f} s: {their_time / our_time:.1f} times"
    )
    for name, fight in wasteland_fights().items():
        found, seconds = timed(lambda fight=fight: odds(fight, method="exact"))
        tracemalloc.start()
        odds(fight, method="exact")
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(f"{name}: {found.states} states, {seconds:.3f} s, {megabytes:.1f} MB")


if __name__ == "__main__":
    main()
