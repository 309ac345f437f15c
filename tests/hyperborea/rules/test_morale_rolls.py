"""H28: the option `morale_roll`."""

import pytest

import secha
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.events import MoraleChecked
from tests.hyperborea.arena import B_FIRST, RULES, battle, finish, man, paused, play, side

HOLDS, FAILS = (1, 1), (6, 6)


def daunted(morale_roll):
    crowd = [man(name="Orc", ml=7, count=2), man(name="Imp", ml=7), man(name="Orc", ml=7, at=50)]
    return battle(side(man(), fortified=True), crowd, distance=30, morale_roll=morale_roll)


@pytest.mark.parametrize(
    ("morale_roll", "rolls", "routed"),
    [
        ("side", 1, [1, 2, 3, 4]),
        ("kind", 2, [1, 2, 4]),
        ("band", 2, [1, 2, 3]),
        ("fighter", 4, [1]),
    ],
)
def test_only_those_who_share_the_roll_that_fails_are_routed(morale_roll, rolls, routed):
    played = play(daunted(morale_roll), [*B_FIRST, *FAILS, *HOLDS * (rolls - 1)])
    assert [one.id for one in played.fight.fighters if one.has(t.ROUTED)] == routed
    assert {check.triggers for check in played.all(MoraleChecked)} == {("strong_position",)}
    assert not any(one.checked for one in played.fight.fighters)


def test_a_fight_saved_in_the_midst_of_the_rolls_goes_on_with_the_rest():
    fight = RULES.load(RULES.dump(paused(daunted("fighter"), [*B_FIRST, *HOLDS, *HOLDS])))
    played = finish(fight, [*FAILS, *HOLDS])
    assert [one.id for one in played.fight.fighters if one.has(t.ROUTED)] == [3]


@pytest.mark.parametrize(
    ("morale_roll", "all_run"), [("side", 15 / 36), ("fighter", (15 / 36) ** 2)]
)
def test_the_exact_chance_that_all_run(morale_roll, all_run):
    rooted = {"name": "Keep", "surprise": 0, "fortified": True, "fighters": [man(mv=0)]}
    crowd = {"name": "Crowd", "surprise": 0, "fighters": [man(ml=7, count=2)]}
    options = {"morale_roll": morale_roll, "round_limit": 3}
    given = {"rules": "hyperborea", "distance": 900, "options": options, "sides": [rooted, crowd]}
    keep = secha.odds(given, method="exact", tactics="plain").sides[0]
    assert keep.win == keep.by_rout == pytest.approx(all_run)
