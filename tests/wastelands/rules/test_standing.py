"""W4, W21, W24: who still counts, and what the table is told."""

from secha.core.asking import OpenStep, advance
from secha.core.fight import ONGOING
from secha.core.generator import Generator
from secha.core.questions import Cup
from secha.wastelands.model.events import Swept
from secha.wastelands.model.state import STANDING
from secha.wastelands.rules.wounds import lights_to_fall
from tests.wastelands.arena import (
    BEAST,
    GUNMAN,
    MAN,
    PLAIN,
    RAT,
    RULES,
    SLINGER,
    arena,
    attacks,
    bleeds,
    down,
    engaged,
    entry,
    in_place,
    marked,
    melee,
    turn,
    why_not,
    wounds,
)
from tests.wastelands.improvising.test_overrides import ready, rule
from tests.wastelands.rules.test_interrupts import Witness


class OwnDice:
    def tactic_for(self, fight, choice):
        return PLAIN

    def rolls_by_hand(self, roll):
        return True


def test_w17_one_who_rolls_his_own_dice_is_told_the_thresholds_with_protection():
    halt = advance(melee(MAN, f"{MAN}, Leather |2"), OpenStep(), OwnDice(), Cup(Generator(0)), 1)
    assert halt.questions[0].needs == (4, 8, 11)


def test_w21_a_minion_who_is_swept_away_is_in_the_log_with_one_mortal_wound():
    played = turn(melee(MAN, [RAT, RAT]), "0 attack 1", dice=[6, 1])
    assert (played.one(Swept).who, wounds(played, 2)) == (2, "0:0:1")


def test_w21_a_living_minion_is_in_full_health_whatever_the_options():
    fight = arena(MAN, RAT, light_overflow="exceed")
    assert (fight.health(1), lights_to_fall(fight.fighters[1])) == (1, 1)


def test_w24_a_gun_does_not_keep_the_dead_in_the_fight():
    fight = melee("Man 3:2:1, Pistol 3/5/8", GUNMAN)
    assert turn(fight, "1 attack 0 Pistol", dice=[6, 2]).fight.result == 1


def test_one_who_is_removed_is_engaged_with_nobody():
    fight = ready([MAN, MAN], MAN)
    fight.remove(0)
    fight.review()
    assert (engaged(fight, 0, 2), fight.result) == (False, ONGOING)


def test_w24_one_who_is_down_is_back_in_the_fight_once_he_picks_up_a_gun():
    fight = ready(MAN, [down(GUNMAN), MAN], start=arena)
    rule(fight, "drop", 1, weapon=1)
    in_place(fight)
    in_place(fight, "1 pick_up 1 Pistol", "2 flee")
    assert fight.result == ONGOING


def test_w10_an_ally_in_the_crowd_is_in_the_way_of_a_newcomers_shot():
    fight = ready(MAN, MAN)
    RULES.reinforce(fight, fight.lineup.joined_by([(0, entry(GUNMAN))]))
    assert why_not(fight, "2 attack 1 Pistol") == "W10 screened"


def test_w6_one_who_is_down_and_can_only_wait_is_not_asked():
    turn(arena(MAN, [down(BEAST), MAN], bleeding="off"), tactic=(witness := Witness()))
    assert witness.declaring == [0, 2]


def test_w21_a_minion_who_died_earlier_in_the_turn_is_not_swept_again():
    closing = "0 approach 2", "2 approach 1", "3 approach 1", "4 approach 1"
    met = turn(arena([MAN, MAN], [RAT, RAT, RAT]), *closing)
    assert turn(met, "0 attack 2", "1 attack 3", dice=[2, 6, 1]).one(Swept).who == 4


def test_w4_after_the_turn_the_dead_are_engaged_with_nobody():
    assert not engaged(turn(melee(MAN, [MAN, MAN]), "0 attack 1", dice=[6, 3]), 0, 1)


def test_w11_once_the_last_piece_is_picked_up_the_ground_is_bare():
    thrown = turn(melee("Man 3:2:1, Spear 3/7/10", MAN), "0 throw 1 Spear", dice=[2])
    assert turn(thrown, "0 pick_up 1 Spear").fight.ground == {}


def join(fight, side, line):
    RULES.reinforce(fight, fight.lineup.joined_by([(side, entry(line))]))
    fight.review()


def test_w13_a_newcomer_has_made_no_defence_that_would_spare_him_the_parting_blow():
    fight = ready(MAN, MAN)
    join(fight, 1, MAN)
    rule(fight, "engage", 0, enemy=2)
    assert attacks(turn(fight, "0 wait", "2 flee", "0 attack 2", dice=[1])) == [(0, 2)]


def test_w14_a_newcomer_has_taken_no_wound_that_would_spoil_his_first_action():
    fight = ready(MAN, MAN)
    join(fight, 1, marked(MAN, "bleeding"))
    assert not bleeds(turn(fight, "2 bandage 2"), 2)


def test_w13_one_who_comes_in_mid_turn_makes_no_parting_attack_in_it():
    fight = ready(MAN, MAN)
    in_place(fight, "1 flee", steps=1)
    join(fight, 0, SLINGER)
    assert attacks(turn(fight, dice=[1], tactic=PLAIN, turns=0)) == [(0, 1)]


def test_w24_a_fight_played_on_is_judged_again_once_it_is_contested_even_in_mid_turn():
    fight = ready(MAN, [down(BEAST)], start=arena)
    fight.result, fight.playing_on = ONGOING, True
    rule(fight, "engage", 0, enemy=1)
    in_place(fight, "0 attack 1", steps=1)
    join(fight, 1, MAN)
    assert not fight.playing_on


def test_w4_counts_kept_while_men_fall_and_retreat_are_those_of_a_fresh_count():
    fight = melee([BEAST, MAN, MAN], [BEAST, MAN])
    in_place(fight, "1 attack 3", "2 fall_back", dice=[6, 3])
    counts = [
        [(s.standing, s.standing_in_crowd) for s in (f, *f.sides)] for f in (fight, fight.copy())
    ]
    assert counts == [[(4, 3), (3, 2), (1, 1)]] * 2


def test_w4_one_who_is_raised_counts_as_standing_at_once():
    fight = arena(MAN, [down(BEAST), MAN])
    fight.set_status(fight.fighters[1], STANDING)
    assert fight.enemies_standing(fight.fighters[0]) == 2
