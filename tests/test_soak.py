"""A small run of the soak, and broken rules that it must catch."""

import pytest

from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.rules import sums
from secha.wastelands.model.sheets import Weapon
from secha.wastelands.rules import actions, attacks, turn
from tests.conformance import DEAD_ACT, NEGATIVE, SUMS, TWICE, made_up
from tools.soak import SCENES, evenings, play, soak

pytestmark = pytest.mark.engine

RULE_SETS = ("hyperborea", "wastelands")
SEEDS = range(0, 1800, 9)


def attack_twice(field, referee):
    attacks.make_attack(field, field.fighters[field.actor].plan, actions.DECLARATION, referee)
    attacks.make_declared_attack(field, referee)


def take_two_doses(owner, fighter, place, referee):
    fighter.kit = fighter.kit.after_dose(place).after_dose(place)


BROKEN_RULES = {
    ("hyperborea", DEAD_ACT): (Fighter, "can_act", lambda fighter: True),
    ("hyperborea", TWICE): (Fighter, "has_acted", lambda fighter: False),
    ("hyperborea", NEGATIVE): (Fighter, "uses_left", lambda fighter, spell: 1),
    ("hyperborea", SUMS): (sums, "damage_dealt", lambda rolled, *_: max(1, rolled)),
    ("wastelands", DEAD_ACT): (attacks, "check_attack", lambda *_: None),
    ("wastelands", TWICE): (turn, "make_declared_attack", attack_twice),
    ("wastelands", NEGATIVE): (turn, "apply_remedy", take_two_doses),
    ("wastelands", SUMS): (Weapon, "wound", lambda weapon, roll, _: int(roll >= weapon.light)),
}


@pytest.mark.parametrize("seed", range(100))
@pytest.mark.parametrize("name", RULE_SETS)
def test_random_play_breaks_no_invariant_and_is_the_same_if_copied_at_every_step(name, seed):
    """A copy works all its counts and bookmarks out afresh."""
    rules, start = made_up(name, seed)
    assert play(rules, start, seed) == play(rules, start, seed, renew=lambda fight: fight.copy())


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_game_master_steps_into_some_fights_and_not_into_others(name):
    rules, start = made_up(name, 0)
    fights = [play(rules, start, seed, tactics=["plain"]) for seed in range(14)]
    assert {any(event.by_game_master for event in told) for told in fights} == {True, False}


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_party_goes_from_scene_to_scene_alike_in_the_odds_and_at_the_table(name):
    seeds = range(0, 500, 41)
    assert len(seeds) < evenings(name, seeds) <= SCENES * len(seeds)


@pytest.mark.skipif(not sums.__file__.endswith(".py"), reason="compiled rules cannot be patched")
@pytest.mark.parametrize(("name", "invariant"), BROKEN_RULES)
def test_each_invariant_catches_a_broken_rule(monkeypatch, name, invariant):
    monkeypatch.setattr(*BROKEN_RULES[name, invariant])
    with pytest.raises(AssertionError, match=invariant):
        soak(name, SEEDS)
