"""H30: whom a spell touches, and in which order."""

import pytest

from secha.core.actions import (
    Action,
)
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    HIT,
    attack,
    battle,
    each,
    given,
    man,
    play,
    statuses,
    weapon,
)
from tests.hyperborea.powers.test_magic import caster, zap


def victims(spell, enemies, *faces, target=1, conditions=()):
    fight = battle(caster(**spell), enemies, distance=30)
    for who, condition in conditions:
        given(fight, who, condition)
    return zap(fight, *faces, target=target).one(events.SpellCast).victims


@pytest.mark.parametrize("shape", [{"area": 1}, {"line": 1}])
def test_the_smallest_area_or_line_still_spreads(shape):
    assert victims({"damage": "1"} | shape, man(count=2)) == (1, 2)


def test_a_line_runs_from_the_target_away_from_the_caster_and_passes_over_the_dead():
    enemies = [man(), man(at=29), man(at=40), man(at=41), man(at=35)]
    assert victims({"damage": "1", "line": 10}, enemies, conditions=[(5, "dead")]) == (1, 3)


def test_a_line_never_strikes_its_caster():
    assert zap(battle(caster(damage="1", line=10), man())).one(events.SpellCast).victims == (1,)


def test_an_area_about_the_caster_catches_those_beside_him():
    played = zap(battle(caster(damage="1", range=0, area=10, affects="enemies"), man()), target=0)
    assert each(played, "hp") == [20, 19]


def test_a_spell_on_himself_alone_goes_no_further():
    fight = battle([caster(range=0, targets=2, bonus={"ac": 1}), man()], man())
    assert zap(fight, target=0).one(events.SpellCast).victims == (0,)


def test_several_targets_are_the_one_named_and_the_nearest_in_range_on_whom_it_would_tell():
    enemies = [man(count=3), man(immune=["held"]), man(at=100), man(at=101)]
    asleep = [(1, "asleep"), (2, "asleep")]
    assert victims({"condition": "held", "targets": 9}, enemies, conditions=asleep) == (1, 3, 5)


def test_hit_dice_are_not_wasted_on_the_helpless_or_the_immune_and_under_one_counts_a_half():
    sleep = {"condition": "asleep", "hit_dice": "1d4", "area": 10}
    enemies = [
        man(hd="1/2"),
        man(hd="1/2", immune=["asleep"]),
        man(hd="1/2", count=2),
        man(hd=1, count=2),
    ]
    assert victims(sleep, enemies, 2, conditions=[(1, "held")]) == (3, 4, 5)


@pytest.mark.parametrize(
    ("limit", "victim", "held"),
    [
        ({"max_hd": 4}, {"hd": 4}, True),
        ({"max_hd": 4}, {"hd": 5}, False),
        ({}, {"size": "L"}, True),
    ],
)
def test_a_spell_spares_only_those_whom_it_names(limit, victim, held):
    played = zap(battle(caster(condition="held", **limit), man(**victim)))
    assert played.fight.fighters[1].has(t.HELD) == held


@pytest.mark.parametrize("more", [{"healing": "1"}, {"bonus": {"ac": 1}}])
def test_immunity_to_its_condition_does_not_stop_the_rest_of_it(more):
    fight = battle(caster(condition="invisible", **more) | {"immune": ["invisible"]}, man())
    assert not zap(fight, target=0).all(events.Unharmed)


def test_the_slain_take_no_condition_and_need_no_save():
    spell = caster(damage="30", condition="blind", duration="1d4")
    assert each(zap(battle(spell, man())), "conditions")[1] == t.DEAD
    sting = man(weapon(on_hit={"condition": "held", "save": "death"}))
    assert statuses(play(battle(sting, man(hp=1)), (*A_FIRST, HIT, 1), attack(0, 1)))[1] == "dead"


def test_no_duration_is_rolled_for_a_condition_that_cannot_take_hold():
    spell = caster(damage="1", condition="blind", duration="1d4")
    assert each(zap(battle(spell, man(immune=["blind"]))), "hp") == [20, 19]


def test_death_by_a_spell_leaves_no_hp():
    assert each(zap(battle(caster(condition="dead"), man())), "hp") == [20, 0]


def test_h27_terrible_sorcery_shakes_the_enemy_alone_and_other_sorcery_nobody():
    for terrible, faces, sides in ((True, (1, 1), [1]), (False, (), [])):
        fight = battle([caster(damage="1", terrible=terrible), man(ml=7)], man(ml=7))
        played = zap(fight, *faces, target=2)
        checks = played.all(events.MoraleChecked) + play(played, A_FIRST).all(events.MoraleChecked)
        assert [check.side for check in checks] == sides


def test_a_potion_is_one_draught():
    fight = battle(man(hp_left=1, potions=[{"name": "Salve", "healing": "2", "uses": 2}]), man())
    assert each(play(fight, A_FIRST, Action(t.DRINK, 0, 0, 0)), "hp")[0] == 3


@pytest.mark.parametrize(("shape", "aim"), [({"area": 1}, 0), ({"line": 1}, 1)])
def test_the_smallest_area_or_line_may_start_from_the_caster(shape, aim):
    fight = battle(caster(damage="1", range=0, affects="enemies", **shape), man())
    assert zap(fight, target=aim).one(events.SpellCast).victims == (1,)


def test_a_spell_of_one_target_takes_the_one_named_and_not_the_weakest():
    spell = {"condition": "asleep", "hit_dice": "1d8", "targets": 1}
    assert victims(spell, [man(hd="3"), man(hd="1")], 8) == (1,)
