import pytest

from secha.core.actions import DECLINE, PLAINLY, SOMETHING_ELSE
from tests.conformance import Reached, check_drivers_agree, check_random_play, made_up

FIGHTS = {"wastelands": 120, "hyperborea": 120, "brawl": 20}


@pytest.mark.parametrize("name", FIGHTS)
def test_random_legal_play_keeps_the_contract_and_reaches_every_action_and_event(name):
    reached = Reached()
    for seed in range(FIGHTS[name]):
        rules, fight = made_up(name, seed)
        check_random_play(rules, fight, seed, reached)
    shared = {DECLINE.name, PLAINLY.name, SOMETHING_ELSE.name}
    assert reached.verbs - shared == set(rules.words) - shared
    assert reached.events == {event for event in rules.events if not event.by_game_master}


@pytest.mark.parametrize("name", FIGHTS)
def test_the_sampling_and_table_drivers_play_the_same_fight(name):
    for seed in range(FIGHTS[name] // 4):
        check_drivers_agree(*made_up(name, seed), seed)
