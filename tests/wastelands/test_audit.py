"""A small run of the soak, and broken rules that it must catch."""

import pytest

from secha.wastelands import actions, attacks, turn
from secha.wastelands.sheets import Weapon
from tests.conformance import made_up
from tests.wastelands import audit
from tools.soak import play, soak

SEEDS = range(0, 1400, 7)


def attack_twice(field, referee):
    attacks.make_attack(field, field.fighters[field.actor].plan, actions.DECLARATION, referee)
    attacks.make_declared_attack(field, referee)


def take_two_doses(fighter, place, referee):
    fighter.kit = fighter.kit.after_dose(place).after_dose(place)


BROKEN_RULES = {
    audit.DEAD_ACT: (attacks, "check_attack", lambda *_: None),
    audit.TWICE: (turn, "make_declared_attack", attack_twice),
    audit.NEGATIVE: (turn, "take_medicine", take_two_doses),
    audit.SUMS: (Weapon, "wound", lambda weapon, roll, protection: int(roll >= weapon.light)),
}


@pytest.mark.parametrize("seed", range(100))
def test_random_play_breaks_no_invariant_and_is_the_same_if_copied_at_every_step(seed):
    rules, start = made_up("wastelands", seed)
    assert play(rules, start, seed) == play(rules, start, seed, copying=True)


@pytest.mark.skipif(not turn.__file__.endswith(".py"), reason="compiled rules cannot be patched")
@pytest.mark.parametrize("invariant", BROKEN_RULES)
def test_each_invariant_catches_a_broken_rule(monkeypatch, invariant):
    monkeypatch.setattr(*BROKEN_RULES[invariant])
    with pytest.raises(AssertionError, match=invariant):
        soak("wastelands", SEEDS)
