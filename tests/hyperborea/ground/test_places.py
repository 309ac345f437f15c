"""H2-H4, H26: who is in the way, who comes first, and which way is out."""

import pytest

from secha.core.actions import (
    NOBODY,
    Action,
)
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    HIT,
    MISS,
    SAVE,
    attack,
    battle,
    blows,
    bow,
    charge,
    each,
    given,
    man,
    move,
    override,
    play,
    shoot,
    side,
    terms_of,
    why_not,
)


def test_h2_the_routed_stop_nobody_and_hold_nobody_in_a_melee():
    fight = given(battle(man(), man(), distance=5), 1, "routed")
    assert why_not(fight, move(0, 40)) is None


def test_h2_on_an_enemys_own_spot_only_the_way_back_is_open():
    fight = battle(side(man(), at=10), side(man(), at=10))
    assert [why_not(fight, move(0, feet, t.WITHDRAW)) for feet in (-5, 5)] == [None, "way_blocked"]


def test_h2_an_enemy_behind_him_is_not_in_the_way():
    fight = battle(man(at=10), man(at=9))
    assert why_not(fight, move(0, 5, t.WITHDRAW)) is None
    assert why_not(battle(man(at=10), man(at=11)), move(0, 1, t.WITHDRAW)) == "way_blocked"


def test_h29_a_rear_rank_walks_away_freely():
    assert why_not(battle([man(), man(rank=2)], man()), move(1, -40)) is None


@pytest.mark.parametrize(
    ("enemies", "place"),
    [([-30], 80), ([30], -80), ([0], -80), ([30, 0], -80), ([-30, 0], 80)],
)
def test_h28_he_runs_from_the_enemy_whatever_allies_and_the_routed_do(enemies, place):
    fight = battle([man(), man(at=-9), man(at=9)], [man(at=at) for at in enemies])
    assert each(play(fight, A_FIRST, Action(t.FLEE, 0)), "at")[0] == place


def test_h28_the_routed_do_not_bar_his_way_out():
    fight = given(battle(man(), [man(at=-30), man(at=30)]), 1, "routed")
    assert why_not(fight, Action(t.FLEE, 0)) is None
    assert each(play(battle(man(at=-60), man(at=0)), A_FIRST, Action(t.FLEE, 1)), "at")[1] == 80
    assert each(play(battle(man(at=60), man(at=0)), A_FIRST, Action(t.FLEE, 1)), "at")[1] == -80


def test_h7_no_target_means_the_first_in_the_file_wherever_he_stands():
    fight = battle(man(bow()), [man(at=40), man(at=30)])
    for who, at in ((1, 45), (1, 30)):
        override(fight, "place", who=who, at=at)
        assert blows(play(fight, (*A_FIRST, MISS), shoot(0, NOBODY))) == [(0, 1)]


def test_h7_one_who_comes_to_a_spot_takes_his_place_in_the_order_of_the_file():
    fight = battle(man(), [man(at=20), man(at=5), man(at=20), man(at=5), man(at=20)])
    played = play(fight, B_FIRST, *[Action(t.CLOSE, who, 0) for who in (1, 3, 5)])
    assert [[f.id for f in band.members] for band in played.fight.line.bands] == [
        [0],
        [1, 2, 3, 4, 5],
    ]


@pytest.mark.parametrize(("places", "end"), [((-30, 30), -25), ((-31, 30), 25), ((30, -31), 25)])
def test_h7_a_run_makes_for_the_nearest_and_of_two_as_near_for_the_first(places, end):
    fight = battle(man(), [man(at=at) for at in places])
    override(fight, "place", who=1, at=places[0])
    assert each(play(fight, A_FIRST, Action(t.CLOSE, 0)), "at")[0] == end


def test_h3_a_run_makes_for_one_in_the_first_rank():
    fight = battle(man(), [man(rank=2), man()], distance=30)
    assert blows(play(fight, (*A_FIRST, MISS), charge(0, NOBODY))) == [(0, 2)]


def test_h4_the_helpless_have_no_flank_and_a_shot_finds_none():
    fight = given(battle([man(count=3), man(bow(), at=-30)], man(count=2)), 4, "asleep")
    sleeper = play(fight, (*A_FIRST, *[MISS] * 3), *[attack(who, 4) for who in range(3)])
    assert sleeper.all(events.Attacked)[2].dropped == ()
    shot = play(fight, (*A_FIRST, *[MISS] * 3), attack(0, 5), attack(1, 5), shoot(3, 5))
    assert "flank" not in terms_of(shot)[2]


