"""The game master above the rules, reinforcements, removal and survivors."""

import pytest

from secha.core.actions import Action
from secha.core.errors import SechaError
from secha.core.fight import ONGOING
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    HIT,
    IDLE,
    MISS,
    PLAIN,
    RULES,
    Unlogged,
    attack,
    attackers,
    battle,
    blows,
    bow,
    cast,
    checked,
    each,
    finish,
    given,
    man,
    override,
    paused,
    play,
    reinforce,
    shoot,
    side,
    statuses,
    terms_of,
    weapon,
    why_not,
)


def test_damage_ignores_dr_and_may_end_the_fight():
    fight = battle(man(), man(dr=3))
    assert override(fight, "damage", who=1, amount=5) == [events.HpOverridden(1, -5, 15)]
    override(fight, "damage", who=1, amount=99)
    assert (each(fight, "hp"), fight.result) == ([20, 0], 0)


def test_healing_stops_at_full_hp_and_the_dead_must_be_raised_first():
    fight = battle(man(hp_left=18), man())
    assert override(fight, "heal", who=0, amount=5) == [events.HpOverridden(0, 2, 20)]
    with pytest.raises(SechaError, match="dead"):
        override(given(fight, 1, "dead"), "heal", who=1, amount=5)
    override(fight, "clear", who=1, condition="dead")
    assert (each(fight, "hp"), fight.is_over()) == ([20, 1], False)


def test_a_condition_lasts_its_rounds_or_until_cleared():
    fight = given(battle(man(), man()), 0, "blind", "encumbered")
    override(fight, "set", who=0, condition="blind", rounds=2)
    once = play(fight, A_FIRST)
    assert each(once, "conditions")[0] == t.BLIND | t.ENCUMBERED
    twice = play(once, A_FIRST)
    override(twice, "clear", who=0, condition="encumbered")
    assert each(twice, "conditions")[0] == 0
    with pytest.raises(SechaError, match="has no condition"):
        override(twice, "clear", who=0, condition="blind")


@pytest.mark.parametrize("modifier", t.MODIFIERS)
def test_any_modifier_can_be_set_on_the_next_attack(modifier):
    fight = battle(man(weapon(rate="2/1")), man())
    override(fight, "modifier", who=0, modifier=modifier)
    played = play(fight, (*A_FIRST, MISS, MISS), attack(0, 1))
    assert terms_of(played) == [{modifier: t.MODIFIERS[modifier][1]}, {}]


def test_a_modifier_can_be_cleared_until_it_is_left_to_the_rules_again():
    fight = battle(side(man(weapon(rate="2/1")), higher=True), man())
    override(fight, "modifier", who=0, modifier="higher", state="off", span="always")
    played = play(fight, (*A_FIRST, MISS, MISS), attack(0, 1))
    assert terms_of(played) == [{}, {}]
    override(played, "modifier", who=0, modifier="higher", state="auto")
    assert terms_of(play(played, (*A_FIRST, MISS, MISS), attack(0, 1)))[0] == {"higher": 1}


def test_a_plain_bonus_adds_to_the_modifiers_until_it_is_zero():
    fight = battle(side(man(), higher=True), man())
    override(fight, "bonus", who=0, amount=3)
    played = play(fight, (*A_FIRST, MISS), attack(0, 1))
    assert terms_of(played) == [{"higher": 1, "game_master": 3}]
    override(played, "bonus", who=0, amount=0)
    assert terms_of(play(played, (*A_FIRST, MISS), attack(0, 1))) == [{"higher": 1}]


def test_a_forced_check_comes_as_soon_as_the_action_under_way_is_done():
    fight = paused(battle([man(), man(ml=7)], man()), A_FIRST, otherwise=PLAIN)
    override(fight, "morale", side=0)
    played = finish(fight, (MISS, 6, 6, MISS, MISS), otherwise=PLAIN)
    assert played.one(events.MoraleChecked).triggers == ("forced",)
    assert (blows(played), statuses(played)[1]) == ([(0, 2), (2, 1), (2, 0)], "routed")


def test_a_side_without_ml_cannot_be_made_to_check():
    with pytest.raises(SechaError, match="ML"):
        override(battle(man(), man()), "morale", side=0)


def test_an_attack_made_impossible_is_passed_over():
    fight = paused(battle(man(count=2), man()), A_FIRST, otherwise=PLAIN)
    override(fight, "place", who=0, at=-99)
    assert blows(finish(given(fight, 1, "stunned"), [MISS], otherwise=PLAIN)) == [(2, 1)]


def test_a_caster_struck_down_before_his_touch_never_makes_it():
    grasp = {"name": "Grasp", "damage": "1d8", "attack_roll": True}
    fight = battle([man(spells=[grasp]), man()], man())
    fight = paused(fight, A_FIRST, cast(0, 2))
    assert blows(finish(given(fight, 0, "dead"))) == []


@pytest.mark.parametrize(("gone", "hp"), [(0, [20, 20, 17, 17, 17]), (3, [20, 20, 17, 20, 17])])
def test_a_spell_that_has_gone_off_outlasts_its_caster_and_passes_over_the_removed(gone, hp):
    blast = {"name": "Blast", "range": 60, "area": 10, "damage": "1d6"}
    fight = battle([man(spells=[blast]), man()], man(count=3), distance=30)
    fight = paused(fight, A_FIRST, cast(0, 2))
    fight.remove(gone)
    fight.review()
    assert each(finish(fight, [3]), "hp") == hp


