"""W12: when a riposte lapses, and with what `plain` makes one."""

from secha.wastelands.model.events import Attacked
from tests.wastelands.arena import (
    GUNMAN,
    MAN,
    PLAIN,
    SPEARMAN,
    arena,
    attacks,
    in_place,
    marked,
    melee,
    opening,
    turn,
)
from tests.wastelands.improvising.test_overrides import rule
from tests.wastelands.rules.test_interrupts import offers


def test_none_is_made_on_an_attacker_who_is_already_dead():
    fight = melee([MAN, MAN], MAN)
    orders = "0 attack 2", "1 defend", "2 attack 1"
    assert attacks(turn(fight, *orders, dice=[6, 3, 1], tactic=PLAIN)) == [(0, 2), (2, 1)]


def test_one_that_could_not_be_made_is_not_kept_for_later():
    fight = arena(SPEARMAN, MAN)
    played = turn(fight, "0 throw 1 Spear", "1 defend", dice=[1], tactic=PLAIN)
    assert attacks(played) == [(0, 1)]
    assert attacks(turn(played, "0 approach 1", "1 wait", tactic=PLAIN)) == []


def test_plain_thrusts_with_a_spear_that_it_could_also_throw():
    played = turn(melee(MAN, SPEARMAN), "0 attack 1", "1 defend", dice=[1, 2], tactic=PLAIN)
    assert [attack.thrown for attack in played.all(Attacked)] == [False, False]


def test_plain_passes_over_a_weapon_that_does_not_serve():
    fight = arena(SPEARMAN, "Man 3:2:1, Knife 2/6/9, Sling 4/10/14")
    played = turn(fight, "0 throw 1 Spear", "1 defend", dice=[1, 2], tactic=PLAIN)
    assert fight.weapons[played.all(Attacked)[1].weapon].name.text == "Sling"


def test_a_defender_whom_the_1_felled_makes_none_though_he_had_aimed_a_gun():
    aimed = turn(melee("Strong 3:2:1, Club 1/2/3", marked(GUNMAN, "hurt 2:1:0")), "1 aim").fight
    aimed.fighters[1].modifier = -1
    assert attacks(turn(aimed, "0 attack 1", "1 defend", dice=[1], tactic=PLAIN)) == [(0, 1)]


def test_nobody_is_asked_about_one_on_the_dead():
    orders = "0 attack 2", "1 defend", "2 attack 1"
    assert offers(melee([MAN, MAN], MAN), *orders, dice=[6, 3, 1]) == []


def test_one_that_lapses_is_not_offered_when_the_next_attack_comes_up():
    fight = arena([SPEARMAN, SPEARMAN], MAN)
    assert offers(fight, "0 throw 2 Spear", "1 throw 2 Spear", "2 defend", dice=[1, 2]) == []


def test_it_lapses_if_the_game_master_kills_the_defender_first_and_the_turn_goes_on():
    fight = melee([MAN, MAN], [MAN, MAN])
    in_place(fight, "0 attack 2", "1 attack 3", "2 defend", dice=[1], steps=3)
    rule(fight, "wound", 2, wound="mortal")
    assert attacks(turn(fight, dice=[2], turns=0)) == [(1, 3)]


def test_an_empty_sling_makes_none_between_the_attacks_of_an_opening():
    fight = opening(arena("Pikeman 3:2:1, Pike 4/8/11 +2", "Man 3:2:1, Sling 4/10/14")).fight
    rule(fight, "unload", 1)
    asked = offers(fight, "0 approach 1", "1 defend", "0 attack 1 Pike", dice=[1])
    assert ("riposte", 1, "attack 0 Fists") in asked
