"""W2, W10, W11, W15: each thing that he carries is used up on its own."""

from itertools import product

from secha.wastelands.model.kit import EMPTIED, GAINED, LOADED, LOST
from tests.wastelands.arena import MAN, PLAIN, arena, attacks, turn, why_not


def kit_of(gear):
    fighter = arena(f"Man 3:2:1, {gear}", MAN).fighters[0]
    return fighter.kit, fighter.sheet.weapons


def test_each_change_of_each_weapon_and_each_dose_gives_a_kit_of_its_own():
    kit, weapons = kit_of("Sling 4/10/14, Pistol 3/5/8, Bloodwort, Stimulant, Healing herbs")
    changes = product((EMPTIED, LOST, GAINED), weapons)
    kits = [kit.after(*change) for change in changes] + [kit.after_dose(n) for n in range(3)]
    assert len({one.key for one in kits}) == 9
    assert all(kit.after(LOADED, weapon).key == kit.key for weapon in weapons)


def test_fists_are_one_piece_and_the_longest_melee_weapon_sets_his_reach():
    assert [held.pieces for held in kit_of("Sling 4/10/14")[0].held] == [1, 1]
    kit, (knife, pike) = kit_of("Knife 2/6/9, Pike 4/8/11")
    assert (kit.first_melee, kit.melee_reach) == (knife, pike.reach)


def test_his_missiles_are_what_is_loaded_or_can_be_thrown():
    kit, (sling, pistol, _, spear) = kit_of("Sling 4/10/14, Pistol 3/5/8, Knife 2/6/9, Spear")
    assert kit.after(EMPTIED, sling).missiles == [pistol, spear]


def test_w16_one_who_is_down_aims_anew_for_each_shot_even_within_a_turn():
    gunman = "Gunman 3:2:2 (hurt 0:0:1), Pistol 3/5/8, Rifle 3/5/8"
    aimed = turn(arena(gunman, [MAN, MAN]), "0 aim")
    played = turn(aimed, "0 attack 1 Pistol", "2 flee", dice=[1], tactic=PLAIN)
    assert (len(attacks(played)), why_not(played, "0 attack 1 Rifle")) == (1, "W16 not_aimed")
