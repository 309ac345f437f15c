"""The `seasoned` tactic."""

import itertools

import pytest

from secha.analysis.exact.solving import Problem, solved
from secha.core.actions import Action
from secha.core.sampling import Sampler
from secha.formats.encounters import load_encounter
from secha.wastelands.rules.actions import APPROACH, FLEE, PARTING_MELEE, PARTING_RANGED, is_attack
from secha.wastelands.tactics.worth import Matchup, harm, size_up
from tests.scripted import play
from tests.support import REFERENCE
from tests.wastelands.arena import (
    BEAST,
    GUNMAN,
    MAN,
    PLAIN,
    RAT,
    SEASONED,
    SLINGER,
    SPEARMAN,
    act,
    arena,
    declared,
    marked,
    melee,
    opening,
    turn,
)

DOG = "Dog 2:1:1, Bite 3/9/14"
OGRE = "Ogre 9:9:9, Club 2/5/8, |6"


def check(fight, order):
    fight = getattr(fight, "fight", fight)
    assert declared(SEASONED, fight, int(order.split()[0])) == act(fight, order)


def test_it_picks_the_weapon_by_the_harm_to_be_expected():
    armed = "Man 3:2:1, Stick 3/9/13, Club 3/7/12"
    check(melee(armed, MAN), "0 attack 1 Club")


def test_it_finishes_the_enemy_who_is_nearly_done():
    check(melee([MAN, MAN], [MAN, marked(MAN, "hurt 2:1:0")]), "0 attack 3")


def test_it_shoots_first_when_the_enemys_blow_would_come_before_its_knife():
    fight = melee(marked(SLINGER, "hurt 2:1:0"), marked(BEAST, "hurt 3:2:0"))
    check(fight, "0 attack 1 Sling")


def test_allies_spread_their_blows_over_minions():
    fight = opening(melee(f"3x {MAN}", f"3x {RAT}")).fight
    SEASONED.declare(fight, [0, 1, 2], plans := [])
    assert [plan.target for plan in plans] == [3, 4, 5]


def test_a_spearman_holds_the_enemy_off_while_an_ally_strikes():
    check(melee([marked(SPEARMAN, "hurt 0:1:0"), MAN], BEAST), "0 defend")
    check(melee(SPEARMAN, BEAST), "0 attack 1")


def test_two_who_guard_well_do_not_defend_for_ever():
    wall = "Wall 3:2:1, Pike 2/6/9 |9"
    assert Sampler(melee(wall, wall), [SEASONED] * 2, 0).tally(0, 20).undecided == 0


def test_it_throws_what_it_can_spare():
    check(arena("Man 3:2:1, Hatchet, Machete", MAN), "0 throw 1 Hatchet")
    check(arena(SPEARMAN, MAN), "0 approach 1")
    check(arena("Spearman", f"6x {RAT}"), "0 approach 1")


def test_with_bare_hands_it_picks_up_a_weapon():
    thrown = turn(arena(SPEARMAN, "Man 3:2:1, unarmed"), "0 throw 1 Spear", dice=[1])
    check(thrown, "1 pick_up 1 Spear")


def test_it_reloads_unless_an_ally_will_be_in_the_way():
    for allies, order in (([], "0 reload Sling"), ([MAN], "0 approach 2")):
        fight = arena([SLINGER, *allies], BEAST)
        check(turn(fight, f"0 attack {1 + len(allies)} Sling", dice=[1]), order)


def test_it_stops_a_bleeding_when_it_can():
    check(arena(marked(MAN, "bleeding"), MAN), "0 bandage 0")
    check(arena([marked(BEAST, "hurt 0:0:1, bleeding"), MAN], MAN), "0 bandage 0")
    check(melee(marked(f"{MAN}, Bloodwort", "bleeding"), MAN), "0 medicine Bloodwort")


def test_it_takes_a_remedy_that_cures_more_than_the_turn_costs():
    check(melee(marked(f"{MAN}, Bitter tincture", "hurt 0:1:0"), MAN), "0 medicine Bitter tincture")
    check(melee(marked(f"{MAN}, Healing herbs", "hurt 1:0:0"), MAN), "0 attack 1")