@pytest.mark.parametrize(("removed", "left"), [(0, [1, 2, 3]), (1, [2, 3]), (2, [1, 3])])
def test_after_a_removal_nobody_acts_twice_or_loses_a_turn(removed, left):
    fight = paused(battle(man(count=3), man()), (*A_FIRST, MISS), otherwise=PLAIN)
    fight.remove(removed)
    fight.review()
    played = finish(fight, [MISS] * len(left), otherwise=PLAIN)
    assert (attackers(played), statuses(played)[removed]) == (left, "removed")


def test_newcomers_act_in_this_round_if_their_side_has_yet_to_declare():
    fight = paused(battle(man(), man()), A_FIRST, otherwise=PLAIN)
    earlier = fight.copy()
    reinforce(fight, 0, man())
    reinforce(fight, 1, man(hp=None, hd=1))
    played = finish(fight, (MISS, 7, MISS, MISS), otherwise=PLAIN)
    assert (attackers(played), each(played, "hp")[3], len(earlier.fighters)) == ([0, 1, 3], 7, 2)
    assert attackers(play(played, (*A_FIRST, *[MISS] * 4), otherwise=PLAIN)) == [0, 2, 1, 3]


def test_a_side_that_was_wiped_out_takes_its_turn_again_once_reinforced():
    fight = paused(given(battle(man(), man(), man()), 2, "dead"), A_FIRST, otherwise=PLAIN)
    reinforce(fight, 2, man())
    assert attackers(finish(fight, [MISS] * 3, otherwise=PLAIN)) == [0, 1, 3]


def test_in_a_corridor_a_newcomer_comes_last():
    fight = battle(man(count=2), man(), frontage=2, distance=30)
    reinforce(fight, 0, man())
    assert each(fight, "rank") == [1, 1, 1, 2]


def test_a_survivor_keeps_his_wounds_and_what_he_has_spent_until_healed_and_restocked():
    spell, potion = (
        {"name": "Zap", "range": 99, "damage": "1", "uses": 2},
        {"name": "Salve", "healing": "1"},
    )
    archer = man(
        bow(ammunition=5, spent=1), hp=None, hd=2, count=2, spells=[spell], potions=[potion]
    )
    orders = (shoot(0, 2), cast(0, 2), Action(t.DRINK, 0, 0, 0))
    played = play(
        battle(archer, man(), distance=30),
        (4, 5, 1, 1, *A_FIRST, MISS, *A_FIRST * 2),
        *orders,
        rounds=3,
    )
    override(played, "damage", who=0, amount=3)
    entry = RULES.survivor(played.fight, 0)

    def left(entry):
        (fighter, _) = battle(checked(entry), man()).fighters
        sheet = fighter.sheet
        uses = [fighter.uses_left(magic) for magic in sheet.spells + sheet.potions]
        return fighter.hp, fighter.full_hp, fighter.ammunition_left(sheet.weapons[0]), uses

    assert left(entry) == (6, 9, 3, [1, 0])
    assert left(RULES.healed(entry)) == (9, 9, 3, [1, 0])
    assert left(RULES.restocked(entry)) == (6, 9, 5, [2, 1])


def test_a_monster_may_be_knocked_out_and_then_killed():
    fight = given(battle(man(), man(count=2)), 1, "unconscious")
    assert RULES.standing(fight, 1) == {"status": "unconscious", "hp": 0}
    assert RULES.standing(given(fight, 1, "dead"), 1) == {"status": "dead", "hp": 0}


def test_a_bonus_counts_toward_the_hit():
    fight = battle(man(), man())
    override(fight, "bonus", who=0, amount=3)
    assert play(fight, (*A_FIRST, 8, 1), attack(0, 1)).one(events.Attacked).hit


def test_the_fight_ends_at_once_in_the_middle_of_an_attack():
    fight = paused(battle(man(), man()), A_FIRST, attack(0, 1))
    assert given(fight, 1, "dead").result == 0


def test_a_forced_check_lapses_if_nobody_is_left_to_make_it():
    fight = battle([man(ml=7), man()], man())
    override(fight, "morale", side=0)
    assert play(given(fight, 0, "dead"), A_FIRST).all(events.MoraleChecked) == []


def test_a_fight_that_is_played_on_ends_again_once_it_has_been_contested():
    fight = battle(man(), man(hp=1))
    override(fight, "set", who=1, condition="asleep", rounds=1)
    fight.result, fight.playing_on = ONGOING, True
    played = play(fight, (*A_FIRST, HIT, 1), Action(t.WAIT, 0), attack(0, 1), rounds=2)
    assert played.fight.result == 0


def test_a_newcomer_who_is_hurt_or_removed_at_once_rolls_no_hit_dice():
    fight = reinforce(play(battle(man(), man()), A_FIRST).fight, 0, man(hp=None, hd="2", count=2))
    override(fight, "damage", who=2, amount=1)
    fight.remove(3)
    fight.review()
    played = play(fight, A_FIRST)
    assert (played.all(events.HitDiceRolled), each(played, "hp")[2]) == ([], 9 - 1)


def test_a_newcomer_fills_a_gap_in_a_corridor_and_in_the_open_stands_behind_nobody():
    corridor = reinforce(given(battle(man(count=2), man(), frontage=1), 0, "dead"), 0, man())
    assert why_not(corridor, attack(2, 3)) is None
    field = reinforce(battle(man(at=-50), man()), 0, man(rank=2))
    assert why_not(field, attack(1, 2)) is None


def test_an_override_holds_from_the_very_next_step():
    fight = paused(battle(man(count=2), man()), A_FIRST, attack(0, 2), attack(1, 2))
    given(fight, 0, "stunned").step(referee := Unlogged(fight, IDLE))
    assert referee.attackers == [1]
