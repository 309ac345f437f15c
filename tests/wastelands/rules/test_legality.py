"""What is listed at a choice, and the reason given for an order that cannot be obeyed."""

import pytest

from secha.core.actions import DECLARATION, DECLINE, NOBODY, Action
from secha.wastelands.model.sheets import FIREARM
from secha.wastelands.rules.actions import MEDICINE, OPENING, PARTING_RANGED, RELOAD, RIPOSTE
from secha.wastelands.rules.legality import why_unable
from tests.wastelands.arena import (
    GUNMAN,
    MAN,
    SLINGER,
    act,
    arena,
    down,
    marked,
    melee,
    turn,
    why_not,
)

DEAD = marked(MAN, "hurt 0:0:1")


def listed(fight, ask, who, other=NOBODY):
    return [(one.verb.name, one.target) for one in fight.candidates(ask, who, other)]


def reason(fight, action, ask=DECLARATION, other=NOBODY):
    return getattr(fight.objection(ask, action, other), "reason", None)


def test_an_interrupt_may_be_declined_but_a_declaration_may_not():
    fight = melee(MAN, MAN)
    reasons = [reason(fight, Action(DECLINE, 0), ask) for ask in (RIPOSTE, DECLARATION)]
    assert reasons == [None, "not_now"]


def test_w12_a_wound_in_melee_does_not_forbid_a_defence():
    assert why_not(turn(melee(MAN, MAN), "1 attack 0", dice=[2]), "0 defend") is None


def test_w12_a_riposte_is_at_the_attacker_and_nobody_else():
    fight = melee(MAN, [MAN, MAN])
    assert listed(fight, RIPOSTE, 0, other=2) == [("attack", 2), ("decline", NOBODY)]
    assert reason(fight, act(fight, "0 attack 1"), RIPOSTE, other=2) == "not_now"


def test_w13_the_parting_shot_is_never_a_blow_even_on_one_who_has_been_engaged_again():
    fight = melee("Man 3:2:1, Spear 3/7/10", MAN)
    assert reason(fight, act(fight, "0 attack 1"), PARTING_RANGED, other=1) == "not_now"


def test_w5_an_opening_is_an_attack_or_nothing():
    assert listed(melee(MAN, MAN), OPENING, 0) == [("attack", 1), ("decline", NOBODY)]


def test_he_cannot_take_a_remedy_or_load_a_weapon_that_he_does_not_have():
    fight = arena(f"{MAN}, Bloodwort", SLINGER)
    assert reason(fight, Action(MEDICINE, 0, NOBODY, 1)) == "no_remedy"
    sling = fight.fighters[1].sheet.weapons[0]
    assert reason(fight, Action(RELOAD, 0, NOBODY, sling.id)) == "not_carried"


def test_w14_the_dead_are_not_bandaged():
    fight = arena([MAN, marked(MAN, "bleeding")], GUNMAN)
    assert why_not(turn(fight, "2 attack 1 Pistol", dice=[6, 2]), "0 bandage 1")


def test_w16_aiming_does_nothing_for_the_dead():
    corpse = arena(DEAD, MAN).fighters[0]
    corpse.aimed = True
    assert why_unable(corpse, FIREARM).reason == "gone"


@pytest.mark.parametrize("verb", ["pick_up", "medicine"])
def test_with_nothing_to_pick_up_or_take_the_action_is_listed_so_that_it_can_be_explained(verb):
    assert (verb, NOBODY) in listed(arena(MAN, MAN), DECLARATION, 0)


def test_once_something_lies_on_the_ground_only_that_is_listed():
    thrown = turn(arena("Man 3:2:1, Spear 3/7/10", MAN), "0 throw 1 Spear", dice=[2]).fight
    assert [one for one in listed(thrown, DECLARATION, 0) if "pick_up" in one] == [("pick_up", 1)]


def test_the_engaged_are_listed_first_with_melee_weapons_and_the_harmless_last():
    met = turn(arena(SLINGER, [down("Beast 4:3:2, Paws 2/8/12"), MAN, MAN]), "0 approach 3").fight
    attacks = [one for one in met.candidates(DECLARATION, 0, NOBODY) if one.verb.name == "attack"]
    assert [f"{one.target} {met.weapons[one.item].name.text}" for one in attacks] == [
        *("3 Knife", "3 Sling"),
        *("2 Sling", "2 Knife"),
        *("1 Sling", "1 Knife"),
    ]