def test_it_flees_a_lost_fight_and_defends_first_if_the_parting_blow_would_kill():
    check(melee(MAN, OGRE), "0 flee")
    check(arena(MAN, f"3x {MAN}"), "0 flee")
    check(arena(MAN, f"2x {MAN}"), "0 approach 1")
    dying = melee(marked(MAN, "hurt 2:1:0"), OGRE)
    check(dying, "0 defend")
    check(turn(dying, "0 defend"), "0 flee")


def test_it_does_not_flee_while_its_enemies_fight_each_other():
    assert declared(SEASONED, melee(MAN, OGRE, OGRE), 0).verb.name == "attack"


@pytest.mark.parametrize("start", [arena, melee])
def test_a_horde_fights_to_a_finish(start):
    fight = Sampler(start("150x Hunter", "150x Raider"), [SEASONED] * 2, 0).play(0)
    assert fight.result in (0, 1)


def outcome(name, side, tactic):
    """Against `plain`: the side's exact chance to win, and that less its chance to be wiped out."""
    tactics = [tactic if number == side else PLAIN for number in range(2)]
    tally, _ = solved(Problem(load_encounter(REFERENCE / f"{name}.toml").start(), tactics), 10**8)
    return tally.sides[side].wins, tally.sides[side].wins - tally.sides[side].wiped_out


# A gain of 0 is asked where the side has one weapon, one enemy and nothing to run from.
@pytest.mark.parametrize(
    ("name", "side", "gain"),
    [
        ("w-beast", 0, 0.01),
        ("w-beast", 1, 0),
        ("w-bone", 0, 0),
        ("w-bone", 1, 0.1),
        ("w-minions", 0, 0.002),
        ("w-minions", 1, 0.1),
        ("w-mirror", 0, 0.01),
        ("w-mirror", 1, 0.01),
        ("w-pair", 0, 0.09),
        ("w-pair", 1, 0.01),
    ],
)
def test_it_never_does_worse_than_plain_and_gives_up_almost_no_win_by_fleeing(name, side, gain):
    (plain_wins, plain_score), (wins, score) = (outcome(name, side, t) for t in (PLAIN, SEASONED))
    assert score >= plain_score + gain - 1e-9
    assert wins > plain_wins - 0.01


def test_it_waits_for_the_opening_that_is_worth_more():
    played = opening(
        arena("Man 3:2:1, Sling 4/10/14 +1, Javelin 3/8/11 +2 ×2", MAN),
        dice=[1, 1],
        tactic=SEASONED,
    )
    assert [event.thrown for event in played.events] == [True, True]


def test_it_gives_up_a_chase_that_could_never_end():
    fight = arena(MAN, OGRE, chase_turns=0)
    assert turn(fight, tactic=SEASONED, turns=2).fight.result == 1


def plans_of(fight, team):
    SEASONED.declare(opening(fight).fight, team, plans := [])
    return plans


def test_allies_fell_tough_enemies_one_by_one():
    assert {plan.target for plan in plans_of(melee(f"3x {MAN}", f"3x {MAN}"), [0, 1, 2])} == {3}


def test_the_last_man_standing_judges_his_own_chances_and_not_a_fallen_allys():
    fight = melee([marked(BEAST, "hurt 3:2:1, bleeding") + ", Bloodwort", MAN], MAN)
    assert plans_of(fight, [0, 1])[1] == act(fight, "1 attack 2")


def test_it_strikes_first_with_the_longer_weapon_when_a_hit_will_spare_it_a_blow():
    check(melee(f"{SPEARMAN}, Knife 2/6/9", RAT), "0 attack 1 Spear")


def test_it_leaves_the_fallen_until_nobody_stands():
    check(melee(MAN, [marked(GUNMAN, "hurt 0:0:1"), MAN]), "0 attack 2")


def test_in_melee_it_takes_no_herbs_for_wounds_that_the_next_blow_would_sum():
    hurt = marked(f"{MAN}, Healing herbs", "hurt 2:0:0")
    check(melee(hurt, MAN), "0 attack 1")
    check(arena(hurt, MAN), "0 medicine Healing herbs")


def test_it_falls_back_to_bandage_itself_unless_the_enemy_is_nearly_done():
    bleeding = marked(MAN, "bleeding")
    check(melee(bleeding, BEAST), "0 fall_back")
    check(melee(bleeding, marked(BEAST, "hurt 3:2:0")), "0 attack 1")


def test_it_falls_back_from_a_mob_to_shoot():
    check(melee(SLINGER, f"3x {RAT}"), "0 fall_back")
    check(melee(MAN, f"3x {RAT}"), "0 attack 1")
    assert declared(SEASONED, melee([SLINGER, MAN], f"3x {RAT}"), 0).verb.name != "fall_back"


