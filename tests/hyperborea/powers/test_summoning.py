"""H38: the summoned."""

from secha.core.messages import say
from secha.hyperborea.model import events
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    HIT,
    RULES,
    battle,
    cast,
    charge,
    each,
    lay,
    mage,
    man,
    override,
    play,
    reinforce,
    risks,
    statuses,
    weapon,
)

WOLF = {"name": "Wolf", "hp": 4, "ml": 2, "weapons": [weapon()]}


def summoned(*faces, **keys):
    fight = battle([mage(range=0, summons=WOLF, **keys), man(ml=7)], man(), distance=30)
    return play(fight, (*B_FIRST, *faces), cast(0, 0))


def test_the_summoned_come_beside_their_caller_act_and_go():
    played = summoned(2, summoned="1d3", duration=1)
    assert statuses(played)[3:] == ["able", "able", "removed"]
    played = play(played, (*A_FIRST, HIT, 1), charge(3, 2))
    assert (each(played, "hp")[2], statuses(played)[3:]) == (17, ["removed"] * 3)


def test_the_summoned_count_for_no_morale_trigger_and_no_risk():
    override(played := summoned(), "damage", who=3, amount=4)
    assert not play(played, A_FIRST).all(events.MoraleChecked)
    assert (statuses(played)[3], risks(played.fight)[3]) == ("dead", (0, 0))
    assert each(play(played, A_FIRST, cast(0, 0)), "hp")[3] == 4


def test_a_summoner_who_comes_late_can_summon():
    fight = reinforce(battle(man(), man()), 0, mage(range=0, summons=WOLF))
    assert statuses(play(fight, A_FIRST, cast(2, 2)))[3] == "able"


def test_their_wounds_are_not_their_sides():
    fight = battle(mage(range=0, summons=WOLF | {"hp": 30}) | {"ml": 7}, man(), distance=30)
    played = play(play(fight, A_FIRST, cast(0, 0)), (*B_FIRST, HIT, 8), charge(1, 2))
    assert (each(played, "hp")[2], played.fight.sides[0].hp) == (20, 20)


def test_a_second_summoning_leaves_those_who_are_there_as_they_are():
    override(played := summoned(), "damage", who=3, amount=1)
    assert each(play(played, A_FIRST, cast(0, 0)), "hp")[3] == 3


def test_each_calls_only_his_own_and_only_those_that_the_spell_names():
    spells = [{"name": name, "range": 0, "summons": WOLF | {"name": name}} for name in "AB"]
    played = play(battle([man(spells=spells), man(spells=spells)], man()), A_FIRST, cast(1, 1, 1))
    assert statuses(played)[3:] == ["removed", "removed", "removed", "able"]
    assert played.one(events.Affected) == events.Affected(6, "summons", True)


def test_one_who_comes_again_is_whole_with_all_that_he_had():
    imp = WOLF | {"hd": 4, "hp": 16, "fly": 60, "potions": ["Healing potion"]}
    played = play(battle(mage(range=0, summons=imp), man()), A_FIRST, cast(0, 0))
    lay(played, 2, drain={"levels": 1, "st": 1, "dx": 1})
    (called := played.fight.fighters[2]).spend(called.sheet.potions[0].slot)
    override(played, "set", who=2, condition="dead")
    again = play(played, A_FIRST, cast(0, 0)).fight.fighters[2]
    assert (again.hp, again.sheet.drained, any(again.spent)) == (16, (0, 0, 0), False)
    assert again.mv() == 60


def test_of_a_group_with_hp_for_each_all_come_with_the_first():
    fight = battle(mage(range=0, summons=WOLF | {"hp": [5, 9]}), man())
    assert each(play(fight, A_FIRST, cast(0, 0)), "hp")[2:] == [5, 5]


def test_a_dispel_sends_them_away():
    played = summoned()
    assert [say(one.label) for one in RULES.board(played.fight).cards[3].conditions] == ["summoned"]
    assert lay(played, 3, dispels=True).events == (events.Affected(3, "summons", False),)
    assert statuses(played)[3] == "removed"
