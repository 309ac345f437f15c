"""Small fights for the tests of odds and advice."""

import math
import random
import tomllib
from importlib import import_module

import pytest

from secha.core import registry
from secha.core.asking import OpenStep, advance
from secha.core.generator import Generator
from secha.core.questions import Cup
from secha.formats.encounters import check_encounter
from tests.brawl.generated import RULES as BRAWL
from tests.conformance import EveryoneAsked
from tests.support import REFERENCE


@pytest.fixture
def with_brawl(monkeypatch):
    monkeypatch.setitem(registry._LOADED, "brawl", BRAWL)


def reference(name, **options):
    data = tomllib.loads((REFERENCE / f"{name}.toml").read_text("utf-8"))
    return check_encounter(data | {"options": data.get("options", {}) | options}).start()


def between(rules, ours, theirs, tactic="plain", side=None, **top):
    """Sides Us and Them, each a fighter or a list of them."""
    sides = [
        {"name": name, "tactic": tactic, "fighters": given if isinstance(given, list) else [given]}
        | (side or {})
        for name, given in (("Us", ours), ("Them", theirs))
    ]
    return check_encounter({"rules": rules, "sides": sides, **top}).start()


def brawl(ours, theirs, round_limit=200):
    """From each side's hit points."""
    gangs = (
        [{"name": f"{name} {n}", "hp": hp} for n, hp in enumerate(hps, 1)]
        for name, hps in (("Sailor", ours), ("Local", theirs))
    )
    return between("brawl", *gangs, "seasoned", options={"round_limit": round_limit})


def knifeman(name, wounds="1:0:0", **more):
    knife = {"name": "Knife", "damage": "2/6/9", "reach": "knife"}
    return {"name": name, "wounds": wounds, "weapons": [knife], **more}


def swordsman(name, hp, damage="1d6", ac=7, **more):
    sword = {"name": "Sword", "wc": 2, "damage": damage}
    return {"name": name, "hp": hp, "ac": ac, "fa": 2, "weapons": [sword], **more}


def melee(ours, theirs, **top):
    """Wastelands, hand to hand."""
    return between("wastelands", ours, theirs, engaged=True, **top)


def d20_duel(ours, theirs, **top):
    """Hyperborea, face to face and unsurprised."""
    return between("hyperborea", ours, theirs, side={"surprise": 0}, distance=0, **top)


def small_made_up(rules, most):
    """Generated encounters with random options, cut down to `most` frail fighters on two sides."""
    for seed in range(60):
        data = import_module(f"tests.{rules}.generated").encounter(random.Random(seed))
        data["sides"] = data["sides"][:2]
        for side, kept in zip(data["sides"], (most - 1, 1), strict=True):
            side["fighters"] = [entry | {"count": 1} for entry in side["fighters"][:kept]]
            for entry in side["fighters"]:
                if entry.pop("hd", None) or "hp" in entry:
                    entry["hp"] = 4
        yield check_encounter(data).start()


def asked(fight, step=None):
    """The halt at the next question, with people choosing and rolling everything."""
    return advance(fight, step or OpenStep(), EveryoneAsked(), Cup(Generator(0)), rounds=1)


def answered(halt, *answers):
    """The next halt. An answer is an action, or the faces of dice."""
    step = halt.step
    for question, answer in zip(halt.questions, answers, strict=False):
        step = step.answered(question, question.read(answer) if type(answer) is list else answer)
    return asked(halt.fight, step)


def assert_near(sampled, exact, fights):
    """So far off (five standard errors) that no seed is lucky to pass."""
    spread = math.sqrt(max(exact * (1 - exact), 0) / fights)
    assert abs(sampled - exact) <= 5 * spread + 3 / fights
