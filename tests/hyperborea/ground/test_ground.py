"""H2-H4: the line, ranks, and room round a target."""

import pytest

from secha.core.actions import NOBODY, Action
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    HIT,
    MISS,
    PLAIN,
    attack,
    battle,
    blows,
    charge,
    each,
    given,
    man,
    move,
    override,
    play,
    terms_of,
    weapon,
    why_not,
)


def test_enemies_within_five_feet_share_a_melee():
    assert why_not(battle(man(), man(), distance=5), attack(0, 1)) is None
    assert why_not(battle(man(), man(), distance=6), attack(0, 1)) == "out_of_reach"


def test_a_mover_goes_twice_mv_and_stops_five_feet_short():
    close = Action(t.CLOSE, 0, 1)
    assert each(play(battle(man(), man(), distance=200), A_FIRST, close), "at") == [80, 200]
    assert each(play(battle(man(), man(), distance=50), A_FIRST, close), "at") == [45, 50]
    assert why_not(battle(man(), man(), distance=200), move(0, 81)) == "too_far"
    assert why_not(battle(man(), man(), distance=50), move(0, 45)) is None
    assert why_not(battle(man(), man(), distance=50), move(0, 46)) == "way_blocked"


def test_he_goes_right_up_to_an_ally():
    assert (
        each(
            play(battle([man(), man(at=-30)], man(), distance=50), A_FIRST, Action(t.CLOSE, 0, 1)),
            "at",
        )[0]
        == -30
    )


def test_he_stops_at_the_first_able_enemy_but_the_routed_block_nobody():
    fight = battle(man(), [man(at=30), man(at=60)])
    assert each(play(fight, A_FIRST, Action(t.CLOSE, 0, 2)), "at")[0] == 25
    assert why_not(fight, charge(0, 2)) == "way_blocked"
    for condition in ("routed", "asleep"):
        assert why_not(given(fight.copy(), 1, condition), charge(0, 2)) is None


@pytest.mark.parametrize(
    ("allies", "frontage", "reason"),
    [(4, None, None), (3, None, "way_blocked"), (4, 9, "way_blocked")],
)
def test_in_the_open_he_goes_round_a_melee_at_two_to_one(allies, frontage, reason):
    fight = battle(
        [man(), man(at=25, count=allies)], [man(at=60), man(at=30, count=2)], frontage=frontage
    )
    assert why_not(fight, charge(0, allies + 1)) == reason


@pytest.mark.parametrize(("wc", "farthest"), [(0, 1), (3, 1), (4, 2), (5, 2), (6, 4)])
def test_a_weapon_reaches_from_its_rank_or_any_nearer(wc, farthest):
    for rank in range(1, 6):
        fight = battle([man(weapon(wc), rank=rank), man()], man())
        assert why_not(fight, attack(0, 2)) == (None if rank <= farthest else "weapon_too_short")


def test_a_side_fills_ranks_in_file_order_and_only_the_first_is_attacked():
    fight = battle(man(), man(count=5), frontage=2)
    assert each(fight, "rank") == [1, 1, 1, 2, 2, 3]
    assert [why_not(fight, attack(0, who)) for who in (2, 3)] == [None, "target_in_rear_rank"]


def test_gaps_close_only_when_the_sides_turn_starts():
    fight = battle(man(weapon(rate="2/1")), man(hp=1, count=3), frontage=1)
    played = play(fight, (*A_FIRST, HIT, 1, MISS), otherwise=PLAIN)
    assert blows(played) == [(0, 1), (2, 0)]
    assert each(played, "rank")[2:] == [1, 2]


def test_the_routed_hold_no_rank():
    fight = given(battle(man(), man(count=3), frontage=1), 1, "routed")
    assert each(play(fight, A_FIRST), "rank")[2:] == [1, 2]


def test_one_who_joins_a_melee_in_a_corridor_takes_its_first_free_place():
    fight = battle(man(count=2), man(), distance=30, frontage=1)
    played = play(fight, A_FIRST, Action(t.CLOSE, 1, 2))
    assert each(played, "rank") == [1, 1, 1]
    assert each(play(played, A_FIRST), "rank") == [1, 1, 1]
    assert each(play(played, A_FIRST, Action(t.CLOSE, 0, 2)), "rank") == [2, 1, 1]


def test_in_the_open_a_rank_is_kept_while_an_able_ally_is_in_front():
    fight = battle(man(weapon(rate="3/1")), [man(hp=1), man(hp=1), man(rank=2), man(rank=3)])
    played = play(fight, (*A_FIRST, HIT, 1, HIT, 1, MISS), attack(0, NOBODY))
    assert blows(played) == [(0, 1), (0, 2), (0, 3)]
    assert each(played, "rank")[3:] == [1, 3]


def test_an_ally_in_another_place_is_no_shelter_in_a_melee():
    fight = battle([man(), man(rank=2)], man(), distance=30)
    override(fight, "place", who=0, at=-50)
    assert each(fight, "rank") == [1, 2, 1]
    override(fight, "place", who=2, at=5)
    assert each(fight, "rank") == [1, 1, 1]


def mob(fight, count, faces=None):
    orders = [attack(who, count) for who in range(count)]
    return play(fight, (*A_FIRST, *[MISS] * (faces or count)), *orders)


def test_six_attack_one_target_from_the_front_the_flank_and_the_rear():
    played = mob(battle(man(count=7), man()), 7, faces=6)
    assert terms_of(played) == [{}, {}, {"flank": 1}, {"flank": 1}, {"rear": 2}, {"rear": 2}]


def test_the_count_starts_again_each_round():
    again = mob(mob(battle(man(count=3), man()), 3), 3)
    assert terms_of(again) == [{}, {}, {"flank": 1}]


def test_an_attacker_keeps_his_place_for_all_his_attacks():
    fight = battle(man(weapon(rate="2/1"), count=7), man(count=2))
    played = play(fight, (*A_FIRST, *[MISS] * 14), *[attack(who, NOBODY) for who in range(7)])
    assert [target for _, target in blows(played)] == [7] * 12 + [8] * 2
    assert terms_of(played)[3:5] == [{}, {"flank": 1}]


def test_there_is_no_flank_unless_they_outnumber_his_side_in_that_melee():
    assert terms_of(mob(battle(man(count=3), man(count=3)), 3))[2] == {}
    assert terms_of(mob(battle(man(count=3), [man(count=2), man(at=50)]), 3))[2] == {"flank": 1}


def test_the_able_are_counted_as_each_attack_is_made():
    fight = battle(man(count=4), [man(count=3), man(hp=1)])
    orders = [attack(0, 7), attack(1, 4), attack(2, 4), attack(3, 4)]
    assert terms_of(play(fight, (*A_FIRST, MISS, MISS, MISS, MISS), *orders))[3] == {}
    assert terms_of(play(fight, (*A_FIRST, HIT, 1, MISS, MISS, MISS), *orders))[3] == {"flank": 1}


@pytest.mark.parametrize(("count", "third"), [(5, {}), (6, {"flank": 1})])
def test_a_shield_wall_is_outflanked_only_at_two_to_one(count, third):
    wall = man(count=3, shield=1, conditions=["shield_wall"])
    assert terms_of(mob(battle(man(count=count), wall), count))[2] == third


def test_a_corridor_has_no_flank_and_no_limit_of_six():
    assert terms_of(mob(battle(man(count=7), man(), frontage=7), 7)) == [{}] * 7
