"""H27, H28."""

import pytest

from secha.core.actions import Action
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    HIT,
    MISS,
    PLAIN,
    Idle,
    attack,
    attackers,
    battle,
    cast,
    each,
    given,
    man,
    override,
    play,
    side,
    statuses,
    weapon,
)

HOLD, BREAK = (3, 4), (4, 4)


def troop(count=5, **keys):
    return man(**{"hp": 4, "ml": 7, "count": count} | keys)


def slay(fight, *who):
    for one in who:
        override(fight, "set", who=one, condition="dead")
    return fight


def triggers(fight, roll=HOLD):
    played = play(fight, (*A_FIRST, *roll))
    return played, [event.triggers for event in played.all(events.MoraleChecked)]


def test_the_first_death_and_half_dead_fire_once_each():
    played, fired = triggers(slay(battle(man(), troop(6)), 1))
    assert fired == [("first_death",)]
    for who, expected in ((2, []), (3, [("half_dead",)]), (4, [])):
        played, fired = triggers(slay(played, who), HOLD if expected else ())
        assert fired == expected


def test_one_roll_serves_all_triggers_since_the_last():
    fight = slay(battle(man(), [troop(1, leader=True), troop(1)]), 1)
    assert triggers(fight)[1] == [("leader_killed", "first_death", "half_dead")]


def test_those_immune_to_fear_never_check():
    assert triggers(slay(battle(man(), troop(immune=["fear"])), 1), ())[1] == []


def test_zero_hp_counts_as_dead():
    fight = battle(man(), troop(character=True))
    override(fight, "damage", who=1, amount=4)
    assert triggers(fight)[1] == [("first_death",)]


def test_a_terrible_spell_daunts_the_enemy_but_not_the_casters_side():
    caster = man(ml=7, spells=[{"name": "Doom", "damage": "1", "terrible": True}], count=2)
    played = play(battle(caster, troop()), (*A_FIRST, *HOLD, *A_FIRST), cast(0, 2), rounds=2)
    assert played.one(events.MoraleChecked).triggers == ("terrible_sorcery",)


def test_a_fortified_side_daunts_its_enemies_once():
    played, fired = triggers(battle(side(troop(), fortified=True), troop()))
    assert (fired, played.one(events.MoraleChecked).side) == ([("strong_position",)], 1)
    assert triggers(played, ())[1] == []


def wounded(fight, who, amount):
    override(fight, "damage", who=who, amount=amount)
    return fight


def test_half_hp_concerns_one_fighter_once():
    played, fired = triggers(wounded(battle(man(), troop()), 1, 1), ())
    assert fired == []
    assert statuses(triggers(wounded(played.fight.copy(), 1, 1), BREAK)[0])[1:3] == [
        "routed",
        "able",
    ]
    played, fired = triggers(wounded(played, 1, 1))
    assert fired == [("half_hp",)]
    assert triggers(wounded(played, 1, 1), ())[1] == []


@pytest.mark.parametrize(
    ("enemy", "checks"), [(troop(2), False), (troop(1), True), (troop(2, leader=True), True)]
)
def test_half_hp_may_concern_only_the_lone_or_the_leader(enemy, checks):
    fight = wounded(battle(man(), enemy, half_hp="lone_or_leader"), 1, 2)
    assert triggers(fight, HOLD if checks else ())[1] == [("half_hp",)] * checks


def test_half_hp_may_sum_the_side():
    played, fired = triggers(wounded(battle(man(), troop(2), half_hp="side"), 1, 3), ())
    assert fired == []
    assert statuses(triggers(wounded(played, 2, 1), BREAK)[0])[1:] == ["routed", "routed"]


def test_the_roll_is_compared_with_each_ml_and_those_without_never_check():
    fight = battle(side(man(), fortified=True), [troop(1, ml=7), troop(1, ml=8), man()])
    played, _ = triggers(fight, BREAK)
    check = played.one(events.MoraleChecked)
    assert (check.held, check.failed) == (((2, 8),), ((1, 7),))
    assert statuses(played)[1:] == ["routed", "able", "able"]


def test_nothing_changes_until_the_check_is_rolled():
    fight = battle(man(), troop())
    played = play(fight, (*B_FIRST, HIT, 8), attack(0, 1))
    assert statuses(played)[2] == "able"
    assert statuses(triggers(played, BREAK)[0])[2] == "routed"


def test_nobody_checks_whose_able_enemies_are_all_routed():
    fight = given(slay(battle(man(), troop()), 1), 0, "routed")
    assert play(fight, B_FIRST).all(events.MoraleChecked) == []


