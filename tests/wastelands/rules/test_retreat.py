"""W13."""

import pytest

from secha.wastelands.model.events import Attacked, Foiled, Retreated
from tests.wastelands.arena import (
    BEAST,
    GUNMAN,
    MAN,
    PLAIN,
    SLINGER,
    SPEARMAN,
    arena,
    attacks,
    down,
    engaged,
    marked,
    melee,
    status,
    turn,
    why_not,
    wounds,
)


def occasions(played):
    return [(attack.who, attack.occasion) for attack in played.all(Attacked)]


def test_a_flight_costs_one_melee_and_one_ranged_attack():
    played = turn(melee(BEAST, [MAN, MAN, SLINGER, SLINGER]), "0 flee", dice=[2, 4], tactic=PLAIN)
    assert occasions(played) == [(1, "parting_melee"), (3, "parting_ranged")]
    assert (wounds(played, 0), status(played, 0), played.fight.result) == ("2:0:0", "fled", 1)


def test_the_parting_attacks_replace_those_declared_and_the_shot_spends_the_load():
    fight = arena([MAN, MAN], [SLINGER, SLINGER])
    played = turn(fight, "0 flee", "1 wait", dice=[1], tactic=PLAIN)
    assert occasions(played) == [(2, "parting_ranged")]
    assert {foiled.reason for foiled in played.all(Foiled)} == {"target_retreats"}
    assert why_not(played, "2 attack 1 Sling") == "W11 empty"
    assert why_not(played, "3 attack 1 Sling") is None


def test_a_parting_attack_is_free():
    orders = "0 fall_back", "1 wait", "2 attack 1"
    assert attacks(turn(melee([MAN, MAN], MAN), *orders, dice=[1, 1], tactic=PLAIN)) == [
        (2, 1),
        (2, 0),
    ]


def test_the_enemy_chooses_who_makes_it():
    played = turn(melee(MAN, [MAN, MAN]), "0 flee", "2 wait", "2 attack 0", dice=[1])
    assert occasions(played) == [(2, "parting_melee")]


def test_a_throw_serves_as_the_ranged_one_but_not_from_one_who_is_in_melee():
    assert attacks(turn(arena(MAN, SPEARMAN), "0 flee", "1 wait", dice=[1], tactic=PLAIN))
    busy = turn(arena([MAN, MAN], SLINGER), "1 approach 2")
    assert not attacks(turn(busy, "0 flee", "1 wait", "2 wait", tactic=PLAIN))


def test_a_fighter_makes_at_most_one_parting_attack_a_turn():
    fight = melee([MAN, MAN], "Man 3:2:1, Knife 2/6/9, Sling 4/10/14")
    assert attacks(turn(fight, "0 flee", "1 flee", dice=[1], tactic=PLAIN)) == [(2, 0)]


def test_each_of_several_who_retreat_pays_the_price():
    played = turn(melee([MAN, MAN], [MAN, MAN]), "0 flee", "1 flee", dice=[1, 1], tactic=PLAIN)
    assert attacks(played) == [(2, 0), (3, 1)]


def test_nobody_makes_one_while_defending_skipping_or_down():
    assert not attacks(turn(melee(MAN, SLINGER), "0 flee", "1 defend", tactic=PLAIN))
    stunned = turn(melee(MAN, SLINGER), "0 attack 1", dice=[6, 1])
    assert not attacks(turn(stunned, "0 flee", tactic=PLAIN))
    assert not attacks(turn(melee(MAN, down(GUNMAN)), "0 flee", tactic=PLAIN))


def test_one_who_is_down_makes_the_parting_shot_if_he_has_aimed():
    aimed = turn(melee(MAN, down(GUNMAN)), "1 aim")
    assert occasions(turn(aimed, "0 flee", dice=[1], tactic=PLAIN)) == [(1, "parting_ranged")]


def test_one_who_falls_back_stays_in_the_fight_engaged_with_nobody():
    played = turn(melee([MAN, MAN], [MAN, MAN]), "0 fall_back")
    assert (status(played, 0), played.one(Retreated).outcome) == ("standing", "fell_back")
    assert [engaged(played, *pair) for pair in ((0, 2), (0, 3), (1, 2))] == [False, False, True]


