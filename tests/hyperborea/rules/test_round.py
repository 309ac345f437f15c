"""H5-H8, H31: surprise, initiative, the steps of a turn, delaying and the end."""

import pytest

from secha.core.actions import SOMETHING_ELSE, Action
from secha.core.fight import DRAW, UNDECIDED
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    HIT,
    MISS,
    PLAIN,
    RULES,
    WATCHFUL,
    acs,
    attack,
    attackers,
    battle,
    blows,
    bow,
    by_steps,
    cast,
    charge,
    each,
    finish,
    given,
    man,
    move,
    paused,
    play,
    shoot,
    side,
    statuses,
    weapon,
)

BOTH = (attack(0, 1), attack(1, 0))


def test_a_side_surprised_on_two_or_less_loses_the_first_round_only():
    fight = battle(side(man(), surprise=2), side(man(), surprise=2))
    first = play(fight, (2, 3, MISS), otherwise=PLAIN)
    assert attackers(first) == [1]
    assert attackers(play(first, (*A_FIRST, MISS, MISS), otherwise=PLAIN)) == [0, 1]


def test_if_all_are_surprised_the_first_round_passes_empty():
    played = play(battle(side(man(), surprise=6), side(man(), surprise=4)), (4,), otherwise=PLAIN)
    assert (played.fight.round, attackers(played)) == (1, [])


def test_the_surprised_neither_strike_first_nor_set_spears_nor_check_morale():
    pikeman = side(man(weapon(6, spear=True), ml=2), surprise=6)
    played = play(
        battle(side(man(), fortified=True), pikeman, distance=30), (MISS,), otherwise=PLAIN
    )
    assert blows(played) == [(0, 1)]
    assert not played.all(events.Acted)


def test_the_surprised_make_no_free_attack():
    played = play(battle(man(), side(man(), surprise=6)), (), Action(t.FLEE, 0), otherwise=PLAIN)
    assert each(played, "at") == [-80, 0]


@pytest.mark.parametrize(
    ("rolls", "order"), [((4, 3), [0, 1]), ((3, 4), [1, 0]), ((2, 2, 5, 5, 1, 2), [1, 0])]
)
def test_high_initiative_goes_first_and_a_tie_is_rolled_again(rolls, order):
    assert attackers(play(battle(man(), man()), (*rolls, MISS, MISS), *BOTH)) == order


def test_a_tie_goes_to_the_highest_dx_among_the_able():
    fight = battle([man(dx=11), man(dx=18, conditions=["asleep"])], [man(dx=3), man(dx=12)])
    assert play(fight, (3, 3)).one(events.InitiativeRolled).order == (1, 0)


def test_only_the_tied_sides_roll_again():
    played = play(battle(man(), man(), man()), (2, 5, 2, 1, 6))
    assert [(e.sides, e.order) for e in played.all(events.InitiativeRolled)] == [
        ((0, 1, 2), ()),
        ((0, 2), (1, 2, 0)),
    ]


def test_a_turn_runs_melee_missiles_magic_movement_and_then_charges():
    caster = man(at=-10, spells=[{"name": "Zap", "range": 99, "damage": "1"}])
    fight = battle([man(at=-30), man(at=-60), caster, man(bow(), at=-10), man(), man()], man())
    orders = (charge(0, 6), move(1, 40), cast(2, 6), shoot(3, 6), attack(5, 6), attack(4, 6))
    played = play(fight, (*A_FIRST, MISS, MISS, MISS, MISS), *orders)
    kinds = (events.Attacked, events.SpellCast, events.Moved)
    assert [event.who for event in played.all(kinds)] == [4, 5, 3, 2, 1, 0, 0]


@pytest.mark.parametrize(("turn_order", "order"), [("sides", [0, 1, 2]), ("steps", [0, 2, 1])])
def test_by_steps_every_side_plays_a_step_before_the_next(turn_order, order):
    fight = battle([man(), man(bow(), at=-20)], man(), turn_order=turn_order)
    assert attackers(play(fight, (*A_FIRST, MISS, MISS, MISS), otherwise=PLAIN)) == order


def test_by_steps_a_charge_that_is_met_on_the_way_is_an_ordinary_attack():
    played = play(
        battle(man(), man(), distance=30, turn_order="steps"),
        (*A_FIRST, MISS, MISS),
        otherwise=PLAIN,
    )
    assert [event.manner for event in played.all(events.Attacked)] == ["charge", "attack"]
    assert each(played, "at") == [25, 30]


def test_by_steps_one_whose_enemy_has_run_out_of_reach_only_moves():
    fight = battle(man(), man(bow()), distance=60, turn_order="steps")
    played = play(fight, A_FIRST, charge(0, 1), move(1, 40))
    assert each(played, "at") == [80, 100]


