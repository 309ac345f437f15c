"""H30: spells, potions, effects on a hit, regeneration and immunity."""

import pytest

from secha.core.actions import Action
from secha.core.fight import DRAW
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    FAIL,
    HIT,
    MISS,
    SAVE,
    acs,
    attack,
    battle,
    cast,
    each,
    given,
    man,
    override,
    play,
    statuses,
    terms_of,
    weapon,
    why_not,
)


def caster(ca=1, **spell):
    return man(ca=ca, spells=[{"name": "Spell", "range": 100} | spell])


def zap(fight, *faces, target=1, amount=0):
    return play(fight, (*A_FIRST, *faces), cast(0, target, amount=amount))


@pytest.mark.parametrize(
    ("spell", "dice"),
    [
        ({"damage": "1d4+1", "ca_per_dart": 2}, "3d4+3"),
        ({"damage_per_ca": "1d6"}, "5d6"),
        ({"damage_per_ca": "2"}, "10"),
        ({"damage": "1d8", "damage_per_ca": "1"}, "1d8+5"),
    ],
)
def test_damage_grows_with_ca(spell, dice):
    assert str(battle(caster(5, **spell), man()).fighters[0].sheet.spells[0].effect.damage) == dice


def test_a_spell_has_a_range_and_uses():
    assert (
        why_not(battle(caster(damage="1"), man(), distance=101), cast(0, 1)) == "out_of_spell_range"
    )
    once = zap(battle(caster(damage="1", uses=2), man(), distance=100))
    assert (why_not(once, cast(0, 1)), why_not(zap(once), cast(0, 1))) == (None, "used_up")


def test_a_harmful_spell_is_for_enemies_and_a_helpful_one_for_allies():
    assert why_not(battle(caster(damage="1"), man()), cast(0, 0)) == "bad_target"
    assert why_not(battle(caster(healing="1"), man()), cast(0, 1)) == "bad_target"


def test_an_area_catches_friend_and_foe_with_one_roll_and_a_save_each():
    ball = caster(damage="2d6", area=40, save="avoidance", on_save="halves")
    fight = battle([ball, man(at=40)], [man(at=60), man(at=80), man(at=81)])
    assert each(zap(fight, FAIL, 3, 4, SAVE, FAIL, target=2), "hp") == [20, 17, 13, 13, 20]
    assert each(zap(fight, FAIL, 3, 4, FAIL, FAIL, target=2, amount=20), "hp") == [
        20,
        20,
        13,
        13,
        13,
    ]
    assert why_not(fight, cast(0, 2, amount=21)) == "bad_target"


def test_a_line_runs_on_from_its_target():
    fight = battle(caster(damage="3", line=60), [man(at=at) for at in (30, 29, 90, 91)])
    assert each(zap(fight), "hp") == [20, 17, 20, 17, 20]


def test_a_blast_that_kills_everyone_is_a_draw():
    assert zap(battle(caster(damage="20", area=10), man())).fight.result == DRAW


def test_a_save_negates_unless_it_halves():
    fight = battle(
        caster(damage="5", save="sorcery", save_modifier=1), man(sv=15, saves={"sorcery": 2})
    )
    assert [each(zap(fight, roll), "hp")[1] for roll in (11, 12)] == [15, 20]


def test_so_many_hd_fall_asleep_the_weakest_first():
    sleep = caster(hit_dice="2d8", max_hd=4, condition="asleep", spares=["undead"])
    enemies = [man(hd=3), man(hd=5), man(hd=1, undead=True), man(hd=2), man(hd="1/2", count=2)]
    assert zap(battle(sleep, enemies), 2, 3).one(events.SpellCast).victims == (5, 6, 4)
    assert statuses(zap(battle(sleep, enemies), 8, 8))[1:] == [
        "asleep",
        "able",
        "able",
        *["asleep"] * 3,
    ]


def test_a_spell_of_several_targets_is_harder_to_resist_alone():
    hold = caster(targets=2, condition="held", save="sorcery", lone_modifier=-2)
    fight = battle(hold, man(sv=10, count=3))
    assert statuses(zap(fight, 10, 9, target=2))[1:] == ["held", "able", "able"]
    assert statuses(zap(fight, 11, target=2, amount=1))[1:] == ["able", "held", "able"]