def test_he_falls_back_only_from_a_melee():
    assert why_not(arena(MAN, MAN), "0 fall_back") == "W13 no_melee"
    assert why_not(arena(MAN, MAN), "0 flee") is None


def test_one_who_is_felled_does_not_get_away_and_is_still_shot_at_unless_dead():
    felled = turn(melee(BEAST, [MAN, SLINGER]), "0 flee", dice=[6, 3, 1], tactic=PLAIN)
    assert (status(felled, 0), len(attacks(felled))) == ("down", 2)
    killed = turn(melee(MAN, [MAN, SLINGER]), "0 flee", dice=[6, 3], tactic=PLAIN)
    assert (status(killed, 0), len(attacks(killed))) == ("dead", 1)


@pytest.mark.parametrize("order", ["0 flee", "0 fall_back"])
def test_a_wound_in_melee_forbids_a_retreat_for_one_turn(order):
    hurt = turn(melee(MAN, MAN), "1 attack 0", dice=[2])
    assert why_not(hurt, order) == "W13 pressed"
    assert why_not(turn(hurt), order) is None


def test_a_shot_forbids_it_only_in_melee_and_bleeding_never():
    assert why_not(turn(arena(MAN, SLINGER), "1 attack 0 Sling", dice=[4]), "0 flee") is None
    assert why_not(turn(melee(MAN, SLINGER), "1 attack 0 Sling", dice=[4]), "0 flee")
    assert why_not(turn(melee(marked(MAN, "bleeding"), MAN)), "0 flee") is None


def test_a_blow_struck_by_one_who_falls_with_it_still_forbids_a_retreat():
    hurt = turn(melee(MAN, [MAN, MAN]), "0 attack 1", "1 attack 0", dice=[6, 3, 2])
    assert why_not(hurt, "0 flee") == "W13 pressed"


def test_a_clean_defence_spares_the_parting_blow_but_not_the_shot():
    defended = turn(
        melee(marked(MAN, "bleeding"), [MAN, SLINGER]), "0 defend", "1 attack 0", dice=[2]
    )
    assert occasions(turn(defended, "0 flee", dice=[1], tactic=PLAIN)) == [(2, "parting_ranged")]


def test_a_defence_spares_nothing_if_he_was_wounded_or_a_turn_has_passed():
    shot = turn(
        arena(MAN, [MAN, SLINGER]), "0 defend", "1 approach 0", "2 attack 0 Sling", dice=[4]
    )
    stale = turn(turn(melee(MAN, MAN), "0 defend"))
    for before in (shot, stale):
        assert occasions(turn(before, "0 flee", dice=[1], tactic=PLAIN)) == [(1, "parting_melee")]


def test_one_who_approaches_and_one_who_retreats_end_up_apart():
    met = turn(arena(MAN, [MAN, MAN]), "1 approach 0")
    assert not engaged(turn(met, "0 fall_back", "2 approach 0"), 0, 2)


@pytest.mark.parametrize("start", [arena, melee])
def test_pursuit_turns_a_flight_into_falling_back(start):
    played = turn(start(MAN, MAN), "0 flee", "1 approach 0")
    assert (status(played, 0), engaged(played, 0, 1)) == ("standing", False)


def test_a_pursuer_must_still_be_standing():
    orders = "0 flee", "1 attack 2 Pistol", "2 approach 0"
    assert status(turn(arena([MAN, GUNMAN], [BEAST, MAN]), *orders, dice=[6, 2]), 0) == "fled"


def chase(fight, turns):
    for _ in range(turns):
        fight = turn(fight, "0 flee", "1 approach 0")
    return fight


@pytest.mark.parametrize(("options", "held"), [({}, 3), ({"chase_turns": 1}, 1)])
def test_pursuit_holds_him_so_many_flights_and_the_next_gets_away(options, held):
    played = chase(arena(MAN, MAN, **options), held)
    assert status(played, 0) == "standing"
    assert status(chase(played, 1), 0) == "fled"


def test_only_flights_in_a_row_count():
    paused = turn(chase(arena(MAN, MAN), 3))
    assert status(chase(paused, 3), 0) == "standing"


def test_a_chase_of_zero_turns_has_no_limit():
    assert status(chase(arena(MAN, MAN, chase_turns=0), 12), 0) == "standing"
