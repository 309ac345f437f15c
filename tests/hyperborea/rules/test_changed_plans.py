"""H7: an order whose target has fallen or moved by the time that it is carried out."""

import pytest

from secha.core.actions import (
    NOBODY,
    PLAINLY,
    Action,
)
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    HIT,
    MISS,
    WATCHFUL,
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
    lost,
    man,
    move,
    paused,
    play,
    shoot,
    weapon,
)
from tests.hyperborea.powers.test_magic import caster

FRAIL = man(hp=1)
KILL = HIT, 1


def test_with_nobody_else_in_reach_the_attack_is_lost_and_the_log_says_why():
    orders = attack(0, 2), attack(1, 2)
    dead = play(battle(man(count=2), [FRAIL, man(at=50)]), (*A_FIRST, *KILL), *orders)
    hero = FRAIL | {"character": True}
    senseless = play(battle(man(count=2), [hero, man(at=50)]), (*A_FIRST, *KILL), *orders)
    assert lost(dead) + lost(senseless) == [(1, "target_gone"), (1, "no_target")]


def test_a_second_attack_left_without_a_target_is_not_called_lost():
    fight = battle(man(weapon(rate="2/1")), [FRAIL, man(at=50)])
    assert not lost(play(fight, (*A_FIRST, *KILL), attack(0, 1)))


def test_he_may_turn_on_one_who_is_already_unconscious():
    fight = battle(man(count=2), [FRAIL, man(character=True, hp_left=0), man()])
    orders = attack(0, 2), attack(1, 2), attack(1, 3)
    assert blows(play(fight, (*A_FIRST, *KILL, MISS), *orders)) == [(0, 2), (1, 3)]


def shot_down_first(*enemies, orders, faces=()):
    fight = battle([man(bow()), man()], [FRAIL, *enemies], distance=30)
    return play(fight, (*A_FIRST, *KILL, *faces), shoot(0, 2), charge(1, 2), *orders)


def test_a_charger_whose_target_falls_may_walk_up_to_another():
    played = shot_down_first(man(), orders=[attack(1, 3, verb=t.MOVE_AND_ATTACK)], faces=[MISS])
    assert (played.all(events.Moved)[0].how, played.all(events.Attacked)[1].manner) == (
        "move",
        "attack",
    )


@pytest.mark.parametrize("target", [2, NOBODY])
def test_a_charge_is_lost_if_only_the_routed_are_left(target):
    fight = given(battle([man(bow()), man()], [FRAIL, man(mv=0)], distance=30), 3, "routed")
    played = play(fight, (*A_FIRST, *KILL), shoot(0, 2), charge(1, target))
    assert (lost(played), each(played, "at")[1]) == ([(1, "no_target")], 0)


@pytest.mark.parametrize(
    ("feet", "place", "manners"), [(-5, 20, ["charge"]), (-6, 19, ["attack"]), (56, 80, [])]
)
def test_a_charger_does_as_much_as_he_can_if_the_enemy_has_moved(feet, place, manners):
    fight = by_steps(man(), man(bow(), mv=abs(feet)), distance=30)
    faces = (*A_FIRST, *[MISS] * len(manners))
    played = play(fight, faces, charge(0, 1), move(1, feet))
    assert [event.manner for event in played.all(events.Attacked)] == manners
    assert (each(played, "at")[0], lost(played)) == (place, [])


def test_a_charger_who_has_been_caught_in_a_melee_stays_where_he_is():
    fight = by_steps(man(), [man(), man(at=-30)], distance=30)
    played = play(fight, A_FIRST, charge(0, 1), Action(t.CLOSE, 2, 0))
    assert (each(played, "at")[0], len(played.all(events.Moved))) == (0, 1)


