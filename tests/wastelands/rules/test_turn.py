"""W3, W4, W6-W9, W24: the order of a turn, engagement and the end."""

from itertools import pairwise

import pytest

from secha.core.actions import SOMETHING_ELSE, Action
from secha.core.asking import OpenStep, advance
from secha.core.fight import DRAW, ONGOING, UNDECIDED
from secha.core.generator import Generator
from secha.core.questions import Cup
from secha.wastelands.model.events import Attacked, Foiled
from tests.conformance import EveryoneAsked
from tests.wastelands.arena import (
    BEAST,
    GUNMAN,
    MAN,
    PLAIN,
    RAT,
    RULES,
    SLINGER,
    SPEARMAN,
    THROWER,
    Idle,
    arena,
    attacks,
    down,
    engaged,
    marked,
    melee,
    status,
    statuses,
    turn,
    why_not,
)

BY_REACH = ["firearm", "sling", "thrown", "spear", "stick", "knife", "fist"]


def asked(fight):
    halt = advance(fight, OpenStep(), EveryoneAsked(), Cup(Generator(0)), rounds=1)
    return [question.who for question in halt.questions]


@pytest.mark.parametrize(("longer", "shorter"), list(pairwise(BY_REACH)))
def test_w3_w7_the_longer_reach_strikes_first(longer, shorter):
    fight = melee(*(f"Man 3:2:1, Tool 2/6/9 ({reach})" for reach in (shorter, longer)))
    use = {"thrown": "throw"}
    orders = f"0 {use.get(shorter, 'attack')} 1 Tool", f"1 {use.get(longer, 'attack')} 0 Tool"
    assert attacks(turn(fight, *orders, dice=[1, 1])) == [(1, 0), (0, 1)]


def test_w3_a_throwable_weapon_is_thrown_at_reach_thrown():
    fight = melee(SPEARMAN, "Man 3:2:1, Knife 2/6/9 (knife, throwable)")
    assert attacks(turn(fight, "0 attack 1", "1 throw 0 Knife", dice=[1, 1])) == [(1, 0), (0, 1)]


def test_w3_only_what_is_made_for_it_is_thrown_and_a_javelin_only_so():
    assert why_not(melee(MAN, MAN), "0 throw 1 Knife") == "W3 wrong_use"
    assert why_not(melee(THROWER, MAN), "0 attack 1 Javelin") == "W3 wrong_use"


def test_w4_everyone_starts_apart_unless_engaged():
    assert not engaged(arena(MAN, MAN), 0, 1)
    crowd = melee([MAN, MAN], MAN, MAN)
    assert [engaged(crowd, 0, other) for other in (1, 2, 3)] == [False, True, True]
    assert engaged(crowd, 2, 3)


def test_w4_engaged_is_not_stored_pair_by_pair():
    saved = RULES.save_state(melee(f"300x {MAN}", f"300x {MAN}"))
    assert not any(fighter["foes"] for fighter in saved["fighters"])


def test_w4_allies_and_the_dead_are_no_targets():
    fight = melee([MAN, MAN], [down(MAN), MAN])
    assert why_not(fight, "0 attack 1") == why_not(fight, "0 approach 1") == "W4 no_enemy"
    assert why_not(fight, "0 attack 2") == why_not(fight, "0 approach 2") == "W4 gone"
    assert why_not(fight, "2 wait") == "W4 gone"


def test_w6_all_who_can_act_declare_at_once():
    assert asked(melee([MAN, down(MAN)], [MAN, down(BEAST), down(GUNMAN)])) == [0, 2, 4]


def test_w6_one_who_is_down_is_asked_only_if_he_can_do_something():
    bleeding = marked(BEAST, "hurt 0:0:1, bleeding")
    assert asked(arena(MAN, [MAN, bleeding])) == [0, 1, 2]
    assert asked(melee(MAN, [MAN, bleeding])) == [0, 1]
    assert asked(melee(MAN, [MAN, f"{bleeding}, Bloodwort"])) == [0, 1, 2]


def test_w6_an_action_may_be_spent_outside_the_rules():
    class Elsewhere(Idle):
        def choose(self, fight, ask, who, other):
            return Action(SOMETHING_ELSE, who)

    assert turn(melee(MAN, MAN), tactic=Elsewhere()).fight.round == 1


