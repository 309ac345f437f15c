"""Every kind of power is reached by random play, keeps the contract, and can be put in words."""

import random

import pytest

from secha.core.messages import say
from secha.hyperborea.files.effects import DOINGS
from secha.hyperborea.model import events
from secha.hyperborea.powers.effects import KINDS
from secha.hyperborea.wording.abilities import abilities
from tests.conformance import Reached, check_random_play
from tests.hyperborea.arena import RULES, battle, checked, man, weapon
from tests.hyperborea.menagerie import GIFTS
from tools.soak import play


def test_every_key_that_does_something_has_its_kind():
    beside = {"damage", "damage_per_ca", "steals_hp", "summoned", "also"}
    assert set(DOINGS) - beside == set(KINDS)


def meeting(gift, rounds=3):
    foe = man(weapon(1), hp=16, hd=2, undead_type=1, creature="person", ml=8)
    return battle(man(hp=19, hd=3, hp_left=18) | gift, foe, distance=30, round_limit=rounds)


def test_random_play_reaches_every_kind_of_effect_and_every_occasion():
    applied, occasions = set(), set()
    for seed, gift in enumerate(GIFTS * 8):
        told = play(RULES, start := meeting(gift, 5), 7 * seed + 2)
        used = [event for event in told if isinstance(event, events.PowerUsed)]
        occasions |= {event.occasion for event in used}
        sheet = start.fighters[0].sheet
        names = {event.name[0] for event in used}
        names |= {sheet.spells[e.spell].name.text for e in told if isinstance(e, events.SpellCast)}
        applied |= {event.what for event in told if isinstance(event, events.Affected)}
        applied |= {p.key for one in sheet.effects() if one.name.text in names for p in one.parts}
    assert applied == {*KINDS, "delay"}
    whens = {"action", "by_hand", "free", "gaze", "aura", "struck"}
    assert occasions == whens | {"rider", "hold", "ongoing", "delayed"}


@pytest.mark.parametrize("number", range(len(GIFTS)))
def test_each_keeps_the_contract_of_a_step(number):
    fight = meeting(GIFTS[number] | random.Random(number).choice(GIFTS[-10:]))
    check_random_play(RULES, fight, number, Reached())


@pytest.mark.parametrize("gift", GIFTS)
def test_each_is_described_in_both_languages(gift):
    described = abilities(checked(man() | gift))
    english, russian = ([say(one.text, to) for one in described] for to in ("en", "ru"))
    assert all(english + russian)
    assert english != russian
