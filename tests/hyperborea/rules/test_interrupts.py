"""H9, H18, H29: who may act out of turn, and what it costs him."""

import pytest

from secha.core import fight as core
from secha.core.actions import (
    Action,
)
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    FAIL,
    HIT,
    IDLE,
    MISS,
    WATCHFUL,
    attack,
    attackers,
    battle,
    bow,
    cast,
    charge,
    each,
    given,
    man,
    play,
    shoot,
    side,
    statuses,
    weapon,
)
from tests.hyperborea.powers.test_magic import caster

PIKEMAN = man(weapon(4))
FLEE = Action(t.FLEE, 0)


class Witness(core.Tactic):
    """Waits, lets every interrupt pass, and notes who was offered one."""

    def __init__(self):
        self.asked = []

    def choose(self, fight, ask, who, other):
        if ask.interrupt:
            self.asked.append(who)
        return IDLE.choose(fight, ask, who, other)


def asked(fight, faces, *orders):
    play(fight, faces, *orders, otherwise=(witness := Witness()))
    return witness.asked


def test_h9_he_must_be_in_reach_and_not_resting_a_slow_weapon():
    assert asked(battle(man(), [man(), PIKEMAN | {"at": 20}]), (*A_FIRST, MISS), attack(0, 1)) == []
    swung = play(battle(man(), man(weapon(4, rate="1/2"))), (*B_FIRST, MISS), attack(1, 0))
    assert asked(swung, (*A_FIRST, MISS), attack(0, 1)) == []


def test_h9_he_is_offered_it_again_for_each_attacker():
    fight = battle(man(count=2), [PIKEMAN, man()])
    assert asked(fight, (*A_FIRST, MISS, MISS), attack(0, 2), attack(1, 2)) == [2, 2]


@pytest.mark.parametrize(
    ("order", "faces"),
    [(Action(t.MOVE_AND_ATTACK, 0, 1, 0), (MISS,)), (cast(0, 1), ())],
)
def test_h9_one_who_has_cast_or_run_in_has_acted(order, faces):
    pikeman = caster(damage="1") | {"weapons": [weapon(4)]}
    fight = battle(pikeman, man(), distance=30 if faces else 0)
    assert asked(fight, (*A_FIRST, *faces, MISS), order, attack(1, 0)) == []


def test_h9_a_first_strike_takes_the_place_of_what_he_had_declared_or_delayed():
    fight = battle(man(), PIKEMAN, turn_order="steps")
    for order in (Action(t.DODGE, 1), Action(t.DELAY, 1)):
        played = play(fight, (*A_FIRST, MISS, MISS), attack(0, 1), order, otherwise=WATCHFUL)
        assert (attackers(played), each(played, "dodging")) == ([1, 0], [0, 0])
        assert [event.what for event in played.all(events.Acted)] in ([], ["delay"])


def test_h16_a_pinner_who_strikes_first_lets_go_and_he_makes_no_free_attack():
    fight = battle(man(count=2), PIKEMAN)
    pinned = play(fight, (*B_FIRST, HIT, FAIL, FAIL), attack(2, 1, verb=t.PIN))
    assert asked(pinned, (*A_FIRST, FAIL), FLEE, Action(t.HOLD, 2, 1)) == []
    struck = play(pinned, (*A_FIRST, FAIL, MISS, MISS), attack(0, 2), otherwise=WATCHFUL)
    assert not struck.fight.fighters[1].has(t.PINNED)


def first_contact(*sides):
    return battle(*sides, first_strike="first_contact")


@pytest.mark.parametrize("order", [attack(0, 1), attack(1, 0)])
def test_h9_two_have_met_once_either_has_struck_and_a_pause_does_not_undo_it(order):
    met = play(play(first_contact(man(), PIKEMAN), (*A_FIRST, MISS), order), A_FIRST)
    assert asked(met, (*A_FIRST, MISS), attack(0, 1)) == []


def test_h9_standing_side_by_side_is_no_meeting():
    assert asked(play(first_contact(man(), PIKEMAN), A_FIRST), (*A_FIRST, MISS), attack(0, 1)) == [
        1
    ]