def test_a_mover_goes_as_far_as_he_can_and_not_at_all_once_engaged():
    fight = by_steps(man(), man(), distance=60)
    assert each(play(fight, B_FIRST, move(1, -40), move(0, 40)), "at") == [15, 20]
    caught = play(fight, B_FIRST, Action(t.CLOSE, 1, 0), move(0, 40))
    assert (each(caught, "at"), lost(caught)) == ([0, 5], [(0, "in_melee")])
    mirrored = play(fight, A_FIRST, move(0, 40), move(1, -40))
    assert each(mirrored, "at") == [40, 45]


def test_one_who_moves_to_shoot_moves_though_his_target_has_fallen():
    run_and_shoot = Action(t.MOVE_AND_SHOOT, 1, 2, 0, PLAINLY, 40)
    fight = battle(man(bow(), count=2), [FRAIL, man(at=300)], distance=60)
    played = play(fight, (*A_FIRST, *KILL), shoot(0, 2), run_and_shoot)
    assert each(played, "at")[1] == 40


def test_h30_a_spell_may_be_turned_on_another_and_centred_anew():
    fight = battle(
        [man(bow()), caster(damage="1", area=20)], [FRAIL, man(), man(at=50)], distance=30
    )
    played = play(fight, (*A_FIRST, *KILL), shoot(0, 2), cast(1, 2), cast(1, 3, amount=10))
    assert each(played, "hp")[3:] == [19, 19]


def test_h30_with_nobody_to_turn_it_on_it_is_kept():
    fight = battle([man(bow()), caster(damage="1")], [FRAIL, man(at=300)], distance=30)
    played = play(fight, (*A_FIRST, *KILL), shoot(0, 2), cast(1, 2))
    assert lost(played) == [(1, "target_gone")]


def test_h30_a_potion_for_one_who_has_died_is_kept():
    healer = man(potions=[{"name": "Salve", "healing": "1"}])
    fight = by_steps([healer, FRAIL], man())
    played = play(fight, (*A_FIRST, *KILL), Action(t.DRINK, 0, 1, 0), attack(2, 1))
    assert lost(played) == [(0, "target_gone")]


def test_closing_with_no_one_in_particular_makes_for_the_nearest():
    fight = battle(man(), [man(at=-40), man(at=60)])
    assert each(play(fight, A_FIRST, Action(t.CLOSE, 0)), "at")[0] == -35


def test_one_killed_before_his_moment_is_not_said_to_lose_his_action():
    fight = by_steps(man(), [FRAIL, man()])
    assert lost(play(fight, (*A_FIRST, *KILL), attack(0, 1), attack(1, 0))) == []


def test_a_charger_who_is_caught_in_a_melee_and_whose_target_falls_may_strike_who_caught_him():
    fight = by_steps([man(), man(bow(), at=-50)], [FRAIL, man()], distance=30)
    orders = charge(0, 2), attack(0, 3), shoot(1, 2), Action(t.CLOSE, 3, 0)
    assert blows(play(fight, (*A_FIRST, *KILL, MISS), *orders)) == [(1, 2), (0, 3)]


def test_a_charger_whose_target_falls_after_the_run_charges_the_next():
    fight = paused(battle(man(), man(count=2), distance=30), A_FIRST, charge(0, 1))
    played = finish(given(fight, 1, "dead"), (HIT, 3), attack(0, 2))
    assert each(played, "hp")[2] == 20 - (3 + 2)


def test_a_charge_at_no_one_in_particular_spares_one_who_falls_asleep_before_it_lands():
    fight = given(battle(man(), man(count=3), distance=30), 3, "dead")
    fight = paused(fight, A_FIRST, charge(0, NOBODY))
    assert blows(finish(given(fight, 1, "asleep"))) == []


def test_h9_a_run_that_falls_short_is_still_his_action():
    fight = by_steps(man(weapon(4)), [man(bow()), man(at=60, mv=60)], distance=30)
    orders = attack(0, 1, verb=t.MOVE_AND_ATTACK), move(1, 40), attack(2, 0, verb=t.MOVE_AND_ATTACK)
    played = play(fight, (*A_FIRST, MISS), *orders, otherwise=WATCHFUL)
    assert attackers(played) == [2]
