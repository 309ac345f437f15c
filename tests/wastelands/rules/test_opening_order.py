"""W5: openings among several fighters and several weapons."""

from secha.core.actions import DECLINE, NOBODY
from secha.wastelands.model.events import Attacked
from secha.wastelands.model.kit import EMPTIED
from secha.wastelands.rules.actions import OPENING
from tests.wastelands.arena import (
    MAN,
    PLAIN,
    SLINGER,
    arena,
    attacks,
    melee,
    opening,
    turn,
    why_not,
)
from tests.wastelands.improvising.test_overrides import rule

OPENER = "Opener 3:2:1, Sling 4/10/14 +1, Knife 2/6/9"
PIKEMAN = "Pikeman 3:2:1, Pike 4/8/11 +1"


def opened(fight, *dice):
    return opening(fight, dice=dice, tactic=PLAIN)


def weapons_used(played):
    return [played.fight.weapons[attack.weapon].name.text for attack in played.all(Attacked)]


def empty_the_first(fight):
    opener = fight.fighters[0]
    opener.kit = opener.kit.after(EMPTIED, opener.sheet.weapons[0])


def test_one_who_finds_no_target_does_not_cost_an_enemy_his_opening():
    crossbowman = "Rival 3:2:1, Sling 4/10/14 +1"
    assert attacks(opened(arena([OPENER, MAN], crossbowman), 1)) == [(2, 1)]


def test_nor_does_he_cost_an_ally_his_if_either_is_engaged_elsewhere():
    fight = arena([PIKEMAN, PIKEMAN], [MAN, "Man 3:2:1, Pike 4/8/11"])
    for first in ("0 wait", "0 approach 3"):
        assert attacks(turn(opening(fight), first, "1 approach 2", "1 attack 2", dice=[1])) == [
            (1, 2)
        ]


def test_an_opener_who_is_tied_up_does_not_cost_a_free_ally_his():
    fight = arena([OPENER, OPENER], [SLINGER, MAN])
    rule(fight, "engage", 0, enemy=2)
    assert attacks(opened(fight, 1)) == [(1, 3)]


def test_attacks_that_one_leaves_unmade_do_not_pass_to_the_next():
    thrice = "Opener 3:2:1, Sling 4/10/14 +3"
    played = opening(
        arena([thrice, OPENER], MAN), "0 attack 2 Sling", "1 attack 2 Sling", dice=[1, 1]
    )
    assert attacks(played) == [(0, 2), (1, 2)]


def test_an_empty_weapon_does_not_open():
    fight = arena("Opener 3:2:1, Sling 4/10/14 +1, Staff sling 4/10/14 +1", MAN)
    empty_the_first(fight)
    assert weapons_used(opened(fight, 1)) == ["Staff sling"]


def test_a_melee_opening_is_kept_beside_a_weapon_that_has_none():
    fight = opening(arena(f"{PIKEMAN}, Knife 2/6/9", MAN))
    assert attacks(turn(fight, "0 approach 1", "0 attack 1 Pike", dice=[1])) == [(0, 1)]


def test_it_must_out_reach_the_longest_of_his_melee_weapons():
    assert not attacks(opened(melee(PIKEMAN, "Man 3:2:1, Knife 2/6/9, Pike 4/8/11")))


def test_plain_waits_for_the_reach_of_the_first_weapon_that_can_open():
    fight = melee(f"{PIKEMAN}, Sling 4/10/14 +1", MAN)
    assert weapons_used(opened(fight, 1)) == ["Pike"]


def test_plain_does_not_wait_for_a_weapon_that_cannot():
    assert weapons_used(opened(melee("Man 3:2:1, Pike 4/8/11, Sling 4/10/14 +1", MAN), 1)) == [
        "Sling"
    ]
    fight = arena("Man 3:2:1, Sling 4/10/14 +1, Pistol 3/5/8 +1", MAN)
    empty_the_first(fight)
    assert weapons_used(opened(fight, 1)) == ["Pistol"]


def test_plain_does_not_wait_once_it_has_begun_or_for_a_reach_that_has_passed():
    fight = melee("Man 3:2:1, Pike 4/8/11 +1, Sling 4/10/14 +2", MAN)
    played = opening(fight, "0 attack 1 Sling", dice=[1, 1], tactic=PLAIN)
    assert weapons_used(played) == ["Sling", "Sling"]
    apart = opening(arena("Man 3:2:1, Sling 4/10/14 +1, Pike 4/8/11 +1", MAN))
    met = turn(apart, "0 approach 1", "1 wait", dice=[1], tactic=PLAIN)
    assert weapons_used(met) == ["Pike"]


def test_plain_passes_up_a_sling_to_open_with_a_pike_that_is_listed_first():
    fight = melee("Man 3:2:1, Pike 4/8/11 +1, Sling 4/10/14 +1", MAN)
    fight.reach = fight.weapons[2].reach
    assert PLAIN.choose(fight, OPENING, 0, NOBODY).verb is DECLINE


def test_a_first_opening_shot_needs_a_load():
    fight = arena(OPENER, MAN)
    empty_the_first(fight)
    fight.reach = fight.weapons[1].reach
    assert why_not(fight, "0 attack 1 Sling", OPENING) == "W11 empty"


def test_one_who_opened_with_a_sling_does_not_open_again_when_pikes_come_up():
    fight = melee("Man 3:2:1, Sling 4/10/14 +1, Pike 4/8/11 +1", [MAN, PIKEMAN])
    assert weapons_used(opened(fight, 1)) == ["Sling"]


def test_a_weapon_that_he_picks_up_during_the_fight_does_not_open():
    fight = arena([MAN, PIKEMAN], MAN)
    rule(fight, "drop", 1, weapon=1)
    armed = turn(fight, "0 pick_up 1 Pike")
    assert not attacks(turn(armed, "0 approach 2", "1 wait", "2 wait", tactic=PLAIN))
