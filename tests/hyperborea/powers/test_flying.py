"""H43: flight."""

from secha.hyperborea.ground.flight import set_aloft
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    HIT,
    MISS,
    RULES,
    attack,
    battle,
    blows,
    bow,
    cast,
    charge,
    each,
    given,
    lay,
    man,
    move,
    override,
    play,
    shoot,
    weapon,
    why_not,
)

BAT = man(mv=10, fly=60)


def test_a_flier_uses_his_flying_mv_and_passes_over_enemies():
    fight = battle(BAT, [man(at=30), man(at=100)])
    assert each(play(fight, (*A_FIRST, MISS), charge(0, 2)), "at")[0] == 95


def test_aloft_he_can_be_shot_but_not_reached_and_bars_nobodys_way():
    fight = battle([BAT | {"at": 20}, man()], man(weapon(), bow(), at=40))
    assert (why_not(fight, charge(2, 0)), why_not(fight, shoot(2, 0, 1))) == ("in_the_air", None)
    assert each(play(fight, (*B_FIRST, MISS), charge(2, 1)), "at")[2] == 5


def test_one_who_walks_under_him_is_in_no_melee_until_he_swoops():
    played = play(battle(BAT, man(), distance=40), B_FIRST, move(1, -40))
    assert {why_not(played, attack(0, 1)), why_not(played, attack(1, 0))} == {"in_the_air"}
    swoop = attack(0, 1, verb=t.MOVE_AND_ATTACK)
    assert blows(play(played, (*A_FIRST, MISS, MISS), swoop, attack(1, 0))) == [(0, 1), (1, 0)]


def test_he_is_out_of_reach_again_once_his_melee_is_over():
    fight = battle(BAT, [man(hp=1, at=5), man(at=40)])
    assert why_not(fight, attack(1, 0)) is None
    assert why_not(play(fight, (*A_FIRST, HIT, 1), attack(0, 1)), charge(2, 0)) == "in_the_air"


def test_another_flier_can_come_at_him():
    played = play(battle(BAT, BAT, distance=40), (*A_FIRST, MISS, MISS), charge(0, 1), attack(1, 0))
    assert len(blows(played)) == 2


def test_he_is_never_hemmed_in():
    for runner, status in ((BAT, "routed"), (man(), "surrendered")):
        fight = given(battle(runner, [man(at=-30), man(at=30)]), 0, "routed")
        assert RULES.standing(fight, 0)["status"] == status


def test_the_stunned_come_down():
    assert why_not(given(battle(BAT, man(), distance=40), 0, "stunned"), charge(1, 0)) is None


def test_he_stays_down_while_he_is_hindered_or_holds_somebody():
    prone = given(battle(BAT, man(), distance=40), 0, "prone")
    holding = lay(battle(man(), BAT, distance=40), 0, by=1, holds=True).fight
    set_aloft(holding, holding.fighters[1], False)
    assert not play(prone, A_FIRST).fight.fighters[0].has(t.ALOFT)
    assert not play(holding, (*A_FIRST, 6)).fight.fighters[1].has(t.ALOFT)


def test_he_stays_up_though_blinded_and_comes_down_when_he_can_fly_no_more():
    fight = given(battle(BAT, man(), distance=40), 0, "blind")
    assert why_not(fight, charge(1, 0)) == "in_the_air"
    override(fight, "clear", who=0, condition="flying")
    assert why_not(fight, charge(1, 0)) is None


def test_aloft_he_neither_touches_an_enemy_nor_is_touched_but_other_spells_find_him():
    touch, bolt = ({"name": name, "damage": "1", "range": n} for name, n in (("A", 5), ("B", 6)))
    spells = {"spells": [touch, bolt, {"name": "C", "healing": "1"}]}
    played = play(battle(BAT | spells, man(**spells), distance=40), B_FIRST, move(1, -40))
    assert {why_not(played, cast(0, 1)), why_not(played, cast(1, 0))} == {"in_the_air"}
    assert {why_not(played, cast(1, 0, 1)), why_not(played, cast(0, 0, 2))} == {None}
