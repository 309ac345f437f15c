import icepool
import pytest

from secha.analysis.odds import odds
from tests.analysis.fights import d20_duel, knifeman, melee, swordsman

ONE_ROUND = {"round_limit": 1}


def blow(ac, damage, dr=0):
    """What a swordsman of FA 2 deals in one attack."""
    return (icepool.d20 + 2 + ac >= 20).if_else((damage - dr).clip(0, None), 0)


@pytest.mark.parametrize("armour", [0, 2, 5, 11])
def test_one_knife_blow_wounds_as_an_exploding_d6_does(armour):
    fight = melee(knifeman("A"), knifeman("B", armour=armour), options=ONE_ROUND)
    wounds = icepool.d6.explode(depth=20).probability(">=", 2 + armour)
    assert odds(fight).fighters[1].dead == pytest.approx(float(wounds), abs=1e-12)


@pytest.mark.parametrize(("ac", "dr", "hp"), [(9, 0, 1), (5, 1, 6), (0, 2, 10)])
def test_one_sword_blow_kills_as_a_d20_and_its_damage_do(ac, dr, hp):
    fight = d20_duel(
        swordsman("A", 99, "2d6+1"), swordsman("B", hp, ac=ac, dr=dr), options=ONE_ROUND
    )
    kills = blow(ac, 2 @ icepool.d6 + 1, dr).probability(">=", hp)
    assert odds(fight).win["Us"] == pytest.approx(float(kills), abs=1e-12)


def test_a_plain_duel_ends_as_its_markov_chain_does():
    def exchange(ours, theirs, we_lead, dealt, taken):
        if min(ours, theirs) == 0:
            return ours, theirs
        ours_after, theirs_after = max(ours - taken, 0), max(theirs - dealt, 0)
        if ours_after == theirs_after == 0:
            return (ours, 0) if we_lead else (0, theirs)
        return (ours, 0) if not theirs_after else (ours_after, theirs_after)

    rolls = (icepool.coin(1, 2), blow(7, icepool.d8), blow(5, icepool.d6 + 1, dr=1))
    end = icepool.map(lambda hp, *dice: exchange(*hp, *dice), (7, 6), *rolls, repeat="inf")
    fight = d20_duel(swordsman("A", 7, "1d8", ac=5, dr=1), swordsman("B", 6, "1d6+1"))
    assert odds(fight).win["Us"] == pytest.approx(float(end.marginals[1].probability(0)), abs=1e-9)
