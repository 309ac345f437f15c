"""W8: a declared attack that comes to nothing, and what the log says of it."""

from secha.core.fight import TacticalReferee
from secha.wastelands.model.events import Attacked, Foiled
from tests.wastelands.arena import BEAST, GUNMAN, MAN, PLAIN, SLINGER, arena, attacks, melee, turn
from tests.wastelands.improvising.test_overrides import declared_plainly, finish, ready, rule

KILL = 6, 3


def test_the_target_was_killed_by_an_attack_of_the_same_reach():
    played = turn(melee([MAN, MAN], MAN), "0 attack 2", "1 attack 2", dice=KILL)
    assert played.one(Foiled) == Foiled(1, "attack", "target_gone")


def test_the_target_was_killed_by_a_longer_weapon():
    fight = melee(["Man 3:2:1, Club 2/6/9", MAN], MAN)
    played = turn(fight, "0 attack 2", "1 attack 2", dice=KILL)
    assert played.one(Foiled) == Foiled(1, "attack", "target_gone")


def test_the_target_was_removed_before_the_attacks_reach_came_up():
    fight = declared_plainly([BEAST, MAN], [MAN, MAN])
    fight.remove(2)
    assert Foiled(1, "attack", "target_gone") in finish(fight, 1).all(Foiled)


def test_nothing_is_said_of_the_attack_of_one_who_was_killed_first():
    played = turn(melee(GUNMAN, MAN), "0 attack 1 Pistol", "1 attack 0", dice=KILL)
    assert (attacks(played), played.all(Foiled)) == ([(0, 1)], [])


def test_a_shot_is_impossible_once_the_target_has_been_engaged_by_an_ally():
    fight = declared_plainly([GUNMAN, SLINGER, MAN], MAN, start=arena)
    rule(fight, "engage", 2, enemy=3)
    assert Foiled(1, "attack", "impossible") in finish(fight, 1).all(Foiled)


def test_an_override_that_leaves_an_attack_legal_does_not_call_it_off():
    fight = declared_plainly(SLINGER, MAN)
    rule(fight, "unload", 0)
    assert len(finish(fight, 1, 1).all(Attacked)) == 2


def test_w9_an_approach_fails_if_he_goes_down_or_the_enemy_retreats():
    felled = turn(arena(BEAST, GUNMAN), "0 approach 1", "1 attack 0 Pistol", dice=[6, 2])
    assert felled.one(Foiled) == Foiled(0, "approach", "down")
    left_behind = turn(arena(MAN, MAN), "0 approach 1", "1 flee")
    assert left_behind.one(Foiled) == Foiled(0, "approach", "target_retreats")


def test_w11_a_weapon_lost_in_mid_turn_is_not_reloaded():
    fight = ready(SLINGER, GUNMAN, start=arena)
    rule(fight, "unload", 0)
    fight.step(TacticalReferee(fight, [PLAIN, PLAIN]))
    rule(fight, "drop", 0, weapon=1)
    assert finish(fight, 1).one(Foiled) == Foiled(0, "reload", "impossible")