def test_it_lets_two_other_sides_wear_each_other_down():
    check(turn(arena(MAN, MAN, MAN), "1 approach 2"), "0 wait")


def test_a_spearman_defends_against_a_swarm_and_attacks_what_is_left_of_it():
    check(melee("Spearman", f"6x {RAT}"), "0 defend")
    check(melee("Spearman", f"2x {RAT}"), "0 attack 1 Spear")


def test_it_gives_no_respite_to_a_runner_who_would_shoot():
    chased = play(arena("Man 3:2:1, Sling 4/10/14 +0", OGRE), orders=[Action(FLEE, 0)]).fight
    SEASONED.declare(chased, [1], plans := [])
    assert plans == [Action(APPROACH, 1, 0)]


def test_it_gives_up_an_endless_chase_of_a_slinger_only_if_his_cause_is_lost():
    for chaser, order in ((BEAST, "1 approach 0"), (OGRE, "1 wait")):
        check(turn(arena(SLINGER, chaser, chase_turns=0), "0 flee", "1 approach 0"), order)


def test_it_does_not_fall_back_from_a_mob_that_would_rather_shoot():
    check(melee(SLINGER, "3x Urchin 1:1:1, Sling 2/6/9"), "0 attack 1 Knife")


def test_among_three_sides_it_goes_for_one_that_is_far_stronger():
    fight = arena(f"2x {MAN}", marked(MAN, "hurt 0:1:0"), f"2x {BEAST}")
    check(fight, "0 approach 3")


def test_it_keeps_its_spear_when_an_ally_will_fell_the_target():
    fight = arena("2x Man 3:2:1, Spear 1/1/2, Club 2/4/6", MAN)
    assert [plan.verb.name for plan in plans_of(fight, [0, 1])] == ["throw", "approach"]


def test_one_of_them_bandages_an_ally_who_skips_the_turn_and_would_bleed_to_a_fall():
    for hurt, verbs in (("2:1:0", ["bandage", "approach"]), ("0:1:0", ["approach"] * 2)):
        fight = opening(arena([MAN, MAN, marked(MAN, f"hurt {hurt}, bleeding")], MAN)).fight
        fight.fighters[2].stunned = True
        SEASONED.declare(fight, [0, 1], plans := [])
        assert [plan.verb.name for plan in plans] == verbs


def test_what_a_kit_remembers_of_one_victim_is_not_taken_for_another():
    kinds = itertools.product(("2:6:1", "3:4:1", "4:3:1"), (0, 1), range(4), range(1, 5))
    victims = [f"Man {t} (hurt {n}:0:0), Pike 4/8/11 |{g}, Hide |{h}" for t, n, h, g in kinds]
    attacker, *others = melee(MAN, victims).fighters
    for victim in others * 2:
        assert size_up(attacker.kit, victim).guarded == Matchup(attacker.kit, victim).guarded


def test_it_does_not_pay_a_parting_blow_to_throw_a_stone_at_two():
    check(melee("Raider", f"2x {MAN}"), "0 attack 1 Club")


def test_it_does_not_defend_against_beasts_who_have_easier_prey():
    armoured = "Man 1:2:1, Knife 1/2/9 |3, Hide |1"
    check(melee([armoured, "Rat"], "3x Boar"), "0 attack 2")
    check(melee(["Man 3:2:1, Knife 2/6/9 |3", "Mutant brute"], "3x Wild dog"), "0 defend")


def test_a_minion_with_no_guard_does_not_defend():
    check(melee(["Scavenger", "Wild dog", "Wild dog"], "3x Wild dog"), "0 attack 3 Stick")


def test_it_does_not_defend_against_a_loaded_gun():
    guard = [marked(SPEARMAN, "hurt 0:1:0"), MAN]
    check(melee(guard, "Foe 3:2:1, Pistol 2/3/4, Huge paws"), "0 attack 2")
    check(melee(guard, "Foe 3:2:1, Huge paws"), "0 defend")


def test_a_heavy_wound_is_worth_less_where_it_costs_no_turn():
    fights = (melee(MAN, BEAST, heavy_stuns=stuns) for stuns in (True, False))
    usual, lesser = (harm(f.fighters[0].kit.first_melee, f.fighters[1]) for f in fights)
    assert lesser < usual


