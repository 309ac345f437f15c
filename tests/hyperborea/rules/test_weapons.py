"""H12-H14, H24: what an attack uses up, and what `plain` then does."""

from secha.core.actions import DECLARATION, NOBODY
from secha.hyperborea.model import events
from tests.hyperborea.arena import (
    A_FIRST,
    HIT,
    MISS,
    PLAIN,
    attack,
    attackers,
    battle,
    bow,
    each,
    man,
    override,
    play,
    shoot,
    side,
    weapon,
    why_not,
)


def plan(fight, who=0):
    action = PLAIN.choose(getattr(fight, "fight", fight), DECLARATION, who, NOBODY)
    return action.verb.name, action.target


def test_h12_cover_counts_against_the_shot():
    fight = battle(man(bow()), side(man(), cover=2), distance=30)
    assert not play(fight, (*A_FIRST, 12), shoot(0, 1)).one(events.Attacked).hit


def test_h13_a_thrown_weapon_does_its_one_handed_damage_and_takes_no_readied_arrow():
    spear = weapon(damage="1d6", damage_two_handed="1d8", ranges=[40, 50, 60])
    fight = battle(man(spear, bow(), arrows_ready=2), man(), distance=30)
    played = play(play(fight, A_FIRST), (*A_FIRST, HIT, 1), shoot(0, 1))
    assert (played.one(events.Damaged).dice, each(played, "arrows_ready")[0]) == ("1d6", 2)


def test_h24_a_single_readied_arrow_speeds_up_the_round():
    fight = play(battle(man(bow(), arrows_ready=1), man(), distance=30), A_FIRST)
    assert len(attackers(play(fight, (*A_FIRST, MISS, MISS), shoot(0, 1)))) == 2


def test_h14_only_a_slow_weapon_makes_him_rest():
    fight = battle(man(weapon(), weapon(rate="1/2")), man())
    assert why_not(play(fight, (*A_FIRST, MISS), attack(0, 1)), attack(0, 1, item=1)) is None


def test_h12_an_empty_bow_is_still_in_his_hand():
    played = play(battle(man(bow(ammunition=1)), man(), distance=30), (*A_FIRST, MISS), shoot(0, 1))
    assert each(played, "in_hand")[0] == 0


def test_plain_names_only_a_last_enemy_and_waits_when_it_can_do_nothing():
    assert [plan(battle(man(), man(count=count))) for count in (1, 2)] == [
        ("attack", 1),
        ("attack", NOBODY),
    ]
    assert plan(battle(man(bow()), man(), distance=200)) == ("close", 1)
    assert plan(battle(man(mv=0), man(), distance=30)) == ("wait", NOBODY)
    swung = play(battle(man(weapon(rate="1/2")), man()), (*A_FIRST, MISS), attack(0, 1))
    assert plan(swung) == ("wait", NOBODY)
    override(swung, "place", who=1, at=30)
    assert plan(swung) == ("close", 1)