def test_a_touch_spell_needs_a_hit():
    fight = battle(caster(range="touch", damage="4", attack_roll=True), man())
    assert [each(zap(fight, roll), "hp")[1] for roll in (10, 11)] == [20, 16]


@pytest.mark.parametrize("initiative", [A_FIRST, B_FIRST])
def test_a_duration_covers_so_many_of_the_victims_turns(initiative):
    played = play(
        battle(caster(condition="stunned", duration="1d6"), man()), (*initiative, 2), cast(0, 1)
    )
    later = play(played, A_FIRST * 3, rounds=3)
    assert len(played.all(events.ActionLost) + later.all(events.ActionLost)) == 2


def test_a_bonus_reaches_allies_in_range_lasts_its_time_and_does_not_add_to_itself():
    bonus = {"to_hit": 1, "damage": 2, "ac": 3}
    bless = caster(range=25, targets="all", bonus=bonus, duration="1", uses=2)
    blessed = zap(zap(battle([bless, man(), man(at=-26)], man()), target=0), target=0)
    assert blessed.one(events.SpellCast).victims == (0, 1)
    played = play(blessed, (*A_FIRST, 10, 1, MISS), attack(1, 3), attack(3, 1))
    assert (terms_of(played)[0], acs(played)[1], each(played, "hp")[3]) == ({"magic": 1}, 6, 17)
    assert terms_of(play(played, (*A_FIRST, MISS), attack(1, 3))) == [{}]


def test_a_bonus_helps_morale_and_saves():
    fight = battle([caster(bonus={"morale": 1, "saves": 2}), man(ml=7, sv=12)], man())
    blessed = given(zap(fight), 1, "pinned")
    override(blessed, "morale", side=0, trigger="terrible_sorcery")
    assert each(play(blessed, (*A_FIRST, 4, 4, 10)), "conditions")[1] == 0


def test_healing_stops_at_full_hp_and_wakes_a_character():
    fight = battle([caster(healing="2d8", uses=2), man(hp=8, hp_left=-2, character=True)], man())
    woken = zap(fight, 1, 2)
    assert (each(woken, "hp")[1], each(woken, "conditions")[1]) == (1, t.PRONE)
    assert each(zap(woken, 8, 8), "hp")[1] == 8


def test_a_spell_may_cure_a_condition():
    fight = battle([caster(cures=["held"]), man(conditions=["held", "blind"])], man())
    assert each(zap(fight), "conditions")[1] == t.BLIND


def test_a_fear_spell_routs_for_its_duration():
    afraid = zap(battle(caster(condition="routed", duration="1"), man(), distance=10))
    assert (each(afraid, "at")[1], each(afraid, "conditions")[1]) == (90, 0)


def test_a_caster_hurt_in_this_round_saves_or_loses_the_spell():
    def hurt_first(*faces, **options):
        fight = battle(caster(damage="3"), man(), **options)
        return play(fight, (*B_FIRST, HIT, 1, *faces), attack(1, 0), cast(0, 1))

    lost = hurt_first(FAIL)
    assert (each(lost, "hp")[1], why_not(lost, cast(0, 1))) == (20, "used_up")
    assert lost.one(events.SaveRolled).save == "sorcery"
    assert each(hurt_first(SAVE), "hp")[1] == each(hurt_first(concentration=False), "hp")[1] == 17


def test_a_wound_of_an_earlier_round_does_not_distract_him():
    hurt = play(battle(caster(damage="3"), man()), (*A_FIRST, HIT, 1), attack(1, 0))
    assert each(zap(hurt), "hp")[1] == 17


def test_a_spell_whose_target_has_fallen_goes_to_another_or_is_kept():
    fight = battle([caster(damage="3"), man()], [man(hp=1), man()])
    orders = (attack(1, 2), cast(0, 2))
    assert each(play(fight, (*A_FIRST, HIT, 1), *orders, cast(0, 3)), "hp")[3] == 17
    assert why_not(play(fight, (*A_FIRST, HIT, 1), *orders), cast(0, 3)) is None