def test_the_routed_never_attack_again_and_run_with_their_next_action():
    fight = battle(side(man(), fortified=True), troop(1), distance=30)
    played = play(fight, (*B_FIRST, *BREAK), Action(t.DODGE, 0), otherwise=PLAIN)
    assert (each(played, "at"), attackers(played)) == ([0, 110], [])


def test_one_who_has_struck_first_runs_only_in_the_next_round():
    fight = battle(side(man(), fortified=True), man(weapon(4), ml=7))
    played = play(fight, (*A_FIRST, MISS, MISS, *BREAK), otherwise=PLAIN)
    assert (statuses(played)[1], each(played, "at")) == ("routed", [0, 0])
    assert each(play(played, A_FIRST), "at") == [0, 80]


@pytest.mark.parametrize(
    ("places", "keys", "status"),
    [
        ((-9, 9), {}, "surrendered"),
        ((0, 9), {}, "routed"),
        ((-9, 0), {}, "routed"),
        ((9, 9), {"cornered": True}, "surrendered"),
    ],
)
def test_he_surrenders_if_cornered_or_with_enemies_on_both_sides(places, keys, status):
    fight = battle(side(*[man(at=at) for at in places], fortified=True), side(troop(1), **keys))
    assert statuses(triggers(fight, BREAK)[0])[2] == status


def test_he_surrenders_if_pinned():
    fight = given(battle(side(man(), fortified=True), troop(1)), 1, "pinned")
    assert statuses(triggers(fight, BREAK)[0]) == ["able", "surrendered"]


def test_a_runner_who_is_cut_off_surrenders():
    fight = given(battle([man(), man()], man(), distance=5), 2, "routed")
    override(fight, "place", who=1, at=50)
    assert statuses(play(fight, A_FIRST))[2] == "surrendered"


def test_a_leaders_death_alone_is_a_trigger():
    checked_once, _ = triggers(slay(battle([troop(), troop(1, leader=True)], man()), 0))
    assert triggers(slay(checked_once.fight, 5))[1] == [("leader_killed",)]


def test_the_log_names_half_hp_beside_a_trigger_of_the_whole_side():
    fight = slay(battle(troop(), man()), 0)
    override(fight, "damage", who=1, amount=2)
    assert triggers(fight)[1] == [("first_death", "half_hp")]


def test_a_trigger_lapses_while_the_enemy_is_routed_and_does_not_return_when_he_rallies():
    fight = given(slay(battle(troop(), man(mv=0)), 0), 5, "routed")
    lapsed = play(fight, A_FIRST)
    override(lapsed, "clear", who=5, condition="routed")
    assert triggers(lapsed.fight, roll=())[1] == []


def test_one_who_drops_to_half_while_helpless_does_not_check_for_it_later():
    fight = given(battle(troop(), man()), 0, "held")
    override(fight, "damage", who=0, amount=2)
    override(fight, "clear", who=0, condition="held")
    assert triggers(fight, roll=())[1] == []


@pytest.mark.parametrize(("other", "fired"), [(10, True), (11, False)])
def test_the_fallen_add_nothing_to_a_sides_hp_and_take_nothing_from_it(other, fired):
    fight = battle([man(hp=10, character=True), man(hp=other, ml=7)], man(count=2), half_hp="side")
    override(fight, "damage", who=0, amount=2)
    orders = attack(2, 0), attack(3, 0), attack(3, 0)  # the second insists, once he has fallen
    played = play(fight, (*B_FIRST, HIT, 8, HIT, 1, *HOLD), *orders)
    assert ("half_hp" in played.one(events.MoraleChecked).triggers) == fired


def test_nor_do_those_who_had_fallen_before():
    fallen = man(hp=4, hp_left=0, character=True)
    fight = battle([fallen, man(hp=10, ml=7)], man(), half_hp="side")
    played = play(fight, (*B_FIRST, HIT, 3, *HOLD), attack(2, 1))
    assert played.one(events.MoraleChecked).triggers == ("half_hp",)


@pytest.mark.parametrize(("damage", "roll"), [(3, ()), (4, HOLD)])
def test_a_sides_half_is_that_of_the_hit_dice_as_they_fell(damage, roll):
    fight = battle(man(hp=None, hd="1", ml=7), man(), half_hp="side")
    played = play(fight, (8, *B_FIRST, HIT, damage, *roll), attack(1, 0))
    assert len(played.all(events.MoraleChecked)) == (damage == 4)


def test_the_routed_are_not_asked_what_they_do_and_their_allies_do_not_run_with_them():
    class Unrouted(Idle):
        def choose(self, fight, ask, who, other):
            assert who != 0
            return super().choose(fight, ask, who, other)

    fight = given(battle(man(count=2), man(), distance=30), 0, "routed")
    played = play(fight, A_FIRST, otherwise=Unrouted())
    assert each(played, "at") == [-80, 0, 30]
