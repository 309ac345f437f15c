"""What a menu lists: every sensible action once, and a few moves of the many that are legal."""

import pytest

from secha.core.actions import DECLARATION
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import battle, bow, man, side, weapon
from tests.hyperborea.powers.test_magic import caster


def menu(fight, *verbs):
    return [action for action in fight.legal(DECLARATION, 0) if action.verb in verbs]


def moves(fight, verb=t.MOVE):
    return sorted(action.amount for action in menu(fight, verb))


def test_no_action_is_listed_twice():
    sorcerer = caster(damage="1") | {"potions": [{"name": "Salve", "healing": "1"}]}
    listed = battle([sorcerer, man(at=-9)], man(count=2), distance=30).legal(DECLARATION, 0)
    assert len(listed) == len(set(listed))


@pytest.mark.parametrize(("weapons", "item"), [([weapon(), bow()], 0), ([bow()], 1)])
def test_fists_are_listed_only_for_want_of_a_melee_weapon(weapons, item):
    assert {action.item for action in menu(battle(man(*weapons), man()), t.ATTACK)} == {item}


def test_only_a_melee_weapon_is_worth_drawing_in_advance():
    fight = battle(man(weapon(), bow(), weapon(4)), man())
    assert [action.item for action in menu(fight, t.DRAW_WEAPON)] == [2]


@pytest.mark.parametrize(
    ("fighter", "enemy_mv", "farthest"),
    [
        (caster(damage="1"), 30, 65),
        (man(potions=[{"name": "Salve", "healing": "1"}]), 30, 65),
        (man(bow()), 40, 85),
        (man(bow()), 30, 125),  # a faster shooter allows for two charges running
    ],
)
def test_one_with_a_use_for_distance_may_fall_back_from_a_charge(fighter, enemy_mv, farthest):
    assert moves(battle(fighter, man(mv=enemy_mv), distance=farthest)) == [-80, -40, 40]
    assert moves(battle(fighter, man(mv=enemy_mv), distance=farthest + 1)) == [40]


def test_a_swordsman_is_offered_only_the_way_forward():
    assert moves(battle(man(), man(), distance=60)) == [40]


def test_h29_he_withdraws_half_his_mv_away_from_the_enemy_even_if_he_could_not_flee():
    assert moves(battle(man(), [man(at=5), man(at=60)]), t.WITHDRAW) == [-20]
    assert moves(battle(side(man(), cornered=True), man()), t.WITHDRAW) == [-20]


def test_h29_with_an_enemy_on_his_own_spot_he_withdraws_the_way_that_he_would_flee():
    fight = battle(man(), side(man(), at=90), side(man(at=0), at=-30))
    assert moves(fight, t.WITHDRAW) == [-20]
