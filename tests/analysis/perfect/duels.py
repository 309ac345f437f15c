"""Small Wastelands duels, and their games."""

from secha.analysis.exact.solving import Problem
from secha.analysis.perfect import game as games
from secha.analysis.tactics import expected_tactics


def duel(ours, theirs, engaged=False, **options):
    sides = [{"name": "A", "fighters": [f"A {ours}"]}, {"name": "B", "fighters": [f"B {theirs}"]}]
    return {"rules": "wastelands", "engaged": engaged, "options": options, "sides": sides}


def solved(fight, **keys):
    return games.solved_game(Problem(fight, expected_tactics(fight, ["perfect"] * 2)), **keys)


TINY = duel("1:1:1, Stone", "1:1:1, Stone, Staff", round_limit=2)
SLING = ("2:1:1, Sling 4/10/14 +1, Knife 2/6/9", "2:1:1, Stick 3/7/10")
