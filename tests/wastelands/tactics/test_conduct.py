"""Temperaments and retreats, and play that owes nothing to the order of the file."""

from collections import Counter
from itertools import permutations

import pytest

import secha
from secha.formats.encounters import check_encounter
from secha.wastelands.model.kit import EMPTIED
from tests.wastelands.arena import MAN, SEASONED, arena, marked, opening

OGRE = "Ogre 9:9:9, Club 2/5/8, |6"


def start(ours, theirs, engaged=True, **side):
    sides = [{"name": "A", "fighters": ours} | side, {"name": "B", "fighters": theirs}]
    return check_encounter({"rules": "wastelands", "engaged": engaged, "sides": sides}).start()


def plans(fight):
    team = [one.id for one in fight.fighters if one.side == 0 and one.status == 0]
    SEASONED.declare(fight, team, made := [])
    assert [plan.actor for plan in made] == team
    return made


@pytest.mark.parametrize(
    ("temperament", "targets"), [("veteran", {3}), ("beast", {4}), ("mindless", {2, 3})]
)
def test_each_temperament_picks_its_own_victims(temperament, targets):
    victims = [MAN, "Killer 3:2:1, Sword 1/2/3", "Weakling 2:2:1, unarmed"]
    made = plans(start(["2x Vagrant"], victims, temperament=temperament))
    assert {plan.target for plan in made} == targets


@pytest.mark.parametrize(
    ("side", "verb"),
    [
        ({}, "flee"),
        ({"temperament": "beast"}, "flee"),
        ({"temperament": "mindless"}, "attack"),
        ({"retreat": "never"}, "attack"),
    ],
)
def test_who_runs_from_a_lost_fight(side, verb):
    assert plans(start([MAN], [OGRE], **side))[0].verb.name == verb


@pytest.mark.parametrize(("order", "losses"), [("first_loss", 1), ("half_strength", 2)])
def test_a_side_retreats_when_it_was_told_to(order, losses):
    for dead in range(3):
        ours = [marked(MAN, "hurt 0:0:1")] * dead + [MAN] * (4 - dead)
        verbs = {plan.verb.name for plan in plans(start(ours, [MAN], retreat=order))}
        assert (verbs == {"flee"}) == (dead >= losses)


def test_a_sparing_fighter_keeps_his_herbs_while_he_is_only_scratched():
    ours = [marked(f"{MAN}, Healing herbs", "hurt 2:0:0")]
    assert plans(start(ours, [MAN], False))[0].verb.name == "medicine"
    assert plans(start(ours, [MAN], False, sparing=True))[0].verb.name == "approach"


def test_a_temperament_is_written_in_the_notation():
    fight = start(["Ghoul 3:2:1 (mindless), Claws 2/6/9", "Rat (fights as a veteran)"], [MAN])
    assert [fight.lineup.entry(who)["temperament"] for who in (0, 1)] == ["mindless", "veteran"]


def test_a_volley_is_spread_though_the_first_enemy_is_in_a_melee():
    fight = start(["40x Hunter"], ["40x Raider"], False)
    fight.engage(fight.fighters[0], fight.fighters[40])
    assert max(Counter(plan.target for plan in plans(fight)).values()) <= 7


def test_three_like_sides_have_like_odds():
    sides = [{"name": name, "fighters": ["Thug 2:1:1, Knife 3/7/10"]} for name in "ABC"]
    wins = secha.odds({"rules": "wastelands", "sides": sides}, method="exact").win.values()
    assert max(wins) - min(wins) < 0.02


def test_the_same_plans_are_made_in_any_order_of_the_file():
    def named(ours, theirs):
        fight = opening(arena(list(ours), list(theirs))).fight
        name = fight.lineup.name
        return {
            (name(p.actor), p.verb.name, p.target >= 0 and name(p.target)) for p in plans(fight)
        }

    ours, theirs = ["Vagrant", "Boar", "Wild dog"], ["Mutant brute", "Giant scorpion"]
    first = named(ours, theirs)
    assert all(named(order, theirs[::-1]) == first for order in permutations(ours))


def test_a_shooter_whose_mark_is_in_a_melee_reloads_for_another():
    fight = start(["Raider chief", "Rat"], ["2x Wanderer"], False)
    chief = fight.fighters[0]
    chief.kit = chief.kit.after(EMPTIED, chief.sheet.weapons[0])
    fight.engage(fight.fighters[1], fight.fighters[2])
    assert plans(fight)[0].verb.name == "reload"
