"""H1 and the tables of numbers."""

import pytest
from pydantic import ValidationError

from tests.hyperborea.arena import (
    battle,
    bow,
    checked,
    each,
    man,
    play,
    side,
    weapon,
)


def sheet(**keys):
    return battle(man(**keys), man()).fighters[0].sheet


def test_what_is_not_given_takes_its_default():
    plain = sheet(weapons=[])
    assert (plain.ac, plain.dr, plain.mv, plain.fa, plain.dx) == (9, 0, 40, 0, 10)
    assert (plain.st_to_hit, plain.st_damage, plain.dx_to_hit) == (0, 0, 0)
    assert (plain.fists.wc, str(plain.fists.routine[0])) == (0, "1d2")


@pytest.mark.parametrize(
    ("scores", "to_hit", "damage", "test"),
    [
        ((3,), -2, -2, 1),
        ((4, 6), -1, -1, 1),
        ((7, 8), 0, -1, 2),
        ((9, 12), 0, 0, 2),
        ((13, 14), 0, 1, 3),
        ((15, 16), 1, 1, 3),
        ((17,), 1, 2, 4),
        ((18,), 2, 3, 5),
    ],
)
def test_attributes_follow_the_table(scores, to_hit, damage, test):
    for score in scores:
        one = sheet(st=score, dx=score)
        assert (one.st_to_hit, one.st_damage, one.strength_test) == (to_hit, damage, test)
        assert (9 - one.ac, one.dx_to_hit) == (to_hit, damage)


@pytest.mark.parametrize(("size", "wc", "test"), [("S", 1, 1), ("M", 2, 2), ("L", 3, 4)])
def test_claws_and_strength_go_by_size(size, wc, test):
    beast = sheet(size=size, weapons=[{"name": "Bite", "damage": "1d4", "natural": True}])
    assert (beast.weapons[0].wc, beast.strength_test) == (wc, test)


@pytest.mark.parametrize(
    ("hd", "dice", "fa", "sv"),
    [
        ("1/2", "1d4", 0, 17),
        ("¼", "1d2", 0, 17),
        (1, "1d8", 1, 16),
        ("2+1", "2d8+1", 2, 16),
        ("3−1", "3d8-1", 3, 15),
        ("3d10", "3d10", 3, 15),
        (15, "15d8", 12, 9),
    ],
)
def test_hit_dice_give_fa_and_sv(hd, dice, fa, sv):
    monster = sheet(hd=hd, hp=None)
    assert (str(monster.hit_dice), monster.fa, monster.sv) == (dice, fa, sv)


def test_hit_dice_are_rolled_for_each_fighter_and_give_at_least_one():
    played = play(battle(man(hp=None, hd="1-3", count=2), man()), (8, 1), rounds=0)
    assert each(played, "hp") == each(played, "full_hp") == [5, 1, 20]


def test_a_list_of_hp_makes_a_group():
    assert each(battle(man(hp=[7, 4, 9]), man()), "hp") == [7, 4, 9, 20]


def test_armour_shield_and_dx_make_the_ac_unless_it_is_stated():
    worn = {"armour": {"name": "Mail", "ac": 5, "dr": 1, "mv": 30}, "shield": "large", "dx": 15}
    assert (sheet(**worn).ac, sheet(**worn).dr, sheet(**worn).mv) == (2, 1, 30)
    assert sheet(**worn, ac=4).ac == 4
    assert sheet(armour=7, shield=True).ac == 6


def test_a_weapon_is_held_in_both_hands_when_both_are_free():
    sword = weapon(damage_two_handed="1d10")
    dice = [
        sheet(weapons=[sword], **k).weapons[0].melee_routine[0]
        for k in ({}, {"shield": 1}, {"off_hand": True})
    ]
    assert list(map(str, dice)) == ["1d10", "1d8", "1d8"]


def test_sides_start_the_distance_apart_or_at_their_own_places():
    assert each(battle(man(), man(), man(), distance=30), "at") == [0, 30, 60]
    assert each(battle(side(man(), man(at=-40), at=-10), man(), distance=30), "at") == [
        -10,
        -40,
        30,
    ]


def test_the_third_edition_sets_its_options_and_given_ones_win():
    def chosen(**options):
        rules = battle(man(), man(), **options).rules
        return (
            rules.naturals,
            rules.modifiers,
            rules.first_contact,
            rules.charge_ac,
            rules.disarm_penalty,
        )

    assert chosen() == (False, 0, False, 1, 2)
    assert (
        chosen(preset="third_edition")
        == chosen(
            naturals=True,
            modifiers="sum",
            first_strike="first_contact",
            charge_ac=2,
            disarm_penalty=4,
        )
        == (True, 2, True, 2, 4)
    )
    assert chosen(preset="third_edition", naturals=False)[0] is False


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"hp": None}, "give hp or hd"),
        ({"hd": "many"}, "is not HD"),
        ({"hp": [3, 4], "count": 3}, "one for each of the 3"),
        ({"hp_left": 21}, "no smaller"),
        ({"hp_left": 0}, "only a character"),
        ({"shield": 1, "off_hand": True}, "already holds a shield"),
        ({"weapons": [weapon(rate="4/3")]}, "is not a rate"),
        ({"weapons": [bow(ranges=[100, 50, 150])]}, "three ranges"),
        ({"spells": [{"name": "Nothing much"}]}, "has no damage"),
    ],
)
def test_a_sheet_that_makes_no_sense_is_refused(keys, cause):
    with pytest.raises(ValidationError, match=cause):
        checked(man(**keys))
