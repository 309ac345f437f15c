"""A small run of the soak, and broken rules that it must catch."""

import pytest

from secha.hyperborea import sums
from secha.hyperborea.fighter import Fighter
from tests.conformance import made_up
from tests.hyperborea import audit
from tools.soak import play, soak

SEEDS = range(0, 1400, 7)
BROKEN_RULES = {
    audit.DEAD_ACT: (Fighter, "can_act", lambda fighter: True),
    audit.TWICE: (Fighter, "has_acted", lambda fighter: False),
    audit.NEGATIVE: (Fighter, "uses_left", lambda fighter, spell: 1),
    audit.SUMS: (sums, "damage_dealt", lambda rolled, doubled, dr: max(1, rolled)),
}


@pytest.mark.parametrize("seed", range(100))
def test_random_play_breaks_no_invariant_and_is_the_same_if_copied_at_every_step(seed):
    rules, start = made_up("hyperborea", seed)
    assert play(rules, start, seed) == play(rules, start, seed, copying=True)


@pytest.mark.skipif(not sums.__file__.endswith(".py"), reason="compiled rules cannot be patched")
@pytest.mark.parametrize("invariant", BROKEN_RULES)
def test_each_invariant_catches_a_broken_rule(monkeypatch, invariant):
    monkeypatch.setattr(*BROKEN_RULES[invariant])
    with pytest.raises(AssertionError, match=invariant):
        soak("hyperborea", SEEDS)
