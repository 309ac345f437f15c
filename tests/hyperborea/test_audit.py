"""A small run of the soak, and broken rules that it must catch."""

import pytest

from secha.hyperborea import sums
from secha.hyperborea.fighter import Fighter
from tests.hyperborea import audit
from tools.soak import soak

SEEDS = range(0, 1400, 7)
BROKEN_RULES = {
    audit.DEAD_ACT: (Fighter, "can_act", lambda fighter: True),
    audit.TWICE: (Fighter, "has_acted", lambda fighter: False),
    audit.NEGATIVE: (Fighter, "uses_left", lambda fighter, spell: 1),
    audit.SUMS: (sums, "damage_dealt", lambda rolled, doubled, dr: max(1, rolled)),
}


def test_random_play_breaks_no_invariant():
    soak("hyperborea", SEEDS)


@pytest.mark.skipif(not sums.__file__.endswith(".py"), reason="compiled rules cannot be patched")
@pytest.mark.parametrize("invariant", BROKEN_RULES)
def test_each_invariant_catches_a_broken_rule(monkeypatch, invariant):
    monkeypatch.setattr(*BROKEN_RULES[invariant])
    with pytest.raises(AssertionError, match=invariant):
        soak("hyperborea", SEEDS)
