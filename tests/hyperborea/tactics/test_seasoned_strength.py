import pytest

from secha.analysis.exact.solving import Problem, solved
from secha.formats.encounters import load_encounter
from secha.hyperborea.tactics import targets
from tests.hyperborea.muster import PARTY, PLAIN, SEASONED, man, mustered, outcomes
from tests.support import EXPECTED, REFERENCE


@pytest.mark.parametrize("side", [0, 1])
def test_seasoned_beats_plain_in_the_mirror_match_of_a_mixed_party(side):
    tactics = [SEASONED if n == side else PLAIN for n in range(2)]
    assert outcomes(mustered(PARTY, PARTY, 60), tactics, 40).count(side) >= 36


def test_seasoned_beats_plain_in_a_mirror_match_without_spells():
    fight = mustered(PARTY[:4], PARTY[:4], 60)
    assert outcomes(fight, [SEASONED, PLAIN], 200).count(0) >= 125  # an even match gives 100 ± 7


def test_seasoned_gains_exactly_by_walking_up_to_a_set_spear():
    fight = load_encounter(REFERENCE / "h-charge.toml").start()
    tally, _ = solved(Problem(fight, [PLAIN, SEASONED]), 10**8)
    assert tally.sides[1].wins > EXPECTED["h-charge.toml"]["win"]["Foes"] + 0.01


def test_a_round_weighs_no_more_attacks_for_each_fighter_in_a_large_battle(monkeypatch):
    weighed, attack_share = [], targets.attack_share
    monkeypatch.setattr(targets, "attack_share", lambda *a: weighed.append(1) or attack_share(*a))

    def per_fighter(scale):
        weighed.clear()
        theirs = [man("Foe", count=4 * scale), man("Brute", "Great axe", count=4 * scale)]
        fight = mustered([man(count=4 * scale)], theirs, options={"round_limit": 1})
        outcomes(fight, [SEASONED] * 2, 1)
        return len(weighed) / scale

    if not (small := per_fighter(4)):
        pytest.skip("calls within the compiled build cannot be counted")
    assert per_fighter(40) < 2 * small