def test_h4_the_count_of_attackers_starts_anew_each_round():
    orders = [attack(who, 3) for who in range(3)]
    first = play(battle(man(count=3), man()), (*A_FIRST, *[MISS] * 3), *orders)
    assert terms_of(play(first, (*A_FIRST, MISS, MISS), *orders[1:])) == [{}, {}]


def test_h3_in_a_narrow_place_a_latecomer_takes_the_first_free_spot():
    fight = battle([man(count=3), man(at=-30)], man(), frontage=2)
    assert each(play(fight, B_FIRST, Action(t.CLOSE, 3, 0)), "rank")[:4] == [1, 1, 2, 2]
    given(fight, 0, "dead")
    override(fight, "place", who=3, at=0)
    assert each(fight, "rank")[1:4] == [1, 2, 1]


def test_h17_a_shove_that_misses_moves_nobody_and_only_the_shovers_melee_lengthens_one():
    shove = attack(0, 1, verb=t.SHOVE)
    assert each(play(battle(man(), man()), (*A_FIRST, MISS), shove), "at") == [0, 0]
    fight = battle(man(), [man(), man(at=5)], side(man(), at=50))
    assert each(play(fight, (3, 2, 1, HIT, 1, SAVE), shove), "at")[1] == 6


def test_h7_the_file_decides_among_enemies_who_came_to_their_spots_later():
    fight = battle(man(bow()), [man(at=80, mv=50), man(at=-30)])
    shot = play(fight, (*B_FIRST, MISS), move(1, -50), shoot(0, NOBODY))
    ran = play(fight, B_FIRST, move(1, -50), Action(t.CLOSE, 0))
    assert (blows(shot), each(ran, "at")[0]) == ([(0, 1)], 25)


def test_h28_enemies_on_both_sides_leave_no_way_out_in_whichever_order_they_are_listed():
    assert why_not(battle(man(), [man(at=30), man(at=-30)]), Action(t.FLEE, 0)) == "nowhere_to_run"


def test_h3_in_the_open_one_with_nobody_before_him_stands_in_front():
    fight = battle(man(rank=2), man(at=30))
    assert each(fight, "rank")[0] == 1


def test_h2_a_step_of_one_foot_goes_the_way_asked():
    assert each(play(battle(man(mv=1), man(), distance=30), A_FIRST, move(0, 1)), "at")[0] == 1


def test_h2_no_numbers_get_him_round_an_enemy_who_is_in_no_melee():
    assert why_not(battle(man(count=9), man(), distance=30), move(0, 40)) == "way_blocked"


def test_h7_a_run_makes_for_the_nearest_though_the_first_has_moved_since():
    fight = battle(man(), [man(at=-100), man(at=30)])
    played = play(fight, B_FIRST, move(1, 40), Action(t.CLOSE, 0, NOBODY))
    assert each(played, "at") == [25, -60, 30]


def test_h7_he_closes_with_the_nearest_though_none_of_them_is_open_to_attack():
    fight = battle(man(), [man(at=90), man(at=30, rank=2)])
    assert each(play(fight, A_FIRST, Action(t.CLOSE, 0, NOBODY)), "at")[0] == 25


def test_h29_a_withdrawal_of_one_foot_is_made():
    fight = battle(man(mv=2), man(at=-3))
    assert each(play(fight, A_FIRST, move(0, 1, t.WITHDRAW)), "at") == [1, -3]


def test_h3_in_a_corridor_a_move_outside_any_melee_closes_no_gap():
    fight = given(battle(man(count=2), man(), distance=30, frontage=1), 0, "dead")
    override(fight, "place", who=1, at=1)
    assert why_not(fight, charge(2, 1)) == "target_in_rear_rank"


def test_h3_in_a_corridor_one_in_front_who_shifts_his_ground_stays_in_front():
    fight = battle(man(count=2), man(), frontage=1)
    override(fight, "place", who=0, at=1)
    assert why_not(fight, attack(2, 0)) is None


def test_h3_out_of_a_melee_he_keeps_his_rank_behind_an_ally_who_is_in_one():
    fight = battle([man(), man(at=-30, rank=2)], man())
    assert each(fight, "rank") == [1, 2, 1]


def test_h3_when_the_whole_first_rank_is_routed_the_next_steps_up_and_then_nobody():
    fight = given(battle([man(), man(rank=2)], [man(), man(rank=2)]), 0, "routed")
    assert each(fight, "rank") == [1, 1, 1, 2]
    assert each(given(fight, 1, "routed"), "rank") == [1, 1, 1, 2]