def test_a_potion_is_drunk_once_by_him_or_an_ally_beside_him():
    fight = battle(
        [man(hp_left=5, potions=[{"name": "Salve", "healing": "1d8"}]), man(at=-6)], man()
    )
    drink = Action(t.DRINK, 0, 0, 0)
    played = play(fight, (*A_FIRST, 7), drink)
    assert (each(played, "hp")[0], why_not(played, drink)) == (12, "used_up")
    assert why_not(fight, Action(t.DRINK, 0, 1, 0)) == "out_of_spell_range"


def bitten(on_hit, *faces, **victim):
    fight = battle(man(weapon(on_hit=on_hit)), [man(**victim), man()])
    return statuses(play(fight, (*A_FIRST, *faces), attack(0, 1)))[1]


def test_poison_and_paralysis_follow_a_hit_and_a_failed_save():
    poison = {"save": "death", "condition": "dead", "kind": "poison"}
    assert [bitten(poison, *faces) for faces in ((MISS,), (HIT, 1, SAVE), (HIT, 1, FAIL))] == [
        "able",
        "able",
        "dead",
    ]
    assert (
        bitten({"save": "transformation", "condition": "held", "duration": "1d4"}, HIT, 1, FAIL, 2)
        == "held"
    )


def test_the_immune_need_no_save():
    assert (
        bitten({"save": "death", "condition": "dead", "kind": "Poison"}, HIT, 1, immune=["poison"])
        == "able"
    )
    assert bitten({"save": "death", "condition": "held"}, HIT, 1, immune="paralysis") == "able"
    assert bitten({"condition": "held", "spares": ["large"]}, HIT, 1, size="L") == "able"


def test_immunity_to_a_condition_leaves_the_damage():
    played = zap(battle(caster(damage="3", condition="held"), man(immune=["held"])))
    assert (each(played, "hp")[1], statuses(played)[1]) == (17, "able")


@pytest.mark.parametrize(
    ("keys", "immune", "hp"),
    [
        ({}, "plain weapons", 20),
        ({"magic": True}, "plain weapons", 17),
        ({"kind": "fire"}, "fire", 20),
        ({"kind": "cold"}, "fire", 17),
    ],
)
def test_some_weapons_cannot_harm_him(keys, immune, hp):
    fight = battle(man(weapon(damage="3", **keys)), man(immune=[immune]))
    assert each(play(fight, (*A_FIRST, HIT), attack(0, 1)), "hp")[1] == hp


def test_he_regenerates_each_round_up_to_full_but_not_from_death():
    fight = battle([man(regenerates=3, hp_left=15), man(regenerates=3)], man())
    once = play(given(fight, 1, "dead"), A_FIRST)
    assert (each(once, "hp")[:2], each(play(once, A_FIRST), "hp")[:2]) == ([18, 0], [20, 0])


def test_each_spell_rolls_its_own_damage():
    fight = battle(caster(damage="1d6") | {"count": 2}, man())
    assert each(play(fight, (*A_FIRST, 6, 1), cast(0, 2), cast(1, 2)), "hp")[2] == 13


def test_a_spell_lost_to_a_wound_is_not_cast_from_the_uses_left():
    fight = battle(caster(damage="1", uses=2), man())
    played = play(fight, (*B_FIRST, HIT, 1, FAIL), attack(1, 0), cast(0, 1))
    assert (played.all(events.SpellCast), each(played, "hp")) == ([], [19, 20])


def test_a_bonus_does_not_add_to_itself_under_its_other_name():
    bless = {"bonus": {"to_hit": 1}, "name_en": "Bless"}
    fight = battle([caster(name="Bless", **bless), caster(name="Благо", **bless)], man())
    blessed = play(fight, A_FIRST, cast(0, 0), cast(1, 0))
    assert terms_of(play(blessed, (*A_FIRST, MISS), attack(0, 2))) == [{"magic": 1}]