def test_w7_a_turn_goes_attacks_retreats_approaches_the_rest_bleeding():
    fight = arena([marked(MAN, "bleeding"), GUNMAN, MAN, MAN, SLINGER], [MAN, MAN])
    played = turn(
        fight, "1 aim", "2 approach 5", "3 flee", "4 attack 5 Sling", "6 defend", dice=[1]
    )
    kinds = [event.kind for event in played.events if event.kind != "wait"]
    assert kinds == ["round", "retreat", "defend", "attack", "retreated", "approach", "aim", "bled"]


def test_w7_one_felled_by_a_longer_reach_loses_his_attack():
    assert attacks(turn(melee(MAN, SPEARMAN), dice=[6, 4], tactic=PLAIN)) == [(1, 0)]
    played = turn(melee(BEAST, SPEARMAN), dice=[6, 4], tactic=PLAIN)
    assert played.one(Foiled) == Foiled(0, "attack", "down")


def test_w8_at_equal_reach_both_duellists_can_fall():
    played = turn(melee(MAN, MAN), dice=[6, 3, 6, 3], tactic=PLAIN)
    assert [(one.who, one.falling) for one in played.all(Attacked)] == [(0, False), (1, True)]
    assert (statuses(played), played.fight.result) == (["dead", "dead"], DRAW)


def test_w8_an_attack_on_the_dead_is_not_made_and_spends_nothing():
    fight = arena([SLINGER, SLINGER], [RAT, MAN])
    played = turn(fight, "0 attack 2 Sling", "1 attack 2 Sling", dice=[4])
    assert played.one(Foiled) == Foiled(1, "attack", "target_gone")
    assert why_not(played, "1 attack 3 Sling") is None


def test_w8_an_attack_on_one_who_is_down_by_then_is_made():
    played = turn(melee([MAN, MAN], BEAST), "0 attack 2", "1 attack 2", dice=[6, 3, 6, 3])
    assert status(played, 2) == "dead"


def test_w9_an_approach_engages_both_ways_from_the_next_turn():
    fight = arena(MAN, [MAN, MAN])
    assert why_not(fight, "0 attack 1") == "W9 not_engaged"
    met = turn(fight, "0 approach 1")
    assert why_not(met, "0 attack 1") is why_not(met, "1 attack 0") is None
    assert why_not(met, "0 attack 2") == "W9 not_engaged"


def test_w9_earlier_engagements_stay():
    met = turn(turn(arena(MAN, [MAN, MAN]), "0 approach 2"), "0 approach 1", "1 approach 0")
    assert met.fight.fighters[0].foes == [1, 2]


def test_w9_an_approach_fails_if_he_no_longer_stands():
    played = turn(arena([BEAST, MAN], GUNMAN), "0 approach 2", "2 attack 0 Pistol", dice=[6, 2])
    assert not engaged(played, 0, 2)


def test_w9_an_approach_fails_on_the_dead_but_not_on_the_fallen():
    orders = "0 approach 2", "1 attack 2 Pistol"
    on_dead = turn(arena([MAN, GUNMAN], [MAN, MAN]), *orders, dice=[6, 2])
    assert on_dead.one(Foiled) == Foiled(0, "approach", "target_gone")
    assert engaged(turn(arena([MAN, GUNMAN], [BEAST, MAN]), *orders, dice=[6, 2]), 0, 2)


def test_w24_a_side_with_nobody_standing_is_beaten():
    assert turn(melee(BEAST, MAN), "1 attack 0", dice=[6, 3]).fight.result == 1


def test_w24_one_who_is_down_with_a_firearm_keeps_his_side_in_the_fight():
    assert turn(melee(GUNMAN, MAN), "1 attack 0", dice=[6, 3]).fight.result == ONGOING


def test_w24_the_last_of_three_sides_wins():
    two_left = turn(melee(MAN, MAN, MAN), "2 attack 0", dice=[6, 3])
    assert two_left.fight.result == ONGOING
    assert turn(two_left, "2 attack 1", dice=[6, 3]).fight.result == 2


def test_w24_bleeding_counts_before_the_turn_is_judged():
    dying = marked(MAN, "hurt 2:1:0, bleeding")
    assert turn(melee(dying, MAN), "0 attack 1", dice=[6, 3]).fight.result == DRAW


@pytest.mark.parametrize(("options", "turns"), [({}, 200), ({"round_limit": 3}, 3)])
def test_w24_at_the_round_limit_the_fight_is_undecided(options, turns):
    fight = turn(arena(MAN, MAN, **options), turns=500).fight
    assert (fight.outcome(), fight.round) == (UNDECIDED, turns)