def test_it_strikes_the_one_who_has_no_guard():
    check(melee(MAN, [f"{MAN} |3", MAN]), "0 attack 2")


def test_it_does_not_strike_again_at_one_who_has_just_defended():
    check(turn(melee(BEAST, f"2x {MAN}"), "1 defend"), "0 attack 2")


def test_the_frail_go_for_the_enemy_who_is_a_danger_to_their_mainstay():
    for ally, order in (("Man 3:2:1, Knife, Hide |3", "0 approach 2"), (RAT, "0 approach 3")):
        fight = arena([RAT, ally], ["Foe 3:2:1, Sledgehammer", RAT])
        assert plans_of(fight, [0, 1])[0] == act(fight, order)


def test_it_approaches_the_one_on_whom_its_weapon_would_open():
    foes = ["Foe 3:2:1, Sting 3/7/10 +0", "Foe 3:2:1, Club 3/7/11"]
    check(arena("Man 5:3:2, Pike 4/8/11 +1", foes), "0 approach 2")
    check(arena("Man 5:3:2, Pike 4/8/11 +0", foes), "0 approach 1")


def test_a_pack_goes_for_a_slinger_who_would_come_with_his_knife_before_one_who_falls_at_once():
    fight = arena(f"4x {DOG}", [DOG, SLINGER])
    assert plans_of(fight, [0, 1, 2, 3])[0] == act(fight, "0 approach 5")


def test_the_feeble_rush_one_enemy_together_though_any_wound_fells_him():
    fight = arena(f"3x {RAT}", "3x Scavenger 1:0:0, Stick 3/9/13")
    assert {plan.target for plan in plans_of(fight, [0, 1, 2])} == {3}


def test_the_frail_do_not_go_to_one_who_is_about_to_lose_a_turn_in_coming_to_them():
    for mob, order in ((5, "0 wait"), (2, "0 approach 4")):
        mobbing = [f"{dog} approach 1" for dog in range(4, 4 + mob)]
        check(turn(arena(f"4x {RAT}", f"{mob}x {DOG}"), *mobbing), order)


def test_it_leaves_a_fallen_gunman_for_an_enemy_who_stands():
    fight = turn(arena(MAN, [marked(GUNMAN, "hurt 0:0:1"), MAN]), "0 approach 1")
    check(fight, "0 approach 2")


def test_it_starts_a_bleeding_and_then_takes_the_better_weapon():
    armed = "Man 3:2:1, Club 3/5/9, Machete"
    check(melee(armed, MAN), "0 attack 1 Machete")
    check(melee(armed, marked(MAN, "bleeding")), "0 attack 1 Club")
    check(melee(armed, MAN, bleeding="off"), "0 attack 1 Club")


def test_one_who_is_down_takes_a_strong_remedy_before_he_aims():
    check(melee([marked("Raider chief", "hurt 1:0:1, bleeding"), MAN], MAN), "0 medicine Stimulant")


def test_against_minions_it_counts_those_whom_a_heavy_wound_would_sweep_along():
    armed = "Man 9:9:9, Stick 2/12/16, Club 3/4/16"
    check(melee(armed, f"3x {RAT}"), "0 attack 1 Club")
    check(melee(armed, f"3x {RAT}", heavy_fells=1), "0 attack 1 Stick")


def test_where_sides_alternate_it_has_no_use_for_the_longer_weapon():
    armed = f"{SPEARMAN}, Knife 2/6/9"
    check(melee(armed, RAT, turns="alternating"), "0 attack 1 Knife")


@pytest.mark.parametrize(
    ("ask", "weak", "strong"),
    [
        (PARTING_MELEE, "Weak 3:2:1, Stick 5/11/16", MAN),
        (PARTING_MELEE, MAN, SLINGER),  # the same knife: by precedence
        (PARTING_RANGED, SLINGER, GUNMAN),
    ],
)
def test_the_parting_attack_goes_to_the_better_armed_whatever_the_files_order(ask, weak, strong):
    for ours, takes_it in (([weak, strong], False), ([strong, weak], True)):
        fight = (melee if ask is PARTING_MELEE else arena)(ours, MAN)
        for fighter in fight.fighters:
            fighter.may_part = True
        assert is_attack(SEASONED.choose(fight, ask, 0, 2)) == takes_it
        assert is_attack(SEASONED.choose(fight, ask, 1, 2))
