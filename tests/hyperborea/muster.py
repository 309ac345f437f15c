"""Fights of catalogue fighters, for the tests of wording and of `seasoned`."""

from secha.core.actions import DECLARATION
from secha.core.messages import say
from secha.core.registry import rule_set
from secha.core.sampling import Sampler
from secha.formats.encounters import check_encounter

RULES = rule_set("hyperborea")
SEASONED, PLAIN = RULES.tactics["seasoned"], RULES.tactics["plain"]
PARTY = ["Fighter", "Barbarian", "Ranger", "Thief", "Cleric", "Magician"]


def mustered(ours, theirs, distance=0, their_side=(), **settings):
    """Nobody is surprised. Until they are rolled, HD count as their mean."""
    sides = [
        {"name": "Us", "surprise": 0, "fighters": ours},
        {"name": "Them", "surprise": 0, "fighters": theirs, **dict(their_side)},
    ]
    given = {"rules": "hyperborea", "distance": distance, "sides": sides, **settings}
    return check_encounter(given).start()


def man(name="Man", weapon="Long sword", **numbers):
    return {"name": name, "hp": 10, "fa": 2, "ac": 7, "weapons": [weapon]} | numbers


def advised(fight, side=0):
    """What `seasoned` declares for a side, as a menu would word it."""
    team = [fighter.id for fighter in fight.sides[side].members if fighter.can_act()]
    SEASONED.declare(fight, team, plans := [])
    assert all(plan in fight.legal(DECLARATION, plan.actor) for plan in plans)
    return [say(RULES.describe(plan, fight)) for plan in plans]


def outcomes(fight, tactics, fights):
    sampler = Sampler(fight, tactics, 1)
    return [sampler.play(number).outcome() for number in range(fights)]
