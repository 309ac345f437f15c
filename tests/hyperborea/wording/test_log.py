"""What the log tells of a round, and what it leaves out."""

import pytest

from secha.core import fight as core
from secha.core.actions import (
    NOBODY,
    NOTHING,
    Action,
)
from secha.core.events import RoundBegan
from secha.core.messages import say
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    FAIL,
    HIT,
    MISS,
    PLAIN,
    RULES,
    attack,
    battle,
    bow,
    cast,
    charge,
    given,
    man,
    override,
    paused,
    play,
    shoot,
    side,
    weapon,
)
from tests.hyperborea.powers.test_magic import caster, zap


def test_h1_h5_h6_the_preliminaries_and_each_turn_are_told():
    fight = battle(side(man(hp=None, hd=1), surprise=2), side(man(), surprise=6), man())
    assert play(fight, (5, 3, 6, 1)).events == (
        events.HitDiceRolled(0, "1d8", (5,), 5),
        events.SurpriseRolled(0, 3, 2, False),
        events.SurpriseRolled(1, 0, 6, True),
        RoundBegan(1),
        events.InitiativeRolled((0, 2), (6, 1), (), (0, 2)),
        events.TurnBegan(0, False),
        events.Acted(0, "wait", NOBODY, NOTHING),
        events.TurnBegan(2, False),
        events.Acted(2, "wait", NOBODY, NOTHING),
    )


def test_h6_a_tie_shows_dexterity_and_the_order_leaves_out_a_side_with_nobody_able():
    played = play(given(battle(man(dx=12), man(), man()), 2, "dead"), (3, 3))
    assert played.one(events.InitiativeRolled) == events.InitiativeRolled(
        (0, 1), (3, 3), (12, 10), (0, 1)
    )
    assert [turn.side for turn in played.all(events.TurnBegan)] == [0, 1]


def test_h8_a_delay_and_the_late_turn_are_told():
    played = play(battle(man(), man()), A_FIRST, Action(t.DELAY, 0))
    assert played.all(events.Acted)[0].what == "delay"
    assert played.all(events.TurnBegan)[2:] == [events.TurnBegan(0, True)]


def test_h7_by_steps_no_side_has_a_turn_of_its_own():
    assert not play(battle(man(), man(), turn_order="steps"), A_FIRST).all(events.TurnBegan)


def test_an_attack_is_named_for_its_manner():
    archer = man(
        bow(),
        weapon(ranges=[50, 60, 70]),
        spells=[{"name": "Ray", "range": 60, "damage": "1", "attack_roll": True}],
    )
    fight = battle(archer, man(), distance=30)
    orders = shoot(0, 1), shoot(0, 1, item=1), cast(0, 1)
    manners = [play(fight, (*A_FIRST, MISS), one).one(events.Attacked).manner for one in orders]
    assert manners == ["shoot", "throw", "touch"]


def test_h10_a_total_of_exactly_twenty_is_no_natural():
    assert (
        not play(battle(man(), man()), (*A_FIRST, 11, 1), attack(0, 1)).one(events.Attacked).natural
    )


@pytest.mark.parametrize(("mounted", "how"), [(False, "charge"), (True, "mounted_charge")])
def test_h18_a_charge_is_told_with_both_ends_of_its_run(mounted, how):
    played = play(battle(man(mounted=mounted), man(), distance=30), (*A_FIRST, MISS), charge(0, 1))
    assert played.one(events.Moved) == events.Moved(0, how, 0, 25)


def test_h20_a_set_spear_is_told_and_named_as_the_cause_of_the_doubling():
    fight = battle(man(), man(weapon(3, spear=True)), distance=30)
    played = play(fight, (*A_FIRST, HIT, 3, MISS), otherwise=PLAIN)
    assert played.one(events.Acted) == events.Acted(1, "set_spear", 0, 0)
    assert played.one(events.Damaged).doubled == "set_spear"
    assert played.all(events.Attacked)[0].manner == "first_strike"


def test_h23_a_test_of_strength_is_told():
    played = play(battle(man(), man(st=13)), (*A_FIRST, HIT, 3), attack(0, 1, verb=t.DISARM))
    assert played.one(events.StrengthTested) == events.StrengthTested(1, 0, 3, 3, True)


def test_a_drawn_weapon_and_a_readied_arrow_are_told():
    fight = battle(man(bow(), weapon()), man(), distance=30)
    drew = play(fight, A_FIRST, Action(t.DRAW_WEAPON, 0, NOBODY, 1))
    assert drew.all(events.Acted)[0].weapon == 1
    assert play(fight, A_FIRST, Action(t.READY_ARROW, 0)).one(events.ArrowReadied).arrows == 1


