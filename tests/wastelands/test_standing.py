"""W4, W21, W24: who still counts, and what the table is told."""

from secha.core.asking import OpenStep, advance
from secha.core.fight import ONGOING
from secha.core.generator import Generator
from secha.core.questions import Cup
from secha.wastelands.events import Swept
from tests.wastelands.arena import GUNMAN, MAN, PLAIN, RAT, arena, engaged, melee, turn, wounds
from tests.wastelands.test_overrides import ready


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
    assert arena(MAN, RAT, light_overflow="exceed").health(1) == 1


def test_w24_a_gun_does_not_keep_the_dead_in_the_fight():
    fight = melee("Man 3:2:1, Pistol 3/5/8", GUNMAN)
    assert turn(fight, "1 attack 0 Pistol", dice=[6, 2]).fight.result == 1


def test_one_who_is_removed_is_engaged_with_nobody():
    fight = ready([MAN, MAN], MAN)
    fight.remove(0)
    fight.review()
    assert (engaged(fight, 0, 2), fight.result) == (False, ONGOING)
