"""H38: a death that is delayed past the end of the fight."""

import pytest

from secha import adventure, odds
from secha.core.fight import ACTIVE, DEAD
from secha.core.messages import say
from secha.formats.resting import living_of
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import RULES, battle, lay, mage, man, weapon

VENOM = {"kind": "poison", "condition": "dead", "delay": 60}
ANTIDOTE = {"name": "Antidote", "cures": ["poison"]}
SNAKE = man(weapon(damage="1", on_hit=VENOM), name="Snake", hp=1)


def bitten(party, *victims, **venom):
    fight = battle(party, man())
    for who in victims:
        lay(fight, who, **VENOM | venom)
    fight.remove(len(party))
    fight.review()
    return fight


def test_he_is_alive_at_the_end_and_is_warned_but_is_no_survivor():
    fight = bitten([man(), man()], 0)
    assert (fight.fate(0), fight.final_fate(0), living_of(fight, 0)) == (ACTIVE, DEAD, [1])
    assert fight.key() != bitten([man(), man()]).key()
    cards = RULES.board(fight).cards
    warned = [any("will die" in say(one.label) for one in card.conditions) for card in cards]
    assert warned == [True, False]


@pytest.mark.parametrize(
    ("healer", "state", "living"),
    [
        (mage(cures="poison"), 0, [0, 1, 2]),
        (mage(cures="poison", uses=1), 0, [0, 2]),
        (mage(cures="poison", uses=2), 0, [0, 1, 2]),
        (mage(cures="disease"), 0, [2]),
        (mage(cures="poison"), t.UNCONSCIOUS, [2]),
        (man(potions=[ANTIDOTE]), t.UNCONSCIOUS, [0, 2]),
        (man(potions=[ANTIDOTE]), t.ESCAPED, [2]),
        (man(potions=[ANTIDOTE]), t.PETRIFIED, [2]),
        (mage(cures="poison", healing="1d4"), 0, [0, 1, 2]),
        (man(powers=[ANTIDOTE]), 0, [0, 1, 2]),
    ],
)
def test_each_cure_that_is_left_saves_one(healer, state, living):
    fight = bitten([man(), man(), healer], 0, 1)
    fight.fighters[2].conditions |= state
    assert living_of(fight, 0) == living


def test_the_fled_are_past_curing_and_stone_is_past_dying():
    fight = bitten([man(), man(), mage(cures="poison", uses=1)], 0, 1)
    fight.fighters[0].conditions |= t.ESCAPED
    assert living_of(fight, 0) == [1, 2]
    fight = bitten([man(), man()], 0)
    fight.fighters[0].conditions |= t.PETRIFIED
    assert living_of(fight, 0) == [0, 1]


@pytest.mark.parametrize("gone", [t.DEAD, t.REMOVED])
def test_no_cure_is_kept_for_one_who_is_gone(gone):
    fight = bitten([man(), man(), mage(cures="poison", uses=1)], 0, 1)
    fight.fighters[0].conditions |= gone
    assert living_of(fight, 0) == [1, 2]


def test_a_ward_that_came_after_the_bite_saves_him():
    assert living_of(lay(bitten([man()], 0), 0, name="Ward", wards=["poison"]).fight, 0) == [0]


def test_only_a_death_is_counted():
    assert living_of(bitten([man()], 0, drain={"st": 1}), 0) == []
    assert living_of(bitten([man()], 0, condition="asleep"), 0) == [0]


def test_the_odds_count_him_dead_by_either_method_and_in_an_adventure():
    sides = {"name": "Us", "fighters": [man()]}, {"name": "Snake", "fighters": [SNAKE]}
    ground = {"engaged": True}
    fight = {"rules": "hyperborea", "sides": list(sides)} | ground
    solved = odds(fight, method="exact", tactics="plain")
    dead = solved.fighters[0].dead
    assert solved.win["Us"] > 0.99
    assert 0.3 < dead == pytest.approx(solved.sides[0].loses_anyone)
    sampled = odds(fight, method="sample", tactics="plain", fights=1500, seed=1, workers=1)
    assert sampled.fighters[0].dead == pytest.approx(dead, abs=0.04)
    party, foes = (side | {"tactic": "plain"} for side in sides)
    evening = {"rules": "hyperborea", "party": party, "scenes": [{"foes": foes} | ground] * 2}
    found = adventure(evening, fights=1500, seed=1, workers=1)
    assert found.scenes[1].reached == pytest.approx(1 - dead, abs=0.04)
    assert found.fighters[0].dead == pytest.approx(1 - (1 - dead) ** 2, abs=0.04)
