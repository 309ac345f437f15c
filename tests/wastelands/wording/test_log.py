"""What the log tells of a turn, and what it leaves out."""

from secha.wastelands.model.events import BeganRetreat, TookMedicine
from tests.wastelands.arena import BEAST, GUNMAN, MAN, SPEARMAN, arena, down, marked, melee, turn


def told(played):
    return [f"{event.who} {event.kind}" for event in played.events if hasattr(event, "who")]


def test_the_dead_do_not_bleed_and_a_second_cause_adds_nothing():
    assert told(turn(melee(MAN, MAN), "0 attack 1", dice=[6, 3])) == ["0 attack", "1 death"]
    felled = turn(melee(MAN, marked(BEAST, "bleeding")), "0 attack 1", dice=[6, 3])
    assert told(felled) == ["0 attack", "1 down", "1 bled"]


def test_one_who_is_down_falls_only_once():
    tough = down("Giant 4:3:3, Paws 2/8/12")
    played = turn(melee(MAN, [tough, MAN]), "0 attack 1", dice=[6, 3])
    assert told(played) == ["0 attack", "2 wait"]


def test_each_action_is_told_once_and_the_waiting_of_one_who_is_down_never():
    fight = arena([marked(MAN, "bleeding"), MAN], down(GUNMAN))
    assert told(turn(fight, "0 bandage 0", "1 defend")) == ["1 defend", "0 bandage"]
    thrown = turn(melee(SPEARMAN, MAN), "0 throw 1 Spear", dice=[2])
    assert told(turn(thrown, "0 pick_up 1 Spear")) == ["0 pick_up", "1 wait"]


def test_w13_only_one_who_defended_in_melee_is_said_to_be_spared():
    fights = turn(melee(MAN, MAN), "0 defend"), turn(arena(MAN, MAN), "0 defend"), melee(MAN, MAN)
    assert [turn(one, "0 flee").one(BeganRetreat).guarded for one in fights] == [True, False, False]


def test_w15_a_remedy_is_not_said_to_stop_a_bleeding_that_he_did_not_have():
    played = turn(arena(f"{MAN}, Bloodwort", MAN), "0 medicine Bloodwort")
    assert not played.one(TookMedicine).stopped_bleeding


def test_an_attack_left_without_a_target_is_told_in_its_place():
    orders = "0 attack 2", "1 attack 2", "3 attack 0"
    played = turn(melee([MAN, MAN], [MAN, MAN]), *orders, dice=[6, 3, 1])
    assert told(played) == ["0 attack", "2 death", "1 foiled", "3 attack"]


def test_one_whose_target_fell_to_a_longer_weapon_is_told_as_its_reach_comes_up():
    fight = melee(["Man 3:2:1, Club 2/6/9", MAN, MAN], [MAN, MAN])
    played = turn(fight, "0 attack 3", "1 attack 4", "2 attack 3", dice=[6, 3, 1])
    assert told(played) == ["0 attack", "3 death", "2 foiled", "1 attack", "4 wait"]
