"""W14, W15: bandages and remedies."""

from secha.wastelands.model.events import Foiled, TookMedicine
from tests.wastelands.arena import (
    BEAST,
    GUNMAN,
    MAN,
    SLINGER,
    arena,
    bleeds,
    marked,
    melee,
    turn,
    why_not,
    wounds,
)

BLEEDING = marked(MAN, "bleeding")


def test_w14_a_bandage_stops_the_bleeding_before_it_costs_a_wound():
    played = turn(arena(BLEEDING, MAN), "0 bandage 0")
    assert (bleeds(played, 0), wounds(played, 0)) == (False, "0:0:0")


def test_w14_he_may_bandage_an_ally_but_no_enemy_and_nobody_who_does_not_bleed():
    fight = arena([MAN, BLEEDING], BLEEDING)
    assert not bleeds(turn(fight, "0 bandage 1"), 1)
    assert why_not(fight, "0 bandage 2") == why_not(fight, "0 bandage 0") == "W14 not_bleeding"


def test_w14_neither_of_them_may_be_in_melee():
    met = turn(arena([BLEEDING, BLEEDING], MAN), "2 approach 0")
    assert {why_not(met, f"{a} bandage {b}") for a, b in ((0, 0), (0, 1), (1, 0))} == {
        "W14 in_melee"
    }
    assert why_not(met, "1 bandage 1") is None


def test_w14_it_fails_if_he_is_wounded_but_not_if_the_patient_is():
    fight = arena([MAN, BLEEDING], SLINGER)
    assert bleeds(turn(fight, "0 bandage 1", "2 attack 0 Sling", dice=[4]), 1)
    assert not bleeds(turn(fight, "0 bandage 1", "2 attack 1 Sling", dice=[4]), 1)


def test_w14_it_comes_too_late_for_the_dead():
    played = turn(arena([MAN, BLEEDING], GUNMAN), "0 bandage 1", "2 attack 1 Pistol", dice=[6, 2])
    assert played.one(Foiled) == Foiled(0, "bandage", "target_gone")


def test_w14_one_who_is_down_bandages_only_himself():
    fight = arena([marked(BEAST, "hurt 0:0:1, bleeding"), BLEEDING], MAN)
    assert not bleeds(turn(fight, "0 bandage 0"), 0)
    assert why_not(fight, "0 bandage 1") == "W20 down"


def dosed(remedy, *orders, dice=()):
    fight = melee(f"Man 9:9:9 (hurt 3:2:0, bleeding), Brew {remedy}", MAN)
    return turn(fight, "0 medicine Brew", *orders, dice=dice)


def test_w15_a_remedy_does_what_its_data_says_and_no_more():
    assert wounds(dosed("(remedy, light 2)"), 0) == "2:2:0"
    assert wounds(dosed("(remedy, heavy 1)"), 0) == "4:1:0"
    assert wounds(dosed("(remedy, stops bleeding)"), 0) == "3:2:0"


def test_w15_it_removes_no_more_than_he_has():
    played = dosed("(remedy, light 5, heavy 5, stops bleeding)")
    assert played.one(TookMedicine) == TookMedicine(0, 0, 3, 2, True)
    assert wounds(played, 0) == "0:0:0"


def test_w15_a_wound_does_not_interrupt_it_and_is_healed_too():
    assert wounds(dosed("(remedy, light 4, stops bleeding)", "1 attack 0", dice=[2]), 0) == "0:2:0"


def test_w15_each_dose_is_used_once():
    once = dosed("×2 (remedy, light 1)")
    assert why_not(turn(once, "0 medicine Brew"), "0 medicine Brew") == "W15 no_remedy"


def test_w15_the_dead_take_nothing():
    fight = melee("Man 3:2:1, Stimulant", MAN)
    assert not turn(fight, "0 medicine Stimulant", "1 attack 0", dice=[6, 3]).all(TookMedicine)
