"""Temperaments, retreats, and keeping one's distance."""

import pytest

from secha.core.actions import DECLINE
from secha.core.fight import FLED, Referee
from secha.core.sampling import Sampler
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Lasting
from secha.hyperborea.rules.conditions import gain
from secha.hyperborea.rules.hit_points import hurt, kill
from tests.hyperborea import arena
from tests.hyperborea.muster import SEASONED, advised, man, mustered, outcomes

VICTIMS = [man("Knight", "Two-handed sword", hp=8), man("Page", "Dagger", hp=6), man("Ox", hp=30)]
RIDERS = [{"like": "Archer", "count": 2, "mv": 60, "mounted": True}]


def theirs(ours, them, distance=0, **side):
    return advised(mustered(ours, them, distance, side), 1)


@pytest.mark.parametrize(
    ("temperament", "victims"),
    [("veteran", {"Knight"}), ("beast", {"Page"}), ("mindless", {"Knight", "Page", "Ox"})],
)
def test_each_temperament_picks_its_own_victims(temperament, victims):
    told = theirs(VICTIMS, [man(count=3, temperament=temperament)])
    assert {one.partition(" → ")[2] for one in told} == victims


def test_a_sides_temperament_replaces_its_fighters():
    assert theirs([man()], ["Skeleton"], 40) == ["close in → Man"]
    assert theirs([man()], ["Skeleton"], 40, temperament="veteran")[0].startswith("charge")


@pytest.mark.parametrize("temperament", ["mindless", "beast"])
def test_only_a_veteran_uses_styles_and_looks_away(temperament):
    fight = mustered(
        [man(temperament=temperament)], [man("Foe", ac=-1, powers=["Petrifying gaze"])]
    )
    assert advised(fight) == ["attack: Long sword → Foe"]
    assert SEASONED.choose(fight, t.AVERTING, 0, 1).verb is DECLINE


def test_the_mindless_make_for_the_nearest_and_not_the_first():
    assert theirs([man("Far"), man("Near", at=80)], ["Zombie"], 100)[0].endswith("Near")


def test_the_mindless_strike_the_same_whether_or_not_the_dead_are_still_listed():
    with_the_dead = mustered([man("Dead"), *VICTIMS], ["Zombie", "Zombie"])
    kill(with_the_dead, Referee(), with_the_dead.fighters[0])
    assert advised(with_the_dead, 1) == theirs(VICTIMS, ["Zombie", "Zombie"])


def test_a_mindless_one_who_was_ordered_to_cast_seeks_no_other_victim():
    zap = {"name": "Zap", "range": 99, "damage": "1"}
    ours = [arena.man(arena.bow()), arena.man(temperament="mindless", spells=[zap])]
    fight = arena.battle(ours, arena.man(count=2, hp=1, ml=12), distance=30)
    orders = arena.shoot(0, 2), arena.cast(1, 2)
    fight = arena.paused(fight, (*arena.A_FIRST, arena.HIT, 1), *orders, otherwise=SEASONED)
    assert [fighter.hp for fighter in fight.fighters[2:]] == [0, 1]


def test_a_beast_breathes():
    assert "Icy breath" in theirs([man(count=3)], ["Winter wolf"], 10)[0]


@pytest.mark.parametrize(("order", "losses"), [("first_loss", 1), ("half_strength", 2)])
def test_a_side_retreats_when_it_was_told_to(order, losses):
    fight = mustered([man()], [man("Foe", count=4)], 0, {"retreat": order})
    for fallen in range(losses):
        assert "flee" not in advised(fight, 1)
        kill(fight, Referee(), fight.fighters[1 + fallen])
    assert set(advised(fight, 1)) == {"flee"}


def test_a_lone_fighters_half_strength_is_half_his_hp():
    fight = mustered([man()], [man("Foe")], 0, {"retreat": "half_strength"})
    hurt(fight, Referee(), fight.fighters[1], 4)
    assert advised(fight, 1) != ["flee"]
    hurt(fight, Referee(), fight.fighters[1], 1)
    assert advised(fight, 1) == ["flee"]


def test_one_who_cannot_harm_his_enemy_gets_away():
    sampler = Sampler(mustered(["Fighter"], ["Wraith"], 30), [SEASONED] * 2, 1)
    assert [sampler.play(number).fate(0) for number in range(10)] == [FLED] * 10


@pytest.mark.parametrize(
    ("them", "side"),
    [
        ([man()], {"retreat": "never"}),
        ([man()], {"cornered": True}),
        ([man(temperament="mindless")], {}),
        ([man(), man("Mage", spells=["Magic missile"])], {}),
        ([man(immune="plain weapons")], {}),
    ],
)
def test_he_stays_if_he_must_or_has_a_hope_or_nothing_to_fear(them, side):
    assert "flee" not in theirs([man("Shade", immune="plain weapons")], them, **side)


def test_a_veteran_lets_the_fleeing_go_and_a_beast_does_not():
    for temperament, verb in (("veteran", "wait"), ("beast", "charge")):
        fight = mustered([man(temperament=temperament)], [man("Foe")], 60)
        gain(fight, Referee(), fight.fighters[1], t.FLEEING)
        assert advised(fight)[0].startswith(verb)


def test_faster_shooters_keep_their_distance():
    assert advised(mustered(RIDERS, ["3 Zombie"], 60))[0].startswith("move and shoot 60 ft back")
    assert outcomes(mustered(RIDERS, ["3 Zombie"], 100), [SEASONED] * 2, 10).count(0) >= 8


def test_they_stand_by_a_friend_who_cannot_run_and_shoot():
    assert advised(mustered([*RIDERS, man()], ["3 Zombie"], 60))[0].startswith("shoot")


def test_a_step_from_archers_he_closes_and_throws_nothing():
    told = advised(mustered(["4 Barbarian"], ["8 Thief"], 10))
    assert all(one.startswith("move and attack") for one in told)


def test_among_equal_sides_each_takes_the_next():
    sides = [{"name": name, "fighters": [man(name)]} for name in "ABC"]
    fight = mustered([], [], sides=sides)
    assert [advised(fight, side)[0][-1] for side in range(3)] == ["B", "C", "A"]


def test_a_flier_does_not_wait_for_those_who_cannot_come_to_him():
    assert advised(mustered(["Gargoyle"], ["Giant centipede"], 60))[0].startswith("charge")


def test_he_strikes_first_at_one_who_would_never_run():
    assert advised(mustered([man()], [man("Coward", ml=6), man("Bold")]))[0].endswith("Bold")


@pytest.mark.parametrize(
    ("name", "attack", "temperament"),
    [
        ("Skeleton", "sword", "mindless"),
        ("Lynx", "bite", "beast"),
        ("Dragon", "bite", None),
        ("Bull shark", "ram", "beast"),
        ("Ape, white", "thrown rock", "beast"),
        ("Grey Wolf", "long sword", None),
        ("Wolf rider", "goad", None),
        ("Medusa", "snakebites", None),
    ],
)
def test_an_imported_monster_is_given_a_temperament(name, attack, temperament):
    fight = mustered([man()], [f"{name}: AC 7 | HD 2 | #A 1/1 ({attack}) | D 1d6"])
    assert fight.lineup.entry(1).get("temperament") == temperament


def test_he_does_not_run_from_a_ward_that_may_wear_off():
    fight = mustered([man()], [man("Mage", spells=["Wraithshape"])])
    shape = fight.fighters[1].sheet.spells[0].effect
    fight.fighters[1].mark(Lasting(t.UNDER, 0, t.FOR_GOOD, shape.label, shape))
    assert advised(fight) != ["flee"]