def test_h30_immunity_is_told_for_a_weapon_and_for_a_spell():
    fight = battle(caster(damage="1", kind="fire"), man(immune=["plain weapons", "fire"]))
    struck = play(fight, (*A_FIRST, HIT), attack(0, 1))
    assert [one.one(events.Unharmed).source for one in (struck, zap(fight))] == ["weapon", "spell"]


def test_h15_a_save_shows_its_total():
    saved = zap(battle(caster(condition="blind", save="sorcery", save_modifier=2), man()), 5)
    assert saved.one(events.SaveRolled).total == 7


def test_h30_a_spells_damage_shows_its_faces_once_and_no_dr():
    played = zap(battle(caster(damage="1d6", area=10), man(count=2, dr=1), distance=30), 4)
    assert [(one.faces, one.dr) for one in played.all(events.Damaged)] == [((4,), 0), ((), 0)]
    assert played.one(events.SpellCast).dice_affected == 0


def test_h30_a_potion_and_regeneration_show_what_they_really_heal():
    troll = man(hp_left=15, regenerates=3, potions=[{"name": "Salve", "healing": "1d4"}])
    played = play(battle(troll, man()), (*A_FIRST, 4), Action(t.DRINK, 0, 0, 0))
    assert played.one(events.PotionDrunk) == events.PotionDrunk(0, 0, 0)
    assert played.all(events.Healed) == [
        events.Healed(0, "1d4", (4,), 4, 4, 19),
        events.Healed(0, "", (), 0, 1, 20),
    ]
    assert not play(played, A_FIRST).all(events.Healed)


def test_h15_bleeding_is_told():
    fight = battle([man(), man(character=True, hp_left=-4)], man())
    assert play(fight, A_FIRST).one(events.Bled) == events.Bled(1, -5)


def test_h30_a_condition_and_a_bonus_are_told_as_they_begin_and_as_they_end():
    blind = zap(battle(caster(condition="blind", duration="1"), man()))
    assert blind.all(events.ConditionChanged) == [
        events.ConditionChanged(1, "blind", True, 1),
        events.ConditionChanged(1, "blind", False),
    ]
    assert not blind.all(events.BonusChanged)
    brave = zap(battle(caster(bonus={"morale": 1}, duration="1", affects="everyone"), man()))
    assert brave.all(events.BonusChanged)[0] == events.BonusChanged(1, (("morale", 1),), True, 1)
    assert brave.all(events.BonusChanged)[1:] == [events.BonusChanged(1, (("morale", 1),), False)]


def test_h30_a_spell_lost_to_a_wound_is_told_and_not_cast():
    fight = battle(caster(damage="1"), man())
    played = play(fight, (*B_FIRST, HIT, 1, FAIL), attack(1, 0), cast(0, 1))
    assert (played.one(events.SpellLost).who, played.all(events.SpellCast)) == (0, [])


def test_h3_only_a_step_up_to_the_first_rank_is_told():
    fight = battle(man(), [man(hp=1), man(), man()], frontage=1)
    played = play(fight, (*A_FIRST, HIT, 1), attack(0, 1))
    assert played.all(events.RankChanged) == [events.RankChanged(2, 1)]


def test_nothing_is_said_of_the_idleness_of_the_dead():
    assert not play(given(battle(man(), man(count=2)), 1, "dead"), A_FIRST).all(events.ActionLost)


def test_h31_every_fighter_has_a_fate():
    fight = battle(man(count=5), man())
    for who, condition in enumerate(("dead", "escaped", "asleep")):
        given(fight, who, condition)
    fight.remove(3)
    fates = [fight.fate(who) for who in range(5)]
    assert fates == [core.DEAD, core.FLED, core.HELPLESS, core.REMOVED, core.ACTIVE]


def test_h8_no_late_turn_is_told_for_a_delayer_who_has_struck_first():
    orders = Action(t.DELAY, 0), attack(1, 0), attack(0, 1)
    played = play(battle(man(weapon(4)), man()), (*A_FIRST, MISS, MISS), *orders)
    assert [event.delayed for event in played.all(events.TurnBegan)] == [False, False]


def test_h3_one_who_falls_in_a_rear_rank_is_not_said_to_step_up():
    told = override(battle([man(), man(rank=2)], man()), "set", who=1, condition="dead")
    assert told == [events.ConditionChanged(1, "dead", True)]


def test_h6_h7_the_board_shows_the_morale_step_and_no_initiative_of_an_earlier_round():
    played = play(battle(man(ml=7), man(), man()), (6, 5, 4))
    override(given(played, 2, "dead"), "damage", who=0, amount=10)
    board = RULES.board(paused(played, A_FIRST))
    assert [say(board.step), say(board.remarks[0])] == ["morale", "Initiative: A 6, B 1"]


def test_an_older_log_still_tells_of_something_else():
    stored = events.Acted(0, "something_else", NOBODY, NOTHING)
    assert say(RULES.narrate(stored, battle(man(), man())).text) == "Man 1 does something else"
