"""W5."""

from secha.wastelands.model.events import Attacked, Skipped
from secha.wastelands.rules.actions import OPENING
from tests.wastelands.arena import (
    BEAST,
    GUNMAN,
    MAN,
    PLAIN,
    RAT,
    SLINGER,
    SPEARMAN,
    THROWER,
    arena,
    attacks,
    melee,
    opening,
    status,
    turn,
    why_not,
    wounds,
)

OPENER = "Opener 3:2:1, Sling 4/10/14 +1, Knife 2/6/9"
TWICE = "Opener 3:2:1, Sling 4/10/14 +2, Knife 2/6/9"
PIKEMAN = "Pikeman 3:2:1, Pike 4/8/11 +1"


def opened(fight, *dice):
    return opening(fight, dice=dice, tactic=PLAIN)


def weapons_used(played):
    return [played.fight.weapons[attack.weapon].name.text for attack in played.all(Attacked)]


def test_the_longer_weapon_attacks_before_anyone_declares_and_is_then_empty():
    played = opened(arena(OPENER, MAN), 4)
    assert (played.fight.round, wounds(played, 1)) == (0, "1:0:0")
    assert why_not(played, "0 attack 1 Sling") == "W11 empty"


def test_a_weapon_without_opening_attacks_makes_none():
    assert not attacks(opened(arena(SLINGER, MAN)))


def test_it_must_out_reach_every_weapon_of_the_target():
    assert not attacks(opened(arena(OPENER, SLINGER)))
    assert attacks(opened(arena(OPENER, [SLINGER, GUNMAN, THROWER]), 1)) == [(0, 3)]


def test_the_reason_is_told_for_a_target_or_a_weapon_that_will_not_do():
    fight = arena(OPENER, [SLINGER, MAN])
    fight.reach = fight.weapons[1].reach
    assert why_not(fight, "0 attack 1 Sling", OPENING) == "W5 not_outreached"
    assert why_not(fight, "0 attack 2 Knife", OPENING) == "W5 no_opening"
    assert why_not(fight, "0 defend", OPENING) == "W6 not_now"


def test_it_must_be_usable_on_the_target():
    assert attacks(opened(melee(OPENER, MAN), 1)) == [(0, 1)]
    assert not attacks(opened(melee([OPENER, MAN], MAN)))
    assert not attacks(opened(melee(OPENER, MAN, point_blank="none")))


def test_one_who_declines_keeps_his_load_and_is_not_asked_again():
    assert not attacks(turn(opening(arena(OPENER, MAN)), "0 wait", "1 wait", tactic=PLAIN))
    assert why_not(opening(arena(OPENER, MAN)), "0 attack 1 Sling") is None


def test_several_shots_need_no_reload_and_each_has_its_own_target():
    fight = arena(TWICE, [MAN, MAN])
    played = opening(fight, "0 attack 2 Sling", "0 attack 1 Sling", dice=[1, 1], tactic=PLAIN)
    assert attacks(played) == [(0, 2), (0, 1)]
    assert why_not(played, "0 attack 1 Sling") == "W11 empty"


def test_each_opening_throw_takes_a_piece():
    assert len(attacks(opened(arena("Man 3:2:1, Javelin 3/8/11 +3 ×2", MAN), 1, 1))) == 2
    played = opened(arena("Man 3:2:1, Javelin 3/8/11 +1 ×2", MAN), 1)
    assert played.fight.fighters[0].kit.held[0].pieces == 1


def test_openers_go_by_reach_and_then_in_file_order():
    rifleman = "Rifleman 3:2:1, Rifle 2/5/7 +1"
    played = opened(arena([OPENER, OPENER, rifleman], MAN), 1, 1, 1)
    assert attacks(played) == [(2, 3), (0, 3), (1, 3)]


def test_an_opener_must_still_be_standing():
    tough = "Tough 3:2:2, Sling 4/10/14 +1"
    played = opened(arena(["Rifleman 3:2:1, Rifle 2/5/7 +1", MAN], [tough, MAN]), 6, 1)
    assert (attacks(played), status(played, 2)) == ([(0, 2)], "down")


def test_a_fighter_opens_with_one_weapon():
    both = "Man 3:2:1, Sling 4/10/14 +1, Bow 4/10/14 +1, Javelin 3/8/11 +1, Pike 4/8/11 +1"
    played = opened(arena(both, MAN), 1)
    assert weapons_used(played) == ["Sling"]
    assert not attacks(turn(played, "0 approach 1", tactic=PLAIN))


def test_he_keeps_to_the_weapon_that_he_began_with():
    both = "Man 3:2:1, Sling 4/10/14 +2, Bow 4/10/14 +2"
    played = opening(arena(both, MAN), "0 attack 1 Bow", dice=[1, 1], tactic=PLAIN)
    assert weapons_used(played) == ["Bow", "Bow"]


def test_plain_opens_with_its_first_weapon_that_can_though_another_reaches_farther():
    both = "Man 3:2:1, Javelin 3/8/11 +1, Sling 4/10/14 +1"
    assert weapons_used(opened(arena(both, MAN), 1)) == ["Javelin"]
    assert weapons_used(opened(arena(both, THROWER), 1)) == ["Sling"]


def test_a_heavy_wound_from_an_opening_costs_the_first_turn():
    assert turn(opened(arena(OPENER, BEAST), 6, 4)).one(Skipped).who == 1


def test_the_fight_can_end_with_the_opening():
    fight = opened(arena(TWICE, RAT), 4).fight
    assert (fight.result, fight.round) == (0, 0)


def test_a_melee_weapon_opens_at_the_start_against_shorter_melee_weapons():
    assert attacks(opened(melee(PIKEMAN, SLINGER), 1)) == [(0, 1)]
    assert not attacks(opened(melee(PIKEMAN, SPEARMAN)))


def test_a_melee_weapon_opens_as_the_turn_of_first_engagement_ends():
    waiting = turn(arena(PIKEMAN, BEAST), "0 wait", "1 wait", tactic=PLAIN)
    met = turn(waiting, "0 wait", dice=[6, 2], tactic=PLAIN)
    assert (met.one(Attacked).occasion, met.fight.round) == ("opening", 2)
    assert turn(met).one(Skipped).who == 1


def test_a_melee_weapon_opens_only_at_the_first_engagement():
    met = turn(arena(PIKEMAN, [SPEARMAN, MAN]), "1 approach 0", "0 wait", "2 wait", tactic=PLAIN)
    assert not attacks(turn(met, "2 approach 0", "0 wait", "1 wait", tactic=PLAIN))


def test_a_throwable_weapon_opens_only_in_melee():
    assert not attacks(opened(arena("Man 3:2:1, Spear 3/7/10 +1", MAN)))


def test_a_defence_is_still_in_force_against_an_opening_at_the_turns_end():
    played = turn(arena(PIKEMAN, MAN), "0 approach 1", "1 defend", dice=[4], tactic=PLAIN)
    assert (played.one(Attacked).protection, wounds(played, 1)) == (1, "0:0:0")