def test_an_attacker_whose_target_has_fallen_may_pick_another():
    fight = battle([man(), man()], [man(hp=1), man(), man()])
    played = play(fight, (*A_FIRST, HIT, 1, MISS), attack(0, 2), attack(1, 2), attack(1, 4))
    assert blows(played) == [(0, 2), (1, 4)]


def test_he_may_also_let_it_be():
    fight = battle([man(), man()], [man(hp=1, character=True), man()])
    assert blows(play(fight, (*A_FIRST, HIT, 1), attack(0, 2), attack(1, 2))) == [(0, 2)]


def test_a_charger_whose_target_has_fallen_picks_another_before_he_runs():
    fight = battle([man(), man()], [man(hp=1), man(at=50)], distance=30)
    played = play(fight, (*A_FIRST, HIT, 1, MISS), charge(0, 2), charge(1, 2), charge(1, 3))
    assert (blows(played), each(played, "at")[:2]) == ([(0, 2), (1, 3)], [25, 45])


def test_delayers_act_after_all_sides_in_initiative_order():
    fight = battle(man(), [man(), man()])
    delays = (Action(t.DELAY, 0), Action(t.DELAY, 1))
    played = play(
        fight, (*A_FIRST, MISS, MISS, MISS), *delays, attack(0, 1), attack(1, 0), attack(2, 0)
    )
    assert attackers(played) == [2, 0, 1]


def test_a_delayer_cannot_delay_again():
    played = play(
        battle(man(), man()), A_FIRST * 2, Action(t.DELAY, 0), Action(t.DELAY, 0), rounds=2
    )
    assert [e.what for e in played.all(events.Acted) if e.who == 0] == ["delay", "wait"] * 2


def test_something_else_spends_his_action():
    class Busy(type(WATCHFUL)):
        def choose(self, fight, ask, who, other):
            return attack(1, 0) if who else Action(SOMETHING_ELSE, 0)

    assert attackers(play(battle(man(weapon(6)), man()), (*A_FIRST, MISS), otherwise=Busy())) == [1]


def test_the_fight_ends_the_moment_one_side_is_left():
    played = play(battle(man(weapon(rate="2/1")), man(hp=3)), (*A_FIRST, HIT, 3), otherwise=PLAIN)
    assert (played.fight.result, statuses(played)) == (0, ["able", "dead"])


def test_with_nobody_able_it_is_a_draw():
    assert (
        play(battle(man(conditions=["asleep"]), man(conditions=["held"])), ()).fight.result == DRAW
    )


def test_after_the_round_limit_it_is_undecided():
    assert (
        play(battle(man(), man(), round_limit=2), A_FIRST * 2, rounds=9).fight.outcome()
        == UNDECIDED
    )


def test_a_status_is_the_first_that_applies():
    fight = battle([man(character=True), man()], man())
    for status in ("routed", "held", "asleep", "surrendered", "escaped", "unconscious", "dead"):
        assert RULES.standing(given(fight, 0, status), 0)["status"] == status


def test_nothing_more_is_done_once_the_fight_is_won():
    fight = battle([man(), man(at=-30)], man(hp=1))
    played = play(fight, (*A_FIRST, HIT, 1), attack(0, 2), Action(t.DODGE, 1))
    assert played.all(events.Acted) == []


def test_only_the_delayers_act_late_and_one_who_waited_does_not_choose_again():
    played = play(battle(man(count=2), man()), A_FIRST, Action(t.DELAY, 0))
    acts = [(event.who, event.what) for event in played.all(events.Acted)]
    assert acts == [(0, "delay"), (1, "wait"), (2, "wait"), (0, "wait")]


def test_a_delayer_keeps_his_action_over_a_pause():
    orders = attack(0, 3), Action(t.DELAY, 1)
    fight = paused(battle(man(count=3), man()), A_FIRST, *orders)
    assert attackers(finish(fight, (MISS, MISS), attack(1, 3))) == [0, 1]


def test_by_steps_too_the_delayers_of_one_side_finish_before_those_of_the_next():
    fight = by_steps(man(bow()), man(), distance=30)
    orders = Action(t.DELAY, 0), shoot(0, 1), Action(t.DELAY, 1), Action(t.DODGE, 1)
    assert acs(play(fight, (*A_FIRST, MISS), *orders)) == [9]


def test_by_steps_three_sides_take_each_step_in_the_order_of_initiative():
    orders = attack(0, 1), attack(1, 2), attack(2, 0)
    played = play(by_steps(man(), man(), man()), (1, 6, 3, *[MISS] * 3), *orders)
    assert attackers(played) == [1, 2, 0]


@pytest.mark.parametrize("ml", [None, 7])
def test_a_delayed_action_has_no_morale_roll_and_no_closing_of_gaps_before_it(ml):
    fight = battle([man(hp=1), man(ml=ml)], man(), frontage=1)
    played = play(fight, (*A_FIRST, HIT, 1), Action(t.DELAY, 1), attack(2, 0))
    assert played.all(events.MoraleChecked) + played.all(events.RankChanged) == []