def test_h9_it_is_a_first_meeting_if_either_is_new_to_the_blows():
    met = play(first_contact(man(count=2), [PIKEMAN, PIKEMAN]), (*A_FIRST, MISS), attack(0, 2))
    assert asked(met, (*A_FIRST, MISS), attack(0, 2)) == [3]
    assert asked(met, (*A_FIRST, MISS), attack(1, 2)) == [2, 3]


def test_h20_the_stunned_set_no_spear():
    fight = given(battle(man(), man(weapon(3, spear=True)), distance=30), 1, "stunned")
    assert asked(fight, (*A_FIRST, MISS), charge(0, 1)) == []


def test_h14_h20_walking_up_is_no_charge_and_meets_no_spear():
    fight = battle(man(weapon(3)), man(weapon(3, spear=True)), distance=30)
    assert asked(fight, (*A_FIRST, MISS), attack(0, 1, verb=t.MOVE_AND_ATTACK)) == []


def test_h20_only_the_spear_and_only_against_the_charger_is_doubled():
    defender = man(weapon(2, spear=True, rate="2/1"), weapon())
    fight = battle([man(), man(weapon(3))], defender, distance=30)
    run = charge(0, 2), Action(t.SET_SPEAR, 2, 0, 0)
    other_weapon = play(fight, (*A_FIRST, MISS, HIT, 3), *run, attack(2, 0, item=1))
    assert other_weapon.one(events.Damaged).amount == 3


def test_h18_a_spearman_who_has_his_action_to_come_waits_for_it():
    fight = battle(man(weapon(3)), man(weapon(3, spear=True)), distance=30)
    orders = Action(t.DELAY, 1), charge(0, 1)
    assert attackers(play(fight, (*B_FIRST, MISS), *orders, otherwise=WATCHFUL)) == [0]


def test_h29_free_attacks_come_in_file_order_from_every_side_of_him():
    fight = battle(side(man(), at=10), [man(at=15), man(at=12), man(at=14), man(rank=2, at=13)])
    assert asked(fight, A_FIRST, FLEE) == [1, 2, 3]


def test_h29_a_second_flight_draws_free_attacks_again():
    fled = play(battle(man(mv=1), man()), A_FIRST, FLEE)
    assert asked(fled, A_FIRST, FLEE) == []
    assert asked(play(fled, A_FIRST, Action(t.DODGE, 0)), A_FIRST, FLEE) == [1]


@pytest.mark.parametrize("condition", ["prone", "stunned"])
def test_h29_the_prone_and_the_stunned_do_not_escape(condition):
    fled = given(play(battle(man(), man()), A_FIRST, FLEE), 0, condition)
    assert statuses(play(fled, A_FIRST))[0] == "able"


def test_h29_a_free_attack_that_knocks_him_down_ends_his_run():
    tripper = man(weapon(on_hit={"condition": "prone"}))
    played = play(battle(man(), tripper), (*A_FIRST, HIT, 1), FLEE, otherwise=WATCHFUL)
    assert each(played, "at")[0] == 0


@pytest.mark.parametrize(("mv", "status"), [(40, "escaped"), (41, "able")])
def test_h29_only_a_faster_enemy_keeps_him_from_escaping(mv, status):
    fled = play(battle(man(), man(mv=mv), distance=30), A_FIRST, FLEE, Action(t.CLOSE, 1, 0))
    assert statuses(play(fled, A_FIRST))[0] == status


def test_h29_an_ally_who_runs_after_him_does_not():
    fight = battle([man(), man(mv=41, at=10)], man(), distance=100)
    fled = play(fight, A_FIRST, FLEE, Action(t.CLOSE, 1, 0))
    assert statuses(play(fled, A_FIRST))[0] == "escaped"


def test_h9_by_default_having_met_makes_no_difference():
    met = play(battle(man(), PIKEMAN), (*A_FIRST, MISS), attack(0, 1))
    assert asked(met, (*A_FIRST, MISS), attack(0, 1)) == [1]


def test_h9_a_shot_draws_no_first_strike():
    fight = battle([man(), man(bow(), rank=2)], PIKEMAN, distance=5)
    assert asked(fight, (*A_FIRST, MISS), shoot(1, 2)) == []


def test_h9_one_who_wakes_in_mid_round_may_strike_first():
    fight = given(battle(man(count=2), [PIKEMAN, man()]), 2, "asleep")
    assert asked(fight, (*A_FIRST, HIT, 1, MISS), attack(0, 2), attack(1, 2)) == [2]
